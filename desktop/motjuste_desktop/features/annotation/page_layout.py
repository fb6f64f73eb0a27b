"""Table columns and layouts shared by the pages of the annotation window."""

import re
from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from motjuste.annotation.tokens import collapse_whitespace
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_frame
from motjuste_desktop.widgets.layouts import create_row
from motjuste_desktop.widgets.pages import PlaceholderStack
from motjuste_desktop.widgets.styled_text import StyledSegment
from motjuste_desktop.widgets.table import TableColumn

_NO_SPACE_BEFORE_PATTERN = re.compile(r"[,.]|-\w")


def create_reference_column(get_reference: Callable[[Any], str]) -> TableColumn:
    """Create the column that shows the reference of each record."""
    return TableColumn(
        tr("Reference"),
        lambda record: [StyledSegment(get_reference(record), "muted")],
        14,
    )


def create_context_columns(get_context: Callable[[Any], tuple[str, str, str]]) -> list[TableColumn]:
    """Create the two columns of a keyword-in-context table.

    `get_context` returns a record's left context, keyword and right context.
    """

    def format_keyword(record: Any) -> list[StyledSegment]:
        _, word, right_context = get_context(record)
        separator = "" if _NO_SPACE_BEFORE_PATTERN.match(right_context) else " "
        return [
            StyledSegment(collapse_whitespace(word), "marked"),
            StyledSegment(separator + collapse_whitespace(right_context)),
        ]

    return [
        TableColumn(
            tr("Before"),
            lambda record: collapse_whitespace(get_context(record)[0]),
            align_right=True,
        ),
        TableColumn(tr("Word, and after"), format_keyword),
    ]


def set_filled_and_focus(page: PlaceholderStack, is_filled: bool) -> None:
    """Show the content or the placeholder of `page`, and focus content that has just appeared.

    An empty page has no widget that could have held the keyboard focus.
    """
    was_empty_and_visible = page.isVisible() and not page.is_content_visible
    page.set_content_visible(is_filled)
    if is_filled and was_empty_and_visible:
        page.setFocus()


def create_page_frame(layout: QLayout) -> QWidget:
    """Wrap `layout` in a frame with the page background and margins."""
    page_frame = create_frame("page")
    page_frame.setLayout(layout)
    layout.setContentsMargins(20, 12, 20, 10)
    return page_frame


def create_split_layout(layout: QLayout, side_panel: QWidget) -> QLayout:
    """Lay out `layout` in a page frame, with the `side_panel` that edits it on the right."""
    page_frame = create_page_frame(layout)
    return create_row(page_frame, side_panel, stretch=page_frame, spacing=0)
