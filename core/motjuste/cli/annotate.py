"""`motjuste annotate`."""

from pathlib import Path
from typing import Any

import click

from motjuste.cli._documents import (
    is_directory,
    read_input_document,
    require_output_directory,
    run_directory_batch,
)
from motjuste.cli._options import PATH_TYPE, add_annotation_options, document_options
from motjuste.cli._output import check_output_path, write_output
from motjuste.engine import Engine

_FORMAT_BY_SUFFIX = {
    ".tsv": "tsv",
    ".conllu": "conllu",
    ".xml": "tei",
    ".tei": "tei",
    ".csv": "csv",
}


@click.command()
@document_options
@click.option(
    "--format",
    type=click.Choice([*dict.fromkeys(_FORMAT_BY_SUFFIX.values()), "txm"]),
    help="tsv is Pyrrha's table, csv is for spreadsheets, and txm is TEI for TXM.  "
    "[default: by OUT's suffix, or tsv]",
)
@click.option("--tokenised", is_flag=True, help="Read a token a line; a blank line ends a passage.")
@click.option(
    "--import",
    "table",
    type=PATH_TYPE,
    metavar="TSV",
    help="First store, as corrections, where this Pyrrha table differs.",
)
@add_annotation_options
def command(
    source: Path,
    output: Path | None,
    force: bool,
    format: str | None,
    table: Path | None,
    **options: Any,
) -> None:
    """Give each token a lemma, a tag and a morphology.

    SOURCE is a text, Markdown, DOCX, ODT, TEI, ALTO or PAGE file, - for standard input, or a
    folder. A folder needs -o; run the same command again to resume it. In TEI, persons and places
    are marked too.
    """
    if table and (is_directory(source) or not options["decisions"]):
        raise click.UsageError("--import requires a single file, and excludes --no-corrections.")
    if is_directory(source):
        batch = Engine().annotate_directory(
            source, require_output_directory(output), format=format or "tsv", force=force, **options
        )
        run_directory_batch(batch, "Annotating")
        return
    check_output_path(output, force)
    document = read_input_document(source)
    annotated = Engine().annotate(document, **options)
    if table:
        matched_count, corrected_count, unmatched_count = annotated.import_pyrrha(table)
        click.echo(
            f"{matched_count} tokens found, {corrected_count} "
            f"corrected, {unmatched_count} not found.",
            err=True,
        )
    format = format or _FORMAT_BY_SUFFIX.get(output.suffix.lower() if output else "", "tsv")
    if output:
        document = document.relocate(output.parent)
    write_output(annotated.encode(format, document), output)
