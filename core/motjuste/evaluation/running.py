"""Run motjuste on a benchmark: with one setting, or with the paper's whole grid."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import TypeVar

from motjuste.engine import Engine
from motjuste.engine.settings import Settings
from motjuste.errors import MotjusteError
from motjuste.evaluation.encoder_analysis import compute_layer_similarities, sweep_settings
from motjuste.evaluation.grid import build_grid, format_run_label, get_method_parameters
from motjuste.evaluation.runs import BenchmarkRun, ItemOutcome, build_run
from motjuste.evaluation.semdis import Benchmark, BenchmarkItem
from motjuste.storage.runs import RunInfo
from motjuste.substitution.request import Request
from motjuste.substitution.results import ModelStatus

T = TypeVar("T")
# Receives the completed and total item counts.
ProgressCallback = Callable[[int, int], object]


def evaluate(
    benchmark: Benchmark,
    settings: Settings,
    progress: ProgressCallback = lambda item_count, total_count: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> BenchmarkRun | None:
    """Run every item of `benchmark` without the cache. Return None if cancelled."""
    from motjuste.substitution.ranker import load_training_words

    engine, status = _create_warm_engine(settings)
    training_words = (
        load_training_words(status.model) if settings.method == "hybrid" else frozenset()
    )

    def answer_item(item: BenchmarkItem) -> ItemOutcome:
        suggestions = engine.suggest_many([_create_request(item)])[0]
        answers = benchmark.canonicalise_answers(
            item, (substitute.lemma for substitute in suggestions.substitutes)
        )
        return ItemOutcome(item, answers, suggestions.ms, item.word in training_words)

    outcomes = _map_items(benchmark.items, answer_item, progress, cancelled)
    return build_run(_build_run_info(settings, status), benchmark, outcomes) if outcomes else None


def evaluate_grid(
    benchmark: Benchmark,
    settings: Settings,
    progress: ProgressCallback = lambda item_count, total_count: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> list[BenchmarkRun]:
    """Return one run per setting of `build_grid`, or an empty list if cancelled.

    The settings share their encoder passes, so the outcomes have no timings.
    """
    variants = build_grid(settings)
    engine, status = _create_warm_engine(variants[0])

    def answer_item(item: BenchmarkItem) -> list[ItemOutcome]:
        rankings = sweep_settings(engine, _create_request(item), variants)
        return [
            ItemOutcome(item, benchmark.canonicalise_answers(item, lemmas)) for lemmas in rankings
        ]

    outcomes_by_item = _map_items(benchmark.items, answer_item, progress, cancelled)
    if not outcomes_by_item:
        return []
    return [
        build_run(_build_run_info(variant, status), benchmark, outcomes)
        for variant, outcomes in zip(variants, zip(*outcomes_by_item, strict=True), strict=True)
    ]


def compute_answer_similarities(engine: Engine, outcome: ItemOutcome) -> dict[str, list[float]]:
    """Return each answer's similarity to the target by layer (the paper's Table 1)."""
    if engine.warm_up().model == "none":
        raise MotjusteError("Only a language model has layers. Download one, then try again.")
    return compute_layer_similarities(engine, _create_request(outcome.item), outcome.answers)


def select_similarity_model(info: RunInfo) -> str:
    """Return the name of the run's encoder, or "auto" if it used none."""
    return info.model if info.model and info.revision else "auto"


def _create_request(item: BenchmarkItem) -> Request:
    """Build the request for `item`. The task provides the lemma and part of speech."""
    return Request(item.text, item.start, item.end, period="modern", lemma=item.lemma, pos=item.pos)


def _create_warm_engine(settings: Settings) -> tuple[Engine, ModelStatus]:
    """Create a separate engine, so that the editor's keeps its settings and cache."""
    engine = Engine(**asdict(replace(settings, cache=False)))
    return engine, engine.warm_up()


def _map_items(
    items: Sequence[BenchmarkItem],
    answer_item: Callable[[BenchmarkItem], T],
    progress: ProgressCallback,
    cancelled: Callable[[], bool],
) -> list[T]:
    """Apply `answer_item` to each item. Return an empty list if cancelled."""
    progress(0, len(items))
    results = []
    for item_count, item in enumerate(items, 1):
        if cancelled():
            return []
        results.append(answer_item(item))
        progress(item_count, len(items))
    return results


def _build_run_info(settings: Settings, status: ModelStatus) -> RunInfo:
    model_fields = status.model, status.revision, status.device, settings.precision
    info = RunInfo("", settings.method, *model_fields, **get_method_parameters(settings))
    return replace(info, name=format_run_label(info))
