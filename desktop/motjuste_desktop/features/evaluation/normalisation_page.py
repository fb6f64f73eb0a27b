"""The page that scores the normaliser on parallel lines."""

from functools import partial
from operator import itemgetter
from pathlib import Path

from motjuste.evaluation.normalisation import NormalisationReport
from motjuste.normalisation.model import LEVELS
from motjuste_desktop.features.evaluation import tasks
from motjuste_desktop.features.evaluation.scoring_page import ScoringPage, create_mistake_columns
from motjuste_desktop.tasks.worker import JobFunction
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_combo_box, create_form_layout
from motjuste_desktop.widgets.display_names import get_level_label
from motjuste_desktop.widgets.numbers import format_integer, format_percentage
from motjuste_desktop.widgets.styled_text import StyledSegment
from motjuste_desktop.widgets.table import TableColumn


class NormalisationPage(ScoringPage):
    """Score the normaliser at a chosen level, and show its word accuracy and mistakes."""

    def __init__(self) -> None:
        placeholder_text = tr("Choose parallel lines, then run.\nThe word accuracy will show here.")
        super().__init__(placeholder_text, self._create_scoring_job, self._show_report)
        self.level_combo = create_combo_box(LEVELS, get_level_label)
        self.level_combo.setCurrentIndex(LEVELS.index("modernised"))
        self.level_combo.setMinimumWidth(1)
        self.scores_table.set_columns(
            TableColumn(tr("Measure"), itemgetter(0), 52),
            TableColumn(tr("Value"), lambda row: [StyledSegment(row[1], "strong")], 12),
        )
        self.mistakes_table.set_columns(*create_mistake_columns())
        self.build_layout(
            tr("&Parallel lines"),
            tr("Each line holds an original, a tab, and its normalised form."),
            create_form_layout({tr("&Level"): self.level_combo}),
        )

    def _create_scoring_job(self, path: Path) -> JobFunction:
        return partial(
            tasks.score_normaliser, path, self.level_combo.currentData(), self.normaliser_field.path
        )

    def _show_report(self, path: Path, report: NormalisationReport) -> None:
        self.title_label.setText(f"{path.name} · {get_level_label(report.level)}")
        self.scores_table.set_records(
            [
                (tr("Symmetric word accuracy"), format_percentage(report.accuracy, 2)),
                (
                    tr("The same, for the text left unchanged"),
                    format_percentage(report.unchanged, 2),
                ),
                (
                    tr("Errors that lie among the 5% least confident words"),
                    format_percentage(report.errors_in_doubt),
                ),
                (tr("Lines"), format_integer(report.lines)),
                (tr("Words"), format_integer(report.words)),
                (tr("Words a second"), format_integer(report.words_per_second)),
            ]
        )
