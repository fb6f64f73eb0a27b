"""Fast lemmatisation of content words, from the lexicon and the previous word.

The tagger would take minutes on a novel and would reveal few more repetitions: the previous word is
enough to distinguish "la porte" from "il porte".
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from motjuste.lexicon.forms import SUBJUNCTIVE_TENSES, Forms, LexiconEntry, Tense
from motjuste.tagging.features import WordFeatureExtractor, get_bare_form
from motjuste.tagging.target import OPEN_CLASSES
from motjuste.text.words import parse_word_set


class ContentLemma(NamedTuple):
    """The lemma of a content word.

    `zipf` is log10 of its occurrences per billion words, summed over all its forms.
    """

    text: str
    pos: str
    zipf: float


class ContextCue(Enum):
    """What the previous token predicts about the next one."""

    SENTENCE_START = auto()
    NEUTRAL = auto()
    AFTER_INITIAL = auto()
    NOUN = auto()
    EPITHET = auto()
    NOUN_OR_INFINITIVE = auto()
    VERB = auto()
    PARTICIPLE = auto()


_CUE_BY_TOKEN = {
    **dict.fromkeys('.!?…:—–―«“"-', ContextCue.SENTENCE_START),
    "...": ContextCue.SENTENCE_START,
    **dict.fromkeys(
        parse_word_set(
            """le la les l' un une des du au aux ce cet cette ces mon ma mes ton ta tes son sa ses
            notre nos votre vos leur leurs chaque quelque quelques plusieurs aucun aucune quel
            quelle quels quelles deux trois quatre cinq dix cent mille en dans sur sous avec
            vers chez"""
        ),
        ContextCue.NOUN,
    ),
    **dict.fromkeys(parse_word_set("à de pour par sans"), ContextCue.NOUN_OR_INFINITIVE),
    **dict.fromkeys(
        parse_word_set("je tu il elle on nous vous ils elles ne me te se y lui qui"),
        ContextCue.VERB,
    ),
}
# Pronouns after a subject, and otherwise articles: "il la porte", "la porte".
_CLITICS = parse_word_set("le la les l' leur en")
# These may separate an auxiliary from its participle.
_NEGATIONS = parse_word_set("pas plus jamais point bien déjà toujours")
# Never reported as repetitions, whatever their other parts of speech.
_FUNCTION_WORDS = parse_word_set(
    """ne pas point plus moins très trop peu bien tout toute tous toutes même mêmes autre autres
    si aussi ainsi non oui là ici ci où comme que y en tel telle tels telles tant autant quel
    quelle quels quelles quelque quelques un une deux trois quatre cinq six sept huit dix cent
    mille quoi rien moi soi mme mmes mlle parce tandis quant est a as ai être avoir
    oh ah eh hé heu tantôt"""
)
# Content words only after a determiner: "un monsieur", but "Oui, monsieur".
_FORMS_OF_ADDRESS = parse_word_set("monsieur messieurs madame mesdames mademoiselle mesdemoiselles")
_PRENOMINAL_ADJECTIVES = parse_word_set("beau bon grand gros jeune joli long nouveau petit vieux")
_CLOSED_CLASSES = {"DET", "PRON", "ADP", "CCONJ", "SCONJ", "AUX", "INTJ"}
# Added to the citation form's frequency: an infinitive is a small share of a verb's occurrences.
_INFLECTION_ZIPF_BONUS = {"VERB": 0.5, "NOUN": 0.15, "ADJ": 0.25}
_MIN_ZIPF = 2.0
_STRONG_BONUS, _WEAK_BONUS = 3.0, 0.8


def _compute_context_bonus(entry: LexiconEntry, cue: ContextCue) -> float:
    """Return the score bonus of `entry` after `cue`, in log-frequency units."""
    tense, person, _, _ = entry.morph
    is_nominal = entry.pos in ("NOUN", "ADJ") and not tense
    is_finite = entry.pos == "VERB" and bool(person)
    is_infinitive = tense == Tense.INFINITIVE
    is_adjectival = entry.pos == "ADJ" or tense == Tense.PAST_PARTICIPLE
    # "portes" and "fils" are seldom verbs, except after a pronoun.
    rare_verb_penalty = _WEAK_BONUS * (is_finite and (person != "3" or tense in SUBJUNCTIVE_TENSES))
    match cue:
        case ContextCue.NOUN:
            is_prenominal = tense == Tense.PRESENT_PARTICIPLE or (
                entry.pos == "ADJ" and entry.lemma in _PRENOMINAL_ADJECTIVES
            )
            return _STRONG_BONUS * is_nominal + _WEAK_BONUS * is_prenominal - rare_verb_penalty
        case ContextCue.EPITHET:
            return (
                _WEAK_BONUS * is_adjectival
                - _WEAK_BONUS * (entry.pos == "NOUN")
                - rare_verb_penalty
            )
        case ContextCue.NOUN_OR_INFINITIVE:
            return _STRONG_BONUS * (is_nominal or is_infinitive) + _WEAK_BONUS * is_infinitive
        case ContextCue.VERB:
            return _STRONG_BONUS * (is_finite or is_infinitive) - rare_verb_penalty / 2
        case ContextCue.PARTICIPLE:
            return _STRONG_BONUS * (not is_finite) + _WEAK_BONUS * is_adjectival
    return -rare_verb_penalty


def is_redundant_entry(entry: LexiconEntry, entries: Sequence[LexiconEntry]) -> bool:
    """Return whether `entry` duplicates another of `entries` under a derived lemma.

    The lexicon also lists "jours" as its own lemma, and "fatiguée" under the adjective fatigué.
    """
    other_lemma_entries = [other for other in entries if other.lemma != entry.lemma]
    if entry.pos == "NOUN" and entry.lemma == entry.form:
        is_singular = any(e.lemma == entry.lemma and e.morph.number != "p" for e in entries)
        return not is_singular and any(other.pos == "NOUN" for other in other_lemma_entries)
    if entry.pos == "ADV":  # "va"
        return any(other.lemma == "aller" for other in other_lemma_entries)
    is_participle = entry.pos == "ADJ" and entry.lemma.endswith("é")
    return is_participle and any(
        other.morph.tense == Tense.PAST_PARTICIPLE for other in other_lemma_entries
    )


class HeuristicLemmatiser:
    """Lemmatise content words with the lexicon and one token of left context."""

    def __init__(self, forms: Forms) -> None:
        self._forms = forms
        self._features = WordFeatureExtractor(forms)
        self._lemmatise_cached = lru_cache(maxsize=200_000)(self._lemmatise_token)

    def lemmatise_tokens(self, tokens: Iterable[str]) -> Iterator[tuple[ContentLemma | None, bool]]:
        """Yield the lemma of each token, and whether the token starts a sentence.

        The lemma is None for punctuation, proper nouns, function words and unknown words.
        """
        cue = ContextCue.SENTENCE_START
        for token in tokens:
            starts_sentence = cue is ContextCue.SENTENCE_START
            lemma, cue = self._lemmatise_cached(token, cue)
            yield lemma, starts_sentence

    def _lemmatise_token(
        self, word: str, cue: ContextCue
    ) -> tuple[ContentLemma | None, ContextCue]:
        """Return the lemma of `word` after `cue`, and the cue for the next token."""
        # The full stop of "M. Rousseau" or "J. Martin" does not end a sentence.
        if cue is ContextCue.AFTER_INITIAL and word == ".":
            return None, ContextCue.NEUTRAL
        if word == "MM" or (len(word) == 1 and word.isupper() and word not in "AÀY"):
            return None, ContextCue.AFTER_INITIAL
        if not any(map(str.isalpha, word)):
            # Markdown markers and brackets do not consume the start of a sentence.
            preserves_cue = cue is ContextCue.SENTENCE_START and not word[0].isalnum()
            return None, _CUE_BY_TOKEN.get(word, cue if preserves_cue else ContextCue.NEUTRAL)
        form = get_bare_form(self._features.get_lexicon_spelling(word))
        if word[0] not in "-\u2010\u2011" and form in _CUE_BY_TOKEN:
            return None, cue if cue is ContextCue.VERB and form in _CLITICS else _CUE_BY_TOKEN[form]
        entries = self._forms.get_readings(form)
        pos_tags = {entry.pos for entry in entries}
        is_noun = cue is ContextCue.NOUN and "NOUN" in pos_tags
        if "AUX" in pos_tags and (form in _FUNCTION_WORDS or not is_noun):
            return None, ContextCue.PARTICIPLE
        is_name = word[0].isupper() and (
            cue is not ContextCue.SENTENCE_START or "PROPN" in pos_tags
        )
        # These verb forms are prepositions in other contexts: "il entre", "il a vu".
        is_verb = any(
            (cue is ContextCue.VERB and morph.person)
            or (cue is ContextCue.PARTICIPLE and morph.tense == Tense.PAST_PARTICIPLE)
            for _, _, pos, morph in entries
            if pos == "VERB"
        )
        if (
            form in _FUNCTION_WORDS
            or (form in _FORMS_OF_ADDRESS and not is_noun)
            or len(form) < 2
            or (pos_tags & _CLOSED_CLASSES and not (is_noun or is_verb))
        ):
            return (
                None,
                cue if cue is ContextCue.PARTICIPLE and form in _NEGATIONS else ContextCue.NEUTRAL,
            )
        candidates = [
            e for e in entries if e.pos in OPEN_CLASSES and not is_redundant_entry(e, entries)
        ]
        if is_name or not candidates:
            return None, ContextCue.NEUTRAL
        best_entry = max(candidates, key=lambda entry: self._score_entry(entry, cue))
        pos = "VERB" if best_entry.morph.tense else best_entry.pos
        zipf = max(
            _MIN_ZIPF, self._forms.get_zipf(best_entry.lemma) + _INFLECTION_ZIPF_BONUS.get(pos, 0)
        )
        if cue is ContextCue.NOUN and pos == "ADJ":
            # The noun is still to come: "une grande porte".
            next_cue = ContextCue.NOUN
        else:
            next_cue = ContextCue.EPITHET if pos == "NOUN" else ContextCue.NEUTRAL
        return ContentLemma(best_entry.lemma, pos, zipf), next_cue

    def _score_entry(self, entry: LexiconEntry, cue: ContextCue) -> float:
        pos = "VERB" if entry.morph.tense else entry.pos
        return self._features.get_lemma_frequency(entry.lemma, pos) + _compute_context_bonus(
            entry, cue
        )
