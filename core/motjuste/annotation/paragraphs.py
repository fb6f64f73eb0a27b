"""Find the paragraphs that an edit left unchanged, whose tags can be reused."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from motjuste.annotation.source import AnnotationSource
from motjuste.normalisation.keys import WORD_BREAK
from motjuste.tagging.sentences import find_sentence_breaks
from motjuste.text.edits import Span, has_overlap, override_edits

_LINE_END = re.compile(r"[^\S\n]*\n")


class ParagraphRun(NamedTuple):
    """Consecutive paragraphs that moved by `shift` characters, or are new if `shift` is None."""

    span: Span
    shift: int | None


def diff_paragraphs(
    old_source: AnnotationSource, new_source: AnnotationSource
) -> Iterator[ParagraphRun]:
    """Yield the runs of moved and of new paragraphs, which together cover the new text."""
    old_start_by_key = {key: span.start for span, key in _iter_paragraph_keys(old_source)}
    paragraphs = (
        ParagraphRun(span, span.start - old_start_by_key[key] if key in old_start_by_key else None)
        for span, key in _iter_paragraph_keys(new_source)
    )
    for shift, group in groupby(paragraphs, lambda paragraph: paragraph.shift):
        spans = [paragraph.span for paragraph in group]
        yield ParagraphRun(Span(spans[0].start, spans[-1].end), shift)


def count_edited_characters(old_text: str, new_text: str) -> int:
    """Return the total length of the paragraphs of `new_text` that must be tagged again."""
    edited_spans = (
        span
        for span, shift in diff_paragraphs(AnnotationSource(old_text), AnnotationSource(new_text))
        if shift is None
    )
    return sum(end - start for start, end in edited_spans)


def _iter_paragraph_keys(source: AnnotationSource) -> Iterator[tuple[Span, tuple[object, ...]]]:
    """Return each paragraph's span and a key of its tagging input: its text and markup."""
    starts = [0, *_find_paragraph_breaks(source)]
    spans = [Span(*pair) for pair in pairwise([*starts, len(source.text)])]
    keys: list[list[object]] = [[source.text[start:end]] for start, end in spans]
    markup = [(edit.start, edit.end, edit.text) for edit in source.normalisations]
    markup += [(e.start, e.end, f"{e.text} {rest}") for e, *rest in source.recorded_spellings]
    markup += [(mark.start, mark.end, f"{mark.name} {mark.attributes}") for mark in source.marks]
    markup += [(start, end, "deleted") for start, end in source.deleted_notes]
    for start, end, description in markup:
        for index in range(bisect_right(starts, start) - 1, bisect_right(starts, end)):
            keys[index].append((start - starts[index], end - start, description))
    return zip(spans, map(tuple, keys), strict=True)


def _find_paragraph_breaks(source: AnnotationSource) -> list[int]:
    """Return the offsets at which both a line and a sentence end, outside any word."""
    text = source.text
    hyphenation_spans = [Span(*match.span()) for match in WORD_BREAK.finditer(text)]
    edits = override_edits((s.edit for s in source.recorded_spellings), source.normalisations)
    normalised_spans = [Span(edit.start, edit.end) for edit in edits]
    ends = sorted(
        {
            offset
            for offset in find_sentence_breaks(text)
            if offset and _LINE_END.match(text, offset)
        }
    )
    return [
        end
        for end in ends
        if not (has_overlap(hyphenation_spans, end, end) or has_overlap(normalised_spans, end, end))
    ]
