"""Search by text, ignoring differences of Unicode representation, or by lemma."""

import re
import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress, count
from operator import add

from motjuste.documents import LINE_BREAK
from motjuste.lexicon.forms import Forms
from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.proofreading.lemmatiser import is_redundant_entry
from motjuste.proofreading.masking import compute_line_offsets
from motjuste.proofreading.repetitions import LineAnalysis
from motjuste.tagging.target import OPEN_CLASSES, Reading
from motjuste.text.edits import Edit, Span
from motjuste.text.letters import APOSTROPHES, copy_case, fold_word, normalise_typography

_SPACE_CLASS = "[ \u00a0\u202f]"
_INNER_SPACE_PATTERN = re.compile(r"(?<=\S) (?=\S)")
_VARIANT_PATTERNS = {
    "'": f"[{APOSTROPHES}]",
    " ": _SPACE_CLASS,
    "-": "[-\u2010\u2011]",
    "œ": "(?:œ|oe)",
    "Œ": "(?:Œ|O[eE])",
}
_WORD_CHARACTER = r"[^\W_ʼ]|[\u0300-\u036f]"


@dataclass(frozen=True, slots=True)
class SearchQuery:
    """The text to search for, with the matching options."""

    text: str
    by_lemma: bool = False
    match_case: bool = False
    whole_words: bool = False

    def compile_pattern(self, may_wrap: bool) -> re.Pattern[str]:
        """Compile a regex that matches every variant of apostrophes, spaces, œ and accents.

        A space between two words also matches a soft line break, and one newline if `may_wrap` is
        true.
        """
        text = re.sub("oe(?=u|il)", "œ", normalise_typography(self.text))
        line_terminators = LINE_BREAK + "\n" * may_wrap
        separator_pattern = f"(?:{_SPACE_CLASS}*+[{line_terminators}][ \t]*+|{_SPACE_CLASS})"
        word_patterns = (
            "".join(map(_build_character_pattern, word))
            for word in _INNER_SPACE_PATTERN.split(text)
        )
        pattern = separator_pattern.join(word_patterns) + r"(?![\u0300-\u036f])"
        if self.whole_words:
            pattern = f"(?<!{_WORD_CHARACTER})" * text[:1].isalnum() + pattern
            pattern += f"(?!{_WORD_CHARACTER})" * text[-1:].isalnum()
        return re.compile(pattern, 0 if self.match_case else re.IGNORECASE)

    def build_replacement_edit(self, text: str, span: Span, replacement: str) -> Edit:
        """Return the edit that replaces `span` of `text` with `replacement`.

        If the query is lowercase and case-insensitive, `replacement` takes the case of the match.
        """
        matched_text = text[slice(*span)]
        is_verbatim = self.match_case or not self.text.islower()
        return Edit(
            *span,
            _preserve_line_breaks(
                matched_text, replacement if is_verbatim else copy_case(matched_text, replacement)
            ),
        )


def _preserve_line_breaks(matched_text: str, replacement: str) -> str:
    """Substitute each line break of `matched_text` for the nearest space of `replacement`."""
    *words, last_word = _INNER_SPACE_PATTERN.split(replacement)
    separators = [" "] * len(words)
    for index, separator in enumerate(re.findall(r"\s+", matched_text)):
        if separators and ("\n" in separator or LINE_BREAK in separator):
            separators[min(index, len(separators) - 1)] = separator
    return "".join(map(add, words, separators)) + last_word


def _build_character_pattern(character: str) -> str:
    decomposed = unicodedata.normalize("NFD", character)
    if decomposed != character:
        return f"(?:{re.escape(character)}|{re.escape(decomposed)})"
    return _VARIANT_PATTERNS.get(character) or re.escape(character)


def resolve_search_readings(forms: Forms, word: str) -> list[Reading]:
    """Return the readings that a search by lemma for `word` targets.

    "porte" resolves to the noun, and "portait" to the verb porter.
    """
    word = split_reflexive_pronoun(fold_word(word).strip())[0]
    entries = [entry for entry in forms.get_readings(word) if entry.pos in OPEN_CLASSES]
    citation_entries = (entry for entry in entries if entry.lemma == word)
    entries = [
        e for e in citation_entries if e.pos != "NOUN" or not is_redundant_entry(e, entries)
    ] or entries
    readings = (Reading(e.lemma, "VERB" if e.morph.tense else e.pos) for e in entries)
    return list(dict.fromkeys(readings))


def find_lemma_occurrences(
    forms: Forms, lines: Iterable[LineAnalysis], lemma: str
) -> Iterator[tuple[int, Span]]:
    """Yield the line index and span of each token that can be a form of `lemma`."""
    readings = resolve_search_readings(forms, lemma)
    # A lemma with no reading is a proper noun or a neologism: match it and its plural.
    fallback_forms = () if readings else (fold_word(lemma).strip(), fold_word(lemma).strip() + "s")

    @cache
    def is_form_of_lemma(word: str) -> bool:
        return fold_word(word) in fallback_forms or any(
            (entry.lemma, entry.pos) in readings for entry in forms.get_readings(word)
        )

    for line_index, line in enumerate(lines):
        for index in compress(count(), map(is_form_of_lemma, line.tokens)):
            yield line_index, Span(line.token_offsets[2 * index], line.token_offsets[2 * index + 1])


class SearchMatches:
    """Sorted match spans, packed in arrays so that a million transfer quickly between processes."""

    def __init__(self, lines: Sequence[str], spans: Iterable[Span]) -> None:
        self._line_offsets = array("L", compute_line_offsets(lines))
        self._starts, self._ends = array("L"), array("L")
        for start, end in spans:
            self._starts.append(start)
            self._ends.append(end)

    @classmethod
    def from_line_spans(
        cls, lines: Sequence[str], line_spans: Iterable[tuple[int, Span]]
    ) -> "SearchMatches":
        """Create the matches from pairs of a line index and a span relative to that line."""
        line_offsets = compute_line_offsets(lines)
        return cls(
            lines,
            (
                Span(line_offsets[n] + start, line_offsets[n] + end)
                for n, (start, end) in line_spans
            ),
        )

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, index: int) -> Span:
        return Span(self._starts[index], self._ends[index])

    def __iter__(self) -> Iterator[Span]:
        return map(Span, self._starts, self._ends)

    def get_line_span(self, index: int) -> tuple[int, Span]:
        """Return the index of the line where match `index` starts, and its span in that line."""
        start, end = self[index]
        line_index = bisect_right(self._line_offsets, start) - 1
        return line_index, Span(
            start - self._line_offsets[line_index], end - self._line_offsets[line_index]
        )

    def count_before(self, line_index: int, offset: int) -> int:
        """Return the number of matches that start before `offset` in line `line_index`."""
        return bisect_left(self._starts, self._line_offsets[line_index] + offset)

    def get_spans_in_line(self, line_index: int) -> list[Span]:
        """Return the matches clipped to line `line_index`, excluding its terminator."""
        line_start, line_end = (
            self._line_offsets[line_index],
            self._line_offsets[line_index + 1] - 1,
        )
        match_indices = range(
            bisect_right(self._ends, line_start), bisect_left(self._starts, line_end)
        )
        return [
            Span(max(line_start, start) - line_start, min(line_end, end) - line_start)
            for start, end in map(self.__getitem__, match_indices)
        ]
