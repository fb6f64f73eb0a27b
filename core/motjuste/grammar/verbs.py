"""Replace a verb: conjugate it, and update its pronouns, auxiliary and participle agreement."""

from functools import cached_property

from motjuste.grammar import clauses
from motjuste.grammar.agreement import AgreementResolver
from motjuste.grammar.arguments import (
    DATIVE,
    DIRECT_OBJECT,
    Argument,
    ConstructionMatch,
    Realisation,
    match_arguments,
)
from motjuste.grammar.complement_phrases import has_following_infinitive, is_invariable_participle
from motjuste.grammar.complements import can_adjective_govern, can_take_complement
from motjuste.grammar.draft import DraftWord, SentenceDraft, build_phrase
from motjuste.grammar.genders import is_person_noun
from motjuste.grammar.government import GovernmentRewriter
from motjuste.grammar.lexemes import PREPOSITIONS, Lexeme, inflect_adjective
from motjuste.grammar.liaison import LiaisonRules
from motjuste.grammar.moods import NEGATION_PARTICLES, needs_infinitive, set_mood
from motjuste.grammar.prepositions import replace_preposition
from motjuste.grammar.pronouns import build_reflexive_pronoun, write_clitics
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.slot_rules import SlotRules
from motjuste.grammar.valency import adapt_pronominal_form, is_valency_compatible
from motjuste.grammar.verb_arguments import read_verb_arguments
from motjuste.grammar.verb_classes import (
    AGENTIVE_VERBS,
    DATIVE_REFLEXIVE_VERBS,
    DE_AGENT_VERBS,
    ETRE_AUXILIARY_VERBS,
    IMPERSONAL_COPULAS,
    OBJECT_AND_INFINITIVE_VERBS,
    RAISING_VERBS,
    get_usage,
)
from motjuste.grammar.verb_formulas import is_fixed_formula
from motjuste.grammar.verb_group import VerbGroup
from motjuste.grammar.word_classes import (
    CLITICS,
    COPULAS,
    DIRECT_PRONOUNS,
    NEGATIONS,
    OBJECT_PRONOUNS,
    STRESSED_PRONOUNS,
)
from motjuste.lexicon.forms import Morph, Tense
from motjuste.lexicon.sense_format import ComplementCategory, Construction
from motjuste.text.words import parse_word_set

# "Il ne met donc pas toujours de côté": these come between a verb and the rest of its phrase.
_SHORT_ADVERBS = NEGATIONS | parse_word_set(
    "donc toujours encore même aussi déjà souvent alors enfin bien"
)
_NEGATED_BY_NE = parse_word_set("pouvoir savoir oser cesser")
_NON_PASSIVISABLE_VERBS = parse_word_set("avoir être comporter pouvoir valoir coûter")
_POSTVERBAL_DEGREES = parse_word_set("tant tellement beaucoup trop peu autant davantage énormément")
_INDEFINITE_ARTICLES = parse_word_set("un une des du")
# "Prendre son temps": the masculine, feminine and plural possessive of each person and number.
_POSSESSIVES = {
    ("1", "s"): ("mon", "ma", "mes"),
    ("2", "s"): ("ton", "ta", "tes"),
    ("3", "s"): ("son", "sa", "ses"),
    ("1", "p"): ("notre", "notre", "nos"),
    ("2", "p"): ("votre", "votre", "vos"),
    ("3", "p"): ("leur", "leur", "leurs"),
}


def _inflect_before_je(form: str, lemma: str) -> str:
    """Return the form of a verb before an inverted "je": "j'achète", but "acheté-je"."""
    if not form.endswith("e"):
        return "puis" if form == "peux" else form
    return (lemma[:-2] if lemma.endswith("er") else form[:-1]) + "é"


def _is_motion_with_infinitive(verb: Lexeme) -> bool:
    """Return True for "aller voir", whose object is that of the infinitive."""
    return verb.head in ETRE_AUXILIARY_VERBS and verb.has_infinitive


class VerbRules(SlotRules):
    """The rules for replacing a verb."""

    def __init__(
        self,
        sentence: TargetSentence,
        agreement: AgreementResolver,
        liaison: LiaisonRules,
        target_lexeme: Lexeme,
        morph: Morph,
    ) -> None:
        super().__init__(sentence, agreement, liaison)
        self._group = group = VerbGroup(sentence, agreement, target_lexeme, morph)
        self._government = GovernmentRewriter(sentence, group, liaison)
        subject = clauses.skip_clitics_backward(sentence, group.host_index)
        is_ce = sentence.words[subject] == "ce" and sentence.is_finite(group.host_index)
        self._ce_subject_index = subject if is_ce else None

    def is_same_as_target(self, lexeme: Lexeme) -> bool:
        """Return whether `lexeme` is the target's verb, with the same clitics."""
        group = self._group
        has_same_voice = lexeme.is_pronominal == (group.reflexive_index is not None)
        return (
            group.is_same_verb(lexeme)
            and has_same_voice
            and group.index_by_pronoun.keys() >= set(lexeme.words_before)
        )

    def adapt_lexeme(self, lexeme: Lexeme) -> Lexeme:
        """Return `lexeme`, made pronominal if the sentence requires "se"."""
        return adapt_pronominal_form(self._group, lexeme)

    def is_suitable(self, lexeme: Lexeme) -> bool:
        """Return whether `lexeme` accepts the target's context, voice and complements."""
        return self._is_replaceable_by(lexeme) and is_valency_compatible(self._group, lexeme)

    def _is_replaceable_by(self, lexeme: Lexeme) -> bool:
        """Return False if the target is in an idiom, or its context excludes `lexeme`."""
        if self._is_fixed_formula:
            return False
        sentence, after = self.sentence, self._group.complement_start
        has_bare_noun = lexeme.has_own_object or (
            lexeme.head == "avoir" and bool(lexeme.words_after)
        )
        if has_bare_noun and sentence.words[after - 1] in _POSTVERBAL_DEGREES:
            return False  # "il souffre tant", but not "il a mal tant"
        if (
            sentence.get_tense(after) == Tense.INFINITIVE
            and sentence.words[after] == lexeme.citation
        ):
            return False  # "je peux savoir", but not "je sais savoir"
        if self._group.has_indirect_question and not can_take_complement(
            lexeme.head, "question", lexeme.is_pronominal
        ):
            return False
        if needs_infinitive(sentence, self._group, lexeme) or not self._is_subject_allowed(lexeme):
            return False
        if not self._are_clausal_arguments_allowed(lexeme):
            return False
        return self._is_negation_allowed(lexeme) and self._is_reflexive_allowed(lexeme)

    def _are_clausal_arguments_allowed(self, lexeme: Lexeme) -> bool:
        """Return False for "envisager le jour tomber", and "s'écrier" with no reported speech."""
        if lexeme.head == "écrier":
            categories = {role[0] for argument in self.arguments for role in argument.roles}
            return bool(categories & {ComplementCategory.QUOTATION, ComplementCategory.CLAUSE})
        has_object_infinitive = self._group.lemma in OBJECT_AND_INFINITIVE_VERBS and any(
            argument.roles == ((ComplementCategory.INFINITIVE, ""),)
            and argument.realisation == Realisation.FIXED
            for argument in self.arguments
        )
        return (
            not has_object_infinitive
            or lexeme.citation in OBJECT_AND_INFINITIVE_VERBS
            or self._group.lemma in ("faire", "laisser", "envoyer")
        )

    def _has_extraposed_subject(self) -> bool:
        """Return True for "il est normal de partir", and False for "il est fier de partir"."""
        sentence, adjective = self.sentence, self._group.complement_start
        if self._group.lemma not in COPULAS or not sentence.is_adjective(adjective):
            return False
        marker = sentence.skip_adverbs_forward(adjective)
        has_clause = sentence.words[marker] == "que" or (
            sentence.words[marker] == "de" and has_following_infinitive(sentence, marker)
        )
        is_compared = not {"plus", "moins", "aussi", "si"}.isdisjoint(
            sentence.words[self.target_index : adjective]
        )
        return (
            has_clause
            and not (is_compared and sentence.words[marker] == "que")
            and not can_adjective_govern(sentence.tokens[adjective].lemma, "infinitive")
            and self._has_subject_il()
        )

    def _is_subject_allowed(self, lexeme: Lexeme) -> bool:
        """Return False for "il sait s'agir d'une erreur" and "le mur arrive à être repeint"."""
        group = self._group
        if self._has_extraposed_subject():
            return lexeme.head in IMPERSONAL_COPULAS and not lexeme.words_after
        if group.lemma not in RAISING_VERBS:
            return True
        if group.has_impersonal_infinitive:
            return lexeme.citation in RAISING_VERBS
        # "Cela ne saurait être admis" is idiomatic.
        is_idiom = (
            lexeme.head == "savoir" and group.is_negated and group.morph.tense == Tense.CONDITIONAL
        )
        return is_idiom or lexeme.head not in AGENTIVE_VERBS or not group.has_passive_infinitive

    def _is_reflexive_allowed(self, lexeme: Lexeme) -> bool:
        """Return False for "il se fait s'intituler", where "faire" already has the reflexive."""
        if not lexeme.is_pronominal or not self._group.is_under_causative:
            return True
        return clauses.find_reflexive(self.sentence, self._group.causative_host_index) is None

    @cached_property
    def _is_fixed_formula(self) -> bool:
        """Whether the verb has lost its own meaning: "dis donc !", "où veut-il en venir ?"."""
        return is_fixed_formula(self.sentence, self._group)

    def _is_negation_allowed(self, lexeme: Lexeme) -> bool:
        """Return False for "il n'est capable de venir", where "il ne peut venir" needs no "pas"."""
        if self._group.lemma not in _NEGATED_BY_NE or not self._group.is_negated:
            return True
        words, after = self.sentence.words, self._group.complement_start
        nearby_words = words[max(0, self._group.host_index - 3) : self.target_index + 6]
        # "Il ne peut que partir", but "un mot que je ne pus entendre".
        has_negation = "que" in words[after : after + 2]
        has_negation |= not (NEGATION_PARTICLES - {"que"}).isdisjoint(nearby_words)
        return has_negation or lexeme.citation in _NEGATED_BY_NE

    def has_known_change(self, lexeme: Lexeme) -> bool:
        """Return whether the tables of complements give `lexeme` another preposition here."""
        return self._government.get_change(lexeme)[:2] != (None, None)

    @cached_property
    def arguments(self) -> tuple[Argument, ...]:
        """The phrases, clitics and relative pronouns that the verb may govern."""
        return read_verb_arguments(self.sentence, self._group, self.agreement.subject_resolver)

    @cached_property
    def _is_stative_participle(self) -> bool:
        """Whether a participle may come from an intransitive or pronominal verb: "assis"."""
        group = self._group
        is_simple = group.auxiliary_index is None or group.host_index == group.auxiliary_index
        return group.is_passive and is_simple and not group.has_agent_with_de

    def match_construction(self, construction: Construction) -> ConstructionMatch:
        """Match `construction`, checking its "se", "il" and "ne" markers and the voice."""
        group, markers, arguments = self._group, construction.markers, self.arguments
        conflict = 0.0
        if "se" in markers and group.reflexive_index is not None:
            arguments = tuple(a for a in arguments if a.realisation != Realisation.REFLEXIVE)
        elif "se" in markers:
            conflict = 0.3 if self._is_stative_participle or group.is_under_causative else 1.0
        elif group.is_passive and not any(c[:2] == DIRECT_OBJECT for c in construction.complements):
            conflict = float(
                not self._is_stative_participle or group.lemma not in ETRE_AUXILIARY_VERBS
            )
        if "il" in markers:
            conflict += group.person_and_number != ("3", "s") or not self._has_subject_il()
        elif "existence" in group.complement_kinds:
            conflict += 1
        elif group.has_postposed_subject:
            arguments = tuple(a for a in arguments if a.start != group.complement_start)
        if "ne" in markers:
            conflict += not group.is_negated
        return match_arguments(construction, arguments, conflict)

    def _has_subject_il(self) -> bool:
        groups = self.agreement.subject_resolver.find_subjects(self._group.host_index)
        return bool(groups) and self.sentence.words[groups[0][0]] == "il"

    def apply_links(self, lexeme: Lexeme, match: ConstructionMatch) -> Lexeme | None:
        """Return `lexeme` with or without "se" for `match`, or None if it is ungrammatical."""
        group, links = self._group, lexeme.links or ()
        if not self._is_replaceable_by(lexeme):
            return None
        if lexeme.head == "falloir" and "il" not in match.construction.markers:
            return None
        if (
            group.lemma == "être"
            and not links
            and self.sentence.words[self.target_index + 1] not in (".", "!", ";")
        ):
            return None  # "Sa vie est en jeu" does not give "sa vie existe en jeu".
        if _is_motion_with_infinitive(lexeme) and group.index_by_pronoun:
            return None  # "il lui rend visite", but "il va le voir"
        if lexeme.is_pronominal and not self._is_pronominal_copula_allowed(lexeme):
            return None
        if group.is_passive:
            if any(link.old_complement[:2] == DIRECT_OBJECT for link in links):
                if (
                    lexeme.is_pronominal
                    or lexeme.has_own_object
                    or lexeme.head in _NON_PASSIVISABLE_VERBS
                ):
                    return None
            elif not (
                self._is_stative_participle
                and (lexeme.is_pronominal or lexeme.head in ETRE_AUXILIARY_VERBS)
                and lexeme.head not in DATIVE_REFLEXIVE_VERBS
            ):
                return None
            if lexeme.words_before or lexeme.head == "être":
                return None
            lexeme = lexeme._replace(is_pronominal=False)
        elif group.reflexive_index is not None and "se" not in match.construction.markers:
            # The pronoun is a complement, or marks a middle voice: it stays.
            if (
                lexeme.is_pronominal
                or lexeme.words_before
                or lexeme.head in _NON_PASSIVISABLE_VERBS
            ):
                return None
            lexeme = lexeme._replace(is_pronominal=True)
        elif group.is_under_causative and lexeme.head == "faire":
            return None
        change = self._government.derive_change(lexeme)
        unbound = [
            argument for argument in match.unbound if argument.realisation == Realisation.CLITIC
        ]
        if change is None or (change.noun_preposition is not None and unbound):
            return None
        if change.noun_preposition == "" and not DIRECT_PRONOUNS.isdisjoint(
            group.causative_pronouns
        ):
            return None  # "on le fit passer par la cour", but not "on le fit traverser la cour"
        has_dative = any(
            self.sentence.words[argument.start] not in ("en", "y") for argument in unbound
        )
        # "Il écrit à sa mère une lettre" does not give "il compose à sa mère une lettre".
        has_dative |= can_take_complement(group.lemma, "dative") and any(
            map(self._is_addressee, match.unbound)
        )
        if has_dative and not self._is_extra_dative_allowed(lexeme):
            return None
        return None if self._needs_possessive(lexeme) else lexeme

    def _is_addressee(self, argument: Argument) -> bool:
        """Return whether `argument` is a phrase in "à" whose noun denotes a person."""
        if (
            argument.realisation != Realisation.PHRASE
            or DATIVE not in argument.roles
            or not argument.weight
        ):
            return False
        noun = self.sentence.find_following_noun(argument.start)
        return noun is not None and is_person_noun(self.sentence.forms, self.sentence.tokens[noun])

    def _is_extra_dative_allowed(self, lexeme: Lexeme) -> bool:
        """Return whether `lexeme` accepts a dative that its construction does not list."""
        if can_take_complement(lexeme.head, "dative"):
            # "Cela me convient", but not "je vous conviens que c'est vrai".
            has_addressee = "que" in self._group.complement_kinds and self._group.valency.transitive
            return not has_addressee or get_usage().get_valency(lexeme.head).transitive
        # "Il me dit du mal de toi", but not "il me médit de toi".
        if not self._has_object(lexeme) and (not lexeme.has_own_object or lexeme.head == "avoir"):
            return False
        # Any transitive verb takes a possessor ("il lui saisit la main"), but not an addressee.
        is_possessor = self.sentence.words[self._group.complement_start] in DIRECT_PRONOUNS
        return is_possessor or not can_take_complement(self._group.lemma, "dative")

    def _needs_possessive(self, lexeme: Lexeme) -> bool:
        """Return True for "il se paie la tête d'elle", which must be "sa tête"."""
        has_definite_object = lexeme.has_own_object and any(
            word in DIRECT_PRONOUNS or word.startswith("l'") for word in lexeme.words_after[:1]
        )
        return has_definite_object and any(
            new.preposition == "de"
            and self.sentence.words[argument.start + bool(old.preposition)] in STRESSED_PRONOUNS
            for argument, old, new in lexeme.links or ()
        )

    def _is_pronominal_copula_allowed(self, lexeme: Lexeme) -> bool:
        """Return False for "cela se tient une énigme" and for "des époux faits silencieux"."""
        if self._group.lemma not in COPULAS or lexeme.head in COPULAS:
            return True
        predicates = [
            link.argument for link in lexeme.links or () if not link.new_complement.preposition
        ]
        if self._group.is_passive:
            return not predicates
        return lexeme.head == "faire" or all(
            DIRECT_OBJECT not in argument.roles for argument in predicates
        )

    def _has_object(self, verb: Lexeme) -> bool:
        if verb.links:
            return any(
                new[:2] == DIRECT_OBJECT and argument.realisation != Realisation.REFLEXIVE
                for argument, _, new in verb.links
            )
        new_preposition = self._government.get_change(verb).noun_preposition
        return (
            "object" in self._group.complement_kinds
            if new_preposition is None
            else not new_preposition
        )

    def _select_auxiliary(self, verb: Lexeme) -> str:
        group = self._group
        if group.is_passive or verb.is_pronominal:
            return "être"
        # "Il a demeuré à Paris" and "il est demeuré seul".
        if group.reflexive_index is None and (group.is_same_verb(verb) or verb.head == "demeurer"):
            return group.auxiliary_lemma
        has_object = self._has_object(verb) or verb.has_own_object
        is_suitable = verb.links is not None or is_valency_compatible(group, verb)
        is_transitive = (
            has_object
            and verb.head not in COPULAS
            and is_suitable
            and not _is_motion_with_infinitive(verb)
        )
        return "être" if verb.head in ETRE_AUXILIARY_VERBS and not is_transitive else "avoir"

    def _get_participle_morph(self, verb: Lexeme) -> Morph:
        """Return the agreement of the participle of `verb`, given its auxiliary and pronoun."""
        group, overt_morph = self._group, self.sentence.get_overt_morph(self.target_index)
        had_etre = group.auxiliary_lemma != "avoir"
        has_object = (
            self._has_object(verb) or "que" in group.complement_kinds or verb.has_own_object
        )
        is_indirect = verb.is_pronominal and (has_object or verb.head in DATIVE_REFLEXIVE_VERBS)
        if group.is_passive or self.is_same_as_target(verb):
            controller_morph = group.morph
            if group.is_passive and self.sentence.tokens[group.host_index].morph.person == "3":
                controller_morph = controller_morph._replace(
                    number=group.person_and_number[1]
                )  # "ils seront mis en examen"
        elif self._select_auxiliary(verb) == "être" and not is_indirect:
            controller_morph = self._get_subject_morph()
            has_same_controller = (
                had_etre and not group.is_invariable and group.lemma not in DATIVE_REFLEXIVE_VERBS
            )
            overt_morph = (
                overt_morph
                if has_same_controller and "object" not in group.complement_kinds
                else Morph()
            )
        elif not verb.has_own_object and (object_morph := self._get_preceding_object_morph(verb)):
            has_overt_agreement = group.preceding_object_morph and not group.is_invariable
            controller_morph, overt_morph = (
                object_morph,
                overt_morph if has_overt_agreement else Morph(),
            )
        else:
            controller_morph = overt_morph = Morph()
        # The overt agreement of the original participle overrides the analysis.
        gender, number = (
            overt_morph.gender or controller_morph.gender or "m",
            overt_morph.number or controller_morph.number or "s",
        )
        return Morph(Tense.PAST_PARTICIPLE, gender=gender, number=number)

    def _get_preceding_object_morph(self, verb: Lexeme) -> Morph | None:
        """Return the features of a preceding direct object of `verb`, or None.

        The same "nous" is direct in "il nous a appelés", and indirect in "il nous a parlé".
        """
        group, change = self._group, self._government.get_change(verb)
        if is_invariable_participle(self.sentence, self.target_index, verb.head):
            return None
        if change.pronoun == "que" and change.noun_complement:
            return change.noun_complement.antecedent
        if change.noun_preposition is not None:
            return None if change.noun_preposition else OBJECT_PRONOUNS.get(change.pronoun)
        if not get_usage().get_valency(verb.head).transitive:
            return None
        object_morph = group.preceding_object_morph
        nous_index = group.index_by_pronoun.get("nous")
        is_indirect = any(
            argument.start == nous_index and new.preposition
            for argument, _, new in verb.links or ()
        )
        if group.complement_kinds == {"dative"} and nous_index is not None and not is_indirect:
            object_morph = OBJECT_PRONOUNS["nous"]
        is_personal = object_morph is not None and object_morph.person in ("1", "2")
        return None if is_personal and verb.head in DATIVE_REFLEXIVE_VERBS else object_morph

    def _get_subject_morph(self) -> Morph:
        return Morph(
            gender=self._group.subject_morph.gender, number=self._group.person_and_number[1]
        )

    def inflect_lexeme(self, lexeme: Lexeme) -> list[str] | None:
        """Return the words of `lexeme` conjugated like the target, without clitics."""
        group, forms = self._group, self.sentence.forms
        is_participle = group.morph.tense == Tense.PAST_PARTICIPLE
        morph = self._get_participle_morph(lexeme) if is_participle else group.morph
        if self._ce_subject_index is not None and morph.person:  # "ce sont" gives "cela semble"
            morph = morph if lexeme.head == "être" else morph._replace(number="s")
        if not (head := lexeme.inflect_head(forms, morph)):
            return None
        form = head.form
        if (
            group.host_index == self.target_index
            and self.sentence.tokens[self.target_index + 1].form == "-je"
        ):
            form = _inflect_before_je(form, lexeme.head)
        return [form, *self._inflect_tail(lexeme)] if lexeme.words_after else [form]

    def _inflect_tail(self, verb: Lexeme) -> list[str]:
        """Return the words after the head of a verb phrase, in agreement with the subject."""
        tail = list(verb.words_after)
        for index, word in enumerate(tail[:-1]):
            if word in _POSSESSIVES["3", "s"]:
                possessives = _POSSESSIVES[self._group.person_and_number]
                tail[index] = possessives[_POSSESSIVES["3", "s"].index(word)]
        if verb.head in COPULAS and tail[0] not in PREPOSITIONS:  # "tomber amoureux"
            _, _, gender, number = self._get_subject_morph()
            tail[0] = (
                inflect_adjective(self.sentence.forms, tail[0], gender or "m", number) or tail[0]
            )
        return tail

    def build_draft(self, lexeme: Lexeme, words: list[str]) -> SentenceDraft | None:
        """Return a draft with `words` and the auxiliary, clitics and prepositions they need."""
        group, draft = self._group, SentenceDraft(self.sentence)
        draft.set_words(self.target_index, DraftWord(words[0]))
        if not group.is_passive:
            if group.is_sharing_auxiliary:
                self._insert_separate_auxiliary(draft, lexeme)
            elif not self._write_auxiliary_and_clitics(draft, lexeme):
                return None
        change, tail = self._government.get_change(lexeme), words[1:]
        if tail and tail[-1] in PREPOSITIONS:
            if tail[-1] in (change.noun_preposition, change.infinitive_preposition):
                tail.pop()
            elif group.preceding_object_morph:  # "il l'a peur de"
                return None
            elif self.sentence.pos[group.complement_start] in ("ADP", "PUNCT"):
                tail.pop()  # "venir à bout de" before "de", or before nothing
        if self.sentence.tail_index is not None:
            draft.set_words(self.sentence.tail_index, *(build_phrase(tail) if tail else ()))
        elif tail:
            self._insert_tail(draft, lexeme, tail)
        self._government.apply_change(draft, change)
        if group.has_agent_with_de and lexeme.head not in DE_AGENT_VERBS:
            replace_preposition(draft, group.complement_start, "de", "par")
        set_mood(draft, group, lexeme)
        return draft

    def _is_auxiliary_changed(self, verb: Lexeme) -> bool:
        """Return whether `verb` changes the auxiliary, or adds or removes the reflexive pronoun."""
        group = self._group
        has_changed = verb.is_pronominal != (group.reflexive_index is not None)
        return has_changed or self._select_auxiliary(verb) != group.auxiliary_lemma

    def _conjugate_auxiliary(self, auxiliary: str) -> DraftWord | None:
        morph = self.sentence.tokens[self._group.host_index].morph
        entry = self.sentence.forms.inflect_lemma(auxiliary, "VERB", morph._replace(gender=""))
        return DraftWord(entry.form) if entry else None

    def _write_auxiliary_and_clitics(self, draft: SentenceDraft, verb: Lexeme) -> bool:
        """Write the auxiliary and clitics that `verb` needs. Return False if that is impossible."""
        group, sentence = self._group, self.sentence
        host_lemma = verb.head
        if group.auxiliary_index is not None:
            host_lemma = self._select_auxiliary(verb)
            if host_lemma != group.auxiliary_lemma:
                if group.host_index != group.auxiliary_index or not (
                    word := self._conjugate_auxiliary(host_lemma)
                ):
                    return False
                draft.set_words(group.host_index, word)
            if group.next_conjunction_index is not None and self._is_auxiliary_changed(verb):
                # "Elle est partie et revenue" gives "elle a fui et est revenue".
                reflexives = (
                    [build_reflexive_pronoun(group)] if group.reflexive_index is not None else []
                )
                draft.append_words(
                    group.next_conjunction_index,
                    *reflexives,
                    DraftWord(sentence.tokens[group.host_index].form),
                )
        if (
            self._ce_subject_index is not None
            and (host_lemma != "être" or verb.is_pronominal)
            and host_lemma != group.lemma
        ):
            draft.set_words(self._ce_subject_index, DraftWord("cela"))
        if sentence.tokens[group.host_index + 1].form == "-ce" and host_lemma not in (
            "être",
            group.lemma,
        ):
            return False
        _, _, pronoun, noun, _ = self._government.get_change(verb)
        removed_indexes = set()
        if noun and pronoun in CLITICS - group.index_by_pronoun.keys():
            removed_indexes.add(noun.start)
            verb = verb._replace(words_before=(*verb.words_before, pronoun))
        if (
            "y" in group.index_by_pronoun
            and host_lemma == "aller"
            and group.morph.tense in (Tense.FUTURE, Tense.CONDITIONAL)
        ):
            removed_indexes.add(group.index_by_pronoun["y"])  # "j'irai", and never "j'y irai"
        return write_clitics(draft, group, verb, removed_indexes)

    def _insert_separate_auxiliary(self, draft: SentenceDraft, verb: Lexeme) -> None:
        """Give `verb` its own auxiliary if it cannot share that of the first conjunct."""
        if self._is_auxiliary_changed(verb) and (
            word := self._conjugate_auxiliary(self._select_auxiliary(verb))
        ):
            pronouns = [build_reflexive_pronoun(self._group)] if verb.is_pronominal else []
            conjunction = self.sentence.skip_adverbs_backward(self.target_index)
            draft.append_words(conjunction, *pronouns, *map(DraftWord, verb.words_before), word)

    def _insert_tail(self, draft: SentenceDraft, verb: Lexeme, tail: list[str]) -> None:
        """Insert the rest of a verb phrase after the verb's enclitics and short adverbs."""
        sentence, last = self.sentence, self.target_index
        if self._group.host_index == self.target_index and sentence.is_finite(last):
            last += len(self._group.enclitics)
            if self._group.is_negated or sentence.words[last + 1] in ("pas", "jamais"):
                adverb_index = last
                while sentence.words[adverb_index + 1] != "que" and (
                    sentence.words[adverb_index + 1] in _SHORT_ADVERBS
                    or sentence.pos[adverb_index + 1] == "ADV"
                ):
                    adverb_index += 1
                    last = adverb_index if sentence.words[adverb_index] in NEGATIONS else last
            while sentence.words[last + 1] in _SHORT_ADVERBS - NEGATIONS and (
                sentence.pos[last + 2] not in ("ADJ", "ADV")
                and (sentence.words[last + 2] != "que" or "que" in self._group.complement_kinds)
            ):
                last += 1
        words = build_phrase(tail)
        is_negated = not NEGATIONS.isdisjoint(sentence.words[self._group.host_index : last + 1])
        if is_negated and tail[1:] and tail[0] in _INDEFINITE_ARTICLES and verb.head not in COPULAS:
            words = [DraftWord("de"), *build_phrase(tail[1:])]  # "il ne prend pas de décision"
        draft.append_words(
            last if draft.get_words(last) else draft.find_neighbour(last, -1), *words
        )
