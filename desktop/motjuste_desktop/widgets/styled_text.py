"""Styled text without markup, since a user's sentence can contain any character."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPainter,
    QPalette,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)

SegmentStyle = Literal["plain", "strong", "muted", "marked", "target"]
_BOLD_STYLES = ("strong", "marked")
_COLOUR_ROLE_BY_STYLE = {
    "muted": QPalette.ColorRole.PlaceholderText,
    "marked": QPalette.ColorRole.Accent,
}
_LEFT_ALIGNED_FLAGS = Qt.TextFlag.TextSingleLine.value
_RIGHT_ALIGNED_FLAGS = _LEFT_ALIGNED_FLAGS | Qt.AlignmentFlag.AlignRight.value


class StyledSegment(NamedTuple):
    """A run of text in a single style."""

    text: str
    style: SegmentStyle = "plain"


StyledText = str | list[StyledSegment]


def to_segments(text: StyledText) -> list[StyledSegment]:
    """Return the segments of `text`. A string is one plain segment."""
    return [StyledSegment(text)] if isinstance(text, str) else text


def to_plain_text(text: StyledText) -> str:
    """Return `text` without its styles."""
    return "".join(segment.text for segment in to_segments(text))


def create_bold_font(font: QFont) -> QFont:
    """Return a demi-bold copy of `font`."""
    font = QFont(font)
    font.setWeight(QFont.Weight.DemiBold)
    return font


def _get_text_colour(style: SegmentStyle, palette: QPalette) -> QColor:
    return palette.color(_COLOUR_ROLE_BY_STYLE.get(style, QPalette.ColorRole.Text))


def draw_styled_line(
    painter: QPainter, text: StyledText, rect: QRect, palette: QPalette, align_right: bool = False
) -> None:
    """Draw `text` on one line of `rect`, which is faster than laying out a document.

    With `align_right`, the text is elided on the left.
    """
    font = painter.font()
    elide_mode = Qt.TextElideMode.ElideLeft if align_right else Qt.TextElideMode.ElideRight
    for segment in to_segments(text):
        painter.setPen(_get_text_colour(segment.style, palette))
        if segment.style in _BOLD_STYLES:
            painter.setFont(create_bold_font(font))
        elided_text = painter.fontMetrics().elidedText(segment.text, elide_mode, rect.width())
        rect.setLeft(
            painter.drawText(
                rect, _RIGHT_ALIGNED_FLAGS if align_right else _LEFT_ALIGNED_FLAGS, elided_text
            ).right()
            + 1
        )
        if segment.style in _BOLD_STYLES:
            painter.setFont(font)
        if elided_text != segment.text:
            return


def set_styled_text(document: QTextDocument, text: StyledText, palette: QPalette) -> None:
    """Replace the content of `document` by `text`, in the colours of `palette`."""
    document.clear()
    cursor = QTextCursor(document)
    for segment in to_segments(text):
        text_format = QTextCharFormat()
        text_format.setForeground(_get_text_colour(segment.style, palette))
        if segment.style in _BOLD_STYLES:
            text_format.setFontWeight(QFont.Weight.DemiBold)
        if segment.style == "target":
            text_format.setBackground(palette.midlight())
        cursor.insertText(segment.text, text_format)
