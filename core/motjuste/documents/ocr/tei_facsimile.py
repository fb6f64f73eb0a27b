"""Write the <facsimile> of OCR pages, and the @facs attributes that link their text to it."""

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from motjuste.documents.facsimile import BoundingBox, format_image_url
from motjuste.documents.ocr.page import OcrLine, OcrPage


class TeiFacsimileBuilder:
    """Build a <surface> for each of `pages`, with a <zone> for each line that has coordinates."""

    def __init__(self, pages: Sequence[OcrPage], output_directory: Path) -> None:
        self._markup_lines: list[str] = []
        self._url_by_item: dict[OcrPage | OcrLine, str] = {}
        for page_number, page in enumerate(pages, 1):
            self._add_surface(page, f"page-{page_number}", _get_image_url(page, output_directory))

    def format_link(self, item: OcrPage | OcrLine) -> str:
        """Return the @facs attribute of a page or a line, or "" if it has no target."""
        return f' facs="{self._url_by_item[item]}"' if item in self._url_by_item else ""

    def build_markup(self) -> str:
        """Return the <facsimile> element, with its indentation and final newline."""
        return "\n".join(["  <facsimile>", *self._markup_lines, "  </facsimile>\n"])

    def _add_surface(self, page: OcrPage, identifier: str, image_url: str) -> None:
        self._url_by_item[page] = image_url or f"#{identifier}"
        source_url = quote(os.fsencode(page.path.name))
        self._markup_lines.append(
            f'    <surface xml:id="{identifier}" source="{source_url}"{_format_box(page.box)}>'
        )
        if image_url:
            self._markup_lines.append(f'      <graphic url="{image_url}"/>')
        lines = (line for zone in page.zones for line in zone.lines if line.box)
        for line_number, line in enumerate(lines, 1):
            zone_id = f"{identifier}-line-{line_number}"
            self._url_by_item[line] = f"#{zone_id}"
            self._markup_lines.append(f'      <zone xml:id="{zone_id}"{_format_box(line.box)}/>')
        self._markup_lines.append("    </surface>")


def _format_box(box: BoundingBox | None) -> str:
    coordinates = zip(("ulx", "uly", "lrx", "lry"), box or (), strict=False)
    return "".join(f' {name}="{value:.10g}"' for name, value in coordinates)


def _get_image_url(page: OcrPage, output_directory: Path) -> str:
    """Return the URL of the page's image, or its declared name if the image is missing."""
    image_path = page.find_image()
    return format_image_url(image_path, output_directory) if image_path else quote(page.image_name)
