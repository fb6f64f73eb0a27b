"""Infer which note calls an edit deleted.

A call has no character in the text, so it is deleted with the words around it. Where the edit is
ambiguous, the call is preserved.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from rapidfuzz.fuzz import partial_ratio

from motjuste.documents.document import BOUNDARY
from motjuste.documents.word_diff import SENTENCE_END
from motjuste.text.diff import LETTER_PATTERN
from motjuste.text.edits import Edit, Span

_WORD = re.compile(f"{LETTER_PATTERN}+")
_MAX_SENTENCE_LENGTH = 2000
_CONTEXT_LENGTH = 40
_MIN_MOVED_SIMILARITY = 85
# A diff matches short words of a deleted sentence with those typed next to it.
_MAX_SURVIVING_FRACTION = 0.25


class NoteDeletionDetector:
    """Classify note calls as preserved or deleted.

    `edits` are whole-word edits, in text order, that turn `old_text` into `new_text`.
    """

    def __init__(self, old_text: str, new_text: str, edits: Sequence[Edit]) -> None:
        self._old_text, self._new_text, self._edits = old_text, new_text, edits
        self._inserted_text = "\n".join(edit.text for edit in edits if edit.text)

    def is_call_deleted(self, offset: int) -> bool:
        """Return whether the call at `offset` in the old text is deleted."""
        paragraph = self._find_paragraph(offset)
        if not self._find_edits(paragraph):
            return False
        words = [Span(*word.span()) for word in _WORD.finditer(self._old_text, *paragraph)]
        if not words:
            return any(edit.start < offset < edit.end for edit in self._find_edits(paragraph))
        anchor = next((word for word in reversed(words) if word.start < offset), words[0])
        if not (edits := self._find_edits(anchor)):
            return False
        sentence = self._find_sentence(anchor, paragraph)
        is_deleted = self._deletes_both_sides(edits[-1], offset) or self._is_deleted(sentence)
        return is_deleted and not self._is_moved(anchor, sentence)

    def _find_edits(self, span: Span) -> Sequence[Edit]:
        first = bisect_right(self._edits, span.start, key=lambda edit: edit.end)
        return self._edits[first : bisect_left(self._edits, span.end, key=lambda edit: edit.start)]

    def _find_paragraph(self, offset: int) -> Span:
        text = self._old_text
        start = max(0, offset - _MAX_SENTENCE_LENGTH)
        end = min(len(text), offset + _MAX_SENTENCE_LENGTH)
        for separator in ("\n", BOUNDARY):
            start = max(start, text.rfind(separator, start, offset) + 1)
            if (index := text.find(separator, offset, end)) >= 0:
                end = index
        return Span(start, end)

    def _find_sentence(self, word: Span, paragraph: Span) -> Span:
        """Return the sentence that contains `word`, without its final punctuation."""
        preceding = SENTENCE_END.finditer(self._old_text, paragraph.start, word.start)
        following = SENTENCE_END.search(self._old_text, word.end, paragraph.end)
        start = max((match.end() for match in preceding), default=paragraph.start)
        return Span(start, following.start() if following else paragraph.end)

    def _deletes_both_sides(self, edit: Edit, offset: int) -> bool:
        sides = self._old_text[edit.start : offset], self._old_text[offset : edit.end]
        return not _WORD.search(edit.text) and all(side.strip() for side in sides)

    def _is_deleted(self, sentence: Span) -> bool:
        """Return whether `sentence` was removed, as opposed to reworded or respelled."""
        text, length = self._old_text, sentence.end - sentence.start
        edits = self._find_edits(Span(sentence.start, sentence.end + 1))
        words = [Span(*word.span()) for word in _WORD.finditer(text, *sentence)]
        surviving_length = sum(
            word.end - word.start for word in words if not self._find_edits(word)
        )
        if surviving_length > _MAX_SURVIVING_FRACTION * length:
            return False
        removed = "".join(text[edit.start : edit.end] for edit in edits)
        inserted = "".join(edit.text for edit in edits)
        if not _WORD.search(inserted):
            return True
        removed_sentence_count = len(SENTENCE_END.findall(removed))
        has_fewer_sentences = removed_sentence_count > len(SENTENCE_END.findall(inserted))
        return has_fewer_sentences and len(removed) - len(inserted) >= length / 2

    def _is_moved(self, anchor: Span, sentence: Span) -> bool:
        """Return whether the text before the call is still somewhere in the new text."""
        start = max(sentence.start, anchor.end - _CONTEXT_LENGTH)
        context = self._old_text[start : anchor.end]
        if self._new_text.count(context) >= self._old_text.count(context):
            return True
        return len(self._inserted_text) >= len(context) and bool(
            partial_ratio(context, self._inserted_text, score_cutoff=_MIN_MOVED_SIMILARITY)
        )
