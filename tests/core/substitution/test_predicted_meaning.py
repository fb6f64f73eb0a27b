import gc
import weakref

import numpy as np
import pytest

from motjuste.encoders.catalogue import locate_checkpoint
from motjuste.encoders.encoder import Encoder
from motjuste.encoders.quantisation import Precision
from motjuste.lexicon.synonym_graph import SynonymGraph
from motjuste.substitution.lexical_features import find_vectors
from motjuste.substitution.predicted_meaning import ReferenceWords, get_reference_words


@pytest.fixture(scope="module")
def graph():
    return SynonymGraph()


def test_the_meaning_is_near_the_relatives_of_the_predicted_words(graph):
    vectors = find_vectors(graph, ["fleuve", "lac", "colère", "peur"])
    reference_words = ReferenceWords(np.arange(4), np.full(4, 4.0), vectors - vectors.mean(0))
    stream, rage = find_vectors(graph, ["ruisseau", "fureur"])
    water_meaning = reference_words.compute_meaning(np.array([9.0, 8, 0, 0]))
    emotion_meaning = reference_words.compute_meaning(np.array([0.0, 0, 9, 8]))
    assert stream @ water_meaning > 0 > rage @ water_meaning
    assert rage @ emotion_meaning > 0 > stream @ emotion_meaning


def test_of_two_equally_likely_words_the_rarer_counts_more():
    reference_words = ReferenceWords(np.arange(2), np.array([3.0, 6.0]), np.eye(2))
    rare_weight, frequent_weight = reference_words.compute_meaning(np.zeros(2))
    assert rare_weight > 2 * frequent_weight


def test_a_class_without_reference_words_has_a_zero_meaning():
    reference_words = ReferenceWords(np.zeros(0, int), np.zeros(0), np.zeros((0, 3)))
    assert reference_words.compute_meaning(np.zeros(0)).tolist() == [0, 0, 0]


def test_reference_words_are_whole_lemmas_and_do_not_keep_the_encoder_alive(graph, dalembert):
    encoder = Encoder(locate_checkpoint(dalembert), Precision("cpu"))
    subword_ids = get_reference_words(encoder, graph, "NOUN").subword_ids
    lemmas = [encoder.tokeniser.decode_subword(subword_id) for subword_id in subword_ids]
    assert lemmas and all(graph.find_node(lemma, "NOUN") is not None for lemma in lemmas)
    encoder_reference = weakref.ref(encoder)
    del encoder
    gc.collect()
    assert encoder_reference() is None
