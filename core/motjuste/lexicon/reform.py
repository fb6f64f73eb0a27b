"""The spellings of the 1990 reform, paired with the traditional ones."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from marisa_trie import Trie

from motjuste.lexicon.tries import read_trie
from motjuste.text.letters import copy_case, fold_word
from motjuste_resources import RESOURCE_DIRECTORY

REFORM_PATH = RESOURCE_DIRECTORY / "lexicon" / "reform.trie"
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
# The first field of each key is the spelling convention of the second.
_REFORMED, _TRADITIONAL = "rt"


@cache
def _get_trie() -> Trie:
    return read_trie(REFORM_PATH)


def _convert_spelling(source_convention: str, form: str) -> str:
    prefix = f"{source_convention}\t{form}\t"
    return str(next(_get_trie().iterkeys(prefix), prefix + form).removeprefix(prefix))


def to_traditional(form: str) -> str:
    """Return the traditional spelling of a folded form: "connaît" for "connait"."""
    return _convert_spelling(_REFORMED, form)


def reform_text(text: str) -> str:
    """Return `text` in the spelling of 1990."""

    def reform_word(match: re.Match[str]) -> str:
        reformed = _convert_spelling(_TRADITIONAL, fold_word(match[0]))
        return match[0] if reformed == fold_word(match[0]) else copy_case(match[0], reformed)

    return _WORD.sub(reform_word, text)


def uses_reform(text: str) -> bool:
    """Return whether most of the words of `text` that have two spellings have that of 1990."""
    forms = set(_WORD.findall(fold_word(text)))
    reformed_count = sum(_convert_spelling(_REFORMED, form) != form for form in forms)
    return reformed_count > sum(_convert_spelling(_TRADITIONAL, form) != form for form in forms)


def write_reform(path: Path, pairs: Iterable[tuple[str, str]]) -> None:
    """Compile the (reformed, traditional) `pairs` into a trie file at `path`."""
    keys = (
        key
        for reformed, traditional in pairs
        for key in (
            f"{_REFORMED}\t{reformed}\t{traditional}",
            f"{_TRADITIONAL}\t{traditional}\t{reformed}",
        )
    )
    Trie(sorted(keys)).save(str(path))
