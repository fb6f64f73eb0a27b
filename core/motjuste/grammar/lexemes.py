"""Parse and inflect the citation form of a substitute: "pomme de terre", "s'en aller".

The tables are model-labelled.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from motjuste.grammar.adjective_order import COLOURS, INVARIABLE_COLOURS, PRENOMINAL_ADJECTIVES
from motjuste.grammar.arguments import ArgumentLink
from motjuste.grammar.complements import VERB_PHRASE_PREPOSITIONS
from motjuste.grammar.word_classes import COPULAS, DIRECT_PRONOUNS, PRECONSONANTAL_FORMS
from motjuste.lexicon.forms import Forms, LexiconEntry, Morph, Tense
from motjuste.lexicon.reform import to_traditional
from motjuste.text.letters import fold_word
from motjuste.text.words import parse_word_set

_VERB_PHRASE_PATTERN = re.compile(r"(se |s'|me |m'|te |t')?((?:l'|l[ea] |les |y |en )*)(\S+)(.*)")
_REGULAR_ADJECTIVE_PATTERN = re.compile(r"(.+(?:[ao]is|é|[ié]en|ain|ant))(?:n?e)?s?")
_EUX_ADJECTIVE_PATTERN = re.compile(r"(.+eu)(?:x|ses?)")
_LEADING_ARTICLE_PATTERN = re.compile(r"^(?:(?:le|la|les|un|une|des) |l')")
PREPOSITIONS = parse_word_set(
    "à au aux de du des en sans sous sur par pour hors dans avec entre contre comme chez d' et"
)
_VERB_PHRASE_ADVERBS = parse_word_set("bien mal mieux bas haut fort loin ensemble dehors debout")
# Each has a singular, which means something else.
_PLURAL_ONLY_NOUNS = parse_word_set(
    """vacances ténèbres lunettes ciseaux environs alentours archives toilettes menottes assises
    honoraires appointements vivres gages échecs abords parages émoluments effets représailles
    coordonnées condoléances félicitations mœurs frais fiançailles pourparlers préparatifs décombres
    entrailles arrhes agissements déboires préliminaires prémices intempéries ossements"""
)
# An unknown word is inflected like the first "ending:lemma" item whose ending it has.
_INFLECTION_MODELS = {
    "VERB": """ger:manger cer:lancer oyer:noyer er:aimer courir:courir tenir:tenir venir:venir
        ouvrir:ouvrir ir:finir""",
    "ADJ": "eux:heureux if:actif el:réel al:normal ien:ancien ier:fier e:calme s:gris :petit",
    "NOUN": """tion:nation sion:tension té:beauté ure:nature ance:chance ence:science ie:folie
        ette:fillette ade:salade esse:vitesse euse:berceuse ude:étude ine:usine eau:bateau
        al:journal s:avis x:prix z:gaz :jardin""",
}


_UNCONSTRAINED_MORPH = Morph()


class Lexeme(NamedTuple):
    """A substitute, split into its inflecting head and the words around the head.

    `head` is a lemma of part of speech `pos`. If `pos` is empty, `head` is a whole invariable
    phrase.
    """

    head: str
    pos: str
    words_before: tuple[str, ...] = ()
    words_after: tuple[str, ...] = ()
    is_pronominal: bool = False
    # The gender or number that the citation form imposes: "chanteuse", "vacances".
    required_morph: Morph = _UNCONSTRAINED_MORPH
    # For an unknown word: its ending, and a known lemma with the same ending.
    inflection_model: tuple[str, str] | None = None
    # How it governs the sentence's arguments; None if the sense dictionary does not say.
    links: tuple[ArgumentLink, ...] | None = None

    @property
    def citation(self) -> str:
        """The citation form, without any reflexive pronoun."""
        if not self.words_before and not self.words_after:
            return self.head
        return " ".join((*self.words_before, self.head, *self.words_after)).replace("' ", "'")

    @property
    def has_own_object(self) -> bool:
        """Whether a verb phrase includes its direct object.

        "Prendre la fuite" and "l'emporter" do, but "mettre de côté" does not.
        """
        if not self.words_after or self.head in COPULAS:
            return not DIRECT_PRONOUNS.isdisjoint(self.words_before)
        first_word = self.words_after[0]
        return (
            first_word not in PREPOSITIONS
            and first_word not in _VERB_PHRASE_ADVERBS
            and not first_word.startswith("d'")
        )

    @property
    def has_infinitive(self) -> bool:
        """Whether an infinitive follows the head of a verb phrase: "faire savoir", "aller voir"."""
        return bool(self.words_after) and self.words_after[0].endswith(("er", "ir", "re"))

    @property
    def is_comparative_phrase(self) -> bool:
        """Whether the phrase ends in the "que" of a comparison: "plus élevé que"."""
        return self.citation.endswith(" que")

    @property
    def governed_preposition(self) -> str | None:
        """The preposition that ends a verb phrase, or that the phrase is known to govern."""
        return (
            self.words_after[-1]
            if self.words_after[-1:] in (("à",), ("de",))
            else VERB_PHRASE_PREPOSITIONS.get(self.citation)
        )

    def inflect_head(self, forms: Forms, morph: Morph) -> LexiconEntry | None:
        """Return the form of the head for `morph`, or None if it has none."""
        if self.inflection_model is None:
            return forms.inflect_lemma(self.head, self.pos, morph)
        ending, lemma = self.inflection_model
        entry = forms.inflect_lemma(lemma, self.pos, morph)
        stem, model_stem_length = self.head.removesuffix(ending), len(lemma) - len(ending)
        return entry and entry._replace(form=stem + entry.form[model_stem_length:])


@lru_cache(maxsize=20_000)
def parse_lexeme(forms: Forms, citation: str, pos: str) -> Lexeme | None:
    """Parse `citation`, a lemma or any of its forms, as a `pos`. Return None if it is unknown."""
    text = " ".join(map(to_traditional, fold_word(citation).split()))
    if pos == "VERB":
        if not (match := _VERB_PHRASE_PATTERN.fullmatch(text)) or not (
            verb := _parse_word(forms, match[3], pos)
        ):
            return None
        clitics, after = tuple(match[2].replace("l'", "le ").split()), tuple(match[4].split())
        return Lexeme(verb.head, pos, clitics, after, is_pronominal=bool(match[1]))
    if pos in ("ADP", "SCONJ", "CCONJ"):
        return Lexeme(text, "") if text else None
    if pos == "ADV":
        is_known = " " in text or any(entry.pos == pos for entry in forms.get_readings(text))
        return Lexeme(text, "") if is_known else None
    if pos == "NOUN" and _LEADING_ARTICLE_PATTERN.match(text) and text not in forms:
        text = _LEADING_ARTICLE_PATTERN.sub("", text)
    words = text.split()
    if pos == "ADJ" and (text.startswith("d'") or text in INVARIABLE_COLOURS):
        return Lexeme(text, "")
    if len(words) < 2:
        return _parse_word(forms, text, pos)
    is_colour = words[0] in COLOURS and pos == "ADJ"  # "des yeux bleu clair"
    if pos == "ADJ" and (is_colour or words[0] in PREPOSITIONS):
        return Lexeme(text, "")
    for index, word in enumerate(words):
        if word in PREPOSITIONS:
            break
        next_word = words[index + 1] if words[index + 1 :] else ""
        if pos == "NOUN":  # "petit déjeuner"
            is_premodifier = word == "plus" or any(  # "plus grande partie"
                entry.lemma in PRENOMINAL_ADJECTIVES for entry in forms.get_readings(word)
            )
        else:  # "fort aimable"
            is_premodifier = any(e.pos == "ADV" for e in forms.get_readings(word))
        if is_premodifier and next_word not in PREPOSITIONS and _parse_word(forms, next_word, pos):
            continue
        if head := _parse_word(forms, word, pos):
            is_plural = pos == "NOUN" and head.head != word and word.endswith(("s", "x"))
            required_morph = (
                head.required_morph._replace(number="p") if is_plural else head.required_morph
            )
            before, after = tuple(words[:index]), tuple(words[index + 1 :])
            return head._replace(
                words_before=before, words_after=after, required_morph=required_morph
            )
    return Lexeme(text, "") if pos == "ADJ" else None


def _parse_word(forms: Forms, word: str, pos: str) -> Lexeme | None:
    readings = [entry for entry in forms.get_readings(word) if entry.pos == pos]
    if pos == "ADJ" and not (readings := [entry for entry in readings if not entry.morph.tense]):
        return _parse_participle(forms, word)
    if not readings:
        return None
    if word in [entry.lemma for entry in readings]:
        return Lexeme(
            word,
            pos,
            required_morph=Morph(number="p")
            if word in _PLURAL_ONLY_NOUNS
            else _UNCONSTRAINED_MORPH,
        )
    entry = max(
        readings, key=lambda e: (e.morph.tense == Tense.INFINITIVE, forms.get_zipf(e.lemma))
    )
    return _parse_inflected_noun(forms, entry) if pos == "NOUN" else Lexeme(entry.lemma, pos)


def _parse_participle(forms: Forms, word: str) -> Lexeme | None:
    """Parse an adjective that the lexicon lists only as a verb form."""
    lemma_by_tense = {e.morph.tense: e.lemma for e in forms.get_readings(word) if e.pos == "VERB"}
    if Tense.PRESENT_PARTICIPLE in lemma_by_tense:  # "volant"
        return Lexeme(word, "ADJ", inflection_model=("", "petit"))
    lemma = lemma_by_tense.get(Tense.PAST_PARTICIPLE) or lemma_by_tense.get(Tense.INFINITIVE)
    return Lexeme(lemma, "VERB") if lemma else None


def _parse_inflected_noun(forms: Forms, entry: LexiconEntry) -> Lexeme:
    word, lemma, pos, morph = entry
    usual_entry = forms.inflect_lemma(lemma, pos, morph)
    if usual_entry and len(usual_entry.form) > len(word) + 1:  # "labo" is filed under "laboratoire"
        model = "maison" if morph.gender == "f" else "jardin"
        return Lexeme(word.removesuffix("s"), pos, inflection_model=("", model))
    # Lefff gives a singular even to "funérailles", but nobody writes it.
    has_rare_singular = morph.number == "p" and forms.get_zipf(lemma) < forms.get_zipf(word) - 1.5
    number = "p" if has_rare_singular or word in _PLURAL_ONLY_NOUNS else ""
    return Lexeme(
        lemma, pos, required_morph=Morph(gender="f" if morph.gender == "f" else "", number=number)
    )


def guess_lexeme(citation: str, pos: str) -> Lexeme | None:
    """Parse a word that the lexicon lacks, assuming that it inflects regularly."""
    text = " ".join(fold_word(citation).split())
    match = _VERB_PHRASE_PATTERN.fullmatch(text)
    if not match or not text[-1].isalpha():
        return None
    if pos == "ADV" or (pos == "ADJ" and text.endswith(("a", "o", "y"))):
        return Lexeme(text, "")
    head, *after = (
        match[3] + match[4] if pos == "VERB" else _LEADING_ARTICLE_PATTERN.sub("", text)
    ).split()
    for ending, lemma in (model.split(":") for model in _INFLECTION_MODELS[pos].split()):
        if head.endswith(ending):
            is_pronominal = pos == "VERB" and bool(match[1])
            return Lexeme(
                head, pos, (), tuple(after), is_pronominal, inflection_model=(ending, lemma)
            )
    return None


def inflect_adjective(forms: Forms, word: str, gender: str, number: str) -> str | None:
    """Inflect any form of an adjective or a participle for `gender` and `number`."""
    if word in INVARIABLE_COLOURS:
        return word
    readings = [
        e
        for e in forms.get_readings(word)
        if e.pos == "ADJ" or e.morph.tense == Tense.PAST_PARTICIPLE
    ]
    for _, lemma, pos, morph in sorted(readings, key=lambda entry: entry.morph.tense):
        if entry := forms.inflect_lemma(lemma, pos, Morph(morph.tense, "", gender, number)):
            return entry.form
    # "lausannois", "malgracieux" and "géolocalisée" are in no list, but are regular.
    if not forms.get_readings(word) and (match := _EUX_ADJECTIVE_PATTERN.fullmatch(word)):
        return match[1] + ("x" if gender == "m" else "ses" if number == "p" else "se")
    if not forms.get_readings(word) and (match := _REGULAR_ADJECTIVE_PATTERN.fullmatch(word)):
        form = match[1] + ("" if gender == "m" else "ne" if match[1].endswith("en") else "e")
        return form + "s" if number == "p" and not form.endswith("s") else form
    return None


def inflect_noun_phrase(
    forms: Forms, noun: Lexeme, head: LexiconEntry, gender: str, number: str
) -> list[str]:
    """Return the words of `noun` around its inflected `head`.

    Adjectives and an apposed noun agree with the head; a complement is invariable.
    """
    # "La plus grande partie", "un bel homme".
    is_masculine_singular = (gender, number) == ("m", "s")
    words = [
        word
        if word == "plus" or (is_masculine_singular and word in PRECONSONANTAL_FORMS)
        else inflect_adjective(forms, word, gender, number) or word
        for word in noun.words_before
    ] + [head.form]
    for index, word in enumerate(noun.words_after):
        if word in PREPOSITIONS - {"et"} or "'" in word:
            return [*words, *noun.words_after[index:]]
        if head.form != noun.head and word != "et":
            apposition = forms.inflect_lemma(word, "NOUN", Morph(number=number))
            word = inflect_adjective(forms, word, gender, number) or (
                apposition.form if apposition else word
            )
        words.append(word)
    return words


def inflect_adjective_phrase(
    forms: Forms, adjective: Lexeme, gender: str, number: str
) -> list[str] | None:
    """Return the words of `adjective` for `gender` and `number`, or None if it has no such form."""
    if not adjective.pos:
        adverb, _, participle = adjective.head.partition(" ")
        if adverb in ("bien", "mal") and participle.endswith("é"):  # "mal luné"
            return [adverb, participle + "e" * (gender == "f") + "s" * (number == "p")]
        return [adjective.head]
    tense = Tense.PAST_PARTICIPLE if adjective.pos == "VERB" else ""
    head = adjective.inflect_head(forms, Morph(tense, "", gender, number))
    after = list(adjective.words_after)
    if len(after) == 2 and after[0] == "et":  # "sain et sauf"
        after[1] = inflect_adjective(forms, after[1], gender, number) or after[1]
    return [*adjective.words_before, head.form, *after] if head else None
