"""Deferred import and construction of a window, which keeps start-up short."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from motjuste.errors import MotjusteError
from motjuste_desktop.tasks.thread_runner import ThreadRunner
from motjuste_desktop.widgets.dialogs import show_error_dialog

WindowT = TypeVar("WindowT", bound=QWidget)
_STAGE_INTERVAL_MS = 5


class LazyWindow(Generic[WindowT]):
    """Create a window or a page on first use, without blocking the event loop.

    Args:
        owner: The parent of error dialogs. The window is deleted with it.
        module_name: A module that is slow to import. A worker thread imports it first.
        build_window: A generator function that yields None between construction stages, then
            the window. The event loop runs at each `yield`.
    """

    def __init__(
        self, owner: QWidget, module_name: str, build_window: Callable[[], Iterator[WindowT | None]]
    ) -> None:
        self.window: WindowT | None = None
        self._owner, self._module_name, self._build_window = owner, module_name, build_window
        self._runner = ThreadRunner(owner)
        self._callbacks: list[Callable[[WindowT], object]] = []

    def call_when_ready(self, callback: Callable[[WindowT], object]) -> None:
        """Call `callback` with the window: immediately if it exists, or else once it is built."""
        if self.window is not None:
            callback(self.window)
            return
        self._callbacks.append(callback)
        if len(self._callbacks) == 1:
            self._runner.submit(partial(import_module, self._module_name)).add_callbacks(
                lambda _: self._run_next_stage(self._iterate_stages()),
                self._report_import_error,
            )

    def _iterate_stages(self) -> Iterator[bool]:
        """Build, polish and publish the window. Yield True after each stage but the last."""
        try:
            stages = self._build_window()
            while (window := next(stages)) is None:
                yield True
            if window.parent() is None:
                self._owner.destroyed.connect(window.deleteLater)
            yield True
            window.ensurePolished()
            yield True
        finally:
            # After an exception, the empty list lets the next call start again.
            callbacks, self._callbacks = self._callbacks, []
        self.window = window
        for callback in callbacks:
            callback(window)

    def _run_next_stage(self, stages: Iterator[bool]) -> None:
        if next(stages, False):
            run_stage = partial(self._run_next_stage, stages)
            QTimer.singleShot(_STAGE_INTERVAL_MS, self._owner, run_stage)

    def _report_import_error(self, error: MotjusteError) -> None:
        self._callbacks.clear()
        show_error_dialog(self._owner, error)
