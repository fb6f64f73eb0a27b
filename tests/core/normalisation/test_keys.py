import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste.normalisation.keys import align_letters, restore_formatting, to_lookup_key


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("Eſtoit", "estoit"),
        ("ﬁneſſe", "finesse"),
        ("Qu’", "qu'"),
        ("hõme", "ho\u0303me"),
        ("hōme", "ho\u0303me"),
        ("e\u0301te\u0301", "été"),
        ("con¬\r\n  noiſtre", "connoistre"),
        ("vo⁹", "voꝰ"),
        ("Vo9", "voꝰ"),
        ("mp9", "mp9"),
    ],
)
def test_a_lookup_key_preserves_spelling_and_drops_typography(word, expected):
    assert to_lookup_key(word) == expected


@given(st.text("aesiouyt'é", min_size=1, max_size=9), st.text("aesiouyt' ê", max_size=9))
def test_aligned_pieces_concatenate_to_the_new_word(old, new):
    pieces = align_letters(old, new)
    assert (len(pieces), "".join(pieces)) == (len(old), new)


@pytest.mark.parametrize(
    ("original", "spelling", "expected"),
    [
        ("Eſtoit", "était", "Était"),
        ("ESTOIT", "était", "ÉTAIT"),
        ("Lhomme", "l'homme", "L'homme"),
        ("dIsrael", "d'israël", "d'Israël"),
        ("con¬\nnoiſſance", "connaissance", "con¬\nnaissance"),
        ("HÕ-\nME", "homme", "HOM-\nME"),
        ("tres¬\nhumble", "très humble", "très¬\nhumble"),
        ("auec¬\nque", "avec", "auec¬\nque"),
    ],
)
def test_restore_formatting_copies_case_and_line_breaks(original, spelling, expected):
    assert restore_formatting(original, spelling) == expected
