"""TEI markup for inserted text, and for inserted or deleted line and paragraph breaks."""

import re
from collections.abc import Sequence

from motjuste.documents.tei.layout import LINE_SEPARATOR, PARAGRAPH_SEPARATOR
from motjuste.documents.text_projection import TextPiece
from motjuste.documents.xml_tree import XmlElement, XmlSource, escape_xml
from motjuste.text.edits import Edit

# The elements that an inserted break splits, each with the shortest separator that does so.
_MIN_SEPARATOR_BY_ELEMENT = {
    "p": PARAGRAPH_SEPARATOR,
    "ab": PARAGRAPH_SEPARATOR,
    "l": LINE_SEPARATOR,
    "item": LINE_SEPARATOR,
}
_SPLITTABLE_INLINE_ELEMENTS = {"hi", "emph"}
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")
_NEWLINES = re.compile("\n+")
_UNIQUE_ATTRIBUTES = {"xml:id", "id", "n", "facs"}


class TeiMarkupBuilder:
    """Build markup and source edits that are consistent with the tags of `source`."""

    def __init__(self, source: XmlSource) -> None:
        self._source = source

    def format_text(self, text: str, parent: XmlElement) -> str:
        """Return the markup for `text`, which may contain newlines, inserted in `parent`."""
        return _NEWLINES.sub(
            lambda run: self.format_split_tags(run[0], parent) or parent.format_element("lb"),
            escape_xml(text),
        )

    def format_split_tags(self, newlines: str, parent: XmlElement) -> str:
        """Return the tags that split the line or paragraph around `parent`, or "" if none can."""
        closing = opening = ""
        for element in parent.get_ancestry():
            closing += self._source[element.inner_end : element.end]
            opening = self._get_start_tag(element, _UNIQUE_ATTRIBUTES) + opening
            if (
                element.name in _MIN_SEPARATOR_BY_ELEMENT
                and newlines >= _MIN_SEPARATOR_BY_ELEMENT[element.name]
            ):
                return closing + opening
            if element.name not in _SPLITTABLE_INLINE_ELEMENTS:
                break
        return ""

    def format_start_tags(self, elements: Sequence[XmlElement]) -> str:
        """Return the start tags of copies of the nested `elements`, given outermost first."""
        return "".join(self._get_start_tag(element, _UNIQUE_ATTRIBUTES) for element in elements)

    def format_end_tags(self, elements: Sequence[XmlElement]) -> str:
        """Return the end tags of the nested `elements`, given outermost first."""
        return "".join(self._source[e.inner_end : e.end] for e in reversed(elements))

    def insert_initial_text(self, text: str, root: XmlElement) -> Edit:
        """Return the edit that adds `text` to a file that has no text."""
        body = next(root.find_outermost("text"), root)
        body = next(body.find_outermost("body"), body)
        paragraphs = (
            body.format_element("lb").join(part.split("\n"))
            for part in escape_xml(text).split("\n\n")
        )
        markup = "".join(body.format_element("p", paragraph) for paragraph in paragraphs)
        return body.create_append_edit(
            root.format_element("text", root.format_element("body", markup))
            if body is root
            else markup
        )

    def remove_break(self, break_piece: TextPiece) -> list[Edit]:
        """Return the edits that remove `break_piece`; none if other markup would be lost."""
        edits = [
            Edit(element.start, element.end, "")
            for element in break_piece.break_elements
            if element.name == "lb"
        ]
        match [element for element in break_piece.break_elements if element.name != "lb"]:
            case []:
                return edits
            case [first, second] if self._can_merge(first, second):
                closing = Edit(first.inner_end, first.end, "")
                return [*edits, closing, Edit(second.start, second.inner_start, "")]
        return []

    def remove_word_join(self, element: XmlElement) -> Edit:
        """Return the edit after which the milestone `element` no longer joins a word."""
        attributes = ' break="yes"' if element.attributes.get("rend") == "hyphen" else ""
        return self.replace_attributes(element, attributes, {"break"})

    def join_token(self, token: XmlElement) -> Edit:
        """Return an edit after which no implicit space precedes the <w> or <pc> `token`."""
        value = "both" if token.attributes.get("join") == "right" else "left"
        tag = self._get_start_tag(token, excluded_attributes={"join"}).removesuffix(">")
        return Edit(token.start, token.inner_start, f'{tag} join="{value}">')

    def replace_element(
        self, element: XmlElement, content: str, attributes: str, replaced_attributes: set[str]
    ) -> Edit:
        """Return the edit that sets `content`, with `attributes` for `replaced_attributes`."""
        tag = self._get_start_tag(element, replaced_attributes).rstrip("/>")
        markup = f"{tag}{attributes}>{content}</{element.prefix}{element.name}>"
        return Edit(element.start, element.end, markup)

    def replace_attributes(
        self, element: XmlElement, attributes: str, replaced_attributes: set[str]
    ) -> Edit:
        """Return the edit of the start tag that puts `attributes` for `replaced_attributes`."""
        tag = self._get_start_tag(element, replaced_attributes)
        tag_end = "/>" if tag.endswith("/>") else ">"
        markup = tag.removesuffix(tag_end) + attributes + tag_end
        return Edit(element.start, element.inner_start, markup)

    def _can_merge(self, first: XmlElement, second: XmlElement) -> bool:
        """Return whether two adjacent elements can be merged without losing an attribute."""
        tags = self._get_start_tag(first, _UNIQUE_ATTRIBUTES), self._get_start_tag(second, set())
        are_siblings = first is not second and first.parent is second.parent
        return are_siblings and first.name in _MIN_SEPARATOR_BY_ELEMENT and tags[0] == tags[1]

    def _get_start_tag(self, element: XmlElement, excluded_attributes: set[str]) -> str:
        tag = self._source[element.start : element.inner_start]
        return _ATTRIBUTE.sub(
            lambda match: "" if match[1] in excluded_attributes else match[0], tag
        )
