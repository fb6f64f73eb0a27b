"""Line-by-line analysis of a text, cached so that only edited lines are analysed again."""

import re
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from sys import intern
from typing import TYPE_CHECKING, NamedTuple

from motjuste.lexicon.forms import Forms
from motjuste.proofreading.idioms import find_idiom
from motjuste.proofreading.lemmatiser import HeuristicLemmatiser
from motjuste.proofreading.masking import find_address_spans, find_markup_spans, mask_spans
from motjuste.proofreading.repetitions import LemmaOccurrence, LineAnalysis, is_word
from motjuste.proofreading.spell_checker import SpellChecker
from motjuste.text.edits import Span
from motjuste.text.words import iter_token_spans

if TYPE_CHECKING:
    from motjuste.normalisation.normaliser import Normaliser

# Enough for a few volumes. Beyond it, the older cache generation is evicted.
_MAX_CACHED_CHARACTER_COUNT = 20_000_000
_LINE_END_HYPHEN_PATTERN = re.compile(r"\w[-\u2010¬⸗\u00ad][ \t]*$")


class TextLines(NamedTuple):
    """Consecutive lines of a text, each with its terminator.

    `fences` holds the code fence lines above them, or None outside Markdown. `may_wrap` is true if
    a sentence can continue on the next line, as in plain text; otherwise each line is a paragraph.
    """

    lines: Sequence[str]
    period: str = "modern"
    fences: Sequence[str] | None = None
    may_wrap: bool = True


class _LineCacheKey(NamedTuple):
    """A line's cache key. `continues_word` is true if the previous line ends in mid-word."""

    text: str
    continues_word: bool
    period: str
    corrections_hash: int


class LineAnalyser:
    """Tokenise, lemmatise and spell-check lines, and cache the results.

    `load_normaliser` is called only for period text. `analysed_line_count` counts cache misses.
    """

    def __init__(self, forms: Forms, load_normaliser: Callable[[], "Normaliser"]) -> None:
        self.forms, self.analysed_line_count = forms, 0
        self._spell_checker = SpellChecker(forms)
        self._lemmatiser, self._load_normaliser = HeuristicLemmatiser(forms), load_normaliser
        self._current_cache: dict[_LineCacheKey, LineAnalysis] = {}
        self._previous_cache: dict[_LineCacheKey, LineAnalysis] = {}
        self._cached_character_count = 0

    def analyse_lines(
        self, text: TextLines, corrections: Mapping[str, str] | None = None
    ) -> list[LineAnalysis]:
        """Return the analysis of each line of `text`.

        `corrections` override the normaliser, and the words in their keys are never unknown.
        """
        corrections = corrections or {}
        key_suffix = text.period, hash(tuple(corrections.items()))
        keys = (_LineCacheKey(*line, *key_suffix) for line in _iterate_prose_lines(text))
        return [
            self._current_cache.get(key) or self._analyse_and_cache(key, corrections)
            for key in keys
        ]

    def _analyse_and_cache(
        self, key: _LineCacheKey, corrections: Mapping[str, str]
    ) -> LineAnalysis:
        if self._cached_character_count > _MAX_CACHED_CHARACTER_COUNT:
            self._previous_cache, self._current_cache, self._cached_character_count = (
                self._current_cache,
                {},
                0,
            )
        self._cached_character_count += len(key.text)
        self._current_cache[key] = analysis = self._previous_cache.get(key) or self._analyse_line(
            key, corrections
        )
        return analysis

    def _analyse_line(self, key: _LineCacheKey, corrections: Mapping[str, str]) -> LineAnalysis:
        self.analysed_line_count += 1
        text, is_modern = mask_spans(key.text, find_address_spans(key.text)), key.period == "modern"
        spans, words = (
            _tokenise_text(text) if is_modern else self._tokenise_period_text(text, corrections)
        )
        word_indices = [0, *accumulate(map(is_word, words))]
        # A fragment of a word hyphenated across lines is neither spell-checked nor lemmatised.
        fragment_indices = {0} if key.continues_word else set()
        if _has_line_end_hyphen(key.text):
            fragment_indices |= {len(words) - 2, len(words) - 1}
        occurrences, unknown_spans = [], []
        for index, (lemma, starts_sentence) in enumerate(self._lemmatiser.lemmatise_tokens(words)):
            if index in fragment_indices:
                continue
            if lemma:
                lemma = find_idiom(self.forms, words, index) or lemma
                occurrences.append(LemmaOccurrence(*spans[index], word_indices[index], lemma))
            elif self._spell_checker.is_unknown(words[index], starts_sentence and is_modern):
                unknown_spans.append(spans[index])
        if unknown_spans and not is_modern:
            unknown_spans = self._filter_unattested(text, unknown_spans, corrections)
        token_offsets = array("I", chain.from_iterable(spans))
        return LineAnalysis(
            word_indices[-1],
            tuple(occurrences),
            tuple(unknown_spans),
            tuple(map(intern, words)),
            token_offsets,
        )

    def _tokenise_period_text(
        self, text: str, corrections: Mapping[str, str]
    ) -> tuple[list[Span], list[str]]:
        """Return each token's span in the period `text`, and its modern spelling."""
        from motjuste.normalisation.modernised import ModernisedText

        modernised = ModernisedText(
            text, normaliser=self._load_normaliser(), corrections=corrections
        )
        spans, words = _tokenise_text(modernised.text)
        original_spans = [Span(*map(modernised.to_original_offset, span)) for span in spans]
        return original_spans, list(map(self._lowercase_common_noun, words))

    def _lowercase_common_noun(self, word: str) -> str:
        """Lowercase a common noun, which early printers often capitalise: "la Princeſſe"."""
        pos_tags = (
            {entry.pos for entry in self.forms.get_readings(word)} if word[1:].islower() else ()
        )
        return word.lower() if "NOUN" in pos_tags and "PROPN" not in pos_tags else word

    def _filter_unattested(
        self, text: str, word_spans: list[Span], corrections: Mapping[str, str]
    ) -> list[Span]:
        """Return the spans of words that are neither attested nor in `corrections`."""
        from motjuste.normalisation.keys import to_lookup_key

        is_attested = self._load_normaliser().get_predictor("modernised").is_word
        correction_keys = _compute_correction_keys(tuple(corrections))
        keyed_spans = ((span, to_lookup_key(text[slice(*span)])) for span in word_spans)
        return [
            span for span, key in keyed_spans if key not in correction_keys and not is_attested(key)
        ]


@lru_cache(maxsize=1)
def _compute_correction_keys(forms: tuple[str, ...]) -> frozenset[str]:
    from motjuste.normalisation.keys import to_lookup_key

    return frozenset(to_lookup_key(word) for form in forms for word in _tokenise_text(form)[1])


def _tokenise_text(text: str) -> tuple[list[Span], list[str]]:
    spans = list(iter_token_spans(text))
    return spans, [text[start:end] for start, end in spans]


def _has_line_end_hyphen(line: str) -> bool:
    return bool(_LINE_END_HYPHEN_PATTERN.search(line[-20:]))


def _iterate_prose_lines(text: TextLines) -> Iterator[tuple[str, bool]]:
    """Yield each line with its markup masked, and whether it continues a hyphenated word."""
    markup_spans = {} if text.fences is None else find_markup_spans(text.lines, text.fences)
    continues_word = False
    for index, line in enumerate(text.lines):
        yield (
            mask_spans(line, markup_spans[index]) if index in markup_spans else line,
            continues_word,
        )
        continues_word = _has_line_end_hyphen(line)
