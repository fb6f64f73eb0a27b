from hypothesis import given
from hypothesis import strategies as st

from motjuste.lexicon.tries import read_trie, write_trie_union

KEYS = st.text("aéœ\t", min_size=1, max_size=4)


@given(st.sets(KEYS), st.sets(KEYS), KEYS)
def test_a_union_behaves_like_a_single_trie(tmp_path_factory, first_keys, second_keys, query):
    directory = tmp_path_factory.mktemp("tries")
    union = write_trie_union(directory, "words", {"first": first_keys, "second": second_keys})
    keys = sorted(first_keys | second_keys)
    assert set(read_trie(directory / "words.second.trie")) == second_keys - first_keys
    assert sorted(union) == sorted(map(union.get_key, range(len(union)))) == keys
    assert [union.get_key(union.get_id(key)) for key in keys] == keys
    assert (union.get_id(query) is not None) == (query in union) == (query in keys)
    expected = [key for key in keys if key.startswith(query)]
    assert (sorted(union.list_keys(query)), union.has_prefix(query)) == (expected, bool(expected))
