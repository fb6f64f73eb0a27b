"""Project the markup of a DOCX file to text."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass

from motjuste.documents.document import BOUNDARY, LINE_BREAK, normalise_newlines
from motjuste.documents.office.archive import OfficeArchive, create_damaged_error
from motjuste.documents.office.docx.notes import renumber_notes
from motjuste.documents.office.docx.numbering import DocxNumbering
from motjuste.documents.office.docx.styles import DocxStyleSheet, get_property_value
from motjuste.documents.office.markup_import import get_relationships_name
from motjuste.documents.office.reader import OfficeNote, OfficeReader, OfficeStory
from motjuste.documents.office.styles import OfficeStyle
from motjuste.documents.paragraph_structure import ListSequence
from motjuste.documents.text_projection import PieceKind, TextPiece
from motjuste.documents.xml_tree import XmlElement, XmlFile
from motjuste.errors import MotjusteError
from motjuste.text.words import parse_word_set

CHARACTER_BY_ELEMENT = {
    "tab": "\t",
    "br": LINE_BREAK,
    "noBreakHyphen": "\u2011",
    "softHyphen": "\u00ad",
}
PAGE_BREAK = "\f"
_INPUT_CHARACTER_BY_ELEMENT = CHARACTER_BY_ELEMENT | {"cr": LINE_BREAK, "ptab": "\t"}
_INLINE_CONTAINERS = parse_word_set(
    "hyperlink ins moveTo smartTag customXml sdt sdtContent fldSimple dir bdo"
)
_RANGE_STARTS = parse_word_set(
    "bookmarkStart commentRangeStart permStart moveFromRangeStart moveToRangeStart"
)
_RANGE_ENDS = parse_word_set("bookmarkEnd commentRangeEnd permEnd moveFromRangeEnd moveToRangeEnd")
_DRAWINGS = parse_word_set("drawing pict object AlternateContent")
_NOTE_KIND_BY_CALL = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
# Content controls whose text Word generates, or takes from a list of values.
_GENERATED_CONTROLS = parse_word_set(
    "dataBinding showingPlcHdr dropDownList comboBox date checkbox citation bibliography"
)
_CONTENT_LOCKS = ("contentLocked", "sdtContentLocked")


@dataclass(slots=True)
class _OpenField:
    """A field whose end is not read yet. Its instruction precedes its result."""

    delimiter_indices: list[int]
    instruction: str = ""
    is_in_result: bool = False


class DocxReader(OfficeReader):
    """Project the body, notes, text boxes, headers and footers of a DOCX file to text."""

    PARAGRAPHS = parse_word_set("p")
    SECTION_CONTAINERS = parse_word_set("tbl tr tc sdt sdtContent customXml")
    TABLE_ROW, TABLE_CELL = "tr", "tc"
    MARKERS = _RANGE_STARTS | _RANGE_ENDS | {"proofErr"}
    PROPERTIES = parse_word_set("pPr rPr sdtPr sdtEndPr smartTagPr customXmlPr fldData")
    FORMATTING = parse_word_set("r")
    LINKS = parse_word_set("hyperlink")
    OBJECTS = _DRAWINGS | parse_word_set("sym oMath oMathPara ruby")
    NOTE_MARKS = parse_word_set("footnoteReference endnoteReference footnoteRef endnoteRef")
    TEXT_CONTAINERS = _INLINE_CONTAINERS | {"r", "t"}
    INSERTIONS = parse_word_set("ins moveTo")
    # A paragraph that holds a section's properties never moves.
    RANGE_START = re.compile(
        r"""<\w+:(?:bookmarkStart|permStart|\w+RangeStart|sectPr)\b|Type=["']begin"""
    )
    RANGE_END = re.compile(r"""<\w+:(?:bookmarkEnd|permEnd|\w+RangeEnd)\b|CharType=["']end""")

    def __init__(self, archive: OfficeArchive) -> None:
        self._archive = archive
        # The <pPr> of each paragraph, cached because searching for a missing one scans every run.
        self.paragraph_properties: dict[XmlElement, XmlElement | None] = {}
        self._open_fields: list[_OpenField] = []
        self._note_keys: dict[int, tuple[str, str | None]] = {}
        self._deleted_note_keys: set[tuple[str, str | None]] = set()
        self._protection_by_container: dict[XmlElement, bool] = {}
        self._main_part_name = dict(_find_related_parts(archive, "")).get("officeDocument", "")
        self._related_parts = _find_related_parts(archive, self._main_part_name)
        self._part_name_by_type = dict(self._related_parts)
        super().__init__()

    def get_heading_level(self, paragraph: XmlElement) -> int:
        """Return the heading level of `paragraph`, from its properties or its style, or 0."""
        return self._styles.get_heading_level(self.paragraph_properties[paragraph])

    def get_style_name(self, paragraph: XmlElement) -> str | None:
        """Return the pStyle of `paragraph`, or None."""
        return get_property_value(self.paragraph_properties[paragraph], "pStyle")

    def update_parts_after_moves(self, parts: dict[str, bytes]) -> dict[str, bytes]:
        """Return all parts, with the notes renumbered in the new order of their calls."""
        parts, main_name = self._archive.parts | parts, self._main_part_name
        for kind in ("footnote", "endnote"):
            if notes_name := self._part_name_by_type.get(f"{kind}s"):
                parts[main_name], parts[notes_name] = renumber_notes(
                    kind, parts[main_name], parts[notes_name]
                )
        return parts

    def _get_paragraph_style(self, paragraph: XmlElement) -> OfficeStyle:
        return self._styles.get_paragraph_style(self.paragraph_properties[paragraph])

    def _get_text_style(self, parent: XmlElement, paragraph_style: OfficeStyle) -> OfficeStyle:
        return self._styles.get_run_style(parent.find_child("rPr"), paragraph_style)

    def _create_list_counter(self) -> Callable[[XmlElement], ListSequence | None]:
        try:
            part = self._archive.parse_part(self._part_name_by_type.get("numbering", ""))
        except MotjusteError:
            # The part is optional, and the text does not depend on it.
            return lambda _: None
        numbering = DocxNumbering(part)
        return lambda paragraph: numbering.count_paragraph(
            self._styles.get_list_style(self.paragraph_properties[paragraph])
        )

    def _read_body(self) -> list[OfficeNote]:
        archive = self._archive
        main_part = archive.parse_part(self._main_part_name, ("pPr", "rPr"))
        if (body := main_part.root.find_child("body")) is None:
            raise create_damaged_error(archive.name)
        if not any(body.find_outermost("p")):
            main_part = XmlFile(
                main_part.encode_with_edits([body.create_prepend_edit(body.format_element("p"))]),
                main_part.name,
            )
            body = next(main_part.root.find_outermost("body"))
        self._preserves_spaces = main_part.root.attributes.get("space") == "preserve"
        self._read_container(main_part, body)
        kinds = ("styles", "footnotes", "endnotes")
        parts = {
            kind: archive.parse_part(self._part_name_by_type[kind])
            for kind in kinds
            if kind in self._part_name_by_type
        }
        self._styles = DocxStyleSheet(parts.pop("styles", None))
        deleted_keys = self._deleted_note_keys.difference(self._note_keys.values())
        notes = [
            OfficeNote(part, element, element)
            for part in parts.values()
            for element in part.root.get_child_elements()
            if element.attributes.get("type", "normal") == "normal"
            and (element.name, element.attributes.get("id")) not in deleted_keys
        ]
        note_by_key = {
            (note.element.name, note.element.attributes.get("id")): note for note in notes
        }
        self.note_calls = {
            i: note_by_key[key] for i, key in self._note_keys.items() if key in note_by_key
        }
        return notes

    def _find_headers(self) -> list[OfficeStory]:
        names = (
            name
            for kind in ("header", "footer")
            for name in sorted(
                {name for part_kind, name in self._related_parts if part_kind == kind}
            )
        )
        return [OfficeStory(part, part.root) for part in map(self._archive.parse_part, names)]

    def _collect_text_boxes(self, part: XmlFile, container: XmlElement) -> None:
        for element in container.find_outermost(*_DRAWINGS, "del", "moveFrom"):
            self._collect_drawing(part, element)

    def _collect_drawing(self, part: XmlFile, drawing: XmlElement) -> None:
        if drawing.name not in _DRAWINGS:
            return
        boxes = list(drawing.find_outermost("txbxContent"))
        fallback = drawing.find_child("Fallback")
        copies: list[XmlElement | None] = (
            [*fallback.find_outermost("txbxContent")] if fallback else []
        )
        if len(boxes) == 2 * len(copies):
            del boxes[len(copies) :]
        else:
            copies = [None] * len(boxes)
        key = next(drawing.find_outermost("docPr", "shape"), drawing).attributes.get("id", "")
        self._text_boxes += [
            (key, OfficeStory(part, box, copy)) for box, copy in zip(boxes, copies, strict=True)
        ]

    def _add_sections(self, part: XmlFile, container: XmlElement) -> None:
        self._open_fields.clear()
        super()._add_sections(part, container)

    def _is_in_protected_control(self, container: XmlElement | None) -> bool:
        if container is None:
            return False
        if container not in self._protection_by_container:
            parent = container.parent
            is_protected = _is_protected(container) or self._is_in_protected_control(parent)
            self._protection_by_container[container] = is_protected
        return self._protection_by_container[container]

    def _read_paragraph(self, paragraph: XmlElement) -> None:
        self._read_inline_content(paragraph, self._is_in_protected_control(paragraph.parent))
        for field in self._open_fields:
            field.is_in_result = True
        properties = self.paragraph_properties[paragraph] = paragraph.find_child("pPr")
        mark_properties = properties and properties.find_child("rPr")
        mark_deletion = mark_properties and (
            mark_properties.find_child("del") or mark_properties.find_child("moveFrom")
        )
        self._end_paragraph(paragraph, mark_deletion is not None)
        if properties and properties.find_child("sectPr"):
            self._end_section()

    def _read_inline_content(self, container: XmlElement, is_in_protected: bool) -> None:
        for child in container.get_child_elements():
            name = child.name
            if name in self.PROPERTIES:
                continue
            piece_count = len(self.pieces)
            if name == "r":
                self._read_run(child, is_in_protected)
            elif name in _INLINE_CONTAINERS:
                self._read_inline_content(child, is_in_protected or _is_protected(child))
            elif self._open_fields:
                self._close_fields(child)
            if len(self.pieces) == piece_count:
                self._add_hidden_piece(child, container, name in _RANGE_STARTS)
                if name in ("del", "moveFrom"):
                    self._deleted_note_keys.update(
                        (_NOTE_KIND_BY_CALL[call.name], call.attributes.get("id"))
                        for call in child.find_outermost(*_NOTE_KIND_BY_CALL)
                    )
                self._collect_drawing(self.blocks[-1].part, child)

    def _read_run(self, run: XmlElement, is_in_protected: bool) -> None:
        for child in run.children:
            if not isinstance(child, XmlElement) or child.name in self.PROPERTIES:
                continue
            text, is_protected = self._get_element_text(child), is_in_protected
            for field in self._open_fields:
                text = text if field.is_in_result else ""
                is_protected = is_protected or "HYPERLINK" not in field.instruction
            if text:
                piece = TextPiece(
                    PieceKind.VERBATIM, text, child.start, child.end, run, is_protected
                )
                self.pieces.append(piece)
                continue
            field_character_type = child.attributes.get("fldCharType")
            if kind := _NOTE_KIND_BY_CALL.get(child.name):
                self._note_keys[len(self.pieces)] = kind, child.attributes.get("id")
            self._add_hidden_piece(child, run, field_character_type == "begin")
            self._collect_drawing(self.blocks[-1].part, child)
            if field_character_type == "begin":
                self._open_fields.append(_OpenField([]))
            if self._open_fields and child.name in ("fldChar", "instrText", "t"):
                self._extend_fields(field_character_type, child)

    def _extend_fields(self, field_character_type: str | None, element: XmlElement) -> None:
        """Update the open fields with `element`, the last hidden piece."""
        innermost_field = self._open_fields[-1]
        # An instruction may hold whole fields, as those of EndNote's citations do.
        for open_field in self._open_fields:
            if not open_field.is_in_result or (
                open_field is innermost_field and element.name != "t"
            ):
                open_field.delimiter_indices.append(len(self.pieces) - 1)
        if element.name == "instrText":
            innermost_field.instruction += element.get_text()
        elif field_character_type == "separate":
            innermost_field.is_in_result = True
        elif field_character_type == "end":
            self._open_fields.pop()
            self.fields.append(
                (
                    range(innermost_field.delimiter_indices[0], len(self.pieces)),
                    innermost_field.delimiter_indices,
                )
            )

    def _close_fields(self, hidden_element: XmlElement) -> None:
        """Close the fields whose end, but not start, is inside a tracked deletion."""
        field_character_types = [
            field_character.attributes.get("fldCharType")
            for field_character in hidden_element.find_outermost("fldChar")
        ]
        if (
            ended_count := field_character_types.count("end") - field_character_types.count("begin")
        ) > 0:
            del self._open_fields[-ended_count:]

    def _get_element_text(self, element: XmlElement) -> str:
        if element.name == "t":
            text = normalise_newlines(element.get_text()).replace("\n", " ").replace(BOUNDARY, " ")
            preserves_spaces = (
                self._preserves_spaces or element.attributes.get("space") == "preserve"
            )
            return text if preserves_spaces else text.strip(" \t")
        if element.name == "br" and element.attributes.get("type") in ("page", "column"):
            return PAGE_BREAK
        if element.name == "AlternateContent":
            # Word writes an emoji twice: as a symbol, then as text for older readers.
            fallback = element.find_child("Fallback")
            return (
                "".join(map(self._get_element_text, fallback.get_child_elements()))
                if fallback
                else ""
            )
        return _INPUT_CHARACTER_BY_ELEMENT.get(element.name, "")


def _find_related_parts(archive: OfficeArchive, part_name: str) -> list[tuple[str, str]]:
    """Return the relationship type and the name of each part that `part` refers to."""
    directory, relationships_name = posixpath.dirname(part_name), get_relationships_name(part_name)
    if relationships_name not in archive.parts:
        return []
    relationships, related_parts = archive.parse_part(relationships_name), []
    for relationship in relationships.root.get_child_elements():
        target = posixpath.join("/", directory, relationship.attributes.get("Target", ""))
        if (path := posixpath.normpath(target)[1:]) in archive.parts:
            kind = posixpath.basename(relationship.attributes.get("Type", ""))
            related_parts.append((kind, path))
    return related_parts


def _is_protected(element: XmlElement) -> bool:
    """Return whether `element` is a field, or a content control that is locked or generated."""
    if element.name == "sdt" and (properties := element.find_child("sdtPr")):
        is_locked = get_property_value(properties, "lock") in _CONTENT_LOCKS
        return is_locked or any(properties.find_outermost(*_GENERATED_CONTROLS))
    return element.name == "fldSimple"
