"""Resolve the bullets and numbers of ODT paragraphs."""

from collections.abc import Iterable

from motjuste.documents.office.list_counter import (
    ListCounter,
    ListLevel,
    create_bullet_level,
    parse_list_integer,
)
from motjuste.documents.paragraph_structure import ListSequence, NumberFormat
from motjuste.documents.xml_tree import XmlElement, XmlFile

_NUMBER_FORMAT_BY_NAME = {
    "": NumberFormat.NONE,
    "a": NumberFormat.LOWER_LETTER,
    "A": NumberFormat.UPPER_LETTER,
    "i": NumberFormat.LOWER_ROMAN,
    "I": NumberFormat.UPPER_ROMAN,
}


class OdtNumbering:
    """The list styles of an ODT file, and the counters of its lists."""

    def __init__(self, parts: Iterable[XmlFile]) -> None:
        self._levels_by_style = {
            style.attributes.get("name"): _parse_levels(style)
            for part in parts
            for container in part.root.get_child_elements()
            if container.name in ("styles", "automatic-styles")
            for style in container.find_outermost("list-style")
        }
        self._counter_by_list: dict[XmlElement, ListCounter] = {}
        self._counter_by_id: dict[str | None, ListCounter] = {}
        self._last_counter_by_style: dict[str | None, ListCounter] = {}
        self._counted_items: set[XmlElement] = set()

    def count_paragraph(self, ancestors: tuple[XmlElement, ...]) -> ListSequence | None:
        """Count the next paragraph, inside the list elements `ancestors`; return its sequence."""
        lists = [element for element in ancestors if element.name == "list"]
        if not lists:
            return None
        depth, item = len(lists) - 1, ancestors[-1]
        # Only the first paragraph of an item has a label. The others are indented like it.
        if item.name != "list-item" or item in self._counted_items:
            return ListSequence("", depth=depth) if depth else None
        self._counted_items.add(item)
        levels = self._levels_by_style.get(lists[0].attributes.get("style-name"), {})
        start_value = item.attributes.get("start-value")
        return self._get_counter(lists[0]).add_item(
            {depth: create_bullet_level("", depth)} | levels,
            depth,
            parse_list_integer(start_value, 1) if start_value else None,
        )

    def _get_counter(self, outer_list: XmlElement) -> ListCounter:
        if outer_list not in self._counter_by_list:
            attributes = outer_list.attributes
            counter = self._counter_by_id.get(attributes.get("continue-list", ""))
            if attributes.get("continue-numbering") == "true":
                counter = counter or self._last_counter_by_style.get(attributes.get("style-name"))
            self._counter_by_list[outer_list] = counter = counter or ListCounter()
            self._counter_by_id[attributes.get("id")] = counter
            self._last_counter_by_style[attributes.get("style-name")] = counter
        return self._counter_by_list[outer_list]


def _parse_levels(style: XmlElement) -> dict[int, ListLevel]:
    levels = {}
    for element in style.get_child_elements():
        attributes = element.attributes
        level_number = min(parse_list_integer(attributes.get("level"), 1), 10)
        if element.name != "list-level-style-number":
            bullet = attributes.get("bullet-char", "")
            levels[level_number - 1] = create_bullet_level(bullet, level_number - 1)
            continue
        displayed_count = parse_list_integer(attributes.get("display-levels"), 1)
        level_numbers = range(max(0, level_number - displayed_count), level_number)
        placeholders = ".".join(f"%{number + 1}" for number in level_numbers)
        levels[level_number - 1] = ListLevel(
            attributes.get("num-prefix", "") + placeholders + attributes.get("num-suffix", ""),
            _NUMBER_FORMAT_BY_NAME.get(attributes.get("num-format", ""), NumberFormat.DECIMAL),
            parse_list_integer(attributes.get("start-value"), 1),
        )
    return levels
