"""Build the tree of an XML file from its tokens."""

import re
import sys
from collections.abc import Collection, Iterator
from itertools import chain
from pathlib import Path

from motjuste.documents.xml_tree.elements import XmlElement, XmlText
from motjuste.documents.xml_tree.source import XmlSource
from motjuste.documents.xml_tree.tokens import XmlTokenDecoder, iterate_token_batches
from motjuste.errors import MotjusteError

MAX_NESTING_DEPTH = 200
_START_TAG = re.compile("<[^!?]")
CDATA_START, CDATA_END = "<![CDATA[", "]]>"
# An element's name, prefix, attributes and namespaces, shared by all with the same start tag.
_StartTag = tuple[str, str, dict[str, str], dict[str, str]]


class XmlTreeBuilder:
    """Parse `source` into `root`. `start_tags` maps each distinct start tag to its parts."""

    def __init__(
        self, source: XmlSource, name: Path | str, interned_names: Collection[str]
    ) -> None:
        self._name = name
        self.start_tags: dict[str, _StartTag] = {}
        self._interned_elements: dict[str, XmlElement] = {}
        self._open_elements = [XmlElement("", "", {}, {}, None, 0, 0, 0, 0, [])]
        tokens = chain.from_iterable(iterate_token_batches(source, name))
        # expat silently skips a second byte order mark.
        start = int(bool(source) and source[0:1] == "\ufeff")
        while not _START_TAG.match(token := next(tokens)):
            start += len(token)
        self._interpreter = XmlTokenDecoder(source, name, start)
        self._add_nodes(chain([token], tokens), start, interned_names)
        self.root = self._open_elements[0].get_child_elements()[0]

    def _add_nodes(self, tokens: Iterator[str], end: int, interned_names: Collection[str]) -> int:
        """Add the nodes of `tokens`, which start at offset `end`, and return their end offset."""
        stack, start_tags = self._open_elements, self.start_tags
        characters: list[str] = []
        for token in tokens:
            if token[0] not in "<&":
                characters.append(token)
                continue
            parent, start = stack[-1], end
            if characters:
                text = "".join(characters)
                characters.clear()
                if text.isspace():
                    # Most text nodes are the same few indentations.
                    text = sys.intern(text)
                start += len(text)
                parent.children.append(XmlText(text, end, start))
            end = start + len(token)
            if token[1] == "/":
                if parent.parent:
                    parent.inner_end, parent.end = start, end
                    stack.pop()
            elif token[0] == "&" or token[1] in "!?":
                end = self._add_non_element(token, tokens, start)
            else:
                name, prefix, attributes, namespaces = start_tags.get(
                    token
                ) or self._parse_start_tag(token, start)
                has_content = token[-2] != "/"
                if has_content and name in interned_names:
                    end = self._add_interned_element(token, f"</{prefix}{name}>", tokens, start)
                    continue
                element = XmlElement(
                    name, prefix, attributes, namespaces, parent, start, end, end, end, []
                )
                parent.children.append(element)
                if len(stack) > MAX_NESTING_DEPTH:
                    raise _create_depth_error(self._name)
                if has_content:
                    stack.append(element)
        return end

    def _parse_start_tag(self, token: str, start: int) -> _StartTag:
        qualified_name, raw_attributes = self._interpreter.decode_start_tag(token, start)
        attributes, namespaces = {}, {}
        for key, value in raw_attributes.items():
            attribute_prefix, _, local_name = key.rpartition(":")
            if attribute_prefix == "xmlns":
                namespaces[f"{local_name}:"] = value
            elif key == "xmlns":
                namespaces[""] = value
            else:
                attributes[local_name] = value
        prefix, colon, name = qualified_name.rpartition(":")
        tag = self.start_tags[token] = name, prefix + colon, attributes, namespaces
        return tag

    def _add_interned_element(
        self, start_tag: str, end_tag: str, tokens: Iterator[str], start: int
    ) -> int:
        """Add an element, reusing an identical earlier one, and return its end offset."""
        element_tokens = [start_tag, *iter(tokens.__next__, end_tag), end_tag]
        markup, siblings = "".join(element_tokens), self._open_elements[-1].children
        if interned_element := self._interned_elements.get(markup):
            siblings.append(interned_element)
            return start + len(markup)
        index = len(siblings)
        end = self._add_nodes(iter(element_tokens), start, ())
        # `end_tag` may close a nested element or, if this one's end tag contains a space, a later
        # one.
        if isinstance(element := siblings[index], XmlElement) and element.end == end:
            self._interned_elements[markup] = element
        return end

    def _add_non_element(self, token: str, tokens: Iterator[str], start: int) -> int:
        """Consume a reference, CDATA section, comment or instruction; return its end offset."""
        end, siblings = start + len(token), self._open_elements[-1].children
        if token == CDATA_START:
            if text := "".join(iter(tokens.__next__, CDATA_END)):
                siblings.append(XmlText(text, end, end + len(text), is_cdata=True))
            return end + len(text) + len(CDATA_END)
        if token[0] == "&" and (text := self._interpreter.expand_reference(token, start)):
            siblings.append(XmlText(text, start, end, is_reference=True))
        return end


def _create_depth_error(name: Path | str) -> MotjusteError:
    return MotjusteError(
        "{file} nests more than {limit} elements. Flatten its markup.",
        file=name,
        limit=MAX_NESTING_DEPTH,
    )
