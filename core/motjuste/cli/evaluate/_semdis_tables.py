"""SemDis results as tables and as JSON."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

import click

from motjuste.cli._output import print_table
from motjuste.evaluation.bootstrap import ScoreEstimate
from motjuste.evaluation.export import format_gold, format_marked_sentence
from motjuste.evaluation.grid import tabulate_grid
from motjuste.evaluation.report import RunComparison, report
from motjuste.evaluation.runs import BenchmarkRun
from motjuste.storage.runs import RunInfo

_HEADER = ("", "items", "BEST (95%)", "OOT (95%)", "raw BEST", "raw OOT")


def print_run_report(run: BenchmarkRun) -> None:
    """Print the scores of `run`, overall and by group, beside the published ones."""
    run_report = report(run)
    click.echo(_format_title(run.info))
    click.echo(
        f"{run_report.answered_count} of {run_report.overall.item_count} "
        f"items answered, {run.info.source}"
    )
    if run_report.latency:
        click.echo(
            "A request: median {:.0f} ms, 95th percentile {:.0f} ms".format(*run_report.latency)
        )
    click.echo()
    estimates = {
        "all": run_report.overall,
        "words not fitted on": run_report.unseen,
        **run_report.by_pos,
    }
    print_table(
        _HEADER, *(_build_row(name, estimate) for name, estimate in estimates.items() if estimate)
    )
    click.echo()
    print_table(
        (f"Published, {run_report.gold_edition} gold", "BEST", "OOT"),
        *((name, f"{best:.2f}", f"{oot:.2f}") for name, best, oot in run_report.published),
    )
    _print_notes(run_report.notes)


def print_items(run: BenchmarkRun) -> None:
    """Print each item with its gold and answers, the lowest score first."""
    for outcome in sorted(
        run.outcomes, key=lambda outcome: (outcome.measures.oot, outcome.measures.best)
    ):
        item, scores = outcome.item, outcome.measures
        answers = (f"*{lemma}" if lemma in item.gold else lemma for lemma in outcome.answers)
        click.echo(f"{item.word} {item.id}  BEST {scores.best:.2f}  OOT {scores.oot:.2f}")
        click.echo(f"  {format_marked_sentence(item)}\n  gold: {format_gold(item)}")
        click.echo(f"  list: {'; '.join(answers)}\n")


def print_grid(runs: Sequence[BenchmarkRun]) -> None:
    """Print the scores of a grid search, with two columns for each dropout."""
    table = tabulate_grid([run.info for run in runs])
    dropouts = next(iter(table.values()))
    click.echo(f"{runs[0].info.model}, {runs[0].info.items} items, {runs[0].info.source}\n")
    print_table(
        ["", *(f"{name} d={dropout}" for dropout in dropouts for name in ("BEST", "OOT"))],
        *(
            [label, *(score for info in cells.values() for score in (info.best, info.oot))]
            for label, cells in table.items()
        ),
    )
    _print_notes(report(runs[0]).notes)


def print_comparison(first: RunInfo, second: RunInfo, comparison: RunComparison) -> None:
    """Print the scores of two runs, and their difference."""
    click.echo(f"{_format_title(first)}\n{_format_title(second)}\n")
    print_table(
        _HEADER,
        _build_row(f"run {first.id}", comparison.first),
        _build_row(f"run {second.id}", comparison.second),
        _build_row(f"{second.id} less {first.id}", comparison.difference),
    )
    _print_notes(comparison.notes)


def run_to_json(run: BenchmarkRun) -> dict[str, Any]:
    """Return the report of `run` as a JSON object."""
    run_report = report(run)
    return {
        **asdict(run.info),
        **_estimate_to_json(run_report.overall),
        "answered": run_report.answered_count,
        "by_pos": {pos: _estimate_to_json(estimate) for pos, estimate in run_report.by_pos.items()},
        "unseen": _estimate_to_json(run_report.unseen) if run_report.unseen else None,
        **(run_report.latency._asdict() if run_report.latency else {}),
        "gold": run_report.gold_edition,
        "published": [system._asdict() for system in run_report.published],
        "notes": list(map(str, run_report.notes)),
    }


def _estimate_to_json(estimate: ScoreEstimate) -> dict[str, Any]:
    bounds = zip(*estimate.interval, strict=True) if estimate.interval else None
    intervals = dict(zip(estimate.mean._fields, bounds, strict=True)) if bounds else None
    return {
        "items": estimate.item_count,
        "words": estimate.word_count,
        **estimate.mean._asdict(),
        "intervals": intervals,
    }


def _format_title(info: RunInfo) -> str:
    title = f"Run {info.id}: {info.name}" if info.id else info.name
    revision = f" (revision {info.revision[:8]})" if info.revision else ""
    device = f"{info.device}, float32" if info.precision == "float32" else info.device
    return f"{title}, model {info.model}{revision}, {device}" if info.model else title


def _build_row(name: str, estimate: ScoreEstimate) -> tuple[object, ...]:
    best, oot = f"{estimate.mean.best:.3f}", f"{estimate.mean.oot:.3f}"
    if estimate.interval:
        low, high = estimate.interval
        best += f" ({low.best:.3f} to {high.best:.3f})"
        oot += f" ({low.oot:.3f} to {high.oot:.3f})"
    return name, estimate.item_count, best, oot, estimate.mean.raw_best, estimate.mean.raw_oot


def _print_notes(notes: Iterable[object]) -> None:
    for note in notes:
        click.echo(f"\n{note}")
