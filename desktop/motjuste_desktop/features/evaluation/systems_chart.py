"""A bar chart of BEST and OOT scores: local runs above, published systems below."""

from collections.abc import Sequence
from math import ceil
from typing import Literal, NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from motjuste.evaluation.measures import Measures
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.numbers import format_number
from motjuste_desktop.widgets.styled_text import create_bold_font

_MEASURE_NAMES = ("BEST", "OOT")
_ALIGN_V_CENTRE = Qt.AlignmentFlag.AlignVCenter
_NAME_COLUMN_RATIO = 0.3
_PADDING = 8
_OPACITY_BY_KIND = {"displayed": 0.7, "stored": 0.35, "published": 0.5}


class SystemScores(NamedTuple):
    """A system's BEST and OOT scores, with their confidence interval if it is known.

    `kind` distinguishes the displayed run, another stored run and a published system.
    """

    name: str
    scores: Sequence[float]
    kind: Literal["displayed", "stored", "published"]
    interval: tuple[Measures, Measures] | None = None

    def get_upper_bound(self, measure_index: int) -> float:
        """Return the upper bound of a measure's interval, or its score if there is no interval."""
        return (self.interval[1] if self.interval else self.scores)[measure_index]

    def format_score(self, measure_index: int) -> str:
        """Format a score with three decimals, or with two for a published one, as in the papers."""
        return format_number(self.scores[measure_index], 2 if self.kind == "published" else 3)


class SystemsChart(QWidget):
    """Draw a pair of bars per system. Each of `rows` is a system's scores or a heading."""

    def __init__(self) -> None:
        super().__init__(accessibleName=tr("Runs beside the published systems"))
        self.rows: list[SystemScores | str] = []
        self._axis_max = 1.0

    def show_systems(
        self, runs: Sequence[SystemScores], heading: str, published: Sequence[SystemScores]
    ) -> None:
        """Show `runs`, then `heading`, then the `published` systems, on a common scale."""
        self.rows = [*runs, "", heading, *published]
        systems = [*runs, *published]
        max_score = max(
            system.get_upper_bound(measure_index) for system in systems for measure_index in (0, 1)
        )
        self._axis_max = ceil(10 * max_score) / 10
        self.setMinimumHeight((len(self.rows) + 1) * (self.fontMetrics().height() + 2))
        descriptions = (
            f"{system.name}: BEST {system.format_score(0)}, OOT {system.format_score(1)}"
            for system in systems
        )
        self.setAccessibleDescription("\n".join(descriptions))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the column titles, then each row's name and bars."""
        metrics, palette = self.fontMetrics(), self.palette()
        row_height = min(self.height() / (len(self.rows) + 1), 1.8 * metrics.height())
        name_column_width = _NAME_COLUMN_RATIO * self.width()
        column_width = (self.width() - name_column_width) / len(_MEASURE_NAMES)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(create_bold_font(self.font()))
            painter.drawText(
                QRectF(0, 0, name_column_width, row_height),
                _ALIGN_V_CENTRE,
                tr("Runs on these items"),
            )
            for measure_index, title in enumerate(_MEASURE_NAMES):
                painter.drawText(
                    QRectF(
                        name_column_width + measure_index * column_width,
                        0,
                        column_width,
                        row_height,
                    ),
                    _ALIGN_V_CENTRE,
                    title,
                )
            for row_number, row in enumerate(self.rows, 1):
                row_rect = QRectF(0, row_number * row_height, self.width(), row_height)
                painter.setPen(palette.text().color())
                painter.setFont(
                    create_bold_font(self.font()) if isinstance(row, str) else self.font()
                )
                if isinstance(row, str):
                    painter.drawText(row_rect, _ALIGN_V_CENTRE, row)
                    continue
                available_width = int(name_column_width) - 2 * _PADDING
                name = metrics.elidedText(row.name, Qt.TextElideMode.ElideMiddle, available_width)
                painter.drawText(row_rect.adjusted(_PADDING, 0, 0, 0), _ALIGN_V_CENTRE, name)
                for measure_index in range(len(_MEASURE_NAMES)):
                    cell_rect = QRectF(
                        name_column_width + measure_index * column_width,
                        row_rect.top(),
                        column_width,
                        row_height,
                    )
                    self._draw_bar(painter, cell_rect, row, measure_index)

    def _draw_bar(
        self, painter: QPainter, cell_rect: QRectF, system: SystemScores, measure_index: int
    ) -> None:
        palette = self.palette()
        label_width = self.fontMetrics().horizontalAdvance(format_number(0)) + 3 * _PADDING
        pixels_per_unit, centre_y = (
            (cell_rect.width() - label_width) / self._axis_max,
            cell_rect.center().y(),
        )
        brush = palette.placeholderText() if system.kind == "published" else palette.accent()
        colour = brush.color()
        colour.setAlphaF(_OPACITY_BY_KIND[system.kind])
        half_height = 0.28 * cell_rect.height()
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        bar_rect = QRectF(
            cell_rect.left(),
            centre_y - half_height,
            max(1, pixels_per_unit * system.scores[measure_index]),
            2 * half_height,
        )
        painter.drawRoundedRect(bar_rect, 2, 2)
        painter.setPen(palette.text().color())
        if system.interval:
            interval_xs = [
                cell_rect.left() + pixels_per_unit * bound[measure_index]
                for bound in system.interval
            ]
            painter.drawLine(QLineF(interval_xs[0], centre_y, interval_xs[1], centre_y))
            for x in interval_xs:
                painter.drawLine(
                    QLineF(x, centre_y - half_height / 2, x, centre_y + half_height / 2)
                )
        label_rect = cell_rect.adjusted(
            pixels_per_unit * system.get_upper_bound(measure_index) + _PADDING, 0, 0, 0
        )
        painter.drawText(label_rect, _ALIGN_V_CENTRE, system.format_score(measure_index))
