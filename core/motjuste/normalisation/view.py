"""Modernise the context of a span for the tagger and grammar, and map edits back."""

import re
from collections.abc import Iterable

from motjuste.normalisation.keys import WORD_BREAK
from motjuste.normalisation.modernised import ModernisedText
from motjuste.normalisation.normaliser import Normaliser
from motjuste.normalisation.spelling_profile import SpellingProfile
from motjuste.text.edits import Edit, Span
from motjuste.text.words import find_word_at, iter_token_spans

_CONTEXT_LENGTH = 500
_WORD_START = re.compile(r"(?<=\S\s)(?<![-¬]\n)\S")
_SYLLABLE_BOUNDARY = re.compile(
    r"(?i)(?<=\w[aeiouyéè])(?=[bcdfglmnprsſtv][aeiouyéèlr]\w)|(?<=\w\w)(?<=[lmnrsſ])(?=[bcdfgmnpqsſtv]\w\w)"
)


def _find_context_span(text: str, span: Span) -> Span:
    start, end = max(span.start - _CONTEXT_LENGTH, 0), span.end + _CONTEXT_LENGTH
    if start and (word := _WORD_START.search(text, start, span.start)):
        start = word.start()
    word = _WORD_START.search(text, end, end + _CONTEXT_LENGTH)
    return Span(start, word.start() if word else min(end + _CONTEXT_LENGTH, len(text)))


def _copy_line_break(original: str, word: str) -> str:
    """Break `word` at the nearest syllable boundary if `original` spans two lines."""
    line_break = WORD_BREAK.search(original)
    boundaries = (
        [boundary.start() for boundary in _SYLLABLE_BOUNDARY.finditer(word)] if line_break else []
    )
    if not line_break or not boundaries:
        return word
    boundary = min(boundaries, key=lambda boundary: abs(boundary - line_break.start()))
    return word[:boundary] + line_break[0] + word[boundary:]


class ModernView:
    """The modernised context of a span: `text`, and the `span` mapped into it."""

    def __init__(
        self, text: str, span: Span, normaliser: Normaliser, spelling_profile: SpellingProfile
    ) -> None:
        self._spelling_profile = spelling_profile
        self._offset, end = _find_context_span(text, span)
        self._original_text = text[self._offset : end]
        self._modernised = ModernisedText(self._original_text, normaliser=normaliser)
        self.text = self._modernised.text
        self.span = self._to_modern_span(span.start - self._offset, span.end - self._offset)

    def _to_modern_span(self, start: int, end: int) -> Span:
        selected = self._original_text[start:end]
        start, end = (
            self._modernised.to_modern_offset(start),
            self._modernised.to_modern_offset(end),
        )
        if start == end:
            return Span(start, end)
        # A selection of half a broken or joined word extends to the whole word.
        first, last = find_word_at(self.text, start), find_word_at(self.text, end - 1)
        if first and self.text[start - 1 : start + 1].isalpha():
            start = min(start, first.start)
        if last and self.text[end - 1 : end + 1].isalpha():
            end = max(end, last.end)
        if len(list(iter_token_spans(selected))) > 1:
            return Span(start, end)
        # If one token became several words ("lhomme", "tres-aise"), the last is the target.
        *_, (inner_start, inner_end) = [(0, end - start), *iter_token_spans(self.text[start:end])]
        return Span(start + inner_start, start + inner_end)

    def to_original_span(self, span: Span) -> Span:
        """Map a `span` of `text` to the whole original text."""
        start, end = map(self._modernised.to_original_offset, span)
        return Span(self._offset + start, self._offset + end)

    def to_original_edits(self, edits: Iterable[Edit]) -> tuple[Edit, ...]:
        """Convert `edits` of whole modern words to edits of the original text, in its spelling."""
        restored = []
        for edit in edits:
            start, end = (
                self._modernised.to_original_offset(edit.start),
                self._modernised.to_original_offset(edit.end),
            )
            original = self._original_text[start:end]
            replacement = _copy_line_break(
                original, self._spelling_profile.apply_spelling(edit.text)
            )
            if replacement != original and edit.text != self.text[edit.start : edit.end]:
                restored.append(Edit(self._offset + start, self._offset + end, replacement))
        return tuple(restored)
