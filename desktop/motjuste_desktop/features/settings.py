"""The settings dialog: period and device, and under Advanced the ranking method."""

from dataclasses import replace
from functools import cached_property, partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDoubleSpinBox,
    QLayout,
    QWidget,
)

from motjuste.engine import Engine
from motjuste.engine.settings import DEVICES, METHODS, Settings
from motjuste.text.periods import PERIODS
from motjuste_desktop.context import EditorContext
from motjuste_desktop.preferences import Preferences
from motjuste_desktop.shell.menus import MenuRegistry
from motjuste_desktop.tasks.engine_client import EngineClient
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import (
    create_button,
    create_combo_box,
    create_form_layout,
    create_label,
)
from motjuste_desktop.widgets.dialogs import set_dialog_layout, show_error_dialog
from motjuste_desktop.widgets.display_names import (
    get_device_label,
    get_method_label,
    get_period_label,
)
from motjuste_desktop.widgets.layouts import create_column, create_row

_PARAMETERS_BY_METHOD = {
    "hybrid": (),
    "validation": ("dropout",),
    "zhou": ("dropout", "alpha"),
    "espasa": ("dropout", "alpha", "beta"),
}


class SettingsController(QObject):
    """Open the settings dialog from the Tools menu and from the status bar."""

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context.root_widget)
        self._context = context
        context.status_bar.settings_requested.connect(self._open_dialog)

    @cached_property
    def dialog(self) -> "SettingsDialog":
        """The settings dialog, created on first use."""
        context = self._context
        return SettingsDialog(context.root_widget, context.preferences, context.engine_client)

    def add_actions(self, menus: MenuRegistry) -> None:
        """Add Tools > Settings."""
        action = menus.add_action(menus.tools_menu, tr("Se&ttings…"), self._open_dialog, "Ctrl+,")
        action.setMenuRole(QAction.MenuRole.PreferencesRole)

    def _open_dialog(self) -> None:
        self.dialog.open()


class SettingsDialog(QDialog):
    """Edit the period and the engine settings, and clear the engine's cache."""

    def __init__(
        self, parent: QWidget, preferences: Preferences, engine_client: EngineClient
    ) -> None:
        super().__init__(parent)
        self._preferences, self._engine_client = preferences, engine_client
        self.setWindowTitle(tr("Settings"))
        self.period_box = create_combo_box(PERIODS, get_period_label)
        self.device_box = create_combo_box(DEVICES, get_device_label)
        self.method_box = create_combo_box(METHODS, get_method_label)
        self.parameter_boxes = {
            name: QDoubleSpinBox(maximum=1, singleStep=0.05, decimals=3)
            for name in _PARAMETERS_BY_METHOD["espasa"]
        }
        self.message_label = create_label(role="muted", wrap=True)
        self.advanced_box = QCheckBox(tr("&Advanced"))
        self._advanced_section = QWidget()
        self._build_layout()
        self._advanced_section.hide()
        self.advanced_box.toggled.connect(self._advanced_section.setVisible)
        self.method_box.currentIndexChanged.connect(self._enable_parameters)

    def _build_layout(self) -> None:
        fields: dict[str, QWidget] = {
            tr("&Period"): self.period_box,
            tr("De&vice"): self.device_box,
        }
        advanced_fields = {
            tr("&Method"): self.method_box,
            tr("&Dropout, d"): self.parameter_boxes["dropout"],
            tr("&Weight of the second score, α"): self.parameter_boxes["alpha"],
            tr("Weight of the first &layer, β"): self.parameter_boxes["beta"],
        }
        note = tr("d, α and β belong to the published methods, which are slower and need a model.")
        self._advanced_section.setLayout(
            create_column(
                create_form_layout(advanced_fields), create_label(note, "muted", wrap=True)
            )
        )
        ok_button = create_button(tr("OK"), self.accept, "primary")
        ok_button.setDefault(True)
        defaults_button = create_button(
            tr("Defaults"), lambda: self._show_settings("auto", Settings())
        )
        clear_cache_button = create_button(tr("Clear the Cache"), self._clear_cache)
        buttons = create_row(
            defaults_button,
            clear_cache_button,
            None,
            create_button(tr("Cancel"), self.reject),
            ok_button,
        )
        set_dialog_layout(
            self,
            create_form_layout(fields),
            self.advanced_box,
            self._advanced_section,
            self.message_label,
            buttons,
        )
        if layout := self.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)

    def open(self) -> None:
        """Show the dialog with the stored preferences."""
        self._show_settings(self._preferences.period, self._preferences.engine_settings)
        self.advanced_box.setChecked(self.method_box.currentData() != Settings().method)
        self.message_label.clear()
        super().open()

    def accept(self) -> None:
        """Store the dialog's values in the preferences, and close."""
        self._preferences.period = self.period_box.currentData()
        self._preferences.engine_settings = replace(
            self._preferences.engine_settings,
            device=self.device_box.currentData(),
            method=self.method_box.currentData(),
            dropout=self.parameter_boxes["dropout"].value(),
            alpha=self.parameter_boxes["alpha"].value(),
            beta=self.parameter_boxes["beta"].value(),
        )
        super().accept()

    def _show_settings(self, period: str, settings: Settings) -> None:
        self.period_box.setCurrentIndex(PERIODS.index(period))
        self.device_box.setCurrentIndex(DEVICES.index(settings.device))
        self.method_box.setCurrentIndex(METHODS.index(settings.method))
        for name, spin_box in self.parameter_boxes.items():
            spin_box.setValue(getattr(settings, name))
        self._enable_parameters()

    def _enable_parameters(self) -> None:
        for name, spin_box in self.parameter_boxes.items():
            spin_box.setEnabled(name in _PARAMETERS_BY_METHOD[self.method_box.currentData()])

    def _clear_cache(self) -> None:
        task = self._engine_client.submit_call(Engine.clear_cache)
        task.add_callbacks(
            lambda _: self.message_label.setText(tr("The cache is empty.")),
            partial(show_error_dialog, self),
        )
