"""The usual frequency of content lemmas in fiction."""

from collections.abc import Mapping
from functools import cache

from motjuste_resources import RESOURCE_DIRECTORY

_TABLE_PATH = RESOURCE_DIRECTORY / "lexicon" / "fiction.tsv"
# The table holds occurrences per million words.
_SCALE = 1_000_000


@cache
def _read_table() -> dict[str, float]:
    rows = (line.split("\t") for line in _TABLE_PATH.read_text("utf-8").splitlines())
    return {lemma: int(count) / _SCALE for lemma, count in rows}


def get_fiction_frequency(lemma: str) -> float:
    """Return the occurrences of `lemma` per word of fiction, or 0 if it is not listed."""
    return _read_table().get(lemma, 0.0)


def write_fiction_frequencies(frequency_by_lemma: Mapping[str, float]) -> None:
    """Write the table from each lemma's occurrences per word."""
    rows = sorted(frequency_by_lemma.items())
    _TABLE_PATH.write_bytes(
        "".join(f"{lemma}\t{round(frequency * _SCALE)}\n" for lemma, frequency in rows).encode()
    )
