"""Import and export of a correction set as a table of original forms and their spellings."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from unicodedata import normalize

from motjuste.documents.file_reader import decode_text, read_bytes
from motjuste.documents.file_writer import write_atomically
from motjuste.documents.table import format_table, parse_table
from motjuste.errors import MotjusteError
from motjuste.storage.corrections import EDITORIAL_OPTIONS, CorrectionStore
from motjuste.text.letters import fold_word

_FORM_HEADERS = {"original", "originale", "form", "forme", "orig"}
_SPELLING_HEADERS = {"spelling", "correction", "normalised", "modernised", "regularised", "reg"}
_SPELLING_HEADERS |= {"graphie", "normalisé", "modernisé", "régularisé"}
_LEVEL_HEADERS = {"level", "niveau"}
_LEVEL_BY_LABEL = dict.fromkeys(["regularised", "regularized", "régularisé"], "regularised")
_LEVEL_BY_LABEL |= dict.fromkeys(["modernised", "modernized", "modernisé"], "modernised")
_OPTIONS_LABEL = "keep"


def export_correction_set(
    store: CorrectionStore, path: Path | str, set_name: str | None = None
) -> None:
    """Write the corrections and the editorial options of a set to `path`."""
    write_corrections(path, store.list_corrections(set_name), store.list_options(set_name))


def import_correction_set(
    store: CorrectionStore, path: Path | str, set_name: str | None = None
) -> int:
    """Add the corrections and the options at `path` to a set; return the correction count."""
    corrections, options = read_corrections(path), _find_options(_read_rows(path))
    store.write_corrections(corrections, set_name)
    store.update_options(options, True, set_name)
    return len(corrections)


def write_corrections(
    path: Path | str, corrections: Iterable[tuple[str, str, str]], options: Sequence[str] = ()
) -> None:
    """Write each (form, spelling, level). The level column is omitted if it is empty.

    Each of the editorial `options` has a row above the header.
    """
    rows = sorted(corrections, key=lambda row: (row[0], row[2]))
    column_count = 3 if any(level for _, _, level in rows) else 2
    option_rows = [(_OPTIONS_LABEL, option) for option in options]
    table = format_table(
        [row[:column_count] for row in [*option_rows, ("original", "spelling", "level"), *rows]]
    )
    # Without a byte order mark, Excel would not read UTF-8.
    write_atomically(path, table.encode("utf-8-sig"))


def read_corrections(path: Path | str) -> list[tuple[str, str, str]]:
    """Return each (form, spelling, level), where an empty level means both.

    A form with an empty spelling is protected. Rows above the header are skipped.
    """
    rows = _read_rows(path)
    first_row_index, columns = _find_header([cells for _, cells in rows])
    if not rows[first_row_index:] and not _find_options(rows):
        raise MotjusteError("{file} contains no corrections. Check the export.", file=path)
    if not first_row_index:
        _check_two_columns(rows, path)
    headers = [fold_word(cell) for cell in rows[first_row_index - 1][1]] if first_row_index else []
    level_columns = [index for index, header in enumerate(headers) if header in _LEVEL_HEADERS]
    spelling_by_key: dict[tuple[str, str], str] = {}
    for line_number, cells in rows[first_row_index:]:
        form, spelling = (" ".join(cells[i : i + 1]) for i in columns)
        spelling = spelling or form
        level_cells = (cell for index in level_columns for cell in cells[index : index + 1])
        level = next(
            (
                _LEVEL_BY_LABEL[cell]
                for cell in map(fold_word, level_cells)
                if cell in _LEVEL_BY_LABEL
            ),
            "",
        )
        if not form or "\n" in form + spelling:
            raise MotjusteError(
                "{file}, line {line}: expected an original form, then its spelling, on one line.",
                file=path,
                line=line_number,
            )
        if spelling_by_key.setdefault((form, level), spelling) != spelling:
            raise MotjusteError(
                "{file}, line {line}: “{form}” already has another spelling. Keep only one.",
                file=path,
                line=line_number,
                form=form,
            )
    return [(form, spelling, level) for (form, level), spelling in spelling_by_key.items()]


def _read_rows(path: Path | str) -> list[tuple[int, list[str]]]:
    return parse_table(normalize("NFC", decode_text(read_bytes(path), path)), path)


def _find_options(rows: list[tuple[int, list[str]]]) -> list[str]:
    """Return the editorial options that have a row above the header."""
    cell_rows = [cells for _, cells in rows]
    leading_rows = [
        set(map(fold_word, filter(None, cells)))
        for cells in cell_rows[: _find_header(cell_rows)[0]]
    ]
    return [option for option in EDITORIAL_OPTIONS if {_OPTIONS_LABEL, option} in leading_rows]


def _find_header(rows: list[list[str]]) -> tuple[int, tuple[int, int]]:
    """Return the index of the first data row, and the form and spelling column indices."""
    for row_count, cells in enumerate(rows, 1):
        headers = [fold_word(cell) for cell in cells]
        form_columns = [i for i, header in enumerate(headers) if header in _FORM_HEADERS]
        spelling_columns = [i for i, header in enumerate(headers) if header in _SPELLING_HEADERS]
        if form_columns and spelling_columns:
            return row_count, (form_columns[0], spelling_columns[0])
    return 0, (0, 1)


def _check_two_columns(rows: list[tuple[int, list[str]]], path: Path | str) -> None:
    for line_number, cells in rows:
        if any(cells[2:]):
            raise MotjusteError(
                "{file}, line {line} has more than two columns. "
                "Title the two to import “original” and “spelling”.",
                file=path,
                line=line_number,
            )
