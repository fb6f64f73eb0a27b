"""Find the target word at a cursor. Qt's word boundaries are wrong for "l’eau" and "dit-il"."""

from PySide6.QtGui import QTextCursor

from motjuste.text.edits import Span
from motjuste.text.words import find_word_at, iter_token_spans
from motjuste_desktop.editor.text_range import TextRange

# A longer selection is there to be moved or deleted, not replaced by a synonym.
_MAX_SELECTION_LENGTH = 60
_MAX_WORD_COUNT = 6


def select_target_word(cursor: QTextCursor) -> QTextCursor | None:
    """Select the word at a caret, or extend a short selection to whole words; else None."""
    if cursor.selectionEnd() - cursor.selectionStart() > _MAX_SELECTION_LENGTH:
        return None
    text_range = TextRange.around_selection(cursor)
    text = text_range.text
    start, end = text_range.to_span(cursor)
    if start == end:
        word = find_word_at(text, start)
        return word and text_range.select_span(word)
    selected = text[start:end]
    words = [
        token
        for token in iter_token_spans(selected)
        if any(map(str.isalnum, selected[slice(*token)]))
    ]
    if not 0 < len(words) <= _MAX_WORD_COUNT:
        return None
    first_word, last_word = (
        find_word_at(text, start + word.start) for word in (words[0], words[-1])
    )
    return (
        first_word and last_word and text_range.select_span(Span(first_word.start, last_word.end))
    )
