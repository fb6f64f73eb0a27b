"""The table of scores with their confidence intervals."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt

from motjuste.evaluation.bootstrap import ScoreEstimate
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.numbers import format_integer, format_number
from motjuste_desktop.widgets.styled_text import SegmentStyle, StyledSegment
from motjuste_desktop.widgets.table import RecordTable, TableColumn


class EstimateRow(NamedTuple):
    """A named estimate. If `is_difference`, its scores are shown with a sign."""

    name: str
    estimate: ScoreEstimate
    text_style: SegmentStyle = "plain"
    is_difference: bool = False


def _format_estimate(measure: str, row: EstimateRow) -> list[StyledSegment]:
    pieces = [
        StyledSegment(
            format_number(getattr(row.estimate.mean, measure), 3, row.is_difference), row.text_style
        )
    ]
    if interval := row.estimate.interval:
        low, high = (format_number(getattr(bound, measure), 2) for bound in interval)
        pieces.append(StyledSegment("  " + tr("[{low}, {high}]", low=low, high=high), "muted"))
    return pieces


class EstimatesTable(RecordTable):
    """Show normalised and raw BEST and OOT scores, one row per estimate."""

    def __init__(self, name_width_in_digits: int = 18) -> None:
        super().__init__(tr("Scores"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.set_columns(
            TableColumn(
                "", lambda row: [StyledSegment(row.name, row.text_style)], name_width_in_digits
            ),
            TableColumn(tr("Items"), lambda row: format_integer(row.estimate.item_count), 5),
            TableColumn("BEST", partial(_format_estimate, "best")),
            TableColumn("OOT", partial(_format_estimate, "oot")),
            TableColumn(tr("Raw BEST"), partial(_format_estimate, "raw_best")),
            TableColumn(tr("Raw OOT"), partial(_format_estimate, "raw_oot")),
        )

    def show_rows(self, rows: Sequence[EstimateRow]) -> None:
        """Replace the rows, and fit the table's height to them."""
        self.set_records(rows)
        self.fit_height_to_rows()
