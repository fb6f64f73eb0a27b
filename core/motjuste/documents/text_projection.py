"""The text of many XML nodes as one string, with a mapping back to source offsets."""

import weakref
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate

from motjuste.documents.xml_tree import XmlElement
from motjuste.runtime import free_gradually
from motjuste.text.diff import OffsetMapper
from motjuste.text.edits import Edit, Span


class PieceKind(Enum):
    """How the text of a piece relates to its source.

    VERBATIM is character data. ENTITY is a reference or an element that is replaced as a whole.
    SPACE is collapsed whitespace. BREAK is a line or paragraph break that markup implies. HIDDEN is
    markup with no text, such as an image.
    """

    VERBATIM = auto()
    ENTITY = auto()
    SPACE = auto()
    BREAK = auto()
    HIDDEN = auto()


@dataclass(slots=True)
class TextPiece:
    """The projected `text` of source[start:end]. A BREAK has an empty source span.

    `hidden_spans` are the source spans omitted just before this piece: indentation, or the hyphen
    of a broken word. `break_elements` are the elements there that break the line or have
    break="no".
    """

    kind: PieceKind
    text: str
    start: int
    end: int
    parent: XmlElement
    is_protected: bool = False
    is_cdata: bool = False
    hidden_spans: tuple[tuple[int, int], ...] = ()
    break_elements: tuple[XmlElement, ...] = ()

    @property
    def is_implicit_space(self) -> bool:
        """Whether this is a space with no source, before the token in `break_elements`."""
        return self.kind is PieceKind.SPACE and self.start == self.end

    def escape_from_cdata(self, markup: str) -> str:
        """Return `markup`, closing and reopening the CDATA section if this piece is in one."""
        return f"]]>{markup}<![CDATA[" if self.is_cdata and markup else markup


class TextProjection:
    """The concatenated `text` of `pieces`, with the offset of each in `piece_starts`."""

    def __init__(self, pieces: list[TextPiece]) -> None:
        self.pieces = pieces
        self.piece_starts = array("q", accumulate((len(piece.text) for piece in pieces), initial=0))
        self.text = "".join([piece.text for piece in pieces])
        weakref.finalize(self, free_gradually, pieces).atexit = False

    def get_piece_indices(self, start: int, end: int) -> range:
        """Return the indices of the pieces that overlap text[start:end]."""
        return range(
            bisect_right(self.piece_starts, start) - 1, bisect_left(self.piece_starts, end)
        )

    def map_protected_spans(self, offset_mapper: OffsetMapper) -> list[Span]:
        """Return the spans of the protected pieces, mapped to an edited text."""
        spans = (
            self.piece_starts[i : i + 2]
            for i, piece in enumerate(self.pieces)
            if piece.is_protected
        )
        return [
            mapped_span
            for start, end in spans
            if (mapped_span := offset_mapper.map_span(start, end))
        ]

    def distribute_edit(self, edit: Edit) -> Iterator[tuple[int, Edit]]:
        """Split `edit` among the pieces that it overlaps, and yield each index with its part.

        A piece receives as many characters as it loses, so <hi>M</hi>aison keeps its capital.
        """
        indices = self.get_piece_indices(edit.start, edit.end)
        remaining_text = edit.text
        for index in indices:
            start, end = (
                max(edit.start, self.piece_starts[index]),
                min(edit.end, self.piece_starts[index + 1]),
            )
            length = 0 if self.pieces[index].kind is PieceKind.BREAK else end - start
            length = len(remaining_text) if index == indices[-1] else length
            yield index, Edit(start, end, remaining_text[:length])
            remaining_text = remaining_text[length:]
