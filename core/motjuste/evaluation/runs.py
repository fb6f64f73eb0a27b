"""Build, save and load runs: one system's answers to each item of a benchmark."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from motjuste.evaluation.measures import Measures, average_measures, compute_measures
from motjuste.evaluation.semdis import Benchmark, BenchmarkItem
from motjuste.evaluation.semdis.benchmark import read_answers
from motjuste.storage.runs import RunInfo, RunStore


@dataclass(frozen=True, slots=True)
class ItemOutcome:
    """One item's scored answers, in the gold's canonical form, and the time taken.

    `is_training_word` is True if the ranker's weights were fitted on the target word.
    """

    item: BenchmarkItem
    answers: tuple[str, ...]
    duration_ms: float | None = None
    is_training_word: bool = False

    @property
    def measures(self) -> Measures:
        """The BEST and OOT scores of the answers."""
        return compute_measures(self.answers, self.item.gold)

    @property
    def hits(self) -> tuple[str, ...]:
        """The answers that are in the gold."""
        return tuple(answer for answer in self.answers if answer in self.item.gold)


@dataclass(frozen=True, slots=True)
class BenchmarkRun:
    """A system's outcome for each item, with the run's settings and mean scores in `info`."""

    info: RunInfo
    outcomes: tuple[ItemOutcome, ...]


def build_run(info: RunInfo, benchmark: Benchmark, outcomes: Iterable[ItemOutcome]) -> BenchmarkRun:
    """Return a run whose `info` is completed with the benchmark's source and mean scores."""
    outcomes = tuple(outcomes)
    scores = average_measures([outcome.measures for outcome in outcomes])
    info = replace(info, source=benchmark.source, official=benchmark.is_official)
    return BenchmarkRun(
        replace(info, items=len(outcomes), best=scores.best, oot=scores.oot), outcomes
    )


def score_answer_file(benchmark: Benchmark, path: Path | str) -> BenchmarkRun:
    """Score another system's file. An item that it does not answer scores 0."""
    answers = read_answers(path, benchmark)
    outcomes = (
        ItemOutcome(item, benchmark.canonicalise_answers(item, answers.get(item.id, ())))
        for item in benchmark.items
    )
    return build_run(RunInfo(Path(path).stem), benchmark, outcomes)


def save_run(run: BenchmarkRun) -> BenchmarkRun:
    """Store `run` in the database, and return it with its new `info.id`."""
    items = [asdict(outcome.item) for outcome in run.outcomes]
    answers = [
        {"answers": outcome.answers, "ms": outcome.duration_ms, "fitted": outcome.is_training_word}
        for outcome in run.outcomes
    ]
    return replace(run, info=RunStore().add_run(run.info, items, answers))


def load_run(run_id: int) -> BenchmarkRun:
    """Load the stored run numbered `run_id`."""
    info, items, answers = RunStore().load_run(run_id)
    outcomes = (
        ItemOutcome(BenchmarkItem(**item), tuple(answer["answers"]), answer["ms"], answer["fitted"])
        for item, answer in zip(items, answers, strict=True)
    )
    return BenchmarkRun(info, tuple(outcomes))
