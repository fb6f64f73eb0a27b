"""A review session: decide spellings, undo and redo, storing each step immediately."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from motjuste.documents import Document
from motjuste.documents.decision_store import open_decision_store
from motjuste.errors import MotjusteError, check_choice
from motjuste.normalisation.changes import Change
from motjuste.normalisation.drop_capitals import lower_after_drop_capitals
from motjuste.normalisation.keys import remove_word_breaks
from motjuste.normalisation.recorded_spellings import restore_recorded_spellings
from motjuste.normalisation.reviewed_spellings import create_override_flags
from motjuste.normalisation.service import encode_changes, exclude_protected
from motjuste.review.analogy import AnalogyProposer
from motjuste.review.forms import restore_line_breaks, transfer_spelling
from motjuste.review.queue import QUEUE_ORDERS, ReviewQueue
from motjuste.review.rows import AlignedRows
from motjuste.review.stored_decisions import apply_stored_decisions
from motjuste.review.word import ReviewWord, SpellingDecision
from motjuste.review.word_index import ReviewWordIndex
from motjuste.runtime import pause_garbage_collection
from motjuste.storage.corrections import CorrectionStore
from motjuste.storage.decisions import ReviewPosition
from motjuste.storage.decisions.schema import (
    EVERYWHERE,
    SPELLING_KIND,
    DecisionChanges,
    DecisionSubject,
    get_review_scope,
)
from motjuste.storage.decisions.snapshot import TextSnapshot
from motjuste.text.edits import Span
from motjuste.text.provenance import RecordedSpelling
from motjuste.text.undo_history import UndoHistory

DecisionByWord = Mapping[ReviewWord, SpellingDecision | None]


@dataclass(frozen=True, slots=True)
class _ReviewStep:
    """An undoable step: the decisions on `word` and on other occurrences of its form.

    `correction` is the (set name, form, spelling) to store, if any.
    """

    word: ReviewWord
    decisions: DecisionByWord
    correction: tuple[str, str, str | None] | None


class Review:
    """A review of the changes proposed for `text`, the possibly edited text of `document`.

    Every decision is stored immediately, for `level` and the document at `path`, or else for the
    untitled text `draft_id`. Deciding, undoing and redoing set `current_word`, the word to show.
    The spellings that `document` records at `level` are restored, with their provenance.
    """

    def __init__(
        self,
        document: Document,
        text: str,
        changes: Iterable[Change],
        path: Path | None = None,
        level: str = "modernised",
        draft_id: str = "",
    ) -> None:
        self.document, self.text, self.path, self.level = document, text, path, level
        self._correction_sets = CorrectionStore()
        self._store, self._scope = open_decision_store(), get_review_scope(level)
        self._snapshot = TextSnapshot(text, path, draft_id)
        self._history: UndoHistory[_ReviewStep] = UndoHistory()
        changes = lower_after_drop_capitals(text, document.find_drop_capitals(text), changes)
        protected = document.find_excluded_spans(text)
        self._recorded = recorded = document.find_recorded_spellings(text, level)
        changes = restore_recorded_spellings(text, changes, recorded)
        words = [
            ReviewWord.from_change(text, change) for change in exclude_protected(protected, changes)
        ]
        self._store.prepare_writes(self._snapshot, self._scope)
        stored = self._store.load_decisions(self._snapshot, self._scope)
        words = apply_stored_decisions(text, words, protected, recorded, stored)
        self.words = ReviewWordIndex(text, words, protected)
        self._analogy_proposer = AnalogyProposer(words)
        self.rows = AlignedRows(text, self.words)
        # Both orders are kept, because sorting a whole volume would block the interface.
        self._queue_by_order = {order: ReviewQueue(words, order) for order in QUEUE_ORDERS}
        self._unqueued_words_by_order: dict[str, list[ReviewWord]] = {
            order: [] for order in QUEUE_ORDERS
        }
        resume_word, queue_order = self._find_resume_word(stored.position)
        self._activate_queue(queue_order if queue_order in QUEUE_ORDERS else QUEUE_ORDERS[0])
        self.current_word = self._find_pending_from(resume_word)

    def set_queue_order(self, order: str) -> None:
        """Switch the queue to `order` and go to its first pending word."""
        check_choice("order", order, QUEUE_ORDERS)
        self._activate_queue(order)
        self.current_word = self.queue.find_next_pending()

    def find_next_occurrence(self, form: str) -> ReviewWord | None:
        """Return the next occurrence of `form` after the current word, wrapping around."""
        return self.words.find_next_occurrence(
            form, self.current_word.end if self.current_word else 0
        )

    def keep_original(self, word: ReviewWord, everywhere: bool = False) -> None:
        """Keep the original spelling; `everywhere` also keeps it in later normalisations."""
        self.choose_spelling(word, word.original, everywhere)

    @pause_garbage_collection()
    def choose_spelling(self, word: ReviewWord, spelling: str, everywhere: bool = False) -> None:
        """Set the `spelling` of `word`: the proposal, an alternative or a typed correction.

        With `everywhere`, apply it to every occurrence that has no individual decision, and store
        it in the current correction set, for this level only.
        """
        if not remove_word_breaks(spelling):
            raise MotjusteError("Type a spelling, or keep the original.")
        spelling = spelling.strip()
        spelling = word.choices.get(spelling) or restore_line_breaks(word.original, spelling)
        if everywhere:
            self._add_words(self.words.find_unreviewed(word.original))
        if not self.words.find_overlapping(word.start, word.end):
            self._add_words([word])
        # A word that is not under review is a new object at each lookup, so use the indexed one.
        word = self.words.find_overlapping(word.start, word.end)[0]
        decisions = self._build_group_decisions(word, spelling) if everywhere else {}
        decisions[word] = SpellingDecision(spelling, everywhere)
        correction = None
        if everywhere:
            correction = (
                self._correction_sets.get_current_set(),
                remove_word_breaks(word.original),
                remove_word_breaks(spelling),
            )
        next_word = self.queue.find_next_pending(word, decisions)
        self._history.record_step(
            self._apply_step(_ReviewStep(word, decisions, correction), next_word or word)
        )
        self.current_word = next_word

    @property
    def can_undo(self) -> bool:
        """Whether there is a decision to undo."""
        return self._history.can_undo

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone decision to redo."""
        return self._history.can_redo

    def undo(self) -> None:
        """Revert the last decision and go to its word."""
        self._history.undo(self._replay_step)

    def redo(self) -> None:
        """Reapply the last undone decision and go to its word."""
        self._history.redo(self._replay_step)

    def encode_edition(self, format: str = "same", output_directory: Path | None = None) -> bytes:
        """Return the edition in `format`; undecided words take their proposed spelling.

        Links to page images are made relative to `output_directory`, if it is given.
        """
        document = self.document.relocate(output_directory) if output_directory else self.document
        # Only a pending word is sure to have a <reg>.
        word = self._find_pending_from(self.current_word)
        position = ReviewPosition(word.start if word else None, self.queue.order)
        changes = (word.to_change() for word in self.words)
        return encode_changes(document, self.text, changes, self.level, format, position)

    def close(self, discard: bool = False) -> None:
        """Close the databases. With `discard`, first delete this review's stored decisions."""
        if discard:
            self._store.discard_scope(self._snapshot, self._scope)
        self._store.close()
        self._correction_sets.close()

    def _find_resume_word(self, stored: ReviewPosition) -> tuple[ReviewWord | None, str | None]:
        """Return the word and the queue order of the `stored` position, or else of the file's.

        The file's prevails if the stored word has been decided since, as by a colleague.
        """
        word = self._find_reviewed_word(stored.offset)
        if word and word.is_pending:
            return word, stored.queue_order
        offset, queue_order = self.document.find_review_position(self.text, self.level)
        if offset is not None:
            return self._find_reviewed_word(offset), queue_order
        return word, stored.queue_order

    def _find_reviewed_word(self, offset: int | None) -> ReviewWord | None:
        words = [] if offset is None else self.words.find_overlapping(offset, offset + 1)
        return words[0] if words else None

    def _find_pending_from(self, word: ReviewWord | None) -> ReviewWord | None:
        """Return `word` if it is pending, or else the next pending word of the queue."""
        if word and word.is_pending:
            return word
        return self.queue.find_next_pending(word if word and word in self.queue else None)

    def _add_words(self, words: list[ReviewWord]) -> None:
        self.words.add_words(words)
        for unqueued_words in self._unqueued_words_by_order.values():
            unqueued_words += words
        self._activate_queue(self.queue.order)

    def _activate_queue(self, order: str) -> None:
        self.queue = self._queue_by_order[order]
        self.queue.add_words(self._unqueued_words_by_order[order])
        self._unqueued_words_by_order[order] = []

    def _build_group_decisions(
        self, word: ReviewWord, spelling: str
    ) -> dict[ReviewWord, SpellingDecision | None]:
        """Adapt `spelling` to each word in the group of `word` with no individual decision.

        A word that the file reads differently, as with <sic> and <corr>, is not affected.
        """
        group_words = self.queue.get_group_words(word)
        affected_words = [
            other
            for other in group_words
            if (not other.decision or other.decision.everywhere)
            and other.reading in (None, word.reading)
        ]
        decision_by_original = {
            original: SpellingDecision(transfer_spelling(word.original, spelling, original), True)
            for original in {other.original for other in affected_words}
        }
        return {other: decision_by_original[other.original] for other in affected_words}

    def _replay_step(self, step: _ReviewStep) -> _ReviewStep:
        inverse_step = self._apply_step(step, step.word)
        self.current_word = step.word
        return inverse_step

    def _apply_step(self, step: _ReviewStep, resume_word: ReviewWord) -> _ReviewStep:
        """Store `step`, then apply it, and return the step that undoes it.

        Storing comes first so that a failure changes nothing on screen. The next review starts at
        `resume_word`. The word just decided is unsuitable: as a stored correction it is certain
        next time, and so at the end of the queue.
        """
        previous_correction = None
        if step.correction:
            set_name, form, spelling = step.correction
            previous_correction = (
                set_name,
                form,
                self._correction_sets.get_spelling(form, set_name, self.level),
            )
            self._correction_sets.update_spellings({form: spelling}, set_name, self.level)
        position = ReviewPosition(resume_word.start, self.queue.order)
        changes = _encode_decisions(step.decisions, self._recorded)
        self._store.write_changes(self._snapshot, self._scope, changes, position)
        inverse_step = _ReviewStep(
            step.word, {word: word.decision for word in step.decisions}, previous_correction
        )
        for word, decision in step.decisions.items():
            word.decision = decision
        self._analogy_proposer.update_analogies(step.decisions)
        return inverse_step


def _encode_decisions(
    decisions: DecisionByWord, recorded: Sequence[RecordedSpelling]
) -> DecisionChanges:
    value_by_decision = {
        decision: (decision.spelling, *[EVERYWHERE] * decision.everywhere)
        for decision in set(decisions.values())
        if decision
    }
    return {
        DecisionSubject(SPELLING_KIND, "", word.start, word.end): (
            value_by_decision[decision]
            + (create_override_flags(recorded, Span(word.start, word.end)) if recorded else ())
            if decision
            else None
        )
        for word, decision in decisions.items()
    }
