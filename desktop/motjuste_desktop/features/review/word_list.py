"""A list view of words with notes. It takes no focus, which stays in the correction field."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, QStringListModel, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from motjuste_desktop.features.review.marks import ReviewMark, draw_underline
from motjuste_desktop.widgets.table import ModelIndex
from motjuste_desktop.widgets.theme import create_serif_font

ROW_HEIGHT = 29
_PADDING = 10


class WordListEntry(NamedTuple):
    """One row: `word`, underlined by `mark` and followed by `suffix`, with `note` on the right."""

    word: str
    note: str
    mark: ReviewMark | None = None
    suffix: str = ""


class WordListView(QListView):
    """A list of words that calls `get_entry` only for the visible rows."""

    def __init__(self, accessible_name: str, get_entry: Callable[[int], WordListEntry]) -> None:
        super().__init__(uniformItemSizes=True)
        self.get_entry = get_entry
        self.word_model = QStringListModel(self)
        self.setMinimumHeight(ROW_HEIGHT)
        self.setModel(self.word_model)
        self.setItemDelegate(_WordListDelegate(self))
        self.setAccessibleName(accessible_name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)

    @property
    def current_row(self) -> int:
        """The index of the selected row, or -1."""
        return self.currentIndex().row()

    def select_row(self, row: int) -> None:
        """Select `row` and scroll to it; -1 clears the selection."""
        self.setCurrentIndex(self.word_model.index(row))
        self.scrollTo(self.currentIndex())
        self.viewport().update()


class _WordListDelegate(QStyledItemDelegate):
    def __init__(self, view: WordListView) -> None:
        super().__init__(view)
        self._view = view
        self._font = create_serif_font(16)

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return QSize(1, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        view, palette, entry = self._view, self._view.palette(), self._view.get_entry(index.row())
        rect = QRectF(option.rect)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        is_selected = index.row() == view.current_row
        if is_selected or option.state & option.state.State_MouseOver:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(palette.midlight() if is_selected else palette.alternateBase())
            painter.drawRoundedRect(rect.adjusted(0, 1, 0, 0), 6, 6)
        rect.adjust(_PADDING, 0, -_PADDING, 0)
        vertical_centre = Qt.AlignmentFlag.AlignVCenter
        painter.setPen(palette.placeholderText().color())
        painter.drawText(rect, vertical_centre | Qt.AlignmentFlag.AlignRight, entry.note)

        metrics = QFontMetrics(self._font)
        available_width = (
            int(rect.width()) - view.fontMetrics().horizontalAdvance(entry.note) - _PADDING
        )
        painter.setFont(self._font)
        painter.setPen(palette.text().color())
        text = metrics.elidedText(
            entry.word + entry.suffix, Qt.TextElideMode.ElideRight, available_width
        )
        painter.drawText(rect.adjusted(0, -2, 0, 0), vertical_centre, text)
        if entry.mark:
            rect.setWidth(min(available_width, metrics.horizontalAdvance(entry.word)))
            draw_underline(painter, palette, rect.adjusted(0, 0, 0, -5), entry.mark)
        painter.restore()
