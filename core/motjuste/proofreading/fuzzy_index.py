"""An index of words by edit distance, which skips most of them by their length and letters."""

from collections.abc import Callable, Iterable
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

# Other threads wait for the GIL while one batch is indexed.
_BATCH_SIZE = 2000


def _compute_letter_masks(keys: list[str]) -> NDArray[np.uint32]:
    """Return for each key a bit mask of its characters, modulo 32."""
    code_points = np.array(keys, dtype=str).reshape(-1, 1).view(np.uint32)
    bits = (code_points > 0).astype(np.uint32) << (code_points % 32)
    masks: NDArray[np.uint32] = np.bitwise_or.reduce(bits, axis=1)
    return masks


class FuzzyIndex:
    """Find the `words` whose key, as given by `compute_key`, is near that of a query."""

    def __init__(self, words: Iterable[str], compute_key: Callable[[str], str]) -> None:
        self._compute_key = compute_key
        self._words: list[str] = []
        iterator, columns = iter(words), []
        while batch := list(islice(iterator, _BATCH_SIZE)):
            self._words += batch
            keys = list(map(compute_key, batch))
            lengths = np.array(list(map(len, keys)), np.int16)
            columns.append((np.array(keys, object), lengths, _compute_letter_masks(keys)))
        self._keys, self._lengths, self._masks = map(np.concatenate, zip(*columns, strict=True))

    def find_nearest(self, word: str, max_distance: int, max_count: int) -> list[str]:
        """Return at most `max_count` words within `max_distance` edits of `word`, nearest first."""
        key = self._compute_key(word)
        [mask] = _compute_letter_masks([key])
        # One edit adds at most one letter, and removes at most one.
        indices = np.flatnonzero(
            (np.abs(self._lengths - len(key)) <= max_distance)
            & (np.bitwise_count(self._masks & ~mask) <= max_distance)
            & (np.bitwise_count(mask & ~self._masks) <= max_distance)
        )
        matches = process.extract(
            key,
            self._keys[indices].tolist(),
            scorer=OSA.distance,
            score_cutoff=max_distance,
            limit=max_count,
        )
        return [self._words[indices[index]] for _, _, index in matches]
