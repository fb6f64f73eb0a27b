"""Find the agreement controller of a word: the nouns or pronouns that it agrees with.

Word order gives the candidates, and gender and number filter them. The dependency parse only breaks
ties, because it is wrong too often to be used alone.
"""

from collections.abc import Iterator
from functools import cache

from motjuste.grammar import clauses
from motjuste.grammar.complement_phrases import has_following_object, is_invariable_participle
from motjuste.grammar.genders import is_person_noun
from motjuste.grammar.lexemes import inflect_adjective
from motjuste.grammar.noun_phrases import NounGroup
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.subjects import SubjectResolver
from motjuste.grammar.verb_classes import DATIVE_REFLEXIVE_VERBS, get_usage
from motjuste.grammar.word_classes import (
    ADVERBIAL_ADJECTIVES,
    COPULAS,
    DEFINITE_DETERMINERS,
    DIRECT_PRONOUNS,
    EXPRESSIVE_NOUNS,
    FIRST_AND_SECOND_PERSON_OBJECTS,
    OBJECT_PREDICATE_VERBS,
    PERSONAL_STATE_ADJECTIVES,
    PREPOSITIONAL_PARTICIPLES,
    TIME_NOUNS,
)
from motjuste.lexicon.forms import Tense
from motjuste.text.words import parse_word_set

# "Vu la situation", "mis à part les vestiaires".
_INVARIABLE_PARTICIPLES = PREPOSITIONAL_PARTICIPLES | parse_word_set("mis ôté ci-joint")
# Verbs that are often followed by their subject's state.
_SUBJECT_STATE_VERBS = parse_word_set(
    """aller arriver atteindre accourir achever commencer courir descendre entrer finir franchir
    gagner marcher monter parcourir partir parvenir passer quitter raccrocher redescendre regagner
    rejoindre remonter rentrer repartir ressortir retourner revenir sortir terminer tomber traverser
    venir lever coucher réveiller endormir asseoir effondrer écrouler enfuir rendre présenter
    fuir refermer claquer attendre"""
)


class AgreementResolver:
    """Find what the adjectives and participles of a sentence agree with."""

    def __init__(self, sentence: TargetSentence) -> None:
        self._sentence = sentence
        self.subject_resolver = SubjectResolver(sentence, lambda index: self._get_candidates(index))
        self._get_candidates = cache(self._list_candidates)
        self._visited_indexes: set[int] = set()

    def find_controller(self, adjective: int) -> NounGroup:
        """Return the nouns or pronouns that the adjective or participle agrees with, if any."""
        overt_morph = self._sentence.get_overt_morph(adjective)
        if self._is_after_des_plus(adjective) or self.is_distributive(adjective):
            overt_morph = overt_morph._replace(number="")
        groups = self._get_candidates(adjective)
        return next(
            (
                group
                for group in groups
                if self.subject_resolver.get_group_morph(group).is_compatible_with(overt_morph)
            ),
            (),
        )

    def is_distributive(self, index: int) -> bool:
        """Return True for the singular adjectives of "les langues anglaise et française"."""
        sentence = self._sentence
        first = index - 2 * (sentence.words[index - 1] == "et")
        return (
            sentence.pos[first - 1 : first + 3] == ["NOUN", "ADJ", "CCONJ", "ADJ"]
            and sentence.get_agreement_morph(first - 1).number == "p"
            and "s"
            in (sentence.get_overt_morph(first).number, sentence.get_overt_morph(first + 2).number)
        )

    def _is_after_des_plus(self, index: int) -> bool:
        """Return True for the plural adjective of "une maison des plus belles"."""
        words = self._sentence.words
        return words[index - 2] == "des" and words[index - 1] in ("plus", "moins")

    def _list_candidates(self, index: int) -> list[NounGroup]:
        if index in self._visited_indexes:  # the parse may contain a cycle
            return []
        self._visited_indexes.add(index)
        # Remove duplicates: several rules reach the same noun, so the candidate count would double
        # with each adjective.
        return list(dict.fromkeys(self._generate_candidates(index)))

    def _generate_candidates(self, index: int) -> Iterator[NounGroup]:
        """Yield the possible controllers of token `index`, likeliest first."""
        sentence = self._sentence
        if sentence.words[index - 1] == "et" and self.is_distributive(index):
            yield (index - 3,)
        if sentence.pos[index] == "ADJ" and (noun := sentence.find_following_noun(index)):
            yield (noun,)
            return
        if sentence.tokens[index].lemma == "tout" and sentence.pos[index + 1] == "DET":
            if noun := sentence.find_following_noun(index + 1):  # "tout le monde"
                yield (noun,)
            return
        has_complement = sentence.pos[index + 1] == "DET" or sentence.words[index + 2] == "part"
        if (
            sentence.words[index] in _INVARIABLE_PARTICIPLES
            and has_complement
            and sentence.pos[index - 1] == "PUNCT"
        ):
            return
        before = sentence.skip_adverbs_backward(
            index - 2 if self._is_after_des_plus(index) else index
        )
        if sentence.words[before] == "ni" and sentence.is_verb(
            sentence.skip_adverbs_backward(before)
        ):
            before = sentence.skip_adverbs_backward(before)  # "n'est ni grande ni belle"
        word, pos = sentence.words[before], sentence.pos[before]
        if (auxiliary := clauses.find_auxiliary(sentence, index)) is not None:
            yield from self._find_predicate_controllers(auxiliary, index)
        elif pos == "DET" or word in ("du", "au"):
            yield from self._find_elliptical_controllers(before, index)
        elif sentence.is_verb(before) and (
            sentence.get_tense(before) != Tense.PAST_PARTICIPLE
            or self._is_compound_participle(before)
        ):
            yield from self._find_predicate_controllers(before, index)
        elif word in ("comme", "pour") and sentence.is_verb(sentence.skip_adverbs_backward(before)):
            verb = sentence.skip_adverbs_backward(before)
            yield from self.find_preceding_objects(verb)
            if sentence.get_tense(verb) == Tense.PAST_PARTICIPLE:
                yield from self._get_candidates(verb)
            yield from self.subject_resolver.find_subjects(verb)
        elif word == "comme" and sentence.pos[before - 1] == "NOUN":
            yield from self.subject_resolver.find_preceding_heads(
                before - 1, index
            )  # "tient la loi comme juste"
        elif pos == "CCONJ" or (word == "que" and sentence.is_adjective(before - 1)):
            yield from self._find_conjunct_controllers(index)
        elif pos == "SCONJ":  # "claires, bien qu'un peu petites"
            yield from self._find_conjunct_controllers(index)
            yield from self._find_parsed_controllers(index)
        elif (
            word == "air" and sentence.get_overt_morph(index).gender == "f"
        ):  # "elle a l'air déçue"
            yield from self.subject_resolver.find_subjects(
                sentence.skip_adverbs_backward(before - 1)
            )
        elif pos == "PUNCT":
            yield from self._find_detached_controllers(before, index)
        elif sentence.tokens[before].lemma in TIME_NOUNS and sentence.is_enclitic(before + 1):
            # "je me trouvai ce jour-là fort incommodé"
            verbs = [i for i in range(before) if sentence.is_verb(i)]
            if verbs:
                yield from self._find_predicate_controllers(verbs[-1], index)
        elif pos != "ADP":
            yield from self._find_subjects_in_state(before, index)
            if sentence.is_adjective(before):
                yield from self._get_candidates(before)
            yield from self.subject_resolver.find_preceding_heads(before, index)
            yield from self._find_parsed_controllers(index)

    def _find_subjects_in_state(self, end: int, adjective: int) -> list[NounGroup]:
        """Return the subject, if `adjective` gives its state: "il quitta le salon furieux"."""
        sentence = self._sentence
        verbs = [index for index in range(end) if sentence.is_verb(index)]
        if not self._is_personal_state(adjective):
            return []
        if not verbs or sentence.pos[end] != "NOUN" or sentence.tokens[verbs[-1]].lemma in COPULAS:
            return []
        noun = sentence.tokens[end]
        determiner = sentence.words[sentence.find_modifiers_start(end) - 1]
        if (
            determiner not in DEFINITE_DETERMINERS | {"leur", "leurs"}
            or noun.lemma in EXPRESSIVE_NOUNS
        ):
            return []
        if (
            is_person_noun(sentence.forms, noun)
            or sentence.tokens[verbs[-1]].lemma not in _SUBJECT_STATE_VERBS
        ):
            return []
        return self.subject_resolver.find_subjects(verbs[-1])

    def _is_personal_state(self, index: int) -> bool:
        """Return whether the adjective or participle at `index` names a person's state."""
        return (
            inflect_adjective(self._sentence.forms, self._sentence.words[index], "m", "s")
            in PERSONAL_STATE_ADJECTIVES
        )

    def _is_compound_participle(self, participle: int) -> bool:
        """Return whether `participle` has an auxiliary, as in "est devenue grande"."""
        return clauses.find_auxiliary(self._sentence, participle) is not None

    def _find_predicate_controllers(self, verb: int, index: int) -> Iterator[NounGroup]:
        """Yield the controllers of the participle or predicate at `index`, which follows `verb`."""
        sentence = self._sentence
        lemma, predicate_lemma = sentence.tokens[verb].lemma, sentence.tokens[index].lemma
        after = sentence.skip_adverbs_forward(index)
        is_compound = sentence.get_tense(index) == Tense.PAST_PARTICIPLE and (
            lemma == "avoir"
            or (lemma == "être" and clauses.find_reflexive(sentence, verb) is not None)
        )
        if is_compound:
            if is_invariable_participle(sentence, index, predicate_lemma):
                return
            has_object = has_following_object(sentence, index)
            if get_usage().get_valency(predicate_lemma).transitive and not has_object:
                yield from self.find_preceding_objects(verb)
            if lemma == "être" and not has_object and predicate_lemma not in DATIVE_REFLEXIVE_VERBS:
                yield from self.subject_resolver.find_subjects(verb)
        elif lemma in COPULAS:
            yield from self.subject_resolver.find_subjects(verb)
        elif lemma in OBJECT_PREDICATE_VERBS and sentence.words[index] not in ("bon", "mauvais"):
            if sentence.pos[after] == "DET" and (noun := sentence.find_following_noun(after)):
                yield (noun,)  # "rend possible la paix"
            host = clauses.find_clitic_host(sentence, verb)
            is_reflexive = clauses.find_reflexive(sentence, host) is not None
            if not is_reflexive:
                yield from self.find_preceding_objects(host)
            if (
                is_reflexive
                or sentence.tokens[sentence.skip_adverbs_backward(verb)].lemma == "être"
            ):
                yield from self.subject_resolver.find_subjects(verb)
        elif sentence.words[index] not in ADVERBIAL_ADJECTIVES and lemma != "avoir":
            yield from self.find_preceding_objects(clauses.find_clitic_host(sentence, verb))
            yield from self.subject_resolver.find_subjects(verb)

    def find_preceding_objects(self, verb: int) -> Iterator[NounGroup]:
        """Yield the direct objects before `verb`: "il les a vues", "les maisons qu'il a vues"."""
        sentence = self._sentence
        clitics = clauses.find_proclitics(sentence, verb)
        direct_objects = [index for index in clitics if sentence.words[index] in DIRECT_PRONOUNS]
        if direct_objects:
            yield (direct_objects[0],)
            return
        opener = clauses.find_subordinator(sentence, verb)
        if sentence.words[opener] == "que":
            yield from self.subject_resolver.find_antecedents(opener, verb)
        elif sentence.tokens[opener].lemma in ("quel", "combien", "lequel"):
            nouns = (i for i in range(opener, verb) if sentence.pos[i] == "NOUN")
            if sentence.pos[opener - 1] != "ADP":
                yield (next(nouns, opener),)
        reflexive = clauses.find_reflexive(sentence, verb)
        for index in clitics:
            if index != reflexive and sentence.words[index] in FIRST_AND_SECOND_PERSON_OBJECTS:
                yield (index,)

    def _find_elliptical_controllers(self, determiner: int, index: int) -> Iterator[NounGroup]:
        """Yield the controllers of an adjective that has a determiner but no noun.

        Examples: "la maison la plus haute", "elle est la seule", "la plus haute des maisons".
        """
        sentence = self._sentence
        if (
            partitive_complement := self.subject_resolver.find_partitive_complement(index)
        ) is not None:
            yield (partitive_complement,)
            return
        before = sentence.skip_adverbs_backward(determiner)
        if sentence.tokens[before].lemma in COPULAS and sentence.is_verb(before):
            # "le plus important" and "un inconnu" are nouns of their own.
            if sentence.tokens[determiner].lemma == "le":
                yield from self.subject_resolver.find_subjects(before)
        elif sentence.words[determiner + 1] in ("plus", "moins", "mieux"):
            if sentence.pos[before] == "CCONJ" or sentence.words[before] == ",":
                yield from self._find_conjunct_controllers(index)
            yield from self.subject_resolver.find_preceding_heads(
                before - (sentence.words[before] == ","), index
            )

    def _find_conjunct_controllers(self, index: int) -> Iterator[NounGroup]:
        """Yield the controllers of the earlier adjective that token `index` is coordinated with."""
        sentence = self._sentence
        overt_morph, head = sentence.get_overt_morph(index), sentence.heads[index]
        earlier_adjectives = [
            i for i in range(index - 1, max(-1, index - 40), -1) if sentence.is_adjective(i)
        ]
        adjacent = sentence.skip_adverbs_backward(sentence.skip_adverbs_backward(index))
        is_same_class = (
            adjacent in earlier_adjectives and sentence.pos[adjacent] == sentence.pos[index]
        )
        earlier_adjectives.sort(key=lambda i: (i != adjacent or not is_same_class, i != head))
        for other in earlier_adjectives:
            is_prenominal = sentence.find_following_noun(other) and other != adjacent
            if not is_prenominal and sentence.get_overt_morph(other).is_compatible_with(
                overt_morph
            ):
                yield from self._get_candidates(other)
                return

    def _find_detached_controllers(self, comma: int, index: int) -> Iterator[NounGroup]:
        """Yield the controllers of a detached adjective.

        Examples: "La maison, vide, ..." and "Épuisée, la bête s'arrêta".
        """
        sentence = self._sentence
        verbs = [i for i in range(sentence.length) if sentence.is_finite(i)]
        is_sentence_initial = not any(
            sentence.pos[i] in ("NOUN", "PROPN", "PRON") for i in range(index)
        )
        if is_sentence_initial or sentence.words[comma] in (";", ":"):
            if sentence.tokens[index + 1].lemma == "être":  # "Grande fut sa joie"
                yield from self.subject_resolver.find_subjects(index + 1)
            if sentence.words[index + 1] == "que" and (
                noun := sentence.find_following_noun(index + 3)
            ):
                yield (noun,)  # "Si grande que soit la maison"
            yield from self._find_parsed_controllers(index)
            for verb in verbs:
                if verb > index and clauses.find_subordinator(sentence, verb) < 0:
                    yield from self.subject_resolver.find_subjects(verb)
                    break
            return
        if sentence.words[comma] not in (",", "(", "—", "–"):
            return
        previous = comma - 1
        earlier_verbs = [verb for verb in verbs if verb < index]
        subjects = self.subject_resolver.find_subjects(earlier_verbs[-1]) if earlier_verbs else []
        if self._is_personal_state(index) and not sentence.is_adjective(previous):
            yield from subjects
        if sentence.is_adjective(previous) or sentence.tokens[index].relation == "conj":
            yield from self._find_conjunct_controllers(index)
        is_before_verb = not earlier_verbs and bool(verbs) and verbs[0] <= index + 4
        if is_before_verb and sentence.words[sentence.skip_adverbs_forward(index)] == ",":
            # "La porte de la maison, ouverte, battait": between commas, it is the subject's.
            yield from self.subject_resolver.find_subjects(verbs[0])[:1]
        for group in (
            *self._find_parsed_controllers(index),
            *self.subject_resolver.find_preceding_heads(previous, index),
        ):
            if sentence.tokens[group[0]].lemma not in TIME_NOUNS:  # "né le 2 mai, mort à Paris"
                yield group
        yield from subjects

    def _find_parsed_controllers(self, index: int) -> Iterator[NounGroup]:
        """Yield the controllers that the dependency parse gives token `index`."""
        sentence = self._sentence
        head = sentence.heads[index]
        if head in (index, -1):
            return
        if sentence.pos[head] in ("NOUN", "PROPN", "PRON") and head < index:
            yield (head,)
        elif sentence.tokens[index].relation in ("advcl", "xcomp") and sentence.is_verb(head):
            yield from self.subject_resolver.find_subjects(head)
        elif sentence.is_adjective(head) and sentence.tokens[index].relation == "conj":
            yield from self._get_candidates(head)
