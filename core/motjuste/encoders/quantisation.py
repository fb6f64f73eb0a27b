"""Linear layers in the fastest precision that a device supports: int8, float16 or float32."""

import platform
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor

from motjuste.errors import MotjusteError

LinearFunction = Callable[[Tensor], Tensor]
_ZERO_POINT = 128
# oneDNN compiles a kernel for each distinct row count, so inputs are padded to this multiple.
_ROW_MULTIPLE = 8


class Precision(NamedTuple):
    """A device and its arithmetic. Weights are integers of `bits` bits, or else `dtype`."""

    device: str
    dtype: torch.dtype = torch.float32
    bits: int | None = None

    def build_linear(self, weights: Sequence[Tensor], biases: Sequence[Tensor]) -> LinearFunction:
        """Return one fused linear layer that concatenates the outputs of several."""
        bias = torch.cat([*biases]).to(self.device, self.dtype)
        if self.bits:
            return _QuantisedLinear(weights, bias, self.bits)
        weight = torch.cat([*weights]).to(self.device, self.dtype)
        return partial(torch.nn.functional.linear, weight=weight, bias=bias)


def choose_precision(device: str, exact: bool = False) -> Precision:
    """Select float16 on a GPU and integers on an x86 CPU, or float32 if `exact`.

    Raise MotjusteError if `device` is not available.
    """
    availability_checks: dict[str, Callable[[], bool]] = {
        "cuda": torch.cuda.is_available,
        "mps": torch.backends.mps.is_available,
    }
    if device == "auto":
        device = next(
            (name for name, is_available in availability_checks.items() if is_available()), "cpu"
        )
    elif device in availability_checks and not availability_checks[device]():
        raise MotjusteError(
            "PyTorch finds no {device} device on this machine. Choose auto or cpu.", device=device
        )
    if exact:
        return Precision(device)
    if device != "cpu":
        return Precision(device, torch.float16)
    if platform.machine().lower() not in ("x86_64", "amd64"):
        return Precision(device)
    return Precision(device, bits=7 if _has_int8_saturation() else 8)


def _has_int8_saturation() -> bool:
    """Detect a CPU without VNNI, where pairs of 8-bit products overflow a 16-bit sum."""
    ones = torch.ones(64, 64)
    return not torch.allclose(_QuantisedProduct(ones, 8)(ones), ones @ ones, rtol=0.01)


class _QuantisedProduct:
    """Compute x @ weight.T + bias in integers, with a scale per row of x and of `weight`."""

    def __init__(self, weight: Tensor, bits: int, bias: Tensor | None = None) -> None:
        self._weight_scales = _compute_row_magnitudes(weight)[:, 0] / (2 ** (bits - 1) - 1)
        quantised = (weight / self._weight_scales[:, None]).round_().to(torch.int8)
        self._packed_weight = torch.ops.onednn.qlinear_prepack(quantised, [128, weight.shape[1]])
        self._weight_zero_points = torch.zeros(len(weight), dtype=torch.long)
        self._bias = torch.zeros(len(weight)) if bias is None else bias
        self._rounding_offset = torch.tensor(_ZERO_POINT + 0.5)

    def __call__(self, x: Tensor) -> Tensor:
        scales = _compute_row_magnitudes(x) / 127
        quantised = torch.zeros(len(x) + -len(x) % _ROW_MULTIPLE, x.shape[1], dtype=torch.uint8)
        quantised[: len(x)] = torch.addcmul(self._rounding_offset, x, 1 / scales)
        y = torch.ops.onednn.qlinear_pointwise(
            *(
                quantised,
                1.0,
                _ZERO_POINT,
                self._packed_weight,
                self._weight_scales,
                self._weight_zero_points,
            ),
            *(None, 1.0, 0, torch.float32, "none", [], ""),
        )[: len(x)]
        return torch.addcmul(self._bias, y, scales, out=y)


def _compute_row_magnitudes(rows: Tensor) -> Tensor:
    """Return the maximum absolute value of each row, as a column of positive numbers."""
    return torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_(min=1e-8)


class _QuantisedLinear:
    """A quantised linear layer that is calibrated on its first input.

    A few channels of a layer norm's output are twenty times larger than the others, which would
    lose their precision in 8 bits. So each channel is centred, and part of its range is moved to
    the weights.
    """

    def __init__(self, weights: Sequence[Tensor], bias: Tensor, bits: int) -> None:
        # The weights stay memory-mapped until calibration, so only one layer is in memory as
        # floats.
        self._pending_parameters: tuple[Sequence[Tensor], Tensor, int] | None = weights, bias, bits
        self._smoothing: tuple[Tensor, Tensor] | None = None

    def __call__(self, x: Tensor) -> Tensor:
        if self._pending_parameters:
            self._calibrate_and_quantise(x, *self._pending_parameters)
            self._pending_parameters = None
        if self._smoothing:
            x = torch.addcmul(self._smoothing[0], x, self._smoothing[1])
        return self._product(x)

    def _calibrate_and_quantise(
        self, x: Tensor, weights: Sequence[Tensor], bias: Tensor, bits: int
    ) -> None:
        weight = torch.cat([*weights]).float()
        # The layers with more outputs than inputs are those that follow a layer norm.
        if len(weight) > weight.shape[1]:
            mean = x.mean(0)
            ranges = (_compute_row_magnitudes((x - mean).T) / _compute_row_magnitudes(weight.T))[
                :, 0
            ].sqrt()
            self._smoothing = -mean / ranges, 1 / ranges
            bias = bias + weight @ mean
            weight *= ranges
        self._product = _QuantisedProduct(weight, bits, bias)
