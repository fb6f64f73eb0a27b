"""A loaded checkpoint: its network and its tokeniser."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from motjuste.encoders.catalogue import Checkpoint
from motjuste.encoders.context import WordContext
from motjuste.encoders.errors import translate_load_errors
from motjuste.encoders.quantisation import Precision
from motjuste.encoders.roberta import SequenceBatch
from motjuste.encoders.tokeniser_hf import SubwordTokeniser
from motjuste.encoders.weights_hf import read_network

_MAX_WORD_SUBWORD_COUNT = 12
# This text tests the checkpoint and calibrates the quantised layers, so it is short but varied.
_CALIBRATION_CONTEXT = WordContext(
    "Le vieux marin regardait la ",
    "mer",
    ", et il n'avait jamais vu de tempête aussi violente. Viens vite ! cria-t-elle ; nous "
    "partirons demain à 8 heures pour Paris, si le gouvernement accepte cette décision difficile.",
)


class SubwordWindow(NamedTuple):
    """A context as subword ids. `left` starts with <s> and `right` ends with </s>."""

    left: list[int]
    word: list[int]
    right: list[int]


class Encoder:
    """A RoBERTa network and its tokeniser, loaded from a checkpoint and calibrated."""

    @torch.inference_mode()
    def __init__(self, checkpoint: Checkpoint, precision: Precision) -> None:
        self.checkpoint, self.device = checkpoint, precision.device
        with translate_load_errors(checkpoint.name):
            self.network = read_network(checkpoint.directory, precision)
            self.tokeniser = SubwordTokeniser(
                checkpoint.directory, len(self.network.word_embeddings)
            )
            self._run_calibration_pass()

    def encode_context(self, context: WordContext, side_length: int) -> SubwordWindow:
        """Tokenise `context`, keeping `side_length` subwords on each side of the word.

        If one side is shorter, the other side is extended by the difference.
        """
        side_length = max(
            1, min(side_length, self.network.max_sequence_length // 2 - _MAX_WORD_SUBWORD_COUNT - 4)
        )
        left, right = self.tokeniser(f" {context.left}"), self.tokeniser(context.right)
        left_length = max(side_length, 2 * side_length - len(right))
        right_length = max(side_length, 2 * side_length - len(left))
        return SubwordWindow(
            [self.tokeniser.start_id, *left[-left_length:]],
            self.encode_word(context.word),
            [*right[:right_length], self.tokeniser.end_id],
        )

    def encode_word(self, word: str) -> list[int]:
        """Return the subword ids of `word`, truncated to `_MAX_WORD_SUBWORD_COUNT`."""
        return self.tokeniser.encode_word(word)[:_MAX_WORD_SUBWORD_COUNT]

    def build_sequences(
        self, rows: Sequence[Sequence[int]] | Tensor, keeps_attention: bool = False
    ) -> SequenceBatch:
        """Embed `rows`, complete id sequences of equal length, as input for the network."""
        ids = torch.as_tensor(rows)
        positions = torch.arange(ids.shape[1])
        return SequenceBatch(
            self.network.embed_ids(ids), positions, keeps_attention=keeps_attention
        )

    def _run_calibration_pass(self) -> None:
        """Run one forward pass; raise ValueError if the tokeniser or weights are unusable."""
        left, _, right = self.encode_context(_CALIBRATION_CONTEXT, self.network.max_sequence_length)
        if 2 * (left + right).count(self.tokeniser.unknown_id) >= len(left + right) - 2:
            raise ValueError("its tokenizer cannot read French")
        sentence = self.build_sequences([[*left, self.tokeniser.mask_id, *right]])
        self.network.run_forward([sentence])
        logits = self.network.compute_logits(
            sentence.hidden_states[-1][0, len(left)], torch.tensor(right)
        )
        if not logits.isfinite().all():
            raise ValueError("its weights give NaN or infinite logits")
