"""Tell a plain text whose lines are paragraphs from one with wrapped lines or blank lines."""

from itertools import pairwise

_SAMPLE_LENGTH = 100_000
_MAX_WRAPPED_LINE_LENGTH = 100
_SENTENCE_ENDS = tuple('.!?…:»”"')


def has_one_line_paragraphs(text: str) -> bool:
    """Return whether most lines of `text` end a paragraph with no blank line after it.

    The result is true for a text of at most one line, in which Enter will make such paragraphs.
    """
    lines = [line.strip() for line in text[:_SAMPLE_LENGTH].strip().split("\n")]
    paragraph_ends = [
        bool(next_line) and (len(line) > _MAX_WRAPPED_LINE_LENGTH or line.endswith(_SENTENCE_ENDS))
        for line, next_line in pairwise(lines)
        if line
    ]
    return 2 * sum(paragraph_ends) >= len(paragraph_ends)
