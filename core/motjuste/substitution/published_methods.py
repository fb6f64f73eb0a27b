"""The methods of Zhou et al. (2019) and Espasa et al. (2022), with the latter's equation numbers.

They replace one subword by one subword, so a longer target is represented by its first.
"""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

import torch
from torch import Tensor

from motjuste.encoders.context import WordContext
from motjuste.encoders.encoder import Encoder
from motjuste.encoders.roberta import SequenceBatch

PROPOSAL_COUNT = 30
CONTEXT_SUBWORD_COUNT = 64
_VALIDATION_LAYER_COUNT = 4
# A larger batch exceeds the CPU cache, and holds hundreds of megabytes of hidden states.
_MAX_BATCH_SUBWORD_COUNT = 384


class ScoreTerms(NamedTuple):
    """A subword's s_v (1), s_p (2), and its cosines at the first and last layers (4)."""

    validation: float
    proposal: float
    first_layer_similarity: float
    last_layer_similarity: float

    def compute_score(self, method: str, alpha: float, beta: float) -> float:
        """Combine the terms as `method` does (equations 3 and 5)."""
        layer_similarity = (
            beta * self.first_layer_similarity + (1 - beta) * self.last_layer_similarity
        )
        secondary_term = {"validation": 0.0, "zhou": self.proposal, "espasa": layer_similarity}[
            method
        ]
        return self.validation + alpha * secondary_term


class SentenceScorer:
    """Run and cache the forward passes over one sentence, for all values of d, α and β."""

    def __init__(self, encoder: Encoder, context: WordContext) -> None:
        self._encoder = encoder
        left, word, right = encoder.encode_context(context, CONTEXT_SUBWORD_COUNT)
        self.input_ids, self.target_index = torch.tensor([*left, word[0], *right]), len(left)
        self._seed = zlib.crc32(repr(self.input_ids.tolist()).encode())
        self._log_probabilities: dict[float, Tensor] = {}
        self._validation_terms: dict[int, list[float]] = {}

    def get_dropout_mask(self, dropout: float) -> Tensor:
        """Return which dimensions of the target's embedding are kept, seeded by the sentence."""
        generator = torch.Generator().manual_seed(self._seed)
        return (
            torch.rand(self._encoder.network.word_embeddings.shape[1], generator=generator)
            >= dropout
        )

    def propose_subwords(self, dropout: float) -> list[int]:
        """Return the ids of the most probable subwords, excluding the target's."""
        top_ids = self._compute_log_probabilities(dropout).topk(PROPOSAL_COUNT + 1).indices.tolist()
        return [
            subword_id for subword_id in top_ids if subword_id != self.input_ids[self.target_index]
        ][:PROPOSAL_COUNT]

    @torch.inference_mode()
    def compute_terms(self, subword_ids: list[int], dropout: float) -> list[ScoreTerms]:
        """Return the score terms of each of `subword_ids`."""
        self._validate_subwords(
            subword_id for subword_id in subword_ids if subword_id not in self._validation_terms
        )
        log_probabilities = self._compute_log_probabilities(dropout)
        # 1 − P(target), summed over the other subwords: P(target) is often within 1e-8 of 1.
        log_complement = log_probabilities.index_fill(
            0, self.input_ids[self.target_index], -torch.inf
        ).logsumexp(0)
        rows = (
            (
                float(log_probabilities[subword_id] - log_complement),
                *self._validation_terms[subword_id],
            )
            for subword_id in subword_ids
        )
        return [
            ScoreTerms(validation, proposal, first_layer, last_layer)
            for proposal, validation, first_layer, last_layer in rows
        ]

    @torch.inference_mode()
    def _compute_log_probabilities(self, dropout: float) -> Tensor:
        if dropout not in self._log_probabilities:
            network, sentence = (
                self._encoder.network,
                self._encoder.build_sequences(self.input_ids[None]),
            )
            sentence.embeddings[0, self.target_index] *= self.get_dropout_mask(dropout).to(
                sentence.embeddings
            )
            network.run_forward([sentence])
            logits = network.compute_logits(sentence.hidden_states[-1][0, self.target_index]).cpu()
            self._log_probabilities[dropout] = logits.double().log_softmax(0)
        return self._log_probabilities[dropout]

    def _validate_subwords(self, requested_ids: Iterable[int]) -> None:
        if not (subword_ids := list(dict.fromkeys(requested_ids))):
            return
        original = self._encoder.build_sequences(self.input_ids[None], keeps_attention=True)
        self._encoder.network.run_forward([original])
        batch_size = max(1, _MAX_BATCH_SUBWORD_COUNT // len(self.input_ids))
        for batch_start in range(0, len(subword_ids), batch_size):
            self._validate_batch(original, subword_ids[batch_start : batch_start + batch_size])

    def _validate_batch(self, original: SequenceBatch, subword_ids: list[int]) -> None:
        input_ids = self.input_ids.repeat(len(subword_ids), 1)
        input_ids[:, self.target_index] = torch.tensor(subword_ids)
        substituted = self._encoder.build_sequences(input_ids)
        self._encoder.network.run_forward([substituted])

        def compute_cosines(layers: slice) -> Tensor:
            original_states, substituted_states = (
                torch.cat(sequences.hidden_states[layers], -1).float()
                for sequences in (original, substituted)
            )
            return torch.cosine_similarity(original_states, substituted_states, -1)

        attention_weights = torch.cat(original.attention_weights)[..., self.target_index].mean(
            (0, 1)
        )
        validation = compute_cosines(slice(-_VALIDATION_LAYER_COUNT, None)) @ attention_weights
        first_layer, last_layer = (
            compute_cosines(slice(1, 2))[:, self.target_index],
            compute_cosines(slice(-1, None))[:, self.target_index],
        )
        rows = torch.stack([validation, first_layer, last_layer], 1).tolist()
        self._validation_terms.update(zip(subword_ids, rows, strict=True))
