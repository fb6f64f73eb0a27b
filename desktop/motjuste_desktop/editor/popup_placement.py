"""Position a popup near a word, without covering the sentence in which choices are previewed."""

from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from motjuste.tagging.sentences import find_sentence_tokens
from motjuste.text.edits import Span
from motjuste_desktop.editor.text_range import TextRange

# A longer substitute can wrap a sentence that ends this close to the right margin.
_WRAP_ALLOWANCE_EMS = 8


class PopupAnchor(NamedTuple):
    """The rectangles of a word's first character and of its sentence's visible lines."""

    word_rect: QRect
    sentence_rect: QRect

    @classmethod
    def from_word(cls, editor: QPlainTextEdit, word: QTextCursor, origin: QPoint) -> "PopupAnchor":
        """Return the anchor of the selection `word`, given the `origin` of `editor`'s viewport."""
        text_range, viewport_rect = TextRange.around_selection(word), editor.viewport().rect()
        span = text_range.to_span(word)
        spans = [span, *find_sentence_tokens(text_range.text, span)]
        word_rect, first_rect, last_rect = (
            editor.cursorRect(text_range.select_span(Span(offset, offset)))
            for offset in (span.start, min(spans).start, max(end for _, end in spans))
        )
        sentence_rect = QRect(viewport_rect)
        sentence_rect.setTop(first_rect.top())
        sentence_rect.setBottom(last_rect.bottom())
        if viewport_rect.right() - last_rect.x() < _WRAP_ALLOWANCE_EMS * editor.font().pixelSize():
            sentence_rect.adjust(0, 0, 0, last_rect.height())
        return cls(word_rect.translated(origin), (sentence_rect & viewport_rect).translated(origin))

    def include_pointer(self, pointer: QPoint) -> "PopupAnchor":
        """Return an anchor that starts at `pointer`, which may be far from any word."""
        word_rect = self.word_rect.translated(pointer.x() - self.word_rect.x(), 0)
        return PopupAnchor(word_rect, self.sentence_rect | QRect(pointer, pointer))

    def compute_position(self, size: QSize, bounds: QRect) -> QPoint:
        """Return the top left corner for a popup of `size`, inside `bounds`.

        The popup is below the sentence, or else above it or beside it. If it fits nowhere, it
        leaves the word's line visible, and covers as little of the sentence as possible.
        """
        word, sentence = self
        line = QRect(sentence.left(), word.top(), sentence.width(), word.height())
        corners = (
            (word.left(), sentence.bottom() + 1),
            (word.left(), sentence.top() - size.height()),
            (sentence.right() + 1, word.top()),
            (sentence.left() - size.width(), word.top()),
        )
        positions = (
            QPoint(
                max(bounds.left(), min(x, bounds.right() + 1 - size.width())),
                max(bounds.top(), min(y, bounds.bottom() + 1 - size.height())),
            )
            for x, y in corners
        )

        def compute_overlap_areas(position: QPoint) -> list[int]:
            overlaps = (QRect(position, size) & rect for rect in (line, sentence))
            return [overlap.width() * overlap.height() for overlap in overlaps]

        return min(positions, key=compute_overlap_areas)
