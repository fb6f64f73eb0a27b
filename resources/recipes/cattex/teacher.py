"""The teacher model: a CATTEX layer with XLM-R features, which labels text for distillation.

It is too slow to ship.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import cast

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel

from cattex.corpora import CattexTrainingWord
from cattex.training import CattexBatch, CattexTrainer
from motjuste.encoders.pretrained_hf import get_max_sequence_length, load_pretrained
from motjuste.tagging import cattex
from motjuste.tagging.batches import autocast_to_bfloat16, group_by_length
from motjuste.tagging.bilstm import HIDDEN_SIZE, FeatureBatch
from motjuste.tagging.early_modern.layer import (
    LAYER_EMBEDDING_SIZE,
    PROJECTION_SIZE,
    CattexLayer,
    build_tag_mask,
)
from motjuste.tagging.encoder_tagger import TaggingNetwork, split_into_windows
from motjuste.tagging.pipeline import SyntaxComponent

ENCODER_NAME = "FacebookAI/xlm-roberta-base"
# The middle layers encode syntax best.
_ENCODER_LAYER_COUNT = 8
WordTexts = tuple[str, ...]


def _get_word_texts(sentence: list[CattexTrainingWord]) -> WordTexts:
    return tuple(word.text for word in sentence)


@torch.no_grad()
def encode_sentences(sentences: Sequence[WordTexts]) -> dict[WordTexts, Tensor]:
    """Return the XLM-R vectors of each sentence, of shape (words, hidden size)."""
    model_directory = Path(
        hf_hub_download(ENCODER_NAME, "config.json", local_files_only=True)
    ).parent
    encoder, tokeniser = load_pretrained(AutoModel, model_directory, add_pooling_layer=False)
    del cast(nn.ModuleList, encoder.get_submodule("encoder.layer"))[_ENCODER_LAYER_COUNT:]
    network = TaggingNetwork(encoder, cattex.CATTEX_TAGS).eval()
    network.head = nn.Sequential()
    max_sequence_length = get_max_sequence_length(encoder)
    sentence_windows = [
        (sentence, window)
        for sentence in sentences
        for window in split_into_windows(sentence, tokeniser, max_sequence_length)
    ]
    vectors_by_window = {}
    with autocast_to_bfloat16():
        for batch in group_by_length([len(window.piece_ids) for _, window in sentence_windows]):
            vectors = network(
                **network.build_inputs([sentence_windows[index][1] for index in batch])
            )["logits"]
            for index, row in zip(batch, vectors.half(), strict=True):
                vectors_by_window[index] = row[: max(sentence_windows[index][1].token_numbers)]
    groups = groupby(range(len(sentence_windows)), lambda index: sentence_windows[index][0])
    return {
        words: torch.cat([vectors_by_window[index] for index in group]) for words, group in groups
    }


def create_student_layer(teacher: CattexLayer) -> CattexLayer:
    """Return a layer initialised with the weights of `teacher`, except those for XLM-R inputs."""
    layer = CattexLayer(teacher.embedding.num_embeddings)
    weights = teacher.state_dict()
    weights["mix.weight"] = torch.cat(
        [
            teacher.mix.weight[:, : layer.mix.in_features - LAYER_EMBEDDING_SIZE],
            teacher.mix.weight[:, -LAYER_EMBEDDING_SIZE:],
        ],
        1,
    )
    layer.load_state_dict(weights)
    return layer


class CattexTeacher(CattexTrainer):
    """Train a CATTEX layer with XLM-R inputs, on the constructor's `sentences` only."""

    def __init__(self, syntax: SyntaxComponent, sentences: CattexBatch) -> None:
        self._vectors_by_sentence: dict[WordTexts, Tensor] = {}
        self._cache_vectors(sentences)
        # Standardise, because a few of XLM-R's dimensions are far larger than the others.
        sample = torch.cat(list(self._vectors_by_sentence.values())[::10]).float()
        self._mean, self._scale = sample.mean(0), 2 * sample.std(0)
        layer = CattexLayer(len(syntax.id_by_feature))
        layer.mix = nn.Linear(layer.mix.in_features + len(self._mean), PROJECTION_SIZE)
        nn.init.normal_(layer.embedding.weight, std=0.02)
        super().__init__(syntax, layer)

    def _cache_vectors(self, sentences: CattexBatch) -> None:
        self._vectors_by_sentence |= encode_sentences(
            sorted(set(map(_get_word_texts, sentences)) - self._vectors_by_sentence.keys())
        )

    def compute_states(self, batch: CattexBatch, bags: FeatureBatch) -> Tensor:
        """Return the network's states concatenated with the standardised XLM-R vectors."""
        states = super().compute_states(batch, bags)
        vectors = pad_sequence(
            [self._vectors_by_sentence[_get_word_texts(sentence)] for sentence in batch], True
        )
        vectors = self.layer.dropout((vectors - self._mean) / self._scale)
        # The network has memorised the training sentences: unless its states are dropped out, the
        # layer would ignore XLM-R.
        state_mask = torch.full((len(batch), 1, 1), 0.5)
        states[..., : 2 * HIDDEN_SIZE] *= (
            state_mask.bernoulli() if self.layer.training else state_mask
        )
        return torch.cat([states, vectors], -1)

    @torch.no_grad()
    def label_sentences(self, sentences: CattexBatch) -> Iterator[list[CattexTrainingWord]]:
        """Yield `sentences`, longest first, with each word's probability for every tag."""
        self._cache_vectors(sentences)
        self.layer.eval()
        self.syntax.network.eval()
        for indices in group_by_length(list(map(len, sentences))):
            batch = [sentences[index] for index in indices]
            for sentence, scores in zip(batch, self.compute_log_probabilities(batch), strict=True):
                tag_mask = np.array(
                    [build_tag_mask(cattex.get_possible_tags(word.text)) for word in sentence]
                )
                tag_probabilities = (
                    (scores[: len(sentence)] + torch.from_numpy(tag_mask)).softmax(-1).numpy()
                )
                yield [
                    CattexTrainingWord(word.text, (cattex.CATTEX_TAGS[row.argmax()],), row)
                    for word, row in zip(sentence, tag_probabilities, strict=True)
                ]
