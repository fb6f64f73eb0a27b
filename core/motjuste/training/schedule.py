"""The options of a training run, with the defaults of Gabay et al. (2022)."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TrainingSchedule:
    """The hyperparameters that determine the result. The fields are command-line options.

    `steps`, if given, overrides `epochs`. `freeze` is the number of lower layers to freeze.
    """

    learning_rate: float
    epochs: float
    batch_size: int
    steps: int | None = None
    freeze: int | None = None
    seed: int = 0


@dataclass(frozen=True, slots=True)
class RuntimeOptions:
    """The command-line options that may change when a run is resumed.

    `save_every` is the checkpoint interval in steps, and `minutes` is a time limit.
    """

    device: str = "auto"
    device_batch_size: int = 16
    bf16: bool = False
    save_every: int = 200
    minutes: float | None = None
    force: bool = False


@dataclass(frozen=True, slots=True)
class RobertaArchitecture:
    """The dimensions of a new RoBERTa, by default those of the base model."""

    layers: int = 12
    width: int = 768
    heads: int = 12
    vocabulary: int = 32_768


# 41 epochs of the paper's corpus are its 31,000 steps.
MLM_SCHEDULE = TrainingSchedule(learning_rate=3e-4, epochs=41, batch_size=8192)
MAX_SEQUENCE_LENGTH = 512
# The paper gives no batch size for the tagger.
TAGGER_SCHEDULE = TrainingSchedule(learning_rate=5e-6, epochs=10, batch_size=16)
