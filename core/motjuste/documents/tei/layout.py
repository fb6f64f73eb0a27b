"""Convert the text nodes of indented XML into lines and paragraphs."""

import re
from collections.abc import Callable

from motjuste.documents.tei.hyphenation import (
    HYPHENS,
    MAX_CONTEXT_LENGTH,
    get_word_halves,
    is_compound,
)
from motjuste.documents.text_projection import PieceKind, TextPiece
from motjuste.documents.xml_tree import XmlElement, XmlText

LINE_SEPARATOR, PARAGRAPH_SEPARATOR = "\n", "\n\n"
_BREAK_MARKS = ("-", "¬", "\u00ad", "\u2010", "⸗")
_WHITESPACE = " \t\r\n"
_WORDS_OR_WHITESPACE = re.compile(r"[^ \t\r\n]++(?: [^ \t\r\n]++)*+|[ \t\r\n]++")


def remove_indentation(text: str) -> str:
    """Replace each whitespace run that contains a newline with a single newline."""
    return re.sub(f"[{_WHITESPACE}]+", lambda run: "\n" if "\n" in run[0] else run[0], text)


class TeiLayoutBuilder:
    """Build the pieces of a TEI projection from text nodes and breaks, in document order.

    Spaces and breaks are pending until the next word, because a later break or join can cancel
    them.
    """

    def __init__(self) -> None:
        self._pieces: list[TextPiece] = []
        self._pending_spaces: list[TextPiece] = []
        self._pending_separator = ""
        self._pending_breaks: list[XmlElement] = []
        self._pending_joins: list[XmlElement] = []
        self._joined_indices: list[int] = []
        self._deferred_callbacks: list[Callable[[], None]] = []

    @property
    def ends_with_letter(self) -> bool:
        """Whether the current paragraph has text, and that text ends with a letter."""
        is_open = bool(self._pieces) and self._pending_separator != PARAGRAPH_SEPARATOR
        return is_open and self._pieces[-1].text[-1:].isalpha()

    def add_text(self, node: XmlText, parent: XmlElement, is_protected: bool) -> None:
        """Add the words and whitespace of the text `node`."""
        if node.is_reference:
            text = remove_indentation(node.characters).replace("\n", " ")
            kind = PieceKind.ENTITY if text.strip(_WHITESPACE) else PieceKind.SPACE
            self._add_piece(TextPiece(kind, text, node.start, node.end, parent, is_protected))
            return
        end = node.start
        for text in _WORDS_OR_WHITESPACE.findall(node.characters):
            kind = PieceKind.SPACE if text[0] in _WHITESPACE else PieceKind.VERBATIM
            self._add_piece(
                TextPiece(
                    kind, text, end, end := end + len(text), parent, is_protected, node.is_cdata
                )
            )

    def add_break(self, separator: str, element: XmlElement) -> None:
        """Add the line or paragraph break that `element` implies. The longest one applies."""
        self._pending_separator = max(self._pending_separator, separator)
        self._pending_breaks.append(element)

    def add_word_join(self, element: XmlElement) -> None:
        """Continue the current word across `element`, ignoring adjacent spaces and breaks."""
        self._pending_joins.append(element)

    def defer_to_paragraph_end(self, callback: Callable[[], None]) -> None:
        """Run `callback`, which adds the text of a note, after the current paragraph."""
        self._deferred_callbacks.append(callback)

    def build_pieces(self) -> list[TextPiece]:
        """Add the deferred notes, hide the line-break hyphens and return the pieces."""
        self._run_deferred_callbacks()
        # Whether a hyphen is hidden depends on the text that follows it.
        for index in self._joined_indices:
            if not self._has_compound_hyphen(index):
                self._pieces[index].hidden_spans = self._hide_break_mark(index - 1)
        return [piece for piece in self._pieces if piece.text]

    def _add_piece(self, piece: TextPiece) -> None:
        if piece.kind is PieceKind.SPACE:
            self._pending_spaces.append(piece)
            return
        if self._pending_separator == PARAGRAPH_SEPARATOR and not self._pending_joins:
            self._run_deferred_callbacks()
        if not self._pieces:
            pass
        elif self._pending_joins:
            piece.break_elements = tuple(self._pending_joins)
            self._joined_indices.append(len(self._pieces))
        elif self._pending_separator:
            break_piece = TextPiece(
                PieceKind.BREAK, self._pending_separator, piece.start, piece.start, piece.parent
            )
            break_piece.break_elements, break_piece.hidden_spans = (
                tuple(self._pending_breaks),
                _get_source_spans(self._pending_spaces),
            )
            self._pieces.append(break_piece)
        elif self._pending_spaces:
            space = self._pending_spaces[0]
            space.text, space.hidden_spans = " ", _get_source_spans(self._pending_spaces[1:])
            self._pieces.append(space)
        self._pieces.append(piece)
        self._clear_pending()

    def _clear_pending(self) -> None:
        self._pending_spaces, self._pending_separator, self._pending_breaks, self._pending_joins = (
            [],
            "",
            [],
            [],
        )

    def _has_compound_hyphen(self, index: int) -> bool:
        """Return whether a hyphen that belongs to the word precedes the piece at `index`."""
        if not self._pieces[index - 1].text.endswith(HYPHENS):
            return False
        before = "".join(p.text for p in self._pieces[max(0, index - MAX_CONTEXT_LENGTH) : index])
        after = "".join(p.text for p in self._pieces[index : index + MAX_CONTEXT_LENGTH])
        return is_compound(*get_word_halves(before[:-1], after))

    def _hide_break_mark(self, index: int) -> tuple[tuple[int, int], ...]:
        """Remove a trailing break mark from the piece at `index`, and return its source span."""
        piece = self._pieces[index]
        if piece.text in _BREAK_MARKS:
            if index == 0 or self._pieces[index - 1].kind in (PieceKind.SPACE, PieceKind.BREAK):
                return ()
            piece.text = ""
            return _get_source_spans([piece])
        if piece.kind is PieceKind.VERBATIM and piece.text.endswith(_BREAK_MARKS):
            piece.text, piece.end = piece.text[:-1], piece.end - 1
            return ((piece.end, piece.end + 1),)
        return ()

    def _run_deferred_callbacks(self) -> None:
        callbacks, self._deferred_callbacks = self._deferred_callbacks, []
        for callback in callbacks:
            self._clear_pending()
            self._pending_separator = PARAGRAPH_SEPARATOR
            callback()
            self._run_deferred_callbacks()
            self._clear_pending()
            self._pending_separator = PARAGRAPH_SEPARATOR


def _get_source_spans(pieces: list[TextPiece]) -> tuple[tuple[int, int], ...]:
    return tuple([(piece.start, piece.end) for piece in pieces])
