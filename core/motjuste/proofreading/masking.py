"""Detection and masking of spans that are not prose: URLs, email addresses and Markdown code."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path

from motjuste.documents import Document
from motjuste.documents.markdown import find_non_prose_spans
from motjuste.documents.plain import MARKDOWN_SUFFIXES
from motjuste.text.edits import Span

# Each alternative matches only at the start of a run of non-spaces, which keeps the search linear.
_ADDRESS_PATTERN = re.compile(
    r"""(?<![^\s(\[<«"“'’])(?:
        (?:[a-z][a-z+]{1,10}://|www\.|mailto:|[a-z]:\\|[\w.+-]{1,64}@\w
        |(?:[a-z\d-]{1,63}\.){1,4}(?:com|org|net|edu|fr|be|ch|ca|eu|io)\b)
        (?:[^\s<>]*[^\s<>.,;:!?)\]*_»"”])?)""",
    re.IGNORECASE | re.VERBOSE,
)
_ADDRESS_MARKERS = ("://", "www.", "@", ":\\")
_DOMAIN_PATTERN = re.compile(r"\.[a-z]{2}")
_FENCE_MARKERS = ("```", "~~~")


def find_address_spans(text: str) -> list[Span]:
    """Return the spans of the URLs, email addresses and Windows paths in `text`."""
    if not (any(marker in text for marker in _ADDRESS_MARKERS) or _DOMAIN_PATTERN.search(text)):
        return []
    return [Span(*match.span()) for match in _ADDRESS_PATTERN.finditer(text)]


def is_markdown(document: Document) -> bool:
    """Return whether the name of `document` has a Markdown suffix."""
    return Path(document.name).suffix.lower() in MARKDOWN_SUFFIXES


def find_fence_lines(lines: Iterable[str]) -> list[str]:
    """Return the code fence lines, which determine whether the following lines are code."""
    return [line for line in lines if line.lstrip().startswith(_FENCE_MARKERS)]


def find_markup_spans(
    lines: Sequence[str], preceding_fences: Sequence[str] = ()
) -> dict[int, list[Span]]:
    """Return the spans of Markdown code and labels, keyed by index in `lines`.

    `preceding_fences` is the result of `find_fence_lines` for the lines above.
    """
    lines = [*preceding_fences, *lines]
    line_offsets = compute_line_offsets(lines)
    spans_by_line: dict[int, list[Span]] = {}
    for start, end in find_non_prose_spans("".join(lines)):
        index = bisect_right(line_offsets, start) - 1
        while line_offsets[index] < end:
            span = Span(
                max(0, start - line_offsets[index]),
                min(len(lines[index]), end - line_offsets[index]),
            )
            spans_by_line.setdefault(index - len(preceding_fences), []).append(span)
            index += 1
    return spans_by_line


def compute_line_offsets(lines: Iterable[str]) -> list[int]:
    """Return the offset of each line in the joined text, followed by its total length."""
    return list(accumulate(map(len, lines), initial=0))


def mask_spans(text: str, spans: Iterable[Span], mask_character: str = " ") -> str:
    """Replace each character in `spans` with `mask_character`. The spans may overlap."""
    parts, position = [], 0
    for start, end in sorted(spans):
        start = max(start, position)
        parts += [text[position:start], mask_character * (end - start)]
        position = max(position, end)
    return "".join([*parts, text[position:]])
