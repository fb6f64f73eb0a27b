"""Factories for nested box layouts and scroll areas."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from motjuste_desktop.widgets.controls import create_frame, create_label

LayoutItem = QWidget | QLayout | None


def create_column(
    *items: LayoutItem, stretch: QWidget | None = None, spacing: int = 8
) -> QBoxLayout:
    """Lay out `items` vertically. Free space goes to the widget `stretch`, and to None items."""
    return _fill_layout(QVBoxLayout(), items, stretch, spacing)


def create_row(*items: LayoutItem, stretch: QWidget | None = None, spacing: int = 8) -> QBoxLayout:
    """Lay out `items` horizontally. Free space goes to the widget `stretch`, and to None items."""
    return _fill_layout(QHBoxLayout(), items, stretch, spacing)


def _fill_layout(
    layout: QBoxLayout, items: tuple[LayoutItem, ...], stretch: QWidget | None, spacing: int
) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item, int(item is stretch))
    return layout


def create_labelled_field(name: str, field: QWidget) -> QBoxLayout:
    """Return a column with the label `name` above `field`."""
    field_label = create_label(name)
    field_label.setBuddy(field)
    return create_column(field_label, field, spacing=4)


def create_scroll_area(layout: QLayout, role: str = "page") -> QScrollArea:
    """Return a vertical scroll area that contains `layout`, with the style `role`."""
    content = create_frame(role)
    content.setLayout(layout)
    scroll_area = QScrollArea(widgetResizable=True)
    scroll_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    scroll_area.setProperty("role", role)
    scroll_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    scroll_area.setWidget(content)
    return scroll_area


def create_wrapping_label(text: str = "", role: str = "") -> QLabel:
    """Return a selectable, wrapping label that never widens its page, even for a long path."""
    widget = create_label(text, role, wrap=True)
    widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    widget.setMinimumWidth(1)
    return widget
