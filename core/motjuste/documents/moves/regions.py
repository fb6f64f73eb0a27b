"""Find and tokenise the sentences that a move may have changed, so that others cost nothing."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from motjuste.documents.document import BOUNDARY
from motjuste.documents.word_diff import SENTENCE_END
from motjuste.text.diff import LETTER_PATTERN
from motjuste.text.edits import Edit, Span
from motjuste.text.span_mapping import TOKEN

_WORD = re.compile(f"{LETTER_PATTERN}+")
_ACCENT = re.compile("[\u0300-\u036f]")
_MAX_SENTENCE_LENGTH = 2000


class RegionToken(NamedTuple):
    """A word or a punctuation mark. The text between two regions is one token, with no `key`."""

    key: str
    start: int
    end: int
    sentence_index: int
    is_word: bool


def find_changed_regions(old_text: str, edits: Sequence[Edit]) -> tuple[list[Span], list[Span]]:
    """Return the old and the new spans of the sentences in which a word may have moved."""
    starts, ends = [edit.start for edit in edits], [edit.end for edit in edits]
    shifts = [0, *accumulate(len(edit.text) - edit.end + edit.start for edit in edits)]
    old_regions: list[Span] = []
    new_regions: list[Span] = []
    for edit in _select_edits_with_moved_words(old_text, edits):
        if old_regions and edit.end < old_regions[-1].end:
            continue
        start, end = _expand_to_sentences(old_text, edit)
        first, last = bisect_left(ends, start), bisect_right(starts, end) - 1
        start, end = min(start, starts[first]), max(end, ends[last])
        new_start = start + shifts[first]
        if old_regions and _can_merge(old_text, old_regions[-1].end, start):
            start, new_start = old_regions.pop().start, new_regions.pop().start
        old_regions.append(Span(start, end))
        new_regions.append(Span(new_start, end + shifts[last + 1]))
    return old_regions, new_regions


def tokenise_regions(text: str, regions: Iterable[Span]) -> list[RegionToken]:
    """Return the tokens of `regions`, with a token that has no key before and after each one."""
    tokens, sentence_index = [RegionToken("", 0, 0, 0, False)], 0
    for start, end in regions:
        sentence_ends = [match.end() for match in SENTENCE_END.finditer(text, start, end)]
        for match in TOKEN.finditer(text, start, end):
            index = sentence_index + 1 + bisect_right(sentence_ends, match.start())
            is_word = bool(_WORD.match(match[0]))
            tokens.append(RegionToken(_fold_word(match[0]), *match.span(), index, is_word))
        sentence_index += len(sentence_ends) + 2
        tokens.append(RegionToken("", end, end, sentence_index, False))
    return tokens


@lru_cache(maxsize=20_000)
def _fold_word(word: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFD", word.casefold())) or word


def _select_edits_with_moved_words(old_text: str, edits: Sequence[Edit]) -> list[Edit]:
    """Return the `edits` that delete a word which one inserts, or the reverse."""

    @lru_cache(maxsize=20_000)
    def list_changed_words(removed: str, inserted: str) -> tuple[list[str], list[str]]:
        old, new = (list(map(_fold_word, _WORD.findall(text))) for text in (removed, inserted))
        return ([], []) if old == new else (old, new)

    changes = [list_changed_words(old_text[edit.start : edit.end], edit.text) for edit in edits]
    moved_words = {word for old, _ in changes for word in old}
    moved_words.intersection_update(word for _, new in changes for word in new)
    return [
        edit
        for edit, (old, new) in zip(edits, changes, strict=True)
        if moved_words and not moved_words.isdisjoint(old + new)
    ]


def _expand_to_sentences(text: str, edit: Edit) -> Span:
    start, end = max(0, edit.start - _MAX_SENTENCE_LENGTH), edit.end + _MAX_SENTENCE_LENGTH
    start = max(start, text.rfind(BOUNDARY, start, edit.start) + 1)
    end = index if (index := text.find(BOUNDARY, edit.end, end)) >= 0 else min(end, len(text))
    preceding = (match.end() for match in SENTENCE_END.finditer(text, start, edit.start))
    following = SENTENCE_END.search(text, edit.end, end)
    return Span(max(preceding, default=start), following.end() if following else end)


def _can_merge(text: str, previous_end: int, start: int) -> bool:
    return not _WORD.search(text, previous_end, start) and BOUNDARY not in text[previous_end:start]
