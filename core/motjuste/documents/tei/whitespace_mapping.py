"""Map offsets between a text and its projection once saved as TEI, which may differ from it."""

import re
from bisect import bisect_left
from functools import cache, cached_property

from motjuste.text.diff import OffsetMapper
from motjuste.text.edits import Span
from motjuste.text.span_mapping import SpanMapper

_VISIBLE_CHARACTER = re.compile(r"[^\s\x00-\x1f\u2400-\u241f]")


class ReorderingMapper(OffsetMapper):
    """Also map the spans of a moved paragraph: once saved, a note follows its moved anchor."""

    def map_span(self, start: int, end: int) -> Span | None:
        """Return the new span of old[start:end], or None if it was edited."""
        return super().map_span(start, end) or self._span_mapper.map_span(start, end)

    @cached_property
    def _span_mapper(self) -> SpanMapper:
        return SpanMapper(self._old_text, self._new_text)


class WhitespaceInsensitiveMapper:
    """Map spans between two texts, ignoring whitespace and control characters.

    Control pictures are ignored too, because they replace control characters in XML.
    """

    def __init__(self, old_text: str, new_text: str) -> None:
        self._offset_mapper = None
        self.is_identity = old_text == new_text
        self._get_span_mapper = cache(lambda: SpanMapper(old_text, new_text))
        if not self.is_identity:
            self._old_offsets = [match.start() for match in _VISIBLE_CHARACTER.finditer(old_text)]
            self._new_offsets = [match.start() for match in _VISIBLE_CHARACTER.finditer(new_text)]
            self._offset_mapper = OffsetMapper(
                "".join(_VISIBLE_CHARACTER.findall(old_text)),
                "".join(_VISIBLE_CHARACTER.findall(new_text)),
            )

    def map_span(self, start: int, end: int) -> Span | None:
        """Return the span in the new text of old_text[start:end], stripped, or None."""
        if self._offset_mapper is None:
            return Span(start, end)
        start_index, end_index = (
            bisect_left(self._old_offsets, start),
            bisect_left(self._old_offsets, end),
        )
        if start_index == end_index:
            return None
        if span := self._offset_mapper.map_span(start_index, end_index):
            return Span(self._new_offsets[span.start], self._new_offsets[span.end - 1] + 1)
        # Once saved, a note follows its moved anchor.
        return self._get_span_mapper().map_span(start, end)
