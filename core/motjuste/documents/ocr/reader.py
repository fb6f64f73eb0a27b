"""Read the pages of an ALTO or PAGE file."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from pathlib import Path

from motjuste.documents.facsimile import BoundingBox, parse_coordinates
from motjuste.documents.ocr.drop_capitals import join_drop_capitals
from motjuste.documents.ocr.page import LayoutRole, OcrLine, OcrPage, OcrZone
from motjuste.documents.ocr.reading_order import get_index, list_alto_blocks, sort_by_reading_order
from motjuste.documents.xml_tree import XmlElement, XmlFile

OCR_ROOT_NAMES = ("alto", "PcGts")
# SegmOnto's types without "Zone" or "Line", PAGE's region types, and ALTO's margins.
_LABELS_BY_ROLE = {
    LayoutRole.HEADING: "heading",
    LayoutRole.DROP_CAPITAL: "dropcapital",
    LayoutRole.RUNNING_TITLE: "runningtitle header topmargin",
    LayoutRole.PAGE_NUMBER: "numbering pagenumber",
    LayoutRole.SIGNATURE: "quiremarks signatures signaturemark",
    LayoutRole.CATCHWORD: "catchword quiremarks:catchword quiremarks:catchwords",
    LayoutRole.FOOTER: "footer bottommargin",
    LayoutRole.MARGINAL_NOTE: "margintext margin marginalia leftmargin rightmargin",
    LayoutRole.FOOTNOTE: "footnote footnotecontinued margintext:footnote",
    LayoutRole.FIGURE: "graphic caption stamp seal digitizationartefact",
    LayoutRole.BODY: "main",
}
_ROLE_BY_LABEL = {
    label: role for role, labels in _LABELS_BY_ROLE.items() for label in labels.split()
}
_LABEL_NOISE = re.compile(r"(zone|line)\b|#.*|[-_ ]")
# Transkribus and eScriptorium write custom="structure {type:MainZone;}".
_CUSTOM_TYPE = re.compile(r"structure\s*\{[^}]*?\btype:\s*([^;}]+)")


def read_ocr_pages(xml_file: XmlFile) -> list[OcrPage]:
    """Return the pages of `xml_file`, with each drop capital joined to its word."""
    root, path = xml_file.root, Path(xml_file.name)
    pages = list(_read_alto(root, path) if root.name == "alto" else _read_page_xml(root, path))
    for page in pages:
        join_drop_capitals(page)
    return pages


def _get_role(labels: Iterable[str], default: LayoutRole = LayoutRole.BODY) -> LayoutRole:
    """Return the role of the first known label, such as "MarginTextZone:note#2"."""
    for label in labels:
        label = _LABEL_NOISE.sub("", label.lower())
        if role := _ROLE_BY_LABEL.get(label) or _ROLE_BY_LABEL.get(label.partition(":")[0]):
            return role
    return default


def _create_zone(role: LayoutRole, box: BoundingBox | None, lines: Iterable[OcrLine]) -> OcrZone:
    return OcrZone(role, box, [line for line in lines if line.text])


def _read_alto(root: XmlElement, path: Path) -> Iterator[OcrPage]:
    label_by_id = {
        tag.attributes.get("ID", ""): tag.attributes.get("LABEL", "")
        for tags in root.find_outermost("Tags")
        for tag in tags.get_child_elements()
    }
    page_elements = list(root.find_outermost("Page")) or [root]
    image_names = [element.get_text().strip() for element in root.find_outermost("fileName")]
    # The description names one image, which cannot stand for several pages.
    image_name = image_names[0] if image_names and len(page_elements) == 1 else ""
    for page in page_elements:
        blocks = [block for block in list_alto_blocks(page) if block.name == "TextBlock"]
        lines_by_block = {block: list(block.find_outermost("TextLine")) for block in blocks}
        lines = sort_by_reading_order([line for b in blocks for line in lines_by_block[b]], root)
        zones = [
            _read_alto_zone(block, block_lines, label_by_id)
            for block, block_lines in groupby(lines, lambda line: line.parent or root)
        ]
        zones += [_read_alto_zone(b, [], label_by_id) for b in blocks if not lines_by_block[b]]
        size = [page.attributes.get(name, "") for name in ("WIDTH", "HEIGHT")]
        yield OcrPage(path, image_name, _create_page_box(*size), zones)


def _create_page_box(width: str, height: str) -> BoundingBox | None:
    return BoundingBox.from_points(f"0,0 {width},{height}")


def _read_alto_zone(
    block: XmlElement, line_elements: Iterable[XmlElement], label_by_id: Mapping[str, str]
) -> OcrZone:
    def list_labels(element: XmlElement) -> list[str]:
        references = element.attributes.get("TAGREFS", "").split()
        return [*(label_by_id.get(reference, "") for reference in references), element.name]

    role = _get_role(label for element in block.get_ancestry() for label in list_labels(element))
    lines = (
        OcrLine(
            "".join(map(_read_alto_word, line.get_child_elements())).strip(),
            _get_role(list_labels(line), role),
            _read_alto_box(line),
        )
        for line in line_elements
    )
    return _create_zone(role, _read_alto_box(block), lines)


def _read_alto_box(element: XmlElement) -> BoundingBox | None:
    names = ("HPOS", "VPOS", "WIDTH", "HEIGHT")
    if numbers := parse_coordinates(element.attributes.get(name, "") for name in names):
        left, top, width, height = numbers
        return BoundingBox.from_points(f"{left},{top} {left + width},{top + height}")
    return None


def _read_alto_word(element: XmlElement) -> str:
    content = " ".join(element.attributes.get("CONTENT", "").splitlines())
    if element.name == "HYP":
        # Some programs give the hyphen's code, or nothing.
        return content if content in ("-", "¬") else "-"
    return f" {content}" if element.name == "String" else ""


def _read_page_xml(root: XmlElement, path: Path) -> Iterator[OcrPage]:
    for page in list(root.find_outermost("Page")) or [root]:
        regions = sort_by_reading_order(list(_iterate_regions(page)), root)
        size = [page.attributes.get(name, "") for name in ("imageWidth", "imageHeight")]
        image_name = page.attributes.get("imageFilename", "")
        yield OcrPage(path, image_name, _create_page_box(*size), list(map(_read_region, regions)))


def _read_region(region: XmlElement) -> OcrZone:
    role, box = _get_role(_list_page_labels(region)), _read_page_box(region)
    lines = [
        OcrLine(
            _read_page_text(line).strip(),
            _get_role(_list_page_labels(line), role),
            _read_page_box(line),
        )
        for line in sorted(region.get_child_elements(), key=get_index)
        if line.name == "TextLine"
    ]
    if not (any(line.text for line in lines) or any(_iterate_regions(region))):
        texts = _read_page_text(region).splitlines()
        lines = [OcrLine(text.strip(), role, box if len(texts) == 1 else None) for text in texts]
    return _create_zone(role, box, lines)


def _list_page_labels(element: XmlElement) -> list[str]:
    custom_types = _CUSTOM_TYPE.findall(element.attributes.get("custom", ""))
    return [*custom_types, element.attributes.get("type", "")]


def _read_page_box(element: XmlElement) -> BoundingBox | None:
    coordinates = element.find_child("Coords")
    return BoundingBox.from_points(coordinates.attributes.get("points", "") if coordinates else "")


def _iterate_regions(element: XmlElement) -> Iterator[XmlElement]:
    for region in element.find_outermost("TextRegion", "TableCell"):
        yield region
        yield from _iterate_regions(region)


def _read_page_text(element: XmlElement) -> str:
    """Return the first transcription of a region, line or word, or else its words."""
    transcriptions = [child for child in element.get_child_elements() if child.name == "TextEquiv"]
    unicode = min(transcriptions, key=get_index).find_child("Unicode") if transcriptions else None
    if unicode and (text := unicode.get_text()):
        return "\n".join(text.splitlines())
    return " ".join(
        _read_page_text(word) for word in element.get_child_elements() if word.name == "Word"
    )
