"""Fine-tune an encoder as a part-of-speech tagger, as in Gabay et al. (2022)."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from torch import Tensor
from transformers import AutoModel

from motjuste.documents.pyrrha import PyrrhaPassage
from motjuste.encoders.catalogue import Checkpoint
from motjuste.encoders.pretrained_hf import get_max_sequence_length, load_pretrained
from motjuste.tagging.encoder_tagger import (
    NO_LABEL,
    EncoderTagger,
    PieceWindow,
    TaggingNetwork,
    pad_rows,
    split_into_windows,
)
from motjuste.training.run_hf import TrainingJob, TrainingRun

_SENTENCE_TERMINATORS = {".", "!", "?", "…", "..."}


def split_sentences(passages: Iterable[PyrrhaPassage]) -> Iterator[PyrrhaPassage]:
    """Split `passages` into sentences by their forms alone, as for untagged text."""
    for passage in passages:
        start = 0
        for end, row in enumerate(passage, 1):
            if end == len(passage) or (
                row.form in _SENTENCE_TERMINATORS and passage[end].form not in _SENTENCE_TERMINATORS
            ):
                yield passage[start:end]
                start = end


def train_tagger(
    job: TrainingJob, base: Checkpoint, passages: Sequence[PyrrhaPassage]
) -> TrainingRun:
    """Fine-tune the checkpoint `base` on the part-of-speech tags of `passages`."""
    sentences = list(split_sentences(passages))
    serialised_sentences = repr(
        [[(row.form, row.pos) for row in sentence] for sentence in sentences]
    )
    run = TrainingRun(
        job, base, {"tables": hashlib.sha1(serialised_sentences.encode()).hexdigest()}
    )
    encoder, tokeniser = load_pretrained(AutoModel, base.directory, add_pooling_layer=False)
    run.freeze_layers(encoder)
    tags = sorted({row.pos for sentence in sentences for row in sentence if row.pos})
    index_by_tag = {tag: index for index, tag in enumerate(tags)} | {"": NO_LABEL}
    examples = []
    for sentence in sentences:
        labels = (index_by_tag[row.pos] for row in sentence)
        for ids, owners in split_into_windows(
            [row.form for row in sentence], tokeniser, get_max_sequence_length(encoder)
        ):
            window_labels = list(islice(labels, max(owners)))
            # The mean loss of a batch with no label would be NaN.
            if any(label != NO_LABEL for label in window_labels):
                examples.append({"input_ids": ids, "owners": owners, "labels": window_labels})
    with run.prepare_directory() as should_prepare:
        if should_prepare:
            run.directory.copy_tokenizer(base.directory)
    network = TaggingNetwork(encoder, tags)
    collate = partial(_collate_batch, network)
    run.train_network(
        network,
        network.save_model,
        group_by_length=True,
        train_dataset=examples,
        data_collator=collate,
    )
    return run


def compute_tag_accuracy(tagger: EncoderTagger, passages: Sequence[PyrrhaPassage]) -> float:
    """Return the fraction of the tagged tokens in `passages` whose tag `tagger` predicts."""
    sentences = list(split_sentences(passages))
    predictions = tagger.tag_sentences([[row.form for row in sentence] for sentence in sentences])
    matches = [
        row.pos == tag
        for sentence, tags in zip(sentences, predictions, strict=True)
        for row, (tag, _) in zip(sentence, tags, strict=True)
        if row.pos
    ]
    return sum(matches) / len(matches)


def _collate_batch(network: TaggingNetwork, examples: list[dict[str, Any]]) -> dict[str, Tensor]:
    inputs = network.build_inputs(
        [PieceWindow(example["input_ids"], example["owners"]) for example in examples]
    )
    return inputs | {"labels": pad_rows([example["labels"] for example in examples], NO_LABEL)}
