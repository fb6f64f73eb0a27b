"""The running text around a token, as a concordance shows it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from motjuste.annotation.source import AnnotationSource
from motjuste.annotation.tokens import TokenColumns
from motjuste.documents.tei.annotations import UNANNOTATED_MARK
from motjuste.text.edits import Edit, apply_edits, override_edits


class ContextText:
    """The text of `source` without its forme work, editorial matter and deleted notes.

    Words that are broken across lines are joined.
    """

    def __init__(self, source: AnnotationSource, token_columns: TokenColumns) -> None:
        text, deletions = source.text, list[Edit]()
        for start, end in sorted([*source.get_mark_spans(UNANNOTATED_MARK), *source.deleted_notes]):
            # The whitespace between two passages would use up the width of a context.
            if deletions and not text[deletions[-1].end : start].strip():
                start = deletions.pop().start
            deletions.append(Edit(start, end, ""))
        edits = override_edits(_iter_word_joins(text, token_columns), deletions)
        self._text = apply_edits(text, edits)
        self._edit_ends = [edit.end for edit in edits]
        self._shifts = [0, *accumulate(len(edit.text) - edit.end + edit.start for edit in edits)]

    def get_context(self, start: int, end: int, width: int) -> tuple[str, str]:
        """Return up to `width` characters on one line before `start`, and after `end`."""
        start, end = self._map_offset(start), self._map_offset(end)
        sides = self._text[max(0, start - width) : start], self._text[end : end + width]
        left, right = (side.split() for side in sides)
        # Drop a word that `width` may have truncated.
        left = left[1:] if start > width and len(left) > 1 else left
        right = right[:-1] if end + width < len(self._text) and len(right) > 1 else right
        return " ".join(left), " ".join(right)

    def _map_offset(self, offset: int) -> int:
        return offset + self._shifts[bisect_right(self._edit_ends, offset)]


def _iter_word_joins(text: str, token_columns: TokenColumns) -> Iterator[Edit]:
    """Yield an edit that puts on one line each token that contains a line feed."""
    analyses, starts, ends, analysis_indices, *_ = token_columns
    offsets = [match.start() for match in re.finditer("\n", text)]
    has_line_feed = np.searchsorted(offsets, starts) < np.searchsorted(offsets, ends)
    for index in np.flatnonzero(has_line_feed).tolist():
        yield Edit(int(starts[index]), int(ends[index]), analyses[analysis_indices[index]].form)
