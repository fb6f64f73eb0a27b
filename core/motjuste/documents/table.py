"""Delimited tables that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from motjuste.errors import MotjusteError

# A spreadsheet would run "=A1" or "- Non" as a formula; an apostrophe in front keeps it text.
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def format_table(rows: Iterable[Sequence[str]], delimiter: str = "\t") -> str:
    """Return `rows` as delimited text, escaping the cells that look like formulas."""
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter, lineterminator="\n").writerows(
        [f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    return table.getvalue()


def encode_table(rows: Iterable[Sequence[str]], format: str) -> bytes:
    """Encode `rows` as "tsv", or as "csv" with the byte order mark that Excel needs."""
    if format == "csv":
        return format_table(rows, ",").encode("utf-8-sig", "replace")
    return format_table(rows).encode(errors="replace")


def parse_table(text: str, name: object) -> list[tuple[int, list[str]]]:
    """Return the line number and the cells of each non-empty row.

    The delimiter is a tab if `text` has one, else a semicolon or a comma.
    """
    delimiter = "\t" if "\t" in text else max(";,", key=text.count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [
            (reader.line_num, [_unescape_formula(cell.strip()) for cell in row]) for row in reader
        ]
    except csv.Error as error:
        raise MotjusteError(
            "{file}, line {line}: {cause}. Save it again as tab-separated text.",
            file=name,
            line=reader.line_num,
            cause=error,
        ) from None
    return [(line_number, cells) for line_number, cells in rows if any(cells)]


def _unescape_formula(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
