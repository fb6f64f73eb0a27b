"""The latest-wins wrapper, which drops stale results."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject

from motjuste_desktop.tasks.task import Task

TaskType = TypeVar("TaskType", bound=Task[Any])


class LatestTask(QObject):
    """Hold one task, and cancel it when another replaces it or `parent` is destroyed.

    Args:
        get_state: Returns the inputs that a result depends on. If they have changed by the time
            that the task ends, it is cancelled.
    """

    def __init__(self, parent: QObject, get_state: Callable[[], object] = lambda: None) -> None:
        super().__init__(parent)
        self._get_state = get_state
        self._task: Task[Any] | None = None
        self._state: object = None
        # Qt would disconnect a bound method of the object that it is destroying.
        self.destroyed.connect(lambda: self.cancel())

    @property
    def is_pending(self) -> bool:
        """Whether a result for the current state is still to come."""
        return self._task is not None and not self._task.is_finished and not self._is_stale()

    def track_task(self, task: TaskType) -> TaskType:
        """Cancel the previous task, then hold and return `task`."""
        self.cancel()
        self._task, self._state = task, self._get_state()
        if not task.is_finished:
            task.is_stale = self._is_stale
        return task.on_finish(self._release_finished_task)

    def cancel(self) -> None:
        """Cancel the task that is held, if any."""
        task, self._task, self._state = self._task, None, None
        if task:
            task.cancel()

    def _is_stale(self) -> bool:
        return self._get_state() != self._state

    def _release_finished_task(self) -> None:
        if self._task and self._task.is_finished:
            self._task = self._state = None
