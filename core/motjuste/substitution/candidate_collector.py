"""Accumulate the distinct candidates that fit the target's sentence."""

import unicodedata
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.lexicon.usage import Register
from motjuste.substitution.lexical_context import LexicalContext
from motjuste.text.letters import fold_word

# Substitutes of exemplars to add to those of an entry, and the mean membership that they need.
_EXEMPLAR_SUBSTITUTE_COUNT, MIN_EXEMPLAR_MEMBERSHIP = 5, 0.02


class SubstituteCandidate(NamedTuple):
    """A `lemma` in the construction of the sentence ("s'enfuir"), and its inflected `form`."""

    lemma: str
    form: str
    register: Register
    is_feminine: bool


class CandidateCollector:
    """Accumulate distinct candidates: two spellings of one form count once."""

    def __init__(self, lexical_context: LexicalContext) -> None:
        self._lexical_context, self._slot, self._word = (
            lexical_context,
            lexical_context.slot,
            lexical_context.target.word,
        )
        self.items: list[SubstituteCandidate] = []
        self._index_by_spelling: dict[str, int] = {}
        self._target_spelling = _normalise_spelling(self._word.form)

    def _append_candidate(
        self, lemma: str, form: str, register: Register = Register.STANDARD
    ) -> int:
        usage, bare_lemma = self._lexical_context.lexicon.usage, split_reflexive_pronoun(lemma)[0]
        self._index_by_spelling.setdefault(_normalise_spelling(form), len(self.items))
        register = register or usage.get_register(bare_lemma, self._word.pos)
        readings = self._lexical_context.lexicon.forms.get_readings(form.partition(" ")[0])
        genders = {
            entry.morph.gender for entry in readings if entry.pos == self._word.pos == "NOUN"
        }
        self.items.append(SubstituteCandidate(lemma, form, register, genders == {"f"}))
        return len(self.items) - 1

    def add_requested(self, lemma: str) -> None:
        """Add a lemma that the user asked for, even if it does not fit."""
        self._append_candidate(lemma, self._slot.form(lemma) or fold_word(lemma))

    def add_listed(self, sense: int) -> Iterator[int]:
        """Add the substitutes of `sense` that fit the sentence, and yield their indexes."""
        slot = self._slot
        for lemma, _, register in slot.senses[sense].substitutes:
            if not slot.suits(lemma, sense) or not (form := slot.form(lemma, sense)):
                continue
            spelling = _normalise_spelling(form)
            if spelling in self._index_by_spelling:
                yield self._index_by_spelling[spelling]
            elif spelling != self._target_spelling:
                yield self._append_candidate(slot.adapt(lemma, sense), form, register)

    def add_exemplar_substitutes(self, memberships: dict[str, float]) -> None:
        """Add the best substitutes of the exemplars that fit the sentence and no sense lists."""
        lemmas = [lemma for lemma, value in memberships.items() if value > MIN_EXEMPLAR_MEMBERSHIP]
        citations = {
            split_reflexive_pronoun(lemma)[0]: lemma
            for exemplar in self._lexical_context.exemplars
            for lemma in exemplar.substitutes
        }
        unlisted = [lemma for lemma in lemmas if lemma and lemma not in self._excluded_lemmas]
        for lemma in unlisted[:_EXEMPLAR_SUBSTITUTE_COUNT]:
            if self._slot.suits(citations[lemma]):
                self._add_unlisted(citations[lemma])

    @cached_property
    def _excluded_lemmas(self) -> set[str]:
        """The lemmas that the target's entry lists, as substitutes or as antonyms."""
        listed = (item.lemma for sense in self._slot.senses for item in sense.substitutes)
        antonyms = get_dictionary().get_antonyms(self._word.lemma, self._word.pos)
        return {*(split_reflexive_pronoun(lemma)[0] for lemma in listed), *antonyms}

    def _add_unlisted(self, lemma: str) -> None:
        if form := self._slot.form(lemma):
            spelling, adapted = _normalise_spelling(form), self._slot.adapt(lemma)
            is_new = spelling != self._target_spelling and spelling not in self._index_by_spelling
            if is_new and (
                adapted == lemma or not self._lexical_context.is_spurious_pronominal(adapted)
            ):
                self._append_candidate(adapted, form)

    def add_neighbours(self, neighbours: list[str], max_count: int) -> None:
        """Add the first `neighbours` that fit the sentence and that no sense lists."""
        lemmas = [lemma for lemma in neighbours if lemma not in self._excluded_lemmas]
        max_length = len(self.items) + max_count
        for lemma in lemmas[: 2 * max_count]:
            if not self._is_feminine_of_other(lemma, neighbours) and self._slot.suits(lemma):
                self._add_unlisted(lemma)
            if len(self.items) == max_length:
                break

    def _is_feminine_of_other(self, lemma: str, other_lemmas: list[str]) -> bool:
        """Detect "avocate" beside "avocat", which will be inflected for the target's gender."""
        if self._word.pos != "NOUN":
            return False
        base_lemmas = {
            entry.lemma
            for entry in self._lexical_context.lexicon.forms.get_readings(lemma)
            if entry.pos == "NOUN"
        }
        return lemma not in base_lemmas and any(
            base_lemma in other_lemmas or base_lemma == self._word.lemma
            for base_lemma in base_lemmas
        )


def _normalise_spelling(form: str) -> str:
    """Return the same key for two spellings of one word: "maîtresse" and "maitresse"."""
    return unicodedata.normalize("NFD", form).replace("\u0302", "").replace("-", " ")
