"""Factories for basic widgets. A `role` selects a style in theme.qss."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QLabel, QPushButton, QWidget

# Qt's QWIDGETSIZE_MAX, which PySide lacks.
MAX_WIDGET_SIZE = 2**24 - 1


def create_label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Return a label that never interprets its text as markup."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    return widget


def create_button(text: str, on_click: Callable[[], object], role: str = "") -> QPushButton:
    """Return a button that takes the focus from Tab, but not from a click."""
    widget = QPushButton(text, autoDefault=False)
    widget.setProperty("role", role)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.clicked.connect(lambda: on_click())
    return widget


def create_combo_box(values: tuple[str, ...], get_label: Callable[[str], str]) -> QComboBox:
    """Return a combo box with one item for each of `values`, named by `get_label`."""
    combo_box = QComboBox()
    combo_box.setMinimumWidth(250)
    for value in values:
        combo_box.addItem(get_label(value), value)
    return combo_box


def create_frame(role: str) -> QFrame:
    """Return an empty frame with the style `role`."""
    widget = QFrame()
    widget.setProperty("role", role)
    return widget


def create_form_layout(field_by_label: dict[str, QWidget]) -> QGridLayout:
    """Return a grid of labels and fields, vertically aligned, unlike those of `QFormLayout`."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(18)
    grid.setVerticalSpacing(10)
    grid.setColumnStretch(1, 1)
    for row, (text, field) in enumerate(field_by_label.items()):
        field_label = create_label(text)
        field_label.setBuddy(field)
        grid.addWidget(field_label, row, 0)
        grid.addWidget(field, row, 1)
    return grid


def escape_mnemonics(text: str) -> str:
    """Escape `text` for a menu or a button, where "&" would mark a mnemonic."""
    return text.replace("&", "&&")


def escape_tooltip(text: str) -> str:
    """Escape `text` for a tooltip, which would otherwise auto-detect markup."""
    return f"<p style='white-space: pre'>{escape(text)}</p>"


def raise_window(window: QWidget) -> None:
    """Restore, show and activate `window`."""
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()
