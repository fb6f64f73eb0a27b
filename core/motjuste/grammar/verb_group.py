"""Analyse the target verb in its sentence: auxiliary, pronouns, voice and complements."""

from collections.abc import Iterator
from functools import cached_property

from motjuste.grammar import clauses
from motjuste.grammar.agreement import AgreementResolver
from motjuste.grammar.complement_phrases import (
    find_complement_start,
    find_following_noun_phrase,
    has_following_infinitive,
    has_following_object,
    is_adjunct,
    is_invariable_participle,
)
from motjuste.grammar.complements import can_take_complement
from motjuste.grammar.genders import is_person_noun
from motjuste.grammar.lexemes import Lexeme
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.verb_classes import (
    DATIVE_REFLEXIVE_VERBS,
    DE_AGENT_VERBS,
    DESTINATION_VERBS,
    ETRE_AUXILIARY_VERBS,
    LEXICAL_EN_VERBS,
    MIDDLE_VOICE_VERBS,
    OPTIONAL_OBJECT_VERBS,
    get_usage,
)
from motjuste.grammar.word_classes import (
    COPULAS,
    DIRECT_PRONOUNS,
    FIRST_AND_SECOND_PERSON_OBJECTS,
    OBJECT_PRONOUNS,
    TIME_NOUNS,
    extract_preposition,
)
from motjuste.lexicon.forms import Morph, Tense
from motjuste.text.words import parse_word_set

_MAX_CONJUNCT_DISTANCE = 20
_QUESTION_WORDS = parse_word_set("comment pourquoi combien où")
_IMPERSONAL_INFINITIVES = parse_word_set("falloir neiger pleuvoir se_agir y_avoir")
_TITLES = parse_word_set("m mm mme mlle monsieur madame mademoiselle maître maman papa")


class VerbGroup:
    """The target verb with its auxiliary, clitics and complements.

    `host_index` is the verb that carries the clitics: the first auxiliary, or else the target.
    """

    def __init__(
        self, sentence: TargetSentence, agreement: AgreementResolver, lexeme: Lexeme, morph: Morph
    ) -> None:
        self._sentence, self._agreement, self.lexeme = sentence, agreement, lexeme
        self.verb_index, self.lemma, self.morph = sentence.target_index, lexeme.head, morph
        self.complement_start = find_complement_start(sentence, self.verb_index)
        self.is_invariable = is_invariable_participle(sentence, self.verb_index, self.lemma) or (
            lexeme.head == "faire" and lexeme.has_infinitive
        )
        self.valency = get_usage().get_valency(self.lemma)
        is_participle = morph.tense == Tense.PAST_PARTICIPLE
        self.auxiliary_index = (
            clauses.find_auxiliary(sentence, self.verb_index) if is_participle else None
        )
        first_conjunct = (
            self._find_first_conjunct() if is_participle and self.auxiliary_index is None else None
        )
        self._first_conjunct, self.is_sharing_auxiliary = first_conjunct, first_conjunct is not None
        if first_conjunct is not None:
            self.auxiliary_index = clauses.find_auxiliary(sentence, first_conjunct)
        self.host_index, self.auxiliary_lemma = self.verb_index, ""
        if self.auxiliary_index is not None:
            self.host_index = clauses.find_clitic_host(sentence, self.auxiliary_index)
            self.auxiliary_lemma = sentence.tokens[self.auxiliary_index].lemma
        self.is_imperative = sentence.get_tense(self.host_index) == Tense.IMPERATIVE
        self.proclitics = clauses.find_proclitics(sentence, self.host_index)
        self.enclitics = clauses.find_enclitics(sentence, self.host_index)
        self.is_negated = sentence.words[self.proclitics.start - 1] == "ne"
        self.reflexive_index = clauses.find_reflexive(
            sentence, self.host_index, *self.person_and_number
        )
        objects = clauses.find_object_pronouns(sentence, self.host_index)
        self.index_by_pronoun = {sentence.words[i]: i for i in objects if i != self.reflexive_index}
        # The clitic of "s'en aller" and of "il y a" has no referent, and is removed with its verb.
        is_idiom = self.reflexive_index is not None and self.lemma in LEXICAL_EN_VERBS
        is_existential = (
            self.lemma == "avoir"
            and self.person_and_number == ("3", "s")
            and self.subject_morph.gender != "f"
        )
        self.lexical_clitic_index = self.index_by_pronoun.get(
            "y" if is_existential else "en" if is_idiom else ""
        )
        if lexeme.words_before:
            clitics = DIRECT_PRONOUNS if lexeme.words_before[0] == "le" else lexeme.words_before
            self.lexical_clitic_index = next(
                (self.index_by_pronoun[w] for w in clitics if w in self.index_by_pronoun), None
            )

    def is_same_verb(self, verb: Lexeme) -> bool:
        """Return whether `verb` is the target's verb or verb phrase, ignoring clitics."""
        return (verb.head, verb.words_after) == (self.lemma, self.lexeme.words_after)

    @cached_property
    def is_passive(self) -> bool:
        """Whether the verb is passive, or a participle with no auxiliary: neither takes "se"."""
        if (
            self.morph.tense != Tense.PAST_PARTICIPLE
            or self.auxiliary_lemma == "avoir"
            or self.reflexive_index is not None
        ):
            return False
        if self.lemma not in ETRE_AUXILIARY_VERBS or self.host_index != self.auxiliary_index:
            return True
        if self._first_conjunct is not None and self.valency.transitive:  # "lavé et passé au four"
            return self._sentence.tokens[self._first_conjunct].lemma not in ETRE_AUXILIARY_VERBS
        has_agent = self._sentence.words[self.complement_start] == "par" and self.lemma != "passer"
        return has_agent and self._sentence.pos[self.complement_start + 1] == "PROPN"

    @cached_property
    def has_agent_with_de(self) -> bool:
        """Whether "de" introduces the agent of a passive: "atteint d'un cancer"."""
        sentence, after = self._sentence, self.complement_start
        has_phrase = sentence.words[after] == "de" and sentence.pos[after + 1] == "DET"
        is_agent = has_phrase and not is_adjunct(sentence, after)
        return is_agent and self.is_passive and self.lemma in DE_AGENT_VERBS

    @cached_property
    def has_postposed_subject(self) -> bool:
        """Whether the verb is impersonal, and its subject follows: "il se passe quelque chose"."""
        sentence = self._sentence
        subject = clauses.find_pronoun_subject(sentence, self.host_index)
        noun = find_following_noun_phrase(sentence, self.verb_index)
        if subject is None or noun is None or sentence.words[subject] != "il":
            return False
        token = sentence.tokens[noun]
        if self.lemma in COPULAS or token.lemma in TIME_NOUNS:
            return False
        is_subject = token.relation.startswith("nsubj")
        if self.reflexive_index is not None:
            return is_subject or (self.lemma == "passer" and token.lemma in ("chose", "rien"))
        return self.lemma in ETRE_AUXILIARY_VERBS and (is_subject or not self.valency.transitive)

    @cached_property
    def infinitive_index(self) -> int | None:
        """The index of the infinitive that follows the verb, with or without a preposition."""
        sentence, start = self._sentence, self.complement_start
        governor = start if sentence.words[start] in ("à", "de") else self.verb_index
        if not has_following_infinitive(sentence, governor):
            return None
        return next(
            i for i in range(start, sentence.length) if sentence.get_tense(i) == Tense.INFINITIVE
        )

    @cached_property
    def has_impersonal_infinitive(self) -> bool:
        """Whether the verb's infinitive is impersonal: "il peut s'agir", "il va y avoir"."""
        if (index := self.infinitive_index) is None:
            return False
        words = self._sentence.words
        return not _IMPERSONAL_INFINITIVES.isdisjoint(
            (words[index], f"{words[index - 1]} {words[index]}")
        )

    @cached_property
    def has_passive_infinitive(self) -> bool:
        """Whether the verb's infinitive is "être" with a participle: "il doit être soigné"."""
        if (index := self.infinitive_index) is None or self._sentence.words[index] != "être":
            return False
        readings = self._sentence.get_readings(self._sentence.skip_adverbs_forward(index))
        return any(entry.morph.tense == Tense.PAST_PARTICIPLE for entry in readings)

    @cached_property
    def is_under_causative(self) -> bool:
        """Whether the verb follows causative "faire", where it drops "se": "il le fait asseoir"."""
        before = self._sentence.skip_adverbs_backward(self.verb_index)
        return (
            self.morph.tense == Tense.INFINITIVE and self._sentence.tokens[before].lemma == "faire"
        )

    @cached_property
    def causative_host_index(self) -> int:
        """The index of the verb that has the clitics of a causative: "a" in "il l'a fait lire"."""
        before = self._sentence.skip_adverbs_backward(self.verb_index)
        return clauses.find_clitic_host(self._sentence, before)

    @cached_property
    def causative_pronouns(self) -> frozenset[str]:
        """The object pronouns of the causative "faire" that governs the verb, if one does."""
        if not self.is_under_causative:
            return frozenset()
        indexes = clauses.find_object_pronouns(self._sentence, self.causative_host_index)
        return frozenset(self._sentence.words[index] for index in indexes)

    def _find_first_conjunct(self) -> int | None:
        """Return the index of the participle whose auxiliary the target shares.

        For "bu" in "il a mangé et bu", this is "mangé".
        """
        sentence = self._sentence
        conjunction = sentence.skip_adverbs_backward(self.verb_index)
        if sentence.pos[conjunction] != "CCONJ" and sentence.words[conjunction] != ",":
            return None
        for index in range(conjunction - 1, max(-1, conjunction - _MAX_CONJUNCT_DISTANCE), -1):
            if (
                sentence.get_tense(index) == Tense.PAST_PARTICIPLE
                and clauses.find_auxiliary(sentence, index) is not None
            ):
                is_near = sentence.pos[conjunction] == "CCONJ" or index == conjunction - 1
                return index if is_near or sentence.heads[self.verb_index] == index else None
            if sentence.is_finite(index):
                break
        return None

    @cached_property
    def next_conjunction_index(self) -> int | None:
        """The index of the "et" before a later participle that shares the target's auxiliary."""
        sentence = self._sentence
        for index in range(
            self.verb_index + 2, min(sentence.length, self.verb_index + _MAX_CONJUNCT_DISTANCE)
        ):
            if sentence.is_finite(index):
                break
            conjunction = sentence.skip_adverbs_backward(index)
            if (
                sentence.get_tense(index) == Tense.PAST_PARTICIPLE
                and sentence.pos[conjunction] == "CCONJ"
            ):
                is_target_conjunct = (
                    conjunction == self.verb_index + 1 or sentence.heads[index] == self.verb_index
                )
                return (
                    conjunction
                    if is_target_conjunct or not sentence.is_adjective(conjunction - 1)
                    else None
                )
        return None

    @cached_property
    def subject_morph(self) -> Morph:
        """The person, gender and number of the subject. Unknown fields are empty."""
        sentence, subjects = self._sentence, self._agreement.subject_resolver
        groups = subjects.find_subjects(self.host_index)
        if not groups:
            return Morph()
        subject_index = groups[0][0]
        if sentence.is_verb(subject_index):  # "va te coucher"
            return sentence.tokens[subject_index].morph._replace(tense="")
        morph = subjects.get_group_morph(groups[0])
        return morph._replace(number="p") if sentence.words[subject_index] == "vous" else morph

    @cached_property
    def person_and_number(self) -> tuple[str, str]:
        """The person and number of the verb, third singular by default."""
        morph = self._sentence.tokens[self.host_index].morph
        if not morph.person:
            morph = self.subject_morph
            # "Pourquoi te taire ?": only the pronoun shows the person.
            if self.valency.is_only_pronominal or (
                not any(morph) and self.lemma in MIDDLE_VOICE_VERBS
            ):
                word = self._sentence.words[self.proclitics.start]
                morph = OBJECT_PRONOUNS[word] if word in FIRST_AND_SECOND_PERSON_OBJECTS else morph
        return morph.person or "3", morph.number or "s"

    @cached_property
    def preceding_object_morph(self) -> Morph | None:
        """The person, gender and number of a direct object before the verb, or None."""
        sentence, agreement = self._sentence, self._agreement
        if not self.valency.transitive or has_following_object(sentence, self.verb_index):
            return None
        if self.lexeme.has_own_object and not self.is_invariable:
            return None  # "c'est là que des combats ont eu lieu"
        has_no_agreement = self.auxiliary_index is None or self.is_invariable
        overt_morph = Morph() if has_no_agreement else sentence.get_overt_morph(self.verb_index)
        for group in agreement.find_preceding_objects(self.host_index):
            is_dative = sentence.words[
                group[0]
            ] in FIRST_AND_SECOND_PERSON_OBJECTS and can_take_complement(self.lemma, "dative")
            morph = agreement.subject_resolver.get_group_morph(group)
            if morph.is_compatible_with(overt_morph) and not is_dative:
                return morph
        return None

    @cached_property
    def complement_kinds(self) -> frozenset[str]:
        """The kinds of complement that a substitute must allow: keys of `VERBS_BY_COMPLEMENT`."""
        is_existential = self.lemma == "avoir" and "en" not in self.lexeme.words_before
        if is_existential and self.lexical_clitic_index is not None:
            return frozenset(["existence"])
        return frozenset(["speech"] if self.is_speech_tag() else self._find_complement_kinds())

    @cached_property
    def has_indirect_question(self) -> bool:
        """Whether the verb governs a question: "il cherche s'il a tort", "elle sait pourquoi"."""
        sentence, after = self._sentence, self.complement_start
        if not can_take_complement(self.lemma, "question", self.reflexive_index is not None):
            return False
        if self.is_passive or "object" in self.complement_kinds:
            return False
        if extract_preposition(sentence.words[after]) == "à":  # "il demande à Paul s'il vient"
            noun = sentence.find_following_noun(after) or after + 1
            is_question = sentence.words[noun + 1] in ("si", "se", *_QUESTION_WORDS)
            return is_question and can_take_complement(self.lemma, "dative")
        is_si = sentence.words[after] in ("si", "se") and sentence.pos[after] == "SCONJ"
        return is_si or not _QUESTION_WORDS.isdisjoint(sentence.words[self.verb_index : after + 1])

    def _can_take(self, kind: str) -> bool:
        if self.lexeme.words_after:  # no table lists phrases, but a clause is always a complement
            return kind not in ("à", "de", "sur") or kind == self.lexeme.governed_preposition
        is_pronominal = self.reflexive_index is not None
        return can_take_complement(self.lemma, kind) or can_take_complement(
            self.lemma, kind, is_pronominal
        )

    def _find_complement_kinds(self) -> Iterator[str]:
        if has_object := self._has_object():
            yield "object"
        if self.lemma == "falloir":
            yield "impersonal"
        kind = self._classify_next_complement()
        is_adjunct = kind in ("à", "de", "sur") and (has_object or self.is_passive)
        if kind and not is_adjunct and self._can_take(kind):
            yield kind
        is_personal = not FIRST_AND_SECOND_PERSON_OBJECTS.isdisjoint(
            self.index_by_pronoun
        ) and can_take_complement(self.lemma, "dative")
        if kind != "infinitive" and (is_personal or self.index_by_pronoun.keys() & {"lui", "leur"}):
            yield "dative"

    def _classify_next_complement(self) -> str:
        sentence, after = self._sentence, self.complement_start
        word = extract_preposition(sentence.words[after])
        if has_following_infinitive(sentence, self.verb_index):
            return "infinitive"
        if word in ("à", "de") and has_following_infinitive(sentence, after):
            return f"{word} infinitive"
        needs_destination = self.lemma in DESTINATION_VERBS and (self.reflexive_index is None) == (
            self.lemma == "aller"
        )
        if needs_destination and (
            word in ("à", "chez", "vers", "dans", "en") or "y" in self.index_by_pronoun
        ):
            return "destination"
        if word == "que":  # but not "il ne voit que la mer"
            is_restrictive = self.is_negated and after == self.verb_index + 1 + len(self.enclitics)
            return "" if is_restrictive else word
        if word in ("à", "de", "sur"):
            return "" if is_adjunct(sentence, after) else word
        if sentence.is_adjective(after):
            return (
                "attribute"
                if DIRECT_PRONOUNS.isdisjoint(self.index_by_pronoun)
                else "object attribute"
            )
        if self.lemma == "être" and sentence.pos[after] in ("DET", "NOUN"):
            return "attribute"
        # "Il en rêve", "ce dont il rêve", "il y pense".
        if "en" in self.index_by_pronoun or self.dont_antecedent:
            return "de"
        return "à" if "y" in self.index_by_pronoun else ""

    @cached_property
    def dont_antecedent(self) -> Morph | None:
        """The features of the antecedent of "dont", if that is the verb's complement.

        In "la femme dont le fils parle" it is not.
        """
        sentence, subjects = self._sentence, self._agreement.subject_resolver
        opener = clauses.find_subordinator(sentence, self.host_index)
        if sentence.words[opener] != "dont" or sentence.words[opener - 1] in ("façon", "manière"):
            return None
        is_inverted = clauses.skip_clitics_backward(sentence, self.host_index) == opener
        has_simple_subject = is_inverted or sentence.pos[opener + 1] == "PROPN"
        if not has_simple_subject and not clauses.find_pronoun_subject(sentence, self.host_index):
            return None
        return next(
            map(subjects.get_group_morph, subjects.find_antecedents(opener, self.host_index)),
            Morph(),
        )

    def _has_object(self) -> bool:
        is_intransitive = self.auxiliary_lemma == "être" and self.reflexive_index is None
        if self.is_passive or is_intransitive or self.lemma == "être":
            return False
        if not self.valency.transitive or self.lexeme.governed_preposition:
            return False
        is_personal = not FIRST_AND_SECOND_PERSON_OBJECTS.isdisjoint(
            self.index_by_pronoun
        ) and not can_take_complement(self.lemma, "dative")
        if is_personal or not DIRECT_PRONOUNS.isdisjoint(self.index_by_pronoun):
            return True
        return (
            has_following_object(self._sentence, self.verb_index)
            or self.preceding_object_morph is not None
        )

    def is_speech_tag(self) -> bool:
        """Return whether the verb is a speech tag: « Viens », dit-elle."""
        sentence = self._sentence
        before = sentence.words[clauses.skip_clitics_backward(sentence, self.host_index)]
        is_speech_verb = can_take_complement(self.lemma, "speech", self.reflexive_index is not None)
        if (
            before not in clauses.MARKS_BEFORE_SPEECH_TAG
            or self.is_imperative
            or not is_speech_verb
        ):
            return False
        if sentence.has_inverted_subject(self.host_index):
            return sentence.pos[self.complement_start] in ("PUNCT", "ADP")
        has_subject = before == "," and self._agreement.subject_resolver.find_preceding_subject(
            self.host_index
        )
        if sentence.words[self.complement_start] in ("un", "une"):
            # "…, dit une voix", but "il entra, demanda une bouteille".
            noun = sentence.tokens[sentence.find_following_noun(self.complement_start) or -1]
            if noun.lemma not in ("voix", "autre", "") and not is_person_noun(sentence.forms, noun):
                return False
        is_title = sentence.words[self.complement_start] in _TITLES
        return (
            is_title or sentence.pos[self.complement_start] in ("DET", "PROPN")
        ) and not has_subject

    @cached_property
    def is_inherently_pronominal(self) -> bool:
        """Whether "se" is part of the verb, as in "il se tait" but not in "il se lave"."""
        if self.reflexive_index is None:
            return False
        if (
            self.valency.is_only_pronominal
            or self.lexeme.has_own_object
            or self.lexical_clitic_index is not None
        ):
            return True
        if kinds := self.complement_kinds - {"dative"}:
            return all(can_take_complement(self.lemma, kind, is_pronominal=True) for kind in kinds)
        return (
            self.lemma not in DATIVE_REFLEXIVE_VERBS
            and self.lemma in MIDDLE_VOICE_VERBS | OPTIONAL_OBJECT_VERBS
        )

    @cached_property
    def is_intransitive(self) -> bool:
        """Whether the verb is intransitive here.

        True for "il part" and "il se tait", and False for "il mange" and "il se lave".
        """
        if self.complement_kinds & {"object", "que", "speech", "infinitive"}:
            return False
        if self.reflexive_index is not None:
            return self.is_inherently_pronominal
        return (
            not self.valency.transitive
            or self.lemma in OPTIONAL_OBJECT_VERBS
            or self.lexeme.has_own_object
        )
