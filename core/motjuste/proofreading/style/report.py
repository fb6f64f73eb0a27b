"""The style report: findings grouped into ranked rows, and the matches of one row."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from motjuste.proofreading.findings import StyleFinding, StyleRule
from motjuste.proofreading.repetitions import compute_frequency_discount
from motjuste.proofreading.search import SearchMatches
from motjuste.proofreading.style.checker import StyleChecker


class ReportRow(NamedTuple):
    """The `finding_count` findings of one rule that share `label`."""

    label: str
    finding_count: int


class RuleReport(NamedTuple):
    """The heaviest `rows` of one rule, out of `row_count`."""

    rows: list[ReportRow]
    row_count: int


class StyleMatches(SearchMatches):
    """Matches with a parallel list of `findings`, whose offsets count in the joined lines."""

    def __init__(self, lines: Sequence[str], findings: list[StyleFinding]) -> None:
        super().__init__(lines, (finding.span for finding in findings))
        self.findings = findings


def build_rule_report(checker: StyleChecker, rule: StyleRule, top: int) -> RuleReport:
    """Return the `top` rows of `rule` by total weight. Equal rows stay in text order."""
    totals = checker.compute_totals(rule)
    weights = totals.weights
    if rule is StyleRule.WORD:
        use_counts: Counter[str] = Counter()
        for lemma, use_count in checker.use_counts.items():
            use_counts[lemma.text] += use_count
        word_count = checker.word_count
        for label in weights:
            weights[label] *= compute_frequency_discount(label, use_counts[label], word_count)
    labels = sorted(weights, key=lambda label: -weights[label])
    return RuleReport(
        [ReportRow(label, totals.counts[label]) for label in labels[:top]], len(labels)
    )
