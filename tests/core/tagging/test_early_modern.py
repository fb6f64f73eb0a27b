"""The tables and rules that read old words, without the networks."""

import pytest

from motjuste.lexicon.forms import Forms
from motjuste.tagging.early_modern.archaisms import ARCHAISMS
from motjuste.tagging.early_modern.homographs import restore_adverb_accents
from motjuste.tagging.early_modern.respelling import Respeller
from motjuste.tagging.numerals import spell_roman_ordinal


@pytest.fixture(scope="module")
def forms():
    return Forms()


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("chantoet", "chantait"),
        ("voesin", "voisin"),
        ("parlerent", "parlèrent"),
        ("santey", "santé"),
        ("soutyndrent", "soutinrent"),
        ("surpryndrent", "surprirent"),
        ("promyns", "promis"),
        ("recongnoest", "reconnaît"),
        ("permectoet", "permettait"),
        ("neuff", "neuf"),
        ("fontainne", "fontaine"),
        ("condicion", "condition"),
        ("dempuys", "dempuis"),
    ],
)
def test_an_old_or_regional_spelling_is_respelled(forms, form, expected):
    assert Respeller(forms).find_respellings(form)[0].form == expected


def test_each_archaism_stands_for_a_word_of_the_lexicon(forms):
    modern_words = {archaism.modern for archaism in ARCHAISMS.values()}
    contractions = {"au", "aux", "auxquels", "auxquelles", "desquels"}
    assert {word for word in modern_words if word not in forms} <= contractions


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        (".iie.", "deuxième"),
        ("iiije", "quatrième"),
        (".vie.", "sixième"),
        ("ixe", "neuvième"),
        ("xviiie", "dix-huitième"),
        ("xxe", "vingtième"),
        ("xxie", "vingt-et-unième"),
        (".xxxe.", "trentième"),
        ("me", ""),
        ("je", ""),
        ("xii", ""),
        ("XIXe", ""),
    ],
)
def test_a_lower_case_roman_ordinal_is_spelled_out(word, expected):
    assert spell_roman_ordinal(word) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("de la ils partirent", "de là ils partirent"),
        ("il passa par la .", "il passa par là ."),
        ("de la partirent tous", "de là partirent tous"),
        ("il refusa de la voir", "il refusa de la voir"),
        ("il la voit dans la rue", "il la voit dans la rue"),
        ("prenez la , dit -il", "prenez la , dit -il"),
        ("la", "la"),
    ],
)
def test_la_gets_its_accent_where_it_can_only_be_the_adverb(sentence, expected):
    assert restore_adverb_accents(sentence.split()) == expected.split()
