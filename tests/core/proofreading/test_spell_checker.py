import pytest

from motjuste.proofreading.line_analyser import TextLines
from motjuste.proofreading.service import proofread_lines, suggest_corrections
from motjuste.storage.corrections import CorrectionStore
from motjuste.storage.recovery import split_terminated_paragraphs


def find_unknown_words(text, period="modern"):
    lines = split_terminated_paragraphs(text + "\n")
    results = proofread_lines(TextLines(lines, period), 50, ())
    return [
        line[start:end]
        for line, line_findings in zip(lines, results, strict=True)
        for start, end in line_findings.unknown_spans
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Au jardin, tandis qu’aux champs, parce qu’il pleut, quant à celui auquel on pense.",
        "Va-t’en, dit-il ; a-t-elle aujourd’hui quatre-vingt-deux ans ? Donne-le-moi.",
        "Odette vit M. Zwyrk à la SNCF, au XIXe siècle, le 1er mai, etc.",
        "Un accord franco-belge, un ex-ministre, ce jour-ci, presqu’île, jusqu’à l’aube.",
        "Le coeur, le cœur, l'e\u0301te\u0301, connaitre, connaître. Etes-vous là ?",
        "Voir https://exemple.fr/xyzt, exemple.org ou jd@exemple.fr.",
        "Un(e) directeur(trice) cèdera aux lecteur·rices ce weekend, sans ambigüité.",
        "Il dit : zut, sacrebleu ! et sauta d’emblée à califourchon.",
        "Pétain parla. On écouta Pétain.",
        "une con-\nnaissance appro-\nximative",
    ],
)
def test_correct_french_has_no_unknown_words(text):
    assert find_unknown_words(text) == []


def test_typos_are_detected_even_at_the_start_of_a_sentence():
    text = "Pourqoi l’acceuil de lhomme est-il deja si froi ? Un porte-manto."
    assert find_unknown_words(text) == [
        "Pourqoi",
        "acceuil",
        "lhomme",
        "deja",
        "froi",
        "porte-manto",
    ]


def test_a_missing_apostrophe_and_a_mistyped_famous_name_are_detected():
    text = "Cest bien. Quil revoie Karim et Duroy à Marseile. Simon rit."
    assert find_unknown_words(text) == ["Cest", "Quil", "Marseile"]


def test_only_unattested_words_are_unknown_in_period_text():
    text = "Il eſtoit ſçauant, & auoit veu vn xqzwkt en ſa ieuneſſe."
    assert find_unknown_words(text, "early-modern") == ["xqzwkt"]
    assert len(find_unknown_words(text)) > 3


def test_a_word_that_the_user_has_corrected_or_protected_is_not_unknown(home_directory):
    text = "Il auoit vn xqzwkt, vne zwkſt & vn qqzk."
    assert find_unknown_words(text, "early-modern") == ["xqzwkt", "zwkſt", "qqzk"]
    with CorrectionStore() as correction_sets:
        correction_sets.update_spellings({"xqzwkt": "cheval", "Zwkst": "Zwkst"})
    assert find_unknown_words(text, "early-modern") == ["qqzk"]


@pytest.mark.parametrize(
    ("misspelling", "expected"),
    [
        ("apeler", "appeler"),
        ("etre", "être"),
        ("fotographie", "photographie"),
        ("bocoup", "beaucoup"),
        ("acceuillit", "accueillit"),
        ("lhomme", "l’homme"),
        ("dansla", "dans la"),
        ("Pourqoi", "Pourquoi"),
        ("auqel", "auquel"),
        ("Cest", "C’est"),
        ("chevals", "chevaux"),
        ("vitrails", "vitraux"),
        ("faisent", "font"),
        ("tenira", "tiendra"),
        ("mettu", "mis"),
        ("biensur", "bien sûr"),
        ("toutacoup", "tout à coup"),
        ("connection", "connexion"),
        ("Marseile", "Marseille"),
    ],
)
def test_the_first_correction_is_the_intended_word(misspelling, expected):
    assert suggest_corrections(misspelling)[0] == expected


def test_corrections_include_words_from_the_user_dictionary():
    assert suggest_corrections("zorglube", user_words={"zorglub"})[0] == "zorglub"


def test_an_overlong_word_has_no_corrections():
    assert suggest_corrections("x" * 5000) == []
