"""Make markup valid in another XML part, which has its own prefixes, links and automatic styles."""

import hashlib
import posixpath
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator

from motjuste.documents.office.archive import OfficeArchive
from motjuste.documents.xml_tree import XmlElement, XmlFile
from motjuste.documents.xml_tree.escaping import format_attributes
from motjuste.text.edits import Edit

_PREFIX = re.compile(r"[<\s](\w+:)(?=\w)")
_START_TAG_NAME = re.compile(r"<[^\s/>]+")
_EMPTY_RELATIONSHIPS = (
    b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
)


class MarkupImporter(ABC):
    """Adapt markup to `part`, and copy the definitions that it refers to."""

    # Its group is the name of a definition, as the value of an attribute.
    REFERENCE: re.Pattern[str]
    NAME_ATTRIBUTE: str

    def __init__(self, archive: OfficeArchive, part: XmlFile) -> None:
        self._archive, self._part = archive, part
        self._definition_by_name: dict[str, str] = {}
        self._definitions_by_part: dict[XmlFile, tuple[XmlFile, XmlElement | None]] = {}

    @abstractmethod
    def _read_definitions(self, part: XmlFile) -> tuple[XmlFile, XmlElement | None]:
        """Return the file that has the definitions of `part`, and their parent element if any."""

    def import_markup(self, markup: str, element: XmlElement, source_part: XmlFile) -> str:
        """Return `markup`, which starts with the tag of `element` in `source_part`, adapted."""
        file, definitions = self._get_definitions(source_part)

        def rename_reference(match: re.Match[str]) -> str:
            if (definition := self._find_definition(definitions, match[1])) is None:
                return match[0]
            source = file.source[definition.start : definition.end]
            # A name that depends on the content is unique, and is reused by later moves.
            name = f"M{hashlib.sha256(source.encode()).hexdigest()[:12]}"
            pattern = rf"""(\b{self.NAME_ATTRIBUTE}\s*=\s*["'])[^"']*"""
            source = re.sub(pattern, rf"\g<1>{name}", source, count=1)
            self._definition_by_name[name] = self._declare_prefixes(source, definition)
            return match[0].removesuffix(match[1]) + name

        return self._declare_prefixes(self.REFERENCE.sub(rename_reference, markup), element)

    def iterate_edits(self) -> Iterator[tuple[XmlFile, Edit]]:
        """Yield the edit that adds the copied definitions, after the file that it changes."""
        if not self._definition_by_name:
            return
        file, definitions = self._get_definitions(self._part)
        markup = "".join(
            source
            for name, source in self._definition_by_name.items()
            if not self._find_definition(definitions, name)
        )
        if definitions:
            yield file, definitions.create_append_edit(markup)
        else:
            # Only an ODT can lack the parent. It precedes the body or the master styles.
            offset = file.root.get_child_elements()[-1].start
            yield file, Edit(offset, offset, file.root.format_element("automatic-styles", markup))

    def _get_definitions(self, part: XmlFile) -> tuple[XmlFile, XmlElement | None]:
        if part not in self._definitions_by_part:
            self._definitions_by_part[part] = self._read_definitions(part)
        return self._definitions_by_part[part]

    def _find_definition(self, parent: XmlElement | None, name: str) -> XmlElement | None:
        children = parent.get_child_elements() if parent else []
        return next((e for e in children if e.attributes.get(self.NAME_ATTRIBUTE) == name), None)

    def _declare_prefixes(self, markup: str, element: XmlElement) -> str:
        """Declare in the first tag of `markup` the prefixes that the part does not share."""
        inherited = {k: v for e in element.get_ancestry()[:0:-1] for k, v in e.namespaces.items()}
        declarations = {
            f"xmlns:{prefix[:-1]}": inherited[prefix]
            for prefix in sorted(inherited.keys() & _PREFIX.findall(markup))
            if prefix not in element.namespaces
            and inherited[prefix] != self._part.root.namespaces.get(prefix)
        }
        return _START_TAG_NAME.sub(lambda tag: tag[0] + format_attributes(declarations), markup, 1)


class DocxMarkupImporter(MarkupImporter):
    """Copy the relationship that holds the address of each link."""

    REFERENCE = re.compile(r"""<\w+:hyperlink\s[^>]*?:id\s*=\s*["']([^"']+)""")
    NAME_ATTRIBUTE = "Id"

    def _read_definitions(self, part: XmlFile) -> tuple[XmlFile, XmlElement | None]:
        name = get_relationships_name(str(part.name))
        has_file = name in self._archive.parts
        file = self._archive.parse_part(name) if has_file else XmlFile(_EMPTY_RELATIONSHIPS, name)
        return file, file.root


class OdtMarkupImporter(MarkupImporter):
    """Copy the automatic styles of spans, links and fields."""

    REFERENCE = re.compile(r"""[:-]style-name\s*=\s*["']([^"']+)""")
    NAME_ATTRIBUTE = "name"

    def _read_definitions(self, part: XmlFile) -> tuple[XmlFile, XmlElement | None]:
        return part, part.root.find_child("automatic-styles")


def get_relationships_name(part_name: str) -> str:
    """Return the name of the DOCX part that lists the relationships of `part_name`."""
    directory, name = posixpath.split(part_name)
    return posixpath.join(directory, "_rels", f"{name}.rels")
