"""`motjuste convert`."""

from pathlib import Path

import click

from motjuste.cli._options import PATH_TYPE, force_option
from motjuste.cli._output import check_output_path, write_output


@click.command()
@click.argument("pages_directory", type=PATH_TYPE)
@click.option(
    "-o", "--output", type=PATH_TYPE, help="The TEI file to write.  [default: standard output]"
)
@force_option
def command(pages_directory: Path, output: Path | None, force: bool) -> None:
    """Join ALTO or PAGE files into one TEI book.

    PAGES_DIRECTORY holds the pages' XML files, and optionally their images.
    """
    from motjuste.documents.ocr import convert_pages_to_tei

    check_output_path(output, force)
    write_output(convert_pages_to_tei(pages_directory, output.parent if output else Path()), output)
