"""Linear weights over named features: the default ones, or those fitted for a model."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from motjuste.documents import write_atomically
from motjuste.errors import MotjusteError
from motjuste.lexicon.synonym_graph import FloatArray
from motjuste.storage.directories import get_data_directory
from motjuste_resources import RESOURCE_DIRECTORY

DEFAULT_RANKER_PATH = RESOURCE_DIRECTORY / "ranker.json"
_WEIGHT_GROUPS = ("pool", "lexicon", "hybrid")
# The mean membership under which support vanishes.
SUPPORT_FLOOR = 0.04
Weights = Mapping[str, float]


def compute_linear_scores(weights: Weights, features: Mapping[str, FloatArray]) -> FloatArray:
    """Return the weighted sum of `features`; a feature missing from `weights` has weight 0."""
    scores: FloatArray = np.sum(
        [weights.get(name, 0) * values for name, values in features.items()], 0
    )
    return scores


def compute_softmax(scores: FloatArray) -> FloatArray:
    """Return the softmax of `scores` along the last axis."""
    exponentials = np.exp(scores - scores.max(-1, keepdims=True, initial=-np.inf))
    return np.asarray(exponentials / exponentials.sum(-1, keepdims=True))


def compute_membership(rank: int) -> float:
    """Return the membership of the substitute at `rank`, from 1, in a sense or an exemplar."""
    return float(rank**-0.5)


def compute_support(mean_memberships: FloatArray | float) -> FloatArray:
    """Return the support of candidates, from their mean memberships in senses or exemplars."""
    return np.asarray(np.log1p(mean_memberships / SUPPORT_FLOOR))


@dataclass(frozen=True)
class Ranker:
    """`pool` scores graph neighbours and exemplars; `lexicon` and `hybrid` rank the candidates.

    `lexicon` applies without an encoder. `words` are the SemDis words that it was fitted on,
    such as "ferme.n".
    """

    model: str
    words: list[str]
    pool: dict[str, float]
    lexicon: dict[str, float]
    hybrid: dict[str, float]

    @classmethod
    def load_for_model(cls, model: str) -> "Ranker":
        """Load the weights fitted for `model`, with the default value for any missing one."""
        default_ranker, path = load_default_ranker(), get_user_ranker_path(model)
        if not path.is_file():
            return default_ranker
        try:
            user_ranker = cls(**json.loads(path.read_bytes()))
            groups = (
                getattr(default_ranker, name) | getattr(user_ranker, name)
                for name in _WEIGHT_GROUPS
            )
            return cls(user_ranker.model, user_ranker.words, *groups)
        except (OSError, ValueError, TypeError) as error:
            raise MotjusteError(
                "{file} is damaged. Delete it, or run `motjuste train ranker` again.", file=path
            ) from error

    def write_json(self, path: Path) -> None:
        """Write the weights to `path` atomically, creating its directory."""
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, json.dumps(vars(self), indent=1, ensure_ascii=False).encode())


@cache
def load_default_ranker() -> Ranker:
    """Load the shipped weights."""
    return Ranker(**json.loads(DEFAULT_RANKER_PATH.read_bytes()))


def get_user_ranker_path(model: str) -> Path:
    """Return the path of the weights that the user fitted for `model`."""
    return (
        get_data_directory() / "rankers" / f"{hashlib.sha256(model.encode()).hexdigest()[:16]}.json"
    )


def load_training_words(model: str) -> frozenset[str]:
    """Return the SemDis words that the ranker of `model` was fitted on."""
    return frozenset(Ranker.load_for_model(model).words)
