"""Underlines and highlights that any number of features draw over the text.

They are never stored in the document, so they do not affect bold, italics, undo or `textChanged`.
Only visible blocks are queried, so their cost does not depend on the document's length.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QObject, QPoint, QTimer
from PySide6.QtGui import QPalette, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from motjuste.text.edits import Span
from motjuste_desktop.editor.text_range import TextRange

# Until the refresh, the decorations move with their text.
_TYPING_REFRESH_DELAY_MS = 120
_CHANGE_MARK_DURATION_MS = 2000


class Decoration(NamedTuple):
    """A span within one block, and the underline, background or foreground to draw on it."""

    span: Span
    text_format: QTextCharFormat


# Maps a block number to the decorations of that block.
DecorationProvider = Callable[[int], Iterable[Decoration]]


class DecorationLayer(QObject):
    """Draw the decorations of all providers, the target word's highlight and the change marks."""

    def __init__(self, editor: QPlainTextEdit) -> None:
        super().__init__(editor)
        self._editor = editor
        self._providers: list[DecorationProvider] = []
        self._selections: list[QTextEdit.ExtraSelection] = []
        self._highlighted_word: QTextCursor | None = None
        self._change_marks: list[QTextEdit.ExtraSelection] = []
        self._change_mark_timer = QTimer(self, singleShot=True, interval=_CHANGE_MARK_DURATION_MS)
        self._change_mark_timer.timeout.connect(self._clear_change_marks)
        self._refresh_timer = QTimer(self, singleShot=True)
        self._refresh_timer.timeout.connect(self._rebuild_selections)
        editor.textChanged.connect(self._schedule_refresh_after_edit)
        editor.verticalScrollBar().valueChanged.connect(self.schedule_refresh)

    def add_provider(self, provider: DecorationProvider) -> None:
        """Register `provider`. It is called often on the GUI thread, so it must not block."""
        self._providers.append(provider)
        self.schedule_refresh()

    def schedule_refresh(self) -> None:
        """Query the providers again, as an edit, a scroll, a resize or a new tab or theme does."""
        self._refresh_timer.start(0)

    def clear(self) -> None:
        """Remove all decorations and the highlight, until the next refresh."""
        self._selections, self._change_marks = [], []
        self.highlight_word(None)

    def mark_changes(self, words: Iterable[QTextCursor]) -> None:
        """Mark the selections `words` for `_CHANGE_MARK_DURATION_MS`, or until the next edit."""
        change_format = create_change_format(self._editor.palette())
        self._change_marks = [create_extra_selection(word, change_format) for word in words]
        self._change_mark_timer.start()
        self.highlight_word(self._highlighted_word)

    def highlight_word(self, word: QTextCursor | None) -> None:
        """Highlight the selection `word`, or remove the highlight if it is None."""
        self._highlighted_word = word
        highlight_format = QTextCharFormat()
        highlight_format.setBackground(self._editor.palette().midlight())
        highlights = [create_extra_selection(word, highlight_format)] if word else []
        self._editor.setExtraSelections(highlights + self._selections + self._change_marks)

    def _clear_change_marks(self) -> None:
        if self._change_marks:
            self._change_marks = []
            self.highlight_word(self._highlighted_word)

    def _schedule_refresh_after_edit(self) -> None:
        self._clear_change_marks()
        if not self._refresh_timer.isActive():
            self._refresh_timer.start(_TYPING_REFRESH_DELAY_MS)

    def _rebuild_selections(self) -> None:
        corners = QPoint(), self._editor.viewport().rect().bottomRight()
        first_position, last_position = (
            self._editor.cursorForPosition(corner).position() for corner in corners
        )
        self._selections = []
        block = self._editor.firstVisibleBlock()
        while block.isValid() and block.position() <= last_position:
            paragraph = TextRange.from_block(block)
            start, end = (
                paragraph.to_offset(max(first_position, paragraph.start)),
                paragraph.to_offset(last_position),
            )
            self._selections += [
                create_extra_selection(paragraph.select_span(span), text_format)
                for provider in self._providers
                for span, text_format in provider(block.blockNumber())
                if start <= span.end <= len(paragraph.text) and span.start <= end
            ]
            block = block.next()
        self.highlight_word(self._highlighted_word)


def create_change_format(palette: QPalette) -> QTextCharFormat:
    """Return the format of a word that an edit has changed, or would change."""
    text_format = QTextCharFormat()
    text_format.setBackground(palette.midlight())
    text_format.setForeground(palette.accent())
    return text_format


def create_extra_selection(
    cursor: QTextCursor, text_format: QTextCharFormat
) -> QTextEdit.ExtraSelection:
    """Return an extra selection that draws `text_format` over the selection of `cursor`."""
    selection = QTextEdit.ExtraSelection()
    selection.cursor, selection.format = cursor, text_format
    return selection
