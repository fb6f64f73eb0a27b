"""Apply stored decisions to the words of a review."""

from collections.abc import Sequence

from motjuste.normalisation.reviewed_spellings import select_applicable
from motjuste.review.word import ReviewWord, SpellingDecision
from motjuste.storage.decisions.schema import EVERYWHERE
from motjuste.storage.decisions.store import StoredDecisions
from motjuste.text.edits import Span, has_overlap
from motjuste.text.provenance import RecordedSpelling


def apply_stored_decisions(
    text: str,
    words: list[ReviewWord],
    protected: Sequence[Span],
    recorded: Sequence[RecordedSpelling],
    stored: StoredDecisions,
) -> list[ReviewWord]:
    """Return the words with their `stored` decisions."""
    proposed_by_span = {(word.start, word.end): word for word in words}
    decided_by_span: dict[Span, ReviewWord] = {}
    for span, value in select_applicable(stored.values, protected, recorded).items():
        decided_by_span[span] = word = proposed_by_span.get(span) or ReviewWord.from_span(
            text, *span
        )
        word.decision = SpellingDecision(value[0], EVERYWHERE in value[1:])
    decided_spans = list(decided_by_span)
    undecided_words = [
        word for word in words if not has_overlap(decided_spans, word.start, word.end)
    ]
    return [*undecided_words, *decided_by_span.values()]
