"""Read the metadata table of a corpus, which has one row per source file."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from motjuste.documents.file_reader import decode_text, read_bytes
from motjuste.documents.table import parse_table
from motjuste.errors import MotjusteError
from motjuste.text.letters import fold_word

METADATA_FILE_NAME = "metadata.tsv"
_HEADINGS_BY_COLUMN = {
    "file": ("file", "filename", "fichier"),
    "year": ("year", "date", "année", "annee"),
    "licence": ("licence", "license"),
    "title": ("title", "titre"),
    "author": ("author", "auteur"),
}
_COLUMN_BY_HEADING = {
    name: column for column, headings in _HEADINGS_BY_COLUMN.items() for name in headings
}
_REQUIRED_COLUMNS = {"file", "year", "licence"}
# A spreadsheet may insert a thousands separator: "1 649".
_YEAR_PATTERN = re.compile(r"(?<!\d)([12])[\s,.'’]?(\d{3})(?!\d)")
_UNDATED_VALUES = ("", "?", "s.d.", "s. d.", "n.d.")


class CorpusSource(NamedTuple):
    """A row of metadata. `file` is relative to the source directory; `year` may be empty."""

    file: Path
    year: str
    licence: str
    title: str
    author: str


def read_metadata(table_path: Path, source_directory: Path) -> list[CorpusSource]:
    """Parse and validate the table at `table_path`, whose files are in `source_directory`."""
    rows = iter(parse_table(decode_text(read_bytes(table_path), table_path), table_path))
    for header_line_number, headings in rows:  # noqa: B007
        header = [_COLUMN_BY_HEADING.get(fold_word(name), name) for name in headings]
        if set(header) >= _REQUIRED_COLUMNS:
            break
    else:
        raise _make_table_error(
            table_path, 1, "there is no header. Name the columns file, year and licence"
        )
    sources: dict[Path, CorpusSource] = {}
    index_names = cache(_index_names)
    for line_number, cells in rows:
        if len(cells) < len(header) or any(cells[len(header) :]):
            cause = f"{len(cells)} columns instead of {len(header)}. Give each column one cell"
            raise _make_table_error(table_path, line_number, cause)
        row = dict(zip(header, cells, strict=False))
        file = Path(row["file"].replace("\\", "/"))
        if is_inside := not (file.anchor or ".." in file.parts):
            file = _match_listed_path(file, source_directory, index_names)
        if not (is_inside and (source_directory / file).is_file()):
            raise _make_table_error(
                table_path,
                line_number,
                f"“{row['file']}” is not a file of {source_directory}. Check its name",
            )
        if file in sources:
            raise _make_table_error(
                table_path, line_number, f"“{file}” is listed twice. Keep one row"
            )
        year_match = _YEAR_PATTERN.search(row["year"])
        if not year_match and row["year"].lower() not in _UNDATED_VALUES:
            cause = f"“{row['year']}” is not a year. Write four digits, or nothing"
            raise _make_table_error(table_path, line_number, cause)
        sources[file] = CorpusSource(
            file,
            "".join(year_match.groups()) if year_match else "",
            row["licence"],
            row.get("title") or file.stem,
            row.get("author", ""),
        )
    if not sources:
        raise _make_table_error(
            table_path,
            header_line_number,
            "the corpus is empty. Add a row for each file under this header",
        )
    return list(sources.values())


def _match_listed_path(
    file: Path, source_directory: Path, index_names: Callable[[Path], dict[str, str]]
) -> Path:
    """Return `file` in the Unicode form that a listing of `source_directory` gives.

    macOS opens a file whether its "é" has one code point or two, but lists only one form.
    """
    listed_path = Path()
    for part in file.parts:
        names = index_names(source_directory / listed_path)
        listed_path /= names.get(part) or names.get(normalize("NFC", part), part)
    return listed_path


def _index_names(directory: Path) -> dict[str, str]:
    """Return the names in `directory`, each under itself and under its NFC form."""
    try:
        names = [path.name for path in directory.iterdir()]
    except (OSError, ValueError):
        return {}
    return {normalize("NFC", name): name for name in names} | {name: name for name in names}


def _make_table_error(table_path: Path, line_number: int, cause: str) -> MotjusteError:
    return MotjusteError(
        "{file}, line {line}: {cause}.", file=table_path, line=line_number, cause=cause
    )
