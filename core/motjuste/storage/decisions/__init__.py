"""One store for the decisions of reviews and annotations. Importing this package is cheap."""

from typing import NamedTuple

from motjuste.storage.directories import get_data_directory

DATABASE_NAME = "decisions"
LEGACY_DATABASE_NAMES = ("reviews", "annotations")


class ReviewPosition(NamedTuple):
    """The offset of the word at which a review resumes, and the order of its queue."""

    offset: int | None = None
    queue_order: str | None = None


def has_decision_database() -> bool:
    """Return whether a database of decisions exists, in the current or the 0.1.0 format."""
    directory, names = get_data_directory(), (DATABASE_NAME, *LEGACY_DATABASE_NAMES)
    return any((directory / f"{name}.sqlite").exists() for name in names)
