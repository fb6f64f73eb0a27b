import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste.text.letters import copy_case, fold_word, normalise_typography

WORDS = st.text("abcdefilotuéèêàçîôùœ", min_size=2)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("Aujourd’hui", "aujourd'hui"),
        ("E\u0301TE\u0301", "été"),
        ("peut\u2011être", "peut-être"),
        ("tout\u00a0à\u202fcoup", "tout à coup"),
        ("mai\u00adson", "maison"),
        ("ﬁn", "fin"),
        ("COEUR", "cœur"),
        ("oeil", "œil"),
        ("foetus", "fœtus"),
        ("moelle", "moelle"),
        ("coefficient", "coefficient"),
    ],
)
def test_a_word_folds_to_the_spelling_of_the_lexicon(word, expected):
    assert fold_word(word) == expected


def test_normalise_typography_preserves_case():
    assert normalise_typography("L’E\u0301té") == "L'Été"


@given(WORDS)
def test_folding_ignores_case_and_unicode_composition(word):
    assert (
        fold_word(unicodedata.normalize("NFD", word.upper()))
        == fold_word(word)
        == fold_word(fold_word(word))
    )


@given(WORDS, WORDS, st.sampled_from([str.lower, str.capitalize, str.upper]))
def test_copy_case_applies_the_case_of_the_source(model, word, case):
    assert copy_case(case(model), word) == case(word)


@pytest.mark.parametrize("source", ["A", "L’"])
def test_a_single_capital_letter_means_title_case(source):
    assert copy_case(source, "possède") == "Possède"
