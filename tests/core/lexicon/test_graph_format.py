import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from motjuste.lexicon.graph_format import (
    LINK_DTYPE,
    NODE_DTYPE,
    STRENGTH_UNIT,
    map_array,
    pack_vectors,
    read_graph,
    unpack_vectors,
    write_graph,
)


@pytest.fixture
def links(tmp_path):
    """Write four nodes: node 1 has no link, and node 3 is the pronominal use of node 2."""
    nodes = np.zeros(4, NODE_DTYPE)
    nodes["count"], nodes["plain"], nodes["zipf"] = [2, 0, 1, 1], [0, 1, 2, 2], [4, 3, 2, 1]
    links = np.array(
        [(2, 255, 3, 2, 9), (3, 20, 1, 0, 0), (0, 30, 0, 1, 5), (0, 40, 2, 0, 0)], LINK_DTYPE
    )
    write_graph(tmp_path, nodes, links, np.array([55, 20, 0, 40], np.uint8))
    return links


def test_each_file_holds_the_links_and_values_of_one_source(tmp_path, links):
    assert map_array(tmp_path, "links.thesaurus").tolist() == [(2, 55, 3), (3, 20, 1), (0, 40, 2)]
    assert map_array(tmp_path, "links.freedict").tolist() == [(2, 200, 2, 9), (0, 30, 1, 5)]


def test_the_files_are_joined_and_summed_at_load_time(tmp_path, links):
    nodes, joined_links = read_graph(tmp_path)
    assert joined_links.tolist() == links.tolist()
    assert (nodes["first"].tolist(), nodes["zipf"].tolist()) == ([0, 2, 2, 3], [4, 3, 2, 1])
    assert (nodes["total"] / STRENGTH_UNIT).tolist() == [275, 0, 70, 70]
    assert (nodes["norm"] / STRENGTH_UNIT).tolist() == pytest.approx([255.8, 0, 50, 50], rel=1e-3)
    assert nodes["thesaurus_norm"].tolist() == pytest.approx([5**0.5, 0, 1, 1], rel=1e-3)


@given(arrays(np.int8, (3, 4), elements=st.integers(-127, 127)))
def test_packed_vectors_are_within_half_a_step_of_the_original(vectors):
    packed_vectors = pack_vectors(vectors)
    assert packed_vectors.nbytes == vectors.nbytes // 2
    scaled_vectors = 7.0 * vectors / np.maximum(abs(vectors).max(1, keepdims=True), 1)
    assert np.abs(unpack_vectors(packed_vectors) - scaled_vectors).max() <= 0.501
