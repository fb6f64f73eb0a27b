import pytest

from motjuste import Engine
from motjuste.lexicon.forms import Forms
from motjuste.lexicon.reform import reform_text, to_traditional, uses_reform
from motjuste.proofreading.spell_checker import SpellChecker

SPELLING_PAIRS = [
    ("connait", "connaît"),
    ("maitre", "maître"),
    ("assoir", "asseoir"),
    ("ambigüe", "ambiguë"),
    ("cèderai", "céderai"),
    ("ruissèle", "ruisselle"),
    ("weekend", "week-end"),
]


@pytest.mark.parametrize(("reformed", "traditional"), SPELLING_PAIRS)
def test_the_two_spellings_convert_into_each_other(reformed, traditional):
    assert to_traditional(reformed) == to_traditional(traditional) == traditional
    assert reform_text(f"{traditional.capitalize()} !") == f"{reformed.capitalize()} !"


@pytest.mark.parametrize("word", ["dû", "sûr", "mûr", "jeûne", "croît", "fût", "tâche"])
def test_a_distinctive_circumflex_is_preserved(word):
    assert reform_text(word) == word


def test_a_document_follows_the_spelling_of_most_of_its_words():
    assert uses_reform("Le maitre connait l’île.")
    assert not uses_reform("Le maître connaît l’ile.")
    assert not uses_reform("Le chat dort.")


@pytest.mark.parametrize(
    ("context", "expected"), [("Le maitre entre.", "parait"), ("Le maître entre.", "paraît")]
)
def test_a_substitute_follows_the_documents_spelling(context, expected):
    suggestions = Engine(model="none").suggest(f"Il semble las. {context}", 3, 9)
    substitute = next(
        candidate for candidate in suggestions.substitutes if candidate.lemma == "paraître"
    )
    assert (substitute.form, substitute.edits[0].text) == (expected, expected)


def test_a_reformed_word_has_its_substitutes():
    suggestions = Engine(model="none").suggest("Le maitre gronde ses élèves.", 3, 9)
    assert suggestions.lemma == "maître" and suggestions.substitutes


@pytest.mark.parametrize(
    ("word", "is_unknown"),
    [
        *((reformed, False) for reformed, _ in SPELLING_PAIRS),
        ("élève·s", False),
        ("salarié·e·s", False),
        ("directeur·rices", False),
        ("salarrié·es", True),
        ("conait", True),
    ],
)
def test_the_spell_checker_accepts_both_spellings_and_inclusive_endings(word, is_unknown):
    assert SpellChecker(Forms()).is_unknown(word, False) == is_unknown
