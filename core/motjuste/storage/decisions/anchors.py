"""Read and write the decisions of one scope. The caller holds the transaction.

A decision whose word is not in the current text stays anchored to its old revision, and applies
again if the word returns: the edit may be undone, left unsaved, or made in another window only.
"""

import json
from functools import cache
from math import inf
from typing import NamedTuple

from sqlite_utils import Database

from motjuste.storage.decisions import ReviewPosition
from motjuste.storage.decisions.fingerprint import TextFingerprint, compute_digest
from motjuste.storage.decisions.schema import (
    NO_REVISION,
    DecisionChanges,
    DecisionSubject,
    DecisionValue,
)
from motjuste.storage.decisions.snapshot import TextSnapshot
from motjuste.text.edits import Span
from motjuste.text.span_mapping import TextAlignment

# Each costs a fingerprint, and a comparison at each load.
_MAX_OLD_REVISION_COUNT = 20
# Beyond this many edited characters, an old revision is compared by whole paragraphs only.
_MAX_EDITED_LENGTH_OF_OLD_REVISION = 30_000
_DELETE_DECISION = (
    "delete from decisions where (scope, revision, start, end, kind, key) = (?, ?, ?, ?, ?, ?)"
)
_REPLACE_DECISION = "replace into decisions values (?, ?, ?, ?, ?, ?, ?, ?, ?)"


class ResolvedDecision(NamedTuple):
    """A decision with `subject` in the current text, and `stored_subject` in `revision_id`."""

    subject: DecisionSubject
    encoded_value: str
    sequence: int
    span_digest: bytes
    revision_id: int
    stored_subject: DecisionSubject


class ResolvedScope(NamedTuple):
    """The decisions that apply to a text, the most recent last."""

    decisions: list[ResolvedDecision]
    position: ReviewPosition

    def get_values(self) -> dict[DecisionSubject, DecisionValue]:
        """Return the decoded value of each decision, by subject."""
        decode = cache(lambda encoded: tuple(json.loads(encoded)))
        return {decision.subject: decode(decision.encoded_value) for decision in self.decisions}


def resolve_scope(database: Database, scope_id: int, snapshot: TextSnapshot) -> ResolvedScope:
    """Map the decisions and review position of `scope_id` to `snapshot`, omitting edited spans."""
    query = "select revision, resume_offset, queue_order from scopes where id = ?"
    ((current_revision_id, offset, queue_order),) = database.execute(query, [scope_id])

    @cache
    def align_revision(revision_id: int) -> TextAlignment | None:
        """Return the alignment of a revision with `snapshot`, or None if they are identical."""
        query = "select digest, paragraph_digests, layout from revisions where id = ?"
        ((digest, *columns),) = database.execute(query, [revision_id])
        if digest == snapshot.digest:
            return None
        limit = inf if revision_id == current_revision_id else _MAX_EDITED_LENGTH_OF_OLD_REVISION
        return TextAlignment(TextFingerprint(*columns), snapshot.fingerprint, snapshot.text, limit)

    def map_span(revision_id: int, start: int, end: int, span_digest: bytes | None) -> Span | None:
        if (alignment := align_revision(revision_id)) is None:
            return Span(start, end)
        return alignment.map_span(
            start, end, lambda text: span_digest in (None, compute_digest(text))
        )

    decisions = []
    query = (
        "select revision, start, end, kind, key, value, sequence, span_digest from decisions "
        "where scope = ? order by sequence"
    )
    for row in database.execute(query, [scope_id]).fetchall():
        revision_id, start, end, kind, key, value, sequence, span_digest = row
        span = (start, end) if key else map_span(revision_id, start, end, span_digest)
        if span:
            subject, stored_subject = (
                DecisionSubject(kind, key, *span),
                DecisionSubject(kind, key, start, end),
            )
            decisions.append(
                ResolvedDecision(subject, value, sequence, span_digest, revision_id, stored_subject)
            )
    span = None if offset is None else map_span(current_revision_id, offset, offset + 1, None)
    return ResolvedScope(decisions, ReviewPosition(span[0] if span else None, queue_order))


def reanchor_scope(
    database: Database, scope_id: int, revision_id: int, snapshot: TextSnapshot
) -> None:
    """Anchor to `revision_id` each decision that applies to its text, `snapshot`."""
    decisions, position = resolve_scope(database, scope_id, snapshot)
    anchored = [decision for decision in decisions if not decision.subject.key]
    database.conn.executemany(
        _DELETE_DECISION,
        (
            _get_row_key(scope_id, resolved.revision_id, resolved.stored_subject)
            for resolved in anchored
        ),
    )
    database.conn.executemany(
        _REPLACE_DECISION,
        (
            (
                *_get_row_key(scope_id, revision_id, resolved.subject),
                resolved.encoded_value,
                resolved.sequence,
                resolved.span_digest,
            )
            for resolved in anchored
        ),
    )
    query = "update scopes set revision = ?, resume_offset = ? where id = ?"
    database.execute(query, [revision_id, position.offset, scope_id])
    # The old revisions with the fewest decisions go first. None of these applies now.
    database.execute(
        """delete from decisions where scope = ?1 and revision in (
            select revision from decisions where scope = ?1 and revision not in (?2, ?3)
            group by revision order by count(*) desc, revision desc limit -1 offset ?4
        )""",
        [scope_id, revision_id, NO_REVISION, _MAX_OLD_REVISION_COUNT],
    )


def write_changes(
    database: Database,
    scope_id: int,
    text: str,
    changes: DecisionChanges,
    position: ReviewPosition | None,
) -> None:
    """Apply `changes`, whose offsets count in `text`, the scope's current revision."""
    database.execute("update scopes set sequence = sequence + 1 where id = ?", [scope_id])
    query = "select revision, sequence from scopes where id = ?"
    ((revision_id, sequence),) = database.execute(query, [scope_id])
    encode = cache(json.dumps)
    database.conn.executemany(
        _DELETE_DECISION,
        (
            _get_row_key(scope_id, revision_id, subject)
            for subject in changes
            if not changes[subject]
        ),
    )
    database.conn.executemany(
        _REPLACE_DECISION,
        (
            (
                *_get_row_key(scope_id, revision_id, subject),
                encode(value),
                sequence,
                compute_digest(text[subject.start : subject.end]),
            )
            for subject, value in changes.items()
            if value
        ),
    )
    if position:
        query = "update scopes set resume_offset = ?, queue_order = ? where id = ?"
        database.execute(query, [*position, scope_id])


def open_scope(
    database: Database, document_id: int, name: str, revision_id: int, snapshot: TextSnapshot
) -> int:
    """Return the id of the scope `name`, created if new, and anchored to `revision_id`."""
    database.execute(
        "insert or ignore into scopes (document, name, revision) values (?, ?, ?)",
        [document_id, name, revision_id],
    )
    query = "select id, revision from scopes where document = ? and name = ?"
    ((scope_id, former_revision_id),) = database.execute(query, [document_id, name])
    if former_revision_id != revision_id:
        reanchor_scope(database, scope_id, revision_id, snapshot)
    return int(scope_id)


def _get_row_key(
    scope_id: int, revision_id: int, subject: DecisionSubject
) -> tuple[int | str, ...]:
    kind, key, start, end = subject
    return scope_id, NO_REVISION if key else revision_id, start, end, kind, key
