"""`motjuste train tagger`."""

from pathlib import Path
from typing import Any

import click

from motjuste.cli._options import PATH_TYPE, any_tags_option
from motjuste.cli.train._job import (
    build_job_options,
    check_accelerate_installed,
    create_job_with_progress,
    print_training_summary,
    resolve_base_model,
)
from motjuste.training.schedule import TAGGER_SCHEDULE


@click.command()
@click.argument("tables", nargs=-1, required=True, type=PATH_TYPE)
@click.option("--model", default="auto", show_default=True, help="A hub name or a folder.")
@click.option("--test", type=PATH_TYPE, help="Tables to score the result on.")
@any_tags_option
@build_job_options(TAGGER_SCHEDULE)
def command(
    tables: tuple[Path, ...], model: str, test: Path | None, any_tags: bool, **options: Any
) -> None:
    """Fine-tune an encoder to tag.

    TABLES are files, or folders of .tsv files. Each line holds a form, its lemma, its POS and its
    morphology. Run the same command again to resume it.
    """
    from motjuste.documents.pyrrha import read_tables
    from motjuste.tagging.cattex import CATTEX_TAGS

    check_accelerate_installed()
    tags = None if any_tags else CATTEX_TAGS
    passages, test_passages = (
        [passage for table in read_tables(paths, tags).values() for passage in table]
        for paths in (tables, [test] if test else [])
    )
    base_checkpoint = resolve_base_model(model)

    from motjuste.tagging.encoder_tagger import EncoderTagger
    from motjuste.training.tagger import compute_tag_accuracy, train_tagger

    with create_job_with_progress(options) as job:
        run = train_tagger(job, base_checkpoint, passages)
    if not run.is_main_process:
        return
    if test_passages:
        test_accuracy = compute_tag_accuracy(
            EncoderTagger(job.output_directory, job.runtime_options.device), test_passages
        )
        token_count = sum(bool(row.pos) for passage in test_passages for row in passage)
        click.echo(f"Accuracy: {test_accuracy:.2%} of {token_count:,} tokens in {test}.")
    print_training_summary(run, job.power_profile, "motjuste annotate FILE --tagger")
