"""The nodes of an XML tree, with their source offsets."""

from collections.abc import Iterator
from dataclasses import dataclass

from motjuste.text.edits import Edit


@dataclass(slots=True, eq=False)
class XmlText:
    """The text node at source[start:end]: plain characters, or one expanded reference."""

    characters: str
    start: int
    end: int
    is_reference: bool = False
    is_cdata: bool = False

    def get_text(self) -> str:
        """Return the characters of this node."""
        return self.characters


@dataclass(slots=True, eq=False)
class XmlElement:
    """The element at source[start:end], whose content is source[inner_start:inner_end].

    `attributes` are keyed by local name: "lang" for xml:lang. `namespaces` are those that this
    element declares. Its keys and `prefix` include the colon.
    """

    name: str
    prefix: str
    attributes: dict[str, str]
    namespaces: dict[str, str]
    parent: "XmlElement | None"
    start: int
    inner_start: int
    inner_end: int
    end: int
    children: "list[XmlElement | XmlText]"

    @property
    def namespace(self) -> str:
        """The namespace URI of this element, or ""."""
        element = self
        while self.prefix not in element.namespaces and element.parent:
            element = element.parent
        return element.namespaces.get(self.prefix, "")

    def get_child_elements(self) -> "list[XmlElement]":
        """Return the children that are elements."""
        return [child for child in self.children if isinstance(child, XmlElement)]

    def find_child(self, name: str) -> "XmlElement | None":
        """Return the first child element called `name`, or None."""
        for child in self.children:
            if isinstance(child, XmlElement) and child.name == name:
                return child
        return None

    def find_outermost(self, *names: str) -> "Iterator[XmlElement]":
        """Yield the outermost descendants whose name is in `names`."""
        for child in self.get_child_elements():
            yield from [child] if child.name in names else child.find_outermost(*names)

    def get_ancestry(self) -> "list[XmlElement]":
        """Return this element, then its ancestors up to the root."""
        return [self, *self.parent.get_ancestry()] if self.parent else [self]

    def get_text(self) -> str:
        """Return the concatenated text of all descendants."""
        return "".join([child.get_text() for child in self.children])

    def clear_descendants(self) -> None:
        """Remove all children recursively, to break the reference cycles."""
        while self.children:
            if isinstance(child := self.children.pop(), XmlElement):
                child.clear_descendants()

    def format_element(self, name: str, content: str = "", attributes: str = "") -> str:
        """Return the markup of a new element with this one's prefix. Nothing is escaped."""
        name = self.prefix + name
        return f"<{name}{attributes}>{content}</{name}>" if content else f"<{name}{attributes}/>"

    def create_prepend_edit(self, markup: str) -> Edit:
        """Return the source edit that inserts `markup` at the start of the content."""
        is_empty = self.inner_start == self.inner_end
        return (
            self.create_append_edit(markup)
            if is_empty
            else Edit(self.inner_start, self.inner_start, markup)
        )

    def create_append_edit(self, markup: str) -> Edit:
        """Return the source edit that inserts `markup` at the end of the content."""
        if self.inner_end == self.end:
            return Edit(self.end - len("/>"), self.end, f">{markup}</{self.prefix}{self.name}>")
        return Edit(self.inner_end, self.inner_end, markup)
