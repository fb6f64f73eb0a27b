"""Read tables of parallel lines: an original column and a normalised column."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from motjuste.documents import decode_text, read_bytes
from motjuste.documents.table import parse_table
from motjuste.errors import MotjusteError
from motjuste.normalisation.period import detect_period

MAX_LINE_LENGTH = 10_000
_HEADING_PATTERNS = (
    re.compile(r"(?i)(?:orig|source|src)\w*"),
    re.compile(r"(?i)(?:norm|modern|r[eé]g|target|cible|trg|tgt)\w*"),
)
_QUOTED_CELL_PATTERN = re.compile(r'(?<![^\t\r\n])"(?:[^"]|"")*"(?![^\t\r\n])')
_OPENING_QUOTE_PATTERN = re.compile(r'(?<![^\t\r\n]) *"')


class LinePair(NamedTuple):
    """An original line and its normalised form."""

    original: str
    normalised: str


def _parse_rows(text: str, path: Path) -> list[tuple[int, list[str]]]:
    """Return the line number and cells of each row."""
    # Corpora come with bare quotation marks, which may open on one line and never close.
    if "\t" in text and _OPENING_QUOTE_PATTERN.search(_QUOTED_CELL_PATTERN.sub("", text)):
        lines = enumerate(re.split(r"\r\n?|\n", text), 1)
        return [
            (line_number, [cell.strip() for cell in line.split("\t")])
            for line_number, line in lines
        ]
    return parse_table(text, path)


def _find_header_columns(row: list[str]) -> list[int]:
    """Return the indexes of the original and normalised columns, or [] if not a header."""
    matching_columns = [
        [i for i, cell in enumerate(row) if pattern.fullmatch(cell)]
        for pattern in _HEADING_PATTERNS
    ]
    return [indexes[0] for indexes in matching_columns] if all(matching_columns) else []


def _read_file_pairs(path: Path) -> list[LinePair]:
    pairs: list[LinePair] = []
    columns: list[int] = []
    for line_number, row in _parse_rows(decode_text(read_bytes(path), path), path):
        if not pairs and (header_columns := _find_header_columns(row)):
            columns = header_columns
            continue
        selected_cells = (
            [row[column] for column in columns if column < len(row)] if columns else row
        )
        cells = [" ".join(cell.splitlines()) for cell in selected_cells if cell]
        if len(cells) > 2 or any(len(cell) > MAX_LINE_LENGTH for cell in cells):
            raise MotjusteError(
                "{file}, line {line}: a line holds an original and its normalised form, each of"
                " at most {limit} characters, with one tab between them. With more columns, name"
                " these two “original” and “normalised” in a header.",
                file=path,
                line=line_number,
                limit=MAX_LINE_LENGTH,
            )
        if len(cells) == 2:
            pairs.append(LinePair(*cells))
    if not pairs:
        raise MotjusteError(
            "{file} holds no pairs. Write each original, a tab, then its normalised form.",
            file=path,
        )
    originals, normalised = map("\n".join, zip(*pairs, strict=True))
    if detect_period(originals) == "modern" != detect_period(normalised):
        raise MotjusteError(
            "In {file}, the second column is in older spelling than the first. Put the original"
            " first.",
            file=path,
        )
    return pairs


def read_pairs(paths: Iterable[Path]) -> list[LinePair]:
    """Read the pairs of each file in `paths`, and of the .tsv files in each directory."""
    pairs = []
    for path in paths:
        files = [path]
        if path.is_dir():
            files = sorted(file for file in path.glob("[!.]*") if file.suffix.lower() == ".tsv")
        if not files:
            raise MotjusteError("{folder} holds no .tsv file. Choose another folder.", folder=path)
        for file in files:
            pairs += _read_file_pairs(file)
    return pairs
