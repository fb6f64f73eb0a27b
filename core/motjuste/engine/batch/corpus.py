"""A directory as one corpus: its concordance, its index of names and its frequencies."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from motjuste.annotation.annotated import Annotated
from motjuste.annotation.concordance import ConcordanceLine, ConcordanceQuery, FileConcordance
from motjuste.annotation.frequencies import FrequencyTable, count_words, get_date_label
from motjuste.annotation.name_index_export import IndexEntry, merge_index_entries
from motjuste.documents import Document, open_document
from motjuste.documents.corpus_metadata import METADATA_FILE_NAME, read_metadata
from motjuste.engine.batch.annotation import BatchAnnotator
from motjuste.engine.batch.directory_listing import (
    DirectoryEntry,
    SkippedFileError,
    create_no_input_error,
    list_corpus_entries,
)
from motjuste.engine.batch.pool import convert_file_error, count_cores, map_in_pool
from motjuste.errors import MotjusteError
from motjuste.storage import tag_cache

T = TypeVar("T")


class FileReport(NamedTuple):
    """The progress after one file, which was read unless `error` or `skip_reason` is set."""

    file: Path
    error: MotjusteError | None
    file_number: int
    file_count: int
    skip_reason: MotjusteError | None


class _FileResult(NamedTuple, Generic[T]):
    file: Path
    value: T | None
    error: MotjusteError | None = None


def _raise_file_error(report: FileReport) -> None:
    if report.error:
        raise report.error


class Corpus:
    """The texts of `source`: a directory, a file or a document.

    Each query annotates one file at a time in each process, and keeps only its results. With
    `parallel`, a pool of processes does so. `on_file` is called after each file; by default it
    raises that file's error.
    """

    def __init__(
        self,
        source: Path | Document,
        annotator: BatchAnnotator,
        *,
        metadata: Path | None = None,
        parallel: bool = False,
        on_file: Callable[[FileReport], object] | None = None,
    ) -> None:
        self._source, self._annotator = source, annotator.resolve_arguments()
        self._metadata_path, self._is_parallel = metadata, parallel
        self._on_file = on_file or _raise_file_error
        self.path = source if isinstance(source, Path) else Path(source.name)
        self._is_directory = isinstance(source, Path) and source.is_dir()
        self._directory = self.path if self._is_directory else self.path.parent

    def search_files(self, query: ConcordanceQuery) -> Iterator[FileConcordance]:
        """Yield the lines or the error of each file, without calling `on_file`."""
        for report, lines in self._map_files(query.find_lines):
            yield FileConcordance(report.file, lines or [], *report[1:])

    def find_lines(self, query: ConcordanceQuery) -> list[ConcordanceLine]:
        """Return the matches of `query`, by file and then in text order."""
        lines_by_file = dict(self._iter_values(query.find_lines))
        return [line for file in sorted(lines_by_file) for line in lines_by_file[file]]

    def build_name_index(self) -> list[IndexEntry]:
        """Return one alphabetical index of the names of all the files."""
        entries_by_file = dict(sorted(self._iter_values(_list_index_entries)))
        if self._is_directory:
            return merge_index_entries(entries_by_file)
        return [entry for entries in entries_by_file.values() for entry in entries]

    def count_frequencies(
        self, by: str = "normalised", per: str = "corpus", query: ConcordanceQuery | None = None
    ) -> FrequencyTable:
        """Count all the words, or only the matches of `query`.

        Args:
            by: "form", "normalised" or "lemma".
            per: "corpus", "file", or "year", "decade" or "century" of the metadata table.
        """
        table = FrequencyTable(by, per)
        year_by_file = self._read_years() if table.is_by_date else {}
        for file, counts in self._iter_values(partial(count_words, by=by, query=query)):
            if table.is_by_date:
                table.add_counts(get_date_label(year_by_file.get(file, ""), per), counts)
            else:
                table.add_counts(file if per == "file" else "", counts)
        return table

    def _read_years(self) -> dict[str, str]:
        table_path = self._metadata_path or self._directory / METADATA_FILE_NAME
        if not table_path.exists():
            raise MotjusteError(
                "Dates come from {file}, which does not exist. "
                "Write it with the columns file, year and licence.",
                file=table_path,
            )
        sources = read_metadata(table_path, self._directory)
        return {source.file.as_posix(): source.year for source in sources}

    def _iter_values(self, function: Callable[[Annotated], T]) -> Iterator[tuple[str, T]]:
        """Yield the relative path of each readable file with its value, calling `on_file`."""
        for report, value in self._map_files(function):
            self._on_file(report)
            if value is not None:
                yield report.file.relative_to(self._directory).as_posix(), value

    def _map_files(
        self, function: Callable[[Annotated], T]
    ) -> Iterator[tuple[FileReport, T | None]]:
        """Yield the report on each file, with `function` of its annotation unless it failed."""
        tag_cache.delete_orphaned_entries()
        if not self._is_directory:
            source = self._source
            open_source = (
                partial(open_document, source) if isinstance(source, Path) else lambda: source
            )
            _, value, error = _process_file(self._annotator, function, self.path, open_source)
            yield FileReport(self.path, error, 1, 1, None), value
            return
        entries = list(list_corpus_entries(self.path, metadata_path=self._metadata_path))
        process_entry = partial(_process_entry, self._annotator, function)
        worker_count = min(count_cores(), len(entries), self._annotator.max_worker_count)
        results = (
            map_in_pool(process_entry, entries, worker_count, self.path)
            if self._is_parallel and worker_count > 1
            else map(process_entry, entries)
        )
        skipped_count = 0
        for number, (file, value, error) in enumerate(results, 1):
            if isinstance(error, SkippedFileError):
                skipped_count += 1
                yield FileReport(file, None, number, len(entries), error), None
            else:
                yield FileReport(file, error, number, len(entries), None), value
        if skipped_count == len(entries):
            raise create_no_input_error(self.path)


def _process_entry(
    annotator: BatchAnnotator, function: Callable[[Annotated], T], entry: DirectoryEntry
) -> _FileResult[T]:
    return _process_file(annotator, function, entry.path, entry.open_document)


def _process_file(
    annotator: BatchAnnotator,
    function: Callable[[Annotated], T],
    file: Path,
    open_source: Callable[[], Document],
) -> _FileResult[T]:
    try:
        return _FileResult(file, function(annotator.annotate_document(open_source())))
    except Exception as error:
        return _FileResult(file, None, convert_file_error(file, error))


def _list_index_entries(annotated: Annotated) -> list[IndexEntry]:
    return annotated.names.list_index_entries()
