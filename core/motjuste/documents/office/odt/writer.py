"""ODT markup for new text, new paragraphs and tracked changes."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import count, groupby

from motjuste.documents.office.markup_import import MarkupImporter
from motjuste.documents.office.odt.reader import (
    CHARACTER_BY_ELEMENT,
    HEADER_ELEMENTS,
    INLINE_CONTAINERS,
    OdtReader,
)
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
_SPECIAL_CHARACTER = re.compile(f"([{''.join(_ELEMENT_BY_CHARACTER)}])")
_REPEATED_SPACES = re.compile(" ( +)")
_UNIQUE_ATTRIBUTE = re.compile(
    r"""\s\w+:(?:id|start-value|restart-numbering)=(?:"[^"]*"|'[^']*')"""
)
_STYLE_NAME = re.compile(r'(?<=:style-name=")[^"]*')
_CHANGE_ID = re.compile(r"""id=["']ct(\d{1,30})["']""")
_DUBLIN_CORE_NAMESPACE = ' xmlns:dc="http://purl.org/dc/elements/1.1/"'


class OdtWriter(OfficeWriter):
    """Rewrite the paragraphs of one ODT part."""

    SPLITTABLE_ELEMENTS = parse_word_set("span a list list-item list-header")

    def __init__(
        self,
        reader: OdtReader,
        part: XmlFile,
        author: str | None,
        moved_indices: Collection[int],
        importer: MarkupImporter,
    ) -> None:
        super().__init__(reader, part, author, moved_indices, importer)
        self._page_break_style_parents = reader.page_break_style_parents
        self._find_enclosing_insertion = reader.find_enclosing_insertion
        self._text_element = reader.blocks[0].element
        # The body, each header and each footer has its own list of tracked changes.
        self._regions_by_owner: dict[XmlElement, list[str]] = defaultdict(list)

    @cached_property
    def _unused_ids(self) -> Iterator[int]:
        """Change ids that no part uses, and that no other part's writer generates."""
        parts = list(dict.fromkeys(block.part for block in self._reader.blocks))
        max_id = max(part.find_max_number(_CHANGE_ID) for part in parts)
        return count(max_id + 1 + parts.index(self._part), len(parts))

    def iterate_edits(self) -> Iterator[tuple[XmlFile, Edit]]:
        """Also yield the edits that add the changed regions to the lists of tracked changes."""
        for owner, regions in self._regions_by_owner.items():
            yield self._part, self._append_changed_regions(owner, "".join(regions))
        yield from super().iterate_edits()

    def _append_changed_regions(self, owner: XmlElement, regions: str) -> Edit:
        if changes := owner.find_child("tracked-changes"):
            return changes.create_append_edit(regions)
        # Without the attribute, LibreOffice would start recording the next reader's typing.
        markup = self._format_element("tracked-changes", regions, {"track-changes": "false"})
        forms = owner.find_child("forms")
        return Edit(forms.end, forms.end, markup) if forms else owner.create_prepend_edit(markup)

    def _track_changes(self, items: list[ParagraphItem]) -> Iterable[ParagraphItem]:
        """Move deleted text to a changed region, and put inserted text between two markers."""
        position = 0
        for (is_unchanged, is_inserted), group in groupby(
            items, lambda item: (item.change is ItemChange.UNCHANGED, item.is_inserted)
        ):
            group_items = list(group)
            position += len(group_items)
            if is_unchanged:
                yield from group_items
            elif is_inserted:
                change_id = self._add_changed_region("insertion", "", group_items[0])
                yield self._create_change_marker("change-start", change_id, group_items[0])
                yield from group_items
                yield self._create_change_marker("change-end", change_id, group_items[-1])
            else:
                next_item = next(
                    item for item in items[position : position + 100] if item.paragraph
                )
                change_id = self._add_changed_region(
                    "deletion", self._format_deleted_content(group_items, next_item), group_items[0]
                )
                yield self._create_change_marker("change", change_id, group_items[0])

    def _format_deleted_content(self, items: list[ParagraphItem], next_item: ParagraphItem) -> str:
        """Return `items` as whole paragraphs. After a deleted mark, the last is `next_item`'s."""
        last_item = next_item if items[-1].kind is ItemKind.PARAGRAPH_MARK else items[-1]
        contents: list[tuple[ElementPath, str | Span]] = []
        pending: list[ParagraphItem] = []
        for item in [*items, replace(last_item, kind=ItemKind.PARAGRAPH_MARK)]:
            if item.kind is not ItemKind.PARAGRAPH_MARK:
                pending.append(item)
            elif item.paragraph:
                tag_pair = self._get_tag_pair(item.paragraph, is_copy=True)
                output_paragraph = OutputParagraph(
                    pending, item, item.paragraph, item.paragraph, False
                )
                contents += [((tag_pair,), "")]
                contents += [
                    ((tag_pair, *path), text)
                    for path, text in self._iterate_contents(output_paragraph)
                ]
                pending = []
        markup = "".join(
            part for part in self._nest_contents(contents, set()) if isinstance(part, str)
        )
        return re.sub(r'(<[^<>]*?)\sxml:id="[^"]*"', r"\1", markup)

    def _add_changed_region(self, kind: str, content: str, item: ParagraphItem) -> str:
        """Record a changed region for `item`, and return its id."""
        change_id = f"ct{next(self._unused_ids)}"
        metadata = (
            f"<dc:creator>{escape_xml(self._author or '')}"
            f"</dc:creator><dc:date>{self._date}</dc:date>"
        )
        change_info = self._part.root.format_element(
            "change-info", metadata, _DUBLIN_CORE_NAMESPACE
        )
        change = self._format_element(kind, change_info + content)
        if kind == "deletion" and (insertion := self._find_enclosing_insertion(item.piece_index)):
            # LibreOffice stacks both changes in one region, so that rejecting all removes the text.
            change += self._get_element_source(insertion)
        id_attributes = f' xml:id="{change_id}" {self._text_element.prefix}id="{change_id}"'
        ancestors = self._reader.pieces[item.piece_index].parent.get_ancestry()
        owner = next(
            element
            for element in reversed(ancestors)
            if element.name in HEADER_ELEMENTS or element.name == "text"
        )
        self._regions_by_owner[owner].append(
            self._text_element.format_element("changed-region", change, id_attributes)
        )
        return change_id

    def _create_change_marker(
        self, kind: str, change_id: str, adjacent_item: ParagraphItem
    ) -> ParagraphItem:
        markup = self._format_element(kind, "", {"change-id": change_id})
        return replace(
            adjacent_item,
            kind=ItemKind.MARKUP,
            text=markup,
            path=_exclude_fields(adjacent_item.path),
        )

    def _create_paragraph_tags(self, output_paragraph: OutputParagraph) -> TagPair:
        if output_paragraph.style_template is None:
            return TagPair(*self._format_element("p", "\0").split("\0"))
        tag_pair = self._get_tag_pair(
            output_paragraph.style_template, is_copy=not output_paragraph.is_original
        )
        if output_paragraph.is_original:
            return tag_pair
        opening = _STYLE_NAME.sub(
            lambda match: self._page_break_style_parents.get(match[0], match[0]), tag_pair.opening
        )
        return TagPair(opening, tag_pair.closing)

    def _iterate_contents(
        self, output_paragraph: OutputParagraph
    ) -> Iterator[tuple[ElementPath, str | Span]]:
        is_after_space = True
        for item in output_paragraph.items:
            path_outside_fields = _exclude_fields(item.path)
            if item.kind is ItemKind.HIDDEN and item.change is ItemChange.DELETED:
                markup = self._reader.get_piece_source(item.piece_index)
                is_copy = item.piece_index in self._moved_indices
                yield item.path, self._copy_markup(markup) if is_copy else markup
                continue
            if item.kind is not ItemKind.TEXT:
                yield (
                    item.path,
                    self._get_source_span(item) if item.kind is ItemKind.HIDDEN else item.text,
                )
                continue
            for part in filter(None, _SPECIAL_CHARACTER.split(item.text)):
                if part in _ELEMENT_BY_CHARACTER:
                    yield path_outside_fields, self._format_element(_ELEMENT_BY_CHARACTER[part])
                elif path_outside_fields != item.path:
                    yield item.path, escape_xml(part)
                else:
                    yield path_outside_fields, self._encode_spaces(escape_xml(part), is_after_space)
                is_after_space = part.endswith(" ")

    def _encode_spaces(self, text: str, is_after_space: bool) -> str:
        """Encode as <text:s> the leading and repeated spaces, which a reader would collapse."""
        prefix = " " * is_after_space
        encoded = _REPEATED_SPACES.sub(
            lambda run: " " + self._format_element("s", "", {"c": len(run[1])}), prefix + text
        )
        return encoded.removeprefix(prefix)

    def _copy_markup(self, markup: str) -> str:
        return _UNIQUE_ATTRIBUTE.sub("", markup)

    def _format_element(
        self, name: str, content: str = "", attributes: dict[str, object] | None = None
    ) -> str:
        pairs = (
            f' {self._text_element.prefix}{key}="{value}"'
            for key, value in (attributes or {}).items()
        )
        return self._text_element.format_element(name, content, "".join(pairs))


def _exclude_fields(path: ElementPath) -> ElementPath:
    """Return `path` without its fields, which can contain only characters."""
    return tuple(
        element
        for element in path
        if not isinstance(element, XmlElement) or element.name in INLINE_CONTAINERS
    )
