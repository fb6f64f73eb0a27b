"""Convert an edited projection into source edits that change text nodes and preserve markup."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate

from motjuste.documents.moves import PLACEHOLDER
from motjuste.documents.tei.edit_distribution import distribute_edits
from motjuste.documents.tei.edited_choices import find_enclosing_choices, update_choice
from motjuste.documents.tei.hyphenation import (
    HYPHENS,
    MAX_CONTEXT_LENGTH,
    get_word_halves,
    is_compound,
)
from motjuste.documents.tei.markup_builder import TeiMarkupBuilder
from motjuste.documents.tei.moved_markup import skip_anchored_elements
from motjuste.documents.tei.reader import find_outermost_choice
from motjuste.documents.text_projection import PieceKind, TextPiece, TextProjection
from motjuste.documents.word_diff import SENTENCE_END
from motjuste.documents.xml_tree import XmlElement
from motjuste.text.edits import Edit, apply_edits


class TeiWriter:
    """Compute the source edits for `word_edits`, which turn `projection` into `edited_text`."""

    def __init__(
        self,
        projection: TextProjection,
        edited_text: str,
        word_edits: Iterable[Edit],
        markup_builder: TeiMarkupBuilder,
    ) -> None:
        self._projection = projection
        self._pieces = projection.pieces
        self._markup_builder = markup_builder
        self._edits_by_piece: dict[int, list[Edit]] = defaultdict(list)
        for index, piece_edit in distribute_edits(projection, word_edits, markup_builder):
            self._edits_by_piece[index].append(piece_edit.shift_by(-projection.piece_starts[index]))
        self._edited_text, self._edited_piece_texts = (
            edited_text,
            [piece.text for piece in self._pieces],
        )
        for index, edits in self._edits_by_piece.items():
            self._edited_piece_texts[index] = apply_edits(self._edited_piece_texts[index], edits)
        # Text typed before (False) or after (True) the piece at an index, outside its <choice>.
        self._outside_texts: dict[tuple[int, bool], str] = {}
        self._edited_piece_starts = [0, *accumulate(len(text) for text in self._edited_piece_texts)]

    def create_source_edits(self) -> Iterator[Edit]:
        """Yield the source edits. Those at one offset must be applied in this order."""
        for index, edits in self._edits_by_piece.items():
            piece = self._pieces[index]
            if piece.kind is PieceKind.VERBATIM and "]]>" in self._edited_piece_texts[index]:
                # XML forbids this sequence, and the edit may contain only a part of it.
                yield Edit(
                    piece.start,
                    piece.end,
                    self._format_text(self._edited_piece_texts[index], piece),
                )
            elif piece.kind is PieceKind.VERBATIM:
                yield from (self._edit_verbatim_piece(index, edit) for edit in edits)
            elif piece.kind is PieceKind.BREAK:
                yield from self._edit_break(index)
            elif piece.is_implicit_space:
                yield from self._replace_implicit_space(index)
            else:
                yield from self._edit_atomic_piece(index)
        yield from self._write_unimplied_spaces()
        yield from self._update_broken_words()
        yield from self._update_choices()

    def _edit_verbatim_piece(self, index: int, edit: Edit) -> Edit:
        piece = self._pieces[index]
        if edit.start == len(piece.text) or edit.end == 0:
            return self._insert_beside(index, edit.text, is_after=edit.end > 0)
        return Edit(edit.start, edit.end, self._format_text(edit.text, piece)).shift_by(piece.start)

    def _insert_beside(self, index: int, text: str, is_after: bool) -> Edit:
        """Insert `text` next to the piece at `index`. A new word goes outside a <choice>."""
        piece = self._pieces[index]
        choice = find_outermost_choice(piece.parent)
        extends_word = (text[:1] if is_after else text[-1:]).isalnum()
        if choice and choice.parent and not extends_word:
            # The nearest piece may be a break, which is in no element.
            neighbour_slice = (
                slice(index + 1, index + 3) if is_after else slice(max(0, index - 2), index)
            )
            neighbours = (
                neighbour
                for neighbour in self._pieces[neighbour_slice]
                if neighbour.kind is not PieceKind.BREAK
            )
            if all(
                find_outermost_choice(neighbour.parent) is not choice for neighbour in neighbours
            ):
                offset = choice.end if is_after else choice.start
                if is_after and _starts_sentence(self._pieces[index].text, text):
                    offset = skip_anchored_elements(choice.parent, offset)
                if text:
                    self._outside_texts[index, is_after] = text
                return Edit(offset, offset, self._markup_builder.format_text(text, choice.parent))
        offset = piece.end if is_after else piece.start
        if is_after and _starts_sentence(piece.text, text):
            notes_end = skip_anchored_elements(piece.parent, offset)
            if notes_end > offset:
                markup = self._markup_builder.format_text(text, piece.parent)
                return Edit(notes_end, notes_end, markup)
        return Edit(offset, offset, self._format_text(text, piece))

    def _format_text(self, text: str, piece: TextPiece) -> str:
        return piece.escape_from_cdata(self._markup_builder.format_text(text, piece.parent))

    def _edit_atomic_piece(self, index: int) -> Iterator[Edit]:
        """Edit an entity or a whitespace run, which is preserved or replaced as a whole."""
        piece = self._pieces[index]
        prefix, unchanged, suffix = self._edited_piece_texts[index].partition(piece.text)
        if unchanged:
            yield self._insert_beside(index, prefix, is_after=False)
            yield self._insert_beside(index, suffix, is_after=True)
        else:
            yield Edit(piece.start, piece.end, self._format_text(prefix, piece))
            if piece.kind is PieceKind.SPACE:
                yield from _delete_hidden_spans(piece)

    def _edit_break(self, index: int) -> Iterator[Edit]:
        """Insert text around the break at `index`, and remove its markup if it was deleted."""
        break_piece, text = self._pieces[index], self._edited_piece_texts[index]
        prefix, unchanged, suffix = text.partition(
            break_piece.text if break_piece.text in text else "\n"
        )
        yield self._insert_beside(index - 1, prefix, is_after=True)
        yield self._insert_beside(index + 1, suffix, is_after=False)
        # A line that was deleted whole leaves its element empty, and its neighbours apart.
        start, end = self._edited_piece_starts[index : index + 2]
        left, right = self._edited_text[start - 1 : start], self._edited_text[end : end + 1]
        if not unchanged and left.strip("\n") and right.strip("\n"):
            removal_edits = self._markup_builder.remove_break(break_piece)
            yield from [*removal_edits, *_delete_hidden_spans(break_piece)] if removal_edits else []

    def _update_broken_words(self) -> Iterator[Edit]:
        """Update the hyphen and break="no" of each word that ran over a line break."""
        for index, piece in enumerate(self._pieces):
            is_joined = piece.break_elements and piece.kind is not PieceKind.BREAK
            if not (
                is_joined
                and _is_inside_word(self._projection.text, self._projection.piece_starts[index])
            ):
                continue
            if _is_inside_word(self._edited_text, self._edited_piece_starts[index]):
                yield from self._preserve_hyphenation(index)
            else:
                yield from map(self._markup_builder.remove_word_join, piece.break_elements)
                yield from _delete_hidden_spans(piece)

    def _preserve_hyphenation(self, index: int) -> list[Edit]:
        """Return edits after which the word broken before piece `index` reads back as typed."""
        piece = self._pieces[index]
        if not self._edited_piece_texts[index - 1]:
            return _delete_hidden_spans(piece)
        left, right = _get_halves_at(self._edited_text, self._edited_piece_starts[index])
        if (left, right) == _get_halves_at(
            self._projection.text, self._projection.piece_starts[index]
        ):
            return []
        if piece.hidden_spans:
            return _delete_hidden_spans(piece) if is_compound(left, right) else []
        if left.endswith(HYPHENS) and not is_compound(left[:-1], right):
            # The soft hyphen is taken for the break mark, so the typed hyphen stays visible.
            previous = self._pieces[index - 1]
            return [Edit(previous.end, previous.end, previous.escape_from_cdata("&#173;"))]
        return []

    def _replace_implicit_space(self, index: int) -> Iterator[Edit]:
        """Write the edited text of a space that has no source, or record its deletion."""
        space, text = self._pieces[index], self._edited_piece_texts[index]
        if text:
            yield Edit(space.start, space.end, self._format_text(text, space))
        elif _is_inside_word(self._edited_text, self._edited_piece_starts[index]):
            yield self._markup_builder.join_token(space.break_elements[0])

    def _write_unimplied_spaces(self) -> Iterator[Edit]:
        """Write each unedited implicit space whose edited neighbours may no longer imply it."""
        neighbours = {index + step for index in self._edits_by_piece for step in (-1, 1)}
        for index in sorted(neighbours - self._edits_by_piece.keys()):
            if 0 <= index < len(self._pieces) and (space := self._pieces[index]).is_implicit_space:
                before, after = (
                    self._edited_piece_texts[index - 1][-1:],
                    self._edited_piece_texts[index + 1][:1],
                )
                if not (before.isalnum() and after.isalnum()):
                    yield Edit(space.start, space.end, space.text)

    def _update_choices(self) -> Iterator[Edit]:
        """Yield the edits of each <choice> whose source side was edited."""
        edited_pieces = (
            i for i in self._edits_by_piece if self._pieces[i].kind is not PieceKind.BREAK
        )
        index_by_choice = {
            choice: index
            for index in edited_pieces
            for choice in find_enclosing_choices(self._pieces[index].parent)
        }
        for choice, index in index_by_choice.items():
            first, last = (self._find_choice_edge(choice, index, step) for step in (-1, 1))
            old_text = self._projection.text[
                self._projection.piece_starts[first] : self._projection.piece_starts[last + 1]
            ]
            new_text = self._edited_text[
                self._edited_piece_starts[first] : self._edited_piece_starts[last + 1]
            ]
            new_text = new_text.removeprefix(self._outside_texts.get((first, False), ""))
            new_text = new_text.removesuffix(self._outside_texts.get((last, True), ""))
            yield from update_choice(choice, old_text, new_text)

    def _find_choice_edge(self, choice: XmlElement, index: int, step: int) -> int:
        """Return the index of the first (`step` -1) or last (`step` 1) piece of `choice`."""
        edge = index
        while 0 <= (index := index + step) < len(self._pieces):
            if (piece := self._pieces[index]).kind is not PieceKind.BREAK:
                if choice not in find_enclosing_choices(piece.parent):
                    break
                edge = index
        return edge


def _starts_sentence(previous_text: str, text: str) -> bool:
    """Return whether `text` is a passage of its own, which goes after a note on `previous_text`."""
    return text[:1] == "\n" or (
        text[:1] == " " and (PLACEHOLDER in text or bool(SENTENCE_END.search(previous_text[-3:])))
    )


def _get_halves_at(text: str, offset: int) -> tuple[str, str]:
    before = text[max(0, offset - MAX_CONTEXT_LENGTH) : offset]
    return get_word_halves(before, text[offset : offset + MAX_CONTEXT_LENGTH])


def _is_inside_word(text: str, offset: int) -> bool:
    return bool(text[offset - 1 : offset].strip() and text[offset : offset + 1].strip())


def _delete_hidden_spans(piece: TextPiece) -> list[Edit]:
    return [Edit(start, end, "") for start, end in piece.hidden_spans]
