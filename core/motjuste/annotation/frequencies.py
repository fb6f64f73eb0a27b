"""Frequency tables by form, normalised form or lemma, for a corpus, each file or each date."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from motjuste.annotation.concordance import ConcordanceQuery
from motjuste.annotation.token_sequence import TokenSequence
from motjuste.documents.table import encode_table
from motjuste.errors import check_choice

UNDATED_LABEL = "?"
_FIELD_BY_UNIT = {"form": "form", "normalised": "modern", "lemma": "lemma"}
_YEAR_COUNT_BY_GROUPING = {"year": 1, "decade": 10, "century": 100}
_GROUPINGS = ("corpus", "file", *_YEAR_COUNT_BY_GROUPING)


class WordCounts(NamedTuple):
    """The count of each word that was asked for, and the count of all the words of the text."""

    count_by_word: Counter[str]
    total_count: int


class FrequencyRow(NamedTuple):
    """The frequency of `word` in `group`: a file, a date, or "" for the whole corpus."""

    group: str
    word: str
    occurrence_count: int
    per_million: float


def count_words(annotated: TokenSequence, by: str, query: ConcordanceQuery | None) -> WordCounts:
    """Count the words of `annotated`, or the matches of `query`. Only lemmas keep capitals."""
    analyses, analysis_indices, _ = annotated.corrected_columns
    counts = np.bincount(analysis_indices, minlength=len(analyses)).tolist()
    word_counts = [
        (analysis, count)
        for analysis, count in zip(analyses, counts, strict=True)
        if count and not analysis.is_punctuation
    ]
    count_by_word: Counter[str] = Counter()
    matches = [(line, 1) for line in query.find_lines(annotated)] if query else word_counts
    for match, count in matches:
        word = getattr(match, _FIELD_BY_UNIT[by])
        if by == "normalised":
            # The files of a corpus differ in their apostrophes.
            word = word.replace("'", "’")
        # The hyphen of "dit-il" belongs to the token "-il", which is the word "il".
        count_by_word[word if by == "lemma" else word.lower().lstrip("-") or word] += count
    return WordCounts(count_by_word, sum(count for _, count in word_counts))


def get_date_label(year: str, per: str) -> str:
    """Return the first year of the year, decade or century `per` that contains `year`."""
    return str(int(year) - int(year) % _YEAR_COUNT_BY_GROUPING[per]) if year else UNDATED_LABEL


class FrequencyTable:
    """The counts of words `by` form, normalised form or lemma, in one group `per` file or date."""

    def __init__(self, by: str, per: str) -> None:
        check_choice("by", by, tuple(_FIELD_BY_UNIT))
        check_choice("per", per, _GROUPINGS)
        self.by, self.per, self.is_by_date = by, per, per in _YEAR_COUNT_BY_GROUPING
        self._counts_by_group: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._total_count_by_group: Counter[str] = Counter()

    def add_counts(self, group: str, counts: WordCounts) -> None:
        """Add the `counts` of one text to `group`."""
        self._counts_by_group[group].update(counts.count_by_word)
        self._total_count_by_group[group] += counts.total_count

    def iter_rows(self, top: int | None = None) -> Iterator[FrequencyRow]:
        """Yield the `top` words of each group, or all of them, the most frequent first."""
        for group, counts in sorted(self._counts_by_group.items()):
            total_count = self._total_count_by_group[group] or 1
            for word, count in sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:top]:
                yield FrequencyRow(group, word, count, 1_000_000 * count / total_count)

    def encode(self, format: str = "tsv", top: int | None = None) -> bytes:
        """Return the rows as a "tsv" or "csv" table; that of a whole corpus has no group column."""
        check_choice("format", format, ("csv", "tsv"))
        first_column = int(self.per == "corpus")
        rows = (
            (group, word, str(count), f"{per_million:.1f}")[first_column:]
            for group, word, count, per_million in self.iter_rows(top)
        )
        header = (self.per, self.by, "count", "per_million")[first_column:]
        return encode_table(chain([header], rows), format)
