"""The status bar: counts, period, model and device. Each button opens the related settings."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QStatusBar, QWidget

from motjuste.encoders import catalogue
from motjuste_desktop.shell.engine_state import EngineState
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import (
    MAX_WIDGET_SIZE,
    create_button,
    escape_mnemonics,
    escape_tooltip,
)
from motjuste_desktop.widgets.display_names import (
    get_device_label,
    get_model_label,
    get_period_label,
)

# The word count label and the missing model button.
_LEFT_WIDGET_COUNT = 2
_SPACING_PIXELS = 6


class StatusBar(QStatusBar):
    """Show the engine's state. In a narrow window, low-priority widgets are collapsed."""

    settings_requested = Signal()
    models_requested = Signal()

    def __init__(self, engine_state: EngineState, word_count_label: QWidget) -> None:
        super().__init__(sizeGripEnabled=False)
        self._engine_state, self._word_count_label = engine_state, word_count_label
        self._download_progress: Mapping[str, tuple[int, int]] = {}
        self._unavailable_models: Collection[str] = ()
        self.period_button = create_button("", self.settings_requested.emit, "quiet")
        self.missing_model_button = create_button("", self.models_requested.emit, "quiet")
        self.model_button = create_button("", self.models_requested.emit, "quiet")
        self.device_button = create_button("", self.settings_requested.emit, "quiet")
        self._widgets_by_priority = [
            self.period_button,
            self.model_button,
            word_count_label,
            self.missing_model_button,
            self.device_button,
        ]
        self.setMinimumWidth(1)
        self.setContentsMargins(6, 1, 8, 1)
        self.addWidget(word_count_label)
        self.addWidget(self.missing_model_button)
        for widget in (self.period_button, self.model_button, self.device_button):
            self.addPermanentWidget(widget)
        engine_state.changed.connect(self._update_buttons)
        self.messageChanged.connect(self._update_missing_model_visibility)
        self.messageChanged.connect(self._collapse_overflowing_widgets)
        self._update_buttons()

    def add_indicator(self, widget: QWidget) -> None:
        """Add `widget` on the right, before the period button."""
        self.insertPermanentWidget(_LEFT_WIDGET_COUNT, widget)
        self._widgets_by_priority.insert(
            self._widgets_by_priority.index(self.missing_model_button), widget
        )

    def set_download_progress(self, progress: Mapping[str, tuple[int, int]]) -> None:
        """Show the active downloads: `progress` maps a model name to (received, total) bytes."""
        self._download_progress = dict(progress)
        self._update_buttons()

    def set_unavailable_models(self, names: Collection[str]) -> None:
        """Stop reporting the models `names` as missing while another model is active."""
        self._unavailable_models = names
        self._update_buttons()

    def event(self, event: QEvent) -> bool:
        """Recompute which widgets fit after a resize or a layout change."""
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._collapse_overflowing_widgets()
        return super().event(event)

    def _collapse_overflowing_widgets(self) -> None:
        """Give zero width to the widgets that do not fit. Each controls its own visibility."""
        available_width = self.contentsRect().width() - _SPACING_PIXELS * len(
            self._widgets_by_priority
        )
        for widget in self._widgets_by_priority:
            width = 0 if widget.isHidden() else widget.sizeHint().width()
            if widget is self._word_count_label and self.currentMessage():
                width = min(
                    available_width, self.fontMetrics().horizontalAdvance(self.currentMessage())
                )
            widget.setMaximumWidth(MAX_WIDGET_SIZE if width <= available_width else 0)
            available_width -= width if width <= available_width else 0

    def _update_buttons(self) -> None:
        active_model = self._engine_state.active_model
        self.period_button.setText(get_period_label(self._engine_state.period))
        self.model_button.setText(
            escape_mnemonics(get_model_label(active_model.model))
            if active_model
            else tr("Loading…")
        )
        self.model_button.setToolTip(
            escape_tooltip(active_model.model)
            if active_model and active_model.model != "none"
            else ""
        )
        self.device_button.setText(get_device_label(active_model.device) if active_model else "")
        self.device_button.setVisible(active_model is not None)
        self.missing_model_button.setText(self._format_missing_model_text())
        self._update_missing_model_visibility()

    def _update_missing_model_visibility(self) -> None:
        """Hide the button while a temporary message is painted in the same area."""
        self.missing_model_button.setVisible(
            bool(self.missing_model_button.text()) and not self.currentMessage()
        )

    def _format_missing_model_text(self) -> str:
        for name, (received, total) in self._download_progress.items():
            percent = 100 * received // (total or 1)
            return tr(
                "Downloading {model}: {percent}%", model=get_model_label(name), percent=percent
            )
        if active_model := self._engine_state.active_model:
            for name in catalogue.list_missing_models(self._engine_state.period):
                if active_model.model == "none" or name not in self._unavailable_models:
                    return tr("{model} is missing. Get it…", model=get_model_label(name))
        return ""
