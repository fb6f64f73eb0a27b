"""Import reviews.sqlite and annotations.sqlite, as release 0.1.0 wrote them."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from motjuste.storage.database import copy_to_memory, create_database_error
from motjuste.storage.decisions import LEGACY_DATABASE_NAMES, ReviewPosition, anchors, documents
from motjuste.storage.decisions.fingerprint import decode_text
from motjuste.storage.decisions.identity import are_versions
from motjuste.storage.decisions.schema import (
    EVERYWHERE,
    SPELLING_KIND,
    DecisionSubject,
    DecisionValue,
    get_annotation_scope,
    get_review_scope,
)
from motjuste.storage.decisions.snapshot import TextSnapshot, get_location_path


class _LegacyRecord(NamedTuple):
    scope: str
    snapshot: TextSnapshot
    values: dict[DecisionSubject, DecisionValue]
    position: ReviewPosition | None = None


def import_legacy_databases(database: Database, directory: Path, delete_files: bool) -> None:
    """Import the 0.1.0 databases in `directory` in one transaction, then optionally delete them."""
    paths = [directory / f"{name}.sqlite" for name in LEGACY_DATABASE_NAMES]
    if not (paths := [path for path in paths if path.exists()]):
        return
    # The commit must reach the disk before the files are deleted.
    database.execute("pragma synchronous = full")
    with database.conn:
        database.execute("begin immediate")
        records = [record for path in paths for record in _read_records(path)]
        for record in records:
            if not _is_superseded(record, records):
                _import_record(database, record)
    database.execute("pragma synchronous = normal")
    for path in paths if delete_files else ():
        with suppress(OSError):
            for suffix in ("", "-wal", "-shm"):
                Path(f"{path}{suffix}").unlink(missing_ok=True)


def _read_records(path: Path) -> list[_LegacyRecord]:
    try:
        with closing(copy_to_memory(path)) as connection:
            tables = {name for (name,) in connection.execute("select name from sqlite_master")}
            if "reviews" in tables:
                return list(_read_reviews(connection))
            return list(_read_annotations(connection)) if "texts" in tables else []
    except (sqlite3.Error, ValueError) as error:
        if not path.exists():
            # Another process has just imported and deleted it.
            return []
        raise create_database_error(path, error) from error


def _read_reviews(connection: sqlite3.Connection) -> Iterator[_LegacyRecord]:
    for review_id, location, level, data, *position in connection.execute(
        "select id, file, level, text, start, queue from reviews "
        "left join places on review = id order by id"
    ):
        query = "select start, end, spelling, everywhere from decisions where review = ?"
        values = {
            DecisionSubject(SPELLING_KIND, "", start, end): (spelling, *[EVERYWHERE] * everywhere)
            for start, end, spelling, everywhere in connection.execute(query, [review_id])
        }
        snapshot = _create_snapshot(location, data)
        yield _LegacyRecord(get_review_scope(level), snapshot, values, ReviewPosition(*position))


def _read_annotations(connection: sqlite3.Connection) -> Iterator[_LegacyRecord]:
    for text_id, location, period, data in connection.execute(
        "select id, file, period, text from texts order by id"
    ):
        query = "select kind, key, start, end, value from decisions where text = ?"
        rows = connection.execute(query, [text_id])
        values = {DecisionSubject(*row[:4]): tuple(json.loads(row[4])) for row in rows}
        yield _LegacyRecord(get_annotation_scope(period), _create_snapshot(location, data), values)


def _create_snapshot(location: str, data: bytes) -> TextSnapshot:
    snapshot = TextSnapshot(decode_text(data))
    snapshot.location = location
    return snapshot


def _is_superseded(record: _LegacyRecord, records: list[_LegacyRecord]) -> bool:
    """Return whether `record` is the duplicate that 0.1.0 left under a renamed file's old name."""

    def has_file(candidate: _LegacyRecord) -> bool:
        path = get_location_path(candidate.snapshot.location)
        with suppress(OSError):
            return path is not None and path.exists()
        return False

    return not has_file(record) and any(
        (other.scope, other.snapshot.digest) == (record.scope, record.snapshot.digest)
        and record.values.items() <= other.values.items()
        and has_file(other)
        for other in records
    )


def _import_record(database: Database, record: _LegacyRecord) -> None:
    scope, snapshot, values, position = record
    # A file that could not be deleted must not bring discarded decisions back.
    content = json.dumps([scope, snapshot.location, snapshot.digest, sorted(values.items())])
    query = "insert or ignore into imported_records values (?)"
    if not database.execute(query, [hashlib.sha256(content.encode()).hexdigest()]).rowcount:
        return
    query = "select id, sketch from documents where location = ?"
    document_at_location = database.execute(query, [snapshot.location]).fetchone()
    is_same = document_at_location and (
        document_at_location[1] == snapshot.sketch
        or are_versions(snapshot, document_at_location[1])
    )
    document_id = document_at_location[0] if is_same else documents.create_document(database)
    documents.bind_document(database, document_id, snapshot)
    revision_id = documents.store_revision(database, document_id, snapshot)
    scope_id = anchors.open_scope(database, document_id, scope, revision_id, snapshot)
    anchors.write_changes(database, scope_id, snapshot.text, values, position)
    documents.delete_unused_revisions(database, document_id)
