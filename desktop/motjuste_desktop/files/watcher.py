"""Detect that another program has changed or deleted the current document's file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer

from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.editor.text_editor import TextEditor
from motjuste_desktop.files.load import has_changed_on_disk
from motjuste_desktop.files.operation_queue import FileOperationQueue
from motjuste_desktop.tasks.error_reporter import report_unexpected_error
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.tasks.thread_runner import ThreadRunner
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.message_banner import MessageBanner

# Polling runs on a thread: a network drive sends no notification, and may not respond.
_POLL_INTERVAL_MS = 1500


class _FileState(NamedTuple):
    """The result of one poll. `stat_signature` is empty for a missing file."""

    stat_signature: tuple[int, ...]
    has_changed: bool


def _read_file_state(
    path: Path, expected_bytes: bytes, last_state: _FileState | None
) -> _FileState | None:
    """Return the state of the file at `path`, or None if it is inaccessible or a directory."""
    try:
        if path.is_dir():
            return None
        if not path.is_file():
            return _FileState((), False)
        stat_result = path.stat()
    except OSError:
        return None
    signature = (
        stat_result.st_ino,
        stat_result.st_size,
        stat_result.st_mtime_ns,
        stat_result.st_ctime_ns,
    )
    return (
        last_state
        if last_state and last_state.stat_signature == signature
        else _FileState(signature, has_changed_on_disk(path, expected_bytes))
    )


class FileWatcher(QObject):
    """Poll the current document's file, and report a change or a deletion in `banner`."""

    def __init__(
        self,
        editor: TextEditor,
        operation_queue: FileOperationQueue,
        reload_document: Callable[[EditorDocument], object],
    ) -> None:
        super().__init__(editor)
        self.banner = MessageBanner()
        self._editor, self._operation_queue, self._reload_document = (
            editor,
            operation_queue,
            reload_document,
        )
        self.runner = ThreadRunner(self)
        self._latest_poll = LatestTask(self)
        self._last_state: _FileState | None = None
        self._watched_file: tuple[Path | None, bytes] = None, b""
        poll_timer = QTimer(self, interval=_POLL_INTERVAL_MS)
        poll_timer.timeout.connect(self.poll_file)
        poll_timer.start()
        editor.document_switched.connect(self.poll_file)
        operation_queue.status_changed.connect(self.poll_file)

    def poll_file(self) -> None:
        """Start a check of the file on a thread, unless a check or a file operation is running."""
        document = self._editor.current_document
        if not self._is_watching_current_file():
            self._watched_file, self._last_state = (document.path, document.file_bytes), None
            self._latest_poll.cancel()
            self.banner.hide()
        if document.path and not self._operation_queue.is_busy and not self.runner.pending_count:
            read_state = partial(
                _read_file_state, document.path, document.file_bytes, self._last_state
            )
            # An unreadable file is checked again by the next poll, and by every save.
            task = self._latest_poll.track_task(self.runner.submit(read_state))
            task.add_callbacks(self._handle_file_state, report_unexpected_error)

    def _is_watching_current_file(self) -> bool:
        document, (path, file_bytes) = self._editor.current_document, self._watched_file
        return path is document.path and file_bytes is document.file_bytes

    def _handle_file_state(self, state: _FileState | None) -> None:
        if state is None or self._operation_queue.is_busy or state == self._last_state:
            return
        document, self._last_state = self._editor.current_document, state
        if state.has_changed:
            message = tr("Another program has changed “{name}”.", name=document.name)
            self.banner.show_message(
                message, tr("Reload"), partial(self._reload_document, document)
            )
        elif state.stat_signature:
            self.banner.hide()
        else:
            # This may be the only copy left: closing must ask, and a crash must not lose it.
            document.content.setModified(True)
            self.banner.show_message(
                tr("“{name}” is no longer on the disk. Save it to keep it.", name=document.name)
            )
