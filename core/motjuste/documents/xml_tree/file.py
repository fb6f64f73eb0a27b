"""Parse an XML file, and encode it again after source edits."""

import codecs
import io
import re
import weakref
from collections.abc import Collection, Iterable
from pathlib import Path

from motjuste.documents.file_reader import detect_bom
from motjuste.documents.xml_tree.source import XmlSource
from motjuste.documents.xml_tree.tokens import create_syntax_error, create_syntax_error_after
from motjuste.documents.xml_tree.tree_builder import XmlTreeBuilder
from motjuste.text.edits import Edit

_ENCODING_DECLARATION = re.compile(rb"""<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")


class XmlFile:
    """A well-formed XML file, with its `source` and its `root`. No external file is read.

    The tree is cleared when this object is finalised, so keep a reference while using its elements.
    Collecting the cycles of a novel's tree would block every thread for a second.
    Identical elements whose name is in `interned_names` share one node, which can be read and
    copied but not edited. Most of a DOCX repeats the same few run properties.
    """

    def __init__(self, data: bytes, name: Path | str, interned_names: Collection[str] = ()) -> None:
        self.data = data
        self.name = name
        self.encoding, self._bom = detect_bom(data) or (self._get_declared_encoding(), b"")
        self.source = self._decode_source(data[len(self._bom) :])
        parser = XmlTreeBuilder(self.source, name, interned_names)
        self.root, self._start_tags = parser.root, parser.start_tags
        weakref.finalize(self, self.root.clear_descendants).atexit = False

    def find_max_number(self, pattern: re.Pattern[str]) -> int:
        """Return the highest number that `pattern` matches in the start tags, or 0."""
        return max(
            (int(digits) for tag in self._start_tags for digits in pattern.findall(tag)), default=0
        )

    def encode_with_edits(self, edits: Iterable[Edit]) -> bytes:
        """Return the bytes after the source `edits`. Insertions at one offset keep their order."""
        encoded = codecs.iterencode(
            self.source.iterate_edited(edits), self.encoding, "xmlcharrefreplace"
        )
        # bytes.join would take over 100 bytes for each of a million small parts.
        output = io.BytesIO()
        output.write(self._bom)
        output.writelines(encoded)
        return output.getvalue()

    def _get_declared_encoding(self) -> str:
        declaration = _ENCODING_DECLARATION.match(self.data)
        return declaration[1].decode() if declaration else "utf-8"

    def _decode_source(self, data: bytes) -> XmlSource:
        try:
            return XmlSource(data, self.encoding)
        except LookupError:
            raise create_syntax_error(
                self.name, 1, 1, f"unknown encoding {self.encoding}"
            ) from None
        except UnicodeError as error:
            preceding_text = ""
            if isinstance(error, UnicodeDecodeError):
                preceding_text = data[: data.find(error.object) + error.start].decode(self.encoding)
            cause = f"a byte that is not {self.encoding}"
            raise create_syntax_error_after(preceding_text, self.name, cause) from None
