"""Fit the weights that compare a sentence with an exemplar."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from motjuste.substitution.exemplar_features import (
    NO_SUBSTITUTE,
    compute_exemplar_features,
    list_memberships,
)
from motjuste.substitution.ranker import compute_support
from motjuste.substitution.target_context import TargetContext
from motjuste.training.listwise import TrainingList, fit_listwise
from motjuste.training.ranker import hide_own_exemplar


def _build_training_list(target_context: TargetContext, substitutes: Sequence[str]) -> TrainingList:
    """Let the exemplars compete with the dictionary, so that a distant one gets no weight."""
    lexical_context, senses = target_context.lexical_context, target_context.slot.senses
    frequency_sum = sum(sense.modern_frequency**2 for sense in senses) or 1
    priors = {NO_SUBSTITUTE: 0.0}
    for sense in senses:
        for lemma, membership in list_memberships(
            [item.lemma for item in sense.substitutes]
        ).items():
            priors[lemma] = (
                priors.get(lemma, 0) + membership * sense.modern_frequency**2 / frequency_sum
            )
    rows = [list_memberships(exemplar.substitutes) for exemplar in lexical_context.exemplars] + [{}]
    lemmas = list(dict.fromkeys([*priors, *(lemma for row in rows for lemma in row)]))
    gold = list_memberships(substitutes)
    return TrainingList(
        {
            "prior": compute_support(np.array([priors.get(lemma, 0) for lemma in lemmas])),
            "is_empty": np.array([lemma == NO_SUBSTITUTE for lemma in lemmas], float),
        },
        np.array([gold.get(lemma, 0) ** 2 for lemma in lemmas]),
        compute_exemplar_features(
            target_context.lexicon.graph,
            target_context.target,
            lexical_context.context_words,
            lexical_context.exemplars,
        ),
        sparse.csr_array([[row.get(lemma, 0) for lemma in lemmas] for row in rows]),
    )


def fit_exemplar_weights(
    labelled_targets: Iterable[tuple[TargetContext, Sequence[str]]],
) -> dict[str, float]:
    """Return the weights of `compute_exemplar_features`."""
    training_lists = []
    for target_context, substitutes in labelled_targets:
        hide_own_exemplar(target_context)
        if target_context.lexical_context.exemplars:
            training_lists.append(_build_training_list(target_context, substitutes))
    weights = fit_listwise(training_lists)
    return {name: weights[name] for name in training_lists[0].sense_features}
