"""Protect the cell, section and note boundaries of a DOCX or an ODT from edits."""

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit

from motjuste.storage.recovery import ParagraphSplice
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.editor.text_range import get_selected_text


class BoundaryGuard(QObject):
    """Undo any edit that adds or removes a boundary, since it could not be saved.

    `edit_rejected` is emitted after each rejection.
    """

    edit_rejected = Signal()
    _document: EditorDocument | None = None

    def __init__(self, editor: QPlainTextEdit) -> None:
        super().__init__(editor)
        self._editor = editor
        self._boundary_count_delta = 0
        # Qt cannot undo from within the signal of a change.
        self._revert_timer = QTimer(self, singleShot=True)
        self._revert_timer.timeout.connect(self.revert_invalid_edits)

    @property
    def _boundary_characters(self) -> str:
        return self._document.source.fixed_characters if self._document else ""

    def set_document(self, document: EditorDocument) -> None:
        """Guard `document`, after reverting any invalid edit of the previous one."""
        if self._document:
            self.revert_invalid_edits()
            self._document.blocks_changed.disconnect(self._count_boundary_changes)
        self._document = document
        document.blocks_changed.connect(self._count_boundary_changes)

    def reject_boundary_deletion(self, direction: QTextCursor.MoveOperation) -> bool:
        """Reject a Backspace or Delete that would remove a boundary, and return whether it would.

        Undoing it afterwards would also restore the characters that earlier key presses deleted.
        """
        cursor = self._editor.textCursor()
        if not cursor.hasSelection():
            cursor.movePosition(direction, QTextCursor.MoveMode.KeepAnchor)
        if is_rejected := any(
            boundary in get_selected_text(cursor) for boundary in self._boundary_characters
        ):
            self.edit_rejected.emit()
        return is_rejected

    def revert_invalid_edits(self) -> bool:
        """Undo edits until the boundary count is restored, and return whether any was invalid."""
        if not self._boundary_count_delta:
            return False
        content = self._editor.document()
        while self._boundary_count_delta and content.isUndoAvailable():
            self._editor.undo()
        content.clearUndoRedoStacks(QTextDocument.Stacks.RedoStack)
        self.edit_rejected.emit()
        return True

    def _count_boundary_changes(self, splice: ParagraphSplice) -> None:
        for boundary in self._boundary_characters:
            self._boundary_count_delta += "".join(splice.new_paragraphs).count(boundary) - "".join(
                splice.old_paragraphs
            ).count(boundary)
        if self._boundary_count_delta:
            self._revert_timer.start(0)
