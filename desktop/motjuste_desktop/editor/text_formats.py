"""The formats of headings, bold, italics and notes. Sizes are relative to the editor's font."""

from collections.abc import Iterator
from functools import cache
from math import ceil

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import (
    QFont,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextDocumentLayout

from motjuste.documents import Document
from motjuste_desktop.editor.character_escapes import SOFT_BREAK, get_block_terminator

SIZE_STEP_PROPERTY = QTextFormat.Property.FontSizeAdjustment
_HEADING_PROPERTY = QTextFormat.Property.UserProperty + 2
LIST_DEPTH_PROPERTY = QTextFormat.Property.UserProperty + 5
_SIZE_STEP_BY_HEADING_LEVEL = {1: 2, 2: 1}
_MAX_RUN_LENGTH = 50_000
PARAGRAPH_SPACING_EMS = 0.45
_SECTION_SPACING_EMS = 1.4
_LIST_INDENT_EMS, _MAX_INDENTED_DEPTH = 1.6, 6


@cache
def get_text_format(
    heading_level: int, is_bold: bool, is_italic: bool, is_note: bool
) -> QTextCharFormat:
    """Return the cached character format of a style. `heading_level` is 0 for body text."""
    text_format = QTextCharFormat()
    if heading_level:
        text_format.setProperty(_HEADING_PROPERTY, heading_level)
    if heading_level or is_bold:
        text_format.setFontWeight(QFont.Weight.Bold)
    if is_italic:
        text_format.setFontItalic(True)
    size_step = -1 if is_note else _SIZE_STEP_BY_HEADING_LEVEL.get(heading_level)
    if size_step:
        text_format.setProperty(SIZE_STEP_PROPERTY, size_step)
    return text_format


def is_heading(text_format: QTextCharFormat) -> bool:
    """Return whether `text_format` is the format of a heading."""
    return get_heading_level(text_format) > 0


def get_heading_level(text_format: QTextCharFormat) -> int:
    """Return the heading level of `text_format`, or 0 for body text."""
    return text_format.intProperty(_HEADING_PROPERTY)


def get_indent_ems(block: QTextBlock) -> float:
    """Return the left indent of `block` in ems, which is 0 outside a nested list."""
    depth = block.blockFormat().intProperty(LIST_DEPTH_PROPERTY)
    return _LIST_INDENT_EMS * min(depth, _MAX_INDENTED_DEPTH)


class ParagraphSpacingLayout(QPlainTextDocumentLayout):
    """A plain text layout that adds vertical space between paragraphs, and indents nested lists."""

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        # By block number: the space below and the indent, in pixels. Qt asks for the rectangle of
        # each visible block several times for one keystroke.
        self._margins_by_block: dict[int, tuple[int, int]] = {}

    def documentChanged(self, position: int, removed_count: int, added_count: int, /) -> None:
        """Discard the cached margins, after an edit or a change of font."""
        self._margins_by_block.clear()
        super().documentChanged(position, removed_count, added_count)

    def blockBoundingRect(self, block: QTextBlock, /) -> QRectF:
        """Lay `block` out, and return its rectangle, including the space below it."""
        if (number := block.blockNumber()) not in self._margins_by_block:
            em = self.document().defaultFont().pixelSize()
            self._margins_by_block[number] = (
                round(em * self.get_spacing_after_ems(block)),
                round(em * get_indent_ems(block)),
            )
        spacing, indent = self._margins_by_block[number]
        rect = super().blockBoundingRect(block)
        if indent and block.layout().lineAt(0).x() == self.document().documentMargin():
            self._indent_lines(block, indent)
            rect = super().blockBoundingRect(block)
        return rect.adjusted(0, 0, 0, spacing)

    def _indent_lines(self, block: QTextBlock, indent: int) -> None:
        """Break `block` into lines again: Qt's plain text layout ignores a block's margins."""
        layout = block.layout()
        first_line, old_line_count = layout.lineAt(0), layout.lineCount()
        x, y, width = first_line.x() + indent, 0.0, first_line.width() - indent
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLeadingIncluded(True)
            line.setLineWidth(width)
            line.setPosition(QPointF(x, y))
            y += line.height() + min(0, ceil(line.leading()))
        layout.endLayout()
        if layout.lineCount() != old_line_count:
            block.setLineCount(layout.lineCount())
            self.documentSizeChanged.emit(self.documentSize())

    def get_spacing_after_ems(self, block: QTextBlock) -> float:
        """Return the space below `block` in ems. A blank line needs none below it."""
        has_spacing = block.length() > 1 and block.next().isValid()
        return (
            PARAGRAPH_SPACING_EMS
            if has_spacing and get_block_terminator(block) != SOFT_BREAK
            else 0
        )


class OfficeLayout(ParagraphSpacingLayout):
    """The layout of a DOCX or an ODT, in which every line end is a paragraph's end."""

    def get_spacing_after_ems(self, block: QTextBlock) -> float:
        """Return the space below `block` in ems, which is larger before a heading or the notes."""
        if not (next_block := block.next()).isValid() or get_block_terminator(block) == SOFT_BREAK:
            return 0
        block_format, next_format = (
            QTextCursor(block).charFormat(),
            QTextCursor(next_block).charFormat(),
        )
        starts_section = is_heading(next_format) or (
            _is_note(next_format) and not _is_note(block_format)
        )
        return _SECTION_SPACING_EMS if starts_section else PARAGRAPH_SPACING_EMS


def _is_note(text_format: QTextCharFormat) -> bool:
    return text_format.intProperty(SIZE_STEP_PROPERTY) < 0


def iterate_format_runs(source: Document) -> Iterator[tuple[str, QTextCharFormat]]:
    """Yield the whole text as (text, format) runs, each short enough to insert quickly."""
    text, offset, plain_format = source.text, 0, QTextCharFormat()

    def split_range(start: int, end: int) -> Iterator[str]:
        return (text[i : min(i + _MAX_RUN_LENGTH, end)] for i in range(start, end, _MAX_RUN_LENGTH))

    for style in source.get_styled_spans():
        yield from ((chunk, plain_format) for chunk in split_range(offset, style.start))
        yield text[style.start : style.end], get_text_format(*style[2:])
        offset = style.end
    yield from ((chunk, plain_format) for chunk in split_range(offset, len(text)))
