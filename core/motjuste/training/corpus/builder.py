"""Compile a directory of source documents into a corpus, without modifying them."""

import shutil
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from motjuste.documents import open_document
from motjuste.documents.corpus_metadata import CorpusSource, read_metadata
from motjuste.documents.loader import TEXT_SUFFIXES, XML_SUFFIXES
from motjuste.documents.table import format_table
from motjuste.errors import MotjusteError
from motjuste.text.words import iter_token_spans
from motjuste.training.corpus.licences import SharingPermission, classify_licence
from motjuste.training.corpus.uniform import encode_uniform_tei, format_training_text

YEAR_COLUMNS = ("year", "documents", "tokens")
_YEARS_FILE = "years.tsv"
_OUTPUT_ENTRIES = ("tei", "text", "originals", "metadata.tsv", _YEARS_FILE)


class CorpusBuilder:
    """Convert the sources listed in a metadata table to TEI and to training text.

    If `is_open`, licences apply: `copied_sources` are copied verbatim, and `withheld_sources` are
    omitted.
    """

    def __init__(
        self, source_directory: Path, metadata_path: Path, output_directory: Path, is_open: bool
    ) -> None:
        self._source_directory, self._metadata_path, self._output_directory = (
            source_directory,
            metadata_path,
            output_directory,
        )
        self._sources = read_metadata(metadata_path, source_directory)
        sources_by_permission: dict[SharingPermission, list[CorpusSource]] = defaultdict(list)
        for source in self._sources:
            permission = classify_licence(source.licence) if is_open else SharingPermission.ADAPTED
            sources_by_permission[permission].append(source)
        self.converted_sources = sources_by_permission[SharingPermission.ADAPTED]
        self.copied_sources = sources_by_permission[SharingPermission.UNCHANGED]
        self.withheld_sources = sources_by_permission[SharingPermission.FORBIDDEN]

    def find_unlisted_files(self) -> list[Path]:
        """Return the documents of the source directory that the table does not list."""
        listed_paths = {
            self._metadata_path,
            *(self._source_directory / source.file for source in self._sources),
        }
        return [
            file
            for file in sorted(self._source_directory.rglob("[!.]*"))
            if file.suffix.lower() in TEXT_SUFFIXES + XML_SUFFIXES
            and file not in listed_paths
            and not self._is_in_output(file)
        ]

    def write_corpus(
        self,
        force: bool,
        track_progress: Callable[[Sequence[CorpusSource]], Iterable[CorpusSource]] = iter,
    ) -> list[list[str]]:
        """Write the corpus, and return the rows of years.tsv.

        An error leaves any earlier corpus unchanged. `force` allows it to be replaced.
        """
        self._check_output(force)
        self._output_directory.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".motjuste-", dir=self._output_directory) as name:
            staging_directory = Path(name)
            year_rows = self._compile_sources(
                staging_directory, track_progress(self.converted_sources)
            )
            # Each entry is replaced entirely: no text of a full edition may remain in an open one.
            for entry in _OUTPUT_ENTRIES:
                if (self._output_directory / entry).exists():
                    (self._output_directory / entry).rename(staging_directory / f"old-{entry}")
                if (staging_directory / entry).exists():
                    (staging_directory / entry).rename(self._output_directory / entry)
        return year_rows

    def _check_output(self, force: bool) -> None:
        input_paths = [
            self._metadata_path,
            *(self._source_directory / source.file for source in self._sources),
        ]
        has_existing_output = any(
            (self._output_directory / entry).exists() for entry in _OUTPUT_ENTRIES
        )
        if any(map(self._is_in_output, input_paths)) or (
            has_existing_output and not (self._output_directory / _YEARS_FILE).is_file()
        ):
            raise MotjusteError(
                "{folder} contains files that are not part of a corpus. Choose a new folder.",
                folder=self._output_directory,
            )
        if has_existing_output and not force:
            raise MotjusteError(
                "{folder} holds a corpus. Choose another folder, or add --force.",
                folder=self._output_directory,
            )

    def _is_in_output(self, file: Path) -> bool:
        return file.resolve().is_relative_to(self._output_directory.resolve())

    def _compile_sources(
        self, staging_directory: Path, sources: Iterable[CorpusSource]
    ) -> list[list[str]]:
        stem_counts = Counter(
            str(source.file.with_suffix("")).lower() for source in self.converted_sources
        )
        token_counts = {
            source: self._convert_source(source, staging_directory, stem_counts)
            for source in sources
        }
        if not any(token_counts.values()):
            raise MotjusteError(
                "{file}: the corpus is empty. List a file that has text and, "
                "for an open edition, a licence such as CC BY.",
                file=self._metadata_path,
            )
        for source in self.copied_sources:
            shutil.copyfile(
                self._source_directory / source.file,
                _ensure_parent_directory(staging_directory / "originals" / source.file),
            )
        documents_by_year = Counter(source.year for source in token_counts)
        tokens_by_year: Counter[str] = Counter()
        for source, count in token_counts.items():
            tokens_by_year[source.year] += count
        year_rows = [
            [year or "?", str(documents_by_year[year]), str(tokens_by_year[year])]
            for year in sorted(tokens_by_year)
        ]
        metadata_rows = [
            [source.file.as_posix(), *source[1:], str(token_counts.get(source, ""))]
            for source in (*self.converted_sources, *self.copied_sources)
        ]
        header = (*CorpusSource._fields, "tokens")
        (staging_directory / "metadata.tsv").write_bytes(
            format_table([header, *metadata_rows]).encode()
        )
        (staging_directory / _YEARS_FILE).write_bytes(
            format_table([YEAR_COLUMNS, *year_rows]).encode()
        )
        return year_rows

    def _convert_source(
        self, source: CorpusSource, staging_directory: Path, stem_counts: Counter[str]
    ) -> int:
        """Write the TEI and text files of `source`, and return its token count."""
        original = open_document(self._source_directory / source.file).text
        text = format_training_text(original)
        stem = source.file.with_suffix("")
        # Beside "a.txt", "a.xml" gives "a.xml.txt".
        name = stem if stem_counts[str(stem).lower()] == 1 else source.file
        _ensure_parent_directory(staging_directory / "tei" / f"{name}.xml").write_bytes(
            encode_uniform_tei(source, original)
        )
        _ensure_parent_directory(staging_directory / "text" / f"{name}.txt").write_bytes(
            text.encode()
        )
        return sum(1 for _ in iter_token_spans(text))


def _ensure_parent_directory(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file
