"""Reading and decoding files."""

import codecs
import re
from math import inf
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

from motjuste.errors import MotjusteError

MAX_FILE_SIZE_MB = 100
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# UTF-8 sequences, whole or truncated, that no French text has in Windows-1252: "Ã©", "â€", "Î±Î²".
_UTF8_SEQUENCE = re.compile(
    rb"[\xc2\xc3\xc5\xcc](?:[\x80-\xbf]|\Z)|\xe2\x80|\xef\xbb\xbf|(?:[\xce-\xd1][\x80-\xbf]){2}"
)
_BOM_BY_ENCODING = {
    "utf-8": codecs.BOM_UTF8,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
}


def read_bytes(path: Path | str) -> bytes:
    """Return the contents of `path`; raise MotjusteError if it is unreadable or too large."""
    try:
        with Path(path).open("rb") as file:
            return read_stream(file, path)
    except FileNotFoundError:
        raise MotjusteError("{file} does not exist. Check its name.", file=path) from None
    except OSError as error:
        raise MotjusteError(
            "{file} cannot be read: {cause}. Choose a file that you may read.",
            file=path,
            cause=error.strerror,
        ) from None


def read_stream(stream: BinaryIO, name: Path | str) -> bytes:
    """Return the contents of `stream`; raise MotjusteError above MAX_FILE_SIZE_MB."""
    max_byte_count = MAX_FILE_SIZE_MB * 2**20
    data = stream.read(max_byte_count + 1)
    if len(data) > max_byte_count:
        raise MotjusteError(
            "{file} is larger than {limit} MB. Split it into smaller files.",
            file=name,
            limit=MAX_FILE_SIZE_MB,
        )
    return data


def decode_text(data: bytes, name: Path | str = "The file") -> str:
    """Return the text of `data` without its byte order mark. Line endings are unchanged."""
    return decode_with_encoding(data, name)[0]


def decode_with_encoding(data: bytes, name: Path | str) -> tuple[str, str, bytes]:
    """Return the text, encoding and byte order mark, from which `data` can be rebuilt."""
    # An infinite threshold accepts unusual text ("…" alone), and valid Unicode takes priority: the
    # library's ranking reads "où?" in UTF-8 as "oÃ¹?".
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    if (match is None or match.encoding == "cp1252") and b"\0" not in data:
        _reject_damaged_utf8(data, name)
    if match is None or "\0" in (text := str(match)):
        raise MotjusteError(
            "{file} is not text in UTF-8, UTF-16 or Windows-1252. Save it as plain text first.",
            file=name,
        )
    encoding_and_bom = detect_bom(data) if match.bom else None
    return text, *(encoding_and_bom or (codecs.lookup(match.encoding).name, b""))


def _reject_damaged_utf8(data: bytes, name: Path | str) -> None:
    """Raise MotjusteError if `data` is UTF-8 with an invalid byte, rather than Windows-1252."""
    try:
        if _UTF8_SEQUENCE.search(data):
            data.decode()
    except UnicodeDecodeError as error:
        raise MotjusteError(
            "{file}, line {line}: byte {byte} is invalid in UTF-8. "
            "Retype that character in a text editor, and save the file as UTF-8.",
            file=name,
            line=len(data[: error.start + 1].splitlines()),
            byte=f"0x{data[error.start]:02X}",
        ) from None


def detect_bom(data: bytes) -> tuple[str, bytes] | None:
    """Return the encoding and the byte order mark that starts `data`, or None."""
    return next((item for item in _BOM_BY_ENCODING.items() if data.startswith(item[1])), None)
