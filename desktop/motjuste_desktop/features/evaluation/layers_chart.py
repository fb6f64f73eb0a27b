"""A line chart of each answer's similarity to the target, by encoder layer."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.numbers import format_number
from motjuste_desktop.widgets.styled_text import create_bold_font

Align = Qt.AlignmentFlag
_TICK_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
_MAX_TICK_COUNT = 8
# Ten distinguishable colours, as offsets from the accent colour: hue in degrees, and lightness.
_COLOUR_OFFSETS = (
    (0, 0), (190, 15), (105, -20), (260, 20), (25, 0),
    (310, 30), (155, -15), (215, 0), (55, -20), (335, -25),
)  # fmt: skip
_LEGEND_SAMPLE_WIDTH = 26
_LEGEND_GAP = 24


class SimilarityCurve(NamedTuple):
    """An answer's similarity to the target at each layer, and whether it is in the gold."""

    name: str
    values: Sequence[float]
    is_hit: bool


def compute_ticks(low: float, high: float) -> list[float]:
    """Return evenly spaced, round axis values that enclose `low` and `high`."""
    step = next(step for step in _TICK_STEPS if high - low <= step * (_MAX_TICK_COUNT - 1))
    last_index = ceil(high / step - 1e-3)
    first_index = min(floor(low / step), last_index - 1)
    return [index * step for index in range(first_index, last_index + 1)]


class LayersChart(QWidget):
    """Draw one curve per answer. Hovering over a legend entry dims the other curves."""

    def __init__(self) -> None:
        super().__init__()
        self.curves: Sequence[SimilarityCurve] = ()
        self.hovered_rank: int | None = None
        self.setAccessibleName(tr("Similarity by layer"))
        self.setMouseTracking(True)

    def show_curves(self, curves: Sequence[SimilarityCurve]) -> None:
        """Replace the curves and repaint."""
        self.curves = curves
        self.update()

    def get_legend_rect(self, rank: int) -> QRectF:
        """Return the rectangle of the legend entry for the curve at index `rank`."""
        metrics = self.fontMetrics()
        max_name_width = max(metrics.horizontalAdvance(curve.name) for curve in self.curves)
        width = min(1.2 * max_name_width, self.width() / 4) + _LEGEND_SAMPLE_WIDTH + 8
        height = 1.6 * metrics.height()
        return QRectF(self.width() - width, 2 + rank * height, width, height)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Highlight the curve whose legend entry is under the pointer."""
        ranks = range(len(self.curves))
        hovered_ranks = (
            rank for rank in ranks if self.get_legend_rect(rank).contains(event.position())
        )
        self._set_hovered_rank(next(hovered_ranks, None))

    def leaveEvent(self, event: QEvent) -> None:
        """Clear the highlight."""
        self._set_hovered_rank(None)

    def _set_hovered_rank(self, rank: int | None) -> None:
        if rank != self.hovered_rank:
            self.hovered_rank = rank
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the grid, the axis labels, the curves and the legend."""
        if not self.curves:
            return
        line_height = self.fontMetrics().height()
        plot_rect = QRectF(self.rect()).adjusted(
            3 * line_height, line_height, 0, -2.6 * line_height
        )
        plot_rect.setRight(self.get_legend_rect(0).left() - _LEGEND_GAP)
        values = [value for curve in self.curves for value in curve.values]
        ticks, layer_count = compute_ticks(min(values), max(values)), len(self.curves[0].values)

        def map_to_point(layer: int, value: float) -> QPointF:
            height_ratio = (value - ticks[0]) / (ticks[-1] - ticks[0])
            x = plot_rect.left() + plot_rect.width() * layer / max(1, layer_count - 1)
            return QPointF(x, plot_rect.bottom() - height_ratio * plot_rect.height())

        with QPainter(self) as painter:
            for tick in ticks:
                y = map_to_point(0, tick).y()
                painter.fillRect(
                    QRectF(plot_rect.left(), y, plot_rect.width(), 1), self.palette().mid()
                )
                self._draw_axis_label(
                    painter,
                    QPointF(plot_rect.left() - 1.6 * line_height, y),
                    format_number(tick, 2),
                )
            for layer in range(layer_count):
                label_centre = map_to_point(layer, ticks[0]) + QPointF(0, 0.9 * line_height)
                self._draw_axis_label(painter, label_centre, str(layer + 1))
            self._draw_axis_label(
                painter,
                QPointF(plot_rect.center().x(), plot_rect.bottom() + 2 * line_height),
                tr("Layer"),
            )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for rank, curve in reversed(list(enumerate(self.curves))):
                self._draw_curve(
                    painter,
                    rank,
                    [map_to_point(*layer_and_value) for layer_and_value in enumerate(curve.values)],
                )

    def _draw_axis_label(self, painter: QPainter, centre: QPointF, text: str) -> None:
        text_rect = QRectF(self.rect())
        text_rect.moveCenter(centre)
        painter.setPen(self.palette().placeholderText().color())
        painter.drawText(text_rect, Align.AlignCenter, text)

    def _draw_curve(self, painter: QPainter, rank: int, points: list[QPointF]) -> None:
        curve, accent, legend_rect = (
            self.curves[rank],
            self.palette().accent().color(),
            self.get_legend_rect(rank),
        )
        hue_offset, lightness_offset = _COLOUR_OFFSETS[rank % len(_COLOUR_OFFSETS)]
        colour = QColor.fromHsl(
            (accent.hslHue() + hue_offset) % 360, 170, accent.lightness() + lightness_offset
        )
        pen_style = Qt.PenStyle.SolidLine if curve.is_hit else Qt.PenStyle.DashLine
        painter.setOpacity(1 if self.hovered_rank in (None, rank) else 0.2)
        painter.setPen(QPen(colour, 2.2 if curve.is_hit else 1.4, pen_style))
        painter.drawPolyline(points)
        painter.setOpacity(max(0.5, painter.opacity()))
        centre_y = legend_rect.center().y()
        painter.drawLine(
            QLineF(
                legend_rect.left(), centre_y, legend_rect.left() + _LEGEND_SAMPLE_WIDTH, centre_y
            )
        )
        painter.setPen(self.palette().text().color())
        painter.setFont(create_bold_font(self.font()) if curve.is_hit else self.font())
        painter.drawText(
            legend_rect.adjusted(_LEGEND_SAMPLE_WIDTH + 8, 0, 0, 0), Align.AlignVCenter, curve.name
        )
