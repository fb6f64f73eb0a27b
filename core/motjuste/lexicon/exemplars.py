"""Contexts of a word, each with the substitutes that fit it. See docs/dictionary.md#exemplars."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from motjuste.lexicon.entry_archive import EntryArchive, Headword, write_entry_archive
from motjuste_resources import RESOURCE_DIRECTORY

EXEMPLARS_PATH = RESOURCE_DIRECTORY / "lexicon" / "exemplars.zip"
# The positions of `ExemplarContext.neighbours`, relative to the word.
NEIGHBOUR_OFFSETS = (-2, -1, 1, 2)
Words = tuple[str, ...]


class ExemplarContext(NamedTuple):
    """What is kept of the text around a word.

    `neighbours` has the alternatives at each of `NEIGHBOUR_OFFSETS`, and none where a phrase has
    ended. The cues are the lemmas of the closest content words on each side, and of distant ones.
    `tags` and `complements` come from a parse, so a phrase has none.
    """

    form: str
    neighbours: tuple[Words, ...]
    left_cues: Words
    right_cues: Words
    distant_cues: Words
    tags: Words = ()
    complements: Words = ()


class Exemplar(NamedTuple):
    """A context and its substitutes, the best first. It is a typical phrase, or from a corpus."""

    context: ExemplarContext
    substitutes: Words
    is_phrase: bool


def _parse_exemplar(line: str) -> Exemplar:
    kind, form, *fields = line.split("|")
    *groups, substitutes = [tuple(field.split("/")) if field else () for field in fields]
    neighbour_count = len(NEIGHBOUR_OFFSETS)
    context = ExemplarContext(form, tuple(groups[:neighbour_count]), *groups[neighbour_count:])
    return Exemplar(context, substitutes, is_phrase=bool(kind))


def _format_exemplar(exemplar: Exemplar) -> str:
    form, neighbours, *groups = exemplar.context
    fields = map("/".join, (*neighbours, *groups, exemplar.substitutes))
    return "|".join(("p" * exemplar.is_phrase, form, *fields))


@cache
def _open_archive(path: Path) -> EntryArchive:
    return EntryArchive(path)


def read_exemplars(lemma: str, pos: str, path: Path = EXEMPLARS_PATH) -> list[Exemplar]:
    """Return the exemplars of a folded `lemma`, without `se`."""
    return list(map(_parse_exemplar, _open_archive(path).read_entry(lemma, pos)))


def write_exemplars(path: Path, exemplars: Mapping[Headword, Iterable[Exemplar]]) -> None:
    """Write the file that `read_exemplars` reads."""
    write_entry_archive(
        path, {headword: map(_format_exemplar, items) for headword, items in exemplars.items()}
    )
