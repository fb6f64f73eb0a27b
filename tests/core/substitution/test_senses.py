import json
from dataclasses import replace

import numpy as np
import pytest

from motjuste import Engine, MotjusteError, apply_edits
from motjuste.encoders.context import WordContext
from motjuste.substitution.candidates import collect_candidates
from motjuste.substitution.encoder_features import compute_target_margin, undo_elision
from motjuste.substitution.exemplar_features import compute_exemplar_features
from motjuste.substitution.ranker import DEFAULT_RANKER_PATH, Ranker, get_user_ranker_path
from motjuste.substitution.ranking import probe_candidates
from motjuste.substitution.request import Request
from motjuste.tagging.target import Reason


@pytest.fixture(scope="module")
def engine():
    return Engine(model="none", cache=False)


def get_suggestions(engine, sentence, **options):
    return engine.suggest_many([Request.from_marked_sentence(sentence, **options)])[0]


def list_forms(result):
    return [substitute.form.lower() for substitute in result.substitutes]


@pytest.mark.parametrize(
    ("sentence", "expected", "excluded"),
    [
        ("Elle [compte] les pièces.", "dénombre", "mise"),
        ("Je [compte] sur ton aide.", "m’appuie", "dénombre"),
        ("Il [compte] partir demain.", "envisage", "recense"),
        ("Le [vol] de Paris a atterri.", "voyage", "cambriolage"),
        ("Il est accusé de [vol] avec effraction.", "cambriolage", "trajet"),
        ("Elle se [rendit] à la gare.", "alla", "restitua"),
    ],
)
def test_the_construction_and_the_cues_select_the_sense(engine, sentence, expected, excluded):
    forms = list_forms(get_suggestions(engine, sentence))
    assert expected in forms[:5] and excluded not in forms[:5]


def test_senses_are_sorted_and_each_substitute_indexes_one(engine):
    result = get_suggestions(engine, "Voici la [peine].")
    probabilities = [sense.probability for sense in result.senses]
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) == pytest.approx(1)
    assert len({sense.gloss for sense in result.senses}) == len(result.senses) > 2
    assert {substitute.sense for substitute in result.substitutes} <= set(range(len(result.senses)))


def test_a_chosen_sense_lists_its_own_substitutes(engine):
    senses = get_suggestions(engine, "Voici la [peine].").senses
    for index, sense in enumerate(senses):
        result = get_suggestions(engine, "Voici la [peine].", sense=sense.gloss)
        assert result.senses == senses
        assert all(substitute.sense == index for substitute in result.substitutes)
    with pytest.raises(MotjusteError, match="Unknown sense"):
        get_suggestions(engine, "Voici la [peine].", sense="no such gloss")


@pytest.mark.parametrize(
    "sentence", ["Je [compte] sur ton aide.", "Il [tient] à partir.", "Il m’a très [bien] reçu."]
)
def test_the_examples_of_a_sense_are_substitutes_that_fit_the_sentence(engine, sentence):
    senses = get_suggestions(engine, sentence).senses
    assert senses[0].examples
    for sense in senses:
        substitutes = get_suggestions(engine, sentence, sense=sense.gloss, top=50).substitutes
        assert set(sense.examples) <= {substitute.lemma for substitute in substitutes}


def test_a_word_without_an_entry_gets_graph_neighbours(engine):
    result = get_suggestions(engine, "Il aime à [vadrouiller].")
    assert result.senses == () and "vagabonder" in list_forms(result)


@pytest.mark.parametrize("sentence", ["Tu [vas] comprendre.", "Il [a] trente ans."])
def test_a_sense_without_substitutes_gives_an_empty_list_with_a_reason(engine, sentence):
    result = get_suggestions(engine, sentence)
    assert (result.substitutes, result.reason) == ((), Reason.NO_FITTING_SUBSTITUTE)
    assert result.senses


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [("Ils [ont] une maison.", "possèdent"), ("Elle [eut] un remords.", "éprouva")],
)
def test_an_unlikely_sense_without_substitutes_does_not_empty_the_list(engine, sentence, expected):
    assert expected in list_forms(get_suggestions(engine, sentence))[:3]


def test_a_marked_register_is_labelled(engine):
    result = get_suggestions(engine, "Elle gagne de l’[argent].")
    labels = {substitute.lemma: substitute.label for substitute in result.substitutes}
    assert labels["fric"] in ("familiar", "slang") and labels["fonds"] is None


@pytest.mark.parametrize(
    ("sentence", "excluded"),
    [
        ("Elle s’en souvient très [bien].", "beaucoup"),
        ("Elle s’en souvient [très] bien.", "bien"),
        ("Il est [ensuite] nécessaire de signer.", "puis"),
        ("[Dehors], le taxi attendait.", "hors"),
        ("Il ne [pouvait] dormir.", "était capable"),
        ("Il a été [utilisé] hier.", "servi"),
        ("[Parce] qu’il pleut, il reste.", "car"),
        ("Il était [si] las de son voyage qu’il tomba.", "aussi"),
        ("C’est une [très] bonne femme.", "extrêmement"),
        ("Les gens d’[aujourd’hui] sont pressés.", "en ce jour"),
        ("Il ne [pouvait] plus.", "arrivait"),
        ("Il n’a pas du tout [pleuré].", "déploré"),
        ("Il m’a assez [bien] renseigné.", "admirablement"),
        ("La queue est [un peu] plus épaisse.", "peu"),
        ("Cette disparition [reste] une énigme.", "se tient"),
        ("Elle exerce un [temps] comme surveillante.", "durée"),
    ],
)
def test_an_ungrammatical_substitute_is_not_listed(engine, sentence, excluded):
    forms = list_forms(get_suggestions(engine, sentence))
    assert forms and excluded not in forms


def test_a_chosen_sense_omits_a_substitute_that_cannot_follow_a_numeral(engine):
    result = get_suggestions(
        engine, "Il resta deux [semaines] à Paris.", sense="période de sept jours"
    )
    assert list_forms(result) == ["huitaines"]


@pytest.mark.parametrize(
    ("sentence", "word", "lemma", "expected"),
    [
        ("Tout à [coup], il rit.", "Tout à coup", "soudain", "Soudain, il rit."),
        ("Il faut d’[abord] lire.", "d’abord", "premièrement", "Il faut premièrement lire."),
        ("Elle a l’[air] lasse.", "a l’air", "sembler", "Elle semble lasse."),
        ("Il n’[a] pas l’air las.", "a pas l’air", "sembler", "Il ne semble pas las."),
        ("Avait-il l’[air] las ?", "Avait-il l’air", "paraître", "Paraissait-il las ?"),
        ("Il jette des [coups] d’œil.", "coups d’œil", "regard", "Il jette des regards."),
        (
            "Elle s’est rendu [compte] du vol.",
            "rendu compte",
            "remarquer",
            "Elle a remarqué le vol.",
        ),
        ("Il s’en [va].", "va", "partir", "Il part."),
        ("Il rit [lors] du dîner.", "lors du", "pendant", "Il rit pendant le dîner."),
        ("Il rit [pendant] le dîner.", "pendant", "lors de", "Il rit lors du dîner."),
        ("Il dort [lors] de réunions.", "lors de", "pendant", "Il dort pendant des réunions."),
        ("Il vit [afin] de lire et d’agir.", "afin de", "pour", "Il vit pour lire et pour agir."),
        ("Il reste [parce] qu’il pleut.", "parce qu’", "car", "Il reste car il pleut."),
        ("Il reste [car] il pleut.", "car", "puisque", "Il reste puisqu’il pleut."),
    ],
)
def test_the_target_expands_to_the_whole_expression(engine, sentence, word, lemma, expected):
    text = Request.from_marked_sentence(sentence).text
    for options in {}, {"candidates": [lemma]}:
        result = get_suggestions(engine, sentence, **options)
        [substitute] = [candidate for candidate in result.substitutes if candidate.lemma == lemma]
        assert (result.word, apply_edits(text, substitute.edits)) == (word, expected)


@pytest.mark.parametrize(
    "sentence",
    [
        "Le procès a [mal] tourné.",
        "Il en [fait] trop.",
        "Je sais [bien] que tu mens.",
        "Il raconte l’[histoire] du port.",
        "Ce fut une démonstration de [force].",
        "Elle n’en a pas [voulu].",
        "Il la salua en [lui] tendant la main.",
    ],
)
def test_adjacent_words_of_different_phrases_do_not_match_an_expression(engine, sentence):
    request = Request.from_marked_sentence(sentence)
    assert get_suggestions(engine, sentence).lemma.isalpha()
    assert tuple(get_suggestions(engine, sentence).span) == (request.start, request.end)


def test_an_expression_can_be_narrowed_to_its_word(engine):
    sentence = "Il jeta un [coup] d’œil."
    assert ("coup", "NOUN") in get_suggestions(engine, sentence).readings
    assert get_suggestions(engine, sentence, lemma="coup", pos="NOUN").word == "coup"


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Rien ne peut ſoulager l’[ennuy] qui me deuore.", "tourment"),
        ("Ce [ſuperbe] tyran ſe rioit de nos larmes.", "orgueilleux"),
        ("Il [cuidoit] eſtre le maiſtre de la ville.", "croire"),
        ("Il eſtoit [moult] dolent de ceſte nouuelle.", "très"),
    ],
)
def test_an_obsolete_sense_ranks_first_in_early_modern_text(engine, sentence, expected):
    result = get_suggestions(engine, sentence)
    assert result.senses[0].label == "early-modern"
    assert expected in [substitute.lemma for substitute in result.substitutes[:4]]


def test_an_obsolete_sense_is_absent_from_modern_text(engine):
    result = get_suggestions(engine, "Il bâillait d’[ennui].")
    assert all(sense.label != "early-modern" for sense in result.senses)


@pytest.mark.parametrize(
    ("left", "expected"),
    [("Il voit l’", "Il voit le "), ("Qu'", "Que "), ("près d’", "près de "), ("un ", "un ")],
)
def test_the_probe_undoes_an_elision(left, expected):
    assert undo_elision(WordContext(left, "arbre", ".")).left == expected


@pytest.mark.parametrize(
    ("log_probabilities", "lengths", "expected"),
    [
        ([-3, -1], [1, 1], 2),
        ([-3, -3, -3, -1], [1, 1, 1, 1], 2),
        ([-3, -9, -1], [1, 2, 1], 2),
        ([-1, -5, -6], [1, 3, 2], -1),
        ([-9, -1], [2, 1], 0),
        ([-40, -1], [1, 1], 8),
    ],
)
def test_the_target_margin_ignores_the_count_of_single_subwords(
    log_probabilities, lengths, expected
):
    margin = compute_target_margin(np.array(log_probabilities, float), np.array(lengths))
    assert margin == pytest.approx(expected)


def test_the_cues_of_a_candidates_own_entry_favour_it_in_their_context(engine):
    def compare_candidates(sentence):
        target_context = engine.analyse_request(Request.from_marked_sentence(sentence))
        candidates = collect_candidates(
            target_context.lexical_context, Ranker.load_for_model("none").pool
        )
        lemmas = [candidate.lemma for candidate in candidates.items]
        cosines = dict(zip(lemmas, candidates.features["reciprocal_cue_topic"], strict=True))
        return cosines["tarif"] - cosines["récompense"]

    assert compare_candidates("Le [prix] du billet augmente.") > 0
    assert compare_candidates("Le jury décerne un [prix].") < 0


def test_every_feature_has_a_default_weight(dalembert):
    engine, ranker = Engine(model=str(dalembert)), Ranker.load_for_model("none")
    target_context = engine.analyse_request(Request.from_marked_sentence("Il [ferme] la porte."))
    lexical_candidates = collect_candidates(target_context.lexical_context, ranker.pool)
    [probed_candidates] = engine.create_substitution_service().run_with_encoder(
        target_context,
        lambda encoder, _: probe_candidates(encoder, [target_context], [lexical_candidates], False),
    )
    lexical_context = target_context.lexical_context
    exemplar_features = compute_exemplar_features(
        lexical_context.lexicon.graph,
        lexical_context.target,
        lexical_context.context_words,
        lexical_context.exemplars,
    )
    assert ranker.pool.keys() == {*lexical_context.shortlist[1], *exemplar_features}
    for weights, candidates in (
        (ranker.lexicon, lexical_candidates),
        (ranker.hybrid, probed_candidates),
    ):
        assert weights.keys() >= {
            *candidates.features,
            *candidates.sense_features,
            *candidates.empty_list_features,
        }
    assert json.loads(DEFAULT_RANKER_PATH.read_bytes())["words"] == []


def test_a_user_ranker_without_sense_weights_uses_the_default_ones(engine):
    expected = get_suggestions(engine, "Je [compte] sur ton aide.")
    old_weights = {"strength": 0.3, "misfit": -1.9, "phrase": 1.4}
    replace(Ranker.load_for_model("none"), lexicon=old_weights, hybrid=old_weights).write_json(
        get_user_ranker_path("none")
    )
    actual = get_suggestions(engine, "Je [compte] sur ton aide.")
    assert (actual.senses, actual.substitutes) == (expected.senses, expected.substitutes)


@pytest.mark.parametrize(
    ("sentence", "expected_target"),
    [
        ("Ils vinrent en [plus] grand nombre.", "plus"),
        ("Il pleut, en [plus].", "en plus"),
        ("Ils fument en [attendant] leur bus.", "attendant"),
        ("En [attendant], ils fument.", "En attendant"),
        ("Il est en [état] de choc.", "état"),
        ("Il est en [état] de partir.", "en état"),
    ],
)
def test_an_expression_does_not_take_words_that_have_their_own_complement(
    engine, sentence, expected_target
):
    assert get_suggestions(engine, sentence).word == expected_target


def test_an_expression_with_its_own_object_has_no_preceding_object(engine):
    result = get_suggestions(engine, "C'est à Dakhla que des affrontements ont [eu] lieu.")
    assert "déroulés" in " ".join(list_forms(result))


@pytest.mark.parametrize(
    ("sentence", "synonym", "co_hyponym"),
    [("Le ciel était [noir].", "sombre", "bleu"), ("Sa robe était [verte].", "verdâtre", "bleu")],
)
def test_a_neighbour_without_a_link_to_the_sense_is_not_listed(
    engine, sentence, synonym, co_hyponym
):
    [result] = engine.suggest_many([Request.from_marked_sentence(sentence, top=100)])
    lemmas = [substitute.lemma for substitute in result.substitutes]
    assert synonym in lemmas and co_hyponym not in lemmas
