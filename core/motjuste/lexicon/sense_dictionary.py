"""The compiled sense dictionary, with indexes of expressions, substitutes and obsolete words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

from marisa_trie import Trie

from motjuste.lexicon.entry_archive import EntryArchive, Headword, write_entry_archive
from motjuste.lexicon.forms import LexiconEntry, Morph
from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.lexicon.sense_format import (
    Construction,
    Sense,
    parse_construction,
    parse_sense,
    split_list,
)
from motjuste.lexicon.tries import read_trie
from motjuste_resources import RESOURCE_DIRECTORY

DICTIONARY_DIRECTORY = RESOURCE_DIRECTORY / "lexicon"
_ENTRIES_FILE_NAME, _INDEX_FILE_NAME = "senses.zip", "senses.trie"
# The first field of each key of the index.
_ANTONYM, _EXPRESSION, _OBSOLETE_FORM, _LISTING = "aefl"
# More of them than marisa's default of 3 make the file a quarter smaller.
_NESTED_TRIE_COUNT = 20
_DICTIONARY_CLASS_BY_POS = {"SCONJ": "CONJ", "CCONJ": "CONJ", "AUX": "VERB"}


def to_dictionary_class(pos: str) -> str:
    """Return the dictionary's name for a Universal Dependencies tag, or `pos` if it is the same."""
    return _DICTIONARY_CLASS_BY_POS.get(pos, pos)


class SenseDictionary:
    """The compiled sense dictionary. `pos` also accepts a Universal Dependencies tag."""

    def __init__(self, directory: Path = DICTIONARY_DIRECTORY) -> None:
        self._entries = EntryArchive(directory / _ENTRIES_FILE_NAME)
        self._trie = read_trie(directory / _INDEX_FILE_NAME)
        self._get_sense_lines = lru_cache(maxsize=5_000)(self._read_sense_lines)
        self.get_senses = lru_cache(maxsize=5_000)(self._read_senses)
        self.get_constructions = lru_cache(maxsize=20_000)(self._read_constructions)

    def _read_records(self, *key_fields: str) -> list[str]:
        prefix = "\t".join((*key_fields, ""))
        return sorted(key.removeprefix(prefix) for key in self._trie.keys(prefix))

    def _read_sense_lines(self, lemma: str, pos: str) -> tuple[str, ...]:
        return self._entries.read_entry(lemma, to_dictionary_class(pos))

    def _read_senses(self, lemma: str, pos: str) -> tuple[Sense, ...]:
        pos = to_dictionary_class(pos)
        return tuple(parse_sense(line, pos) for line in self._get_sense_lines(lemma, pos))

    def _read_constructions(self, lemma: str, pos: str) -> dict[Construction, int]:
        """Return an entry's constructions, each with the highest frequency of its senses today."""
        frequencies: dict[Construction, int] = {}
        for line in self._get_sense_lines(lemma, pos):
            # Parsing the substitutes too would take ten times as long.
            frequency_field, construction_field, _ = line.split("|", 2)
            for construction in map(parse_construction, construction_field.split(";")):
                frequencies[construction] = max(
                    int(frequency_field[0]), frequencies.get(construction, 0)
                )
        return frequencies

    def get_antonyms(self, lemma: str, pos: str) -> list[str]:
        """Return the antonyms in the header of an entry."""
        return self._read_records(_ANTONYM, lemma, to_dictionary_class(pos))

    def find_expressions(self, word: str) -> list[Headword]:
        """Return the headwords of several words that contain `word`."""
        return [Headword(*record.split("\t")) for record in self._read_records(_EXPRESSION, word)]

    def find_listing_headwords(self, lemma: str, pos: str) -> dict[str, float]:
        """Return the headwords that list `lemma`, each with a weight from 0.1 to 0.9."""
        records = self._read_records(_LISTING, lemma, to_dictionary_class(pos))
        return {record[1:]: int(record[0]) / 10 for record in records}

    def find_listing_cues(self, headword: str, pos: str, lemma: str) -> Iterator[str]:
        """Yield the cues of the current senses of `headword` whose substitutes contain `lemma`."""
        for line in self._get_sense_lines(headword, pos):
            # Parsing the whole sense would take ten times as long.
            frequency_field, _, _, substitute_field, cue_field, _ = line.split("|")
            is_current = not frequency_field.startswith("0")
            if is_current and _pad_words(lemma) in _pad_words(substitute_field):
                yield from split_list(cue_field)

    def find_obsolete_words(self, form: str) -> list[LexiconEntry]:
        """Return the readings of `form` as an Early Modern word that the lexicon lacks."""
        records = (record.split("\t") for record in self._read_records(_OBSOLETE_FORM, form))
        return [LexiconEntry(form, lemma, pos, Morph(*morph)) for lemma, pos, *morph in records]


def _pad_words(text: str) -> str:
    """Put spaces around each word of `text`, so that a substring test matches whole words."""
    return f" {text} ".replace(",", " ").replace("'", " ")


@cache
def get_dictionary() -> SenseDictionary:
    """Return the shipped dictionary, opened once per process."""
    return SenseDictionary()


def _compute_substitute_weights(sense_lines: Sequence[str], pos: str) -> dict[str, int]:
    """Weigh an entry's substitutes from 1 to 9, by their rank and their sense's frequency."""
    weights: dict[str, int] = {}
    for sense in (parse_sense(line, pos) for line in sense_lines):
        for rank, substitute in enumerate(sense.substitutes if sense.modern_frequency else (), 1):
            lemma = split_reflexive_pronoun(substitute.lemma)[0]
            weight = round(9 * (sense.modern_frequency / 5 / rank**0.5) ** 0.5)
            weights[lemma] = max(weight, weights.get(lemma, 0))
    return weights


def write_dictionary(
    directory: Path,
    sense_lines: Mapping[Headword, Sequence[str]],
    antonyms: Mapping[Headword, Iterable[str]],
    expression_words: Mapping[Headword, Iterable[str]],
    obsolete_forms: Iterable[LexiconEntry],
) -> None:
    """Compile the files that `SenseDictionary` reads."""

    def generate_records() -> Iterator[tuple[str, ...]]:
        for headword, lines in sense_lines.items():
            for lemma, weight in _compute_substitute_weights(lines, headword.pos).items():
                yield _LISTING, lemma, headword.pos, f"{weight}{headword.lemma}"
        for headword, words in antonyms.items():
            yield from ((_ANTONYM, *headword, word) for word in words)
        for headword, words in expression_words.items():
            yield from ((_EXPRESSION, word, *headword) for word in words)
        yield from (
            (_OBSOLETE_FORM, form, lemma, pos, *morph) for form, lemma, pos, morph in obsolete_forms
        )

    write_entry_archive(directory / _ENTRIES_FILE_NAME, sense_lines)
    # Replaced, not overwritten: running processes have the old file mapped.
    path = directory / _INDEX_FILE_NAME
    temporary_path = path.with_suffix(".tmp")
    Trie(sorted(map("\t".join, generate_records())), num_tries=_NESTED_TRIE_COUNT).save(
        str(temporary_path)
    )
    temporary_path.replace(path)
