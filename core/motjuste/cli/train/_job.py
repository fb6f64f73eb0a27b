"""What `train mlm` and `train tagger` share: options, progress and the final summary."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, fields
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeVar

import click

from motjuste.cli._download import ensure_model
from motjuste.cli._options import (
    OptionDecorator,
    build_field_options,
    combine_options,
    force_option,
    output_directory_option,
)
from motjuste.cli._progress import TerminalProgressBar
from motjuste.engine.settings import DEVICES
from motjuste.errors import MotjusteError
from motjuste.training.energy import PowerProfile
from motjuste.training.schedule import RuntimeOptions, TrainingSchedule

if TYPE_CHECKING:
    from motjuste.encoders.catalogue import Checkpoint
    from motjuste.training.run_hf import TrainingJob, TrainingProgress, TrainingRun

T = TypeVar("T")
COUNT_TYPE = click.IntRange(1)
_POSITIVE_FLOAT_TYPE = click.FloatRange(0, 1e9, min_open=True)


def build_job_options(schedule: TrainingSchedule) -> OptionDecorator:
    """Return a decorator that adds the training options, with the defaults of `schedule`."""
    options = build_field_options(
        asdict(schedule) | asdict(RuntimeOptions()) | asdict(PowerProfile()),
        ("learning_rate", _POSITIVE_FLOAT_TYPE, "Its peak, after a tenth of the steps."),
        ("epochs", _POSITIVE_FLOAT_TYPE, "Passes over the data."),
        ("steps", COUNT_TYPE, "Train for this number of steps instead of --epochs."),
        ("batch_size", COUNT_TYPE, "Sequences in a step, over all devices."),
        ("freeze", click.IntRange(0), "Freeze the embeddings and this number of lower layers."),
        ("seed", click.IntRange(0, 2**32 - 1), "For the weights, the order and the masks."),
        ("device", click.Choice(DEVICES), "Where to train."),
        ("device_batch_size", COUNT_TYPE, "The most sequences that a device holds at once."),
        ("save_every", COUNT_TYPE, "Steps between checkpoints."),
        (
            "minutes",
            _POSITIVE_FLOAT_TYPE,
            "Save and stop after this time; the same command resumes.",
        ),
        ("watts", _POSITIVE_FLOAT_TYPE, "The power of all the machines, instead of a guess."),
        ("pue", click.FloatRange(1), "Power usage effectiveness of the site."),
        ("grams_per_kwh", click.FloatRange(0), "CO2e of the electricity."),
    )
    bf16 = click.option("--bf16", is_flag=True, help="Compute in bfloat16.")
    return combine_options(output_directory_option, options, bf16, force_option)


def build_from_options(dataclass_type: type[T], options: dict[str, Any]) -> T:
    """Build a `dataclass_type` from the `options` that are named like its fields."""
    return dataclass_type(**{field.name: options[field.name] for field in fields(dataclass_type)})  # type: ignore[arg-type]


def check_accelerate_installed() -> None:
    """Raise an error if the optional package accelerate is missing."""
    if find_spec("accelerate") is None:
        raise MotjusteError("Training needs accelerate. Install it with: pip install accelerate")


def resolve_base_model(name: str) -> "Checkpoint":
    """Return the checkpoint to fine-tune; "auto" is the best installed for Early Modern text."""
    from motjuste.encoders import catalogue

    if name != "auto":
        ensure_model(name, "early-modern")
    checkpoints = (
        catalogue.usable("early-modern") if name == "auto" else [catalogue.locate_checkpoint(name)]
    )
    if not checkpoints or checkpoints[0] is None:
        raise MotjusteError(
            "There is no model to start from. Run `motjuste models download`, or give --model."
        )
    return checkpoints[0]


@contextmanager
def create_job_with_progress(options: dict[str, Any]) -> Iterator["TrainingJob"]:
    """Yield a training job that reports its progress and messages on standard error."""
    from motjuste.training.run_hf import TrainingJob

    def report_progress(progress: "TrainingProgress") -> None:
        bar.update_progress(progress.step, progress.step_count)
        if progress.message:
            bar.print_message(f"Step {progress.step}: {progress.message}")

    schedule, session_options = (
        build_from_options(TrainingSchedule, options),
        build_from_options(RuntimeOptions, options),
    )
    with TerminalProgressBar("Training") as bar:
        yield TrainingJob(
            options["output"],
            schedule,
            session_options,
            build_from_options(PowerProfile, options),
            report_progress,
        )


def print_training_summary(run: "TrainingRun", site: PowerProfile, usage_command: str) -> None:
    """Print the steps and energy of `run`, and `usage_command` followed by its directory."""
    record, footprint = run.record, run.record.footprint
    click.echo(
        f"Trained for {record.step:,} of {record.steps:,} steps ({record.epochs:.2f} epochs)."
    )
    click.echo(
        f"Energy: {footprint.hours:.3g} h at {run.watts:g} W{'' if site.watts else ' (a guess)'} "
        f"and PUE {site.pue:g}: {footprint.kwh:.3g} kWh, {footprint.kilograms:.3g} kg CO2e."
    )
    if not record.finished:
        click.echo(
            "Time limit reached. Run the same command, without --force, to resume.", err=True
        )
    click.echo(f"Use it with: {usage_command} {run.directory.path}", err=True)
