"""One masked pass that gives the log-probability of many words in one position."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from motjuste.encoders.context import WordContext
from motjuste.encoders.encoder import Encoder
from motjuste.encoders.roberta import SequenceBatch

# With its masks and special tokens, a probe then has at most 32 subwords: quantised layers pad to a
# multiple of 8 rows.
CONTEXT_SUBWORD_COUNT = 12
MAX_MASK_COUNT = 3
# For each mask of the runs of two and three masks: its offset in the run, and the run's length.
_RUN_OFFSETS = [offset for length in range(2, MAX_MASK_COUNT + 1) for offset in range(length)]
_RUN_LENGTHS = [length for length in range(2, MAX_MASK_COUNT + 1) for _ in range(length)]
_NO_IDS = np.zeros(0, np.intp)


class Probe(NamedTuple):
    """A context, and the subword ids of the words to score in its word's position."""

    context: WordContext
    words: list[list[int]]
    reference_ids: NDArray[np.intp] = _NO_IDS


class ProbeResult(NamedTuple):
    """Each word's mean log-probability per subword, and each reference id's logit at one mask."""

    log_probabilities: NDArray[np.float32]
    reference_logits: NDArray[np.float32]


def get_batch_size(device: str) -> int:
    """Return the number of probes in one pass. On a CPU, one already fills the cores."""
    return 1 if device == "cpu" else 64


@torch.inference_mode()
def run_probes(encoder: Encoder, probes: Sequence[Probe]) -> Iterator[ProbeResult]:
    """Yield the result of each probe.

    A word of n subwords is read from the run of n masks. Probabilities are normalised over the
    subwords of the probe's words, so the rest of the output layer is never computed.
    """
    batch_size = get_batch_size(encoder.device)
    for batch_start in range(0, len(probes), batch_size):
        batch = probes[batch_start : batch_start + batch_size]
        sequences, mask_indexes = _build_sequences(
            encoder, [batch_probe.context for batch_probe in batch]
        )
        encoder.network.run_forward([sequences])
        states = sequences.hidden_states[-1][torch.arange(len(batch))[:, None], mask_indexes]
        subwords = [np.concatenate(batch_probe.words) for batch_probe in batch]
        reference_ids = [batch_probe.reference_ids for batch_probe in batch]
        vocabulary = np.unique(np.concatenate(subwords + reference_ids))
        logits = encoder.network.compute_logits(states, torch.from_numpy(vocabulary)).cpu().numpy()
        for probe, ids, probe_logits in zip(batch, subwords, logits, strict=True):
            yield ProbeResult(
                _score_words(probe.words, probe_logits, np.searchsorted(vocabulary, ids)),
                probe_logits[0, np.searchsorted(vocabulary, probe.reference_ids)],
            )


def _build_sequences(
    encoder: Encoder, contexts: list[WordContext]
) -> tuple[SequenceBatch, torch.Tensor]:
    """Return one padded row per context, and the indexes of each row's masks.

    A row is the masked sentence followed by the longer runs of masks. A run takes the target's
    position, and attends to itself and to the sentence without its mask.
    """
    windows = [encoder.encode_context(context, CONTEXT_SUBWORD_COUNT) for context in contexts]
    width = max(len(left) + 1 + len(right) for left, _, right in windows)
    shape = len(windows), width + len(_RUN_OFFSETS)
    ids, positions = np.full(shape, encoder.tokeniser.mask_id), np.zeros(shape, np.int64)
    visible = np.zeros((*shape, shape[1]), bool)
    visible[:, width:, width:] = np.equal.outer(_RUN_LENGTHS, _RUN_LENGTHS)
    mask_indexes = []
    for row, (left, _, right) in enumerate(windows):
        target, length = len(left), len(left) + 1 + len(right)
        ids[row, :target], ids[row, target + 1 : length] = left, right
        positions[row, :length] = range(length)
        positions[row, width:] = np.add(target, _RUN_OFFSETS)
        visible[row, :, :length] = True
        visible[row, width:, target] = False
        mask_indexes.append([target, *range(width, shape[1])])
    embeddings = encoder.network.embed_ids(torch.from_numpy(ids))
    attention_mask = torch.from_numpy(visible)[:, None]
    sequences = SequenceBatch(embeddings, torch.from_numpy(positions), attention_mask)
    return sequences, torch.tensor(mask_indexes)


def _score_words(
    words: list[list[int]], logits: NDArray[np.float32], columns: NDArray[np.intp]
) -> NDArray[np.float32]:
    """Return the mean log-probability per subword of each of `words`.

    `logits` has one row per mask; `columns` has the column of each subword of `words`.
    """
    probe_logits = logits[:, np.unique(columns)]
    maxima = probe_logits.max(1)
    log_normalisers = maxima + np.log(np.exp(probe_logits - maxima[:, None]).sum(1))
    lengths = np.array([len(word) for word in words])
    starts = np.cumsum(lengths) - lengths
    run_lengths = np.repeat(np.minimum(lengths, MAX_MASK_COUNT), lengths)
    offsets = np.minimum(np.arange(len(columns)) - np.repeat(starts, lengths), run_lengths - 1)
    rows = run_lengths * (run_lengths - 1) // 2 + offsets
    sums = np.add.reduceat(logits[rows, columns] - log_normalisers[rows], starts)
    return np.asarray(sums / lengths, np.float32)
