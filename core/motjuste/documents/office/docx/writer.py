"""DOCX markup for new text, new paragraphs and tracked changes."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, count, groupby

from motjuste.documents.office.docx.reader import CHARACTER_BY_ELEMENT, PAGE_BREAK, DocxReader
from motjuste.documents.office.markup_import import MarkupImporter
from motjuste.documents.office.paragraph_item import (
    ElementPath,
    ItemChange,
    ItemKind,
    ParagraphItem,
    TagPair,
)
from motjuste.documents.office.writer import OfficeWriter, OutputParagraph
from motjuste.documents.xml_tree import XmlElement, XmlFile, escape_xml
from motjuste.text.edits import Edit, Span
from motjuste.text.words import parse_word_set

_ELEMENT_BY_CHARACTER = {character: name for name, character in CHARACTER_BY_ELEMENT.items()}
_SPECIAL_CHARACTER = re.compile(f"([{''.join(_ELEMENT_BY_CHARACTER)}{PAGE_BREAK}])")
_ANNOTATION_ID = re.compile(r"""(?:(?<=:id=["'])|(?<=:docPr id=["']))\d{1,9}(?=["'])""")
_PARAGRAPH_ID = re.compile(r"""\s\w+:(?:paraId|textId)=["']\w*["']""")
_TEXT_TAG = re.compile(r"(</?\w+:)(instrText|t)\b")
_DELETED_TAG_NAMES = {"instrText": "delInstrText", "t": "delText"}
_REVISION_ELEMENTS = parse_word_set("ins del moveFrom moveTo rPrChange")
# The properties that belong to the paragraph mark, rather than to the text.
_MARK_PROPERTIES = parse_word_set("rPr sectPr pPrChange")


class DocxWriter(OfficeWriter):
    """Rewrite the paragraphs of one DOCX part."""

    SPLITTABLE_ELEMENTS = parse_word_set("r hyperlink ins moveTo smartTag dir bdo")

    def __init__(
        self,
        reader: DocxReader,
        part: XmlFile,
        author: str | None,
        moved_indices: Collection[int],
        importer: MarkupImporter,
    ) -> None:
        super().__init__(reader, part, author, moved_indices, importer)
        self._root, self._paragraph_properties = part.root, reader.paragraph_properties
        self._note_copies: list[tuple[XmlFile, Edit]] = []

    def iterate_edits(self) -> Iterator[tuple[XmlFile, Edit]]:
        """Also yield the edits that add a note for the deleted call of each tracked move."""
        return chain(super().iterate_edits(), self._note_copies)

    @cached_property
    def _unused_ids(self) -> Iterator[int]:
        """Annotation ids that no part uses, and that no other part's writer generates."""
        parts = list(dict.fromkeys(block.part for block in self._reader.blocks))
        max_id = max(part.find_max_number(_ANNOTATION_ID) for part in parts)
        return count(max_id + 1 + parts.index(self._part), len(parts))

    def _track_changes(self, items: list[ParagraphItem]) -> Iterable[ParagraphItem]:
        def get_revision_key(item: ParagraphItem) -> tuple[str, ElementPath] | None:
            if item.kind is ItemKind.PARAGRAPH_MARK or item.change is ItemChange.UNCHANGED:
                return None
            outer_path = item.path[:-1] if self._has_run(item) else item.path
            if not item.is_inserted:
                return "del", outer_path
            insertion_names = self._reader.INSERTIONS
            return "ins", tuple(
                e for e in outer_path if isinstance(e, TagPair) or e.name not in insertion_names
            )

        for key, group in groupby(items, get_revision_key):
            if key is None:
                yield from group
                continue
            name, outer_path = key
            tag_pair = TagPair(
                *self._root.format_element(name, "\0", self._format_revision_attributes()).split(
                    "\0"
                )
            )
            for item in group:
                run = item.path[-1:] if self._has_run(item) else ()
                yield replace(item, path=(*outer_path, tag_pair, *run))

    def _create_paragraph_tags(self, output_paragraph: OutputParagraph) -> TagPair:
        style_template, mark = output_paragraph.style_template, output_paragraph.mark
        if (
            output_paragraph.is_original
            and style_template
            and style_template is mark.paragraph
            and mark.change is ItemChange.UNCHANGED
        ):
            return self._get_tag_pair(style_template, is_copy=False)
        format_element = self._root.format_element
        template_properties, mark_properties = (
            e and self._paragraph_properties[e] for e in (style_template, mark.paragraph)
        )
        new_formatting = self._get_children_source(template_properties, _MARK_PROPERTIES)
        if mark.is_inserted:
            revisions, section, property_change = self._format_revision("ins"), "", ""
            run_properties = self._get_children_source(
                template_properties and template_properties.find_child("rPr"), _REVISION_ELEMENTS
            )
        else:
            run_properties = self._get_children_source(
                mark_properties and mark_properties.find_child("rPr"), {"ins"}
            )
            revisions = self._get_child_source(
                mark_properties and mark_properties.find_child("rPr"), "ins"
            )
            revisions += self._format_revision("del") if mark.change is ItemChange.DELETED else ""
            section, property_change = (
                self._get_child_source(mark_properties, "sectPr"),
                self._get_child_source(mark_properties, "pPrChange"),
            )
            old_formatting = self._get_children_source(mark_properties, _MARK_PROPERTIES)
            if (
                self._author is not None
                and old_formatting != new_formatting
                and not property_change
            ):
                property_change = format_element(
                    "pPrChange",
                    format_element("pPr", old_formatting),
                    self._format_revision_attributes(),
                )
        run_properties = (
            format_element("rPr", revisions + run_properties) if revisions or run_properties else ""
        )
        properties = (
            (new_formatting if output_paragraph.is_original else self._copy_markup(new_formatting))
            + run_properties
            + section
            + property_change
        )
        start_tag = self._get_start_tag(output_paragraph.source_element)
        start_tag = start_tag if output_paragraph.is_original else self._copy_markup(start_tag)
        return TagPair(
            start_tag + (properties and format_element("pPr", properties)),
            f"</{output_paragraph.source_element.prefix}p>",
        )

    def _iterate_contents(
        self, output_paragraph: OutputParagraph
    ) -> Iterator[tuple[ElementPath, str | Span]]:
        for item in output_paragraph.items:
            piece = self._reader.pieces[item.piece_index]
            is_whole_piece = item.text == piece.text and not item.is_inserted
            if item.kind is ItemKind.HIDDEN and item.change is ItemChange.DELETED:
                markup = self._source[piece.start : piece.end]
                if item.piece_index in self._moved_indices:
                    markup = self._copy_moved_piece(item.piece_index, markup)
                yield (
                    item.path,
                    _TEXT_TAG.sub(lambda match: match[1] + _DELETED_TAG_NAMES[match[2]], markup),
                )
            elif item.kind is ItemKind.HIDDEN:
                yield item.path, self._get_source_span(item)
            elif item.kind is ItemKind.MARKUP:
                yield item.path, item.text
            elif is_whole_piece and (
                item.change is ItemChange.UNCHANGED or _SPECIAL_CHARACTER.fullmatch(item.text)
            ):
                yield item.path, self._source[piece.start : piece.end]
            else:
                run = () if self._has_run(item) else (self._create_run_tags(output_paragraph),)
                yield item.path + run, self._format_text(item)

    def _copy_markup(self, markup: str) -> str:
        markup = _PARAGRAPH_ID.sub("", markup)
        return _ANNOTATION_ID.sub(lambda _: str(next(self._unused_ids)), markup)

    def _copy_moved_piece(self, piece_index: int, markup: str) -> str:
        """Return the `markup` that a tracked move strikes out. A call gets a copy of its note."""
        if (note := self._reader.note_calls.get(piece_index)) is None:
            return self._copy_markup(markup)
        part, element, _ = note
        note_id = str(part.find_max_number(_ANNOTATION_ID) + len(self._note_copies) + 1)
        note_markup = self._copy_markup(part.source[element.start : element.end])
        note_markup = _ANNOTATION_ID.sub(note_id, note_markup, count=1)
        self._note_copies.append((part, part.root.create_append_edit(note_markup)))
        return _ANNOTATION_ID.sub(note_id, markup)

    def _format_text(self, item: ParagraphItem) -> str:
        format_element, markup = self._root.format_element, []
        name = "delText" if item.change is ItemChange.DELETED else "t"
        for part in filter(None, _SPECIAL_CHARACTER.split(item.text)):
            if part == PAGE_BREAK:
                markup.append(format_element("br", attributes=f' {self._root.prefix}type="page"'))
            elif part in _ELEMENT_BY_CHARACTER:
                markup.append(format_element(_ELEMENT_BY_CHARACTER[part]))
            else:
                markup.append(format_element(name, escape_xml(part), ' xml:space="preserve"'))
        return "".join(markup)

    def _create_run_tags(self, output_paragraph: OutputParagraph) -> TagPair:
        """Return run tags with the mark's properties, which hold an empty paragraph's font."""
        properties = (
            output_paragraph.style_template
            and self._paragraph_properties[output_paragraph.style_template]
        )
        run_properties = self._get_children_source(
            properties and properties.find_child("rPr"), _REVISION_ELEMENTS
        )
        format_element = self._root.format_element
        return TagPair(
            *format_element(
                "r", (run_properties and format_element("rPr", run_properties)) + "\0"
            ).split("\0")
        )

    def _has_run(self, item: ParagraphItem) -> bool:
        return any(isinstance(frame, XmlElement) and frame.name == "r" for frame in item.path[-1:])

    def _format_revision(self, name: str) -> str:
        return (
            ""
            if self._author is None
            else self._root.format_element(name, "", self._format_revision_attributes())
        )

    def _format_revision_attributes(self) -> str:
        author = escape_xml(self._author or "").replace('"', "&quot;")
        values = {"id": next(self._unused_ids), "author": author, "date": self._date}
        return "".join(f' {self._root.prefix}{name}="{value}"' for name, value in values.items())

    def _get_children_source(
        self, parent: XmlElement | None, excluded_names: Collection[str]
    ) -> str:
        children = parent.get_child_elements() if parent else []
        return "".join(
            self._get_element_source(child)
            for child in children
            if child.name not in excluded_names
        )

    def _get_child_source(self, parent: XmlElement | None, name: str) -> str:
        child = parent and parent.find_child(name)
        return self._get_element_source(child) if child else ""
