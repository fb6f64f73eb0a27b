"""Context features of each token: its neighbours, and the spelling signals in a window."""

from bisect import bisect_left
from itertools import accumulate
from math import log1p, tanh
from operator import itemgetter

from motjuste.normalisation.candidates import SpellingCandidateGenerator
from motjuste.normalisation.key_analysis import SIGNAL_COUNT, KeyAnalysis
from motjuste.normalisation.keys import ELLIPSIS
from motjuste.normalisation.mlp import create_float_packer
from motjuste.normalisation.tokenisation import TokenisedParagraph
from motjuste.normalisation.vocabulary import WordFeatures

PADDING_WORD = "¶¶"
# The number of tokens on each side whose spelling signals are counted.
_WINDOW_RADIUS = 40
PADDING_LENGTH = 3
_LIKELY_MODERN_SCORE = 1
_CERTAINLY_MODERN_SCORE = 6
_OLD_WORD_WEIGHT = 8
_COMMON_ZIPF = 3.5
_ADVERBS = frozenset(["pas", "point", "bien", "plus", "fort", "si", "trop", "tous", "tout", "mal"])
_LOG_SCALED_COUNTS = [log1p(count) / 2 for count in range(2 * _WINDOW_RADIUS + 2)]
_pack_window_features = create_float_packer(SIGNAL_COUNT + 4)


def _compute_verb_cues(words: list[WordFeatures]) -> list[tuple[WordFeatures, str, str]]:
    """Return, up to each word, the last non-adverb and the last two roles in its sentence."""
    cues, head_word, earlier_role, role = [], words[0], "", "stop"
    for word in words:
        if word.grammar != "ADV" and word.text not in _ADVERBS:
            head_word = word
        if word.role:
            earlier_role = "" if word.role == "stop" else role
            role = word.role
        cues.append((head_word, earlier_role, role))
    return cues


class ContextFeatures:
    """Compute the context features of a paragraph's tokens.

    Each neighbour is represented by its best candidate, so predictions are independent.
    """

    def __init__(
        self,
        paragraph: TokenisedParagraph,
        analyses: dict[str, KeyAnalysis],
        generator: SpellingCandidateGenerator,
        text_period: str | None = None,
    ) -> None:
        self._modernity_prior = _OLD_WORD_WEIGHT if text_period == "modern" else 0
        self._is_old_text = text_period == "early-modern"
        self.tokens, self.gaps = paragraph.tokens, paragraph.gaps
        self.analyses = [
            generator.analyse_fixed_key(t.key) if t.is_fixed else analyses[t.key]
            for t in self.tokens
        ]
        self._vocabulary = generator.vocabulary
        self._statistics = generator.vocabulary.statistics
        padding = [self._vocabulary.get_word(PADDING_WORD)] * PADDING_LENGTH
        self._left_words = padding + [analysis.last_word for analysis in self.analyses]
        self._right_words = [analysis.first_word for analysis in self.analyses] + padding
        self._verb_cues = _compute_verb_cues(self._left_words[PADDING_LENGTH - 1 :])
        self._sentence_end_indices = [
            index for index, word in enumerate(self._right_words) if word.role == "stop"
        ]
        pairs = zip(self.tokens, self.analyses, strict=True)
        self._cumulative_signals = list(
            accumulate([analysis.signals | t.has_old_glyphs for t, analysis in pairs], initial=0)
        )
        self._cumulative_log_ratios = list(
            accumulate([analysis.log_frequency_ratio for analysis in self.analyses], initial=0.0)
        )

    def _summarise_window(self, index: int) -> tuple[bytes, float, int]:
        """Return the window's signal counts and summed log ratio without `index`, and its size."""
        signals, log_ratios = self._cumulative_signals, self._cumulative_log_ratios
        token_count = len(self.tokens)
        start = index - _WINDOW_RADIUS if index > _WINDOW_RADIUS else 0
        end = index + _WINDOW_RADIUS + 1 if index + _WINDOW_RADIUS < token_count else token_count
        signal_counts = signals[end] - signals[start] - signals[index + 1] + signals[index]
        log_ratio = log_ratios[end] - log_ratios[start] - log_ratios[index + 1] + log_ratios[index]
        return signal_counts.to_bytes(SIGNAL_COUNT, "little"), log_ratio, end - start

    def _compute_window_features(self, index: int) -> bytes:
        signals, log_ratio, token_count = self._summarise_window(index)
        end_indices = self._sentence_end_indices
        sentence_end_rank = bisect_left(end_indices, index)
        is_question = (
            sentence_end_rank < len(end_indices)
            and self._right_words[end_indices[sentence_end_rank]].text == "?"
        )
        scaled_counts = itemgetter(*signals, token_count)(_LOG_SCALED_COUNTS)
        return _pack_window_features(
            *scaled_counts, tanh(log_ratio / 8), log_ratio / token_count, is_question
        )

    def _compute_modernity_score(self, index: int) -> float:
        """Return the evidence for modern spelling around `index`, minus that for old spelling."""
        (old_count, modern_count, abbreviation_count, *_), log_ratio, _ = self._summarise_window(
            index
        )
        return (
            self._modernity_prior
            + 2 * modern_count
            - log_ratio
            - _OLD_WORD_WEIGHT * (old_count + abbreviation_count)
        )

    def has_old_spellings(self, index: int) -> bool:
        """Return whether token `index` has an old glyph, or its window an old spelling."""
        (old_count, _, abbreviation_count, *_), _, _ = self._summarise_window(index)
        return self.tokens[index].has_old_glyphs or old_count + abbreviation_count > 0

    def get_neighbours(self, index: int) -> tuple[WordFeatures, WordFeatures]:
        """Return the most likely words before and after token `index`."""
        return self._left_words[index + PADDING_LENGTH - 1], self._right_words[index + 1]

    def _has_accents(self, index: int) -> bool:
        (_, _, _, _, acute_count, grave_count, *_), _, _ = self._summarise_window(index)
        return acute_count + grave_count > 0

    def is_modern_in_context(self, index: int) -> bool:
        """Return whether token `index` is a current spelling in modern text, to be left as is."""
        token = self.tokens[index]
        if token.has_old_glyphs:
            return False
        # Editors always change these, so only the context can preserve "Procter & Gamble...".
        if token.text == ELLIPSIS or (
            token.key == "&" and [t.shape for t in self.tokens[index + 1 : index + 2]] != ["a"]
        ):
            return self._compute_modernity_score(index) > _LIKELY_MODERN_SCORE
        # In a modern text, a capital inside a sentence marks a name: "à la Haye".
        if self._modernity_prior and token.shape == "A" and index:
            follows_stop = self.get_neighbours(index)[0].role == "stop"
            if not (follows_stop or self.has_old_spellings(index)):
                return True
        is_symbol = token.key in ("&", ELLIPSIS)
        is_current = self._modernity_prior > 0 if is_symbol else self.analyses[index].is_current
        # In an old text, "desirs" is the period's spelling, however modern its neighbours are.
        analysis = self.analyses[index]
        if not is_current or (self._is_old_text and analysis.is_typo and token.shape == "a"):
            return False
        modernity = self._compute_modernity_score(index)
        if modernity < 0:
            return False
        # English words also indicate modern text: "the king of the forest".
        nearby_tokens = self.tokens[max(index - PADDING_LENGTH, 0) : index + PADDING_LENGTH + 1]
        words = [
            self._vocabulary.get_word(other.key) for other in nearby_tokens if not other.is_fixed
        ]
        foreign_count = sum(
            [
                word.non_lexicon_zipf > _COMMON_ZIPF
                and word.text not in self._statistics.spelling_counts
                for word in words
            ]
        )
        return modernity + 2 * foreign_count > _CERTAINLY_MODERN_SCORE
