"""Count the spellings and word n-grams of the examples, per cross-validation fold."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from motjuste.lexicon.forms import Forms
from motjuste.normalisation.context_features import PADDING_WORD
from motjuste.normalisation.keys import split_spelling
from motjuste.normalisation.model import CorpusStatistics, SpellingCounts
from motjuste.normalisation.vocabulary import COMMON_WORD_COUNT, STEM_LENGTH, get_grammar_code
from motjuste.training.normaliser.examples import ExampleUse, NormalisationExample, split_into_folds

SpellingPairCounts = Counter[tuple[str, str, bool]]
# In adaptation, each of the user's spellings counts as this many of the base model's.
_USER_SPELLING_WEIGHT = 4
_SIGNIFICANCE_LEVEL = 0.001


def _count_spelling_pairs(examples: Iterable[NormalisationExample]) -> SpellingPairCounts:
    return Counter(
        (token.key, spelling, ExampleUse.INFERRED_SPELLINGS in example.uses)
        for example in examples
        for token, spelling in zip(example.passage.tokens, example.spellings, strict=True)
        if spelling and not token.is_fixed
    )


def _count_ngrams(examples: Iterable[NormalisationExample]) -> Counter[str]:
    """Count the words, stems, bigrams and hyphenated pairs of the normalised text."""
    counts: Counter[str] = Counter()
    for (_, tokens, _), spellings, gaps, *_ in examples:
        words = [PADDING_WORD]
        for token, spelling, gap in zip(tokens, spellings, gaps, strict=True):
            token_words = (
                ["0"] if token.key[0].isdigit() else split_spelling(spelling or "?") or ["-"]
            )
            if gap == "-":
                counts[f"{words[-1]}-{token_words[0]}"] += 1
            words += token_words
        counts.update(words)
        counts.update(f"{word[:STEM_LENGTH]}~" for word in words)
        counts.update(map(" ".join, pairwise([*words, PADDING_WORD])))
    return counts


def _add_class_counts(counts: Counter[str], rare_word_classes: dict[str, str]) -> None:
    """Count each n-gram again, with its rare words replaced by their grammatical class."""
    for ngram, count in list(counts.items()):
        class_ngram = " ".join(rare_word_classes.get(word, word) for word in ngram.split(" "))
        if class_ngram != ngram:
            counts[class_ngram] += count


def _merge_spelling_counts(
    base_counts: dict[str, list[int]], user_counts: dict[str, list[int]]
) -> dict[str, list[int]]:
    """Add the user's spellings of a word to the base's, or replace those if they disagree."""
    preferred_spelling = max(user_counts, key=user_counts.__getitem__)
    base_total = sum(edited_count for edited_count, _ in base_counts.values())
    user_total = sum(edited_count for edited_count, _ in user_counts.values())
    is_compatible = 10 * base_counts.get(preferred_spelling, [0])[0] > base_total
    # Drop a base spelling whose absence from the user's data is statistically significant.
    merged = {
        spelling: counts
        for spelling, counts in base_counts.items()
        if is_compatible
        and (
            spelling in user_counts
            or (1 - counts[0] / base_total) ** user_total > _SIGNIFICANCE_LEVEL
        )
    }
    for spelling, (user_count, _) in user_counts.items():
        edited_count, inferred_count = merged.get(spelling, (0, 0))
        merged[spelling] = [edited_count + _USER_SPELLING_WEIGHT * user_count, inferred_count]
    return merged


class FoldCounts:
    """The counts of each fold, added to those of the `base` model when adapting one."""

    def __init__(
        self, examples: Sequence[NormalisationExample], forms: Forms, base: CorpusStatistics | None
    ) -> None:
        self._base_statistics = base or CorpusStatistics({}, {}, {}, 0)
        self._spelling_counts = list(
            map(
                _count_spelling_pairs,
                split_into_folds(
                    examples, ExampleUse.EDITED_SPELLINGS | ExampleUse.INFERRED_SPELLINGS
                ),
            )
        )
        self.ngram_counts = list(
            map(_count_ngrams, split_into_folds(examples, ExampleUse.NGRAM_COUNTS))
        )
        total_counts: Counter[str] = sum(self.ngram_counts, Counter())
        word_counts = {
            word: count
            for word, count in total_counts.items()
            if " " not in word and word[-1] != "~"
        }
        self._token_count = self._base_statistics.token_count + sum(word_counts.values())
        self.word_classes = self._base_statistics.grammar_by_word | {
            word: get_grammar_code(word, forms) for word in word_counts
        }
        base_counts = self._base_statistics.counts
        rare_word_classes = {
            word: self.word_classes[word]
            for word, count in word_counts.items()
            if count + base_counts.get(word, 0) < COMMON_WORD_COUNT
        }
        for counts in self.ngram_counts:
            _add_class_counts(counts, rare_word_classes)

    def build_spelling_counts(self, excluded_fold: int | None = None) -> SpellingCounts:
        """Return the [edited, inferred] counts by key and spelling, without the base's."""
        memory: SpellingCounts = {}
        for fold_index, pairs in enumerate(self._spelling_counts):
            if fold_index == excluded_fold:
                continue
            for (key, spelling, is_inferred), count in pairs.items():
                memory.setdefault(key, {}).setdefault(spelling, [0, 0])[is_inferred] += count
        return memory

    def build_statistics(self, excluded_fold: int | None = None) -> CorpusStatistics:
        """Return the statistics of the base model and of all folds but `excluded_fold`."""
        memory, base_memory = (
            self.build_spelling_counts(excluded_fold),
            self._base_statistics.spelling_counts,
        )
        if base_memory:
            memory = base_memory | {
                key: _merge_spelling_counts(base_memory.get(key, {}), user_counts)
                for key, user_counts in memory.items()
            }
        counts = Counter(self._base_statistics.counts)
        for fold_index, fold_counts in enumerate(self.ngram_counts):
            if fold_index != excluded_fold:
                counts.update(fold_counts)
        return CorpusStatistics(memory, counts, self.word_classes, self._token_count)
