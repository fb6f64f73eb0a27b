"""Normalise through a file's editorial readings, and restore the spellings that it records."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from motjuste.normalisation.changes import Change
from motjuste.normalisation.keys import WORD_BREAK_PATTERN
from motjuste.text.diff import LETTER_PATTERN
from motjuste.text.edits import (
    Edit,
    Span,
    apply_edits,
    apply_edits_within,
    group_overlapping,
    has_overlap,
)
from motjuste.text.provenance import (
    Origin,
    Provenance,
    RecordedSpelling,
    extract_readings,
    select_least_certain,
)

_WORD = re.compile(rf"{LETTER_PATTERN}+(?:(?:{WORD_BREAK_PATTERN}){LETTER_PATTERN}+)*")


def normalise_through_readings(
    text: str, readings: Sequence[Edit], normalise: Callable[[str], list[Change]]
) -> list[Change]:
    """Run `normalise` on `text` with the sorted `readings`, and map its changes back to `text`.

    The changes that overlap a reading become one change, which covers the reading's whole span.
    """
    read_text = apply_edits(text, readings)
    changes = normalise(read_text)
    if not readings:
        return changes
    shifts = [0, *accumulate(len(edit.text) - edit.end + edit.start for edit in readings)]
    shifted_readings = [
        Edit(edit.start + shift, edit.start + shift + len(edit.text), edit.text)
        for edit, shift in zip(readings, shifts, strict=False)
    ]
    mapped_changes, reading_count = [], 0
    for span, reading_indices, change_indices in group_overlapping(
        shifted_readings, [change.edit for change in changes]
    ):
        start = span.start - shifts[reading_count]
        reading_count += len(reading_indices)
        if group := [changes[index] for index in change_indices]:
            change = _combine_changes(read_text, span, group) if reading_indices else group[0]
            edit = Edit(start, span.end - shifts[reading_count], change.edit.text)
            mapped_changes.append(replace(change, edit=edit))
    return mapped_changes


def _combine_changes(read_text: str, span: Span, changes: Sequence[Change]) -> Change:
    """Return one change of the `span` of `read_text` that has the effect of all `changes`."""
    edits = [change.edit for change in changes]
    alternatives = [
        apply_edits_within(
            read_text, span, [*edits[:i], replace(change.edit, text=alternative), *edits[i + 1 :]]
        )
        for i, change in enumerate(changes)
        for alternative in change.alternatives
    ]
    origin, confidence, is_doubtful = (
        select_least_certain(change.provenance for change in changes) or Provenance()
    )
    edit = Edit(*span, apply_edits_within(read_text, span, edits))
    reading = read_text[span.start : span.end]
    return Change(edit, confidence, tuple(alternatives), is_doubtful, origin, reading)


def restore_recorded_spellings(
    text: str, changes: Sequence[Change], recorded: Sequence[RecordedSpelling]
) -> list[Change]:
    """Return `changes` with the `recorded` spellings in place of the proposals that they overlap.

    A word that the file records in several parts becomes one change again.
    """
    if not recorded:
        return list(changes)
    edits = [change.edit for change in changes]
    changed_spans = sorted(Span(edit.start, edit.end) for edit in edits)
    recorded_spans = [Span(edit.start, edit.end) for edit, _, _ in recorded]
    edits += (
        Edit(*word.span(), word[0])
        for word in _WORD.finditer(text)
        if has_overlap(recorded_spans, *word.span())
        and not has_overlap(changed_spans, *word.span())
    )
    restored: list[Change] = []
    for span, part_indices, edit_indices in group_overlapping(
        [part.edit for part in recorded], edits
    ):
        proposals = [changes[index] for index in edit_indices if index < len(changes)]
        parts = [recorded[index] for index in part_indices]
        restored += [_restore_word(text, span, parts, proposals)] if parts else proposals
    return restored


def _restore_word(
    text: str, span: Span, parts: Sequence[RecordedSpelling], proposals: Iterable[Change]
) -> Change:
    edit = Edit(*span, apply_edits_within(text, span, (part.edit for part in parts)))
    readings = extract_readings(parts)
    reading = apply_edits_within(text, span, readings) if readings else None
    # A proposal that was not computed from the file's reading must not replace it.
    proposal = next(
        (c for c in proposals if (c.edit.start, c.edit.end, c.reading) == (*span, reading)), None
    )
    provenance = select_least_certain(part.provenance for part in parts if part.provenance)
    if provenance is None:
        return proposal or Change(edit, 1.0, (), False, Origin.READING, reading)
    if proposal and proposal.origin is not Origin.NORMALISER and not provenance.origin.is_decision:
        return proposal
    spellings = (proposal.edit.text, *proposal.alternatives) if proposal else ()
    alternatives = tuple(spelling for spelling in spellings if spelling != edit.text)
    origin, confidence, is_doubtful = provenance
    return Change(edit, confidence, alternatives, is_doubtful, origin, reading)
