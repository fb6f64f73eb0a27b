import json
from itertools import islice

import numpy as np
import pytest
from click.testing import CliRunner

from motjuste import Engine
from motjuste.cli import command
from motjuste.substitution.ranker import (
    SUPPORT_FLOOR,
    Ranker,
    compute_softmax,
    get_user_ranker_path,
)
from motjuste.training import listwise, ranker
from motjuste.training.ranker_examples import load_bundled_examples
from support import semdis_sample


def test_fitting_recovers_the_weights_that_generated_the_gold(monkeypatch):
    monkeypatch.setattr(listwise, "RIDGE_PENALTY", 0)
    generator, training_lists = np.random.default_rng(0), []
    for _ in range(50):
        fit, cue = generator.normal(size=8), generator.normal(size=3)
        memberships = generator.random((3, 8)) * (generator.random((3, 8)) < 0.4)
        exemplar_memberships = generator.random(8) / 4
        mixture = compute_softmax(2 * cue) @ memberships + exemplar_memberships
        support = np.log1p(mixture / SUPPORT_FLOOR)
        gold = compute_softmax(0.5 * fit + 1.4 * support)
        training_lists.append(
            listwise.TrainingList(
                {"fit": fit}, gold, {"cue": cue}, memberships, exemplar_memberships
            )
        )
    expected = {"fit": 0.5, "cue": 2, "support": 1.4}
    assert listwise.fit_listwise(training_lists) == pytest.approx(expected, abs=0.01)


def test_train_command_saves_weights_that_the_engine_loads(dalembert, tmp_path, monkeypatch):
    monkeypatch.setattr(
        ranker, "load_bundled_examples", lambda engine: islice(load_bundled_examples(engine), 60)
    )
    directory = semdis_sample.write_semdis_dataset(tmp_path / "set")
    arguments = ["train", "ranker", str(directory), "--model", str(dalembert), "--json"]
    report = json.loads(CliRunner().invoke(command, arguments, catch_exceptions=False).stdout)
    assert report["words"] == 4 and report["scores"]["none"]["oot"] > 0.3
    user_ranker, default_ranker = (
        Ranker.load_for_model(str(dalembert)),
        Ranker.load_for_model("none"),
    )
    saved_weights = json.loads(get_user_ranker_path(str(dalembert)).read_bytes())
    # A feature whose name differs between the code and ranker.json would have no weight.
    for group, weights in (
        ("pool", default_ranker.pool),
        ("lexicon", default_ranker.lexicon),
        ("hybrid", default_ranker.hybrid),
    ):
        assert saved_weights[group].keys() == weights.keys()
    assert user_ranker.hybrid != default_ranker.hybrid
    assert Engine(model=str(dalembert)).suggest("Il ferme la porte.", 3, 8).substitutes
