"""The headings of a text that has no paragraph styles, and the lines that each one covers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from motjuste.proofreading.masking import find_fence_lines

MAX_TITLE_LENGTH = 120
_MARKDOWN_HEADING_PATTERN = re.compile(r" {0,3}(#{1,6})[ \t]+\S")
_SETEXT_LEVEL_BY_CHARACTER = {"=": 1, "-": 2}
_CARDINAL = "un|deux|trois|quatre|cinq|six|sept|huit|neuf|dix"
_ORDINAL = r"(?:premi[eè]re?|seconde?|derni[eè]re?|[a-z-]+i[eè]me)"
_NUMBER = rf"(?:\d{{1,3}}|[IVXLC]+|(?i:{_ORDINAL}|{_CARDINAL}))"
# After its number, a heading ends or has a title: "Chapitre 2 et suivants" is prose.
_TITLE = r"(?:[\s.:—–-]*$|[\s.:—–-]+[A-ZÀ-ÝŒ«].*(?<![,;])$)"
_PART, _CHAPTER = "(?i:partie|livre|tome|acte)", "(?i:chapitre|scène)"
# The index of a pattern, plus 1, is its heading level.
_PLAIN_HEADING_PATTERNS = (
    re.compile(rf"(?:{_PART}\s+{_NUMBER}|(?i:{_ORDINAL})\s+{_PART}){_TITLE}"),
    re.compile(
        rf"""(?:{_CHAPTER}\s+{_NUMBER}|(?i:{_ORDINAL})\s+{_CHAPTER}
            |(?i:prologue|[ée]pilogue|préface|avant-propos)){_TITLE}
        |[—–\s-]*(?:\d{{1,3}}|[IVXL]+)[.—–\s-]*$
        |[IVXL]+\s*(?:\.|--|[—–])\s+[A-ZÀ-ÝŒ«].*(?<![,;.])$""",
        re.VERBOSE,
    ),
)


class Heading(NamedTuple):
    """A heading on the zero-based line `line_index`. Level 1 is the outermost."""

    line_index: int
    level: int
    title: str

    @classmethod
    def from_line(cls, line_index: int, level: int, line: str) -> "Heading":
        """Create a heading whose title is `line`, shortened and without Markdown's markers."""
        return cls(line_index, level, " ".join(line[:MAX_TITLE_LENGTH].split()).strip("# "))


def iterate_plain_levels(lines: Iterable[str]) -> Iterator[int]:
    """Yield each line's heading level, or 0, from its wording: "Chapitre 3", "IV"."""
    for line in lines:
        title = line.strip() if len(line) <= MAX_TITLE_LENGTH else ""
        patterns = enumerate(_PLAIN_HEADING_PATTERNS if title and not title[0].islower() else (), 1)
        yield next((level for level, pattern in patterns if pattern.match(title)), 0)


def iterate_markdown_levels(lines: Sequence[str]) -> Iterator[int]:
    """Yield each line's heading level, or 0, outside fenced code."""
    is_code, starts_block = False, True
    for index, line in enumerate(lines):
        is_code ^= bool(find_fence_lines([line]))
        underline = lines[index + 1].strip() if index + 1 < len(lines) else ""
        if is_code:
            yield 0
        elif match := _MARKDOWN_HEADING_PATTERN.match(line):
            yield len(match[1])
        elif (
            starts_block and line[:1].isalnum() and underline and not underline.strip(underline[0])
        ):
            yield _SETEXT_LEVEL_BY_CHARACTER.get(underline[0], 0)
        else:
            yield 0
        starts_block = line.isspace()


def get_section_lines(headings: Sequence[Heading], index: int) -> slice:
    """Return the lines of `headings[index]`, up to the next heading that is not nested in it."""
    start, level, _ = headings[index]
    stop = next((other.line_index for other in headings[index + 1 :] if other.level <= level), None)
    return slice(start, stop)
