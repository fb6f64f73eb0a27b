"""Collect a target's candidates: from its senses, its exemplars and its graph neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.lexicon.synonym_graph import BoolArray, FloatArray
from motjuste.substitution.candidate_collector import (
    MIN_EXEMPLAR_MEMBERSHIP,
    CandidateCollector,
    SubstituteCandidate,
)
from motjuste.substitution.candidate_features import (
    MIN_GRAPH_SCORE,
    compute_candidate_features,
    compute_empty_list_features,
    compute_penalties,
    flag_sense_links,
)
from motjuste.substitution.exemplar_features import NO_SUBSTITUTE, compute_exemplar_memberships
from motjuste.substitution.lexical_context import LexicalContext
from motjuste.substitution.lexical_features import Features
from motjuste.substitution.ranker import (
    Weights,
    compute_linear_scores,
    compute_membership,
    compute_support,
)
from motjuste.substitution.sense_features import (
    compute_sense_features,
    get_frequency,
)

# Graph neighbours to add to an entry's substitutes, and to rank for a word without an entry.
_EXTRA_NEIGHBOUR_COUNT, _NEIGHBOUR_COUNT = 8, 50
# Added to a neighbour's graph score if its dictionary entry lists the target first.
_RECIPROCITY_PRIORITY = 4.0
_LISTED_PENALTY = 0.4


@dataclass(frozen=True, slots=True)
class CandidateSet:
    """The candidates of one request, of which the first `requested_count` were given by the user.

    `features` and `penalties` have one value per item, and `sense_features` one per index of
    `sense_indexes`. `memberships[sense, item]` decreases with the item's rank in that sense, and
    is 0 if the sense does not list it; `exemplar_memberships` has each item's mean membership in
    the exemplars. `is_linked[sense, item]` is false if only the graph connects the two.
    `empty_list_features` describe the answer "no substitute".
    """

    items: list[SubstituteCandidate]
    requested_count: int
    features: Features
    penalties: FloatArray
    sense_indexes: list[int]
    sense_features: Features
    memberships: FloatArray
    exemplar_memberships: FloatArray
    is_linked: BoolArray
    is_empty_sense: BoolArray
    empty_list_features: dict[str, float]

    def __len__(self) -> int:
        return len(self.items)

    def add_features(
        self, features: Features, sense_features: Features, empty_list_features: dict[str, float]
    ) -> "CandidateSet":
        """Return a copy with more features; `sense_features` are ignored if there is no sense."""
        return replace(
            self,
            features=self.features | features,
            sense_features=self.sense_features and self.sense_features | sense_features,
            empty_list_features=self.empty_list_features | empty_list_features,
        )


def collect_candidates(
    lexical_context: LexicalContext, weights: Weights, requested_lemmas: Sequence[str] = ()
) -> CandidateSet:
    """Return `requested_lemmas`, then the candidates that fit the sentence.

    `weights` score the graph neighbours and the exemplars.
    """
    slot, (forms, graph, _) = lexical_context.slot, lexical_context.lexicon
    word, is_early_modern = lexical_context.target.word, lexical_context.is_early_modern
    sense_indexes = [
        i for i, sense in enumerate(slot.senses) if get_frequency(sense, is_early_modern)
    ]
    collector = CandidateCollector(lexical_context)
    for lemma in requested_lemmas:
        collector.add_requested(lemma)
    ranks = [
        (row, column, rank)
        for row, sense in enumerate(sense_indexes)
        for rank, column in enumerate(collector.add_listed(sense), 1)
    ]
    membership_by_lemma = compute_exemplar_memberships(
        graph,
        lexical_context.target,
        lexical_context.context_words,
        lexical_context.exemplars,
        weights,
    )
    collector.add_exemplar_substitutes(membership_by_lemma)
    graph_scores = _score_graph(lexical_context, weights)
    reciprocities = get_dictionary().find_listing_headwords(word.lemma, word.pos)
    priorities = {
        lemma: graph_scores.get(lemma, MIN_GRAPH_SCORE) + _RECIPROCITY_PRIORITY * weight
        for lemma, weight in (dict.fromkeys(graph_scores, 0.0) | reciprocities).items()
    }
    neighbours = sorted(priorities, key=priorities.__getitem__, reverse=True)
    collector.add_neighbours(neighbours, _EXTRA_NEIGHBOUR_COUNT if ranks else _NEIGHBOUR_COUNT)
    items = collector.items
    memberships = np.zeros((len(sense_indexes), len(items)))
    for row, column, rank in reversed(ranks):
        memberships[row, column] = compute_membership(rank)
    # An entry's order already puts marked words late.
    penalties = compute_penalties(lexical_context, items) * np.where(
        memberships.any(0), _LISTED_PENALTY, 1
    )
    features = compute_candidate_features(
        lexical_context, items, graph_scores, reciprocities, has_entry=bool(sense_indexes)
    )
    features["is_unlisted"] = np.asarray(~memberships.any(0), float)
    exemplar_memberships = np.array(
        [membership_by_lemma.get(split_reflexive_pronoun(item.lemma)[0], 0.0) for item in items]
    )
    is_attested = memberships.any(0) | (exemplar_memberships > MIN_EXEMPLAR_MEMBERSHIP)
    is_attested |= features["reciprocity"] > 0
    sense_features = compute_sense_features(
        forms,
        graph,
        lexical_context.target,
        slot,
        lexical_context.context_words,
        sense_indexes,
        is_early_modern,
    )
    is_empty_sense = np.array([not slot.senses[index].substitutes for index in sense_indexes], bool)
    candidates = CandidateSet(
        items,
        len(requested_lemmas),
        features,
        penalties,
        sense_indexes,
        sense_features,
        memberships,
        exemplar_memberships,
        flag_sense_links(lexical_context, sense_indexes, items, is_attested),
        is_empty_sense,
        compute_empty_list_features(lexical_context, features, bool(sense_indexes)),
    )
    return _add_exemplar_features(candidates, membership_by_lemma.get(NO_SUBSTITUTE, 0.0))


def _add_exemplar_features(candidates: CandidateSet, empty_list_membership: float) -> CandidateSet:
    """Add the support that the exemplars give to each candidate, each sense and the empty list."""
    empty_list_support = float(compute_support(empty_list_membership))
    sense_support = compute_support(candidates.memberships @ candidates.exemplar_memberships)
    return candidates.add_features(
        {"exemplar_support": compute_support(candidates.exemplar_memberships)},
        {"sense_exemplar_support": sense_support + candidates.is_empty_sense * empty_list_support},
        {"empty_list_exemplar_support": empty_list_support},
    )


def _score_graph(lexical_context: LexicalContext, weights: Weights) -> dict[str, float]:
    """Return the log-softmax of each graph neighbour's score, the best first."""
    nodes, features = lexical_context.shortlist
    if not len(nodes):
        return {}
    scores = compute_linear_scores(weights, features)
    scores -= np.logaddexp.reduce(scores)
    order = np.argsort(-scores, kind="stable")
    order = order[scores[order] > MIN_GRAPH_SCORE]
    lemmas = map(lexical_context.lexicon.graph.get_lemma, nodes[order].tolist())
    return dict(zip(lemmas, scores[order].tolist(), strict=True))
