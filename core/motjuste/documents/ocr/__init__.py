"""The OCR formats ALTO and PAGE: one file as text, or a directory of files as a TEI book."""

from motjuste.documents.ocr.book import convert_pages_to_tei
from motjuste.documents.ocr.document import OcrDocument
from motjuste.documents.ocr.reader import OCR_ROOT_NAMES

__all__ = ["OCR_ROOT_NAMES", "OcrDocument", "convert_pages_to_tei"]
