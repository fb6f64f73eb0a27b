"""Read access to the tokens and names of an annotated text."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np

from motjuste.annotation.context import ContextText
from motjuste.annotation.corrections import TokenCorrections
from motjuste.annotation.decisions import AnnotationDecisions
from motjuste.annotation.names import NameIndex
from motjuste.annotation.source import AnnotationSettings, AnnotationSource
from motjuste.annotation.tokens import AnnotatedToken, BooleanMask, CorrectedColumns, TokenColumns

DOUBTFUL_CONFIDENCE_THRESHOLD = 0.9


class TokenSequence:
    """A text's tokens with the user's corrections applied, each built on access."""

    def __init__(
        self,
        source: AnnotationSource,
        settings: AnnotationSettings,
        token_columns: TokenColumns,
        decisions: AnnotationDecisions,
    ) -> None:
        self.source, self.settings, self.token_columns, self.decisions = (
            source,
            settings,
            token_columns,
            decisions,
        )
        self.text, self.period = source.text, settings.tagset
        self.starts, self.ends = token_columns.starts, token_columns.ends
        self._corrections = TokenCorrections(token_columns, decisions, self.period)
        self.get_line = source.get_line

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, index: int) -> AnnotatedToken:
        analyses, analysis_indices, corrected_mask = self._corrections.get_corrected_columns()
        start, end = int(self.starts[index]), int(self.ends[index])
        confidence, is_corrected = (
            int(self.token_columns.confidences[index]) / 1000,
            bool(corrected_mask[index]),
        )
        line = self.get_line(start)
        return AnnotatedToken(
            **vars(analyses[int(analysis_indices[index])]),
            start=start,
            end=end,
            confidence=confidence,
            index=index % len(self),
            corrected=is_corrected,
            doubtful=confidence < DOUBTFUL_CONFIDENCE_THRESHOLD and not is_corrected,
            page=line.page,
            line=line.number,
            speaker=line.speaker,
            reference=line.reference,
        )

    def __iter__(self) -> Iterator[AnnotatedToken]:
        return map(self.__getitem__, range(len(self)))

    @property
    def corrected_columns(self) -> CorrectedColumns:
        """The analyses of the tokens, with the user's corrections applied."""
        return self._corrections.get_corrected_columns()

    def iter_sentence_ranges(self) -> Iterator[range]:
        """Iterate over the range of token indices of each sentence."""
        return (
            range(*pair)
            for pair in pairwise([*self.token_columns.get_sentence_starts(), len(self)])
        )

    def find_token_index(self, offset: int) -> int | None:
        """Return the index of the token that contains `offset`, or else that ends there."""
        index = int(self.starts.searchsorted(np.int32(offset), "right")) - 1
        return index if index >= 0 and offset <= self.ends[index] else None

    def get_context(self, index: int, width: int = 40, token_count: int = 1) -> tuple[str, str]:
        """Return the single-line text before and after `token_count` tokens from `index`."""
        start, end = int(self.starts[index]), int(self.ends[index + token_count - 1])
        return self._context_text.get_context(start, end, width)

    @cached_property
    def _context_text(self) -> ContextText:
        return ContextText(self.source, self.token_columns)

    def get_ordered_indices(self, doubtful_first: bool, words_only: bool = False) -> list[int]:
        """Return the token indices in text order, without punctuation if `words_only`.

        With `doubtful_first`, the doubtful tokens come first, by increasing confidence.
        """
        analyses, analysis_indices, _ = self.corrected_columns
        indices = np.arange(len(self))
        if doubtful_first:
            sort_keys = np.where(
                self._get_doubtful_mask(), self.token_columns.confidences, 1000
            ).astype(np.int16)
            indices = np.argsort(sort_keys, kind="stable")
        if words_only:
            is_word = np.array([not analysis.is_punctuation for analysis in analyses], bool)
            indices = indices[is_word[analysis_indices[indices]]]
        return list(indices.tolist())

    @property
    def doubtful_count(self) -> int:
        """The number of uncorrected tokens whose confidence is below the threshold."""
        return int(self._get_doubtful_mask().sum())

    def _get_doubtful_mask(self) -> BooleanMask:
        return (
            self.token_columns.confidences < DOUBTFUL_CONFIDENCE_THRESHOLD * 1000
        ) & ~self.corrected_columns.corrected_mask

    @property
    def names(self) -> NameIndex:
        """The index of named entities, updated for the current decisions."""
        return self._name_index.refresh_entries()

    @cached_property
    def _name_index(self) -> NameIndex:
        return NameIndex(self.source, self.token_columns, self._corrections, self.decisions)
