"""A bidirectional LSTM that scores tags, and heads by biaffine attention."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from motjuste.tagging.tag_scores import TAG_BLOCKS

EMBEDDING_SIZE, HIDDEN_SIZE, ARC_SIZE, LABEL_SIZE = 112, 176, 128, 96
_MAX_HEAD_DISTANCE = 12


class ParserScores(NamedTuple):
    """The network's output for a batch.

    `tags` has one (sentence, word, label) tensor for each of TAG_BLOCKS. `arcs` has the shape
    (sentence, word, head); the root is its own head. `label_states` is the input of
    `score_relations`.
    """

    tags: tuple[Tensor, ...]
    arcs: Tensor
    label_states: Tensor


class FeatureBatch(NamedTuple):
    """A batch of sentences whose words are bags of feature IDs, padded with empty bags.

    `reversed_indices` permutes the flattened (sentence, word) positions so as to reverse each
    sentence but not its padding.
    """

    feature_ids: Tensor
    bag_offsets: Tensor
    reversed_indices: Tensor
    lengths: list[int]

    @staticmethod
    def from_sentences(
        sentences: Sequence[Sequence[Sequence[int]]], width: int = 0
    ) -> "FeatureBatch":
        """Build a batch in which every sentence is padded to at least `width` words."""
        lengths = list(map(len, sentences))
        width = max(width, *lengths)
        bags = [
            bag for sequence in sentences for bag in chain(sequence, [()] * (width - len(sequence)))
        ]
        feature_ids = chain.from_iterable(bags)
        bag_offsets = accumulate(map(len, bags[:-1]), initial=0)
        reversed_indices = chain.from_iterable(
            chain(
                reversed(range(row_start, row_start + length)),
                range(row_start + length, row_start + width),
            )
            for row_start, length in zip(range(0, len(bags), width), lengths, strict=True)
        )
        columns = (
            np.fromiter(sequence, np.int64)
            for sequence in (feature_ids, bag_offsets, reversed_indices)
        )
        return FeatureBatch._make([*map(torch.from_numpy, columns), lengths])

    def embed_words(self, embedding: nn.EmbeddingBag) -> Tensor:
        """Return the sum of each word's feature embeddings, as (sentence, word, embedding)."""
        sums: Tensor = embedding(self.feature_ids, self.bag_offsets)
        return sums.view(len(self.lengths), -1, embedding.embedding_dim)

    def run_bilstm(self, lstm: nn.LSTM, inputs: Tensor) -> Tensor:
        """Return the states of the bidirectional `lstm` for `inputs`.

        Each direction reads the padding last, so it has no effect. A packed sequence would give the
        same result, without oneDNN and at half the speed.
        """
        initial_state = (inputs.new_zeros(1, len(inputs), lstm.hidden_size),) * 2
        forward_states, backward_states = (
            torch.lstm(
                sequence, initial_state, tuple(weights), True, 1, 0.0, lstm.training, False, True
            )[0]
            for sequence, weights in zip(
                (inputs, self._reverse_sentences(inputs)), lstm.all_weights, strict=True
            )
        )
        return torch.cat([forward_states, self._reverse_sentences(backward_states)], -1)

    def _reverse_sentences(self, states: Tensor) -> Tensor:
        return states.flatten(0, 1).index_select(0, self.reversed_indices).view(states.shape)


@lru_cache(maxsize=64)
def _get_distance_columns(width: int) -> NDArray[np.int64]:
    """Return the output column of the `distance` layer for each (word, head) pair."""
    indices = np.arange(width, dtype=np.int64)
    return np.clip(indices - indices[:, None] + _MAX_HEAD_DISTANCE, 0, 2 * _MAX_HEAD_DISTANCE)


class BiaffineNetwork(nn.Module):
    """The tagger and dependency parser. The layers' names are keys in the weights file."""

    def __init__(self, feature_count: int, relation_count: int) -> None:
        super().__init__()
        width = 2 * HIDDEN_SIZE
        self.embedding = nn.EmbeddingBag(feature_count, EMBEDDING_SIZE, mode="sum")
        self.norm = nn.LayerNorm(EMBEDDING_SIZE)
        self.lower = nn.LSTM(EMBEDDING_SIZE, HIDDEN_SIZE, batch_first=True, bidirectional=True)
        self.upper = nn.LSTM(width, HIDDEN_SIZE, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(0.28)
        self.tags = nn.Linear(width + EMBEDDING_SIZE, sum(map(len, TAG_BLOCKS)))
        self.roles = nn.Linear(width, 2 * ARC_SIZE + 2 * LABEL_SIZE)
        self.arc = nn.Linear(ARC_SIZE, ARC_SIZE)
        self.distance = nn.Linear(ARC_SIZE, 2 * _MAX_HEAD_DISTANCE + 1)
        self.relation = nn.Linear(3 * LABEL_SIZE, relation_count)

    def encode_batch(self, batch: FeatureBatch) -> tuple[Tensor, Tensor]:
        """Return the contextual states and the context-free embeddings of the words."""
        inputs = self.dropout(self.norm(batch.embed_words(self.embedding)))
        lower = self.dropout(batch.run_bilstm(self.lower, inputs))
        return lower + self.dropout(batch.run_bilstm(self.upper, lower)), inputs

    def forward(self, sentences: Sequence[Sequence[Sequence[int]]]) -> ParserScores:
        """Score the tags and heads of `sentences`, whose words are lists of feature IDs."""
        return self.compute_scores(*self.encode_batch(FeatureBatch.from_sentences(sentences)))

    def compute_scores(self, context: Tensor, inputs: Tensor) -> ParserScores:
        """Score tags and heads from the two results of `encode_batch`."""
        tags = self.tags(torch.cat([context, inputs], -1)).split(
            [len(block) for block in TAG_BLOCKS], -1
        )
        roles = nn.functional.leaky_relu(self.roles(context), 0.1)
        dependent, head, label_states = roles.split([ARC_SIZE, ARC_SIZE, 2 * LABEL_SIZE], -1)
        distances = torch.from_numpy(_get_distance_columns(inputs.shape[1])).expand(
            len(inputs), -1, -1
        )
        distance_bias = self.distance(dependent).gather(2, distances)
        return ParserScores(
            tags, self.arc(dependent) @ head.transpose(1, 2) + distance_bias, label_states
        )

    def score_relations(self, scores: ParserScores, heads: Tensor) -> Tensor:
        """Score each word's dependency relation to its head in `heads`."""
        dependent, head = scores.label_states.chunk(2, -1)
        head = head.gather(1, heads[..., None].expand_as(head))
        relation_scores: Tensor = self.relation(torch.cat([dependent, head, dependent * head], -1))
        return relation_scores
