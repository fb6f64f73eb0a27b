"""`motjuste typeset`."""

from pathlib import Path

import click

from motjuste.cli._documents import read_input_document
from motjuste.cli._options import PATH_TYPE, force_option
from motjuste.cli._output import check_output_path, check_printable, write_output


@click.command()
@click.argument("source", type=PATH_TYPE)
@click.option(
    "-o", "--output", type=PATH_TYPE, help="The file to write.  [default: standard output]"
)
@force_option
def command(source: Path, output: Path | None, force: bool) -> None:
    """Apply French typography to a text.

    SOURCE is a text, Markdown, DOCX, ODT or TEI file, or - for standard input.
    """
    from motjuste.documents import convert_for_path
    from motjuste.proofreading.typography import compute_typography_edits, get_narrow_space
    from motjuste.text.edits import apply_edits

    check_output_path(output, force)
    document = read_input_document(source)
    check_printable(document, output)
    text = document.text
    edits = compute_typography_edits(
        text, document.find_protected_spans(text), get_narrow_space(document.encoding)
    )
    text = apply_edits(text, edits)
    write_output(
        (convert_for_path(output, document, text) if output else document).encode(text), output
    )
