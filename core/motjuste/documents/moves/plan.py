"""Compute the edits that delete each moved passage, and mark where it is pasted."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import accumulate
from math import inf
from typing import NamedTuple

from motjuste.documents.document import BOUNDARY
from motjuste.text.edits import Edit, Span, apply_edits

# A noncharacter, which stands for a pasted passage in the text of an edit.
PLACEHOLDER = "\ufdd0"
# At the edge of the text, a slice is "", which is in any string.
PARAGRAPH_EDGES = "\n" + BOUNDARY


class PassageMove(NamedTuple):
    """The span of a passage in the old text, and in the new text, where it may be reworded."""

    source: Span
    destination: Span


def compute_edits_around_moves(
    old_text: str,
    new_text: str,
    moves: Sequence[PassageMove],
    compute_edits: Callable[[str, str], Iterable[Edit]],
    max_newline_count: int = 1,
    bare_indices: Collection[int] = (),
) -> list[Edit]:
    """Return the edits that give `new_text`, with a PLACEHOLDER for each move's destination.

    `compute_edits` compares the texts without the moved passages, so their words match nothing.
    A paragraph is cut and pasted with up to `max_newline_count` newlines. The placeholders of the
    moves at `bare_indices` are written without theirs.
    """
    cuts = _add_separators(old_text, sorted(move.source for move in moves), max_newline_count)
    pastes = _add_separators(new_text, [move.destination for move in moves], max_newline_count)
    old_rest, new_rest = (
        apply_edits(text, (Edit(*span, "") for span in spans))
        for text, spans in ((old_text, cuts), (new_text, pastes))
    )
    insertions, removed_length = [], 0
    for index, ((start, end), (_, destination)) in enumerate(zip(pastes, moves, strict=True)):
        text = new_text[start : destination.start] + PLACEHOLDER + new_text[destination.end : end]
        text = PLACEHOLDER if index in bare_indices else text
        insertions.append(Edit(start - removed_length, start - removed_length, text))
        removed_length += end - start
    edits = _compose_insertions(list(compute_edits(old_rest, new_rest)), insertions)
    return sorted(_restore_cuts(list(edits), cuts), key=lambda edit: (edit.start, edit.end))


def is_at_paragraph_start(text: str, offset: int) -> bool:
    """Return whether `offset` is the start of a paragraph of `text`."""
    return text[offset - 1 : offset] in PARAGRAPH_EDGES


def is_at_paragraph_end(text: str, offset: int) -> bool:
    """Return whether `offset` is the end of a paragraph of `text`."""
    return text[offset : offset + 1] in PARAGRAPH_EDGES


def _add_separators(text: str, spans: Sequence[Span], max_newline_count: int) -> list[Span]:
    """Extend each of the sorted `spans` over the newlines or the space that go with it."""
    extended: list[Span] = []
    for start, end in spans:
        min_start = extended[-1].end if extended else 0
        if is_at_paragraph_start(text, start) and is_at_paragraph_end(text, end):
            before, after = (
                text[max(0, start - max_newline_count) : start],
                text[end : end + max_newline_count],
            )
            before_count = len(before) - len(before.rstrip("\n"))
            after_count = len(after) - len(after.lstrip("\n"))
            # The last line of a stanza leaves the blank line behind.
            if after_count and not 0 < before_count < after_count:
                end += after_count
            else:
                start = max(min_start, start - before_count)
        elif text.startswith(" ", end) and not text[start - 1 : start].strip():
            end += 1
        elif text[start - 1 : start] == " ":
            start = max(min_start, start - 1)
        extended.append(Span(start, end))
    return extended


def _compose_insertions(edits: list[Edit], insertions: list[Edit]) -> Iterator[Edit]:
    """Yield edits with the effect of `edits`, then of `insertions` into their result."""
    pending, shift = insertions[::-1], 0

    def absorb_insertions(edit: Edit) -> Edit:
        parts, position = [], 0
        while pending and (offset := pending[-1].start - shift - edit.start) <= len(edit.text):
            parts += [edit.text[position:offset], pending.pop().text]
            position = offset
        return Edit(edit.start, edit.end, "".join(parts) + edit.text[position:])

    def take_insertions_before(end: float) -> Iterator[Edit]:
        while pending and (start := pending[-1].start - shift) < end:
            yield absorb_insertions(Edit(start, start, ""))

    for edit in edits:
        yield from take_insertions_before(edit.start)
        yield absorb_insertions(edit)
        shift += len(edit.text) - edit.end + edit.start
    yield from take_insertions_before(inf)


def _restore_cuts(edits: list[Edit], cuts: list[Span]) -> Iterator[Edit]:
    """Yield `edits`, whose offsets count without the `cuts`, and one deletion for each cut."""
    lengths = [0, *accumulate(end - start for start, end in cuts)]
    offsets = [cut.start - length for cut, length in zip(cuts, lengths, strict=False)]
    for edit in edits:
        last = bisect_left(offsets, edit.end)
        first = min(last, bisect_right(offsets, edit.start))
        start, text = edit.start + lengths[first], edit.text
        for cut in cuts[first:last]:
            yield from [Edit(start, cut.start, text)] if start < cut.start else []
            start, text = cut.end, ""
        yield Edit(start, edit.end + lengths[last], text)
    yield from (Edit(*cut, "") for cut in cuts)
