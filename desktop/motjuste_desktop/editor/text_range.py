"""The only conversion between Python strings and Qt documents.

Qt counts positions in UTF-16 units, and core counts offsets in code points: "😀" is two and one.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtGui import QTextBlock, QTextCharFormat, QTextCursor, QTextDocument

from motjuste.documents import BOUNDARY
from motjuste.storage.recovery import join_terminated_paragraphs
from motjuste.text.edits import Edit, Span
from motjuste_desktop.editor.character_escapes import (
    ORIGINAL_CHARACTER_PROPERTY,
    count_utf16_units,
    insert_escaped_text,
    split_block_texts,
    unescape_text,
)
from motjuste_desktop.editor.text_formats import OfficeLayout

_BLANK_LINE_PATTERN = re.compile(r"\n\s*\n")
_PARAGRAPH_END_PATTERN = re.compile(f"[\n{BOUNDARY}]")
_MAX_CONTEXT_LENGTH = 1000


def create_cursor(document: QTextDocument, start: int, end: int) -> QTextCursor:
    """Return a cursor that selects `document` from Qt position `start` to `end`."""
    cursor = QTextCursor(document)
    cursor.setPosition(start)
    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
    return cursor


def replace_selection(
    cursor: QTextCursor, text: str, text_format: QTextCharFormat | None = None
) -> None:
    """Replace the selection of `cursor` by exactly `text`, as one undo step."""
    if text_format is None:
        # As in a word processor, a replacement takes the format of the first replaced character.
        start = cursor.selectionStart()
        text_format = create_cursor(
            cursor.document(), start, start + cursor.hasSelection()
        ).charFormat()
        text_format.clearProperty(ORIGINAL_CHARACTER_PROPERTY)
    cursor.beginEditBlock()
    cursor.removeSelectedText()
    insert_escaped_text(cursor, text, text_format)
    # Changes nothing, but Qt would otherwise add what is typed next to this undo step.
    cursor.setBlockFormat(cursor.blockFormat())
    cursor.endEditBlock()


def get_selected_text(cursor: QTextCursor) -> str:
    """Return the selected text, with its original characters and line ends."""
    return join_terminated_paragraphs(_get_selected_block_texts(cursor))


def get_block_texts(first_block: QTextBlock, last_block: QTextBlock) -> list[str]:
    """Return the text of each block from `first_block` to `last_block`, with its terminator."""
    end = last_block.position() + last_block.length() - 1
    return _get_selected_block_texts(
        create_cursor(first_block.document(), first_block.position(), end)
    )


def _get_selected_block_texts(cursor: QTextCursor) -> list[str]:
    return split_block_texts(cursor.document(), cursor.selectionStart(), cursor.selectedText())


def find_enclosing_paragraph(document: QTextDocument, text: str, span: Span) -> Span:
    """Return the span of the paragraph that contains `span` in `text`, a part of `document`.

    Only in plain text may a paragraph contain a line end.
    """
    separator_pattern = (
        _PARAGRAPH_END_PATTERN
        if isinstance(document.documentLayout(), OfficeLayout)
        else _BLANK_LINE_PATTERN
    )
    start = max(
        (match.end() for match in separator_pattern.finditer(text, 0, span.start)), default=0
    )
    next_separator = separator_pattern.search(text, span.end)
    return Span(start, next_separator.start() if next_separator else len(text))


@dataclass(frozen=True, slots=True)
class TextRange:
    """The `text` of `document` from Qt position `start`. Valid until the document changes."""

    document: QTextDocument
    start: int
    text: str

    @classmethod
    def from_document(cls, document: QTextDocument) -> "TextRange":
        """Return the range of the whole `document`."""
        return cls.from_blocks(document.firstBlock(), document.lastBlock())

    @classmethod
    def from_block(cls, block: QTextBlock) -> "TextRange":
        """Return the range of `block`: a line of the file, or part of a very long one."""
        document, start = block.document(), block.position()
        return cls(document, start, unescape_text(document, start, block.text()))

    @classmethod
    def from_blocks(cls, first_block: QTextBlock, last_block: QTextBlock) -> "TextRange":
        """Return the range from `first_block` to `last_block` inclusive."""
        return cls(
            first_block.document(),
            first_block.position(),
            join_terminated_paragraphs(get_block_texts(first_block, last_block)),
        )

    @classmethod
    def around_selection(cls, cursor: QTextCursor) -> "TextRange":
        """Return the paragraph of the selection, limited to `_MAX_CONTEXT_LENGTH` on each side."""
        document = cursor.document()
        start_position = max(0, cursor.selectionStart() - _MAX_CONTEXT_LENGTH)
        end_position = min(
            document.characterCount() - 1, cursor.selectionEnd() + _MAX_CONTEXT_LENGTH
        )
        start_position, end_position = (
            _align_to_code_point(document, position) for position in (start_position, end_position)
        )
        context = cls(
            document,
            start_position,
            get_selected_text(create_cursor(document, start_position, end_position)),
        )
        start, end = find_enclosing_paragraph(document, context.text, context.to_span(cursor))
        return cls(document, context.to_position(start), context.text[start:end])

    def to_position(self, offset: int) -> int:
        """Convert a code point `offset` in `text` to a Qt position."""
        return self.start + count_utf16_units(self.text[:offset])

    def to_offset(self, position: int) -> int:
        """Convert a Qt `position` to a code point offset in `text`."""
        prefix_bytes = self.text.encode("utf-16-le", "surrogatepass")[: 2 * (position - self.start)]
        return len(prefix_bytes.decode("utf-16-le", "surrogatepass"))

    def to_span(self, cursor: QTextCursor) -> Span:
        """Convert the selection of `cursor` to a span of `text`."""
        return Span(self.to_offset(cursor.selectionStart()), self.to_offset(cursor.selectionEnd()))

    def select_span(self, span: Span) -> QTextCursor:
        """Return a cursor that selects `span` of `text`."""
        return create_cursor(
            self.document, self.to_position(span.start), self.to_position(span.end)
        )

    def apply_edits(self, edits: Iterable[Edit]) -> None:
        """Apply `edits` as one undo step, in time linear in the length of `text`."""
        positioned_edits = []
        offset, position = 0, self.start
        for edit in sorted(edits):
            start = position + count_utf16_units(self.text[offset : edit.start])
            offset, position = edit.end, start + count_utf16_units(self.text[edit.start : edit.end])
            positioned_edits.append((start, position, edit.text))
        if not positioned_edits:
            return
        # Undo puts the caret back where the step began.
        undo_cursor = create_cursor(self.document, position, position)
        undo_cursor.beginEditBlock()
        for start, end, text in reversed(positioned_edits):
            replace_selection(create_cursor(self.document, start, end), text)
        undo_cursor.endEditBlock()


def _align_to_code_point(document: QTextDocument, position: int) -> int:
    """Move `position` back by one if it is inside a surrogate pair."""
    return position - ("\udc00" <= document.characterAt(position) <= "\udfff")
