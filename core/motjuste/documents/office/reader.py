"""The format-independent part of projecting DOCX and ODT paragraphs to text."""

import re
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from motjuste.documents.document import BOUNDARY, StyledSpan
from motjuste.documents.office.styles import OfficeStyle
from motjuste.documents.paragraph_structure import ListSequence, ParagraphStructure
from motjuste.documents.text_projection import PieceKind, TextPiece, TextProjection
from motjuste.documents.xml_tree import XmlElement, XmlFile


class OfficeBlock(NamedTuple):
    """A paragraph, a list or a marker: the unit that is rewritten as a whole."""

    part: XmlFile
    element: XmlElement
    first_piece_index: int


class ParagraphExtent(NamedTuple):
    """The source range of one projected paragraph in its XML `part`."""

    part: XmlFile
    start: int
    end: int
    is_in_list: bool
    # Its mark is a tracked deletion, so it would merge with any following paragraph.
    is_mark_deleted: bool


class OfficeStory(NamedTuple):
    """A text box, a header or a footer. `fallback` is a second copy of it, for older readers."""

    part: XmlFile
    element: XmlElement
    fallback: XmlElement | None = None


class OfficeNote(NamedTuple):
    """A footnote or an endnote, and the element in it that holds its paragraphs."""

    part: XmlFile
    element: XmlElement
    body: XmlElement


class OfficeReader(ABC):
    """Project the paragraphs of a DOCX or ODT file to text.

    Each paragraph gives its pieces, then its mark: a BREAK whose parent is the paragraph. The text
    of a mark is LF if the next paragraph can be joined to it, else BOUNDARY, which ends a section.
    Anything that is not text (an image, a note call, a bookmark) is a HIDDEN piece.
    `projection` has the body, the notes, the stories, then their fallbacks, which `text` omits.
    """

    PARAGRAPHS: frozenset[str]
    LISTS: frozenset[str] = frozenset()
    # Tables, cells and similar elements: no edit crosses their edges.
    SECTION_CONTAINERS: frozenset[str]
    TABLE_ROW: str
    TABLE_CELL: str
    # Elements that can occur between paragraphs as well as inside one.
    MARKERS: frozenset[str]
    # A container's first children, which describe it.
    PROPERTIES: frozenset[str]
    FORMATTING: frozenset[str]
    LINKS: frozenset[str]
    # The hidden elements that stand in the text like a character: an image, an equation.
    OBJECTS: frozenset[str]
    # A note's call, and its own number.
    NOTE_MARKS: frozenset[str]
    # The elements inside a paragraph whose characters are typed text.
    TEXT_CONTAINERS: frozenset[str]
    # The tracked changes that enclose their text.
    INSERTIONS: frozenset[str] = frozenset()
    # The markup at each end of a field, a bookmark or the like.
    RANGE_START: re.Pattern[str]
    RANGE_END: re.Pattern[str]

    def __init__(self) -> None:
        self.pieces: list[TextPiece] = []
        self.blocks: list[OfficeBlock] = []
        # For each field with hidden delimiters: the range of all its pieces, and the indices of
        # those that are its start, instruction and end.
        self.fields: list[tuple[range, list[int]]] = []
        # The hidden pieces that start a field, a bookmark or the like.
        self.range_start_indices: set[int] = set()
        self._name_by_hidden_index: dict[int, str] = {}
        self._block_names = self.PARAGRAPHS | self.LISTS | self.MARKERS
        self._last_mark: TextPiece | None = None
        self._paragraphs_with_deleted_mark: set[XmlElement] = set()
        self._section_containers: set[XmlElement] = set()
        # The note of each call in the body, by piece index.
        self.note_calls: dict[int, OfficeNote] = {}
        # The section indices of each note body, story and fallback.
        self.sections: dict[XmlElement, range] = {}
        self._section_parts: list[XmlFile] = []
        # The text boxes that are not read yet, each with a sort key.
        self._text_boxes: list[tuple[str, OfficeStory]] = []
        notes = self._read_body()
        self._first_note_piece, self.first_note_section = len(self.pieces), len(self._section_parts)
        for note in notes:
            self._add_sections(note.part, note.body)
        self.first_story_section = len(self._section_parts)
        self._stories = self._add_stories()
        self._first_fallback_piece = len(self.pieces)
        for story in self._stories:
            if story.fallback:
                self._add_sections(story.part, story.fallback)
        if self._last_mark:
            self._last_mark.text = ""
        self.projection = TextProjection(self.pieces)
        self.text = self.projection.text
        if any(
            piece.kind is PieceKind.BREAK for piece in self.pieces[self._first_fallback_piece :]
        ):
            self.text = self.text[: self.projection.piece_starts[self._first_fallback_piece] - 1]

    @abstractmethod
    def get_heading_level(self, paragraph: XmlElement) -> int:
        """Return the heading level of `paragraph`, or 0 for ordinary text."""

    @abstractmethod
    def get_style_name(self, paragraph: XmlElement) -> str | None:
        """Return the identifier of the style of `paragraph`, or None."""

    @abstractmethod
    def _get_paragraph_style(self, paragraph: XmlElement) -> OfficeStyle: ...

    @abstractmethod
    def _get_text_style(self, parent: XmlElement, paragraph_style: OfficeStyle) -> OfficeStyle:
        """Return the style of the text in `parent`, given that of its paragraph."""

    @abstractmethod
    def _create_list_counter(self) -> Callable[[XmlElement], ListSequence | None]:
        """Return a function that takes each paragraph in order, and returns its list, if any."""

    @abstractmethod
    def _read_body(self) -> list[OfficeNote]:
        """Add the pieces of the body, fill `note_calls`, and return the notes."""

    @abstractmethod
    def _find_headers(self) -> list[OfficeStory]:
        """Return the headers and the footers."""

    @abstractmethod
    def _read_paragraph(self, paragraph: XmlElement) -> None:
        """Add the pieces of `paragraph`, and call `_end_paragraph`."""

    @cached_property
    def paragraph_extents(self) -> list[ParagraphExtent]:
        """The extent of each projected paragraph. A tracked change may join several in one."""
        extents: list[ParagraphExtent] = []
        joined_paragraphs: list[XmlElement] = []
        for index, piece in enumerate(self.pieces):
            if piece.kind is PieceKind.BREAK:
                joined_paragraphs.append(piece.parent)
                if piece.text or piece is self._last_mark:
                    part = self.get_piece_part(index)
                    is_in_list = any(
                        self.get_enclosing_lists(element.parent) for element in joined_paragraphs
                    )
                    is_mark_deleted = piece.parent in self._paragraphs_with_deleted_mark
                    extents.append(
                        ParagraphExtent(
                            part,
                            joined_paragraphs[0].start,
                            joined_paragraphs[-1].end,
                            is_in_list,
                            is_mark_deleted,
                        )
                    )
                    joined_paragraphs = []
        return extents

    def can_move(self, paragraph_index: int) -> bool:
        """Return whether the paragraph is self-contained: no list, open range or deleted mark."""
        part, start, end, is_in_list, is_mark_deleted = self.paragraph_extents[paragraph_index]
        has_balanced_ranges = not self.count_open_ranges(part.source[start:end])
        return has_balanced_ranges and not is_in_list and not is_mark_deleted

    def count_open_ranges(self, markup: str) -> int:
        """Return the number of ranges that start in `markup`, minus the number that end there."""
        return len(self.RANGE_START.findall(markup)) - len(self.RANGE_END.findall(markup))

    def update_parts_after_moves(self, parts: dict[str, bytes]) -> dict[str, bytes]:
        """Return `parts`, in which paragraphs moved, with any dependent changes."""
        return parts

    def append_fallbacks(self, text: str) -> str:
        """Return the projected text for `text`: each fallback repeats its story's edits."""
        if len(self.text) == len(self.projection.text):
            return text
        old_sections, new_sections = self.projection.text.split(BOUNDARY), text.split(BOUNDARY)
        new_sections += old_sections[len(new_sections) :]
        for story in self._stories:
            if story.fallback:
                indices = self.sections[story.element], self.sections[story.fallback]
                for source, target in zip(*indices, strict=False):
                    if new_sections[source] != old_sections[source]:
                        new_sections[target] = new_sections[source]
        return BOUNDARY.join(new_sections)

    def get_block_index(self, piece_index: int) -> int:
        """Return the index of the block that contains the piece at `piece_index`."""
        return bisect_right(self.blocks, piece_index, key=lambda block: block.first_piece_index) - 1

    def get_piece_at(self, offset: int) -> TextPiece:
        """Return the piece that has the character at `offset` in the projection."""
        return self.pieces[self.projection.get_piece_indices(offset, offset + 1).start]

    def get_piece_part(self, piece_index: int) -> XmlFile:
        """Return the XML part that contains the piece at `piece_index`."""
        return self.blocks[self.get_block_index(piece_index)].part

    def get_section_part(self, section_index: int) -> XmlFile:
        """Return the XML part that contains the section at `section_index`."""
        return self._section_parts[section_index]

    def get_element_part(self, element: XmlElement) -> XmlFile:
        """Return the XML part that contains `element`."""
        return self._part_by_root[element.get_ancestry()[-1]]

    @cached_property
    def _part_by_root(self) -> dict[XmlElement, XmlFile]:
        return {part.root.get_ancestry()[-1]: part for part in set(self._section_parts)}

    def get_piece_source(self, piece_index: int) -> str:
        """Return the markup of the piece at `piece_index`."""
        piece = self.pieces[piece_index]
        return self.get_piece_part(piece_index).source[piece.start : piece.end]

    def get_piece_name(self, piece_index: int) -> str:
        """Return the local name of the element that is the hidden piece at `piece_index`."""
        return self._name_by_hidden_index[piece_index]

    def get_block_piece_indices(self, block_index: int) -> range:
        """Return the indices of the pieces of the block at `block_index`."""
        is_last = block_index + 1 == len(self.blocks)
        end = len(self.pieces) if is_last else self.blocks[block_index + 1].first_piece_index
        return range(self.blocks[block_index].first_piece_index, end)

    def locate_piece(self, piece: TextPiece) -> tuple[XmlElement | None, tuple[XmlElement, ...]]:
        """Return the paragraph of `piece`, or None, and the elements between, outermost first."""
        path: tuple[XmlElement, ...] = ()
        element = piece.parent
        while element.name not in self.PARAGRAPHS:
            if element.parent is None or element in self._section_containers:
                return None, ()
            path, element = (element, *path), element.parent
        return element, path

    def get_enclosing_lists(self, parent: XmlElement | None) -> tuple[XmlElement, ...]:
        """Return `parent` and its ancestors while they are list elements, outermost first."""
        if parent is None or parent.name not in self.LISTS:
            return ()
        return (*self.get_enclosing_lists(parent.parent), parent)

    @cached_property
    def styled_spans(self) -> list[StyledSpan]:
        """The formatted spans of `text`, with adjacent identical ones merged."""
        spans: list[StyledSpan] = []
        for start, end, appearance in self._iterate_piece_styles():
            if spans and spans[-1].end == start and spans[-1][2:] == appearance:
                spans[-1] = StyledSpan(spans[-1].start, end, *appearance)
            else:
                spans.append(StyledSpan(start, end, *appearance))
        return spans

    @cached_property
    def paragraph_structures(self) -> list[ParagraphStructure]:
        """The paragraphs of `text` that are list items or in table cells."""
        count_paragraph, structures, start = self._create_list_counter(), [], 0
        column_by_cell: dict[XmlElement, int] = {}
        for index, mark in enumerate(islice(self.pieces, self._first_fallback_piece)):
            if mark.kind is PieceKind.BREAK and (mark.text or mark is self._last_mark):
                end, sequence = self.projection.piece_starts[index], count_paragraph(mark.parent)
                cell = _find_ancestor(mark.parent, self.TABLE_CELL)
                if cell and cell not in column_by_cell:
                    row = _find_ancestor(cell, self.TABLE_ROW)
                    cells = row.find_outermost(self.TABLE_CELL) if row else ()
                    column_by_cell |= {item: number for number, item in enumerate(cells, 1)}
                if sequence or cell:
                    column_number = column_by_cell.get(cell, 1) if cell else 0
                    structures.append(ParagraphStructure(start, end, sequence, column_number))
                start = end + 1
        return structures

    def _iterate_piece_styles(self) -> Iterator[tuple[int, int, tuple[int, bool, bool, bool]]]:
        starts, first_index = self.projection.piece_starts, 0
        for mark_index, mark in enumerate(islice(self.pieces, self._first_fallback_piece)):
            if mark.kind is PieceKind.BREAK:
                heading_level, is_outside_body = (
                    self.get_heading_level(mark.parent),
                    mark_index >= self._first_note_piece,
                )
                paragraph_style = self._get_paragraph_style(mark.parent)
                for index in range(first_index, mark_index):
                    if (piece := self.pieces[index]).text:
                        style = self._get_text_style(piece.parent, paragraph_style)
                        if any(
                            appearance := (
                                heading_level,
                                bool(style.bold),
                                bool(style.italic),
                                is_outside_body,
                            )
                        ):
                            yield starts[index], starts[index + 1], appearance
                first_index = mark_index + 1

    def _add_stories(self) -> list[OfficeStory]:
        """Add and return the stories that have words: a bare page number is not shown."""
        added: list[OfficeStory] = []
        headers = self._find_headers()
        while self._text_boxes or headers:
            # By identifier: the order must not change when a paragraph moves.
            boxes = sorted(self._text_boxes, key=lambda box: (len(box[0]), box[0]))
            self._text_boxes = []
            for story in [box for _, box in boxes] or [headers.pop(0)]:
                if self._has_words(story.element):
                    self._add_sections(story.part, story.element)
                    added.append(story)
                else:
                    self._collect_text_boxes(story.part, story.element)
        return added

    @abstractmethod
    def _collect_text_boxes(self, part: XmlFile, container: XmlElement) -> None:
        """Add the outermost text boxes under `container` to `_text_boxes`."""

    def _has_words(self, element: XmlElement) -> bool:
        names = self._block_names | self.SECTION_CONTAINERS | self.TEXT_CONTAINERS
        return any(
            child.name in names and self._has_words(child)
            if isinstance(child, XmlElement)
            else any(map(str.isalpha, child.characters))
            for child in element.children
        )

    def _add_sections(self, part: XmlFile, container: XmlElement) -> None:
        first_section = len(self._section_parts)
        self._read_container(part, container)
        self.sections[container] = range(first_section, len(self._section_parts))

    def _read_container(self, part: XmlFile, container: XmlElement) -> None:
        self._section_containers.add(container)
        self._end_section()
        for child in container.get_child_elements():
            if child.name in self.SECTION_CONTAINERS:
                self._read_container(part, child)
            elif child.name in self._block_names:
                self.blocks.append(OfficeBlock(part, child, len(self.pieces)))
                self._read_block(child, container)
            else:
                self._end_section()
        self._end_section()

    def _read_block(self, element: XmlElement, parent: XmlElement) -> None:
        if element.name in self.PARAGRAPHS:
            self._read_paragraph(element)
        elif element.name in self.LISTS and any(element.find_outermost(*self.PARAGRAPHS)):
            for child in element.get_child_elements():
                if child.name not in self.PROPERTIES:
                    self._read_block(child, element)
        else:
            self._add_hidden_piece(element, parent, starts_range=False)
            if element.name not in self.MARKERS:
                self._end_section()

    def _add_hidden_piece(
        self, element: XmlElement, parent: XmlElement, starts_range: bool
    ) -> None:
        if starts_range:
            self.range_start_indices.add(len(self.pieces))
        self._name_by_hidden_index[len(self.pieces)] = element.name
        self.pieces.append(TextPiece(PieceKind.HIDDEN, "", element.start, element.end, parent))

    def _end_paragraph(self, paragraph: XmlElement, is_mark_deleted: bool = False) -> None:
        if is_mark_deleted:
            self._paragraphs_with_deleted_mark.add(paragraph)
        text = "" if is_mark_deleted else "\n"
        self._last_mark = TextPiece(PieceKind.BREAK, text, paragraph.end, paragraph.end, paragraph)
        self.pieces.append(self._last_mark)

    def _end_section(self) -> None:
        """End the current section, by turning the last paragraph mark into a BOUNDARY."""
        if self._last_mark and self._last_mark.text != BOUNDARY:
            self._last_mark.text = BOUNDARY
            self._section_parts.append(self.blocks[-1].part)


def _find_ancestor(element: XmlElement, name: str) -> XmlElement | None:
    ancestor = element.parent
    while ancestor and ancestor.name != name:
        ancestor = ancestor.parent
    return ancestor
