"""Store a built-in tagger's weights: its feature embeddings in 8 bits, and the rest in 16."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import nn

_EMBEDDINGS_KEY, _SCALES_KEY = "embedding.weight", "embedding.scales"


def write_weights(network: nn.Module, path: Path, metadata: dict[str, str] | None = None) -> None:
    """Write the weights of `network` to `path`, with one scale for each row of its embeddings."""
    weights = network.state_dict()
    embeddings = weights[_EMBEDDINGS_KEY]
    scales = (embeddings.abs().amax(1, keepdim=True) / 127).clamp(min=1e-4).half()
    stored_weights = {name: tensor.half() for name, tensor in weights.items()} | {
        _EMBEDDINGS_KEY: (embeddings / scales).round().to(torch.int8),
        _SCALES_KEY: scales,
    }
    save_file(stored_weights, path, metadata)


def load_weights(network: nn.Module, path: Path) -> None:
    """Load into `network` the file that `write_weights` wrote."""
    weights = load_file(path)
    weights[_EMBEDDINGS_KEY] = weights[_EMBEDDINGS_KEY] * weights.pop(_SCALES_KEY).float()
    network.load_state_dict(weights)
