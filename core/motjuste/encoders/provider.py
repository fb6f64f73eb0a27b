"""Select and load the encoder for a period, with fallbacks to another model or the CPU."""

from collections.abc import Callable
from threading import RLock
from typing import TYPE_CHECKING, TypeVar

from motjuste.encoders import catalogue
from motjuste.encoders.catalogue import Checkpoint
from motjuste.encoders.errors import is_gpu_fault
from motjuste.errors import MotjusteError

if TYPE_CHECKING:
    from motjuste.encoders.encoder import Encoder
    from motjuste.encoders.quantisation import Precision

T = TypeVar("T")


class EncoderProvider:
    """Lazily load and cache the encoders for one model, device and precision setting.

    The getters never wait for the lock. `notice` describes the latest fallback, if any.
    """

    def __init__(self, model: str = "auto", device: str = "auto", precision: str = "auto") -> None:
        # As requested: `_device` changes after a GPU fault.
        self.requested_backend = device, precision
        self._model, self._device = model, device
        self._force_float32 = precision == "float32"
        self._checkpoints_by_period: dict[str, list[Checkpoint]] = {}
        self._loaded_encoders: dict[Checkpoint, Encoder] = {}
        self._failed_checkpoints: set[Checkpoint] = set()
        # Pairs of a checkpoint and the `original_spelling` that it was validated with.
        self._validated: set[tuple[Checkpoint, bool]] = set()
        self._lock = RLock()
        self.notice: MotjusteError | None = None

    def get_checkpoint(self, period: str) -> Checkpoint | None:
        """Return the preferred checkpoint for `period` that has not failed to load, or None."""
        return next(
            (
                checkpoint
                for checkpoint in self._list_checkpoints(period)
                if checkpoint not in self._failed_checkpoints
            ),
            None,
        )

    def get_device(self, checkpoint: Checkpoint | None) -> str:
        """Return the device that `checkpoint` is loaded on, or "cpu" if it is not loaded."""
        encoder = self._loaded_encoders.get(checkpoint) if checkpoint else None
        return encoder.device if encoder else "cpu"

    def uses_original_spelling(self, checkpoint: Checkpoint | None, period: str) -> bool:
        """Return whether `checkpoint` takes the text of `period` without normalisation.

        A model trained on modern French is given the normalised text instead.
        """
        if checkpoint is None or period == "modern":
            return False
        custom_directory = str(catalogue.get_custom_model_directory("modern"))
        return checkpoint.name not in (custom_directory, *catalogue.PREFERRED_MODELS["modern"])

    def preload_encoder(self, period: str) -> None:
        """Load the period's encoder now, so that the first request does not wait for it."""
        self.run_with_encoder(period, lambda encoder: None)

    def run_with_encoder(self, period: str, function: Callable[["Encoder"], T]) -> T | None:
        """Return `function(encoder)` for the period's encoder, or None if there is none.

        Calls are serialised by a lock. After a GPU fault, `function` is called again on the CPU.
        """
        if self.get_checkpoint(period) is None:
            return None
        with self._lock:
            encoder = self._get_or_load_encoder(period)
            if encoder is None:
                return None
            try:
                return function(encoder)
            except Exception as error:
                if self._device == "cpu" or not is_gpu_fault(error, encoder.device):
                    raise
            del encoder
            self._switch_to_cpu()
            return self.run_with_encoder(period, function)

    def _get_or_load_encoder(self, period: str) -> "Encoder | None":
        from motjuste.encoders.quantisation import choose_precision

        while checkpoint := self.get_checkpoint(period):
            original_spelling = self.uses_original_spelling(checkpoint, period)
            if (
                checkpoint in self._loaded_encoders
                and (checkpoint, original_spelling) in self._validated
            ):
                return self._loaded_encoders[checkpoint]
            precision = choose_precision(self._device, self._force_float32)
            try:
                self._load_with_fallback(checkpoint, precision, original_spelling)
            except MotjusteError as error:
                if self._model != "auto":
                    raise
                self._failed_checkpoints.add(checkpoint)
                self.notice = error
        return None

    def _load_with_fallback(
        self, checkpoint: Checkpoint, precision: "Precision", original_spelling: bool
    ) -> None:
        """Load `checkpoint`, on the CPU if it fails on the GPU.

        A faulty GPU can also give wrong predictions with no error, so only a failure on the CPU
        is attributed to the checkpoint.
        """
        from motjuste.encoders.quantisation import choose_precision

        try:
            encoder = self._load_encoder(checkpoint, precision, original_spelling)
        except Exception:
            if precision.device == "cpu":
                raise
            self._loaded_encoders.pop(checkpoint, None)
            cpu_precision = choose_precision("cpu", self._force_float32)
            encoder = self._load_encoder(checkpoint, cpu_precision, original_spelling)
            self._switch_to_cpu()
        self._loaded_encoders[checkpoint] = encoder
        self._validated.add((checkpoint, original_spelling))

    def _load_encoder(
        self, checkpoint: Checkpoint, precision: "Precision", original_spelling: bool
    ) -> "Encoder":
        from motjuste.encoders.encoder import Encoder
        from motjuste.encoders.validation import validate_predictions

        encoder = self._loaded_encoders.get(checkpoint) or Encoder(checkpoint, precision)
        validate_predictions(encoder, original_spelling)
        return encoder

    def _switch_to_cpu(self) -> None:
        self._loaded_encoders.clear()
        self._device = "cpu"
        self.notice = MotjusteError(
            "The GPU ran out of memory or failed, so the model now runs on the CPU."
        )

    def _list_checkpoints(self, period: str) -> list[Checkpoint]:
        if self._model == "none":
            return []
        if period not in self._checkpoints_by_period:
            self._checkpoints_by_period[period] = (
                catalogue.usable(period)
                if self._model == "auto"
                else self._locate_requested_model()
            )
        return self._checkpoints_by_period[period]

    def _locate_requested_model(self) -> list[Checkpoint]:
        if checkpoint := catalogue.locate_checkpoint(self._model):
            return [checkpoint]
        raise MotjusteError(
            "{name} is not installed. Download it with `motjuste models download {name}`.",
            name=self._model,
        )
