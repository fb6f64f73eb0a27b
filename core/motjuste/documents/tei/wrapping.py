"""Find the source ranges that a new word or name element can wrap, keeping the TEI valid."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from motjuste.documents.tei.content_model import (
    ALLOWED_IN_NAME,
    ALLOWED_IN_WORD,
    FORBIDS_NAME,
    FORBIDS_WORD,
)
from motjuste.documents.text_projection import PieceKind, TextPiece, TextProjection
from motjuste.documents.xml_tree import XmlElement
from motjuste.text.edits import Edit, Span
from motjuste.text.words import parse_word_set

NAME_ELEMENTS = parse_word_set(
    "persName forename surname placeName geogName settlement region country name orgName"
)
# Wrap their whole <choice>, so that the <w> remains if either side is removed.
_SOURCE_SIDES = parse_word_set("orig sic abbr")


class _ContentRule(NamedTuple):
    """The elements that a new element can contain, and those that cannot contain it."""

    allowed_children: frozenset[str]
    forbidden_parents: frozenset[str]


_WORD_RULE = _ContentRule(ALLOWED_IN_WORD, FORBIDS_WORD)
_NAME_RULE = _ContentRule(ALLOWED_IN_NAME, FORBIDS_NAME)


class WrappableRange(NamedTuple):
    """The range source[start:end], which consists of children of `parent`."""

    start: int
    end: int
    parent: XmlElement
    first_piece: TextPiece
    last_piece: TextPiece

    def create_tag_edits(self, start_tag: str, end_tag: str) -> tuple[Edit, Edit]:
        """Return the edits that insert `start_tag` and `end_tag` around this range."""
        if self.start >= self.first_piece.start:
            start_tag = self.first_piece.escape_from_cdata(start_tag)
        if self.end <= self.last_piece.end:
            end_tag = self.last_piece.escape_from_cdata(end_tag)
        return Edit(self.start, self.start, start_tag), Edit(self.end, self.end, end_tag)


class WrappableRangeFinder:
    """Map spans of the projection to source ranges that a new element can wrap.

    A span that crosses a note or the edge of a <hi> is split into several ranges.
    """

    def __init__(self, projection: TextProjection, namespace: str) -> None:
        self._projection, self._namespace = projection, namespace
        visible_pieces = [piece for piece in projection.pieces if _is_visible(piece)]
        self._source_starts = sorted(piece.start for piece in visible_pieces)
        self._source_ends = sorted(piece.end for piece in visible_pieces)
        self._word_spans: list[Span] = []

    def find_word_ranges(self, start: int, end: int) -> list[WrappableRange]:
        """Return the ranges of a word. Call it in text order, before `find_name_ranges`."""
        if single_range := self._find_single_range(start, end, _WORD_RULE):
            self._word_spans.append(Span(start, end))
            return [single_range]
        parts = self._find_partial_ranges(list(self._iterate_visible_spans(start, end)), _WORD_RULE)
        self._word_spans += (span for span, _ in parts)
        return [source_range for _, source_range in parts]

    def find_name_ranges(self, start: int, end: int) -> list[WrappableRange]:
        """Return the ranges of a name, which never split a word."""
        if single_range := self._find_single_range(start, end, _NAME_RULE):
            return [single_range]
        word_spans = self._word_spans[
            bisect_left(self._word_spans, (start,)) : bisect_left(self._word_spans, (end,))
        ]
        return [
            source_range for _, source_range in self._find_partial_ranges(word_spans, _NAME_RULE)
        ]

    def _iterate_visible_spans(self, start: int, end: int) -> Iterator[Span]:
        projection = self._projection
        for index in projection.get_piece_indices(start, end):
            if _is_visible(projection.pieces[index]):
                yield Span(
                    max(start, projection.piece_starts[index]),
                    min(end, projection.piece_starts[index + 1]),
                )

    def _find_partial_ranges(
        self, spans: list[Span], rule: _ContentRule
    ) -> list[tuple[Span, WrappableRange]]:
        """Group consecutive `spans` greedily into ranges that satisfy `rule`."""
        parts: list[tuple[Span, WrappableRange]] = []
        for span in spans:
            if parts and (
                extended_range := self._find_single_range(parts[-1][0].start, span.end, rule)
            ):
                parts[-1] = Span(parts[-1][0].start, span.end), extended_range
            elif new_range := self._find_single_range(*span, rule):
                parts.append((span, new_range))
        return parts

    def _find_single_range(self, start: int, end: int, rule: _ContentRule) -> WrappableRange | None:
        """Return one range for text[start:end] that satisfies `rule`, or None."""
        projection = self._projection
        indices = projection.get_piece_indices(start, end)
        pieces = [
            piece for piece in projection.pieces[indices.start : indices.stop] if _is_visible(piece)
        ]
        if not pieces:
            return None
        first_piece, last_piece = pieces[0], pieces[-1]
        start_margin, end_margin = (
            start - projection.piece_starts[indices.start],
            projection.piece_starts[indices.stop] - end,
        )
        if (start_margin and first_piece.kind is PieceKind.ENTITY) or (
            end_margin and last_piece.kind is PieceKind.ENTITY
        ):
            return None

        def contains_only_span(source_start: int, source_end: int) -> bool:
            """Return whether the source range has no other text, such as a note's."""
            piece_count = bisect_left(self._source_starts, source_end) - bisect_left(
                self._source_ends, source_start + 1
            )
            exceeds_span = (start_margin and source_start < first_piece.start + start_margin) or (
                end_margin and source_end > last_piece.end - end_margin
            )
            return piece_count == len(pieces) and not exceeds_span

        parent, source_start, source_end = (
            first_piece.parent,
            first_piece.start + start_margin,
            last_piece.end - end_margin,
        )
        if len(pieces) > 1:
            ancestries = [
                element.get_ancestry() for element, _ in groupby(p.parent for p in pieces)
            ]
            parent = next(e for e in ancestries[0] if all(e in ancestry for ancestry in ancestries))
            inner_ancestries = [ancestry[: ancestry.index(parent)] for ancestry in ancestries]
            source_start = inner_ancestries[0][-1].start if inner_ancestries[0] else source_start
            source_end = inner_ancestries[-1][-1].end if inner_ancestries[-1] else source_end
            has_valid_children = all(
                element.name in rule.allowed_children
                for ancestry in inner_ancestries
                for element in ancestry
            )
            if not (
                has_valid_children
                and source_start < source_end
                and contains_only_span(source_start, source_end)
            ):
                return None
        return self._expand_to_valid_parent(
            WrappableRange(source_start, source_end, parent, first_piece, last_piece),
            rule,
            contains_only_span,
        )

    def _expand_to_valid_parent(
        self,
        source_range: WrappableRange,
        rule: _ContentRule,
        contains_only_span: Callable[[int, int], bool],
    ) -> WrappableRange | None:
        """Expand `source_range` over its ancestors until the parent is valid, or return None."""
        while (element := source_range.parent).parent:
            if element.namespace != self._namespace:
                return None
            is_forbidden_parent = element.name in rule.forbidden_parents
            if not is_forbidden_parent and not (
                element.name in _SOURCE_SIDES and element.parent.name == "choice"
            ):
                break
            is_allowed = element.name in rule.allowed_children
            if not (is_allowed and contains_only_span(element.start, element.end)):
                return None if is_forbidden_parent else source_range
            source_range = WrappableRange(
                element.start, element.end, element.parent, *source_range[3:]
            )
        return source_range


def _is_visible(piece: TextPiece) -> bool:
    return piece.kind in (PieceKind.VERBATIM, PieceKind.ENTITY)
