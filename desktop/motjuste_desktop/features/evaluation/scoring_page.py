"""The base class of the pages that score the normaliser or the tagger on the user's data."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from motjuste_desktop.files.dialogs import prompt_any_file, prompt_directory
from motjuste_desktop.tasks.worker import JobFunction
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, create_frame
from motjuste_desktop.widgets.job_panel import JobPanel
from motjuste_desktop.widgets.layouts import (
    LayoutItem,
    create_column,
    create_labelled_field,
    create_row,
    create_wrapping_label,
)
from motjuste_desktop.widgets.numbers import format_integer
from motjuste_desktop.widgets.pages import PlaceholderStack, set_page_layout
from motjuste_desktop.widgets.path_field import PathField
from motjuste_desktop.widgets.styled_text import StyledSegment
from motjuste_desktop.widgets.table import RecordTable, TableColumn


def create_text_column(title: str, field: str) -> TableColumn:
    """Create a sortable column for the text attribute `field`, with a placeholder if empty."""
    get_text = attrgetter(field)
    return TableColumn(
        title,
        lambda mistake: get_text(mistake) or [StyledSegment(tr("(nothing)"), "muted")],
        25,
        get_text,
    )


def create_mistake_columns() -> list[TableColumn]:
    """Create the columns for a mistake's produced value, expected value and frequency."""
    return [
        create_text_column(tr("Produced"), "produced"),
        create_text_column(tr("Expected"), "expected"),
        TableColumn(
            tr("Times"), lambda mistake: format_integer(mistake.times), 12, attrgetter("times")
        ),
    ]


class ScoringPage(QWidget):
    """Run a scoring job on a dataset, and show its scores and most frequent mistakes.

    `create_job` returns the job function for a dataset path, and `fill_report` displays that path's
    report.
    """

    def __init__(
        self,
        placeholder_text: str,
        create_job: Callable[[Path], JobFunction],
        fill_report: Callable[[Path, Any], None],
    ) -> None:
        super().__init__()
        self._create_job, self._fill_report = create_job, fill_report
        self.dataset_field: PathField = PathField(
            tr("A file, or a folder of .tsv files"),
            lambda: prompt_any_file(self, self.dataset_field.path),
        )
        self._directory_button = create_button(
            tr("Choose a &Folder…"),
            lambda: self.dataset_field.set_path(prompt_directory(self, tr("Folder of the Set"))),
            "link",
        )
        self.normaliser_field = self.create_model_field(tr("A Normaliser of Your Own"))
        self.run_button = create_button(tr("&Run"), self._start_scoring, "primary")
        self.activity = JobPanel()
        self.results_view = PlaceholderStack(placeholder_text)
        self.title_label, self.note_label = (
            create_wrapping_label(role="heading"),
            create_wrapping_label(role="muted"),
        )
        self.scores_table, self.mistakes_table = (
            RecordTable(tr("Scores")),
            RecordTable(tr("Commonest mistakes")),
        )
        self.dataset_field.line_edit.textChanged.connect(self._update_run_button)
        self.activity.running_changed.connect(self._update_run_button)
        self._update_run_button()

    def create_model_field(self, dialog_title: str) -> PathField:
        """Create a field for the directory of a custom model; empty means the built-in one."""
        return PathField(tr("The one built in"), lambda: prompt_directory(self, dialog_title))

    def build_layout(
        self, dataset_label: str, explanation: str, *extra_controls: LayoutItem
    ) -> None:
        """Lay out the settings sidebar, including `extra_controls`, beside the results."""
        heading = create_wrapping_label(tr("Commonest mistakes"), "heading")
        widgets = self.title_label, self.scores_table, self.note_label, heading, self.mistakes_table
        self.results_view.content.setLayout(
            create_column(*widgets, stretch=self.mistakes_table, spacing=10)
        )
        settings_layout = create_column(
            create_column(
                create_labelled_field(dataset_label, self.dataset_field),
                create_row(self._directory_button, None),
                spacing=2,
            ),
            create_wrapping_label(explanation, "muted"),
            create_frame("rule"),
            create_labelled_field(tr("&Normaliser"), self.normaliser_field),
            *extra_controls,
            None,
            self.run_button,
            spacing=10,
        )
        set_page_layout(self, settings_layout, self.results_view, self.activity)

    def _update_run_button(self) -> None:
        self.run_button.setEnabled(
            self.activity.job is None and self.dataset_field.path is not None
        )

    def _start_scoring(self) -> None:
        if path := self.dataset_field.path:
            self.activity.run_job(
                tr("Running"), self._create_job(path), partial(self._on_scoring_finished, path)
            )

    def _on_scoring_finished(self, path: Path, report: Any) -> None:
        self._fill_report(path, report)
        self.scores_table.fit_height_to_rows()
        self.note_label.setVisible(bool(self.note_label.text()))
        self.mistakes_table.set_records(report.mistakes)
        self.results_view.set_content_visible(True)
