"""Store the user's vocabulary: substitutes, accepted spellings and repeatable words."""

from collections.abc import Iterable

from sqlite_utils import Database, Migrations

from motjuste.storage.database import UserDatabase
from motjuste.storage.vocabulary_entries import (
    VOCABULARY_DATABASE_NAME,
    VocabularyEntry,
    VocabularyKind,
)

migrations = Migrations(VOCABULARY_DATABASE_NAME)


# Users' files record these by name: add new ones at the end, and never change an old one.
@migrations()
def m001_entries(database: Database) -> None:
    """Create the table of entries."""
    database.execute(
        """create table entries (
            kind text not null, word text not null, lemma text not null, pos text not null,
            unique (kind, word, lemma, pos)
        )"""
    )


class VocabularyStore(UserDatabase):
    """The database of the user's vocabulary entries."""

    def __init__(self) -> None:
        super().__init__(migrations)

    def list_entries(self) -> list[VocabularyEntry]:
        """Return every entry, the most recent last."""
        if not self.path.exists():
            return []
        with self._open_transaction(writing=False) as database:
            rows = database.execute("select kind, word, lemma, pos from entries order by rowid")
            return [VocabularyEntry(VocabularyKind(kind), *fields) for kind, *fields in rows]

    def update_entries(
        self, added: Iterable[VocabularyEntry] = (), removed: Iterable[VocabularyEntry] = ()
    ) -> None:
        """Erase the `removed` entries, then insert the `added` ones, in one transaction."""
        with self._open_transaction() as database:
            delete_cursor = database.conn.executemany(
                "delete from entries where kind = ? and word = ? and lemma = ? and pos = ?", removed
            )
            database.conn.executemany("insert or replace into entries values (?, ?, ?, ?)", added)
        if delete_cursor.rowcount > 0:
            self._erase_deleted_rows()


def stored_entries() -> list[VocabularyEntry]:
    """Return the entries of the user's vocabulary, the most recent last."""
    with VocabularyStore() as store:
        return store.list_entries()
