"""Score the normaliser on parallel lines."""

import re
import time
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from motjuste.evaluation.error_recall import compute_error_recall
from motjuste.evaluation.pairs import LinePair
from motjuste.normalisation.changes import Change
from motjuste.normalisation.normaliser import Normaliser
from motjuste.text.edits import Edit, apply_edits
from motjuste.text.letters import APOSTROPHES

_TOKEN_PATTERN = re.compile(r"[\w\u0300-\u036f]+|\S")
_STRAIGHT_APOSTROPHE_TABLE = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))
_BATCH_LINE_COUNT = 200
_MAX_MISTAKE_COUNT = 20


class NormalisationMistake(NamedTuple):
    """A wrong output, its expected form, and the number of `times` that it occurred."""

    produced: str
    expected: str
    times: int


@dataclass(frozen=True, slots=True)
class NormalisationReport:
    """The normaliser's scores on a set of lines. The field names are keys of `--json`.

    `accuracy` is a percentage of tokens, and `unchanged` is the accuracy of the unmodified input.
    `errors_in_doubt` is the percentage of wrong words that are among the 5% least confident.
    """

    level: str
    lines: int
    words: int
    accuracy: float
    unchanged: float
    errors_in_doubt: float
    words_per_second: int
    mistakes: tuple[NormalisationMistake, ...]


def _tokenise_line(line: str) -> list[re.Match[str]]:
    """Tokenise `line` without a final ¬, which some corpora add to the normalised side only."""
    return list(
        _TOKEN_PATTERN.finditer(
            line.rstrip().removesuffix("¬").translate(_STRAIGHT_APOSTROPHE_TABLE)
        )
    )


def _compute_character_confidences(output: str, changes: Sequence[Change]) -> list[float]:
    """Return the confidence of each character of `output`: 1 outside `changes`."""
    confidences = [1.0] * len(output)
    offset_shift = 0
    for change in changes:
        start, length = change.edit.start + offset_shift, len(change.edit.text)
        confidences[start : start + length] = [change.confidence] * length
        offset_shift += length - (change.edit.end - change.edit.start)
    return confidences


class _AccuracyAccumulator:
    """Accumulate token matches, word confidences and mistakes over lines."""

    def __init__(self) -> None:
        self.matched_count = self.expected_count = self.produced_count = 0
        self.word_predictions: list[tuple[float, bool]] = []
        self.mistake_counts: Counter[tuple[str, str]] = Counter()

    def add_line(self, pair: LinePair, changes: Sequence[Change]) -> None:
        output = apply_edits(pair.original, (change.edit for change in changes))
        confidences, output_tokens = (
            _compute_character_confidences(output, changes),
            _tokenise_line(output),
        )
        expected, produced = (
            [unicodedata.normalize("NFC", token[0]) for token in tokens]
            for tokens in (_tokenise_line(pair.normalised), output_tokens)
        )
        self.expected_count += len(expected)
        self.produced_count += len(produced)
        for (
            operation,
            expected_start,
            expected_end,
            produced_start,
            produced_end,
        ) in SequenceMatcher(None, expected, produced, False).get_opcodes():
            is_wrong = operation != "equal"
            words = (
                token
                for token in output_tokens[produced_start:produced_end]
                if token[0][0].isalpha()
            )
            self.word_predictions += ((confidences[word.start()], is_wrong) for word in words)
            if is_wrong:
                self.mistake_counts[
                    " ".join(produced[produced_start:produced_end]),
                    " ".join(expected[expected_start:expected_end]),
                ] += 1
            else:
                self.matched_count += expected_end - expected_start

    def compute_accuracy(self) -> float:
        recall_plus_precision = self.matched_count / max(
            self.expected_count, 1
        ) + self.matched_count / max(self.produced_count, 1)
        return round(50 * recall_plus_precision, 2)


def _group_changes_by_line(pairs: Sequence[LinePair], changes: list[Change]) -> list[list[Change]]:
    """Split the `changes` of lines joined by blank lines, with offsets relative to each line."""
    line_offsets = list(accumulate((len(pair.original) + 2 for pair in pairs), initial=0))
    changes_by_line: list[list[Change]] = [[] for _ in pairs]
    for change in changes:
        edit = change.edit
        line_index = bisect_right(line_offsets, edit.start) - 1
        relative_edit = Edit(
            edit.start - line_offsets[line_index], edit.end - line_offsets[line_index], edit.text
        )
        changes_by_line[line_index].append(replace(change, edit=relative_edit))
    return changes_by_line


def evaluate_normaliser(
    pairs: Sequence[LinePair],
    normaliser: Normaliser,
    level: str = "modernised",
    progress: Callable[[int, int], object] = lambda line_count, total_count: None,
) -> NormalisationReport:
    """Compute symmetric word accuracy (Bawden et al. 2022), with each line as a paragraph.

    `progress` receives the completed and total line counts.
    """
    normaliser.get_predictor(level)
    progress(0, len(pairs))
    accumulator, baseline = _AccuracyAccumulator(), _AccuracyAccumulator()
    seconds = 0.0
    for start in range(0, len(pairs), _BATCH_LINE_COUNT):
        batch = pairs[start : start + _BATCH_LINE_COUNT]
        start_time = time.perf_counter()
        batch_changes = normaliser.normalise_text(
            "\n\n".join(pair.original for pair in batch), level
        )
        seconds += time.perf_counter() - start_time
        for pair, changes in zip(batch, _group_changes_by_line(batch, batch_changes), strict=True):
            accumulator.add_line(pair, changes)
            baseline.add_line(pair, ())
        progress(start + len(batch), len(pairs))
    word_count = sum(len(pair.original.split()) for pair in pairs)
    return NormalisationReport(
        level,
        len(pairs),
        word_count,
        accumulator.compute_accuracy(),
        baseline.compute_accuracy(),
        compute_error_recall(accumulator.word_predictions),
        round(word_count / seconds) if seconds else 0,
        tuple(
            NormalisationMistake(*key, count)
            for key, count in accumulator.mistake_counts.most_common(_MAX_MISTAKE_COUNT)
        ),
    )
