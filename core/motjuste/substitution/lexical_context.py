"""What the lexicon holds about a target: its graph neighbours, exemplars and context words."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from motjuste.grammar.slot import Slot
from motjuste.lexicon.exemplars import Exemplar, read_exemplars
from motjuste.lexicon.forms import Forms, Morph
from motjuste.lexicon.pronominal import split_reflexive_pronoun, to_pronominal_key
from motjuste.lexicon.synonym_graph import BoolArray, IndexArray, SynonymGraph
from motjuste.lexicon.usage import Usage
from motjuste.substitution.lexical_features import (
    ContextWords,
    Features,
    GraphFeatures,
    extract_context_words,
)
from motjuste.tagging.target import Target

MAX_SHORTLIST_LENGTH = 100
_CLOSE_SYNONYM_STRENGTH = 2.0


class Lexicon(NamedTuple):
    """The lexical resources: inflected forms, the synonym graph and usage data."""

    forms: Forms
    graph: SynonymGraph
    usage: Usage


# Not kept with the `LexicalContext`: one takes over 1 MB, and training holds thousands of targets.
@lru_cache(maxsize=2)
def _build_graph_features(
    graph: SynonymGraph, seeds: tuple[tuple[int, float], ...]
) -> GraphFeatures:
    nodes, weights = [node for node, _ in seeds], [weight for _, weight in seeds]
    return GraphFeatures(graph, np.array(nodes, np.intp), np.array(weights))


class LexicalContext:
    """The lexical data of one target, computed on demand. Neighbours are within two hops."""

    def __init__(
        self, lexicon: Lexicon, target: Target, slot: Slot, is_early_modern: bool = False
    ) -> None:
        self.lexicon, self.target, self.slot = lexicon, target, slot
        self.is_early_modern = is_early_modern
        self._seeds = tuple(dict(self._find_seed_nodes()).items())
        seed_nodes = [node for node, _ in self._seeds]
        self._target_nodes = lexicon.graph.nodes["plain"][seed_nodes].astype(np.intp)

    def _find_seed_nodes(self) -> Iterator[tuple[int, float]]:
        """Return the target's nodes with their weights.

        "maîtresse" and "se rendre" have their own nodes, besides "maître" and "rendre".
        """
        word, (forms, graph, _) = self.target.word, self.lexicon
        specific_lemma = word.lemma
        if word.pos == "NOUN" and word.morph.gender == "f":
            singular = forms.inflect_lemma(word.lemma, "NOUN", Morph(gender="f", number="s"))
            specific_lemma = singular.form if singular else specific_lemma
        elif self._is_pronominal:
            specific_lemma = to_pronominal_key(word.lemma)
        nodes = [
            graph.find_node(lemma, word.pos)
            for lemma in dict.fromkeys((specific_lemma, word.lemma))
        ]
        if nodes == [None] and word.pos == "ADJ":  # "baissé" has the synonyms of "baisser"
            nodes = [
                graph.find_node(*reading)
                for reading in self.target.readings
                if reading.pos == "VERB"
            ]
        seed_nodes = [node for node in nodes if node is not None]
        # The more synonyms "se rendre" has of its own, the less it needs those of "rendre".
        link_count = (
            int(graph.nodes["count"][seed_nodes[0]]) if seed_nodes and word.pos == "VERB" else 0
        )
        return zip(seed_nodes, (1.0, 0.6 / (1 + link_count / 10)), strict=False)

    def flag_antonyms(self, nodes: IndexArray) -> BoolArray:
        """Return which of `nodes` are probable antonyms of the target.

        These are its antonyms, those of its closest synonyms, and words that are linked more
        strongly to one of its antonyms than to the target.
        """
        graph_features = _build_graph_features(self.lexicon.graph, self._seeds)
        graph, strength = self.lexicon.graph, graph_features.strength
        reachable_nodes = graph_features.reachable_nodes
        direct_antonyms = graph.get_antonyms(self._target_nodes)
        closest_synonyms = reachable_nodes[np.argsort(-strength[reachable_nodes])[:8]]
        indirect_antonyms = graph.get_antonyms(
            closest_synonyms[strength[closest_synonyms] > _CLOSE_SYNONYM_STRENGTH]
        )
        is_nearer_to_antonym = (
            graph.get_link_strengths(direct_antonyms, nodes).max(0, initial=0) > strength[nodes]
        )
        is_indirect = np.isin(nodes, indirect_antonyms) & (
            strength[nodes] < _CLOSE_SYNONYM_STRENGTH
        )
        return np.asarray(np.isin(nodes, direct_antonyms) | is_nearer_to_antonym | is_indirect)

    @cached_property
    def shortlist(self) -> tuple[IndexArray, Features]:
        """The best nodes by graph links alone, excluding antonyms, with their features."""
        graph_features = _build_graph_features(self.lexicon.graph, self._seeds)
        nodes = np.setdiff1d(graph_features.reachable_nodes, self._target_nodes)
        heuristic_scores = graph_features.strength[nodes] + 8 * graph_features.compute_overlap(
            nodes
        )
        nodes = nodes[np.argsort(-heuristic_scores, kind="stable")[:MAX_SHORTLIST_LENGTH]]
        nodes = nodes[~self.flag_antonyms(nodes)]
        vectors = self.lexicon.graph.get_vectors(nodes)
        topic_feature = {"topic": vectors @ self.context_words.topic}
        return nodes, graph_features.compute_features(nodes, vectors) | topic_feature

    @cached_property
    def context_words(self) -> ContextWords:
        """The content words of the target's sentence."""
        return extract_context_words(self.lexicon.graph, self.target)

    @cached_property
    def exemplars(self) -> list[Exemplar]:
        """The target's exemplars; none in period text if one of its senses has declined since."""
        if self.is_early_modern and any(
            sense.modern_frequency < sense.early_modern_frequency for sense in self.slot.senses
        ):
            return []
        return read_exemplars(self.target.word.lemma, self.target.word.pos)

    @cached_property
    def _linked_nodes(self) -> set[int]:
        return set(self.lexicon.graph.get_links(self._target_nodes)[2]["to"].tolist())

    def is_spurious_pronominal(self, lemma: str) -> bool:
        """Return whether `lemma` was made pronominal only to fit the construction.

        "abattre" is close to "triompher", but "s'abattre", which "de" requires, is not.
        """
        (verb, has_pronoun), (_, graph, usage) = split_reflexive_pronoun(lemma), self.lexicon
        if not has_pronoun or self._is_pronominal or usage.get_valency(verb).is_only_pronominal:
            return False
        return graph.find_node(to_pronominal_key(verb), "VERB") not in self._linked_nodes

    @cached_property
    def _is_pronominal(self) -> bool:
        word = self.target.word
        return word.pos == "VERB" and split_reflexive_pronoun(self.slot.adapt(word.lemma))[1]
