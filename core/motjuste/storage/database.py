"""The base class of the SQLite databases of user data. Unlike a cache, they are never rebuilt."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from sqlite_utils import Database, Migrations

from motjuste.errors import MotjusteError
from motjuste.storage.directories import create_private_file, get_data_directory

_UNWRITABLE_ERROR_CODES = {
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}


class UserDatabase:
    """An SQLite file named after its migrations, created by the first write, open until `close`.

    Reading works in a read-only or full directory, on an in-memory copy.
    """

    def __init__(self, migrations: Migrations) -> None:
        self.path = get_data_directory() / f"{migrations.name}.sqlite"
        self._migrations = migrations
        self._database: Database | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. The next transaction reopens it."""
        if self._database:
            self._database.close()
        self._database = None

    def has_stored_data(self) -> bool:
        """Return whether there is a database file to read."""
        return self.path.exists()

    @contextmanager
    def _open_transaction(self, writing: bool = True) -> Iterator[Database]:
        try:
            with self._open_database(writing) as database, database.conn:
                # Taking the lock first makes concurrent processes wait for each other instead of
                # failing.
                database.execute("begin immediate" if writing else "begin")
                yield database
        except (OSError, sqlite3.Error) as error:
            self.close()
            raise create_database_error(self.path, error) from error

    def _erase_deleted_rows(self) -> None:
        """Remove deleted rows from the free pages and the write-ahead log, after a commit."""
        if database := self._database:
            for statement in ("vacuum", "pragma wal_checkpoint(truncate)"):
                # If the disk is too full for a vacuum, `secure_delete` has zeroed the rows.
                with suppress(sqlite3.OperationalError):
                    database.execute(statement).fetchall()

    def _apply_migrations(self, database: Database, is_persistent: bool) -> None:
        """Bring `database` to the current format. An in-memory copy is not `is_persistent`."""
        if self._migrations.pending(database):
            with database.conn:
                database.execute("begin immediate")
                self._migrations.apply(database)

    @contextmanager
    def _open_database(self, writing: bool) -> Iterator[Database]:
        if not self._database and (writing or self.has_stored_data()):
            try:
                self._open_connection()
            except (OSError, sqlite3.Error) as error:
                self.close()
                if writing or not _is_unwritable_error(error):
                    raise
        if self._database:
            yield self._database
            return
        with closing(copy_to_memory(self.path)) as connection:
            database = Database(connection, execute_plugins=False)
            self._apply_migrations(database, is_persistent=False)
            yield database

    def _open_connection(self) -> None:
        create_private_file(self.path)
        connection = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
        self._database = database = Database(connection, execute_plugins=False)
        # With a write-ahead log, a commit is safe from crashes without waiting for the disk.
        try:
            database.enable_wal()
        except sqlite3.OperationalError as error:
            # This pragma ignores the busy timeout. The lock holder sets the mode for the file.
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
        for setting in ("synchronous = normal", "secure_delete = on", "temp_store = memory"):
            database.execute(f"pragma {setting}").fetchall()
        self._apply_migrations(database, is_persistent=True)


def copy_to_memory(path: Path) -> sqlite3.Connection:
    """Return an in-memory copy of the database at `path`, empty if there is no such file."""
    copy = sqlite3.connect(":memory:", isolation_level=None)

    def read_file(parameters: str, locking_mode: str = "normal") -> None:
        uri = f"{path.absolute().as_uri()}?{parameters}"
        with closing(sqlite3.connect(uri, uri=True)) as source:
            source.execute(f"pragma locking_mode = {locking_mode}")
            source.execute("select 1 from sqlite_master").fetchall()
            source.backup(copy)

    if not path.exists():
        return copy
    try:
        read_file("mode=ro")
    except sqlite3.Error as error:
        if not _is_unwritable_error(error):
            raise
        # The -shm index cannot be created. Exclusive locking keeps it in memory instead.
        if Path(f"{path}-wal").exists():
            read_file(f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none", "exclusive")
        else:
            read_file("immutable=1")
    return copy


def create_database_error(path: Path, cause: Exception) -> MotjusteError:
    """Return the user-facing error for a failure to read or write the database at `path`."""
    return MotjusteError(
        "{file} cannot be read or saved ({cause}). Check the disk, "
        "or move the file away to start a new one.",
        file=path,
        cause=cause,
    )


def _is_unwritable_error(error: Exception) -> bool:
    error_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, OSError) or error_code in _UNWRITABLE_ERROR_CODES
