import pytest

from motjuste import Engine, MotjusteError
from motjuste.documents import parse_document
from motjuste.normalisation.verse import get_rhyme_key
from motjuste.storage.corrections import CorrectionStore

ENGINE = Engine(model="none")


@pytest.mark.parametrize(
    ("option", "text", "expected"),
    [
        ("ampersand", "Le Roy & la Reyne, &c.", "Le Roi & la Reine, &c."),
        ("names", "Le Roy Henry eſtoit en Eſpaigne.", "Le Roi Henry était en Espaigne."),
        ("names", "Eſtoit-il auec la Reyne ?", "Était-il avec la Reine ?"),
        (
            "rhyme",
            "Il eſtoit ſeul, ie le veux connoiſtre,\nEt ie ſens mon ennuy croiſtre.",
            "Il était seul, je le veux connoistre,\nEt je sens mon ennui croistre.",
        ),
        (
            "rhyme",
            "Ie ſçay bien ce qu’il diſoit,\nEt tout ce qu’il faiſoit.",
            "Je sais bien ce qu’il disait,\nEt tout ce qu’il faisait.",
        ),
        (
            "metre",
            "Il eſtoit auecques le Roy,\nEt ie l’ay veu.",
            "Il était avecques le Roi,\nEt je l’ai vu.",
        ),
        ("metre", "il eſtoit auecques le Roy", "il était avec le Roi"),
    ],
)
def test_an_option_keeps_only_its_own_words(option, text, expected):
    assert ENGINE.normalise(text, keep=[option]).text == expected


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("François", "loix", True),
        ("Français", "lois", False),
        ("treuue", "neuve", True),
        ("trouve", "neuve", False),
        ("temps", "ans", True),
        ("fidelle", "zèle", True),
        ("moy", "loi", True),
    ],
)
def test_rhyme_keys_are_equal_for_words_that_rhyme(first, second, expected):
    assert (get_rhyme_key(first) == get_rhyme_key(second)) is expected


def test_a_word_tagged_as_a_name_is_kept():
    markup = (
        "<choice><abbr>M.</abbr><expan>Monſieur</expan></choice> <persName>Roy</persName> "
        "eſtoit auec le Roy"
    )
    document = parse_document(f"<TEI><text><p>{markup}</p></text></TEI>".encode(), "a.xml")
    assert ENGINE.normalise(document, keep=["names"]).text == "Monsieur Roy était avec le Roi"


def test_options_come_from_the_set_unless_overridden():
    with CorrectionStore() as store:
        store.update_options(["ampersand"], set_name="project")
    text = "Roy & Reyne"
    assert ENGINE.normalise(text, corrections="project").text == "Roi & Reine"
    assert ENGINE.normalise(text, corrections="project", level="regularised").text == text
    assert ENGINE.normalise(text, corrections="project", keep=[]).text == "Roi et Reine"
    assert ENGINE.normalise(text).text == "Roi et Reine"
    assert (
        ENGINE.normalise(text, corrections={"&": "ou"}, keep=["ampersand"]).text == "Roi ou Reine"
    )


def test_an_unknown_option_is_rejected():
    with pytest.raises(MotjusteError, match="ampersand"):
        ENGINE.normalise("Roy", keep=["rime"])


def test_an_edition_keeps_its_options_and_annotates_the_modern_spellings():
    saved = ENGINE.normalise("Le Roy & la Reyne", keep=["ampersand"]).encode("tei")
    edition = parse_document(saved, "a.xml")
    assert ENGINE.normalise(edition).text == "Le Roi & la Reine"
    assert ENGINE.annotate(edition, period="early-modern")[2].modern == "et"
