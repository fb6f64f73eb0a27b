"""The grammar's entry point: check, inflect and insert a substitute at the target's position."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from motjuste.grammar import clauses
from motjuste.grammar.adjectives import AdjectiveRules
from motjuste.grammar.adverbs import AdverbRules
from motjuste.grammar.agreement import AgreementResolver
from motjuste.grammar.arguments import ConstructionMatch
from motjuste.grammar.connectives import CONNECTIVE_CLASSES, ConnectiveRules
from motjuste.grammar.draft import SentenceDraft, join_forms
from motjuste.grammar.frames import FrameResolver
from motjuste.grammar.lexemes import Lexeme, guess_lexeme, parse_lexeme
from motjuste.grammar.liaison import PRONOUN_ROLE, LiaisonRules
from motjuste.grammar.nouns import NounRules
from motjuste.grammar.onsets import add_reflexive_pronoun
from motjuste.grammar.orthography import (
    Rewrite,
    remove_demonym_capital,
    restore_hyphens,
    restore_inclusive_ending,
    restore_proper_nouns,
)
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.slot_rules import SlotRules
from motjuste.grammar.verb_classes import OPTIONAL_OBJECT_VERBS
from motjuste.grammar.verbs import VerbRules
from motjuste.grammar.word_classes import PREVOCALIC_FORMS
from motjuste.lexicon.forms import Forms, Tense
from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.lexicon.sense_format import Sense, SenseSubstitute
from motjuste.tagging.target import OPEN_CLASSES, Target
from motjuste.text.letters import copy_case, fold_word


class _ResolvedSubstitute(NamedTuple):
    rules: SlotRules
    lexeme: Lexeme
    is_same_as_target: bool
    words: list[str] | None
    is_suitable: bool


def _inflect_substitute(
    rules: SlotRules, lexeme: Lexeme, is_suitable: bool = False
) -> _ResolvedSubstitute:
    is_same_as_target = rules.is_same_as_target(lexeme)
    return _ResolvedSubstitute(
        rules,
        lexeme,
        is_same_as_target,
        None if is_same_as_target else rules.inflect_lexeme(lexeme),
        is_suitable,
    )


class Slot:
    """The position of a target in its sentence. Create one for each request.

    In every method, `lemma` may be a phrase, or a word in any case and any form. `sense` is an
    index in `senses`; if that sense lists the lemma, it gives the lemma's construction.
    """

    def __init__(self, target: Target, forms: Forms, apostrophe: str = "’") -> None:
        self._target, self._word, self._forms = target, target.word, forms
        self._sentence = sentence = TargetSentence(target, forms)
        self._apostrophe = sentence.apostrophe or apostrophe
        self._liaison = LiaisonRules(sentence)
        self._substitute_cache: dict[tuple[str, int | None], _ResolvedSubstitute | None] = {}
        self._rule_arguments = (sentence, AgreementResolver(sentence), self._liaison)

    def form(self, lemma: str, sense: int | None = None) -> str | None:
        """Return `lemma` inflected, folded and without pronouns, or None if it has no such form."""
        if not (resolved := self._resolve_substitute(lemma, sense)):
            return None
        if resolved.is_same_as_target:
            return self._word.form
        return " ".join(resolved.words) if resolved.words else None

    def rewrite(self, lemma: str, sense: int | None = None) -> Rewrite | None:
        """Return the edits that replace the target by `lemma`, or None if that is impossible.

        Unlike `form`, this accepts an unknown word, or a word of another part of speech that the
        target can have.
        """
        if not self._resolve_substitute(lemma, sense) and (slot := self._retag_target(lemma)):
            return slot.rewrite(lemma)
        if not (resolved := self._resolve_substitute(lemma, sense) or self._resolve_unknown(lemma)):
            return None
        rules, substitute_lexeme, is_same_as_target, words, _ = resolved
        if is_same_as_target:
            return Rewrite(self._sentence.get_source_text(self._sentence.target_index), ())
        if not words or not (draft := rules.build_draft(substitute_lexeme, words)):
            return None
        self._liaison.adjust_draft(draft)
        rewrite = Rewrite(
            self._build_display_form(draft, words), draft.build_edits(self._apostrophe)
        )
        rewrite = restore_inclusive_ending(rewrite, self._sentence, substitute_lexeme)
        rewrite = remove_demonym_capital(rewrite, self._sentence)
        return restore_hyphens(restore_proper_nouns(rewrite, lemma), self._sentence)

    def adapt(self, lemma: str, sense: int | None = None) -> str:
        """Return `lemma` with or without "se", as required here: "s'éloigner" in "il part"."""
        resolved = self._resolve_substitute(lemma, sense)
        if not resolved or not resolved.lexeme.is_pronominal:
            drops_pronoun = resolved and resolved.lexeme.links is not None
            spelling = lemma if lemma in self._listings else fold_word(lemma)
            return split_reflexive_pronoun(spelling)[0] if drops_pronoun else spelling
        citation = resolved.lexeme.citation
        return add_reflexive_pronoun(citation)

    def suits(self, lemma: str, sense: int | None = None) -> bool:
        """Return whether `lemma` can take the target's complements, voice and position."""
        resolved = self._resolve_substitute(lemma, sense)
        return resolved is not None and resolved.is_suitable

    @cached_property
    def senses(self) -> tuple[Sense, ...]:
        """The senses of the target's entry, or of the first lemma of its form that has one."""
        word, dictionary = self._word, get_dictionary()
        # "amie" is filed under "ami", and "vacances" may be under "vacance".
        readings = self._forms.get_readings(word.form) if self._pos in ("NOUN", "ADJ") else ()
        other_lemmas = (e.lemma for e in readings if e.pos == self._pos and not e.morph.tense)
        entries = (dictionary.get_senses(lemma, self._pos) for lemma in (word.lemma, *other_lemmas))
        return next(filter(None, entries), ())

    def match_sense(self, sense: int) -> ConstructionMatch:
        """Return how well the constructions of a sense explain the sentence."""
        return self._frame_resolver.match_sense(self.senses[sense])

    @property
    def fits_no_sense(self) -> bool:
        """Whether every construction of the target's entry contradicts the sentence."""
        return self._frame_resolver.is_parse_doubtful

    @cached_property
    def _frame_resolver(self) -> FrameResolver:
        return FrameResolver(self._rules, self.senses, self._pos)

    @cached_property
    def _listings(self) -> dict[str, dict[int, SenseSubstitute]]:
        """For each listed lemma, with or without "se", its item in each sense that lists it."""
        listings: dict[str, dict[int, SenseSubstitute]] = {}
        for index, sense in enumerate(self.senses):
            for substitute in sense.substitutes:
                for key in (substitute.lemma, split_reflexive_pronoun(substitute.lemma)[0]):
                    listings.setdefault(key, {}).setdefault(index, substitute)
        return listings

    @cached_property
    def _adjective_rules(self) -> SlotRules:
        return AdjectiveRules(*self._rule_arguments)

    @cached_property
    def _verb_rules(self) -> SlotRules | None:
        """The verb rules. They also apply to a participle that was tagged as an adjective."""
        word = self._word
        if word.pos != "ADJ":
            target_lexeme = (
                parse_lexeme(self._forms, word.lemma, "VERB") if " " in word.lemma else None
            )
            head, *after = word.lemma.split() or [word.form]
            target_lexeme = target_lexeme or Lexeme(head, "VERB", words_after=tuple(after))
            return VerbRules(
                *self._rule_arguments, target_lexeme._replace(is_pronominal=False), word.morph
            )
        for _, lemma, pos, morph in self._forms.get_readings(word.form):
            if pos == "VERB" and morph.tense == Tense.PAST_PARTICIPLE:
                participle_morph = word.morph._replace(tense=Tense.PAST_PARTICIPLE)
                return VerbRules(*self._rule_arguments, Lexeme(lemma, pos), participle_morph)
        return None

    @cached_property
    def _rules(self) -> SlotRules:
        if self._word.pos in ("VERB", "AUX") and self._verb_rules:
            return self._verb_rules
        if self._word.pos == "ADJ":
            return self._adjective_rules
        if self._pos in CONNECTIVE_CLASSES:
            return ConnectiveRules(*self._rule_arguments)
        return (NounRules if self._pos == "NOUN" else AdverbRules)(*self._rule_arguments)

    @cached_property
    def _pos(self) -> str:
        pos = {"AUX": "VERB", "PROPN": "NOUN"}.get(self._word.pos, self._word.pos)
        return pos if pos in (*OPEN_CLASSES, *CONNECTIVE_CLASSES) else "ADV"

    @cached_property
    def _is_stative_participle(self) -> bool:
        sentence = self._sentence
        if self._word.morph.tense != Tense.PAST_PARTICIPLE:
            return False
        verb = clauses.find_auxiliary(sentence, sentence.target_index)
        return verb is None or sentence.tokens[verb].lemma == "être"

    def _resolve_substitute(
        self, lemma: str, sense: int | None = None
    ) -> _ResolvedSubstitute | None:
        if (lemma, sense) not in self._substitute_cache:
            self._substitute_cache[lemma, sense] = self._resolve_listed(
                lemma, sense
            ) or self._resolve_unlisted(lemma)
        return self._substitute_cache[lemma, sense]

    def _resolve_listed(self, lemma: str, sense: int | None) -> _ResolvedSubstitute | None:
        """Resolve a lemma that `sense` lists or, without a sense, that any sense lists."""
        listing = self._listings.get(lemma) or self._listings.get(fold_word(lemma), {})
        if sense is not None and sense not in listing:  # `adapt` may have added "se"
            listing = self._listings.get(split_reflexive_pronoun(lemma)[0], {})
        is_sense_given = sense in listing
        indexes = (
            [sense]
            if is_sense_given and sense is not None
            else self._frame_resolver.select_senses(listing)
        )
        for index in indexes:
            substitute = listing[index]
            if not (parsed_lexeme := parse_lexeme(self._forms, substitute.lemma, self._pos)):
                continue
            if linked_lexeme := self._frame_resolver.resolve_listed(
                parsed_lexeme, self.senses[index], substitute
            ):
                return _inflect_substitute(self._rules, linked_lexeme, is_suitable=True)
            if is_sense_given:
                return _inflect_substitute(self._rules, parsed_lexeme)
        return None

    def _resolve_unlisted(self, lemma: str) -> _ResolvedSubstitute | None:
        forms, rules = self._forms, self._rules
        parsed_lexeme = parse_lexeme(forms, lemma, self._pos)
        if self._pos == "ADJ" and (not parsed_lexeme or parsed_lexeme.pos != "ADJ"):
            verb = parse_lexeme(forms, lemma, "VERB")
            if verb and fold_word(lemma).endswith(verb.citation) and self._verb_rules:
                rules, parsed_lexeme = self._verb_rules, verb
            parsed_lexeme = parsed_lexeme or verb
        elif (
            not parsed_lexeme and self._is_stative_participle
        ):  # "elle est lasse" for "elle est fatiguée"
            rules, parsed_lexeme = self._adjective_rules, parse_lexeme(forms, lemma, "ADJ")
        if not parsed_lexeme:
            return None
        parsed_lexeme = rules.adapt_lexeme(parsed_lexeme)
        is_suitable = rules.is_suitable(parsed_lexeme)
        if rules is not self._rules or self._pos == "NOUN":
            return _inflect_substitute(rules, parsed_lexeme, is_suitable)
        if is_suitable and not self._frame_resolver.has_conflicting_entry(parsed_lexeme):
            return _inflect_substitute(rules, parsed_lexeme, is_suitable=True)
        # For a verb that no sense lists, its entry may have a construction that the tables lack.
        if not isinstance(rules, VerbRules) or rules.has_known_change(parsed_lexeme):
            return _inflect_substitute(rules, parsed_lexeme)
        if is_suitable and (
            parsed_lexeme.is_pronominal or parsed_lexeme.head in OPTIONAL_OBJECT_VERBS
        ):
            return _inflect_substitute(rules, parsed_lexeme)
        return _inflect_substitute(
            rules,
            self._frame_resolver.resolve_unlisted(parsed_lexeme, can_relink=True) or parsed_lexeme,
        )

    def _retag_target(self, lemma: str) -> "Slot | None":
        """Return a slot with the target retagged to the part of speech of `lemma`, or None.

        A request for "fuir" in "elle est partie" shows that "partie" is not a noun.
        """
        target, word = self._target, self._word
        entries = [entry for entry in self._forms.get_readings(word.form) if entry.pos != self._pos]
        for _, target_lemma, pos, morph in sorted(
            entries, key=lambda entry: entry.morph.person != "3"
        ):
            parsed_lexeme = parse_lexeme(self._forms, lemma, pos) if pos in OPEN_CLASSES else None
            if parsed_lexeme and parsed_lexeme.pos == pos:
                tokens = list(target.tokens)
                tokens[target.index] = word._replace(lemma=target_lemma, pos=pos, morph=morph)
                return Slot(replace(target, tokens=tuple(tokens)), self._forms, self._apostrophe)
        return None

    def _resolve_unknown(self, lemma: str) -> _ResolvedSubstitute | None:
        classes = {entry.pos for entry in self._forms.get_readings(lemma)}
        guessed_lexeme = guess_lexeme(lemma, self._pos) if classes != {"VERB"} else None
        return _inflect_substitute(self._rules, guessed_lexeme) if guessed_lexeme else None

    def _build_display_form(self, draft: SentenceDraft, words: list[str]) -> str:
        """Return the substitute's surface form ("bel"), with any pronoun that it adds."""
        target_words = draft.get_words(self._sentence.target_index)
        if pronoun_count := sum(word.role == PRONOUN_ROLE for word in target_words):
            surface_form = join_forms(
                [*(word.form for word in target_words[: pronoun_count + 1]), *words[1:]]
            )
        else:
            base_form = " ".join(words)
            variants = (PREVOCALIC_FORMS.get(base_form), base_form + "s")
            new_words = (
                word
                for replacement in draft.replacements.values()
                for word in replacement
                if not word.is_original
            )
            surface_form = next(
                (word.form for word in new_words if word.form in variants), base_form
            )
        source_text = self._sentence.get_source_text(self._sentence.target_index)
        return copy_case(source_text, surface_form).replace("'", self._apostrophe)
