"""Detect Writer's write protection, which the UNO text API does not enforce."""

from __future__ import annotations

from typing import Any


def is_protected(document: Any, paragraph: Any) -> bool:
    """Return whether Writer would reject typing in `paragraph`."""
    if document.isReadonly():
        return True
    settings = document.createInstance("com.sun.star.document.Settings")
    return settings.ProtectForm or _is_range_protected(paragraph.getStart())


def _is_range_protected(text_range: Any) -> bool:
    container = text_range.getText()
    cursor = container.createTextCursorByRange(text_range)
    section = cursor.TextSection
    while section:
        if section.IsProtected:
            return True
        section = section.getParentSection()
    if cursor.Cell and cursor.Cell.IsProtected:
        return True
    if cursor.TextFrame and cursor.TextFrame.ContentProtected:
        return True
    # A note or a frame inherits the protection of its anchor. A page anchor is not a range.
    anchored_content = cursor.TextFrame or container
    anchor = anchored_content.getAnchor() if hasattr(anchored_content, "getAnchor") else None
    return bool(anchor and anchor.getText() and _is_range_protected(anchor.getStart()))
