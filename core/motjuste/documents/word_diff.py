"""A diff aligned on whole words, and on whole paragraphs where possible.

Several edit lists give the same text, but not the same formatting. If the heading "Le départ" is
deleted before "Le matin", the deleted "Le" must be that of the heading.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise
from operator import not_

from rapidfuzz.distance import Levenshtein
from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from motjuste.documents.document import split_lines
from motjuste.text.diff import LETTER_PATTERN, compute_diff
from motjuste.text.edits import Edit, Span

_LETTER = re.compile(LETTER_PATTERN)
_WORDS = re.compile(f"({LETTER_PATTERN}+)")
_MAX_COMPARED_LENGTH = 10_000
_MIN_SENTENCE_SIMILARITY = 65
SENTENCE_END = re.compile(r"[.!?…]++(?:[ \xa0\u202f]?[»”)])*+(?:\s+|$)|\n")


def compute_word_edits(old_text: str, new_text: str) -> Iterator[Edit]:
    """Yield the edits from `old_text` to `new_text`, in order, aligned on word boundaries."""
    for offset, old_passage, new_passage in _find_changed_paragraphs(old_text, new_text):
        edits = _expand_to_words(old_passage, list(_compare_sentences(old_passage, new_passage)))
        for edit in _expand_to_words(old_passage, _shift_edits_to_boundaries(old_passage, edits)):
            yield from (
                part.shift_by(offset) for part in _split_off_new_paragraphs(old_passage, edit)
            )


def split_edit_by_word(edit: Edit, old_text: str) -> Iterator[Edit]:
    """Split `edit`, which replaces `old_text`, by pairing words from the end.

    Thus "auberge" replaces "maison" in "la maison".
    """
    if max(len(old_text), len(edit.text)) > _MAX_COMPARED_LENGTH:
        yield edit
        return
    old_parts, new_parts = _WORDS.split(old_text), _WORDS.split(edit.text)
    # One word that becomes several has no counterpart: "Ieſuis", "Je suis".
    pair_count = 0 if _WORDS.fullmatch(old_text) else min(len(old_parts), len(new_parts)) - 1
    start = edit.start
    for old_part, new_part in zip(
        _merge_leading_parts(old_parts, pair_count),
        _merge_leading_parts(new_parts, pair_count),
        strict=True,
    ):
        yield Edit(start, start + len(old_part), new_part)
        start += len(old_part)


def _merge_leading_parts(parts: list[str], count: int) -> list[str]:
    """Return the last `count` of `parts`, preceded by all the others joined."""
    split_index = len(parts) - count
    return ["".join(parts[:split_index]), *parts[split_index:]]


def _find_changed_paragraphs(old_text: str, new_text: str) -> Iterator[tuple[int, str, str]]:
    """Yield the offset, old text and new text of each run of changed paragraphs."""
    old_paragraphs, new_paragraphs = split_lines(old_text), split_lines(new_text)
    old_starts, new_starts = (
        [0, *accumulate(len(paragraph) + 1 for paragraph in paragraphs)]
        for paragraphs in (old_paragraphs, new_paragraphs)
    )
    old_start_index = new_start_index = 0
    for old_end_index, new_end_index, unchanged_count in [
        *_find_unchanged_runs(old_paragraphs, new_paragraphs),
        (len(old_paragraphs), len(new_paragraphs), 0),
    ]:
        if (old_start_index, new_start_index) != (old_end_index, new_end_index):
            # The last paragraph has no newline, so it takes that of the previous one.
            includes_previous_newline = (
                not unchanged_count
                and old_start_index > 0
                and (old_start_index == old_end_index or new_start_index == new_end_index)
            )
            start = old_starts[old_start_index] - includes_previous_newline
            yield (
                start,
                old_text[start : old_starts[old_end_index]],
                new_text[
                    new_starts[new_start_index] - includes_previous_newline : new_starts[
                        new_end_index
                    ]
                ],
            )
        old_start_index, new_start_index = (
            old_end_index + unchanged_count,
            new_end_index + unchanged_count,
        )


def _find_unchanged_runs(
    old_paragraphs: list[str], new_paragraphs: list[str]
) -> Iterator[tuple[int, int, int]]:
    """Yield the old index, new index and length of each run of unchanged paragraphs."""
    # All edited paragraphs share the id 0, or the time would be quadratic in their count.
    id_by_paragraph = {
        paragraph: paragraph_id for paragraph_id, paragraph in enumerate(old_paragraphs, 1)
    }
    new_ids = [id_by_paragraph.get(paragraph, 0) for paragraph in new_paragraphs]
    surviving_ids = set(new_ids)
    old_ids = [
        paragraph_id if (paragraph_id := id_by_paragraph[paragraph]) in surviving_ids else 0
        for paragraph in old_paragraphs
    ]
    for block in Levenshtein.editops(old_ids, new_ids, score_hint=64).as_matching_blocks():
        old_index = block.a
        for is_edited, group in groupby(old_ids[old_index : old_index + block.size], not_):
            run_length = len(list(group))
            # Empty paragraphs are all equal, so a match between them is not significant.
            if not is_edited and any(old_paragraphs[old_index : old_index + run_length]):
                yield old_index, old_index - block.a + block.b, run_length
            old_index += run_length


def _compare_sentences(old_text: str, new_text: str) -> Iterator[Edit]:
    """Yield character-level edits, comparing a sentence only with its counterpart, if any."""
    old_spans, new_spans = _find_sentences(old_text), _find_sentences(new_text)
    anchors = [(0, 0)]
    old_sentences = [old_text[start:end] for start, end in old_spans]
    new_sentences = [new_text[start:end] for start, end in new_spans]
    if _has_shifted_sentences(old_sentences, new_sentences):
        new_sentences = _restore_edited_sentences(old_sentences, new_sentences)
        for old_index, new_index, run_length in _find_unchanged_runs(old_sentences, new_sentences):
            for step in range(run_length):
                anchors += zip(
                    old_spans[old_index + step], new_spans[new_index + step], strict=True
                )
    for (old_start, new_start), (old_end, new_end) in pairwise(
        [*anchors, (len(old_text), len(new_text))]
    ):
        edits = compute_diff(old_text[old_start:old_end], new_text[new_start:new_end])
        yield from (edit.shift_by(old_start) for edit in edits)


def _has_shifted_sentences(old_sentences: list[str], new_sentences: list[str]) -> bool:
    """Return whether a sentence may have its counterpart at another index."""
    if len(old_sentences) != len(new_sentences):
        return True
    changed = [
        pair for pair in zip(old_sentences, new_sentences, strict=True) if pair[0] != pair[1]
    ]
    return not {old for old, _ in changed}.isdisjoint(new for _, new in changed)


def _restore_edited_sentences(old_sentences: list[str], new_sentences: list[str]) -> list[str]:
    """Return `new_sentences` with each lightly edited one replaced by its original."""
    old_set, new_set = set(old_sentences), set(new_sentences)
    removed = {index: text for index, text in enumerate(old_sentences) if text not in new_set}
    added = {index: text for index, text in enumerate(new_sentences) if text not in old_set}
    if sum(map(len, removed.values())) * sum(map(len, added.values())) > _MAX_COMPARED_LENGTH**2:
        return new_sentences
    restored = new_sentences.copy()
    for index, sentence in added.items():
        match = extractOne(sentence, removed, scorer=ratio, score_cutoff=_MIN_SENTENCE_SIMILARITY)
        if match:
            original, similarity, old_index = match
            # If it matches better with a neighbour, sentences were split or joined.
            alternatives = [
                *(ratio(original, text) for text in _join_neighbours(added, index)),
                *(ratio(sentence, text) for text in _join_neighbours(removed, old_index)),
            ]
            if similarity > max(alternatives, default=0):
                restored[index] = original
    return restored


def _join_neighbours(sentences: dict[int, str], index: int) -> list[str]:
    """Return the sentence at `index` joined with each adjacent one in `sentences`."""
    starts = (start for start in (index - 1, index) if {start, start + 1} <= sentences.keys())
    return [f"{sentences[start]} {sentences[start + 1]}" for start in starts]


def _find_sentences(text: str) -> list[Span]:
    """Return the spans of the sentences that are not blank, without trailing whitespace."""
    ends = [0, *(match.end() for match in SENTENCE_END.finditer(text)), len(text)]
    spans = (Span(start, start + len(text[start:end].rstrip())) for start, end in pairwise(ends))
    return [span for span in spans if span.start < span.end]


def _expand_to_words(old_text: str, edits: list[Edit]) -> list[Edit]:
    """Expand `edits` to word boundaries, and merge those that become adjacent."""
    expanded_edits: list[Edit] = []
    for edit, max_end in zip(edits, [*(e.start for e in edits[1:]), len(old_text)], strict=False):
        start, end, text = edit.start, edit.end, edit.text
        min_start = expanded_edits[-1].end if expanded_edits else 0
        if _LETTER.match(old_text, start) or _LETTER.match(text or old_text[end : end + 1]):
            while start > min_start and _LETTER.match(old_text, start - 1):
                start -= 1
        text = old_text[start : edit.start] + text
        if _LETTER.match(old_text[end - 1 : end]) or _LETTER.match(text[-1:]):
            while end < max_end and _LETTER.match(old_text, end):
                end += 1
        text += old_text[edit.end : end]
        if expanded_edits and min_start == start:
            previous_edit = expanded_edits.pop()
            start, text = previous_edit.start, previous_edit.text + text
        expanded_edits.append(Edit(start, end, text))
    return expanded_edits


def _shift_edits_to_boundaries(old_text: str, edits: list[Edit]) -> list[Edit]:
    """Shift deletions and insertions left to the previous edit, paragraph or sentence."""
    shifted_edits: list[Edit] = []
    edits = edits.copy()
    while edits:
        edit = edits.pop()
        min_start = edits[-1].end if edits else 0
        if edits and (shifted_edit := _shift_edit_left(old_text, edit, min_start)):
            edits[-1] = Edit(edits[-1].start, shifted_edit.end, edits[-1].text + shifted_edit.text)
            continue
        if "\n" in edit.text or old_text.find("\n", edit.start, edit.end) >= 0:
            start = old_text.rfind("\n", min_start, edit.start) + 1
            edit = (start >= min_start and _shift_edit_left(old_text, edit, start)) or edit
        if SENTENCE_END.search(old_text, edit.start, edit.end):
            # "Selon Jean, oui. Selon Jean, non.": a note's call must stay with its own sentence.
            min_start = max(min_start, edit.start - _MAX_COMPARED_LENGTH)
            sentence_ends = SENTENCE_END.finditer(old_text, min_start, edit.start)
            edit = (
                _shift_edit_left(
                    old_text, edit, max((match.end() for match in sentence_ends), default=min_start)
                )
                or edit
            )
        shifted_edits.append(edit)
    return shifted_edits[::-1]


def _shift_edit_left(old_text: str, edit: Edit, start: int) -> Edit | None:
    """Return an equivalent deletion or insertion at the earlier offset `start`, or None."""
    gap = old_text[start : edit.start]
    if not edit.text and old_text.endswith(gap, start, edit.end):
        return Edit(start, edit.end - len(gap), "")
    if edit.start == edit.end and (gap + edit.text).endswith(gap):
        return Edit(start, start, (gap + edit.text)[: len(edit.text)])
    return None


def _split_off_new_paragraphs(old_text: str, edit: Edit) -> list[Edit]:
    """Split `edit` so that paragraphs inserted next to a changed word do not replace it."""
    start, end, text = edit.start, edit.end, edit.text
    if start == end or "\n" not in text or "\n" in old_text[start:end]:
        return [edit]
    if old_text[end : end + 1] in ("", "\n"):
        split_offset = text.index("\n")
        return [Edit(start, end, text[:split_offset]), Edit(end, end, text[split_offset:])]
    if old_text[start - 1 : start] in ("", "\n"):
        split_offset = text.rindex("\n") + 1
        return [Edit(start, start, text[:split_offset]), Edit(start, end, text[split_offset:])]
    return [edit]
