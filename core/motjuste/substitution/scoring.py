"""Turn features into sense probabilities and a ranked list. docs/methods.md has the formula."""

from collections.abc import Mapping

import numpy as np

from motjuste.lexicon.synonym_graph import BoolArray, FloatArray
from motjuste.storage.ranking import RankedLemma, Ranking
from motjuste.substitution.candidates import CandidateSet
from motjuste.substitution.ranker import (
    Weights,
    compute_linear_scores,
    compute_softmax,
    compute_support,
)

# The membership of "no substitute" in a sense without substitutes. With 1, an unlikely sense of
# "avoir" would empty its list.
EMPTY_LIST_MEMBERSHIP = 0.15
_MAX_EMPTY_SENSE_PROBABILITY = 0.5
# High, because the training labels deny a word any substitute more often than a reader does.
_MAX_EMPTY_LIST_PROBABILITY = 0.92
_MAX_EMPTY_EXEMPLAR_SUPPORT = compute_support(2 / 3)
MIN_CONFIDENCE = 0.02
# For a word that the likeliest sense does not list: an error there changes the meaning.
_MIN_OTHER_SENSE_CONFIDENCE = 0.05
# Without a link to a possible sense, a neighbour is mostly a co-hyponym: "bleu" for "vert".
_MAX_UNLINKED_PROBABILITY = 0.85


def compute_sense_probabilities(candidates: CandidateSet, weights: Weights) -> FloatArray:
    """Return the probability of each sense in `candidates.sense_indexes`."""
    if not candidates.sense_indexes:
        return np.zeros(0)
    return compute_softmax(compute_linear_scores(weights, candidates.sense_features))


def compute_scores(
    candidates: CandidateSet, weights: Weights, probabilities: FloatArray
) -> FloatArray:
    """Return each candidate's score, given the `probabilities` of the senses."""
    support = compute_support(
        probabilities @ candidates.memberships + candidates.exemplar_memberships
    )
    features = candidates.features | {"support": support}
    return compute_linear_scores(weights, features) - candidates.penalties


def _compute_empty_list_probability(
    candidates: CandidateSet, weights: Weights, probabilities: FloatArray, scores: FloatArray
) -> float:
    """Return the share of "no substitute" in a softmax with the candidates' `scores`.

    That answer is scored as a candidate that each sense without substitutes lists.
    """
    membership = EMPTY_LIST_MEMBERSHIP * probabilities[candidates.is_empty_sense].sum()
    features = candidates.empty_list_features | {"support": float(compute_support(membership))}
    empty_list_score = sum(weights[name] * value for name, value in features.items())
    return float(compute_softmax(np.append(scores, empty_list_score))[-1])


def compute_confidences(scores: FloatArray, weights: Weights, has_entry: bool) -> FloatArray:
    """Return the probability that a speaker would offer each candidate, if any fits."""
    suffix = "" if has_entry else "_alone"
    logits = weights[f"confidence_slope{suffix}"] * scores + weights[f"confidence_bias{suffix}"]
    return np.asarray(1 / (1 + np.exp(-logits)))


def _find_plausible(
    candidates: CandidateSet, weights: Weights, probabilities: FloatArray, confidences: FloatArray
) -> BoolArray:
    """Return which candidates are worth listing."""
    memberships = candidates.memberships
    is_in_likeliest = memberships[probabilities == probabilities.max(initial=0)].any(0)
    is_in_other_sense = memberships.any(0) & ~is_in_likeliest
    # That another sense lists a word must not exclude it if it would pass as a mere neighbour.
    unlisted_scores = (
        compute_scores(candidates, weights, 0 * probabilities) + weights["is_unlisted"]
    )
    is_neighbour = compute_confidences(unlisted_scores, weights, True) >= MIN_CONFIDENCE
    thresholds = np.where(
        is_in_other_sense & ~is_neighbour, _MIN_OTHER_SENSE_CONFIDENCE, MIN_CONFIDENCE
    )
    is_unlinked = probabilities @ ~candidates.is_linked > _MAX_UNLINKED_PROBABILITY
    return np.asarray((confidences >= thresholds) & ~is_unlinked)


def rank_candidates(
    candidates: CandidateSet,
    weights: Weights,
    chosen_senses: frozenset[int] = frozenset(),
    is_reading_forced: bool = False,
) -> Ranking:
    """Rank the requested candidates, or else the plausible ones.

    With `chosen_senses`, rank what these senses list, as if no other sense were possible.
    With `is_reading_forced`, a word keeps its list even inside a fixed term.
    """
    indexes, memberships = candidates.sense_indexes, candidates.memberships
    likelihoods = probabilities = compute_sense_probabilities(candidates, weights)
    is_chosen = np.array([index in chosen_senses for index in indexes], bool)
    if is_chosen.any():
        probabilities = is_chosen * (likelihoods + 1e-12)
        probabilities /= probabilities.sum()
    sense_probabilities = dict(zip(indexes, likelihoods.tolist(), strict=True))
    if not candidates:
        return Ranking([], sense_probabilities)
    scores = compute_scores(candidates, weights, probabilities)
    confidences = compute_confidences(scores, weights, bool(indexes))
    if candidates.requested_count:
        selected_indexes = np.arange(candidates.requested_count)
    elif is_chosen.any():
        selected_indexes = np.flatnonzero(memberships[is_chosen].any(0))
    elif (probabilities[candidates.is_empty_sense] > _MAX_EMPTY_SENSE_PROBABILITY).any():
        selected_indexes = np.arange(0)
    else:
        is_listed = _find_plausible(candidates, weights, probabilities, confidences)
        empty_list_probability = _compute_empty_list_probability(
            candidates, weights, probabilities, scores
        )
        is_fixed_term = (
            empty_list_probability > _MAX_EMPTY_LIST_PROBABILITY
            or candidates.empty_list_features["empty_list_exemplar_support"]
            > _MAX_EMPTY_EXEMPLAR_SUPPORT
        )
        is_listed &= is_reading_forced or not is_fixed_term
        selected_indexes = np.flatnonzero(is_listed)
        confidences = confidences * (1 - empty_list_probability)
    selected_indexes = selected_indexes[np.argsort(-scores[selected_indexes], kind="stable")]
    # A candidate that no sense lists goes with the likeliest sense.
    supports = probabilities[:, None] * (memberships + 1e-9)
    senses = np.take(indexes, supports.argmax(0)) if indexes else np.zeros(len(scores), int)
    rows = [
        RankedLemma(
            item.lemma,
            float(normalised_score),
            int(senses[i]),
            float(confidences[i]),
            item.register,
        )
        for i, normalised_score in zip(
            selected_indexes, compute_softmax(scores[selected_indexes]), strict=True
        )
        for item in [candidates.items[i]]
    ]
    return Ranking(rows, sense_probabilities)


def rank_scores(scores: Mapping[str, float]) -> Ranking:
    """Rank the lemmas of a published method; the softmax is both score and confidence."""
    lemmas = sorted(scores, key=scores.__getitem__, reverse=True)
    probabilities = compute_softmax(np.array([scores[lemma] for lemma in lemmas])).tolist()
    return Ranking(
        [
            RankedLemma(lemma, probability, 0, probability)
            for lemma, probability in zip(lemmas, probabilities, strict=True)
        ],
        {},
    )
