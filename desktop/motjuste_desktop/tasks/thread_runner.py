"""Threads, for functions that are too short for a process and too long for the GUI thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Thread
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QObject

from motjuste.errors import MotjusteError
from motjuste.processes import call_capturing_error
from motjuste_desktop.tasks.relay import GuiThreadRelay
from motjuste_desktop.tasks.task import Task

T = TypeVar("T")


class ThreadTask(Task[T]):
    """A task of a `ThreadRunner`. If it is cancelled before it starts, it never runs."""

    def __init__(self) -> None:
        super().__init__()
        self._done_event = Event()
        self._undelivered_outcomes: list[T | MotjusteError] = []

    def run_function(self, function: Callable[[], T]) -> None:
        """Call `function` on the worker thread, and store its result or error."""
        if not self.is_cancelled:
            self._undelivered_outcomes.append(call_capturing_error(function))
        self._done_event.set()

    def wait(self, timeout_seconds: float | None = None) -> bool:
        """Block until the function returns, then run the callbacks. Return False on timeout."""
        is_done = self._done_event.wait(timeout_seconds)
        if is_done and self._undelivered_outcomes:
            self.set_outcome(self._undelivered_outcomes.pop())
        return is_done


class ThreadRunner(QObject):
    """Run functions on one thread, in order. `pending_count` counts the unfinished ones."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pending_count = 0
        self._executor = ThreadPoolExecutor(1)
        self._relay = relay = GuiThreadRelay(self, self._deliver_outcome, lambda: None)
        self.destroyed.connect(lambda: relay.close())
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(relay.close)

    def submit(self, function: Callable[[], T]) -> ThreadTask[T]:
        """Queue `function`, and return its task."""
        task: ThreadTask[T] = ThreadTask()
        self.pending_count += 1
        self._executor.submit(self._run_task, task, function)
        return task

    def create_idle_event(self) -> Event:
        """Return an event, for another thread, that is set once the queued functions have run."""
        idle_event = Event()
        self._executor.submit(idle_event.set)
        return idle_event

    def _run_task(self, task: ThreadTask[T], function: Callable[[], T]) -> None:
        task.run_function(function)
        self._relay.post_message(task)

    def _deliver_outcome(self, task: ThreadTask[T]) -> None:
        self.pending_count -= 1
        task.wait()


def start_daemon_thread(function: Callable[[], object]) -> None:
    """Call `function`, whose result is not needed, on a thread that does not delay exit."""
    Thread(target=call_capturing_error, args=(function,), daemon=True).start()
