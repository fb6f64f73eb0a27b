"""Lexicon features of each candidate: its graph links to the target, and the context words."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from motjuste.lexicon.graph_format import STRENGTH_UNIT
from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.lexicon.synonym_graph import (
    BoolArray,
    FloatArray,
    IndexArray,
    SynonymGraph,
    normalise_vectors,
)
from motjuste.tagging.target import OPEN_CLASSES, Target

Features = dict[str, FloatArray]
# Above this frequency a word ("faire", "chose") says nothing of the topic.
STOP_WORD_ZIPF = 6.2


class GraphFeatures:
    """The strength of every lemma's links to the target's nodes (`seeds`), at one and two hops."""

    def __init__(self, graph: SynonymGraph, seeds: IndexArray, weights: FloatArray) -> None:
        self._graph, self._seeds = graph, seeds
        node_count, nodes = len(graph.nodes), graph.nodes
        sources, destinations, links = graph.get_links(seeds)
        self._direct_links = destinations, links, weights[sources]
        self.strength = np.bincount(
            destinations, STRENGTH_UNIT * weights[sources] * links["strength"], node_count
        )
        thesaurus_counts = np.bincount(
            destinations, weights[sources] * np.bitwise_count(links["listed"]), node_count
        )

        neighbours = np.flatnonzero(self.strength)
        sources, destinations, links = graph.get_links(neighbours)
        path_strengths = self.strength[neighbours][sources] * (STRENGTH_UNIT * links["strength"])
        total_strengths = nodes["total"][neighbours].astype(float) + 1e-3
        self._walk_probabilities = np.bincount(
            destinations, path_strengths / total_strengths[sources], node_count
        ) / (self.strength.sum() + 1e-9)
        self.reachable_nodes = np.union1d(neighbours, np.flatnonzero(self._walk_probabilities))
        self._shared_strengths = np.bincount(
            destinations, path_strengths, node_count
        ) / _compute_norm(self.strength[neighbours])
        thesaurus_paths = thesaurus_counts[neighbours][sources] * np.bitwise_count(links["listed"])
        self._shared_thesaurus_links = np.bincount(
            destinations, thesaurus_paths, node_count
        ) / _compute_norm(thesaurus_counts[neighbours])

    def compute_overlap(self, candidates: IndexArray) -> FloatArray:
        """Return the cosine between each candidate's links and the target's."""
        cosines: FloatArray = self._shared_strengths[candidates] / (
            self._graph.nodes["norm"][candidates] + 1e-3
        )
        return cosines

    def compute_features(self, candidates: IndexArray, vectors: FloatArray) -> Features:
        """Return the graph features of `candidates`, whose word vectors are `vectors`."""
        graph, nodes = self._graph, self._graph.nodes[candidates]
        destinations, links, weights = self._direct_links

        def sum_direct_links(values: FloatArray) -> FloatArray:
            return np.bincount(destinations, weights * values, len(graph.nodes))[candidates]

        strength, zipf = self.strength[candidates], nodes["zipf"].astype(float)
        target_vector = normalise_vectors(graph.get_vectors(self._seeds).sum(0))
        return {
            "strength": strength,
            "listed": sum_direct_links(np.bitwise_count(links["listed"])),
            "translated": np.minimum(1, sum_direct_links(links["languages"])),
            "translations": STRENGTH_UNIT * sum_direct_links(links["shared"]),
            "specific": np.sqrt(strength / (nodes["total"].astype(float) + 1)),
            "walk": np.log(self._walk_probabilities[candidates] + 1e-4),
            "overlap": self.compute_overlap(candidates),
            "thesaurus_overlap": self._shared_thesaurus_links[candidates]
            / (nodes["thesaurus_norm"] + 1e-3),
            "vector": vectors @ target_vector,
            "own_vector": nodes["own_vector"].astype(float),
            "frequency": zipf,
            "unusual_frequency": (zipf - 4.3) ** 2,
        }


@lru_cache(maxsize=50_000)
def find_node_in_classes(graph: SynonymGraph, lemma: str, classes: tuple[str, ...]) -> int:
    """Return the node of `lemma` in the first of `classes` that has one, or -1."""
    bare_lemma = split_reflexive_pronoun(lemma)[0]
    nodes = (graph.find_node(bare_lemma, pos) for pos in classes)
    return next((node for node in nodes if node is not None), -1)


def find_vectors(
    graph: SynonymGraph, lemmas: Iterable[str], classes: tuple[str, ...] = OPEN_CLASSES
) -> FloatArray:
    """Return the unit word vector of each of `lemmas`, or zeros for one that has none."""
    nodes = np.array([find_node_in_classes(graph, lemma, classes) for lemma in lemmas], np.intp)
    return np.asarray(graph.get_vectors(nodes) * (nodes >= 0)[:, None])


def compute_centroid(
    graph: SynonymGraph, lemmas: Iterable[str], classes: tuple[str, ...] = OPEN_CLASSES
) -> FloatArray:
    """Return the unit sum of the word vectors of `lemmas`; zeros if none has a vector."""
    return normalise_vectors(find_vectors(graph, lemmas, classes).sum(0))


class ContextWords(NamedTuple):
    """The content words around a target, with one row or value each.

    A weight is the product of a word's rarity and of its proximity to the target. `topic` sums
    the vectors by weight, and `wide_topic` by rarity alone.
    """

    lemmas: list[str]
    vectors: FloatArray
    rarities: FloatArray
    proximities: FloatArray
    is_after_target: BoolArray
    weights: FloatArray
    topic: FloatArray
    wide_topic: FloatArray


def extract_context_words(graph: SynonymGraph, target: Target) -> ContextWords:
    """Weigh each content word of the target's sentence."""
    depths = {token: depth for depth, token in enumerate(_find_path_to_root(target, target.index))}
    lemmas, nodes, proximities, is_after = [], [], [], []
    for index, token in enumerate(target.tokens):
        pos = "VERB" if token.pos == "AUX" else token.pos
        node = graph.find_node(token.lemma, pos) if pos in OPEN_CLASSES else None
        if node is not None and index != target.index:
            path = enumerate(_find_path_to_root(target, index))
            tree_distance = next(
                (height + depths[ancestor] for height, ancestor in path if ancestor in depths),
                len(target.tokens),
            )
            lemmas.append(token.lemma)
            nodes.append(node)
            is_after.append(index > target.index)
            proximities.append(1 / tree_distance**2 + 0.5 / abs(index - target.index))
    node_ids = np.array(nodes, np.intp)
    vectors = graph.get_vectors(node_ids)
    rarities = np.clip((STOP_WORD_ZIPF - graph.nodes["zipf"][node_ids].astype(float)) / 2, 0, 1)
    weights = rarities * proximities
    topics = normalise_vectors(weights @ vectors), normalise_vectors(rarities @ vectors)
    return ContextWords(
        lemmas, vectors, rarities, np.array(proximities), np.array(is_after, bool), weights, *topics
    )


def _find_path_to_root(target: Target, index: int) -> list[int]:
    """Return `index`, then the indexes of its successive heads in the dependency tree."""
    path = [index]
    while (head := target.tokens[path[-1]].head) not in path:
        path.append(head)
    return path


def _compute_norm(values: FloatArray) -> float:
    return float(np.sqrt(np.square(values).sum())) + 1e-9
