"""Store evaluation runs in the user's data directory."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from sqlite_utils import Database, Migrations

from motjuste.errors import MotjusteError
from motjuste.storage.database import UserDatabase

JsonRecords = Sequence[dict[str, Any]]
migrations = Migrations("runs")


# Users' files record these by name: add new ones at the end, and never change an old one.
@migrations()
def m001_runs_and_their_items(database: Database) -> None:
    """Create the tables of runs and of their shared item sets."""
    database.execute("create table item_sets (hash text primary key, records text not null)")
    # With autoincrement, the id of a deleted run is never reused.
    database.execute(
        """create table runs (
            id integer primary key autoincrement, created text, version text, name text,
            method text, model text, revision text, device text, precision text,
            dropout real, alpha real, beta real,
            source text, official integer, items integer, best real, oot real,
            item_set text not null references item_sets, answers text not null
        )"""
    )


@dataclass(frozen=True, slots=True)
class RunInfo:
    """The settings, data source and normalised scores of an evaluation run.

    A parameter that the method does not read is None, and another system's answers have no method
    or model. `official` is whether the items are those of the published figures.
    """

    name: str
    method: str | None = None
    model: str | None = None
    revision: str | None = None
    device: str | None = None
    precision: str | None = None
    dropout: float | None = None
    alpha: float | None = None
    beta: float | None = None
    source: str = ""
    official: bool = False
    items: int = 0
    best: float = 0.0
    oot: float = 0.0
    version: str = field(default_factory=lambda: version("motjuste"))
    created: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    id: int | None = None

    def has_same_items(self, other: "RunInfo") -> bool:
        """Return whether `other` has the same gold file and item count."""
        return (self.source, self.items) == (other.source, other.items)


RunInfoList = list[RunInfo]
_INFO_COLUMNS = ", ".join(column.name for column in fields(RunInfo))


class RunStore(UserDatabase):
    """The database of runs. Each stores its items, so it outlives its benchmark's files.

    The file is open only during a call.
    """

    def __init__(self) -> None:
        super().__init__(migrations)

    def add_run(self, info: RunInfo, items: JsonRecords, answers: JsonRecords) -> RunInfo:
        """Store a run, and return `info` with its new id. Identical `items` are stored once."""
        records = json.dumps(items, ensure_ascii=False)
        item_set_hash = hashlib.sha256(records.encode()).hexdigest()
        row = asdict(info) | {"id": None, "item_set": item_set_hash}
        row["answers"] = json.dumps(answers, ensure_ascii=False)
        with self, self._open_transaction() as database:
            database.execute(
                "insert or ignore into item_sets values (?, ?)", [item_set_hash, records]
            )
            return replace(info, id=database.table("runs").insert(row).last_rowid)

    def list_runs(self) -> RunInfoList:
        """Return every run, the newest first."""
        if not self.path.exists():
            return []
        with self, self._open_transaction(writing=False) as database:
            return [
                _parse_run_info(row)
                for row in database.query(f"select {_INFO_COLUMNS} from runs order by -id")
            ]

    def load_run(self, run_id: int) -> tuple[RunInfo, JsonRecords, JsonRecords]:
        """Return the info, items and answers of `run_id`; raise `MotjusteError` if unknown."""
        with self, self._open_transaction(writing=False) as database:
            query = f"select {_INFO_COLUMNS}, records, answers from runs, item_sets"
            for row in database.query(f"{query} where id = ? and hash = item_set", [str(run_id)]):
                items, answers = json.loads(row.pop("records")), json.loads(row.pop("answers"))
                return _parse_run_info(row), items, answers
        raise _create_unknown_run_error(run_id)

    def delete_run(self, run_id: int) -> None:
        """Erase the run `run_id`, and its items unless another run shares them."""
        with self:
            with self._open_transaction() as database:
                if not database.execute("delete from runs where id = ?", [str(run_id)]).rowcount:
                    raise _create_unknown_run_error(run_id)
                database.execute(
                    "delete from item_sets where hash not in (select item_set from runs)"
                )
            self._erase_deleted_rows()


def _parse_run_info(row: dict[str, Any]) -> RunInfo:
    return replace(RunInfo(**row), official=bool(row["official"]))


def _create_unknown_run_error(run_id: int) -> MotjusteError:
    return MotjusteError("There is no run {id}. Choose one from the list of runs.", id=run_id)
