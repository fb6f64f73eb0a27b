"""Recovery journals, which protect unsaved texts against a crash, a kill or a power cut.

A journal is an SQLite file with a snapshot of the text, then the changed paragraphs. Its writer
holds an exclusive lock until its process ends, so a lockable journal was abandoned.
"""

import json
import re
import secrets
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from motjuste.errors import MotjusteError
from motjuste.storage.directories import create_private_file, get_data_directory

_FORMAT_VERSION = 1
_SCHEMA_STATEMENTS = (
    f"pragma user_version = {_FORMAT_VERSION}",
    "create table if not exists file (path text, data blob)",
    "create table if not exists saving (digest blob)",
    "create table if not exists splices (first integer, removed integer, pieces blob)",
)
# Another process may have created the file and not locked it yet.
_EMPTY_JOURNAL_GRACE_SECONDS = 60
_TERMINATED_PARAGRAPH = re.compile("[^\n\u2029]*+[\n\u2029]")
# Other threads can run between two rows.
_PARAGRAPHS_PER_ROW = 1000


class RecoveryDraft(NamedTuple):
    """An unsaved text, and the bytes of its file as last read or saved, for its formatting."""

    path: Path | None
    file_bytes: bytes
    paragraphs: list[str]
    pending_save_digest: bytes = b""

    def apply_pending_save(self, disk_bytes: bytes) -> "RecoveryDraft":
        """Return the draft with `disk_bytes` as its file bytes, if its pending save wrote them."""
        is_saved = sha256(disk_bytes).digest() == self.pending_save_digest
        return self._replace(file_bytes=disk_bytes) if is_saved else self


class ParagraphSplice(NamedTuple):
    """The replacement of `old_paragraphs` by `new_paragraphs` at paragraph `start_index`."""

    start_index: int
    old_paragraphs: list[str]
    new_paragraphs: list[str]


def split_terminated_paragraphs(text: str) -> list[str]:
    """Split `text` into paragraphs that keep their terminator. The last must have one too."""
    return _TERMINATED_PARAGRAPH.findall(text)


def join_terminated_paragraphs(paragraphs: list[str]) -> str:
    """Join `paragraphs` into a text, without the terminator of the last one."""
    # Slicing the joined text would copy it twice.
    return "".join([*paragraphs[:-1], *(last[:-1] for last in paragraphs[-1:])])


def _get_recovery_directory() -> Path:
    return get_data_directory() / "recovery"


def create_draft_id() -> str:
    """Return a unique id for an open text. Ids sort by creation time."""
    return f"{time.time_ns()}-{secrets.token_hex(4)}"


class RecoveryJournal:
    """The recovery journal of one text. Each write is synced to disk. Not thread-safe."""

    def __init__(self, draft_id: str | None = None) -> None:
        self.draft_id = draft_id or create_draft_id()
        self.path = _get_recovery_directory() / f"{self.draft_id}.sqlite"
        self._connection: sqlite3.Connection | None = None
        self._is_consistent = False

    def write_snapshot(self, draft: RecoveryDraft) -> None:
        """Atomically replace the journal's content with `draft`."""
        with self._open_write_transaction() as connection:
            for statement in (*_SCHEMA_STATEMENTS, "delete from file", "delete from splices"):
                connection.execute(statement)
            path = json.dumps(draft.path and str(draft.path))
            connection.execute("insert into file values (?, ?)", (path, draft.file_bytes))
            starts = range(0, len(draft.paragraphs), _PARAGRAPHS_PER_ROW)
            splices = (
                ParagraphSplice(i, [], draft.paragraphs[i : i + _PARAGRAPHS_PER_ROW])
                for i in starts
            )
            _insert_splices(connection, splices)

    def append_splices(self, splices: Iterable[ParagraphSplice]) -> None:
        """Append `splices`. After a failed write, do nothing until the next `write_snapshot`.

        Their paragraph indices would be wrong.
        """
        if self._is_consistent:
            with self._open_write_transaction() as connection:
                _insert_splices(connection, splices)

    def record_pending_save(self, file_bytes: bytes) -> None:
        """Store the SHA-256 of `file_bytes` before they are saved.

        After a crash, recovery can then tell this save from a change by another program.
        """
        if self._is_consistent:
            with self._open_write_transaction() as connection:
                connection.execute("delete from saving")
                connection.execute("insert into saving values (?)", (sha256(file_bytes).digest(),))

    def claim_draft(self) -> RecoveryDraft | None:
        """Lock an abandoned journal and return its draft; None if it is in use or empty."""
        try:
            connection = self._open_connection()
            if connection.execute("pragma user_version").fetchone()[0] > _FORMAT_VERSION:
                # Only the later release that wrote it can read it.
                self.release_lock()
                return None
            draft = _read_draft(connection)
        except (sqlite3.Error, ValueError) as error:
            self.release_lock()
            if isinstance(error, sqlite3.OperationalError):
                return None
            damaged_path = self.path.with_suffix(".damaged")
            with suppress(OSError):
                self.path.replace(damaged_path)
            raise MotjusteError(
                "An unsaved text could not be recovered. What remains of it is in {file}.",
                file=damaged_path,
            ) from None
        if draft is None:
            self.release_lock()
            with suppress(OSError):
                if time.time() - self.path.stat().st_mtime > _EMPTY_JOURNAL_GRACE_SECONDS:
                    self.delete_file()
        return draft

    def release_lock(self) -> None:
        """Close the connection, and leave the file for recovery at a later start."""
        if self._connection:
            self._connection.close()
        self._connection, self._is_consistent = None, False

    def delete_file(self) -> None:
        """Release the lock and delete the journal file."""
        self.release_lock()
        with suppress(OSError):
            self.path.unlink()

    def _open_connection(self) -> sqlite3.Connection:
        uri = f"{self.path.absolute().as_uri()}?mode=rw"
        self._connection = connection = sqlite3.connect(
            uri, timeout=0, isolation_level=None, check_same_thread=False, uri=True
        )
        for setting in ("locking_mode = exclusive", "synchronous = full", "fullfsync = on"):
            connection.execute(f"pragma {setting}")
        connection.executescript("begin exclusive; commit")
        return connection

    @contextmanager
    def _open_write_transaction(self) -> Iterator[sqlite3.Connection]:
        self._is_consistent = False
        try:
            if self._connection is None:
                create_private_file(self.path)
            with self._connection or self._open_connection() as connection:
                connection.execute("begin exclusive")
                yield connection
        except (OSError, sqlite3.Error) as error:
            raise MotjusteError(
                "The safety copy cannot be written in {folder} ({cause}). Save your text often.",
                folder=self.path.parent,
                cause=getattr(error, "strerror", error),
            ) from None
        self._is_consistent = True


def list_journals() -> list[RecoveryJournal]:
    """Return all journals, oldest first; `claim_draft` skips those of running processes."""
    return [
        RecoveryJournal(path.stem) for path in sorted(_get_recovery_directory().glob("*.sqlite"))
    ]


def _insert_splices(connection: sqlite3.Connection, splices: Iterable[ParagraphSplice]) -> None:
    connection.executemany(
        "insert into splices values (?, ?, ?)",
        (
            (
                start_index,
                len(old_paragraphs),
                "".join(new_paragraphs).encode("utf-8", "surrogatepass"),
            )
            for start_index, old_paragraphs, new_paragraphs in splices
        ),
    )


def _read_draft(connection: sqlite3.Connection) -> RecoveryDraft | None:
    if not connection.execute("select 1 from sqlite_master").fetchone():
        return None
    ((encoded_path, file_bytes),) = connection.execute("select path, data from file")
    paragraphs: list[str] = []
    for start_index, removed_count, encoded_paragraphs in connection.execute(
        "select * from splices order by rowid"
    ):
        paragraphs[start_index : start_index + removed_count] = split_terminated_paragraphs(
            encoded_paragraphs.decode("utf-8", "surrogatepass")
        )
    path = json.loads(encoded_path)
    digest_row = connection.execute("select digest from saving").fetchone()
    return RecoveryDraft(path and Path(path), file_bytes, paragraphs, *digest_row or ())
