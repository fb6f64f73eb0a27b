"""Change the values of attributes in the source of a start tag."""

import re
from collections.abc import Iterator, Mapping

from motjuste.documents.xml_tree.elements import XmlElement
from motjuste.documents.xml_tree.escaping import quote_attribute
from motjuste.documents.xml_tree.source import XmlSource
from motjuste.text.edits import Edit

_ATTRIBUTE = re.compile(r"""([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")


def create_attribute_edits(
    source: XmlSource, element: XmlElement, value_by_name: Mapping[str, str]
) -> Iterator[Edit]:
    """Yield an edit for each attribute of `element` that has another value in `value_by_name`."""
    for match in _ATTRIBUTE.finditer(source[element.start : element.inner_start]):
        value = value_by_name.get(match[1])
        if value is not None and value != element.attributes[match[1]]:
            yield Edit(*match.span(2), quote_attribute(value)).shift_by(element.start)
