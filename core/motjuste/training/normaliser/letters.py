"""Train the network that predicts the rewrite of each letter."""

from collections import Counter
from collections.abc import Iterator
from math import log
from zlib import crc32

import numpy as np

from motjuste.lexicon.forms import Forms
from motjuste.normalisation.keys import align_letters, to_skeleton
from motjuste.normalisation.mlp import MultilayerPerceptron
from motjuste.normalisation.model import NormaliserModel, SpellingCounts
from motjuste.normalisation.rewrites import (
    CHARACTER_WINDOW_RADIUS,
    COPY_SYMBOL,
    SYMBOL_COUNT,
    CharacterRewriter,
    encode_character_windows,
)
from motjuste.training.normaliser.gradient_descent import (
    OptimiserSchedule,
    fit_classifier,
    initialise_network,
)

_HIDDEN_WIDTH = 128
_SCHEDULE = OptimiserSchedule(epochs=7, learning_rate=0.01, embedding_decay=0.1)
_MIN_OCCURRENCE_COUNT = 4
# Letters that rarely change are uninformative: one in three is kept, with triple weight.
_SUBSAMPLING_FACTOR = 3


def _align_letter_outcomes(key: str, spelling: str) -> list[str]:
    return [
        COPY_SYMBOL + replacement[1:] if replacement[:1] == letter else replacement
        for letter, replacement in zip(key, align_letters(key, spelling), strict=True)
    ]


def _iter_weighted_outcomes(memory: SpellingCounts) -> Iterator[tuple[str, list[str], float]]:
    """Yield the key, the letter outcomes and the training weight of each spelling.

    A key's weight grows with the logarithm of its count, and is divided among its spellings.
    """
    for key, spellings in memory.items():
        total_count = sum(map(sum, spellings.values()))
        for spelling, counts in spellings.items():
            weight = sum(counts) / total_count * (1 + log(total_count) / 3)
            yield key, _align_letter_outcomes(key, spelling), weight


def _get_fold_index(key: str) -> int:
    """Assign `key` to fold 0 or 1. The spelling variants of a word share a fold."""
    return crc32(to_skeleton(key).encode()) % 2


def _extend_output_layer(base: NormaliserModel, outcome_count: int) -> MultilayerPerceptron:
    """Return the letter network of `base`, with its output padded to `outcome_count` classes."""
    new_outcome_count = outcome_count - len(base.outcomes)
    return base.letters._replace(
        output=np.pad(base.letters.output, ((0, 0), (0, new_outcome_count))),
        output_bias=np.pad(base.letters.output_bias, (0, new_outcome_count), constant_values=-5),
    )


def train_letter_network(
    level: str, memory: SpellingCounts, keys: set[str], forms: Forms, base: NormaliserModel | None
) -> tuple[CharacterRewriter, dict[str, dict[str, float]]]:
    """Return the trained rewrite model, and cross-validated proposals for each of `keys`.

    The proposals for a key come from a network that was not trained on that key.
    """
    weighted_outcomes = list(_iter_weighted_outcomes(memory))
    outcome_counts = Counter(
        outcome for _, outcomes, _ in weighted_outcomes for outcome in outcomes
    )
    frequent_outcomes = sorted(
        outcome for outcome, count in outcome_counts.items() if count >= _MIN_OCCURRENCE_COUNT
    )
    outcome_names = list(
        dict.fromkeys([*(base.outcomes if base else [COPY_SYMBOL]), *frequent_outcomes])
    )
    index_by_outcome = {name: index for index, name in enumerate(outcome_names)}
    features = encode_character_windows([key for key, _, _ in weighted_outcomes])
    classes = np.array(
        [
            index_by_outcome.get(outcome, -1)
            for _, outcomes, _ in weighted_outcomes
            for outcome in outcomes
        ],
        np.int32,
    )
    lengths = [len(key) for key, _, _ in weighted_outcomes]
    weights = np.repeat([weight for _, _, weight in weighted_outcomes], lengths).astype(np.float32)
    fold_indexes = np.repeat([_get_fold_index(key) for key, _, _ in weighted_outcomes], lengths)
    centre_letters = features[:, CHARACTER_WINDOW_RADIUS]
    change_rates = np.bincount(centre_letters, classes > 0) / np.bincount(centre_letters).clip(1)
    is_trivial = (classes == 0) & (change_rates[centre_letters] < 0.03)
    weights[is_trivial] *= _SUBSAMPLING_FACTOR
    is_used = (classes >= 0) & (~is_trivial | (np.arange(len(classes)) % _SUBSAMPLING_FACTOR == 0))
    if base:
        initial_network, schedule = (
            _extend_output_layer(base, len(outcome_names)),
            _SCHEDULE.for_fine_tuning(),
        )
    else:
        initial_network, schedule = (
            initialise_network(
                SYMBOL_COUNT * (2 * CHARACTER_WINDOW_RADIUS + 1),
                1,
                _HIDDEN_WIDTH,
                len(outcome_names),
            ),
            _SCHEDULE,
        )
    proposals: dict[str, dict[str, float]] = {}
    for fold_index in (0, 1):
        is_training_row = is_used & (fold_indexes != fold_index)
        network = fit_classifier(
            initial_network,
            features[is_training_row],
            classes[is_training_row],
            weights[is_training_row],
            schedule,
        )
        held_out_keys = sorted(key for key in keys if _get_fold_index(key) == fold_index)
        proposals |= CharacterRewriter(network, outcome_names, level, forms).propose_rewrites(
            held_out_keys
        )
    network = fit_classifier(
        network, features[is_used], classes[is_used], weights[is_used], schedule
    )
    return CharacterRewriter(network, outcome_names, level, forms), proposals
