"""The target's sentence as parallel token lists, without emphasis and quotation marks."""

import re
from collections.abc import Sequence
from itertools import takewhile

from motjuste.grammar.onsets import has_vowel_onset
from motjuste.grammar.word_classes import (
    CLITICS,
    FLOATING_QUANTIFIERS,
    MASCULINE_BY_FEMININE,
    SUBJECT_PRONOUNS,
    extract_preposition,
)
from motjuste.lexicon.forms import FINITE_TENSES, Forms, LexiconEntry, Morph, Tense
from motjuste.tagging.features import get_bare_form
from motjuste.tagging.target import SentenceToken, Target
from motjuste.text.letters import APOSTROPHES
from motjuste.text.words import parse_word_set

# Agreement and elision apply across these marks: la *maison*, l’« auberge ».
TRANSPARENT_MARKS = frozenset('*_~`«»“”"[]')
_MULTIWORD_ADVERBS = parse_word_set(
    """un_peu quelque_peu du_tout d'ailleurs de_plus_en_plus de_moins_en_moins à_la_fois une_fois
    tout_à_fait à_peine sans_doute en_effet de_nouveau à_nouveau en_partie à_moitié à_demi
    d'ordinaire d'habitude d'abord le_plus_souvent par_ailleurs en_outre en_tout_cas sans_cesse
    tout_de_suite tout_de_même tout_à_coup peu_à_peu par_hasard en_vain à_présent
    de_temps_en_temps"""
)
_MULTIWORD_ADVERB_PREFIXES = frozenset(
    re.split("(?<=')| ", adverb)[0] for adverb in _MULTIWORD_ADVERBS
)
# Before "de" these form a preposition: "lors de", "près du".
_PREPOSITIONAL_ADVERBS = parse_word_set("lors près auprès loin hors autour au-delà")
# These begin an adjunct with no preposition: "il reste ferme face à eux", "il est libre lundi".
_BARE_ADJUNCT_NOUNS = parse_word_set(
    "face grâce suite faute lundi mardi mercredi jeudi vendredi samedi dimanche"
)
_NAMING_PARTICIPLES = parse_word_set("appelé nommé dénommé surnommé baptisé dit élu devenu")
_TENS = parse_word_set("vingt trente quarante cinquante soixante mille")
_APOSTROPHE = re.compile(rf"(?<=\w)[{APOSTROPHES}](?=\S)")
_PADDING_TOKENS = [SentenceToken(0, 0, "", "", "PUNCT", Morph(), -1, "")] * 4


def is_detached(tokens: Sequence[SentenceToken], indexes: range) -> bool:
    """Return whether punctuation or a sentence boundary is on both sides of `indexes`."""
    neighbours = (*tokens[: indexes.start][-1:], *tokens[indexes.stop :][:1])
    return all(token.pos == "PUNCT" for token in neighbours)


class TargetSentence:
    """The tokens of the target's sentence, with the queries that the grammar rules share.

    `tokens`, `words` (folded forms, with elision undone), `pos` and `heads` are parallel lists.
    They end with padding tokens, so an index slightly past either end is valid. `length` excludes
    the padding.
    """

    def __init__(self, target: Target, forms: Forms) -> None:
        self.text, self.forms = target.text, forms
        retained_indexes = [
            index
            for index, token in enumerate(target.tokens)
            if index == target.index or not TRANSPARENT_MARKS.issuperset(token.form)
        ]
        index_map = {old: new for new, old in enumerate(retained_indexes)}
        self.length, self.target_index = len(retained_indexes), index_map[target.index]
        self.tail_index = None if target.tail_index is None else index_map[target.tail_index]
        self.tokens = [target.tokens[index] for index in retained_indexes] + _PADDING_TOKENS
        self.heads = [index_map.get(token.head, -1) for token in self.tokens]
        self.pos = [token.pos for token in self.tokens]
        self.words = [get_bare_form(token.form) for token in self.tokens]
        for index, word in enumerate(self.words):
            if word == "&":
                self.words[index], self.pos[index] = "et", "CCONJ"
            elif word == "te" and self._is_elided_subject(index):
                self.words[index] = "tu"
            elif self.pos[index] == "NOUN" and self._is_coordinated_adjective(index):
                self.pos[index] = "ADJ"
        apostrophe_match = _APOSTROPHE.search(self.text, *target.sentence)
        self.apostrophe = apostrophe_match[0] if apostrophe_match else ""

    def _is_elided_subject(self, index: int) -> bool:
        """Return whether "t'" stands for the colloquial subject "tu": "t'as raison"."""
        verb = index + 1 + (self.words[index + 1] in ("en", "y"))
        if self.tokens[index].form != "t'" or not self.is_finite(verb):
            return False
        if self.get_tense(verb) == Tense.IMPERATIVE or self.is_enclitic(verb + 1):
            return False
        preceding = takewhile(
            lambda i: self.pos[i] not in ("PUNCT", "SCONJ"), range(index - 1, -1, -1)
        )
        has_subject = any(self.words[i] in ("je", "tu", "qui", "ne") for i in preceding)
        return not has_subject and any(
            (e.morph.person, e.morph.number) == ("2", "s") and e.morph.tense != Tense.IMPERATIVE
            for e in self.get_readings(verb)
        )

    def _is_coordinated_adjective(self, index: int) -> bool:
        """Return whether a word tagged as a noun is a coordinated adjective.

        The tagger may take the last word of "elle est vidée et vendue" for a noun.
        """
        is_coordinated = self.words[index - 1] == "," or self.pos[index - 1] == "CCONJ"
        if index == self.target_index or not is_coordinated or not self.is_adjective(index - 2):
            return False
        has_adjective_reading = any(entry.pos == "ADJ" for entry in self.get_readings(index))
        is_agreeing = has_adjective_reading and self.get_overt_morph(index).is_compatible_with(
            self.get_overt_morph(index - 2)
        )
        return is_agreeing and self.pos[index + 1] != "ADJ"

    def get_source_text(self, index: int) -> str:
        """Return token `index` as it is spelt in the source text."""
        return self.text[self.tokens[index].start : self.tokens[index].end]

    def is_free_of_marks(self, first: int, last: int) -> bool:
        """Return whether only spaces separate tokens `first` to `last` and their neighbours.

        Words next to an emphasis or quotation mark cannot be moved.
        """
        tokens = self.tokens
        gaps = range(max(first - 1, 0), min(last + 1, self.length - 1))
        return not any(self.text[tokens[i].end : tokens[i + 1].start].strip() for i in gaps)

    def get_readings(self, index: int) -> tuple[LexiconEntry, ...]:
        """Return the lexicon entries of a token, or else of its head word: "mise de côté"."""
        form = self.tokens[index].form
        head, _, tail = form.partition(" ")
        if tail and (head == "mieux" or (self.pos[index] == "ADJ" and self._is_adverb(head))):
            head = tail  # "mieux aimé", "haut placés"
        return self.forms.get_readings(form) or self.forms.get_readings(head)

    def is_verb(self, index: int) -> bool:
        """Return whether token `index` is a verb or an auxiliary."""
        return self.pos[index] in ("VERB", "AUX")

    def is_finite(self, index: int) -> bool:
        """Return whether token `index` is a finite verb."""
        return self.is_verb(index) and self.tokens[index].morph.tense in FINITE_TENSES

    def get_tense(self, index: int) -> str:
        """Return the tense of token `index`, or "" if it is not a verb."""
        return self.tokens[index].morph.tense if self.is_verb(index) else ""

    def is_adjective(self, index: int) -> bool:
        """Return whether token `index` is an adjective or a past participle."""
        return self.pos[index] == "ADJ" or self.get_tense(index) == Tense.PAST_PARTICIPLE

    def is_enclitic(self, index: int) -> bool:
        """Return whether token `index` is an enclitic pronoun: "dit-il", "va-t'en"."""
        form = self.tokens[index].form
        if form in ("en", "y") and self.tokens[index - 1].form.endswith("'"):
            return self.is_enclitic(index - 1)
        return form[:1] == "-" and form[1:2].isalpha()

    def is_clitic(self, index: int) -> bool:
        """Return whether token `index` is an object pronoun before its verb.

        After a preposition, "lui" or "nous" is a stressed pronoun and not a clitic.
        """
        word = self.words[index]
        if word not in CLITICS or word in ("moi", "toi") or self.is_enclitic(index):
            return False
        if word == "en" and self._is_gerund_marker(index):
            return False
        if self.pos[index - 1] == "ADP" and self.is_finite(index + 1):
            return False
        return self.is_verb(index + 1) or self.is_clitic(index + 1)

    def _is_gerund_marker(self, index: int) -> bool:
        """Return whether "en" at `index` begins a gerund: "en riant", "en se levant"."""
        verb = index + 1
        while self.words[verb] in CLITICS and not self.is_verb(verb):
            verb += 1
        return self.get_tense(verb) == Tense.PRESENT_PARTICIPLE

    def has_inverted_subject(self, verb: int) -> bool:
        """Return whether a subject pronoun follows the verb at index `verb`: "dit-il"."""
        is_pronoun = self.is_enclitic(verb + 1) and self.words[verb + 1] in SUBJECT_PRONOUNS
        return is_pronoun and self.get_tense(verb) != Tense.IMPERATIVE

    def skip_adverbs_backward(self, index: int) -> int:
        """Return the index of the last token before `index` that is no adverb or enclitic.

        From "belle" in "n'est-elle pas très belle", this is "est".
        """
        index -= 1
        while True:
            is_adverb = self.pos[index] == "ADV" or self.words[index] in FLOATING_QUANTIFIERS
            length = self._measure_multiword_adverb(index) or is_adverb or self.is_enclitic(index)
            if not length:
                return index
            index -= length

    def _measure_multiword_adverb(self, index: int) -> int:
        """Return the token count of a multiword adverb that ends at `index`, or 0: "sans doute"."""
        if self.pos[index] in ("AUX", "VERB", "PUNCT") and self.words[index] != "fait":
            return 0
        # "est un jour partie", but in "un jour férié" the noun has an adjective of its own.
        can_end_adverb = self.pos[index] != "NOUN" or self.is_verb(index + 1)
        for length in range(min(index + 1, 4), 1, -1):
            start = index - length + 1
            phrase = self.join_forms(start, index + 1)
            is_in_lexicon = can_end_adverb and phrase in self.forms and self._is_adverb(phrase)
            contains_target = (
                start <= self.target_index <= index and self.pos[self.target_index] == "NOUN"
            )
            if (is_in_lexicon or phrase in _MULTIWORD_ADVERBS) and not contains_target:
                return length
        return 0

    def is_multiword_adverb_start(self, index: int) -> bool:
        """Return whether one of the commonest multiword adverbs begins at token `index`."""
        return self._find_multiword_adverb_end(index) is not None

    def _find_multiword_adverb_end(self, start: int) -> int | None:
        if self.tokens[start].form not in _MULTIWORD_ADVERB_PREFIXES:
            return None
        ends = range(start + 2, min(start + 4, self.length) + 1)
        return next((i for i in ends if self.join_forms(start, i) in _MULTIWORD_ADVERBS), None)

    def join_forms(self, start: int, end: int) -> str:
        """Return the forms of tokens `start` to `end` (excluded), spaced as in a headword."""
        return " ".join(token.form for token in self.tokens[start:end]).replace("' ", "'")

    def _is_adverb(self, phrase: str) -> bool:
        return any(entry.pos == "ADV" for entry in self.forms.get_readings(phrase))

    def skip_adverbs_forward(self, index: int) -> int:
        """Return the index of the first token after `index` that is no adverb or enclitic."""
        index += 1
        while True:
            # "Un peu de vin" and "une fois parti" begin a phrase of their own.
            is_determiner = self.words[index] in ("un", "une")
            if not is_determiner and (end := self._find_multiword_adverb_end(index)):
                index = end
            elif (
                self.words[index] in _PREPOSITIONAL_ADVERBS
                and extract_preposition(self.words[index + 1]) == "de"
            ):
                return index
            elif self.pos[index] == "ADV" or self.is_enclitic(index):
                index += 1
            else:
                return index

    def find_modifiers_start(self, noun: int) -> int:
        """Return the index of a noun's first prenominal adjective or its adverb, else `noun`."""
        start = noun
        while self._is_prenominal_modifier(start - 1, is_adjacent_to_noun=start == noun):
            start -= 1
        # In "il est grand, cher ami" the first adjective belongs elsewhere.
        if self.pos[start - 1] not in ("DET", "ADP", "PUNCT", "CCONJ", "SCONJ"):
            separator_indexes = [i for i in range(start, noun) if self.pos[i] in ("PUNCT", "CCONJ")]
            start = separator_indexes[-1] + 1 if separator_indexes else start
        while (
            start < noun
            and self.words[start] in FLOATING_QUANTIFIERS
            and self.pos[start - 1] != "DET"
        ):
            start += 1
        return start

    def _is_prenominal_modifier(self, index: int, is_adjacent_to_noun: bool) -> bool:
        word, pos = self.words[index], self.pos[index]
        if word in FLOATING_QUANTIFIERS or pos == "ADV":
            return not is_adjacent_to_noun and self.pos[index + 1] != "NUM"
        if word == "," or pos == "CCONJ":
            return not is_adjacent_to_noun and self.pos[index - 1] in ("ADJ", "NUM")
        return pos in ("ADJ", "NUM") or (
            self.get_tense(index) == Tense.PAST_PARTICIPLE and self.pos[index - 1] == "DET"
        )

    def find_following_noun(self, index: int) -> int | None:
        """Return the index of the noun of the determiner or prenominal adjective at `index`."""
        noun = index + 1
        while noun < self.length and self.pos[noun] not in ("NOUN", "PROPN"):
            if self.pos[noun] in ("ADP", "AUX", "SCONJ") or self.is_finite(noun):
                return None
            noun += 1
        if noun >= self.length or (self.pos[index] == "ADJ" and self._is_predicate(index, noun)):
            return None
        start = self.find_modifiers_start(noun)
        if self.pos[index] in ("DET", "ADP"):
            return noun if start <= index + 1 else None
        # "en ligne droite Mars": an adjective between two nouns goes with the first.
        has_other_head = (self.pos[start - 1] == "NOUN" and self.pos[start] != "NUM") or (
            self.pos[noun] == "PROPN" and self.pos[start - 1] != "DET"
        )
        return noun if start <= index and not has_other_head else None

    def _is_predicate(self, adjective: int, noun: int) -> bool:
        """Return True for the adjectives of "il est libre lundi" and "Lutèce, appelée ville"."""
        before = self.skip_adverbs_backward(adjective)
        if self.words[noun] in _BARE_ADJUNCT_NOUNS:
            return self.is_verb(before)
        is_naming = self.words[adjective].rstrip("es") in _NAMING_PARTICIPLES
        return is_naming and self.pos[before] != "DET"

    def get_overt_morph(self, index: int) -> Morph:
        """Return the gender and number that an adjective's or participle's spelling shows."""
        if self.tokens[index].form.startswith(("à ", "en ", "de ", "au ")):  # "en question"
            return Morph()
        readings = self.get_readings(index)
        morphs = [
            e.morph for e in readings if e.pos == "ADJ" or e.morph.tense == Tense.PAST_PARTICIPLE
        ]
        morphs = morphs or [entry.morph for entry in readings if entry.pos == "NOUN"]
        genders, numbers = {m.gender for m in morphs}, {m.number for m in morphs}
        return Morph(
            gender=genders.pop() if len(genders) == 1 else "",
            number=numbers.pop() if len(numbers) == 1 else "",
        )

    def get_agreement_morph(self, index: int) -> Morph:
        """Return the person, gender and number of a noun or pronoun.

        The determiner overrides the tagger: "la ministre" is feminine.
        """
        word, morph = self.words[index], self.tokens[index].morph
        if self.pos[index] not in ("NOUN", "PROPN", "ADJ"):
            return SUBJECT_PRONOUNS.get(word) or morph._replace(tense="")
        article = self.find_modifiers_start(index) - 1
        determiner = self.words[article] if self.pos[article] in ("DET", "ADP") else ""
        gender, number = morph.gender, morph.number
        if self.words[article - 1] == "et" and self.words[article - 2] in _TENS:
            number = "p"  # "vingt et un logis"
        is_neuter = word == "chose" and self.words[index - 1] == "quelque"
        if determiner in ("le", "un", "ce", "cet", "du", "au") or is_neuter:
            gender = "m"
        elif determiner in MASCULINE_BY_FEMININE:
            gender = "f"
        elif determiner in ("mon", "ton", "son") and not has_vowel_onset(self.words[article + 1]):
            gender = "m"
        return Morph(person="3", gender=gender, number=number)
