"""The ZIP archive that holds a document's parts."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path

from motjuste.documents.xml_tree import XmlFile
from motjuste.errors import MotjusteError

MAX_UNPACKED_SIZE_MB = 250
ZIP_SIGNATURE, OLE_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ZIP_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, NotImplementedError, OSError, OverflowError, ValueError),
)


def create_damaged_error(name: Path | str) -> MotjusteError:
    """Return the error for a file that is not a valid DOCX or ODT document."""
    return MotjusteError(
        "{file} is damaged, or is not a DOCX or ODT document. "
        "Open it in Word or LibreOffice, and save a copy as .docx or .odt.",
        file=name,
    )


def create_encrypted_error(name: Path | str) -> MotjusteError:
    """Return the error for a password-protected file."""
    return MotjusteError(
        "{file} is protected by a password. In Word or LibreOffice, save a copy without one.",
        file=name,
    )


class OfficeArchive:
    """The unpacked `parts` of a DOCX or ODT file, by name.

    All are read at once, so that a corrupt image is detected on opening rather than on saving.
    """

    def __init__(self, data: bytes, name: Path | str) -> None:
        self.data, self.name = data, name
        self.parts: dict[str, bytes] = {}
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                self._entries = archive.infolist()
                self._validate_entries()
                for entry in self._entries:
                    with archive.open(entry) as part:
                        # Reading in blocks unpacks no more than the declared size.
                        blocks = iter(partial(part.read, 2**20), b"")
                        self.parts[entry.filename] = b"".join(blocks)
        except _ZIP_ERRORS:
            raise create_damaged_error(name) from None

    def parse_part(self, part_name: str, interned_names: Collection[str] = ()) -> XmlFile:
        """Parse the XML part `part_name`. See XmlFile for `interned_names`."""
        try:
            return XmlFile(self.parts[part_name], part_name, interned_names)
        except (KeyError, MotjusteError):
            raise create_damaged_error(self.name) from None

    def encode_with_parts(self, parts: Mapping[str, bytes]) -> bytes:
        """Return the archive's bytes with `parts` replaced, preserving order and dates."""
        # Compressing photographs again would take most of the time, and gain nothing.
        uncompressed_names = (
            e.filename for e in self._entries if e.compress_size >= 0.95 * e.file_size
        )
        dates = {entry.filename: entry.date_time for entry in self._entries}
        return create_zip({**self.parts, **parts}, set(uncompressed_names), dates)

    def _validate_entries(self) -> None:
        if sum(entry.file_size for entry in self._entries) > MAX_UNPACKED_SIZE_MB * 2**20:
            raise MotjusteError(
                "{file} unpacks to more than {limit} MB. Split it, or compress its images.",
                file=self.name,
                limit=MAX_UNPACKED_SIZE_MB,
            )
        if any(entry.flag_bits & 1 for entry in self._entries):
            raise create_encrypted_error(self.name)


def create_zip(
    parts: Mapping[str, bytes],
    uncompressed_names: set[str],
    dates: Mapping[str, tuple[int, int, int, int, int, int]],
) -> bytes:
    """Return a ZIP archive of `parts`, deflating those that are not in `uncompressed_names`."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, data in parts.items():
            entry = zipfile.ZipInfo(name, dates[name]) if name in dates else zipfile.ZipInfo(name)
            compression = zipfile.ZIP_STORED if name in uncompressed_names else zipfile.ZIP_DEFLATED
            # Higher levels take twice as long, for a file a tenth smaller.
            archive.writestr(entry, data, compression, compresslevel=3)
    return output.getvalue()
