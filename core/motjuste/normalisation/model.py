"""The trained model of one normalisation level, and its file format."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from motjuste.errors import MotjusteError
from motjuste.normalisation.mlp import MultilayerPerceptron
from motjuste_resources import RESOURCE_DIRECTORY

SHIPPED_MODEL_DIRECTORY = RESOURCE_DIRECTORY / "spelling"
LEVELS = ("regularised", "modernised")
SpellingCounts = dict[str, dict[str, list[int]]]
_QUANTISATION_SCALE = 32
_NETWORK_NAMES = ("letters", "words", "gaps")


def _to_columns(table: Mapping[str, object]) -> tuple[list[str], list[object]]:
    """Return sorted keys and their values: two JSON lists load twice as fast as an object."""
    keys = sorted(table)
    return keys, [table[key] for key in keys]


@dataclass
class CorpusStatistics:
    """Counts from the training texts. Model files depend on the order of the fields.

    `spelling_counts` maps a key to its spellings, each with [hand-edited count, inferred count].
    `counts` covers normalised words, word classes, bigrams of either ("de la", "dit-il") and gap
    outcomes ("long-temps>"). `grammar_by_word` caches `get_grammar_code` for these words.
    """

    spelling_counts: SpellingCounts
    counts: dict[str, int]
    grammar_by_word: dict[str, str]
    token_count: int


@dataclass
class NormaliserModel:
    """The statistics and the three networks of one level.

    `letters` scores the `outcomes` of each character, `words` ranks spellings, and `gaps` ranks
    word boundaries. `proposals` caches the rewrites of the keys seen in training.
    """

    level: str
    statistics: CorpusStatistics
    proposals: dict[str, dict[str, float]]
    outcomes: list[str]
    letters: MultilayerPerceptron
    words: MultilayerPerceptron
    gaps: MultilayerPerceptron

    def to_bytes(self) -> bytes:
        """Serialise the model as a compressed .npz file."""
        spelling_counts, counts, grammar_by_word, token_count = vars(self.statistics).values()
        columns = map(_to_columns, (spelling_counts, counts, grammar_by_word, self.proposals))
        tables = json.dumps(
            [*columns, token_count, self.outcomes],
            ensure_ascii=False,
            separators=(",", ":"),
            sort_keys=True,
        )
        arrays = {
            f"{name}.{field}": array.astype(np.float16)
            for name in _NETWORK_NAMES
            for field, array in getattr(self, name)._asdict().items()
        }
        for name in _NETWORK_NAMES:
            # Quantised embeddings are as accurate, and compress to a third of the size.
            embeddings = arrays[f"{name}.embeddings"]
            embeddings[:] = np.round(embeddings * _QUANTISATION_SCALE) / _QUANTISATION_SCALE + 0
        file = io.BytesIO()
        np.savez_compressed(file, tables=np.frombuffer(tables.encode(), np.uint8), **arrays)
        return file.getvalue()

    @classmethod
    def from_directory(cls, directory: Path, level: str) -> "NormaliserModel":
        """Load the model of `level` from `directory`; raise `MotjusteError` if it is invalid."""
        path = get_model_path(directory, level)
        try:
            with np.load(path) as arrays:
                *columns, token_count, outcomes = json.loads(arrays["tables"].tobytes())
                networks = [
                    MultilayerPerceptron(
                        *(
                            arrays[f"{name}.{field}"].astype(np.float32)
                            for field in MultilayerPerceptron._fields
                        )
                    )
                    for name in _NETWORK_NAMES
                ]
            # dict(zip(…)) would hold the GIL, and block the other threads for 0.2 s.
            spelling_counts, counts, grammar_by_word, proposals = (
                {key: value for key, value in zip(*column_pair, strict=True)}  # noqa: C416
                for column_pair in columns
            )
            statistics = CorpusStatistics(spelling_counts, counts, grammar_by_word, token_count)
            return cls(level, statistics, proposals, outcomes, *networks)
        except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise MotjusteError(
                "{path} is damaged or is not a normaliser: train it again.", path=path
            ) from error


def get_model_path(directory: Path, level: str) -> Path:
    """Return the path of the model file of `level` in `directory`."""
    return directory / f"{level}.npz"
