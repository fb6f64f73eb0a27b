"""Save the edits of a DOCX or an ODT as tracked changes, for a reviewer to accept or reject."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from motjuste.errors import MotjusteError
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.editor.text_editor import TextEditor
from motjuste_desktop.files.controller import FileController
from motjuste_desktop.files.load import parse_aligned_source
from motjuste_desktop.preferences import Preferences
from motjuste_desktop.shell.menus import MenuRegistry
from motjuste_desktop.tasks.error_reporter import report_unexpected_error
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, escape_mnemonics
from motjuste_desktop.widgets.dialogs import prompt_for_text


class TrackedChangesController(QObject):
    """Turn change tracking on and off per document. `status_button` goes in the status bar."""

    def __init__(
        self, window: QWidget, editor: TextEditor, files: FileController, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._window, self._editor, self._files, self._preferences = (
            window,
            editor,
            files,
            preferences,
        )
        self.status_button = create_button("", self._prompt_for_author, "quiet")

    def add_actions(self, menus: MenuRegistry) -> None:
        """Add Track the Changes to the File menu."""
        self.toggle_action = menus.add_action(
            menus.file_menu, tr("&Track the Changes…"), self._toggle_tracking
        )
        self.toggle_action.setCheckable(True)
        menus.file_menu.insertAction(menus.file_end_separator, self.toggle_action)
        self._editor.document_switched.connect(self._update_controls)
        self._files.operation_queue.status_changed.connect(self._update_controls)
        self._update_controls()

    def _toggle_tracking(self) -> None:
        if self._editor.current_document.author:
            self._set_author("")
        else:
            self._prompt_for_author()

    def _prompt_for_author(self) -> None:
        question = tr(
            "Your edits, from the last save on, will be saved as tracked changes, which Word and "
            "LibreOffice let a reader accept or reject. Under what name?"
        )
        if author := prompt_for_text(self._window, question, self._preferences.author):
            self._preferences.author = author
            self._set_author(author)
        self._update_controls()

    def _set_author(self, author: str) -> None:
        self._files.run_document_operation(
            partial(self._restart_tracking, author), self._editor.current_document
        )

    def _restart_tracking(self, author: str, document: EditorDocument) -> None:
        """Set `author` and reparse the last save, so that saved edits stay as they are."""
        reparse = partial(
            parse_aligned_source, document.file_bytes, document.source.name, document.text
        )
        try:
            message = tr("Opening “{name}”…", name=document.name)
            document.source, _ = self._files.operation_queue.run_on_thread(reparse, message)
        except MotjusteError as error:
            report_unexpected_error(error)
        document.author = author
        self._files.session.save_state()

    def _update_controls(self) -> None:
        document = self._editor.current_document
        is_tracking = document.source.can_track_changes and bool(document.author)
        self.toggle_action.setEnabled(document.source.can_track_changes)
        self.toggle_action.setChecked(is_tracking)
        self.status_button.setText(
            escape_mnemonics(tr("Tracked changes: {name}", name=document.author))
        )
        self.status_button.setVisible(is_tracking)
