"""`motjuste train mlm`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from motjuste.cli._options import PATH_TYPE, build_field_options
from motjuste.cli.train import _job
from motjuste.errors import MotjusteError
from motjuste.training.schedule import MAX_SEQUENCE_LENGTH, MLM_SCHEDULE, RobertaArchitecture


@click.command()
@click.argument("corpus", nargs=-1, required=True, type=PATH_TYPE)
@click.option("--model", help="The hub name or the folder to continue.  [default: auto]")
@click.option("--new", is_flag=True, help="Start a RoBERTa with a new byte-level tokenizer.")
@build_field_options(
    asdict(RobertaArchitecture()) | {"length": MAX_SEQUENCE_LENGTH},
    ("layers", _job.COUNT_TYPE, "Of a new model."),
    ("width", _job.COUNT_TYPE, "Of a new model's states."),
    ("heads", _job.COUNT_TYPE, "Of a new model's attention."),
    ("vocabulary", click.IntRange(300), "The most pieces in a new tokenizer."),
    ("length", click.IntRange(16, MAX_SEQUENCE_LENGTH), "Pieces in a sequence."),
)
@_job.build_job_options(MLM_SCHEDULE)
def command(
    corpus: tuple[Path, ...], model: str | None, new: bool, length: int, **options: Any
) -> None:
    """Train a masked language model.

    CORPUS is .txt files, or folders of them such as `motjuste corpus build` writes. Run the same
    command again to resume it.
    """
    from motjuste.training.corpus.reader import TrainingCorpus

    architecture = _job.build_from_options(RobertaArchitecture, options)
    if new and (model or options["freeze"] is not None):
        raise click.UsageError("--model and --freeze are for a model to continue, not for --new.")
    if not new and architecture != RobertaArchitecture():
        raise click.UsageError("--layers, --width, --heads and --vocabulary need --new.")
    if architecture.width % architecture.heads:
        raise click.UsageError("--width must be a multiple of --heads.")
    _job.check_accelerate_installed()
    training_text = TrainingCorpus(corpus)
    initial_model = architecture if new else _job.resolve_base_model(model or "auto")

    from motjuste.training.mlm import train_masked_language_model

    with _job.create_job_with_progress(options) as job:
        run = train_masked_language_model(job, initial_model, training_text, length)
    if run.is_main_process:
        initial_loss, *_, final_loss = run.record.held_out_loss.values()
        click.echo(f"Held-out loss: {initial_loss:.3f} before, {final_loss:.3f} after.")
        _job.print_training_summary(
            run, job.power_profile, "motjuste suggest 'Il [ferme] la porte.' --model"
        )
        _report_validation_failure(run.directory.path)


def _report_validation_failure(model_directory: Path) -> None:
    """Print the error that loading the trained model would give, if it fails in both spellings."""
    from motjuste.encoders.catalogue import locate_checkpoint
    from motjuste.encoders.encoder import Encoder
    from motjuste.encoders.quantisation import choose_precision
    from motjuste.encoders.validation import validate_predictions

    checkpoint = locate_checkpoint(model_directory)
    assert checkpoint
    try:
        encoder = Encoder(checkpoint, choose_precision("cpu"))
        try:
            validate_predictions(encoder, original_spelling=False)
        except MotjusteError:
            validate_predictions(encoder, original_spelling=True)
    except MotjusteError as error:
        click.echo(error, err=True)
