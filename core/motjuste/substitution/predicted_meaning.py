"""Summarise the encoder's prediction at the mask as a word vector.

That vector can be compared with any word, however the tokeniser splits it, and with a sense's cues.
"""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from motjuste.encoders.encoder import Encoder
from motjuste.lexicon.synonym_graph import FloatArray, IndexArray, SynonymGraph, normalise_vectors
from motjuste.tagging.target import OPEN_CLASSES

# Few rarer lemmas are one subword.
_FREQUENT_LEMMA_COUNT = 8_000
# In nats per Zipf unit. With ln(10), a word's frequency would not count at all.
_FREQUENCY_DISCOUNT = 1.8
_TEMPERATURE = 2.0


class ReferenceWords(NamedTuple):
    """The frequent lemmas of one class that are a single subword, with one value or row each."""

    subword_ids: IndexArray
    zipf_frequencies: FloatArray
    centred_vectors: FloatArray

    def compute_meaning(self, logits: FloatArray) -> FloatArray:
        """Return the unit mean of the vectors, weighted by a softmax of the words' `logits`."""
        scores = (logits - _FREQUENCY_DISCOUNT * self.zipf_frequencies) / _TEMPERATURE
        weights = np.exp(scores - scores.max(initial=-np.inf))
        return normalise_vectors(weights @ self.centred_vectors)


_reference_words_by_encoder: WeakKeyDictionary[Encoder, dict[str, ReferenceWords]] = (
    WeakKeyDictionary()
)


def get_reference_words(encoder: Encoder, graph: SynonymGraph, pos: str) -> ReferenceWords:
    """Return the reference words of class `pos`, or the adverbs if it is a closed class."""
    if encoder not in _reference_words_by_encoder:
        _reference_words_by_encoder[encoder] = _select_reference_words(encoder, graph)
    reference_words = _reference_words_by_encoder[encoder]
    return reference_words.get(pos, reference_words["ADV"])


def _select_reference_words(encoder: Encoder, graph: SynonymGraph) -> dict[str, ReferenceWords]:
    zipf_frequencies = graph.nodes["zipf"].astype(np.float32)
    frequent_nodes = np.argsort(-zipf_frequencies, kind="stable")[:_FREQUENT_LEMMA_COUNT]
    id_by_node: dict[str, dict[int, int]] = {pos: {} for pos in OPEN_CLASSES}
    for node in frequent_nodes.tolist():
        lemma, pos = graph.get_headword(node)
        subword_id, *other_ids = encoder.encode_word(lemma)
        if not other_ids and subword_id != encoder.tokeniser.unknown_id:
            id_by_node[pos][node] = subword_id

    def build_reference_words(pos: str) -> ReferenceWords:
        nodes = np.fromiter(id_by_node[pos], np.intp)
        vectors = graph.get_vectors(nodes)
        return ReferenceWords(
            np.fromiter(id_by_node[pos].values(), np.intp),
            zipf_frequencies[nodes],
            vectors - vectors.sum(0) / max(1, len(nodes)),
        )

    return {pos: build_reference_words(pos) for pos in OPEN_CLASSES}
