"""Produce one output file for each file of a directory, in a process pool."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from motjuste.documents import Document, write_atomically
from motjuste.documents.loader import DOCUMENT_SUFFIXES, LEGACY_SUFFIXES
from motjuste.engine.batch.directory_listing import DirectoryEntry, SkippedFileError, list_entries
from motjuste.engine.batch.pool import convert_file_error, map_in_pool
from motjuste.errors import MotjusteError

_INPUT_SUFFIXES = [
    variant
    for suffix in DOCUMENT_SUFFIXES
    if suffix not in LEGACY_SUFFIXES
    for variant in (suffix, suffix.upper())
]


@dataclass(frozen=True, slots=True)
class FileOutcome:
    """The result for one entry: written, unless another field is set.

    `output_exists` means that it was not rewritten, `error` that it failed, and `skip_reason` that
    it is not an input.
    """

    source: Path
    output_exists: bool = False
    error: MotjusteError | None = None
    skip_reason: MotjusteError | None = None


class DirectoryBatch(ABC):
    """A batch over the directory `source`, which runs as it is iterated.

    Outputs are written atomically, so a second run resumes an interrupted one.
    """

    # Windows can wait for no more than 61 processes.
    max_worker_count = 61

    def __init__(self, source: Path, target: Path, force: bool) -> None:
        self.input_directory, self.output_directory, self._force = Path(source), Path(target), force
        if not self.input_directory.is_dir():
            raise MotjusteError("{folder} is not a folder. Check its name.", folder=source)
        if (
            self.input_directory.resolve().is_relative_to(self.output_directory.resolve())
            or self.output_directory.is_file()
        ):
            raise MotjusteError(
                "{folder} cannot take the results. Choose a folder apart from the originals.",
                folder=target,
            )

    @abstractmethod
    def _get_output_suffix(self, file: Path, document: Document | None) -> str:
        """Return the output suffix for `file`; if `document` is None, the likeliest one."""

    @abstractmethod
    def _process_document(self, document: Document) -> bytes:
        """Return the bytes of the output file. Runs in a worker process."""

    def count_entries(self) -> int:
        """Return the number of outcomes that iteration will yield."""
        return sum(1 for _ in self._list_entries())

    def _list_entries(self) -> Iterator[DirectoryEntry]:
        return list_entries(self.input_directory, self.output_directory)

    def __iter__(self) -> Iterator[FileOutcome]:
        return map_in_pool(
            self._process_entry, self._list_entries(), self.max_worker_count, self.output_directory
        )

    def _process_entry(self, entry: DirectoryEntry) -> FileOutcome:
        file = entry.path
        try:
            return FileOutcome(file, output_exists=not self._write_output(entry))
        except SkippedFileError as reason:
            return FileOutcome(file, skip_reason=reason)
        except Exception as error:
            return FileOutcome(file, error=convert_file_error(file, error))

    def _write_output(self, entry: DirectoryEntry) -> bool:
        """Write the output of `entry`; return False if an existing one was kept."""
        file = entry.path
        may_resume = not (self._force or entry.error)
        if may_resume and self._get_output_path(file, self._get_output_suffix(file, None)).exists():
            return False
        document = entry.open_document()
        output_path = self._get_output_path(file, self._get_output_suffix(file, document))
        if output_path.exists() and not self._force:
            return False
        output_bytes = self._process_document(document.relocate(output_path.parent))
        output_path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(output_path, output_bytes)
        return True

    def _get_output_path(self, file: Path, suffix: str) -> Path:
        """Return the path with the same relative location in the output directory.

        Name collisions are avoided: beside "a.txt", "a.xml" gives "a.xml.txt", not "a.txt".
        """
        siblings = _find_documents(file.with_name(file.stem))
        if file.suffix.lower() in DOCUMENT_SUFFIXES:
            is_shared = suffix != file.suffix and any(
                not sibling.samefile(file) for sibling in siblings
            )
            stem = file.name if is_shared else file.stem
        elif suffix == file.suffix and all(
            self._get_output_suffix(sibling, None) != suffix for sibling in siblings
        ):
            stem = file.stem
        else:
            # "lettre.1649" keeps its whole name; "LETTRE" gets a "~" if "LETTRE.txt" exists.
            stem = file.name
            while _find_documents(file.with_name(stem)):
                stem += "~"
        return self.output_directory / file.relative_to(self.input_directory).with_name(
            stem + suffix
        )


def _find_documents(base: Path) -> list[Path]:
    """Return the existing paths that consist of `base` and a document suffix."""
    paths = (base.with_name(base.name + suffix) for suffix in _INPUT_SUFFIXES)
    return [path for path in paths if path.exists()]
