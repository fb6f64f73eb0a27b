"""The tables of the decision store, and the types of their rows.

A document has an id of its own, a location, and the digests of the texts that it has had. A scope
is its review at one level, or its annotation for one period. A decision is one row, anchored to a
span of a revision, which is the fingerprint of a text.
"""

from collections.abc import Mapping
from typing import NamedTuple

from sqlite_utils import Database, Migrations

from motjuste.storage.decisions import DATABASE_NAME
from motjuste.storage.decisions.fingerprint import TextFingerprint, compute_digest, decode_text

migrations = Migrations(DATABASE_NAME)
# The `revision` of a decision that has a key instead of a span.
NO_REVISION = 0
# The kind of a review's decisions, whose value is a spelling, then "everywhere" if it applies.
SPELLING_KIND = "reviewed spelling"
EVERYWHERE = "everywhere"


# Users' files record these by name: add new ones at the end, and never change an old one.
@migrations()
def m001_documents_and_decisions(database: Database) -> None:
    """Create the tables of the decision store."""
    for statement in (
        """create table documents (
            id integer primary key autoincrement, location text unique, sketch blob not null
        )""",
        """create table digests (
            digest text not null, document integer not null references documents,
            primary key (digest, document)
        ) without rowid""",
        """create table revisions (
            id integer primary key autoincrement, document integer not null references documents,
            digest text not null, text blob not null, unique (document, digest)
        )""",
        """create table scopes (
            id integer primary key autoincrement, document integer not null references documents,
            name text not null, revision integer not null references revisions,
            sequence integer not null default 0, resume_offset integer, queue_order text,
            unique (document, name)
        )""",
        """create table decisions (
            scope integer not null references scopes, revision integer not null,
            start integer not null, end integer not null, kind text not null, key text not null,
            value text not null, sequence integer not null,
            primary key (scope, revision, start, end, kind, key)
        ) without rowid""",
        "create table imported_records (digest text primary key) without rowid",
    ):
        database.execute(statement)


@migrations()
def m002_revision_drafts(database: Database) -> None:
    """Add the `draft` column to the revisions."""
    # The `draft_id` of the open text that stored the revision, until that text is saved.
    database.execute("alter table revisions add column draft text")


@migrations()
def m003_fingerprints(database: Database) -> None:
    """Replace the text of each revision by its fingerprint, and add each decided span's digest."""
    for statement in (
        "alter table revisions rename column text to layout",
        "alter table revisions add column paragraph_digests blob not null default x''",
        "alter table decisions add column span_digest blob not null default x''",
    ):
        database.execute(statement)
    for (revision_id,) in database.execute("select id from revisions").fetchall():
        ((data,),) = database.execute("select layout from revisions where id = ?", [revision_id])
        text = decode_text(data)
        fingerprint = TextFingerprint.from_text(text)
        database.execute(
            "update revisions set layout = ?, paragraph_digests = ? where id = ?",
            [fingerprint.layout, fingerprint.paragraph_digests, revision_id],
        )
        query = "select scope, start, end from decisions where revision = ?"
        database.conn.executemany(
            "update decisions set span_digest = ? "
            "where (scope, revision, start, end) = (?, ?, ?, ?)",
            [
                (compute_digest(text[start:end]), scope_id, revision_id, start, end)
                for scope_id, start, end in database.execute(query, [revision_id])
            ],
        )


class DecisionSubject(NamedTuple):
    """The target of a decision: every item with this `key`, or else text[start:end]."""

    kind: str
    key: str = ""
    start: int = 0
    end: int = 0


DecisionValue = tuple[str, ...]
# None deletes a decision.
DecisionChanges = Mapping[DecisionSubject, DecisionValue | None]


def get_review_scope(level: str) -> str:
    """Return the scope name of a review at `level`."""
    return f"review:{level}"


def get_annotation_scope(period: str) -> str:
    """Return the scope name of an annotation for `period`."""
    return f"annotation:{period}"
