"""Derive a word's lemma and morphology from its CATTEX tag, following FreEM LPM's conventions."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from motjuste.lexicon.forms import LexiconEntry, Morph, Tense
from motjuste.normalisation.keys import modernise_glyphs, to_skeleton
from motjuste.tagging import cattex
from motjuste.tagging.disambiguation import compute_lemma_prior, get_candidate_entries
from motjuste.tagging.early_modern.analogy import guess_entries
from motjuste.tagging.early_modern.layer import CorpusConventions
from motjuste.tagging.early_modern.unknown_words import ProxyWord, ProxyWordFinder
from motjuste.tagging.features import get_bare_form
from motjuste.tagging.numerals import is_roman_numeral
from motjuste.tagging.tag_scores import TagScores, get_morph_columns

OPEN_CLASS_TAGS = ("NOMcom", "NOMpro", "ADJqua", *cattex.TENSES_BY_VERB_TAG)
# Function words that the corpus lacks.
_FUNCTION_WORD_LEMMAS = {
    form: lemma
    for lemma, forms in {
        "lequel": "lequel laquelle lesquels lesquelles", "à_lequel": "auquel auxquels auxquelles",
        "de_lequel": "duquel desquels desquelles",
        "celui-ci": "celui-ci celle-ci ceux-ci celles-ci",
        "celui-là": "celui-là celle-là ceux-là celles-là", "on": "l'on", "…": "…",
    }.items()
    for form in forms.split()
}  # fmt: skip
# Spellings that stand for another word under one part of speech.
_FULL_FORMS = {
    ("NOUN", "m"): "monsieur", ("NOUN", "mr"): "monsieur", ("NOUN", "mm"): "messieurs",
    ("NOUN", "mme"): "madame", ("NOUN", "mlle"): "mademoiselle", ("VERB", "ha"): "a",
}  # fmt: skip
_SINGULAR_BY_TITLE = {"mesdames": "madame", "mesdemoiselles": "mademoiselle"}
# A noun may use an adjective's entries, and conversely: "la cruelle".
_FALLBACK_POS = {"NOUN": "ADJ", "ADJ": "NOUN"}
_PARTICIPLE_AGREEMENT_SUFFIX = re.compile("(?<=ant)e?s?$")
# The network favours the indicative, which would make "aille" a form of ailler.
_VERB_PRIOR_WEIGHT = 2.5
# The approximate accuracy of a lemma derived from a respelling, and from an ending.
_RESPELLING_CONFIDENCE, _GUESS_CONFIDENCE = 0.85, 0.55


class LemmaCandidate(NamedTuple):
    """A possible lemma and morphology of a word.

    `confidence` is lower for a guess. Its score is `prior` plus the tag scores at `score_columns`.
    """

    lemma: str
    morph: str
    confidence: float = 1.0
    prior: float = 0.0
    score_columns: tuple[int, ...] = ()


class Lemmatiser:
    """Find the lemma and morphology of Early Modern words whose CATTEX tag is known."""

    def __init__(self, proxy_finder: ProxyWordFinder, conventions: CorpusConventions) -> None:
        self._proxy_finder, self._feature_extractor = proxy_finder, proxy_finder.feature_extractor
        self._conventions = conventions
        # A function word keeps its lemma under a tag that the corpus never gives it.
        self._default_lemma_by_form = {
            key.partition(" ")[2]: lemma for key, (lemma, morphs) in conventions.items() if morphs
        }
        self.get_candidates = lru_cache(maxsize=20_000)(self._compute_candidates)

    def select_best_candidate(self, word: str, tag: str, tag_scores: TagScores) -> LemmaCandidate:
        """Return the candidate for `word` and `tag` that `tag_scores` supports best."""
        candidates, get_score = self.get_candidates(word, tag), tag_scores.__getitem__
        if len(candidates) == 1:
            return candidates[0]
        return max(
            candidates,
            key=lambda candidate: candidate.prior + sum(map(get_score, candidate.score_columns)),
        )

    def _compute_candidates(self, word: str, tag: str) -> list[LemmaCandidate]:
        word, proxy = modernise_glyphs(word), self._proxy_finder.find_proxy(word)
        form = get_bare_form(self._feature_extractor.get_lexicon_spelling(proxy.word))
        lemma, morphs = self._conventions.get(f"{tag} {form}", ("", ""))
        lemma = word if is_roman_numeral(word) else proxy.lemma or lemma
        if morphs:
            return [
                LemmaCandidate(
                    lemma,
                    morph,
                    proxy.confidence,
                    0,
                    get_morph_columns(cattex.parse_morph(tag, morph)),
                )
                for morph in morphs.split()
            ]
        if tag == "NOMpro":
            corpus_lemma = self._conventions.get(
                f"{tag} {self._feature_extractor.get_lexicon_spelling(word)}", ("", "")
            )[0]
            lemma = (
                word
                if is_roman_numeral(word)
                else corpus_lemma or self._get_name_lemma(word, proxy)
            )
            entries, confidence = [LexiconEntry(form, lemma, "PROPN", Morph(number="s"))], 1.0
        elif tag in OPEN_CLASS_TAGS:
            entries, confidence = next(
                source for source in self._iter_entry_sources(word, form, tag) if source[0]
            )
        else:
            entries, confidence = [self._build_function_word_entry(form, tag)], 1.0
        return [
            LemmaCandidate(
                lemma or entry.lemma,
                cattex.format_morph(tag, morph),
                1.0 if lemma else min(confidence, proxy.confidence),
                compute_lemma_prior(self._feature_extractor, entry)
                * (_VERB_PRIOR_WEIGHT if entry.pos == "VERB" else 1),
                get_morph_columns(morph),
            )
            for entry in entries
            for morph in _expand_morph(entry.morph, tag)
        ]

    def _look_up_entries(
        self, form: str, pos: str, tenses: tuple[Tense, ...] = ()
    ) -> list[LexiconEntry]:
        stem = (
            _PARTICIPLE_AGREEMENT_SUFFIX.sub("", form)
            if tenses == (Tense.PRESENT_PARTICIPLE,)
            else form
        )
        entries = [
            entry
            for entry in get_candidate_entries(self._feature_extractor, stem)
            if entry.pos == pos
        ]
        if stem != form:  # "charmantes" is of charmer
            gender = "f" if "e" in form[-2:] else "m"
            number = "p" if form[-1] == "s" else "s"
            morph = Morph(Tense.PRESENT_PARTICIPLE, "", gender, number)
            return [
                entry._replace(morph=morph)
                for entry in entries
                if entry.morph.tense == Tense.PRESENT_PARTICIPLE
            ]
        return [entry for entry in entries if not tenses or entry.morph.tense in ("", *tenses)]

    def _fix_feminine_lemma(self, entry: LexiconEntry) -> LexiconEntry:
        """Give a feminine noun its own lemma where FreEM LPM does.

        Lefff lists "comtesse" under comte, and "l'arrivée" under arrivé.
        """
        if entry.morph.gender != "f":
            return entry
        singular = _SINGULAR_BY_TITLE.get(entry.form, entry.form.removesuffix("s"))
        is_title = entry.lemma == "monsieur" or singular.endswith(("esse", "trice"))
        has_own_lemma = is_title or self._look_up_entries(
            entry.form, "VERB", (Tense.PAST_PARTICIPLE,)
        )
        return entry._replace(lemma=singular) if has_own_lemma else entry

    def _iter_entry_sources(
        self, word: str, form: str, tag: str
    ) -> Iterator[tuple[list[LexiconEntry], float]]:
        """Yield lists of entries that suit `tag`, each with its confidence, most reliable first."""
        pos, tenses = cattex.get_upos(tag), cattex.TENSES_BY_VERB_TAG.get(tag, ())
        entries = self._look_up_entries(_FULL_FORMS.get((pos, form), form), pos, tenses)
        yield list(map(self._fix_feminine_lemma, entries)) if pos == "NOUN" else entries, 1.0
        yield self._look_up_entries(form, _FALLBACK_POS.get(pos, "")), 1.0
        original_form = get_bare_form(self._feature_extractor.get_lexicon_spelling(word))
        for respelled_form, _ in self._proxy_finder.respeller.find_respellings(original_form):
            yield self._look_up_entries(respelled_form, pos, tenses), _RESPELLING_CONFIDENCE
        if tenses:
            yield (
                [e._replace(morph=Morph()) for e in self._look_up_entries(form, pos)],
                _GUESS_CONFIDENCE,
            )
        yield (
            guess_entries(original_form, pos, tenses, self._feature_extractor.forms),
            _GUESS_CONFIDENCE,
        )

    def _build_function_word_entry(self, form: str, tag: str) -> LexiconEntry:
        pos = cattex.get_upos(tag)
        is_inflected = pos in ("ADJ", "DET", "PRON") or tag.startswith("PRE.")
        entries = [e for e in get_candidate_entries(self._feature_extractor, form) if is_inflected]
        entries.sort(key=lambda entry: (entry.pos != pos, entry.pos != "ADJ"))
        morph = entries[0].morph if entries else Morph()
        lexicon_lemma = next((e.lemma for e in entries if e.pos in ("ADJ", "DET")), form)
        return LexiconEntry(
            form,
            _FUNCTION_WORD_LEMMAS.get(form) or self._default_lemma_by_form.get(form, lexicon_lemma),
            pos,
            morph,
        )

    def _get_name_lemma(self, word: str, proxy: ProxyWord) -> str:
        # "Gréce" is Grèce, but "Orléans" keeps the accent that the lexicon lacks.
        has_same_skeleton = to_skeleton(proxy.word.lower()) == to_skeleton(word.lower())
        for spelling in (
            word,
            proxy.word if has_same_skeleton and not proxy.word.isascii() else word,
        ):
            form = self._feature_extractor.get_lexicon_spelling(spelling)
            entries = get_candidate_entries(self._feature_extractor, form)
            if any(entry.pos == "PROPN" for entry in entries):
                is_single_case = spelling.isupper() or spelling.islower()
                return form.title() if is_single_case else form[0].upper() + spelling[1:]
            # "les Romains"
            if spelling == word and any(e.pos == "ADJ" and e.lemma + "s" == form for e in entries):
                word = word[:-1]
        return word.title() if word.isupper() else word[0].upper() + word[1:]


def _expand_morph(morph: Morph, tag: str) -> list[Morph]:
    """Return every value of the fields that the form leaves open: the gender of "triste"."""
    if tag == "VERcjg":
        return [
            Morph(tense, person, "", number)
            for tense in ((morph.tense,) if morph.tense else cattex.TENSES_BY_VERB_TAG[tag])
            for person in morph.person or "123"
            for number in morph.number or "sp"
        ]
    if tag in ("NOMcom", "NOMpro", "ADJqua", "VERppe"):
        genders, numbers = morph.gender or "mf", morph.number or "sp"
        return [Morph("", "", gender, number) for gender in genders for number in numbers]
    return [morph._replace(tense="")]
