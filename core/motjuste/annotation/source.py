"""The input of an annotation, small enough to send to another process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from motjuste.documents import Document, pyrrha
from motjuste.documents.line_numbering import LineStart, find_line, iterate_plain_lines
from motjuste.documents.tei import TeiDocument
from motjuste.documents.tei.annotations import UNANNOTATED_MARK, TeiAnnotation
from motjuste.errors import MotjusteError
from motjuste.text.edits import Edit, Span
from motjuste.text.provenance import RecordedSpelling


class AnnotationSettings(NamedTuple):
    """The settings on which the proposed tags depend. The directories hold trained models."""

    period: str
    corrections: Mapping[str, str]
    normaliser_directory: Path | None = None
    tagger_directory: Path | None = None

    @property
    def tagset(self) -> str:
        """The period whose tags are used; a trained tagger gives CATTEX even for modern text."""
        return "early-modern" if self.tagger_directory else self.period


@dataclass(frozen=True, slots=True)
class AnnotationSource:
    """The text to annotate, with the markup that affects its tags.

    `recorded_spellings` and `marks` are the spellings, words and names that the file encodes.
    `normalisations` are the spellings that override the normaliser's.
    `passages` holds the tokens of a pre-tokenised text. `draft_id` identifies an untitled text
    across edits. `deleted_notes` are still in `text`, but are not annotated.
    """

    text: str
    name: str = "untitled"
    path: Path | None = None
    lines: Sequence[LineStart] = ()
    normalisations: Sequence[Edit] = ()
    marks: Sequence[TeiAnnotation] = ()
    passages: Sequence[Sequence[str]] | None = None
    draft_id: str = field(default="", repr=False)
    deleted_notes: Sequence[Span] = ()
    recorded_spellings: Sequence[RecordedSpelling] = ()

    @classmethod
    def from_document(
        cls, document: Document, text: str, path: Path | None = None, draft_id: str = ""
    ) -> "AnnotationSource":
        """Create a source for the possibly edited `text` of `document`.

        Decisions are stored under `path`.
        """
        if isinstance(document, TeiDocument):
            lines, marks = document.find_lines_and_annotations(text)
        else:
            lines, spans = document.find_lines(text), document.find_forme_work(text)
            marks = [TeiAnnotation(*span, UNANNOTATED_MARK, {}) for span in spans]
        name = str(path or document.name)
        deleted_notes = document.find_deleted_notes(text)
        return cls(
            text,
            name,
            path,
            lines,
            marks=marks,
            recorded_spellings=document.find_recorded_spellings(text, "modernised"),
            draft_id=draft_id,
            deleted_notes=deleted_notes,
        )

    @classmethod
    def from_tokenised_document(cls, document: Document) -> "AnnotationSource":
        """Create a source from a Pyrrha table, or from a file with one token per line.

        In the latter, a blank line ends a passage.
        """
        if document.format == "tei":
            raise MotjusteError(
                "{file} is TEI, not a token a line. Annotate it without --tokenised.",
                file=document.name,
            )
        passages: list[list[str]] = [[]]
        if pyrrha.is_pyrrha_table(document.text):
            rows = pyrrha.parse_passages(document.text, document.name)
            passages = [[" ".join(row.form.split()) for row in passage] for passage in rows]
        else:
            for line in document.text.split("\n"):
                if form := " ".join(line.split()):
                    passages[-1].append(form)
                elif passages[-1]:
                    passages.append([])
        passages = list(filter(None, passages))
        text = "\n".join(map(" ".join, passages))
        return cls(
            text, str(document.name), lines=list(iterate_plain_lines(text)), passages=passages
        )

    def get_mark_spans(self, name: str) -> list[Span]:
        """Return the spans of the marks called `name`, in text order."""
        return [Span(mark.start, mark.end) for mark in self.marks if mark.name == name]

    def get_line(self, offset: int) -> LineStart:
        """Return the line that contains `offset`, with its page, reference and speaker."""
        return find_line(self.lines, offset)

    @property
    def has_own_references(self) -> bool:
        """Whether the text numbers its pages, divisions or lines."""
        return any(line.has_own_reference for line in self.lines)
