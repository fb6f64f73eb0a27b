"""Detect a file's format and create the matching Document."""

import gc
import re
from contextlib import suppress
from copy import copy
from pathlib import Path

from motjuste.documents.document import Document
from motjuste.documents.file_reader import decode_with_encoding, detect_bom, read_bytes
from motjuste.documents.ocr import OCR_ROOT_NAMES, OcrDocument, convert_pages_to_tei
from motjuste.documents.office.archive import (
    OLE_SIGNATURE,
    ZIP_SIGNATURE,
    OfficeArchive,
    create_damaged_error,
    create_encrypted_error,
)
from motjuste.documents.office.blank import create_blank_file
from motjuste.documents.office.document import OfficeDocument
from motjuste.documents.plain import MARKDOWN_SUFFIXES, PlainTextDocument, UnformattedOfficeDocument
from motjuste.documents.tei import TeiDocument
from motjuste.documents.xml_tree import XmlFile
from motjuste.errors import MotjusteError
from motjuste.runtime import pause_garbage_collection

TEXT_SUFFIXES = (".txt", *MARKDOWN_SUFFIXES)
OFFICE_SUFFIXES = (".docx", ".odt")
LEGACY_SUFFIXES = (".doc", ".rtf")
# Word refuses a template, or a file with macros, that is named .docx.
_OFFICE_VARIANT_SUFFIXES = (".docm", ".dotx", ".dotm", ".ott")
XML_SUFFIXES = (".xml", ".tei")
# Other programs would expect their own format in a file with one of these suffixes.
_FOREIGN_BINARY_SUFFIXES = (".pdf", ".epub", ".pages", ".xls", ".xlsx", ".ods", ".pptx", ".odp")
_FOREIGN_TEXT_SUFFIXES = (".csv", ".tsv", ".conllu", ".json", ".html", ".htm", ".tex", ".fodt")
DOCUMENT_SUFFIXES = (
    TEXT_SUFFIXES + XML_SUFFIXES + OFFICE_SUFFIXES + _OFFICE_VARIANT_SUFFIXES + LEGACY_SUFFIXES
)
_XML_START = re.compile(
    r"\s*(?><!--.*?-->\s*)*<(\?xml|!DOCTYPE|(\w+:)?(TEI|teiCorpus|alto|PcGts)\b)", re.DOTALL
)


def create_document(text: str = "") -> Document:
    """Return an unsaved UTF-8 document. Its `text` is unchanged, line endings included."""
    document = PlainTextDocument("")
    document.text = text
    return document


def open_document(path: Path | str) -> Document:
    """Read and parse the file at `path`, in any supported format."""
    return parse_document(read_bytes(path), path)


def is_book_directory(path: Path) -> bool:
    """Return whether `path` is a directory, which opens as a book. An inaccessible path is not."""
    with suppress(OSError):
        return path.is_dir()
    return False


def read_source_bytes(path: Path) -> bytes:
    """Return the contents of the file `path`, or the TEI book of a directory of OCR pages."""
    return convert_pages_to_tei(path, path.parent) if is_book_directory(path) else read_bytes(path)


@pause_garbage_collection()
def parse_document(data: bytes, name: Path | str) -> Document:
    """Parse `data`, the contents of the file `name`.

    An archive is detected by its first bytes; so is XML, if the suffix is not a known one.
    """
    with suppress(MemoryError):
        return _parse_by_format(data, name)
    # The partial tree has reference cycles, and reporting the error needs its memory.
    gc.collect()
    raise create_memory_error(name)


def create_memory_error(name: Path | str) -> MotjusteError:
    """Return the error to raise when the file `name` does not fit in memory."""
    return MotjusteError(
        "{file} needs more memory than is available. Split it into smaller files.", file=name
    )


def _parse_by_format(data: bytes, name: Path | str) -> Document:
    suffix = Path(name).suffix.lower()
    if data.startswith(ZIP_SIGNATURE) and suffix not in TEXT_SUFFIXES:
        return OfficeDocument(OfficeArchive(data, name))
    _reject_legacy_formats(data, name, suffix)
    if suffix in OFFICE_SUFFIXES:
        raise create_damaged_error(name)
    if not _is_xml(data, suffix):
        return PlainTextDocument(*decode_with_encoding(data, name), name=name)
    xml_file = XmlFile(data, name)
    if xml_file.root.name in ("TEI", "TEI.2", "teiCorpus"):
        return TeiDocument(xml_file)
    if xml_file.root.name in OCR_ROOT_NAMES:
        return OcrDocument(xml_file)
    raise MotjusteError(
        "{file} is XML whose root is <{root}>. Convert it to TEI, ALTO, PAGE or plain text.",
        file=name,
        root=xml_file.root.name,
    )


def convert_for_path(path: Path | str, document: Document, text: str) -> Document:
    """Return the document that "Save as" encodes, converted if `path` has another format."""
    suffix = Path(path).suffix.lower()
    if (
        isinstance(document, UnformattedOfficeDocument)
        and document.origin
        and suffix in XML_SUFFIXES + OFFICE_SUFFIXES
    ):
        document = document.origin
    is_plain, is_office = (
        isinstance(document, PlainTextDocument),
        isinstance(document, OfficeDocument),
    )
    unsupported_suffixes: tuple[str, ...] = LEGACY_SUFFIXES + _FOREIGN_BINARY_SUFFIXES
    if is_office:
        unsupported_suffixes += _FOREIGN_TEXT_SUFFIXES
    if (
        suffix in unsupported_suffixes + _OFFICE_VARIANT_SUFFIXES
        and suffix != Path(document.name).suffix.lower()
    ):
        raise MotjusteError(
            "motjuste cannot write {suffix} files. Save as .docx, .odt or .txt.", suffix=suffix
        )
    if suffix in TEXT_SUFFIXES:
        if not is_plain:
            return (
                UnformattedOfficeDocument(text, path, document)
                if is_office
                else PlainTextDocument(text, name=path)
            )
        if suffix != Path(document.name).suffix.lower():
            document = copy(document)
            document.name = path
    elif (
        is_office
        and suffix in XML_SUFFIXES + OFFICE_SUFFIXES
        and suffix != _get_native_suffix(document)
    ):
        raise MotjusteError(
            "{file} would lose its formatting as {suffix}. "
            "Save it as {own}, and convert it with Word or LibreOffice.",
            file=document.name,
            suffix=suffix,
            own=_get_native_suffix(document),
        )
    elif suffix in OFFICE_SUFFIXES and not is_office:
        return OfficeDocument(OfficeArchive(create_blank_file(suffix[1:]), path))
    elif suffix in XML_SUFFIXES and is_plain:
        return TeiDocument.from_text(text, path)
    return document.relocate(Path(path).parent)


def _get_native_suffix(document: Document) -> str:
    suffix = Path(document.name).suffix.lower()
    return suffix if suffix in _OFFICE_VARIANT_SUFFIXES else f".{document.format}"


def _reject_legacy_formats(data: bytes, name: Path | str, suffix: str) -> None:
    # Word wraps a DOCX that has a password in the container of its older format.
    if data.startswith(OLE_SIGNATURE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise create_encrypted_error(name)
    if data.startswith((OLE_SIGNATURE, b"{\\rtf")) or suffix in LEGACY_SUFFIXES:
        raise MotjusteError(
            "{file} is in an older format, such as .doc or .rtf. "
            "Open it in Word or LibreOffice, and save it as .docx or .odt.",
            file=name,
        )


def _is_xml(data: bytes, suffix: str) -> bool:
    if suffix in TEXT_SUFFIXES + XML_SUFFIXES:
        return suffix in XML_SUFFIXES
    encoding, bom = detect_bom(data) or ("ascii", b"")
    return bool(_XML_START.match(data[len(bom) : 4000].decode(encoding, "replace")))
