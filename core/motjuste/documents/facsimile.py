"""The position of printed lines in page images."""

import os
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from math import isfinite
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import quote

from motjuste.text.diff import OffsetMapper


class BoundingBox(NamedTuple):
    """A rectangle in a page's coordinates, whose y axis points down."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def from_points(cls, points: str) -> Self | None:
        """Return the bounds of `points`, "x,y x,y …", or None if they are invalid or empty."""
        numbers = parse_coordinates(points.replace(",", " ").split())
        xs, ys = numbers[::2], numbers[1::2]
        if len(set(xs)) < 2 or len(set(ys)) < 2:
            return None
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        """The horizontal extent."""
        return self.right - self.left

    @property
    def height(self) -> float:
        """The vertical extent."""
        return self.bottom - self.top

    def measure_vertical_overlap(self, other: "BoundingBox") -> float:
        """Return the height shared with `other`; a negative value is the gap between them."""
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def intersects(self, other: "BoundingBox") -> bool:
        """Return whether this box and `other` share an area."""
        overlaps_horizontally = self.left < other.right and other.left < self.right
        return overlaps_horizontally and self.measure_vertical_overlap(other) > 0


class LineImage(NamedTuple):
    """The area `box` of the image at `path` that shows one printed line.

    `page_box` is the whole image in the coordinates of `box`, or None if those are pixels.
    """

    path: Path
    box: BoundingBox
    page_box: BoundingBox | None


class ImagedLine(NamedTuple):
    """A printed line that begins at text[start]. `image` is None if it has no image."""

    start: int
    image: LineImage | None


def map_imaged_lines(lines: Iterable[ImagedLine], text: str, edited_text: str) -> list[ImagedLine]:
    """Return the `lines` of `text` with their offsets in `edited_text`."""
    offset_mapper = OffsetMapper(text, edited_text)
    return [ImagedLine(offset_mapper.map_offset(line.start), line.image) for line in lines]


def select_line_images(lines: Sequence[ImagedLine], start: int, end: int) -> list[LineImage]:
    """Return the images of the `lines`, which are in text order, that hold text[start:end]."""
    first_index = bisect_right(lines, start, key=attrgetter("start")) - 1
    stop_index = bisect_left(lines, end, key=attrgetter("start"))
    return [line.image for line in lines[max(0, first_index) : stop_index] if line.image]


def format_image_url(image_path: Path, directory: Path) -> str:
    """Return the URL of `image_path`, relative to `directory`."""
    image_path = image_path.parent.resolve() / image_path.name
    try:
        relative_path = Path(os.path.relpath(image_path, directory.resolve()))
    except ValueError:
        # Windows has no relative path between two drives.
        return image_path.as_uri()
    return quote(os.fsencode(relative_path.as_posix()))


def parse_coordinates(values: Iterable[str]) -> list[float]:
    """Return `values` as numbers, or an empty list if one is not a finite number."""
    try:
        numbers = [float(value) for value in values]
    except ValueError:
        return []
    return numbers if all(map(isfinite, numbers)) else []
