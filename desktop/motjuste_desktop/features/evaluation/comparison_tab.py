"""The tab that compares two runs on their common items."""

from collections.abc import Sequence

from motjuste.storage.runs import RunInfo
from motjuste_desktop.features.evaluation.estimates_table import EstimateRow, EstimatesTable
from motjuste_desktop.features.evaluation.formatting import format_notes, format_run_title
from motjuste_desktop.features.evaluation.items_tab import format_answers, format_item_name
from motjuste_desktop.features.evaluation.tasks import ComparisonResult, ScoredOutcome
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.layouts import create_column, create_wrapping_label
from motjuste_desktop.widgets.numbers import format_number
from motjuste_desktop.widgets.pages import PlaceholderStack
from motjuste_desktop.widgets.table import RecordTable, TableColumn


def _create_difference_column(title: str, measure: str) -> TableColumn:
    def compute_difference(pair: tuple[ScoredOutcome, ScoredOutcome]) -> float:
        return float(getattr(pair[1].measures, measure) - getattr(pair[0].measures, measure))

    return TableColumn(
        title,
        lambda pair: format_number(compute_difference(pair), 2, signed=True),
        5,
        compute_difference,
    )


class ComparisonTab(PlaceholderStack):
    """Show the scores of two runs, their difference, and their answers side by side."""

    def __init__(self) -> None:
        super().__init__(tr("Select two of the kept runs, then compare them."))
        self._run_ids: set[int | None] = set()
        self.title_label, self.notes_label = (
            create_wrapping_label(role="heading"),
            create_wrapping_label(role="alert"),
        )
        self.scores_table, self.items_table = (
            EstimatesTable(name_width_in_digits=12),
            RecordTable(tr("Items"), line_count=3),
        )
        hint = create_wrapping_label(
            tr("The difference has a paired interval: where it includes 0, it may be chance."),
            "muted",
        )
        widgets = self.title_label, self.scores_table, hint, self.notes_label, self.items_table
        self.content.setLayout(create_column(*widgets, stretch=self.items_table))

    def show_comparison(self, result: ComparisonResult) -> None:
        """Fill the score and item tables from `result`."""
        first, second, comparison, item_pairs = result
        self._run_ids = {first.id, second.id}
        run_names = [tr("Run {id}", id=run_info.id) for run_info in (first, second)]
        difference_name = tr("{second} less {first}", second=second.id, first=first.id)
        self.title_label.setText(f"{format_run_title(first)}\n{format_run_title(second)}")
        self.scores_table.show_rows(
            [
                EstimateRow(run_names[0], comparison.first),
                EstimateRow(run_names[1], comparison.second),
                EstimateRow(difference_name, comparison.difference, "strong", is_difference=True),
            ]
        )
        self.notes_label.setText(format_notes(comparison.notes))
        self.notes_label.setVisible(bool(comparison.notes))
        self.items_table.set_columns(
            TableColumn(tr("Item"), lambda pair: format_item_name(pair[0].outcome.item), 12),
            TableColumn(run_names[0], lambda pair: format_answers(pair[0].outcome)),
            TableColumn(run_names[1], lambda pair: format_answers(pair[1].outcome)),
            _create_difference_column("Δ BEST", "best"),
            _create_difference_column("Δ OOT", "oot"),
        )
        self.items_table.set_records(item_pairs)
        self.set_content_visible(True)

    def clear_if_run_deleted(self, stored_runs: Sequence[RunInfo]) -> None:
        """Hide the comparison if either of its runs is missing from `stored_runs`."""
        if not self._run_ids <= {run_info.id for run_info in stored_runs}:
            self.set_content_visible(False)
