"""Who chose a normalised spelling, and with what certainty."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from motjuste.text.edits import Edit


class Origin(Enum):
    """The source of a spelling.

    CORRECTION and OPTION come from a correction set. READING is an editorial form that the file
    already has, which needs no further change. The two decisions are made in a review.
    """

    NORMALISER = auto()
    CORRECTION = auto()
    OPTION = auto()
    READING = auto()
    DECISION = auto()
    DECISION_EVERYWHERE = auto()

    @property
    def is_decision(self) -> bool:
        """Whether the user chose the spelling in a review."""
        return self in (Origin.DECISION, Origin.DECISION_EVERYWHERE)


class Provenance(NamedTuple):
    """The origin of a spelling, its probability, and whether it is flagged for review."""

    origin: Origin = Origin.NORMALISER
    confidence: float = 1.0
    is_doubtful: bool = False


class RecordedSpelling(NamedTuple):
    """The spelling that a file records for a span, at one normalisation level.

    `reading` is the editorial form from which normalisation starts, or None for the source text.
    `provenance` is None if nothing is recorded at this level; `edit.text` is then `reading`.
    """

    edit: Edit
    reading: str | None
    provenance: Provenance | None


def select_least_certain(provenances: Iterable[Provenance]) -> Provenance | None:
    """Return the provenance of a word whose parts have `provenances`, or None if there is none."""
    return min(
        provenances,
        key=lambda item: (not item.is_doubtful, item.origin.is_decision, item.confidence),
        default=None,
    )


def extract_readings(recorded: Iterable[RecordedSpelling]) -> list[Edit]:
    """Return the edits that replace the source text with the readings of `recorded`."""
    return [
        Edit(edit.start, edit.end, reading) for edit, reading, _ in recorded if reading is not None
    ]
