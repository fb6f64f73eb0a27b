"""Create, relocate, copy and delete the rows of a document. The caller holds the transaction."""

from sqlite_utils import Database

from motjuste.storage import tag_cache
from motjuste.storage.decisions.schema import NO_REVISION
from motjuste.storage.decisions.snapshot import TextSnapshot, get_location_path


def create_document(database: Database) -> int:
    """Insert a document with no location or text, and return its id."""
    query = "insert into documents values (null, null, x'')"
    return database.execute(query).lastrowid or 0


def bind_document(database: Database, document_id: int, snapshot: TextSnapshot) -> None:
    """Make `snapshot` the document's location and text.

    Another document at that location is kept without one, since its file may have been renamed.
    """
    query = "select location from documents where id = ?"
    ((former_location,),) = database.execute(query, [document_id])
    if former_location != snapshot.location and (path := get_location_path(former_location)):
        tag_cache.delete_entry(path)
    database.execute("update documents set location = null where location = ?", [snapshot.location])
    database.execute(
        "update documents set location = ?, sketch = ? where id = ?",
        [snapshot.location, snapshot.sketch, document_id],
    )
    database.execute("insert or ignore into digests values (?, ?)", [snapshot.digest, document_id])


def store_revision(database: Database, document_id: int, snapshot: TextSnapshot) -> int:
    """Return the id of the document's revision with the text of `snapshot`, inserted if new."""
    query = "select id from revisions where document = ? and digest = ?"
    for (revision_id,) in database.execute(query, [document_id, snapshot.digest]).fetchall():
        return int(revision_id)
    layout, paragraph_digests = snapshot.fingerprint.layout, snapshot.fingerprint.paragraph_digests
    row = [document_id, snapshot.digest, layout, snapshot.draft_id or None, paragraph_digests]
    query = "insert into revisions values (null, ?, ?, ?, ?, ?)"
    return database.execute(query, row).lastrowid or 0


def list_scopes(database: Database, document_id: int) -> dict[str, int]:
    """Return the document's scope ids by name."""
    return dict(database.execute("select name, id from scopes where document = ?", [document_id]))


def copy_document(database: Database, source_id: int) -> int:
    """Return the id of an independent copy, which has no location yet."""
    copy_id = create_document(database)
    query = "insert into digests select digest, ? from digests where document = ?"
    database.execute(query, [copy_id, source_id])
    revision_ids: dict[int, int | None] = {NO_REVISION: NO_REVISION}
    query = "select id from revisions where document = ? order by id"
    for (revision_id,) in database.execute(query, [source_id]).fetchall():
        query = (
            "insert into revisions select null, ?, digest, layout, null, paragraph_digests "
            "from revisions where id = ?"
        )
        revision_ids[revision_id] = database.execute(query, [copy_id, revision_id]).lastrowid
    query = "select id, revision from scopes where document = ?"
    for scope_id, revision_id in database.execute(query, [source_id]).fetchall():
        copied_scope_id = database.execute(
            "insert into scopes select null, ?, name, ?, sequence, resume_offset, queue_order "
            "from scopes where id = ?",
            [copy_id, revision_ids[revision_id], scope_id],
        ).lastrowid
        database.conn.executemany(
            "insert into decisions select ?, ?, start, end, kind, key, value, sequence, "
            "span_digest from decisions where scope = ? and revision = ?",
            ((copied_scope_id, new, scope_id, old) for old, new in revision_ids.items()),
        )
    return copy_id


def delete_scope(database: Database, scope_id: int) -> None:
    """Delete the scope `scope_id` and its decisions."""
    database.execute("delete from decisions where scope = ?", [scope_id])
    database.execute("delete from scopes where id = ?", [scope_id])


def delete_unused_revisions(database: Database, document_id: int) -> None:
    """Delete the revisions of `document_id` that no scope or decision refers to."""
    database.execute(
        """delete from revisions where document = ?1 and not exists (
            select 1 from scopes where document = ?1 and (revision = revisions.id or exists (
                select 1 from decisions where scope = scopes.id and revision = revisions.id
            ))
        )""",
        [document_id],
    )


def keep_draft_revisions(database: Database, draft_id: str) -> None:
    """Exempt from `delete_draft_revisions` what `draft_id` has stored so far."""
    database.execute("update revisions set draft = null where draft = ?", [draft_id])


def delete_draft_revisions(database: Database, draft_id: str) -> None:
    """Delete the unsaved revisions of `draft_id` that no scope is on, with their decisions."""
    query = "select id from revisions where draft = ? and id not in (select revision from scopes)"
    revision_ids = database.execute(query, [draft_id]).fetchall()
    database.conn.executemany("delete from decisions where revision = ?", revision_ids)
    database.conn.executemany("delete from revisions where id = ?", revision_ids)


def delete_document(database: Database, document_id: int) -> None:
    """Delete `document_id` with its scopes, decisions, revisions and digests."""
    for scope_id in list_scopes(database, document_id).values():
        delete_scope(database, scope_id)
    for table, column in (("revisions", "document"), ("digests", "document"), ("documents", "id")):
        database.execute(f"delete from {table} where {column} = ?", [document_id])
