"""The ranking that the cache stores. The window imports it without the database library."""

from typing import NamedTuple


class RankedLemma(NamedTuple):
    """A ranked lemma. `sense` is an index in its target's entry; `register` is a `Register`."""

    lemma: str
    share: float
    sense: int = 0
    confidence: float = 0.0
    register: str = ""


class Ranking(NamedTuple):
    """The rows, the best first, and the probability of each sense, by its index in the entry."""

    rows: list[RankedLemma]
    sense_probabilities: dict[int, float]
