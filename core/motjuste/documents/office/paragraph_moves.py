"""Move cut-and-pasted paragraphs as a whole, with their formatting, notes and images.

The text is first saved with the paragraphs in their old order. Their markup is then moved.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from motjuste.documents.document import BOUNDARY, split_lines
from motjuste.documents.office.reader import OfficeReader
from motjuste.documents.xml_tree import XmlFile
from motjuste.text.edits import Edit

# A paragraph is identified by its whole text or, if it was also edited, by its start or its end.
_KEY_SLICES = (slice(None), slice(30), slice(-30, None))
_MIN_SIMILARITY = 0.6
_COMPARED_EDGE_LENGTH = 2000


class ParagraphMove(NamedTuple):
    """Paragraphs that move between two others, or to an edge. Indices are in the old order."""

    paragraph_indices: list[int]
    previous_index: int | None
    next_index: int | None


def detect_moves(reader: OfficeReader, new_text: str) -> tuple[str, list[ParagraphMove]]:
    """Return `new_text` with its paragraphs in their old order, and the moves that restore it."""
    sections: list[str] = []
    moves: list[ParagraphMove] = []
    old_first_index = new_first_index = 0
    pairs = zip(reader.projection.text.split(BOUNDARY), new_text.split(BOUNDARY), strict=True)
    for section_index, (old_section, new_section) in enumerate(pairs):
        old_paragraphs, new_paragraphs = split_lines(old_section), split_lines(new_section)
        # An edit can add or remove a story, which renumbers the paragraphs after it.
        can_move = old_section != new_section and section_index < reader.first_story_section
        old_by_new_index = (
            _match_paragraphs(old_paragraphs, new_paragraphs, old_first_index) if can_move else {}
        )
        if moved_indices := _find_moved_indices(old_by_new_index):
            immovable_indices = {
                new_index
                for new_index in moved_indices
                if not reader.can_move(old_by_new_index[new_index])
            }
            for new_index in immovable_indices:
                del old_by_new_index[new_index]
            ranks, moved_indices = _compute_old_order_ranks(
                old_by_new_index, moved_indices - immovable_indices, len(new_paragraphs)
            )
            order = sorted(range(len(new_paragraphs)), key=ranks.__getitem__)
            old_positions = {
                new_index: new_first_index + position for position, new_index in enumerate(order)
            }
            moves += _group_moves(
                [old_positions[new_index] for new_index in range(len(new_paragraphs))],
                moved_indices.__contains__,
            )
            new_section = "\n".join(new_paragraphs[new_index] for new_index in order)
        sections.append(new_section)
        old_first_index, new_first_index = (
            old_first_index + len(old_paragraphs),
            new_first_index + len(new_paragraphs),
        )
    return BOUNDARY.join(sections), moves


def apply_moves(reader: OfficeReader, moves: list[ParagraphMove]) -> dict[str, bytes]:
    """Return the XML parts after `moves`; none if one would break a list, field or section."""
    edits: dict[XmlFile, list[Edit]] = defaultdict(list)
    for paragraph_indices, previous_index, next_index in moves:
        if next_index is not None and not reader.paragraph_extents[next_index].is_in_list:
            destination = reader.paragraph_extents[next_index].start
        elif previous_index is not None and reader.can_move(previous_index):
            destination = reader.paragraph_extents[previous_index].end
        else:
            return {}
        if not all(map(reader.can_move, paragraph_indices)):
            return {}
        for part, start, end, *_ in (
            reader.paragraph_extents[index] for index in paragraph_indices
        ):
            edits[part] += [
                Edit(start, end, ""),
                Edit(destination, destination, part.source[start:end]),
            ]
    return reader.update_parts_after_moves(
        {str(part.name): part.encode_with_edits(part_edits) for part, part_edits in edits.items()}
    )


def _match_paragraphs(
    old_paragraphs: list[str], new_paragraphs: list[str], first_index: int
) -> dict[int, int]:
    """Return the old index of each new paragraph that can be identified unambiguously."""
    old_by_new_index: dict[int, int] = {}
    unmatched_old, unmatched_new = (
        dict(enumerate(old_paragraphs, first_index)),
        dict(enumerate(new_paragraphs)),
    )
    for key_slice in _KEY_SLICES:
        old_index_by_key, new_index_by_key = (
            _index_unique_keys(unmatched_old, key_slice),
            _index_unique_keys(unmatched_new, key_slice),
        )
        for key, new_index in new_index_by_key.items():
            old_index = old_index_by_key.get(key)
            if old_index is not None and _are_similar(
                unmatched_old[old_index], unmatched_new[new_index]
            ):
                old_by_new_index[new_index] = old_index
                del unmatched_old[old_index], unmatched_new[new_index]
    return dict(sorted(old_by_new_index.items()))


def _are_similar(old_text: str, new_text: str) -> bool:
    # The comparison is quadratic, and a whole book may be one paragraph with line breaks.
    return (
        old_text == new_text
        or Indel.normalized_similarity(_get_edges(old_text), _get_edges(new_text))
        >= _MIN_SIMILARITY
    )


def _get_edges(paragraph: str) -> str:
    return (
        paragraph[:_COMPARED_EDGE_LENGTH]
        + paragraph[_COMPARED_EDGE_LENGTH:][-_COMPARED_EDGE_LENGTH:]
    )


def _index_unique_keys(paragraphs: dict[int, str], key_slice: slice) -> dict[str, int]:
    counts = Counter(text[key_slice] for text in paragraphs.values())
    return {
        text[key_slice]: index
        for index, text in paragraphs.items()
        if text.strip() and counts[text[key_slice]] == 1
    }


def _find_moved_indices(old_by_new_index: dict[int, int]) -> set[int]:
    new_indices, old_indices = list(old_by_new_index), list(old_by_new_index.values())
    blocks = Levenshtein.editops(
        old_indices, sorted(old_indices), score_hint=64
    ).as_matching_blocks()
    # Of two paragraphs that were swapped, the comparison may keep neither.
    unmoved_indices = [
        new_index for block in blocks for new_index in new_indices[block.a : block.a + block.size]
    ]
    return set(new_indices).difference(unmoved_indices or new_indices[:1])


def _compute_old_order_ranks(
    old_by_new_index: dict[int, int], moved_indices: set[int], paragraph_count: int
) -> tuple[list[int], set[int]]:
    """Return sort keys that restore the old order, and the indices of all moved paragraphs.

    Unmatched paragraphs, such as blank ones, move with the two moved paragraphs around them.
    """
    enclosed_ranks = {
        new_index: old_by_new_index[previous_index]
        for previous_index, next_index in pairwise(old_by_new_index)
        if {previous_index, next_index} <= moved_indices
        and old_by_new_index[previous_index] < old_by_new_index[next_index]
        for new_index in range(previous_index + 1, next_index)
    }
    ranks, rank = [], -1
    for new_index in range(paragraph_count):
        rank = rank if new_index in moved_indices else old_by_new_index.get(new_index, rank)
        ranks.append(old_by_new_index.get(new_index, enclosed_ranks.get(new_index, rank)))
    return ranks, moved_indices | enclosed_ranks.keys()


def _group_moves(
    old_positions: list[int], has_moved: Callable[[int], bool]
) -> Iterator[ParagraphMove]:
    neighbours = [None, *old_positions, None]
    for is_moving, group in groupby(range(len(old_positions)), has_moved):
        if is_moving:
            indices = list(group)
            start, end = indices[0], indices[-1] + 1
            yield ParagraphMove(old_positions[start:end], neighbours[start], neighbours[end + 1])
