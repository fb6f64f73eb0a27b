"""Change the prepositions and pronouns that a verb governs: "il l'utilise", "il s'en sert"."""

from functools import cache
from typing import NamedTuple

from motjuste.grammar import clauses
from motjuste.grammar.arguments import Realisation
from motjuste.grammar.complement_phrases import (
    NON_CLITIC_OBJECT_PRONOUNS,
    find_following_noun_phrase,
    has_following_infinitive,
    is_adjunct,
)
from motjuste.grammar.complements import INFINITIVE_KIND_BY_PREPOSITION, can_take_complement
from motjuste.grammar.draft import DraftWord, SentenceDraft
from motjuste.grammar.genders import is_person_noun
from motjuste.grammar.lexemes import Lexeme
from motjuste.grammar.liaison import LiaisonRules
from motjuste.grammar.prepositions import (
    can_replace_preposition,
    get_old_preposition,
    replace_preposition,
)
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.valency import is_complement_allowed, is_valency_compatible
from motjuste.grammar.verb_classes import (
    CAUSATIVE_AND_PERCEPTION_VERBS,
    DEPARTURE_VERBS,
    OBJECT_CONTROL_VERBS,
    OBLIGATORY_OBJECT_CONTROL_VERBS,
    OPTIONAL_OBJECT_VERBS,
    RARELY_TRANSITIVE_VERBS,
)
from motjuste.grammar.verb_group import VerbGroup
from motjuste.grammar.word_classes import (
    CLITICS,
    DIRECT_PRONOUNS,
    FEMININE_BY_MASCULINE,
    FIRST_AND_SECOND_PERSON_OBJECTS,
    OBJECT_PRONOUNS,
    STRESSED_PRONOUNS,
    extract_preposition,
)
from motjuste.lexicon.forms import Morph, Tense
from motjuste.lexicon.sense_format import ComplementCategory
from motjuste.text.words import parse_word_set

_PREPOSITION_BY_PRONOUN = dict.fromkeys(DIRECT_PRONOUNS, "") | {"lui": "à", "leur": "à"}
_CONVERTIBLE_COMPLEMENT_KINDS = {
    "object",
    "dative",
    "à",
    "de",
    *INFINITIVE_KIND_BY_PREPOSITION.values(),
}
_MAX_INFINITIVE_DISTANCE = 12
_PRONOUN_REALISATIONS = Realisation.CLITIC, Realisation.REFLEXIVE
_NON_DATIVE_PHRASES = parse_word_set(
    """avoir_recours couper_court donner_lieu faire_allusion faire_appel faire_attention
    faire_référence mettre_fin mettre_le_feu mettre_un_terme prendre_garde prendre_part
    prendre_plaisir avoir_accès avoir_droit avoir_trait avoir_affaire"""
)


class GovernedComplement(NamedTuple):
    """A verb's complement: the index of its first word, and its preposition ("" for none).

    The first word may be a pronoun. `antecedent` is set for a relative pronoun.
    """

    start: int
    preposition: str
    antecedent: Morph | None = None


class GovernmentChange(NamedTuple):
    """The new prepositions of the noun and infinitive complements; None means unchanged."""

    noun_preposition: str | None = None
    infinitive_preposition: str | None = None
    # The pronoun that replaces that of the noun complement.
    pronoun: str = ""
    noun_complement: GovernedComplement | None = None
    infinitive_complement: GovernedComplement | None = None


def _build_relative(preposition: str, antecedent: Morph, old_words: list[str]) -> str:
    """Return the relative for preposition `link`; `old_words` end with the present relative."""
    if preposition in ("", "de"):
        return "dont" if preposition else "que"
    if old_words[-1] in ("qui", "quoi"):
        return f"{preposition} {old_words[-1]}"
    if old_words[0] == "ce":
        return f"{preposition} quoi"
    singular, plural = ("auquel", "auxquels") if preposition == "à" else ("lequel", "lesquels")
    masculine = plural if antecedent.number == "p" else singular
    relative = FEMININE_BY_MASCULINE[masculine] if antecedent.gender == "f" else masculine
    return relative if preposition == "à" else f"{preposition} {relative}"


def _can_take_dative(verb: Lexeme) -> bool:
    """Return whether the verb's complement in "à" becomes "lui", and not "y" or "à lui"."""
    if verb.words_after:
        return verb.citation not in _NON_DATIVE_PHRASES and verb.head != "être"
    if verb.links is None or verb.is_pronominal:
        return is_complement_allowed(verb, "dative")
    if can_take_complement(verb.head, "dative"):
        return True
    # "On le prie de" and "on le pousse à": the person is a direct object.
    return verb.head not in OBLIGATORY_OBJECT_CONTROL_VERBS and not can_take_complement(
        verb.head, "à"
    )


class GovernmentRewriter:
    """Change the preposition of at most one noun or pronoun and one infinitive.

    A substitute's `links` determine the change. Without them, the tables of `complements` do.
    """

    def __init__(self, sentence: TargetSentence, group: VerbGroup, liaison: LiaisonRules) -> None:
        self._sentence, self._group, self._liaison = sentence, group, liaison
        complements = [*self._find_pronoun_complements(), *self._find_noun_complements()]
        is_convertible = (
            not group.is_passive and group.complement_kinds <= _CONVERTIBLE_COMPLEMENT_KINDS
        )
        self.noun_complement = complements[0] if len(complements) == 1 and is_convertible else None
        self._infinitive_complement = self._find_infinitive()
        self.get_change = cache(self._compute_change)

    def _find_pronoun_complements(self) -> list[GovernedComplement]:
        group = self._group
        personal_preposition = "à" if can_take_complement(group.lemma, "dative") else ""
        preposition_by_pronoun = _PREPOSITION_BY_PRONOUN | dict.fromkeys(
            FIRST_AND_SECOND_PERSON_OBJECTS, personal_preposition
        )
        preposition_by_pronoun |= (
            {"en": "de", "y": "à"} if group.complement_kinds & {"de", "à"} else {}
        )
        complements = [
            GovernedComplement(i, preposition_by_pronoun[word])
            for word, i in group.index_by_pronoun.items()
            if word in preposition_by_pronoun
        ]
        opener = clauses.find_subordinator(self._sentence, group.host_index)
        # In "le but qu'il cherche à atteindre", "que" belongs to the infinitive.
        is_verb_object = group.preceding_object_morph and group.complement_kinds == {"object"}
        if self._sentence.words[opener] == "que" and is_verb_object and not complements:
            return [GovernedComplement(opener, "", group.preceding_object_morph)]
        if group.dont_antecedent and group.complement_kinds == {"de"} and not complements:
            return [GovernedComplement(opener, "de", group.dont_antecedent)]
        return complements

    def _find_noun_complements(self) -> list[GovernedComplement]:
        sentence, group, after = self._sentence, self._group, self._group.complement_start
        preposition, kinds = extract_preposition(sentence.words[after]), group.complement_kinds
        if "object" in kinds and find_following_noun_phrase(sentence, group.verb_index) is not None:
            return [GovernedComplement(after, "")] if not group.preceding_object_morph else []
        if preposition not in ("à", "de") or has_following_infinitive(sentence, after):
            return []
        # "Il travaille à Paris" is more likely than "il travaille à son livre".
        is_locative = (
            preposition == "à" and group.lemma in OPTIONAL_OBJECT_VERBS - RARELY_TRANSITIVE_VERBS
        )
        is_dative = (
            preposition == "à"
            and can_take_complement(group.lemma, "dative")
            and not group.lexeme.words_after
        )
        is_governed = (preposition in kinds or is_dative) and not is_adjunct(sentence, after)
        return [GovernedComplement(after, preposition)] if is_governed and not is_locative else []

    def _find_infinitive(self) -> GovernedComplement | None:
        sentence, group, after = self._sentence, self._group, self._group.complement_start
        for preposition, kind in INFINITIVE_KIND_BY_PREPOSITION.items():
            if kind in group.complement_kinds:
                negation_indexes = (
                    i for i in range(group.verb_index, after) if sentence.words[i] == "ne"
                )
                return GovernedComplement(next(negation_indexes, after), preposition)
        # "Il invite ses amis à entrer."
        for index in range(after + 1, min(after + _MAX_INFINITIVE_DISTANCE, sentence.length)):
            preposition = sentence.words[index]
            if sentence.is_finite(index) or sentence.pos[index] in ("PUNCT", "SCONJ"):
                break
            if preposition in ("à", "de") and has_following_infinitive(sentence, index):
                is_governed = group.lemma in OBJECT_CONTROL_VERBS and can_take_complement(
                    group.lemma, INFINITIVE_KIND_BY_PREPOSITION[preposition]
                )
                return (
                    GovernedComplement(index, preposition)
                    if is_governed and self.noun_complement
                    else None
                )
        return None

    def _compute_change(self, verb: Lexeme) -> GovernmentChange:
        if self._group.is_same_verb(verb):
            return GovernmentChange()
        if verb.links is not None:
            return self.derive_change(verb) or GovernmentChange()
        preposition = (
            self._select_addressee_preposition(verb)
            if self._infinitive_complement
            else self._select_noun_preposition(verb)
        )
        change = GovernmentChange(
            None,
            self._select_infinitive_preposition(verb, preposition),
            "",
            self.noun_complement,
            self._infinitive_complement,
        )
        if (
            not self.noun_complement
            or preposition is None
            or preposition == self.noun_complement.preposition
        ):
            return change
        if self.noun_complement.start == self._group.complement_start:
            is_possible = self._can_change_preposition(
                self.noun_complement.preposition, preposition, verb
            )
            return change._replace(noun_preposition=preposition) if is_possible else change
        pronoun = self._select_pronoun(self.noun_complement, verb, preposition)
        return change._replace(noun_preposition=preposition, pronoun=pronoun) if pronoun else change

    def derive_change(self, verb: Lexeme) -> GovernmentChange | None:
        """Return the change that `verb.links` ask for, or None if the sentence cannot take it."""
        change = GovernmentChange()
        for link in verb.links or ():
            start, new_preposition = link.argument.start, link.new_complement.preposition
            realisation = link.argument.realisation
            is_dative_pronoun = realisation in _PRONOUN_REALISATIONS and new_preposition == "à"
            is_dative_pronoun &= self._sentence.words[start] not in ("en", "y", *DIRECT_PRONOUNS)
            if is_dative_pronoun and not _can_take_dative(verb):
                return None
            if not link.is_changed:
                continue
            old_preposition = get_old_preposition(self._sentence, link)
            complement = GovernedComplement(start, old_preposition, link.argument.antecedent)
            if realisation == Realisation.REFLEXIVE and new_preposition in ("", "à"):
                continue
            if link.new_complement.category != ComplementCategory.NOUN_PHRASE:
                if not can_replace_preposition(self._sentence, link):
                    return None
                change = change._replace(
                    infinitive_preposition=new_preposition, infinitive_complement=complement
                )
                continue
            pronoun = ""
            if realisation == Realisation.PHRASE:
                is_stressed = (
                    self._sentence.words[start + 1] in STRESSED_PRONOUNS and new_preposition == "à"
                )
                # "Veiller à ce qu'il vienne" does not give "surveiller qu'il vienne".
                if (
                    not new_preposition
                    and self._is_clause()
                    and not can_take_complement(verb.head, "subjunctive", verb.is_pronominal)
                ):
                    return None
                if not can_replace_preposition(self._sentence, link) or (
                    is_stressed and _can_take_dative(verb)
                ):
                    return None
            elif (
                realisation == Realisation.FIXED
                or link.old_complement.category == ComplementCategory.LOCATIVE
            ):
                return None
            else:
                is_relative = realisation == Realisation.RELATIVE
                complement = (
                    complement if is_relative else GovernedComplement(start, old_preposition)
                )
                if not (pronoun := self._select_pronoun(complement, verb, new_preposition)):
                    return None
            if change.noun_preposition is not None:
                return None
            change = change._replace(
                noun_preposition=new_preposition, pronoun=pronoun, noun_complement=complement
            )
        return change

    def _select_addressee_preposition(self, verb: Lexeme) -> str | None:
        """Return the preposition of the object that controls an infinitive, or None if unknown.

        Compare "obliger quelqu'un à partir" with "ordonner à quelqu'un de partir".
        """
        if not self.noun_complement or verb.words_after or verb.is_pronominal:
            return None
        if (
            verb.head in OBLIGATORY_OBJECT_CONTROL_VERBS
            or verb.head == "aider"
            or verb.head in CAUSATIVE_AND_PERCEPTION_VERBS - {"faire"}
        ):
            return ""
        is_dative_control = can_take_complement(verb.head, "dative") and can_take_complement(
            verb.head, "de infinitive"
        )
        return "à" if is_dative_control or verb.head in ("apprendre", "enseigner") else None

    def _select_infinitive_preposition(
        self, verb: Lexeme, addressee_preposition: str | None
    ) -> str | None:
        if not self._infinitive_complement or (
            self.noun_complement and addressee_preposition is None
        ):
            return None
        if verb.words_after:
            return verb.governed_preposition
        variants = (
            [verb, verb._replace(is_pronominal=False)]
            if verb.head in OBLIGATORY_OBJECT_CONTROL_VERBS
            else [verb]
        )
        prepositions = [
            preposition
            for preposition, kind in INFINITIVE_KIND_BY_PREPOSITION.items()
            if any(is_complement_allowed(v, kind) for v in variants)
        ]
        if (
            addressee_preposition == "à" and "de" in prepositions
        ):  # "il demande à voir", "il lui demande de voir"
            return "de"
        return (
            prepositions[0]
            if prepositions and self._infinitive_complement.preposition not in prepositions
            else None
        )

    def _select_noun_preposition(self, verb: Lexeme) -> str | None:
        if not self.noun_complement:
            return None
        if verb.governed_preposition:
            return verb.governed_preposition
        if self._group.lemma in DEPARTURE_VERBS and can_take_complement(
            verb.head, "origin", verb.is_pronominal
        ):
            return "de"
        if is_valency_compatible(self._group, verb) and self._group.complement_kinds:
            return None
        is_dative = is_complement_allowed(verb, "dative")
        prepositions = [
            preposition
            for preposition in ("de", "à")
            if not verb.words_after and is_complement_allowed(verb, preposition)
        ]
        if self.noun_complement.preposition in prepositions or (
            self.noun_complement.preposition == "à" and is_dative
        ):
            return None
        needs_complement = (
            prepositions or verb.is_pronominal or verb.head not in OPTIONAL_OBJECT_VERBS
        )
        if is_complement_allowed(verb, "object") and needs_complement:
            return ""
        if (
            "à" in prepositions
            and is_dative
            and self._is_person_complement(self.noun_complement.start)
        ):
            return "à"
        return prepositions[0] if prepositions else None

    def _is_person_complement(self, start: int) -> bool:
        sentence = self._sentence
        if start < self._group.complement_start or sentence.pos[start] == "PROPN":
            return sentence.words[start] not in ("en", "y", "que", "dont")
        noun = sentence.find_following_noun(start)
        return noun is not None and is_person_noun(sentence.forms, sentence.tokens[noun])

    def _can_change_preposition(
        self, old_preposition: str, new_preposition: str, verb: Lexeme
    ) -> bool:
        """Return whether the complement after the verb can take `new_preposition`.

        The bare noun of "parler de politique" needs its own preposition, and "lui" needs some
        preposition.
        """
        sentence, after = self._sentence, self._group.complement_start
        if (
            not old_preposition or sentence.words[after] != old_preposition
        ):  # "du" and "aux" hold an article
            return True
        if self._is_clause() and not new_preposition:
            return is_complement_allowed(verb, "que")
        pos = sentence.pos[after + 1]
        is_pronoun = sentence.words[after + 1] in NON_CLITIC_OBJECT_PRONOUNS or (
            pos == "PRON" and bool(new_preposition)
        )
        return is_pronoun or pos in ("DET", "PROPN", "NUM")

    def _is_clause(self) -> bool:
        """Return True for "il tient à ce que tu viennes", False for "il pense à ce que tu dis"."""
        sentence, after = self._sentence, self._group.complement_start
        tenses = (
            sentence.get_tense(i) for i in range(after, sentence.length) if sentence.is_finite(i)
        )
        return (
            sentence.words[after + 1 : after + 3] == ["ce", "que"]
            and next(tenses, "") == Tense.PRESENT_SUBJUNCTIVE
        )

    def _get_relative_end(self, complement: GovernedComplement) -> int:
        """Return the index of the relative pronoun, which follows the preposition in "à qui"."""
        return complement.start + (self._sentence.words[complement.start] == complement.preposition)

    def _select_pronoun(
        self, complement: GovernedComplement, verb: Lexeme, preposition: str
    ) -> str:
        """Return the pronoun of `complement` when `verb` governs it with `preposition`.

        Return "" if only a stressed pronoun is grammatical: "il se souvient de moi".
        """
        index, words = complement.start, self._sentence.words
        word = words[index]
        if complement.antecedent is not None and preposition != "comme":
            old_words = [words[index - 1], words[self._get_relative_end(complement)]]
            return _build_relative(preposition, complement.antecedent, old_words)
        if preposition not in ("", "à", "de"):
            return ""
        is_dative = preposition == "à" and _can_take_dative(verb)
        if word in FIRST_AND_SECOND_PERSON_OBJECTS:
            return word if is_dative or not preposition else ""
        is_plural = word in OBJECT_PRONOUNS and OBJECT_PRONOUNS[word].number == "p"
        if is_dative:
            return "leur" if is_plural else "lui"
        if preposition and word in ("lui", "leur"):
            return ""
        if preposition:
            return "en" if preposition == "de" else "y"
        if is_plural:
            return "les"
        return "la" if self._liaison.has_feminine_referent(index) else "le"

    def apply_change(self, draft: SentenceDraft, change: GovernmentChange) -> None:
        """Write the prepositions and the relative pronoun of `change` to `draft`.

        Clitics are written separately, with the verb's other pronouns.
        """
        noun, infinitive = change.noun_complement, change.infinitive_complement
        if infinitive and change.infinitive_preposition is not None:
            replace_preposition(
                draft, infinitive.start, infinitive.preposition, change.infinitive_preposition
            )
        if noun and change.pronoun and change.pronoun not in CLITICS:
            end, words = self._get_relative_end(noun), list(map(DraftWord, change.pronoun.split()))
            if end > noun.start:
                draft.set_words(noun.start, words.pop(0))
            draft.set_words(end, *words)
        elif noun and change.noun_preposition is not None and not change.pronoun:
            replace_preposition(draft, noun.start, noun.preposition, change.noun_preposition)
            if not change.noun_preposition and self._is_clause():
                draft.set_words(noun.start + 1)
