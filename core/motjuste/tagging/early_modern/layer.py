"""Predict CATTEX tags with an extra layer on top of the frozen modern network."""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import safe_open
from torch import Tensor, nn

from motjuste.tagging import cattex
from motjuste.tagging.batches import autocast_to_bfloat16, build_padded_batch, map_in_batches
from motjuste.tagging.bilstm import EMBEDDING_SIZE, HIDDEN_SIZE, BiaffineNetwork, FeatureBatch
from motjuste.tagging.pipeline import SyntaxComponent
from motjuste.tagging.tag_scores import TagScores
from motjuste.tagging.weight_files import load_weights, write_weights
from motjuste_resources import RESOURCE_DIRECTORY

BUNDLED_WEIGHTS_PATH = RESOURCE_DIRECTORY / "tagger" / "cattex.safetensors"
LAYER_EMBEDDING_SIZE, PROJECTION_SIZE, LSTM_HIDDEN_SIZE = 32, 192, 128
# In nats. Favours a proper noun: training generates unknown spellings of common words, but at
# inference most of those are replaced by a proxy word.
_UNKNOWN_CAPITALISED_PRIOR = np.array(
    [2.5 * (tag == "NOMpro") for tag in cattex.CATTEX_TAGS], np.float32
)

# Maps "tag form" to its lemma and morphologies in the corpus, where no rule derives them.
CorpusConventions = dict[str, tuple[str, str]]


class CattexLayer(nn.Module):
    """A BiLSTM that scores CATTEX tags. The layers' names are keys in the weights file."""

    def __init__(self, feature_count: int) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(feature_count, LAYER_EMBEDDING_SIZE, mode="sum")
        self.mix = nn.Linear(
            2 * HIDDEN_SIZE + EMBEDDING_SIZE + LAYER_EMBEDDING_SIZE, PROJECTION_SIZE
        )
        self.lstm = nn.LSTM(PROJECTION_SIZE, LSTM_HIDDEN_SIZE, batch_first=True, bidirectional=True)
        self.tags = nn.Linear(2 * LSTM_HIDDEN_SIZE + PROJECTION_SIZE, len(cattex.CATTEX_TAGS))
        self.dropout = nn.Dropout(0.2)

    def forward(self, batch: FeatureBatch, states: Tensor) -> Tensor:
        """Return the (sentence, word, tag) scores from the modern network's `states`."""
        embeddings = self.dropout(batch.embed_words(self.embedding)).to(states.dtype)
        projected = self.dropout(self.mix(torch.cat([states, embeddings], -1)).relu())
        context = self.dropout(batch.run_bilstm(self.lstm, projected))
        scores: Tensor = self.tags(torch.cat([context, projected], -1))
        return scores

    def save_weights(self, path: Path, conventions: CorpusConventions) -> None:
        """Write the weights to `path`, with `conventions` as metadata."""
        write_weights(self, path, {"conventions": json.dumps(conventions, ensure_ascii=False)})


class ScoredSentence(NamedTuple):
    """For each word, its best CATTEX tag with its probability, and the modern tag scores."""

    tags: list[tuple[str, float]]
    tag_scores: list[TagScores]


def compute_network_states(network: BiaffineNetwork, batch: FeatureBatch) -> Tensor:
    """Return the contextual states of `network`, concatenated with its word embeddings."""
    return torch.cat(network.encode_batch(batch), -1)


@cache
def build_tag_mask(tags: tuple[str, ...]) -> NDArray[np.float32]:
    """Return an additive mask over CATTEX_TAGS that allows only `tags`, or all if it is empty."""
    return np.array(
        [0 if not tags or tag in tags else -1e4 for tag in cattex.CATTEX_TAGS], np.float32
    )


class CattexScorer:
    """Tag sentences with the CATTEX layer whose weights are at `path`."""

    def __init__(self, syntax: SyntaxComponent, path: Path = BUNDLED_WEIGHTS_PATH) -> None:
        self._syntax = syntax
        self._layer = CattexLayer(len(syntax.id_by_feature)).eval()
        load_weights(self._layer, path)
        with safe_open(path, "pt") as file:
            self.conventions: CorpusConventions = json.loads(file.metadata()["conventions"])
        self._encode_word = lru_cache(maxsize=20_000)(self._encode_word_uncached)

    def _encode_word_uncached(self, word: str) -> tuple[list[int], NDArray[np.float32]]:
        """Return the feature IDs of `word`, and the prior to add to its scores."""
        feature_extractor = self._syntax.feature_extractor
        identity_ids, class_ids = map(
            self._syntax.encode_features, feature_extractor.extract_features(word)
        )
        prior = build_tag_mask(cattex.get_possible_tags(word))
        if (
            word[0].isupper()
            and not identity_ids
            and not feature_extractor.get_entries(feature_extractor.get_lexicon_spelling(word))
        ):
            prior = prior + _UNKNOWN_CAPITALISED_PRIOR
        return identity_ids + class_ids, prior

    def score_sentences(self, sentences: Sequence[Sequence[str]]) -> list[ScoredSentence]:
        """Return the tags and scores of `sentences`, computed in batches."""
        return map_in_batches(self._score_batch, sentences)

    @torch.inference_mode()
    def _score_batch(self, sentences: list[Sequence[str]]) -> list[ScoredSentence]:
        network = self._syntax.network
        encoded = [list(map(self._encode_word, words)) for words in sentences]
        batch = build_padded_batch([[feature_ids for feature_ids, _ in words] for words in encoded])
        with autocast_to_bfloat16():
            states = compute_network_states(network, batch)
            cattex_scores, tag_scores = (
                self._layer(batch, states).float(),
                network.tags(states).float(),
            )
        is_word = torch.arange(cattex_scores.shape[1]) < torch.tensor(batch.lengths)[:, None]
        priors = np.array([prior for words in encoded for _, prior in words])
        probabilities, tag_indices = (
            (cattex_scores[is_word] + torch.from_numpy(priors)).softmax(-1).max(-1)
        )
        tags = zip(
            map(cattex.CATTEX_TAGS.__getitem__, tag_indices.tolist()),
            probabilities.tolist(),
            strict=True,
        )
        return [
            ScoredSentence(list(islice(tags, length)), sentence_scores[:length].tolist())
            for length, sentence_scores in zip(batch.lengths, tag_scores.numpy(), strict=True)
        ]
