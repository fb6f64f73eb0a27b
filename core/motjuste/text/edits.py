"""Spans and edits, counted in code points."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Span(NamedTuple):
    """The half-open range text[start:end], in code points."""

    start: int
    end: int


@dataclass(frozen=True, slots=True, order=True)
class Edit:
    """Replace text[start:end] by `text`."""

    start: int
    end: int
    text: str

    def shift_by(self, offset: int) -> "Edit":
        """Return a copy of this edit moved by `offset` code points."""
        return Edit(self.start + offset, self.end + offset, self.text)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Return `text` with `edits` applied. They may be in any order, but must not overlap."""
    parts = []
    position = 0
    for edit in sorted(edits):
        if not position <= edit.start <= edit.end <= len(text):
            raise ValueError(
                f"edit {edit.start}:{edit.end} overlaps another edit "
                f"or is out of range for a text of length {len(text)}"
            )
        parts += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*parts, text[position:]])


def has_overlap(spans: Sequence[Span], start: int, end: int) -> bool:
    """Return whether start:end shares a character with one of the sorted `spans`."""
    index = bisect_right(spans, start, key=lambda span: span.end)
    return index < len(spans) and spans[index].start < end


def override_edits(edits: Iterable[Edit], overrides: Sequence[Edit]) -> list[Edit]:
    """Return `overrides` and the `edits` that overlap none of them, sorted."""
    spans = sorted(Span(edit.start, edit.end) for edit in overrides)
    return sorted([*overrides, *(e for e in edits if not has_overlap(spans, e.start, e.end))])


def apply_edits_within(text: str, span: Span, edits: Iterable[Edit]) -> str:
    """Return the `span` of `text` with `edits`, which lie inside it and count from the start."""
    return apply_edits(text[span.start : span.end], (edit.shift_by(-span.start) for edit in edits))


def group_overlapping(
    first_edits: Sequence[Edit], second_edits: Sequence[Edit]
) -> Iterator[tuple[Span, list[int], list[int]]]:
    """Yield each maximal span of overlapping edits, with their indices in each sequence."""
    entries = sorted(
        (edit.start, edit.end, side, index)
        for side, edits in enumerate((first_edits, second_edits))
        for index, edit in enumerate(edits)
    )
    position = 0
    while position < len(entries):
        start, end, side, index = entries[position]
        indices: tuple[list[int], list[int]] = [], []
        indices[side].append(index)
        position += 1
        while position < len(entries) and entries[position][0] < end:
            _, entry_end, side, index = entries[position]
            indices[side].append(index)
            end, position = max(end, entry_end), position + 1
        yield Span(start, end), *indices
