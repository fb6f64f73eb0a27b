"""The form that configures a SemDis run: dataset, model, method and parameters."""

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QSpinBox, QWidget

from motjuste.encoders import catalogue
from motjuste.engine.settings import DEVICES, METHODS, PRECISIONS, Settings
from motjuste.errors import MotjusteError
from motjuste.evaluation.grid import PARAMETER_SYMBOLS, PARAMETERS_BY_METHOD
from motjuste.evaluation.semdis import Benchmark
from motjuste.evaluation.semdis.downloading import OFFICIAL_PAGE_URL, find_downloaded_benchmark
from motjuste.text.periods import PERIODS
from motjuste_desktop.features.evaluation.tasks import BenchmarkSource
from motjuste_desktop.files.dialogs import prompt_any_file, prompt_directory
from motjuste_desktop.preferences import Preferences
from motjuste_desktop.tasks.error_reporter import report_unexpected_error
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.tasks.thread_runner import ThreadRunner
from motjuste_desktop.translation import tr, translate_error
from motjuste_desktop.widgets.controls import (
    create_button,
    create_combo_box,
    create_form_layout,
    create_frame,
    create_label,
)
from motjuste_desktop.widgets.display_names import (
    get_device_label,
    get_method_label,
    get_model_label,
)
from motjuste_desktop.widgets.layouts import (
    create_column,
    create_labelled_field,
    create_row,
    create_wrapping_label,
)
from motjuste_desktop.widgets.numbers import format_integer
from motjuste_desktop.widgets.path_field import PathField

_MAX_ITEM_COUNT = 100_000


def _get_precision_name(precision: str) -> str:
    return {"auto": tr("Automatic"), "float32": tr("Full (float32)")}[precision]


class SemdisForm(QWidget):
    """Edit the settings of a run, starting from the editor's engine settings.

    The editor's engine settings are never modified.
    """

    download_requested = Signal()
    changed = Signal()

    def __init__(self, preferences: Preferences, thread_runner: ThreadRunner) -> None:
        super().__init__()
        self._preferences, self._thread_runner = preferences, thread_runner
        self._latest_validation = LatestTask(self)
        self.directory_field = PathField(
            tr("SemDis, or your own set"), lambda: prompt_directory(self, tr("Folder of the Set"))
        )
        self.download_button = create_button(
            tr("&Download SemDis 2014…"), self.download_requested.emit, "link"
        )
        self.gold_field = PathField(
            tr("The folder’s own"),
            lambda: prompt_any_file(self, self.gold_field.path or self.directory_field.path),
        )
        self.official_page_button = create_button(
            tr("Official page of the second gold"),
            lambda: QDesktopServices.openUrl(QUrl(OFFICIAL_PAGE_URL)),
            "link",
        )
        self.official_page_button.setToolTip(OFFICIAL_PAGE_URL)
        self.summary_label, self.error_label = (
            create_wrapping_label(role="muted"),
            create_wrapping_label(role="alert"),
        )
        self.item_limit_spin_box = QSpinBox(maximum=_MAX_ITEM_COUNT, singleStep=10)
        self.item_limit_spin_box.setSpecialValueText(tr("All"))
        self.model_combo = QComboBox()
        self.method_combo = create_combo_box(METHODS, get_method_label)
        self.parameter_spin_boxes = {
            name: QDoubleSpinBox(maximum=1, singleStep=0.1, decimals=3)
            for name in PARAMETER_SYMBOLS
        }
        self.device_combo = create_combo_box(DEVICES, get_device_label)
        self.precision_combo = create_combo_box(PRECISIONS, _get_precision_name)
        self._build_layout()
        self._load_settings(preferences.engine_settings)
        self.method_combo.currentIndexChanged.connect(self._enable_parameters)
        self.model_combo.currentIndexChanged.connect(self.changed)
        self.directory_field.changed.connect(self._validate_dataset)
        self.gold_field.changed.connect(self._validate_dataset)

    def _build_layout(self) -> None:
        parameter_row = create_row(spacing=6)
        for name, spin_box in self.parameter_spin_boxes.items():
            spin_box.setMinimumWidth(1)
            spin_box.setAccessibleName(PARAMETER_SYMBOLS[name])
            parameter_row.addWidget(create_label(PARAMETER_SYMBOLS[name]))
            parameter_row.addWidget(spin_box, 1)
        fields = create_form_layout(
            {
                tr("I&tems"): self.item_limit_spin_box,
                tr("M&odel"): self.model_combo,
                tr("De&vice"): self.device_combo,
                tr("&Precision"): self.precision_combo,
                tr("&Method"): self.method_combo,
            }
        )
        fields.setSpacing(8)
        for combo_box in (
            self.model_combo,
            self.method_combo,
            self.device_combo,
            self.precision_combo,
        ):
            combo_box.setMinimumWidth(1)
        self.setLayout(
            create_column(
                create_column(
                    create_labelled_field(tr("&Folder"), self.directory_field),
                    create_row(self.download_button, None),
                    spacing=2,
                ),
                create_column(
                    create_labelled_field(tr("&Gold"), self.gold_field),
                    create_row(self.official_page_button, None),
                    spacing=2,
                ),
                self.summary_label,
                self.error_label,
                create_frame("rule"),
                fields,
                parameter_row,
                spacing=10,
            )
        )

    def _load_settings(self, settings: Settings) -> None:
        self.refresh_models()
        self.model_combo.setCurrentIndex(max(0, self.model_combo.findData(settings.model)))
        for combo_box, value in (
            (self.method_combo, settings.method),
            (self.device_combo, settings.device),
            (self.precision_combo, settings.precision),
        ):
            combo_box.setCurrentIndex(combo_box.findData(value))
        for name, spin_box in self.parameter_spin_boxes.items():
            spin_box.setValue(getattr(settings, name))
        self._enable_parameters()
        self.directory_field.line_edit.setText(
            self._preferences.evaluation_directory or str(find_downloaded_benchmark() or "")
        )
        self.gold_field.line_edit.setText(self._preferences.evaluation_gold_path)
        self._validate_dataset()

    def refresh_models(self) -> None:
        """List the installed models, the editor's first, and keep the current selection."""
        selected_model = self.model_combo.currentData()
        names = [model.name for period in PERIODS[1:] for model in catalogue.usable(period)]
        self.model_combo.clear()
        for name in dict.fromkeys([*names, "none"]):
            self.model_combo.addItem(get_model_label(name), name)
        self.model_combo.setCurrentIndex(max(0, self.model_combo.findData(selected_model)))

    @property
    def benchmark_source(self) -> BenchmarkSource | None:
        """The chosen dataset, or None if no directory is chosen."""
        directory = self.directory_field.path
        return (
            BenchmarkSource(directory, self.gold_field.path, self.item_limit_spin_box.value())
            if directory
            else None
        )

    @property
    def settings(self) -> Settings:
        """The engine settings currently entered."""
        return Settings(
            model=self.model_combo.currentData(),
            device=self.device_combo.currentData(),
            precision=self.precision_combo.currentData(),
            method=self.method_combo.currentData(),
            dropout=self.parameter_spin_boxes["dropout"].value(),
            alpha=self.parameter_spin_boxes["alpha"].value(),
            beta=self.parameter_spin_boxes["beta"].value(),
        )

    def _enable_parameters(self) -> None:
        for name, spin_box in self.parameter_spin_boxes.items():
            spin_box.setEnabled(name in PARAMETERS_BY_METHOD[self.method_combo.currentData()])

    def _validate_dataset(self) -> None:
        """Save the dataset paths, and read the dataset to show its summary or its error."""
        self._preferences.evaluation_directory = self.directory_field.line_edit.text()
        self._preferences.evaluation_gold_path = self.gold_field.line_edit.text()
        if self.directory_field.path:
            full_source = BenchmarkSource(self.directory_field.path, self.gold_field.path)
            task = self._thread_runner.submit(full_source.load_benchmark)
            self._latest_validation.track_task(task).add_callbacks(
                self._show_summary, self._show_error
            )
        else:
            self._latest_validation.cancel()
            self._set_messages("", "")
        self.changed.emit()

    def _show_summary(self, benchmark: Benchmark) -> None:
        word_count = len({item.word for item in benchmark.items})
        sentences = [
            tr(
                "Items: {items}. Target words: {words}.",
                items=format_integer(len(benchmark.items)),
                words=format_integer(word_count),
            )
        ]
        if excluded_count := len(benchmark.excluded_ids):
            sentences.append(
                tr("Left out, with no gold: {count}.", count=format_integer(excluded_count))
            )
        if benchmark.is_official:
            sentences.append(tr("These are the official items."))
        self._set_messages(" ".join(sentences), "")

    def _show_error(self, error: MotjusteError) -> None:
        # A label wraps only at spaces, and a path is wider than the sidebar: add a zero-width space
        # after each separator.
        self._set_messages(
            "", translate_error(error).replace("/", "/\u200b").replace("\\", "\\\u200b")
        )
        report_unexpected_error(error)

    def _set_messages(self, summary: str, error_message: str) -> None:
        for widget, text in ((self.summary_label, summary), (self.error_label, error_message)):
            widget.setText(text)
            widget.setVisible(bool(text))
