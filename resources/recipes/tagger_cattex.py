"""Train the CATTEX layer on the shipped network. usage: tagger_cattex.py CORPORA [--epochs N]

CORPORA holds ud-french/, freem-lpm/, freem-norm/, semid-norm/ and tei/. Run it again whenever
tagger.py has been run. XLM-R must be in the Hugging Face cache.
"""

import argparse
from pathlib import Path
from random import Random

import torch

from cattex.augmentation import augment_sentence, generate_speaker_headings
from cattex.conventions import extract_conventions
from cattex.corpora import (
    CattexTrainingWord,
    read_converted_treebanks,
    read_cornmol_passages,
    segment_passages,
)
from cattex.teacher import CattexTeacher, create_student_layer
from cattex.texts import sample_period_sentences
from cattex.training import CattexTrainer
from motjuste.lexicon.forms import Forms
from motjuste.tagging.early_modern.layer import BUNDLED_WEIGHTS_PATH
from motjuste.tagging.early_modern.unknown_words import ProxyWordFinder
from motjuste.tagging.parser import SentenceParser
from motjuste.tagging.pipeline import SyntaxComponent

Corpus = list[list[CattexTrainingWord]]
_TEACHER_EPOCH_COUNT = 7


def sample_half(corpus: Corpus, random: Random) -> Corpus:
    """Sample half of `corpus` for one epoch.

    With only half of the treebanks, cornMol's tagging conventions prevail.
    """
    return random.sample(corpus, len(corpus) // 2)


def augment_corpora(verse: Corpus, prose: Corpus, random: Random) -> tuple[Corpus, Corpus]:
    """Return `verse`, with speaker headings, and `prose`, both with period spelling noise."""
    plays = [
        augment_sentence(sentence, random, True) for sentence in verse
    ] + generate_speaker_headings(verse, random)
    return plays, [augment_sentence(sentence, random, False) for sentence in prose]


def train_teacher(syntax: SyntaxComponent, verse: Corpus, prose: Corpus) -> CattexTeacher:
    """Train and return the teacher model."""
    # XLM-R is slow, so the teacher is trained on a single augmentation of each sentence.
    verse, prose = augment_corpora(verse, prose, Random(1))
    teacher = CattexTeacher(syntax, verse + prose)
    for epoch in range(_TEACHER_EPOCH_COUNT):
        loss = teacher.train_epoch(
            verse + sample_half(prose, teacher.random), epoch, _TEACHER_EPOCH_COUNT
        )
        print(f"teacher's epoch {epoch + 1}: loss {loss:.3f}", flush=True)
    return teacher


def main(corpora: Path, epochs: int, output: Path) -> None:
    """Train a teacher, distil it into the CATTEX layer, and write the layer to `output`."""
    syntax = SentenceParser(Forms()).syntax
    passages = read_cornmol_passages(corpora)
    verse, prose = (
        list(segment_passages(passages)),
        read_converted_treebanks(corpora, syntax.feature_extractor.forms),
    )
    unlabelled_sentences = list(sample_period_sentences(corpora, syntax))
    torch.manual_seed(0)
    teacher = train_teacher(syntax, verse, prose)
    teacher_labelled = list(teacher.label_sentences(unlabelled_sentences))
    torch.manual_seed(0)
    trainer = CattexTrainer(syntax, create_student_layer(teacher.layer))
    random = trainer.random
    for epoch in range(epochs):
        plays, augmented_prose = augment_corpora(verse, sample_half(prose, random), random)
        unseen_sentences = [
            augment_sentence(sentence, random, False)
            for sentence in sample_half(teacher_labelled, random)
        ]
        loss = trainer.train_epoch(plays + augmented_prose, epoch, epochs, unseen_sentences)
        print(f"epoch {epoch + 1}: loss {loss:.3f}", flush=True)
    rows = [row for passage in passages for row in passage]
    trainer.layer.save_weights(
        output,
        extract_conventions(ProxyWordFinder(syntax.feature_extractor, syntax.id_by_feature), rows),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--epochs", type=int, default=9)
    parser.add_argument("--output", type=Path, default=BUNDLED_WEIGHTS_PATH)
    main(**vars(parser.parse_args()))
