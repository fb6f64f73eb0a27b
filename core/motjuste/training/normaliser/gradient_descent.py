"""Gradient descent for the normaliser's networks."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from motjuste.normalisation.mlp import Float32Array, Int32Array, MultilayerPerceptron

ForwardFunction = Callable[[Tensor, Tensor], Tensor]
_WARM_UP_STEP_COUNT = 20
_FINE_TUNING_LEARNING_RATE = 0.004


class OptimiserSchedule(NamedTuple):
    """AdamW hyperparameters. `embedding_decay` shrinks the embeddings of rare features."""

    epochs: int
    learning_rate: float
    embedding_decay: float
    layer_decay: float = 0.02

    def for_fine_tuning(self) -> "OptimiserSchedule":
        """Return this schedule with a low learning rate and no decay, to limit forgetting."""
        return self._replace(
            learning_rate=_FINE_TUNING_LEARNING_RATE, embedding_decay=0.0, layer_decay=0.0
        )


def initialise_network(
    feature_count: int, dense_feature_count: int, width: int, output_count: int
) -> MultilayerPerceptron:
    """Return a random network with zero embeddings, so that unseen features have no effect."""
    generator = np.random.default_rng(0)

    def initialise_layer(input_count: int, unit_count: int) -> Float32Array:
        return generator.normal(0, max(input_count, 16) ** -0.5, (input_count, unit_count)).astype(
            np.float32
        )

    return MultilayerPerceptron(
        np.zeros((feature_count, width), np.float32),
        initialise_layer(dense_feature_count, width),
        initialise_layer(width, width),
        np.zeros(width, np.float32),
        initialise_layer(width, output_count),
        np.zeros(output_count, np.float32),
    )


def _run_gradient_descent(
    initial_network: MultilayerPerceptron,
    compute_loss: Callable[[ForwardFunction, Tensor], Tensor],
    example_count: int,
    schedule: OptimiserSchedule,
) -> MultilayerPerceptron:
    if not example_count:
        return initial_network
    generator = torch.Generator().manual_seed(0)
    parameters = [torch.tensor(array, requires_grad=True) for array in initial_network]
    embeddings, weights, hidden, hidden_bias, output, output_bias = parameters

    def run_forward(features: Tensor, dense_features: Tensor) -> Tensor:
        first_layer = dense_features @ weights + functional.embedding_bag(
            features, embeddings, mode="sum"
        )
        return (first_layer.relu() @ hidden + hidden_bias).relu() @ output + output_bias

    parameter_groups: list[dict[str, object]] = [
        {"params": parameters[:1], "weight_decay": schedule.embedding_decay},
        {"params": parameters[1:]},
    ]
    optimiser = torch.optim.AdamW(parameter_groups, weight_decay=schedule.layer_decay, fused=True)
    # A small training set uses smaller batches, so that it still gives enough steps.
    batch_size = min(max(example_count // 50, 32), 512)
    batches = [
        batch
        for _ in range(schedule.epochs)
        for batch in torch.randperm(example_count, generator=generator).split(batch_size)
    ]
    for step, batch in enumerate(batches):
        for group in optimiser.param_groups:
            group["lr"] = schedule.learning_rate * min(
                1 - step / len(batches), (step + 1) / _WARM_UP_STEP_COUNT
            )
        optimiser.zero_grad()
        compute_loss(run_forward, batch).backward()
        optimiser.step()
    return MultilayerPerceptron(*(parameter.detach().numpy() for parameter in parameters))


def fit_classifier(
    initial_network: MultilayerPerceptron,
    features: Int32Array,
    classes: Int32Array,
    weights: Float32Array,
    schedule: OptimiserSchedule,
) -> MultilayerPerceptron:
    """Train a network to predict the class of each row of `features`."""
    feature_tensor, gold, weight_tensor = (
        torch.tensor(features),
        torch.tensor(classes).long(),
        torch.tensor(weights),
    )

    def compute_loss(run_forward: ForwardFunction, batch: Tensor) -> Tensor:
        scores = run_forward(feature_tensor[batch], torch.ones(len(batch), 1))
        losses = functional.cross_entropy(scores, gold[batch], reduction="none")
        return (losses * weight_tensor[batch]).mean()

    return _run_gradient_descent(initial_network, compute_loss, len(gold), schedule)


def fit_ranker(
    initial_network: MultilayerPerceptron,
    inputs: tuple[Int32Array, Float32Array],
    candidate_counts: list[int],
    gold_indexes: list[int],
    weights: list[float],
    schedule: OptimiserSchedule,
) -> MultilayerPerceptron:
    """Train a network to score the correct candidate of each group highest.

    `inputs` has one row per candidate. A gold index of -1 means that no candidate is correct.
    """
    features, dense_features = map(torch.from_numpy, inputs)
    count_tensor, gold, weight_tensor = (
        torch.tensor(candidate_counts),
        torch.tensor(gold_indexes) + 1,
        torch.tensor(weights),
    )
    starts, candidate_indexes = (
        count_tensor.cumsum(0) - count_tensor,
        torch.arange(max(candidate_counts)),
    )

    def compute_loss(run_forward: ForwardFunction, batch: Tensor) -> Tensor:
        is_candidate = candidate_indexes < count_tensor[batch, None]
        row_indexes = (starts[batch, None] + candidate_indexes)[is_candidate]
        scores = run_forward(features[row_indexes], dense_features[row_indexes])[:, 0]
        padded_scores = torch.full(is_candidate.shape, -1e4).masked_scatter(is_candidate, scores)
        padded_scores = functional.pad(padded_scores, (1, 0))
        losses = functional.cross_entropy(padded_scores, gold[batch], reduction="none")
        return (losses * weight_tensor[batch]).mean()

    return _run_gradient_descent(initial_network, compute_loss, len(candidate_counts), schedule)
