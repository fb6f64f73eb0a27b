"""Serialise file operations while the window keeps painting and accepting input."""

from collections import deque
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, QTimer, Signal

from motjuste.errors import MotjusteError
from motjuste_desktop.tasks.thread_runner import ThreadRunner

T = TypeVar("T")
# A function that returns within this time lets no event run. A save waits twice in a row.
_BLOCKING_WAIT_SECONDS = 0.008
_POLL_INTERVAL_MS = 5
_STATUS_MESSAGE_DELAY_MS = 100


class FileOperationQueue(QObject):
    """Run file operations one at a time.

    `status_changed` carries the message of a slow operation, and "" when any operation ends.
    """

    status_changed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_busy = False
        self._pending_operations: deque[Callable[[], object]] = deque()
        self._runner = ThreadRunner(self)

    def run_or_enqueue(self, operation: Callable[[], T]) -> T | None:
        """Run `operation` and return its result, or if busy enqueue it and return None."""
        if self.is_busy:
            self._pending_operations.append(operation)
            return None
        self.is_busy = True
        try:
            return operation()
        finally:
            self.is_busy = False
            self.status_changed.emit("")
            if self._pending_operations:
                QTimer.singleShot(0, self, self._run_next_operation)

    def run_on_thread(self, function: Callable[[], T], message: str) -> T:
        """Within an operation, run `function` on a thread and process events until it returns.

        The user may type and switch tabs meanwhile. Any exception is raised as a `MotjusteError`,
        so that a save never fails silently.
        """
        outcomes: list[T | MotjusteError] = []
        task = self._runner.submit(function).add_callbacks(outcomes.append, outcomes.append)
        if not task.wait(_BLOCKING_WAIT_SECONDS):
            poll_timer = QTimer(interval=_POLL_INTERVAL_MS)
            message_timer = QTimer(singleShot=True, interval=_STATUS_MESSAGE_DELAY_MS)
            message_timer.timeout.connect(lambda: self.status_changed.emit(message))
            poll_timer.start()
            message_timer.start()
            while not task.wait(0):
                QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            poll_timer.stop()
            message_timer.stop()
        if isinstance(result := outcomes[0], MotjusteError):
            raise result
        return result

    def _run_next_operation(self) -> None:
        if self._pending_operations and not self.is_busy:
            self.run_or_enqueue(self._pending_operations.popleft())
