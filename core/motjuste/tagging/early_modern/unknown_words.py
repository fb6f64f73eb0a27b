"""Choose the proxy that the tagger receives for a word that is unknown after normalisation."""

from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from motjuste.normalisation.keys import modernise_glyphs
from motjuste.tagging.early_modern.archaisms import ARCHAISMS, Archaism
from motjuste.tagging.early_modern.respelling import Respeller
from motjuste.tagging.features import WordFeatureExtractor
from motjuste.tagging.numerals import spell_roman_ordinal
from motjuste.text.letters import copy_case, fold_word

# A capitalised word may be a name: "Yver" is read as hiver, but "Lucerne" not as lucarne.
_MAX_CAPITALISED_COST, _MIN_CAPITALISED_ZIPF = 0.65, 3.0
_RESPELLING_CONFIDENCE = 0.93
_ORDINAL_PROXY = "troisième"


class ProxyWord(NamedTuple):
    """The known `word` to tag instead of an unknown one.

    A non-empty `lemma` or `tag` overrides that of `word`. `confidence` is the guess's accuracy.
    """

    word: str
    lemma: str = ""
    tag: str = ""
    confidence: float = 1.0


class ProxyWordFinder:
    """Find proxy words among the archaisms and the respellings.

    `trained_features` holds the network's features, which include some words that the lexicon
    lacks.
    """

    def __init__(
        self, feature_extractor: WordFeatureExtractor, trained_features: Container[str]
    ) -> None:
        self.feature_extractor, self._trained_features = feature_extractor, trained_features
        self.respeller = Respeller(feature_extractor.forms)
        self.find_proxy = lru_cache(maxsize=20_000)(self._find_proxy_uncached)

    def is_known_word(self, form: str, is_capitalised: bool) -> bool:
        """Return whether the lexicon or the network knows `form`; names need `is_capitalised`."""
        entry_matches = (
            is_capitalised or entry.pos != "PROPN"
            for entry in self.feature_extractor.get_entries(form)
        )
        return any(entry_matches) or f"word={form}" in self._trained_features

    def _find_proxy_uncached(self, word: str) -> ProxyWord:
        # A spelling that the user has kept still has its long s.
        word = modernise_glyphs(word)
        if fold_word(word) in ARCHAISMS:
            return _build_proxy(word, fold_word(word))
        is_capitalised = word[0].isupper()
        form = self.feature_extractor.get_lexicon_spelling(word)
        if self.is_known_word(form, is_capitalised):
            return ProxyWord(word)
        if ordinal := spell_roman_ordinal(word):
            return ProxyWord(_ORDINAL_PROXY, ordinal, "ADJord")
        if len(form) < 3 or not form[0].isalpha():
            return ProxyWord(word)
        for respelled_form, cost in self.respeller.find_respellings(form):
            is_likely = (
                cost <= _MAX_CAPITALISED_COST
                and self.feature_extractor.forms.get_zipf(respelled_form) > _MIN_CAPITALISED_ZIPF
            )
            is_known = respelled_form in ARCHAISMS or self.is_known_word(
                respelled_form, is_capitalised
            )
            if is_known and (is_likely or not is_capitalised):
                return _build_proxy(word, respelled_form, _RESPELLING_CONFIDENCE)
        return ProxyWord(word)


def _build_proxy(word: str, form: str, confidence: float = 1.0) -> ProxyWord:
    """Return the proxy for `word` read as `form`, an archaism or a word of the lexicon."""
    modern, lemma, tag = ARCHAISMS.get(form, Archaism(form))
    return ProxyWord(copy_case(word, modern), lemma, tag, confidence)
