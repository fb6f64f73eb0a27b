"""The tab that shows a run's scores beside those of the published systems."""

from collections.abc import Sequence

from motjuste.evaluation.report import (
    SubstitutionReport,
    build_competitor_notes,
    find_competing_runs,
)
from motjuste.storage.runs import RunInfo
from motjuste_desktop.features.evaluation.estimates_table import EstimateRow, EstimatesTable
from motjuste_desktop.features.evaluation.formatting import (
    format_notes,
    format_provenance,
    format_run_title,
    format_system_name,
)
from motjuste_desktop.features.evaluation.systems_chart import SystemsChart, SystemScores
from motjuste_desktop.features.evaluation.tasks import RunResults
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.display_names import get_pos_label
from motjuste_desktop.widgets.layouts import (
    create_column,
    create_scroll_area,
    create_wrapping_label,
)
from motjuste_desktop.widgets.numbers import format_integer, format_number
from motjuste_desktop.widgets.pages import PlaceholderStack

_MAX_OTHER_RUN_COUNT = 3


class ReportTab(PlaceholderStack):
    """Show a run's scores, overall and by part of speech, and chart them against other systems."""

    def __init__(self) -> None:
        super().__init__(
            tr(
                "Download SemDis or choose a set’s folder, then run.\n"
                "The scores will show here, beside those of the published systems."
            )
        )
        self.title_label, self.provenance_label = (
            create_wrapping_label(role="heading"),
            create_wrapping_label(role="muted"),
        )
        self.scores_table, self.summary_label = (
            EstimatesTable(),
            create_wrapping_label(role="muted"),
        )
        self.chart, self.notes_label = SystemsChart(), create_wrapping_label(role="alert")
        header = create_column(self.title_label, self.provenance_label, spacing=2)
        layout = create_column(
            header,
            self.scores_table,
            self.summary_label,
            self.notes_label,
            self.chart,
            stretch=self.chart,
        )
        self.content.setLayout(create_column(create_scroll_area(layout)))

    def show_results(self, results: RunResults | None, stored_runs: Sequence[RunInfo]) -> None:
        """Show `results`, with the best other systems of `stored_runs` on the same items."""
        self.set_content_visible(results is not None)
        if results is None:
            return
        run_info, report = results.run_info, results.report
        self.title_label.setText(format_run_title(run_info))
        self.provenance_label.setText(format_provenance(run_info))
        self.summary_label.setText(_format_summary(report))
        other_runs = find_competing_runs(run_info, stored_runs)[:_MAX_OTHER_RUN_COUNT]
        notes = (*report.notes, *build_competitor_notes(other_runs))
        self.notes_label.setText(format_notes(notes))
        self.notes_label.setVisible(bool(notes))
        overall_rows = [EstimateRow(tr("All items"), report.overall, "strong")]
        if report.unseen:
            overall_rows.append(EstimateRow(tr("Words not fitted on"), report.unseen, "strong"))
        pos_rows = [
            EstimateRow(get_pos_label(pos).capitalize(), estimate)
            for pos, estimate in report.by_pos.items()
        ]
        self.scores_table.show_rows(overall_rows + pos_rows)

        names = (format_system_name(run_info), tr("Words not fitted on"))
        run_bars = [
            SystemScores(name, row.estimate.mean[:2], "displayed", row.estimate.interval)
            for name, row in zip(names, overall_rows, strict=False)
        ]
        for other_run in other_runs:
            run_bars.append(
                SystemScores(
                    format_system_name(other_run), (other_run.best, other_run.oot), "stored"
                )
            )
        published_bars = [
            SystemScores(name, (best, oot), "published") for name, best, oot in report.published
        ]
        self.chart.show_systems(
            run_bars,
            _format_published_heading(report.gold_edition, run_info.official),
            published_bars,
        )


def _format_summary(report: SubstitutionReport) -> str:
    sentences = [
        tr("Normalised unless raw, with 95% bootstrap intervals over target words."),
        tr(
            "Answered: {answered} of {items}.",
            answered=format_integer(report.answered_count),
            items=format_integer(report.overall.item_count),
        ),
    ]
    if report.latency:
        median, percentile_95 = (format_number(ms, 0) for ms in report.latency)
        sentences.append(
            tr(
                "A request: median {median} ms, 95th percentile {slow} ms.",
                median=median,
                slow=percentile_95,
            )
        )
    return sentences[0] + "\n" + " ".join(sentences[1:])


def _format_published_heading(gold: str, is_official: bool) -> str:
    gold_name = tr("first gold") if gold == "first" else tr("second gold")
    if is_official:
        return tr("Published, on the same items ({gold})", gold=gold_name)
    return tr("Published, on other items than these ({gold})", gold=gold_name)
