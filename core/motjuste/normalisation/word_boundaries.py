"""Candidates for a space or hyphen between two tokens: keep it, swap it or remove it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log1p

from motjuste.normalisation.key_analysis import KeyAnalysis, SpellingCandidate
from motjuste.normalisation.mlp import create_float_packer, hash_feature
from motjuste.normalisation.tokenisation import TokenisedParagraph
from motjuste.normalisation.vocabulary import NormaliserVocabulary, WordFeatures
from motjuste.text.words import parse_word_set

NO_SEPARATOR = ""
_ENCLITICS = parse_word_set(
    "je tu il ils elle elles on nous vous ce moi toi lui leur le les la en y t t'"
)
_SUFFIXES = parse_word_set("là ci même mêmes")
_pack_boundary_features, _pack_candidate_features = create_float_packer(6), create_float_packer(8)


@dataclass(slots=True)
class AmbiguousBoundary:
    """A gap that may change. Its first candidate is itself; NO_SEPARATOR gives `joined_word`.

    Editors' decisions are counted under `count_keys`: between both words, after the first word, and
    before the second word.
    """

    candidates: list[SpellingCandidate]
    joined_word: str
    count_keys: tuple[str, str, str]
    dense_features: bytes


class BoundaryCandidateGenerator:
    """Find the ambiguous token boundaries of a paragraph and compute their features."""

    def __init__(self, vocabulary: NormaliserVocabulary) -> None:
        self._vocabulary = vocabulary
        self._build_cached = lru_cache(maxsize=5_000)(self._build_boundary)

    def find_ambiguous(
        self, paragraph: TokenisedParagraph, analyses: Sequence[KeyAnalysis]
    ) -> Iterator[tuple[int, AmbiguousBoundary]]:
        """Yield each ambiguous boundary, after the index of the token that follows it."""
        _, tokens, gaps = paragraph
        spelling_counts, forms = self._vocabulary.statistics.spelling_counts, self._vocabulary.forms
        for index in range(1, len(tokens)):
            previous_token, token, gap = tokens[index - 1], tokens[index], gaps[index]
            if previous_token.is_fixed or token.is_fixed or gap not in (" ", "-"):
                continue
            left, right = analyses[index - 1].last_word, analyses[index].first_word
            may_swap = (
                gap == "-"
                or (right.text in _ENCLITICS and "VERB" in left.grammar)
                or right.text in _SUFFIXES
                or right.text in analyses[index - 1].compound_continuations
            )
            joined_counts = spelling_counts.get(previous_token.key + token.key)
            joined_word = max(joined_counts, key=joined_counts.__getitem__) if joined_counts else ""
            if not joined_word.isalpha():
                concatenation = left.text + right.text
                joined_word = concatenation if concatenation in forms else ""
            if may_swap or joined_word:
                yield index, self._build_cached(left, gap, right, may_swap, joined_word)

    def _build_boundary(
        self, left: WordFeatures, gap: str, right: WordFeatures, may_swap: bool, joined_word: str
    ) -> AmbiguousBoundary:
        vocabulary, counts = self._vocabulary, self._vocabulary.statistics.counts
        separators = [gap, " " if gap == "-" else "-"] if may_swap else [gap]
        words = {
            separator: vocabulary.get_word(left.text + separator + right.text)
            for separator in separators
        }
        if joined_word:
            words[NO_SEPARATOR] = vocabulary.get_word(joined_word)
        count_keys = f"{left.text}{gap}{right.text}>", f"{left.text}{gap}*>", f"*{gap}{right.text}>"
        counts_by_separator = [
            [counts.get(count_key + separator, 0) for count_key in count_keys]
            for separator in words
        ]
        totals = list(map(sum, zip(*counts_by_separator, strict=True)))
        occurrence_count = sum([word.occurrence_count for word in words.values()])
        candidates = []
        for (separator, word), decision_counts in zip(
            words.items(), counts_by_separator, strict=True
        ):
            dense_features = _pack_candidate_features(
                log1p(decision_counts[0]) / 3,
                *[
                    count / (total + 0.5)
                    for count, total in zip(decision_counts, totals, strict=True)
                ],
                log1p(word.occurrence_count) / 3,
                word.occurrence_count / (occurrence_count + 0.5),
                word.text in vocabulary.forms,
                word.zipf / 4,
            )
            first, last = (left, right) if separator == " " else (word, word)
            feature_ids = (hash_feature(f"gap {gap}>{separator}"),)
            candidates.append(
                SpellingCandidate(separator, first, last, True, feature_ids, dense_features)
            )
        scaled_counts = [log1p(count) / 3 for count in (*totals, occurrence_count)]
        return AmbiguousBoundary(
            candidates,
            joined_word,
            count_keys,
            _pack_boundary_features(*scaled_counts, left.zipf / 4, right.zipf / 4),
        )
