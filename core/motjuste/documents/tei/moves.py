"""Save a TEI text in which passages were cut and pasted, so that their markup follows them.

The text is first saved with each passage at its source, and a placeholder at its destination. The
markup of each passage then replaces its placeholder.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from motjuste.documents.moves import PLACEHOLDER, PassageMove, compute_edits_around_moves
from motjuste.documents.moves.plan import is_at_paragraph_end, is_at_paragraph_start
from motjuste.documents.tei.markup_builder import TeiMarkupBuilder
from motjuste.documents.tei.moved_markup import (
    MovedMarkup,
    find_block_destination,
    find_moved_markup,
    get_source_span,
)
from motjuste.documents.tei.whitespace_mapping import WhitespaceInsensitiveMapper
from motjuste.documents.text_projection import PieceKind, TextProjection
from motjuste.documents.word_diff import compute_word_edits
from motjuste.documents.xml_tree import XmlFile
from motjuste.documents.xml_tree.tree_builder import CDATA_END, CDATA_START
from motjuste.text.edits import Edit, Span, apply_edits

_LINE = re.compile("[^\n]+")


class _Move(NamedTuple):
    """A move of whole elements if `is_block`, or else of a part of one element's content."""

    source: Span
    destination: Span
    is_block: bool


class _MarkedMove(NamedTuple):
    """The `span` of a passage that is still at its source, and the space that is cut with it."""

    span: Span
    is_block: bool
    has_space_before: bool
    has_space_after: bool
    line_edges: tuple[bool, bool]


def encode_with_moves(
    projection: TextProjection,
    text: str,
    passage_moves: Sequence[PassageMove],
    save_in_place: Callable[[str], tuple[XmlFile, TextProjection]],
) -> bytes | None:
    """Return the file's bytes for `text`, or None if the markup of no passage can be moved."""
    moves = [_create_move(projection.text, text, *move) for move in passage_moves]
    while moves:
        marked_text, marked_moves = _mark_moves(projection.text, text, moves)
        xml_file, marked_projection = save_in_place(marked_text)
        results = list(_create_source_edits(xml_file, marked_projection, marked_text, marked_moves))
        if all(results):
            return xml_file.encode_with_edits(edit for edits in results for edit in edits)
        moves = [
            part
            for move, edits in zip(moves, results, strict=True)
            for part in ([move] if edits else _simplify_move(projection.text, text, move))
        ]
    return None


def _find_line_edges(old_text: str, new_text: str, old: Span, new: Span) -> tuple[bool, bool]:
    """Return whether a passage starts a line in both texts, and whether it ends one in both."""
    return (
        is_at_paragraph_start(old_text, old.start) and is_at_paragraph_start(new_text, new.start),
        is_at_paragraph_end(old_text, old.end) and is_at_paragraph_end(new_text, new.end),
    )


def _create_move(old_text: str, new_text: str, old: Span, new: Span) -> _Move:
    return _Move(old, new, all(_find_line_edges(old_text, new_text, old, new)))


def _simplify_move(old_text: str, new_text: str, move: _Move) -> list[_Move]:
    """Return the moves to try in place of `move`: inline, then line by line, then none."""
    if move.is_block:
        return [move._replace(is_block=False)]
    old_lines, new_lines = (
        [Span(*line.span()) for line in _LINE.finditer(text, *span)]
        for text, span in ((old_text, move.source), (new_text, move.destination))
    )
    if len(old_lines) == 1 or len(old_lines) != len(new_lines):
        return []
    return [
        _create_move(old_text, new_text, old, new)
        for old, new in zip(old_lines, new_lines, strict=True)
    ]


def _mark_moves(old_text: str, new_text: str, moves: list[_Move]) -> tuple[str, list[_MarkedMove]]:
    """Return `new_text` with the passages at their sources, and each move in that text."""
    edits = compute_edits_around_moves(
        old_text,
        new_text,
        [PassageMove(move.source, move.destination) for move in moves],
        compute_word_edits,
        max_newline_count=2,
        bare_indices={index for index, move in enumerate(moves) if move.is_block},
    )
    pending = sorted(moves, reverse=True)
    marked_edits, marked_by_move, shift = [], {}, 0
    for edit in edits:
        if pending and edit.start <= pending[-1].source.start < edit.end:
            move = pending.pop()
            # The separator stays for now, or the passage would be merged with its neighbour.
            before = old_text[edit.start : move.source.start]
            after = old_text[move.source.end : edit.end]
            passage, start = new_text[slice(*move.destination)], edit.start + shift + len(before)
            span = Span(start, start + len(passage))
            line_edges = _find_line_edges(old_text, new_text, move.source, move.destination)
            marked_by_move[move] = _MarkedMove(
                span, move.is_block, before == " ", after == " ", line_edges
            )
            edit = Edit(edit.start, edit.end, before + passage + after)
        marked_edits.append(edit)
        shift += len(edit.text) - edit.end + edit.start
    return apply_edits(old_text, marked_edits), [marked_by_move[move] for move in moves]


def _create_source_edits(
    xml_file: XmlFile, projection: TextProjection, marked_text: str, moves: list[_MarkedMove]
) -> Iterator[list[Edit]]:
    """Yield the edits of `xml_file` that make each move, or none if that is impossible."""
    offsets = [match.start() for match in re.finditer(PLACEHOLDER, projection.text)]
    # A placeholder that is typed in a <choice> is copied to its other side.
    placeholder_count = sum(chunk.count(PLACEHOLDER) for chunk in xml_file.source.chunks)
    if not len(offsets) == placeholder_count == len(moves):
        yield from ([] for _ in moves)
        return
    mapper = WhitespaceInsensitiveMapper(marked_text, projection.text)
    spans = [mapper.map_span(*move.span) for move in moves]
    markups = [
        span and find_moved_markup(projection, span, move.is_block, move.line_edges)
        for span, move in zip(spans, moves, strict=True)
    ]
    sources = [markup.source for markup in markups if markup]
    deleted_spaces: set[Span] = set()
    for move, span, markup, offset in zip(moves, spans, markups, offsets, strict=True):
        _, placeholder = get_source_span(projection, offset)
        destination: int | None = placeholder.start
        if markup and markup.blocks:
            destination = find_block_destination(projection, offset, markup.blocks[0])
        if not span or not markup or destination is None:
            yield []
            continue
        spaces = set(_find_separator_source(projection, span, marked_text, move)) - deleted_spaces
        deleted_spaces |= spaces
        # A passage that is in a moved note, or pasted into one, cannot move as well.
        changed_spans = (markup.source, placeholder, Span(destination, destination), *spaces)
        overlap_count = sum(
            source.start < end and start < source.end
            for source in sources
            for start, end in changed_spans
        )
        has_conflict = overlap_count > (markup.source.start < markup.source.end)
        deletions = [Edit(*deleted, "") for deleted in (placeholder, *spaces)]
        yield (
            [*_move_markup(xml_file, markup, destination), *deletions] if not has_conflict else []
        )


def _find_separator_source(
    projection: TextProjection, span: Span, marked_text: str, move: _MarkedMove
) -> list[Span]:
    """Return the source of the space that was cut with the passage at `span`."""
    offset = span.end if move.has_space_after else span.start - 1
    # Two spaces are saved as one, which must then remain.
    is_cut = (move.has_space_after and not marked_text.startswith("  ", move.span.end)) or (
        move.has_space_before and not marked_text.endswith("  ", 0, move.span.start)
    )
    if not is_cut or projection.text[offset : offset + 1] != " ":
        return []
    piece, source = get_source_span(projection, offset)
    return [source, *map(Span._make, piece.hidden_spans if piece.kind is PieceKind.SPACE else ())]


def _move_markup(xml_file: XmlFile, markup: MovedMarkup, destination: int) -> list[Edit]:
    builder = TeiMarkupBuilder(xml_file.source)
    source, _, opened, closed, starts_in_cdata, ends_in_cdata = markup
    pasted = (
        builder.format_start_tags(opened)
        + CDATA_START * starts_in_cdata
        + xml_file.source[source.start : source.end]
        + CDATA_END * ends_in_cdata
        + builder.format_end_tags(closed)
    )
    residue = (
        CDATA_END * starts_in_cdata
        + builder.format_end_tags([e for e in opened if e not in closed])
        + builder.format_start_tags([e for e in closed if e not in opened])
        + CDATA_START * ends_in_cdata
    )
    return [Edit(*source, residue), Edit(destination, destination, pasted)]
