"""Normalised scores of the published systems, from Tables 5 and 6 of Espasa et al. (2022)."""

from typing import NamedTuple


class PublishedSystem(NamedTuple):
    """A published system and its normalised BEST and OOT scores."""

    name: str
    best: float
    oot: float


# Indexed by gold edition. Espasa et al. ran Zhou's method on SemDis, with CamemBERT as for their
# own.
PUBLISHED_SYSTEMS = {
    "first": (
        PublishedSystem("Desalle et al. 2014", 0.29, 0.41),
        PublishedSystem("Zhou et al. 2019", 0.29, 0.31),
        PublishedSystem("Espasa et al. 2022", 0.25, 0.32),
        PublishedSystem("Ferret 2014", 0.23, 0.29),
        PublishedSystem("Gábor 2014", 0.17, 0.22),
        PublishedSystem("DicoSyn baseline", 0.13, 0.33),
    ),
    "second": (
        PublishedSystem("Desalle et al. 2014", 0.48, 0.38),
        PublishedSystem("Zhou et al. 2019", 0.30, 0.23),
        PublishedSystem("Espasa et al. 2022", 0.30, 0.24),
        PublishedSystem("Ferret 2014", 0.33, 0.33),
        PublishedSystem("Gábor 2014", 0.29, 0.19),
        PublishedSystem("DicoSyn baseline", 0.17, 0.28),
    ),
}
