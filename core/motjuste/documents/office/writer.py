"""Serialise paragraph items: split them at paragraph marks, and close and reopen elements."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain, groupby, takewhile

from motjuste.documents.office.markup_import import MarkupImporter
from motjuste.documents.office.paragraph_item import (
    ElementPath,
    ItemChange,
    ItemKind,
    ParagraphItem,
    TagPair,
)
from motjuste.documents.office.reader import OfficeReader
from motjuste.documents.text_projection import PieceKind, TextPiece
from motjuste.documents.xml_tree import XmlElement, XmlFile
from motjuste.text.edits import Edit, Span, apply_edits

_TEMPLATE_SEARCH_PIECE_COUNT = 200


@dataclass(slots=True)
class OutputParagraph:
    """A paragraph to write, with the properties of `style_template`.

    Of those that come from one `source_element`, only one `is_original`: the others are copies.
    """

    items: list[ParagraphItem]
    mark: ParagraphItem
    source_element: XmlElement
    style_template: XmlElement | None
    is_original: bool


class OfficeWriter(ABC):
    """Rewrite the paragraphs of one XML part, as tracked changes if `author` is set.

    `moved_indices` are the hidden pieces that are deleted and also inserted.
    """

    # Any other element (a field, a content control) ends where it is first split.
    SPLITTABLE_ELEMENTS: frozenset[str]

    def __init__(
        self,
        reader: OfficeReader,
        part: XmlFile,
        author: str | None,
        moved_indices: Collection[int],
        importer: MarkupImporter,
    ) -> None:
        self._reader, self._source, self._author = reader, part.source, author
        self._part, self._moved_indices, self._importer = part, moved_indices, importer
        self._edits: list[Edit] = []
        self._opened_elements: set[XmlElement] = set()
        self._opening_by_element: dict[XmlElement, str] = {}
        # Word and LibreOffice read this as local time, even with a time zone.
        self._date = datetime.now().isoformat(timespec="seconds")

    @abstractmethod
    def _track_changes(self, items: list[ParagraphItem]) -> Iterable[ParagraphItem]:
        """Return the items that record `items` as tracked changes."""

    @abstractmethod
    def _create_paragraph_tags(self, output_paragraph: OutputParagraph) -> TagPair:
        """Return the tags of `output_paragraph`, with its properties."""

    @abstractmethod
    def _iterate_contents(
        self, output_paragraph: OutputParagraph
    ) -> Iterator[tuple[ElementPath, str | Span]]:
        """Yield new markup, or a source span to preserve, each with its enclosing elements."""

    @abstractmethod
    def _copy_markup(self, markup: str) -> str:
        """Return `markup` for a duplicate element, without its unique identifiers."""

    def iterate_edits(self) -> Iterator[tuple[XmlFile, Edit]]:
        """Yield the edits of all the rewritten ranges, each after the part that it changes."""
        yield from self._importer.iterate_edits()
        yield from ((self._part, edit) for edit in self._edits)

    def rewrite_range(self, start: int, end: int, items: list[ParagraphItem]) -> None:
        """Replace source[start:end] with `items`.

        Hidden pieces are not overwritten, so that a note inside one can be edited too. If such a
        piece is moved, its content must be rewritten first.
        """
        items = [
            replace(item, kind=ItemKind.MARKUP, text=self._take_edited_source(item.moved_piece))
            if item.kind is ItemKind.MOVED_PIECE and item.moved_piece
            else item
            for item in items
        ]
        self._restyle_next_to_headings(items)
        if self._author is None:
            items = [item for item in items if item.change is not ItemChange.DELETED]
        else:
            items = list(self._track_changes(_sort_deletions_first(items)))
        markup: list[str] = []
        contents = self._iterate_paragraph_contents(items)
        for part in chain(self._nest_contents(contents, self._opened_elements), [Span(end, end)]):
            if isinstance(part, str):
                markup.append(part)
            else:
                self._edits.append(Edit(start, part.start, "".join(markup)))
                start, markup = part.end, []

    def _take_edited_source(self, piece: TextPiece) -> str:
        """Return the markup of the hidden `piece`, and apply to it the edits inside it."""
        if (part := self._reader.get_element_part(piece.parent)) is not self._part:
            return part.source[piece.start : piece.end]
        inner_edits = {edit for edit in self._edits if piece.start < edit.start < piece.end}
        self._edits = [edit for edit in self._edits if edit not in inner_edits]
        markup = self._source[piece.start : piece.end]
        return apply_edits(markup, (edit.shift_by(-piece.start) for edit in inner_edits))

    def _iterate_paragraph_contents(
        self, items: list[ParagraphItem]
    ) -> Iterator[tuple[ElementPath, str | Span]]:
        written_paragraphs: set[XmlElement] = set()
        for output_paragraph in self._group_paragraphs(items):
            outside_items = list(takewhile(lambda item: not item.paragraph, output_paragraph.items))
            for item in outside_items:
                piece = self._reader.pieces[item.piece_index]
                yield self._reader.get_enclosing_lists(piece.parent), self._get_source_span(item)
            if output_paragraph.mark.kind is not ItemKind.PARAGRAPH_MARK:
                continue
            output_paragraph.items = _merge_text_items(output_paragraph.items[len(outside_items) :])
            element_path: ElementPath = self._reader.get_enclosing_lists(
                output_paragraph.source_element.parent
            )
            list_item = output_paragraph.source_element.parent
            if (
                element_path
                and list_item
                and output_paragraph.source_element in written_paragraphs
                and list_item.get_child_elements()[-1] is output_paragraph.source_element
            ):
                element_path = (*element_path[:-1], self._get_tag_pair(list_item, is_copy=True))
            written_paragraphs.add(output_paragraph.source_element)
            element_path = (*element_path, self._create_paragraph_tags(output_paragraph))
            yield element_path, ""
            for path, content in self._iterate_contents(output_paragraph):
                yield element_path + path, content

    def _group_paragraphs(self, items: list[ParagraphItem]) -> Iterator[OutputParagraph]:
        """Group `items` into paragraphs. Joined ones take the style of the first with old text."""
        groups = list(_split_at_marks(items))
        source_paragraphs = [_find_source_paragraph(group) for group in groups]
        paragraphs_with_text, used_paragraphs = set(source_paragraphs), set()
        for group, source_paragraph in zip(groups, source_paragraphs, strict=True):
            mark = group[-1]
            if (paragraph := source_paragraph or mark.paragraph) is None:
                yield OutputParagraph(
                    group, mark, self._reader.pieces[mark.piece_index].parent, None, False
                )
            elif source_paragraph is None and (moved_paragraph := _find_moved_paragraph(group)):
                yield OutputParagraph(group[:-1], mark, paragraph, moved_paragraph, False)
            elif source_paragraph is None and paragraph in paragraphs_with_text:
                style_template: XmlElement | None = paragraph
                if self._reader.get_heading_level(paragraph):
                    template_piece = self._find_template_piece(mark.piece_index)
                    style_template = (
                        self._reader.locate_piece(template_piece)[0] if template_piece else None
                    )
                yield OutputParagraph(group[:-1], mark, paragraph, style_template, False)
            else:
                yield OutputParagraph(
                    group[:-1], mark, paragraph, paragraph, paragraph not in used_paragraphs
                )
                used_paragraphs.add(paragraph)

    def _restyle_next_to_headings(self, items: list[ParagraphItem]) -> None:
        """Give body-text runs to a paragraph that is inserted next to a heading."""
        groups = list(
            _split_at_marks([item for item in items if item.change is not ItemChange.DELETED])
        )
        paragraphs_with_text = set(map(_find_source_paragraph, groups))
        for group in groups:
            paragraph = group[-1].paragraph
            is_new = paragraph in paragraphs_with_text and _find_source_paragraph(group) is None
            if is_new and paragraph and self._reader.get_heading_level(paragraph):
                template_piece = self._find_template_piece(group[-1].piece_index)
                path = self._reader.locate_piece(template_piece)[1] if template_piece else ()
                for item in group:
                    if item.kind is ItemKind.TEXT and not item.moved_piece:
                        item.path = tuple(e for e in path if e.name in self._reader.FORMATTING)

    def _find_template_piece(self, index: int) -> TextPiece | None:
        """Return the longest nearby piece in the dominant style, not in a heading or table."""
        reader = self._reader
        heading = reader.locate_piece(reader.pieces[index])[0]
        for start, end in (
            (index, index + _TEMPLATE_SEARCH_PIECE_COUNT),
            (max(0, index - _TEMPLATE_SEARCH_PIECE_COUNT), index),
        ):
            pieces_by_style: dict[str | None, list[TextPiece]] = defaultdict(list)
            for piece in reader.pieces[start:end]:
                if not piece.text or piece.kind is PieceKind.BREAK:
                    continue
                paragraph = reader.locate_piece(piece)[0]
                if (
                    heading
                    and paragraph
                    and paragraph.parent is heading.parent
                    and not reader.get_heading_level(paragraph)
                ):
                    pieces_by_style[reader.get_style_name(paragraph)].append(piece)
            if pieces_by_style:
                pieces = max(
                    pieces_by_style.values(),
                    key=lambda style_pieces: sum(len(p.text) for p in style_pieces),
                )
                return max(pieces, key=lambda piece: len(piece.text))
        return None

    def _nest_contents(
        self, contents: Iterable[tuple[ElementPath, str | Span]], opened_elements: set[XmlElement]
    ) -> Iterator[str | Span]:
        """Yield `contents` with the tags that put each one inside its element path."""
        stack: list[tuple[XmlElement | TagPair, str]] = []
        for element_path, content in chain(contents, [((), "")]):
            depth = 0
            for element in element_path:
                if depth < len(stack) and stack[depth][0] is element:
                    depth += 1
                    continue
                if isinstance(element, TagPair):
                    tag_pair = element
                elif element not in opened_elements or element.name in self.SPLITTABLE_ELEMENTS:
                    tag_pair = self._get_tag_pair(element, is_copy=element in opened_elements)
                    opened_elements.add(element)
                else:
                    continue
                while len(stack) > depth:
                    yield stack.pop()[1]
                stack.append((element, tag_pair.closing))
                depth += 1
                yield tag_pair.opening
            while len(stack) > depth:
                yield stack.pop()[1]
            yield content

    def _get_tag_pair(self, element: XmlElement, is_copy: bool) -> TagPair:
        """Return the tags of `element`, with its property children after the start tag."""
        # A paragraph with thousands of children may be split as many times.
        if (opening := self._opening_by_element.get(element)) is None:
            properties = (
                e for e in element.get_child_elements() if e.name in self._reader.PROPERTIES
            )
            opening = self._get_start_tag(element) + "".join(
                map(self._get_element_source, properties)
            )
            if (part := self._reader.get_element_part(element)) is not self._part:
                opening = self._copy_markup(self._importer.import_markup(opening, element, part))
            self._opening_by_element[element] = opening
        return TagPair(
            self._copy_markup(opening) if is_copy else opening, f"</{element.prefix}{element.name}>"
        )

    def _get_start_tag(self, element: XmlElement) -> str:
        source = self._reader.get_element_part(element).source
        return source[element.start : element.inner_start - 1].removesuffix("/") + ">"

    def _get_element_source(self, element: XmlElement) -> str:
        return self._reader.get_element_part(element).source[element.start : element.end]

    def _get_source_span(self, item: ParagraphItem) -> Span:
        piece = self._reader.pieces[item.piece_index]
        return Span(piece.start, piece.end)


def _split_at_marks(items: list[ParagraphItem]) -> Iterator[list[ParagraphItem]]:
    start = 0
    for end, item in enumerate(items, 1):
        if item.kind is ItemKind.PARAGRAPH_MARK or end == len(items):
            yield items[start:end]
            start = end


def _find_source_paragraph(items: list[ParagraphItem]) -> XmlElement | None:
    """Return the paragraph of the first text in `items` that is not an addition, or None."""
    existing_items = (
        item for item in items if item.kind is ItemKind.TEXT and item.change is not ItemChange.ADDED
    )
    return next((item.paragraph for item in existing_items), None)


def _find_moved_paragraph(items: list[ParagraphItem]) -> XmlElement | None:
    """Return the paragraph that was pasted whole at the start of `items`, or None."""
    return next((item.moved_paragraph for item in items if item.kind is ItemKind.TEXT), None)


def _merge_text_items(items: list[ParagraphItem]) -> list[ParagraphItem]:
    """Merge the consecutive text items of one piece."""
    merged: list[ParagraphItem] = []
    for key, group in groupby(items, lambda i: i.kind is ItemKind.TEXT and (i.piece_index, i.path)):
        first, *rest = group
        if key and rest:
            text = first.text + "".join(item.text for item in rest)
            fate = ItemChange.REPLACEMENT if first.change is ItemChange.UNCHANGED else first.change
            merged.append(replace(first, text=text, change=fate))
        else:
            merged += [first, *rest]
    return merged


def _sort_deletions_first(items: list[ParagraphItem]) -> list[ParagraphItem]:
    """Order `items` so that a word split over runs is deleted before its replacement."""
    ordered: list[ParagraphItem] = []
    for is_changed, group in groupby(
        items, lambda i: i.kind is ItemKind.TEXT and i.change is not ItemChange.UNCHANGED
    ):
        ordered += sorted(group, key=lambda item: is_changed and item.is_inserted)
    return ordered
