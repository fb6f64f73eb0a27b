"""Reinflect the words that agree with the target noun when its gender changes."""

from collections.abc import Iterator

from motjuste.grammar.adjective_order import COLOURS, SHADES
from motjuste.grammar.agreement import AgreementResolver
from motjuste.grammar.anaphora import CoreferenceResolver
from motjuste.grammar.draft import DraftWord
from motjuste.grammar.lexemes import inflect_adjective
from motjuste.grammar.liaison import (
    ARTICLE_ROLE,
    EPITHET_ROLE,
    INTENSIFIER_ROLE,
    LiaisonRules,
    build_intensifier,
)
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.word_classes import (
    COPULAS,
    FEMININE_BY_MASCULINE,
    MASCULINE_BY_FEMININE,
    PRECONSONANTAL_FORMS,
    RELATIVE_PRONOUNS,
)
from motjuste.lexicon.forms import Morph
from motjuste.text.words import parse_word_set

_CONTRACTED_DETERMINERS = parse_word_set("du au des aux dudit audit")
_PREDETERMINERS = parse_word_set("tout toute tous toutes seul seule seuls seules")
_SUPERLATIVE_PREFIXES = ("meilleur", "seul", "premi", "derni")


class GenderPropagator:
    """Propagate a new gender from the target noun to its determiners, adjectives and pronouns."""

    def __init__(
        self,
        sentence: TargetSentence,
        agreement: AgreementResolver,
        liaison: LiaisonRules,
        is_person: bool,
    ) -> None:
        self._sentence, self._agreement, self._liaison = sentence, agreement, liaison
        self._noun, self._is_person = sentence.target_index, is_person
        self._coreference = CoreferenceResolver(sentence, agreement, is_person)

    def build_replacements(self, gender: str) -> dict[int, tuple[DraftWord]]:
        """Return the new words, by token index, once the noun changes to `gender`."""
        replacements = {}
        for index in set(self._find_agreeing_words()) - {self._noun}:
            if word := self._inflect_for_gender(index, gender):
                replacements[index] = (word,)
            if self._liaison.is_intensifier(index - 1):
                replacements[index - 1] = (build_intensifier(gender, self._infer_number(index)),)
        return replacements

    def _find_agreeing_words(self) -> Iterator[int]:
        sentence, coreference = self._sentence, self._coreference
        target_premodifiers = set(self._find_premodifiers(self._noun))
        yield from target_premodifiers
        for index in range(sentence.length):
            if index not in target_premodifiers and coreference.add_if_coreferent(index):
                yield index
                yield from self._find_premodifiers(index)
        for index in range(sentence.length):
            if self._can_agree(index) and coreference.has_target_gender(
                self._agreement.find_controller(index)
            ):
                yield index
                if sentence.pos[sentence.skip_adverbs_backward(index)] == "DET":  # "la plus belle"
                    yield from self._find_premodifiers(index)

    def _can_agree(self, index: int) -> bool:
        """Return whether token `index` is an adjective, or a noun used as one.

        Example: "cette femme est institutrice".
        """
        sentence = self._sentence
        word, next_word = sentence.words[index], sentence.words[index + 1]
        is_shade = word in COLOURS and (next_word in SHADES or next_word in COLOURS)
        if is_shade or (word in SHADES | COLOURS and sentence.words[index - 1] in COLOURS):
            return False  # "une robe bleu clair"
        if sentence.pos[index] != "NOUN":
            return sentence.is_adjective(index)
        before = sentence.skip_adverbs_backward(index)
        has_adjective_reading = any(entry.pos == "ADJ" for entry in sentence.get_readings(index))
        if sentence.is_verb(before) and sentence.tokens[before].lemma in COPULAS:
            return has_adjective_reading or self._is_person
        if sentence.pos[before] == "DET" and word.startswith(
            _SUPERLATIVE_PREFIXES
        ):  # "elle est la meilleure"
            return (
                has_adjective_reading
                and sentence.tokens[sentence.skip_adverbs_backward(before)].lemma in COPULAS
            )
        is_after_passer_pour = (
            sentence.words[before] == "pour" and sentence.tokens[before - 1].lemma == "passer"
        )
        return has_adjective_reading and (before == self._noun or is_after_passer_pour)

    def _find_premodifiers(self, head: int) -> Iterator[int]:
        """Yield the determiners and adjectives before `head`.

        `head` is a noun, as after "toute la vieille", or a word such as "mienne" or "plus belle".
        """
        sentence = self._sentence
        start = sentence.skip_adverbs_backward(head) + 1
        if head == self._noun:
            start = sentence.find_modifiers_start(head)
            yield from (i for i in range(start, head) if sentence.pos[i] in ("ADJ", "NUM"))
            # "nul" and "tel" are sometimes read as pronouns.
            if sentence.words[start - 1].startswith(("nul", "tel", "quel", "aucun", "certain")):
                yield start - 1
        index = start - 1
        if sentence.words[index] == "de" and sentence.words[index - 1] in ("drôle", "drôles"):
            index -= 2  # "une drôle d'idée"
        while sentence.pos[index] == "DET" and sentence.words[index] not in _CONTRACTED_DETERMINERS:
            yield index
            index -= 1
        if sentence.words[index] in _CONTRACTED_DETERMINERS | _PREDETERMINERS:
            yield index

    def _infer_number(self, adjective: int) -> str:
        """Return the number of an adjective, even if its form is ambiguous: "gris", "mis"."""
        if self._agreement.is_distributive(adjective):
            return "s"
        group = self._agreement.find_controller(adjective) or (self._noun,)
        overt_number = self._sentence.get_overt_morph(adjective).number
        return overt_number or self._agreement.subject_resolver.get_group_morph(group).number or "s"

    def _inflect_for_gender(self, index: int, gender: str) -> DraftWord | None:
        sentence = self._sentence
        form_map = FEMININE_BY_MASCULINE if gender == "f" else MASCULINE_BY_FEMININE
        if sentence.is_enclitic(index):
            return DraftWord("-" + form_map.get(sentence.words[index], sentence.words[index]))
        form, role, _ = self._liaison.get_underlying_word(index)
        if role == INTENSIFIER_ROLE or (
            sentence.words[index + 1] in ("un", "une") and form in ("le", "la")
        ):
            return None  # the article of "l'un" never varies
        if form in form_map:
            return DraftWord(
                form_map[form],
                ARTICLE_ROLE if role == ARTICLE_ROLE or form in RELATIVE_PRONOUNS else "",
            )
        if (
            form in FEMININE_BY_MASCULINE
            or form in MASCULINE_BY_FEMININE
            or sentence.pos[index] in ("DET", "ADP", "PRON")
        ):
            return None
        number = self._infer_number(index)
        if sentence.pos[index] == "NOUN" and self._is_person:
            morph = Morph(gender=gender, number=number)
            if entry := sentence.forms.inflect_lemma(sentence.tokens[index].lemma, "NOUN", morph):
                return DraftWord(entry.form)
        inflected_form = inflect_adjective(
            sentence.forms, PRECONSONANTAL_FORMS.get(form, form), gender, number
        )
        is_prenominal = number == "s" and sentence.find_following_noun(index) is not None
        return (
            DraftWord(inflected_form, EPITHET_ROLE if is_prenominal else "")
            if inflected_form
            else None
        )
