"""Sentences that are long and hard to follow, and the points at which they can be split."""

from collections.abc import Iterator

from motjuste.proofreading.findings import StyleFinding, StyleRule
from motjuste.proofreading.style.passages import Passage
from motjuste.proofreading.style.sentence_difficulty import compute_difficulty, starts_main_clause
from motjuste.text.edits import Edit

_MIN_WORD_COUNT, _MIN_DIFFICULTY = 40, 110
_MIN_PART_WORD_COUNT, _MAX_FIX_COUNT, _LABEL_TOKEN_COUNT = 10, 3, 7
_DEPTH_CHANGE_BY_TOKEN = {"(": 1, "«": 1, ")": -1, "»": -1}


def find_long_sentences(passage: Passage) -> Iterator[StyleFinding]:
    """Yield each long and difficult sentence, with fixes that split it, the most balanced first."""
    for sentence in passage.sentences:
        start, stop = sentence.start, sentence.stop
        if passage.word_indices[stop] - passage.word_indices[start] < _MIN_WORD_COUNT:
            continue
        difficulty = compute_difficulty(passage.words[start:stop])
        if difficulty >= _MIN_DIFFICULTY:
            yield StyleFinding(
                StyleRule.LONG_SENTENCE,
                passage.get_label(start, start + _LABEL_TOKEN_COUNT) + "…",
                passage.get_span(start, stop),
                passage.find_target(start, stop),
                _list_splits(passage, sentence),
                difficulty,
            )


def _list_splits(passage: Passage, sentence: range) -> tuple[Edit, ...]:
    """Return edits that put a full stop for a semicolon, or for the comma of ", mais il"."""
    words, word_indices = passage.words, passage.word_indices
    splits, depth = [], 0
    for index in sentence[1:-2]:
        depth = max(0, depth + _DEPTH_CHANGE_BY_TOKEN.get(words[index], 0))
        starts_clause = words[index] == ";" or (
            words[index] == "," and starts_main_clause(words, index + 1)
        )
        if not starts_clause or depth or not words[index + 1][0].isalpha():
            continue
        shorter_part_word_count = min(
            word_indices[index] - word_indices[sentence.start],
            word_indices[sentence.stop] - word_indices[index],
        )
        if (
            shorter_part_word_count >= _MIN_PART_WORD_COUNT
            and not (passage.get_gap(index - 1) + passage.get_gap(index)).strip()
        ):
            next_word, gap = passage.get_text(index + 1), passage.get_gap(index) or " "
            text = f"{passage.get_text(index - 1)}.{gap}{next_word[0].upper()}{next_word[1:]}"
            fix = Edit(*passage.get_span(index - 1, index + 2), text)
            splits.append((-shorter_part_word_count, fix))
    return tuple(fix for _, fix in sorted(splits)[:_MAX_FIX_COUNT])
