"""Read a checkpoint's weights in transformers' formats, without running any code from it."""

import json
from collections.abc import Callable
from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor

from motjuste.encoders.quantisation import Precision
from motjuste.encoders.roberta import RobertaDimensions, RobertaNetwork

_WORD_EMBEDDINGS_KEY = "roberta.embeddings.word_embeddings.weight"
_OUTPUT_EMBEDDINGS_KEY = "lm_head.decoder.weight"
# Tied tensors are saved once, under either name.
# transformers' fairseq converter leaves "lm_head.bias" at zero, so the decoder's comes first.
_TIED_KEYS = {
    _WORD_EMBEDDINGS_KEY: _OUTPUT_EMBEDDINGS_KEY,
    _OUTPUT_EMBEDDINGS_KEY: _WORD_EMBEDDINGS_KEY,
    "lm_head.decoder.bias": "lm_head.bias",
}
_BLOCK_ROW_COUNT = 16_384


def _make_tensor_reader(directory: Path) -> Callable[[str, slice], Tensor]:
    """Return a function that reads rows of a named tensor, or raises KeyError if it is absent."""
    path = directory / "model.safetensors"
    if not path.is_file():
        tensors = torch.load(directory / "pytorch_model.bin", "cpu", weights_only=True)
        return lambda name, rows: tensors[name if name in tensors else _TIED_KEYS.get(name, name)][
            rows
        ]

    def read_tensor(name: str, rows: slice) -> Tensor:
        # Reopened for each tensor: otherwise the whole gigabyte stays mapped in resident memory.
        with safe_open(path, "pt") as file:
            names = file.keys()
            name = name if name in names else _TIED_KEYS.get(name, name)
            if name not in names:
                raise KeyError(name)
            tensor: Tensor = file.get_tensor(name)[rows]
            return tensor

    return read_tensor


def read_network(directory: Path, precision: Precision) -> RobertaNetwork:
    """Build the network from the configuration and weights in `directory`."""
    config = json.loads((directory / "config.json").read_bytes())
    if (activation := config.get("hidden_act", "gelu")) != "gelu":
        raise ValueError(f"unsupported activation {activation}")
    dimensions = RobertaDimensions(
        layer_count=config["num_hidden_layers"],
        head_count=config["num_attention_heads"],
        layer_norm_epsilon=config.get("layer_norm_eps", 1e-5),
        first_position=config.get("pad_token_id", 1) + 1,
    )
    read_tensor = _make_tensor_reader(directory)
    is_float32 = precision == Precision(precision.device)
    embeddings_shape = config["vocab_size"], config["hidden_size"]

    def read_embeddings(name: str) -> Tensor:
        embeddings = torch.empty(
            embeddings_shape, dtype=torch.float32 if is_float32 else torch.float16
        )
        for start in range(0, len(embeddings), _BLOCK_ROW_COUNT):
            embeddings[start : start + _BLOCK_ROW_COUNT] = read_tensor(
                name, slice(start, start + _BLOCK_ROW_COUNT)
            )
        return embeddings

    is_tied = config.get("tie_word_embeddings", True)
    embedding_matrices = (
        read_embeddings(_WORD_EMBEDDINGS_KEY),
        None if is_tied else read_embeddings(_OUTPUT_EMBEDDINGS_KEY),
    )
    return RobertaNetwork(
        lambda name: read_tensor(name, slice(None)), *embedding_matrices, dimensions, precision
    )
