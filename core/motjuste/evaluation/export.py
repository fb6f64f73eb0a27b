"""Encode runs as CSV and in the official SemDis answer format."""

from collections.abc import Iterable
from dataclasses import asdict

from motjuste.documents.table import encode_table
from motjuste.evaluation.runs import BenchmarkRun
from motjuste.evaluation.semdis import BenchmarkItem
from motjuste.storage.runs import RunInfo

_SETTING_COLUMNS = ("method", "model", "revision", "precision", "dropout", "alpha", "beta")


def encode_official_answers(run: BenchmarkRun) -> bytes:
    """Encode the answers as UTF-8 lines like "ferme.n 12 :: métairie ; domaine"."""
    lines = (
        f"{outcome.item.word} {outcome.item.id} :: {' ; '.join(outcome.answers)}".rstrip() + "\n"
        for outcome in run.outcomes
    )
    return "".join(lines).encode()


def encode_items_csv(run: BenchmarkRun) -> bytes:
    """Encode `run` as a CSV file with one row per item."""
    settings = {name: getattr(run.info, name) for name in _SETTING_COLUMNS}
    return _encode_csv(
        {
            "id": outcome.item.id,
            "word": outcome.item.word,
            "pos": outcome.item.pos,
            "sentence": format_marked_sentence(outcome.item),
            "gold": format_gold(outcome.item),
            "answers": "; ".join(outcome.answers),
            "hits": "; ".join(outcome.hits),
            **outcome.measures._asdict(),
            "ms": outcome.duration_ms,
            "fitted": outcome.is_training_word,
            **settings,
        }
        for outcome in run.outcomes
    )


def encode_runs_csv(runs: Iterable[RunInfo]) -> bytes:
    """Encode `runs`, such as those of a grid, as a CSV file with one row per run."""
    return _encode_csv({"id": info.id} | asdict(info) for info in runs)


def format_marked_sentence(item: BenchmarkItem) -> str:
    """Bracket the target, as `motjuste suggest` expects: "Il [ferme] la porte."."""
    return f"{item.text[: item.start]}[{item.text[item.start : item.end]}]{item.text[item.end :]}"


def format_gold(item: BenchmarkItem) -> str:
    """Format the gold substitutes by descending score: "métairie 3; domaine 1.5"."""
    ranked = sorted(item.gold.items(), key=lambda entry: -entry[1])
    return "; ".join(f"{lemma} {score:g}" for lemma, score in ranked)


def _encode_csv(rows: Iterable[dict[str, object]]) -> bytes:
    rows = list(rows)
    cells = [list(map(_format_cell, row.values())) for row in rows]
    return encode_table([*map(list, rows[:1]), *cells], "csv")


def _format_cell(value: object) -> str:
    if value is None:
        return ""
    return str(round(value, 6) if isinstance(value, float) else value)
