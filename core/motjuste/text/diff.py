"""Compute the edits between two texts in nearly linear time, and map offsets across them.

An exact diff is quadratic, so both texts are split at shared substrings until the segments are
short enough for an exact token-level diff.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import median_low

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from motjuste.text.edits import Edit, Span

LETTER_PATTERN = r"[\w\u0300-\u036f]"
_TOKEN = re.compile(f"{LETTER_PATTERN}+|.", re.DOTALL)
_MAX_EXACT_DIFF_AREA = 3000**2
_MAX_EXACT_DIFF_LENGTH = 100_000
_PROBE_LENGTHS = (40, 12)
_PROBE_COUNT = 9


def compute_diff(old: str, new: str) -> list[Edit]:
    """Return sorted, non-adjacent edits from `old` to `new`, each within the changed words."""
    edits: list[Edit] = []
    for edit in _diff_segments(old, new):
        if edits and edits[-1].end == edit.start:
            previous_edit = edits.pop()
            edit = Edit(previous_edit.start, edit.end, previous_edit.text + edit.text)
        edits.append(edit)
    return edits


def _diff_segments(old: str, new: str) -> Iterator[Edit]:
    pending = [(0, old, new)]
    while pending:
        offset, old, new = pending.pop()
        if old == new:
            continue
        min_length, max_length = sorted((len(old), len(new)))
        if min_length * max_length <= _MAX_EXACT_DIFF_AREA and max_length <= _MAX_EXACT_DIFF_LENGTH:
            yield from _diff_tokens(offset, old, new)
        elif min_length < 2:
            yield create_minimal_edit(offset, old, new)
        else:
            old_offset, new_offset = _find_split_offsets(old, new)
            pending += [
                (offset + old_offset, old[old_offset:], new[new_offset:]),
                (offset, old[:old_offset], new[:new_offset]),
            ]


class OffsetMapper:
    """Map spans of an old text to a new text, using the diff between them."""

    def __init__(self, old: str, new: str) -> None:
        self._old_text, self._new_text = old, new
        self._edits = compute_diff(old, new)
        self._edit_ends = [edit.end for edit in self._edits]
        self._shifts = [0, *accumulate(len(e.text) - e.end + e.start for e in self._edits)]

    def map_span(self, start: int, end: int) -> Span | None:
        """Return the new span of old[start:end], or None if an edit overlaps it."""
        index = bisect_right(self._edit_ends, start)
        if index < len(self._edits) and self._edits[index].start < end:
            return None
        return Span(start + self._shifts[index], end + self._shifts[index])

    def map_offset(self, offset: int) -> int:
        """Return the new offset of `offset`, or the start of the edit that touches it."""
        index = bisect_left(self._edit_ends, offset)
        old_offset = min(offset, self._edits[index].start) if index < len(self._edits) else offset
        return old_offset + self._shifts[index]

    def map_word_span(self, start: int, end: int) -> Span | None:
        """Like `map_span`, but return None if the word was extended: "roy" to "royaume"."""
        span = self.map_span(start, end)
        if span and _get_letter_adjacency(self._new_text, *span) == _get_letter_adjacency(
            self._old_text, start, end
        ):
            return span
        return None

    def map_edits(self, edits: Iterable[Edit]) -> list[Edit]:
        """Return `edits` with offsets in the new text, dropping those whose span was edited."""
        replacements = ((self.map_span(edit.start, edit.end), edit.text) for edit in edits)
        return [Edit(*span, text) for span, text in replacements if span]


def _get_letter_adjacency(text: str, start: int, end: int) -> tuple[bool, bool]:
    """Return whether the span starts inside a word, and whether it ends inside one."""
    before, after = text[start - 1 : start], text[end : end + 1]
    return before.isalnum() and text[start].isalnum(), after.isalnum() and text[end - 1].isalnum()


def split_aligned(old_parts: Sequence[str], new: str) -> list[str]:
    """Split `new` at the aligned boundaries of `old_parts`.

    "e", "ſtoit" and "était" give "é", "tait".
    """
    new_offsets = [0] * (sum(map(len, old_parts)) + 1)
    for _, i, i_end, j, j_end in Levenshtein.opcodes("".join(old_parts), new).as_list():
        new_offsets[i:i_end] = [min(j + step, j_end) for step in range(i_end - i)]
    new_offsets[-1] = len(new)
    boundaries = [0, *(new_offsets[end] for end in accumulate(map(len, old_parts)))]
    return [new[start:end] for start, end in pairwise(boundaries)]


def create_minimal_edit(start: int, old: str, new: str) -> Edit:
    """Return the edit from `old` at `start` to `new`, without their common prefix and suffix."""
    prefix_length = Prefix.similarity(old, new)
    suffix_length = Postfix.similarity(old[prefix_length:], new[prefix_length:])
    return Edit(
        start + prefix_length,
        start + len(old) - suffix_length,
        new[prefix_length : len(new) - suffix_length],
    )


def _diff_tokens(offset: int, old: str, new: str) -> Iterator[Edit]:
    old_tokens, new_tokens = _TOKEN.findall(old), _TOKEN.findall(new)
    token_starts = [0, *accumulate(map(len, old_tokens))]
    i = j = 0
    for block in Levenshtein.editops(old_tokens, new_tokens).as_matching_blocks():
        if (block.a, block.b) != (i, j):
            removed = old[token_starts[i] : token_starts[block.a]]
            yield create_minimal_edit(
                offset + token_starts[i], removed, "".join(new_tokens[j : block.b])
            )
        i, j = block.a + block.size, block.b + block.size


def _find_split_offsets(old: str, new: str) -> tuple[int, int]:
    """Return an offset in each text, such that the two most likely correspond."""
    for common_length, i, j in _measure_common_affixes(old, new):
        if common_length > min(len(old), len(new)) // 4 + 1:
            return i, j
    # Probes are taken from the shorter text, where they are likelier to be shared.
    is_swapped = len(new) < len(old)
    shorter_text, longer_text = (new, old) if is_swapped else (old, new)
    for length in _PROBE_LENGTHS:
        if anchors := list(_find_anchors(shorter_text, longer_text, length)):
            # The median shift is robust to a moved paragraph.
            shift = median_low(j - i for i, j in anchors)
            median_anchors = [(i, j) for i, j in anchors if j - i == shift]
            i, j = median_anchors[len(median_anchors) // 2]
            return (j, i) if is_swapped else (i, j)
    line_count = old.count("\n")
    if line_count > 1 and line_count == new.count("\n"):
        return _find_nth_occurrence(old, "\n", line_count // 2 - 1) + 1, _find_nth_occurrence(
            new, "\n", line_count // 2 - 1
        ) + 1
    return len(old) // 2, len(new) // 2


def _measure_common_affixes(old: str, new: str) -> Iterator[tuple[int, int, int]]:
    """Yield the length of the common prefix, then suffix, each with split offsets inside it."""
    prefix_length = Prefix.similarity(old, new)
    yield prefix_length, prefix_length * 7 // 8, prefix_length * 7 // 8
    suffix_length = Postfix.similarity(old, new)
    yield suffix_length, len(old) - suffix_length * 7 // 8, len(new) - suffix_length * 7 // 8


def _find_anchors(
    shorter_text: str, longer_text: str, probe_length: int
) -> Iterator[tuple[int, int]]:
    """Yield both midpoint offsets of each probe that occurs equally often in the two texts."""
    for probe_number in range(1, _PROBE_COUNT + 1):
        start = len(shorter_text) * probe_number // (_PROBE_COUNT + 1)
        probe = shorter_text[start : start + probe_length]
        if shorter_text.count(probe) == longer_text.count(probe):
            occurrence_index = shorter_text.count(probe, 0, start)
            middle = (len(probe) + 1) // 2
            i, j = (
                _find_nth_occurrence(shorter_text, probe, occurrence_index) + middle,
                _find_nth_occurrence(longer_text, probe, occurrence_index) + middle,
            )
            if i < len(shorter_text):
                yield i, j


def _find_nth_occurrence(text: str, substring: str, occurrence_index: int) -> int:
    position = text.find(substring)
    for _ in range(occurrence_index):
        position = text.find(substring, position + len(substring))
    return position
