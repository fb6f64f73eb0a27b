"""Text input into a document: keys, input methods and the clipboard."""

from PySide6.QtCore import QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from motjuste.documents import BOUNDARY, LINE_BREAK
from motjuste_desktop.editor.block_structure import remove_from_list
from motjuste_desktop.editor.boundary_guard import BoundaryGuard
from motjuste_desktop.editor.character_escapes import count_utf16_units
from motjuste_desktop.editor.clipboard import SelectionMimeData
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.editor.text_formats import is_heading
from motjuste_desktop.editor.text_range import replace_selection

_DELETION_DIRECTION_BY_KEY = {
    int(Qt.Key.Key_Backspace): QTextCursor.MoveOperation.PreviousCharacter,
    int(Qt.Key.Key_Delete): QTextCursor.MoveOperation.NextCharacter,
}


class TextInputWidget(QPlainTextEdit):
    """The base class of `TextEditor`, which inserts typed and pasted text unaltered.

    `text_typed` carries the text that a key or an input method has just inserted before the caret.
    """

    text_typed = Signal(str)
    current_document: EditorDocument

    def __init__(self) -> None:
        super().__init__()
        self.boundary_guard = BoundaryGuard(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Insert breaks and typed text, and reject the deletion of a boundary."""
        previous_version = self.current_document.version
        if event.matches(QKeySequence.StandardKey.InsertParagraphSeparator):
            self._insert_paragraph_break()
            self._emit_text_typed("\n", previous_version)
        elif event.matches(QKeySequence.StandardKey.InsertLineSeparator):
            # In a text file, most programs show a line break as a box.
            self._insert_text(
                LINE_BREAK if self.current_document.source.can_track_changes else "\n"
            )
        elif not (
            event.key() in _DELETION_DIRECTION_BY_KEY
            and self.boundary_guard.reject_boundary_deletion(
                _DELETION_DIRECTION_BY_KEY[event.key()]
            )
        ):
            super().keyPressEvent(event)
            self._emit_text_typed("" if _is_shortcut(event) else event.text(), previous_version)

    def cursorForPosition(self, point: QPoint, /) -> QTextCursor:
        """Return the cursor at `point`, in the viewport's coordinates.

        Qt counts the uncommitted text of a dead key, and may compute a position past the end.
        """
        caret = self.textCursor()
        block = caret.block()
        layout = block.layout()
        if preedit_length := count_utf16_units(layout.preeditAreaText()):
            rect = self.blockBoundingGeometry(block).translated(self.contentOffset())
            if point.y() >= rect.top() and (
                point.y() <= rect.bottom() or not block.next().isValid()
            ):
                lines = map(layout.lineAt, range(1, layout.lineCount()))
                line_index = sum(line.y() <= point.y() - rect.top() for line in lines)
                offset = layout.lineAt(line_index).xToCursor(point.x() - rect.left())
                offset = min(offset, max(layout.preeditAreaPosition(), offset - preedit_length))
                caret.setPosition(block.position() + offset)
                return caret
        return super().cursorForPosition(point)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """Insert the text that an input method commits, and emit `text_typed`."""
        previous_version = self.current_document.version
        super().inputMethodEvent(event)
        self._emit_text_typed(event.commitString(), previous_version)

    def createMimeDataFromSelection(self) -> QMimeData:
        """Return the exact selected text, for the clipboard or a drag."""
        return SelectionMimeData(self.textCursor())

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """Accept text and URLs."""
        return source.hasText() or source.hasUrls()

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Insert pasted text, with CRLF line ends converted to LF."""
        if source.hasText():
            text = source.text().replace("\r\n", "\n")
            is_office = self.current_document.source.can_track_changes
            self._insert_text(text.replace(BOUNDARY, "\n") if is_office else text)

    def _emit_text_typed(self, text: str, previous_version: int) -> None:
        is_rejected = self.boundary_guard.revert_invalid_edits()
        if (
            text not in ("", "\b", "\x7f")
            and previous_version != self.current_document.version
            and not is_rejected
        ):
            self.text_typed.emit(text)

    def _insert_paragraph_break(self) -> None:
        """Start a paragraph. Qt's default would copy a cell boundary's format into it."""
        is_after_heading = self.textCursor().atBlockEnd() and is_heading(self.currentCharFormat())
        cursor = self.textCursor()
        cursor.beginEditBlock()
        replace_selection(cursor, "\n", QTextCharFormat() if is_after_heading else None)
        if is_after_heading:
            remove_from_list(cursor)
        cursor.endEditBlock()
        self.setTextCursor(cursor)

    def _insert_text(self, text: str) -> None:
        cursor = self.textCursor()
        replace_selection(cursor, text)
        self.setTextCursor(cursor)


def _is_shortcut(event: QKeyEvent) -> bool:
    """Return whether Ctrl is held without Alt: Windows reports AltGr as Ctrl+Alt."""
    modifiers = event.modifiers()
    control, alt = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier
    return control in modifiers and alt not in modifiers
