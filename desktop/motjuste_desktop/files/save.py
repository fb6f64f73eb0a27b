"""Save a document, and ask the user about encoding errors and conflicts."""

from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtWidgets import QWidget

from motjuste.documents import Document, UnencodableError, write_atomically
from motjuste.documents.file_writer import delete_stale_temporary_files
from motjuste.documents.loader import is_book_directory
from motjuste.errors import MotjusteError
from motjuste.storage.recovery import join_terminated_paragraphs
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.files.dialogs import prompt_save_path
from motjuste_desktop.files.formats import get_document_filters
from motjuste_desktop.files.load import convert_source, has_changed_on_disk
from motjuste_desktop.files.operation_queue import FileOperationQueue
from motjuste_desktop.files.recovery import RecoveryManager
from motjuste_desktop.files.session import SessionStore
from motjuste_desktop.files.stored_decisions import record_save
from motjuste_desktop.files.watcher import FileWatcher
from motjuste_desktop.tasks.error_reporter import report_unexpected_error
from motjuste_desktop.translation import tr, translate_error
from motjuste_desktop.widgets.dialogs import StandardButton, ask_question, show_error_dialog

# An unresponsive directory must not block a save.
_PREREQUISITE_TIMEOUT_SECONDS = 5


def _encode_document(
    path: Path, source: Document, block_texts: list[str]
) -> tuple[Document, bytes]:
    text = join_terminated_paragraphs(block_texts)
    source = convert_source(path, source, text)
    return source, source.encode(text)


def _write_unless_changed(
    path: Path, file_bytes: bytes, expected_bytes: bytes | None, prerequisite_events: list[Event]
) -> bool:
    """Write `file_bytes`, or return False if the file no longer holds `expected_bytes`."""
    for event in prerequisite_events:
        event.wait(_PREREQUISITE_TIMEOUT_SECONDS)
    if expected_bytes is not None and has_changed_on_disk(path, expected_bytes):
        return False
    write_atomically(path, file_bytes)
    delete_stale_temporary_files(path)
    return True


def ask_about_conflict(window: QWidget, path: Path) -> StandardButton:
    """Return Save for another name, Discard to replace the changed file, or Cancel."""
    question = tr(
        "Another program has changed “{name}”. Replacing the file would lose those changes; "
        "saving under another name keeps both versions.",
        name=path.name,
    )
    labels = {StandardButton.Save: tr("Save &As…"), StandardButton.Discard: tr("&Replace the File")}
    buttons = StandardButton.Save | StandardButton.Discard | StandardButton.Cancel
    return ask_question(window, question, buttons, StandardButton.Save, labels)


class DocumentSaver:
    """Save documents. Each public method must run within a file operation."""

    def __init__(
        self,
        window: QWidget,
        operation_queue: FileOperationQueue,
        session: SessionStore,
        recovery: RecoveryManager,
        watcher: FileWatcher,
    ) -> None:
        self._recovery, self._watcher = recovery, watcher
        self._window, self._operation_queue, self._session = window, operation_queue, session

    def save_document(self, document: EditorDocument) -> bool:
        """Save `document`, asking for a path if it has no file. Return whether it was written."""
        path = document.path
        if path is None or is_book_directory(path):
            return self.save_document_as(document)
        return self._save_to_path(document, path)

    def save_document_as(self, document: EditorDocument) -> bool:
        """Ask for a path and save `document` there. Return whether it was written."""
        default_path = (
            document.path or self._session.get_default_directory() / f"{document.name}.txt"
        )
        if is_book_directory(default_path):
            default_path = Path(f"{default_path}.xml")
        path = prompt_save_path(self._window, default_path, get_document_filters())
        return path is not None and self._save_to_path(document, path)

    def _save_to_path(self, document: EditorDocument, path: Path, overwrite: bool = False) -> bool:
        expected_bytes = document.file_bytes if document.has_path(path) and not overwrite else None
        version = document.version
        source = document.source.tracking(document.author or None)
        encode = partial(_encode_document, path, source, document.block_texts.copy())
        message = tr("Saving “{name}”…", name=path.name)
        try:
            source, file_bytes = self._operation_queue.run_on_thread(encode, message)
            # Windows cannot replace a file that the watcher is reading.
            prerequisite_events = [
                self._recovery.record_pending_save(document, file_bytes),
                self._watcher.runner.create_idle_event(),
            ]
            is_written = self._operation_queue.run_on_thread(
                partial(
                    _write_unless_changed, path, file_bytes, expected_bytes, prerequisite_events
                ),
                message,
            )
        except UnencodableError as error:
            question = translate_error(error) + "\n\n" + tr("Save the file in UTF-8 now?")
            if not self._confirm_action(question, tr("Save in &UTF-8")):
                return False
            document.source = document.source.as_utf8()
            return self._save_to_path(document, path, overwrite)
        except MotjusteError as error:
            should_retry = self._confirm_action(translate_error(error), tr("Save &As…"), error)
            return should_retry and self.save_document_as(document)
        if not is_written:
            return self._resolve_conflict(document, path)
        self._transfer_decisions(document, path, message)
        document.mark_saved(path, source, file_bytes, version)
        self._session.add_recent_file(path)
        return True

    def _transfer_decisions(self, document: EditorDocument, path: Path, message: str) -> None:
        previous = document.saved_text, document.path, document.draft_id
        document.saved_text = document.text
        try:
            self._operation_queue.run_on_thread(
                partial(record_save, *previous, document.text, path), message
            )
        except MotjusteError as error:
            # At an unchanged path, the decisions are found without this record.
            if document.has_path(path):
                report_unexpected_error(error)
            else:
                show_error_dialog(self._window, error)

    def _confirm_action(
        self, question: str, action_label: str, error: MotjusteError | None = None
    ) -> bool:
        buttons, labels = (
            StandardButton.Save | StandardButton.Cancel,
            {StandardButton.Save: action_label},
        )
        return (
            ask_question(self._window, question, buttons, StandardButton.Save, labels, error)
            == StandardButton.Save
        )

    def _resolve_conflict(self, document: EditorDocument, path: Path) -> bool:
        answer = ask_about_conflict(self._window, path)
        if answer == StandardButton.Discard:
            return self._save_to_path(document, path, overwrite=True)
        return answer == StandardButton.Save and self.save_document_as(document)
