"""Convert a directory of ALTO or PAGE files to one TEI file."""

import re
from pathlib import Path

from motjuste.documents.file_reader import read_bytes
from motjuste.documents.ocr.page import OcrPage
from motjuste.documents.ocr.reader import OCR_ROOT_NAMES, read_ocr_pages
from motjuste.documents.ocr.tei_body import TeiBodyBuilder
from motjuste.documents.ocr.tei_facsimile import TeiFacsimileBuilder
from motjuste.documents.tei.document import format_new_file
from motjuste.documents.xml_tree import XmlFile
from motjuste.errors import MotjusteError
from motjuste.runtime import pause_garbage_collection

_DIGITS = re.compile(r"(\d+)")


@pause_garbage_collection()
def convert_pages_to_tei(directory: Path, output_directory: Path) -> bytes:
    """Return the ALTO and PAGE files of `directory` as one TEI file, in natural order.

    The links to page images are relative to `output_directory`.
    """
    pages = [page for path in _list_xml_files(directory) for page in _read_pages(path)]
    if not pages:
        raise MotjusteError(
            "{folder} has no ALTO or PAGE file. Choose the folder that holds the pages’ XML files.",
            folder=directory,
        )
    facsimile = TeiFacsimileBuilder(pages, output_directory)
    body = TeiBodyBuilder(facsimile)
    for page in pages:
        body.add_page(page)
    name = directory.resolve().name
    return format_new_file(name, name, body.build_markup(), facsimile.build_markup()).encode()


def _list_xml_files(directory: Path) -> list[Path]:
    try:
        paths = [
            path
            for path in directory.iterdir()
            if path.suffix.lower() == ".xml" and not path.name.startswith(".") and not path.is_dir()
        ]
    except OSError as error:
        raise MotjusteError(
            "{folder} cannot be listed: {cause}. Choose a folder of ALTO or PAGE files.",
            folder=directory,
            cause=error.strerror,
        ) from None
    return sorted(paths, key=_get_natural_sort_key)


def _get_natural_sort_key(path: Path) -> tuple[list[int | str], str]:
    """Return a key that sorts "f2" before "f10"."""
    parts = _DIGITS.split(path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name


def _read_pages(path: Path) -> list[OcrPage]:
    """Return the pages of `path`, or none for other XML, such as an export's METS manifest."""
    xml_file = XmlFile(read_bytes(path), path)
    return read_ocr_pages(xml_file) if xml_file.root.name in OCR_ROOT_NAMES else []
