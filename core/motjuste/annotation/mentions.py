"""Find the mentions of names in a text, and propose an entity for each."""

from typing import NamedTuple

import numpy as np

from motjuste.annotation.identities import NameIdentity, complete_identities
from motjuste.annotation.source import AnnotationSource
from motjuste.annotation.tokens import CorrectedColumns, TokenColumns
from motjuste.documents.tei.annotations import TeiAnnotation
from motjuste.documents.tei.wrapping import NAME_ELEMENTS
from motjuste.normalisation.keys import remove_word_breaks
from motjuste.tagging.ner import finder
from motjuste.tagging.ner.grouping import classify_mentions
from motjuste.text.edits import Span, has_overlap

_KIND_BY_TEI_NAME = {
    **dict.fromkeys(("persName", "forename", "surname", "person", "pers"), "person"),
    **dict.fromkeys(("placeName", "geogName", "settlement", "region", "country", "place"), "place"),
}


class NameMention(NamedTuple):
    """One occurrence of a name, at text[start:end].

    `variant` is shared by mentions with the same spelling and the same kind of title, or none.
    """

    start: int
    end: int
    spelling: str
    variant: str


class EntityProposal(NamedTuple):
    """The entity proposed for `mention`, before the user's decisions are applied."""

    mention: NameMention
    entity_id: str
    kind: str
    identifier: str
    key: str


class EntityProposer:
    """Propose entities; the names that a TEI file marks prevail, with their kind and identity."""

    def __init__(self, source: AnnotationSource, token_columns: TokenColumns) -> None:
        self._text, self._token_columns = source.text, token_columns
        self._name_marks = [mark for mark in source.marks if mark.name in NAME_ELEMENTS]
        self._line_offsets = np.array([line.start for line in source.lines], np.int32)
        counts = np.bincount(
            token_columns.analysis_indices, minlength=len(token_columns.analyses)
        ).tolist()
        self._mistagged_name_mask = np.array(
            finder.detect_mistagged_names(token_columns.analyses, counts), bool
        )[token_columns.analysis_indices]
        self._cache_key: tuple[list[int], list[int]] | None = None

    def get_proposals(self, corrected_columns: CorrectedColumns) -> list[EntityProposal]:
        """Return the proposals in text order, recomputed only if the proper nouns changed."""
        analyses, analysis_indices, corrected_mask = corrected_columns
        is_proper = np.array([analysis.upos == "PROPN" for analysis in analyses], bool)[
            analysis_indices
        ]
        is_proper |= self._mistagged_name_mask & ~corrected_mask
        proper_noun_indices, confirmed_indices = (
            np.flatnonzero(mask).tolist() for mask in (is_proper, is_proper & corrected_mask)
        )
        if (proper_noun_indices, confirmed_indices) != self._cache_key:
            words = corrected_columns.get_token_analyses()
            sentence_starts = self._token_columns.get_sentence_starts()
            line_starts = set(self._token_columns.starts.searchsorted(self._line_offsets).tolist())
            runs = finder.NameFinder(
                words, proper_noun_indices, sentence_starts, line_starts, set(confirmed_indices)
            ).find_runs()
            self._proposals = self._build_proposals(runs)
            self._cache_key = proper_noun_indices, confirmed_indices
        return self._proposals

    def _build_proposals(self, runs: list[finder.NameRun]) -> list[EntityProposal]:
        starts, ends = self._token_columns.starts, self._token_columns.ends
        evidence_by_span = {
            Span(int(starts[run.first_index]), int(ends[run.last_index])): run.evidence
            for run in runs
        }
        mark_by_span = {Span(mark.start, mark.end): mark for mark in self._name_marks}
        marked_spans = list(mark_by_span)
        spans = sorted(
            [
                *marked_spans,
                *(span for span in evidence_by_span if not has_overlap(marked_spans, *span)),
            ]
        )
        spellings = [remove_word_breaks(self._text[start:end]) for start, end in spans]
        mention_evidence = [
            evidence_by_span.get(span) or finder.MentionEvidence(spelling)
            for span, spelling in zip(spans, spellings, strict=True)
        ]
        evidence_with_markup = [
            evidence._replace(kind=_get_mark_kind(mark_by_span[span]))
            if span in mark_by_span
            else evidence
            for span, evidence in zip(spans, mention_evidence, strict=True)
        ]
        entities = classify_mentions(spellings, evidence_with_markup)
        identities = _resolve_identities([mark_by_span.get(span) for span in spans], entities)
        return [
            EntityProposal(
                NameMention(*span, spelling, f"{spelling}\t{evidence.kind}"),
                f"{ref or (f'key={key}' if key else group_key)}\t{kind}",
                kind,
                ref,
                key,
            )
            for span, spelling, evidence, (group_key, _), (kind, ref, key) in zip(
                spans, spellings, mention_evidence, entities, identities, strict=True
            )
        ]


def _resolve_identities(
    marks: list[TeiAnnotation | None], entities: list[tuple[str, str]]
) -> list[NameIdentity]:
    """Return the identity of each mention, from its mark and its (group key, kind) entity."""
    identities = [
        NameIdentity(
            kind,
            *(mark.attributes.get(name, "").strip() if mark else "" for name in ("ref", "key")),
        )
        for mark, (_, kind) in zip(marks, entities, strict=True)
    ]
    return complete_identities(identities, [group_key for group_key, _ in entities])


def _get_mark_kind(mark: TeiAnnotation) -> str:
    return _KIND_BY_TEI_NAME.get(mark.name) or _KIND_BY_TEI_NAME.get(
        mark.attributes.get("type", ""), "other"
    )
