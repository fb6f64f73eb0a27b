"""Resolve the bullets and numbers of DOCX paragraphs."""

from collections import defaultdict

from motjuste.documents.office.docx.styles import get_property_value
from motjuste.documents.office.list_counter import (
    ListCounter,
    ListLevel,
    create_bullet_level,
    parse_list_integer,
)
from motjuste.documents.office.styles import OfficeStyle
from motjuste.documents.paragraph_structure import ListSequence, NumberFormat
from motjuste.documents.xml_tree import XmlElement, XmlFile

_NUMBER_FORMAT_BY_NAME = {
    "none": NumberFormat.NONE,
    "lowerLetter": NumberFormat.LOWER_LETTER,
    "upperLetter": NumberFormat.UPPER_LETTER,
    "lowerRoman": NumberFormat.LOWER_ROMAN,
    "upperRoman": NumberFormat.UPPER_ROMAN,
}


class DocxNumbering:
    """The lists that the numbering part of a DOCX file defines, and their counters."""

    def __init__(self, part: XmlFile) -> None:
        definitions = {
            element.attributes.get("abstractNumId"): element
            for element in part.root.find_outermost("abstractNum")
        }
        definition_by_style = {
            style_id: element
            for element in definitions.values()
            if (style_id := get_property_value(element, "styleLink"))
        }
        # The instances of one definition share a counter.
        counters: dict[XmlElement, ListCounter] = defaultdict(ListCounter)
        self._list_by_id: dict[str | None, tuple[ListCounter, dict[int, ListLevel]]] = {}
        # By list identifier and depth. Each applies to the first such item only.
        self._restart_numbers: dict[tuple[str | None, int], int] = {}
        for instance in part.root.find_outermost("num"):
            list_id = instance.attributes.get("numId")
            if definition := definitions.get(get_property_value(instance, "abstractNumId")):
                linked_style_id = get_property_value(definition, "numStyleLink") or ""
                definition = definition_by_style.get(linked_style_id, definition)
                levels = _parse_levels(definition) | _parse_levels(instance)
                self._list_by_id[list_id] = counters[definition], levels
            for override in instance.find_outermost("lvlOverride"):
                if value := get_property_value(override, "startOverride"):
                    key = list_id, _get_depth(override)
                    self._restart_numbers[key] = parse_list_integer(value, 1)

    def count_paragraph(self, style: OfficeStyle) -> ListSequence | None:
        """Count the next paragraph, whose style is `style`, and return its sequence, if any."""
        if style.list_id not in self._list_by_id:
            return None
        (counter, levels), depth = self._list_by_id[style.list_id], style.list_depth or 0
        if depth not in levels:
            return None
        restart_number = self._restart_numbers.pop((style.list_id, depth), None)
        sequence = counter.add_item(levels, depth, restart_number)
        # LibreOffice puts unnumbered headings in a list without labels.
        return sequence if sequence.format_label(0) else None


def _get_depth(element: XmlElement) -> int:
    return parse_list_integer(element.attributes.get("ilvl"), 0)


def _parse_levels(container: XmlElement) -> dict[int, ListLevel]:
    levels = {}
    for element in container.find_outermost("lvl"):
        depth, template = _get_depth(element), get_property_value(element, "lvlText") or ""
        format_name = get_property_value(element, "numFmt") or ""
        if format_name == "bullet":
            levels[depth] = create_bullet_level(template, depth)
        else:
            levels[depth] = ListLevel(
                template,
                _NUMBER_FORMAT_BY_NAME.get(format_name, NumberFormat.DECIMAL),
                parse_list_integer(get_property_value(element, "start"), 0),
            )
    return levels
