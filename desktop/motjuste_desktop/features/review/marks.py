"""Underlines that show a word's review state by their shape, and secondarily by their colour."""

from enum import Enum, auto
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QWidget

from motjuste_desktop.translation import tr

if TYPE_CHECKING:
    from motjuste.review.word import ReviewWord

_WAVE_STEP_PIXELS = 3
_LEGEND_GAP = 22


class ReviewMark(Enum):
    """The review state of a word: drawn as a wavy, dotted or solid underline respectively."""

    DOUBTFUL = auto()
    CHANGED = auto()
    DECIDED = auto()


def get_review_mark(word: "ReviewWord") -> ReviewMark | None:
    """Return the mark of `word`, or None if it is unchanged, undecided and not doubtful."""
    if word.is_decided:
        return ReviewMark.DECIDED
    if word.is_doubtful:
        return ReviewMark.DOUBTFUL
    return ReviewMark.CHANGED if word.is_changed else None


def draw_underline(painter: QPainter, palette: QPalette, rect: QRectF, mark: ReviewMark) -> None:
    """Draw the underline of `mark` along the bottom of `rect`."""
    left, right, y = round(rect.left()), round(rect.right()), round(rect.bottom()) + 0.5
    if mark is ReviewMark.DOUBTFUL:
        painter.setPen(QPen(palette.accent(), 1.4))
        vertices = enumerate(range(left, right + 1, _WAVE_STEP_PIXELS))
        painter.drawPolyline([QPointF(x, y + (1.2 if i % 2 else -1.2)) for i, x in vertices])
    else:
        style = Qt.PenStyle.DotLine if mark is ReviewMark.CHANGED else Qt.PenStyle.SolidLine
        painter.setPen(QPen(palette.placeholderText(), 1, style, Qt.PenCapStyle.FlatCap))
        painter.drawLine(QLineF(left, y, right, y))


class ReviewMarkLegend(QWidget):
    """A row that shows the name of each mark with its underline."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(self.fontMetrics().height() + 5)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw as many entries as fit in the widget's width."""
        mark_names = (tr("doubtful"), tr("changed"), tr("decided"))
        metrics, left = self.fontMetrics(), 0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for mark, name in zip(ReviewMark, mark_names, strict=True):
                rect = QRectF(left, 0, metrics.horizontalAdvance(name), metrics.height() + 1)
                if rect.right() > self.width():
                    return
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(QPointF(left, metrics.ascent()), name)
                draw_underline(painter, self.palette(), rect, mark)
                left += int(rect.width()) + _LEGEND_GAP
