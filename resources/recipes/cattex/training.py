"""Train the CATTEX layer on partial labels and on the teacher's soft labels."""

import random
from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from torch import Tensor

from cattex.corpora import CattexTrainingWord
from motjuste.tagging.batches import autocast_to_bfloat16
from motjuste.tagging.bilstm import FeatureBatch
from motjuste.tagging.early_modern.layer import CattexLayer, build_tag_mask, compute_network_states
from motjuste.tagging.pipeline import SyntaxComponent
from syntax.optimisation import BATCH_WORD_COUNT, ScheduledOptimiser, create_batches

CattexBatch = Sequence[list[CattexTrainingWord]]
LABEL_SMOOTHING = 0.003


class CattexTrainer:
    """Train a CATTEX layer on the states of the frozen tagging network."""

    def __init__(self, syntax: SyntaxComponent, layer: CattexLayer) -> None:
        self.syntax, self.layer, self.random = syntax, layer, random.Random(0)
        self.optimiser = ScheduledOptimiser(layer, weight_decay=0.05, max_gradient_norm=1.0)
        self.encode_word = cache(self._encode_word)

    def _encode_word(self, word: str, keep_lexical_features: bool) -> list[int]:
        """Return the feature indices of `word`; frequent words always keep their lexical features.

        Word dropout teaches the layer to tag unseen words from their lexicon features.
        """
        lexical_features, class_features = self.syntax.feature_extractor.extract_features(word)
        keep_lexical_features = (
            keep_lexical_features or self.syntax.feature_extractor.forms.get_zipf(word.lower()) > 5
        )
        return self.syntax.encode_features(
            lexical_features * keep_lexical_features + class_features
        )

    @torch.no_grad()
    def compute_states(self, batch: CattexBatch, bags: FeatureBatch) -> Tensor:
        """Return the frozen network's hidden states for `bags`."""
        return compute_network_states(self.syntax.network, bags)

    def compute_log_probabilities(self, batch: CattexBatch) -> Tensor:
        """Return the tags' log probabilities, of shape (sentences, words, tags)."""
        word_dropout_rate = 0.25 * self.layer.training
        sample_uniform = self.random.random
        bags = FeatureBatch.from_sentences(
            [
                [self.encode_word(w.text, sample_uniform() >= word_dropout_rate) for w in sentence]
                for sentence in batch
            ]
        )
        with autocast_to_bfloat16():
            scores: Tensor = self.layer(bags, self.compute_states(batch, bags))
        return scores.float().log_softmax(-1)

    def compute_loss(self, batch: CattexBatch) -> Tensor:
        """Return the smoothed cross-entropy of `batch`, divided by the nominal batch size."""
        scores = self.compute_log_probabilities(batch).flatten(0, 1)
        words = [word for sentence in batch for word in sentence]
        tag_mask = torch.from_numpy(np.array([build_tag_mask(word.tags) for word in words]))
        # Without a teacher's label, the target is the layer's distribution over the allowed tags.
        target_probabilities = (scores.detach() + tag_mask).softmax(-1).numpy()
        for index, word in enumerate(words):
            if word.tag_probabilities is not None:
                target_probabilities[index] = word.tag_probabilities
        word_losses = -(scores * torch.from_numpy(target_probabilities)).sum(
            -1
        ) - LABEL_SMOOTHING * scores.mean(-1)
        return word_losses.sum() / BATCH_WORD_COUNT

    def train_epoch(
        self,
        sentences: CattexBatch,
        epoch: int,
        epoch_count: int,
        unseen_sentences: CattexBatch = (),
    ) -> float:
        """Train for one epoch and return the mean loss.

        `unseen_sentences` are those that the frozen network was not trained on.
        """
        self.layer.train()
        batches = [(batch, True) for batch in create_batches(sentences, self.random)]
        if unseen_sentences:
            batches += [(batch, False) for batch in create_batches(unseen_sentences, self.random)]
            self.random.shuffle(batches)

        def compute_step_loss(step: tuple[CattexBatch, bool]) -> Tensor:
            batch, is_seen = step
            # Dropout makes the network as uncertain on its training sentences as on new ones.
            self.syntax.network.train(is_seen)
            return self.compute_loss(batch)

        return self.optimiser.run_epoch(batches, compute_step_loss, epoch, epoch_count)
