"""An XML tree whose nodes record their source offsets, so that it can be edited in place."""

from motjuste.documents.xml_tree.elements import XmlElement, XmlText
from motjuste.documents.xml_tree.escaping import escape_xml
from motjuste.documents.xml_tree.file import XmlFile
from motjuste.documents.xml_tree.source import XmlSource

__all__ = ["XmlElement", "XmlFile", "XmlSource", "XmlText", "escape_xml"]
