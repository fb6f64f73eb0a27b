"""Fit the weights of `substitution.scoring` by maximum likelihood."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from motjuste.lexicon.synonym_graph import FloatArray
from motjuste.substitution.lexical_features import Features
from motjuste.substitution.ranker import SUPPORT_FLOOR, compute_support

RIDGE_PENALTY = 0.002


class TrainingList(NamedTuple):
    """The candidates of one sentence, with a gold score each; see `CandidateSet` for the rest."""

    features: Features
    gold: FloatArray
    sense_features: Features
    memberships: FloatArray
    exemplar_memberships: FloatArray | float = 0.0


class _GroupedFeatures:
    """Rows of features in consecutive groups, centred in each group and scaled."""

    def __init__(self, tables: Sequence[Features]) -> None:
        self.names = list(tables[0]) if tables else []
        blocks = [np.stack([table[name] for name in self.names], 1) for table in tables]
        self._sizes = np.array([len(block) for block in blocks], np.intp)
        self._starts = np.cumsum(self._sizes) - self._sizes
        values = (
            np.concatenate([block - block.mean(0) for block in blocks])
            if blocks
            else np.zeros((1, 0))
        )
        self.scales = np.where(values.std(0) > 1e-9, values.std(0), 1)
        self.values = values[: self._sizes.sum()] / self.scales

    def sum_groups(self, values: FloatArray) -> FloatArray:
        """Return, for each row, the sum of `values` over its group."""
        sums = np.add.reduceat(values, self._starts) if len(values) else values
        return np.repeat(sums, self._sizes)

    def compute_softmax(self, scores: FloatArray) -> FloatArray:
        exponentials = np.exp(np.clip(scores, -100, 100))
        return np.asarray(exponentials / self.sum_groups(exponentials))


def fit_listwise(training_lists: Sequence[TrainingList]) -> dict[str, float]:
    """Return the weights whose softmax best fits the normalised gold, with a ridge penalty."""
    training_lists = [training_list for training_list in training_lists if training_list.gold.any()]
    candidates = _GroupedFeatures([training_list.features for training_list in training_lists])
    senses = _GroupedFeatures(
        [
            training_list.sense_features
            for training_list in training_lists
            if training_list.sense_features
        ]
    )
    memberships = sparse.block_diag(
        [training_list.memberships for training_list in training_lists], "csr"
    )
    exemplar_memberships = np.concatenate(
        [
            np.broadcast_to(training_list.exemplar_memberships, len(training_list.gold))
            for training_list in training_lists
        ]
    )
    gold_distribution = np.concatenate(
        [training_list.gold / training_list.gold.sum() for training_list in training_lists]
    )
    boundaries = [len(candidates.names), -1]

    def compute_loss(weights: FloatArray) -> tuple[float, FloatArray]:
        candidate_weights, sense_weights, [support_weight] = np.split(weights, boundaries)
        probabilities = senses.compute_softmax(senses.values @ sense_weights)
        mixture = memberships.T @ probabilities + exemplar_memberships
        support = compute_support(mixture)
        scores = candidates.values @ candidate_weights + support_weight * support
        predicted = candidates.compute_softmax(scores)
        errors = predicted - gold_distribution
        sense_gradients = probabilities * (memberships @ (errors / (mixture + SUPPORT_FLOOR)))
        sense_gradients = support_weight * (
            sense_gradients - probabilities * senses.sum_groups(sense_gradients)
        )
        gradients = errors @ candidates.values, sense_gradients @ senses.values, [errors @ support]
        loss = (
            -gold_distribution @ np.log(predicted + 1e-30) / len(training_lists)
            + RIDGE_PENALTY * weights @ weights
        )
        return loss, np.concatenate(gradients) / len(training_lists) + 2 * RIDGE_PENALTY * weights

    names = [*candidates.names, *senses.names, "support"]
    initial = np.zeros(len(names))
    initial[-1] = bool(senses.names)
    weights = minimize(compute_loss, initial, jac=True, method="L-BFGS-B").x
    weights /= np.concatenate([candidates.scales, senses.scales, [1]])
    fitted = {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}
    return fitted if senses.names else {name: fitted[name] for name in candidates.names}


def fit_logistic(scores: FloatArray, is_gold: FloatArray) -> tuple[float, float]:
    """Return the slope and bias that best turn `scores` into the probability of `is_gold`."""
    inputs = np.stack([scores, np.ones(len(scores))], 1)

    def compute_loss(weights: FloatArray) -> tuple[float, FloatArray]:
        logits = inputs @ weights
        loss = np.mean(np.logaddexp(0, logits) - is_gold * logits)
        return loss, (expit(logits) - is_gold) @ inputs / len(inputs)

    slope, bias = minimize(compute_loss, np.zeros(2), jac=True, method="L-BFGS-B").x
    return round(float(slope), 4), round(float(bias), 4)
