"""Measure how well low confidence predicts errors."""

from collections.abc import Iterable
from operator import itemgetter

_LOW_CONFIDENCE_FRACTION = 0.05


def compute_error_recall(predictions: Iterable[tuple[float, bool]]) -> float:
    """Return the percentage of all errors that are in the 5% least confident predictions.

    Each of `predictions` is a pair (confidence, is_wrong).
    """
    error_flags = [is_wrong for _, is_wrong in sorted(predictions, key=itemgetter(0))]
    recalled_count = sum(error_flags[: round(_LOW_CONFIDENCE_FRACTION * len(error_flags))])
    return round(100 * recalled_count / sum(error_flags), 1) if any(error_flags) else 100.0
