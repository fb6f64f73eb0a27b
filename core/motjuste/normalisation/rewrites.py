"""Propose spellings by character-level beam search, including for keys unseen in training."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice, pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from motjuste.lexicon.forms import Forms
from motjuste.normalisation.keys import ALPHABET, split_spelling, to_skeleton
from motjuste.normalisation.mlp import Int32Array, MultilayerPerceptron
from motjuste.normalisation.similarity_index import find_similar_words

CHARACTER_WINDOW_RADIUS = 5
SYMBOL_COUNT = len(ALPHABET) + 1
COPY_SYMBOL = "="
MIN_REWRITE_SCORE = -14.0
_MIN_CHARACTER_SCORE = -9.0
_SYMBOL_CODES = str.maketrans({symbol: index for index, symbol in enumerate(" " + ALPHABET)})
_BEAM_WIDTH = 8
_CLOSE_SCORE_MARGIN = 6.5
_FIRST_PASS_SCORE_MARGIN = 7.2
_MAX_LEXICON_REWRITE_COUNT = 4
# Regularised words keep their old spelling, and are rarely in the lexicon.
_MAX_UNCONSTRAINED_REWRITE_COUNTS = {"regularised": 3, "modernised": 1}
_BATCH_KEY_COUNT = 1_000
_MAX_CACHED_PREFIX_COUNT = 50_000

ScoredStrings = list[tuple[float, str]]


def encode_character_windows(keys: Sequence[str]) -> Int32Array:
    """Return one row per character of `keys`: position-specific ids of it and its neighbours."""
    padding = " " * CHARACTER_WINDOW_RADIUS
    text = (padding + padding.join(keys) + padding).translate(_SYMBOL_CODES)
    view = sliding_window_view(
        np.frombuffer(text.encode("latin-1"), np.uint8), 2 * CHARACTER_WINDOW_RADIUS + 1
    )
    feature_ids = view[view[:, CHARACTER_WINDOW_RADIUS] > 0] + SYMBOL_COUNT * np.arange(
        2 * CHARACTER_WINDOW_RADIUS + 1
    )
    return feature_ids.astype(np.int32)


def _run_beam_search(
    steps: list[ScoredStrings],
    width: int,
    accepts_prefix: Callable[[str], bool],
    min_score: float = MIN_REWRITE_SCORE,
) -> ScoredStrings:
    """Return up to `width` rewrites above `min_score`. Each step is sorted best first."""
    beam = [(0.0, "")]
    # A path is pruned once the best remaining steps could not keep it above `min_score`.
    min_score -= sum([step[0][0] for step in steps])
    for step in steps:
        min_score += step[0][0]
        extended_paths = []
        for score, text in beam:
            for piece_score, piece in step:
                if score + piece_score <= min_score:
                    break
                extended_paths.append((score + piece_score, text + piece))
        extended_paths.sort(reverse=True)
        beam = []
        for path in extended_paths:
            if accepts_prefix(path[1]):
                beam.append(path)
                if len(beam) == width:
                    break
        if not beam:
            break
    return beam


def _score_similar_words(
    key: str, steps: list[ScoredStrings], proposed_spellings: set[str]
) -> ScoredStrings:
    """Score the similar words of `key` not yet proposed: names, or words beyond the beam."""
    similar_words = [word for word in find_similar_words(key) if word not in proposed_spellings]
    if not similar_words:
        return []
    prefixes = {word[:end] for word in similar_words for end in range(len(word) + 1)}
    paths = [
        path
        for path in _run_beam_search(steps, _BEAM_WIDTH, prefixes.__contains__)
        if path[1] in similar_words
    ]
    for word in similar_words:
        old, new = to_skeleton(key), to_skeleton(word)
        paths.append((MIN_REWRITE_SCORE + 2 * (old == new) + (old[-2:] == new[-2:]), word))
    return paths


def _merge_forced_steps(character_steps: list[ScoredStrings]) -> list[ScoredStrings]:
    """Merge each step that has a single outcome into the previous step."""
    steps = character_steps[:1]
    forced_text = ""
    for step in [*character_steps[1:], []]:
        if len(step) == 1:
            forced_text += step[0][1]
            continue
        if forced_text:
            steps[-1] = [(piece_score, piece + forced_text) for piece_score, piece in steps[-1]]
            forced_text = ""
        steps.append(step)
    return steps[:-1]


class CharacterRewriter:
    """Rewrite keys character by character with a network and a beam search.

    `outcomes` labels the network's outputs: the replacement of a character, where "=" copies it.
    """

    def __init__(
        self, network: MultilayerPerceptron, outcomes: list[str], level: str, forms: Forms
    ) -> None:
        self.network, self.outcomes, self._level, self._forms = network, outcomes, level, forms
        self._pieces = np.array(
            [
                [outcome.replace(COPY_SYMBOL, letter) for outcome in outcomes]
                for letter in " " + ALPHABET
            ],
            object,
        )
        self._is_valid_prefix = cache(self._check_prefix)

    def _check_prefix(self, text: str) -> bool:
        if text.isalpha():
            return self._forms.has_prefix(text)
        *complete_words, last_word = split_spelling(text) or [""]
        return all(map(self._forms.__contains__, complete_words)) and self._forms.has_prefix(
            last_word
        )

    def _score_characters(self, keys: Sequence[str]) -> list[ScoredStrings]:
        feature_ids = encode_character_windows(keys)
        scores = self.network(feature_ids, np.ones((len(feature_ids), 1), np.float32))
        scores -= scores.max(axis=1, keepdims=True)
        scores -= np.log(np.exp(scores).sum(axis=1, keepdims=True))
        rows, columns = np.nonzero(scores > _MIN_CHARACTER_SCORE)
        # Row by row, the likeliest first.
        columns = columns[np.argsort(-_MIN_CHARACTER_SCORE * rows - scores[rows, columns])]
        pieces = self._pieces[feature_ids[rows, CHARACTER_WINDOW_RADIUS] % SYMBOL_COUNT, columns]
        choices = list(zip(scores[rows, columns].tolist(), pieces.tolist(), strict=True))
        ends = np.bincount(rows).cumsum().tolist()
        return [choices[start:end] for start, end in pairwise([0, *ends])]

    def propose_rewrites(self, keys: Sequence[str]) -> dict[str, dict[str, float]]:
        """Return each key's most likely rewrites, in the lexicon or not, with log-probabilities."""
        if self._is_valid_prefix.cache_info().currsize > _MAX_CACHED_PREFIX_COUNT:
            self._is_valid_prefix.cache_clear()
        proposals = {}
        for start in range(0, len(keys), _BATCH_KEY_COUNT):
            batch = keys[start : start + _BATCH_KEY_COUNT]
            character_steps = iter(self._score_characters(batch))
            for key in batch:
                steps = _merge_forced_steps(list(islice(character_steps, len(key))))
                proposals[key] = self._select_best_rewrites(key, steps)
        return proposals

    def _search_lexicon(self, steps: list[ScoredStrings], min_score: float) -> ScoredStrings:
        paths = _run_beam_search(steps, _BEAM_WIDTH, self._is_valid_prefix, min_score)
        return [
            path for path in paths if all(map(self._forms.__contains__, split_spelling(path[1])))
        ]

    def _select_best_rewrites(self, key: str, steps: list[ScoredStrings]) -> dict[str, float]:
        width = _MAX_UNCONSTRAINED_REWRITE_COUNTS[self._level]
        unconstrained_paths = _run_beam_search(
            [step[:width] for step in steps], width, lambda _: True
        )
        best_score, best_text = (
            unconstrained_paths[0] if unconstrained_paths else (MIN_REWRITE_SCORE, "")
        )
        if self._forms.get_zipf(best_text):
            # If the best rewrite is a word, only search for words with a close score.
            lexicon_paths = self._search_lexicon(steps, best_score - _CLOSE_SCORE_MARGIN)
        else:
            # Low-scoring words take most of the search time, and matter only if no other is found.
            lexicon_paths = self._search_lexicon(
                steps, max(best_score - _FIRST_PASS_SCORE_MARGIN, MIN_REWRITE_SCORE)
            )
            close_words = [
                text
                for score, text in lexicon_paths
                if score > best_score - _CLOSE_SCORE_MARGIN and text.isalpha()
            ]
            if not close_words or (key in self._forms and key not in close_words):
                lexicon_paths = self._search_lexicon(steps, MIN_REWRITE_SCORE)
        paths = lexicon_paths[:_MAX_LEXICON_REWRITE_COUNT] + unconstrained_paths
        if self._level == "modernised":
            paths += _score_similar_words(key, steps, {text for _, text in paths})
        return {text: round(score, 1) for score, text in sorted(paths) if text[:1].isalpha()}
