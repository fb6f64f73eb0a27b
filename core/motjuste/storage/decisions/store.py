"""Load and save the decisions on a text, one row each, wherever the text has moved."""

from contextlib import suppress
from typing import NamedTuple

from sqlite_utils import Database

from motjuste.errors import MotjusteError
from motjuste.storage import tag_cache
from motjuste.storage.database import UserDatabase
from motjuste.storage.decisions import ReviewPosition, anchors, documents, has_decision_database
from motjuste.storage.decisions.identity import (
    DocumentMatch,
    DocumentRelation,
    TextReader,
    find_document,
)
from motjuste.storage.decisions.legacy import import_legacy_databases
from motjuste.storage.decisions.schema import (
    DecisionChanges,
    DecisionSubject,
    DecisionValue,
    migrations,
)
from motjuste.storage.decisions.snapshot import (
    TextSnapshot,
    get_draft_location,
    get_location_path,
)


class StoredDecisions(NamedTuple):
    """Decision `values` with offsets in the requested text, the most recent last."""

    values: dict[DecisionSubject, DecisionValue]
    position: ReviewPosition = ReviewPosition()


class DecisionStore(UserDatabase):
    """The database of review and annotation decisions.

    Several processes may use it at once, each with its own version of a text.
    """

    def __init__(self, read_text: TextReader) -> None:
        super().__init__(migrations)
        self._read_text = read_text

    def has_stored_data(self) -> bool:
        """Return whether a database exists, in the current or the 0.1.0 format."""
        return has_decision_database()

    def has_document(self, location: str) -> bool:
        """Return whether `location` has a stored document, whatever its text."""
        if not self.has_stored_data():
            return False
        with self._open_transaction(writing=False) as database:
            return _find_document_at(database, location) is not None

    def load_decisions(self, snapshot: TextSnapshot, scope: str) -> StoredDecisions:
        """Return the decisions of `scope` that apply to `snapshot`, without changing any."""
        if not self.has_stored_data():
            return StoredDecisions({})
        with self._open_transaction(writing=False) as database:
            match = find_document(database, snapshot, self._read_text)
            scopes = documents.list_scopes(database, match.document_id) if match else {}
            if not match or scope not in scopes:
                return StoredDecisions({})
            resolved = anchors.resolve_scope(database, scopes[scope], snapshot)
        if match.relation is DocumentRelation.REPLACED:
            return StoredDecisions(_select_anchored(resolved.get_values()))
        return StoredDecisions(resolved.get_values(), resolved.position)

    def prepare_writes(self, snapshot: TextSnapshot, scope: str) -> None:
        """Record a rename or an edit now, so that the first `write_changes` is fast.

        A storage error is left for that write to report.
        """
        # Computed here, since decisions are written on the interface thread.
        _ = snapshot.sketch, snapshot.fingerprint
        match = self._find_document(snapshot)
        if match and match.relation in (DocumentRelation.SAME, DocumentRelation.RENAMED):
            with suppress(MotjusteError), self._open_transaction() as database:
                if _find_current_scope(database, snapshot, scope) is None:
                    document_id = self._claim_document(database, snapshot)
                    if scope in documents.list_scopes(database, document_id):
                        _anchor_scope(database, document_id, snapshot, scope)

    def write_changes(
        self,
        snapshot: TextSnapshot,
        scope: str,
        changes: DecisionChanges,
        position: ReviewPosition | None = None,
    ) -> None:
        """Store `changes`, whose offsets count in `snapshot`, and keep every other decision."""
        with self._open_transaction() as database:
            scope_id = _find_current_scope(database, snapshot, scope)
            if scope_id is None:
                document_id = self._claim_document(database, snapshot)
                scope_id = _anchor_scope(database, document_id, snapshot, scope)
            anchors.write_changes(database, scope_id, snapshot.text, changes, position)

    def record_save(self, previous: TextSnapshot, saved: TextSnapshot) -> None:
        """Record that `previous` was edited into `saved`, perhaps at another location.

        A file that was saved under a new name keeps its own copy of the decisions.
        """
        edited = TextSnapshot(saved.text)
        edited.location = previous.location
        # The stored text is that of the last save, or that of a review opened since.
        for source in (previous, edited):
            match = self._find_document(source)
            if match and match.relation is not DocumentRelation.REPLACED:
                break
        else:
            return
        is_relocated = saved.location != previous.location
        if match.relation is DocumentRelation.COPIED and saved.digest == source.digest:
            # The copy is still recognised by its digest.
            return
        with self._open_transaction() as database:
            document_id = self._claim_document(database, source)
            if is_relocated and get_location_path(previous.location):
                former_id, document_id = document_id, documents.copy_document(database, document_id)
                # The former file never held the edits.
                _anchor_document(database, former_id, previous)
                documents.delete_draft_revisions(database, previous.draft_id)
            _anchor_document(database, document_id, saved)
            documents.keep_draft_revisions(database, previous.draft_id)

    def discard_scope(self, snapshot: TextSnapshot, scope: str) -> None:
        """Erase the decisions of `scope`, and the fingerprints that no other scope needs."""
        if path := get_location_path(snapshot.location):
            tag_cache.delete_entry(path)
        # The file may have been searched under a former name.
        tag_cache.delete_orphaned_entries()
        if not self._find_document(snapshot):
            return
        with self._open_transaction() as database:
            document_id = self._claim_document(database, snapshot)
            scopes = documents.list_scopes(database, document_id)
            if scope in scopes:
                documents.delete_scope(database, scopes.pop(scope))
            documents.delete_unused_revisions(database, document_id)
            if not scopes:
                documents.delete_document(database, document_id)
                if find_document(database, snapshot, self._read_text):
                    # An empty document keeps the decisions of a copy from applying here.
                    documents.bind_document(database, documents.create_document(database), snapshot)
        self._erase_deleted_rows()

    def discard_unsaved_edits(self, saved: TextSnapshot, draft_id: str) -> None:
        """Anchor the decisions to the `saved` text again, and erase the versions of `draft_id`."""
        if self.has_document(saved.location):
            self.record_save(saved, saved)
            with self._open_transaction() as database:
                documents.delete_draft_revisions(database, draft_id)
            self._erase_deleted_rows()

    def discard_draft(self, draft_id: str) -> None:
        """Erase all that is stored for the untitled text `draft_id`."""
        location = get_draft_location(draft_id)
        if self.has_document(location):
            with self._open_transaction() as database:
                if (document_id := _find_document_at(database, location)) is not None:
                    documents.delete_document(database, document_id)
            self._erase_deleted_rows()

    def _apply_migrations(self, database: Database, is_persistent: bool) -> None:
        has_pending_migrations = bool(migrations.pending(database))
        super()._apply_migrations(database, is_persistent)
        if has_pending_migrations and is_persistent:
            # Earlier formats held copies of the texts.
            self._erase_deleted_rows()
        import_legacy_databases(database, self.path.parent, delete_files=is_persistent)

    def _find_document(self, snapshot: TextSnapshot) -> DocumentMatch | None:
        if not self.has_stored_data():
            return None
        with self._open_transaction(writing=False) as database:
            return find_document(database, snapshot, self._read_text)

    def _claim_document(self, database: Database, snapshot: TextSnapshot) -> int:
        """Return the id of the document of `snapshot`, after moving, copying or creating it."""
        match = find_document(database, snapshot, self._read_text)
        if match is None:
            document_id = documents.create_document(database)
        elif match.relation is DocumentRelation.COPIED:
            document_id = documents.copy_document(database, match.document_id)
        elif match.relation is DocumentRelation.REPLACED:
            document_id = _inherit_shared_paragraphs(database, match.document_id, snapshot)
        else:
            document_id = match.document_id
        documents.bind_document(database, document_id, snapshot)
        return document_id


def _find_document_at(database: Database, location: str) -> int | None:
    row = database.execute("select id from documents where location = ?", [location]).fetchone()
    return int(row[0]) if row else None


def _find_current_scope(database: Database, snapshot: TextSnapshot, scope: str) -> int | None:
    """Return the id of `scope` if it is already anchored to the text of `snapshot`."""
    row = database.execute(
        "select scopes.id from documents join scopes on scopes.document = documents.id "
        "join revisions on revisions.id = revision where location = ? and name = ? and digest = ?",
        [snapshot.location, scope, snapshot.digest],
    ).fetchone()
    return int(row[0]) if row else None


def _anchor_scope(database: Database, document_id: int, snapshot: TextSnapshot, scope: str) -> int:
    revision_id = documents.store_revision(database, document_id, snapshot)
    scope_id = anchors.open_scope(database, document_id, scope, revision_id, snapshot)
    documents.delete_unused_revisions(database, document_id)
    return scope_id


def _anchor_document(database: Database, document_id: int, snapshot: TextSnapshot) -> None:
    documents.bind_document(database, document_id, snapshot)
    for scope in documents.list_scopes(database, document_id):
        _anchor_scope(database, document_id, snapshot, scope)


def _inherit_shared_paragraphs(database: Database, source_id: int, snapshot: TextSnapshot) -> int:
    """Create a document with the decisions on the words that it shares with `source_id`."""
    document_id = documents.create_document(database)
    for scope, scope_id in documents.list_scopes(database, source_id).items():
        resolved = anchors.resolve_scope(database, scope_id, snapshot)
        if values := _select_anchored(resolved.get_values()):
            new_scope_id = _anchor_scope(database, document_id, snapshot, scope)
            anchors.write_changes(database, new_scope_id, snapshot.text, values, None)
    return document_id


def _select_anchored(
    values: dict[DecisionSubject, DecisionValue],
) -> dict[DecisionSubject, DecisionValue]:
    return {subject: value for subject, value in values.items() if not subject.key}
