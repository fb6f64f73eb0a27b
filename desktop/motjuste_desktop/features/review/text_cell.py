"""The text layout of one side of one row of the parallel text."""

from bisect import bisect_left
from math import ceil

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QPainter, QTextLayout, QTextLine, QTextOption

from motjuste.text.edits import Span
from motjuste_desktop.editor.character_escapes import count_utf16_units

_DESCENT_PIXELS = 5


class TextCell:
    """A text wrapped to a fixed width.

    Offsets are relative to the cell's text, and points to its top left corner.
    """

    def __init__(self, text: str, width: int, font: QFont) -> None:
        # QTextLayout breaks a line only at U+2028, not at a newline.
        self._text = text = text.replace("\n", "\u2028").removesuffix("\u2028")
        self._layout = layout = QTextLayout(text, font)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        self._lines: list[QTextLine] = []
        self._rects_by_span: dict[Span, list[QRectF]] = {}
        top = 0
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLeadingIncluded(True)
            line.setLineWidth(width)
            line.setPosition(QPointF(0, top))
            top += ceil(line.height())
            self._lines.append(line)
        layout.endLayout()
        # An empty cell, which separates two paragraphs, takes half a line.
        self.height = top if text else ceil(top / 2)

    def draw_text(self, painter: QPainter) -> None:
        """Draw the text at the origin of `painter`."""
        self._layout.draw(painter, QPointF())

    def get_span_rects(self, span: Span) -> list[QRectF]:
        """Return one rectangle per line that `span` covers, ignoring any part outside the cell."""
        if span not in self._rects_by_span:
            start, end = map(self._to_utf16_position, span)
            self._rects_by_span[span] = rects = []
            for line in self._lines:
                segment_start = max(start, line.textStart())
                segment_end = min(end, line.textStart() + line.textLength())
                if segment_start < segment_end:
                    left, right = sorted(
                        line.cursorToX(position)[0]  # type: ignore[index]
                        for position in (segment_start, segment_end)
                    )
                    top, bottom = line.y() + 3, line.y() + line.ascent() + _DESCENT_PIXELS
                    rects.append(QRectF(left, top, right - left, bottom - top))
        return self._rects_by_span[span]

    def get_offset_at(self, point: QPointF) -> int | None:
        """Return the offset of the character at `point`, or None past the end of a line."""
        for line in self._lines:
            if line.naturalTextRect().contains(point):
                position = line.xToCursor(point.x(), QTextLine.CursorPosition.CursorOnCharacter)
                return bisect_left(range(len(self._text)), position, key=self._to_utf16_position)
        return None

    def _to_utf16_position(self, offset: int) -> int:
        return count_utf16_units(self._text[: max(0, offset)])
