"""Annotate every file of a directory."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from motjuste.annotation.annotated import Annotated
from motjuste.annotation.export import EXPORT_FORMATS, SUFFIX_BY_FORMAT
from motjuste.annotation.service import annotate_source
from motjuste.annotation.source_tagger import load_tagger
from motjuste.annotation.txm import TXM_METADATA_FILE_NAME, format_txm_metadata
from motjuste.documents import Document, decode_text, read_bytes, write_atomically
from motjuste.documents.corpus_metadata import METADATA_FILE_NAME, CorpusSource, read_metadata
from motjuste.engine.batch.directory_listing import DirectoryEntry, list_corpus_entries
from motjuste.engine.batch.runner import DirectoryBatch, FileOutcome
from motjuste.errors import check_choice
from motjuste.normalisation.service import CorrectionsArgument, load_normaliser, resolve_corrections
from motjuste.storage import tag_cache
from motjuste.text.periods import PERIODS

# Each worker loads the tagger, which takes about 500 MB.
_MAX_WORKER_COUNT = 8


@dataclass(frozen=True, slots=True)
class BatchAnnotator:
    """Annotates each file of a batch with the same arguments of `annotate`."""

    period: str
    tokenised: bool
    corrections: CorrectionsArgument
    decisions: bool
    normaliser: Path | None
    tagger: Path | None
    cache: bool = False

    @property
    def max_worker_count(self) -> int:
        """The most processes to use; an encoder already saturates the cores or the GPU."""
        return 1 if self.tagger else _MAX_WORKER_COUNT

    def resolve_arguments(self) -> Self:
        """Return a copy with `corrections` loaded, so that a bad argument fails only once."""
        check_choice("period", self.period, PERIODS)
        load_normaliser(self.normaliser)
        load_tagger(self.tagger)
        return replace(self, corrections=dict(resolve_corrections(self.corrections)))

    def annotate_document(self, document: Document) -> Annotated:
        """Annotate one file of the batch."""
        return annotate_source(
            document,
            period=self.period,
            tokenised=self.tokenised,
            corrections=self.corrections,
            decisions=self.decisions,
            normaliser=self.normaliser,
            tagger=self.tagger,
            cache=self.cache,
        )


class AnnotationBatch(DirectoryBatch):
    """Writes the annotation of each file of `source` to `target`, in `format`."""

    def __init__(
        self, source: Path, target: Path, annotator: BatchAnnotator, *, format: str, force: bool
    ) -> None:
        check_choice("format", format, EXPORT_FORMATS)
        super().__init__(source, target, force)
        self._format, self._annotator = format, annotator.resolve_arguments()
        self.max_worker_count = annotator.max_worker_count

    def __iter__(self) -> Iterator[FileOutcome]:
        tag_cache.delete_orphaned_entries()
        return super().__iter__()

    def _list_entries(self) -> Iterator[DirectoryEntry]:
        return list_corpus_entries(self.input_directory, self.output_directory)

    def _get_output_suffix(self, file: Path, document: Document | None) -> str:
        return SUFFIX_BY_FORMAT[self._format]

    def _process_document(self, document: Document) -> bytes:
        return self._annotator.annotate_document(document).encode(self._format, document)


class TxmBatch(AnnotationBatch):
    """Writes a directory that TXM imports: one level of TEI files, and their metadata.csv."""

    def __iter__(self) -> Iterator[FileOutcome]:
        table_path = self.input_directory / METADATA_FILE_NAME
        sources = read_metadata(table_path, self.input_directory) if table_path.exists() else []
        source_by_path = {self.input_directory / source.file: source for source in sources}
        source_by_id = {}
        for outcome in super().__iter__():
            if not (outcome.error or outcome.skip_reason):
                file = outcome.source
                text_id = self._get_output_path(file, self._get_output_suffix(file, None)).stem
                source_by_id[text_id] = source_by_path.get(file) or CorpusSource(
                    file, "", "", file.stem, ""
                )
            yield outcome
        if source_by_id:
            path = self.output_directory / TXM_METADATA_FILE_NAME
            keeps_rows = path.exists() and not self._force
            existing_table = decode_text(read_bytes(path), path) if keeps_rows else ""
            write_atomically(
                path, format_txm_metadata(source_by_id, existing_table).encode(errors="replace")
            )

    def _get_output_path(self, file: Path, suffix: str) -> Path:
        """Return a path directly in the output directory, since TXM reads no subdirectory."""
        relative_path = super()._get_output_path(file, suffix).relative_to(self.output_directory)
        return self.output_directory / "__".join(relative_path.parts)
