"""Assign each part of a text edit to one piece of the projection."""

import re
from collections.abc import Iterable, Iterator

from motjuste.documents.tei.markup_builder import TeiMarkupBuilder
from motjuste.documents.text_projection import PieceKind, TextProjection
from motjuste.text.diff import create_minimal_edit
from motjuste.text.edits import Edit

_WORD_PART = re.compile(r"\S+")


def distribute_edits(
    projection: TextProjection, word_edits: Iterable[Edit], markup_builder: TeiMarkupBuilder
) -> Iterator[tuple[int, Edit]]:
    """Yield the parts of `word_edits`, each with the index of its only piece."""
    min_start = 0
    pending = [
        create_minimal_edit(edit.start, projection.text[edit.start : edit.end], edit.text)
        for edit in word_edits
    ][::-1]
    while pending:
        edit = pending.pop()
        if edit.start == edit.end:
            parts = [_shift_to_previous_line(projection, edit, min_start, markup_builder)]
        else:
            if _joins_word_across_fixed_break(projection, edit, markup_builder):
                edit = _extend_to_word_end(projection.text, edit, pending)
            parts = _split_at_breaks(projection, edit)
        # Two insertions at one offset would lose their order.
        min_start = max(edit.end, edit.start + 1)
        for part in parts:
            if part.start < part.end:
                yield from projection.distribute_edit(part)
            elif part.text:
                yield _choose_insertion_piece(projection, part), part


def _choose_insertion_piece(projection: TextProjection, insertion: Edit) -> int:
    """Return the index of the preceding piece, or of the next if `insertion` starts its word."""
    start = insertion.start
    index = max(0, projection.get_piece_indices(start, start).stop - 1)
    begins_word = projection.text[start - 1].isspace() and not insertion.text[-1].isspace()
    return index + (
        begins_word and start == projection.piece_starts[index + 1] < len(projection.text)
    )


def _shift_to_previous_line(
    projection: TextProjection, insertion: Edit, min_start: int, markup_builder: TeiMarkupBuilder
) -> Edit:
    """Move inserted lines to the end of the previous line: the next keeps its attributes."""
    if not (insertion.start and insertion.text.endswith("\n")):
        return insertion
    index = projection.get_piece_indices(insertion.start - 1, insertion.start)[0]
    break_piece, (start, end) = projection.pieces[index], projection.piece_starts[index : index + 2]
    # The break that follows a note has no `break_elements`.
    is_between_lines = (
        break_piece.kind is PieceKind.BREAK
        and break_piece.break_elements
        and end == insertion.start
    )
    inserts_whole_lines = (
        is_between_lines and start >= min_start and insertion.text.endswith(break_piece.text)
    )
    if inserts_whole_lines and markup_builder.format_split_tags(
        break_piece.text, projection.pieces[index - 1].parent
    ):
        return Edit(start, start, break_piece.text + insertion.text.removesuffix(break_piece.text))
    return insertion


def _joins_word_across_fixed_break(
    projection: TextProjection, edit: Edit, markup_builder: TeiMarkupBuilder
) -> bool:
    """Return whether `edit` leaves no whitespace in place of a break whose markup must remain."""
    pieces = (projection.pieces[i] for i in projection.get_piece_indices(edit.start, edit.end))
    return bool(
        _WORD_PART.fullmatch(projection.text[edit.start - 1 : edit.start] + edit.text)
    ) and any(
        piece.kind is PieceKind.BREAK and not markup_builder.remove_break(piece) for piece in pieces
    )


def _extend_to_word_end(text: str, edit: Edit, pending: list[Edit]) -> Edit:
    """Extend `edit` to the next whitespace, absorbing edits from the stack `pending`."""
    while True:
        limit = pending[-1].start if pending else len(text)
        end = match.end() if (match := _WORD_PART.match(text, edit.end, limit)) else edit.end
        edit = Edit(edit.start, end, edit.text + text[edit.end : end])
        if end < limit or not pending:
            return edit
        following = pending.pop()
        edit = Edit(edit.start, following.end, edit.text + following.text)


def _split_at_breaks(projection: TextProjection, edit: Edit) -> list[Edit]:
    """Split `edit` around its breaks, which may have to remain and must not split a new word."""
    start, end, inserted_text = edit.start, edit.end, edit.text
    break_indices = [
        i
        for i in projection.get_piece_indices(start, end)
        if projection.pieces[i].kind is PieceKind.BREAK
    ]
    if not (break_indices and inserted_text):
        return [edit]
    split_offset = _find_split_offset(
        projection.text[start - 1 : start], inserted_text, projection.text[end : end + 1]
    )
    breaks_start, breaks_end = (
        max(start, projection.piece_starts[break_indices[0]]),
        min(end, projection.piece_starts[break_indices[-1] + 1]),
    )
    return [
        Edit(start, breaks_start, inserted_text[:split_offset]),
        Edit(breaks_start, breaks_end, ""),
        Edit(breaks_end, end, inserted_text[split_offset:]),
    ]


def _find_split_offset(previous_character: str, inserted_text: str, next_character: str) -> int:
    """Return the length of the prefix of `inserted_text` that goes before the break."""
    if not previous_character.strip("\n") and next_character.strip("\n"):
        return 0
    if not next_character.strip() or not inserted_text[-1].strip():
        return len(inserted_text)
    split_offset = len(inserted_text) - len(inserted_text.rsplit(maxsplit=1)[-1])
    return len(inserted_text) if split_offset == 0 and previous_character.strip() else split_offset
