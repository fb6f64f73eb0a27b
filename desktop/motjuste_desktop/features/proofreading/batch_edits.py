"""Application of many edits as one undo step, without blocking the event loop."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QEventLoop
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from motjuste.text.edits import Edit, apply_edits
from motjuste_desktop.editor.text_editor import TextEditor
from motjuste_desktop.editor.text_range import TextRange

# The text between two edits of a batch is reprocessed with them, so its length is limited too.
_MAX_BATCH_EDIT_COUNT, _MAX_BATCH_LENGTH = 100, 20_000


def _split_into_batches(edits: Iterable[Edit]) -> Iterator[list[Edit]]:
    batch: list[Edit] = []
    for edit in edits:
        if batch and (
            len(batch) == _MAX_BATCH_EDIT_COUNT or edit.end - batch[0].start > _MAX_BATCH_LENGTH
        ):
            yield batch
            batch = []
        batch.append(edit)
    if batch:
        yield batch


def apply_edits_in_batches(editor: TextEditor, edits: Iterable[Edit]) -> int:
    """Apply `edits` as one undo step, and return the number applied.

    `edits` are sorted, with offsets in the whole text. User input is deferred until the end.
    """
    document, content = editor.current_document, editor.document()
    text, undo_cursor = document.text, QTextCursor(content)
    offset = position = applied_count = 0
    for batch in _split_into_batches(edits):
        text_range = TextRange(content, position, text[offset : batch[-1].end])
        relative_edits = [edit.shift_by(-offset) for edit in batch]
        edited_text = apply_edits(text_range.text, relative_edits)
        undo_cursor.setPosition(text_range.to_position(relative_edits[0].start))
        if applied_count:
            undo_cursor.joinPreviousEditBlock()
        else:
            undo_cursor.beginEditBlock()
        text_range.apply_edits(relative_edits)
        undo_cursor.endEditBlock()
        offset, applied_count = batch[-1].end, applied_count + len(batch)
        position = TextRange(content, position, edited_text).to_position(len(edited_text))
        version = document.version
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        # A timer may have reloaded the file.
        if document is not editor.current_document or document.version != version:
            break
    return applied_count
