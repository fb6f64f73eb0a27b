"""One run of the transformers Trainer, in one process or in each of torchrun's."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors import SafetensorError
from transformers import PrinterCallback, Trainer, TrainerCallback, set_seed

from motjuste.encoders.catalogue import Checkpoint
from motjuste.encoders.errors import is_gpu_fault
from motjuste.errors import MotjusteError
from motjuste.training.arguments_hf import build_trainer_arguments, estimate_watts
from motjuste.training.energy import PowerProfile
from motjuste.training.run_directory import RunDirectory, TrainingRecord
from motjuste.training.schedule import RuntimeOptions, TrainingSchedule


class TrainingProgress(NamedTuple):
    """The current and total steps of a run, with an optional `message` to log."""

    step: int
    step_count: int
    message: str = ""


@dataclass(frozen=True, slots=True)
class TrainingJob:
    """The options common to encoder and tagger training. Only the main process reports."""

    output_directory: Path
    schedule: TrainingSchedule
    runtime_options: RuntimeOptions
    power_profile: PowerProfile
    report_progress: Callable[[TrainingProgress], None]


class TrainingRun(TrainerCallback):
    """Drive a resumable Trainer run, recording its progress and energy use.

    `recipe` identifies the data and the options that, with the schedule, determine the result.
    """

    def __init__(self, job: TrainingJob, base: Checkpoint | None, recipe: dict[str, Any]) -> None:
        if base and base.directory.resolve() == job.output_directory.resolve():
            raise MotjusteError(
                "{folder} is the model to start from. Choose another folder for the result.",
                folder=job.output_directory,
            )
        self._job, self._last_record_time = job, time.monotonic()
        self._deadline = self._last_record_time + 60 * (job.runtime_options.minutes or math.inf)
        self.directory = RunDirectory(job.output_directory)
        self._arguments = build_trainer_arguments(
            job.schedule, job.runtime_options, self.directory.checkpoint_directory
        )
        self.is_main_process = self._arguments.process_index == 0
        self.watts = job.power_profile.watts or estimate_watts(self._arguments)
        recipe = recipe | asdict(job.schedule) | {"model": base and f"{base.name}@{base.revision}"}
        resumed_record = (
            None if job.runtime_options.force else self.directory.read_resumable_record(recipe)
        )
        self.record = resumed_record or TrainingRecord(recipe)
        self._resume_checkpoint = self.directory.find_last_checkpoint() if resumed_record else None
        set_seed(job.schedule.seed)

    @contextmanager
    def prepare_directory(self) -> Iterator[bool]:
        """Yield whether this process must write the run's inputs; the others wait for it."""
        self._wait_for_all_processes()
        should_prepare = self.is_main_process and self._resume_checkpoint is None
        if should_prepare:
            self.directory.reset_run(self.record)
        yield should_prepare
        self._wait_for_all_processes()

    def freeze_layers(self, encoder: torch.nn.Module) -> None:
        """Freeze the embeddings and the first `schedule.freeze` layers, unless that is None."""
        layers: Any = encoder.get_submodule("encoder.layer")
        if (frozen_count := self._job.schedule.freeze) is None:
            return
        if frozen_count > len(layers):
            raise MotjusteError(
                "Invalid --freeze {count}: expected at most {layers}, the model's layer count.",
                count=frozen_count,
                layers=len(layers),
            )
        for module in (encoder.get_submodule("embeddings"), *layers[:frozen_count]):
            module.requires_grad_(False)

    def train_network(
        self,
        network: torch.nn.Module,
        save_model: Callable[[Path], None],
        group_by_length: bool,
        **trainer_options: Any,
    ) -> None:
        """Train `network` until the last step or the deadline, then call `save_model`.

        `trainer_options`, such as the datasets, are passed to the Trainer.
        """
        if group_by_length:
            self._arguments.train_sampling_strategy = "group_by_length"
        trainer = Trainer(network, self._arguments, callbacks=[self], **trainer_options)
        trainer.remove_callback(PrinterCallback)
        with _translate_training_errors(self.directory.path):
            if trainer.eval_dataset is not None and not self._resume_checkpoint:
                trainer.evaluate()
            trainer.train(
                resume_from_checkpoint=str(self._resume_checkpoint)
                if self._resume_checkpoint
                else None
            )
        self._wait_for_all_processes()
        if self.is_main_process:
            with _translate_training_errors(self.directory.path):
                save_model(self.directory.path)
            self.record.finished = self.record.step >= self.record.steps
            self._save_record()
            if self.record.finished:
                self.directory.remove_checkpoints()
        if torch.distributed.is_available() and torch.distributed.is_initialized():
            torch.distributed.destroy_process_group()

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        """Report the initial step and save the record."""
        self._report_progress(
            state, "resumed from its checkpoint" if self._resume_checkpoint else ""
        )
        if self.is_main_process:
            self._save_record()

    def on_epoch_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        """Seed the random generator from the epoch number."""
        # Batches grouped by length would come in another order after a resumption.
        torch.manual_seed(args.seed + int(state.epoch or 0))

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        """Report the step, stop at the deadline, and schedule saving and evaluation."""
        self._report_progress(state)
        if self._is_past_deadline():
            control.should_training_stop = True
        if control.should_training_stop:
            control.should_save = state.global_step < state.max_steps
        control.should_evaluate = bool(self.record.held_out_loss) and (
            control.should_save or control.should_training_stop
        )

    def on_log(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        """Report the losses. Raise MotjusteError if the training loss is not finite."""
        logs = kwargs["logs"]
        if not math.isfinite(logs.get("loss", 0)):
            raise MotjusteError(
                "The training loss is NaN or infinite. Start again with a lower --learning-rate."
            )
        if "loss" in logs:
            self._report_progress(state, f"loss {logs['loss']:.3f}")
        if "eval_loss" in logs:
            self.record.held_out_loss[str(state.global_step)] = logs["eval_loss"]
            self._report_progress(state, f"held-out loss {logs['eval_loss']:.3f}")

    def on_save(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        """Save the record and report the checkpoint."""
        if self.is_main_process:
            self._save_record()
        self._report_progress(state, "checkpoint saved")

    def _report_progress(self, state: Any, message: str = "") -> None:
        record = self.record
        record.step, record.steps = state.global_step, state.max_steps
        record.epochs = state.epoch or 0
        if self.is_main_process:
            self._job.report_progress(TrainingProgress(record.step, record.steps, message))

    def _save_record(self) -> None:
        """Add the elapsed time to the energy footprint, and write the record."""
        start_time, self._last_record_time = self._last_record_time, time.monotonic()
        hours = (self._last_record_time - start_time) / 3600
        self.record.footprint = self.record.footprint.add_usage(
            hours, self.watts, self._job.power_profile
        )
        self.directory.write_record(self.record)

    def _is_past_deadline(self) -> bool:
        """Return whether any process is past its deadline, so that all stop at one step."""
        expired_count = torch.tensor(
            int(time.monotonic() > self._deadline), device=self._arguments.device
        )
        if self._arguments.world_size > 1:
            torch.distributed.all_reduce(expired_count)
        return bool(expired_count)

    def _wait_for_all_processes(self) -> None:
        if self._arguments.world_size > 1:
            torch.distributed.barrier()


@contextmanager
def _translate_training_errors(directory: Path) -> Iterator[None]:
    try:
        yield
    except SafetensorError as error:
        raise MotjusteError(
            "{folder}: {cause}. Free some space, or close the program that uses this model, "
            "then run the same command again.",
            folder=directory,
            cause=error,
        ) from error
    except RuntimeError as error:
        if not is_gpu_fault(error):
            raise
        raise MotjusteError(
            "The GPU failed ({cause}). If it is full, give a smaller --device-batch-size.",
            cause=str(error).partition("\n")[0],
        ) from error
