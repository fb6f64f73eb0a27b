import pytest

from motjuste.normalisation.attestations import get_attestation_score
from motjuste.normalisation.period import detect_period

MODERN_SENTENCE = "Le conseil a voté le budget, mais le maire voulait attendre la rentrée. "


@pytest.mark.parametrize(
    "text",
    [
        "Le Roy estoit las",
        "Il eſt là.",
        "Il grelottoit.",
        "Ie suis las.",
        "Son amy luy parle.",
        "Le cheualier cheuauche.",
        "Il dit q̃ non.",
        "LE ROY ESTOIT ICY.",
        "Les enfans ont peu de tems, & leurs parens aussi.",
        pytest.param(
            MODERN_SENTENCE * 20 + "Il avoit été le même, & je le savois bien. " * 3000, id="book"
        ),
    ],
)
def test_early_modern_text_is_detected(text):
    assert detect_period(text) == "early-modern"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Il ferme la porte.",
        "Il boit, elle croit, François s’assoit et vous vous étonnez.",
        "Il faut avoit du courage.",
        "Au matin, il va au marché, puis au café.",
        "Les enfans jouent & rient.",
        "Le desir de verite est la.",
        "Patrick Roy & Guy Le Roy vont à São Paulo, puis à NY.",
        "Roy est venu à la party, en joy ride dans la forest.",
        "Voyez https://exemple.fr/estoit/vne et luy@exemple.fr.",
        pytest.param(
            MODERN_SENTENCE * 50 + "« Il eſtoit vne fois », écrit-il." + MODERN_SENTENCE * 50,
            id="quoting",
        ),
    ],
)
def test_modern_text_is_detected_despite_typos_names_and_english(text):
    assert detect_period(text) == "modern"


@pytest.mark.parametrize(
    ("attested_form", "anachronism"),
    [("carrosses", "automobiles"), ("Écrivions", "téléphonions"), ("s’enfuir", "faire du jogging")],
)
def test_anachronisms_are_not_attested(attested_form, anachronism):
    assert 1 >= get_attestation_score(attested_form) > 0.3 > get_attestation_score(anachronism) == 0
