"""A row of mutually exclusive buttons."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from motjuste_desktop.widgets.controls import create_button
from motjuste_desktop.widgets.layouts import create_row


class SegmentedControl(QWidget):
    """Mutually exclusive buttons. `value_requested` carries the value that the user clicks."""

    value_requested = Signal(str)

    def __init__(self, label_by_value: dict[str, str]) -> None:
        super().__init__()
        self.button_by_value = {
            value: create_button(text, partial(self.value_requested.emit, value), "reading")
            for value, text in label_by_value.items()
        }
        self.setLayout(create_row(*self.button_by_value.values(), spacing=6))
        for option_button in self.button_by_value.values():
            option_button.setCheckable(True)
            option_button.setAutoExclusive(True)

    @property
    def value(self) -> str:
        """The value of the checked button."""
        return next(
            value
            for value, option_button in self.button_by_value.items()
            if option_button.isChecked()
        )

    def set_value(self, value: str) -> None:
        """Check the button of `value`, without emitting `value_requested`."""
        self.button_by_value[value].setChecked(True)
