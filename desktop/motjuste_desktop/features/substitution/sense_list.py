"""The word's other senses: one line each, with its gloss and its first substitutes."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPalette
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from motjuste.substitution.results import RankedSense, Substitute
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.display_names import get_register_label
from motjuste_desktop.widgets.table import ModelIndex

_ROW_HEIGHT = 24
# The half row shows that the list scrolls.
_MAX_VISIBLE_ROW_COUNT = 4.5
_PADDING = 10
_DOT_DIAMETER = 6
# Degrees from the accent's hue, far enough apart to tell at a glance.
_SENSE_HUE_OFFSETS = (0, 175, 85, 265, 215, 315)


def get_sense_colour(palette: QPalette, sense_index: int) -> QColor:
    """Return the colour of a sense's dot, and of the bars of its substitutes."""
    if sense_index >= len(_SENSE_HUE_OFFSETS):
        return palette.placeholderText().color()
    accent = palette.accent().color()
    saturation = accent.hslSaturation() // (2 if sense_index else 1)
    hue = (accent.hslHue() + _SENSE_HUE_OFFSETS[sense_index]) % 360
    return QColor.fromHsl(hue, saturation, accent.lightness())


def format_gloss(sense: RankedSense) -> str:
    """Return the gloss of `sense`, with its register if it is marked."""
    gloss = sense.gloss.replace("'", "’")
    return f"{gloss} ({get_register_label(sense.label)})" if sense.label else gloss


def format_notes(substitute: Substitute, senses: Sequence[RankedSense], starts_sense: bool) -> str:
    """Return the register of `substitute`, if marked, and its gloss if it `starts_sense`."""
    notes = [get_register_label(substitute.label)] if substitute.label else []
    if starts_sense and substitute.sense < len(senses):
        notes.append(senses[substitute.sense].gloss.replace("'", "’"))
    return " · ".join(notes)


class SenseList(QListView):
    """List the senses. `sense_selected` carries the gloss that a click or Enter selects."""

    sense_selected = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.senses: list[tuple[int, RankedSense]] = []
        self._gloss_model = QStringListModel(self)
        self.setModel(self._gloss_model)
        self.setItemDelegate(_SenseDelegate(self))
        self.setAccessibleName(tr("Other senses"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._emit_sense_selected)

    def show_senses(self, senses: Sequence[RankedSense], current_index: int) -> None:
        """List `senses`, apart from the one at `current_index`."""
        self.senses = [item for item in enumerate(senses) if item[0] != current_index]
        self._gloss_model.setStringList([format_gloss(sense) for _, sense in self.senses])
        row_count = min(len(self.senses), _MAX_VISIBLE_ROW_COUNT)
        self.setFixedHeight(round(row_count * _ROW_HEIGHT) + 2 * self.frameWidth())

    def _emit_sense_selected(self, index: ModelIndex) -> None:
        if index.isValid():
            self.sense_selected.emit(self.senses[index.row()][1].gloss)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Select the current sense on Enter."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._emit_sense_selected(self.currentIndex())
        else:
            super().keyPressEvent(event)


class _SenseDelegate(QStyledItemDelegate):
    def __init__(self, view: SenseList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return QSize(_ROW_HEIGHT, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        sense_index, sense = self._view.senses[index.row()]
        palette, metrics, rect = self._view.palette(), painter.fontMetrics(), QRectF(option.rect)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus):
            painter.setBrush(palette.midlight())
            painter.drawRoundedRect(rect, 6, 6)
        painter.setBrush(get_sense_colour(palette, sense_index))
        top = rect.center().y() - _DOT_DIAMETER / 2
        painter.drawEllipse(QRectF(rect.left() + _PADDING, top, _DOT_DIAMETER, _DOT_DIAMETER))
        rect.adjust(2 * _PADDING + _DOT_DIAMETER / 2, 0, -_PADDING, 0)
        parts = (
            (index.data(), palette.text()),
            (", ".join(sense.examples), palette.placeholderText()),
        )
        for text, brush in parts:
            elided = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(rect.width()))
            painter.setPen(brush.color())
            painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter, elided)
            rect.adjust(metrics.horizontalAdvance(elided) + _PADDING, 0, 0, 0)
            if rect.width() < 4 * _PADDING:
                break
        painter.restore()
