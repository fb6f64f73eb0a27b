"""Review functions that run off the GUI thread. The engine process imports this: no Qt."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from motjuste.documents import Document
from motjuste.engine import Engine
from motjuste.runtime import freeze_heap, pause_garbage_collection
from motjuste.text.edits import Edit
from motjuste.text.provenance import extract_readings

if TYPE_CHECKING:
    from motjuste.normalisation.changes import Change
    from motjuste.normalisation.editorial_options import EditorialOptions
    from motjuste.review.service import Review


class NormaliserInput(NamedTuple):
    """The current correction set at one level, and the document's own editorial readings."""

    set_name: str
    spellings: dict[str, str]
    options: "EditorialOptions"
    readings: list[Edit]


def load_normaliser_input(document: Document, text: str, level: str) -> NormaliserInput:
    """Load what normalising `text`, the possibly edited text of `document`, needs at `level`."""
    from motjuste.normalisation.editorial_options import EditorialOptions
    from motjuste.storage.corrections import CorrectionStore

    readings = extract_readings(document.find_recorded_spellings(text, level))
    with CorrectionStore() as sets:
        options = EditorialOptions.from_document(sets.list_options(), document, text)
        spellings = sets.load_spellings(level=level)
        return NormaliserInput(sets.get_current_set(), spellings, options, readings)


def compute_changes(
    text: str, level: str, loaded: NormaliserInput, _: Engine
) -> tuple["Change", ...]:
    """Normalise `text` at `level`, and return the changes."""
    from motjuste.normalisation.service import propose_changes

    return tuple(
        propose_changes(text, loaded.readings, level, loaded.spellings, options=loaded.options)
    )


def open_review(
    document: Document,
    text: str,
    path: Path | None,
    draft_id: str,
    level: str,
    changes: tuple["Change", ...],
) -> "Review":
    """Build the review of `changes`, with the decisions stored for the document."""
    # The cycle collector would pause every thread to traverse a whole volume's words. Reference
    # counting is enough to free them, so they are excluded from collection.
    with pause_garbage_collection():
        review = Engine().open_review(
            document, text, changes, path=path, level=level, draft_id=draft_id
        )
        freeze_heap()
    return review
