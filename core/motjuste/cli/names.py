"""`motjuste names`."""

from pathlib import Path
from typing import Any

import click

from motjuste.cli._corpus import open_corpus
from motjuste.cli._documents import is_directory
from motjuste.cli._options import add_annotation_options, document_options
from motjuste.cli._output import check_output_path, get_table_format, write_output


@click.command()
@document_options
@click.option(
    "--format",
    type=click.Choice(["tsv", "csv", "tei"]),
    help="tei gives a listPerson and a listPlace.  [default: by OUT's suffix, or tsv]",
)
@add_annotation_options
def command(
    source: Path, output: Path | None, force: bool, format: str | None, **options: Any
) -> None:
    """List persons and places, with their spellings.

    SOURCE is a file, - for standard input, or a folder, whose files share one index.
    """
    from motjuste.annotation.name_index_export import encode_index_entries

    check_output_path(output, force)
    is_tei = output and output.suffix.lower() in (".xml", ".tei")
    format = format or ("tei" if is_tei else get_table_format(output))
    with open_corpus(source, "Indexing", cache=is_directory(source), **options) as corpus:
        entries = corpus.build_name_index()
        write_output(encode_index_entries(entries, format, corpus.path.absolute()), output)
