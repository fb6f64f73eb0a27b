"""A cache of rankings, keyed by a hash of their inputs. No sentence is stored."""

import hashlib
import json
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from sqlite_utils import Database

from motjuste.errors import MotjusteError
from motjuste.storage.directories import create_private_file, get_cache_directory
from motjuste.storage.ranking import RankedLemma, Ranking

T = TypeVar("T")

# Errors caused by the environment, which recreating the file would not fix.
_TRANSIENT_ERROR_CODES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}
_BUSY_TIMEOUT_SECONDS = 0.25


class RankingCache:
    """An SQLite cache of the `max_entry_count` most recently used rankings.

    Threads and processes may share it. If the file is unusable, the cache behaves as empty.
    """

    def __init__(self, path: Path | None = None, max_entry_count: int = 20_000) -> None:
        self.path = path or get_cache_directory() / "rankings.sqlite"
        self.max_entry_count = max_entry_count
        self._lock = threading.Lock()
        self._database: Database | None = None

    @staticmethod
    def compute_key(*parts: object) -> str:
        """Return the SHA-256 hex digest of the JSON-serialisable `parts`."""
        return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()

    def get_ranking(self, key: str) -> Ranking | None:
        """Return the ranking stored under `key` and mark it as used, or return None."""

        def read_ranking(database: Database) -> Ranking | None:
            matches = database.execute(
                "select ranking from rankings where key = ?", [key]
            ).fetchall()
            if not matches:
                return None
            # On a full disk, existing rankings can still be read.
            with suppress(sqlite3.OperationalError):
                database.execute("update rankings set used = ? where key = ?", [time.time(), key])
            rows, probabilities = json.loads(matches[0][0])
            return Ranking([RankedLemma(*row) for row in rows], dict(probabilities))

        return self._run_with_recovery(read_ranking)

    def store_ranking(self, key: str, ranking: Ranking) -> None:
        """Store `ranking` under `key`, and evict the least recently used beyond the limit."""
        encoded = json.dumps([ranking.rows, list(ranking.sense_probabilities.items())])

        def write_ranking(database: Database) -> None:
            database.execute("replace into rankings values (?, ?, ?)", [key, time.time(), encoded])
            database.execute(
                "delete from rankings where rowid in (select rowid from rankings order by used "
                "limit max(0, (select count(*) from rankings) - ?))",
                [self.max_entry_count],
            )

        self._run_with_recovery(write_ranking)

    def clear_rankings(self) -> None:
        """Erase every ranking from the file; raise `MotjusteError` on failure."""

        def delete_rankings(database: Database) -> bool:
            database.execute("delete from rankings")
            database.vacuum()
            database.execute("pragma wal_checkpoint(truncate)").fetchall()
            return True

        if self.path.exists() and not self._run_with_recovery(delete_rankings):
            raise MotjusteError(
                "The cache could not be cleared. Close motjuste and delete {path}.", path=self.path
            )

    def close(self) -> None:
        """Close the connection. The next call reopens it."""
        with self._lock:
            self._close_connection()

    def _run_with_recovery(self, action: Callable[[Database], T]) -> T | None:
        """Run `action`, retrying on a new file if this one is corrupt; return None on failure."""
        with self._lock:
            for _ in range(2):
                try:
                    return action(self._database or self._open_connection())
                except (OSError, sqlite3.Error, ValueError, TypeError) as error:
                    self._close_connection()
                    error_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
                    if isinstance(error, OSError) or error_code in _TRANSIENT_ERROR_CODES:
                        break
                    for suffix in ("", "-wal", "-shm"):
                        with suppress(OSError):
                            Path(f"{self.path}{suffix}").unlink()
        return None

    def _open_connection(self) -> Database:
        create_private_file(self.path)
        connection = sqlite3.connect(
            self.path, _BUSY_TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False
        )
        self._database = database = Database(connection, execute_plugins=False)
        # A power cut may corrupt the cache, but syncing would slow down every request.
        database.execute("pragma synchronous = off")
        database.enable_wal()
        columns = {"key": str, "used": float, "ranking": str}
        rankings = database.create_table("rankings", columns, pk="key", if_not_exists=True)
        rankings.create_index(["used"], if_not_exists=True)
        return database

    def _close_connection(self) -> None:
        if self._database:
            self._database.close()
        self._database = None
