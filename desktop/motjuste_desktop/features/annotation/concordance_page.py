"""The concordance page: a word's occurrences in context, in the text or in a directory."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from motjuste.annotation import concordance
from motjuste.annotation.concordance import ConcordanceLine, ConcordanceQuery
from motjuste.runtime import free_gradually, freeze_heap, pause_garbage_collection
from motjuste_desktop.features.annotation import tasks
from motjuste_desktop.features.annotation.directory_query import (
    create_directory_field,
    get_word_field_names,
    report_omitted_files,
)
from motjuste_desktop.features.annotation.page_layout import (
    create_context_columns,
    create_page_frame,
    create_reference_column,
)
from motjuste_desktop.features.annotation.session import AnnotationSession
from motjuste_desktop.tasks.engine_client import EngineClient
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, create_label
from motjuste_desktop.widgets.job_panel import JobPanel
from motjuste_desktop.widgets.layouts import create_column, create_row
from motjuste_desktop.widgets.numbers import format_integer
from motjuste_desktop.widgets.pages import PlaceholderStack
from motjuste_desktop.widgets.segmented_control import SegmentedControl
from motjuste_desktop.widgets.table import RecordTable, TableColumn

# Replaced lines are freed only after the table has had time to paint the new ones.
_FREE_DELAY_MS = 200


@pause_garbage_collection()
def _find_sorted_lines(
    find_lines: Callable[[], list[ConcordanceLine]], order: str, selection: list[ConcordanceLine]
) -> tuple[list[ConcordanceLine], int]:
    """Return the lines sorted by `order`, and the row of the first selected one (else 0)."""
    lines = concordance.sort_lines(find_lines(), order)
    # The query "*" gives one line per token, which each full garbage collection would traverse for
    # 80 ms.
    freeze_heap()
    selected_locations = {(line.file, line.start) for line in selection}
    selected_rows = (
        row for row, line in enumerate(lines) if (line.file, line.start) in selected_locations
    )
    return lines, next(selected_rows, 0)


class ConcordancePage(QWidget):
    """Search the current text or a directory, and list the occurrences in context.

    `line_opened` and `correction_requested` carry a concordance line. `searched_directory` is None
    when the lines come from the current text.
    Lines from the text are refreshed when its annotation changes; lines from a directory stay until
    the next search.
    """

    line_opened = Signal(object)
    correction_requested = Signal(object)
    export_requested = Signal()

    def __init__(self, session: AnnotationSession, engine_client: EngineClient) -> None:
        super().__init__()
        self._session, self._engine_client = session, engine_client
        self.searched_directory: Path | None = None
        self._text_query: ConcordanceQuery | None = None
        self._is_stale = False
        self._latest_query, self._latest_sort = LatestTask(self), LatestTask(self)
        self._latest_search = LatestTask(self, lambda: (self._text_query, session.annotated))
        self.query_field = QLineEdit(placeholderText=tr("Words to find; * stands for any letters"))
        self.query_field.setAccessibleName(tr("Words to find"))
        self.query_field.setMaxLength(200)
        self.match_switch = SegmentedControl(get_word_field_names() | {"tag": tr("Tag")})
        self.match_switch.set_value("normalised")
        self.directory_field = create_directory_field(self)
        self.search_button = create_button(tr("&Search"), self.start_search, "primary")
        orders = {"text": tr("Text order"), "left": tr("Before"), "word": tr("Word")}
        self.order_switch = SegmentedControl(orders | {"right": tr("After")})
        self.order_switch.set_value("text")
        self.count_label = create_label(role="muted")
        self.table = RecordTable(tr("Concordance"))
        self._placeholder_text = tr("By normalised form, “était” finds estoit, eſtoit and étoit.")
        self.results_view = PlaceholderStack(self._placeholder_text)
        self.activity = JobPanel()
        self.correct_button = create_button(
            tr("Correct the &Token"),
            partial(self._emit_for_selected_line, self.correction_requested),
        )
        self.open_button = create_button(
            tr("Show in the &Editor"), partial(self._emit_for_selected_line, self.line_opened)
        )
        self.save_button = create_button(tr("Save the &Lines…"), self.export_requested.emit)
        self._build_layout()
        self._connect_signals()

    def _build_layout(self) -> None:
        sort_controls = create_label(tr("Sort by"), "muted"), self.order_switch
        footer = create_row(
            *sort_controls,
            None,
            self.count_label,
            self.correct_button,
            self.open_button,
            self.save_button,
            spacing=10,
        )
        self.results_view.content.setLayout(create_column(self.table, footer, stretch=self.table))
        header = create_row(
            self.query_field,
            self.match_switch,
            self.directory_field,
            self.search_button,
            spacing=14,
        )
        header.setStretch(0, 1)
        header.setStretch(2, 1)
        self.setLayout(
            create_column(
                create_page_frame(
                    create_column(
                        header, self.results_view, self.activity, stretch=self.results_view
                    )
                )
            )
        )
        self.setFocusProxy(self.query_field)

    def _connect_signals(self) -> None:
        for field in (self.query_field, self.directory_field.line_edit):
            field.returnPressed.connect(self.start_search)
        self.match_switch.value_requested.connect(self.start_search)
        self.order_switch.value_requested.connect(self._sort_lines)
        self.table.row_activated.connect(self.open_button.click)
        self.activity.running_changed.connect(
            lambda: self.search_button.setEnabled(self.activity.job is None)
        )
        self._session.annotation_replaced.connect(self._on_annotation_replaced)
        self._session.changed.connect(self._refresh_text_lines)

    def search_for(self, query: str) -> None:
        """Put `query` in the query field and start the search."""
        self.query_field.setText(query)
        self.start_search()

    def start_search(self) -> None:
        """Search the chosen directory, or the current text if no directory is chosen."""
        query = self.query_field.text().strip()
        if not query or self.activity.job:
            return
        self.activity.banner.hide()
        self.results_view.placeholder_label.setText(self._placeholder_text)
        self._text_query = None
        query_arguments = query, self.match_switch.value
        if directory := self.directory_field.path:
            self._latest_query.cancel()
            function = partial(tasks.search_directory, directory, *query_arguments)
            self.activity.run_job(
                tr("Searching"), function, partial(self._on_directory_searched, directory)
            )
        else:
            self._engine_client.ensure_started()
            task = self._engine_client.submit_call(partial(tasks.parse_query, *query_arguments))
            self._latest_query.track_task(task).add_callbacks(
                self._on_query_parsed, self.activity.show_error
            )

    def _on_query_parsed(self, query: ConcordanceQuery) -> None:
        self._text_query = query
        self._refresh_text_lines()

    def _on_annotation_replaced(self) -> None:
        """Discard the lines of the previous annotation, whose offsets refer to another text."""
        if self.searched_directory is None:
            self._latest_sort.cancel()
            self.table.set_records([])
            self.results_view.set_content_visible(False)
        self._refresh_text_lines()

    def _refresh_text_lines(self) -> None:
        """Run the text query again, or defer it until the page is visible."""
        annotated, query = self._session.annotated, self._text_query
        self._is_stale = not self.isVisible()
        if self._is_stale or query is None:
            return
        self.results_view.placeholder_label.setText(
            self._session.unavailable_message or self._placeholder_text
        )
        if annotated is not None:
            self._request_lines(None, partial(query.find_lines, annotated), self._latest_search)

    def _on_directory_searched(
        self, directory: Path, result: tuple[list[ConcordanceLine], tasks.OmittedFiles]
    ) -> None:
        lines, omitted_files = result
        self._show_lines(directory, lines)
        self._sort_lines()
        report_omitted_files(self.activity, omitted_files)

    def _sort_lines(self) -> None:
        lines = self.table.records
        self._request_lines(self.searched_directory, lambda: lines, self._latest_sort)

    def _request_lines(
        self,
        directory: Path | None,
        find_lines: Callable[[], list[ConcordanceLine]],
        latest_task: LatestTask,
    ) -> None:
        """Find and sort lines on the background thread, then show them."""
        function = partial(
            _find_sorted_lines, find_lines, self.order_switch.value, self.table.selected_records
        )
        task = latest_task.track_task(self._session.thread_runner.submit(function))
        task.add_callbacks(
            lambda result: self._show_lines(directory, *result), self.activity.show_error
        )

    def _show_lines(
        self, directory: Path | None, lines: list[ConcordanceLine], selected_row: int = 0
    ) -> None:
        self._latest_sort.cancel()
        self.searched_directory = directory
        file_columns = (
            [TableColumn(tr("File"), lambda line: Path(line.file).name, 26)] if directory else []
        )
        speaker_columns = (
            [TableColumn(tr("Speaker"), lambda line: line.speaker, 12)]
            if any(line.speaker for line in lines)
            else []
        )
        old_lines = self.table.records.copy()
        self.table.set_columns(
            *file_columns,
            create_reference_column(lambda line: line.reference),
            *speaker_columns,
            *create_context_columns(lambda line: (line.left, line.form, line.right)),
            TableColumn(tr("Lemma"), lambda line: line.lemma, 12),
            TableColumn(tr("Tag"), lambda line: line.pos, 10),
        )
        self.table.set_records(lines)
        self.table.selectRow(selected_row)
        free_old_lines = partial(free_gradually, old_lines)
        QTimer.singleShot(
            _FREE_DELAY_MS, self, lambda: self._session.thread_runner.submit(free_old_lines)
        )
        self.count_label.setText(tr("Occurrences: {count}", count=format_integer(len(lines))))
        self.correct_button.setVisible(directory is None)
        self.results_view.placeholder_label.setText(tr("Nothing was found."))
        self.results_view.set_content_visible(bool(lines))

    def _emit_for_selected_line(self, signal: SignalInstance) -> None:
        for line in self.table.selected_records:
            signal.emit(line)

    def showEvent(self, event: QShowEvent) -> None:
        """Run the refresh that was deferred while the page was hidden."""
        if self._is_stale:
            self._refresh_text_lines()
