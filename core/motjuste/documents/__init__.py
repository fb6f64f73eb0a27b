"""Read files as editable text, and encode the edited text in their original format."""

from motjuste.documents.document import BOUNDARY, LINE_BREAK, Document, StyledSpan
from motjuste.documents.edition import EDITION_FORMATS, encode_edition
from motjuste.documents.file_reader import decode_text, read_bytes
from motjuste.documents.file_writer import write_atomically
from motjuste.documents.loader import (
    convert_for_path,
    create_document,
    open_document,
    parse_document,
    read_source_bytes,
)
from motjuste.documents.plain import UnencodableError

__all__ = [
    "BOUNDARY",
    "EDITION_FORMATS",
    "LINE_BREAK",
    "Document",
    "StyledSpan",
    "UnencodableError",
    "convert_for_path",
    "create_document",
    "decode_text",
    "encode_edition",
    "open_document",
    "parse_document",
    "read_bytes",
    "read_source_bytes",
    "write_atomically",
]
