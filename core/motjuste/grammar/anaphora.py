"""Find the pronouns of a sentence that refer to its target noun.

A false match would change the writer's meaning, so a personal pronoun is accepted only if it has no
other possible antecedent. In "la porte s'ouvrit et elle entra", "elle" is a person.
"""

import re
from collections.abc import Iterable

from motjuste.grammar.agreement import AgreementResolver
from motjuste.grammar.dislocation import (
    is_concessive_subject,
    is_left_dislocated,
    is_right_dislocated,
)
from motjuste.grammar.ellipses import is_noun_ellipsis
from motjuste.grammar.noun_phrases import NounGroup
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.word_classes import (
    COPULAS,
    FEMININE_BY_MASCULINE,
    MASCULINE_BY_FEMININE,
    PARTITIVE_PRONOUNS,
    RELATIVE_PRONOUNS,
    TIME_NOUNS,
)
from motjuste.lexicon.forms import Morph, Tense
from motjuste.text.words import parse_word_set

_THIRD_PERSON_SUBJECTS = parse_word_set("il elle ils elles")
_FLOATING_PRONOUNS = parse_word_set(
    "tous toutes chacun chacune lui-même elle-même eux-mêmes elles-mêmes"
)
_POSSESSIVE_PRONOUN_PATTERN = re.compile("[mts]ien(ne)?s?")
_DEMONSTRATIVES = parse_word_set("celui celle ceux celles")
# "Il est tard", "il faut": this "il" is impersonal.
_IMPERSONAL_CUES = parse_word_set(
    """tard tôt temps question midi minuit vrai possible probable falloir pleuvoir agir faire
    sembler suffire importer neiger"""
)
# "Jeanne le savait": this "le" refers to a clause.
_CLAUSAL_OBJECT_VERBS = parse_word_set(
    "être savoir dire croire penser ignorer sentir espérer avouer regretter"
)
# After these, a clause usually keeps the same topic.
_EXPLANATORY_CONNECTIVES = parse_word_set(": car mais que si comme puisque")
# The subject of these verbs is inanimate.
_INANIMATE_SUBJECT_VERBS = parse_word_set(
    """coûter durer dater contenir comporter consister mesurer valoir figurer prévoir stipuler
    débuter dérouler expirer fonctionner nécessiter exiger rapporter entraîner provoquer concerner
    abriter jouxter surplomber situer composer appliquer aboutir"""
)
_LOOKBACK_CHARACTER_COUNT = 300


class CoreferenceResolver:
    """Collect the words that refer to the target noun."""

    def __init__(
        self, sentence: TargetSentence, agreement: AgreementResolver, is_person: bool
    ) -> None:
        self._sentence, self._agreement, self._subject_resolver = (
            sentence,
            agreement,
            agreement.subject_resolver,
        )
        self._noun, self._is_person = sentence.target_index, is_person
        self._morph = sentence.get_agreement_morph(self._noun)
        self._coreferent_indexes = {self._noun}

    def has_target_gender(self, group: NounGroup) -> bool:
        """Return whether the target's gender determines that of `group`.

        A masculine conjunct would make the group masculine in any case.
        """
        others = [index for index in group if index not in self._coreferent_indexes]
        genders = {self._sentence.get_agreement_morph(index).gender for index in others}
        return len(others) < len(group) and genders <= {"f"}

    def add_if_coreferent(self, index: int) -> bool:
        """Record token `index` if it refers to the target, and return whether it does.

        Call this from left to right, because pronouns form chains.
        """
        if is_coreferent := index != self._noun and self._is_coreferent(index):
            self._coreferent_indexes.add(index)
        return is_coreferent

    def _is_target_first_match(self, groups: Iterable[NounGroup], morph: Morph) -> bool:
        """Return whether the target determines the first of `groups` that agrees with `morph`."""
        agreeing_groups = (
            group
            for group in groups
            if self._subject_resolver.get_group_morph(group).is_compatible_with(morph)
        )
        return self.has_target_gender(next(agreeing_groups, ()))

    def _is_coreferent(self, index: int) -> bool:
        sentence, subjects = self._sentence, self._subject_resolver
        word = sentence.words[index]
        gender = (
            "f" if word in MASCULINE_BY_FEMININE else "m" if word in FEMININE_BY_MASCULINE else ""
        )
        if index > self._noun and self._is_elliptic(index, gender):
            return True
        if not gender and word not in ("l'", "les"):  # "la plus belle des maisons"
            is_partitive = (
                sentence.pos[index] == "ADJ"
                and subjects.find_partitive_complement(index) == self._noun
            )
            is_agreeing = is_partitive and sentence.get_overt_morph(index).gender in (
                "",
                self._morph.gender,
            )
            return is_agreeing and sentence.pos[sentence.skip_adverbs_backward(index)] == "DET"
        if gender not in ("", self._morph.gender or "m"):
            return False
        if word in PARTITIVE_PRONOUNS and subjects.find_partitive_complement(index) is not None:
            return subjects.find_partitive_complement(index) == self._noun
        is_plural = word.split("-")[0].endswith(("s", "x")) or word.startswith("chacun")
        morph = Morph(gender=gender, number="p" if is_plural else "s")
        if word in RELATIVE_PRONOUNS:
            return self._is_target_first_match(subjects.find_antecedents(index, index + 1), morph)
        if index < self._noun and is_right_dislocated(sentence, self._noun, index):
            return (
                morph.is_compatible_with(self._morph) and not self._is_person
            )  # "elle dort, ma fille"
        if self._is_concessive_subject(index):
            return morph.is_compatible_with(self._morph)
        if sentence.is_enclitic(index):  # "la maison est-elle grande ?"
            nouns = subjects.find_preceding_subject(index - 1)
            return (
                word in _THIRD_PERSON_SUBJECTS
                and bool(nouns)
                and self._is_target_first_match([nouns], morph)
            )
        if sentence.pos[index] in ("DET", "ADP") and sentence.find_following_noun(index):
            return False
        if word.startswith(("quel", "tel")):
            return self._is_predicate(index)
        if word in ("demi", "demie"):
            return index - 2 == self._noun
        if word in _FLOATING_PRONOUNS:
            before = sentence.skip_adverbs_backward(index)
            if sentence.is_verb(before):
                objects = (
                    self._agreement.find_preceding_objects(before) if word.startswith("tou") else ()
                )
                return self._is_target_first_match(
                    [*objects, *subjects.find_subjects(before)], morph
                )
            end = before - (sentence.words[before] == ",")
            return self._is_target_first_match(subjects.find_preceding_heads(end, index), morph)
        return index > self._noun and self._is_anaphor(index, morph)

    def _is_elliptic(self, index: int, gender: str) -> bool:
        sentence, target_gender = self._sentence, self._morph.gender or "m"
        if not is_noun_ellipsis(sentence, self._subject_resolver, index):
            return False
        overt_gender = gender or sentence.get_agreement_morph(index).gender
        competitors = self._find_competing_antecedents(
            index, Morph(gender=target_gender, number="p")
        )
        return overt_gender in ("", target_gender) and all(
            competitor < self._noun for competitor in competitors
        )

    def _is_concessive_subject(self, pronoun: int) -> bool:
        return is_concessive_subject(
            self._sentence, self._subject_resolver.find_phrase_start(self._noun), pronoun
        )

    def _is_predicate(self, index: int) -> bool:
        """Return whether "quel" or "tel" at `index` is a predicate of the target.

        Examples: "quelle est la raison", "quelle que soit la raison", "des raisons telles que".
        """
        sentence = self._sentence
        verb = index + 1 + (sentence.words[index + 1] == "que")
        if self._is_concessive_subject(verb):
            return True
        if not sentence.is_finite(verb) and sentence.words[verb] != "soit":
            return self.has_target_gender(self._agreement.find_controller(index))
        after = sentence.skip_adverbs_forward(verb)
        if sentence.get_tense(after) in (Tense.PAST_PARTICIPLE, Tense.INFINITIVE):
            after = sentence.skip_adverbs_forward(after)
        return sentence.pos[after] == "DET" and sentence.find_following_noun(after) == self._noun

    def _is_anaphor(self, index: int, morph: Morph) -> bool:
        sentence = self._sentence
        word, next_word = sentence.words[index], sentence.words[index + 1]
        is_time = sentence.tokens[self._noun].lemma in TIME_NOUNS
        is_complement = self._subject_resolver.is_prepositional(self._noun)
        # "Sa maison et celles du port": the gender is the noun's, whatever the number.
        has_complement = word in _DEMONSTRATIVES and next_word in ("de", "du", "des")
        if has_complement or _POSSESSIVE_PRONOUN_PATTERN.fullmatch(word):
            competitors = self._find_competing_antecedents(index, morph._replace(number=""))
            # In "sa voix a les mêmes qualités que celle de Jeanne", the number decides.
            if not morph.is_compatible_with(self._morph) and sentence.words[index - 1] == "que":
                return not self._find_competing_antecedents(index, morph)
            return not competitors or (not is_complement and max(competitors) < self._noun)
        is_personal = word in _THIRD_PERSON_SUBJECTS or sentence.is_clitic(index)
        if is_personal and morph.is_compatible_with(self._morph) and self._is_unambiguous(index):
            return True
        if not morph.is_compatible_with(self._morph) or is_complement or is_time:
            return False
        if word.endswith(("-ci", "-là")):
            return not self._find_competing_antecedents(index, morph)
        is_unambiguous = (
            self._is_unambiguous_subject
            if word in _THIRD_PERSON_SUBJECTS
            else self._is_unambiguous_object
        )
        return is_personal and is_unambiguous(index)

    def _is_unambiguous(self, pronoun: int) -> bool:
        sentence = self._sentence
        if sentence.words[pronoun - 1] == "que" and pronoun - 2 in self._coreferent_indexes:
            return sentence.words[pronoun - 2].startswith("tel")  # "la loi, telle qu'elle est"
        start = self._subject_resolver.find_phrase_start(self._noun)
        return self._coreferent_indexes == {self._noun} and is_left_dislocated(
            sentence, start, pronoun
        )

    def _find_competing_antecedents(self, pronoun: int, morph: Morph) -> list[int]:
        sentence = self._sentence
        return [
            index
            for index in range(pronoun)
            if (
                sentence.pos[index] in ("NOUN", "PROPN")
                or sentence.words[index] in _THIRD_PERSON_SUBJECTS
            )
            and index not in self._coreferent_indexes
            and not (sentence.words[index - 1] == "de" and sentence.pos[index] == "NOUN")
            and sentence.get_agreement_morph(index).is_compatible_with(morph)
        ]

    def _is_in_preceding_text(self, pattern: str) -> bool:
        start = self._sentence.tokens[0].start
        preceding_text = self._sentence.text[max(0, start - _LOOKBACK_CHARACTER_COUNT) : start]
        return bool(re.search(rf"\b({pattern})\b", preceding_text, re.IGNORECASE))

    def _is_unambiguous_object(self, pronoun: int) -> bool:
        """Return whether an object pronoun can refer only to the target.

        Examples: "la maison était grise, et Jeanne la regardait", "il prit la clé et la jeta".
        """
        sentence = self._sentence
        verbs = [index for index in range(sentence.length) if sentence.is_finite(index)]
        earlier_verbs = [index for index in verbs if index < pronoun]
        verb = next((index for index in verbs if index > pronoun), None)
        # "Il prit la clé, la tourna, puis la jeta": ignore a verb whose pronoun is already
        # coreferent.
        earlier_verbs = [
            index
            for index in earlier_verbs
            if index - 1 not in self._coreferent_indexes - {self._noun}
        ]
        if (
            verb is None
            or len(earlier_verbs) != 1
            or sentence.tokens[verb].lemma in _CLAUSAL_OBJECT_VERBS
        ):
            return False
        subject_indexes = {
            index for group in self._subject_resolver.find_subjects(verb)[:1] for index in group
        }
        if self._noun in subject_indexes or not subject_indexes.issuperset(
            self._find_competing_antecedents(pronoun, self._morph)
        ):
            return False
        if sentence.tokens[self._noun].relation == "obj":
            is_coordinated = not {"et", "puis", ","}.isdisjoint(
                sentence.words[self._noun : pronoun]
            )
            return is_coordinated and all(i < earlier_verbs[0] for i in subject_indexes)
        has_predicate = (
            sentence.tokens[earlier_verbs[0]].lemma in COPULAS and self._noun < earlier_verbs[0]
        )
        return has_predicate and not self._is_in_preceding_text("il|elle")

    def _is_unambiguous_subject(self, pronoun: int) -> bool:
        """Return whether a subject pronoun can refer only to the target."""
        sentence = self._sentence
        word = sentence.words[pronoun]
        if self._is_in_preceding_text(word) or self._find_competing_antecedents(
            pronoun, self._morph
        ):
            return False
        verbs = [index for index in range(self._noun, sentence.length) if sentence.is_finite(index)]
        verb = next((index for index in verbs if index > pronoun), pronoun)
        after = sentence.skip_adverbs_forward(verb)
        cues = {sentence.words[after], sentence.tokens[verb].lemma}
        has_clause = sentence.words[after + 1] in ("de", "que")
        if word == "il" and (
            cues & _IMPERSONAL_CUES or has_clause or sentence.words[verb - 1] == "y"
        ):
            return False
        pronoun_has_predicate = sentence.tokens[verb].lemma in COPULAS and sentence.is_adjective(
            after
        )
        first_verb = verbs[0] if verbs else pronoun
        is_subject = first_verb < pronoun and self._subject_resolver.find_subjects(first_verb)[
            :1
        ] == [(self._noun,)]
        if self._is_person:
            return is_subject or pronoun_has_predicate
        predicate = after if sentence.get_tense(after) == Tense.PAST_PARTICIPLE else verb
        if is_subject and sentence.tokens[predicate].lemma in _INANIMATE_SUBJECT_VERBS:
            return True
        # Otherwise a pronoun refers to an inanimate noun only if it continues to describe it.
        noun_has_predicate = is_subject and sentence.tokens[first_verb].lemma in COPULAS
        is_explained = (
            sentence.words[pronoun - 1] in _EXPLANATORY_CONNECTIVES or self._morph.number == "p"
        )
        is_state = pronoun_has_predicate and (sentence.pos[after] == "ADJ" or noun_has_predicate)
        return is_state and (noun_has_predicate or is_explained)
