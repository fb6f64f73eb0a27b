import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste.text.edits import Edit, apply_edits


@st.composite
def draw_edit_case(draw):
    text, expected, edits = "", "", []
    for unchanged, old, new in draw(st.lists(st.tuples(st.text(min_size=1), st.text(), st.text()))):
        edits.append(Edit(len(text + unchanged), len(text + unchanged + old), new))
        text, expected = text + unchanged + old, expected + unchanged + new
    return text, draw(st.permutations(edits)), expected


@given(draw_edit_case())
def test_edits_apply_in_any_order(case):
    text, edits, expected = case
    assert apply_edits(text, edits) == expected


@given(draw_edit_case(), st.text())
def test_shifted_edits_apply_to_a_longer_text(case, prefix):
    text, edits, expected = case
    shifted = [edit.shift_by(len(prefix)) for edit in edits]
    assert apply_edits(prefix + text, shifted) == prefix + expected


def test_offsets_count_code_points():
    assert apply_edits("😀 le logis", [Edit(2, 4, "la"), Edit(5, 10, "maison")]) == "😀 la maison"


@pytest.mark.parametrize(
    "edits",
    [[Edit(0, 3, ""), Edit(2, 4, "")], [Edit(4, 6, "")], [Edit(-1, 2, "")], [Edit(3, 2, "")]],
)
def test_overlapping_or_out_of_range_edits_raise_an_error(edits):
    with pytest.raises(ValueError, match="overlaps another edit or is out of range"):
        apply_edits("logis", edits)
