import pytest

from motjuste import Engine
from motjuste.evaluation.measures import average_measures, compute_measures
from motjuste.evaluation.semdis import read_benchmark
from motjuste.substitution.request import Request

pytestmark = pytest.mark.real_model


@pytest.fixture(scope="module")
def engine(xlmr_name):
    return Engine(model=xlmr_name, cache=False)


@pytest.mark.parametrize(
    ("sentence", "expected_any", "excluded"),
    [
        ("Benzema a [gagné] le championnat.", "remporté", "perdu gagner gagné"),
        ("Il [ferme] la porte.", "clôt verrouille referme", "ouvre exploitation métairie"),
        ("Elle vit dans une [ferme] isolée.", "exploitation métairie propriété", "solide"),
        ("Il parla d’un ton [ferme].", "décidé résolu assuré", "métairie mou"),
        ("Elle [essuyait] la table avec un chiffon.", "nettoyait frottait épongeait", "salissait"),
        ("L’armée [essuya] une lourde défaite.", "subit connut éprouva endura", "épousseta"),
        ("C’est un homme [riche] et généreux.", "fortuné aisé", "pauvre misérable"),
        ("Sans [cesse], il recommence.", "arrêt relâche trêve répit", "cesser"),
        ("Elle a [répété] la même phrase.", "redit repris réitéré", "répété"),
    ],
)
def test_the_top_ten_substitutes_fit_the_sentence(
    engine, xlmr_name, sentence, expected_any, excluded
):
    (result,) = engine.suggest_many([Request.from_marked_sentence(sentence, top=10)])
    forms = {substitute.form for substitute in result.substitutes}
    assert result.model == xlmr_name
    assert forms & set(expected_any.split())
    assert not forms & set(excluded.split())


def test_semdis_scores_stay_above_every_published_system(engine, corpora_directory):
    benchmark = read_benchmark(corpora_directory / "semdis")
    requests = [
        Request(item.text, item.start, item.end, "modern", item.lemma, item.pos)
        for item in benchmark.items
    ]
    scores = average_measures(
        [
            compute_measures(
                benchmark.canonicalise_answers(
                    item, (substitute.lemma for substitute in result.substitutes)
                ),
                item.gold,
            )
            for item, result in zip(benchmark.items, engine.suggest_many(requests), strict=True)
        ]
    )
    assert scores.best >= 0.5
    assert scores.oot >= 0.55
