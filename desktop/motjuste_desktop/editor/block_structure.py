"""Store list items and table cells in a document's block formats, where they follow edits.

`QTextList` is not used: adding an item to one invalidates every block from its first to its last.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from PySide6.QtGui import QTextBlock, QTextCursor, QTextDocument, QTextFormat

from motjuste.documents.paragraph_structure import ListSequence, ParagraphStructure
from motjuste_desktop.editor.text_formats import LIST_DEPTH_PROPERTY, is_heading

_COLUMN_NUMBER_PROPERTY = QTextFormat.Property.UserProperty + 3
_SEQUENCE_ID_PROPERTY = QTextFormat.Property.UserProperty + 4


class BlockStructure:
    """The lists and the cells of one document. List items are renumbered after each edit."""

    def __init__(self, content: QTextDocument) -> None:
        self.is_empty = True
        self._content = content
        # Indexed by sequence id. The id 0 is that of a block outside any list.
        self._sequences: list[ListSequence | None] = [None]
        self._sequence_id_by_block: list[int] = []
        self._label_cache: dict[int, str] = {}

    def load_paragraphs(
        self, block_texts: Sequence[str], paragraphs: Sequence[ParagraphStructure]
    ) -> Iterator[None]:
        """Format the blocks of `paragraphs`, yielding after each paragraph."""
        if not paragraphs:
            return
        self.is_empty = False
        self._sequences = list(dict.fromkeys([None, *(item.list_sequence for item in paragraphs)]))
        self._sequence_id_by_block = [0] * len(block_texts)
        id_by_sequence = {sequence: index for index, sequence in enumerate(self._sequences)}
        block_ends = list(accumulate(map(len, block_texts)))
        for start, end, sequence, column_number in paragraphs:
            first_number = bisect_right(block_ends, start)
            self._sequence_id_by_block[first_number] = id_by_sequence[sequence]
            for number in range(first_number, bisect_right(block_ends, end) + 1):
                cursor = QTextCursor(self._content.findBlockByNumber(number))
                _set_property(cursor, _COLUMN_NUMBER_PROPERTY, column_number)
                _set_property(cursor, _SEQUENCE_ID_PROPERTY, self._sequence_id_by_block[number])
                # A numbered heading stays at the margin.
                if sequence and sequence.depth and not is_heading(cursor.charFormat()):
                    _set_property(cursor, LIST_DEPTH_PROPERTY, sequence.depth)
            yield

    def sync_blocks(self, start: int, stop: int, new_count: int) -> None:
        """Record that an edit replaced the blocks from `start` to `stop` by `new_count` blocks."""
        if self.is_empty:
            return
        blocks = map(self._content.findBlockByNumber, range(start, start + new_count))
        sequence_ids = [block.blockFormat().intProperty(_SEQUENCE_ID_PROPERTY) for block in blocks]
        if sequence_ids != self._sequence_id_by_block[start:stop]:
            self._sequence_id_by_block[start:stop] = sequence_ids
            self._label_cache.clear()

    def format_label(self, block: QTextBlock) -> str:
        """Return the bullet or the number of `block`, or "" if it is not a list item."""
        number, sequence_ids = block.blockNumber(), self._sequence_id_by_block
        if self.is_empty or not (sequence := self._sequences[sequence_ids[number]]):
            return ""
        if number not in self._label_cache:
            item_index = sequence_ids[:number].count(sequence_ids[number])
            self._label_cache[number] = sequence.format_label(item_index)
        return self._label_cache[number]


def get_column_number(block: QTextBlock) -> int:
    """Return the table column of `block`, counted from 1, or 0 outside a table."""
    return block.blockFormat().intProperty(_COLUMN_NUMBER_PROPERTY)


def remove_from_list(cursor: QTextCursor) -> None:
    """Remove the bullet or the number of the block at `cursor`."""
    _set_property(cursor, _SEQUENCE_ID_PROPERTY, 0)


def _set_property(cursor: QTextCursor, property_id: int, value: int) -> None:
    block_format = cursor.blockFormat()
    if block_format.intProperty(property_id) != value:
        block_format.setProperty(property_id, value)
        cursor.setBlockFormat(block_format)
