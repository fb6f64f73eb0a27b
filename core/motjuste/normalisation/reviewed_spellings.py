"""The spellings decided in a review, as the review, `normalise` and `annotate` read them."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Mapping, Sequence

from motjuste.documents.decision_store import open_decision_store
from motjuste.normalisation.changes import Change
from motjuste.storage.decisions.schema import (
    EVERYWHERE,
    DecisionSubject,
    DecisionValue,
    get_review_scope,
)
from motjuste.storage.decisions.snapshot import TextSnapshot
from motjuste.text.edits import Edit, Span, has_overlap
from motjuste.text.provenance import Origin, RecordedSpelling

_OVERRIDE_PREFIX = "overrides:"


def create_override_flags(recorded: Sequence[RecordedSpelling], span: Span) -> tuple[str, ...]:
    """Return the flags of a stored decision that overrides the file's own decisions in `span`.

    Without them the file wins, so that an old local decision never hides a colleague's newer one.
    """
    return tuple(
        _OVERRIDE_PREFIX + edit.text
        for edit, _, provenance in _find_overlapping(recorded, span)
        if provenance and provenance.origin.is_decision
    )


def select_applicable(
    values: Mapping[DecisionSubject, DecisionValue],
    excluded: Sequence[Span],
    recorded: Sequence[RecordedSpelling],
) -> dict[Span, DecisionValue]:
    """Return the `values` outside `excluded` spans that override `recorded`, in text order.

    Two windows may have decided overlapping spans ("lors", "lors que"): the last value wins.
    """
    by_span = {Span(subject.start, subject.end): value for subject, value in values.items()}
    selected: list[Span] = []
    for span in reversed(by_span):
        if not (has_overlap(excluded, *span) or has_overlap(selected, *span)) and (
            not recorded or _can_override(recorded, span, by_span[span])
        ):
            insort(selected, span)
    return {span: by_span[span] for span in selected}


def load_reviewed_spellings(
    snapshot: TextSnapshot,
    level: str,
    excluded: Sequence[Span],
    recorded: Sequence[RecordedSpelling],
) -> list[Change]:
    """Return the stored review decisions at `level` that `select_applicable` selects."""
    with open_decision_store() as store:
        values = store.load_decisions(snapshot, get_review_scope(level)).values
    return [
        Change(
            Edit(*span, spelling),
            1.0,
            (),
            False,
            Origin.DECISION_EVERYWHERE if EVERYWHERE in flags else Origin.DECISION,
        )
        for span, (spelling, *flags) in select_applicable(values, excluded, recorded).items()
    ]


def _can_override(recorded: Sequence[RecordedSpelling], span: Span, value: DecisionValue) -> bool:
    edits = (spelling.edit for spelling in _find_overlapping(recorded, span))
    return all(span.start <= edit.start and edit.end <= span.end for edit in edits) and all(
        flag in value[1:] for flag in create_override_flags(recorded, span)
    )


def _find_overlapping(
    recorded: Sequence[RecordedSpelling], span: Span
) -> Sequence[RecordedSpelling]:
    first_index = bisect_right(recorded, span.start, key=lambda spelling: spelling.edit.end)
    return recorded[
        first_index : bisect_left(recorded, span.end, key=lambda spelling: spelling.edit.start)
    ]
