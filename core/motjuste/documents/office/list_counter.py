"""Number the items of a multi-level list, for DOCX and ODT."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from motjuste.documents.paragraph_structure import ListSequence, NumberFormat, format_list_number

_PLACEHOLDER_PATTERN = re.compile(r"%([1-9])")
_BULLETS = "•◦▪"
_DASHES = ("-", "–", "—")


class ListLevel(NamedTuple):
    """The definition of a list level. In `template`, "%1" stands for the first level's number."""

    template: str
    number_format: NumberFormat = NumberFormat.NONE
    first_number: int = 1


def create_bullet_level(character: str, depth: int) -> ListLevel:
    """Return a bullet level. Only a dash is kept: other characters may need a symbol font."""
    return ListLevel(character if character in _DASHES else _BULLETS[depth % len(_BULLETS)])


def parse_list_integer(value: str | None, default: int) -> int:
    """Return the non-negative integer in the attribute `value`, or `default`."""
    return int(value[:9]) if value and value.isdecimal() else default


class ListCounter:
    """Assign the items of one list to sequences, in document order. Depths start at 0."""

    def __init__(self) -> None:
        # The current sequence and the last number.
        self._state_by_depth: dict[int, tuple[ListSequence, int]] = {}

    def add_item(
        self, levels: Mapping[int, ListLevel], depth: int, restart_number: int | None = None
    ) -> ListSequence:
        """Count an item at `depth`, which restarts the deeper levels, and return its sequence."""
        states = {key: state for key, state in self._state_by_depth.items() if key <= depth}
        self._state_by_depth, level = states, levels[depth]
        number = states[depth][1] + 1 if depth in states else level.first_number
        number = number if restart_number is None else restart_number

        def format_placeholder(match: re.Match[str]) -> str:
            outer_depth = int(match[1]) - 1
            outer_level = levels.get(outer_depth, ListLevel(""))
            outer_state = states.get(outer_depth, (None, outer_level.first_number))
            return format_list_number(outer_state[1], outer_level.number_format)

        prefix, placeholder, suffix = (
            _PLACEHOLDER_PATTERN.sub(format_placeholder, part) if index != 1 else part
            for index, part in enumerate(level.template.partition(f"%{depth + 1}"))
        )
        number_format = level.number_format if placeholder else NumberFormat.NONE
        sequence = ListSequence(prefix, number_format, suffix, number, depth)
        if depth in states and restart_number is None:
            previous = states[depth][0]
            if previous.format_label(number - previous.first_number) == sequence.format_label(0):
                sequence = previous
        states[depth] = sequence, number
        return sequence
