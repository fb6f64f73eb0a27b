"""The spaCy pipeline: the project's tokeniser, then the network's tags and dependency tree."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np
import spacy
import torch
from numpy.typing import NDArray
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from thinc.types import Ints2d
from torch import Tensor

from motjuste.lexicon.forms import get_lexicon
from motjuste.tagging.batches import autocast_to_bfloat16, build_padded_batch, map_in_batches
from motjuste.tagging.bilstm import BiaffineNetwork, FeatureBatch
from motjuste.tagging.features import WordFeatureExtractor
from motjuste.tagging.tag_scores import TAG_BLOCKS
from motjuste.tagging.weight_files import load_weights, write_weights
from motjuste.text.words import iter_token_spans
from motjuste_resources import RESOURCE_DIRECTORY

SYNTAX_COMPONENT_NAME = "motjuste_syntax"


class SentenceParse(NamedTuple):
    """The head, the relation and the log-probabilities of TAG_BLOCKS for each word."""

    heads: list[int]
    relations: list[str]
    tag_scores: NDArray[np.float32]


def decode_tree(arc_scores: NDArray[np.float32]) -> list[int]:
    """Return the best head of each word, with one root; cycles are broken at the lowest cost."""
    root = int(arc_scores.diagonal().argmax())
    arc_scores = arc_scores.copy()
    np.fill_diagonal(arc_scores, -np.inf)
    heads = arc_scores.argmax(1)
    heads[root] = root
    while True:
        ancestors = heads
        for _ in range(len(heads).bit_length()):
            ancestors = ancestors[ancestors]
        rooted_indices = np.flatnonzero(ancestors == root)
        if len(rooted_indices) == len(heads):
            return cast(list[int], heads.tolist())
        cyclic_indices = np.unique(ancestors[ancestors != root])
        gains = (
            arc_scores[np.ix_(cyclic_indices, rooted_indices)]
            - arc_scores[cyclic_indices, heads[cyclic_indices]][:, None]
        )
        word, head = divmod(int(gains.argmax()), len(rooted_indices))
        heads[cyclic_indices[word]] = rooted_indices[head]


class SyntaxComponent:
    """A spaCy component that sets the parts of speech and the dependency tree of one sentence.

    A part of speech that is already set is kept. `doc.tensor` receives the log-probabilities of
    TAG_BLOCKS, which are later used to rank the lexicon's readings.
    """

    def __init__(self) -> None:
        self.feature_extractor = WordFeatureExtractor(get_lexicon())

    def initialise(self, features: list[str], relations: list[str]) -> None:
        """Create an untrained network for these feature names and relation labels."""
        self.id_by_feature = {feature: feature_id for feature_id, feature in enumerate(features)}
        self.relations = relations
        self.network = BiaffineNetwork(len(features), len(relations)).eval()
        self._get_feature_ids = lru_cache(maxsize=20_000)(self._compute_feature_ids)

    def encode_features(self, features: Iterable[str]) -> list[int]:
        """Return the IDs of `features`, skipping unknown ones."""
        return [
            feature_id
            for feature_id in map(self.id_by_feature.get, features)
            if feature_id is not None
        ]

    def _compute_feature_ids(self, word: str, forced_pos: str = "") -> list[int]:
        return self.encode_features(
            sum(self.feature_extractor.extract_features(word, forced_pos), ())
        )

    def _decode_batch(
        self, batch: FeatureBatch, context: Tensor, inputs: Tensor
    ) -> Iterator[SentenceParse]:
        scores = self.network.compute_scores(context.float(), inputs.float())
        trees = [
            decode_tree(arcs[:length, :length].log_softmax(-1).numpy())
            for arcs, length in zip(scores.arcs, batch.lengths, strict=True)
        ]
        padded_heads = [heads + [0] * (scores.arcs.shape[1] - len(heads)) for heads in trees]
        relation_ids = (
            self.network.score_relations(scores, torch.tensor(padded_heads)).argmax(-1).tolist()
        )
        tag_scores = torch.cat([block.log_softmax(-1) for block in scores.tags], -1).numpy()
        for heads, sentence_relation_ids, sentence_tag_scores in zip(
            trees, relation_ids, tag_scores, strict=True
        ):
            relations = [
                "root" if head == index else self.relations[sentence_relation_ids[index]]
                for index, head in enumerate(heads)
            ]
            yield SentenceParse(heads, relations, sentence_tag_scores[: len(heads)])

    def parse_sentences(self, sentences: Sequence[Sequence[str]]) -> list[SentenceParse]:
        """Parse `sentences` in batches: far faster than singly, though near ties may differ."""
        return map_in_batches(self._parse_batch, sentences)

    @torch.inference_mode()
    def _parse_batch(self, sentences: list[Sequence[str]]) -> list[SentenceParse]:
        batch = build_padded_batch([list(map(self._get_feature_ids, words)) for words in sentences])
        with autocast_to_bfloat16():
            context, inputs = self.network.encode_batch(batch)
        return list(self._decode_batch(batch, context, inputs))

    @torch.inference_mode()
    def __call__(self, doc: Doc) -> Doc:
        if not len(doc):
            return doc
        batch = build_padded_batch([[self._get_feature_ids(word.text, word.pos_) for word in doc]])
        [(heads, relations, tag_scores)] = self._decode_batch(
            batch, *self.network.encode_batch(batch)
        )
        doc.tensor = cast(NDArray[Any], tag_scores)
        pos_indices = tag_scores[:, : len(TAG_BLOCKS[0])].argmax(1).tolist()
        for word, pos_index, relation in zip(doc, pos_indices, relations, strict=True):
            word.pos_ = word.pos_ or TAG_BLOCKS[0][pos_index]
            word.dep_ = relation
        # Setting the heads one by one would pass through trees with cycles.
        offsets = (heads - np.arange(len(doc))).astype("uint64")
        return doc.from_array(["HEAD"], cast(Ints2d, offsets))

    def to_disk(self, path: Path, exclude: Iterable[str] = ()) -> None:
        """Write the labels and the weights to the directory `path`."""
        path.mkdir(exist_ok=True)
        labels = {"features": list(self.id_by_feature), "relations": self.relations}
        (path / "labels.json").write_text(json.dumps(labels, ensure_ascii=False), "utf-8")
        write_weights(self.network, path / "network.safetensors")

    def from_disk(self, path: Path, exclude: Iterable[str] = ()) -> "SyntaxComponent":
        """Load the labels and the weights from the directory `path`."""
        self.initialise(**json.loads((path / "labels.json").read_text("utf-8")))
        load_weights(self.network, path / "network.safetensors")
        return self


@Language.factory(
    SYNTAX_COMPONENT_NAME, assigns=["token.pos", "token.head", "token.dep", "doc.tensor"]
)
def _create_syntax_component(nlp: Language, name: str) -> SyntaxComponent:
    return SyntaxComponent()


def _create_tokeniser_factory() -> Callable[[Language], Callable[[str], Doc]]:
    def tokenise_text(nlp: Language, text: str) -> Doc:
        spans = list(iter_token_spans(text))
        spaces = [text[end : end + 1].isspace() for _, end in spans]
        return Doc(nlp.vocab, [text[start:end] for start, end in spans], spaces)

    return lambda nlp: lambda text: tokenise_text(nlp, text)


registry.tokenizers.register("motjuste.words.v1", func=_create_tokeniser_factory)


def load_pipeline(directory: Path = RESOURCE_DIRECTORY / "tagger") -> Language:
    """Load the spaCy pipeline from `directory`, by default the bundled one."""
    return spacy.load(directory, exclude=["tokenizer", "vocab"])
