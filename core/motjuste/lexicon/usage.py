"""Usage labels: the valency of verbs, and the register of lemmas."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from marisa_trie import Trie

from motjuste.lexicon.tries import read_trie
from motjuste_resources import RESOURCE_DIRECTORY


class Register(StrEnum):
    """The usage label of a word or sense. The values are stored in files."""

    STANDARD = ""
    FAMILIAR = "familiar"
    SLANG = "slang"
    PEJORATIVE = "pejorative"
    DATED = "dated"
    REGIONAL = "regional"
    RARE = "rare"
    LITERARY = "literary"
    EARLY_MODERN = "early-modern"


class Valency(NamedTuple):
    """The constructions that a verb allows in at least one of its senses."""

    intransitive: bool
    transitive: bool
    indirect: bool
    pronominal: bool

    @property
    def is_only_pronominal(self) -> bool:
        """Whether the verb has no non-pronominal construction: "s'enfuir"."""
        return not (self.intransitive or self.transitive or self.indirect)


class Usage:
    """Look up valency and register by folded lemma; verbs have no "se"."""

    def __init__(self, directory: Path = RESOURCE_DIRECTORY / "lexicon") -> None:
        self._labels = read_trie(directory / "usage.trie")
        self.get_valency = lru_cache(maxsize=10_000)(self._read_valency)

    def _read_label(self, lemma: str, kind: str) -> str:
        prefix = f"{lemma}\t{kind}\t"
        return "".join(self._labels.keys(prefix)).removeprefix(prefix)

    def _read_valency(self, verb: str) -> Valency:
        """Return the valency of `verb`. An unlisted one allows all but an indirect object."""
        return Valency(*(flag == "1" for flag in self._read_label(verb, "valency") or "1101"))

    def get_register(self, lemma: str, pos: str) -> Register:
        """Return the register of `lemma`, marked only if no sense is standard.

        "bagnole" is familiar, but "caisse" is not.
        """
        return Register(self._read_label(lemma, pos))

    @staticmethod
    def write_file(
        directory: Path,
        valencies: dict[str, Valency],
        registers: Iterable[tuple[str, str, Register]],
    ) -> None:
        """Write `valencies` and the (lemma, pos, register) rows to usage.trie in `directory`."""
        keys = ["\t".join(row) for row in registers]
        for verb, valency in valencies.items():
            keys.append(f"{verb}\tvalency\t{''.join(str(int(flag)) for flag in valency)}")
        Trie(keys).save(str(directory / "usage.trie"))
