"""The New, Open, Save and Close commands. No text is discarded without confirmation."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

from motjuste.documents import create_document, open_document
from motjuste.errors import MotjusteError
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.editor.text_editor import TextEditor
from motjuste_desktop.files.dialogs import prompt_directory, prompt_open_path
from motjuste_desktop.files.formats import get_document_filters
from motjuste_desktop.files.load import (
    has_changed_on_disk,
    load_source_file,
    release_source_on_destroy,
)
from motjuste_desktop.files.operation_queue import FileOperationQueue
from motjuste_desktop.files.recovery import RecoveryManager
from motjuste_desktop.files.save import DocumentSaver
from motjuste_desktop.files.session import SessionStore
from motjuste_desktop.files.stored_decisions import discard_unsaved_text
from motjuste_desktop.files.watcher import FileWatcher
from motjuste_desktop.preferences import Preferences
from motjuste_desktop.shell.document_tabs import DocumentTabBar
from motjuste_desktop.shell.menus import MenuRegistry, StandardKey
from motjuste_desktop.tasks.error_reporter import report_unexpected_error
from motjuste_desktop.tasks.thread_runner import ThreadRunner
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.dialogs import StandardButton, ask_question, show_error_dialog
from motjuste_resources import RESOURCE_DIRECTORY


class FileController(QObject):
    """Create, open, save and close the documents of one window.

    Public methods submit their file operations to `operation_queue`; private ones run inside them.
    """

    def __init__(
        self, window: QWidget, editor: TextEditor, tabs: DocumentTabBar, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._window, self._editor, self._tabs, self._preferences = (
            window,
            editor,
            tabs,
            preferences,
        )
        self.operation_queue = FileOperationQueue(self)
        self.cleanup_runner = ThreadRunner(self)
        self.session = SessionStore(editor, tabs, preferences)
        self.get_default_directory = self.session.get_default_directory
        self.recovery = RecoveryManager(window, tabs, self.operation_queue)
        self.watcher = FileWatcher(
            editor,
            self.operation_queue,
            partial(self.run_document_operation, self._reload_document),
        )
        self._saver = DocumentSaver(
            window, self.operation_queue, self.session, self.recovery, self.watcher
        )
        # Queued, because a modal dialog during a drop would freeze the drag's source program.
        editor.file_dropped.connect(self.open_file, Qt.ConnectionType.QueuedConnection)
        tabs.document_removed.connect(release_source_on_destroy)
        tabs.document_removed.connect(self._discard_unsaved)
        tabs.close_requested.connect(self.close_document)

    def add_actions(self, menus: MenuRegistry) -> None:
        """Add the file commands to the File menu, and the sample text to the Help menu."""
        menu = menus.file_menu
        menus.add_action(menu, tr("&New"), self.create_document, StandardKey.New)
        menus.add_action(menu, tr("&Open…"), self.prompt_and_open, StandardKey.Open)
        menus.add_action(menu, tr("Open a Folder of Pa&ges…"), self.prompt_and_open_pages)
        self.recent_menu = recent_menu = menu.addMenu(tr("Open &Recent"))
        recent_menu.aboutToShow.connect(
            partial(self.session.fill_recent_menu, menus, recent_menu, self.open_file)
        )
        menu.addSeparator()
        self.save_actions = [
            menus.add_action(menu, tr("&Save"), self.save_document, StandardKey.Save),
            menus.add_action(
                menu, tr("Save &As…"), self.save_document_as, "Ctrl+Shift+S", StandardKey.SaveAs
            ),
        ]
        menu.addAction(menus.file_end_separator)
        menus.add_action(
            menu, tr("&Close the Tab"), self.close_document, "Ctrl+W", StandardKey.Close
        )
        menus.add_action(menu, tr("&Quit"), self._window.close, "Ctrl+Q", StandardKey.Quit)
        menus.add_action(menus.help_menu, tr("Open the &Sample Text"), self.open_sample)

    def open_initial_documents(self, path: Path | None) -> None:
        """Restore the last session and any unsaved texts, then open `path`.

        On the first run, with no `path`, open the sample text.
        """
        self.operation_queue.run_or_enqueue(self._restore_session)
        if path:
            self.open_file(path)
        elif self._editor.current_document.is_blank and not self._preferences.was_sample_shown:
            self.open_sample()

    def create_document(self, text: str = "") -> None:
        """Show a new untitled document that contains `text`."""
        self._show_document(EditorDocument(create_document(text)))

    def open_sample(self) -> None:
        """Show the sample text as an untitled document."""
        self._preferences.was_sample_shown = True
        self._show_document(
            EditorDocument(open_document(RESOURCE_DIRECTORY / "samples" / "bienvenue.txt"))
        )

    def prompt_and_open(self) -> None:
        """Ask for a file in a dialog, and open it."""
        if path := prompt_open_path(
            self._window, self.get_default_directory(), get_document_filters()
        ):
            self.open_file(path)

    def prompt_and_open_pages(self) -> None:
        """Ask for a directory of ALTO or PAGE files, and open it as one book."""
        if path := prompt_directory(self._window, tr("Open a Folder of ALTO or PAGE Files")):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        """Open a file or a directory of OCR pages, or switch to its tab. Errors show a dialog."""
        self.operation_queue.run_or_enqueue(
            partial(self._run_reporting_errors, self._open_file, path.absolute())
        )

    def save_document(self) -> bool:
        """Save the current document, and return whether it was written before returning."""
        return self.run_document_operation(self._saver.save_document, self._editor.current_document)

    def save_document_as(self) -> bool:
        """Save the current document at a path that the user chooses; return as `save_document`."""
        return self.run_document_operation(
            self._saver.save_document_as, self._editor.current_document
        )

    def close_document(self, document: EditorDocument | None = None) -> None:
        """Close `document`, by default the current one, asking about unsaved changes."""
        self.run_document_operation(self._close_document, document or self._editor.current_document)

    def confirm_close(self) -> bool:
        """Ask about unsaved changes, and return whether the window may close.

        During a file operation, return False and close the window once it has finished.
        """
        if self.operation_queue.is_busy:
            self.operation_queue.run_or_enqueue(
                partial(QTimer.singleShot, 0, self, self._window.close)
            )
            return False
        return bool(self.operation_queue.run_or_enqueue(self._end_session))

    def run_document_operation(
        self, operation: Callable[[EditorDocument], object], document: EditorDocument
    ) -> bool:
        """Queue `operation(document)`, which is skipped if the document is closed meanwhile.

        Return True if it ran at once and returned a true value.
        """
        return bool(
            self.operation_queue.run_or_enqueue(
                lambda: document in self._tabs.documents and operation(document)
            )
        )

    def _run_reporting_errors(self, operation: Callable[[Path], object], path: Path) -> None:
        try:
            operation(path)
        except MotjusteError as error:
            show_error_dialog(self._window, error)

    def _restore_session(self) -> None:
        for path in self.session.previous_open_paths:
            try:
                self._open_file(path)
            except MotjusteError as error:
                # The drive may be temporarily unavailable, so the path stays in the recent files.
                report_unexpected_error(error)
        if last_document := self._find_open_document(self.session.previous_current_path):
            self._editor.show_document(last_document)
        for document in self.recovery.prompt_recovery():
            self.session.restore_document_options(document)
            open_copy = self._find_open_document(document.path) if document.path else None
            if open_copy and not open_copy.content.isModified():
                self._tabs.replace_document(open_copy, document)
            else:
                self._show_document(document)

    def _find_open_document(self, path: Path) -> EditorDocument | None:
        return next(
            (candidate for candidate in self._tabs.documents if candidate.has_path(path)), None
        )

    def _open_file(self, path: Path) -> None:
        if document := self._find_open_document(path):
            self._editor.show_document(document)
            check_for_changes = partial(has_changed_on_disk, path, document.file_bytes)
            if not document.content.isModified() and self.operation_queue.run_on_thread(
                check_for_changes, _format_opening_message(path)
            ):
                self._reload_document(document)
        else:
            self._show_document(self._load_document(path))
            self.session.add_recent_file(path)

    def _load_document(self, path: Path) -> EditorDocument:
        source, file_bytes = self.operation_queue.run_on_thread(
            partial(load_source_file, path), _format_opening_message(path)
        )
        document = EditorDocument(source, path, file_bytes, QCoreApplication.processEvents)
        self.session.restore_document_state(document)
        return document

    def _reload_document(self, old_document: EditorDocument) -> None:
        """Reload the file. A modified `old_document` stays open in its own tab."""

        def reload_file(path: Path) -> None:
            self.session.save_state()
            reloaded_document = self._load_document(path)
            if old_document.content.isModified():
                self._show_document(reloaded_document)
            else:
                self._tabs.replace_document(old_document, reloaded_document)

        if old_document.path:
            self._run_reporting_errors(reload_file, old_document.path)

    def _close_document(self, document: EditorDocument) -> None:
        if self._confirm_discard(document):
            if self._tabs.count() == 1:
                self._editor.show_document(EditorDocument(create_document()))
            self._tabs.remove_document(document)

    def _end_session(self) -> bool:
        # During a long save, the user may edit a document that was already confirmed.
        confirmed_versions: dict[EditorDocument, int] = {}
        while unconfirmed := [
            candidate
            for candidate in self._tabs.documents
            if confirmed_versions.get(candidate) != candidate.version
        ]:
            if not self._confirm_discard(unconfirmed[0]):
                return False
            confirmed_versions[unconfirmed[0]] = unconfirmed[0].version
        self.session.save_state()
        self.recovery.discard_journals()
        for document in self._tabs.documents:
            self._discard_unsaved(document)
        return True

    def _discard_unsaved(self, document: EditorDocument) -> None:
        # An edit that was undone may have been reviewed before that.
        has_unsaved_edits = document.content.isModified() or document.content.isRedoAvailable()
        if has_unsaved_edits or not (document.path or document.is_blank):
            identity = document.path, document.draft_id
            discard = partial(discard_unsaved_text, document.saved_text, *identity)
            self.cleanup_runner.submit(discard).on_failure(self.recovery.failed.emit)

    def _confirm_discard(self, document: EditorDocument) -> bool:
        """Return True once `document` is saved or the user agrees to discard its changes."""
        while document.content.isModified():
            self._editor.show_document(document)
            question = tr("Save the changes to “{name}”?", name=document.name)
            buttons = StandardButton.Save | StandardButton.Discard | StandardButton.Cancel
            answer = ask_question(self._window, question, buttons, StandardButton.Save)
            if answer != StandardButton.Save or not self._saver.save_document(document):
                return answer == StandardButton.Discard
        return True

    def _show_document(self, document: EditorDocument) -> None:
        previous_document = self._editor.current_document
        self._editor.show_document(document)
        if previous_document.is_blank:
            self._tabs.remove_document(previous_document)


def _format_opening_message(path: Path) -> str:
    return tr("Opening “{name}”…", name=path.name)
