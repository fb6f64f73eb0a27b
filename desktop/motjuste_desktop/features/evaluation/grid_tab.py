"""The tab that reproduces Tables 3 and 4 of Espasa et al. (2022) from the stored runs."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal

from motjuste.evaluation.grid import find_stored_grid, tabulate_grid
from motjuste.storage.runs import RunInfo
from motjuste_desktop.features.evaluation.formatting import format_source_name
from motjuste_desktop.features.evaluation.tasks import RunResults
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.display_names import get_model_label
from motjuste_desktop.widgets.layouts import create_column, create_wrapping_label
from motjuste_desktop.widgets.numbers import format_integer, format_number
from motjuste_desktop.widgets.pages import PlaceholderStack
from motjuste_desktop.widgets.styled_text import StyledSegment
from motjuste_desktop.widgets.table import RecordTable, TableColumn

# A method's name, and its run for each dropout value.
GridRow = tuple[str, dict[float | None, RunInfo]]


def _format_score(
    dropout: float | None, measure: str, max_score: float | None, row: GridRow
) -> list[StyledSegment]:
    _, run_by_dropout = row
    if dropout not in run_by_dropout:
        return []
    score = getattr(run_by_dropout[dropout], measure)
    return [StyledSegment(format_number(score), "marked" if score == max_score else "plain")]


class GridTab(PlaceholderStack):
    """Show the scores of the parameter grid, by method and dropout.

    `run_activated` carries the ID of the activated cell's run.
    """

    run_activated = Signal(int)

    def __init__(self) -> None:
        super().__init__(
            tr(
                "The paper’s grid runs the published methods over 40 settings of d, α and β.\n"
                "Its table will show here, for the model and the items of the run on show."
            )
        )
        self._dropout_by_column: list[float | None] = []
        self.title_label, self.table = (
            create_wrapping_label(role="heading"),
            RecordTable(tr("Grid")),
        )
        self.table.setSelectionBehavior(RecordTable.SelectionBehavior.SelectItems)
        self.table.row_activated.connect(self._activate_current_cell)
        hint = create_wrapping_label(
            tr(
                "As in Tables 3 and 4 of Espasa et al. (2022). The highest scores are in colour; "
                "double-click a score for its report."
            ),
            "muted",
        )
        header = create_column(self.title_label, hint, spacing=2)
        self.content.setLayout(create_column(header, self.table, stretch=self.table))

    def show_results(self, results: RunResults | None, stored_runs: Sequence[RunInfo]) -> None:
        """Show the grid runs among `stored_runs` that share the model and items of `results`."""
        runs = find_stored_grid(results.run_info, stored_runs) if results else []
        self.set_content_visible(bool(runs))
        if not runs:
            return
        self.title_label.setText(
            tr(
                "{model}, on {source} (items: {items})",
                model=get_model_label(runs[0].model or "none"),
                source=format_source_name(runs[0]),
                items=format_integer(runs[0].items),
            )
        )
        dropouts = sorted({run_info.dropout or 0 for run_info in runs})
        columns, self._dropout_by_column = [TableColumn(tr("Method"), lambda row: row[0])], [None]
        for dropout in dropouts:
            for measure in ("best", "oot"):
                scores = {getattr(run_info, measure) for run_info in runs}
                max_score = max(scores) if len(scores) > 1 else None
                title = f"{measure.upper()}, d = {format_number(dropout, 1)}"
                columns.append(
                    TableColumn(title, partial(_format_score, dropout, measure, max_score))
                )
                self._dropout_by_column.append(dropout)
        self.table.set_columns(*columns)
        self.table.set_records(list(tabulate_grid(runs).items()))

    def _activate_current_cell(self) -> None:
        for _, run_by_dropout in self.table.selected_records:
            if run_info := run_by_dropout.get(
                self._dropout_by_column[self.table.currentIndex().column()]
            ):
                self.run_activated.emit(run_info.id)
