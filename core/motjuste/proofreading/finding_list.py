"""Conversion of misspellings, typography edits and style findings to one list of `Finding`."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from motjuste.proofreading.findings import Finding, StyleFinding
from motjuste.proofreading.typography import compute_typography_edits
from motjuste.text.edits import Edit, Span, apply_edits, has_overlap

# Maps a text, a target word's span and a span around it to alternative edit lists.
SubstituteFinder = Callable[[str, Span, Span], Sequence[Sequence[Edit]]]


def _extend_span(span: Span, edit_lists: Sequence[Sequence[Edit]]) -> Span:
    spans = [span, *(Span(edit.start, edit.end) for edits in edit_lists for edit in edits)]
    return Span(min(spans).start, max(end for _, end in spans))


class FindingListBuilder:
    """Collect the findings of `text`. No fix changes the sorted `protected_spans`."""

    def __init__(self, text: str, protected_spans: Sequence[Span]) -> None:
        self._text, self._protected_spans = text, protected_spans
        self._line_ends = [match.start() for match in re.finditer("[\n\u2029]", text)]
        self._findings: list[Finding] = []

    def add_misspellings(self, spans: Iterable[Span], correct: Callable[[str], list[str]]) -> None:
        """Add a finding for each of `spans`, with the corrections that `correct` returns."""
        correct = cache(correct)
        for span in spans:
            if not has_overlap(self._protected_spans, *span):
                corrections = correct(self._text[slice(*span)])
                self._add_finding("spelling", span, [[Edit(*span, word)] for word in corrections])

    def add_typography(self, narrow_space: str) -> None:
        """Add a finding for each typography edit. An insertion includes the next character."""
        for edit in compute_typography_edits(self._text, self._protected_spans, narrow_space):
            end = min(len(self._text), max(edit.end, edit.start + 1))
            self._add_finding("typography", Span(edit.start, end), [[edit]])

    def add_style(
        self, findings: Iterable[StyleFinding], find_substitutes: SubstituteFinder | None
    ) -> None:
        """Add the repetition and style `findings`. Those with no fix get substitutes instead.

        A finding's span is extended to the words that its fixes or substitutes change.
        """
        for rule, label, span, target, fixes, _ in findings:
            if not has_overlap(self._protected_spans, *(target or span)):
                edit_lists: Sequence[Sequence[Edit]] = [[fix] for fix in fixes]
                if find_substitutes and target and not fixes:
                    edit_lists = find_substitutes(self._text, target, span)
                span = _extend_span(span, edit_lists)
                self._add_finding(rule.kind, span, edit_lists, str(rule), label)

    def get_findings(self) -> list[Finding]:
        """Return the findings in text order."""
        return sorted(self._findings, key=lambda finding: (finding.start, finding.end))

    def _add_finding(
        self,
        kind: str,
        span: Span,
        fixes: Iterable[Sequence[Edit]],
        rule: str = "",
        label: str = "",
    ) -> None:
        text, line = self._text[slice(*span)], bisect_left(self._line_ends, span.start) + 1
        replacements = tuple(
            apply_edits(text, [edit.shift_by(-span.start) for edit in edits])
            for edits in fixes
            if not any(has_overlap(self._protected_spans, edit.start, edit.end) for edit in edits)
        )
        self._findings.append(Finding(kind, *span, line, text, replacements, rule, label))
