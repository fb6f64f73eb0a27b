"""Styles that inherit from one another."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple


class OfficeStyle(NamedTuple):
    """A paragraph or character style. None is inherited; `heading_level` 0 is ordinary text."""

    bold: bool | None = None
    italic: bool | None = None
    heading_level: int | None = None
    parent_name: str | None = None
    list_id: str | None = None
    list_depth: int | None = None


EMPTY_STYLE = OfficeStyle()
_MAX_INHERITANCE_DEPTH = 30


@lru_cache(maxsize=1024)
def merge_styles(style: OfficeStyle, base: OfficeStyle) -> OfficeStyle:
    """Return `style` with its unset properties, and its parent name, taken from `base`."""
    return OfficeStyle(
        base.bold if style.bold is None else style.bold,
        base.italic if style.italic is None else style.italic,
        base.heading_level if style.heading_level is None else style.heading_level,
        base.parent_name,
        base.list_id if style.list_id is None else style.list_id,
        base.list_depth if style.list_depth is None else style.list_depth,
    )


def resolve_inheritance(styles: Mapping[str, OfficeStyle]) -> dict[str | None, OfficeStyle]:
    """Return each style with its inherited properties. An inheritance cycle is cut off."""
    result: dict[str | None, OfficeStyle] = {}
    for name, style in styles.items():
        for _ in range(_MAX_INHERITANCE_DEPTH):
            if style.parent_name is None:
                break
            style = merge_styles(style, styles.get(style.parent_name, EMPTY_STYLE))
        result[name] = style
    return result


def parse_outline_level(value: str | None) -> int | None:
    """Return the outline level in the attribute `value`, or None if it is not a number."""
    return int(value[:2]) if value and value.isdecimal() else None
