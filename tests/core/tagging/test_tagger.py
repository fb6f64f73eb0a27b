import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from motjuste.lexicon.forms import Forms, Morph
from motjuste.tagging.tagger import Tagger
from motjuste.tagging.target import Reading, Reason
from motjuste.text.edits import Span


def get_target_text(target):
    return target.text[target.span.start : target.span.end]


def assert_is_a_tree(tokens):
    assert [token.relation for token in tokens].count("root") == 1
    for index in range(len(tokens)):
        for _ in tokens:
            index = tokens[index].head
        assert tokens[index].relation == "root"


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Il dort à l'au[ber]ge.", "auberge"),
        ("Il dort à l'au[]berge.", "auberge"),
        ("Il dort à [l'auberge].", "auberge"),
        ("Il dort à[ l’auberge. ]Elle veille.", "auberge"),
        ("Il dort dans [la taverne].", "taverne"),
        ("Viens, [murmure-t-elle].", "murmure"),
        ("Elle [s'enfuit].", "enfuit"),
        ("Elle [a gagné].", "gagné"),
        ("Elle [ne dort pas].", "dort"),
        ("Il dit [« auberge »].", "auberge"),
        ("Il dort à l'[*auberge*].", "auberge"),
        ("Il dort [d'abord].", "d'abord"),
    ],
)
def test_an_imprecise_selection_is_adjusted_to_its_word(analyse, text, word):
    target = analyse(text)
    assert (get_target_text(target), target.reason) == (word, None)
    assert "veille" not in [token.form for token in target.tokens]


@pytest.mark.parametrize(
    ("text", "lemma", "pos", "morph"),
    [
        ("Il revint [tout à coup].", "tout à coup", "ADV", Morph()),
        ("[Tout\u00a0à\ncoup], il revint.", "tout à coup", "ADV", Morph()),
        ("Il entra [à pas de loup].", "à pas de loup", "ADV", Morph()),
        ("Elle [met de côté] son argent.", "mettre de côté", "VERB", Morph("P", "3", "", "s")),
        ("Nous [prenions la fuite].", "prendre la fuite", "VERB", Morph("I", "1", "", "p")),
        ("Il pèle des [pommes de terre].", "pomme de terre", "NOUN", Morph("", "", "f", "p")),
        ("Les [jeunes filles] dansent.", "jeune fille", "NOUN", Morph("", "", "f", "p")),
        ("Il jeta un [coup d’œil].", "coup d'œil", "NOUN", Morph("", "", "m", "s")),
    ],
)
def test_several_words_become_one_token(analyse, text, lemma, pos, morph):
    target = analyse(text)
    assert get_target_text(target) == text[text.index("[") + 1 : text.index("]")]
    assert (target.word.lemma, target.word.pos, target.word.morph) == (lemma, pos, morph)
    assert (target.readings[0], target.reason) == (Reading(lemma, pos), None)
    assert_is_a_tree(target.tokens)


@pytest.mark.parametrize(
    ("text", "word", "expression"),
    [
        ("Il revint tout à [coup].", "coup", "tout à coup"),
        ("Sans [cesse], il recommence.", "cesse", "sans cesse"),
        ("Il refusa d’[abord].", "abord", "d'abord"),
    ],
)
def test_a_word_of_an_expression_offers_the_expression(analyse, text, word, expression):
    target = analyse(text)
    assert (get_target_text(target), target.word.pos) == (word, "NOUN")
    assert Reading(expression, "ADV") in target.readings[1:]
    expression_target = analyse(text, lemma=expression, pos="ADV")
    assert (expression_target.word.form, expression_target.word.relation) == (expression, "advmod")
    assert expression_target.readings[:2] == (Reading(expression, "ADV"), Reading(word, "NOUN"))


@pytest.mark.parametrize(
    ("text", "forced_reading", "lemma", "pos", "morph"),
    [
        ("Il [ferme] la porte.", {"pos": "NOUN"}, "ferme", "NOUN", Morph("", "", "f", "s")),
        ("Elle [vit] ici.", {"lemma": "voir"}, "voir", "VERB", Morph("J", "3", "", "s")),
        ("Une ferme [isolée].", {"pos": "VERB"}, "isoler", "VERB", Morph("K", "", "f", "s")),
        (
            "Elle a été [tuée].",
            {"lemma": "tué", "pos": "ADJ"},
            "tué",
            "ADJ",
            Morph("", "", "f", "s"),
        ),
        ("Les [clefs] tintent.", {"lemma": "Klé"}, "klé", "NOUN", Morph("", "", "f", "p")),
        ("Il se [tait].", {"lemma": "se taire"}, "taire", "VERB", Morph("P", "3", "", "s")),
        ("[Pierre] dort.", {"pos": "NOUN"}, "pierre", "NOUN", Morph("", "", "f", "s")),
    ],
)
def test_a_reading_can_be_forced(analyse, text, forced_reading, lemma, pos, morph):
    target = analyse(text, **forced_reading)
    assert (target.word.lemma, target.word.pos, target.word.morph) == (lemma, pos, morph)
    assert (target.readings[0], target.reason) == (Reading(lemma, pos), None)


def test_the_other_readings_follow_the_chosen_one(analyse):
    best_reading, *other_readings = analyse("Il [ferme] la porte.").readings
    assert best_reading == Reading("fermer", "VERB")
    assert {Reading("ferme", "NOUN"), Reading("ferme", "ADJ")} <= set(other_readings)
    assert Reading("isoler", "VERB") in analyse("Une ferme [isolée].").readings[1:]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[Marie] est arrivée hier soir.", Reason.NAME),
        ("Il salua M. [Boulanger] et sortit.", Reason.NAME),
        ("Il salua [Jean Valjean].", Reason.NAME),
        ("Il parla à Mme [Rose] hier.", Reason.NAME),
        ("[Rose] entra sans frapper.", Reason.NAME),
        ("[A] demain !", Reason.GRAMMAR_WORD),
        ("Il a payé [1500] euros.", Reason.NUMBER),
        ("Il a [trois] chiens.", Reason.NUMBER),
        ("Louis [XIV] régnait.", Reason.NUMBER),
        ("Il dort[.]", Reason.NOT_A_WORD),
        ("Il[ ]dort.", Reason.NOT_A_WORD),
        ("Il dort [😀].", Reason.NOT_A_WORD),
        ("[]", Reason.NOT_A_WORD),
        ("Il [a] mangé.", Reason.GRAMMAR_WORD),
        ("Il s'assit [entre] eux.", Reason.GRAMMAR_WORD),
        ("Il ne dort [pas].", Reason.GRAMMAR_WORD),
        ("Il ne dort [plus].", Reason.GRAMMAR_WORD),
        ("Je vous aime de [tout] mon cœur.", Reason.GRAMMAR_WORD),
        ("Il dort [plus] longtemps.", None),
        ("Il parle [au] roi.", Reason.GRAMMAR_WORD),
        ("[Il dort. Elle veille].", Reason.TOO_LONG),
        ("[Il dort et elle veille près de la vieille lampe].", Reason.TOO_LONG),
    ],
)
def test_an_unreplaceable_target_has_a_reason(analyse, text, reason):
    assert analyse(text).reason is reason


def test_an_unknown_word_still_has_tags(analyse):
    target = analyse("Il [glorpait] la porte.")
    assert target.reason is Reason.UNKNOWN
    assert (target.word.pos, target.word.morph) == ("VERB", Morph("I", "3", "", "s"))


@pytest.mark.parametrize(
    "transform",
    [
        str.upper,
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace(" ", "\n"),
        lambda text: text.replace("'", "’"),
        lambda text: f"😀 Le signe <mask> est là. {text}",
        lambda text: "Elle dormait. " * 50_000 + text,
    ],
)
def test_typography_does_not_change_the_reading(analyse, transform):
    text = "L'armée a [répété] la même phrase."
    tags = [[token[2:] for token in analyse(variant).tokens] for variant in (text, transform(text))]
    assert tags[0] == tags[1]


def test_a_sentence_of_5000_words_is_analysed(analyse):
    clauses = "le vent souffle sur la mer, " * 420
    assert analyse(f"{clauses}il [ferme] la porte, {clauses}").word.lemma == "fermer"


TEXT_FRAGMENTS = st.sampled_from(
    ["il", "l'", "ferme", "tout à coup", "que", "et", "-il", "Marie", *",.«#\n"]
)


@given(st.lists(TEXT_FRAGMENTS | st.text(max_size=3)).map(" ".join), st.data())
def test_any_span_of_any_text_gives_a_tree_of_ordered_tokens(tagger, text, data):
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, min(len(text), start + 20)))
    pos = data.draw(st.sampled_from([None, None, "NOUN", "VERB", "ADJ", "ADV"]))
    target = tagger.analyse(text, Span(start, end), pos=pos)
    offsets = [0, *(offset for token in target.tokens for offset in token[:2]), len(text)]
    assert offsets == sorted(offsets)
    assert target.reason or target.readings[0] == (target.word.lemma, target.word.pos)
    assert_is_a_tree(target.tokens)


def test_threads_can_share_a_tagger(analyse):
    texts = [f"Le {day} mai, il [ferme] la porte{' de bois' * (day % 5)}." for day in range(2, 30)]
    with ThreadPoolExecutor(4) as pool:
        targets = list(pool.map(analyse, texts))
    assert {(get_target_text(target), target.word.lemma) for target in targets} == {
        ("ferme", "fermer")
    }


def test_the_tagger_does_not_change_the_torch_thread_count_of_other_threads():
    thread_count = torch.get_num_threads()
    Tagger(Forms()).analyse("Il dort.", Span(3, 7))
    with ThreadPoolExecutor(1) as executor:
        assert (
            executor.submit(torch.get_num_threads).result()
            == torch.get_num_threads()
            == thread_count
        )
