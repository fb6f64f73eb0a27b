import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste.evaluation.measures import compute_measures

GOLD = {"demeure": 4, "logis": 2, "foyer": 2}
TWELVE_ENTRY_GOLD = dict.fromkeys("abcdefghijkl", 1)


@pytest.mark.parametrize(
    ("answers", "gold", "expected"),
    [
        ([], GOLD, (0, 0, 0, 0)),
        (["logis", "demeure"], GOLD, (2 / 4, 6 / 8, 2 / 8, 6 / 8)),
        (["cabane", "demeure", "demeure"], GOLD, (0, 4 / 8, 0, 4 / 8)),
        ([*"0123456789", "demeure"], GOLD, (0, 0, 0, 0)),
        (list(TWELVE_ENTRY_GOLD), TWELVE_ENTRY_GOLD, (1, 1, 1 / 12, 10 / 12)),
    ],
)
def test_the_measures_follow_the_papers_equations(answers, gold, expected):
    assert compute_measures(answers, gold) == pytest.approx(expected)


@given(st.dictionaries(st.text(max_size=2), st.floats(0.1, 7), min_size=1), st.lists(st.text()))
def test_the_gold_in_order_scores_one_and_nothing_scores_more(gold, answers):
    assert compute_measures(sorted(gold, key=gold.get, reverse=True), gold)[:2] == pytest.approx(
        (1, 1)
    )
    assert all(0 <= score <= 1 + 1e-9 for score in compute_measures(answers, gold))
