"""Fine-tune the bundled normaliser on a user's parallel lines."""

from collections.abc import Callable, Sequence

from motjuste.errors import MotjusteError
from motjuste.evaluation.pairs import LinePair
from motjuste.lexicon.forms import get_lexicon
from motjuste.normalisation.model import SHIPPED_MODEL_DIRECTORY, NormaliserModel
from motjuste.training.normaliser.alignment import align_example
from motjuste.training.normaliser.examples import NormalisationExample
from motjuste.training.normaliser.trainer import train_normaliser

MAX_WORD_COUNT = 3_000_000


def _is_parallel(example: NormalisationExample) -> bool:
    """Return whether at least half of the normalisable tokens are aligned."""
    pairs = zip(example.passage.tokens, example.spellings, strict=True)
    aligned_flags = [spelling is not None for token, spelling in pairs if not token.is_fixed]
    return any(aligned_flags) and 2 * sum(aligned_flags) >= len(aligned_flags)


def build_parallel_examples(pairs: Sequence[LinePair]) -> list[NormalisationExample]:
    """Align `pairs`, and return the examples whose two sides have the same words.

    Raise MotjusteError above `MAX_WORD_COUNT` words, or unless most pairs are parallel.
    """
    if sum(len(pair.original.split()) for pair in pairs) > MAX_WORD_COUNT:
        raise MotjusteError(
            "The pairs hold more than {limit} words. Train on a part of them.",
            limit=f"{MAX_WORD_COUNT:,}",
        )
    examples = [align_example(*pair, line_index) for line_index, pair in enumerate(pairs)]
    parallel_examples = list(filter(_is_parallel, examples))
    if 2 * len(parallel_examples) <= len(pairs):
        raise MotjusteError(
            "In most lines the two columns are not the same words. Check that each original"
            " faces its own normalised form."
        )
    return parallel_examples


def adapt_normaliser(
    level: str, examples: Sequence[NormalisationExample], on_stage_complete: Callable[[], object]
) -> NormaliserModel:
    """Return the bundled model of `level`, fine-tuned on `examples`."""
    return train_normaliser(
        level,
        examples,
        get_lexicon(),
        NormaliserModel.from_directory(SHIPPED_MODEL_DIRECTORY, level),
        on_stage_complete,
    )
