"""Resolve the @facs of each <lb> to an area of a local page image, and move links to images."""

import os
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from motjuste.documents.facsimile import BoundingBox, ImagedLine, LineImage, format_image_url
from motjuste.documents.tei.reader import find_outermost_choice
from motjuste.documents.text_projection import PieceKind, TextProjection
from motjuste.documents.xml_tree import XmlElement, XmlFile
from motjuste.documents.xml_tree.attributes import create_attribute_edits
from motjuste.text.edits import Edit

_LINK_ATTRIBUTES = ("facs", "url")
_ABSOLUTE_URL_OR_FRAGMENT = re.compile(r"[#/\\]|[a-z][a-z\d+.-]*:", re.IGNORECASE)


def find_tei_imaged_lines(
    root: XmlElement, projection: TextProjection, directory: Path
) -> list[ImagedLine]:
    """Return the line of each <lb> in text order. Image URLs are relative to `directory`."""
    image_by_url = dict(_iterate_zone_images(root, directory))
    if not image_by_url:
        return []
    offset_pairs = sorted(
        (piece.start, text_offset)
        for text_offset, piece in zip(projection.piece_starts, projection.pieces, strict=False)
        if piece.kind not in (PieceKind.SPACE, PieceKind.BREAK)
    )
    # Of several <lb> before one piece, the last applies.
    image_by_start = {
        offset_pairs[index][1]: image_by_url.get(line_break.attributes.get("facs", ""))
        for line_break in root.find_outermost("lb")
        # The editorial side of a <choice> may repeat a line break without its attributes.
        if ("facs" in line_break.attributes or not find_outermost_choice(line_break))
        and (index := bisect_left(offset_pairs, (line_break.start,))) < len(offset_pairs)
    }
    return [ImagedLine(start, image_by_start[start]) for start in sorted(image_by_start)]


def create_link_edits(xml_file: XmlFile, old_directory: Path, new_directory: Path) -> list[Edit]:
    """Return the source edits that make links relative to `new_directory`.

    Only a relative @facs or @url that names a file from `old_directory` changes.
    """

    @cache
    def move_link(link: str) -> str:
        url, separator, fragment = link.partition("#")
        if _ABSOLUTE_URL_OR_FRAGMENT.match(link) or not (path := _find_image(url, old_directory)):
            return link
        return format_image_url(path, new_directory) + separator + fragment

    def move_links(value: str) -> str:
        # @facs is a list, but file names with unescaped spaces are common.
        moved = move_link(value)
        return moved if moved != value else re.sub(r"\S+", lambda link: move_link(link[0]), value)

    if old_directory.resolve() == new_directory.resolve():
        return []
    edits: list[Edit] = []
    pending_elements = [xml_file.root]
    while pending_elements:
        element = pending_elements.pop()
        pending_elements += reversed(element.get_child_elements())
        attributes = element.attributes
        if links := {n: move_links(attributes[n]) for n in _LINK_ATTRIBUTES if n in attributes}:
            edits += create_attribute_edits(xml_file.source, element, links)
    return edits


def _iterate_zone_images(root: XmlElement, directory: Path) -> Iterator[tuple[str, LineImage]]:
    containers = (child for child in root.get_child_elements() if child.name != "text")
    for surface in (s for container in containers for s in container.find_outermost("surface")):
        urls = (graphic.attributes.get("url", "") for graphic in surface.find_outermost("graphic"))
        if path := next(filter(None, (_find_image(url, directory) for url in urls)), None):
            page_box = _read_box(surface)
            for zone in _iterate_zones(surface):
                if "id" in zone.attributes and (box := _read_box(zone)):
                    yield f"#{zone.attributes['id']}", LineImage(path, box, page_box)


def _iterate_zones(element: XmlElement) -> Iterator[XmlElement]:
    for zone in element.find_outermost("zone"):
        yield zone
        yield from _iterate_zones(zone)


def _read_box(element: XmlElement) -> BoundingBox | None:
    corners = " ".join(element.attributes.get(name, "") for name in ("ulx", "uly", "lrx", "lry"))
    return BoundingBox.from_points(corners.strip() or element.attributes.get("points", ""))


def _find_image(url: str, directory: Path) -> Path | None:
    """Return the local file at `url`, or else the file of that name in `directory`."""
    path = Path(unquote(url.removeprefix("file:///" if os.name == "nt" else "file://")))
    # On Windows, testing a UNC path would connect to its host.
    is_remote = str(path).startswith(("//", "\\\\"))
    candidates = [directory / path.name] if is_remote else [directory / path, directory / path.name]
    return next(filter(os.path.isfile, candidates), None)
