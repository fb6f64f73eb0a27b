"""The handle on a function that runs in another thread or process."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

from motjuste.errors import MotjusteError
from motjuste_desktop.tasks.error_reporter import get_error_reporter

T = TypeVar("T")


class Task(Generic[T]):
    """A cancellable handle that ends once, in success, failure or cancellation.

    Every method and callback runs on the GUI thread. A callback that is added after its event is
    called at once. A failure that has no callback goes to the `ErrorReporter`.

    Args:
        stop: Called by `cancel`, to tell the worker.
        waits_for_worker: Whether a cancelled task ends only at `set_outcome`, and not at once.
    """

    def __init__(
        self, stop: Callable[[], object] | None = None, *, waits_for_worker: bool = False
    ) -> None:
        self.is_cancelled = self.is_finished = False
        self.is_stale: Callable[[], bool] | None = None
        self._stop, self._waits_for_worker = stop, waits_for_worker
        self._callbacks: dict[str, list[Callable[..., object]]] = {}
        self._final_arguments: dict[str, tuple[Any, ...]] = {}

    def add_callbacks(
        self, on_success: Callable[[T], object], on_failure: Callable[[MotjusteError], object]
    ) -> Self:
        """Add a callback for the result and one for the error."""
        return self.on_success(on_success).on_failure(on_failure)

    def on_success(self, callback: Callable[[T], object]) -> Self:
        """Call `callback` with the result."""
        return self._add_callback("success", callback)

    def on_failure(self, callback: Callable[[MotjusteError], object]) -> Self:
        """Call `callback` with the error."""
        return self._add_callback("failure", callback)

    def on_cancel(self, callback: Callable[[], object]) -> Self:
        """Call `callback` when the task ends in cancellation."""
        return self._add_callback("cancel", callback)

    def on_finish(self, callback: Callable[[], object]) -> Self:
        """Call `callback` after those for success, failure or cancellation."""
        return self._add_callback("finish", callback)

    def on_progress(self, callback: Callable[..., object]) -> Self:
        """Call `callback` with the values of each `report_progress`."""
        return self._add_callback("progress", callback)

    def on_discard(self, callback: Callable[[T], object]) -> Self:
        """Call `callback` with a result that arrives stale or after `cancel`."""
        return self._add_callback("discard", callback)

    def cancel(self) -> None:
        """Deliver no result, error or progress, and ask the worker to stop."""
        if self.is_finished or self.is_cancelled:
            return
        self.is_cancelled = True
        if self._stop:
            self._stop()
        if not self._waits_for_worker:
            self._finish_with_event("cancel")

    def report_progress(self, *values: object) -> None:
        """Pass intermediate `values` from the worker to the callbacks."""
        if not (self.is_cancelled or self.is_finished):
            self._call_callbacks("progress", *values)

    def set_outcome(self, outcome: T | MotjusteError) -> None:
        """End the task with the worker's result or error."""
        if not self.is_cancelled and self.is_stale and self.is_stale():
            self.cancel()
        if not self.is_finished:
            if self.is_cancelled:
                self._finish_with_event("cancel")
            elif isinstance(outcome, MotjusteError):
                if "failure" not in self._callbacks:
                    get_error_reporter().failed.emit(outcome)
                self._finish_with_event("failure", outcome)
            else:
                self._finish_with_event("success", outcome)
        if self.is_cancelled and not isinstance(outcome, MotjusteError):
            self._call_callbacks("discard", outcome)
        self._callbacks.clear()

    def _add_callback(self, event: str, callback: Callable[..., object]) -> Self:
        if event in self._final_arguments:
            callback(*self._final_arguments[event])
        elif not self.is_finished:
            self._callbacks.setdefault(event, []).append(callback)
        return self

    def _call_callbacks(self, event: str, *arguments: object) -> None:
        for callback in self._callbacks.get(event, ()):
            callback(*arguments)

    def _finish_with_event(self, event: str, *arguments: object) -> None:
        self.is_finished = True
        # A reference cycle through either would keep a large result alive until a collection.
        self._stop = self.is_stale = None
        self._final_arguments = {event: arguments, "finish": ()}
        try:
            self._call_callbacks(event, *arguments)
        finally:
            self._call_callbacks("finish")
