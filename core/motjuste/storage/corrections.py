"""Corrections and protected words, in named sets. A protected word is its own spelling."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sqlite_utils import Database, Migrations

from motjuste.errors import MotjusteError, check_choice
from motjuste.storage.database import UserDatabase
from motjuste.text.regularisation import is_regularisation

DEFAULT_SET = "default"
ALL_LEVELS = ""
EDITORIAL_OPTIONS = ("ampersand", "names", "rhyme", "metre")
migrations = Migrations("corrections")


# Users' files record these by name: add new ones at the end, and never change an old one.
@migrations()
def m001_sets_of_corrections(database: Database) -> None:
    """Create the tables of sets and corrections, with the default set."""
    database.execute("create table sets (name text primary key, current integer not null)")
    database.execute("insert into sets values ('default', 1)")
    database.execute(
        """create table corrections (
            set_name text not null references sets, form text not null, spelling text not null,
            unique (set_name, form)
        )"""
    )


@migrations()
def m002_correction_levels(database: Database) -> None:
    """Add the `level` column, inferring it for existing corrections."""
    database.execute("alter table corrections rename to old_corrections")
    database.execute(
        """create table corrections (
            set_name text not null references sets, form text not null, spelling text not null,
            level text not null, unique (set_name, form, level)
        )"""
    )
    # Version 0.1.0 did not record the level at which a correction was made.
    for row in database.execute("select * from old_corrections order by rowid").fetchall():
        _, form, spelling = row
        level = ALL_LEVELS if is_regularisation(form, spelling) else "modernised"
        database.execute("insert into corrections values (?, ?, ?, ?)", [*row, level])
    database.execute("drop table old_corrections")


@migrations()
def m003_editorial_options(database: Database) -> None:
    """Create the table of the editorial options that each set enables."""
    database.execute(
        """create table options (
            set_name text not null references sets, name text not null, unique (set_name, name)
        )"""
    )


class Correction(NamedTuple):
    """A form's spelling at one normalisation `level`, or at ALL_LEVELS."""

    form: str
    spelling: str
    level: str = ALL_LEVELS


class CorrectionStore(UserDatabase):
    """The database of correction sets. A `set_name` of None means the current set."""

    def __init__(self) -> None:
        super().__init__(migrations)

    def get_set_sizes(self) -> dict[str, int]:
        """Return the number of corrections in each set, by set name."""
        query = (
            "select name, count(form) from sets left join corrections on name = set_name "
            "group by name order by name"
        )
        with self._open_transaction(writing=False) as database:
            return dict(database.execute(query))

    def get_current_set(self) -> str:
        """Return the name of the current set."""
        with self._open_transaction(writing=False) as database:
            return _resolve_set_name(database, None)

    def select_set(self, set_name: str) -> None:
        """Make `set_name` the current set, creating it if it does not exist."""
        with self._open_transaction() as database:
            _create_set(database, set_name)
            database.execute("update sets set current = (name = ?)", [set_name])

    def list_corrections(self, set_name: str | None = None) -> list[Correction]:
        """Return the corrections of every level, the most recent last."""
        if set_name is None and not self.path.exists():
            return []
        query = "select form, spelling, level from corrections where set_name = ? order by rowid"
        with self._open_transaction(writing=False) as database:
            return list(
                map(
                    Correction._make,
                    database.execute(query, [_resolve_set_name(database, set_name)]),
                )
            )

    def load_spellings(
        self, set_name: str | None = None, level: str = "modernised"
    ) -> dict[str, str]:
        """Return the spellings that apply at `level`, by form, the most recent last."""
        spellings: dict[str, str] = {}
        for correction in self.list_corrections(set_name):
            if correction.level in (ALL_LEVELS, level):
                spellings.pop(correction.form, None)
                spellings[correction.form] = correction.spelling
        return spellings

    def list_options(self, set_name: str | None = None) -> list[str]:
        """Return the editorial options that the set enables, in the order of EDITORIAL_OPTIONS."""
        if set_name is None and not self.path.exists():
            return []
        with self._open_transaction(writing=False) as database:
            query = "select name from options where set_name = ?"
            rows = database.execute(query, [_resolve_set_name(database, set_name)]).fetchall()
        return [option for option in EDITORIAL_OPTIONS if (option,) in rows]

    def update_options(
        self, options: Iterable[str], is_enabled: bool = True, set_name: str | None = None
    ) -> None:
        """Enable or disable the editorial `options`, all or none, and leave the others."""
        statement = (
            "insert or ignore into options values (?, ?)"
            if is_enabled
            else "delete from options where set_name = ? and name = ?"
        )
        with self._open_transaction() as database:
            set_name = _resolve_or_create_set(database, set_name)
            for option in options:
                check_choice("option", option, EDITORIAL_OPTIONS)
                database.execute(statement, [set_name, option])

    def get_spelling(self, form: str, set_name: str | None, level: str) -> str | None:
        """Return the spelling stored for `form` at exactly `level`."""
        query = "select spelling from corrections where set_name = ? and form = ? and level = ?"
        with self._open_transaction(writing=False) as database:
            row = database.execute(
                query, [_resolve_set_name(database, set_name), form, level]
            ).fetchone()
            return str(row[0]) if row else None

    def update_spellings(
        self,
        spellings: Mapping[str, str | None],
        set_name: str | None = None,
        level: str = ALL_LEVELS,
    ) -> None:
        """Store `spellings` at `level`, and delete the forms whose spelling is None."""
        self.write_corrections([(*item, level) for item in spellings.items()], set_name)

    def write_corrections(
        self, corrections: Iterable[tuple[str, str | None, str]], set_name: str | None = None
    ) -> None:
        """Store each (form, spelling, level) in order, all or none. A None spelling deletes.

        A spelling for ALL_LEVELS also replaces the form's corrections at a single level.
        """
        with self._open_transaction() as database:
            set_name = _resolve_or_create_set(database, set_name)
            for form, spelling, level in corrections:
                database.execute(
                    "delete from corrections where set_name = ? and form = ? and (level = ? or ?)",
                    [set_name, form, level, level == ALL_LEVELS and spelling is not None],
                )
                if spelling is not None:
                    row = [set_name, form, spelling, level]
                    database.execute("insert into corrections values (?, ?, ?, ?)", row)

    def erase_corrections(
        self, corrections: Iterable[Correction], set_name: str | None = None
    ) -> None:
        """Delete `corrections` from the set and from the file's free pages."""
        self.write_corrections([(form, None, level) for form, _, level in corrections], set_name)
        self._erase_deleted_rows()

    def delete_set(self, set_name: str) -> None:
        """Delete a set; the default set is only emptied, and replaces a deleted current set."""
        with self._open_transaction() as database:
            set_name = _resolve_set_name(database, set_name)
            database.execute("delete from corrections where set_name = ?", [set_name])
            database.execute("delete from options where set_name = ?", [set_name])
            if set_name == _resolve_set_name(database, None):
                database.execute("update sets set current = (name = ?)", [DEFAULT_SET])
            if set_name != DEFAULT_SET:
                database.execute("delete from sets where name = ?", [set_name])
        self._erase_deleted_rows()


def _create_set(database: Database, set_name: str) -> str:
    if not set_name.strip():
        raise MotjusteError("A set of corrections needs a name.")
    database.execute("insert or ignore into sets values (?, 0)", [set_name])
    return set_name


def _resolve_or_create_set(database: Database, set_name: str | None) -> str:
    return (
        _resolve_set_name(database, None) if set_name is None else _create_set(database, set_name)
    )


def _resolve_set_name(database: Database, set_name: str | None) -> str:
    """Return `set_name`, or the current set's for None; raise `MotjusteError` if it is unknown."""
    sets: dict[str, int] = dict(database.execute("select name, current from sets order by name"))
    if set_name is not None and set_name not in sets:
        raise MotjusteError(
            "There is no set of corrections named “{name}”. Choose one of: {list}.",
            name=set_name,
            list=", ".join(sets),
        )
    return set_name or max(sets, key=sets.__getitem__)
