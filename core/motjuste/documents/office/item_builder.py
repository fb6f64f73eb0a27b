"""Convert edits of the projection into unchanged, deleted and inserted paragraph items."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from motjuste.documents.office.paragraph_item import (
    ElementPath,
    ItemChange,
    ItemKind,
    ParagraphItem,
)
from motjuste.documents.office.reader import OfficeBlock, OfficeReader
from motjuste.documents.text_projection import PieceKind, TextPiece
from motjuste.documents.word_diff import split_edit_by_word
from motjuste.documents.xml_tree import XmlElement
from motjuste.text.diff import create_minimal_edit
from motjuste.text.edits import Edit, apply_edits

# The first block, the last block and the items of a group.
ChangedBlocks = tuple[OfficeBlock, OfficeBlock, list[ParagraphItem]]


class ParagraphItemBuilder:
    """Build the items of the blocks that `edits` change.

    With `replaces_whole_words`, the letters common to an old and a new word are replaced too.
    """

    def __init__(
        self,
        reader: OfficeReader,
        edits: Iterable[Edit],
        replaces_whole_words: bool,
        deleted_hidden_indices: Iterable[int],
    ) -> None:
        self._reader, self._projection = reader, reader.projection
        self._edits_by_piece: dict[int, list[Edit]] = defaultdict(list)
        self._insertions_before_piece: dict[int, list[ParagraphItem]] = defaultdict(list)
        self._replaces_whole_words = replaces_whole_words
        for edit in edits:
            if edit.start == edit.end:
                self._add_insertion(edit.start, edit.text)
            else:
                self._add_replacement(edit)
        deleted_fields = [
            (field_range, delimiter_indices)
            for field_range, delimiter_indices in reader.fields
            if self._is_field_deleted(field_range)
        ]
        self._deleted_field_indices = {
            index for field_range, _ in deleted_fields for index in field_range
        }
        self._deleted_hidden_indices = {
            index for _, delimiter_indices in deleted_fields for index in delimiter_indices
        }
        self._deleted_hidden_indices.update(deleted_hidden_indices)

    def iterate_changed_blocks(self) -> Iterator[ChangedBlocks]:
        """Yield each group of blocks to rewrite together."""
        reader, last_index = self._reader, -1
        changed_indices = (
            *self._edits_by_piece,
            *self._insertions_before_piece,
            *self._deleted_hidden_indices,
        )
        for first_index in sorted(set(map(reader.get_block_index, changed_indices))):
            if first_index <= last_index:
                continue
            items: list[ParagraphItem] = []
            joins_next_block, last_index = True, first_index - 1
            while joins_next_block:
                last_index += 1
                for index in reader.get_block_piece_indices(last_index):
                    items += self.create_piece_items(index)
                    if reader.pieces[index].kind is PieceKind.BREAK:
                        joins_next_block = items[-1].change is ItemChange.DELETED
            yield (
                reader.blocks[first_index],
                reader.blocks[last_index],
                list(self._move_out_of_deleted_fields(items)),
            )

    def _is_field_deleted(self, field_range: range) -> bool:
        """Return whether no word of the field's result remains.

        The field must then be deleted, or its result would be regenerated.
        """
        if not any(index in self._edits_by_piece for index in field_range):
            return False
        for index in field_range:
            piece = self._projection.pieces[index]
            removals = (
                Edit(edit.start, edit.end, "") for edit in self._edits_by_piece.get(index, ())
            )
            remaining_text = apply_edits(piece.text, removals)
            is_link = bool(piece.text) and not piece.is_protected
            if piece.kind is PieceKind.BREAK or is_link or any(map(str.isalnum, remaining_text)):
                return False
        return True

    def _move_out_of_deleted_fields(self, items: list[ParagraphItem]) -> Iterator[ParagraphItem]:
        """Move the text that replaces a deleted field after it, so that it is preserved."""
        for is_inside, group in groupby(
            items, lambda item: item.piece_index in self._deleted_field_indices
        ):
            moved_items = []
            for item in group:
                if is_inside and item.is_inserted:
                    moved_items.append(item)
                elif (
                    is_inside and item.kind is ItemKind.TEXT and item.change is ItemChange.UNCHANGED
                ):
                    moved_items.append(replace(item, change=ItemChange.REPLACEMENT))
                    yield replace(item, change=ItemChange.DELETED)
                else:
                    yield item
            yield from moved_items

    def _add_replacement(self, edit: Edit) -> None:
        projection = self._projection
        if len(projection.get_piece_indices(edit.start, edit.end)) == 1:
            self._distribute_edit(edit)
            return
        for word_edit in split_edit_by_word(edit, projection.text[edit.start : edit.end]):
            minimal_edit = create_minimal_edit(
                word_edit.start, projection.text[word_edit.start : word_edit.end], word_edit.text
            )
            self._replace_unchanged_text(word_edit.start, minimal_edit.start)
            if minimal_edit.start < minimal_edit.end:
                self._distribute_edit(minimal_edit)
            elif minimal_edit.text:
                anchor_offset = minimal_edit.start - (minimal_edit.start > edit.start)
                self._add_piece_edit(
                    projection.get_piece_indices(anchor_offset, anchor_offset + 1)[0], minimal_edit
                )
            self._replace_unchanged_text(minimal_edit.end, word_edit.end)

    def _replace_unchanged_text(self, start: int, end: int) -> None:
        if self._replaces_whole_words and start < end:
            for index, piece_edit in self._projection.distribute_edit(Edit(start, end, "")):
                if self._projection.pieces[index].kind is not PieceKind.BREAK:
                    text = self._projection.text[piece_edit.start : piece_edit.end]
                    self._add_piece_edit(index, Edit(piece_edit.start, piece_edit.end, text))

    def _distribute_edit(self, edit: Edit) -> None:
        for index, piece_edit in self._projection.distribute_edit(edit):
            self._add_piece_edit(index, piece_edit)

    def _add_piece_edit(self, index: int, edit: Edit) -> None:
        piece = self._projection.pieces[index]
        if piece.kind is PieceKind.BREAK and edit.text:
            self._add_insertion(edit.start, edit.text)
            edit = Edit(edit.start, edit.end, "")
        if edit.text or edit.start < edit.end:
            self._edits_by_piece[index].append(edit.shift_by(-self._projection.piece_starts[index]))

    def _add_insertion(self, offset: int, text: str) -> None:
        """Insert `text`. Between pieces, it goes after note calls and outside links and fields."""
        projection, reader = self._projection, self._reader
        if (
            text.endswith("\n")
            and projection.text[offset - 1 : offset] == "\n"
            and projection.get_piece_indices(offset - 1, offset)[0] not in self._edits_by_piece
        ):
            # Insert before the previous mark, so that a paragraph keeps its leading images and
            # bookmarks.
            offset, text = offset - 1, "\n" + text[:-1]
        left_index = projection.get_piece_indices(offset - 1, offset)[0] if offset else -1
        right_index = projection.get_piece_indices(offset, offset + 1).start - (
            offset == len(projection.text)
        )
        while (
            offset == len(projection.text)
            and projection.pieces[right_index].kind is not PieceKind.BREAK
        ):
            right_index -= 1
        if left_index == right_index:
            self._edits_by_piece[left_index].append(
                Edit(offset, offset, text).shift_by(-projection.piece_starts[left_index])
            )
            return
        for insertion_index in range(left_index + 1, right_index + 1):
            paragraph = reader.locate_piece(projection.pieces[insertion_index])[0]
            if paragraph and insertion_index in reader.range_start_indices:
                break
        neighbours = [projection.pieces[max(left_index, 0)], projection.pieces[right_index]]
        if not projection.text[offset - 1 : offset].strip() and text[-1].strip():
            neighbours.reverse()
        path = self._choose_formatting(neighbours, paragraph)
        self._insertions_before_piece[insertion_index] += _create_inserted_items(
            text, ItemChange.ADDED, insertion_index, paragraph, path
        )

    def _choose_formatting(
        self, neighbours: list[TextPiece], paragraph: XmlElement | None
    ) -> ElementPath:
        """Return the path of the first neighbour that is in no link or field.

        A link or field that contains both `neighbours` is inherited.
        """
        reader = self._reader
        locations = [reader.locate_piece(piece) for piece in neighbours]
        common_containers = [
            e for e in locations[0][1] if e in locations[1][1] and e.name not in reader.FORMATTING
        ]
        for piece, (piece_paragraph, path) in zip(neighbours, locations, strict=True):
            if piece_paragraph is paragraph and piece.kind not in (
                PieceKind.BREAK,
                PieceKind.HIDDEN,
            ):
                inherited_path = tuple(
                    e for e in path if e.name in reader.FORMATTING or e in common_containers
                )
                if all(e in inherited_path or e.name in reader.INSERTIONS for e in path):
                    return inherited_path
        return tuple(common_containers)

    def create_piece_items(self, index: int) -> Iterator[ParagraphItem]:
        """Yield the insertions before the piece at `index`, then the items of that piece."""
        piece = self._projection.pieces[index]
        paragraph, path = self._reader.locate_piece(piece)
        yield from self._insertions_before_piece.get(index, ())
        edits = self._edits_by_piece.get(index, ())
        if piece.kind is PieceKind.HIDDEN:
            change = (
                ItemChange.DELETED
                if index in self._deleted_hidden_indices
                else ItemChange.UNCHANGED
            )
            yield ParagraphItem(ItemKind.HIDDEN, change, "", index, paragraph, path)
            return
        if piece.kind is PieceKind.BREAK:
            yield ParagraphItem(
                ItemKind.PARAGRAPH_MARK,
                ItemChange.DELETED if edits else ItemChange.UNCHANGED,
                "",
                index,
                paragraph,
                (),
            )
            return
        if edits and piece.kind is PieceKind.ENTITY and piece.is_protected:
            # LibreOffice would compute the field again on opening, so it becomes plain text.
            yield ParagraphItem(
                ItemKind.TEXT, ItemChange.DELETED, piece.text, index, paragraph, path
            )
            text = apply_edits(piece.text, edits)
            yield from _create_inserted_items(
                text, ItemChange.REPLACEMENT, index, paragraph, path[:-1]
            )
            return
        position = 0
        for edit in [*edits, Edit(len(piece.text), len(piece.text), "")]:
            for change, end in ((ItemChange.UNCHANGED, edit.start), (ItemChange.DELETED, edit.end)):
                if position < end:
                    yield ParagraphItem(
                        ItemKind.TEXT, change, piece.text[position:end], index, paragraph, path
                    )
                position = end
            change = ItemChange.REPLACEMENT if edit.start < edit.end else ItemChange.ADDED
            yield from _create_inserted_items(edit.text, change, index, paragraph, path)


def _create_inserted_items(
    text: str, change: ItemChange, index: int, paragraph: XmlElement | None, path: ElementPath
) -> Iterator[ParagraphItem]:
    for line_index, line in enumerate(text.split("\n")):
        if line_index:
            change = ItemChange.ADDED
            yield ParagraphItem(ItemKind.PARAGRAPH_MARK, change, "", index, paragraph, ())
        if line:
            yield ParagraphItem(ItemKind.TEXT, change, line, index, paragraph, path)
