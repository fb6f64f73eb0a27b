"""The tab that lists the stored runs."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from motjuste.evaluation.export import encode_items_csv, encode_official_answers
from motjuste.evaluation.runs import BenchmarkRun
from motjuste.storage.runs import RunInfo
from motjuste_desktop.features.evaluation import tasks
from motjuste_desktop.features.evaluation.formatting import (
    format_run_date,
    format_source_name,
    format_system_name,
)
from motjuste_desktop.files.dialogs import prompt_save_path
from motjuste_desktop.tasks.thread_runner import ThreadRunner
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button
from motjuste_desktop.widgets.dialogs import StandardButton, ask_question
from motjuste_desktop.widgets.job_panel import JobPanel
from motjuste_desktop.widgets.layouts import create_column, create_row, create_wrapping_label
from motjuste_desktop.widgets.numbers import format_integer, format_number
from motjuste_desktop.widgets.pages import PlaceholderStack
from motjuste_desktop.widgets.table import RecordTable, TableColumn


class RunsTab(PlaceholderStack):
    """List the stored runs, and show, compare, export or delete the selected ones.

    `run_activated` carries a run's ID, and `runs_compared` a `tasks.ComparisonResult`.
    """

    run_activated = Signal(int)
    runs_compared = Signal(object)
    runs_deleted = Signal()

    def __init__(self, thread_runner: ThreadRunner, activity: JobPanel) -> None:
        super().__init__(tr("Every finished run is kept, and will be listed here."))
        self._thread_runner, self._activity = thread_runner, activity
        self._export_directory = Path.home()
        self.table = RecordTable(tr("Kept Runs"))
        self.table.setSelectionMode(RecordTable.SelectionMode.ExtendedSelection)
        self.table.set_columns(
            TableColumn(tr("No."), lambda run_info: str(run_info.id), 4, attrgetter("id")),
            TableColumn(tr("System"), format_system_name, sort_key=format_system_name),
            TableColumn(tr("Gold"), format_source_name, sort_key=format_source_name),
            TableColumn(
                tr("Items"), lambda run_info: format_integer(run_info.items), 5, attrgetter("items")
            ),
            TableColumn(
                "BEST", lambda run_info: format_number(run_info.best), 5, attrgetter("best")
            ),
            TableColumn("OOT", lambda run_info: format_number(run_info.oot), 5, attrgetter("oot")),
            TableColumn(tr("Date"), format_run_date, 15, attrgetter("created")),
        )
        self.open_button = create_button(tr("Show"), self._open_selected_run)
        self.compare_button = create_button(tr("Compare"), self._compare_selected_runs)
        self.export_button = create_button(tr("E&xport"), lambda: None, "menu")
        self.delete_button = create_button(tr("Delete…"), self._delete_selected_runs)
        menu = QMenu(self)
        self.export_items_action = menu.addAction(tr("The Run’s Items, as CSV…"))
        self.export_answers_action = menu.addAction(
            tr("The Run’s Answers, in the Official Format…")
        )
        self.export_scores_action = menu.addAction(tr("Every Run’s Scores, as CSV…"))
        self.export_button.setMenu(menu)
        hint = create_wrapping_label(tr("Select two runs to compare them."), "muted")
        footer = create_row(
            hint,
            self.open_button,
            self.compare_button,
            self.export_button,
            self.delete_button,
            stretch=hint,
        )
        self.content.setLayout(create_column(self.table, footer, stretch=self.table))

        self.export_items_action.triggered.connect(
            lambda: self._export_run(encode_items_csv, ".csv")
        )
        self.export_answers_action.triggered.connect(
            lambda: self._export_run(encode_official_answers, ".txt")
        )
        self.export_scores_action.triggered.connect(
            lambda: self._export_to_file("runs.csv", tasks.export_scores)
        )
        delete_shortcut = QShortcut(QKeySequence(QKeySequence.StandardKey.Delete), self.table)
        delete_shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete_shortcut.activated.connect(self.delete_button.click)
        self.table.selection_changed.connect(self._update_buttons)
        # Only the button that matches the number of selected runs is enabled.
        self.table.row_activated.connect(self.open_button.click)
        self.table.row_activated.connect(self.compare_button.click)

    @property
    def _selected_run_ids(self) -> list[int]:
        """The IDs of the selected runs, oldest first."""
        return sorted(run_info.id for run_info in self.table.selected_records)

    def show_runs(self, stored_runs: Sequence[RunInfo]) -> None:
        """Fill the table with `stored_runs`, and select the first."""
        self.set_content_visible(bool(stored_runs))
        self.table.set_records(stored_runs)
        self.table.selectRow(0)

    def _update_buttons(self) -> None:
        selected_count = len(self._selected_run_ids)
        for control in (self.open_button, self.export_items_action, self.export_answers_action):
            control.setEnabled(selected_count == 1)
        self.compare_button.setEnabled(selected_count == 2)
        self.delete_button.setEnabled(selected_count > 0)

    def _open_selected_run(self) -> None:
        self.run_activated.emit(self._selected_run_ids[0])

    def _compare_selected_runs(self) -> None:
        self._activity.banner.hide()
        function = partial(tasks.compare_stored_runs, *self._selected_run_ids)
        self._thread_runner.submit(function).add_callbacks(
            self.runs_compared.emit, self._activity.show_error
        )

    def _delete_selected_runs(self) -> None:
        run_ids = self._selected_run_ids
        question = (
            tr("Delete these {count} runs for good?", count=len(run_ids))
            if len(run_ids) > 1
            else tr("Delete run {id} for good?", id=run_ids[0])
        )
        if (
            ask_question(self, question, StandardButton.Yes | StandardButton.No, StandardButton.No)
            == StandardButton.Yes
        ):
            self._thread_runner.submit(partial(tasks.delete_runs, run_ids)).on_failure(
                self._activity.show_error
            )
            self.runs_deleted.emit()

    def _export_run(self, encode: Callable[[BenchmarkRun], bytes], suffix: str) -> None:
        run_id = self._selected_run_ids[0]
        self._export_to_file(f"run-{run_id}{suffix}", partial(tasks.export_run, encode, run_id))

    def _export_to_file(self, default_name: str, write_file: Callable[[Path], None]) -> None:
        if path := prompt_save_path(
            self, self._export_directory / default_name, [tr("All files (*)")]
        ):
            self._export_directory = path.parent
            success_message = tr("Saved as {file}.", file=path)
            activity = self._activity
            self._thread_runner.submit(partial(write_file, path)).add_callbacks(
                lambda _: activity.banner.show_message(success_message), activity.show_error
            )
