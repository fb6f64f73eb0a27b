"""Look up the words and spellings attested in the Early Modern corpus.

The index is memory-mapped, so reading it is much cheaper than loading the normaliser.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from math import log1p

from marisa_trie import Trie

from motjuste.lexicon.forms import Tense, get_lexicon
from motjuste.lexicon.tries import read_trie
from motjuste.normalisation.keys import split_spelling
from motjuste.normalisation.model import SHIPPED_MODEL_DIRECTORY
from motjuste.text.letters import fold_word

ATTESTATIONS_FILE_NAME = "record.trie"
_WELL_ATTESTED_COUNT = 30


@cache
def _get_trie() -> Trie:
    return read_trie(SHIPPED_MODEL_DIRECTORY / ATTESTATIONS_FILE_NAME)


def is_common_word(word: str) -> bool:
    """Return whether the lexicon has `word`, other than as a proper noun."""
    return any(entry.pos != "PROPN" for entry in get_lexicon().get_readings(word))


def is_imperfect(word: str) -> bool:
    """Return whether a modern `word` is an imperfect or a conditional, which ended in -oit."""
    return any(
        entry.morph.tense in (Tense.IMPERFECT, Tense.CONDITIONAL)
        for entry in get_lexicon().get_readings(word)
    )


def _read_rows(table: str, word: str) -> list[list[str]]:
    prefix = f"{table}\t{word}\t"
    return [key.removeprefix(prefix).split("\t") for key in _get_trie().iterkeys(prefix)]


def get_archaism_score(key: str) -> float:
    """Return the confidence, 0 to 1, that `key` is old and not a typo, name or foreign word."""
    return next((float(weight) for (weight,) in _read_rows("old", key)), 0.0)


def get_spelling_variants(word: str) -> dict[str, int]:
    """Return the occurrence count of each Early Modern spelling of a modern `word`."""
    return {spelling: int(count) for spelling, count in _read_rows("spelling", word)}


@lru_cache(maxsize=20_000)
def get_attestation_score(form: str) -> float:
    """Return how well the corpus attests the lemma of `form`, from 0 (never) to 1 (common).

    A multiword expression has the score of its rarest word.
    """

    def count_occurrences(word: str) -> int:
        lemmas = {word, *(entry.lemma for entry in get_lexicon().get_readings(word))}
        return max(
            (int(count) for lemma in lemmas for (count,) in _read_rows("lemma", lemma)), default=0
        )

    words = split_spelling(fold_word(form))
    return min(
        1.0, log1p(min(map(count_occurrences, words), default=0)) / log1p(_WELL_ATTESTED_COUNT)
    )


def encode_attestations(
    archaism_scores: Mapping[str, float],
    spelling_counts: Mapping[tuple[str, str], int],
    lemma_counts: Mapping[str, int],
) -> bytes:
    """Serialise the attestation trie. `spelling_counts` is keyed by (modern word, old spelling)."""
    keys = [f"old\t{key}\t{weight}" for key, weight in archaism_scores.items()]
    keys += [f"spelling\t{word}\t{old}\t{count}" for (word, old), count in spelling_counts.items()]
    keys += [f"lemma\t{lemma}\t{count}" for lemma, count in lemma_counts.items()]
    return bytes(Trie(keys).tobytes())
