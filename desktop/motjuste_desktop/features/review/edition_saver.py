"""Saves a review as an edition, in a file separate from the source by default."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from motjuste.documents import write_atomically
from motjuste.documents.edition import FORMAT_BY_SUFFIX, SUFFIX_BY_FORMAT
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.files.dialogs import prompt_save_path
from motjuste_desktop.files.load import has_changed_on_disk
from motjuste_desktop.files.save import ask_about_conflict
from motjuste_desktop.tasks.thread_runner import ThreadRunner
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.dialogs import StandardButton, ask_question, show_error_dialog

if TYPE_CHECKING:
    from motjuste.review.service import Review


def get_edition_format_name(format: str) -> str:
    """Return the translated name of an edition `format`."""
    return {
        "tei": tr("TEI with both spellings"),
        "text": tr("Normalised text"),
        "tsv": tr("Aligned table"),
        "html": tr("Parallel edition in HTML"),
    }[format]


class _SaveRecord(NamedTuple):
    """The document and level of a saved edition, and the file that was written."""

    document: EditorDocument
    level: str
    path: Path
    format: str
    file_bytes: bytes


class EditionSaver(QObject):
    """Write editions on a background thread, and remember the file of the last save.

    `saved` carries the path, and the document to reload or None: one whose source file was
    replaced, unless it was edited during the save.
    """

    saved = Signal(object, object)

    def __init__(self, window: QWidget, get_default_directory: Callable[[], Path]) -> None:
        super().__init__(window)
        self._window, self._get_default_directory = window, get_default_directory
        self.thread_runner = ThreadRunner(self)
        self._last_save: _SaveRecord | None = None

    def save_edition(self, review: "Review", document: EditorDocument) -> None:
        """Save to the last file if it was for the same document and level, else ask for one."""
        last_save = self._last_save
        if last_save and (last_save.document, last_save.level) == (document, review.level):
            self.write_edition(
                review, document, last_save.path, last_save.format, last_save.file_bytes
            )
        else:
            self.save_edition_as(review, document, "tei")

    def save_edition_as(self, review: "Review", document: EditorDocument, format: str) -> None:
        """Ask for a path and save there. A known suffix takes precedence over `format`."""
        source_path = document.path or self._get_default_directory() / document.name
        default_path = source_path.with_name(
            f"{source_path.stem}-{review.level}{SUFFIX_BY_FORMAT[format]}"
        )
        filters = [f"{get_edition_format_name(format)} (*{SUFFIX_BY_FORMAT[format]})"]
        if path := prompt_save_path(self._window, default_path, filters):
            # A Word or LibreOffice source keeps its formatting if the chosen name has the same
            # suffix.
            format_by_suffix = {f".{document.source.format}": "same"} | FORMAT_BY_SUFFIX
            self.write_edition(
                review, document, path, format_by_suffix.get(path.suffix.lower(), format)
            )

    def write_edition(
        self,
        review: "Review",
        document: EditorDocument,
        path: Path,
        format: str,
        expected_bytes: bytes | None = None,
    ) -> None:
        """Write the edition to `path`, asking first if the file differs from `expected_bytes`."""
        source_path, version = document.path, document.version
        replaces_source = bool(
            source_path and source_path.exists() and path.exists() and path.samefile(source_path)
        )
        if replaces_source:
            question = tr("“{name}” is the source. Replace it by the edition?", name=path.name)
            if format != "tei":
                question += "\n\n" + tr("The transcription as it is now would be lost.")
            if (
                ask_question(
                    self._window,
                    question,
                    StandardButton.Yes | StandardButton.Cancel,
                    StandardButton.Cancel,
                )
                != StandardButton.Yes
            ):
                return
            expected_bytes = document.file_bytes

        def write_file(expected: bytes | None) -> bytes | None:
            data = review.encode_edition(format, path.parent)
            if expected is not None and has_changed_on_disk(path, expected):
                return None
            write_atomically(path, data)
            return data

        def start_write(expected: bytes | None) -> None:
            self._last_save = None
            function = partial(write_file, expected)
            self.thread_runner.submit(function).add_callbacks(
                finish_write, partial(show_error_dialog, self._window)
            )

        def finish_write(data: bytes | None) -> None:
            if data is not None:
                self._last_save = _SaveRecord(document, review.level, path, format, data)
                should_reload = replaces_source and document.version == version
                self.saved.emit(path, document if should_reload else None)
                return
            self._last_save = previous_save
            answer = ask_about_conflict(self._window, path)
            if answer == StandardButton.Discard:
                start_write(None)
            elif answer == StandardButton.Save:
                self.save_edition_as(
                    review, document, format if format in SUFFIX_BY_FORMAT else "tei"
                )

        previous_save = self._last_save
        start_write(expected_bytes)
