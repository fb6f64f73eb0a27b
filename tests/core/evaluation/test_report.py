from dataclasses import replace

import pytest

from motjuste.errors import MotjusteError
from motjuste.evaluation.bootstrap import estimate_scores
from motjuste.evaluation.measures import Measures
from motjuste.evaluation.report import (
    build_competitor_notes,
    compare_runs,
    find_competing_runs,
    report,
)
from motjuste.evaluation.runs import ItemOutcome, score_answer_file
from motjuste.evaluation.semdis import read_benchmark
from motjuste.storage.runs import RunInfo
from support.semdis_sample import SEMDIS_FILES, write_semdis_dataset


def score_sample(directory, **file_overrides):
    return score_answer_file(
        read_benchmark(write_semdis_dataset(directory, **file_overrides)), directory / "system.txt"
    )


def mark_training_word(outcome: ItemOutcome):
    return replace(outcome, is_training_word=outcome.item.pos == "NOUN")


def set_duration(outcome: ItemOutcome):
    return replace(outcome, duration_ms=10.0 * int(outcome.item.id))


def map_outcomes(run, transform):
    return replace(run, outcomes=tuple(map(transform, run.outcomes)))


def test_an_unanswered_item_counts_as_zero(tmp_path):
    run_report = report(score_sample(tmp_path))
    assert (
        run_report.overall.item_count,
        run_report.overall.word_count,
        run_report.answered_count,
    ) == (5, 4, 4)
    assert run_report.overall.mean.best == pytest.approx((2 / 4 + 0 + 1 + 3 / 5 + 0) / 5)
    by_pos = {pos: group.mean.oot for pos, group in run_report.by_pos.items()}
    assert by_pos == {"NOUN": 6 / 8 / 2, "VERB": 1, "ADJ": 3 / 8, "ADV": 0}
    assert (run_report.latency, run_report.unseen) == (None, None)


def test_repeating_the_items_of_each_word_does_not_narrow_the_interval():
    words = [f"mot{n}.n" for n in range(100)]
    measures = [Measures(*[n % 2] * 4) for n in range(100)]
    low, high = estimate_scores(words, measures).interval
    assert (low.best, high.best) == pytest.approx((0.5 - 1.96 * 0.05, 0.5 + 1.96 * 0.05), abs=0.015)
    assert estimate_scores(words * 10, measures * 10).interval == (low, high)
    assert estimate_scores(["mot.n"] * 100, measures).interval is None


def test_words_unseen_in_training_are_scored_separately(tmp_path):
    run_report = report(map_outcomes(score_sample(tmp_path), mark_training_word))
    assert (run_report.unseen.item_count, run_report.unseen.mean.best) == (
        3,
        pytest.approx(1.6 / 3),
    )
    assert "fitted on 1 of these 4 words" in str(run_report.notes[0])


def test_times_are_a_median_and_a_95th_percentile(tmp_path):
    run = map_outcomes(score_sample(tmp_path), set_duration)
    assert report(run).latency == pytest.approx((30, 48))


def test_the_published_figures_are_those_of_the_same_gold_with_a_caveat(tmp_path):
    first, second = (
        report(score_sample(tmp_path)),
        report(score_sample(tmp_path, gold="maison.n 1 :: a 1.5")),
    )
    assert (first.published[0].best, second.published[0].best) == (0.29, 0.48)
    assert "300 official items" in str(first.notes[0]) and "285" in str(second.notes[0])


def test_a_comparison_is_paired(tmp_path):
    run = score_sample(tmp_path)
    self_comparison = compare_runs(run, run)
    assert (
        self_comparison.difference.interval
        == ((0,) * 4, (0,) * 4)
        != self_comparison.first.interval
    )
    improvement = compare_runs(
        run, score_sample(tmp_path, system=SEMDIS_FILES["system.txt"] + "vite.r 5 :: rapidement")
    )
    assert (improvement.difference.mean.best, improvement.difference.interval[0].best) == (0.2, 0)


def test_only_items_with_the_same_sentence_and_gold_are_compared(tmp_path):
    run = score_sample(tmp_path)
    partial_comparison = compare_runs(
        run, score_sample(tmp_path, gold=SEMDIS_FILES["gold.txt"].replace("clos 5", "clos 4"))
    )
    assert len(partial_comparison.pairs) == 4 and "Only the 4 items" in str(
        partial_comparison.notes[0]
    )
    with pytest.raises(MotjusteError, match="share no item"):
        compare_runs(run, score_sample(tmp_path, gold="maison.n 1 :: logis 1.5"))


def test_competing_runs_are_the_best_latest_run_of_each_other_system():
    current_run = RunInfo("hybrid", "hybrid", "xlmr", best=0.4)
    newest_first = [
        current_run,
        RunInfo("hybrid", "hybrid", "none", best=0.3),
        RunInfo("hybrid", "hybrid", "none", best=0.9),
        RunInfo("zhou d=0.1", "zhou", "xlmr", best=0.1),
        RunInfo("zhou d=0.3", "zhou", "xlmr", best=0.2),
        RunInfo("elsewhere", source="other.txt", best=1.0),
        RunInfo("hybrid", "hybrid", "xlmr", best=0.5),
    ]
    assert [info.best for info in find_competing_runs(current_run, newest_first)] == [0.3, 0.2]
    assert build_competitor_notes(newest_first[1:]) and not build_competitor_notes(
        newest_first[3:6]
    )
