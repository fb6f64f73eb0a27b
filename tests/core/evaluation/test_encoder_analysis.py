import pytest

from motjuste import Engine
from motjuste.engine.settings import Settings
from motjuste.evaluation.encoder_analysis import compute_layer_similarities, sweep_settings
from motjuste.substitution.request import Request

REQUEST = Request("Il dormit à l’auberge ce soir-là.", 14, 21)


def test_layer_similarities_are_1_for_the_target_itself(dalembert):
    engine = Engine(model=str(dalembert))
    similarities = compute_layer_similarities(
        engine, Request("Il ferme la porte.", 3, 8), ["fermer", "clore"]
    )
    assert similarities["fermer"] == pytest.approx([1] * 6, abs=1e-4)
    assert max(similarities["clore"]) < 0.99


def test_a_sweep_matches_each_setting_run_separately(dalembert):
    common_options = {"model": str(dalembert), "precision": "float32", "cache": False}
    method_options = [
        {"method": "zhou", "dropout": 0.3},
        {"method": "espasa", "beta": 0.9, "alpha": 1},
    ]
    sweep_rankings = sweep_settings(
        Engine(**common_options), REQUEST, [Settings(**options) for options in method_options]
    )
    individual_rankings = [
        Engine(**common_options, **options).suggest_many([REQUEST])[0].substitutes
        for options in method_options
    ]
    assert all(sweep_rankings)
    assert sweep_rankings == [
        [substitute.lemma for substitute in substitutes] for substitutes in individual_rankings
    ]
