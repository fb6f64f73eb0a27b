"""DOCX and ODT, read as text and saved with everything else intact."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from typing import TypeVar

from motjuste.documents.document import (
    BOUNDARY,
    LINE_BREAK,
    Document,
    StyledSpan,
    normalise_newlines,
)
from motjuste.documents.moves import compute_edits_around_moves, detect_passage_moves
from motjuste.documents.office.archive import OfficeArchive
from motjuste.documents.office.docx.reader import DocxReader
from motjuste.documents.office.docx.writer import DocxWriter
from motjuste.documents.office.item_builder import ChangedBlocks, ParagraphItemBuilder
from motjuste.documents.office.markup_import import DocxMarkupImporter, OdtMarkupImporter
from motjuste.documents.office.moved_passages import (
    MovedPassage,
    claim_hidden_pieces,
    paste_passages,
)
from motjuste.documents.office.note_deletion import NoteDeletionDetector
from motjuste.documents.office.odt.reader import OdtReader
from motjuste.documents.office.odt.writer import OdtWriter
from motjuste.documents.office.paragraph_moves import ParagraphMove, apply_moves, detect_moves
from motjuste.documents.office.reader import OfficeNote
from motjuste.documents.office.sections import (
    find_surplus_sections,
    get_section_spans,
    remove_sections,
)
from motjuste.documents.office.writer import OfficeWriter
from motjuste.documents.paragraph_structure import ParagraphStructure
from motjuste.documents.word_diff import compute_word_edits
from motjuste.documents.xml_tree import XmlFile
from motjuste.errors import MotjusteError
from motjuste.runtime import pause_garbage_collection
from motjuste.text.diff import OffsetMapper
from motjuste.text.edits import Edit, Span

_SpanT = TypeVar("_SpanT", StyledSpan, ParagraphStructure)


class OfficeDocument(Document):
    """A DOCX or ODT file, of which a save rewrites only the edited paragraphs."""

    encoding = "utf-8"
    can_track_changes = True

    def __init__(self, archive: OfficeArchive) -> None:
        self._archive, self.name = archive, archive.name
        self._author: str | None = None
        self.format = "docx" if "_rels/.rels" in archive.parts else "odt"
        self._reader: DocxReader | OdtReader
        self._reader = DocxReader(archive) if self.format == "docx" else OdtReader(archive)
        self.text = self._reader.text
        self.fixed_characters = BOUNDARY if BOUNDARY in self.text else ""
        # The sections of `text` that hold notes which an earlier save removed from the file.
        self._removed_sections: Sequence[int] = ()

    @pause_garbage_collection()
    def encode(self, edited_text: str) -> bytes:
        """Return the file's bytes for `edited_text`, with tracked changes if an author is set."""
        if edited_text == self.text:
            return self._archive.data
        text = remove_sections(self._validate_and_normalise(edited_text), self._removed_sections)
        calls = self._find_deleted_calls(text)
        if self._author is not None:
            return self._encode_in_place(self._prepare_tracked_notes(text, calls), calls)
        if not calls:
            return self._encode_with_moves(text)
        without_notes = OfficeDocument(OfficeArchive(self._remove_notes(calls), self.name))
        return without_notes._encode_with_moves(
            remove_sections(text, self._get_note_sections(calls))
        )

    @pause_garbage_collection()
    def get_styled_spans(self) -> Sequence[StyledSpan]:
        """Return the headings, bold and italic spans, and text outside the body."""
        return self._shift_past_removed_sections(self._reader.styled_spans)

    @pause_garbage_collection()
    def get_paragraph_structures(self) -> Sequence[ParagraphStructure]:
        """Return the list items and the paragraphs of table cells."""
        return self._shift_past_removed_sections(self._reader.paragraph_structures)

    def _shift_past_removed_sections(self, spans: list[_SpanT]) -> list[_SpanT]:
        for start, end in get_section_spans(self.text, self._removed_sections):
            shift = end - start + len(BOUNDARY)
            spans = [
                span._replace(start=span.start + shift, end=span.end + shift)
                if span.start >= start
                else span
                for span in spans
            ]
        return spans

    def tracking(self, author: str | None) -> Document:
        """Return a copy that saves edits as tracked changes by `author`, unless it is None."""
        document = copy(self)
        document._author = author
        return document

    def find_protected_spans(self, edited_text: str) -> list[Span]:
        """Return the results of fields, and the locked or generated content controls."""
        projection = self._reader.projection
        if not any(piece.is_protected for piece in projection.pieces):
            return []
        spans = projection.map_protected_spans(OffsetMapper(self._reader.text, edited_text))
        # The spans in fallbacks are past the end of the text.
        return [span for span in spans if span.end <= len(edited_text)]

    def find_deleted_notes(self, edited_text: str) -> list[Span]:
        """Return the spans in `edited_text` of the notes whose calls were deleted."""
        if not self.allows_edit(self.text, edited_text):
            return []
        calls = self._find_deleted_calls(remove_sections(edited_text, self._removed_sections))
        indices = range(edited_text.count(BOUNDARY) + 1)
        saved_indices = [index for index in indices if index not in self._removed_sections]
        sections = self._get_note_sections(calls)
        deleted_indices = [saved_indices[index] for index in sections]
        return get_section_spans(edited_text, sorted([*deleted_indices, *self._removed_sections]))

    def align_with(self, edited_text: str) -> tuple[Document, str]:
        """Return a document and a text that have the same number of sections."""
        saved_sections, edited_sections = (
            self._reader.text.split(BOUNDARY),
            edited_text.split(BOUNDARY),
        )
        if len(edited_sections) <= len(saved_sections):
            # Recovery journals of version 0.1.0 have no stories.
            return self, BOUNDARY.join(edited_sections + saved_sections[len(edited_sections) :])
        first_note_section = self._reader.first_note_section
        removed_indices = [
            first_note_section + i
            for i in find_surplus_sections(
                saved_sections[first_note_section:], edited_sections[first_note_section:]
            )
        ]
        for index in removed_indices:
            saved_sections.insert(index, edited_sections[index])
        document = copy(self)
        document.text, document.fixed_characters = BOUNDARY.join(saved_sections), BOUNDARY
        document._removed_sections = removed_indices
        return document, edited_text

    def _find_deleted_calls(self, text: str) -> list[int]:
        """Return the piece indices of the note calls that are deleted in `text`."""
        reader = self._reader
        if not reader.note_calls or text == reader.text:
            return []
        text_in_old_order, _ = detect_moves(reader, reader.append_fallbacks(text))
        edits, passages = self._plan_edits(text_in_old_order)
        moved_indices = claim_hidden_pieces(passages, ())
        moved_indices.update(*(passage.call_indices for passage in passages))
        detector = NoteDeletionDetector(reader.projection.text, text_in_old_order, edits)
        return [
            i
            for i in reader.note_calls
            if i not in moved_indices
            and detector.is_call_deleted(reader.projection.piece_starts[i])
        ] + [i for passage in passages for i in passage.find_deleted_calls()]

    def _get_orphaned_notes(self, deleted_calls: Collection[int]) -> set[OfficeNote]:
        """Return the notes that have no call but those in `deleted_calls`."""
        notes = self._reader.note_calls
        remaining = {notes[index] for index in notes.keys() - deleted_calls}
        return {notes[index] for index in deleted_calls} - remaining

    def _get_note_sections(self, deleted_calls: Collection[int]) -> set[int]:
        notes = self._get_orphaned_notes(deleted_calls)
        return {index for note in notes for index in self._reader.sections[note.body]}

    def _remove_notes(self, calls: Collection[int]) -> bytes:
        """Return the file without `calls` and their notes. In ODT, both are the same element."""
        reader = self._reader
        edits: dict[XmlFile, set[Edit]] = defaultdict(set)
        for index in calls:
            piece = reader.pieces[index]
            edits[reader.get_piece_part(index)].add(Edit(piece.start, piece.end, ""))
        for note in self._get_orphaned_notes(calls):
            edits[note.part].add(Edit(note.element.start, note.element.end, ""))
        return self._archive.encode_with_parts(
            {
                str(xml_part.name): xml_part.encode_with_edits(part_edits)
                for xml_part, part_edits in edits.items()
            }
        )

    def _prepare_tracked_notes(self, text: str, deleted_calls: Collection[int]) -> str:
        """Return the projected text to save: DOCX strikes out a deleted note, ODT moves it."""
        text = self._reader.append_fallbacks(text)
        if not deleted_calls:
            return text
        old_sections, new_sections = self._reader.text.split(BOUNDARY), text.split(BOUNDARY)
        for index in self._get_note_sections(deleted_calls):
            new_sections[index] = "" if self.format == "docx" else old_sections[index]
        return BOUNDARY.join(new_sections)

    def _encode_with_moves(self, text: str) -> bytes:
        text = self._reader.append_fallbacks(text)
        text_in_old_order, moves = detect_moves(self._reader, text)
        data = self._move_paragraphs(text_in_old_order, moves) if moves else None
        return data or self._encode_in_place(text)

    def _move_paragraphs(self, text_in_old_order: str, moves: list[ParagraphMove]) -> bytes | None:
        """Return the file with `text_in_old_order` after `moves`, or None if one is invalid."""
        rewritten_document = self
        if text_in_old_order != self._reader.projection.text:
            rewritten_document = OfficeDocument(
                OfficeArchive(self._encode_in_place(text_in_old_order), self.name)
            )
        parts = apply_moves(rewritten_document._reader, moves)
        return rewritten_document._archive.encode_with_parts(parts) if parts else None

    def _validate_and_normalise(self, text: str) -> str:
        """Return `text` with this format's breaks; raise if its BOUNDARY count changed."""
        if not self.allows_edit(self.text, text):
            raise MotjusteError(
                "The edge of a cell, a section or a note of {file} was removed or added. "
                "Undo that edit, or save the text as a .txt file.",
                file=self.name,
            )
        # Word puts a vertical tab on the clipboard for a line break.
        text = normalise_newlines(text).replace("\v", LINE_BREAK)
        return text if self.fixed_characters else text.replace(BOUNDARY, "\n")

    def _encode_in_place(self, text: str, deleted_calls: Collection[int] = ()) -> bytes:
        """Return the file's bytes for `text`, in which a moved paragraph is only a passage."""
        reader = self._reader
        edits, passages = self._plan_edits(text)
        moved_indices = claim_hidden_pieces(passages, deleted_calls)
        item_builder = ParagraphItemBuilder(
            reader, edits, self._author is not None, [*deleted_calls, *moved_indices]
        )
        blocks = item_builder.iterate_changed_blocks()
        if passages:
            pending = iter(passages)
            pasted = [
                (first, last, list(paste_passages(items, pending))) for first, last, items in blocks
            ]
            # A note or a text box is rewritten before the paragraph that it moves with.
            blocks = reversed(pasted)
        parts = self._write_parts(blocks, moved_indices)
        has_moved_calls = not moved_indices.isdisjoint(reader.note_calls)
        return self._archive.encode_with_parts(
            reader.update_parts_after_moves(parts) if has_moved_calls else parts
        )

    def _write_parts(
        self, blocks: Iterable[ChangedBlocks], moved_indices: Collection[int]
    ) -> dict[str, bytes]:
        writers: dict[XmlFile, OfficeWriter] = {}
        for first_block, last_block, items in blocks:
            part = first_block.part
            if part not in writers:
                writers[part] = self._create_writer(part, moved_indices)
            writers[part].rewrite_range(first_block.element.start, last_block.element.end, items)
        edits: dict[XmlFile, list[Edit]] = defaultdict(list)
        for writer in writers.values():
            for part, edit in writer.iterate_edits():
                edits[part].append(edit)
        return {str(part.name): part.encode_with_edits(edits[part]) for part in edits}

    def _plan_edits(self, text: str) -> tuple[list[Edit], list[MovedPassage]]:
        """Return the edits that give the projected `text`, and the passage of each placeholder."""
        reader, old_text = self._reader, self._reader.projection.text
        edits = list(_compute_section_edits(old_text, text))
        # A fallback repeats its story, whose passages would not be unique.
        visible_edits = [edit for edit in edits if edit.start <= len(reader.text)]
        moves = detect_passage_moves(old_text, text, visible_edits)
        if moves:
            edits = compute_edits_around_moves(old_text, text, moves, _compute_section_edits)
        return edits, [MovedPassage(reader, move, text, self._author is not None) for move in moves]

    def _create_writer(self, part: XmlFile, moved_indices: Collection[int]) -> OfficeWriter:
        if isinstance(self._reader, OdtReader):
            odt_importer = OdtMarkupImporter(self._archive, part)
            return OdtWriter(self._reader, part, self._author, moved_indices, odt_importer)
        docx_importer = DocxMarkupImporter(self._archive, part)
        return DocxWriter(self._reader, part, self._author, moved_indices, docx_importer)


def _compute_section_edits(old_text: str, new_text: str) -> Iterator[Edit]:
    """Yield word-level edits, section by section, so that no text changes cell or note."""
    offset = 0
    for old_section, new_section in zip(
        old_text.split(BOUNDARY), new_text.split(BOUNDARY), strict=True
    ):
        if old_section != new_section:
            yield from (
                edit.shift_by(offset) for edit in compute_word_edits(old_section, new_section)
            )
        offset += len(old_section) + 1
