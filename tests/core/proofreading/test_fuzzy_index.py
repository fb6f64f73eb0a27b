from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from motjuste.proofreading.fuzzy_index import FuzzyIndex

WORDS = st.text("abeé' -😀", max_size=6)


@given(st.lists(WORDS, min_size=1, max_size=20), WORDS, st.integers(0, 3))
def test_the_index_finds_the_same_words_as_a_full_scan(words, query, max_distance):
    expected = [word for word in words if OSA.distance(word, query) <= max_distance]
    matches = FuzzyIndex(words, str.lower).find_nearest(query, max_distance, len(words))
    assert matches == sorted(expected, key=lambda word: OSA.distance(word, query))
