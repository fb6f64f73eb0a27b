"""Read-only documents in the OCR formats ALTO and PAGE."""

from collections.abc import Iterator
from copy import copy
from pathlib import Path

from motjuste.documents.document import Document
from motjuste.documents.facsimile import ImagedLine, LineImage, map_imaged_lines
from motjuste.documents.ocr.page import FORME_WORK_ROLES, OcrLine, OcrPage
from motjuste.documents.ocr.reader import read_ocr_pages
from motjuste.documents.ocr.tei_body import format_zone_paragraphs
from motjuste.documents.ocr.tei_facsimile import TeiFacsimileBuilder
from motjuste.documents.tei.document import TeiDocument, encode_new_tei
from motjuste.documents.xml_tree import XmlFile
from motjuste.errors import MotjusteError
from motjuste.text.diff import OffsetMapper
from motjuste.text.edits import Span


class OcrDocument(Document):
    """An ALTO or PAGE file. Its words have image coordinates, so edits must be saved as text."""

    def __init__(self, xml_file: XmlFile) -> None:
        self._data = xml_file.data
        self.encoding = xml_file.encoding
        self.name = xml_file.name
        self._link_directory = Path(self.name).parent
        self._pages = read_ocr_pages(xml_file)
        zones = (zone for page in self._pages for zone in page.zones if zone.lines)
        self.text = "\n\n".join("\n".join(line.text for line in zone.lines) for zone in zones)

    def encode(self, edited_text: str) -> bytes:
        """Return the original bytes, or raise MotjusteError if the text was edited."""
        if edited_text != self.text:
            raise MotjusteError(
                "{file} is an OCR file, which motjuste only reads. Save the text as a .txt file.",
                file=self.name,
            )
        return self._data

    def relocate(self, directory: Path) -> "OcrDocument":
        """Return a document whose TEI has links to page images that start from `directory`."""
        document = copy(self)
        document._link_directory = directory
        return document

    def convert_to_tei(self, edited_text: str) -> TeiDocument:
        """Return `edited_text` as a new TEI file whose pages and lines link to the page images."""
        facsimile = TeiFacsimileBuilder(self._pages, self._link_directory)
        body = format_zone_paragraphs(self._pages, facsimile)
        data = encode_new_tei(self.name, body, facsimile.build_markup())
        document = TeiDocument(XmlFile(data, self.name))
        return document if edited_text == self.text else document.reparse_for_saving(edited_text)

    def find_drop_capitals(self, edited_text: str) -> list[int]:
        """Return the offset of each line that starts with a drop capital."""
        offsets = [start for start, _, line in self._iterate_lines() if line.drop_capital_length]
        return list(map(OffsetMapper(self.text, edited_text).map_offset, offsets))

    def find_forme_work(self, edited_text: str) -> list[Span]:
        """Return the span of each line in a zone of forme work."""
        zones = (z for page in self._pages for z in page.zones if z.role in FORME_WORK_ROLES)
        lines = {line for zone in zones for line in zone.lines}
        map_offset = OffsetMapper(self.text, edited_text).map_offset
        return [
            Span(map_offset(start), map_offset(start + len(line.text)))
            for start, _, line in self._iterate_lines()
            if line in lines
        ]

    def find_imaged_lines(self, edited_text: str) -> list[ImagedLine]:
        """Return the printed lines, with their areas in the image beside the file."""
        path_by_page = {page: page.find_image() for page in self._pages}
        lines = []
        for start, page, line in self._iterate_lines():
            path = path_by_page[page]
            image = LineImage(path, line.box, page.box) if path and line.box else None
            lines.append(ImagedLine(start, image))
        return map_imaged_lines(lines, self.text, edited_text)

    def _iterate_lines(self) -> Iterator[tuple[int, OcrPage, OcrLine]]:
        """Yield each line's offset in `text`, its page and the line."""
        end = 0
        for page in self._pages:
            for line in (line for zone in page.zones for line in zone.lines):
                start = self.text.index(line.text, end)
                end = start + len(line.text)
                yield start, page, line
