import pytest

from motjuste import Engine
from motjuste.lexicon.exemplars import Exemplar
from motjuste.substitution import lexical_context
from motjuste.substitution.exemplar_features import describe_context
from motjuste.substitution.request import Request
from motjuste.training.ranker import hide_own_exemplar


@pytest.fixture(scope="module")
def engine():
    return Engine(model="none", cache=False)


def analyse_sentence(engine, sentence, period="modern"):
    return engine.analyse_request(Request.from_marked_sentence(sentence, period=period))


def build_exemplar(engine, sentence, *substitutes):
    target_context = analyse_sentence(engine, sentence)
    context = describe_context(target_context.target, target_context.lexical_context.context_words)
    return Exemplar(context, substitutes, is_phrase=False)


def list_lemmas(engine, sentence):
    [result] = engine.suggest_many([Request.from_marked_sentence(sentence)])
    return [substitute.lemma for substitute in result.substitutes]


def test_an_exemplar_keeps_neighbour_classes_and_the_cues_of_each_side(engine):
    context = build_exemplar(engine, "Elle ouvrit la [porte] du jardin.").context
    assert context.neighbours == (("ouvrit",), ("le",), ("de",), ("jardin",))
    assert (context.left_cues, context.right_cues) == (("ouvrir",), ("jardin",))


def test_the_most_similar_exemplars_add_their_substitutes(engine, monkeypatch):
    exemplars = 3 * [
        build_exemplar(engine, "Il traversa la [pièce] sombre.", "cellule"),
        build_exemplar(engine, "Il applaudit la [pièce] au théâtre.", "farce"),
    ]
    monkeypatch.setattr(lexical_context, "read_exemplars", lambda lemma, pos: exemplars)
    room_lemmas = list_lemmas(engine, "Elle traversait la [pièce] sombre.")
    play_lemmas = list_lemmas(engine, "On applaudissait la [pièce] au théâtre.")
    assert "cellule" in room_lemmas and "farce" not in room_lemmas
    assert "farce" in play_lemmas and "cellule" not in play_lemmas


def test_a_word_of_a_fixed_term_has_no_list(engine):
    assert list_lemmas(engine, "Il aime la musique [classique].") == []


def test_exemplars_are_ignored_in_period_text_if_a_sense_has_declined(engine):
    def count_exemplars(sentence, period):
        return len(analyse_sentence(engine, sentence, period).lexical_context.exemplars)

    assert count_exemplars("Rien ne calme mon [ennui].", "modern") > 0
    assert count_exemplars("Rien ne calme mon [ennui].", "early-modern") == 0
    assert count_exemplars("Il ouvroit la [fenestre].", "early-modern") > 0


def test_training_hides_only_the_exemplar_of_the_same_sentence(engine):
    sentence = "Il poussa la [porte] du jardin."
    other_exemplar = build_exemplar(engine, "Il ferma la [porte] du jardin.", "grille")
    target_context = analyse_sentence(engine, sentence)
    own_exemplar = build_exemplar(engine, sentence, "portillon")
    target_context.lexical_context.exemplars = [own_exemplar, other_exemplar]
    hide_own_exemplar(target_context)
    assert target_context.lexical_context.exemplars == [other_exemplar]


def test_a_forced_reading_keeps_its_list_inside_a_fixed_term(engine):
    request = Request.from_marked_sentence("Il aime la musique [classique].", pos="NOUN")
    assert engine.suggest_many([request])[0].substitutes
