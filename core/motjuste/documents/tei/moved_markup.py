"""Find the source range that moves with a passage of a TEI text, and where it can be pasted."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from motjuste.documents.moves.plan import PLACEHOLDER, is_at_paragraph_start
from motjuste.documents.tei.content_model import (
    FORBIDS_CHOICE,
    OUT_OF_FLOW_ELEMENTS,
    TOKEN_ELEMENTS,
)
from motjuste.documents.tei.notes import list_enclosing_notes
from motjuste.documents.tei.reader import SEPARATOR_BY_ELEMENT
from motjuste.documents.text_projection import PieceKind, TextPiece, TextProjection
from motjuste.documents.xml_tree import XmlElement, XmlText
from motjuste.documents.xml_tree.tree_builder import CDATA_END
from motjuste.text.edits import Span
from motjuste.text.words import parse_word_set

# The elements of which a part can be moved in a copy of their tags.
_SPLITTABLE_ELEMENTS = parse_word_set("emph foreign hi q quote said seg")
_INDIVISIBLE_ELEMENTS = FORBIDS_CHOICE | TOKEN_ELEMENTS | {"choice"}
_ANCHORED_ELEMENTS = OUT_OF_FLOW_ELEMENTS - {"fw"}
_UNBOUNDED = Span(0, 2**63)


class MovedMarkup(NamedTuple):
    """The `source` range of a passage, which consists of `blocks` or else is inline.

    `opened` are the elements that start before the range and enclose its start, outermost first.
    `closed` are those that enclose its end. An element that encloses both is in both.
    """

    source: Span
    blocks: list[XmlElement]
    opened: list[XmlElement]
    closed: list[XmlElement]
    starts_in_cdata: bool = False
    ends_in_cdata: bool = False


class _Edge(NamedTuple):
    """A source offset in `parent`, at one end of a passage."""

    parent: XmlElement
    offset: int
    is_in_cdata: bool


def get_source_span(projection: TextProjection, offset: int) -> tuple[TextPiece, Span]:
    """Return the piece of the character at `offset`, and the source of that character."""
    index = projection.get_piece_indices(offset, offset + 1).start
    piece = projection.pieces[index]
    if piece.kind is not PieceKind.VERBATIM:
        return piece, Span(piece.start, piece.end)
    start = piece.start + offset - projection.piece_starts[index]
    return piece, Span(start, start + 1)


def find_moved_markup(
    projection: TextProjection, span: Span, is_block: bool, line_edges: tuple[bool, bool]
) -> MovedMarkup | None:
    """Return the markup of `span`, as whole blocks or inline; None if it cannot be cut out.

    The text of a note goes with its anchor, so the notes that `span` only runs over are ignored.
    They must be whole lines: `line_edges` tells whether each end of `span` is and stays a line's.
    """
    indices = [
        index
        for index in projection.get_piece_indices(*span)
        if projection.pieces[index].kind is not PieceKind.BREAK
    ]
    notes = {index: list_enclosing_notes(projection.pieces[index].parent) for index in indices}
    flow = min(notes.values(), key=len)
    indices = [index for index in indices if notes[index] == flow]
    start = max(span.start, projection.piece_starts[indices[0]])
    end = min(span.end, projection.piece_starts[indices[-1] + 1])
    if (start > span.start and not line_edges[0]) or (end < span.end and not line_edges[1]):
        return None
    (first, first_source), (last, last_source) = (
        get_source_span(projection, offset) for offset in (start, end - 1)
    )
    # An element is in the passage if it is between the characters on either side.
    bounds = Span(
        next(
            (source.end for source in _iterate_sources(projection, start - 1, -1, flow)),
            _UNBOUNDED.start,
        ),
        next(
            (source.start for source in _iterate_sources(projection, end, 1, flow)), _UNBOUNDED.end
        ),
    )
    if is_block and flow and bounds == _UNBOUNDED:
        # The paragraph of a whole note has no position of its own.
        return MovedMarkup(Span(0, 0), [], [], [])
    edges = (
        _Edge(first.parent, first_source.start, first.is_cdata),
        _Edge(last.parent, last_source.end, last.is_cdata),
    )
    return _find_blocks(*edges, bounds) if is_block else _find_inline_markup(*edges, bounds)


def find_block_destination(
    projection: TextProjection, offset: int, block: XmlElement
) -> int | None:
    """Return a source offset that suits `block`, beside the line of the placeholder `offset`."""
    text, gap_start, gap_end = projection.text, offset, offset
    while text[gap_start - 1 : gap_start] == PLACEHOLDER:
        gap_start -= 1
    if is_at_paragraph_start(text, gap_start):
        gap_end = gap_start
        while text[gap_start - 1 : gap_start] == "\n":
            gap_start -= 1
    else:
        while text[gap_end : gap_end + 1] in (PLACEHOLDER, "\n"):
            gap_end += 1
    previous, following = (
        get_source_span(projection, index)[0].parent.get_ancestry()
        if 0 <= index < len(projection.text)
        else []
        for index in (gap_start - 1, gap_end)
    )
    # A note is shown after its paragraph, whose end is then the nearest edge.
    shared = [] if any(e.name in OUT_OF_FLOW_ELEMENTS for e in following) else following
    candidates = [(e, e.end) for e in previous if e not in shared]
    candidates += [(e, e.start) for e in shared if e not in previous]
    siblings = [
        (element, source_offset)
        for element, source_offset in candidates
        if element.name in SEPARATOR_BY_ELEMENT
        and (element.name == block.name or _get_parent_name(element) == _get_parent_name(block))
    ]
    siblings.sort(key=lambda sibling: sibling[0].name != block.name)
    return siblings[0][1] if siblings else None


def _get_parent_name(element: XmlElement) -> str:
    return element.parent.name if element.parent else ""


def _iterate_sources(
    projection: TextProjection, offset: int, step: int, flow: list[XmlElement]
) -> Iterator[Span]:
    """Yield the source of each character from `offset` that is in the notes `flow` and no other."""
    while 0 <= offset < len(projection.text):
        piece, source = get_source_span(projection, offset)
        if piece.kind is not PieceKind.BREAK:
            if (notes := list_enclosing_notes(piece.parent)) == flow:
                yield source
            elif flow and flow[0] not in notes:
                return
        offset += step


def _is_within(element: XmlElement, bounds: Span) -> bool:
    return bounds.start <= element.start and element.end <= bounds.end


def _find_blocks(start: _Edge, end: _Edge, bounds: Span) -> MovedMarkup | None:
    """Return the sibling blocks that have the passage and no other text."""
    starts, ends = start.parent.get_ancestry(), end.parent.get_ancestry()
    common = next(element for element in starts if element in ends)
    blocks = [
        child
        for child in common.get_child_elements()
        if child.end > start.offset and child.start < end.offset
    ]
    has_blocks = blocks and {blocks[0].name, blocks[-1].name} <= SEPARATOR_BY_ELEMENT.keys()
    has_blocks = has_blocks and common not in (start.parent, end.parent)
    if not has_blocks or (_is_within(common, bounds) and common.name not in ("body", "text")):
        names = SEPARATOR_BY_ELEMENT.keys() | OUT_OF_FLOW_ELEMENTS
        blocks = [element for element in common.get_ancestry() if element.name in names][:1]
    if not blocks or not all(
        block.name in SEPARATOR_BY_ELEMENT and _is_within(block, bounds)
        for block in (blocks[0], blocks[-1])
    ):
        return None
    return MovedMarkup(Span(blocks[0].start, blocks[-1].end), blocks, [], [])


def _find_inline_markup(start: _Edge, end: _Edge, bounds: Span) -> MovedMarkup | None:
    """Return the passage with the inline elements that it fills, and the notes that follow it."""
    starts, ends = _list_inline_ancestors(start.parent), _list_inline_ancestors(end.parent)
    container = (starts[-1].parent if starts else start.parent) or start.parent
    if container is not (ends[-1].parent if ends else end.parent):
        return None
    start_offset, end_offset = start.offset, skip_anchored_elements(end.parent, end.offset)
    while starts and starts[0].start >= bounds.start:
        if starts[0] in ends and not _is_within(starts[0], bounds):
            break
        start_offset = starts.pop(0).start
    while ends and ends[0].end <= bounds.end and ends[0] not in starts:
        element = ends.pop(0)
        end_offset = skip_anchored_elements(element.parent or element, element.end)
    if any(
        element.name not in _SPLITTABLE_ELEMENTS
        and (element.name in _INDIVISIBLE_ELEMENTS or not (element in starts and element in ends))
        for element in starts + ends
    ):
        return None
    opened, closed = (
        [element for element in reversed(elements) if element.name in _SPLITTABLE_ELEMENTS]
        for elements in (starts, ends)
    )
    return MovedMarkup(
        Span(start_offset, end_offset),
        [],
        opened,
        closed,
        start.is_in_cdata and start_offset == start.offset,
        end.is_in_cdata and end_offset == end.offset,
    )


def _list_inline_ancestors(element: XmlElement) -> list[XmlElement]:
    """Return `element` and its ancestors inside the nearest block or note, innermost first."""
    if element.name in SEPARATOR_BY_ELEMENT or element.name in OUT_OF_FLOW_ELEMENTS:
        return []
    return [element, *_list_inline_ancestors(element.parent)] if element.parent else []


def skip_anchored_elements(parent: XmlElement, offset: int) -> int:
    """Return the end of the notes and figures that follow the source `offset` in `parent`.

    If `offset` is the end of a CDATA section's text, the result is outside that section.
    """
    first_index = bisect_left(parent.children, offset, key=lambda child: child.start)
    previous = parent.children[first_index - 1] if first_index else None
    if isinstance(previous, XmlText) and previous.is_cdata and previous.end == offset:
        offset += len(CDATA_END)
    for child in islice(parent.children, first_index, None):
        if not isinstance(child, XmlElement) or child.name not in _ANCHORED_ELEMENTS:
            break
        offset = child.end if child.start == offset else offset
    return offset
