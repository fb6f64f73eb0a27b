"""Separate the notes from the text around them, since a note is not shown where it is anchored."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import groupby

from motjuste.documents.tei.content_model import OUT_OF_FLOW_ELEMENTS
from motjuste.documents.tei.reader import TeiReader
from motjuste.documents.text_projection import TextProjection
from motjuste.documents.xml_tree import XmlElement
from motjuste.documents.xml_tree.escaping import replace_illegal_characters
from motjuste.text.edits import Edit, Span, apply_edits

_FIRST_LINE = re.compile("(?:^|\n\n+)([^\n]+)")
_PARAGRAPH_END = re.compile(r"\n\n|\n?\Z")


def list_enclosing_notes(element: XmlElement) -> list[XmlElement]:
    """Return the notes, figures and running titles at or above `element`, innermost first."""
    return [e for e in element.get_ancestry() if e.name in OUT_OF_FLOW_ELEMENTS]


def remove_unchanged_notes(projection: TextProjection, edited_text: str) -> tuple[set[str], str]:
    """Return the texts of the notes that are whole in `edited_text`, and that text without them."""
    counts = Counter(_get_note_texts(projection).values())
    old, new = (list(_find_paragraphs(text, counts)) for text in (projection.text, edited_text))
    old_counts, new_counts = (Counter(text for text, _ in matches) for matches in (old, new))
    texts = {text for text in counts if counts[text] == old_counts[text] == new_counts[text]}
    deletions = [Edit(*span, "") for text, span in new if text in texts]
    return texts, apply_edits(edited_text, deletions).lstrip("\n") if texts else edited_text


def project_without_notes(
    root: XmlElement, projection: TextProjection, note_texts: Collection[str]
) -> TextProjection:
    """Return the `projection` of `root` without the notes whose text is in `note_texts`."""
    if not note_texts:
        return projection
    notes = {note for note, text in _get_note_texts(projection).items() if text in note_texts}
    return TeiReader(root, notes).projection


def find_misread_line(saved: TextProjection, edited_text: str) -> str | None:
    """Return the first line of `edited_text` that has other words in `saved`, or None.

    The whitespace between two words may differ, and so may the position of a note's lines.
    """
    if saved.text == edited_text:
        return None
    saved_lines, lines = map(_split_lines, (saved.text, replace_illegal_characters(edited_text)))
    if " ".join(saved_lines) == " ".join(lines):
        return None
    saved_counts, counts = Counter(saved_lines), Counter(lines)
    note_lines = _split_lines("\n".join(_get_note_texts(saved).values()))
    skipped_lines = {line for line in note_lines if saved_counts[line] == counts[line]}
    rest = "".join(f"{line} " for line in saved_lines if line not in skipped_lines)
    position = 0
    for line in lines:
        if line not in skipped_lines:
            if not rest.startswith(f"{line} ", position):
                return line
            position += len(line) + 1
    return rest[position:] or None


def _split_lines(text: str) -> list[str]:
    return [" ".join(words) for line in text.split("\n") if (words := line.split())]


def _get_note_texts(projection: TextProjection) -> dict[XmlElement, str]:
    """Return the text of each outermost note."""
    find_note = cache(lambda element: next(reversed(list_enclosing_notes(element)), None))
    return {
        note: "".join(piece.text for piece in pieces).lstrip("\n")
        for note, pieces in groupby(projection.pieces, lambda piece: find_note(piece.parent))
        if note
    }


def _find_paragraphs(text: str, passages: Iterable[str]) -> Iterator[tuple[str, Span]]:
    """Yield each of `passages` that is whole paragraphs of `text`, with the newlines before it."""
    passages_by_first_line = defaultdict(list)
    for passage in sorted(passages, key=len, reverse=True):
        passages_by_first_line[passage.partition("\n")[0]].append(passage)
    position = 0
    while passages_by_first_line and (match := _FIRST_LINE.search(text, position)):
        start, position = match.span(1)
        for passage in passages_by_first_line.get(match[1], ()):
            if text.startswith(passage, start) and _PARAGRAPH_END.match(text, start + len(passage)):
                position = start + len(passage)
                yield passage, Span(match.start(), position)
                break
