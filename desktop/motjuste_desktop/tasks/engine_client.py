"""The window's side of the engine process. Each request returns a `Task`."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from motjuste.engine import Engine
from motjuste.engine.settings import Settings
from motjuste.engine.worker import (
    EngineProcess,
    RequestKind,
    SuggestionQuery,
    WorkerReply,
    apply_settings,
)
from motjuste.substitution.results import Suggestions
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.tasks.relay import GuiThreadRelay
from motjuste_desktop.tasks.task import Task

T = TypeVar("T")
_MAX_RESTARTS_PER_MINUTE = 3
_MAX_CACHED_QUERY_COUNT = 100


@dataclass(slots=True)
class _QueryCacheEntry:
    request_id: int
    query: SuggestionQuery
    suggestions: Suggestions | None = None


class EngineRequest(NamedTuple):
    """A message to the engine process, and the task that awaits its reply."""

    kind: RequestKind
    content: object
    task: Task[Any]


class EngineClient(QObject):
    """Send requests to a long-lived engine process, and restart it if it crashes.

    `restarted` follows a crash, or `restart_limit_reached` repeated crashes; the next suggestion
    request then starts the engine again. The crashed process's tasks are cancelled after either
    signal, so a slot can repeat them.
    """

    restarted = Signal()
    restart_limit_reached = Signal()

    def __init__(self, settings: Settings, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.settings = settings
        self.process: EngineProcess | None = None
        self._crash_times: list[float] = []
        self._requests: dict[int, EngineRequest] = {}
        self._latest_suggestion = LatestTask(self)
        self._query_cache: deque[_QueryCacheEntry] = deque(maxlen=_MAX_CACHED_QUERY_COUNT)
        self._start_process()

    @property
    def is_busy(self) -> bool:
        """Whether a request other than a suggestion request is pending."""
        return any(request.kind != "click" for request in self._requests.values())

    def ensure_started(self) -> None:
        """Start the engine process if it is not running."""
        if self.process is None:
            self._start_process()
            self.restarted.emit()

    def request_suggestions(self, query: SuggestionQuery) -> Task[Suggestions]:
        """Request substitutes, and cancel any earlier such request.

        The preliminary result is reported as progress. With a cached final result the task is
        already
        finished, so the window is painted only once.
        """
        self.ensure_started()
        if suggestions := self.find_cached_suggestions(query):
            task: Task[Suggestions] = Task()
            task.set_outcome(suggestions)
        else:
            task = self._submit_request("click", query)
        return self._latest_suggestion.track_task(task)

    def prefetch_suggestions(self, query: SuggestionQuery) -> None:
        """Have the engine process `query` when it is idle, and cache the result."""
        if self.process and not self.find_cached_suggestions(query):
            self._query_cache.append(
                _QueryCacheEntry(self.process.send_request("ahead", query), query)
            )

    def submit_call(self, function: Callable[[Engine], T]) -> Task[T]:
        """Run a picklable function of the engine, from a module that does not import Qt."""
        return self._submit_request("call", function)

    def submit_encoder_call(self, function: Callable[[Engine], T]) -> Task[T]:
        """Run `function` as `submit_call` does, but on the encoder's thread."""
        return self._submit_request("load", function)

    def submit_state_change(self, function: Callable[[Engine], T]) -> Task[T]:
        """Run a function of the engine that invalidates the cached results."""
        self._query_cache.clear()
        return self._submit_request("change", function)

    def apply_settings(self, settings: Settings) -> None:
        """Apply `settings` to this process and to any that replaces it."""
        self.settings = settings
        self.submit_state_change(partial(apply_settings, settings))

    def stop(self) -> None:
        """Kill the process and cancel its tasks. It holds no unsaved data."""
        self._kill_process()
        for request in self._detach_requests():
            request.task.cancel()

    def _start_process(self) -> None:
        self._relay = GuiThreadRelay(self, self._handle_reply, self._restart_process)
        self.process = EngineProcess(self.settings, self._relay.post_message, self._relay.post_end)

    def _kill_process(self) -> None:
        self._relay.close()
        self._query_cache.clear()
        if self.process:
            self.process.kill()
            self.process = None

    def _detach_requests(self) -> list[EngineRequest]:
        requests, self._requests = self._requests, {}
        return list(requests.values())

    def _submit_request(self, kind: RequestKind, content: object) -> Task[Any]:
        task: Task[Any] = Task(self._withdraw_cancelled_requests)
        self._send_request(EngineRequest(kind, content, task))
        return task

    def _send_request(self, request: EngineRequest) -> None:
        if self.process is None:
            request.task.cancel()
            return
        request_id = self.process.send_request(request.kind, request.content)
        self._requests[request_id] = request
        if isinstance(request.content, SuggestionQuery):
            self._query_cache.append(_QueryCacheEntry(request_id, request.content))

    def _withdraw_cancelled_requests(self) -> None:
        for request_id, request in list(self._requests.items()):
            if request.task.is_cancelled:
                del self._requests[request_id]
                if self.process:
                    self.process.send_request("cancel", request_id)

    def find_cached_suggestions(self, query: SuggestionQuery) -> Suggestions | None:
        """Return the final result of a recent equal `query`, or None if none is cached."""
        cached_results = (
            entry.suggestions
            for entry in self._query_cache
            if entry.suggestions and entry.query == query
        )
        return next(cached_results, None) if self.settings.cache else None

    def _handle_reply(self, reply: WorkerReply) -> None:
        if isinstance(reply.value, Suggestions) and reply.value.final:
            for entry in self._query_cache:
                if entry.request_id == reply.id:
                    entry.suggestions = replace(reply.value, cached=True)
        if (request := self._requests.get(reply.id)) is None:
            return
        is_preliminary = isinstance(reply.value, Suggestions) and not reply.value.final
        if request.kind == "click" and is_preliminary:
            request.task.report_progress(reply.value)
        else:
            del self._requests[reply.id]
            request.task.set_outcome(reply.value)

    def _restart_process(self) -> None:
        self._kill_process()
        interrupted_requests = self._detach_requests()
        now = monotonic()
        self._crash_times = [
            crash_time for crash_time in self._crash_times if now - crash_time < 60
        ] + [now]
        if len(self._crash_times) > _MAX_RESTARTS_PER_MINUTE:
            self.restart_limit_reached.emit()
        else:
            self._start_process()
            self.restarted.emit()
        for request in interrupted_requests:
            self._handle_interrupted_request(request)

    def _handle_interrupted_request(self, request: EngineRequest) -> None:
        request.task.cancel()
