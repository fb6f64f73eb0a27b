"""Apply the edits of a substitute to a Writer paragraph."""

from __future__ import annotations

from typing import Any, Sequence

from com.sun.star.uno import RuntimeException

from motjuste_libreoffice.engine_client import JsonObject
from motjuste_libreoffice.paragraph import ParagraphSnapshot, Segment
from motjuste_libreoffice.protection import is_protected
from motjuste_libreoffice.target import WriterTarget

# Writer does not extend these attributes over text inserted at their end.
_NON_EXPANDING_PROPERTIES = ("HyperLinkURL", "HyperLinkTarget", "HyperLinkName", "CharStyleName")


class ReplacementRejectedError(Exception):
    """The document was left unchanged. The message says why."""


def apply_edits(target: WriterTarget, edits: Sequence[JsonObject], undo_title: str) -> None:
    """Apply `edits` to the paragraph of `target` as one undo step.

    Raises:
        ReplacementRejectedError: The paragraph is protected, or has changed since it was read.
    """
    document, paragraph = target.document, target.snapshot.paragraph
    try:
        snapshot = ParagraphSnapshot(paragraph)
    except RuntimeException:  # The paragraph was deleted.
        snapshot = None
    if snapshot is None or snapshot.text != target.snapshot.text:
        raise ReplacementRejectedError("The paragraph has changed, so nothing was replaced.")
    is_editable = all(snapshot.is_editable(edit["start"], edit["end"]) for edit in edits)
    if not is_editable or is_protected(document, paragraph):
        raise ReplacementRejectedError("This text is protected.")

    undo_manager = document.getUndoManager()
    undo_manager.enterUndoContext(undo_title)
    try:
        # From the last to the first, so that the offsets of the remaining edits stay valid.
        for edit in sorted(edits, key=lambda edit: (edit["start"], edit["end"]), reverse=True):
            _apply_edit(snapshot, edit, document.RecordChanges)
    finally:
        undo_manager.leaveUndoContext()


def _apply_edit(snapshot: ParagraphSnapshot, edit: JsonObject, is_tracked: bool) -> None:
    """Edit each segment separately, which preserves the note calls and anchors between them."""
    segments = snapshot.find_segments(edit["start"], edit["end"])
    for segment in reversed(segments):
        start, end = max(edit["start"], segment.start), min(edit["end"], segment.end)
        new_text = edit["text"] if segment is segments[0] else ""
        _replace_span(segment, start, end, new_text, is_tracked)


def _replace_span(segment: Segment, start: int, end: int, new_text: str, is_tracked: bool) -> None:
    """Insert `new_text`, then delete `start`:`end`: `setString` alone loses the formatting."""
    # Text inserted inside the old word stays within its bookmarks and links. A tracked insertion
    # goes after the word instead, so that the deletion is a single change.
    offset = end if is_tracked else min(start + 1, end)
    if new_text:
        position = segment.create_cursor(offset, offset)
        position.getText().insertString(position, new_text, False)
        if start < offset == end:
            _copy_properties(
                segment.create_cursor(start, end), segment.create_cursor(end, end + len(new_text))
            )
    for old_start, old_end in ((offset + len(new_text), end + len(new_text)), (start, offset)):
        if old_start < old_end:
            segment.create_cursor(old_start, old_end).setString("")


def _copy_properties(source_cursor: Any, destination_cursor: Any) -> None:
    for name in _NON_EXPANDING_PROPERTIES:
        value = source_cursor.getPropertyValue(name)
        if value and value != destination_cursor.getPropertyValue(name):
            destination_cursor.setPropertyValue(name, value)
