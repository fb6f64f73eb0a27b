"""The view of the original beside its normalisation. Only visible rows are laid out and drawn."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QAbstractSlider

from motjuste.text.edits import Span
from motjuste_desktop.features.review.marks import draw_underline, get_review_mark
from motjuste_desktop.features.review.text_cell import TextCell
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.theme import create_serif_font

if TYPE_CHECKING:
    from motjuste.review.rows import AlignedRow
    from motjuste.review.service import Review
    from motjuste.review.word import ReviewWord

MARGIN = 22
ORIGINAL, NORMALISED = 0, 1
# The heights of rows outside the viewport are unknown, so the scroll bar's unit is a fraction of a
# row.
_SCROLL_UNITS_PER_ROW = 256
_MAX_CACHED_CELL_COUNT = 400
_PAGE_STEP_BY_ACTION = {
    QAbstractSlider.SliderAction.SliderPageStepAdd.value: 1,
    QAbstractSlider.SliderAction.SliderPageStepSub.value: -1,
}


class _RowLayout(NamedTuple):
    """A row with its laid-out cells, one per side."""

    row: "AlignedRow"
    cells: tuple[TextCell, ...]

    @property
    def height(self) -> int:
        return max(cell.height for cell in self.cells)


class ParallelTextView(QAbstractScrollArea):
    """Draw the original and normalised texts in aligned rows, with each word's review mark.

    `offset_clicked` carries an offset in the original text, whichever side was clicked.
    """

    offset_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.review: Review | None = None
        self._get_cell = lru_cache(_MAX_CACHED_CELL_COUNT)(
            partial(TextCell, font=create_serif_font(17))
        )
        self.setAccessibleName(tr("Original and normalised text"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().actionTriggered.connect(self._on_scroll_action)

    def show_review(self, review: "Review | None") -> None:
        """Display `review` from its first row."""
        self.review = review
        self.verticalScrollBar().setValue(0)
        self.refresh_scroll_range()

    def refresh_scroll_range(self) -> None:
        """Recompute the scroll range and repaint, after a change of text or of size."""
        scroll_bar = self.verticalScrollBar()
        end_value = len(self.review.rows) * _SCROLL_UNITS_PER_ROW if self.review else 0
        max_value = self._compute_scroll_value(end_value, MARGIN - self.viewport().height())
        scroll_bar.setRange(0, max_value)
        scroll_bar.setPageStep(end_value - max_value)
        scroll_bar.setEnabled(max_value > 0)
        self.viewport().update()

    def scroll_to_word(self, word: "ReviewWord") -> None:
        """Scroll to `word` if it is outside the viewport or close to its bottom edge."""
        assert self.review
        index = self.review.rows.get_row_index(word.start)
        (row, cells), height = self._get_row_layout(index), self.viewport().height()
        rects = cells[ORIGINAL].get_span_rects(row.get_word_span(ORIGINAL, word))
        word_top = rects[0].top() if rects else 0
        row_tops = (
            top
            for top, row_layout in self._iterate_visible_rows()
            if row_layout.row.start == row.start
        )
        if not 0 <= next(row_tops, height) + word_top <= height - 3 * MARGIN:
            self.verticalScrollBar().setValue(
                self._compute_scroll_value(index * _SCROLL_UNITS_PER_ROW, word_top - height / 3)
            )

    def get_visible_span(self) -> Span:
        """Return the span of the original text that the visible rows cover."""
        rows = [row_layout.row for _, row_layout in self._iterate_visible_rows()]
        return Span(rows[0].start, rows[-1].end) if rows else Span(0, 0)

    def get_word_centre(self, word: "ReviewWord", side: int) -> QPointF | None:
        """Return the viewport point at the centre of `word` on `side`, or None if not in view."""
        for top, (row, cells) in self._iterate_visible_rows():
            if rects := cells[side].get_span_rects(row.get_word_span(side, word)):
                return rects[0].center() + self._get_cell_origin(side, top)
        return None

    def scroll_by_page(self, step: int) -> None:
        """Scroll down by `step` pages, or up if it is negative."""
        self.verticalScrollBar().setValue(self._compute_page_value(step))

    def _compute_page_value(self, step: int) -> int:
        pixels = step * (self.viewport().height() - 2 * MARGIN)
        return self._compute_scroll_value(self.verticalScrollBar().value(), pixels)

    def _on_scroll_action(self, action: int) -> None:
        if action in _PAGE_STEP_BY_ACTION:
            self.verticalScrollBar().setSliderPosition(
                self._compute_page_value(_PAGE_STEP_BY_ACTION[action])
            )

    def _compute_scroll_value(self, value: int, pixels: float) -> int:
        """Return the scroll bar value that lies `pixels` below `value`."""
        if not self.review:
            return 0
        last_index = len(self.review.rows) - 1
        index = min(value // _SCROLL_UNITS_PER_ROW, last_index)
        pixels += self._get_row_layout(index).height * (value / _SCROLL_UNITS_PER_ROW - index)
        while pixels < 0 and index > 0:
            index -= 1
            pixels += self._get_row_layout(index).height
        while index < last_index and pixels >= (height := self._get_row_layout(index).height):
            index, pixels = index + 1, pixels - height
        return max(
            0, round(_SCROLL_UNITS_PER_ROW * (index + pixels / self._get_row_layout(index).height))
        )

    def _get_row_layout(self, index: int) -> _RowLayout:
        assert self.review
        row, width = self.review.rows[index], self.viewport().width() // 2 - 2 * MARGIN
        return _RowLayout(row, tuple(self._get_cell(side.text, width) for side in row.sides))

    def _iterate_visible_rows(self) -> Iterator[tuple[int, _RowLayout]]:
        """Yield the top y coordinate and the layout of each visible row."""
        if not self.review:
            return
        first_index, scroll_units = divmod(self.verticalScrollBar().value(), _SCROLL_UNITS_PER_ROW)
        top = -round(
            self._get_row_layout(first_index).height * scroll_units / _SCROLL_UNITS_PER_ROW
        )
        for index in range(first_index, len(self.review.rows)):
            if top >= self.viewport().height():
                return
            yield top, (row_layout := self._get_row_layout(index))
            top += row_layout.height

    def _get_cell_origin(self, side: int, top: int) -> QPointF:
        return QPointF(MARGIN + side * (self.viewport().width() // 2), top)

    def _paint_cell(self, painter: QPainter, row: "AlignedRow", side: int, cell: TextCell) -> None:
        assert self.review
        palette, current_word = self.palette(), self.review.current_word
        if current_word and current_word.start < row.end and current_word.end > row.start:
            painter.setPen(palette.accent().color())
            painter.setBrush(palette.midlight())
            for rect in cell.get_span_rects(row.get_word_span(side, current_word)):
                painter.drawRoundedRect(rect.adjusted(-2, -1, 2, 3), 4, 4)
        painter.setPen(palette.text().color())
        cell.draw_text(painter)
        for word, span in row.sides[side].spans.items():
            if mark := get_review_mark(word):
                for rect in cell.get_span_rects(span):
                    draw_underline(painter, palette, rect, mark)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the divider and both cells of each visible row."""
        viewport_rect = self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(viewport_rect, self.palette().base())
            painter.fillRect(
                viewport_rect.width() // 2, 0, 1, viewport_rect.height(), self.palette().mid()
            )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for top, (row, cells) in self._iterate_visible_rows():
                for side, cell in enumerate(cells):
                    painter.resetTransform()
                    painter.translate(self._get_cell_origin(side, top))
                    self._paint_cell(painter, row, side, cell)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Emit `offset_clicked` for a left click on a character."""
        if event.button() != Qt.MouseButton.LeftButton:
            return
        point = event.position()
        side = NORMALISED if point.x() > self.viewport().width() / 2 else ORIGINAL
        for top, (row, cells) in self._iterate_visible_rows():
            if top <= point.y() < top + cells[side].height:
                offset = cells[side].get_offset_at(point - self._get_cell_origin(side, top))
                if offset is not None:
                    self.offset_clicked.emit(row.to_text_offset(side, offset))
                return

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scroll by pixels, since the scroll bar's unit has no fixed height."""
        pixels = event.pixelDelta().y() or event.angleDelta().y() * 0.7
        scroll_bar = self.verticalScrollBar()
        scroll_bar.setValue(self._compute_scroll_value(scroll_bar.value(), -pixels))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Recompute the scroll range for the new size."""
        self.refresh_scroll_range()
