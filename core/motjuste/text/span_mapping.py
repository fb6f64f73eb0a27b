"""Map spans of an old text to a new one, across edits and moved paragraphs.

Paragraphs are matched by content, then the tokens of the remaining paragraphs by context. An item
with two plausible counterparts gets none.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple, Protocol

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from motjuste.runtime import pause_garbage_collection
from motjuste.text.edits import Span

_PARAGRAPH = re.compile(r"\S(?:[^\n\u2028\u2029]*\S)?")
TOKEN = re.compile(r"([\w\u0300-\u036f]+|\S)")
# An exact alignment is quadratic in time and memory.
_MAX_ALIGNMENT_AREA = 5000**2
# Unrelated paragraphs rarely share this many consecutive tokens.
_MIN_CONCLUSIVE_RUN_LENGTH = 6

# An index in the old sequence, and one in the new sequence.
_Pair = tuple[int, int]


class TextSegment(NamedTuple):
    """A token or a whole paragraph. Segments with the same `key` are equal."""

    key: Hashable
    start: int
    end: int
    paragraph_index: int


class Segmentation(Protocol):
    """The paragraphs and the tokens of a text. No key is an integer."""

    @property
    def paragraphs(self) -> list[TextSegment]:
        """The lines that are not blank, without their outer whitespace."""

    def iterate_tokens(self, paragraph_index: int) -> Iterator[TextSegment]:
        """Yield the tokens of the paragraph at `paragraph_index`."""


class SegmentedText:
    """The `Segmentation` of `text` in which each key is the segment's own text."""

    def __init__(self, text: str) -> None:
        self._text = text
        matches = enumerate(_PARAGRAPH.finditer(text))
        self.paragraphs = [TextSegment(match[0], *match.span(), index) for index, match in matches]

    def iterate_tokens(self, paragraph_index: int) -> Iterator[TextSegment]:
        """Yield the tokens of the paragraph at `paragraph_index`."""
        _, start, end, _ = self.paragraphs[paragraph_index]
        for match in TOKEN.finditer(self._text, start, end):
            yield TextSegment(match[0], *match.span(), paragraph_index)


class TextAlignment:
    """The blocks that an `old` text shares with `new_text`, whose segmentation is `new`.

    If the edited paragraphs exceed `max_edited_length` characters, only the others are matched.
    """

    @pause_garbage_collection()
    def __init__(
        self, old: Segmentation, new: Segmentation, new_text: str, max_edited_length: float = inf
    ) -> None:
        self._new_text = new_text
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._shifts: list[int] = []
        old_items, new_items, pairs = _match_texts(old, new, max_edited_length)
        previous_pair = None
        for i, j in sorted(pairs.items()):
            shift = new_items[j].start - old_items[i].start
            if previous_pair == (i - 1, j - 1) and shift == self._shifts[-1]:
                self._ends[-1] = old_items[i].end
            else:
                self._starts.append(old_items[i].start)
                self._ends.append(old_items[i].end)
                self._shifts.append(shift)
            previous_pair = i, j

    def map_span(self, start: int, end: int, is_same_text: Callable[[str], bool]) -> Span | None:
        """Return the new span of start:end, or None if it is edited or ambiguous.

        `is_same_text` tells whether its argument is the old text of the span.
        """
        # Blocks neither start nor end with whitespace, so the span may start before its block.
        next_index = bisect_right(self._starts, start)
        for index in range(max(0, next_index - 1), min(next_index + 1, len(self._starts))):
            span = Span(start + self._shifts[index], end + self._shifts[index])
            content = self._new_text[max(0, span.start) : span.end]
            indent = len(content) - len(content.lstrip()) if content.strip() else 0
            if (
                self._starts[index] <= start + indent
                and start + len(content.rstrip()) <= self._ends[index]
                and is_same_text(content)
            ):
                return span
        return None


class SpanMapper:
    """Locate the unedited spans of `old_text` in `new_text`. See `TextAlignment`."""

    def __init__(self, old_text: str, new_text: str, max_edited_length: float = inf) -> None:
        self._old_text, self._alignment = old_text, None
        if old_text != new_text:
            self._alignment = TextAlignment(
                SegmentedText(old_text), SegmentedText(new_text), new_text, max_edited_length
            )

    def map_span(self, start: int, end: int) -> Span | None:
        """Return the new span of old_text[start:end], or None if it is edited or ambiguous."""
        if self._alignment is None:
            return Span(start, end)
        return self._alignment.map_span(start, end, self._old_text[start:end].__eq__)


def _match_texts(
    old: Segmentation, new: Segmentation, max_edited_length: float
) -> tuple[list[TextSegment], list[TextSegment], dict[int, int]]:
    """Return the items of both texts, and the new index of each matched old item."""
    paragraph_pairs = _match_paragraphs(old.paragraphs, new.paragraphs)
    matched_length = sum(old.paragraphs[i].end - old.paragraphs[i].start for i in paragraph_pairs)
    length = max((item.end for item in old.paragraphs[-1:] + new.paragraphs[-1:]), default=0)
    if length - matched_length > max_edited_length:
        return old.paragraphs, new.paragraphs, paragraph_pairs
    # A matched paragraph stays one item, whose key is its old index.
    old_items = _tokenise_paragraphs(old, {i: i for i in paragraph_pairs})
    new_items = _tokenise_paragraphs(new, {j: i for i, j in paragraph_pairs.items()})
    return old_items, new_items, _TokenMatcher(old_items, new_items).match_tokens()


def _tokenise_paragraphs(text: Segmentation, matched_keys: dict[int, int]) -> list[TextSegment]:
    items = []
    for _, start, end, index in text.paragraphs:
        if index in matched_keys:
            items.append(TextSegment(matched_keys[index], start, end, index))
        else:
            items += text.iterate_tokens(index)
    return items


def _match_paragraphs(old: list[TextSegment], new: list[TextSegment]) -> dict[int, int]:
    """Match equal paragraphs: unique ones by content, and repeated ones by their neighbours."""
    old_keys, new_keys = [item.key for item in old], [item.key for item in new]
    pairs = dict(pair_unique_keys(enumerate(old_keys), enumerate(new_keys)))
    candidates: list[_Pair] = []
    for old_range, new_range, step in _find_gaps(pairs, len(old), len(new)):
        if step == 0:
            candidates += _align_gap(old_keys, new_keys, old_range, new_range)
            continue
        for i, j in zip(old_range[::step], new_range[::step], strict=False):
            if old_keys[i] != new_keys[j]:
                break
            candidates.append((i, j))
    pairs |= _drop_conflicts(candidates)
    # A repeated paragraph that was moved is the only one of its copies left on each side.
    matched_new = set(pairs.values())
    old_counts, new_counts = Counter(old_keys), Counter(new_keys)
    return pairs | dict(
        pair_unique_keys(
            ((i, key) for i, key in enumerate(old_keys) if i not in pairs),
            (
                (j, key)
                for j, key in enumerate(new_keys)
                if j not in matched_new and old_counts[key] == new_counts[key]
            ),
        )
    )


class _TokenMatcher:
    """Match the tokens of edited paragraphs. Items with an integer key are already matched."""

    def __init__(self, old: list[TextSegment], new: list[TextSegment]) -> None:
        self._old, self._new = old, new
        self._old_keys, self._new_keys = [item.key for item in old], [item.key for item in new]
        self._old_lengths = Counter(item.paragraph_index for item in old)
        self._new_lengths = Counter(item.paragraph_index for item in new)
        # The number of matched tokens for each old and new paragraph index.
        self._shared_counts: Counter[_Pair] = Counter()
        new_indices = {key: j for j, key in enumerate(self._new_keys) if isinstance(key, int)}
        self._pairs = {
            i: new_indices[key] for i, key in enumerate(self._old_keys) if isinstance(key, int)
        }

    def match_tokens(self) -> dict[int, int]:
        self._add_pairs(self._match_runs(ngram_length=3, allow_reordering=True))
        self._add_pairs(self._match_runs(ngram_length=2, allow_reordering=False))
        for match_gaps in (self._match_inner_gaps, self._match_remaining_gaps):
            self._add_pairs(_drop_conflicts(self._filter_related(list(match_gaps()))))
        return self._pairs

    def _add_pairs(self, pairs: dict[int, int]) -> None:
        self._pairs |= pairs
        self._shared_counts.update(map(self._get_paragraphs, pairs.items()))

    def _match_runs(self, ngram_length: int, allow_reordering: bool) -> dict[int, int]:
        """Match runs of equal tokens around the unique n-grams of unmatched paragraphs."""
        matched_new = set(self._pairs.values())
        seeds = pair_unique_keys(
            _list_ngrams(self._old, self._pairs, ngram_length),
            _list_ngrams(self._new, matched_new, ngram_length),
        )
        runs: list[list[_Pair]] = []
        visited: set[_Pair] = set()
        for i, j in seeds:
            if (i, j) not in visited:
                run = self._extend_run(i, j, matched_new)
                visited.update(run)
                if run[-1][0] - i + 1 >= ngram_length:
                    runs.append(run)
        if not allow_reordering:
            runs = self._drop_reordered(runs)
        related = set(self._filter_related([pair for run in runs for pair in run]))
        candidates: list[_Pair] = []
        covered_old: set[int] = set()
        covered_new: set[int] = set()
        for run in sorted(runs, key=len, reverse=True):
            if len(run) < _MIN_CONCLUSIVE_RUN_LENGTH:
                run = [pair for pair in run if pair in related]
            old_indices, new_indices = {i for i, _ in run}, {j for _, j in run}
            # A run that lies inside longer runs is a coincidence.
            if not (old_indices <= covered_old or new_indices <= covered_new):
                candidates += run
                covered_old |= old_indices
                covered_new |= new_indices
        return _drop_conflicts(candidates)

    def _extend_run(self, i: int, j: int, matched_new: set[int]) -> list[_Pair]:
        def can_match(offset: int) -> bool:
            return (
                0 <= i + offset < len(self._old)
                and 0 <= j + offset < len(self._new)
                and self._old_keys[i + offset] == self._new_keys[j + offset]
                and i + offset not in self._pairs
                and j + offset not in matched_new
            )

        def follows_break(offset: int) -> bool:
            # A break in only one text is a split, a merge or a rewrapped line.
            return (
                self._old[i + offset - 1].paragraph_index != self._old[i + offset].paragraph_index
                and self._new[j + offset - 1].paragraph_index
                != self._new[j + offset].paragraph_index
            )

        first = last = 0
        while can_match(first - 1) and not follows_break(first):
            first -= 1
        while can_match(last + 1) and not follows_break(last + 1):
            last += 1
        return [(i + offset, j + offset) for offset in range(first, last + 1)]

    def _drop_reordered(self, runs: list[list[_Pair]]) -> list[list[_Pair]]:
        """Drop the `runs` of two paragraphs that share them in a different order."""
        starts = sorted((self._get_paragraphs(run[0]), run[0]) for run in runs)
        reordered = {
            paragraphs
            for (paragraphs, (_, j)), (next_paragraphs, (_, next_j)) in pairwise(starts)
            if paragraphs == next_paragraphs and next_j < j
        }
        return [run for run in runs if self._get_paragraphs(run[0]) not in reordered]

    def _match_inner_gaps(self) -> Iterator[_Pair]:
        """Align the unmatched tokens next to a matched pair, within that pair's paragraphs."""
        for old_range, new_range, gap_step in _find_gaps(
            self._pairs, len(self._old), len(self._new)
        ):
            for step in [gap_step] if gap_step else [1, -1]:
                i, j = old_range[::step][0], new_range[::step][0]
                if i - step in self._pairs and self._get_paragraphs((i, j)) == self._get_paragraphs(
                    (i - step, j - step)
                ):
                    old_indices = _clip_to_paragraph(self._old, old_range, step)
                    new_indices = _clip_to_paragraph(self._new, new_range, step)
                    yield from _align_gap(self._old_keys, self._new_keys, old_indices, new_indices)

    def _match_remaining_gaps(self) -> Iterator[_Pair]:
        for old_range, new_range, step in _find_gaps(self._pairs, len(self._old), len(self._new)):
            if step:
                old_range = _clip_to_paragraph(self._old, old_range, step)
                new_range = _clip_to_paragraph(self._new, new_range, step)
            yield from _align_gap(self._old_keys, self._new_keys, old_range, new_range)

    def _filter_related(self, candidates: list[_Pair]) -> list[_Pair]:
        """Return the `candidates` whose two paragraphs share enough tokens to be versions."""
        if not candidates:
            return []
        related = set()
        new_candidates = (pair for pair in set(candidates) if pair[0] not in self._pairs)
        shared_counts = Counter(map(self._get_paragraphs, new_candidates)) + self._shared_counts
        for (old_index, new_index), count in shared_counts.items():
            shorter, longer = sorted((self._old_lengths[old_index], self._new_lengths[new_index]))
            if count == shorter or 2 * count >= (shorter + 1 if count >= 3 else longer):
                related.add((old_index, new_index))
        return [pair for pair in candidates if self._get_paragraphs(pair) in related]

    def _get_paragraphs(self, pair: _Pair) -> _Pair:
        return self._old[pair[0]].paragraph_index, self._new[pair[1]].paragraph_index


def _list_ngrams(
    items: list[TextSegment], matched_indices: Iterable[int], length: int
) -> Iterator[tuple[int, Hashable]]:
    """Yield the index and keys of each n-gram in paragraphs that have no matched item."""
    excluded = {items[index].paragraph_index for index in matched_indices}
    if not items or len(excluded) > items[-1].paragraph_index:
        return iter(())
    keys = [None if item.paragraph_index in excluded else item.key for item in items]
    ngrams = zip(*(keys[offset:] for offset in range(length)), strict=False)
    return ((index, ngram) for index, ngram in enumerate(ngrams) if None not in ngram)


def _clip_to_paragraph(items: list[TextSegment], indices: range, step: int) -> range:
    """Return the `indices` in the first paragraph, or in the last one if `step` is -1."""
    paragraph_index = items[indices[::step][0]].paragraph_index
    inside = [index for index in indices if items[index].paragraph_index == paragraph_index]
    return range(inside[0], inside[-1] + 1)


def pair_unique_keys(
    old: Iterable[tuple[int, Hashable]], new: Iterable[tuple[int, Hashable]]
) -> list[_Pair]:
    """Pair the indices of each key that occurs exactly once on each side."""

    def index_unique_keys(entries: Iterable[tuple[int, Hashable]]) -> dict[Hashable, int]:
        indices: dict[Hashable, int] = {}
        for index, key in entries:
            indices[key] = -1 if key in indices else index
        return indices

    new_indices = index_unique_keys(new)
    pairs = ((i, new_indices.get(key, -1)) for key, i in index_unique_keys(old).items())
    return [pair for pair in pairs if -1 not in pair]


def _find_gaps(
    pairs: dict[int, int], old_length: int, new_length: int
) -> Iterator[tuple[range, range, int]]:
    """Yield unmatched old and new ranges that are adjacent to the same pair, and a step.

    The step is 1 if that pair precedes the ranges, -1 if it follows, and 0 for a pair on each side.
    """
    bounded = {-1: -1, **pairs, old_length: new_length}
    next_new = dict(pairwise(sorted(bounded.values())))
    previous_new = {following: preceding for preceding, following in next_new.items()}
    for before, after in pairwise(sorted(bounded)):
        if not (old_range := range(before + 1, after)):
            continue
        new_before, new_after = bounded[before], bounded[after]
        following = range(new_before + 1, next_new[new_before])
        preceding = range(previous_new[new_after] + 1, new_after)
        sides = [(following, 0)] if following == preceding else [(following, 1), (preceding, -1)]
        yield from ((old_range, new_range, step) for new_range, step in sides if new_range)


def _align_gap(
    old_keys: Sequence[Hashable], new_keys: Sequence[Hashable], old_range: range, new_range: range
) -> list[_Pair]:
    """Return the equal items on which a forward and a backward alignment agree."""

    def align_ranges(old_indices: range, new_indices: range) -> set[_Pair]:
        old, new = [old_keys[i] for i in old_indices], [new_keys[j] for j in new_indices]
        if len(old) * len(new) <= _MAX_ALIGNMENT_AREA:
            blocks = [
                (b.a, b.b, b.size) for b in Levenshtein.editops(old, new).as_matching_blocks()
            ]
        else:
            prefix_length = Prefix.similarity(old, new)
            suffix_length = Postfix.similarity(old[prefix_length:], new[prefix_length:])
            blocks = [
                (0, 0, prefix_length),
                (len(old) - suffix_length, len(new) - suffix_length, suffix_length),
            ]
        return {
            (old_indices[i + offset], new_indices[j + offset])
            for i, j, size in blocks
            for offset in range(size)
        }

    return sorted(
        align_ranges(old_range, new_range) & align_ranges(old_range[::-1], new_range[::-1])
    )


def _drop_conflicts(candidates: Iterable[_Pair]) -> dict[int, int]:
    """Return the `candidates` whose old and new indices occur in no other candidate."""
    pairs = set(candidates)
    old_counts, new_counts = Counter(i for i, _ in pairs), Counter(j for _, j in pairs)
    return {i: j for i, j in pairs if old_counts[i] == new_counts[j] == 1}
