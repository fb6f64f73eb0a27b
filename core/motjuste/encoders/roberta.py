"""RoBERTa's forward pass, in integer or floating-point arithmetic.

transformers takes seconds to import, and has no integer layers for a CPU; the tests check that
its pass gives the same states.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from motjuste.encoders.quantisation import LinearFunction, Precision

# cuDNN is excluded: it compiles a kernel for each length, two thirds of a request's time.
_ATTENTION_BACKENDS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class RobertaDimensions(NamedTuple):
    """The hyperparameters that the forward pass needs, from config.json."""

    layer_count: int
    head_count: int
    layer_norm_epsilon: float
    first_position: int


@dataclass(slots=True)
class SequenceBatch:
    """Input rows of equal length, and the outputs that `run_forward` appends for them.

    `embeddings` and each of `hidden_states` have shape (rows, length, width). `attention_mask`, of
    shape (rows, 1, length, length), is True where a subword attends to another. `attention_weights`
    is filled only if `keeps_attention` is set.
    """

    embeddings: Tensor
    positions: Tensor
    attention_mask: Tensor | None = None
    keeps_attention: bool = False
    hidden_states: list[Tensor] = field(default_factory=list)
    attention_weights: list[Tensor] = field(default_factory=list)


class _LayerNorm(NamedTuple):
    weight: Tensor
    bias: Tensor
    epsilon: float

    def __call__(self, x: Tensor) -> Tensor:
        return functional.layer_norm(x, self.weight.shape, self.weight, self.bias, self.epsilon)


class _TransformerLayer(NamedTuple):
    query_key_value: LinearFunction
    attention_output: LinearFunction
    attention_norm: _LayerNorm
    intermediate: LinearFunction
    output: LinearFunction
    output_norm: _LayerNorm


class RobertaNetwork:
    """A RoBERTa encoder and its language-model head, for inference only.

    `read_tensor` returns a checkpoint's tensor by name. `output_embeddings` holds the output
    layer's weights, or None if they are tied to `word_embeddings`.
    """

    def __init__(
        self,
        read_tensor: Callable[[str], Tensor],
        word_embeddings: Tensor,
        output_embeddings: Tensor | None,
        dimensions: RobertaDimensions,
        precision: Precision,
    ) -> None:
        self.dimensions, self.precision = dimensions, precision
        self.word_embeddings = word_embeddings.to(precision.device)
        self._output_embeddings = (
            self.word_embeddings
            if output_embeddings is None
            else output_embeddings.to(self.word_embeddings)
        )

        def load_tensor(name: str) -> Tensor:
            return read_tensor(name).to(precision.device, precision.dtype, copy=True)

        def load_layer_norm(name: str) -> _LayerNorm:
            return _LayerNorm(
                load_tensor(f"{name}.weight"),
                load_tensor(f"{name}.bias"),
                dimensions.layer_norm_epsilon,
            )

        def load_linear(*names: str) -> LinearFunction:
            weights = [read_tensor(f"{name}.weight") for name in names]
            return precision.build_linear(weights, [read_tensor(f"{name}.bias") for name in names])

        def load_layer(name: str) -> _TransformerLayer:
            return _TransformerLayer(
                load_linear(
                    *(
                        f"{name}.attention.self.{projection}"
                        for projection in ("query", "key", "value")
                    )
                ),
                load_linear(f"{name}.attention.output.dense"),
                load_layer_norm(f"{name}.attention.output.LayerNorm"),
                load_linear(f"{name}.intermediate.dense"),
                load_linear(f"{name}.output.dense"),
                load_layer_norm(f"{name}.output.LayerNorm"),
            )

        position_embeddings = load_tensor("roberta.embeddings.position_embeddings.weight")[
            dimensions.first_position :
        ]
        self._position_embeddings = (
            position_embeddings + load_tensor("roberta.embeddings.token_type_embeddings.weight")[0]
        )
        self._embedding_norm = load_layer_norm("roberta.embeddings.LayerNorm")
        self._layers = [
            load_layer(f"roberta.encoder.layer.{index}") for index in range(dimensions.layer_count)
        ]
        self._head_parameters = (
            load_tensor("lm_head.dense.weight"),
            load_tensor("lm_head.dense.bias"),
        )
        self._head_norm = load_layer_norm("lm_head.layer_norm")
        self._output_bias = load_tensor("lm_head.decoder.bias").float()

    @property
    def max_sequence_length(self) -> int:
        """The maximum number of subwords in a sequence."""
        return len(self._position_embeddings)

    def embed_ids(self, ids: Tensor) -> Tensor:
        """Return the word embeddings of the subword `ids`."""
        return self.word_embeddings[ids.to(self.word_embeddings.device)].to(self.precision.dtype)

    @sdpa_kernel(_ATTENTION_BACKENDS)
    def run_forward(self, batches: Sequence[SequenceBatch]) -> None:
        """Run all `batches` in one pass, and append each layer's output to `hidden_states`.

        Index 0 of `hidden_states` is the output of the embedding layer.
        """
        device = self.precision.device
        inputs = [
            batch.embeddings + self._position_embeddings[batch.positions.to(device)]
            for batch in batches
        ]
        subword_counts = [len(tensor) * tensor.shape[1] for tensor in inputs]
        masks = [self._build_additive_mask(batch.attention_mask) for batch in batches]

        def record_states(x: Tensor) -> Tensor:
            for batch, part in zip(batches, x.split(subword_counts), strict=True):
                batch.hidden_states.append(part.view_as(batch.embeddings))
            return x

        x = record_states(
            self._embedding_norm(torch.cat([tensor.flatten(0, 1) for tensor in inputs]))
        )
        for layer in self._layers:
            attention_inputs = zip(
                batches, layer.query_key_value(x).split(subword_counts), masks, strict=True
            )
            attended = torch.cat([self._compute_attention(*part) for part in attention_inputs])
            x = layer.attention_norm(layer.attention_output(attended).add_(x))
            expanded = torch.ops.aten.gelu_(layer.intermediate(x))
            x = record_states(layer.output_norm(layer.output(expanded).add_(x)))

    def compute_logits(self, states: Tensor, ids: Tensor | None = None) -> Tensor:
        """Apply the language-model head to last-layer `states`, for `ids` or all subwords."""
        x = self._head_norm(
            functional.gelu(functional.linear(states, *self._head_parameters))
        ).float()
        if ids is None:
            # Converting the float16 embeddings would take longer than this product.
            return (
                functional.linear(x.to(self.word_embeddings.dtype), self._output_embeddings)
                + self._output_bias
            )
        ids = ids.to(x.device)
        return x @ self._output_embeddings[ids].float().T + self._output_bias[ids]

    def _build_additive_mask(self, mask: Tensor | None) -> Tensor | None:
        if mask is None:
            return None
        return torch.where(mask, 0.0, -torch.inf).to(self.precision.device, self.precision.dtype)

    def _compute_attention(
        self, batch: SequenceBatch, projected: Tensor, mask: Tensor | None
    ) -> Tensor:
        row_count, length, width = batch.embeddings.shape
        projections = projected.view(row_count, length, 3, self.dimensions.head_count, -1)
        # Each has shape (rows, heads, length, head width).
        query, key, value = projections.permute(2, 0, 3, 1, 4)
        if batch.keeps_attention:
            batch.attention_weights.append(
                (query @ key.mT / query.shape[-1] ** 0.5).float().softmax(-1)
            )
        attended = functional.scaled_dot_product_attention(query, key, value, mask)
        return attended.transpose(1, 2).reshape(-1, width)
