"""The toolbar above a review."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, escape_mnemonics
from motjuste_desktop.widgets.layouts import create_row
from motjuste_desktop.widgets.segmented_control import SegmentedControl

_MAX_SET_NAME_LENGTH = 18


class ReviewToolbar(QWidget):
    """Hold the back button, level switch, corrections button, search field and save button."""

    exit_requested = Signal()
    corrections_requested = Signal()
    save_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.level_switch = SegmentedControl(
            {"regularised": tr("Regularised"), "modernised": tr("Modernised")}
        )
        self.search_field = QLineEdit(placeholderText=tr("Find a word"), maxLength=100)
        self.search_field.setAccessibleName(tr("Find a word"))
        self.search_field.setMaximumWidth(190)
        self.corrections_button = create_button(
            tr("Corrections"), self.corrections_requested.emit, "quiet"
        )
        self.save_button = create_button(
            tr("Save the Edition"), self.save_requested.emit, "primary"
        )
        back_button = create_button("← " + tr("Text"), self.exit_requested.emit, "quiet")
        layout = create_row(
            back_button,
            self.level_switch,
            None,
            self.corrections_button,
            self.search_field,
            self.save_button,
            spacing=12,
        )
        layout.setContentsMargins(12, 7, 20, 7)
        self.setLayout(layout)

    def show_correction_set_name(self, name: str) -> None:
        """Show `name`, truncated if it is long, on the corrections button."""
        truncated_name = (
            name if len(name) <= _MAX_SET_NAME_LENGTH else name[:_MAX_SET_NAME_LENGTH] + "…"
        )
        self.corrections_button.setText(
            tr("Corrections: {name}", name=escape_mnemonics(truncated_name))
        )
