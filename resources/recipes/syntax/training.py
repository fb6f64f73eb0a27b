"""Train the tagging and parsing network on the corpora and their augmentations."""

import random
from collections import Counter
from collections.abc import Iterable

import torch
from torch.nn.functional import cross_entropy

from motjuste.tagging.pipeline import SyntaxComponent
from motjuste.tagging.tag_scores import TAG_BLOCKS
from motjuste.tagging.target import OPEN_CLASSES
from syntax.augmentation import SentenceAugmenter
from syntax.corpora import TreebankSentence, TreebankWord
from syntax.optimisation import BATCH_WORD_COUNT, ScheduledOptimiser, create_batches

IGNORE_INDEX = -100
MIN_FEATURE_COUNT = 3


class SyntaxTrainer:
    """Initialise the network of `syntax` from `sentences`, and train it."""

    def __init__(self, syntax: SyntaxComponent, sentences: list[TreebankSentence]) -> None:
        self.syntax, self.random = syntax, random.Random(0)
        self.augmenter = SentenceAugmenter(syntax.feature_extractor, sentences, self.random)
        words = [word for sentence in sentences for word in sentence]
        self.feature_counts = Counter(
            f
            for word in words
            for f in sum(syntax.feature_extractor.extract_features(word.text), ())
        )
        syntax.initialise(
            self.build_feature_vocabulary(), sorted({word.relation for word in words} - {""})
        )
        torch.nn.init.normal_(syntax.network.embedding.weight, std=0.05)
        self.optimiser = ScheduledOptimiser(
            syntax.network, weight_decay=0.03, max_gradient_norm=3.0
        )

    def build_feature_vocabulary(self) -> list[str]:
        """Return the sorted features that are frequent enough to get an embedding."""
        # Some persons, tenses and inverted pronouns occur only in the augmented sentences.
        augmented_counts = Counter(
            feature
            for sentence in self.augmenter.generate_epoch()
            for word in sentence
            for feature in sum(self.syntax.feature_extractor.extract_features(word.text), ())
            if not feature.startswith(("word=", "bare=", "lemma=", "end=")) or word.pos == "PRON"
        )
        frequent_features = {
            name
            for name, count in (self.feature_counts | augmented_counts).items()
            if count >= MIN_FEATURE_COUNT
        }
        return sorted(frequent_features | {"given=" + pos for pos in OPEN_CLASSES})

    def encode_word(self, word: TreebankWord) -> list[int]:
        """Return the feature indices of `word`, often without a rare word's lexical features.

        Word dropout teaches the network to tag unseen words from their lexicon features.
        """
        is_pos_given = word.pos in OPEN_CLASSES and self.random.random() < 0.02
        lexical_features, class_features = self.syntax.feature_extractor.extract_features(
            word.text, word.pos if is_pos_given else ""
        )
        if lexical_features and self.random.random() < 0.01 + 4 / (
            8 + self.feature_counts[lexical_features[-1]]
        ):
            lexical_features = ()
        return self.syntax.encode_features(lexical_features + class_features)

    def compute_loss(self, batch: list[TreebankSentence]) -> torch.Tensor:
        """Return the weighted sum of the arc, relation and tag losses of `batch`."""

        def sum_cross_entropy(scores: torch.Tensor, gold: list[int]) -> torch.Tensor:
            return cross_entropy(scores.flatten(0, 1).float(), torch.tensor(gold), reduction="sum")

        def encode_labels(labels: Iterable[str], vocabulary: Iterable[str]) -> list[int]:
            index_by_label = {label: index for index, label in enumerate(vocabulary)}
            return [index_by_label.get(label, IGNORE_INDEX) for label in labels]

        network = self.syntax.network
        words = [word for sentence in batch for word in sentence]
        heads = [s.index(word.head) if word.head else IGNORE_INDEX for s in batch for word in s]
        with torch.autocast("cpu", torch.bfloat16):
            scores = network([[self.encode_word(word) for word in sentence] for sentence in batch])
            gold_heads = torch.tensor(heads).clamp(min=0).view(len(batch), -1)
            relations = network.score_relations(scores, gold_heads)
        loss = sum_cross_entropy(scores.arcs, heads)
        loss += sum_cross_entropy(
            relations, encode_labels((w.relation for w in words), self.syntax.relations)
        )
        columns = zip(*((word.pos, *word.morph) for word in words), strict=True)
        for tag_scores, gold_labels, tags, weight in zip(
            scores.tags, columns, TAG_BLOCKS, (2, 1, 0.5, 0.5, 0.5), strict=True
        ):
            loss += weight * sum_cross_entropy(tag_scores, encode_labels(gold_labels, tags))
        return loss / BATCH_WORD_COUNT

    def train_epoch(self, epoch: int, epoch_count: int) -> float:
        """Train for one epoch and return the mean loss."""
        self.syntax.network.train()
        batches = create_batches(self.augmenter.generate_epoch(), self.random)
        return self.optimiser.run_epoch(batches, self.compute_loss, epoch, epoch_count)
