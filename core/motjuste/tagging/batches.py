"""Group sentences into batches, with the shapes and precision that are fastest on a CPU."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from typing import TypeVar

import torch

from motjuste.tagging.bilstm import FeatureBatch

_MAX_BATCH_WORD_COUNT = 1_024
_Sentence = TypeVar("_Sentence", bound=Sized)
_Result = TypeVar("_Result")


def autocast_to_bfloat16() -> torch.autocast:
    """Return a context that computes in bfloat16 if the CPU has instructions for it.

    It is twice as fast on such a CPU, and would be far slower on others.
    """
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def _round_up_width(length: int) -> int:
    """Round `length` up to one of a few widths: oneDNN compiles kernels for each new shape."""
    step = 4 if length <= 64 else 8
    return length + -length % step


def build_padded_batch(sentences: Sequence[Sequence[Sequence[int]]]) -> FeatureBatch:
    """Return `sentences` as a batch, padded to a standard width."""
    return FeatureBatch.from_sentences(sentences, _round_up_width(max(map(len, sentences))))


def group_by_length(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Yield batches of sentence indices with similar `lengths`, which need little padding."""
    sorted_indices = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True)
    batch_start = 0
    while batch_start < len(sorted_indices):
        batch_size = max(
            1, _MAX_BATCH_WORD_COUNT // _round_up_width(lengths[sorted_indices[batch_start]])
        )
        yield sorted_indices[batch_start : batch_start + batch_size]
        batch_start += batch_size


def map_in_batches(
    process_batch: Callable[[list[_Sentence]], Iterable[_Result]], sentences: Sequence[_Sentence]
) -> list[_Result]:
    """Call `process_batch` on batches of `sentences`; return the results in input order."""
    results: dict[int, _Result] = {}
    for batch in group_by_length(list(map(len, sentences))):
        results.update(
            zip(batch, process_batch([sentences[index] for index in batch]), strict=True)
        )
    return [results[index] for index in range(len(sentences))]
