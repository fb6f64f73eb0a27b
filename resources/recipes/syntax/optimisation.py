"""Batching and gradient descent, shared by the tagging network and its CATTEX layer."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence, Sized
from random import Random
from typing import TypeVar

import torch

BATCH_WORD_COUNT = 500
LEARNING_RATE = 3e-3
SentenceT = TypeVar("SentenceT", bound=Sized)
BatchT = TypeVar("BatchT")


def create_batches(sentences: Iterable[SentenceT], random: Random) -> list[list[SentenceT]]:
    """Return shuffled batches of equal-length sentences, which need no padding."""
    sentences_by_length = defaultdict(list)
    for sentence in sentences:
        sentences_by_length[len(sentence)].append(sentence)
    batches = []
    for length, group in sentences_by_length.items():
        random.shuffle(group)
        batch_count = -(-length * len(group) // BATCH_WORD_COUNT)
        batches += [group[start::batch_count] for start in range(min(batch_count, len(group)))]
    random.shuffle(batches)
    return batches


class ScheduledOptimiser:
    """AdamW with gradient clipping, and a learning rate with warm-up and linear decay."""

    def __init__(
        self, network: torch.nn.Module, weight_decay: float, max_gradient_norm: float
    ) -> None:
        self._network, self._max_gradient_norm = network, max_gradient_norm
        self._optimiser = torch.optim.AdamW(
            network.parameters(), betas=(0.9, 0.98), weight_decay=weight_decay, fused=True
        )

    def run_epoch(
        self,
        batches: Sequence[BatchT],
        compute_loss: Callable[[BatchT], torch.Tensor],
        epoch: int,
        epoch_count: int,
    ) -> float:
        """Take one optimiser step on each batch, and return the mean loss."""
        total_loss = 0.0
        for step, batch in enumerate(batches):
            progress = (epoch + step / len(batches)) / epoch_count
            learning_rate_factor = min(0.05 + 50 * progress, 1, 1.5 * (1 - progress))
            self._optimiser.param_groups[0]["lr"] = LEARNING_RATE * learning_rate_factor
            loss = compute_loss(batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self._network.parameters(), self._max_gradient_norm)
            self._optimiser.step()
            self._optimiser.zero_grad()
            total_loss += loss.item()
        return total_loss / len(batches)
