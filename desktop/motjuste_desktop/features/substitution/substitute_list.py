"""The list of substitutes, each with a bar for its confidence in the colour of its sense."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import (
    QEvent,
    QPoint,
    QRectF,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QListView, QStyledItemDelegate, QStyleOptionViewItem

from motjuste.substitution.results import RankedSense, Substitute
from motjuste_desktop.features.substitution.ordering import (
    GROUPED_ROW_COUNT,
    group_by_sense,
    reorder_around_pinned_rows,
)
from motjuste_desktop.features.substitution.sense_list import format_notes, get_sense_colour
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.table import ModelIndex
from motjuste_desktop.widgets.theme import create_serif_font

_ROW_HEIGHT = 31
_BAR_WIDTH = 64
_PADDING = 10


class SubstituteList(QListView):
    """The list of substitutes. `preview_requested` carries the hovered or selected one, or None."""

    preview_requested = Signal(object)
    substitute_activated = Signal(object)
    reading_step_requested = Signal(int)
    letter_typed = Signal(str)
    context_menu_requested = Signal(object, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.substitutes: list[Substitute] = []
        self.senses: Sequence[RankedSense] = ()
        self.heading_sense_index = 0
        self.hovered_row = -1
        self._pointer_position: QPoint | None = None
        self._form_model = QStringListModel(self)
        self.setModel(self._form_model)
        self.setItemDelegate(_SubstituteDelegate(self))
        self.setFont(create_serif_font(17))
        self.setAccessibleName(tr("Substitutes"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.verticalScrollBar().valueChanged.connect(self._update_hovered_row)

    @property
    def selected_row(self) -> int:
        """The index of the keyboard's row, or -1 if there is none or the list lacks focus."""
        return self.currentIndex().row() if self.hasFocus() else -1

    def set_substitutes(self, ranked: Sequence[Substitute]) -> None:
        """Replace the list by the substitutes of another word."""
        self.substitutes = group_by_sense(ranked)
        self.hovered_row = -1
        self._form_model.setStringList([substitute.form for substitute in self.substitutes])
        self.scrollToTop()
        self._update_hovered_row()
        self._request_preview(self.hovered_row)

    def update_substitutes(
        self, ranked: Sequence[Substitute], senses: Sequence[RankedSense]
    ) -> None:
        """Apply a new ranking, without moving the hovered row or the selected row."""
        hovered_row, selected_row = self.hovered_row, self.selected_row
        # A row that stays keeps its sense, whose index in the new `senses` may differ.
        index_by_gloss = {sense.gloss: index for index, sense in enumerate(senses)}
        new_index_by_old = {
            old_index: index_by_gloss.get(sense.gloss, 0)
            for old_index, sense in enumerate(self.senses)
        }
        displayed = [
            replace(item, sense=new_index_by_old.get(item.sense, 0)) for item in self.substitutes
        ]
        self.substitutes = rows = reorder_around_pinned_rows(
            displayed, ranked, {hovered_row, selected_row} - {-1}
        )
        row_count = self._form_model.rowCount()
        self._form_model.insertRows(row_count, len(rows) - row_count)
        self._form_model.removeRows(len(rows), row_count - len(rows))
        for row, substitute in enumerate(rows):
            self._form_model.setData(self._form_model.index(row), substitute.form)
        self.viewport().update()
        self._request_preview(selected_row if selected_row >= 0 else hovered_row)

    def select_first(self) -> None:
        """Select the first row, if the list has the focus and no selection."""
        if self.hasFocus() and self.selected_row < 0:
            self.setCurrentIndex(self._form_model.index(0))

    def _update_hovered_row(self) -> None:
        row = -1 if self._pointer_position is None else self.indexAt(self._pointer_position).row()
        if row != self.hovered_row:
            self.hovered_row = row
            self.viewport().update()
            self._request_preview(row if row >= 0 else self.selected_row)

    def _request_preview(self, row: int) -> None:
        self.preview_requested.emit(self.substitutes[row] if row >= 0 else None)

    def currentChanged(self, current: ModelIndex, previous: ModelIndex) -> None:
        """Preview the newly selected row."""
        super().currentChanged(current, previous)
        self._request_preview(self.selected_row)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Select the first row only if the focus comes from Tab."""
        # Qt would select the first row, and so pin it there before the best one is known.
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.select_first()
        self.viewport().update()
        self._request_preview(self.selected_row)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Preview the hovered row, if any."""
        super().focusOutEvent(event)
        self._request_preview(self.hovered_row)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Update the hovered row."""
        point = event.position().toPoint()
        self._pointer_position = point if self.viewport().rect().contains(point) else None
        self._update_hovered_row()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Update the hovered row, without selecting it."""
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Activate the clicked substitute."""
        self.mouseMoveEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and self.hovered_row >= 0:
            self.substitute_activated.emit(self.substitutes[self.hovered_row])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Update the hovered row, as for a single press."""
        self.mouseMoveEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """Emit `context_menu_requested` for the clicked or selected row."""
        is_from_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        row = self.indexAt(event.pos()).row() if is_from_mouse else self.selected_row
        if row >= 0:
            self.context_menu_requested.emit(self.substitutes[row], event.globalPos())

    def leaveEvent(self, event: QEvent) -> None:
        """Clear the hovered row."""
        self._pointer_position = None
        self._update_hovered_row()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Activate on Enter, change the reading on Left or Right, and forward letters."""
        key = event.key()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.selected_row >= 0:
                self.substitute_activated.emit(self.substitutes[self.selected_row])
            else:
                self.select_first()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.reading_step_requested.emit(1 if key == Qt.Key.Key_Right else -1)
        elif event.text().isalpha():
            self.letter_typed.emit(event.text())
        else:
            super().keyPressEvent(event)


class _SubstituteDelegate(QStyledItemDelegate):
    def __init__(self, view: SubstituteList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return QSize(_BAR_WIDTH, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        view, row, palette = self._view, index.row(), self._view.palette()
        substitutes = view.substitutes
        substitute = substitutes[row]
        row_rect = QRectF(option.rect)
        text_rect = row_rect.adjusted(_PADDING, 0, -_PADDING, 0)
        painter.save()
        previous_sense = substitutes[row - 1].sense if row else view.heading_sense_index
        starts_sense = substitute.sense != previous_sense
        if starts_sense and 0 < row <= GROUPED_ROW_COUNT:
            painter.fillRect(
                QRectF(text_rect.left(), row_rect.top(), text_rect.width(), 1), palette.mid()
            )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if row in (view.selected_row, view.hovered_row):
            painter.setBrush(
                palette.midlight() if row == view.selected_row else palette.alternateBase()
            )
            painter.drawRoundedRect(row_rect.adjusted(0, 2, 0, -1), 6, 6)

        painter.setFont(QApplication.font())
        badge = tr("nearby") if substitute.repeats else "★" if substitute.own else ""
        indicator_width = max(_BAR_WIDTH, painter.fontMetrics().horizontalAdvance(badge))
        indicator_rect = QRectF(
            text_rect.right() - indicator_width,
            row_rect.top(),
            indicator_width + _PADDING,
            row_rect.height(),
        )
        if badge:
            painter.setPen(
                (palette.placeholderText if substitute.repeats else palette.accent)().color()
            )
            painter.drawText(indicator_rect, Qt.AlignmentFlag.AlignVCenter, badge)
        else:
            bar_rect = QRectF(indicator_rect.left(), row_rect.center().y() - 1, _BAR_WIDTH, 4)
            painter.setBrush(palette.mid())
            painter.drawRoundedRect(bar_rect, 2, 2)
            bar_rect.setWidth(max(4, _BAR_WIDTH * substitute.confidence))
            painter.setBrush(get_sense_colour(palette, substitute.sense))
            painter.drawRoundedRect(bar_rect, 2, 2)

        text_rect.adjust(0, 0, -indicator_width - _PADDING, 0)
        form = view.fontMetrics().elidedText(
            substitute.form, Qt.TextElideMode.ElideRight, int(text_rect.width())
        )
        painter.setFont(view.font())
        painter.setPen((palette.placeholderText if substitute.repeats else palette.text)().color())
        painter.drawText(text_rect, Qt.AlignmentFlag.AlignVCenter, form)

        notes = format_notes(substitute, view.senses, starts_sense)
        text_rect.adjust(view.fontMetrics().horizontalAdvance(form) + _PADDING, 2, 0, 0)
        painter.setFont(QApplication.font())
        painter.setPen(palette.placeholderText().color())
        notes_text = painter.fontMetrics().elidedText(
            notes, Qt.TextElideMode.ElideRight, int(text_rect.width())
        )
        painter.drawText(text_rect, Qt.AlignmentFlag.AlignVCenter, notes_text)
        painter.restore()
