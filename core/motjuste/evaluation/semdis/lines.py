"""Parse the three line formats of SemDis: gold, answers and mapping."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from motjuste.documents import decode_text, read_bytes
from motjuste.errors import MotjusteError
from motjuste.text.letters import fold_word

_ITEM_KEY_PATTERN = re.compile(r"(.+\.\w+) (\S+)")
_SCORED_ENTRY_PATTERN = re.compile(r"(.+) (\d{1,9}(?:[.,]\d+)?|\.\d+)")
_MAPPING_PATTERN = re.compile(r"([^()]+)\(([^()]+)\) ?-->(.+)")
_REFLEXIVE_PRONOUN_PATTERN = re.compile(r"^(?:se |s')")


class SemdisLine(NamedTuple):
    """A parsed line of a gold or answer file: `ferme.n 12 :: entry ; entry`."""

    number: int
    word: str
    id: str
    entries: list[str]


def normalise_entry(text: str) -> str:
    """Fold `text` and collapse its whitespace, so that differently typed entries compare equal."""
    return " ".join(fold_word(text).split())


def strip_reflexive_pronoun(lemma: str) -> str:
    """Remove the reflexive pronoun of `lemma`: SemDis lists "s’enfuir" as "enfuir"."""
    return _REFLEXIVE_PRONOUN_PATTERN.sub("", normalise_entry(lemma)).strip()


def read_semdis_lines(path: Path) -> list[SemdisLine]:
    """Parse a gold file or a system's answer file."""
    lines: dict[str, SemdisLine] = {}
    for line_number, text in _iter_content_lines(path):
        key, separator, entries = text.partition("::")
        match = _ITEM_KEY_PATTERN.fullmatch(key.strip())
        if not (separator and match):
            raise _make_malformed_line_error(path, line_number, "ferme.n 12 :: ...")
        word, item_id = match.groups()
        if item_id in lines:
            raise make_duplicate_item_error(path, line_number, item_id)
        # The official scorer marks lists of ten with a third colon.
        stripped_entries = map(str.strip, entries.removeprefix(":").split(";"))
        lines[item_id] = SemdisLine(
            line_number, word, item_id, list(filter(None, stripped_entries))
        )
    return list(lines.values())


def parse_gold_scores(path: Path, line: SemdisLine) -> dict[str, float]:
    """Return each substitute's score: a judge count (first gold) or a mean (second gold)."""
    scores: dict[str, float] = {}
    for entry in line.entries:
        match = _SCORED_ENTRY_PATTERN.fullmatch(entry)
        # A line without semicolons, "mal 3, fléau 1", would be parsed as one long substitute.
        if not match or (len(line.entries) == 1 and re.search(r" \d", match[1])):
            raise MotjusteError(
                "{file}, line {line}: “{entry}” is not a substitute and its score. "
                "Write them as in “métairie 3; domaine 1.5;”.",
                file=path,
                line=line.number,
                entry=entry[:60],
            )
        lemma, score = strip_reflexive_pronoun(match[1]), float(match[2].replace(",", "."))
        if score > scores.get(lemma, 0):
            scores[lemma] = score
    return scores


def read_mapping(path: Path) -> dict[tuple[str, str], str]:
    """Read the canonical form of each answer, indexed by (target word, answer)."""
    mapping = {}
    for line_number, text in _iter_content_lines(path):
        if not (match := _MAPPING_PATTERN.fullmatch(text)):
            raise _make_malformed_line_error(path, line_number, "fermer(clos.a)-->fermé")
        answer, word, canonical = map(str.strip, match.groups())
        mapping[word, answer] = canonical
    return mapping


def make_duplicate_item_error(path: Path, line_number: object, item_id: str) -> MotjusteError:
    """Return the error for an `item_id` that occurs twice in `path`."""
    return MotjusteError(
        "{file}, line {line}: item {id} comes twice. Give each item its own number.",
        file=path,
        line=line_number,
        id=item_id,
    )


def _iter_content_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Yield the number and normalised text of each line, except blanks and comments."""
    for line_number, line in enumerate(
        re.split(r"\r\n?|\n", decode_text(read_bytes(path), path)), 1
    ):
        if (text := normalise_entry(line)) and not text.startswith("#"):
            yield line_number, text


def _make_malformed_line_error(path: Path, line_number: int, example: str) -> MotjusteError:
    return MotjusteError(
        "{file}, line {line}: expected a line like “{example}”. Mend it, or start it with #.",
        file=path,
        line=line_number,
        example=example,
    )
