"""Adjust adjacent words to each other: elision, contraction, "bel", "cet" and "-t-"."""

from functools import cache

from motjuste.grammar import clauses
from motjuste.grammar.dislocation import is_right_dislocated
from motjuste.grammar.draft import DraftWord, SentenceDraft
from motjuste.grammar.onsets import has_vowel_onset
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.word_classes import DEGREE_ADVERBS, PRECONSONANTAL_FORMS, PREVOCALIC_FORMS
from motjuste.tagging.features import get_bare_form
from motjuste.text.words import parse_word_set

ARTICLE_ROLE, EPITHET_ROLE, INTENSIFIER_ROLE, PRONOUN_ROLE = (
    "article",
    "epithet",
    "intensifier",
    "pronoun",
)
_COLLOQUIAL_ROLE = "colloquial"
ELIDED_FORMS = {
    word: word[:-1] + "'" for word in ("le", "la", "de", "je", "me", "te", "se", "ne", "que")
}
ELIDED_FORMS |= {
    word: word[:-1] + "'" for word in ("jusque", "lorsque", "puisque", "quoique", "de la", "à la")
}
ELIDED_FORMS |= {"du": "de l'", "au": "à l'"}
PREVOCALIC_FORMS_BY_ROLE = {
    "": ELIDED_FORMS,
    PRONOUN_ROLE: ELIDED_FORMS,
    ARTICLE_ROLE: ELIDED_FORMS | {"ce": "cet", "ma": "mon", "ta": "ton", "sa": "son"},
    _COLLOQUIAL_ROLE: {"tu": "t'"},
    EPITHET_ROLE: PREVOCALIC_FORMS,
    # "toute petite" and "toutes petites", but "tout étroite".
    INTENSIFIER_ROLE: {"toute": "tout", "toutes": "tout"},
}
CONTRACTIONS = {
    (preposition, article + rest): contraction + rest
    for preposition, contractions in (("de", ("du", "des")), ("à", ("au", "aux")))
    for article, contraction in zip(("le", "les"), contractions, strict=True)
    for rest in ("", "quel", "quels", "quelles", "dit")
}
_WORDS_ELIDING_CE = parse_word_set("est était étaient eût en a ait avait aura aurait")
_EUPHONIC_T_PRONOUNS = ("il", "elle", "on")
_FEMININE_POSSESSIVES = {"mon": "ma", "ton": "ta", "son": "sa"}


def build_intensifier(gender: str, number: str) -> DraftWord:
    """Return the form of the adverb "tout" before an adjective of `gender` and `number`."""
    return DraftWord(
        "tout" if gender != "f" else "toutes" if number == "p" else "toute", INTENSIFIER_ROLE
    )


class LiaisonRules:
    """Apply elision, contraction and liaison forms to the drafts of one sentence."""

    def __init__(self, sentence: TargetSentence) -> None:
        self._sentence = sentence
        self.get_underlying_word = cache(self._compute_underlying_word)

    def _compute_underlying_word(self, index: int) -> DraftWord:
        """Return token `index` in the form that it has before a consonant."""
        sentence = self._sentence
        word, pos = sentence.words[index], sentence.pos[index]
        if sentence.is_enclitic(index) or pos == "PUNCT":
            return DraftWord(sentence.tokens[index].form)
        if self.is_intensifier(index):
            morph = sentence.tokens[index + 1].morph
            return build_intensifier(morph.gender, morph.number)
        if pos in ("DET", "ADP") and not sentence.is_clitic(index):
            if word in ("l'", *_FEMININE_POSSESSIVES) and self._get_gender_after(index) == "f":
                return DraftWord(_FEMININE_POSSESSIVES.get(word, "la"), ARTICLE_ROLE)
            return DraftWord(
                "le" if word == "l'" else PRECONSONANTAL_FORMS.get(word, word), ARTICLE_ROLE
            )
        if word == "tu" and sentence.tokens[index].form == "t'":
            return DraftWord(word, _COLLOQUIAL_ROLE)
        if word == "l'":
            return DraftWord("la" if self.has_feminine_referent(index) else "le")
        if (word in PREVOCALIC_FORMS or word in PRECONSONANTAL_FORMS) and (
            noun := sentence.find_following_noun(index)
        ):
            return DraftWord(
                PRECONSONANTAL_FORMS.get(word, word), "" if self._is_plural(noun) else EPITHET_ROLE
            )
        return DraftWord(word)

    def _is_plural(self, noun: int) -> bool:
        return self._sentence.get_agreement_morph(noun).number == "p"

    def is_intensifier(self, index: int) -> bool:
        """Return whether token `index` is the adverb "tout".

        In "elles sont toutes petites" it is a quantifier.
        """
        sentence = self._sentence
        if sentence.words[index] not in ("tout", "toute", "toutes"):
            return False
        if not sentence.is_adjective(index + 1) or sentence.words[index + 1] == "autre":
            return False
        before = sentence.skip_adverbs_backward(index)
        if sentence.words[index] == "toutes":
            return sentence.pos[before] in ("DET", "ADP", "NOUN")
        if sentence.find_following_noun(index + 1):  # "toute bonne action", "une toute petite main"
            return sentence.pos[before] == "DET" or sentence.words[before] in ("de", "du", "au")
        is_governed = sentence.words[index - 1] in ("du", "après", "avant", "en", "malgré")
        return sentence.tokens[before].lemma != "avoir" and not is_governed

    def _get_gender_after(self, determiner: int) -> str:
        sentence = self._sentence
        noun = sentence.find_following_noun(determiner)
        if noun is None:  # "l'ancienne", "l'extrêmement belle"
            noun = determiner + 1
            while sentence.pos[noun] == "ADV" or sentence.words[noun] in DEGREE_ADVERBS:
                noun += 1
            return sentence.tokens[noun].morph.gender
        return sentence.get_agreement_morph(noun).gender

    def has_feminine_referent(self, pronoun: int) -> bool:
        """Return whether "l'" or "lui" has a feminine referent.

        An agreeing participle decides, or else the last plausible noun.
        """
        sentence = self._sentence
        after = sentence.skip_adverbs_forward(pronoun + 1)
        has_agreeing_participle = sentence.words[pronoun] == "l'" and sentence.is_adjective(after)
        if has_agreeing_participle and (gender := sentence.get_overt_morph(after).gender):
            return gender == "f"
        verb = sentence.tokens[pronoun + 1]
        if verb.lemma in ("être", "dire", "savoir", "espérer", "avouer", "affirmer", "ignorer"):
            return False
        last = sentence.length - 1 - (sentence.pos[sentence.length - 1] == "PUNCT")
        if last > pronoun and is_right_dislocated(sentence, last, pronoun):
            return sentence.get_agreement_morph(last).gender == "f"
        for index in reversed(range(pronoun)):
            if sentence.words[index] == "comme":
                return False
            is_subject = sentence.tokens[index].relation.startswith("nsubj")
            is_clause_subject = is_subject and sentence.heads[index] in (pronoun + 1, after)
            is_clause_subject &= clauses.find_pronoun_subject(sentence, pronoun + 1) is None
            if sentence.words[index] in ("le", "la") and sentence.is_clitic(index):
                return sentence.words[index] == "la"
            if sentence.pos[index] in ("NOUN", "PROPN") and not is_clause_subject:
                is_complement = sentence.tokens[index].relation in ("nmod", "obl:mod")
                is_complement |= sentence.tokens[index].lemma in ("façon", "manière")
                if not is_complement and not self._is_plural(index):
                    return sentence.get_agreement_morph(index).gender == "f"
        return False

    def adjust_draft(self, draft: SentenceDraft) -> None:
        """Adjust each changed word and its neighbours, right to left: "de l'" may give "du"."""
        pending_indexes = sorted(draft.replacements)
        while pending_indexes:
            index = pending_indexes.pop()
            words = draft.get_words(index)
            left, right = draft.find_neighbour(index, -1), draft.find_neighbour(index, 1)
            if words and right not in draft.replacements:
                self._adjust_pair(draft, (index, len(words) - 1), (right, 0))
            for word_index in reversed(range(len(draft.get_words(index)) - 1)):
                self._adjust_pair(draft, (index, word_index), (index, word_index + 1))
            was_changed = left in draft.replacements
            if not draft.get_words(index):
                index = draft.find_neighbour(index, 1)
            if left >= 0:
                self._adjust_pair(draft, (left, len(draft.get_words(left)) - 1), (index, 0))
            if left in draft.replacements and not was_changed:
                pending_indexes.append(left)

    def _adjust_pair(
        self, draft: SentenceDraft, left: tuple[int, int], right: tuple[int, int]
    ) -> None:
        """Adjust two adjacent words, each given as (token index, index among its words)."""
        first, second = draft.get_words(left[0])[left[1]], draft.get_words(right[0])[right[1]]
        if first.is_original and second.is_original and right[0] == left[0] + 1:
            return
        first_underlying = self.get_underlying_word(left[0]) if first.is_original else first
        second_underlying = self.get_underlying_word(right[0]) if second.is_original else second
        if second_underlying.role == ARTICLE_ROLE and (
            contraction := CONTRACTIONS.get((first_underlying.form, second.form))
        ):
            _replace_word(draft, right)
            _replace_word(draft, left, DraftWord(contraction, ARTICLE_ROLE))
        elif (pronoun := get_bare_form(second.form)) in _EUPHONIC_T_PRONOUNS and second.form[
            0
        ] == "-":
            _replace_word(
                draft,
                right,
                DraftWord(f"-t-{pronoun}" if first.form[-1] in "aec" else f"-{pronoun}"),
            )
        else:
            form = _select_form_before(first_underlying, second.form)
            # Keep the writer's form, unless the following sound has changed.
            original_next_form = self._sentence.tokens[left[0] + 1].form
            if form != first.form and not (
                first.is_original
                and form == _select_form_before(first_underlying, original_next_form)
            ):
                _replace_word(draft, left, DraftWord(form, first_underlying.role))


def _select_form_before(word: DraftWord, next_form: str) -> str:
    if word.form == "ce" and not word.role and next_form in _WORDS_ELIDING_CE:
        return "ç'" if next_form[0] == "a" else "c'"
    if has_vowel_onset(next_form):
        return PREVOCALIC_FORMS_BY_ROLE[word.role].get(word.form, word.form)
    return word.form


def _replace_word(draft: SentenceDraft, position: tuple[int, int], *new_words: DraftWord) -> None:
    words = draft.get_words(position[0])
    draft.set_words(position[0], *words[: position[1]], *new_words, *words[position[1] + 1 :])
