"""The intermediate representation of a paragraph that is being rewritten."""

from dataclasses import dataclass
from enum import Enum, auto

from motjuste.documents.text_projection import TextPiece
from motjuste.documents.xml_tree import XmlElement


@dataclass(frozen=True, slots=True, eq=False)
class TagPair:
    """The opening and closing markup of an element to write."""

    opening: str
    closing: str


ElementPath = tuple[XmlElement | TagPair, ...]


class ItemKind(Enum):
    """What an item is: text, a hidden piece in place or moved, a paragraph mark or raw markup."""

    TEXT = auto()
    HIDDEN = auto()
    MOVED_PIECE = auto()
    PARAGRAPH_MARK = auto()
    MARKUP = auto()


class ItemChange(Enum):
    """The effect of the edits on an item. A REPLACEMENT is inserted in place of deleted text."""

    UNCHANGED = auto()
    DELETED = auto()
    REPLACEMENT = auto()
    ADDED = auto()


@dataclass(slots=True)
class ParagraphItem:
    """Content at the piece `piece_index`, nested in the elements `path` of its `paragraph`.

    A pasted item comes from `moved_piece`, and from `moved_paragraph` if all of that was pasted.
    """

    kind: ItemKind
    change: ItemChange
    text: str
    piece_index: int
    paragraph: XmlElement | None
    path: ElementPath
    moved_piece: TextPiece | None = None
    moved_paragraph: XmlElement | None = None

    @property
    def is_inserted(self) -> bool:
        """Whether this item is new, as a replacement or as an addition."""
        return self.change is ItemChange.REPLACEMENT or self.change is ItemChange.ADDED
