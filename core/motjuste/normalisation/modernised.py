"""An Early Modern text in modern spelling, with offset mapping in both directions."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate

from motjuste.normalisation.keys import BREAK_OR_BRACKET, align_letters, modernise_glyphs
from motjuste.normalisation.normaliser import Normaliser
from motjuste.normalisation.tokenisation import tokenise_paragraphs
from motjuste.text.edits import (
    Edit,
    Span,
    apply_edits,
    apply_edits_within,
    group_overlapping,
    has_overlap,
)

_HYPHEN_BETWEEN_LINES = re.compile(r"(?<=[^\W\d])[-\u2010][ \t]*[\n\u2028][ \t]*(?=[^\W\d])")


def _create_identity_edits(text: str, edits: list[Edit], normaliser: Normaliser) -> list[Edit]:
    """Return an edit for each word with a break or brackets that `edits` do not overlap.

    It changes nothing, except that the hyphen of a compound loses its line break: "peut-⏎être".
    """
    edited_spans = sorted(Span(edit.start, edit.end) for edit in edits)
    identity_edits = []
    for paragraph in tokenise_paragraphs(text, normaliser.get_predictor("modernised").is_word):
        for start, word in paragraph.iter_tokens_with_offsets():
            gap = _HYPHEN_BETWEEN_LINES.match(text, start + len(word.text))
            if gap and not has_overlap(edited_spans, *gap.span()):
                identity_edits.append(Edit(*gap.span(), "-"))
            if len(word.text) > 1 and BREAK_OR_BRACKET.search(word.text):
                end = start + len(word.text)
                if not has_overlap(edited_spans, start, end):
                    identity_edits.append(Edit(start, end, word.text))
    return identity_edits


class ModernisedText:
    """A modernised `text`, with no line break or bracket inside a word.

    `reviewed_edits` override the normaliser's edits, and may cover only part of a word.
    """

    def __init__(
        self,
        text: str,
        reviewed_edits: Sequence[Edit] = (),
        *,
        normaliser: Normaliser,
        corrections: Mapping[str, str] | None = None,
    ) -> None:
        self._original_text = text
        word_edits = [
            change.edit for change in normaliser.normalise_text(text, corrections=corrections)
        ]
        if BREAK_OR_BRACKET.search(text):
            word_edits += _create_identity_edits(text, word_edits, normaliser)
        edits = [
            Edit(*span, apply_edits_within(text, span, (reviewed_edits[i] for i in indices)))
            if indices
            else word_edits[word_indices[0]]
            for span, indices, word_indices in group_overlapping(reviewed_edits, word_edits)
        ]
        self._edits = sorted(Edit(e.start, e.end, BREAK_OR_BRACKET.sub("", e.text)) for e in edits)
        self._original_starts = [edit.start for edit in self._edits]
        self.text = apply_edits(text, self._edits)
        shifts = accumulate((len(e.text) - (e.end - e.start) for e in self._edits), initial=0)
        self._modern_starts = [
            original_start + shift
            for original_start, shift in zip(self._original_starts, shifts, strict=False)
        ]

    def _compute_aligned_offsets(self, edit: Edit) -> list[int]:
        """Return the offset in `edit.text` of each character boundary of the replaced span."""
        old = "".join(
            modernise_glyphs(letter).lower()[0]
            for letter in self._original_text[edit.start : edit.end]
        )
        new = "".join(letter.lower()[0] for letter in edit.text)
        return list(accumulate(map(len, align_letters(old, new)), initial=0))

    def to_modern_offset(self, offset: int) -> int:
        """Map an `offset` in the original text to the modernised text."""
        index = bisect_right(self._original_starts, offset) - 1
        if index < 0:
            return offset
        edit, start = self._edits[index], self._modern_starts[index]
        if offset >= edit.end:
            return start + len(edit.text) + offset - edit.end
        return (
            start
            if offset == edit.start
            else start + self._compute_aligned_offsets(edit)[offset - edit.start]
        )

    def to_original_offset(self, offset: int) -> int:
        """Map an `offset` in the modernised text to the original text."""
        index = bisect_right(self._modern_starts, offset) - 1
        if index < 0:
            return offset
        edit, relative_offset = self._edits[index], offset - self._modern_starts[index]
        if relative_offset >= len(edit.text):
            return edit.end + relative_offset - len(edit.text)
        if relative_offset == 0:
            return edit.start
        return edit.start + bisect_right(self._compute_aligned_offsets(edit), relative_offset) - 1
