"""Tell a modern editor's notes, apparatus and bibliography from the text that is edited."""

import re

from motjuste.documents.tei.content_model import DIVISION_ELEMENTS
from motjuste.documents.xml_tree import XmlElement
from motjuste.text.words import parse_word_set

_EDITORIAL_ELEMENTS = parse_word_set("biblFull biblStruct listApp listBibl listWit")
_EDITORIAL_TYPE = re.compile(
    r"[eé]d|[eé]dit(or|eur).*|appara.*|crit.*|textual|philolog.*|variant.*|bibliogr.*",
    re.IGNORECASE,
)
# As @resp or @type, these attribute a note to the source.
_AUTHORIAL_VALUE = re.compile(
    r"#?(aut|auth|author(ial)?|auteur|original|source|printer|imprimeur|scribe)", re.IGNORECASE
)
# Elsewhere a <bibl> is the source's own citation, such as the signature of an epigraph.
_BIBLIOGRAPHY_PARENTS = DIVISION_ELEMENTS | parse_word_set("back body front")


def is_editorial(element: XmlElement) -> bool:
    """Return whether `element` is the editor's, and so is neither normalised nor annotated."""
    name, type_name = element.name, element.attributes.get("type", "")
    if name in DIVISION_ELEMENTS:
        return bool(_EDITORIAL_TYPE.fullmatch(type_name))
    if name not in ("note", "bibl"):
        return name in _EDITORIAL_ELEMENTS
    responsible = element.attributes.get("resp", "")
    if _AUTHORIAL_VALUE.fullmatch(responsible) or _AUTHORIAL_VALUE.fullmatch(type_name):
        return False
    if responsible or _EDITORIAL_TYPE.fullmatch(type_name):
        return True
    if name == "bibl":
        return bool(element.parent and element.parent.name in _BIBLIOGRAPHY_PARENTS)
    return any(ancestor.name == "app" for ancestor in element.get_ancestry())
