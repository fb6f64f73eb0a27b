"""Summarise the scores of a run, and compare two runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from motjuste.errors import MotjusteError
from motjuste.evaluation.bootstrap import ScoreEstimate, estimate_scores
from motjuste.evaluation.measures import Measures
from motjuste.evaluation.published import PUBLISHED_SYSTEMS, PublishedSystem
from motjuste.evaluation.runs import BenchmarkRun, ItemOutcome
from motjuste.evaluation.semdis.benchmark import SECOND_GOLD_ITEM_COUNT, has_decimal_scores
from motjuste.storage.runs import RunInfo
from motjuste.tagging.target import OPEN_CLASSES


class Latency(NamedTuple):
    """The median and 95th percentile of the time per item, in milliseconds."""

    median_ms: float
    p95_ms: float


@dataclass(frozen=True, slots=True)
class SubstitutionReport:
    """The scores of a run over all its items, answered or not.

    `unseen` excludes the words that the ranker was fitted on, if the set has both kinds.
    `published` holds the published scores on `gold_edition`, "first" or "second". `notes` are
    caveats to show beside the scores; they are MotjusteError only so that the editor can translate
    them.
    """

    overall: ScoreEstimate
    answered_count: int
    by_pos: dict[str, ScoreEstimate]
    unseen: ScoreEstimate | None
    latency: Latency | None
    gold_edition: str
    published: tuple[PublishedSystem, ...]
    notes: tuple[MotjusteError, ...]


@dataclass(frozen=True, slots=True)
class RunComparison:
    """The scores of two runs on their common items. `difference` is second minus first."""

    first: ScoreEstimate
    second: ScoreEstimate
    difference: ScoreEstimate
    pairs: tuple[tuple[ItemOutcome, ItemOutcome], ...]
    notes: tuple[MotjusteError, ...]


def report(run: BenchmarkRun) -> SubstitutionReport:
    """Compute the scores of `run`, overall and by part of speech, with intervals and caveats."""
    outcomes = run.outcomes
    outcomes_by_pos = {
        pos: [outcome for outcome in outcomes if outcome.item.pos == pos] for pos in OPEN_CLASSES
    }
    unseen = [outcome for outcome in outcomes if not outcome.is_training_word]
    durations_ms = [outcome.duration_ms for outcome in outcomes if outcome.duration_ms is not None]
    gold_edition = "second" if has_decimal_scores(outcome.item for outcome in outcomes) else "first"
    return SubstitutionReport(
        overall=_estimate_outcomes(outcomes),
        answered_count=sum(bool(outcome.answers) for outcome in outcomes),
        by_pos={
            pos: _estimate_outcomes(members) for pos, members in outcomes_by_pos.items() if members
        },
        unseen=_estimate_outcomes(unseen) if 0 < len(unseen) < len(outcomes) else None,
        latency=Latency(*np.percentile(durations_ms, [50, 95]).tolist()) if durations_ms else None,
        gold_edition=gold_edition,
        published=PUBLISHED_SYSTEMS[gold_edition],
        notes=_build_report_notes(run, gold_edition),
    )


def compare_runs(first: BenchmarkRun, second: BenchmarkRun) -> RunComparison:
    """Compare two runs on their common items, with a paired bootstrap over target words."""
    second_outcomes = {outcome.item.id: outcome for outcome in second.outcomes}
    pairs = tuple(
        (outcome, other)
        for outcome in first.outcomes
        if (other := second_outcomes.get(outcome.item.id)) and other.item == outcome.item
    )
    if not pairs:
        raise MotjusteError(
            "These runs share no item. Choose two runs on the same sentences and the same gold."
        )
    notes = []
    if len(pairs) < max(len(first.outcomes), len(second.outcomes)):
        notes.append(
            MotjusteError("Only the {count} items that both runs have count.", count=len(pairs))
        )
    differences = [
        Measures(*np.subtract(second_outcome.measures, first_outcome.measures).tolist())
        for first_outcome, second_outcome in pairs
    ]
    return RunComparison(
        first=_estimate_outcomes([outcome for outcome, _ in pairs]),
        second=_estimate_outcomes([other for _, other in pairs]),
        difference=estimate_scores([outcome.item.word for outcome, _ in pairs], differences),
        pairs=pairs,
        notes=(
            *notes,
            *_build_training_overlap_notes([outcome for pair in pairs for outcome in pair]),
        ),
    )


def find_competing_runs(info: RunInfo, stored_runs: Sequence[RunInfo]) -> list[RunInfo]:
    """Return the best run of each other system on the items of `info`, best first.

    A system is a method with a model. Only the latest run of each setting is considered.
    `stored_runs` is ordered newest first.
    """
    latest_runs = {
        (run_info.name, run_info.model): run_info
        for run_info in reversed(stored_runs)
        if run_info.has_same_items(info)
    }
    best_by_system = {(info.method or info.name, info.model): info}
    for run_info in sorted(
        latest_runs.values(), key=lambda run_info: -(run_info.best + run_info.oot)
    ):
        best_by_system.setdefault((run_info.method or run_info.name, run_info.model), run_info)
    return list(best_by_system.values())[1:]


def build_competitor_notes(competing_runs: Sequence[RunInfo]) -> list[MotjusteError]:
    """Return the caveats to show beside `competing_runs`."""
    note = MotjusteError(
        "The other hybrid runs are shown over all items, even words that they were fitted on."
    )
    return [note] if any(info.method == "hybrid" for info in competing_runs) else []


def _estimate_outcomes(outcomes: Sequence[ItemOutcome]) -> ScoreEstimate:
    return estimate_scores(
        [outcome.item.word for outcome in outcomes], [outcome.measures for outcome in outcomes]
    )


def _build_report_notes(run: BenchmarkRun, gold_edition: str) -> tuple[MotjusteError, ...]:
    notes = _build_training_overlap_notes(run.outcomes)
    if not run.info.official:
        notes.append(
            MotjusteError(
                "The published figures are for the {official} official items. This run's "
                "{count} items are not that set, so the figures are not directly comparable.",
                official=SECOND_GOLD_ITEM_COUNT if gold_edition == "second" else 300,
                count=len(run.outcomes),
            )
        )
    return tuple(notes)


def _build_training_overlap_notes(outcomes: Sequence[ItemOutcome]) -> list[MotjusteError]:
    fitted_words = {outcome.item.word for outcome in outcomes if outcome.is_training_word}
    note = MotjusteError(
        "The ranker's weights were fitted on {fitted} of these {words} words, "
        "so its score on them is optimistic.",
        fitted=len(fitted_words),
        words=len({outcome.item.word for outcome in outcomes}),
    )
    return [note] if fitted_words else []
