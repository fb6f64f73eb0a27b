"""Resolve the effective style of DOCX paragraphs and runs."""

import re

from motjuste.documents.office.styles import (
    EMPTY_STYLE,
    OfficeStyle,
    merge_styles,
    parse_outline_level,
    resolve_inheritance,
)
from motjuste.documents.xml_tree import XmlElement, XmlFile

_HEADING_STYLE_NAME = re.compile(r"heading (\d)|title", re.IGNORECASE)
_FALSE_VALUES = ("0", "false", "off")


class DocxStyleSheet:
    """The styles that the styles part of a DOCX file defines, with inheritance resolved."""

    def __init__(self, part: XmlFile | None) -> None:
        styles, default_id = {}, ""
        for element in part.root.find_outermost("style") if part else ():
            style_id = element.attributes.get("styleId", "")
            styles[style_id] = _parse_style_definition(element)
            is_default = element.attributes.get("default", "0") not in _FALSE_VALUES
            if is_default and element.attributes.get("type") == "paragraph":
                default_id = style_id
        self._style_by_id = resolve_inheritance(styles)
        self._default_style = self._style_by_id.get(default_id, EMPTY_STYLE)
        self._run_style_cache: dict[tuple[XmlElement | None, OfficeStyle], OfficeStyle] = {}

    def get_paragraph_style(self, properties: XmlElement | None) -> OfficeStyle:
        """Return the style that the paragraph `properties` name, or the default one."""
        return self._style_by_id.get(get_property_value(properties, "pStyle"), self._default_style)

    def get_heading_level(self, properties: XmlElement | None) -> int:
        """Return the heading level that the paragraph `properties` give, or 0."""
        direct_level = _get_outline_level(properties)
        return (
            (self.get_paragraph_style(properties).heading_level or 0)
            if direct_level is None
            else direct_level
        )

    def get_list_style(self, properties: XmlElement | None) -> OfficeStyle:
        """Return the paragraph's style, with the list that its `properties` give directly."""
        return merge_styles(
            _parse_list_properties(properties), self.get_paragraph_style(properties)
        )

    def get_run_style(
        self, run_properties: XmlElement | None, paragraph_style: OfficeStyle
    ) -> OfficeStyle:
        """Combine a run's paragraph style, character style and direct formatting."""
        if (style := self._run_style_cache.get((run_properties, paragraph_style))) is None:
            direct_style = _parse_run_properties(run_properties)
            character_style = self._style_by_id.get(direct_style.parent_name, EMPTY_STYLE)
            # An italic style in an italic paragraph gives roman.
            bold = bool(paragraph_style.bold) != bool(character_style.bold)
            italic = bool(paragraph_style.italic) != bool(character_style.italic)
            style = self._run_style_cache[run_properties, paragraph_style] = merge_styles(
                direct_style, OfficeStyle(bold, italic)
            )
        return style


def _parse_style_definition(style: XmlElement) -> OfficeStyle:
    heading_level = _get_outline_level(style.find_child("pPr"))
    if name_match := _HEADING_STYLE_NAME.fullmatch(get_property_value(style, "name") or ""):
        heading_level = int(name_match[1] or 1)
    list_style = _parse_list_properties(style.find_child("pPr"))
    return merge_styles(_parse_run_properties(style.find_child("rPr")), list_style)._replace(
        heading_level=heading_level, parent_name=get_property_value(style, "basedOn")
    )


def _parse_list_properties(properties: XmlElement | None) -> OfficeStyle:
    if not (numbering := properties and properties.find_child("numPr")):
        return EMPTY_STYLE
    return OfficeStyle(
        list_id=get_property_value(numbering, "numId"),
        list_depth=parse_outline_level(get_property_value(numbering, "ilvl")),
    )


def get_property_value(properties: XmlElement | None, name: str) -> str | None:
    """Return the w:val of the child `name` of `properties`, or None if there is no such child."""
    child = properties and properties.find_child(name)
    return child.attributes.get("val", "") if child else None


def _get_outline_level(properties: XmlElement | None) -> int | None:
    """Return the outline level from 1, or 0 for text. Word counts from 0, and uses 9 for text."""
    number = parse_outline_level(get_property_value(properties, "outlineLvl"))
    return None if number is None else (number + 1) % 10


def _parse_run_properties(properties: XmlElement | None) -> OfficeStyle:
    if properties is None:
        return EMPTY_STYLE
    bold, italic = (get_property_value(properties, name) for name in "bi")
    return OfficeStyle(
        None if bold is None else bold not in _FALSE_VALUES,
        None if italic is None else italic not in _FALSE_VALUES,
        parent_name=get_property_value(properties, "rStyle"),
    )
