"""The page, number and reference of a line, and those of plain text."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_PLAIN_BREAK = re.compile("[\n\f\u2028\u2029]")


class LineStart(NamedTuple):
    """A line that begins at text[start]. `number` restarts on each page.

    The other fields are empty unless the document gives them. `division` is like "2.3", and ends
    with the verse number if `is_numbered_verse`. `label` is the line's own number, from <lb n>.
    """

    start: int
    page: str
    number: int
    division: str = ""
    is_numbered_verse: bool = False
    label: str = ""
    speaker: str = ""

    @property
    def has_own_reference(self) -> bool:
        """Whether the document gives more than a count of lines."""
        return bool(self.page or self.division or self.label)

    @property
    def reference(self) -> str:
        """The citation of this line: "2.3.412" for a verse, or else like "4, p. 12, l. 5"."""
        if self.is_numbered_verse or (self.division and not (self.page or self.label)):
            return self.division
        parts = self.division, self.page and f"p. {self.page}", f"l. {self.label or self.number}"
        return ", ".join(filter(None, parts))


def find_line(lines: Sequence[LineStart], offset: int) -> LineStart:
    """Return the one of `lines` that contains `offset`, or a line numbered 0."""
    index = bisect_right(lines, offset, key=lambda line: line.start)
    return lines[index - 1] if index else LineStart(0, "", 0)


def iterate_plain_lines(text: str) -> Iterator[LineStart]:
    """Yield the start of each line, blank lines included. A form feed starts a page."""
    page, line_number = int("\f" in text), 1
    yield LineStart(0, str(page or ""), line_number)
    for match in _PLAIN_BREAK.finditer(text):
        page, line_number = (page + 1, 1) if match[0] == "\f" else (page, line_number + 1)
        yield LineStart(match.end(), str(page or ""), line_number)
