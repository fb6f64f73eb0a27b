from dataclasses import replace
from functools import partial

import pytest

from motjuste.encoders.catalogue import locate_checkpoint
from motjuste.engine.settings import Settings
from motjuste.errors import MotjusteError
from motjuste.evaluation.grid import build_grid, find_stored_grid, tabulate_grid
from motjuste.evaluation.running import evaluate, evaluate_grid
from motjuste.evaluation.semdis import read_benchmark
from motjuste.storage.directories import get_cache_directory
from motjuste.storage.runs import RunInfo
from motjuste.substitution.ranker import Ranker, get_user_ranker_path, load_training_words
from support.semdis_sample import write_semdis_dataset

LEXICON_ONLY_SETTINGS = Settings(model="none")


@pytest.fixture
def benchmark(tmp_path):
    return read_benchmark(write_semdis_dataset(tmp_path))


def test_every_item_is_answered_uncached_with_progress(benchmark):
    progress_reports = []
    run = evaluate(
        benchmark, LEXICON_ONLY_SETTINGS, lambda *report: progress_reports.append(report)
    )
    assert all(outcome.answers and outcome.duration_ms > 0 for outcome in run.outcomes)
    assert "rapidement" in run.outcomes[4].hits
    assert (run.info.name, run.info.model, run.info.alpha) == ("hybrid", "none", None)
    assert progress_reports == [(item_count, 5) for item_count in range(6)]
    assert not get_cache_directory().exists()


def test_a_cancelled_run_stops_at_the_next_item_and_has_no_score(benchmark):
    progress_reports = []
    run = evaluate(
        benchmark,
        LEXICON_ONLY_SETTINGS,
        lambda item_count, _: progress_reports.append(item_count),
        lambda: progress_reports[-1] == 2,
    )
    assert (run, progress_reports) == (None, [0, 1, 2])


def test_the_words_that_the_weights_were_fitted_on_are_marked(benchmark):
    first, *_, last = benchmark.items
    assert not load_training_words("none")
    replace(Ranker.load_for_model("none"), words=[first.word]).write_json(
        get_user_ranker_path("none")
    )
    items = (first, replace(last, word="inconnu.r"))
    run = evaluate(replace(benchmark, items=items), LEXICON_ONLY_SETTINGS)
    assert [outcome.is_training_word for outcome in run.outcomes] == [True, False]


def test_the_grid_has_the_40_published_settings():
    variants = build_grid(LEXICON_ONLY_SETTINGS)
    assert len(set(variants)) == 40
    espasa = {
        (variant.dropout, variant.alpha, variant.beta)
        for variant in variants
        if variant.method == "espasa"
    }
    assert len(espasa) == 36 and {(0.1, 0.1, 0.6), (0.3, 0.01, 0.9)} < espasa


def test_the_grid_needs_a_model(benchmark):
    with pytest.raises(MotjusteError, match="needs a model"):
        evaluate_grid(benchmark, LEXICON_ONLY_SETTINGS)


def test_each_grid_cell_matches_a_separate_run_of_its_settings(benchmark, dalembert):
    settings = Settings(model=str(dalembert), device="cpu", precision="float32")
    runs = evaluate_grid(benchmark, settings)
    for index in (0, 3, 14, 39):
        separate_run = evaluate(benchmark, build_grid(settings)[index])
        answers = [outcome.answers for outcome in separate_run.outcomes]
        assert any(answers) and answers == [outcome.answers for outcome in runs[index].outcomes]
        assert replace(separate_run.info, created="") == replace(runs[index].info, created="")
    table = tabulate_grid([run.info for run in runs])
    assert list(table)[:3] == ["zhou α=0.1", "validation", "espasa α=0.1 β=0.1"]
    assert table["validation"][0.3].revision == locate_checkpoint(dalembert).revision


def test_a_grid_is_found_among_the_stored_runs_of_one_model():
    hybrid = RunInfo("hybrid", "hybrid", "xlmr")
    make_run_info = partial(RunInfo, model="xlmr")
    newest_first = [
        make_run_info("validation d=0.1", id=5),
        make_run_info("validation d=0.1", id=4),
        make_run_info("zhou d=0.3 α=0.1", id=3),
        make_run_info("zhou d=0.2 α=0.1", id=2),
        make_run_info("zhou d=0.1 α=0.1", id=1, model="camembert"),
    ]
    assert [info.id for info in find_stored_grid(hybrid, [hybrid, *newest_first])] == [3, 5]
