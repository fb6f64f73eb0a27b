"""The multilayer perceptron that scores character rewrites, spellings and word boundaries."""

from collections.abc import Callable
from functools import lru_cache
from struct import Struct
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Float32Array = NDArray[np.float32]
Int32Array = NDArray[np.int32]
FEATURE_BUCKET_COUNT = 16384
_BLOCK_ROW_COUNT = 512
_CROSS_HASH_MULTIPLIER = 7919


@lru_cache(maxsize=50_000)
def hash_feature(*components: object) -> int:
    """Return the embedding row of a categorical feature. Trained models depend on the strings."""
    return crc32(" ".join(map(str, components)).encode(errors="replace")) % FEATURE_BUCKET_COUNT


class MultilayerPerceptron(NamedTuple):
    """Summed feature embeddings plus projected dense features, then two layers.

    The field names are keys in model files. `weights` projects the dense features.
    """

    embeddings: Float32Array
    weights: Float32Array
    hidden: Float32Array
    hidden_bias: Float32Array
    output: Float32Array
    output_bias: Float32Array

    def __call__(self, feature_ids: Int32Array, dense_features: Float32Array) -> Float32Array:
        first_layer = dense_features @ self.weights
        # Block by block, so that the embeddings gathered stay in the processor's cache.
        for start in range(0, len(feature_ids), _BLOCK_ROW_COUNT):
            block = slice(start, start + _BLOCK_ROW_COUNT)
            first_layer[block] += self.embeddings.take(feature_ids[block].T, axis=0).sum(axis=0)
        second_layer = np.maximum(first_layer, 0) @ self.hidden + self.hidden_bias
        scores: Float32Array = np.maximum(second_layer, 0) @ self.output + self.output_bias
        return scores


def create_float_packer(count: int) -> Callable[..., bytes]:
    """Return a function that packs `count` values as float32 bytes, which concatenate cheaply."""
    return Struct(f"{count}f").pack


def _to_id_matrix(feature_ids: list[int], row_count: int) -> Int32Array:
    return np.fromiter(feature_ids, np.int32, len(feature_ids)).reshape(row_count, -1)


def _to_float_matrix(dense_features: bytearray, row_count: int) -> Float32Array:
    return np.frombuffer(dense_features, np.float32).reshape(row_count, -1)


class RankingBatch:
    """A batch of ranking queries, with one input row per candidate.

    A row has the candidate's features, then its query's. The first feature of a candidate is also
    crossed with each feature of its query.
    """

    def __init__(self) -> None:
        self.candidate_counts: list[int] = []
        self._query_feature_ids: list[int] = []
        self._query_dense_features = bytearray()
        self._candidate_feature_ids: list[int] = []
        self._candidate_dense_features = bytearray()

    def add_query(
        self, candidate_count: int, feature_ids: tuple[int, ...], dense_features: bytes
    ) -> None:
        """Start a query. `candidate_count` calls to `add_candidate` must follow."""
        self.candidate_counts.append(candidate_count)
        self._query_feature_ids += feature_ids
        self._query_dense_features += dense_features

    def add_candidate(self, feature_ids: tuple[int, ...], dense_features: bytes) -> None:
        """Add a candidate to the latest query."""
        self._candidate_feature_ids += feature_ids
        self._candidate_dense_features += dense_features

    def build_arrays(self) -> tuple[Int32Array, Float32Array]:
        """Return the feature ids and the dense features, each with one row per candidate."""
        candidate_counts = self.candidate_counts
        query_count, row_count = len(candidate_counts), sum(candidate_counts)
        feature_ids = _to_id_matrix(self._query_feature_ids, query_count).repeat(
            candidate_counts, axis=0
        )
        dense_features = _to_float_matrix(self._query_dense_features, query_count).repeat(
            candidate_counts, axis=0
        )
        candidate_ids = _to_id_matrix(self._candidate_feature_ids, row_count)
        crossed_ids = (
            candidate_ids[:, :1] * _CROSS_HASH_MULTIPLIER
            + feature_ids * (_CROSS_HASH_MULTIPLIER + 2)
        ) % FEATURE_BUCKET_COUNT
        return (
            np.hstack([candidate_ids, feature_ids, crossed_ids]),
            np.hstack(
                [_to_float_matrix(self._candidate_dense_features, row_count), dense_features]
            ),
        )

    def compute_probabilities(self, network: MultilayerPerceptron) -> list[list[float]]:
        """Return each query's candidate probabilities; the remainder to 1 is "none of these"."""
        if not self.candidate_counts:
            return []
        odds = np.exp(network(*self.build_arrays())[:, 0].astype(np.float64).clip(-50, 50))
        starts = np.cumsum(self.candidate_counts) - self.candidate_counts
        totals = np.repeat(np.add.reduceat(odds, starts) + 1, self.candidate_counts)
        probabilities = (odds / totals).tolist()
        return [
            probabilities[start : start + count]
            for start, count in zip(starts.tolist(), self.candidate_counts, strict=True)
        ]
