import pytest

from motjuste import Engine, MotjusteError
from motjuste.lookup import service

look_up_word = Engine().look_up_word


def get_entry(word, pos):
    return next(entry for entry in look_up_word(word).entries if entry.pos == pos)


@pytest.mark.parametrize(
    ("word", "lemma", "pos"),
    [
        ("maison", "maison", "NOUN"),
        ("MAISONS", "maison", "NOUN"),
        (" « L’homme », ", "homme", "NOUN"),
        ("sont", "être", "VERB"),
        ("dit-il", "dire", "VERB"),
        ("s’enfuirent", "enfuir", "VERB"),
        ("se fier à", "fier", "VERB"),
        ("connait", "connaître", "VERB"),
        ("coups d'oeil", "coup d'œil", "NOUN"),
        ("tournait en rond", "tourner en rond", "VERB"),
        ("parce que", "parce que", "CONJ"),
        ("ſçauoir", "savoir", "VERB"),
        ("roy", "roi", "NOUN"),
        ("cuide", "cuider", "VERB"),
    ],
)
def test_any_form_leads_to_its_headword(word, lemma, pos):
    first_entry = look_up_word(word).entries[0]
    assert (first_entry.lemma, first_entry.pos) == (lemma, pos)


def test_a_homograph_has_an_entry_for_each_headword():
    headwords = {(entry.lemma, entry.pos) for entry in look_up_word("ferme").entries}
    assert {("ferme", "NOUN"), ("ferme", "ADJ"), ("fermer", "VERB")} <= headwords


def test_a_sense_has_its_construction_and_the_prepositions_of_its_substitutes():
    entry = get_entry("compter", "VERB")
    sense = next(sense for sense in entry.senses if sense.gloss == "attendre une aide")
    assert sense.construction == "compter sur qqn/qqch" and "[compte]" in sense.example
    assert ("se fier", "à") in [(item.lemma, item.preposition) for item in sense.substitutes]
    assert "ami" in sense.collocates


def test_lost_senses_come_last_and_are_labelled():
    labels = [sense.label for sense in get_entry("ennui", "NOUN").senses]
    assert labels[-1] == "early-modern" != labels[0]


def test_forms_are_in_the_order_of_a_grammar():
    verb_forms = [form.form for form in get_entry("aller", "VERB").forms]
    assert verb_forms[:7] == ["vais", "vas", "va", "allons", "allez", "vont", "allais"]
    assert verb_forms[-4:] == ["allé", "allés", "allée", "allées"]


def test_an_entry_lists_antonyms_and_expressions():
    assert "laid" in get_entry("belle", "ADJ").antonyms
    assert "clin d'œil" in get_entry("œil", "NOUN").expressions


def test_a_word_without_senses_gets_the_synonyms_of_the_graph():
    entry = get_entry("tergiversations", "NOUN")
    assert not entry.senses and "atermoiement" in entry.synonyms


def test_an_unknown_word_gets_corrections():
    result = look_up_word("dictionaaire")
    assert not result.entries and result.corrections[0] == "dictionnaire"


@pytest.mark.parametrize("word", ["", " … ", "\t", "12", "😀", "a\x00b", "l’"])
def test_text_that_is_no_word_has_no_entry(word):
    assert not look_up_word(word).entries


def test_a_long_text_is_refused():
    with pytest.raises(MotjusteError, match="at most 100 characters"):
        look_up_word("mot " * 50)


@pytest.mark.parametrize(
    ("text_before", "word", "expected"),
    [("Un ", "sourire", "NOUN"), ("Il va ", "sourire", "VERB"), ("Il ", "porte", "VERB")],
)
def test_the_preceding_words_decide_which_homograph_comes_first(text_before, word, expected):
    assert service.look_up_word(word, text_before).entries[0].pos == expected


@pytest.mark.parametrize(("word", "expected"), [("ses", []), ("des", []), ("sourit", ["VERB"])])
def test_a_form_does_not_lead_to_a_homograph_of_its_lemma(word, expected):
    assert [entry.pos for entry in look_up_word(word).entries] == expected
