"""Plain text and Markdown."""

import re
from collections import Counter
from pathlib import Path

from motjuste.documents.document import (
    BOUNDARY,
    LINE_BREAK,
    Document,
    normalise_newlines,
    remove_notes,
    split_lines,
)
from motjuste.documents.markdown import find_non_prose_spans
from motjuste.errors import MotjusteError
from motjuste.text.diff import compute_diff
from motjuste.text.edits import Span

MARKDOWN_SUFFIXES = (".md", ".markdown")
_LINE_END = re.compile(r"\r\n?|\n")


class UnencodableError(MotjusteError):
    """The file's encoding cannot represent the text; `Document.as_utf8()` can."""


class PlainTextDocument(Document):
    """A text or Markdown file, saved with its encoding, byte order mark and line endings."""

    def __init__(
        self, source: str, encoding: str = "utf-8", bom: bytes = b"", name: Path | str = "untitled"
    ) -> None:
        self.name = name
        self.text = normalise_newlines(source)
        self.encoding = encoding
        self._source = source
        self._bom = bom

    def encode(self, edited_text: str) -> bytes:
        """Return the file's bytes for `edited_text`, or raise UnencodableError."""
        source = self._restore_line_endings(edited_text)
        try:
            return self._bom + source.encode(self.encoding)
        except UnicodeEncodeError as error:
            raise UnencodableError(
                "“{character}” (line {line}) cannot be written in {encoding}. Save as UTF-8.",
                character=repr(source[error.start])[1:-1],
                line=normalise_newlines(source[: error.start]).count("\n") + 1,
                encoding=self.encoding,
            ) from None

    def as_utf8(self) -> Document:
        """Return this document if its encoding is Unicode, else a UTF-8 copy."""
        return (
            self
            if self.encoding.startswith("utf")
            else PlainTextDocument(self._source, name=self.name)
        )

    def find_protected_spans(self, edited_text: str) -> list[Span]:
        """Return the non-prose spans of a Markdown file. Plain text has none."""
        is_markdown = Path(self.name).suffix.lower() in MARKDOWN_SUFFIXES
        return list(find_non_prose_spans(edited_text)) if is_markdown else []

    def _restore_line_endings(self, text: str) -> str:
        """Give existing lines their original ending, and new lines the most frequent one."""
        if "\r" not in self._source:
            return text
        line_endings = [match[0] for match in _LINE_END.finditer(self._source)]
        ending_counts = Counter(line_endings)
        default_ending = ending_counts.most_common(1)[0][0]
        if len(ending_counts) == 1:
            return text.replace("\n", default_ending)
        if text != self.text:
            line_endings = self._map_line_endings(line_endings, text, default_ending)
        lines = split_lines(text)
        for index in range(1, len(line_endings)):
            # Around an empty line, CR then LF would be read back as a single line end.
            if line_endings[index - 1] == "\r" and not lines[index] and line_endings[index] == "\n":
                line_endings[index] = "\r\n"
        return "".join(
            line + ending for line, ending in zip(lines, [*line_endings, ""], strict=True)
        )

    def _map_line_endings(
        self, line_endings: list[str], text: str, default_ending: str
    ) -> list[str]:
        """Return the ending of each line of the edited `text`."""
        result: list[str] = []
        line_index = position = 0
        for edit in compute_diff(self.text, text):
            unchanged_count = self.text.count("\n", position, edit.start)
            removed_count = self.text.count("\n", edit.start, edit.end)
            added_count = edit.text.count("\n")
            result += line_endings[
                line_index : line_index + unchanged_count + min(removed_count, added_count)
            ]
            result += [default_ending] * (added_count - removed_count)
            line_index += unchanged_count + removed_count
            position = edit.end
        return result + line_endings[line_index:]


class UnformattedOfficeDocument(PlainTextDocument):
    """The text of a DOCX or ODT file, saved with ordinary line ends.

    If `text` still has deleted notes, `origin` is kept to identify them at each save.
    """

    def __init__(self, text: str, name: Path | str, origin: Document) -> None:
        super().__init__(text, name=name)
        self.origin = origin if origin.find_deleted_notes(text) else None
        self.fixed_characters = self.origin.fixed_characters if self.origin else ""

    def encode(self, edited_text: str) -> bytes:
        """Return `edited_text` as plain text, without the deleted notes."""
        text = remove_notes(edited_text, self.find_deleted_notes(edited_text))
        return super().encode(convert_breaks_to_newlines(text))

    def find_deleted_notes(self, edited_text: str) -> list[Span]:
        """Return the spans of the deleted notes, as `origin` identifies them."""
        return self.origin.find_deleted_notes(edited_text) if self.origin else []


def convert_breaks_to_newlines(text: str) -> str:
    """Return `text` with each LINE_BREAK and BOUNDARY replaced by LF."""
    return text.replace(LINE_BREAK, "\n").replace(BOUNDARY, "\n")
