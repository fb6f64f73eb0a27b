"""Train the spaCy pipeline. usage: tagger.py CORPORA [--epochs N] [--output DIRECTORY]

CORPORA holds ud-french/ and freem-lpm/.
"""

import argparse
from pathlib import Path

import spacy
import torch

from motjuste.tagging.pipeline import SYNTAX_COMPONENT_NAME, SyntaxComponent
from motjuste_resources import RESOURCE_DIRECTORY
from syntax.corpora import load_corpus_split
from syntax.training import SyntaxTrainer


def main(corpora: Path, epochs: int, output: Path) -> None:
    """Train the tagger and parser for `epochs` epochs, and write the pipeline to `output`."""
    torch.manual_seed(0)
    # "xx", because spaCy's French loads a tokeniser's tables that we do not use.
    nlp = spacy.blank("xx", config={"nlp": {"tokenizer": {"@tokenizers": "motjuste.words.v1"}}})
    nlp.meta |= {"name": "motjuste", "description": "French tags and dependencies"}
    nlp.meta["spacy_version"] = ">=3.8,<3.9"
    syntax = nlp.add_pipe(SYNTAX_COMPONENT_NAME)
    assert isinstance(syntax, SyntaxComponent)
    trainer = SyntaxTrainer(syntax, load_corpus_split(corpora)[0])
    for epoch in range(epochs):
        print(f"epoch {epoch + 1}: loss {trainer.train_epoch(epoch, epochs):.3f}", flush=True)
    nlp.to_disk(output, exclude=["tokenizer", "vocab"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--epochs", type=int, default=36)
    parser.add_argument("--output", type=Path, default=RESOURCE_DIRECTORY / "tagger")
    main(**vars(parser.parse_args()))
