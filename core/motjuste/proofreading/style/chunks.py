"""Chunks: runs of passages whose findings are cached, so that an edit recomputes only a few."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from motjuste.proofreading.findings import StyleFinding
from motjuste.proofreading.lemmatiser import ContentLemma
from motjuste.proofreading.style.passages import Passage

MEAN_CHUNK_WORD_COUNT = 4000
_MAX_CACHED_CHUNK_COUNT = 2000
# Enough for a run of sentence openings, or a stanza.
_MIN_CONTEXT_SENTENCE_COUNT = 12


class FindingTotals:
    """The number of findings and their total weight, by label, in order of first occurrence."""

    def __init__(self, findings: Iterable[StyleFinding] = ()) -> None:
        self.counts: Counter[str] = Counter()
        self.weights: defaultdict[str, float] = defaultdict(float)
        for finding in findings:
            self.counts[finding.label] += 1
            self.weights[finding.label] += finding.weight

    def add_totals(self, other: "FindingTotals") -> None:
        """Add the counts and weights of `other`."""
        self.counts.update(other.counts)
        for label, weight in other.weights.items():
            self.weights[label] += weight


class Chunk:
    """The passages window[start:stop]. The rest of `window` is the context that rules read.

    Attributes:
        window_offset: The number of characters of `window` before the chunk.
        results: The chunk's findings and their totals, by rule and options.
    """

    def __init__(self, window: tuple[Passage, ...], start: int, stop: int) -> None:
        self.window, self.passages = window, window[start:stop]
        self.window_offset = sum(len(passage.text) for passage in window[:start])
        self.character_count = sum(len(passage.text) for passage in self.passages)
        self.word_count = sum(passage.word_indices[-1] for passage in self.passages)
        self.results: dict[Hashable, tuple[list[StyleFinding], FindingTotals]] = {}

    @cached_property
    def offsets_by_lemma(self) -> dict[ContentLemma, Sequence[int]]:
        """The start and end offsets in the chunk, interleaved, of each content lemma's uses."""
        offsets: defaultdict[ContentLemma, array[int]] = defaultdict(lambda: array("I"))
        offset = 0
        for passage in self.passages:
            lemmas = filter(None, passage.lemmas)
            for index, lemma in zip(passage.content_indices, lemmas, strict=True):
                start, end = passage.get_span(index)
                offsets[lemma].extend((offset + start, offset + end))
            offset += len(passage.text)
        return dict(offsets)


_create_chunk = lru_cache(maxsize=_MAX_CACHED_CHUNK_COUNT)(Chunk)


def count_lemmas(chunks: Iterable[Chunk]) -> dict[ContentLemma, int]:
    """Return the number of uses of each content lemma in `chunks`."""
    counts: defaultdict[ContentLemma, int] = defaultdict(int)
    for chunk in chunks:
        for lemma, offsets in chunk.offsets_by_lemma.items():
            counts[lemma] += len(offsets) // 2
    return counts


def split_chunks(passages: Sequence[Passage], context_word_count: int) -> list[Chunk]:
    """Return the chunks of `passages`, each with `context_word_count` words of context a side.

    Whether a passage starts a chunk depends only on its text, so an edit moves no other boundary.
    """
    boundaries = [
        index
        for index, passage in enumerate(passages)
        if not index or passage.checksum % MEAN_CHUNK_WORD_COUNT < passage.word_indices[-1]
    ]
    chunks = []
    for start, stop in pairwise([*boundaries, len(passages)]):
        first = start - _count_context(passages, range(start - 1, -1, -1), context_word_count)
        end = stop + _count_context(passages, range(stop, len(passages)), context_word_count)
        chunks.append(_create_chunk(tuple(passages[first:end]), start - first, stop - first))
    return chunks


def _count_context(passages: Sequence[Passage], indices: range, min_word_count: int) -> int:
    """Return how many of the passages at `indices` hold enough words and sentences of context."""
    word_count = sentence_count = 0
    for passage_count, index in enumerate(indices):
        if word_count >= min_word_count and sentence_count >= _MIN_CONTEXT_SENTENCE_COUNT:
            return passage_count
        word_count += passages[index].word_indices[-1]
        sentence_count += len(passages[index].sentences)
    return len(indices)
