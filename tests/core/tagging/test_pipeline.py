import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from motjuste.tagging.pipeline import decode_tree, load_pipeline

ARC_SCORE_MATRICES = st.integers(1, 12).flatmap(
    lambda size: arrays(np.float32, (size, size), elements=st.floats(-9, 0, width=32))
)


def test_the_pipeline_is_an_ordinary_spacy_pipeline():
    doc = load_pipeline()("Parle-t-il du logis ?")
    assert [(word.text, word.pos_, word.dep_, word.head.i) for word in doc] == [
        ("Parle", "VERB", "root", 0),
        ("-t-il", "PRON", "nsubj", 0),
        ("du", "ADP", "case", 3),
        ("logis", "NOUN", "obl:arg", 0),
        ("?", "PUNCT", "punct", 0),
    ]


@given(ARC_SCORE_MATRICES)
def test_any_arc_scores_decode_to_a_single_tree(arcs):
    heads = decode_tree(arcs)
    ancestors = heads
    for _ in heads:
        ancestors = [heads[word] for word in ancestors]
    assert len(set(ancestors)) == 1


def test_a_cycle_is_broken_at_its_weakest_arc():
    arc_scores = np.array([[0, -9, -9], [-5, -9, 0], [-1, 0, -9]], dtype=np.float32)
    assert decode_tree(arc_scores) == [0, 2, 0]
