"""Normalise every file of a directory."""

from collections.abc import Collection
from pathlib import Path

from motjuste.documents import EDITION_FORMATS, Document
from motjuste.documents.edition import SUFFIX_BY_FORMAT
from motjuste.documents.ocr import OcrDocument
from motjuste.engine.batch.runner import DirectoryBatch
from motjuste.errors import check_choice
from motjuste.normalisation.service import (
    CorrectionsArgument,
    load_normaliser,
    normalise_document,
    resolve_corrections,
    resolve_options,
)


class NormalisationBatch(DirectoryBatch):
    """Writes the normalised text of each file of `source` to `target`, in `format`."""

    def __init__(
        self,
        source: Path,
        target: Path,
        *,
        level: str = "modernised",
        format: str = "same",
        corrections: CorrectionsArgument = None,
        keep: Collection[str] | None = None,
        decisions: bool = True,
        normaliser: Path | None = None,
        force: bool = False,
    ) -> None:
        check_choice("format", format, EDITION_FORMATS)
        super().__init__(source, target, force)
        # Validate the level and the model once, instead of failing for each file.
        load_normaliser(normaliser).get_predictor(level)
        self._level, self._format, self._normaliser = level, format, normaliser
        self._corrections = dict(resolve_corrections(corrections, level))
        self._keep, self._decisions = resolve_options(keep, corrections), decisions

    def _get_output_suffix(self, file: Path, document: Document | None) -> str:
        is_ocr = isinstance(document, OcrDocument)
        return SUFFIX_BY_FORMAT.get(
            self._format, SUFFIX_BY_FORMAT["text"] if is_ocr else file.suffix
        )

    def _process_document(self, document: Document) -> bytes:
        normalised = normalise_document(
            document,
            level=self._level,
            corrections=self._corrections,
            keep=self._keep,
            decisions=self._decisions,
            normaliser=self._normaliser,
        )
        return normalised.encode(self._format)
