"""Application of the user's favourite, added and hidden substitutes to a ranking."""

from collections.abc import Iterable, Sequence

from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.storage.ranking import RankedLemma
from motjuste.storage.vocabulary_entries import VocabularyEntry, VocabularyKind
from motjuste.tagging.target import Reading


class SubstituteOverrides:
    """The user's vocabulary entries for one reading. "s'enfuir" and "enfuir" share an entry."""

    def __init__(self, entries: Iterable[VocabularyEntry], reading: Reading) -> None:
        self._entry_by_lemma = {
            split_reflexive_pronoun(entry.word)[0]: entry
            for entry in entries
            if (entry.lemma, entry.pos) == reading
        }

    def get_kind(self, lemma: str) -> VocabularyKind | None:
        """Return the kind of the user's entry for the substitute `lemma`, or None."""
        entry = self._entry_by_lemma.get(split_reflexive_pronoun(lemma)[0])
        return entry and entry.kind

    def apply_to_ranking(self, rows: Sequence[RankedLemma]) -> list[RankedLemma]:
        """Return `rows` without hidden substitutes, and with favourites and additions first.

        Favourites and additions that are missing from `rows` are inserted.
        """
        ranked_lemmas = {split_reflexive_pronoun(row.lemma)[0] for row in rows}
        missing_rows = [
            RankedLemma(e.word, 0.0, -1)
            for key, e in self._entry_by_lemma.items()
            if key not in ranked_lemmas
        ]
        visible_rows = [
            row
            for row in (*rows, *missing_rows)
            if self.get_kind(row.lemma) is not VocabularyKind.HIDDEN
        ]
        return sorted(visible_rows, key=lambda row: self.get_kind(row.lemma) is None)
