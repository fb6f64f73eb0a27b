"""`motjuste normalise`."""

from pathlib import Path
from typing import Any

import click

from motjuste.cli._documents import (
    is_directory,
    read_input_document,
    require_output_directory,
    run_directory_batch,
)
from motjuste.cli._options import (
    add_corrections_options,
    document_options,
    level_option,
    normaliser_option,
)
from motjuste.cli._output import check_output_path, check_printable, write_output
from motjuste.engine import Engine


@click.command()
@document_options
@level_option
@click.option(
    "--format",
    type=click.Choice(["same", "text", "tsv", "csv", "tei", "html"]),
    help="tsv, csv and html set each line beside its original; tei keeps both in <choice>.  "
    "[default: by OUT's suffix, or same]",
)
@add_corrections_options
@normaliser_option
def command(
    source: Path, output: Path | None, force: bool, format: str | None, **options: Any
) -> None:
    """Normalise Early Modern spelling.

    SOURCE is a text, Markdown, DOCX, ODT, TEI, ALTO or PAGE file, - for standard input, or a
    folder. A folder needs -o; run the same command again to resume it.
    """
    from motjuste.documents import convert_for_path
    from motjuste.documents.office.document import OfficeDocument

    if is_directory(source):
        output_directory, format = require_output_directory(output), format or "same"
        batch = Engine().normalise_directory(
            source, output_directory, format=format, force=force, **options
        )
        run_directory_batch(batch, "Normalising")
        return
    check_output_path(output, force)
    document = read_input_document(source)
    if format in (None, "same"):
        check_printable(document, output, remedy="Give -o, or --format text.")
    if format == "same" and output and isinstance(document, OfficeDocument):
        # Refuse to write an archive under the suffix of another format.
        convert_for_path(output, document, document.text)
    result = Engine().normalise(document.relocate(output.parent) if output else document, **options)
    data = (
        result.encode_for_path(output) if output and not format else result.encode(format or "same")
    )
    write_output(data, output)
