"""The page that evaluates lexical substitution on SemDis or on a dataset in its format."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QTabWidget, QWidget

from motjuste.evaluation.semdis.downloading import LICENCE_NOTICE
from motjuste.storage.runs import RunInfo
from motjuste_desktop.features.evaluation import tasks
from motjuste_desktop.features.evaluation.comparison_tab import ComparisonTab
from motjuste_desktop.features.evaluation.grid_tab import GridTab
from motjuste_desktop.features.evaluation.items_tab import ItemsTab
from motjuste_desktop.features.evaluation.layers_tab import LayersTab
from motjuste_desktop.features.evaluation.report_tab import ReportTab
from motjuste_desktop.features.evaluation.runs_tab import RunsTab
from motjuste_desktop.features.evaluation.semdis_form import SemdisForm
from motjuste_desktop.files.dialogs import prompt_any_file
from motjuste_desktop.preferences import Preferences
from motjuste_desktop.tasks.thread_runner import ThreadRunner
from motjuste_desktop.translation import tr, translate_error
from motjuste_desktop.widgets.controls import create_button
from motjuste_desktop.widgets.dialogs import StandardButton, ask_question
from motjuste_desktop.widgets.job_panel import JobPanel
from motjuste_desktop.widgets.layouts import create_column
from motjuste_desktop.widgets.pages import set_page_layout


class SemdisPage(QWidget):
    """Start evaluation runs, and pass their results to the tabs.

    `results` belongs to the displayed run, and `stored_runs` lists every stored run, newest first.
    """

    def __init__(self, preferences: Preferences, thread_runner: ThreadRunner) -> None:
        super().__init__()
        self.results: tasks.RunResults | None = None
        self.stored_runs: list[RunInfo] = []
        self._thread_runner = thread_runner
        self.form = SemdisForm(preferences, thread_runner)
        self.run_button = create_button(tr("&Run"), self._start_run, "primary")
        self.run_grid_button = create_button(tr("Run the Paper’s Gr&id"), self._start_grid)
        self.score_button = create_button(tr("Score an &Answer File…"), self._score_answer_file)
        self.activity = JobPanel()
        self.report_tab, self.items_tab, self.layers_tab = ReportTab(), ItemsTab(), LayersTab()
        self.grid_tab, self.comparison_tab = GridTab(), ComparisonTab()
        self.runs_tab = RunsTab(thread_runner, self.activity)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setProperty("role", "results")
        self.tabs.tabBar().setDrawBase(False)
        for tab, name in (
            (self.report_tab, tr("Report")),
            (self.items_tab, tr("Items")),
            (self.layers_tab, tr("Layers")),
            (self.grid_tab, tr("Grid")),
            (self.runs_tab, tr("Kept Runs")),
            (self.comparison_tab, tr("Comparison")),
        ):
            self.tabs.addTab(tab, name)
        settings_layout = create_column(
            self.form, None, self.run_button, self.run_grid_button, self.score_button
        )
        set_page_layout(self, settings_layout, self.tabs, self.activity)
        self._connect_signals()
        self._update_buttons()

    def _connect_signals(self) -> None:
        self.form.download_requested.connect(self._download_dataset)
        self.form.changed.connect(self._update_buttons)
        self.form.directory_field.line_edit.textChanged.connect(self._update_buttons)
        self.activity.running_changed.connect(self._update_buttons)
        self.items_tab.selection_changed.connect(self.layers_tab.show_outcome)
        self.items_tab.plot_requested.connect(lambda: self.tabs.setCurrentWidget(self.layers_tab))
        self.layers_tab.step_requested.connect(self.items_tab.move_selection)
        self.grid_tab.run_activated.connect(self._open_run)
        self.runs_tab.run_activated.connect(self._open_run)
        self.runs_tab.runs_compared.connect(self._show_comparison)
        self.runs_tab.runs_deleted.connect(self.reload_runs)

    def reload_runs(self) -> None:
        """Reload the stored runs, since the command line writes to the same database."""
        self._thread_runner.submit(tasks.list_stored_runs).add_callbacks(
            self._on_runs_loaded, self.activity.show_error
        )

    def _update_buttons(self) -> None:
        is_idle = self.activity.job is None
        can_run = is_idle and self.form.benchmark_source is not None
        has_model = self.form.model_combo.currentData() != "none"
        self.form.download_button.setEnabled(is_idle)
        self.run_button.setEnabled(can_run)
        self.score_button.setEnabled(can_run)
        self.run_grid_button.setEnabled(can_run and has_model)
        self.run_grid_button.setToolTip("" if has_model else tr("The grid needs a language model."))

    def _download_dataset(self) -> None:
        question = translate_error(LICENCE_NOTICE) + "\n\n" + tr("Download it on these terms?")
        if (
            ask_question(self, question, StandardButton.Yes | StandardButton.No, StandardButton.No)
            == StandardButton.Yes
        ):
            self.activity.run_job(
                tr("Downloading"), tasks.download_semdis, self.form.directory_field.set_path
            )

    def _start_run(self) -> None:
        self._start_job(tr("Running"), tasks.run_evaluation, self.report_tab)

    def _start_grid(self) -> None:
        self._start_job(tr("Running the grid"), tasks.run_grid, self.grid_tab)

    def _start_job(self, title: str, job_function: Callable[..., Any], tab: QWidget) -> None:
        function = partial(job_function, self.form.benchmark_source, self.form.settings)
        self.activity.run_job(title, function, partial(self._on_results_ready, tab))

    def _score_answer_file(self) -> None:
        if (source := self.form.benchmark_source) and (
            answers_path := prompt_any_file(self, source.directory)
        ):
            self.activity.banner.hide()
            function = partial(tasks.score_and_save_answers, source, answers_path)
            self._thread_runner.submit(function).add_callbacks(
                partial(self._on_results_ready, self.report_tab), self.activity.show_error
            )

    def _open_run(self, run_id: int) -> None:
        function = partial(tasks.load_results, run_id)
        self._thread_runner.submit(function).add_callbacks(
            partial(self._on_results_ready, self.report_tab), self.activity.show_error
        )

    def _on_results_ready(self, tab: QWidget, results: tasks.RunResults) -> None:
        self._show_results(results)
        self.tabs.setCurrentWidget(tab)
        if results.save_error:
            self.activity.show_error(results.save_error)
        else:
            self.reload_runs()

    def _show_results(self, results: tasks.RunResults | None) -> None:
        self.results = results
        self.layers_tab.set_run(results and results.run_info)
        self.items_tab.show_items(results.items if results else [])
        self._refresh_report_and_grid()

    def _refresh_report_and_grid(self) -> None:
        self.report_tab.show_results(self.results, self.stored_runs)
        self.grid_tab.show_results(self.results, self.stored_runs)

    def _on_runs_loaded(self, stored_runs: list[RunInfo]) -> None:
        if stored_runs == self.stored_runs:
            return
        self.stored_runs = stored_runs
        self.runs_tab.show_runs(stored_runs)
        self.comparison_tab.clear_if_run_deleted(stored_runs)
        # A run that could not be saved has no ID, and stays displayed.
        if self.results and self.results.run_info.id in (
            None,
            *(run_info.id for run_info in stored_runs),
        ):
            self._refresh_report_and_grid()
        elif stored_runs and stored_runs[0].id:
            self._thread_runner.submit(
                partial(tasks.load_results, stored_runs[0].id)
            ).add_callbacks(self._show_results, self.activity.show_error)
        else:
            self._show_results(None)

    def _show_comparison(self, result: tasks.ComparisonResult) -> None:
        self.comparison_tab.show_comparison(result)
        self.tabs.setCurrentWidget(self.comparison_tab)
