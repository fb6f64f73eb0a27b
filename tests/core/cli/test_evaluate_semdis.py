import json

import pytest
from click.testing import CliRunner

from motjuste.cli import command
from motjuste.errors import MotjusteError
from motjuste.storage.directories import get_data_directory
from support.semdis_sample import SEMDIS_FILES, write_semdis_dataset
from support.toy_models import CONFIG_OPTIONS


def run_evaluate(*arguments):
    return CliRunner().invoke(command, ["evaluate", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def benchmark_directory(tmp_path):
    return write_semdis_dataset(tmp_path / "set")


def score_answer_file(benchmark_directory, *options):
    return run_evaluate(
        "semdis", benchmark_directory, "--answers", benchmark_directory / "system.txt", *options
    )


def test_the_report_shows_measured_and_published_scores(benchmark_directory):
    output = score_answer_file(benchmark_directory).stdout
    for expected in ("Run 1: system", "4 of 5 items", "0.420 (", "ADV", "Desalle", "not directly"):
        assert expected in output
    assert run_evaluate("runs", "show", 1).stdout == output


def test_standard_output_contains_only_the_json_report(benchmark_directory):
    (benchmark_directory / "second.txt").write_text("maison.n 1 :: logis 1.5; demeure 3")
    result = score_answer_file(
        benchmark_directory, "--gold", benchmark_directory / "second.txt", "--json"
    )
    report = json.loads(result.stdout)
    assert (report["best"], report["oot"], report["gold"]) == (0.5, 1, "second")
    assert "left out: 4" in result.stderr
    assert json.loads(run_evaluate("runs", "show", 1, "--json").stdout) == report


def test_items_are_shown_worst_first_with_their_hits(benchmark_directory):
    score_answer_file(benchmark_directory)
    output = run_evaluate("runs", "show", 1, "--items").stdout
    assert output.index("Il marche [vite].") < output.index("*logis; *demeure; cabane")


def test_runs_are_compared_listed_and_deleted(benchmark_directory):
    score_answer_file(benchmark_directory)
    score_answer_file(
        write_semdis_dataset(
            benchmark_directory, system=SEMDIS_FILES["system.txt"] + "vite.r 5 :: rapidement"
        )
    )
    assert "0.200 (0.000 to" in run_evaluate("runs", "compare", 1, 2).stdout
    run_evaluate("runs", "delete", 1)
    assert [line.split()[0] for line in run_evaluate("runs").stdout.splitlines()] == ["id", "2"]


def test_an_export_replaces_a_file_only_when_forced(benchmark_directory):
    score_answer_file(benchmark_directory)
    export = ("runs", "export", 1, "--format", "answers", "-o", benchmark_directory / "system.txt")
    with pytest.raises(MotjusteError, match="--force"):
        run_evaluate(*export)
    run_evaluate(*export, "--force")
    assert (benchmark_directory / "system.txt").read_text("utf-8").endswith("vite.r 5 ::\n")
    assert len(run_evaluate("runs", "export", 1).stdout.splitlines()) == 6
    assert len(run_evaluate("runs", "export").stdout.splitlines()) == 2


def test_scores_are_printed_even_if_storing_the_run_fails(benchmark_directory):
    get_data_directory().touch()
    arguments = [
        "evaluate",
        "semdis",
        str(benchmark_directory),
        "--answers",
        str(benchmark_directory / "system.txt"),
    ]
    result = CliRunner().invoke(command, arguments)
    assert "0.420" in result.stdout and "cannot be read or saved" in str(result.exception)


def test_the_lexicon_alone_is_scored_on_a_sample(benchmark_directory):
    report = json.loads(
        run_evaluate(
            "semdis", benchmark_directory, "--model", "none", "--limit", 3, "--json"
        ).stdout
    )
    assert (report["model"], report["method"], report["answered"]) == ("none", "hybrid", 3)
    assert report["oot"] > 0 and report["median_ms"] > 0


def test_the_grid_has_the_published_layout_and_its_runs_are_stored(benchmark_directory, dalembert):
    output = run_evaluate(
        "semdis", benchmark_directory, "--grid", "--model", dalembert, "--limit", 1
    ).stdout
    assert "BEST d=0.1  OOT d=0.1  BEST d=0.3  OOT d=0.3" in output and output.count("espasa") == 18
    assert len(run_evaluate("runs").stdout.splitlines()) == 41


def test_layers_prints_the_similarity_of_each_answer_per_layer(benchmark_directory, dalembert):
    score_answer_file(benchmark_directory)
    header, *layers = run_evaluate("runs", "layers", 1, 1, "--model", dalembert).stdout.splitlines()
    assert header.split() == ["layer", "logis", "demeure", "cabane"]
    assert len(layers) == CONFIG_OPTIONS["num_hidden_layers"]
    with pytest.raises(MotjusteError, match="no answers to an item 5"):
        run_evaluate("runs", "layers", 1, 5)
    with pytest.raises(MotjusteError, match="Only a language model"):
        run_evaluate("runs", "layers", 1, 1, "--model", "none")
