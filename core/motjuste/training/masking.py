"""Store a corpus as subword ids, and read it as sequences with RoBERTa's masking."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from motjuste.encoders.tokeniser_hf import SubwordTokeniser
from motjuste.tagging.encoder_tagger import NO_LABEL
from motjuste.training.corpus.reader import TrainingCorpus

_SELECTION_PROBABILITY = 0.15
_MASK_PROBABILITY, _RANDOM_ID_PROBABILITY = 0.8, 0.1
_BYTES_PER_ID = np.int32().itemsize


def write_subword_ids(
    corpus: TrainingCorpus, tokeniser: SubwordTokeniser, training_path: Path, held_out_path: Path
) -> None:
    """Tokenise `corpus` into two files of int32 ids: training and held-out.

    With files, a corpus of any size is tokenised once and shared among the processes.
    """
    with training_path.open("wb") as training_file, held_out_path.open("wb") as held_out_file:
        for path in corpus.files:
            for passage, is_held_out in corpus.iter_passages(path):
                ids = np.array(tokeniser(f" {passage}"), np.int32)
                (held_out_file if is_held_out else training_file).write(ids.tobytes())
            training_file.write(np.int32(tokeniser.end_id).tobytes())


def count_subword_ids(path: Path) -> int:
    """Return the number of ids in a file written by `write_subword_ids`."""
    return path.stat().st_size // _BYTES_PER_ID


class MaskedSequenceDataset(torch.utils.data.Dataset[dict[str, Tensor]]):
    """Fixed-length sequences from a file of ids, with masked-language-model labels.

    Each access draws new masks, unless `has_fixed_masks` is set to make losses comparable.
    """

    def __init__(
        self,
        path: Path,
        tokeniser: SubwordTokeniser,
        vocabulary_size: int,
        sequence_length: int,
        has_fixed_masks: bool,
    ) -> None:
        self._path, self._id_count = path, count_subword_ids(path)
        self._start_id, self._end_id, self._mask_id = (
            tokeniser.start_id,
            tokeniser.end_id,
            tokeniser.mask_id,
        )
        self._vocabulary_size, self._has_fixed_masks = vocabulary_size, has_fixed_masks
        self._content_length = min(sequence_length - 2, self._id_count)

    def __len__(self) -> int:
        return -(-self._id_count // self._content_length)

    def __getitem__(self, index: int) -> dict[str, Tensor]:
        # The last sequence overlaps the previous one, so that none needs padding.
        start = min(index * self._content_length, self._id_count - self._content_length)
        # Windows could not delete the file at the end if it were mapped.
        content_ids = np.fromfile(
            self._path, np.int32, self._content_length, offset=start * _BYTES_PER_ID
        ).tolist()
        ids = torch.tensor([self._start_id, *content_ids, self._end_id])
        generator = torch.Generator().manual_seed(index) if self._has_fixed_masks else None
        selection_draws, replacement_draws = torch.rand(2, len(ids), generator=generator)
        selected = (
            (selection_draws < _SELECTION_PROBABILITY)
            & (ids != self._start_id)
            & (ids != self._end_id)
        )
        random_ids = torch.randint(self._vocabulary_size, ids.shape, generator=generator)
        corrupted_ids = torch.where(
            replacement_draws < _MASK_PROBABILITY + _RANDOM_ID_PROBABILITY, random_ids, ids
        )
        corrupted_ids[replacement_draws < _MASK_PROBABILITY] = self._mask_id
        return {
            "input_ids": corrupted_ids.where(selected, ids),
            "labels": ids.where(selected, NO_LABEL),
        }
