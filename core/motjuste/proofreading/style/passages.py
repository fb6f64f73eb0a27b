"""Passages: runs of lines that no sentence crosses, as parallel arrays of tokens."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate, groupby, pairwise
from zlib import crc32

from motjuste.proofreading.lemmatiser import ContentLemma
from motjuste.proofreading.line_analyser import TextLines
from motjuste.proofreading.repetitions import LineAnalysis, is_word
from motjuste.tagging.sentences import find_sentence_breaks
from motjuste.text.edits import Span
from motjuste.text.letters import fold_word

MAX_CACHED_PASSAGE_COUNT = 100_000
# A shorter line without final punctuation is a heading or a verse, unless lower case follows.
_MIN_WRAPPED_LINE_LENGTH = 50
_FINAL_PUNCTUATION = tuple('.!?…:»”"')
_DIALOGUE_DASHES, _OPENING_QUOTES, _CLOSING_QUOTES = tuple("—–―-"), tuple("«“"), tuple("»”")
_SPEECH_MARKS = (*_DIALOGUE_DASHES, *_OPENING_QUOTES, '"')
_MAX_PARENTHESIS_LENGTH = 30
_MAX_VERSE_LENGTH, _MIN_OPEN_VERSE_COUNT = 65, 2
_fold_token = lru_cache(maxsize=200_000)(fold_word)


class Passage:
    """The tokens of a paragraph, or of the hard-wrapped lines that its sentences span.

    Attributes:
        analyses: The analysis of each of its `lines`.
        checksum: A hash of the text that is the same in every process.
        words: Each token, folded and in modern spelling.
        lemmas: The lemma of each token that is a content word, or None.
        word_indices: The number of words before each token, followed by the total.
        content_indices: The indices of the tokens that have a lemma.
        is_speech: Whether the passage starts with a dialogue dash or a quotation mark.
        sentences: The token indices of each sentence, from its first word.
    """

    def __init__(self, lines: Sequence[str], analyses: Sequence[LineAnalysis]) -> None:
        self.lines, self.analyses, self.text = lines, analyses, "".join(lines)
        self.checksum = crc32(self.text.encode("utf-8", "surrogatepass"))
        self.words = tuple(_fold_token(token) for line in analyses for token in line.tokens)
        self._starts, self._ends = array("I"), array("I")
        lemma_by_start: dict[int, ContentLemma] = {}
        for offset, line in zip(accumulate(map(len, lines), initial=0), analyses, strict=False):
            self._starts.extend(offset + start for start in line.token_offsets[::2])
            self._ends.extend(offset + end for end in line.token_offsets[1::2])
            lemma_by_start |= {offset + item.start: item.lemma for item in line.occurrences}
        self.lemmas = tuple(map(lemma_by_start.get, self._starts))
        self.word_indices = array("I", accumulate(map(is_word, self.words), initial=0))
        self.content_indices = array("I", (i for i, lemma in enumerate(self.lemmas) if lemma))
        self.is_speech = self.text.lstrip().startswith(_SPEECH_MARKS)
        self.sentences = list(self._split_sentences())

    def _split_sentences(self) -> Iterator[range]:
        breaks = {bisect_left(self._starts, offset) for offset in find_sentence_breaks(self.text)}
        for start, stop in pairwise(sorted({0, *breaks, len(self.words)})):
            first_word = next((i for i in range(start, stop) if is_word(self.words[i])), stop)
            if first_word < stop:
                yield range(first_word, stop)

    @cached_property
    def _quote_indices(self) -> list[int]:
        quotes = _OPENING_QUOTES + _CLOSING_QUOTES
        return [index for index, word in enumerate(self.words) if word in quotes]

    def is_spoken(self, index: int) -> bool:
        """Return whether the token at `index` follows a dialogue dash, or is inside a quotation."""
        if self.text.lstrip().startswith(_DIALOGUE_DASHES):
            return True
        if quote_count := bisect_left(self._quote_indices, index):
            return self.words[self._quote_indices[quote_count - 1]] in _OPENING_QUOTES
        # The quotation may have opened in an earlier paragraph.
        return bool(self._quote_indices) and self.words[self._quote_indices[0]] in _CLOSING_QUOTES

    def is_parenthetical(self, index: int) -> bool:
        """Return whether the token at `index` is inside parentheses."""
        words_before = self.words[max(0, index - _MAX_PARENTHESIS_LENGTH) : index]
        return words_before.count("(") > words_before.count(")")

    def get_word(self, index: int) -> str:
        """Return the token at `index`, or "" if `index` is out of range."""
        return self.words[index] if 0 <= index < len(self.words) else ""

    def has_lemma(self, index: int, text: str) -> bool:
        """Return whether the token at `index`, or its lemma, is `text`."""
        lemma = self.lemmas[index] if index < len(self.lemmas) else None
        return self.get_word(index) == text or (lemma is not None and lemma.text == text)

    def get_span(self, start: int, stop: int | None = None) -> Span:
        """Return the span of the tokens start:stop, or of the token `start` alone."""
        return Span(self._starts[start], self._ends[start if stop is None else stop - 1])

    def get_text(self, start: int, stop: int | None = None) -> str:
        """Return the original text of `get_span(start, stop)`."""
        return self.text[slice(*self.get_span(start, stop))]

    def get_label(self, start: int, stop: int) -> str:
        """Return the text of the tokens start:stop, on one line."""
        return " ".join(self.get_text(start, stop).split())

    def get_gap(self, index: int) -> str:
        """Return the text between the token at `index` and the next, including masked markup."""
        return self.text[self._ends[index] : self._starts[index + 1]]

    def is_contiguous(self, start: int, stop: int) -> bool:
        """Return whether only spaces and line ends separate the tokens start:stop."""
        return not any(self.get_gap(index).strip(" \n\u00a0") for index in range(start, stop - 1))

    def find_target(self, start: int, stop: int) -> Span:
        """Return the span of the rarest content word in start:stop, or else of the first token."""
        candidates = ((lemma.zipf, i) for i in range(start, stop) if (lemma := self.lemmas[i]))
        return self.get_span(min(candidates, default=(0, start))[1])


@dataclass(frozen=True, slots=True)
class _PassageKey:
    """A passage's cache key. Its tokens also depend on the period and on the Markdown above it."""

    lines: tuple[str, ...]
    tokens: tuple[tuple[str, ...], ...]
    analyses: Sequence[LineAnalysis] = field(compare=False)


@lru_cache(maxsize=MAX_CACHED_PASSAGE_COUNT)
def _create_passage(key: _PassageKey) -> Passage:
    return Passage(key.lines, key.analyses)


def flag_verse(passages: Sequence[Passage]) -> Iterator[bool]:
    """Yield whether each passage is in a run of short lines, of which some end on a comma."""
    for is_short, group in groupby(passages, lambda item: len(item.text) <= _MAX_VERSE_LENGTH):
        run = list(group)
        open_count = sum(passage.words[-1:] in ((",",), (";",)) for passage in run)
        yield from [is_short and open_count >= _MIN_OPEN_VERSE_COUNT] * len(run)


def _is_wrapped(line: str, next_line: str) -> bool:
    """Return whether the last sentence of `line` continues on `next_line`."""
    line, first_character = line.strip(), next_line.lstrip()[:1]
    if not line or line.startswith("#"):
        return False
    return first_character.islower() or (
        first_character.isalpha()
        and len(line) >= _MIN_WRAPPED_LINE_LENGTH
        and not line.endswith(_FINAL_PUNCTUATION)
    )


def split_passages(text: TextLines, analyses: Sequence[LineAnalysis]) -> list[Passage]:
    """Return the passages of `text`, whose texts concatenate to its lines."""
    lines, passages, start = text.lines, [], 0
    for stop in range(1, len(lines) + 1):
        if not (text.may_wrap and stop < len(lines) and _is_wrapped(lines[stop - 1], lines[stop])):
            group = analyses[start:stop]
            tokens = tuple([line.tokens for line in group])
            passages.append(_create_passage(_PassageKey(tuple(lines[start:stop]), tokens, group)))
            start = stop
    return passages
