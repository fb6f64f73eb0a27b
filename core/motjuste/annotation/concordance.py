"""Find every occurrence of a word or phrase, in any spelling, with its context."""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from motjuste.annotation.token_sequence import TokenSequence
from motjuste.annotation.tokens import BooleanMask
from motjuste.documents.table import encode_table
from motjuste.errors import MotjusteError, check_choice
from motjuste.normalisation.keys import to_lookup_key, to_skeleton
from motjuste.normalisation.modernised import ModernisedText
from motjuste.normalisation.service import load_normaliser, normalise_document
from motjuste.tagging import segments
from motjuste.tagging.analysis import Analysis
from motjuste.text.words import iter_token_spans

_FIELDS_BY_SEARCH_MODE = {
    "form": ("form",),
    "normalised": ("form", "modern"),
    "lemma": ("lemma",),
    "tag": ("pos", "upos"),
}
SEARCH_MODES = tuple(_FIELDS_BY_SEARCH_MODE)
_HEADER = (
    "file", "page", "line", "left", "form", "right", "normalised", "lemma", "POS", "speaker",
    "reference",
)  # fmt: skip
# These symbols do not split a query word: "m*z*n", and the lemma "à_le".
_WORD_INTERNAL_SYMBOL = re.compile("[*_]")
_WORD = re.compile(r"\w+")
_SPACE_AT_CLITIC = re.compile(r"(?<=\w['’]) | (?=-\w)")
_SORT_CHUNK_SIZE = 5_000


class ConcordanceLine(NamedTuple):
    """One match, text[start:end] in `file`, with its `left` and `right` context."""

    file: str
    page: str
    line: int
    left: str
    form: str
    right: str
    modern: str
    lemma: str
    pos: str
    start: int
    end: int
    speaker: str
    reference: str


class FileConcordance(NamedTuple):
    """The matches in one file of a search, or the reason why it was not read."""

    file: Path
    lines: list[ConcordanceLine]
    error: MotjusteError | None
    file_number: int
    file_count: int
    skip_reason: MotjusteError | None = None


@lru_cache(maxsize=100_000)
def _get_search_key(word: str) -> str:
    """Return the key under which `word` is matched, without the hyphen of "-il"."""
    return to_lookup_key(word).replace("œ", "oe").lstrip("-") or word


class ConcordanceQuery:
    """A sequence of words, in which * matches any letters. Case and long s are ignored.

    Unless `by` is "form", any spelling matches: "estoit" finds "étoit", and "estre" finds "être".
    If `by` is "tag", the words are CATTEX or UD tags. With `tag`, a match must contain a token
    whose tag matches that pattern.
    """

    def __init__(self, text: str, by: str = "normalised", tag: str = "") -> None:
        check_choice("by", by, SEARCH_MODES)
        self._by, self._tag_matcher = by, _build_matcher(tag, tag) if tag else None
        tags = [(word, word) for word in text.split() if by == "tag"]
        word_sequences = [tags] if tags else _tokenise_query(text)
        self._matcher_sequences = [
            [_build_matcher(word, word if by == "form" else modern) for word, modern in words]
            for words in word_sequences
        ]

    def find_lines(self, annotated: TokenSequence) -> list[ConcordanceLine]:
        """Return the matches in `annotated`, in text order."""
        analyses, analysis_indices, _ = annotated.corrected_columns
        lines = []
        for matchers in self._matcher_sequences:
            word_count = len(matchers)
            start_count = max(0, len(analysis_indices) - word_count + 1)
            windows = [analysis_indices[index : index + start_count] for index in range(word_count)]
            is_match_start = np.ones(start_count, bool)
            for matcher, window in zip(matchers, windows, strict=True):
                is_match_start &= _match_analyses(analyses, self._by, matcher)[window]
            if self._tag_matcher:
                has_tag = _match_analyses(analyses, "tag", self._tag_matcher)
                is_match_start &= has_tag[np.array(windows)].any(axis=0)
            lines += [
                _build_line(annotated, index, [analyses[window[index]] for window in windows])
                for index in np.flatnonzero(is_match_start).tolist()
            ]
        return sorted(lines, key=attrgetter("start"))


def _match_analyses(
    analyses: list[Analysis], by: str, matcher: Callable[[str], object]
) -> BooleanMask:
    """Return whether `matcher` accepts each of `analyses`, in a field of the search mode `by`."""
    is_match = np.zeros(len(analyses), bool)
    for field in _FIELDS_BY_SEARCH_MODE[by]:
        keys = map(_get_search_key, map(attrgetter(field), analyses))
        is_match |= np.fromiter(map(bool, map(matcher, keys)), bool, len(analyses))
    return is_match


def _tokenise_query(text: str) -> Iterator[list[tuple[str, str]]]:
    """Yield the query's (word, modern spelling) pairs under modern, then Early Modern tokenisation.

    In the latter, "luy-mesme" is two tokens and "lors que" is one.
    """
    masked_text = _WORD_INTERNAL_SYMBOL.sub("x", text)
    if not (words := [text[start:end] for start, end in iter_token_spans(masked_text)]):
        raise MotjusteError("Type a word to look for.")
    yield [(word, normalise_document(word).text) for word in words]
    if masked_text != text:
        return
    blocks = segments.segment_text(text, partial(ModernisedText, normaliser=load_normaliser(None)))
    early_modern_words = [
        (segment.form, segment.modern)
        for block in blocks
        for sentence in block
        for segment in sentence
    ]
    if len(early_modern_words) not in (0, len(words)):
        yield early_modern_words


def _build_matcher(word: str, modern: str) -> Callable[[str], object]:
    if "*" not in word:
        return frozenset(map(_get_search_key, (word, modern))).__contains__
    first, *middle, last = map(re.escape, _get_search_key(word).split("*"))
    # Atomic groups prevent backtracking, so many wildcards cost no more than one.
    middle_pattern = "".join(f"(?>.*?{part})" for part in middle)
    return re.compile(f"{first}{middle_pattern}.*{last}").fullmatch


def _build_line(annotated: TokenSequence, index: int, words: list[Analysis]) -> ConcordanceLine:
    start, end = int(annotated.starts[index]), int(annotated.ends[index + len(words) - 1])
    left, right = annotated.get_context(index, token_count=len(words))
    form = " ".join(annotated.text[start:end].split()) if words[1:] else words[0].form
    modern = _SPACE_AT_CLITIC.sub("", " ".join([word.modern for word in words]))
    lemma = " ".join([word.lemma for word in words])
    pos = " ".join([word.pos for word in words])
    line = annotated.get_line(start)
    location, labels = (annotated.source.name, line.page, line.number), (modern, lemma, pos)
    return ConcordanceLine(
        *location, left, form, right, *labels, start, end, line.speaker, line.reference
    )


def _get_context_sort_key(text: str, step: int = 1) -> str:
    """Return a sort key from the first three words of `text`, or the last if `step` is -1."""
    return " ".join(map(_get_word_sort_key, _WORD.findall(text)[::step][:3]))


@lru_cache(maxsize=100_000)
def _get_word_sort_key(word: str) -> str:
    return to_skeleton(word.lower().replace("ſ", "s"))


_SORT_KEY_BY_ORDER: dict[str, Callable[[ConcordanceLine], str]] = {
    "text": lambda line: "",
    "left": lambda line: _get_context_sort_key(line.left, -1),
    "word": lambda line: f"{_get_context_sort_key(line.form)} {_get_search_key(line.form)}",
    "right": lambda line: _get_context_sort_key(line.right),
}
SORT_ORDERS = tuple(_SORT_KEY_BY_ORDER)


def sort_lines(lines: Iterable[ConcordanceLine], order: str) -> list[ConcordanceLine]:
    """Return `lines` sorted by `order`; the left context is compared backwards from the match."""
    check_choice("order", order, SORT_ORDERS)
    keyed_lines = ((_SORT_KEY_BY_ORDER[order](line), line.file, line.start, line) for line in lines)
    # Sort in chunks, because one long sort would hold the GIL and block the other threads.
    sorted_chunks = iter(lambda: sorted(islice(keyed_lines, _SORT_CHUNK_SIZE)), [])
    return [line for *_, line in heapq.merge(*sorted_chunks)]


def encode_lines(lines: Iterable[ConcordanceLine], format: str = "csv") -> bytes:
    """Return `lines` as a CSV or TSV table with a header row."""
    check_choice("format", format, ("csv", "tsv"))
    rows = ([*map(str, line[:9]), line.speaker, line.reference] for line in lines)
    return encode_table([_HEADER, *rows], format)
