"""A second long-lived process, which analyses texts without delaying the engine or the window."""

import atexit
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from motjuste.engine.settings import Settings
from motjuste.engine.worker import PlainCall
from motjuste.processes import lower_priority
from motjuste_desktop.tasks.engine_client import EngineClient, EngineRequest
from motjuste_desktop.tasks.task import Task

T = TypeVar("T")
_LOWER_PRIORITY_CALL = PlainCall(lower_priority)


class AnalysisClient(EngineClient):
    """A low-priority engine process that loads no model, and repeats requests after a restart."""

    def __init__(self) -> None:
        super().__init__(Settings(model="none"))
        self._lower_priority()
        self.restarted.connect(self._lower_priority)

    def submit_function(self, function: Callable[[], T], *, whole_text: bool = False) -> Task[T]:
        """Run `function`, which is picklable and from a module without Qt.

        Functions on the `whole_text` have their own thread, so they never delay the others.
        """
        self.ensure_started()
        task: Task[Any] = (self.submit_encoder_call if whole_text else self.submit_call)(
            PlainCall(function)
        )
        return task

    def _handle_interrupted_request(self, request: EngineRequest) -> None:
        if not request.task.is_cancelled and request.content != _LOWER_PRIORITY_CALL:
            self._send_request(request)

    def _lower_priority(self) -> None:
        # On Linux, a priority belongs to one thread.
        self.submit_call(_LOWER_PRIORITY_CALL)
        self.submit_encoder_call(_LOWER_PRIORITY_CALL)


@cache
def get_analysis_client() -> AnalysisClient:
    """Return the client that all windows share, starting its process on first use."""
    client = AnalysisClient()
    atexit.register(client.stop)
    return client
