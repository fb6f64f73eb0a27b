"""The tagger of Gabay et al. (2022): a fine-tuned encoder, mean-pooled over a token's subwords."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, PreTrainedModel

from motjuste.encoders.errors import is_gpu_fault, translate_load_errors
from motjuste.encoders.pretrained_hf import get_max_sequence_length, load_pretrained
from motjuste.encoders.quantisation import choose_precision
from motjuste.encoders.tokeniser_hf import SubwordTokeniser
from motjuste.errors import MotjusteError

HEAD_FILE_NAME = "tagger.safetensors"
NO_LABEL = -100
_HEAD_HIDDEN_SIZE = 256
_MAX_PIECES_PER_TOKEN = 12
T = TypeVar("T")

_BATCH_SIZE = 16
# These follow the previous word with no space, as in the encoder's training text.
_ATTACHED_PUNCTUATION = (",", ".", "…", ")", "-")


class PieceWindow(NamedTuple):
    """The subword pieces of one encoder input, and the 1-based token number of each.

    Special pieces have the token number 0.
    """

    piece_ids: list[int]
    token_numbers: list[int]


def split_into_windows(
    forms: Sequence[str], tokeniser: SubwordTokeniser, max_length: int
) -> Iterator[PieceWindow]:
    """Yield the pieces of a sentence, in windows of at most `max_length` pieces."""
    piece_ids, token_numbers = [tokeniser.start_id], [0]
    for form in forms:
        token_piece_ids = (
            tokeniser(form)
            if form.startswith(_ATTACHED_PUNCTUATION)
            else tokeniser.encode_word(form)
        )
        token_piece_ids = token_piece_ids[: min(_MAX_PIECES_PER_TOKEN, max_length - 2)] or [
            tokeniser.unknown_id
        ]
        if len(piece_ids) + len(token_piece_ids) >= max_length:
            yield PieceWindow([*piece_ids, tokeniser.end_id], [*token_numbers, 0])
            piece_ids, token_numbers = [tokeniser.start_id], [0]
        piece_ids += token_piece_ids
        token_numbers += [token_numbers[-1] + 1] * len(token_piece_ids)
    if forms:
        yield PieceWindow([*piece_ids, tokeniser.end_id], [*token_numbers, 0])


def pad_rows(rows: Sequence[Sequence[int]], padding_value: int) -> Tensor:
    """Stack `rows` into a matrix, filling the shorter ones with `padding_value`."""
    return pad_sequence([torch.tensor(row) for row in rows], True, padding_value)


class TaggingNetwork(nn.Module):
    """An encoder with a classification head over `tags`."""

    def __init__(self, encoder: PreTrainedModel, tags: Sequence[str]) -> None:
        super().__init__()
        self.encoder, self.tags = encoder, list(tags)
        self.head = nn.Sequential(
            nn.Linear(encoder.config.hidden_size, _HEAD_HIDDEN_SIZE),
            nn.Linear(_HEAD_HIDDEN_SIZE, len(tags)),
        )

    def build_inputs(self, batch: Sequence[PieceWindow]) -> dict[str, Tensor]:
        """Return the padded keyword arguments of `forward` for `batch`."""
        return {
            "input_ids": pad_rows(
                [window.piece_ids for window in batch], self.encoder.config.pad_token_id
            ),
            "owners": pad_rows([window.token_numbers for window in batch], -1),
        }

    def forward(
        self, input_ids: Tensor, owners: Tensor, labels: Tensor | None = None
    ) -> dict[str, Tensor]:
        """Return the (window, token, tag) logits, and the loss if `labels` is given.

        `owners` holds the token number of each piece, and -1 for padding.
        """
        states = self.encoder(input_ids, attention_mask=owners >= 0).last_hidden_state
        # A batch split among GPUs keeps its padded width, so take the token count from the labels.
        token_count = int(owners.max()) if labels is None else labels.shape[1]
        token_mask = (
            torch.arange(1, token_count + 1, device=owners.device)[:, None] == owners[:, None]
        )
        logits = self.head((token_mask / token_mask.sum(-1, keepdim=True).clamp(min=1)) @ states)
        if labels is None:
            return {"logits": logits}
        loss = nn.functional.cross_entropy(logits.mT.float(), labels, ignore_index=NO_LABEL)
        return {"loss": loss, "logits": logits}

    def save_model(self, directory: Path) -> None:
        """Write the encoder, the head and the tag list to `directory`."""
        self.encoder.save_pretrained(directory)
        save_file(
            self.head.state_dict(), directory / HEAD_FILE_NAME, {"tags": json.dumps(self.tags)}
        )


class EncoderTagger:
    """A tagger loaded from a directory that `motjuste train tagger` wrote."""

    def __init__(self, directory: Path | str, device: str = "auto") -> None:
        directory = Path(directory)
        if not (directory / HEAD_FILE_NAME).is_file():
            raise MotjusteError(
                "{folder} holds no tagger. Choose a folder that `motjuste train tagger` wrote.",
                folder=directory,
            )
        self._device = choose_precision(device, exact=True).device
        encoder, self._tokeniser = load_pretrained(AutoModel, directory, add_pooling_layer=False)
        with translate_load_errors(directory), safe_open(directory / HEAD_FILE_NAME, "pt") as head:
            self.tags: list[str] = json.loads(head.metadata()["tags"])
            self._network = TaggingNetwork(encoder, self.tags)
            self._network.head.load_state_dict(load_file(directory / HEAD_FILE_NAME))
        self._network.eval()
        self._run_with_fallback(lambda: self._network.to(self._device))

    @torch.inference_mode()
    def tag_sentences(self, sentences: Sequence[Sequence[str]]) -> list[list[tuple[str, float]]]:
        """Return the tag of each token of each sentence, with its probability."""
        max_length = get_max_sequence_length(self._network.encoder)
        all_windows = [
            window
            for forms in sentences
            for window in split_into_windows(forms, self._tokeniser, max_length)
        ]
        # Windows of similar length need little padding.
        sorted_indices = sorted(
            range(len(all_windows)), key=lambda index: len(all_windows[index].piece_ids)
        )
        tags_by_window: dict[int, list[tuple[str, float]]] = {}
        for batch_start in range(0, len(sorted_indices), _BATCH_SIZE):
            batch = sorted_indices[batch_start : batch_start + _BATCH_SIZE]
            tags = self._run_with_fallback(
                partial(self._tag_batch, [all_windows[index] for index in batch])
            )
            tags_by_window.update(zip(batch, tags, strict=True))
        tokens = (token for index in range(len(all_windows)) for token in tags_by_window[index])
        return [[next(tokens) for _ in forms] for forms in sentences]

    def _run_with_fallback(self, function: Callable[[], T]) -> T:
        """Call `function`, and again on the CPU if the GPU fails."""
        try:
            return function()
        except Exception as error:
            if self._device == "cpu" or not is_gpu_fault(error, self._device):
                raise
        self._device = "cpu"
        self._network.to("cpu")
        return function()

    def _tag_batch(self, batch: list[PieceWindow]) -> list[list[tuple[str, float]]]:
        inputs = {
            name: rows.to(self._device) for name, rows in self._network.build_inputs(batch).items()
        }
        probabilities, tag_indices = self._network(**inputs)["logits"].softmax(-1).max(-1)
        return [
            [
                (self.tags[indices[token_index]], row[token_index])
                for token_index in range(max(window.token_numbers))
            ]
            for window, indices, row in zip(
                batch, tag_indices.tolist(), probabilities.tolist(), strict=True
            )
        ]
