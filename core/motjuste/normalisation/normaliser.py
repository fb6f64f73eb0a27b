"""Normalise Early Modern spelling to the regularised or modernised level, as a list of changes."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from motjuste.errors import MotjusteError, check_choice
from motjuste.lexicon.forms import Forms
from motjuste.normalisation.changes import Change, generate_changes
from motjuste.normalisation.corrections import CorrectionMatcher
from motjuste.normalisation.model import (
    LEVELS,
    SHIPPED_MODEL_DIRECTORY,
    NormaliserModel,
    get_model_path,
)
from motjuste.normalisation.period import detect_period, has_only_modern_words
from motjuste.normalisation.predictor import SpellingPredictor
from motjuste.normalisation.tokenisation import TokenisedParagraph, tokenise_paragraphs
from motjuste.runtime import pause_garbage_collection

__all__ = ["LEVELS", "Change", "Normaliser"]

_BATCH_TOKEN_COUNT = 12_000
_MIN_PERIOD_DETECTION_LENGTH = 2_000
# Current words that differ by an accent. Changes to these alone do not show that a text is old.
_HOMOPHONES = {"a", "à", "ou", "où", "la", "là", "des", "dès", "du", "dû", "sur", "sûr"}


def _split_into_batches(
    paragraphs: Iterable[TokenisedParagraph],
) -> Iterator[list[TokenisedParagraph]]:
    batch: list[TokenisedParagraph] = []
    token_count = 0
    for paragraph in paragraphs:
        batch.append(paragraph)
        token_count += len(paragraph.tokens) + 1
        if token_count > _BATCH_TOKEN_COUNT:
            yield batch
            batch, token_count = [], 0
    yield batch


def _changes_only_modern_homophones(text: str, proposed: Iterable[Change]) -> bool:
    """Return whether `text` has no old spelling, and `proposed` changes homophones alone."""
    sources = {text[change.edit.start : change.edit.end].lower() for change in proposed}
    return bool(sources) and sources <= _HOMOPHONES and has_only_modern_words(text)


class Normaliser:
    """Normalise texts, loading each level's model on first use.

    `model_directory` is the output of `motjuste train normaliser`. For a level that it lacks, the
    shipped model is used.
    """

    def __init__(self, forms: Forms, model_directory: Path | None = None) -> None:
        self.forms = forms
        self._model_directory = model_directory or SHIPPED_MODEL_DIRECTORY
        self._predictors: dict[str, SpellingPredictor] = {}
        if not any(get_model_path(self._model_directory, level).is_file() for level in LEVELS):
            raise MotjusteError(
                "{folder} holds no normaliser: make one with `motjuste train normaliser`.",
                folder=self._model_directory,
            )

    def get_predictor(self, level: str) -> SpellingPredictor:
        """Return the predictor of `level`, loading its model if necessary."""
        check_choice("level", level, LEVELS)
        if level not in self._predictors:
            model_directory = (
                self._model_directory
                if get_model_path(self._model_directory, level).is_file()
                else SHIPPED_MODEL_DIRECTORY
            )
            with pause_garbage_collection():
                self._predictors[level] = SpellingPredictor(
                    self.forms, NormaliserModel.from_directory(model_directory, level)
                )
        return self._predictors[level]

    @pause_garbage_collection()
    def normalise_text(
        self, text: str, level: str = "modernised", corrections: Mapping[str, str] | None = None
    ) -> list[Change]:
        """Return the changes to `text`, in text order.

        `corrections` maps a form to its spelling, or to itself to protect it.
        """
        is_long = len(text) > _MIN_PERIOD_DETECTION_LENGTH
        text_period = detect_period(text) if is_long else None
        predictor = self.get_predictor(level)
        matcher = CorrectionMatcher.from_mapping(corrections) if corrections else None
        corrected: list[Change] = []
        proposed: list[Change] = []
        for batch in _split_into_batches(tokenise_paragraphs(text, predictor.is_word)):
            for predictions in predictor.predict_paragraphs(batch, text_period):
                if matcher:
                    corrected += matcher.apply_corrections(text, predictions)
                proposed += generate_changes(text, predictions)
        if not is_long and _changes_only_modern_homophones(text, proposed):
            return corrected
        return sorted(corrected + proposed, key=lambda change: change.edit.start)
