"""Find antonym pairs: those listed in antonyms.txt, and those derived with a prefix."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

from motjuste.lexicon.forms import Forms
from relations import LemmaKey, LinkWeights, derive_adverbs

NEGATIVE_PREFIXES = ("in", "im", "ir", "il", "mal", "mé", "més", "dé", "dés", "dis", "anti", "non-")
NEGATIVE_VERB_PREFIXES = ("dé", "dés", "mé", "més", "dis")
ANTONYMOUS_PREFIX_PAIRS = (
    *(("en", "dé"), ("em", "dé"), ("ac", "dé"), ("at", "dé"), ("as", "dis"), ("con", "dis")),
    *(("in", "ex"), ("im", "ex"), ("sur", "sous-"), ("bien", "mal"), ("hyper", "hypo")),
)


def read_antonym_pairs(forms: Forms) -> Iterator[tuple[LemmaKey, LemmaKey]]:
    """Yield the pairs of antonyms.txt, and the adverbs derived from its adjective pairs."""
    pos = ""
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            pos = line.strip("[]")
        elif not line.startswith("#"):
            for pair in product(*(side.split() for side in line.split("/"))):
                first, second = (word.replace("_", " ") for word in pair)
                yield (first, pos), (second, pos)
                if pos == "ADJ":
                    yield from product(derive_adverbs(first, forms), derive_adverbs(second, forms))


def generate_prefixed_pairs(words: list[LemmaKey]) -> Iterator[tuple[LemmaKey, LemmaKey]]:
    """Yield each word with each candidate antonym formed by adding or swapping a prefix."""
    for lemma, pos in words:
        for prefix in NEGATIVE_VERB_PREFIXES if pos == "VERB" else NEGATIVE_PREFIXES:
            yield (lemma, pos), (prefix + lemma, pos)
        for prefix, opposite_prefix in ANTONYMOUS_PREFIX_PAIRS:
            if lemma.startswith(prefix):
                yield (lemma, pos), (opposite_prefix + lemma.removeprefix(prefix), pos)


def find_antonym_pairs(
    words: list[LemmaKey], language_counts: LinkWeights, forms: Forms
) -> set[tuple[LemmaKey, LemmaKey]]:
    """Return the antonym pairs among `words`, in both orders."""
    # "montrer" and "démontrer" are not antonyms: several languages translate both by one word.
    pairs = [
        *read_antonym_pairs(forms),
        *(pair for pair in generate_prefixed_pairs(words) if language_counts.get(pair, 0) < 2),
    ]
    known_words = set(words)
    return {
        pair
        for first, second in pairs
        if first in known_words and second in known_words
        for pair in ((first, second), (second, first))
    }
