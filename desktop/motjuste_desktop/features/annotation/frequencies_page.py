"""The frequencies page: word counts of the text or of a directory, and a chart of spellings."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QByteArray, Qt, Signal
from PySide6.QtGui import QImage, QImageReader, QPixmap, QShowEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from motjuste.annotation.annotated import Annotated
from motjuste.annotation.concordance import ConcordanceQuery
from motjuste.annotation.frequencies import UNDATED_LABEL, FrequencyRow, FrequencyTable, count_words
from motjuste.annotation.spelling_chart import ChartLabels, encode_spelling_chart
from motjuste_desktop.features.annotation import tasks
from motjuste_desktop.features.annotation.directory_query import (
    create_directory_field,
    get_word_field_names,
    report_omitted_files,
)
from motjuste_desktop.features.annotation.page_layout import create_page_frame
from motjuste_desktop.features.annotation.session import AnnotationSession
from motjuste_desktop.tasks.engine_client import EngineClient
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button
from motjuste_desktop.widgets.job_panel import JobPanel
from motjuste_desktop.widgets.layouts import create_column, create_row
from motjuste_desktop.widgets.numbers import format_integer
from motjuste_desktop.widgets.pages import PlaceholderStack
from motjuste_desktop.widgets.segmented_control import SegmentedControl
from motjuste_desktop.widgets.table import RecordTable, TableColumn

_CHART_WIDTH = 620


class FrequencyResult(NamedTuple):
    """A table with its sorted `rows`. Without a chart, `chart_svg` is empty and its image null."""

    table: FrequencyTable
    rows: list[FrequencyRow]
    chart_svg: bytes
    chart_image: QImage


def _build_result(table: FrequencyTable, word: str, pixel_ratio: float) -> FrequencyResult:
    """Sort the rows of `table`, and draw the chart of `word` if any of them is dated."""
    rows = list(table.iter_rows())
    if not (table.is_by_date and any(row.group != UNDATED_LABEL for row in rows)):
        return FrequencyResult(table, rows, b"", QImage())
    labels = ChartLabels(tr("share of each spelling, by year"), tr("other spellings"))
    chart_svg, buffer = encode_spelling_chart(table, word, labels), QBuffer()
    buffer.setData(QByteArray(chart_svg))
    reader = QImageReader(buffer, b"svg")
    reader.setScaledSize(reader.size() * (pixel_ratio * _CHART_WIDTH / reader.size().width()))
    image = reader.read()
    image.setDevicePixelRatio(pixel_ratio)
    return FrequencyResult(table, rows, chart_svg, image)


def _count_text(annotated: Annotated, by: str, query: ConcordanceQuery | None) -> FrequencyResult:
    table = FrequencyTable(by, "corpus")
    table.add_counts("", count_words(annotated, by, query))
    return _build_result(table, "", 1)


class FrequenciesPage(QWidget):
    """Count all the words, or the spellings of one, in the current text or in a directory.

    The counts of the text follow its annotation. Both signals carry a `FrequencyResult`.
    """

    table_export_requested = Signal(object)
    chart_export_requested = Signal(object)

    def __init__(self, session: AnnotationSession, engine_client: EngineClient) -> None:
        super().__init__()
        self._session, self._engine_client = session, engine_client
        self._result: FrequencyResult | None = None
        self._latest_step = LatestTask(self)
        self.word_field = QLineEdit(placeholderText=tr("All words, or the spellings of one"))
        self.word_field.setAccessibleName(tr("Words to find"))
        self.word_field.setMaxLength(200)
        self.unit_switch = SegmentedControl(get_word_field_names())
        self.unit_switch.set_value("normalised")
        self.directory_field = create_directory_field(self)
        self.count_button = create_button(tr("C&ount"), self.start_count, "primary")
        self.table, self.chart_label = RecordTable(tr("Frequencies")), QLabel()
        self.chart_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.results_view, self.activity = PlaceholderStack(""), JobPanel()
        self.save_table_button = create_button(
            tr("Save the &Table…"), lambda: self.table_export_requested.emit(self._result)
        )
        self.save_chart_button = create_button(
            tr("Save the C&hart…"), lambda: self.chart_export_requested.emit(self._result)
        )
        self._build_layout()
        for field in (self.word_field, self.directory_field.line_edit):
            field.returnPressed.connect(self.start_count)
        self.unit_switch.value_requested.connect(self.start_count)
        self.activity.running_changed.connect(
            lambda: self.count_button.setEnabled(self.activity.job is None)
        )
        session.annotation_replaced.connect(self._refresh_text_counts)
        session.changed.connect(self._refresh_text_counts)

    def _build_layout(self) -> None:
        controls = self.word_field, self.unit_switch, self.directory_field, self.count_button
        header = create_row(*controls, spacing=14)
        for index in (0, 2):
            header.setStretch(index, 1)
        body = create_row(self.table, self.chart_label, stretch=self.table, spacing=14)
        footer = create_row(None, self.save_chart_button, self.save_table_button, spacing=10)
        self.results_view.content.setLayout(create_column(body, footer))
        column = create_column(header, self.results_view, self.activity, stretch=self.results_view)
        self.setLayout(create_column(create_page_frame(column)))
        self.setFocusProxy(self.word_field)

    @property
    def is_counting(self) -> bool:
        """Whether a count is pending."""
        return bool(self.activity.job or self._latest_step.is_pending)

    def start_count(self) -> None:
        """Count in the chosen directory, or in the current text if no directory is chosen."""
        if self.activity.job:
            return
        self._latest_step.cancel()
        self.activity.banner.hide()
        word, unit = self.word_field.text().strip(), self.unit_switch.value
        # With a word, the switch says how it is matched, and its forms are counted.
        by = "form" if word else unit
        if directory := self.directory_field.path:
            self._start_directory_count(directory, word, unit, by)
        elif (annotated := self._session.annotated) is None:
            self._show_placeholder(self._session.unavailable_message)
        elif word:
            self._engine_client.ensure_started()
            task = self._engine_client.submit_call(partial(tasks.parse_query, word, unit))
            self._latest_step.track_task(task).add_callbacks(
                lambda query: self._request_result(partial(_count_text, annotated, by, query)),
                self.activity.show_error,
            )
        else:
            self._request_result(partial(_count_text, annotated, by, None))

    def _start_directory_count(self, directory: Path, word: str, unit: str, by: str) -> None:
        def show_counts(result: tuple[FrequencyTable, tasks.OmittedFiles]) -> None:
            table, omitted_files = result
            report_omitted_files(self.activity, omitted_files)
            ratio = self.devicePixelRatioF()
            self._request_result(partial(_build_result, table, word, ratio))

        function = partial(tasks.count_directory, directory, word, unit, by)
        self.activity.run_job(tr("Counting"), function, show_counts)

    def _refresh_text_counts(self) -> None:
        if self.isVisible() and not self.directory_field.path:
            self.start_count()

    def _request_result(self, build_result: "partial[FrequencyResult]") -> None:
        task = self._latest_step.track_task(self._session.thread_runner.submit(build_result))
        task.add_callbacks(self._show_result, self.activity.show_error)

    def _show_result(self, result: FrequencyResult) -> None:
        self._result = result
        year_column = TableColumn(tr("Year"), lambda row: row.group, 6)
        self.table.set_columns(
            *[year_column] * result.table.is_by_date,
            TableColumn(tr("Times"), lambda row: format_integer(row.occurrence_count), 8),
            TableColumn(tr("Per million"), lambda row: format_integer(round(row.per_million)), 11),
            TableColumn(get_word_field_names()[result.table.by], lambda row: row.word),
        )
        self.table.set_records(result.rows)
        self.chart_label.setPixmap(QPixmap.fromImage(result.chart_image))
        for widget in (self.chart_label, self.save_chart_button):
            widget.setVisible(bool(result.chart_svg))
        self._show_placeholder("" if result.rows else tr("Nothing was found."))

    def _show_placeholder(self, message: str) -> None:
        """Show `message` instead of the results, or the results if it is empty."""
        self.results_view.placeholder_label.setText(message)
        self.results_view.set_content_visible(not message)

    def showEvent(self, event: QShowEvent) -> None:
        """Count the text, whose annotation may have changed while the page was hidden."""
        self._refresh_text_counts()
