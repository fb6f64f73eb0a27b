"""The entry types of the user's vocabulary, separate from its slow-to-import database."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

VOCABULARY_DATABASE_NAME = "vocabulary"


class VocabularyKind(StrEnum):
    """The kind of a vocabulary entry. The values are stored in the database.

    FAVOURITE, HIDDEN and ADDED apply to a substitute. SPELT is a word that the spell checker
    accepts, and REPEATABLE a word that the repetition check ignores.
    """

    FAVOURITE = "favourite"
    HIDDEN = "hidden"
    ADDED = "added"
    SPELT = "spelt"
    REPEATABLE = "repeatable"


class VocabularyEntry(NamedTuple):
    """A `word` of the user's vocabulary. `lemma` and `pos` are set only for a substitute."""

    kind: VocabularyKind
    word: str
    lemma: str = ""
    pos: str = ""


def merge_entry(
    entries: Iterable[VocabularyEntry], new_entry: VocabularyEntry
) -> list[VocabularyEntry]:
    """Return `entries` with `new_entry` last, replacing any entry for the same substitute."""

    def is_replaced(entry: VocabularyEntry) -> bool:
        return entry[1:] == new_entry[1:] if new_entry.lemma else entry == new_entry

    return [*(entry for entry in entries if not is_replaced(entry)), new_entry]


def select_words(entries: Iterable[VocabularyEntry], kind: VocabularyKind) -> frozenset[str]:
    """Return the words of the `entries` of `kind`."""
    return frozenset(entry.word for entry in entries if entry.kind is kind)
