"""The user's decisions on a text's tokens and names, stored immediately, with undo and redo."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from motjuste.documents.decision_store import open_decision_store
from motjuste.errors import MotjusteError
from motjuste.storage.decisions.schema import (
    DecisionChanges,
    DecisionSubject,
    DecisionValue,
    get_annotation_scope,
)
from motjuste.storage.decisions.snapshot import TextSnapshot
from motjuste.text.span_mapping import SpanMapper
from motjuste.text.undo_history import UndoHistory


def _map_changes(changes: DecisionChanges, mapper: SpanMapper) -> DecisionChanges:
    mapped = {}
    for subject, value in changes.items():
        if subject.key:
            mapped[subject] = value
        elif span := mapper.map_span(subject.start, subject.end):
            mapped[DecisionSubject(subject.kind, "", *span)] = value
    return mapped


def _map_steps(steps: list[DecisionChanges], mapper: SpanMapper) -> list[DecisionChanges]:
    return [mapped for step in steps if (mapped := _map_changes(step, mapper))]


class AnnotationDecisions:
    """The decisions on one text. It holds no open file, so it can be pickled.

    Each subject is appended to `change_log` whenever its value changes.
    """

    def __init__(self, text: str, path: Path | None, period: str, draft_id: str = "") -> None:
        self._snapshot = TextSnapshot(text, path, draft_id)
        self._scope = get_annotation_scope(period)
        self.change_log: list[DecisionSubject] = []
        self.value_by_subject: dict[DecisionSubject, DecisionValue] = {}
        self.history: UndoHistory[DecisionChanges] = UndoHistory()

    def prepare_writes(self, earlier: "AnnotationDecisions | None" = None) -> None:
        """Take over the stored decisions and the undo history of an `earlier` version."""
        with open_decision_store() as store:
            location = self._snapshot.location
            is_relocated = earlier and earlier._snapshot.location != location
            if earlier and is_relocated and not store.has_document(location):
                # Reading must work in a read-only data directory.
                with suppress(MotjusteError):
                    store.record_save(earlier._snapshot, self._snapshot)
            store.prepare_writes(self._snapshot, self._scope)
        if earlier and earlier._scope == self._scope:
            history = earlier.history
            if history.can_undo or history.can_redo:
                mapper = SpanMapper(earlier._snapshot.text, self._snapshot.text)
                self.history.undo_stack += _map_steps(history.undo_stack, mapper)
                self.history.redo_stack += _map_steps(history.redo_stack, mapper)

    def load_stored(self) -> None:
        """Read the stored decisions, except those on words that were edited since."""
        with open_decision_store() as store:
            self.value_by_subject = store.load_decisions(self._snapshot, self._scope).values
        self.change_log += self.value_by_subject

    def iter_by_kind(self, kind: str) -> Iterator[tuple[DecisionSubject, DecisionValue]]:
        """Iterate over a snapshot of the (subject, value) pairs of one `kind` of decision."""
        return (item for item in self.value_by_subject.copy().items() if item[0].kind == kind)

    def apply_changes(self, changes: DecisionChanges) -> None:
        """Apply `changes` as one undo step; a value of None deletes a decision."""
        if any(self.value_by_subject.get(subject) != value for subject, value in changes.items()):
            self.history.record_step(self._store_and_apply(changes))

    def undo(self) -> None:
        """Revert the last step."""
        self.history.undo(self._store_and_apply)

    def redo(self) -> None:
        """Reapply the last undone step."""
        self.history.redo(self._store_and_apply)

    def discard_all(self) -> None:
        """Delete all the decisions, in memory and in the store, and clear the undo history."""
        with open_decision_store() as store:
            store.discard_scope(self._snapshot, self._scope)
        discarded_values, self.value_by_subject, self.history = (
            self.value_by_subject,
            {},
            UndoHistory(),
        )
        self.change_log += discarded_values

    def _store_and_apply(self, changes: DecisionChanges) -> DecisionChanges:
        """Store `changes`, then apply them, and return their inverse.

        Storing comes first so that a failure changes nothing on screen.
        """
        with open_decision_store() as store:
            store.write_changes(self._snapshot, self._scope, changes)
        inverse_changes = {subject: self.value_by_subject.pop(subject, None) for subject in changes}
        self.value_by_subject |= {subject: value for subject, value in changes.items() if value}
        self.change_log += changes
        return inverse_changes
