"""Split a text into rows that show the original beside its normalisation."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from motjuste.review.word import ReviewWord
from motjuste.review.word_index import ReviewWordIndex
from motjuste.text.edits import Span

# A row is laid out as a whole, and its two sides lose their alignment as it gets longer.
_MAX_ROW_LENGTH = 800
_LINE_END = re.compile(r"(?<![-\u2010¬⸗\u00ad])[\n\u2028]")
_FALLBACK_ROW_ENDS = [re.compile(end) for end in (r"\n", r"[.!?…]\s+(?=\w)", r"[;:,]\s+", r"\s+")]


class RowSide(NamedTuple):
    """A row's original or normalised text, and the spans of its reviewed words in that text."""

    text: str
    spans: dict[ReviewWord, Span]


class AlignedRow(NamedTuple):
    """One row of the review: `sides` holds its original side, then its normalised side.

    `start` and `end` are offsets in the whole original text.
    """

    start: int
    end: int
    sides: tuple[RowSide, RowSide]

    def get_word_span(self, side: int, word: ReviewWord) -> Span:
        """Return the span of `word` in `sides[side]`, even if it is not under review."""
        spans = self.sides[side].spans
        if word in spans:
            return spans[word]
        shift = -self.start
        for other, (_, end) in spans.items():
            if other.end <= word.start:
                shift = end - other.end
        return Span(word.start + shift, word.end + shift)

    def to_text_offset(self, side: int, offset: int) -> int:
        """Convert an `offset` in `sides[side]` to an offset in the whole original text."""
        text_offset = self.start + offset
        for word, (start, end) in self.sides[side].spans.items():
            if offset >= start:
                text_offset = word.end + offset - end if offset >= end else word.start
        return text_offset


class AlignedRows:
    """The rows of a text, built on access. A row is a line, or some sentences of a long line."""

    def __init__(self, text: str, words: ReviewWordIndex) -> None:
        self._text, self._words = text, words
        self._row_boundaries = [0, self._find_row_end(0)]
        while self._row_boundaries[-1] < len(text):
            self._row_boundaries.append(self._find_row_end(self._row_boundaries[-1]))

    def __len__(self) -> int:
        return len(self._row_boundaries) - 1

    def get_row_index(self, offset: int) -> int:
        """Return the index of the row that contains `offset` of the original text."""
        return bisect_right(self._row_boundaries, offset) - 1

    def __getitem__(self, index: int) -> AlignedRow:
        start, end = self._row_boundaries[index], self._row_boundaries[index + 1]
        original_spans, normalised_spans = {}, {}
        normalised_text, copied_end = "", start
        for word in self._words.find_overlapping(start, end):
            original_spans[word] = Span(word.start - start, word.end - start)
            normalised_text += self._text[copied_end : word.start]
            # A word that the user adds may span two rows; its spelling is shown in the first.
            spelling = word.spelling if word.start >= start else ""
            normalised_spans[word] = Span(
                len(normalised_text), len(normalised_text) + len(spelling)
            )
            normalised_text, copied_end = normalised_text + spelling, word.end
        normalised_text += self._text[copied_end:end]
        return AlignedRow(
            start,
            end,
            (
                RowSide(self._text[start:end], original_spans),
                RowSide(normalised_text, normalised_spans),
            ),
        )

    def _iter_row_ends(self, pattern: re.Pattern[str], start: int, limit: int) -> Iterator[int]:
        """Yield the end offset of each match of `pattern` that does not split a reviewed word."""
        for match in pattern.finditer(self._text, start, limit):
            if all(word.end <= match.end() for word in self._words.find_overlapping(*match.span())):
                yield match.end()

    def _find_row_end(self, start: int) -> int:
        limit = start + _MAX_ROW_LENGTH
        if end := next(self._iter_row_ends(_LINE_END, start, limit), None):
            return end
        if limit >= len(self._text):
            return len(self._text)
        for pattern in _FALLBACK_ROW_ENDS:
            if end := max(self._iter_row_ends(pattern, start, limit), default=None):
                return end
        return max([limit, *(word.end for word in self._words.find_overlapping(limit - 1, limit))])
