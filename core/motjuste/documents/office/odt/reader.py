"""Project the markup of an ODT file to text."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from operator import itemgetter

from motjuste.documents.document import BOUNDARY, LINE_BREAK
from motjuste.documents.office.archive import (
    OfficeArchive,
    create_damaged_error,
    create_encrypted_error,
)
from motjuste.documents.office.odt.numbering import OdtNumbering
from motjuste.documents.office.reader import OfficeNote, OfficeReader, OfficeStory
from motjuste.documents.office.styles import (
    EMPTY_STYLE,
    OfficeStyle,
    merge_styles,
    parse_outline_level,
    resolve_inheritance,
)
from motjuste.documents.paragraph_structure import ListSequence
from motjuste.documents.text_projection import PieceKind, TextPiece
from motjuste.documents.xml_tree import XmlElement, XmlFile
from motjuste.text.words import parse_word_set

CHARACTER_BY_ELEMENT = {"tab": "\t", "line-break": LINE_BREAK}
INLINE_CONTAINERS = parse_word_set("span a meta meta-field content-control")
_RANGE_STARTS = parse_word_set(
    "bookmark-start reference-mark-start change-start annotation fieldmark-start toc-mark-start "
    "alphabetical-index-mark-start user-index-mark-start"
)
_NON_FIELD_ELEMENTS = parse_word_set("script hidden-text number")
_COLLAPSIBLE_WHITESPACE = re.compile(f"[ \t\r\n{BOUNDARY}]{{2,}}|[\t\r\n{BOUNDARY}]")
_MAX_SPACE_COUNT = 1000
HEADER_ELEMENTS = parse_word_set("header header-left header-first footer footer-left footer-first")
_SHAPES = parse_word_set(
    "text-box custom-shape rect ellipse circle polygon polyline regular-polygon path line "
    "connector caption"
)
_DRAWINGS = _SHAPES | {"frame", "g", "a"}
# Attributes of a content control whose text LibreOffice generates, or takes from a list of values.
_GENERATED_CONTROLS = ("showing-place-holder", "dropdown", "combobox", "date", "checkbox")
_CONTENT_LOCKS = ("contentLocked", "sdtContentLocked")


class OdtReader(OfficeReader):
    """Project the body, notes, text boxes, headers and footers of an ODT file to text."""

    PARAGRAPHS = parse_word_set("p h")
    LISTS = parse_word_set("list list-item list-header numbered-paragraph")
    SECTION_CONTAINERS = parse_word_set(
        "section table table-row table-rows table-header-rows table-row-group table-cell"
    )
    TABLE_ROW, TABLE_CELL = "table-row", "table-cell"
    MARKERS = parse_word_set("soft-page-break change change-start change-end bookmark")
    PROPERTIES = parse_word_set("number")
    FORMATTING = parse_word_set("span")
    LINKS = parse_word_set("a")
    OBJECTS = _DRAWINGS | {"ruby"}
    NOTE_MARKS = parse_word_set("note")
    TEXT_CONTAINERS = INLINE_CONTAINERS
    RANGE_START = re.compile(r"<\w+:(?:[\w-]+-start\b|annotation\s[^>]*:name=)")
    RANGE_END = re.compile(r"<\w+:[\w-]+-end\b")

    def __init__(self, archive: OfficeArchive) -> None:
        manifest = archive.parts.get("META-INF/manifest.xml", b"")
        if b"encryption-data" in manifest:
            raise create_encrypted_error(archive.name)
        self._archive = archive
        self._note_by_piece: dict[int, XmlElement] = {}
        self._header_elements: set[XmlElement] = set()
        self._is_after_space = True
        # The piece index of each change-start and change-end, and the changes open after it.
        self._open_change_ids: list[tuple[int, tuple[str, ...]]] = [(-1, ())]
        super().__init__()

    def get_heading_level(self, paragraph: XmlElement) -> int:
        """Return the heading level of `paragraph`, from its element or its style, or 0."""
        if paragraph.name == "h":
            return parse_outline_level(paragraph.attributes.get("outline-level")) or 1
        return self._get_paragraph_style(paragraph).heading_level or 0

    def get_style_name(self, paragraph: XmlElement) -> str | None:
        """Return the text:style-name of `paragraph`, or None."""
        return paragraph.attributes.get("style-name")

    @cached_property
    def page_break_style_parents(self) -> dict[str, str]:
        """The name of the parent of each automatic style that starts a page."""
        return {
            style.attributes.get("name", ""): style.attributes.get("parent-style-name", "Standard")
            for style in _list_style_definitions(self._content_part, "automatic-styles")
            if style.attributes.get("master-page-name")
            or any(e.attributes.get("break-before") == "page" for e in style.get_child_elements())
        }

    def find_enclosing_insertion(self, piece_index: int) -> XmlElement | None:
        """Return the text:insertion of the tracked change that contains a piece, or None."""
        index = bisect_right(self._open_change_ids, piece_index, key=itemgetter(0)) - 1
        change_ids = reversed(self._open_change_ids[index][1])
        return next(filter(None, map(self._insertion_by_id.get, change_ids)), None)

    @cached_property
    def _insertion_by_id(self) -> dict[str, XmlElement | None]:
        return {
            region.attributes.get("id", ""): region.find_child("insertion")
            for part in {self._content_part, self._styles_part}
            for region in part.root.find_outermost("changed-region")
        }

    def _add_hidden_piece(
        self, element: XmlElement, parent: XmlElement, starts_range: bool
    ) -> None:
        if element.name in ("change-start", "change-end"):
            change_id = element.attributes.get("change-id", "")
            others = tuple(item for item in self._open_change_ids[-1][1] if item != change_id)
            open_ids = (*others, change_id) if element.name == "change-start" else others
            self._open_change_ids.append((len(self.pieces), open_ids))
        super()._add_hidden_piece(element, parent, starts_range)

    def _get_paragraph_style(self, paragraph: XmlElement) -> OfficeStyle:
        return self._get_style("paragraph", paragraph)

    def _get_text_style(self, parent: XmlElement, paragraph_style: OfficeStyle) -> OfficeStyle:
        if parent.name in self.PARAGRAPHS or parent.parent is None:
            return paragraph_style
        return merge_styles(
            self._get_style("text", parent), self._get_text_style(parent.parent, paragraph_style)
        )

    def _get_style(self, family: str, element: XmlElement) -> OfficeStyle:
        # The automatic styles of styles.xml are those of headers, under the same names.
        styles = self._header_styles if element in self._header_elements else self._body_styles
        return styles.get(f"{family} {element.attributes.get('style-name')}", EMPTY_STYLE)

    @cached_property
    def _body_styles(self) -> dict[str | None, OfficeStyle]:
        return self._read_styles(self._content_part)

    @cached_property
    def _header_styles(self) -> dict[str | None, OfficeStyle]:
        return self._read_styles(self._styles_part)

    def _read_styles(self, part: XmlFile) -> dict[str | None, OfficeStyle]:
        styles = {}
        for element in (
            *_list_style_definitions(self._styles_part, "styles"),
            *_list_style_definitions(part, "automatic-styles"),
        ):
            family, name = element.attributes.get("family"), element.attributes.get("name")
            parent_name = element.attributes.get("parent-style-name")
            text_properties = (element.find_child("text-properties") or element).attributes
            weight, font_style = (
                text_properties.get("font-weight"),
                text_properties.get("font-style"),
            )
            styles[f"{family} {name}"] = OfficeStyle(
                None if weight is None else weight in ("bold", "600", "700", "800", "900"),
                None if font_style is None else font_style != "normal",
                1
                if name == "Title"
                else parse_outline_level(element.attributes.get("default-outline-level")),
                parent_name and f"{family} {parent_name}",
            )
        return resolve_inheritance(styles)

    def _create_list_counter(self) -> Callable[[XmlElement], ListSequence | None]:
        numbering = OdtNumbering((self._styles_part, self._content_part))
        return lambda paragraph: numbering.count_paragraph(
            self.get_enclosing_lists(paragraph.parent)
        )

    def _read_body(self) -> list[OfficeNote]:
        archive = self._archive
        content = archive.parse_part("content.xml")
        body = content.root.find_child("body")
        if (text := body and body.find_child("text")) is None:
            raise create_damaged_error(archive.name)
        self._read_container(content, text)
        if self._last_mark is None:
            paragraph = '<text:p xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"/>'
            content = XmlFile(
                content.encode_with_edits([text.create_append_edit(paragraph)]), content.name
            )
            self.pieces, self.blocks = [], []
            self._read_container(
                content, next(next(content.root.find_outermost("body")).find_outermost("text"))
            )
        self._content_part = content
        self._styles_part = (
            archive.parse_part("styles.xml") if "styles.xml" in archive.parts else content
        )
        self.note_calls = {
            index: OfficeNote(content, element, note_body)
            for index, element in self._note_by_piece.items()
            if (note_body := element.find_child("note-body"))
        }
        # By number: the order must not change when a paragraph moves.
        return sorted(self.note_calls.values(), key=_get_note_sort_key)

    def _find_headers(self) -> list[OfficeStory]:
        master_styles = self._styles_part.root.find_child("master-styles")
        headers = list(master_styles.find_outermost(*HEADER_ELEMENTS)) if master_styles else []
        pending = headers.copy()
        while pending:
            self._header_elements.add(element := pending.pop())
            pending += element.get_child_elements()
        return [OfficeStory(self._styles_part, header) for header in headers]

    def _collect_text_boxes(self, part: XmlFile, container: XmlElement) -> None:
        for element in container.find_outermost(*_SHAPES, "tracked-changes"):
            self._collect_drawing(part, element)

    def _collect_drawing(self, part: XmlFile, drawing: XmlElement) -> None:
        if drawing.name in _SHAPES:
            named_element = (
                drawing.parent if drawing.name == "text-box" and drawing.parent else drawing
            )
            self._text_boxes.append(
                (named_element.attributes.get("name", ""), OfficeStory(part, drawing))
            )
        elif drawing.name in _DRAWINGS:
            self._collect_text_boxes(part, drawing)

    def _read_container(self, part: XmlFile, container: XmlElement) -> None:
        first_piece = len(self.pieces)
        super()._read_container(part, container)
        # A drawing that is anchored to a page or to a frame is in no paragraph.
        for child in container.get_child_elements():
            self._collect_drawing(part, child)
        if "true" in map(container.attributes.get, ("protected", "protect")):
            self._protect_pieces(first_piece)

    def _protect_pieces(self, first_piece: int) -> None:
        for piece in self.pieces[first_piece:]:
            piece.is_protected = piece.is_protected or piece.kind is PieceKind.VERBATIM

    def _read_paragraph(self, paragraph: XmlElement) -> None:
        self._is_after_space = True
        self._read_inline_content(paragraph, paragraph.namespace)
        self._end_paragraph(paragraph)

    def _read_inline_content(self, container: XmlElement, namespace: str) -> None:
        for child in container.children:
            if not isinstance(child, XmlElement):
                text = _COLLAPSIBLE_WHITESPACE.sub(" ", child.characters)
                if self._is_after_space:
                    text = text.lstrip(" ")
                if text:
                    self.pieces.append(
                        TextPiece(PieceKind.VERBATIM, text, child.start, child.end, container)
                    )
                    self._is_after_space = text.endswith(" ")
            elif child.name not in self.PROPERTIES:
                piece_count = len(self.pieces)
                # LibreOffice keeps content controls in a namespace of its own.
                if child.namespace == namespace or child.name == "content-control":
                    self._read_inline_element(child, container, namespace)
                if len(self.pieces) == piece_count:
                    self._add_hidden_piece(child, container, child.name in _RANGE_STARTS)
                    if child.namespace != namespace:
                        self._collect_drawing(self.blocks[-1].part, child)
                    # A space is significant after an image or a note, but not after an empty
                    # marker.
                    self._is_after_space &= child.name in INLINE_CONTAINERS or not child.children

    def _read_inline_element(self, element: XmlElement, parent: XmlElement, namespace: str) -> None:
        name, start, end = element.name, element.start, element.end
        if name in INLINE_CONTAINERS:
            first_piece = len(self.pieces)
            self._read_inline_content(element, namespace)
            if name == "content-control" and _is_protected(element):
                self._protect_pieces(first_piece)
        elif name == "note":
            self._note_by_piece[len(self.pieces)] = element
        elif name == "s" or name in CHARACTER_BY_ELEMENT:
            count_attribute = element.attributes.get("c", "1")
            space_count = (
                min(int(count_attribute[:9]), _MAX_SPACE_COUNT)
                if count_attribute.isdecimal()
                else 1
            )
            text = CHARACTER_BY_ELEMENT.get(name, " " * max(1, space_count))
            self.pieces.append(TextPiece(PieceKind.ENTITY, text, start, end, parent))
            self._is_after_space = False
        elif name not in _NON_FIELD_ELEMENTS and not element.get_child_elements():
            text = element.get_text()
            if text and not re.search(f"[\t\r\n{LINE_BREAK}{BOUNDARY}]", text):
                self.pieces.append(
                    TextPiece(PieceKind.ENTITY, text, start, end, element, is_protected=True)
                )
                self._is_after_space = False


def _get_note_sort_key(note: OfficeNote) -> tuple[int, str]:
    identifier = note.element.attributes.get("id", "")
    return len(identifier), identifier


def _is_protected(control: XmlElement) -> bool:
    """Return whether the content control is locked or generated."""
    return (
        control.attributes.get("lock") in _CONTENT_LOCKS
        or "true" in map(control.attributes.get, _GENERATED_CONTROLS)
        or control.find_child("list-item") is not None
    )


def _list_style_definitions(part: XmlFile, group: str) -> list[XmlElement]:
    styles = part.root.find_child(group)
    return list(styles.find_outermost("style")) if styles else []
