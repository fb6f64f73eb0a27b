import csv
from dataclasses import replace

import pytest

from motjuste.evaluation.export import encode_items_csv, encode_official_answers, encode_runs_csv
from motjuste.evaluation.runs import score_answer_file
from motjuste.evaluation.semdis import read_benchmark
from support.semdis_sample import write_semdis_dataset


@pytest.fixture
def run(tmp_path):
    return score_answer_file(
        read_benchmark(write_semdis_dataset(tmp_path)), tmp_path / "system.txt"
    )


def parse_csv(data):
    return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))


def test_exported_answers_score_the_same(run, tmp_path):
    data = encode_official_answers(run)
    assert data.decode().splitlines()[3:] == ["fermé.a 4 :: verrouillé", "vite.r 5 ::"]
    (tmp_path / "again.txt").write_bytes(data)
    assert (
        score_answer_file(read_benchmark(tmp_path), tmp_path / "again.txt").outcomes == run.outcomes
    )


def test_the_csv_has_one_row_per_item(run):
    first, dialogue, *_ = parse_csv(encode_items_csv(run))
    assert first["sentence"] == "L'été, sa [maison] (au bord de l'eau) dort."
    assert (first["hits"], first["best"], first["oot"]) == ("logis; demeure", "0.5", "0.75")
    assert dialogue["sentence"].startswith("'- Cette")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@somme", "\t=1"])
def test_a_formula_stays_text(run, name):
    assert parse_csv(encode_runs_csv([replace(run.info, name=name)]))[0]["name"] == f"'{name}"
