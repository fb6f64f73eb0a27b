import pytest

from motjuste import Engine
from motjuste.substitution.request import Request
from motjuste.tagging.target import Reason


@pytest.fixture(scope="module")
def engine():
    return Engine(model="none", cache=False)


@pytest.mark.parametrize(
    "sentence",
    [
        "Il travaille à la [Banque] centrale.",
        "Il travaille à la Banque [centrale].",
        "Elle enseigne à la [Faculté] de médecine.",
        "Elle siège au Conseil de [sécurité].",
        "Elle a vu l’[Union] européenne grandir.",
        "Il a gagné le [Tour] de France.",
        "Il écrit dans le [Petit] Journal.",
        "Il écrit dans le Petit [Journal].",
        "Il étudie la Guerre des [Farines].",
        "Elle habite [rue] Lafayette.",
        "Il salua [madame] Arnoux.",
    ],
)
def test_a_word_inside_a_name_has_no_substitutes(engine, sentence):
    [result] = engine.suggest_many([Request.from_marked_sentence(sentence)])
    assert (result.substitutes, result.reason) == ((), Reason.NAME)


@pytest.mark.parametrize(
    ("sentence", "options"),
    [
        ("Il salua le [Président] et sortit.", {}),
        ("Il salua le [Roi] de ce pays.", {}),
        ("Il croisa un Anglais [maigre].", {}),
        ("Il trouva Marie [triste].", {}),
        ("[Maison] ancienne à vendre.", {}),
        ("Maison [ancienne] à vendre.", {}),
        ("IL HABITE UNE [MAISON] ANCIENNE.", {}),
        ("Il salua son [ami] Paul.", {}),
        ("Il travaille à la Banque [centrale].", {"pos": "ADJ"}),
    ],
)
def test_a_word_outside_a_name_or_with_a_forced_reading_has_substitutes(engine, sentence, options):
    [result] = engine.suggest_many([Request.from_marked_sentence(sentence, **options)])
    assert result.substitutes
