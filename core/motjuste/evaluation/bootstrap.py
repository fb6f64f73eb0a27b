"""Mean scores with 95% bootstrap confidence intervals.

Target words are resampled rather than items, since the scores of one word's items are correlated.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from motjuste.evaluation.measures import Measures, average_measures

# 2,000 samples, drawn a batch at a time to bound the memory on a large set.
_BATCH_COUNT, _BATCH_SIZE = 20, 100


@dataclass(frozen=True, slots=True)
class ScoreEstimate:
    """Mean scores, with the lower and upper bounds of their interval (None for one word)."""

    item_count: int
    word_count: int
    mean: Measures
    interval: tuple[Measures, Measures] | None


def estimate_scores(words: Sequence[str], measures: Sequence[Measures]) -> ScoreEstimate:
    """Return the mean of `measures` and its interval. `words[i]` is the target of item i."""
    _, word_indexes, item_counts = np.unique(words, return_inverse=True, return_counts=True)
    word_count = len(item_counts)
    if word_count == 1:
        return ScoreEstimate(len(words), word_count, average_measures(measures), None)
    sums = np.zeros((word_count, len(Measures._fields)))
    np.add.at(sums, word_indexes, measures)
    generator = np.random.default_rng(0)
    batches = (
        generator.multinomial(word_count, [1 / word_count] * word_count, _BATCH_SIZE)
        for _ in range(_BATCH_COUNT)
    )
    means = np.concatenate([draws @ sums / (draws @ item_counts)[:, None] for draws in batches])
    low, high = np.percentile(means, [2.5, 97.5], axis=0).tolist()
    return ScoreEstimate(
        len(words), word_count, average_measures(measures), (Measures(*low), Measures(*high))
    )
