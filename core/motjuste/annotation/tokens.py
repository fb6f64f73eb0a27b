"""Store a text's tokens in columns, which are compact and allow vectorised searches."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from motjuste.normalisation.keys import remove_word_breaks
from motjuste.tagging.analysis import Analysis, Annotation, get_analysis_fields
from motjuste.text.edits import Span

IntegerColumn = NDArray[np.int32]
BooleanMask = NDArray[np.bool_]


@dataclass(frozen=True)
class AnnotatedToken(Annotation):
    """A token of an annotated text, with its position and correction state.

    `form` is text[start:end] on one line.
    """

    index: int
    corrected: bool
    doubtful: bool
    page: str
    line: int
    speaker: str
    reference: str


class TokenColumns(NamedTuple):
    """The tagger's output for a text, as arrays with one element for each token.

    `analysis_indices` index `analyses`, whose fields contain no tab or line break. `confidences`
    are in thousandths. `sentence_start_flags` is 1 for the first token of a sentence.
    """

    analyses: list[Analysis]
    starts: IntegerColumn
    ends: IntegerColumn
    analysis_indices: IntegerColumn
    confidences: IntegerColumn
    sentence_start_flags: IntegerColumn

    @classmethod
    def from_sentences(cls, sentences: Iterable[Sequence[Annotation]]) -> "TokenColumns":
        """Build the columns from annotated `sentences`, storing each distinct analysis once."""
        index_by_fields: dict[tuple[str, ...], int] = {}
        flat_values: list[int] = []
        for sentence in sentences:
            for token_index, token in enumerate(sentence):
                analysis_index = index_by_fields.setdefault(
                    get_analysis_fields(token), len(index_by_fields)
                )
                flat_values += (
                    token.start,
                    token.end,
                    analysis_index,
                    round(token.confidence * 1000),
                    not token_index,
                )
        analyses = [
            (_join_broken_form(*fields[:2]), *map(collapse_whitespace, fields[1:]))
            for fields in index_by_fields
        ]
        return cls.from_lists([analyses, *(flat_values[column::5] for column in range(5))])

    @classmethod
    def from_lists(cls, lists: Sequence[Any]) -> "TokenColumns":
        """Build the columns from the result of `to_lists`."""
        columns = (np.array(column, np.int32) for column in lists[1:])
        return cls([Analysis(*fields) for fields in lists[0]], *columns)

    def to_lists(self) -> list[Any]:
        """Return the analyses and the columns as JSON-serialisable lists."""
        return [
            list(map(get_analysis_fields, self.analyses)),
            *(column.tolist() for column in self[1:]),
        ]

    @classmethod
    def concatenate_parts(cls, parts: Iterable["TokenColumns"]) -> "TokenColumns":
        """Concatenate `parts`, which are in text order, dropping unused analyses."""
        index_by_analysis: dict[Analysis, int] = {}
        columns = []
        for part in parts:
            used_indices, inverse_indices = np.unique(part.analysis_indices, return_inverse=True)
            new_indices = [
                index_by_analysis.setdefault(part.analyses[analysis_index], len(index_by_analysis))
                for analysis_index in used_indices.tolist()
            ]
            columns.append(
                part._replace(analysis_indices=np.array(new_indices, np.int32)[inverse_indices])[1:]
            )
        return cls(list(index_by_analysis), *map(np.concatenate, zip(*columns, strict=True)))

    def shift_into_span(self, span: Span, shift: int) -> "TokenColumns":
        """Shift the tokens by `shift` characters, and return those that then start in `span`."""
        first, last = self.starts.searchsorted(np.array(span, np.int32) - shift)
        return TokenColumns(
            self.analyses, *(column[first:last] for column in self[1:])
        ).shift_offsets(shift)

    def shift_offsets(self, offset: int) -> "TokenColumns":
        """Return a copy with `offset` added to every start and end."""
        return self._replace(starts=self.starts + offset, ends=self.ends + offset)

    def get_sentence_starts(self) -> list[int]:
        """Return the index of each sentence's first token."""
        later_starts = np.flatnonzero(self.sentence_start_flags[1:]) + 1
        return [0, *later_starts.tolist()] if len(self.starts) else []


class CorrectedColumns(NamedTuple):
    """The analyses after the user's corrections.

    `analysis_indices` and `corrected_mask` have one element for each token.
    """

    analyses: list[Analysis]
    analysis_indices: IntegerColumn
    corrected_mask: BooleanMask

    def get_token_analyses(self) -> list[Analysis]:
        """Return the analysis of each token, in text order."""
        return [self.analyses[kind] for kind in self.analysis_indices.tolist()]


def collapse_whitespace(text: str) -> str:
    """Strip `text` and replace each run of whitespace with one space."""
    return " ".join(text.split())


def _join_broken_form(form: str, modern: str) -> str:
    """Join a `form` that is broken across lines; "peut-⏎être" keeps its hyphen."""
    if "\n" not in form:
        return collapse_whitespace(form)
    joined_form = remove_word_breaks(form)
    keeps_hyphen = joined_form.count("-") < modern.count("-") <= form.count("-")
    return "".join(form.split()) if keeps_hyphen else joined_form
