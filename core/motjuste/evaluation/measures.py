"""BEST and OOT (Fabre et al. 2014), and their normalised forms (Tanguy et al. 2018)."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

MAX_ANSWER_COUNT = 10


class Measures(NamedTuple):
    """The BEST and OOT scores. `best` and `oot` are normalised: a perfect list scores 1."""

    best: float
    oot: float
    raw_best: float
    raw_oot: float


def select_scored_answers(answers: Iterable[str]) -> list[str]:
    """Return the first ten distinct answers, the only ones that are scored."""
    return list(dict.fromkeys(answers))[:MAX_ANSWER_COUNT]


def compute_measures(answers: Iterable[str], gold: Mapping[str, float]) -> Measures:
    """Score one item's answers, best first and in canonical form. No answer scores 0."""
    scores = [gold.get(answer, 0.0) for answer in select_scored_answers(answers)] or [0.0]
    gold_scores = sorted(gold.values(), reverse=True)
    return Measures(
        best=scores[0] / gold_scores[0],
        oot=sum(scores) / sum(gold_scores[:MAX_ANSWER_COUNT]),
        raw_best=scores[0] / sum(gold_scores),
        raw_oot=sum(scores) / sum(gold_scores),
    )


def average_measures(measures: Sequence[Measures]) -> Measures:
    """Return the mean of each measure over `measures`."""
    return Measures(*map(fmean, zip(*measures, strict=True)))
