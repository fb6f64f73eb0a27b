import pytest

from motjuste import Engine
from motjuste.substitution.request import Request
from motjuste.tagging.target import Reason
from motjuste.text.edits import apply_edits


@pytest.fixture(scope="module")
def engine():
    return Engine(model="none", cache=False)


def get_target(engine, sentence, **options):
    return engine.analyse_request(Request.from_marked_sentence(sentence, **options)).target


@pytest.mark.parametrize(
    ("sentence", "expected_lemma"),
    [
        ("Elles rentraient de bonne [heure] de leur atelier.", "de bonne heure"),
        ("Il rougit en même [temps] de honte et de plaisir.", "en même temps"),
        ("Je te parlais tout à l’[heure] de mon frère.", "tout à l'heure"),
        ("Elle prépare une sauce à la [fois] douce et piquante.", "à la fois"),
        ("Le réservoir est aux trois [quarts] vide.", "aux trois quarts"),
        ("Une paix du [moins] apparente régnait.", "du moins"),
        ("Il surveillait la porte du [coin] de l’œil.", "du coin de l'œil"),
        ("Il a sonné trois fois de [suite].", "de suite"),
        ("Il veut voir les tableaux de [près].", "de près"),
        ("Elle tremblait d’[avance].", "d'avance"),
        ("Le boulanger, de son [côté], se taisait.", "de son côté"),
        ("À vrai [dire] mon oncle hésitait.", "à vrai dire"),
        ("Il lui parlait à [travers] la cloison.", "à travers"),
        ("En tous [cas], il viendra.", "en tout cas"),
        ("Bon [gré], mal gré, nous avons signé.", "bon gré mal gré"),
        ("Deux [petites] filles dessinaient.", "petite fille"),
        ("Il coupa les [fils] de fer.", "fil de fer"),
        ("Il distribua des [poignées] de mains.", "poignée de main"),
        ("Elle dînait toute [seule].", "tout seul"),
        ("Il avait [beau] crier, nul ne venait.", "avoir beau"),
        ("Je m’en [allai] rue du Bac.", "en aller"),
        ("Il s’en [alla] chercher du pain.", "en aller"),
        ("Je te prie de t’en [aller].", "en aller"),
        ("Cette loi est [relative] aux impôts.", "relatif"),
    ],
)
def test_the_target_has_the_lemma_of_its_entry(engine, sentence, expected_lemma):
    assert get_target(engine, sentence).word.lemma == expected_lemma


@pytest.mark.parametrize(
    ("sentence", "expected_lemma"),
    [
        ("Le train a deux heures d’[avance].", "avance"),
        ("C’est le vœu de [beaucoup] de gens.", "beaucoup"),
        ("On peut le dire sans [crainte] d’erreur.", "crainte"),
        ("Le maître fait [chanter] les élèves.", "chanter"),
        ("Il se fait [comprendre] de tous.", "comprendre"),
        ("Il vit de sa [part] d’héritage.", "part"),
        ("Elle le voit sous un [jour] si triste.", "jour"),
        ("Le conseil doit prendre une [décision] rapide.", "décision"),
        ("Le sel [joue] un rôle discret.", "jouer"),
    ],
)
def test_a_word_with_its_own_meaning_stays_replaceable(engine, sentence, expected_lemma):
    target = get_target(engine, sentence)
    assert (target.word.lemma, target.reason) == (expected_lemma, None)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("J’aurais [mieux] aimé rester.", "J’aurais préféré rester."),
        ("Il aurait mieux [valu] partir.", "Il aurait fallu partir."),
        ("Elle allait et [venait] dans la cour.", "Elle déambulait dans la cour."),
        ("Il [fit] venir le médecin.", "Il appela le médecin."),
        ("Des cris se firent [entendre].", "Des cris retentirent."),
        ("Elle s’est fait [remarquer].", "Elle s’est distinguée."),
        ("Je les ai fait [rire].", "Je les ai amusés."),
        ("J’en [ai] assez de tes plaintes.", "Je suis las de tes plaintes."),
        ("Il voulut en avoir le cœur [net].", "Il voulut s’en assurer."),
        ("Il viendra, [même] s’il pleut.", "Il viendra, alors même qu’il pleut."),
        ("[Bien] qu’il soit las, il sort.", "Quoiqu’il soit las, il sort."),
    ],
)
def test_a_substitute_replaces_the_whole_expression(engine, sentence, expected):
    request = Request.from_marked_sentence(sentence)
    substitutes = engine.suggest_many([request])[0].substitutes
    assert expected in [apply_edits(request.text, substitute.edits) for substitute in substitutes]


@pytest.mark.parametrize(
    "sentence",
    [
        "Remercie-le de ma [part].",
        "À ta [place], je partirais.",
        "Elle marchait à mes [côtés].",
        "On donna un bal en son [honneur].",
        "Tu as grand [tort].",
        "Les enfants [avaient] si faim.",
        "[Mieux] vaut partir.",
        "Ils ont mis ce plan à [exécution].",
        "Le sel joue un [rôle] discret.",
        "Elle ouvrit de grands [yeux] tristes.",
    ],
)
def test_a_word_of_an_irreplaceable_expression_has_no_list_unless_it_is_forced(engine, sentence):
    target = get_target(engine, sentence)
    assert target.reason is Reason.NO_FITTING_SUBSTITUTE
    assert get_target(engine, sentence, lemma=target.word.lemma, pos=target.word.pos).reason is None


def test_a_requested_lemma_replaces_a_word_of_an_irreplaceable_expression(engine):
    request = Request.from_marked_sentence("Tu as grand [tort].", candidates=["mérite"])
    [substitute] = engine.suggest_many([request])[0].substitutes
    assert apply_edits(request.text, substitute.edits) == "Tu as grand mérite."


@pytest.mark.parametrize(
    ("sentence", "expected_lemmas"),
    [
        ("Au [point de vue] mécanique, tout va bien.", ["plan"]),
        ("Du [point de vue] purement fiscal, tout va bien.", []),
        ("Du [point de vue] de la loi, tout va bien.", []),
        ("Au [point de vue] argent, tout va bien.", []),
    ],
)
def test_a_noun_expression_in_a_formula_has_only_the_substitutes_that_fit(
    engine, sentence, expected_lemmas
):
    substitutes = engine.suggest_many([Request.from_marked_sentence(sentence)])[0].substitutes
    assert [substitute.lemma for substitute in substitutes] == expected_lemmas


def test_a_noun_expression_outside_its_formula_keeps_its_substitutes(engine):
    request = Request.from_marked_sentence("Adoptons un [point de vue] juridique.")
    substitutes = engine.suggest_many([request])[0].substitutes
    assert "perspective" in [substitute.lemma for substitute in substitutes]
