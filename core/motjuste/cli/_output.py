"""Write results to standard output or to a file. No file is overwritten without --force."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from motjuste.errors import MotjusteError

if TYPE_CHECKING:
    from motjuste.documents import Document


def check_output_path(path: Path | None, force: bool) -> None:
    """Raise an error if `path` is a directory, has no parent, or exists without `force`.

    Call it before any long computation.
    """
    if path is None:
        return
    if path.is_dir():
        raise MotjusteError("{file} is a folder. Give the name of a file.", file=path)
    if path.is_file() and not force:
        raise MotjusteError("{file} exists. Choose another name, or add --force.", file=path)
    if not path.parent.is_dir():
        raise MotjusteError("There is no folder {folder}. Make it first.", folder=path.parent)


def check_printable(document: "Document", output: Path | None, remedy: str = "Give -o.") -> None:
    """Refuse to write a DOCX or ODT `document` to a terminal. The message ends with `remedy`."""
    from motjuste.documents.office.document import OfficeDocument

    if isinstance(document, OfficeDocument) and not output and sys.stdout.isatty():
        raise MotjusteError(
            "{file} cannot be shown here. {remedy}", file=document.name, remedy=remedy
        )


def write_output(data: bytes, output: Path | None) -> None:
    """Write `data` atomically to `output`, or to standard output if it is None."""
    from motjuste.documents import write_atomically

    if output:
        write_atomically(output, data)
    else:
        click.echo(data, nl=False)


def get_table_format(output: Path | None) -> str:
    """Return "csv" if `output` ends in .csv, and "tsv" otherwise."""
    return "csv" if output and output.suffix.lower() == ".csv" else "tsv"


def print_json(value: object) -> None:
    """Print `value` as one line of JSON."""
    click.echo(json.dumps(value, ensure_ascii=False))


def print_table(*rows: Sequence[object], decimals: int = 3) -> None:
    """Print `rows` in aligned columns, never truncated or wrapped to the terminal's width."""

    def format_cell(value: object) -> str:
        if isinstance(value, float):
            return f"{value:.{decimals}f}"
        return "" if value is None else str(value)

    cells = [list(map(format_cell, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())
