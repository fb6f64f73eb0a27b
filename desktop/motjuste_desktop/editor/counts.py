"""Word and character counts ("signes, espaces comprises"), as publishers define them."""

import re
from typing import NamedTuple
from unicodedata import normalize

from motjuste.documents import BOUNDARY, LINE_BREAK

# A word lies between spaces and has a letter or a digit: "l’eau" is one word, and "«" is none.
_WORD_PATTERN = re.compile(r"[^\W_]\S*")
_NOT_COUNTED = -1
_MAX_CHARACTERS_PER_BATCH = 200_000
# The fixed cost of counting one block, even an empty one, expressed in characters.
_BLOCK_OVERHEAD_CHARACTERS = 40


class TextCounts(NamedTuple):
    """The number of words in a text, and of characters including spaces."""

    word_count: int
    character_count: int


def count_text(text: str) -> TextCounts:
    """Count the words and characters of `text`, after NFC composition and without line ends."""
    line_end_count = sum(map(text.count, ("\n", LINE_BREAK, BOUNDARY)))
    return TextCounts(
        len(_WORD_PATTERN.findall(text)), len(normalize("NFC", text)) - line_end_count
    )


class BlockCountCache:
    """Cached counts for each block, so that an edit or a long selection recounts very little."""

    def __init__(self) -> None:
        self._word_counts: list[int] = []
        self._character_counts: list[int] = []

    def invalidate_blocks(self, start: int, stop: int, new_block_count: int) -> None:
        """Replace the counts of blocks `start:stop` by `new_block_count` uncounted entries."""
        self._word_counts[start:stop] = self._character_counts[start:stop] = [
            _NOT_COUNTED
        ] * new_block_count

    def count_next_batch(self, block_texts: list[str]) -> bool:
        """Count blocks for a few milliseconds, and return whether all are now counted."""
        index = batch_cost = 0
        while batch_cost < _MAX_CHARACTERS_PER_BATCH:
            try:
                index = self._word_counts.index(_NOT_COUNTED, index)
            except ValueError:
                return True
            self._word_counts[index], self._character_counts[index] = count_text(block_texts[index])
            batch_cost += len(block_texts[index]) + _BLOCK_OVERHEAD_CHARACTERS
        return False

    def sum_counts(self, start: int = 0, stop: int | None = None) -> TextCounts:
        """Return the total counts of blocks `start:stop`, which must all be counted."""
        return TextCounts(
            sum(self._word_counts[start:stop]), sum(self._character_counts[start:stop])
        )
