"""Look up the words of a reviewed text by offset or by form."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from motjuste.review.forms import OccurrenceFinder
from motjuste.review.word import ReviewWord
from motjuste.text.edits import Span, has_overlap
from motjuste.text.words import find_word_at


class ReviewWordIndex:
    """The words under review, in text order.

    Lookups also create words for the rest of the text, except in the `protected` spans.
    """

    def __init__(self, text: str, words: Iterable[ReviewWord], protected: Sequence[Span]) -> None:
        self._text, self._protected_spans = text, protected
        self._occurrence_finder = OccurrenceFinder(text)
        self._words: list[ReviewWord] = []
        self._start_offsets: list[int] = []
        self._unreviewed_cache: dict[str, list[ReviewWord]] = {}
        self.add_words(list(words))

    def __iter__(self) -> Iterator[ReviewWord]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)

    def add_words(self, words: list[ReviewWord]) -> None:
        """Put `words` under review."""
        if words:
            # Build a new list, because another thread may be iterating over the old one to save the
            # edition.
            self._words = sorted(self._words + words, key=attrgetter("start"))
            self._start_offsets = sorted(self._start_offsets + [word.start for word in words])
            self._unreviewed_cache = {}

    def find_overlapping(self, start: int, end: int) -> list[ReviewWord]:
        """Return the words under review that overlap text[start:end]."""
        first_index = bisect_left(self._start_offsets, start)
        if first_index and self._words[first_index - 1].end > start:
            first_index -= 1
        return self._words[first_index : bisect_left(self._start_offsets, end, first_index)]

    def is_protected(self, offset: int) -> bool:
        """Return whether the markup excludes `offset` from normalisation."""
        return has_overlap(self._protected_spans, offset, offset + 1)

    def find_word_at(self, offset: int) -> ReviewWord | None:
        """Return the editable word at `offset`, even if it is not under review."""
        words = self.find_overlapping(offset, offset + 1)
        if not words and (span := find_word_at(self._text, offset)):
            words = self.find_overlapping(*span) or self._create_unreviewed_words([span])
        return words[0] if words else None

    def find_adjacent_word(self, offset: int, step: int) -> ReviewWord | None:
        """Return the first editable word from `offset` or, if `step` is -1, the last before it."""
        positions = range(offset, len(self._text)) if step > 0 else range(offset - 1, -1, -1)
        for position in positions:
            if self._text[position].isspace() or self.is_protected(position):
                continue
            word = self.find_word_at(position)
            if word and (word.start >= offset if step > 0 else word.end <= offset):
                return word
        return None

    def find_next_occurrence(self, form: str, offset: int) -> ReviewWord | None:
        """Return the first occurrence of `form` from `offset`, wrapping around."""
        spans = (
            span
            for start in (offset, 0)
            for span in self._occurrence_finder.find_spans(form, start)
        )
        return next(filter(None, (self.find_word_at(start) for start, _ in spans)), None)

    def find_unreviewed(self, form: str) -> list[ReviewWord]:
        """Return the occurrences of `form` that are not under review; the last result is cached."""
        if form not in self._unreviewed_cache:
            self._unreviewed_cache = {
                form: self._create_unreviewed_words(self._occurrence_finder.find_spans(form))
            }
        return self._unreviewed_cache[form]

    def _create_unreviewed_words(self, spans: Iterable[tuple[int, int]]) -> list[ReviewWord]:
        """Create a word for each span that is neither under review nor protected.

        `spans` is in text order and may be long, so each search resumes from the previous one.
        """
        words, preceding_count = [], 0
        for start, end in spans:
            preceding_count = bisect_left(self._start_offsets, end, preceding_count)
            overlaps_reviewed_word = (
                preceding_count and self._words[preceding_count - 1].end > start
            )
            if not overlaps_reviewed_word and not (
                self._protected_spans and has_overlap(self._protected_spans, start, end)
            ):
                words.append(ReviewWord.from_span(self._text, start, end))
        return words
