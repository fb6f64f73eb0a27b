"""Index modern words by a similarity key that their old spellings share.

The index also has the frequencies of names and other words that the lexicon lacks.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from operator import itemgetter

from marisa_trie import Trie

from motjuste.lexicon.tries import read_trie
from motjuste.normalisation.keys import to_skeleton
from motjuste.normalisation.model import SHIPPED_MODEL_DIRECTORY

SIMILARITY_INDEX_PATH = SHIPPED_MODEL_DIRECTORY / "likeness.trie"
# These rules neutralise the spelling changes since the 16th century, in old and modern words.
_SIMILARITY_RULES: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=[aeo]u)l(?=[cdfmpstx])", ""),
        (r"[xz]$", "s"),
        (
            r"(?<=.)[cp](?=t)|c(?=q)|(?<=[aeiou])[bdfp](?=u[aeio])|(?<=^a)d(?=i[aeou])|(?<=^su)b(?=i)|b(?=t|s$)",
            "",
        ),
        (r"(?<=[aeiou]n)g(?=s?$)|(?<=on)g(?=n)|(?<=[aeiounr])[tdf](?=s$)", ""),
        (r"(?<=[iu])e(?=r[aeo])|(?<=[ao])i(?=gn)|(?:(?<=ch)|(?<=g))i(?=e[fr])", ""),
        (r"ph", "f"),
        (r"ae|^oe(?!u|il)|a(?=r[^aeiour])", "e"),
        (r"au(?=u)|(?<=[^aeoq])u(?=[mn][^aeioumn])", "o"),
        (r"ue(?=il)", "eu"),
        (r"(?<!c)h", ""),
        (r"^sc(?=[ae])|c(?=[ei])|(?<=[aeioun])t(?=i[eo])", "s"),
        (r"(?<=[aeiou])s(?=[bcdfglmnpqt])", ""),
        (r"(.)\1", itemgetter(1)),
        (r"[oe]i", "ai"),
        (r"[ae][nm](?=[^aeiou])", "an"),
        (r"m(?=[bpt])", "n"),
        (r"o?eu|ou", "u"),
    )
]


@cache
def _get_trie() -> Trie:
    return read_trie(SIMILARITY_INDEX_PATH)


def _to_similarity_key(word: str) -> str:
    word = to_skeleton(word)
    for pattern, replacement in _SIMILARITY_RULES:
        word = pattern.sub(replacement, word)
    return word


@lru_cache(maxsize=5_000)
def find_similar_words(key: str) -> list[str]:
    """Return the modern words with the same similarity key as `key`: "fruictz" gives "fruits"."""
    prefix = _to_similarity_key(key) + "\t"
    return sorted([row.removeprefix(prefix) for row in _get_trie().keys(prefix)])


def get_non_lexicon_zipf(word: str) -> float:
    """Return the modern Zipf frequency of a `word` that the lexicon lacks; 0 if unseen."""
    rows = _get_trie().keys(f"={word}\t")
    return float(rows[0].partition("\t")[2]) if rows else 0.0


def encode_similarity_index(words: Iterable[str], non_lexicon_zipfs: Mapping[str, float]) -> bytes:
    """Serialise the trie of `words` by similarity key, and of `non_lexicon_zipfs`."""
    keys = [f"{_to_similarity_key(word)}\t{word}" for word in words]
    keys += [f"={word}\t{zipf:.1f}" for word, zipf in non_lexicon_zipfs.items()]
    return bytes(Trie(keys).tobytes())
