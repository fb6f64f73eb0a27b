"""The display order of substitutes: grouped by sense, and stable under the pointer."""

from collections.abc import Collection, Sequence

from motjuste.substitution.results import Substitute

# The number of rows that are visible without scrolling.
GROUPED_ROW_COUNT = 12


def group_by_sense(ranked: Sequence[Substitute]) -> list[Substitute]:
    """Group the top substitutes by sense, ordering the groups by their best member.

    The user's own substitutes come first, and those that would cause a repetition come last.
    """
    senses = [substitute.sense for substitute in ranked]
    top_substitutes = sorted(
        ranked[:GROUPED_ROW_COUNT], key=lambda substitute: senses.index(substitute.sense)
    )
    return sorted(
        [*top_substitutes, *ranked[GROUPED_ROW_COUNT:]],
        key=lambda substitute: (substitute.repeats, not substitute.own),
    )


def reorder_around_pinned_rows(
    displayed: Sequence[Substitute], ranked: Sequence[Substitute], pinned_rows: Collection[int]
) -> list[Substitute]:
    """Return `ranked` in display order, keeping the `pinned_rows` of `displayed` in position.

    A pinned row stays even if its substitute is absent from `ranked`.
    """
    substitute_by_lemma = {substitute.lemma: substitute for substitute in group_by_sense(ranked)}
    if pinned_rows:
        # A shorter list would end above a pinned row.
        dropped = [previous for previous in displayed if previous.lemma not in substitute_by_lemma]
        substitute_by_lemma |= {
            previous.lemma: previous
            for previous in dropped[: max(0, max(pinned_rows) + 1 - len(substitute_by_lemma))]
        }
    pinned_substitutes = {
        row: substitute_by_lemma.pop(displayed[row].lemma, displayed[row])
        for row in sorted(pinned_rows)
    }
    rows = list(substitute_by_lemma.values())
    for row, substitute in pinned_substitutes.items():
        rows.insert(row, substitute)
    return rows
