"""Read a Writer paragraph as plain text, and map offsets in that text to UNO ranges."""

from __future__ import annotations

from typing import Any, Iterator, NamedTuple

# These portions enumerate portions of their own. The value is the property that holds them.
_NESTED_CONTENT_PROPERTIES = {
    "InContentMetadata": "InContentMetadata",
    "ContentControl": "ContentControl",
}
# The count of `goRight` is a 16-bit integer.
_MAX_STEP_COUNT = 32_767


class Segment(NamedTuple):
    """A visible text portion, which starts at `start` in its paragraph's plain text."""

    start: int
    text: str
    is_editable: bool
    portion: Any

    @property
    def end(self) -> int:
        """The offset that follows the segment."""
        return self.start + len(self.text)

    def create_cursor(self, start: int, end: int) -> Any:
        """Return a text cursor over the paragraph offsets `start`:`end`, both in this segment."""
        cursor = self.portion.getText().createTextCursorByRange(self.portion.getStart())
        _extend_selection(cursor, start - self.start)
        cursor.collapseToEnd()
        _extend_selection(cursor, end - start)
        return cursor


def _extend_selection(cursor: Any, length: int) -> None:
    """Extend a collapsed `cursor` over `length` code points.

    The selected string is measured, so the result does not depend on the unit of `goRight`.
    """
    while (missing_length := length - len(cursor.getString())) > 0:
        if not cursor.goRight(min(missing_length, _MAX_STEP_COUNT), True):
            raise ValueError(f"Cannot select {length} characters: the text ends before that.")


def iterate_elements(container: Any) -> Iterator[Any]:
    """Yield the elements of a UNO `XEnumerationAccess`."""
    enumeration = container.createEnumeration()
    while enumeration.hasMoreElements():
        yield enumeration.nextElement()


def _iterate_portions(container: Any) -> Iterator[tuple[str, Any]]:
    """Yield the type and the object of each portion, with nested portions flattened."""
    for portion in iterate_elements(container):
        portion_type = portion.TextPortionType
        if portion_type in _NESTED_CONTENT_PROPERTIES:
            yield from _iterate_portions(getattr(portion, _NESTED_CONTENT_PROPERTIES[portion_type]))
        else:
            yield portion_type, portion


def _read_segments(paragraph: Any) -> list[Segment]:
    segments = []
    offset, is_deleted, fieldmark_depth = 0, False, 0
    for portion_type, portion in _iterate_portions(paragraph):
        if portion_type == "Redline" and portion.RedlineType == "Delete":
            is_deleted = portion.IsStart
        elif portion_type == "TextFieldStart":
            fieldmark_depth += 1
        elif portion_type == "TextFieldEnd":
            fieldmark_depth = max(0, fieldmark_depth - 1)
        elif portion_type in ("Text", "TextField") and not (is_deleted or portion.CharHidden):
            text = portion.getString()
            if text:
                is_editable = portion_type == "Text" and not fieldmark_depth
                segments.append(Segment(offset, text, is_editable, portion))
                offset += len(text)
    return segments


class ParagraphSnapshot:
    """The text of a paragraph as a reader sees it, with offsets in code points.

    Note calls, comments, anchors, hidden text and tracked deletions are omitted. A field
    contributes its displayed text, which is not editable.
    """

    def __init__(self, paragraph: Any) -> None:
        self.paragraph = paragraph
        self.segments = _read_segments(paragraph)
        self.text = "".join(segment.text for segment in self.segments)

    def find_offset(self, position: Any) -> int:
        """Return the offset of `position`, a collapsed text range in this paragraph."""
        container = self.paragraph.getText()
        for segment in self.segments:
            # A comparison gives 1 if its first argument comes first.
            if container.compareRegionStarts(position, segment.portion.getStart()) >= 0:
                return segment.start
            if container.compareRegionStarts(position, segment.portion.getEnd()) > 0:
                cursor = container.createTextCursorByRange(segment.portion.getStart())
                cursor.gotoRange(position, True)
                return min(segment.start + len(cursor.getString()), segment.end)
        return len(self.text)

    def find_segments(self, start: int, end: int) -> list[Segment]:
        """Return the segments that an edit of `start`:`end` changes.

        An insertion belongs to the editable segment before it, or else to the one after it.
        """
        if start < end:
            return [each for each in self.segments if each.start < end and start < each.end]
        adjacent = [each for each in self.segments if each.start <= start <= each.end]
        return sorted(adjacent, key=lambda segment: not segment.is_editable)[:1]

    def is_editable(self, start: int, end: int) -> bool:
        """Return whether an edit of `start`:`end` leaves every field intact."""
        return all(segment.is_editable for segment in self.find_segments(start, end))
