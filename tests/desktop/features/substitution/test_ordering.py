from hypothesis import given
from hypothesis import strategies as st

from motjuste.substitution.results import Substitute
from motjuste_desktop.features.substitution.ordering import (
    GROUPED_ROW_COUNT,
    group_by_sense,
    reorder_around_pinned_rows,
)


def create_ranking(lemmas, senses=None):
    senses = senses or [0] * len(lemmas)
    return [
        Substitute(lemma, lemma, 0.1, (), sense)
        for lemma, sense in zip(lemmas, senses, strict=True)
    ]


def join_lemmas(rows):
    return "".join(row.lemma for row in rows)


def test_senses_are_grouped_and_the_best_substitute_stays_first():
    assert join_lemmas(group_by_sense(create_ranking("abcde", [7, 2, 7, 0, 2]))) == "acbed"


def test_a_substitute_below_the_grouped_rows_keeps_its_rank():
    ranked = create_ranking("abcdefghijklmn", [0] + [1] * (GROUPED_ROW_COUNT - 1) + [0, 1])
    assert group_by_sense(ranked) == ranked


def test_the_new_order_applies_if_no_row_is_pinned():
    assert (
        join_lemmas(reorder_around_pinned_rows(create_ranking("abc"), create_ranking("cd"), ()))
        == "cd"
    )


def test_the_new_order_skips_a_pinned_row():
    assert (
        join_lemmas(reorder_around_pinned_rows(create_ranking("abcd"), create_ranking("dcba"), {1}))
        == "dbca"
    )


RANKING_STRATEGY = st.lists(st.sampled_from("abcdefgh"), min_size=1, unique=True).map(
    create_ranking
)


@given(RANKING_STRATEGY, RANKING_STRATEGY, st.data())
def test_a_pinned_row_never_moves_and_no_substitute_is_lost_or_duplicated(shown, ranked, data):
    pinned_rows = data.draw(st.sets(st.integers(0, len(shown) - 1), max_size=2))
    rows = reorder_around_pinned_rows(shown, ranked, pinned_rows)
    assert all(rows[row].lemma == shown[row].lemma for row in pinned_rows)
    assert len(set(rows)) == len(rows) and set(ranked) <= set(rows)
