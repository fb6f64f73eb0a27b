"""Read typical phrases, such as `la [campagne] électorale/présidentielle | course, bataille`."""

import re
from collections.abc import Iterator
from pathlib import Path

from exemplars.substitutes import SOURCE_DIRECTORY, parse_substitutes
from motjuste.lexicon.entry_archive import Headword
from motjuste.lexicon.exemplars import Exemplar, ExemplarContext, Words
from motjuste.lexicon.forms import Forms
from motjuste.substitution.exemplar_features import FUNCTION_WORDS, classify_neighbour
from motjuste.tagging.target import OPEN_CLASSES
from motjuste.text.letters import fold_word
from motjuste.text.words import split_tokens

_HEADER_PATTERN = re.compile(rf"# (.+) ({'|'.join(OPEN_CLASSES)})")
_PHRASE_PATTERN = re.compile(r"([^][|]*)\[([^][|/]+)\]([^][|]*)\|([^|/]+)")


def _split_positions(text: str) -> list[list[str]]:
    """Return the alternative tokens at each position of `text`."""
    positions: list[list[str]] = []
    previous = ""
    for token in split_tokens(fold_word(text)):
        if previous == "/" and positions:
            positions[-1].append(token)
        elif token != "/":
            positions.append([token])
        previous = token
    return positions


def _list_cues(forms: Forms, positions: list[list[str]]) -> Words:
    """Return the lemmas of the content words; a word that is itself a lemma has no other."""
    cues = []
    for word in (word for words in positions for word in words):
        if classify_neighbour(word) not in FUNCTION_WORDS:
            lemmas = [
                entry.lemma for entry in forms.get_readings(word) if entry.pos in OPEN_CLASSES
            ]
            cues += [word] if word in lemmas else lemmas
    return tuple(dict.fromkeys(cues))


def _describe_phrase(forms: Forms, before: str, form: str, after: str) -> ExemplarContext:
    left, right = _split_positions(before), _split_positions(after)
    neighbours = (*[[], [], *left][-2:], *[*right, [], []][:2])
    return ExemplarContext(
        fold_word(form),
        tuple(tuple(dict.fromkeys(map(classify_neighbour, words))) for words in neighbours),
        _list_cues(forms, left),
        _list_cues(forms, right),
        (),
    )


def list_phrase_files() -> list[Path]:
    """Return the paths of the phrase files, one for each initial."""
    return sorted((SOURCE_DIRECTORY / "phrases").glob("*.txt"))


def read_phrases(forms: Forms, path: Path) -> Iterator[tuple[Headword, Exemplar]]:
    """Yield the exemplars of a phrase file. Raise ValueError at a malformed line."""
    headword = None
    for line_number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if header := _HEADER_PATTERN.fullmatch(line):
            headword = Headword(header[1], header[2])
        elif headword and (phrase := _PHRASE_PATTERN.fullmatch(line)):
            if (substitutes := parse_substitutes(forms, headword, phrase[4])) is not None:
                context = _describe_phrase(forms, phrase[1], phrase[2], phrase[3])
                yield headword, Exemplar(context, substitutes, is_phrase=True)
        else:
            raise ValueError(f"{path}:{line_number}: expected a header or a phrase")
