"""Keep a line at its height in the viewport while the text is laid out again."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit


class ReadingPosition:
    """Keep the caret's line in place, or the top line if the caret is out of view.

    Qt scrolls by whole lines. The same anchor serves until the user scrolls or moves the caret, so
    that the rounding errors of successive resizes do not add up.
    """

    def __init__(self, editor: QPlainTextEdit) -> None:
        self._editor = editor
        self._anchor, self._anchor_y = QTextCursor(), 0
        self._restored_state: tuple[object, ...] = ()
        self._is_preserving = False

    @contextmanager
    def preserve_position(self, viewport_height: int) -> Iterator[None]:
        """Restore the position after the body. `viewport_height` is the height before it."""
        if self._is_preserving:
            # New margins send a second resize event.
            yield
            return
        if self._get_state() != self._restored_state:
            self._select_anchor(viewport_height)
        self._is_preserving = True
        try:
            yield
        finally:
            self._is_preserving = False
        scroll_to_anchor(self._editor, self._anchor, self._anchor_y)
        self._restored_state = self._get_state()

    def _get_state(self) -> tuple[object, ...]:
        editor = self._editor
        top_position = editor.cursorForPosition(QPoint()).position()
        return id(editor.document()), editor.textCursor().position(), top_position

    def _select_anchor(self, viewport_height: int) -> None:
        editor = self._editor
        top_cursor, caret = editor.cursorForPosition(QPoint()), editor.textCursor()
        self._anchor, self._anchor_y = top_cursor, 0
        bottom_cursor = editor.cursorForPosition(QPoint(editor.width(), viewport_height))
        if top_cursor.position() <= caret.position() <= bottom_cursor.position():
            self._anchor, self._anchor_y = caret, editor.cursorRect().top()


def scroll_to_anchor(editor: QPlainTextEdit, anchor: QTextCursor, y: int = 0) -> None:
    """Scroll `editor` so that the line of `anchor` is in view, as near to `y` as possible."""
    block = anchor.block()
    # A block has line information only after it is laid out.
    editor.blockBoundingRect(block)
    line = block.layout().lineForTextPosition(anchor.positionInBlock())
    if not line.isValid():
        return
    max_y = max(0, editor.viewport().height() - 1.5 * line.height())
    # The offset of the viewport's top from the top of `block`.
    offset = line.y() - min(y, max_y) - line.height() / 2
    while offset < -line.height() and block.previous().isValid():
        block = block.previous()
        offset += editor.blockBoundingRect(block).height()
    layout = block.layout()
    line_index = sum(layout.lineAt(index).y() < offset for index in range(layout.lineCount()))
    editor.verticalScrollBar().setValue(block.firstLineNumber() + line_index)
