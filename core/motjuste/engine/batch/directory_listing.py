"""The input files of a directory, and the entries that are skipped."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from motjuste.documents import Document, open_document
from motjuste.documents.corpus_metadata import METADATA_FILE_NAME
from motjuste.documents.loader import DOCUMENT_SUFFIXES
from motjuste.errors import MotjusteError

# Hidden files, and the lock files that Word keeps beside open documents.
_HIDDEN_PREFIXES = (".", "~$")


class SkippedFileError(MotjusteError):
    """A directory entry is not an input. It is reported, but is not a failure."""


class DirectoryEntry(NamedTuple):
    """A listed path; `error` is set if the listing alone shows that it cannot be read."""

    path: Path
    error: MotjusteError | None = None

    def open_document(self) -> Document:
        """Open `path`. A refusal is a `SkippedFileError` unless the suffix is a document's."""
        if self.error:
            raise self.error
        try:
            return open_document(self.path)
        except MotjusteError as error:
            if self.path.suffix.lower() in DOCUMENT_SUFFIXES:
                raise
            raise SkippedFileError(error.template, **error.values) from None


def list_entries(source: Path, output_directory: Path | None = None) -> Iterator[DirectoryEntry]:
    """Yield every file under `source` outside `output_directory`, following symbolic links."""
    excluded = output_directory.resolve() if output_directory else None
    return _walk_directory(source, [source.resolve()], excluded)


def list_corpus_entries(
    source: Path, output_directory: Path | None = None, metadata_path: Path | None = None
) -> Iterator[DirectoryEntry]:
    """Yield the entries of `list_entries`, except the corpus's metadata table."""
    tables = {path.resolve() for path in (source / METADATA_FILE_NAME, metadata_path) if path}
    table_names = {METADATA_FILE_NAME, metadata_path and metadata_path.name}
    return (
        entry
        for entry in list_entries(source, output_directory)
        if not (entry.path.name in table_names and entry.path.resolve() in tables)
    )


def create_no_input_error(directory: Path) -> MotjusteError:
    """Return the error for a `directory` that contains no readable document."""
    return MotjusteError(
        "{directory} holds no file to read: expected text, DOCX, ODT, TEI, ALTO or PAGE.",
        directory=directory,
    )


def _walk_directory(
    directory: Path, roots: list[Path], excluded: Path | None
) -> Iterator[DirectoryEntry]:
    """`roots` accumulates the resolved source and link targets, so that none is read twice."""
    try:
        paths = sorted(directory.iterdir(), key=lambda path: path.name)
    except OSError as cause:
        error = MotjusteError(
            "{file} cannot be read: {cause}. Choose a file that you may read.",
            file=directory,
            cause=cause.strerror,
        )
        yield DirectoryEntry(directory, error)
        return
    for path in paths:
        # Unlike Path.is_dir, os.path.isdir does not raise PermissionError.
        is_directory = os.path.isdir(path)  # noqa: PTH112
        if is_directory and excluded and path.resolve().is_relative_to(excluded):
            continue
        if skip_reason := _get_skip_reason(path, is_directory, roots):
            yield DirectoryEntry(path, skip_reason)
        elif is_directory:
            if path.is_symlink():
                roots.append(path.resolve())
            yield from _walk_directory(path, roots, excluded)
        else:
            yield DirectoryEntry(path)


def _get_skip_reason(path: Path, is_directory: bool, roots: list[Path]) -> SkippedFileError | None:
    if path.name.startswith(_HIDDEN_PREFIXES):
        return SkippedFileError("{file} is a hidden file or a lock file.", file=path)
    if is_directory:
        target = path.resolve()
        is_repeated = target in roots or (
            path.is_symlink()
            and (roots[0].is_relative_to(target) or any(map(target.is_relative_to, roots)))
        )
        if is_repeated:
            return SkippedFileError(
                "{file} resolves to {target}, which overlaps a directory of this run.",
                file=path,
                target=target,
            )
    elif os.path.exists(path) and not path.is_file():  # noqa: PTH110
        # Opening a named pipe would block.
        return SkippedFileError("{file} is not a regular file.", file=path)
    return None
