"""A word under review, and the user's decision on its spelling."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from motjuste.normalisation.changes import Change
from motjuste.normalisation.keys import remove_word_breaks
from motjuste.text.edits import Edit
from motjuste.text.provenance import Origin


class SpellingDecision(NamedTuple):
    """The spelling chosen for a word; `everywhere` if it was chosen for all its occurrences."""

    spelling: str
    everywhere: bool


class AnalogicalSpelling(NamedTuple):
    """A spelling proposed by analogy with the user's decision on `example_form`."""

    spelling: str
    example_form: str


@dataclass(slots=True, eq=False)
class ReviewWord:
    """A word of the text, with its proposed spelling and the user's decision.

    `original` is text[start:end]. `is_certain` is false if the normaliser flagged it as doubtful.
    `origin` is that of `proposal`. `reading` is the file's own editorial form, if any.
    """

    start: int
    end: int
    original: str
    proposal: str
    confidence: float = 1.0
    alternatives: tuple[str, ...] = ()
    is_certain: bool = True
    origin: Origin = Origin.NORMALISER
    decision: SpellingDecision | None = None
    reading: str | None = None
    analogy: AnalogicalSpelling | None = None

    @classmethod
    def from_change(cls, text: str, change: Change) -> Self:
        """Create the word for a `change` of `text`, proposed or recorded in the file."""
        start, end, proposal = change.edit.start, change.edit.end, change.edit.text
        original, is_certain = text[start:end], not change.doubtful
        word = cls(
            start, end, original, proposal, change.confidence, change.alternatives, is_certain
        )
        word.origin, word.reading = change.origin, change.reading
        if change.origin.is_decision:
            word.decision = SpellingDecision(proposal, change.origin is Origin.DECISION_EVERYWHERE)
        return word

    @classmethod
    def from_span(cls, text: str, start: int, end: int) -> Self:
        """Create the word at text[start:end], with no change proposed."""
        original = text[start:end]
        return cls(start, end, original, original)

    def to_change(self) -> Change:
        """Return the current spelling as a change, with its provenance."""
        edit = Edit(self.start, self.end, self.spelling)
        if self.decision:
            origin = Origin.DECISION_EVERYWHERE if self.decision.everywhere else Origin.DECISION
            return Change(edit, 1.0, (), False, origin, self.reading)
        return Change(
            edit, self.confidence, self.alternatives, self.is_doubtful, self.origin, self.reading
        )

    @property
    def is_decided(self) -> bool:
        """Whether the spelling is the user's decision, or the file's own editorial form."""
        return self.decision is not None or self.origin is Origin.READING

    @property
    def spelling(self) -> str:
        """The decided spelling, or else the one proposed by analogy or by the normaliser."""
        if self.decision:
            return self.decision.spelling
        return self.analogy.spelling if self.analogy else self.proposal

    @property
    def is_changed(self) -> bool:
        """Whether `spelling` differs from the original."""
        return self.spelling != self.original

    @property
    def is_doubtful(self) -> bool:
        """Whether the word is uncertain and has no decision yet."""
        return not (self.is_certain or self.decision)

    @property
    def is_pending(self) -> bool:
        """Whether the word is uncertain or changed, and still needs a decision."""
        if self.is_decided or self.origin is Origin.OPTION:
            return False
        return not self.is_certain or self.proposal != self.original

    @property
    def single_line_spellings(self) -> tuple[str, str]:
        """The original and the current spelling, without line breaks."""
        return remove_word_breaks(self.original), remove_word_breaks(self.spelling)

    @property
    def choices(self) -> dict[str, str]:
        """The candidate spellings, keyed by their single-line form; the current one is first."""
        choices: dict[str, str] = {}
        reading = self.reading or self.original
        for spelling in (self.spelling, self.proposal, *self.alternatives, reading, self.original):
            choices.setdefault(remove_word_breaks(spelling), spelling)
        return choices
