"""The interface common to all document formats, and shared text operations."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from motjuste.documents.facsimile import ImagedLine
from motjuste.documents.line_numbering import LineStart, iterate_plain_lines
from motjuste.documents.paragraph_structure import ParagraphStructure
from motjuste.storage.decisions import ReviewPosition
from motjuste.text.edits import Edit, Span, apply_edits
from motjuste.text.provenance import RecordedSpelling

# In DOCX and ODT, "\n" ends a paragraph. A BOUNDARY ends one that cannot be joined to the next.
LINE_BREAK, BOUNDARY = "\u2028", "\u2029"
_SPLIT_CHUNK_LENGTH = 2**17


def normalise_newlines(text: str) -> str:
    """Return `text` with CRLF and CR line endings converted to LF."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def split_lines(text: str) -> list[str]:
    """Split `text` at each LF, in chunks so that other threads can acquire the GIL."""
    lines, start = [], 0
    while (end := text.find("\n", start + _SPLIT_CHUNK_LENGTH)) >= 0:
        lines += text[start:end].split("\n")
        start = end + 1
    lines += text[start:].split("\n")
    return lines


def remove_notes(text: str, notes: Sequence[Span]) -> str:
    """Return `text` without the `notes` spans, nor the BOUNDARY that precedes each."""
    return apply_edits(text, (Edit(start - 1, end, "") for start, end in notes))


class StyledSpan(NamedTuple):
    """The formatting of text[start:end]. `heading_level` is 0 for ordinary text."""

    start: int
    end: int
    heading_level: int = 0
    bold: bool = False
    italic: bool = False
    is_outside_body: bool = False


class Document(ABC):
    """A file's original bytes and its editable `text`, whose lines end in LF.

    `format` is the default export format: "text", "tei", "docx" or "odt".
    `fixed_characters` are the characters that an edit may neither remove nor add.
    """

    text: str
    encoding: str
    name: Path | str
    format = "text"
    fixed_characters = ""
    can_track_changes = False

    @abstractmethod
    def encode(self, edited_text: str) -> bytes:
        """Return the file's bytes for `edited_text`, preserving everything unedited."""

    def allows_edit(self, removed: str, inserted: str) -> bool:
        """Return whether an edit that replaces `removed` with `inserted` can be saved."""
        return all(
            removed.count(character) == inserted.count(character)
            for character in self.fixed_characters
        )

    def get_styled_spans(self) -> Sequence[StyledSpan]:
        """Return the formatted spans of `text`, in order, each within one paragraph."""
        return ()

    def get_paragraph_structures(self) -> Sequence[ParagraphStructure]:
        """Return the paragraphs of `text` that are list items or in table cells, in order."""
        return ()

    def tracking(self, author: str | None) -> "Document":
        """Return a document that saves edits as tracked changes by `author`.

        It has no effect if `author` is None or `can_track_changes` is false.
        """
        return self

    def relocate(self, directory: Path) -> "Document":
        """Return a document whose links to local images hold once it is written in `directory`."""
        return self

    def as_utf8(self) -> "Document":
        """Return this document with an encoding that can represent every character."""
        return self

    def get_title(self) -> str:
        """Return the title that the file declares, or else the stem of its name."""
        return Path(self.name).stem

    def find_lines(self, edited_text: str) -> list[LineStart]:
        """Return the start and the reference of each line of `edited_text`."""
        return list(iterate_plain_lines(edited_text))

    def find_protected_spans(self, edited_text: str) -> list[Span]:
        """Return the sorted spans that markup excludes from replacement and typesetting."""
        return []

    def find_drop_capitals(self, edited_text: str) -> list[int]:
        """Return the offset in `edited_text` of each drop capital that the markup identifies."""
        return []

    def find_forme_work(self, edited_text: str) -> list[Span]:
        """Return the sorted spans of running titles, page numbers, signatures and catchwords."""
        return []

    def find_imaged_lines(self, edited_text: str) -> list[ImagedLine]:
        """Return the printed lines of `edited_text` in order, with their areas in page images."""
        return []

    def find_excluded_spans(self, edited_text: str) -> list[Span]:
        """Return the sorted spans that markup excludes from normalisation."""
        return self.find_protected_spans(edited_text)

    def find_deleted_notes(self, edited_text: str) -> list[Span]:
        """Return the spans in `edited_text` of the notes that `encode` deletes with their calls."""
        return []

    def align_with(self, edited_text: str) -> "tuple[Document, str]":
        """Return this document and `edited_text`, adjusted so that one can encode the other.

        `edited_text` comes from an earlier reading of the file, which has been saved since.
        """
        return self, edited_text

    def find_recorded_spellings(self, edited_text: str, level: str) -> list[RecordedSpelling]:
        """Return the spellings that the file records at `level`, in text order."""
        return []

    def find_review_position(self, edited_text: str, level: str) -> ReviewPosition:
        """Return where the review at `level` stood when the file was saved, if it says so."""
        return ReviewPosition()

    def find_existing_normalisations(
        self, edited_text: str, level: str = "modernised"
    ) -> list[Edit]:
        """Return the spellings that the file records at `level`, as edits of `edited_text`."""
        return [spelling.edit for spelling in self.find_recorded_spellings(edited_text, level)]
