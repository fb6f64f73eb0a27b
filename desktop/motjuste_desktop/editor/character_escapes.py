"""Reversible one-for-one escapes for the characters that Qt would alter.

The original character is stored in the replacement's character format, so it survives undo.
"""

import re
from collections.abc import Iterator

from PySide6.QtGui import QTextBlock, QTextCharFormat, QTextCursor, QTextDocument, QTextFormat

from motjuste.documents import BOUNDARY

ORIGINAL_CHARACTER_PROPERTY = QTextFormat.Property.UserProperty + 1
# Qt lays out a whole block again at each key press, so a very long paragraph is split into several
# blocks. The end of each replaces a space.
SOFT_BREAK = " "
MAX_BLOCK_LENGTH = 10_000
# Qt would turn the first three into plain line ends, and take the last two for byte order marks.
_ESCAPE_BY_CHARACTER = {
    "\r": "\u2028",
    "\ufdd0": "\ufffd",
    "\ufdd1": "\ufffd",
    "\ufffe": "\ufffd",
    "\ufeff": "\u2060",
}
_NEEDS_ESCAPE_PATTERN = re.compile(f"([{''.join(_ESCAPE_BY_CHARACTER)}{BOUNDARY}])")
_ESCAPE_PATTERN = re.compile(f"([{''.join(_ESCAPE_BY_CHARACTER.values())}])")
_SPECIAL_TERMINATORS = BOUNDARY, SOFT_BREAK
# Only a document with this property has blocks whose end is not a line end.
_HAS_SPECIAL_TERMINATORS_PROPERTY = "has_endings"


def count_utf16_units(text: str) -> int:
    """Return the length of `text` in UTF-16 code units, the unit of Qt's positions."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def insert_escaped_text(cursor: QTextCursor, text: str, text_format: QTextCharFormat) -> None:
    """Insert `text` at `cursor`, escaping characters and splitting very long paragraphs."""
    for index, part in enumerate(_NEEDS_ESCAPE_PATTERN.split(text)):
        if index % 2:
            _insert_escape(cursor, part, text_format)
            continue
        start = 0
        for break_offset in _find_soft_breaks(part, cursor.positionInBlock()):
            cursor.insertText(part[start:break_offset], text_format)
            _insert_escape(cursor, SOFT_BREAK, text_format)
            start = break_offset + 1
        cursor.insertText(part[start:], text_format)


def _insert_escape(cursor: QTextCursor, character: str, text_format: QTextCharFormat) -> None:
    if character in _SPECIAL_TERMINATORS:
        cursor.document().setProperty(_HAS_SPECIAL_TERMINATORS_PROPERTY, True)
    escape_format = QTextCharFormat(text_format)
    escape_format.setProperty(ORIGINAL_CHARACTER_PROPERTY, ord(character))
    cursor.insertText(_ESCAPE_BY_CHARACTER.get(character, "\n"), escape_format)


def _find_soft_breaks(text: str, column: int) -> Iterator[int]:
    """Yield the offset of the first space past `MAX_BLOCK_LENGTH` in each block of `text`.

    `text` starts at `column` of its first block.
    """
    block_start = -column
    while (space_offset := text.find(SOFT_BREAK, max(0, block_start + MAX_BLOCK_LENGTH))) >= 0:
        line_end = text.rfind("\n", max(0, block_start), space_offset)
        if line_end < 0:
            yield space_offset
        block_start = (space_offset if line_end < 0 else line_end) + 1


def join_soft_breaks(block_texts: list[str]) -> list[str]:
    """Join the block texts that a `SOFT_BREAK` separates, giving one string per paragraph."""
    paragraphs, start = [], 0
    for end, block_text in enumerate(block_texts, 1):
        if block_text[-1] != SOFT_BREAK:
            paragraphs.append("".join(block_texts[start:end]))
            start = end
    return paragraphs


def get_block_terminator(block: QTextBlock) -> str:
    """Return the character that ends `block`: a newline, `BOUNDARY` or `SOFT_BREAK`.

    Qt stores that character's format with the next block.
    """
    next_block = block.next()
    original = (
        chr(next_block.charFormat().intProperty(ORIGINAL_CHARACTER_PROPERTY))
        if next_block.isValid()
        else ""
    )
    return original if original in _SPECIAL_TERMINATORS else "\n"


def split_block_texts(document: QTextDocument, start: int, raw_text: str) -> list[str]:
    """Unescape `raw_text`, read at position `start`, and split it into terminated blocks."""
    lines = unescape_text(document, start, raw_text).split("\u2029")
    if not document.property(_HAS_SPECIAL_TERMINATORS_PROPERTY):
        return [line + "\n" for line in lines]
    block = document.findBlock(start)
    for index in range(len(lines)):
        lines[index] += get_block_terminator(block)
        block = block.next()
    return lines


def unescape_text(document: QTextDocument, start: int, raw_text: str) -> str:
    """Unescape `raw_text`, read at position `start`. Qt's block separators are unchanged."""
    if not any(escape in raw_text for escape in _ESCAPE_BY_CHARACTER.values()):
        return raw_text
    parts, cursor = _ESCAPE_PATTERN.split(raw_text), QTextCursor(document)
    for index in range(1, len(parts), 2):
        start += count_utf16_units(parts[index - 1]) + 1
        cursor.setPosition(start)
        original = chr(cursor.charFormat().intProperty(ORIGINAL_CHARACTER_PROPERTY))
        if _ESCAPE_BY_CHARACTER.get(original) == parts[index]:
            parts[index] = original
    return "".join(parts)
