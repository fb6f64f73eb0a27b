"""The output directory of a training run: its record, its checkpoints and its final model."""

import json
import shutil
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

from motjuste.documents import write_atomically
from motjuste.encoders import catalogue
from motjuste.errors import MotjusteError
from motjuste.tagging.encoder_tagger import HEAD_FILE_NAME
from motjuste.training.energy import EnergyFootprint

_RECORD_FILE = "training.json"
_TOKENIZER_FILES = (
    *catalogue.TOKENIZER_SETTINGS_FILES,
    *chain.from_iterable(catalogue.TOKENIZER_FORMATS),
)
_MODEL_FILES = (
    catalogue.CONFIG_FILE,
    HEAD_FILE_NAME,
    *chain.from_iterable(catalogue.WEIGHT_FORMATS),
)


@dataclass(slots=True)
class TrainingRecord:
    """The progress of a run, stored in training.json under these field names.

    `recipe` holds the options that a command must repeat to resume the run. `step` is the current
    step and `steps` the total. `held_out_loss` is indexed by step.
    """

    recipe: dict[str, Any]
    step: int = 0
    steps: int = 0
    epochs: float = 0
    finished: bool = False
    held_out_loss: dict[str, float] = field(default_factory=dict)
    footprint: EnergyFootprint = field(default_factory=EnergyFootprint)


class RunDirectory:
    """Read and write the files of a training run in the directory `path`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.checkpoint_directory = path / "training-checkpoints"

    def read_resumable_record(self, recipe: dict[str, Any]) -> TrainingRecord | None:
        """Return the record of an unfinished run of `recipe`, or None to start a new run.

        Raise MotjusteError if a new run would overwrite other files, a finished model or another
        recipe's run.
        """
        if not self.path.is_dir() or not any(self.path.iterdir()):
            return None
        try:
            fields = json.loads((self.path / _RECORD_FILE).read_bytes())
            record = TrainingRecord(
                **fields | {"footprint": EnergyFootprint(**fields["footprint"])}
            )
        except (OSError, ValueError, TypeError, KeyError):
            raise MotjusteError(
                "{folder} is not empty. Choose another folder, or add --force.", folder=self.path
            ) from None
        if record.finished:
            raise MotjusteError(
                "{folder} holds a finished model. Choose another folder, or add --force.",
                folder=self.path,
            )
        if self.find_last_checkpoint() is None and not record.step:
            return None
        if changed_options := [
            name for name, value in recipe.items() if record.recipe.get(name) != value
        ]:
            raise MotjusteError(
                "{folder} holds a run that differs in: {names}. "
                "Repeat its command to resume it, or add --force to start again.",
                folder=self.path,
                names=", ".join(changed_options).replace("_", " "),
            )
        return record

    def reset_run(self, record: TrainingRecord) -> None:
        """Delete the files of an earlier run, and no others, then write `record`."""
        for name in (*_MODEL_FILES, *_TOKENIZER_FILES):
            (self.path / name).unlink(missing_ok=True)
        self.remove_checkpoints()
        self.path.mkdir(parents=True, exist_ok=True)
        self.write_record(record)

    def write_record(self, record: TrainingRecord) -> None:
        """Write `record` to training.json atomically."""
        write_atomically(self.path / _RECORD_FILE, json.dumps(asdict(record), indent=1).encode())

    def find_last_checkpoint(self) -> Path | None:
        """Return the directory of the latest complete checkpoint, or None.

        The Trainer writes its state file last, so an interrupted checkpoint has none.
        """
        checkpoints_by_step = {}
        for state_path in self.checkpoint_directory.glob("checkpoint-*/trainer_state.json"):
            with suppress(ValueError):
                checkpoints_by_step[json.loads(state_path.read_bytes())["global_step"]] = (
                    state_path.parent
                )
        return checkpoints_by_step[max(checkpoints_by_step)] if checkpoints_by_step else None

    def copy_tokenizer(self, source_directory: Path) -> None:
        """Copy the tokenizer files of `source_directory` into this directory."""
        for name in _TOKENIZER_FILES:
            if (source_directory / name).is_file():
                shutil.copyfile(source_directory / name, self.path / name)

    def remove_checkpoints(self) -> None:
        """Delete the checkpoints and the tokenised corpus."""
        if self.checkpoint_directory.exists():
            shutil.rmtree(self.checkpoint_directory)
