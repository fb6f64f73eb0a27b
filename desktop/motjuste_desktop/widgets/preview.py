"""A preview of a sentence with edits applied."""

import re
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from motjuste.text.edits import Edit, Span
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.theme import create_serif_font

_LINE_COUNT = 4
_CONTEXT_LENGTHS = (200, 90, 70, 55, 40, 25, 10, 0)
_LINE_BREAK_PATTERN = re.compile(r"[ \t]*[\n\r\u2028\u2029]\s*")


class SentencePreview(QTextEdit):
    """Show an edited sentence. The height is fixed, so that the widgets above never move."""

    def __init__(self) -> None:
        super().__init__(readOnly=True)
        self.setFont(create_serif_font(15))
        self.setAccessibleName(tr("Preview"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        self.document().setUndoRedoEnabled(False)
        self.setFixedHeight(_LINE_COUNT * (self.fontMetrics().lineSpacing() + 1))

    def show_edits(self, text: str, sentence: Span, edits: Sequence[Edit]) -> None:
        """Show `sentence` of `text` with `edits` applied, and as much context as fits."""
        for context_length in _CONTEXT_LENGTHS:
            self._show_segments(_split_segments(text, sentence, sorted(edits), context_length))
            if self.document().size().height() <= self.height():
                return

    def show_message(self, message: str) -> None:
        """Show `message` instead of a sentence. Qt's placeholder text is limited to one line."""
        muted_format = QTextCharFormat()
        muted_format.setForeground(self.palette().placeholderText())
        self.clear()
        QTextCursor(self.document()).insertText(message, muted_format)
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _show_segments(self, segments: list[str]) -> None:
        changed_format = QTextCharFormat()
        changed_format.setForeground(self.palette().accent())
        self.clear()
        cursor = QTextCursor(self.document())
        for index, segment in enumerate(segments):
            cursor.insertText(
                _LINE_BREAK_PATTERN.sub(" ", segment),
                changed_format if index % 2 else QTextCharFormat(),
            )
        self.moveCursor(QTextCursor.MoveOperation.Start)


def _split_segments(text: str, sentence: Span, edits: list[Edit], context_length: int) -> list[str]:
    """Return alternating unchanged and new segments, cut to `context_length` on each side."""
    offset = edits[0].start if edits else sentence.start
    prefix = text[sentence.start : offset]
    if len(prefix) > context_length:
        prefix = "… " + prefix[len(prefix) - context_length :].partition(" ")[2]
    segments: list[str] = []
    for edit in edits:
        segments += [text[offset : edit.start] if segments else prefix, edit.text]
        offset = edit.end
    suffix = text[offset : sentence.end]
    if len(suffix) > context_length:
        suffix = suffix[:context_length].rpartition(" ")[0] + " …"
    return [*segments, suffix]
