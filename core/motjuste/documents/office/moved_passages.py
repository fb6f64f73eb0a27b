"""Build the items of moved passages: their runs, note calls, images, fields and comments."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from motjuste.documents.document import BOUNDARY
from motjuste.documents.moves import PLACEHOLDER, PassageMove
from motjuste.documents.moves.plan import is_at_paragraph_end, is_at_paragraph_start
from motjuste.documents.office.item_builder import ParagraphItemBuilder
from motjuste.documents.office.note_deletion import NoteDeletionDetector
from motjuste.documents.office.paragraph_item import ItemChange, ItemKind, ParagraphItem
from motjuste.documents.office.reader import OfficeReader
from motjuste.documents.text_projection import PieceKind, TextPiece
from motjuste.documents.word_diff import compute_word_edits
from motjuste.documents.xml_tree import XmlElement
from motjuste.text.edits import Span

# Between a word and its note call: " ! »".
_MAX_PUNCTUATION_LENGTH = 8


class MovedPassage:
    """The content of `move`, whose destination counts in the projected text `new_text`.

    `hidden_indices` are the hidden pieces that go with it. A tracked move leaves comments and
    bookmarks at its source, which rejecting the change restores. `call_indices` are its note calls,
    even those that cannot go with it.
    """

    def __init__(
        self, reader: OfficeReader, move: PassageMove, new_text: str, is_tracked: bool
    ) -> None:
        self._reader, self._span, self._is_tracked = reader, move.source, is_tracked
        self._old_text = reader.projection.text[slice(*move.source)]
        self._new_text = new_text[slice(*move.destination)]
        self._edits = list(compute_word_edits(self._old_text, self._new_text))
        source_section = reader.text.count(BOUNDARY, 0, move.source.start)
        section = new_text.count(BOUNDARY, 0, move.destination.start)
        # Images, comments and paragraph styles belong to their part.
        self._is_same_part = reader.get_section_part(source_section) is reader.get_section_part(
            section
        )
        # A note or a text box cannot hold every object that the body can.
        accepts_objects = section < reader.first_note_section or section == source_section
        object_indices = self._find_objects()
        self.call_indices = object_indices & reader.note_calls.keys()
        self.hidden_indices = self._find_field_delimiters()
        if accepts_objects and self._is_same_part:
            self.hidden_indices |= object_indices | self._find_markers()

    def find_deleted_calls(self) -> list[int]:
        """Return the note calls whose words were deleted from the passage after the move."""
        detector = NoteDeletionDetector(self._old_text, self._new_text, self._edits)
        starts = self._reader.projection.piece_starts
        return [
            index
            for index in self.hidden_indices & self._reader.note_calls.keys()
            if detector.is_call_deleted(min(starts[index], self._span.end) - self._span.start)
        ]

    def create_items(self, placeholder: ParagraphItem) -> Iterator[ParagraphItem]:
        """Yield the passage as added items, in the paragraph and containers of `placeholder`."""
        reader, text, (start, end) = self._reader, self._reader.projection.text, self._span
        containers = tuple(
            e
            for e in placeholder.path
            if isinstance(e, XmlElement) and e.name not in reader.FORMATTING
        )
        cut_elements = {
            element
            for offset, is_edge in (
                (start - 1, is_at_paragraph_start(text, start)),
                (end, is_at_paragraph_end(text, end)),
            )
            if not is_edge
            for element in reader.get_piece_at(offset).parent.get_ancestry()
        }
        for item in self._slice_items():
            piece = reader.pieces[item.piece_index]
            path = tuple(
                e
                for e in item.path
                if isinstance(e, XmlElement)
                and (
                    e.name in reader.FORMATTING
                    or (
                        not containers and self._can_move_container(e, piece, e not in cut_elements)
                    )
                )
            )
            has_own_style = self._is_same_part and item.paragraph not in cut_elements
            yield replace(
                placeholder,
                kind=ItemKind.MOVED_PIECE if item.kind is ItemKind.HIDDEN else item.kind,
                change=ItemChange.ADDED,
                text=item.text,
                path=() if item.kind is ItemKind.PARAGRAPH_MARK else containers + path,
                moved_piece=piece,
                moved_paragraph=item.paragraph if has_own_style else None,
            )

    def _can_move_container(self, element: XmlElement, piece: TextPiece, is_whole: bool) -> bool:
        if element.name in self._reader.LINKS | self._reader.INSERTIONS:
            return True
        # A control has an identity, so it cannot be split, nor both deleted and inserted.
        return is_whole and (not self._is_tracked or piece.kind is PieceKind.ENTITY)

    def _slice_items(self) -> Iterator[ParagraphItem]:
        """Yield the items that remain in the source after its rewording."""
        reader, (start, end) = self._reader, self._span
        edits = [edit.shift_by(start) for edit in self._edits]
        builder = ParagraphItemBuilder(reader, edits, False, ())
        # An insertion at either end may be attached to the next piece outside.
        first = reader.projection.get_piece_indices(start - 1, start).start if start else 0
        last = max(reader.projection.get_piece_indices(end, end + 1).start, *self.hidden_indices, 0)
        position = reader.projection.piece_starts[first] - start
        for index in range(first, min(last + 1, len(reader.pieces))):
            for item in builder.create_piece_items(index):
                if item.change is ItemChange.DELETED:
                    continue
                if item.kind is ItemKind.HIDDEN:
                    yield from [item] if index in self.hidden_indices else []
                    continue
                text = item.text
                if item.kind is ItemKind.PARAGRAPH_MARK:
                    text = "\n" if item.is_inserted else reader.pieces[index].text
                if inner_text := text[max(0, -position) : max(0, len(self._new_text) - position)]:
                    yield replace(item, text=inner_text) if item.kind is ItemKind.TEXT else item
                position += len(text)

    def _list_hidden_indices(self, span: Span) -> list[int]:
        """Return the hidden pieces of paragraphs at the offsets of `span`, both ends included."""
        reader, starts = self._reader, self._reader.projection.piece_starts
        indices = range(bisect_left(starts, span.start), bisect_right(starts, span.end))
        return [
            index
            for index, piece in zip(
                indices, reader.pieces[indices.start : indices.stop], strict=False
            )
            if piece.kind is PieceKind.HIDDEN and reader.locate_piece(piece)[0]
        ]

    def _find_field_delimiters(self) -> set[int]:
        starts, (start, end) = self._reader.projection.piece_starts, self._span
        return {
            index
            for field_range, delimiter_indices in self._reader.fields
            if start <= starts[field_range[0]] and starts[field_range[-1]] <= end
            for index in delimiter_indices
        }

    def _find_objects(self) -> set[int]:
        """Return the objects in the passage, and the calls that follow one of its words."""
        reader, text, (start, end) = self._reader, self._reader.projection.text, self._span
        punctuation_end = end
        while punctuation_end < end + _MAX_PUNCTUATION_LENGTH and not (
            is_at_paragraph_end(text, punctuation_end) or text[punctuation_end].isalnum()
        ):
            punctuation_end += 1
        call_span = Span(start + (not is_at_paragraph_start(text, start)), punctuation_end)
        return reader.note_calls.keys() & self._list_hidden_indices(call_span) | {
            index
            for index in self._list_hidden_indices(self._span)
            if reader.get_piece_name(index) in reader.OBJECTS
        }

    def _find_markers(self) -> set[int]:
        """Return the comments, bookmarks and deletions, if all their ranges are in the passage."""
        reader = self._reader
        delimiter_indices = {index for _, indices in reader.fields for index in indices}
        indices = [
            index
            for index in self._list_hidden_indices(self._span)
            if reader.get_piece_name(index) not in reader.OBJECTS | reader.NOTE_MARKS
            and index not in delimiter_indices
        ]
        depths = [
            0,
            *accumulate(reader.count_open_ranges(reader.get_piece_source(i)) for i in indices),
        ]
        return set() if self._is_tracked or min(depths) < 0 or depths[-1] else set(indices)


def claim_hidden_pieces(passages: Iterable[MovedPassage], deleted_calls: Iterable[int]) -> set[int]:
    """Leave each hidden piece in one of `passages` only, and return all those that move."""
    claimed = set(deleted_calls)
    for passage in passages:
        passage.hidden_indices -= claimed
        claimed |= passage.hidden_indices
    return claimed.difference(deleted_calls)


def paste_passages(
    items: Sequence[ParagraphItem], passages: Iterator[MovedPassage]
) -> Iterator[ParagraphItem]:
    """Yield `items`, with each PLACEHOLDER replaced by the next of `passages`."""
    for item in items:
        if not item.is_inserted or PLACEHOLDER not in item.text:
            yield item
            continue
        for index, text in enumerate(item.text.split(PLACEHOLDER)):
            if index:
                yield from next(passages).create_items(item)
            if text:
                yield replace(item, text=text)
