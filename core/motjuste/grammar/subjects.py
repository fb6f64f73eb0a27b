"""Find the subject of a finite or non-finite verb."""

from collections.abc import Callable, Iterator
from functools import cache

from motjuste.grammar import clauses
from motjuste.grammar.noun_phrases import NounGroup, NounPhraseFinder
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.verb_classes import CAUSATIVE_AND_PERCEPTION_VERBS, OBJECT_CONTROL_VERBS
from motjuste.grammar.word_classes import (
    COPULAS,
    FIRST_AND_SECOND_PERSON_OBJECTS,
    OBJECT_PRONOUNS,
    TIME_NOUNS,
    extract_preposition,
)
from motjuste.lexicon.forms import Tense
from motjuste.text.words import parse_word_set

_DATIVE_CONTROL_VERBS = COPULAS | parse_word_set("appartenir coûter prendre tarder venir")


class SubjectResolver(NounPhraseFinder):
    """Find the subjects of the verbs of one sentence.

    `find_subjects(verb)` returns the candidate groups, likeliest first, for the caller to filter by
    agreement.
    """

    def __init__(
        self, sentence: TargetSentence, find_adjective_controllers: Callable[[int], list[NounGroup]]
    ) -> None:
        super().__init__(sentence)
        self._find_adjective_controllers = find_adjective_controllers
        self.find_subjects = cache(self._list_subjects)
        self._visited_indexes: set[int] = set()

    def _list_subjects(self, verb: int) -> list[NounGroup]:
        if verb in self._visited_indexes:  # the parse may contain a cycle
            return []
        self._visited_indexes.add(verb)
        sentence = self._sentence
        verb = clauses.find_clitic_host(sentence, verb)
        if sentence.is_adjective(verb):
            return self._find_adjective_controllers(verb)
        if not sentence.is_finite(verb):
            return list(self._find_implicit_subjects(verb))
        if (pronoun := clauses.find_pronoun_subject(sentence, verb)) is not None:
            return [(pronoun,)]
        morph = sentence.tokens[verb].morph._replace(tense="")
        if sentence.get_tense(verb) == Tense.IMPERATIVE:
            return []
        groups = dict.fromkeys(self._find_nominal_subjects(verb))
        return [group for group in groups if self.get_group_morph(group).is_compatible_with(morph)]

    def _find_nominal_subjects(self, verb: int) -> Iterator[NounGroup]:
        sentence = self._sentence
        end = clauses.skip_clitics_backward(sentence, verb)
        if sentence.words[end] == "qui":
            yield from self.find_antecedents(end, verb)
            return
        nearest = self.find_preceding_subject(verb)
        if nearest and not any(sentence.pos[i] == "PUNCT" for i in range(nearest[-1], verb)):
            yield nearest
        if sentence.words[end] == ",":
            yield from self._find_subjects_before_relative(end)
        predicates = (verb, sentence.heads[verb]) if sentence.pos[verb] == "AUX" else (verb,)
        parsed_subjects = [
            self._find_conjuncts(index)
            for index in range(sentence.length)
            if sentence.heads[index] in predicates
            and sentence.tokens[index].relation.startswith("nsubj")
            and self._is_nominal(index)
            and not self.is_prepositional(index)
        ]
        is_coordinated = sentence.pos[end] == "CCONJ" or sentence.words[end] in (",", "puis")
        if sentence.pos[end] != "CCONJ":
            yield from parsed_subjects
        if nearest:
            yield nearest
            yield nearest[-1:]  # the "et" before it may coordinate two clauses
            if partitive_complement := self.find_partitive_complement(
                nearest[-1]
            ):  # "une foule de gens sont venus"
                yield (partitive_complement,)
        if is_coordinated:
            earlier_verbs = [i for i in range(end - 1, -1, -1) if sentence.is_finite(i)]
            first_conjunct = clauses.find_clitic_host(sentence, sentence.heads[predicates[-1]])
            for earlier_verb in sorted(
                earlier_verbs[:4], key=lambda index: index != first_conjunct
            ):
                yield from self.find_subjects(earlier_verb)
        # "où se dressait la tour", "telle est la question"
        after = sentence.skip_adverbs_forward(verb)
        after = sentence.skip_adverbs_forward(after) if sentence.is_adjective(after) else after
        if sentence.pos[after] == "DET" and (noun := sentence.find_following_noun(after)):
            yield (noun,)

    def _find_subjects_before_relative(self, comma: int) -> Iterator[NounGroup]:
        """As in "le marchand, qui avait un trésor, partit": the relative clause ends at `comma`."""
        sentence = self._sentence
        verbs = [index for index in range(comma) if sentence.is_finite(index)]
        if len(verbs) == 1:
            opener = clauses.find_subordinator(sentence, verbs[0])
            if opener > 1 and sentence.words[opener - 1 : opener + 1] == [",", "qui"]:
                yield from self.find_antecedents(opener, verbs[0])

    def _find_implicit_subjects(self, verb: int) -> Iterator[NounGroup]:
        """Yield the implicit subjects of an infinitive or a present participle."""
        sentence = self._sentence
        end = clauses.skip_clitics_backward(sentence, verb)
        if sentence.get_tense(verb) == Tense.PRESENT_PARTICIPLE and sentence.words[end] != "en":
            yield from self.find_preceding_heads(end - (sentence.words[end] == ","), verb)
            # In "les blessés, sortant du car", the tagger takes the subject for an adjective.
            last = end - (sentence.words[end] == ",")
            if sentence.pos[last] == "ADJ" and (last == end or sentence.pos[last - 1] == "DET"):
                return
        is_adjunct = sentence.words[end] in ("pour", "sans", "en", "après") or (
            sentence.words[end - 1] in ("avant", "afin", "lieu")
        )
        if sentence.words[end - 2] == "pour" and sentence.words[end - 1] in OBJECT_PRONOUNS:
            yield (end - 1,)  # "il est temps pour nous de partir"
            return
        earlier_verbs = [i for i in range(end, -1, -1) if sentence.is_verb(i)]
        if sentence.pos[end] == "CCONJ" or sentence.pos[end - 1] == "CCONJ":
            earlier_verbs.sort(
                key=lambda index: sentence.get_tense(index) != sentence.get_tense(verb)
            )
        if earlier_verbs and not any(
            word in clauses.CLAUSE_TERMINATORS for word in sentence.words[earlier_verbs[0] : end]
        ):
            governor = earlier_verbs[0]
            host_index = clauses.find_clitic_host(sentence, governor)
            if (
                sentence.tokens[governor].lemma in _DATIVE_CONTROL_VERBS
                and sentence.words[end] == "de"
            ):
                # "Il m'est impossible de partir", "l'envie me vient de partir".
                reflexive_index = clauses.find_reflexive(sentence, host_index)
                pronouns = clauses.find_object_pronouns(sentence, host_index)
                yield from [
                    (i,)
                    for i in pronouns
                    if sentence.words[i] in FIRST_AND_SECOND_PERSON_OBJECTS and i != reflexive_index
                ]
            if sentence.tokens[governor].lemma in OBJECT_CONTROL_VERBS and not is_adjunct:
                if (addressee := self._find_addressee(governor, verb)) is not None:
                    yield (addressee,)
                    return
                # In "je fais partir les enfants", "je" is not the subject of "partir".
                if (
                    sentence.tokens[governor].lemma in CAUSATIVE_AND_PERCEPTION_VERBS
                    and sentence.pos[end] != "ADP"
                ):
                    return
            if sentence.get_tense(host_index) == Tense.IMPERATIVE:
                yield (host_index,)
            else:
                yield from self.find_subjects(governor)
        elif is_adjunct or sentence.get_tense(verb) == Tense.PRESENT_PARTICIPLE:
            later_verbs = (i for i in range(verb + 1, sentence.length) if sentence.is_finite(i))
            if main_verb := next(
                (i for i in later_verbs if clauses.find_subordinator(sentence, i) < verb), 0
            ):
                yield from (
                    [(main_verb,)]
                    if sentence.get_tense(main_verb) == Tense.IMPERATIVE
                    else self.find_subjects(main_verb)
                )

    def _find_addressee(self, governor: int, verb: int) -> int | None:
        """Return the index of the object of `governor`, or None.

        It is found in "il me prie de" and "il dit à Paul de", but not in "par téléphone".
        """
        sentence = self._sentence
        for index in clauses.find_object_pronouns(
            sentence, clauses.find_clitic_host(sentence, governor)
        ):
            if sentence.words[index] in OBJECT_PRONOUNS:
                return index
        for index in range(governor, verb):
            if sentence.pos[index] in ("NOUN", "PROPN") and sentence.words[index] not in TIME_NOUNS:
                before = extract_preposition(sentence.words[self.find_phrase_start(index) - 1])
                if before == "à" or not self.is_prepositional(index):
                    return index
        return None
