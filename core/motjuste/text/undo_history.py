"""The undo and redo stacks of a review or an annotation."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

StepT = TypeVar("StepT")


@dataclass(slots=True)
class UndoHistory(Generic[StepT]):
    """Two stacks of steps, where applying a step returns its inverse.

    If `apply_step` raises, both stacks are unchanged, so the step can be tried again.
    """

    undo_stack: list[StepT] = field(default_factory=list)
    redo_stack: list[StepT] = field(default_factory=list)

    @property
    def can_undo(self) -> bool:
        """Whether there is a step to undo."""
        return bool(self.undo_stack)

    @property
    def can_redo(self) -> bool:
        """Whether there is a step to redo."""
        return bool(self.redo_stack)

    def record_step(self, inverse_step: StepT) -> None:
        """Store the inverse of a new change, and clear the redo stack."""
        self.undo_stack.append(inverse_step)
        self.redo_stack.clear()

    def undo(self, apply_step: Callable[[StepT], StepT]) -> None:
        """Revert the latest change, if any, with `apply_step`."""
        _apply_top_step(self.undo_stack, self.redo_stack, apply_step)

    def redo(self, apply_step: Callable[[StepT], StepT]) -> None:
        """Repeat the latest reverted change, if any, with `apply_step`."""
        _apply_top_step(self.redo_stack, self.undo_stack, apply_step)


def _apply_top_step(
    source: list[StepT], target: list[StepT], apply_step: Callable[[StepT], StepT]
) -> None:
    if source:
        target.append(apply_step(source[-1]))
        source.pop()
