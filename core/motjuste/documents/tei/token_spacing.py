"""The implicit spaces of a tokenised file that has no whitespace between its <w> elements."""

from functools import cache
from itertools import pairwise

from motjuste.documents.tei.content_model import OUT_OF_FLOW_ELEMENTS, TOKEN_ELEMENTS
from motjuste.documents.text_projection import PieceKind, TextPiece
from motjuste.documents.xml_tree import XmlElement
from motjuste.text.letters import APOSTROPHES

_NO_SPACE_AFTER = f"{APOSTROPHES}-\u2010\u2011([{{“\xa0\u202f"
_NO_SPACE_BEFORE = f"{APOSTROPHES}-\u2010\u2011)]}}”.,…\xa0\u202f"


def insert_implicit_spaces(pieces: list[TextPiece]) -> list[TextPiece]:
    """Return `pieces` with a space between adjacent tokens, if the file omits most spaces.

    Where most words have whitespace between them, <w>l</w><w>homme</w> transcribes "lhomme".
    A token with join="no" gets a space in any file.
    An inserted piece has an empty source span, and the following token in `break_elements`.
    """
    find_token = cache(_find_token)
    spaces: dict[int, TextPiece] = {}
    adjacent_count = spaced_count = 0
    indices = (index for index, piece in enumerate(pieces) if piece.kind is not PieceKind.SPACE)
    for previous_index, index in pairwise(indices):
        previous, piece = pieces[previous_index], pieces[index]
        if PieceKind.BREAK in (previous.kind, piece.kind) or piece.break_elements:
            continue
        left, right = find_token(previous.parent), find_token(piece.parent)
        if not left or not right or left is right:
            continue
        if index > previous_index + 1:
            spaced_count += 1
        elif _needs_space(left, previous.text[-1], right, piece.text[0]):
            adjacent_count += previous.text[-1].isalpha() and piece.text[0].isalpha()
            spaces[index] = _create_space(left, right, previous.is_protected and piece.is_protected)
    if adjacent_count <= spaced_count:
        spaces = {
            i: s for i, s in spaces.items() if s.break_elements[0].attributes.get("join") == "no"
        }
    return [p for index, piece in enumerate(pieces) for p in (spaces.get(index), piece) if p]


def _find_token(element: XmlElement) -> XmlElement | None:
    """Return the outermost <w> or <pc> around `element`, within the same note or main text."""
    token = None
    for ancestor in element.get_ancestry():
        if ancestor.name in OUT_OF_FLOW_ELEMENTS:
            break
        if ancestor.name in TOKEN_ELEMENTS:
            token = ancestor
    return token


def _needs_space(
    left: XmlElement, last_character: str, right: XmlElement, first_character: str
) -> bool:
    return not (
        left.attributes.get("join") in ("right", "both", "overlap")
        or right.attributes.get("join") in ("left", "both", "overlap")
        or left.attributes.get("part") in ("I", "M")
        or last_character in _NO_SPACE_AFTER
        or first_character in _NO_SPACE_BEFORE
    )


def _create_space(left: XmlElement, right: XmlElement, is_protected: bool) -> TextPiece:
    """Return a space after `left`, as a child of the closest ancestor that holds both tokens."""
    right_ancestors = right.get_ancestry()
    while left.parent and left.parent not in right_ancestors:
        left = left.parent
    parent = left.parent or left
    return TextPiece(
        PieceKind.SPACE, " ", left.end, left.end, parent, is_protected, break_elements=(right,)
    )
