"""Read and write normalisations as <choice>."""

import sys
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from motjuste.documents.tei.choice_sides import (
    PROVENANCE_ATTRIBUTES,
    RESUME_ATTRIBUTE,
    find_level_side,
    find_reading,
    format_provenance,
    format_resume_mark,
    parse_provenance,
    parse_resume_mark,
    read_side,
)
from motjuste.documents.tei.content_model import FORBIDS_CHOICE
from motjuste.documents.tei.edited_choices import find_enclosing_choices
from motjuste.documents.tei.markup_builder import TeiMarkupBuilder
from motjuste.documents.tei.reader import TeiReader
from motjuste.documents.text_projection import PieceKind, TextProjection
from motjuste.documents.xml_tree import XmlElement, XmlSource, escape_xml
from motjuste.storage.decisions import ReviewPosition
from motjuste.text.diff import split_aligned
from motjuste.text.edits import Edit, Span, apply_edits_within, has_overlap
from motjuste.text.provenance import Provenance, RecordedSpelling, select_least_certain

_MAX_WORD_LENGTH = 100

EditWithProvenance = tuple[Edit, Provenance | None]


def find_choice_spans(projection: TextProjection) -> dict[Span, XmlElement]:
    """Return each outermost <choice> by the span of its source side, in text order."""
    find_choices = cache(find_enclosing_choices)
    indices = (
        index
        for index, piece in enumerate(projection.pieces)
        if piece.kind is not PieceKind.BREAK and not piece.is_implicit_space
    )
    choice_by_span, starts = {}, projection.piece_starts
    for choices, group in groupby(
        indices, lambda index: find_choices(projection.pieces[index].parent)[-1:]
    ):
        if choices:
            piece_indices = list(group)
            span = Span(starts[piece_indices[0]], starts[piece_indices[-1] + 1])
            choice_by_span[span] = choices[0]
    return choice_by_span


def iterate_recorded_spellings(
    projection: TextProjection, level: str
) -> Iterator[RecordedSpelling]:
    """Yield the spelling of each <choice> that has one for `level`."""
    for span, choice in find_choice_spans(projection).items():
        reading = find_reading(choice, level)
        if reg := find_level_side(choice, level):
            yield RecordedSpelling(Edit(*span, read_side(reg)), reading, parse_provenance(reg))
        elif reading is not None:
            yield RecordedSpelling(Edit(*span, reading), reading, None)


def find_review_position(projection: TextProjection, level: str) -> ReviewPosition:
    """Return the start of the first <choice> whose <reg> at `level` has a resume mark."""
    for span, choice in find_choice_spans(projection).items():
        if (reg := find_level_side(choice, level)) and (queue_order := parse_resume_mark(reg)):
            return ReviewPosition(span.start, queue_order)
    return ReviewPosition()


class ChoiceEditor:
    """Record edits of the projected text as <reg> elements at `level`.

    With a `position`, the resume mark moves to the word there.
    """

    def __init__(
        self,
        reader: TeiReader,
        source: XmlSource,
        level: str,
        position: ReviewPosition | None = None,
    ) -> None:
        self._position = position
        self._projection = reader.projection
        self._barrier_offsets = reader.barrier_offsets
        self._markup_builder, self._level = TeiMarkupBuilder(source), level
        self._choice_by_span = find_choice_spans(reader.projection)
        self._choice_spans = list(self._choice_by_span)

    def create_source_edits(self, edits: Iterable[EditWithProvenance]) -> Iterator[Edit]:
        """Yield the source edits that record `edits` of the projection.

        An edit with a provenance is recorded even if it changes nothing, and also in an existing
        <choice>, which it must cover. An edit with none gives a bare <reg>, in a new <choice> only.
        """
        offset, queue_order = self._position or ReviewPosition()
        for edit, provenance in self._merge_word_edits(edits):
            indices = self._projection.get_piece_indices(edit.start, edit.end)
            if not indices or any(self._projection.pieces[index].is_protected for index in indices):
                continue
            attributes = format_provenance(self._level, provenance) if provenance else ""
            is_current = offset is not None and edit.start <= offset < edit.end
            mark = format_resume_mark(queue_order if is_current else None)
            if not has_overlap(self._choice_spans, edit.start, edit.end):
                # A word that starts in one element and ends in another gets a <choice> in each.
                yield from self._wrap_in_choice(edit, attributes + mark) or self._record_parts(
                    edit, indices, attributes, mark
                )
            elif provenance:
                yield from self._record_parts(edit, indices, attributes, mark)

    def _merge_word_edits(
        self, edits: Iterable[EditWithProvenance]
    ) -> Iterator[EditWithProvenance]:
        """Expand each edit to whole words and entities, and merge those that overlap."""
        text = self._projection.text
        for start, end, group in self._group_word_edits(edits):
            new_text = apply_edits_within(text, Span(start, end), (edit for edit, _ in group))
            provenance = select_least_certain(item for _, item in group if item)
            if provenance or new_text != text[start:end]:
                yield Edit(start, end, new_text), provenance

    def _group_word_edits(
        self, edits: Iterable[EditWithProvenance]
    ) -> Iterator[tuple[int, int, list[EditWithProvenance]]]:
        group: list[EditWithProvenance] = []
        group_start = group_end = 0
        for pair in sorted(edits, key=lambda pair: pair[0]):
            start, end = self._expand_to_words(pair[0])
            if group and start >= group_end:
                yield group_start, group_end, group
                group = []
            group_start, group_end = (group_start, max(end, group_end)) if group else (start, end)
            group.append(pair)
        if group:
            yield group_start, group_end, group

    def _is_expandable(self, offset: int) -> bool:
        """Return whether a new <choice> can grow over the character at `offset`."""
        return _is_letter(self._projection.text[offset]) and not has_overlap(
            self._choice_spans, offset, offset + 1
        )

    def _expand_to_words(self, edit: Edit) -> Span:
        projection, start, end = self._projection, edit.start, edit.end
        old_text = projection.text[start:end]
        if not old_text[:1].strip() or _is_letter(old_text[0]):
            min_start = max(0, edit.start - _MAX_WORD_LENGTH)
            while start > min_start and self._is_expandable(start - 1):
                start -= 1
        if not old_text[-1:].strip() or _is_letter(old_text[-1]):
            max_end = min(len(projection.text), edit.end + _MAX_WORD_LENGTH)
            while end < max_end and self._is_expandable(end):
                end += 1
        if start == end:
            # An empty <orig> has no projected text, and would be added again on each run.
            if projection.text[start - 1 : end].strip():
                start -= 1
            else:
                end += 1
            end = min(end, len(projection.text))
        if indices := projection.get_piece_indices(start, end):
            if projection.pieces[indices[0]].kind is PieceKind.ENTITY:
                start = projection.piece_starts[indices[0]]
            if projection.pieces[indices[-1]].kind is PieceKind.ENTITY:
                end = projection.piece_starts[indices[-1] + 1]
        return Span(start, end)

    def _split_into_parts(self, edit: Edit, indices: range) -> list[Span]:
        """Split the span of `edit` into existing <choice> spans and contiguous source ranges."""
        projection, spans = self._projection, self._choice_spans
        part_starts = [edit.start]
        for index in indices[1:]:
            previous_piece, piece = projection.pieces[index - 1 : index + 1]
            offset = projection.piece_starts[index]
            if (
                PieceKind.BREAK in (previous_piece.kind, piece.kind)
                or previous_piece.end != piece.start
            ) and not has_overlap(spans, offset, offset):
                part_starts.append(offset)
        return list(map(Span, part_starts, [*part_starts[1:], edit.end]))

    def _record_parts(
        self, edit: Edit, indices: range, attributes: str, mark: str
    ) -> Iterator[Edit]:
        """Record each part of `edit` that changes or has a <reg> at this level; else the first."""
        spans = self._split_into_parts(edit, indices)
        choices = [self._choice_by_span.get(span) for span in spans]
        readings = [choice and find_reading(choice, self._level) for choice in choices]
        old_parts = [
            reading if isinstance(reading, str) else self._projection.text[start:end]
            for (start, end), reading in zip(spans, readings, strict=True)
        ]
        new_parts = split_aligned(old_parts, edit.text)
        for index in range(len(spans) - 1, 0, -1):
            if "\n" in old_parts[index] and not choices[index]:
                # A line break is markup: letters aligned with it move to the previous part.
                new_parts[index - 1] += new_parts[index].replace("\n", "")
                new_parts[index] = old_parts[index]
        recorded_indices = [
            index
            for index, choice in enumerate(choices)
            if new_parts[index] != old_parts[index]
            or (choice and find_level_side(choice, self._level))
        ]
        for index in recorded_indices or [0] * bool(attributes):
            if choice := choices[index]:
                yield from self._update_choice(choice, new_parts[index], attributes, mark)
            elif not has_overlap(self._choice_spans, *spans[index]):
                yield from self._wrap_in_choice(
                    Edit(*spans[index], new_parts[index]), attributes + mark
                )

    def _update_choice(
        self, choice: XmlElement, spelling: str, attributes: str, mark: str
    ) -> Iterator[Edit]:
        """Add or replace the <reg> of this level in `choice`, and keep its other children."""
        spelling, reg = spelling.replace("\n", " "), find_level_side(choice, self._level)
        content = escape_xml(spelling)
        if reg is None:
            yield choice.create_append_edit(
                choice.format_element("reg", content, attributes + mark)
            )
            return
        old_attributes = format_provenance(self._level, parse_provenance(reg))
        old_mark = format_resume_mark(parse_resume_mark(reg))
        has_user_value = not old_mark and RESUME_ATTRIBUTE in reg.attributes
        moves_mark = self._position is not None and mark != old_mark and not has_user_value
        mark, mark_names = (mark, {RESUME_ATTRIBUTE}) if moves_mark else ("", set())
        if (spelling, attributes) != (read_side(reg), old_attributes):
            yield self._markup_builder.replace_element(
                reg, content, attributes + mark, PROVENANCE_ATTRIBUTES | mark_names
            )
        elif moves_mark:
            yield self._markup_builder.replace_attributes(reg, mark, mark_names)

    def _wrap_in_choice(self, edit: Edit, attributes: str) -> list[Edit]:
        """Return the tag insertions around the source of `edit`; none if they would not nest."""
        projection = self._projection
        indices = projection.get_piece_indices(edit.start, edit.end)
        if any(projection.pieces[index].kind is PieceKind.BREAK for index in indices):
            return []
        first_piece, last_piece = projection.pieces[indices[0]], projection.pieces[indices[-1]]
        start = first_piece.start + edit.start - projection.piece_starts[indices[0]]
        end = last_piece.end - (projection.piece_starts[indices[-1] + 1] - edit.end)
        text_span, (start_parent, end_parent) = (
            (start, end),
            (first_piece.parent, last_piece.parent),
        )
        while start_parent is not end_parent:
            if (
                start_parent.parent
                and start_parent.inner_start == start
                and start_parent.end <= end
            ):
                start, start_parent = start_parent.start, start_parent.parent
            elif end_parent.parent and end_parent.inner_end == end and end_parent.start >= start:
                end, end_parent = end_parent.end, end_parent.parent
            else:
                return []
        while start_parent.name in FORBIDS_CHOICE:
            if not start_parent.parent or (start_parent.inner_start, start_parent.inner_end) != (
                start,
                end,
            ):
                return []
            start, end, start_parent = start_parent.start, start_parent.end, start_parent.parent
        if start == end:
            # An implicit space has no source to enclose.
            return []
        if bisect_left(self._barrier_offsets, start) != bisect_left(self._barrier_offsets, end):
            return []
        reg = start_parent.format_element(
            "reg", escape_xml(edit.text.replace("\n", " ")), attributes
        )
        opening, closing = start_parent.format_element(
            "choice", start_parent.format_element("orig", "\0") + reg
        ).split("\0")
        if start == text_span[0]:
            opening = first_piece.escape_from_cdata(opening)
        if end == text_span[1]:
            closing = last_piece.escape_from_cdata(closing)
        # The same few tags and spellings recur throughout a file.
        return [Edit(start, start, sys.intern(opening)), Edit(end, end, sys.intern(closing))]


def _is_letter(character: str) -> bool:
    return character.isalnum() or unicodedata.combining(character) > 0
