"""The synonym graph: lemmas, weighted links, antonyms and word vectors."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from motjuste.lexicon.entry_archive import Headword
from motjuste.lexicon.graph_format import (
    LEMMA_SOURCES,
    STRENGTH_UNIT,
    map_array,
    read_graph,
    unpack_vectors,
)
from motjuste.lexicon.tries import TrieUnion
from motjuste_resources import RESOURCE_DIRECTORY

IndexArray = NDArray[np.intp]
BoolArray = NDArray[np.bool_]
FloatArray = NDArray[Any]


def normalise_vectors(vectors: FloatArray) -> FloatArray:
    """Scale `vectors` to unit length along the last axis; zero vectors stay zero."""
    scaled: FloatArray = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
    return scaled


class SynonymGraph:
    """The synonym graph. A node is a folded lemma with its part of speech."""

    def __init__(self, directory: Path = RESOURCE_DIRECTORY / "lexicon") -> None:
        self._lemmas = TrieUnion(directory, "lemmas", LEMMA_SOURCES)
        self.nodes, self._links = read_graph(directory)
        self._antonyms, self._vectors = (
            map_array(directory, "antonyms"),
            map_array(directory, "vectors"),
        )
        key_ids = self.nodes["key"].copy()
        node_ids = np.empty_like(key_ids)
        node_ids[key_ids] = np.arange(len(key_ids))
        # Indexing a memoryview returns a Python int, and is faster than indexing an array.
        self._key_id_by_node, self._node_by_key_id = key_ids.data, node_ids.data

    def find_node(self, lemma: str, pos: str) -> int | None:
        """Return the node id of a folded `lemma`, or None if the graph lacks it."""
        key_id = self._lemmas.get_id(f"{lemma}\t{pos}")
        return None if key_id is None else self._node_by_key_id[key_id]

    def get_headword(self, node: int) -> Headword:
        """Return the lemma and the part of speech of the node id `node`."""
        return Headword(*self._lemmas.get_key(self._key_id_by_node[node]).split("\t"))

    def get_lemma(self, node: int) -> str:
        """Return the lemma of the node id `node`."""
        return self.get_headword(node).lemma

    def get_links(self, nodes: IndexArray) -> tuple[IndexArray, IndexArray, NDArray[np.void]]:
        """Return three parallel arrays that describe the outgoing links of `nodes`.

        They hold the source's index in `nodes`, the non-pronominal target node, and the link
        record.
        """
        counts = self.nodes["count"][nodes].astype(np.intp)
        sources = np.repeat(np.arange(len(nodes)), counts)
        shifts = self.nodes["first"][nodes] - (np.cumsum(counts) - counts)
        links = self._links.take(np.arange(len(sources)) + shifts[sources])
        return sources, self.nodes["plain"][links["to"]].astype(np.intp), links

    def get_link_strengths(self, rows: IndexArray, columns: IndexArray) -> FloatArray:
        """Return the matrix of link strengths from the nodes `rows` to the nodes `columns`."""
        sources, targets, links = self.get_links(rows)
        column_indices = np.full(len(self.nodes), len(columns))
        column_indices[columns] = np.arange(len(columns))
        width = len(columns) + 1
        sums = np.bincount(
            sources * width + column_indices[targets], links["strength"], len(rows) * width
        )
        return STRENGTH_UNIT * sums.reshape(len(rows), width)[:, :-1]

    def get_antonyms(self, nodes: IndexArray) -> IndexArray:
        """Return the node ids of the antonyms of all `nodes`."""
        return self._antonyms[np.isin(self._antonyms[:, 0], nodes), 1].astype(np.intp)

    def get_vectors(self, nodes: IndexArray) -> FloatArray:
        """Return the unit word vector of each node, or zeros for a lemma that has none."""
        return normalise_vectors(unpack_vectors(self._vectors[nodes]))
