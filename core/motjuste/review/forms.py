"""Find the occurrences of a word form, and adapt a chosen spelling to each of them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from motjuste.normalisation.keys import (
    WORD_BREAK,
    WORD_BREAK_PATTERN,
    remove_word_breaks,
    restore_formatting,
    strip_formatting,
    to_lookup_key,
)
from motjuste.text.letters import APOSTROPHES

_LETTER = r"[\w\u0300-\u036f]"
_WORD_INTERNAL_BREAK = re.compile(rf"(?<={_LETTER})(?:{WORD_BREAK_PATTERN})")


@lru_cache(maxsize=20_000)
def get_form_key(original: str) -> str:
    """Return a key shared by words that differ only in case and typography."""
    return " ".join(to_lookup_key(original).split())


def restore_line_breaks(original: str, spelling: str) -> str:
    """Insert the line breaks of `original` into a `spelling` that was typed on one line."""
    if WORD_BREAK.search(original) and not WORD_BREAK.search(spelling):
        return restore_formatting(original, spelling)
    missing_break_count = original.count("\n") - spelling.count("\n")
    return spelling.replace(" ", "\n", max(0, missing_break_count))


def transfer_spelling(decided_original: str, spelling: str, original: str) -> str:
    """Apply the `spelling` chosen for `decided_original` to another occurrence, `original`.

    The result has the capitals and line breaks of `original`.
    """
    if spelling == decided_original:
        return original
    return restore_line_breaks(
        original,
        restore_formatting(
            original, strip_formatting(decided_original, remove_word_breaks(spelling))
        ),
    )


class OccurrenceFinder:
    """Search a text for a word form, including where the normaliser proposed no change."""

    def __init__(self, text: str) -> None:
        self._folded_text = _fold_for_search(text)
        self._continuation_offsets = {match.end() for match in _WORD_INTERNAL_BREAK.finditer(text)}

    def find_spans(self, original: str, start: int = 0) -> Iterator[tuple[int, int]]:
        """Yield the span of each whole-word occurrence of `original` from the offset `start`."""
        if not (word_pattern := re.escape(_fold_for_search(remove_word_breaks(original)))):
            return
        end_pattern = (
            rf"(?!{_LETTER}|(?:{WORD_BREAK_PATTERN}){_LETTER})"
            if original[-1] not in APOSTROPHES
            else ""
        )
        # A pattern that starts with a literal lets the search skip ahead instead of testing every
        # offset.
        for match in re.compile(
            rf"{word_pattern}(?<!{_LETTER}{word_pattern}){end_pattern}"
        ).finditer(self._folded_text, start):
            if match.start() not in self._continuation_offsets:
                yield match.span()


def _fold_for_search(text: str) -> str:
    """Return `text` in lower case, with plain s and apostrophes, and of the same length."""
    text = text.replace("İ", "I").lower().replace("ſ", "s")
    for apostrophe in APOSTROPHES:
        text = text.replace(apostrophe, "'")
    return text
