import pytest

from motjuste.text.regularisation import is_regularisation


@pytest.mark.parametrize(
    ("form", "spelling", "expected"),
    [
        ("encor", "encor", True),
        ("(?", "(?", True),
        ("ſçauoir", "sçavoir", True),
        ("I'ay", "j’ay", True),
        ("lhõme", "l’homme", True),
        ("q̃", "que", True),
        ("noꝰ", "nous", True),
        ("ꝯme", "comme", True),
        ("&", "et", True),
        ("lors que", "lorsque", True),
        ("sçauoir", "savoir", False),
        ("Roy", "Roi", False),
        ("pere", "père", False),
        ("tẽs", "temps", False),
        ("a-il", "a-t-il", False),
    ],
)
def test_a_regularisation_keeps_the_spelling(form, spelling, expected):
    assert is_regularisation(form, spelling) is expected
