"""Substitutes for the findings of `Engine.check` that have no fix of their own."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from motjuste.proofreading.finding_list import SubstituteFinder
from motjuste.proofreading.repetitions import MAX_CHARACTERS_PER_WORD, extract_nearby_text
from motjuste.text.edits import Edit, Span

if TYPE_CHECKING:
    from motjuste.substitution.results import Suggestions


def create_substitute_finder(
    suggest: Callable[..., "Suggestions"], period: str, distance: int, max_count: int
) -> SubstituteFinder | None:
    """Return a finder that calls `Engine.suggest`, or None if `max_count` is not positive.

    It drops the substitutes that occur within `distance` words. Those that change a word outside
    the finding, such as an article, are returned only if there is no other.
    """
    if max_count <= 0:
        return None
    from motjuste.normalisation.document_profile import DocumentProfile

    get_profile = lru_cache(maxsize=1)(DocumentProfile.from_text)

    def find_substitutes(text: str, target: Span, span: Span) -> Sequence[Sequence[Edit]]:
        (start, end), radius = target, MAX_CHARACTERS_PER_WORD * distance
        nearby = extract_nearby_text(
            text[max(0, start - radius) : start], text[end : end + radius], distance
        )
        suggestions = suggest(
            text, start, end, period=period, profile=get_profile(text), nearby=nearby, quick=True
        )
        edit_lists = [item.edits for item in suggestions.substitutes if not item.repeats]
        local_edit_lists = [
            edits
            for edits in edit_lists
            if all(span.start <= edit.start and edit.end <= span.end for edit in edits)
        ]
        return (local_edit_lists or edit_lists)[:max_count]

    return find_substitutes
