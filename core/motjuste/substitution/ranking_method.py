"""The choice of a method for ranking substitutes."""

from typing import NamedTuple


class RankingMethod(NamedTuple):
    """A method's name, and the parameters d, α and β that the published methods read."""

    name: str
    dropout: float
    alpha: float
    beta: float
