"""Inflected forms, from form to lemma and back, in memory-mapped tries."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from functools import cache, lru_cache
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

from motjuste.lexicon.tries import TrieUnion, write_trie_union
from motjuste.text.letters import fold_word
from motjuste_resources import RESOURCE_DIRECTORY

# Their licences conflict, so each has its own files: see NOTICE.
FORM_SOURCES = ("lefff", "dicollecte", "freedict")


class Tense(StrEnum):
    """The tense and mood of a verb form. Each value is Lefff's letter, which the lexicon stores.

    The order of the members is that of the taggers' output columns, and must not change.
    """

    PRESENT = "P"
    IMPERFECT = "I"
    SIMPLE_PAST = "J"
    FUTURE = "F"
    CONDITIONAL = "C"
    PRESENT_SUBJUNCTIVE = "S"
    IMPERFECT_SUBJUNCTIVE = "T"
    IMPERATIVE = "Y"
    INFINITIVE = "W"
    PRESENT_PARTICIPLE = "G"
    PAST_PARTICIPLE = "K"

    # A `Morph` prints the same whether it holds a member or the stored letter.
    __repr__ = str.__repr__


NON_FINITE_TENSES = frozenset({Tense.INFINITIVE, Tense.PRESENT_PARTICIPLE, Tense.PAST_PARTICIPLE})
FINITE_TENSES = frozenset(Tense) - NON_FINITE_TENSES
SUBJUNCTIVE_TENSES = frozenset({Tense.PRESENT_SUBJUNCTIVE, Tense.IMPERFECT_SUBJUNCTIVE})
# The finite tenses that refer to the past.
PAST_TENSES = frozenset({Tense.IMPERFECT, Tense.SIMPLE_PAST, Tense.IMPERFECT_SUBJUNCTIVE})


class Morph(NamedTuple):
    """What inflection marks. An empty field is unmarked, and fits any value.

    `tense` is the value of a `Tense`. An adjective that is a past participle has that tense too.
    """

    tense: str = ""
    person: str = ""
    gender: str = ""
    number: str = ""

    def is_compatible_with(self, other: "Morph") -> bool:
        """Return whether each field equals that of `other`, or is unmarked in either."""
        return _are_compatible(self, other)


@cache
def _are_compatible(first: Morph, second: Morph) -> bool:
    return all(a == b or not a or not b for a, b in zip(first, second, strict=True))


class LexiconEntry(NamedTuple):
    """One reading of a form; `pos` is a Universal Dependencies tag."""

    form: str
    lemma: str
    pos: str
    morph: Morph


def _encode_suffix_rule(source: str, target: str) -> str:
    """Encode `target` as a length to remove from `source` and a suffix; most entries share one."""
    prefix_length = len(commonprefix((source, target)))  # noqa: RUF071
    return f"{len(source) - prefix_length},{target[prefix_length:]}"


@cache
def _parse_form_record(record: str) -> tuple[slice, str, str, Morph]:
    """Return the slice of the key that is the stem, the suffix, the POS and the morphology."""
    suffix_rule, pos, morph_code = record.split("\t")
    removed_length, suffix = suffix_rule.split(",", 1)
    return slice(-int(removed_length) or None), suffix, pos, Morph(*morph_code.split("."))


@cache
def _parse_lemma_record(record: str) -> tuple[slice, str, str, Morph]:
    pos, morph_code, suffix_rule = record.split("\t")
    return _parse_form_record(f"{suffix_rule}\t{pos}\t{morph_code}")


class Forms:
    """The lexicon of inflected forms, keyed by folded spelling: see `fold_word`."""

    def __init__(self, directory: Path = RESOURCE_DIRECTORY / "lexicon") -> None:
        self._by_form = TrieUnion(directory, "by_form", FORM_SOURCES)
        self._by_lemma = TrieUnion(directory, "by_lemma", FORM_SOURCES)
        self._spellings = TrieUnion(directory, "spellings", FORM_SOURCES)
        self._zipf_by_id = (directory / "zipf.bin").read_bytes()
        self.get_readings = lru_cache(maxsize=50_000)(self._read_readings)
        self._list_lemma_keys = lru_cache(maxsize=10_000)(self._by_lemma.list_keys)

    def _read_readings(self, form: str) -> tuple[LexiconEntry, ...]:
        """Return every entry of `form`, whatever its case and typography."""
        form, entries = fold_word(form), []
        for key in sorted(self._by_form.list_keys(form + "\t")):
            stem, suffix, pos, morph = _parse_form_record(key[len(form) + 1 :])
            entries.append(LexiconEntry(form, form[stem] + suffix, pos, morph))
        return tuple(entries)

    def get_paradigm(self, lemma: str, pos: str) -> list[LexiconEntry]:
        """Return the preferred inflected forms of a folded `lemma`."""
        keys = sorted(self._by_lemma.list_keys(f"{lemma}\t{pos}\t"))
        records = (_parse_lemma_record(key[len(lemma) + 1 :]) for key in keys)
        return [
            LexiconEntry(lemma[stem] + suffix, lemma, pos, morph)
            for stem, suffix, _, morph in records
        ]

    def inflect_lemma(self, lemma: str, pos: str, morph: Morph) -> LexiconEntry | None:
        """Return the preferred form compatible with `morph`; the masculine if both genders are."""
        prefix = f"{lemma}\t{pos}\t{morph.tense}.{morph.person}"
        for key in sorted(self._list_lemma_keys(prefix), reverse=True):
            stem, suffix, _, entry_morph = _parse_lemma_record(key[len(lemma) + 1 :])
            if _are_compatible(entry_morph, morph):
                return LexiconEntry(lemma[stem] + suffix, lemma, pos, entry_morph)
        return None

    def __contains__(self, form: str) -> bool:
        """Return whether the folded `form` is a known word or proper noun."""
        return form in self._spellings

    def __iter__(self) -> Iterator[str]:
        """Iterate over all folded spellings."""
        return iter(self._spellings)

    def has_prefix(self, prefix: str) -> bool:
        """Return whether a folded spelling starts with `prefix`."""
        return self._spellings.has_prefix(prefix)

    def list_spellings_with_prefix(self, prefix: str) -> list[str]:
        """Return the folded spellings that start with `prefix`."""
        return self._spellings.list_keys(prefix)

    def get_zipf(self, form: str) -> float:
        """Return log10 of the folded `form`'s occurrences per billion words; 0 if unseen."""
        index = self._spellings.get_id(form)
        return 0.0 if index is None else self._zipf_by_id[index] / 10

    @staticmethod
    def write_files(
        directory: Path,
        entries: Iterable[LexiconEntry],
        paradigms: Iterable[LexiconEntry],
        zipf_by_form: dict[str, float],
        get_source: Callable[[LexiconEntry], str],
    ) -> None:
        """Write the tries of each of `FORM_SOURCES`, assigning entries with `get_source`.

        All `entries` are recognised; only those in `paradigms` are generated by inflection.
        """
        directory.mkdir(exist_ok=True)
        by_form: dict[str, list[str]] = {source: [] for source in FORM_SOURCES}
        by_lemma: dict[str, list[str]] = {source: [] for source in FORM_SOURCES}
        spellings: dict[str, list[str]] = {source: [] for source in FORM_SOURCES}
        for entry in entries:
            (form, lemma, pos, morph), source = entry, get_source(entry)
            by_form[source].append(
                f"{form}\t{_encode_suffix_rule(form, lemma)}\t{pos}\t{'.'.join(morph)}"
            )
            spellings[source].append(form)
        for entry in paradigms:
            (form, lemma, pos, morph), source = entry, get_source(entry)
            by_lemma[source].append(
                f"{lemma}\t{pos}\t{'.'.join(morph)}\t{_encode_suffix_rule(lemma, form)}"
            )
        write_trie_union(directory, "by_form", by_form)
        write_trie_union(directory, "by_lemma", by_lemma)
        union = write_trie_union(directory, "spellings", spellings)
        forms_by_id = map(union.get_key, range(len(union)))
        (directory / "zipf.bin").write_bytes(
            bytes(round(10 * zipf_by_form[form]) for form in forms_by_id)
        )


@cache
def get_lexicon() -> Forms:
    """Return the shipped lexicon of inflected forms, opened once per process."""
    return Forms()
