"""The status bar's word and character counts."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLabel

from motjuste_desktop.editor.counts import TextCounts, count_text
from motjuste_desktop.editor.text_editor import TextEditor
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets import numbers

_UPDATE_INTERVAL_MS = 100


class WordCountLabel(QLabel):
    """Show the counts of the selection, or else of the whole current document."""

    def __init__(self, editor: TextEditor) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._editor = editor
        self.setProperty("role", "muted")
        self.setContentsMargins(10, 0, 10, 0)
        self.setToolTip(tr("Characters are counted with spaces, and without paragraph marks."))
        self._update_timer = QTimer(self, singleShot=True)
        self._update_timer.timeout.connect(self._update_counts)
        editor.textChanged.connect(self._schedule_update)
        editor.selectionChanged.connect(self._schedule_update)
        editor.document_switched.connect(self._reset_counts)

    def _reset_counts(self) -> None:
        self.clear()
        self._update_timer.start(0)

    def _schedule_update(self) -> None:
        if not self._update_timer.isActive():
            self._update_timer.start(_UPDATE_INTERVAL_MS)

    def _update_counts(self) -> None:
        document, cursor = self._editor.current_document, self._editor.textCursor()
        if not document.count_cache.count_next_batch(document.block_texts):
            self._update_timer.start(0)
        elif cursor.hasSelection():
            self.setText(
                tr("Selection: {counts}", counts=_format_counts(self._count_selection(cursor)))
            )
        else:
            self.setText(_format_counts(document.count_cache.sum_counts()))

    def _count_selection(self, cursor: QTextCursor) -> TextCounts:
        """Count the selection, using the cache for all but its first and last blocks."""
        document = self._editor.current_document
        (first_block, start), (last_block, end) = document.locate_selection(cursor)
        first_text, last_text = document.block_texts[first_block], document.block_texts[last_block]
        if first_block == last_block:
            return count_text(first_text[start:end])
        inner_counts, outer_counts = (
            document.count_cache.sum_counts(first_block + 1, last_block),
            count_text(first_text[start:] + last_text[:end]),
        )
        return TextCounts(
            inner_counts.word_count + outer_counts.word_count,
            inner_counts.character_count + outer_counts.character_count,
        )


def _format_counts(counts: TextCounts) -> str:
    words, characters = map(numbers.format_integer, counts)
    parts = (
        tr("{count} words", count=words)
        if counts.word_count > 1
        else tr("{count} word", count=words),
        tr("{count} characters with spaces", count=characters)
        if counts.character_count > 1
        else tr("{count} character", count=characters),
    )
    return "  ·  ".join(parts) if counts.character_count else ""
