"""Sections: the parts of a text between two boundaries, such as a cell or a note."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from rapidfuzz.distance import Indel, LCSseq

from motjuste.documents.document import BOUNDARY
from motjuste.text.edits import Span


def remove_sections(text: str, indices: Collection[int]) -> str:
    """Return `text` without the sections at `indices` and their boundaries."""
    if not indices:
        return text
    sections = enumerate(text.split(BOUNDARY))
    return BOUNDARY.join(section for index, section in sections if index not in indices)


def get_section_spans(text: str, indices: Sequence[int]) -> list[Span]:
    """Return the span in `text` of each section at `indices`."""
    if not indices:
        return []
    starts = [0, *accumulate(len(section) + 1 for section in text.split(BOUNDARY))]
    return [Span(starts[index], starts[index + 1] - 1) for index in indices]


def find_surplus_sections(saved: Sequence[str], edited: Sequence[str]) -> list[int]:
    """Return the indices in `edited` of the `len(edited) - len(saved)` sections that `saved` lacks.

    Of the sections with no exact match, those least similar to a changed one are chosen.
    """
    operations = Indel.editops(saved, edited)
    changed = [saved[item.src_pos] for item in operations if item.tag == "delete"]
    unmatched = [item.dest_pos for item in operations if item.tag == "insert"]

    def get_best_similarity(index: int) -> tuple[float, int]:
        """Return the highest preserved fraction of a changed section, and the negated distance."""
        section = edited[index]
        scores = (
            (LCSseq.similarity(section, item) / max(1, len(item)), -Indel.distance(section, item))
            for item in changed
        )
        return max(scores, default=(0, 0))

    return sorted(sorted(unmatched, key=get_best_similarity)[: len(edited) - len(saved)])
