"""Corrections made for "all like this", after the tagger has changed its proposals."""

import pytest

from motjuste.annotation.corrections import TokenCorrections
from motjuste.annotation.decisions import AnnotationDecisions
from motjuste.annotation.tokens import TokenColumns
from motjuste.storage.decisions.schema import DecisionSubject


def open_corrections(lemmas):
    """Return the corrections of a text of four "suis", for which the tagger proposes `lemmas`."""
    distinct = sorted(set(lemmas))
    analyses = [("suis", "suis", lemma, "VERB", "_", "VERB", "_") for lemma in distinct]
    indices = list(map(distinct.index, lemmas))
    columns = TokenColumns.from_lists(
        [analyses, [0, 5, 10, 15], [4, 9, 14, 19], indices, [1000] * 4, [1, 0, 0, 0]]
    )
    decisions = AnnotationDecisions("suis suis suis suis", None, "modern")
    decisions.load_stored()
    return TokenCorrections(columns, decisions, "modern")


def get_lemmas(corrections):
    return "".join(item.lemma for item in corrections.get_corrected_columns().get_token_analyses())


@pytest.mark.parametrize(
    ("later_lemmas", "expected"),
    [("aaab", "zzzb"), ("cccb", "zzzb"), ("acdb", "zzzb"), ("bbbb", "zzzb"), ("aaaa", "zzzz")],
)
def test_a_rule_keeps_its_tokens_when_the_proposals_change(later_lemmas, expected):
    open_corrections("aaab").correct_token(0, "z", None, None, everywhere=True)
    assert get_lemmas(open_corrections(later_lemmas)) == expected


def test_a_rule_of_version_0_1_0_follows_the_new_proposal_for_its_token():
    AnnotationDecisions("suis suis suis suis", None, "modern").apply_changes(
        {
            DecisionSubject("like", "suis\ta\tVERB"): ("z", "VERB", ""),
            DecisionSubject("token", "", 0, 4): ("z", "VERB", "_", "like"),
        }
    )
    corrections = open_corrections("cacb")
    assert get_lemmas(corrections) == "zzzb"
    corrections.reset_correction(2)
    assert get_lemmas(corrections) == get_lemmas(open_corrections("cacb")) == "cacb"
