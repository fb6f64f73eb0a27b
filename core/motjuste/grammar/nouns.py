"""Replace a noun: choose its gender, and update the words that agree with it.

The tables are model-labelled.
"""

from functools import cache, cached_property

from motjuste.grammar import clauses
from motjuste.grammar.agreement import AgreementResolver
from motjuste.grammar.arguments import Argument, read_following_argument
from motjuste.grammar.complements import can_take_complement
from motjuste.grammar.draft import DraftWord, SentenceDraft, build_phrase
from motjuste.grammar.gender_agreement import GenderPropagator
from motjuste.grammar.genders import (
    FIXED_GENDER_PERSON_NOUNS,
    PERSON_OR_INANIMATE_NOUNS,
    get_inanimate_gender,
    is_person_noun,
)
from motjuste.grammar.lexemes import Lexeme, inflect_adjective, inflect_noun_phrase
from motjuste.grammar.liaison import LiaisonRules
from motjuste.grammar.mass_nouns import has_usual_plural, is_mass_noun
from motjuste.grammar.noun_patterns import BARE_NOUN_SLOTS, NOUN_SLOTS
from motjuste.grammar.prepositions import write_prepositions
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.slot_rules import SlotRules
from motjuste.grammar.verb_classes import OPTIONAL_OBJECT_VERBS, get_usage
from motjuste.grammar.word_classes import (
    FEMININE_BY_MASCULINE,
    MASCULINE_BY_FEMININE,
    QUANTIFIERS,
    TIME_NOUNS,
)
from motjuste.lexicon.forms import Morph
from motjuste.lexicon.sense_format import Construction
from motjuste.text.words import parse_word_set

_CARDINALS = parse_word_set(
    "deux trois sept huit dix douze quinze trente soixante cent mille vingt-quatre"
)
_ADVERBIAL_NOUNS = TIME_NOUNS | parse_word_set(
    "huitaine quinzaine trimestre semestre décennie lustre millénaire éternité"
)
_TITLES_WITHOUT_DETERMINER = parse_word_set("madame mademoiselle monseigneur")
# "De bonne grâce", "de mauvais gré".
_IDIOM_MODIFIERS = parse_word_set("bonne mauvaise bon mauvais")
_INVARIABLE_MASS_NOUNS = parse_word_set("gaz bois temps paix riz velours repos poids vernis jus")
_MASS_QUANTIFIERS = parse_word_set("beaucoup peu trop tant tellement assez autant moins davantage")
_COMPARATIVES = parse_word_set("plus moins autant aussi mieux trop")
_MANNER_NOUNS = parse_word_set("façon manière")
_PLURAL_QUANTIFIERS = parse_word_set("plusieurs maintes quelques")
_FREQUENCY_PREPOSITIONS = {"reprise": "à", "occasion": "en"}


class NounRules(SlotRules):
    """The rules for replacing a noun."""

    _slot_patterns = NOUN_SLOTS

    def __init__(
        self, sentence: TargetSentence, agreement: AgreementResolver, liaison: LiaisonRules
    ) -> None:
        super().__init__(sentence, agreement, liaison)
        _, _, gender, number = sentence.get_agreement_morph(self.target_index)
        self._gender, self._number = gender or "m", number or "s"
        if self._is_bare_invariable_complement():
            self._number = "s"
        self._is_person = is_person_noun(sentence.forms, self.token)
        self._get_gender_replacements = cache(
            GenderPropagator(sentence, agreement, liaison, self._is_person).build_replacements
        )
        self._gender_by_lexeme: dict[Lexeme, str] = {}

    def _is_bare_invariable_complement(self) -> bool:
        """Return True for "des becs de gaz", where nothing shows a plural."""
        sentence, index = self.sentence, self.target_index
        is_complement = sentence.words[index - 1] == "de" and sentence.pos[index - 2] == "NOUN"
        return (
            is_complement
            and self.token.form in _INVARIABLE_MASS_NOUNS
            and not sentence.is_adjective(index + 1)
        )

    @cached_property
    def arguments(self) -> tuple[Argument, ...]:
        """The prepositional phrase or clause after the noun and its adjectives, if any."""
        after = self.target_index + 1
        while self.sentence.pos[after] == "ADJ":
            after += 1
        return read_following_argument(self.sentence, after, 0.1)

    def _measure_marker_conflict(self, construction: Construction) -> float:
        absent_markers = {"m": "f", "f": "m"}[self._gender], "pl" * (self._number != "p")
        return float(not construction.markers.isdisjoint(absent_markers))

    def is_suitable(self, lexeme: Lexeme) -> bool:
        """Return whether `lexeme` is grammatical at the target's position.

        A bare noun forms an idiom with its verb, and has no substitute: "trouver moyen", "perdre
        patience".
        """
        sentence = self.sentence
        if (
            lexeme.citation.split()[0] in _CARDINALS
            and sentence.pos[self.target_index - 1] == "NUM"
        ):
            return False  # "deux huit jours"
        if self._is_in_fixed_phrase or not self._is_in_slot_class(lexeme):
            return False
        if not self._accepts_determiner(lexeme) or not self._accepts_number(lexeme):
            return False
        if self._is_time_adverbial:
            return self._can_be_time_adverbial(lexeme)
        if self._is_manner_adverbial():
            return lexeme.citation in _MANNER_NOUNS
        if self._is_age() and lexeme.head == "année":
            return False
        is_bare = (
            sentence.is_verb(sentence.skip_adverbs_backward(self.target_index))
            and self._number == "s"
        )
        is_enumerated = sentence.words[self.target_index + 1] in (",", "et", "ni")
        return not (is_bare and self.token.relation == "obj") or is_enumerated or self._is_person

    @cached_property
    def _slot_class(self) -> frozenset[str] | None:
        is_singular = self._number == "s" or self.token.form == self.token.lemma
        is_bare = is_singular and self.sentence.words[self.target_index - 1] != "au"
        bare_nouns = BARE_NOUN_SLOTS.find_substitutes(self.sentence) if is_bare else None
        return bare_nouns or super()._slot_class

    def _accepts_number(self, lexeme: Lexeme) -> bool:
        """Return False for "des courages" and "beaucoup de glaçon"."""
        if self._number == "p":
            return has_usual_plural(self.sentence.forms, lexeme.head)
        return not self._is_partitive or is_mass_noun(self.sentence.forms, lexeme.head)

    @cached_property
    def _is_partitive(self) -> bool:
        """Whether the target is a quantity of something: "boire du vin", "tant de peine"."""
        sentence = self.sentence
        words, start = sentence.words, sentence.find_modifiers_start(self.target_index)
        if words[start - 1] == "de":
            return words[start - 2] in _MASS_QUANTIFIERS
        article = start - 1 - (words[start - 1] in ("la", "l'", "le"))
        verb = sentence.skip_adverbs_backward(article)
        return (
            words[article] in ("du", "de")
            and self.token.relation == "obj"
            and sentence.is_verb(verb)
            and is_mass_noun(sentence.forms, self.token.lemma)
            and not can_take_complement(sentence.tokens[verb].lemma, "de")
        )

    def _accepts_determiner(self, lexeme: Lexeme) -> bool:
        """Return False for "les mesdames" and "des ans d'expérience"."""
        sentence, before = self.sentence, self.target_index - 1
        # The lexicon files "madame" under "monsieur".
        is_madame = (lexeme.head, lexeme.required_morph.gender) == ("monsieur", "f")
        if is_madame or lexeme.citation in _TITLES_WITHOUT_DETERMINER:
            return sentence.pos[self._phrase_start] not in ("DET", "NUM")
        if lexeme.words_before and sentence.pos[before] == "ADJ":
            return False  # "son tendre jeune âge"
        if lexeme.citation == "an":
            is_counted = sentence.pos[before] == "NUM" or sentence.words[before] in ("une", "par")
            is_dated = sentence.tokens[before + 2].lemma in ("dernier", "prochain", "passé")
            return is_counted or (is_dated and self._number == "s")
        return True

    @cached_property
    def _is_in_fixed_phrase(self) -> bool:
        """Whether the noun is in an idiom: "de bonne grâce", "de rue en rue"."""
        words, index = self.sentence.words, self.target_index
        if words[index - 2] in ("avec", "de") and words[index - 1] in _IDIOM_MODIFIERS:
            return self._number == "s"
        return any(
            words[index + 2 * step] == words[index]
            and words[index + step] in ("en", "à", "par", "après")
            for step in (-1, 1)
        )

    @cached_property
    def _phrase_start(self) -> int:
        """The index of the first word of the target's noun phrase."""
        return self.agreement.subject_resolver.find_phrase_start(self.target_index)

    @cached_property
    def _is_time_adverbial(self) -> bool:
        """Whether the target is a time adjunct with no preposition.

        Examples: "elle exerce un temps", "l'hiver, il dort".
        """
        sentence, token = self.sentence, self.token
        if token.lemma not in TIME_NOUNS:
            return False
        if self._is_quantified_time():
            return True
        if self.agreement.subject_resolver.is_prepositional(self.target_index):
            return False
        head = sentence.heads[self.target_index]
        governor = sentence.tokens[head].lemma
        if token.lemma == "fois":
            follows_copula = (
                sentence.tokens[sentence.skip_adverbs_backward(self._phrase_start)].lemma == "être"
            )
            return not follows_copula or sentence.pos[self._phrase_start] == "NUM"
        if token.relation.startswith("nsubj"):
            return (
                clauses.find_pronoun_subject(sentence, clauses.find_clitic_host(sentence, head))
                == head - 1
            )
        is_intransitive = (
            governor in OPTIONAL_OBJECT_VERBS or not get_usage().get_valency(governor).transitive
        )
        is_false_object = token.relation == "obj" and is_intransitive
        return token.relation.startswith("obl") or (
            is_false_object and not can_take_complement(governor, "time")
        )

    def _is_quantified_time(self) -> bool:
        """Return True for "combien de fois", whose "de" is no preposition."""
        words, index = self.sentence.words, self.target_index
        return words[index - 1 : index + 1] == ["de", "fois"] and words[index - 2] in QUANTIFIERS

    def _can_be_time_adverbial(self, lexeme: Lexeme) -> bool:
        if self.token.lemma != "fois":
            return lexeme.head in _ADVERBIAL_NOUNS and not lexeme.words_before
        if self.sentence.words[self._phrase_start] == "cette":
            return lexeme.citation in ("coup", "occasion")
        return self._get_adverbial_preposition(lexeme) is not None

    def _get_adverbial_preposition(self, lexeme: Lexeme) -> str | None:
        """Return the preposition that replaces "plusieurs fois" by "à plusieurs reprises"."""
        sentence, start = self.sentence, self._phrase_start
        if not self._is_time_adverbial or self.token.lemma != "fois":
            return None
        if sentence.words[start] == "cette":
            return "à" if lexeme.citation == "occasion" else None
        is_counted = sentence.pos[start] == "NUM" or sentence.words[start] in _PLURAL_QUANTIFIERS
        # "Trois fois plus grand" and "trois fois cinq" multiply.
        after = self.target_index + 1
        is_factor = sentence.pos[after] == "NUM" or sentence.words[after] in _COMPARATIVES
        is_frequency = is_counted and not is_factor and self._number == "p"
        return _FREQUENCY_PREPOSITIONS.get(lexeme.citation) if is_frequency else None

    def _is_manner_adverbial(self) -> bool:
        """Return True for "de manière asymétrique"."""
        sentence = self.sentence
        is_bare = sentence.words[self.target_index - 1] == "de" and self.token.form in _MANNER_NOUNS
        return is_bare and sentence.is_adjective(sentence.skip_adverbs_forward(self.target_index))

    def _is_age(self) -> bool:
        """Return True for "à douze ans" and "elle a douze ans"."""
        before = self.sentence.tokens[self._phrase_start - 1].lemma
        is_counted = self.token.lemma == "an" and self.sentence.pos[self._phrase_start] == "NUM"
        return is_counted and before in ("à", "avoir")

    def inflect_lexeme(self, lexeme: Lexeme) -> list[str] | None:
        """Return the words of `lexeme` in the target's number, and record its gender."""
        forms, number = self.sentence.forms, self._number
        if lexeme.required_morph.number not in ("", number):
            return None
        # A person noun keeps the target's gender, but "la machine" does not turn "moteur" into
        # "motrice".
        keeps_gender = self._is_person and lexeme.head not in FIXED_GENDER_PERSON_NOUNS
        is_person_sense = self._is_person and lexeme.head in PERSON_OR_INANIMATE_NOUNS
        inanimate_gender = (
            "" if is_person_sense else get_inanimate_gender(lexeme.head, self.token.lemma)
        )
        preferred_gender = (
            lexeme.required_morph.gender
            or inanimate_gender
            or (self._gender if keeps_gender else "m")
        )
        head = lexeme.inflect_head(forms, Morph(gender=preferred_gender, number=number))
        if not (head := head or lexeme.inflect_head(forms, Morph(number=number))):
            return None
        if number == "p" and head.form == lexeme.head:
            # The invariable "des sol" are notes of music.
            regular_plurals = forms.get_readings(head.form + "s")
            head = next((e for e in regular_plurals if e[1:3] == head[1:3]), head)
        gender = self._gender_by_lexeme[lexeme] = (
            head.morph.gender or inanimate_gender or self._gender
        )
        if not lexeme.words_before and not lexeme.words_after:
            return [head.form]
        return inflect_noun_phrase(forms, lexeme, head, gender, number)

    def build_draft(self, lexeme: Lexeme, words: list[str]) -> SentenceDraft | None:
        """Return a draft with `words` and their agreement. Call `inflect_lexeme` first."""
        gender = self._gender_by_lexeme[lexeme]
        draft = SentenceDraft(self.sentence)
        # "De vieilles gens sont venus": this noun has both genders at once.
        if gender != self._gender or self.token.form == "gens":
            draft.replacements.update(self._get_gender_replacements(gender))
        if words == ["gens"]:
            draft.replacements.update(self._build_gens_replacements())
        draft.set_words(self.target_index, *build_phrase(words))
        write_prepositions(draft, lexeme.links or ())
        if added_preposition := self._get_adverbial_preposition(lexeme):
            draft.prepend_words(self._phrase_start, DraftWord(added_preposition))
        return draft

    def _build_gens_replacements(self) -> dict[int, tuple[DraftWord]]:
        """Make feminine what precedes "gens", if the nearest word shows it: "ces bonnes gens"."""
        sentence, replacements = self.sentence, {}
        for index in reversed(
            range(
                self.agreement.subject_resolver.find_phrase_start(self.target_index),
                self.target_index,
            )
        ):
            word = sentence.words[index]
            masculine = MASCULINE_BY_FEMININE.get(word, word)
            if sentence.pos[index] == "ADJ" and masculine not in FEMININE_BY_MASCULINE:
                masculine = inflect_adjective(sentence.forms, word, "m", "p") or word
                feminine = inflect_adjective(sentence.forms, word, "f", "p") or word
            else:
                feminine = FEMININE_BY_MASCULINE.get(masculine, word)
            if feminine != masculine:
                replacements[index] = (DraftWord(feminine),)
            elif not replacements:  # "tous les gens", "ces bons et braves gens"
                break
        return replacements
