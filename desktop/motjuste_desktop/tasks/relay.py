"""Pass messages from a worker thread, or a child process's reader thread, to the GUI thread."""

import atexit
from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import Any
from weakref import WeakSet

from PySide6.QtCore import QObject, Qt, Signal

_relays: "WeakSet[GuiThreadRelay]" = WeakSet()


class GuiThreadRelay(QObject):
    """Call `on_message` and `on_end` on the GUI thread, on behalf of any other thread."""

    _call_posted = Signal(object)

    def __init__(
        self, parent: QObject, on_message: Callable[[Any], None], on_end: Callable[[], None]
    ) -> None:
        super().__init__(parent)
        self._on_message = on_message
        self._on_end = on_end
        self._is_open = True
        # No other thread may be emitting a signal while Qt shuts down.
        self._lock = Lock()
        self._call_posted.connect(self._run_call, Qt.ConnectionType.QueuedConnection)
        _relays.add(self)

    def post_message(self, message: object) -> None:
        """Queue a call of `on_message` with `message`. Thread-safe."""
        self._post_call(partial(self._on_message, message))

    def post_end(self) -> None:
        """Queue a call of `on_end`. Thread-safe."""
        self._post_call(self._on_end)

    def close(self) -> None:
        """Drop all later calls, including those that are already queued."""
        with self._lock:
            if self._is_open:
                self.deleteLater()
            self._is_open = False

    def _post_call(self, call: Callable[[], None]) -> None:
        with self._lock:
            if self._is_open:
                self._call_posted.emit(call)

    def _run_call(self, call: Callable[[], None]) -> None:
        if self._is_open:
            call()


# This runs before PySide's own exit handler, which was registered earlier and destroys the objects.
@atexit.register
def _disable_relays() -> None:
    """Stop daemon threads from emitting, since `aboutToQuit` does not precede every exit."""
    for relay in list(_relays):
        with relay._lock:
            relay._is_open = False
