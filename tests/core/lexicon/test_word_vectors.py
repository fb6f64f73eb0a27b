from itertools import combinations

from word_vectors import compute_cooccurrence_vectors


def test_words_of_the_same_groups_get_similar_vectors_and_an_unseen_word_gets_zeros():
    topics = range(6), range(6, 12), range(12, 18)
    groups = [dict.fromkeys(nodes, 1.0) for topic in topics for nodes in combinations(topic, 2)]
    groups += [dict.fromkeys(nodes, 1.0) for nodes in [(5, 10), (11, 16), (17, 4)]]
    vectors = compute_cooccurrence_vectors(groups, node_count=19, dimension_count=2)
    cosines = vectors @ vectors.T
    assert min(cosines[0, 1], cosines[6, 7], cosines[12, 13]) > 0.99
    assert max(cosines[0, 6], cosines[6, 12], cosines[12, 0]) < 0
    assert not vectors[18].any()
