"""Evaluation functions that run in a job or on the background thread. Never imports Qt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from motjuste.documents import write_atomically
from motjuste.engine import Engine
from motjuste.engine.settings import Settings
from motjuste.errors import MotjusteError
from motjuste.evaluation import export, normalisation, running, tagging
from motjuste.evaluation.measures import Measures
from motjuste.evaluation.pairs import read_pairs
from motjuste.evaluation.report import RunComparison, SubstitutionReport, compare_runs, report
from motjuste.evaluation.runs import (
    BenchmarkRun,
    ItemOutcome,
    load_run,
    save_run,
    score_answer_file,
)
from motjuste.evaluation.semdis import Benchmark, downloading, read_benchmark
from motjuste.normalisation.service import load_normaliser
from motjuste.storage.runs import RunInfo, RunStore
from motjuste_desktop.tasks.worker import CancellationCheck, ProgressCallback


@dataclass(frozen=True, slots=True)
class BenchmarkSource:
    """The paths of a dataset, which are cheap to send to a job.

    An `item_limit` of 0 selects every item.
    """

    directory: Path
    gold_path: Path | None = None
    item_limit: int = 0

    def load_benchmark(self) -> Benchmark:
        """Read the dataset, and sample `item_limit` items if a limit is set."""
        benchmark = read_benchmark(self.directory, self.gold_path)
        return benchmark.sample_items(self.item_limit) if self.item_limit else benchmark


class ScoredOutcome(NamedTuple):
    """An outcome with its precomputed measures, so that sorting a table is fast."""

    outcome: ItemOutcome
    measures: Measures


class RunResults(NamedTuple):
    """The data that the tabs display for one run.

    `save_error` is set if the finished run could not be saved.
    """

    run_info: RunInfo
    report: SubstitutionReport
    items: list[ScoredOutcome]
    save_error: MotjusteError | None = None


class ComparisonResult(NamedTuple):
    """Two runs, their comparison, and their outcomes paired by item."""

    first: RunInfo
    second: RunInfo
    comparison: RunComparison
    item_pairs: list[tuple[ScoredOutcome, ScoredOutcome]]


def download_semdis(progress: ProgressCallback, cancelled: CancellationCheck) -> Path:
    """Download the SemDis dataset, and return its directory."""
    return downloading.download_benchmark()


def run_evaluation(
    source: BenchmarkSource,
    settings: Settings,
    progress: ProgressCallback,
    cancelled: CancellationCheck,
) -> RunResults | None:
    """Evaluate `settings` on `source` and save the run. Return None if cancelled."""
    completed_run = running.evaluate(source.load_benchmark(), settings, progress, cancelled)
    return _save_runs([completed_run]) if completed_run else None


def run_grid(
    source: BenchmarkSource,
    settings: Settings,
    progress: ProgressCallback,
    cancelled: CancellationCheck,
) -> RunResults | None:
    """Evaluate and save every run of the parameter grid, and return the best one's results."""
    runs = running.evaluate_grid(source.load_benchmark(), settings, progress, cancelled)
    return _save_runs(runs) if runs else None


def score_and_save_answers(source: BenchmarkSource, answers_path: Path) -> RunResults:
    """Score another system's answer file against `source`, and save it as a run."""
    return _save_runs([score_answer_file(source.load_benchmark(), answers_path)])


def load_results(run_id: int) -> RunResults:
    """Load the results of the stored run `run_id`."""
    return _build_results(load_run(run_id))


def list_stored_runs() -> list[RunInfo]:
    """Return the metadata of every stored run, newest first."""
    return RunStore().list_runs()


def compare_stored_runs(first_id: int, second_id: int) -> ComparisonResult:
    """Compare two stored runs on their common items."""
    first_run, second_run = load_run(first_id), load_run(second_id)
    comparison = compare_runs(first_run, second_run)
    item_pairs = [
        (
            ScoredOutcome(first_outcome, first_outcome.measures),
            ScoredOutcome(second_outcome, second_outcome.measures),
        )
        for first_outcome, second_outcome in comparison.pairs
    ]
    return ComparisonResult(first_run.info, second_run.info, comparison, item_pairs)


def delete_runs(run_ids: Sequence[int]) -> None:
    """Delete the stored runs `run_ids`."""
    for run_id in run_ids:
        RunStore().delete_run(run_id)


def export_run(encode: Callable[[BenchmarkRun], bytes], run_id: int, path: Path) -> None:
    """Write the stored run `run_id` to `path`, serialised by `encode`."""
    write_atomically(path, encode(load_run(run_id)))


def export_scores(path: Path) -> None:
    """Write the scores of every stored run to `path` as CSV."""
    write_atomically(path, export.encode_runs_csv(list_stored_runs()))


def compute_layer_similarities(
    outcome: ItemOutcome, engine: Engine
) -> tuple[str, dict[str, list[float]]]:
    """Return the name of the model used, and each answer's similarity to the target by layer."""
    return engine.warm_up().model, running.compute_answer_similarities(engine, outcome)


def score_normaliser(
    path: Path,
    level: str,
    normaliser_directory: Path | None,
    progress: ProgressCallback,
    cancelled: CancellationCheck,
) -> normalisation.NormalisationReport:
    """Score a normaliser (the built-in one for None) on the parallel lines at `path`."""
    return normalisation.evaluate_normaliser(
        read_pairs([path]), load_normaliser(normaliser_directory), level, progress
    )


def score_tagger(
    path: Path,
    tagger_directory: Path | None,
    normaliser_directory: Path | None,
    any_tags: bool,
    progress: ProgressCallback,
    cancelled: CancellationCheck,
) -> tagging.TaggingReport:
    """Score a tagger (the built-in one for None) on the Pyrrha tables at `path`."""
    return tagging.evaluate(
        [path],
        progress,
        tagger=tagger_directory,
        normaliser=normaliser_directory,
        any_tags=any_tags,
    )


def _build_results(run: BenchmarkRun) -> RunResults:
    return RunResults(
        run.info,
        report(run),
        [ScoredOutcome(outcome, outcome.measures) for outcome in run.outcomes],
    )


def _save_runs(runs: list[BenchmarkRun]) -> RunResults:
    """Save `runs` and return the best one's results, even if saving fails."""
    save_error = None
    try:
        runs = [save_run(run) for run in runs]
    except MotjusteError as error:
        save_error = error
    best_run = max(runs, key=lambda run: run.info.best + run.info.oot)
    return _build_results(best_run)._replace(save_error=save_error)
