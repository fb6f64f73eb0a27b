"""Base classes of the rules that fit a substitute into the slot of each part of speech."""

from abc import ABC, abstractmethod
from functools import cached_property

from motjuste.grammar.agreement import AgreementResolver
from motjuste.grammar.arguments import Argument, ConstructionMatch, match_arguments
from motjuste.grammar.context_patterns import PatternTable
from motjuste.grammar.draft import DraftWord, SentenceDraft, build_phrase
from motjuste.grammar.lexemes import Lexeme
from motjuste.grammar.liaison import LiaisonRules
from motjuste.grammar.prepositions import can_replace_preposition
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.word_classes import DEFINITE_DETERMINERS, NEGATIONS
from motjuste.lexicon.sense_format import Construction
from motjuste.text.words import parse_word_set

_SYNTHETIC_COMPARATIVES = {"bon": "meilleur", "bien": "mieux"} | {
    w: w for w in ("meilleur", "mieux", "pire")
}
# These words express a degree themselves, and take neither "plus" nor "très".
UNGRADABLE_WORDS = parse_word_set(
    """meilleur mieux pire pis moindre supérieur inférieur préférable optimal optimum excellent
    premier principal suprême majeur unique seul dernier plus moins davantage"""
)


class SlotRules(ABC):
    """The rules that check, inflect and insert a substitute at the target's position."""

    # The contexts in which only the words of one class can replace the target.
    _slot_patterns = PatternTable()

    def __init__(
        self, sentence: TargetSentence, agreement: AgreementResolver, liaison: LiaisonRules
    ) -> None:
        self.sentence, self.agreement, self.liaison = sentence, agreement, liaison
        self.target_index = sentence.target_index
        self.token = sentence.tokens[self.target_index]

    def is_same_as_target(self, lexeme: Lexeme) -> bool:
        """Return whether `lexeme` is the target's own lemma.

        Nothing then changes, so the writer's spelling variant stays: "paye", "clefs".
        """
        return lexeme.citation == self.token.lemma and not lexeme.required_morph.gender

    def adapt_lexeme(self, lexeme: Lexeme) -> Lexeme:
        """Return `lexeme` as the sentence requires it, for example with a reflexive pronoun."""
        return lexeme

    def is_suitable(self, lexeme: Lexeme) -> bool:
        """Return whether `lexeme` is grammatical at the target's position."""
        return True

    @cached_property
    def _slot_class(self) -> frozenset[str] | None:
        """The only words that the target's context allows, or None if no pattern matches."""
        return self._slot_patterns.find_substitutes(self.sentence)

    def _is_in_slot_class(self, lexeme: Lexeme) -> bool:
        """Return whether the context allows `lexeme`, or `lexeme` brings its own preposition."""
        return (
            self._slot_class is None
            or lexeme.citation in self._slot_class
            or any(link.is_changed for link in lexeme.links or ())
        )

    @cached_property
    def arguments(self) -> tuple[Argument, ...]:
        """The phrases and pronouns that the target may govern."""
        return ()

    def match_construction(self, construction: Construction) -> ConstructionMatch:
        """Match `construction` against the sentence."""
        conflict = self._measure_marker_conflict(construction)
        return match_arguments(construction, self.arguments, conflict)

    def _measure_marker_conflict(self, construction: Construction) -> float:
        """Return 1 or more if the sentence rules out the markers of `construction`."""
        return 0.0

    def apply_links(self, lexeme: Lexeme, match: ConstructionMatch) -> Lexeme | None:
        """Return `lexeme` as it must be built with its `links`, or None if it cannot be."""
        changed_links = (link for link in lexeme.links or () if link.is_changed)
        is_possible = all(can_replace_preposition(self.sentence, link) for link in changed_links)
        return lexeme if is_possible and self.is_suitable(lexeme) else None

    @abstractmethod
    def inflect_lexeme(self, lexeme: Lexeme) -> list[str] | None:
        """Return the words of `lexeme` inflected like the target, or None if it lacks the form."""

    @abstractmethod
    def build_draft(self, lexeme: Lexeme, words: list[str]) -> SentenceDraft | None:
        """Return a draft with `words`, the inflected `lexeme`, or None if they do not fit."""


class GradableRules(SlotRules):
    """Rules shared by adjectives and adverbs: add or remove "plus" for "meilleur" and "mieux"."""

    def _to_comparative(self, lexeme: Lexeme) -> Lexeme:
        """Return "meilleur" for "bon" and "mieux" for "bien" in a comparison, else `lexeme`."""
        if lexeme.citation in _SYNTHETIC_COMPARATIVES and (
            self._is_after_comparative_plus() or self._is_comparative
        ):
            return lexeme._replace(head=_SYNTHETIC_COMPARATIVES[lexeme.head])
        return lexeme

    def _is_after_comparative_plus(self) -> bool:
        """Return whether a comparative "plus" precedes the target: not in "il n'est plus bon"."""
        words = self.sentence.words
        preceding_words = words[max(0, self.target_index - 6) : self.target_index - 1]
        is_negation = "ne" in preceding_words and not NEGATIONS.intersection(preceding_words)
        return words[self.target_index - 1] == "plus" and not is_negation

    @cached_property
    def _is_comparative(self) -> bool:
        """Whether the target is a synthetic comparative: "meilleur que moi", "le meilleur ami"."""
        words, index = self.sentence.words, self.target_index
        is_compared = "que" in words[index + 1 : index + 3] or self._has_definite_determiner(index)
        return is_compared and self.token.form.startswith(("meilleur", "pire", "mieux"))

    def _has_definite_determiner(self, index: int) -> bool:
        """Return whether a definite determiner precedes token `index`, or its numeral."""
        before = index - 1 - (self.sentence.pos[index - 1] == "NUM")
        return self.sentence.words[before] in DEFINITE_DETERMINERS

    def _build_degree_words(self, lexeme: Lexeme) -> list[DraftWord]:
        """Return the "plus" that `lexeme` needs to replace a synthetic comparative, if any."""
        has_inherent_degree = (
            lexeme.head in UNGRADABLE_WORDS
            or lexeme.head in _SYNTHETIC_COMPARATIVES
            or lexeme.citation.startswith(("plus ", "moins ", "mieux ", "le plus "))
        )
        return [DraftWord("plus")] if self._is_comparative and not has_inherent_degree else []

    def _create_draft(self, lexeme: Lexeme, words: list[str], role: str = "") -> SentenceDraft:
        draft = SentenceDraft(self.sentence)
        draft.set_words(
            self.target_index, *self._build_degree_words(lexeme), *build_phrase(words, role)
        )
        if lexeme.citation in _SYNTHETIC_COMPARATIVES and self._is_after_comparative_plus():
            draft.set_words(self.target_index - 1)
        return draft
