"""TEI, read as text and saved with its markup intact."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from textwrap import shorten

from motjuste.documents.document import Document
from motjuste.documents.facsimile import ImagedLine, map_imaged_lines
from motjuste.documents.line_numbering import LineStart
from motjuste.documents.moves import detect_passage_moves
from motjuste.documents.tei.annotations import TeiAnnotation, TeiAnnotationEditor
from motjuste.documents.tei.choices import (
    ChoiceEditor,
    EditWithProvenance,
    find_choice_spans,
    find_review_position,
    iterate_recorded_spellings,
)
from motjuste.documents.tei.facsimile import create_link_edits, find_tei_imaged_lines
from motjuste.documents.tei.header import create_application_edits, create_responsibility_edits
from motjuste.documents.tei.markup_builder import TeiMarkupBuilder
from motjuste.documents.tei.moves import encode_with_moves
from motjuste.documents.tei.notes import (
    find_misread_line,
    project_without_notes,
    remove_unchanged_notes,
)
from motjuste.documents.tei.reader import TeiReader
from motjuste.documents.tei.references import iterate_tei_lines
from motjuste.documents.tei.whitespace_mapping import ReorderingMapper, WhitespaceInsensitiveMapper
from motjuste.documents.tei.writer import TeiWriter
from motjuste.documents.text_projection import PieceKind, TextProjection
from motjuste.documents.word_diff import compute_word_edits
from motjuste.documents.xml_tree import XmlFile, escape_xml
from motjuste.errors import MotjusteError
from motjuste.runtime import pause_garbage_collection
from motjuste.storage.decisions import ReviewPosition
from motjuste.text.diff import OffsetMapper
from motjuste.text.edits import Edit, Span, has_overlap
from motjuste.text.provenance import RecordedSpelling

DROP_CAPITAL_RENDITION = "drop-capital"
_MAX_QUOTED_LENGTH = 80
_PADDED_LINE_BREAK = re.compile(r"[ \t]*[\n\u2028][ \t]*")
_NEW_FILE_TEMPLATE = """<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>{title}</title></titleStmt>
      <publicationStmt><p>Unpublished.</p></publicationStmt>
      <sourceDesc><p>Converted from {file}.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
{facsimile}  <text xml:lang="fr">
    <body>
{body}
    </body>
  </text>
</TEI>
"""


def format_new_file(title: str, source_name: str, body: str, facsimile: str = "") -> str:
    """Return the source of a TEI file around the markup `body` and `facsimile`."""
    return _NEW_FILE_TEMPLATE.format(
        title=escape_xml(title), file=escape_xml(source_name), body=body, facsimile=facsimile
    )


def encode_new_tei(source_name: Path | str, body: str, facsimile: str = "") -> bytes:
    """Return a TEI file around the markup `body` and `facsimile`, titled after `source_name`."""
    file = Path(source_name)
    return format_new_file(file.stem, file.name, body or "<p/>", facsimile).encode()


class TeiDocument(Document):
    """A TEI file, whose markup is preserved when its text is edited."""

    format = "tei"

    def __init__(self, xml_file: XmlFile) -> None:
        self._xml_file = xml_file
        self._reader = TeiReader(xml_file.root)
        if includes := self._reader.includes:
            raise MotjusteError(
                "{file} takes text from {href} through xi:include, which is not followed. "
                "Open the included file, or merge the files with xmllint --xinclude.",
                file=xml_file.name,
                href=includes[0].attributes.get("href", xml_file.name),
            )
        self.text = self._reader.projection.text
        self.encoding = xml_file.encoding
        self.name = xml_file.name
        self._link_directory = Path(self.name).parent
        self._cached_reparse: tuple[str, TeiDocument] | None = None

    @classmethod
    @pause_garbage_collection()
    def from_text(cls, text: str, name: Path | str) -> "TeiDocument":
        """Create a TEI file with a <p> for each paragraph of `text`, and <lb/> between lines."""
        paragraphs = re.split(r"\n(?:[ \t]*\n)+", text.strip("\n"))
        lines = (escape_xml(paragraph).replace("\n", "\n      <lb/>") for paragraph in paragraphs)
        body = "\n".join(f"      <p>{paragraph}</p>" for paragraph in lines)
        return cls(XmlFile(encode_new_tei(name, body), name))

    def encode(self, edited_text: str) -> bytes:
        """Return the file's bytes for `edited_text`, preserving the markup."""
        return self.reparse_for_saving(edited_text)._xml_file.data

    def reparse_for_saving(self, edited_text: str) -> "TeiDocument":
        """Return the document of `edited_text`, or raise MotjusteError if it has other words."""
        document = self.reparse_with_text(edited_text)
        if (line := find_misread_line(document._reader.projection, edited_text)) is not None:
            raise MotjusteError(
                "The markup of {file} cannot hold the edit in “{line}”. "
                "Undo that edit, or save the text as a .txt file.",
                file=self.name,
                line=shorten(line, _MAX_QUOTED_LENGTH, placeholder="…"),
            )
        return document

    @pause_garbage_collection()
    def reparse_with_text(self, edited_text: str) -> "TeiDocument":
        """Return the document with `edited_text` in its markup, as far as that can hold it."""
        if edited_text == self.text:
            return self
        # Another thread may replace the cache at any time.
        cached = self._cached_reparse
        if cached is None or cached[0] != edited_text:
            cached = self._cached_reparse = (edited_text, self._apply_text(edited_text))
        return cached[1]

    def _apply_text(self, edited_text: str) -> "TeiDocument":
        # The diff never sees an unchanged note, so it cannot pair it with other text.
        note_texts, text = remove_unchanged_notes(self._reader.projection, edited_text)
        projection = project_without_notes(self._xml_file.root, self._reader.projection, note_texts)
        markup_builder = TeiMarkupBuilder(self._xml_file.source)
        if not projection.text:
            edit = markup_builder.insert_initial_text(text, self._xml_file.root)
            return TeiDocument(self._edit_source([edit]))

        def save_in_place(new_text: str, word_edits: Iterable[Edit]) -> XmlFile:
            writer = TeiWriter(projection, new_text, word_edits, markup_builder)
            return self._edit_source(writer.create_source_edits())

        def save_marked_text(marked_text: str) -> tuple[XmlFile, TextProjection]:
            file = save_in_place(marked_text, compute_word_edits(projection.text, marked_text))
            full_projection = TeiReader(file.root).projection
            return file, project_without_notes(file.root, full_projection, note_texts)

        edits = list(compute_word_edits(projection.text, text))
        moves = detect_passage_moves(projection.text, text, edits)
        if data := encode_with_moves(projection, text, moves, save_marked_text):
            document = TeiDocument(XmlFile(data, self.name))
            if find_misread_line(document._reader.projection, edited_text) is None:
                return document
        return TeiDocument(save_in_place(text, edits))

    def _edit_source(self, source_edits: Iterable[Edit]) -> XmlFile:
        return XmlFile(self._xml_file.encode_with_edits(source_edits), self.name)

    @pause_garbage_collection()
    def relocate(self, directory: Path) -> "TeiDocument":
        """Return a document whose relative links to local images start from `directory`."""
        if not (edits := create_link_edits(self._xml_file, self._link_directory, directory)):
            return self
        document = TeiDocument(self._edit_source(edits))
        document._link_directory = directory
        return document

    def find_protected_spans(self, edited_text: str) -> list[Span]:
        """Return the spans of <choice>, foreign-language text and other protected markup."""
        excluded_spans = self.find_excluded_spans(edited_text)
        projection = self.reparse_with_text(edited_text)._reader.projection
        offset_mapper = ReorderingMapper(projection.text, edited_text)
        mapped_spans = (offset_mapper.map_span(*span) for span in find_choice_spans(projection))
        choice_spans = [span for span in mapped_spans if span]
        return sorted(
            choice_spans + [span for span in excluded_spans if not has_overlap(choice_spans, *span)]
        )

    def find_excluded_spans(self, edited_text: str) -> list[Span]:
        """Return the protected spans, except each <choice> that has an editorial side."""
        self._check_language()
        projection = self.reparse_with_text(edited_text)._reader.projection
        return sorted(
            projection.map_protected_spans(ReorderingMapper(projection.text, edited_text))
        )

    def find_recorded_spellings(self, edited_text: str, level: str) -> list[RecordedSpelling]:
        """Return the spelling of each <choice> at `level`, with offsets in `edited_text`."""
        projection = self.reparse_with_text(edited_text)._reader.projection
        offset_mapper = ReorderingMapper(projection.text, edited_text)
        spellings = (
            spelling._replace(edit=Edit(*span, spelling.edit.text))
            for spelling in iterate_recorded_spellings(projection, level)
            if (span := offset_mapper.map_span(spelling.edit.start, spelling.edit.end))
        )
        return sorted(spellings, key=lambda spelling: spelling.edit.start)

    def find_review_position(self, edited_text: str, level: str) -> ReviewPosition:
        """Return the start of the <choice> at which the review at `level` resumes, if any."""
        projection = self.reparse_with_text(edited_text)._reader.projection
        offset, queue_order = find_review_position(projection, level)
        if offset is not None:
            offset = OffsetMapper(projection.text, edited_text).map_offset(offset)
        return ReviewPosition(offset, queue_order)

    @pause_garbage_collection()
    def encode_with_choices(
        self,
        text: str,
        edits: Sequence[EditWithProvenance],
        level: str,
        position: ReviewPosition | None = None,
    ) -> bytes:
        """Return the file's bytes with a <reg> at `level` for each of the `edits` of `text`.

        `text` may differ from this document's text only in whitespace. `position` replaces the
        one that the file has at `level`.
        """
        offset_mapper, root = WhitespaceInsensitiveMapper(text, self.text), self._xml_file.root

        def map_edits() -> Iterator[EditWithProvenance]:
            for pair in edits:
                edit, provenance = pair
                if span := offset_mapper.map_span(edit.start, edit.end):
                    mapped_edit = Edit(*span, _PADDED_LINE_BREAK.sub("\n", edit.text))
                    # A book has millions of edits, so one that is unchanged is not copied.
                    yield pair if mapped_edit == edit else (mapped_edit, provenance)

        if position and position.offset is not None:
            span = offset_mapper.map_span(position.offset, position.offset + 1)
            position = position._replace(offset=span.start if span else None)
        editor = ChoiceEditor(self._reader, self._xml_file.source, level, position)
        source_edits = [*editor.create_source_edits(map_edits()), *create_application_edits(root)]
        if any(provenance for _, provenance in edits):
            source_edits += create_responsibility_edits(root)
        return self._xml_file.encode_with_edits(source_edits)

    def find_drop_capitals(self, edited_text: str) -> list[int]:
        """Return the offset of each <hi rend="drop-capital">."""
        projection = self._reader.projection
        offsets = [
            start
            for start, piece in zip(projection.piece_starts, projection.pieces, strict=False)
            if piece.kind is PieceKind.VERBATIM
            and piece.parent.attributes.get("rend") == DROP_CAPITAL_RENDITION
        ]
        return offsets and list(map(OffsetMapper(self.text, edited_text).map_offset, offsets))

    def find_forme_work(self, edited_text: str) -> list[Span]:
        """Return the spans of the text inside <fw>."""
        projection = self.reparse_with_text(edited_text)._reader.projection
        offset_mapper = OffsetMapper(projection.text, edited_text)
        spans = (
            offset_mapper.map_span(start, start + len(piece.text))
            for start, piece in zip(projection.piece_starts, projection.pieces, strict=False)
            if piece.is_protected and any(e.name == "fw" for e in piece.parent.get_ancestry())
        )
        return [span for span in spans if span]

    def find_imaged_lines(self, edited_text: str) -> list[ImagedLine]:
        """Return the line of each <lb>, with the <zone> of a local image that its @facs names."""
        root, projection = self._xml_file.root, self._reader.projection
        lines = find_tei_imaged_lines(root, projection, self._link_directory)
        return map_imaged_lines(lines, self.text, edited_text) if lines else []

    def get_title(self) -> str:
        """Return the first <title> of the header, or else the stem of the file's name."""
        header = self._xml_file.root.find_child("teiHeader")
        title = next(header.find_outermost("title"), None) if header else None
        return " ".join(title.get_text().split() if title else ()) or super().get_title()

    def find_lines(self, edited_text: str) -> list[LineStart]:
        """Return the start and the reference of each printed line of `edited_text`."""
        return self.find_lines_and_annotations(edited_text)[0]

    def find_lines_and_annotations(
        self, edited_text: str
    ) -> tuple[list[LineStart], list[TeiAnnotation]]:
        """Return the starts of the printed lines, and the words and names already annotated."""
        self._check_language()
        reparsed = self.reparse_with_text(edited_text)
        projection, offset_mapper = (
            reparsed._reader.projection,
            WhitespaceInsensitiveMapper(reparsed.text, edited_text),
        )
        lines = [
            line._replace(start=span.start)
            for line in iterate_tei_lines(reparsed._xml_file.root, projection)
            if (span := offset_mapper.map_span(line.start, line.start + 1))
        ]
        annotations = TeiAnnotationEditor(reparsed._xml_file, projection).iterate_annotations()
        lines.sort(key=lambda line: line.start)
        return lines, list(_map_annotations(annotations, offset_mapper))

    @pause_garbage_collection()
    def encode_with_annotations(
        self, text: str, words: Iterable[TeiAnnotation], names: Iterable[TeiAnnotation]
    ) -> bytes:
        """Return the file's bytes with elements around the `words` and `names` of `text`.

        `text` may differ from this document's text only in whitespace.
        """
        offset_mapper = WhitespaceInsensitiveMapper(text, self.text)
        editor = TeiAnnotationEditor(self._xml_file, self._reader.projection)
        edits = editor.create_source_edits(
            _map_annotations(words, offset_mapper), _map_annotations(names, offset_mapper)
        )
        return self._xml_file.encode_with_edits(
            [*edits, *create_application_edits(self._xml_file.root)]
        )

    def _check_language(self) -> None:
        """Raise MotjusteError if the root's xml:lang, often meant for the header, excludes all."""
        if language := self._reader.foreign_root_language:
            raise MotjusteError(
                '{file} has no French text: its <text> inherits xml:lang="{language}". '
                'If the text is French, write <text xml:lang="fr">.',
                file=self.name,
                language=language,
            )


def _map_annotations(
    annotations: Iterable[TeiAnnotation], offset_mapper: WhitespaceInsensitiveMapper
) -> Iterator[TeiAnnotation]:
    mapped = (
        TeiAnnotation(span.start, span.end, *annotation[2:])
        for annotation in annotations
        if (span := offset_mapper.map_span(annotation.start, annotation.end))
    )
    if offset_mapper.is_identity:
        return mapped
    return iter(sorted(mapped, key=lambda annotation: annotation.start))
