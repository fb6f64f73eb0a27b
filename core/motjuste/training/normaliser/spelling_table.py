"""Read tables of old word forms with their modern spellings, and turn them into examples."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from motjuste.normalisation.attestations import is_common_word
from motjuste.normalisation.irregular_spellings import find_irregular_spellings
from motjuste.normalisation.keys import strip_accents
from motjuste.normalisation.similarity_index import find_similar_words
from motjuste.training.normaliser.alignment import build_identity_example
from motjuste.training.normaliser.examples import (
    ExampleUse,
    NormalisationExample,
    get_fold_line_index,
)

_NO_SPELLING = "?"
_INNER_V = re.compile("(?<=.)v")
_MIN_NAME_LENGTH = 5


def read_spelling_table(paths: Iterable[Path]) -> dict[str, list[str]]:
    """Map each old form in `paths` to its modern spellings, of which there may be none.

    A line has a form, a tab, and "?" or spellings separated by "|". "#" starts a comment line.
    """
    lines = [line for path in paths for line in path.read_text("utf-8").splitlines()]
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {form: [] if cell == _NO_SPELLING else cell.split("|") for form, cell in rows}


def build_name_table(names: Iterable[str]) -> dict[str, list[str]]:
    """Map each name without its accents to the name, unless a common word may be spelled so."""
    return {
        strip_accents(name): [name]
        for name in map(str.lower, names)
        if name.isalpha()
        and len(name) >= _MIN_NAME_LENGTH
        and (strip_accents(name) != name or to_printed_form(name) != name)
        and not any(map(is_common_word, find_similar_words(name)))
    }


def to_printed_form(form: str) -> str:
    """Return `form` with the u, v and i of a 16th-century printer: "vniuers", "iouuence"."""
    return re.sub("^u", "v", _INNER_V.sub("u", form.replace("j", "i")))


def iter_table_examples(
    spelling_table: Mapping[str, Sequence[str]], is_modern_word: Callable[[str], bool]
) -> Iterator[NormalisationExample]:
    """Yield a one-word example for each spelling of each form, as listed and as printed."""
    for form, spellings in spelling_table.items():
        for key in dict.fromkeys((form, to_printed_form(form))):
            # An edited spelling would disable the irregular tables, or mark modern text as old.
            is_inferred = find_irregular_spellings(key) or is_modern_word(key)
            uses = ExampleUse.INFERRED_SPELLINGS if is_inferred else ExampleUse.EDITED_SPELLINGS
            example = build_identity_example(key, get_fold_line_index(form), uses)
            yield from (example._replace(spellings=[spelling]) for spelling in spellings)
