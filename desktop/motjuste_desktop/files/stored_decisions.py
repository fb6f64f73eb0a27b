"""Update the decision store when a text is saved or closed. These run on a worker thread.

The store is imported only if it exists, since the import is slow.
"""

from pathlib import Path

from motjuste.storage.decisions import has_decision_database


def record_save(
    previous_text: str, previous_path: Path | None, draft_id: str, text: str, path: Path
) -> None:
    """Attach the decisions on `previous_text` to `text`, which was just saved at `path`."""
    if has_decision_database():
        from motjuste.documents.decision_store import open_decision_store
        from motjuste.storage.decisions.snapshot import TextSnapshot

        previous = TextSnapshot(previous_text, previous_path, draft_id)
        with open_decision_store() as store:
            store.record_save(previous, TextSnapshot(text, path))


def discard_unsaved_text(saved_text: str, path: Path | None, draft_id: str) -> None:
    """Erase the stored copies of a text that is closed unsaved, and if untitled its decisions."""
    from motjuste.storage import tag_cache

    if path:
        tag_cache.delete_entry(path)
    if has_decision_database():
        from motjuste.documents.decision_store import open_decision_store
        from motjuste.storage.decisions.snapshot import TextSnapshot

        with open_decision_store() as store:
            if path:
                store.discard_unsaved_edits(TextSnapshot(saved_text, path), draft_id)
            else:
                store.discard_draft(draft_id)
