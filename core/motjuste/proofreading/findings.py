"""The result types of proofreading, and the names of the style rules."""

from enum import StrEnum
from typing import Any, NamedTuple

from motjuste.text.edits import Edit, Span


class StyleRule(StrEnum):
    """A repetition or style rule that can be disabled. Users' preferences store the values."""

    WORD = "word"
    FAMILY = "family"
    PHRASE = "phrase"
    OPENING = "opening"
    OVERUSE = "overuse"
    WEAK_VERB = "weak-verb"
    ADVERBS = "adverbs"
    PLEONASM = "pleonasm"
    DOUBLED_WORD = "doubled-word"
    LONG_SENTENCE = "long-sentence"

    @property
    def kind(self) -> str:
        """The `Finding.kind` of this rule: "repetition" or "style"."""
        return "repetition" if self in _REPETITION_RULES else "style"


_REPETITION_RULES = {StyleRule.WORD, StyleRule.FAMILY, StyleRule.PHRASE, StyleRule.OPENING}
# The kinds and rules that a check can skip.
CHECK_NAMES = ("spelling", "typography", "repetition", "style", *map(str, StyleRule))


class StyleFinding(NamedTuple):
    """A span that matches a style rule.

    Attributes:
        label: Shared by the findings that a report groups in one row: "lent, lenteur".
        target: The word of `span` whose substitutes are offered, or None if none would help.
        fixes: Alternative edits that overlap `span`, best first.
        weight: The finding's contribution to the rank of its row.
    """

    rule: StyleRule
    label: str
    span: Span
    target: Span | None
    fixes: tuple[Edit, ...] = ()
    weight: float = 1.0

    def shift_by(self, offset: int) -> "StyleFinding":
        """Return a copy with `offset` added to every position."""
        span = Span(self.span.start + offset, self.span.end + offset)
        target = self.target and Span(self.target.start + offset, self.target.end + offset)
        fixes = tuple(fix.shift_by(offset) for fix in self.fixes)
        return self._replace(span=span, target=target, fixes=fixes)


class Finding(NamedTuple):
    """A result of `Engine.check`. Each of `replacements` can replace `text`, at start:end.

    `line` counts from 1. `rule` and `label` are empty for spelling and typography.
    """

    kind: str
    start: int
    end: int
    line: int
    text: str
    replacements: tuple[str, ...]
    rule: str = ""
    label: str = ""

    def to_json(self) -> dict[str, Any]:
        """Return one record of `motjuste check --json`."""
        names = ("kind", "start", "end", "line", "text", "replacements")
        return {name: getattr(self, name) for name in names}
