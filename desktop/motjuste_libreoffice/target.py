"""The word or expression selected in Writer, with the context that the engine needs."""

from __future__ import annotations

from itertools import islice
from typing import Any

from motjuste_libreoffice.engine_client import JsonObject
from motjuste_libreoffice.paragraph import ParagraphSnapshot, iterate_elements

# French, Middle French, and "no language", which editors set to silence the spell checker.
_FRENCH_LANGUAGE_CODES = ("fr", "frm", "zxx")
_MAX_SAMPLE_PARAGRAPH_COUNT = 60
_MAX_SAMPLE_LENGTH = 4000


class WriterTarget:
    """The selection of a Writer view, as offsets in a snapshot of its paragraph."""

    def __init__(self, controller: Any, selection: Any) -> None:
        self.controller = controller
        self.document = controller.getModel()
        cursor = selection.getText().createTextCursorByRange(selection.getStart())
        self.is_french = cursor.CharLocale.Language in _FRENCH_LANGUAGE_CODES
        self.snapshot = ParagraphSnapshot(cursor.TextParagraph)
        self.start = self.snapshot.find_offset(selection.getStart())
        self.end = self.snapshot.find_offset(selection.getEnd())

    def build_request(self) -> JsonObject:
        """Return the engine request for this target."""
        return {
            "text": self.snapshot.text,
            "start": self.start,
            "end": self.end,
            "document_sample": _read_sample(self.document),
        }

    def filter_substitutes(self, reply: JsonObject) -> list[JsonObject]:
        """Return the substitutes of `reply` whose edits leave the paragraph's fields intact."""
        return [
            substitute
            for substitute in reply.get("substitutes", ())
            if all(self.snapshot.is_editable(e["start"], e["end"]) for e in substitute["edits"])
        ]


def find_target(controller: Any) -> WriterTarget | None:
    """Return the target of a view, or None unless its selection is one range of text."""
    selection = controller.getSelection()
    if not selection or not selection.supportsService("com.sun.star.text.TextRanges"):
        return None
    text_ranges = [selection.getByIndex(index) for index in range(selection.getCount())]
    # After a search or a Ctrl+click, the selection also holds an empty range for the caret.
    text_ranges = [each for each in text_ranges if each.getString()] or text_ranges
    if len(text_ranges) != 1 or "\n" in text_ranges[0].getString():
        return None
    return WriterTarget(controller, text_ranges[0])


def get_empty_list_reason(reply: JsonObject) -> str:
    """Return the message that explains why no substitute of `reply` is listed."""
    return reply.get("error") or reply.get("reason") or "This text is protected."


def _read_sample(document: Any) -> str:
    """Return the first paragraphs, from which the engine detects the period and the spelling."""
    sample = ""
    for element in islice(iterate_elements(document.getText()), _MAX_SAMPLE_PARAGRAPH_COUNT):
        if len(sample) >= _MAX_SAMPLE_LENGTH:
            break
        if element.supportsService("com.sun.star.text.Paragraph"):
            sample += element.getString() + "\n"
    return sample[:_MAX_SAMPLE_LENGTH]
