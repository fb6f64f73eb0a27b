"""The normaliser's training examples, and their split into cross-validation folds."""

from collections.abc import Sequence
from enum import Flag, auto
from typing import NamedTuple
from zlib import crc32

from motjuste.normalisation.keys import to_skeleton
from motjuste.normalisation.tokenisation import TokenisedParagraph

_FOLD_COUNT = 6
_BLOCK_LINE_COUNT = 150


class ExampleUse(Flag):
    """The training stages that an example contributes to."""

    EDITED_SPELLINGS = auto()  # Its spellings come from an editor, or from a table of words.
    INFERRED_SPELLINGS = auto()  # Its spellings are synthetic or guessed.
    NGRAM_COUNTS = auto()  # Its normalised words are counted as n-grams.
    RANKER_TRAINING = auto()  # The rankers are trained on it.


EDITED_USES = ExampleUse.EDITED_SPELLINGS | ExampleUse.NGRAM_COUNTS | ExampleUse.RANKER_TRAINING


class NormalisationExample(NamedTuple):
    """A line with the expected spelling of each token and gap before it; None if unknown.

    A synthetic variant keeps the `line_index` of its source, so that both are in the same fold.
    """

    passage: TokenisedParagraph
    spellings: Sequence[str | None]
    gaps: Sequence[str | None]
    line_index: int
    uses: ExampleUse


def get_fold_line_index(word: str) -> int:
    """Return a `line_index` for an example of one `word`; its spelling variants share a fold."""
    return crc32(to_skeleton(word).encode()) % _FOLD_COUNT * _BLOCK_LINE_COUNT


def split_into_folds(
    examples: Sequence[NormalisationExample], use: ExampleUse
) -> list[list[NormalisationExample]]:
    """Return the examples that have any flag of `use`, grouped by fold."""
    folds: list[list[NormalisationExample]] = [[] for _ in range(_FOLD_COUNT)]
    for example in examples:
        if example.uses & use:
            folds[example.line_index // _BLOCK_LINE_COUNT % _FOLD_COUNT].append(example)
    return folds
