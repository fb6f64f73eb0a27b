import pytest

from motjuste import Engine
from motjuste.substitution.request import Request
from motjuste.tagging.target import Reason


@pytest.fixture(scope="module")
def suggester():
    """A function that returns the suggestions for the word between square brackets."""
    engine = Engine(model="none", cache=False)
    return lambda sentence: engine.suggest_many([Request.from_marked_sentence(sentence)])[0]


@pytest.mark.parametrize(
    ("sentence", "expected_lemma", "expected_pos"),
    [
        ("Depuis son [arrivée] à Nantes, elle cherche un logement.", "arrivée", "NOUN"),
        ("Ma tante avait un peu [élevé] Paul, son jeune voisin.", "élever", "VERB"),
        ("Il rangeait ses outils en [répondant] :", "répondre", "VERB"),
        ("On le croyait pris au piège, mais pas si [bête].", "bête", "ADJ"),
        ("Neuf cents citoyens ont [droit] de suffrage.", "droit", "NOUN"),
        ("Viens ici, mon [petit], et assieds-toi.", "petit", "NOUN"),
        ("Il sonna, et le même [domestique] vint ouvrir.", "domestique", "NOUN"),
        ("Une équipe qui vous a même [fait] gagner du temps.", "faire", "VERB"),
        ("Elle voulait les faire [dîner] sur la terrasse.", "dîner", "VERB"),
        ("[Bon], bon, je viens.", "bon", "ADV"),
        ("Elle partit après avoir [fait] tourner la roue.", "faire", "VERB"),
        ("Des deux routes, elle prit la plus [longue].", "long", "ADJ"),
        ("Il lança la balle le plus [loin] possible.", "loin", "ADV"),
        ("Il partit [peu] après la guerre.", "peu", "ADV"),
        ("Le soir, à [peine] rentré, il alluma la radio.", "à peine", "ADV"),
    ],
)
def test_the_context_corrects_the_reading(suggester, sentence, expected_lemma, expected_pos):
    result = suggester(sentence)
    assert (result.lemma, result.pos) == (expected_lemma, expected_pos)


@pytest.mark.parametrize(
    "sentence",
    ["Il ne voulait confier ses bœufs à [personne].", "Son linge n’était plus le [même] qu’avant."],
)
def test_a_pronoun_has_no_substitute(suggester, sentence):
    assert suggester(sentence).reason is Reason.GRAMMAR_WORD


@pytest.mark.parametrize(
    ("sentence", "excluded_lemma"),
    [
        ("Les voisins s’[étonnèrent].", "trouver étrange"),
        ("Il aimait les souvenirs que ce geste lui [rappelait].", "ressembler"),
        ("Il boit [un peu] de vin.", "assez"),
        ("Ils habitent [près de] Metz.", "presque"),
        ("Il viendra [même si] la route est longue.", "quand bien même"),
        ("Tu [avais] l’air de quelqu’un qui cherche ses clés.", "paraître"),
    ],
)
def test_a_substitute_without_the_construction_is_not_listed(suggester, sentence, excluded_lemma):
    lemmas = [substitute.lemma for substitute in suggester(sentence).substitutes]
    assert lemmas and excluded_lemma not in lemmas


@pytest.mark.parametrize(
    ("sentence", "expected_form"),
    [
        ("Les locataires [en question] ont déjà déménagé.", "concernés"),
        ("Ils connaissent des personnages [haut placés].", "importants"),
    ],
)
def test_the_substitute_of_an_expression_agrees_with_its_noun(suggester, sentence, expected_form):
    assert expected_form in [substitute.form for substitute in suggester(sentence).substitutes]
