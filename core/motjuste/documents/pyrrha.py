"""Pyrrha's tables, as in FreEM LPM: one token per line, with form, lemma, POS and morph."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from motjuste.documents.file_reader import decode_text, read_bytes
from motjuste.documents.table import parse_table
from motjuste.errors import MotjusteError

PYRRHA_COLUMNS = ("form", "lemma", "POS", "morph")
REFERENCE_COLUMN = "token_reference"
_COLUMN_BY_HEADER = {name.lower(): name for name in PYRRHA_COLUMNS} | {"token": "form"}
_MAX_HEADER_LINE_COUNT = 10
# In FreEM LPM, a row such as SCARRON_JODELET_TRAIN names the excerpt that follows.
_EXCERPT_TITLE = re.compile(r"\S+_(TRAIN|DEV|TEST)")
_OPENING_QUOTE = re.compile(r'"(?<![^\t\r\n]")[^\t\r\n]*')
# Pyrrha drops a backslash before any character, and a spreadsheet keeps "\-il" as text. A lone
# "-" is not a formula, and stays as FreEM LPM has it. An opening quote is escaped so that it is
# not read back as a spreadsheet's quoting.
_NEEDS_ESCAPE = re.compile(r"""\\|^(?!-$)(?=['"]*\s*[=+\-@]|".)""")
_ESCAPE_SEQUENCE = re.compile(r"\\(.)")
_MISSING_VALUE = "_"
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*" *')


class PyrrhaRow(NamedTuple):
    """One token. `pos` is empty if it is untagged, and `line` is its line number.

    `morph` is verbatim, with "|" between features that had a column each.
    """

    form: str
    lemma: str
    pos: str
    morph: str
    line: int

    @property
    def features(self) -> dict[str, str]:
        """The features that have a value: neither GENRE=x nor MORPH=empty."""
        pairs = (feature.partition("=") for feature in self.morph.split("|"))
        return {name: value for name, _, value in pairs if value not in ("", "x", "empty")}


PyrrhaPassage = list[PyrrhaRow]


def read_tables(
    paths: Iterable[Path], tags: Collection[str] | None = None
) -> dict[Path, list[PyrrhaPassage]]:
    """Return the passages of each gold file, and of each .tsv file under a directory.

    A file may have untagged tokens, but one with no tag at all is refused.
    """
    tables = {}
    for file in (file for path in paths for file in _list_table_files(path)):
        tables[file] = parse_passages(decode_text(read_bytes(file), file), file, tags)
        if not any(row.pos for passage in tables[file] for row in passage):
            raise MotjusteError("{file} has no tagged token. Fill in its POS column.", file=file)
    return tables


def parse_passages(
    text: str, name: object, tags: Collection[str] | None = None
) -> list[PyrrhaPassage]:
    """Parse the table `text`, in which a blank line ends a passage.

    A tag that is not in `tags` is refused.
    """
    passages: list[PyrrhaPassage] = []
    previous_line_number = -1
    for row in _parse_rows(text, name):
        if _EXCERPT_TITLE.fullmatch(row.form):
            continue
        if tags is not None and row.pos and row.pos not in tags:
            raise MotjusteError(
                "{file}, line {line}: “{tag}” is not a known tag. Use one of {tags}.",
                file=name,
                line=row.line,
                tag=row.pos,
                tags=", ".join(sorted(tags)),
            )
        if row.line != previous_line_number + 1:
            passages.append([])
        passages[-1].append(row)
        previous_line_number = row.line
    if not passages:
        raise MotjusteError(
            "{file}, line {line}: the table ends with no token. "
            "Write a token a line: form, lemma, POS and morph, with tabs between them.",
            file=name,
            line=max(1, len(text.splitlines())),
        )
    return passages


def is_pyrrha_table(text: str) -> bool:
    """Return whether one of the first lines of `text` is a Pyrrha header."""
    lines = text.lstrip().split("\n", _MAX_HEADER_LINE_COUNT)[:_MAX_HEADER_LINE_COUNT]
    rows = ([cell.strip(' "') for cell in re.split("[\t;,]", line)] for line in lines)
    return _find_header([row for row in rows if any(row)])[1] > 0


def format_passages(
    passages: Iterable[Iterable[Sequence[str]]], columns: Sequence[str] = PYRRHA_COLUMNS
) -> str:
    """Return a table in Pyrrha's dialect. No cell may hold a tab or a line end."""
    escape = cache(lambda cell: _NEEDS_ESCAPE.sub(r"\\\g<0>", cell))
    tables = (
        "".join("\t".join(map(escape, row)) + "\n" for row in passage) for passage in passages
    )
    return "\t".join(columns) + "\n" + "\n".join(tables)


def _list_table_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(path.rglob("[!.]*.[tT][sS][vV]"))
    if not files:
        raise MotjusteError("{folder} contains no .tsv file. Check its name.", folder=path)
    return files


def _parse_rows(text: str, name: object) -> Iterator[PyrrhaRow]:
    lines = parse_table(
        _OPENING_QUOTE.sub(_escape_bare_quote, text) if "\t" in text else text, name
    )
    header, first_row_index = _find_header([cells for _, cells in lines[:_MAX_HEADER_LINE_COUNT]])
    for line_number, cells in lines[first_row_index:]:
        if _normalise_column_names(cells) == header:
            continue
        extra_cells = [cell for cell in cells[len(header) :] if cell]
        if len(cells) < len(header) or not all("=" in cell for cell in extra_cells):
            raise MotjusteError(
                "{file}, line {line}: {found} columns instead of {expected}. "
                "Write {columns}, with tabs between them.",
                file=name,
                line=line_number,
                found=len(cells),
                expected=len(header),
                columns=", ".join(header),
            )
        row = dict(zip(header, map(_unescape_cell, cells), strict=False))
        for column in ("POS", "morph") if row["form"] == _MISSING_VALUE else PYRRHA_COLUMNS[1:]:
            if row.get(column) == _MISSING_VALUE:
                row[column] = ""
        if not row["form"]:
            raise MotjusteError(
                "{file}, line {line}: the {column} column is empty. Fill it in.",
                file=name,
                line=line_number,
                column="form",
            )
        morph = "|".join(filter(None, [row.get("morph"), *extra_cells]))
        yield PyrrhaRow(row["form"], row.get("lemma", ""), row["POS"], morph, line_number)


def _unescape_cell(cell: str) -> str:
    """Remove the escapes of `cell`. A trailing backslash is literal, as in unescaped tables."""
    return _ESCAPE_SEQUENCE.sub(r"\1", cell) if "\\" in cell else cell


def _find_header(rows: list[list[str]]) -> tuple[list[str], int]:
    """Return the column names and the index of the first token row."""
    for row_count, names in enumerate(map(_normalise_column_names, rows), 1):
        if "form" in names and "POS" in names:
            return names, row_count
    return list(PYRRHA_COLUMNS), 0


def _normalise_column_names(cells: list[str]) -> list[str]:
    last_index = max(index for index, cell in enumerate(cells) if cell)
    return [_COLUMN_BY_HEADER.get(cell.lower(), cell) for cell in cells[: last_index + 1]]


def _escape_bare_quote(cell: re.Match[str]) -> str:
    """Quote a cell that starts with a bare quotation mark, unless a spreadsheet already did."""
    return cell[0] if _QUOTED_CELL.fullmatch(cell[0]) else '"{}"'.format(cell[0].replace('"', '""'))
