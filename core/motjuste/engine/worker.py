"""Run the engine in a spawned process, so that it can neither block nor crash the interface."""

import itertools
import pickle
import sys
from collections import deque
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import partial
from threading import Condition, Thread
from typing import Any, Literal, NamedTuple

from motjuste.engine.facade import Engine
from motjuste.engine.settings import Settings
from motjuste.processes import ChildProcess, ParentConnection, call_capturing_error
from motjuste.runtime import freeze_heap
from motjuste.substitution.request import Request
from motjuste.substitution.results import Suggestions

RequestKind = Literal["click", "ahead", "change", "call", "load", "cancel"]


class PickledProfile(NamedTuple):
    """A document profile that only the worker unpickles, as its module is slow to import."""

    period: str
    data: bytes

    @classmethod
    def from_text(cls, text: str, engine: Engine) -> "PickledProfile":
        """Build and pickle the profile of `text`."""
        profile = engine.build_profile(text)
        if profile.period == "early-modern":
            # Compute the cached property now, instead of during the first request.
            _ = profile.spelling_profile
        return cls(profile.period, pickle.dumps(profile))


@dataclass(frozen=True, slots=True)
class SuggestionQuery:
    """The arguments of `Engine.suggest`; the option `profile` is a `PickledProfile`."""

    text: str
    start: int
    end: int
    options: dict[str, Any] = field(default_factory=dict)

    def to_request(self) -> Request:
        """Build the `Request`, unpickling its profile."""
        pickled_profile = self.options.get("profile")
        options: dict[str, Any] = self.options | {
            "profile": pickled_profile and pickle.loads(pickled_profile.data)
        }
        return Request(self.text, self.start, self.end, **options)

    def run_on_engine(self, engine: Engine, quick: bool = True) -> Suggestions:
        """Return the suggestions of `engine` for this query."""
        return engine.create_substitution_service().suggest_substitutes([self.to_request()], quick)[
            0
        ]


@dataclass(frozen=True, slots=True)
class PlainCall:
    """A call that runs in the engine's process, but does not take the engine as argument."""

    function: Callable[[], object]

    def __call__(self, engine: Engine) -> object:
        return self.function()


def apply_settings(settings: Settings, engine: Engine) -> None:
    """Replace the settings of `engine`."""
    engine.settings = settings


class _WorkerRequest(NamedTuple):
    """A message from the interface. The `payload` and the scheduling depend on `kind`.

    click, a SuggestionQuery: a quick reply, then a final one, unless a newer click supersedes it.
    ahead, a SuggestionQuery: a final reply when idle, unless a newer one supersedes it.
    change, a function of the engine: runs before any later request except a call; one reply.
    call, a function of the engine: runs on a separate thread; one reply.
    load, a function of the engine: runs on the encoder's thread, between passes; one reply.
    cancel, the id of a change, call or load: skips it unless it has started; no reply.
    """

    id: int
    kind: RequestKind
    payload: Any


class WorkerReply(NamedTuple):
    """The reply to the request `id`; `value` is a result or a MotjusteError."""

    id: int
    value: Any


class EngineProcess(ChildProcess):
    """A child process that hosts an `Engine` and passes each reply to `on_reply`."""

    def __init__(
        self,
        settings: Settings,
        on_reply: Callable[[WorkerReply], None],
        on_exit: Callable[[], None],
    ) -> None:
        super().__init__(_EngineWorker.serve_requests, (settings,), on_reply, on_exit)
        self._request_ids = itertools.count(1)
        self._on_reply = on_reply

    def send_request(self, kind: RequestKind, payload: object) -> int:
        """Queue a request, and return the id that its replies carry."""
        request = _WorkerRequest(next(self._request_ids), kind, payload)
        self.send_message(request, lambda error: self._on_reply(WorkerReply(request.id, error)))
        return request.id


class _SerialExecutor:
    """A thread that runs its tasks in order and, with none left, the latest idle task."""

    def __init__(self) -> None:
        self._condition = Condition()
        self._tasks: deque[Callable[[], object]] = deque()
        self._idle_tasks: deque[Callable[[], object]] = deque(maxlen=1)
        Thread(target=self._run_tasks, daemon=True).start()

    def submit_task(self, task: Callable[[], object], *, idle: bool = False) -> None:
        with self._condition:
            (self._idle_tasks if idle else self._tasks).append(task)
            self._condition.notify()

    def _run_tasks(self) -> None:
        while True:
            with self._condition:
                self._condition.wait_for(lambda: self._tasks or self._idle_tasks)
                task = (self._tasks or self._idle_tasks).popleft()
            call_capturing_error(task)


class _EngineWorker:
    def __init__(self, link: ParentConnection, engine: Engine) -> None:
        self._link = link
        self._engine = engine
        self._latest_click_id = 0
        self._queued_ids: set[int] = set()
        self._quick_executor, self._encoder_executor, self._call_executor = (
            _SerialExecutor(),
            _SerialExecutor(),
            _SerialExecutor(),
        )

    @staticmethod
    def serve_requests(link: ParentConnection, settings: Settings) -> None:
        # A quick query releases the GIL at each database read, and would wait the default 5 ms to
        # reacquire it from a thread that is loading a model.
        sys.setswitchinterval(0.0005)
        link.run_receive_loop(_EngineWorker(link, Engine(**asdict(settings))).dispatch_request)

    def dispatch_request(self, request: _WorkerRequest) -> None:
        match request.kind:
            case "click":
                self._latest_click_id = request.id
                self._quick_executor.submit_task(partial(self._answer_click, request, quick=True))
            case "ahead":
                run_query = partial(SuggestionQuery.run_on_engine, request.payload, quick=False)
                self._submit_encoder_task(
                    partial(self._run_and_reply, request.id, run_query), idle=True
                )
            case "cancel":
                self._queued_ids.discard(request.payload)
            case "change":
                self._quick_executor.submit_task(self._register_request(request))
            case "call":
                self._call_executor.submit_task(self._register_request(request))
            case "load":
                self._submit_encoder_task(self._register_request(request))
                # A full garbage collection of the loaded objects would delay a click by 0.1 s.
                self._submit_encoder_task(freeze_heap)

    def _register_request(self, request: _WorkerRequest) -> Callable[[], None]:
        """Return a function that runs `request`, unless it is cancelled first."""

        def run_request() -> None:
            if request.id in self._queued_ids:
                self._queued_ids.discard(request.id)
                self._run_and_reply(request.id, request.payload)

        self._queued_ids.add(request.id)
        return run_request

    def _submit_encoder_task(self, function: Callable[[], object], idle: bool = False) -> None:
        # Go through the quick executor, so that earlier "change" requests apply first.
        self._quick_executor.submit_task(
            partial(self._encoder_executor.submit_task, function, idle=idle)
        )

    def _answer_click(self, request: _WorkerRequest, quick: bool) -> None:
        if request.id != self._latest_click_id:
            return
        value = self._run_and_reply(
            request.id, partial(SuggestionQuery.run_on_engine, request.payload, quick=quick)
        )
        if quick and isinstance(value, Suggestions) and not value.final:
            self._encoder_executor.submit_task(partial(self._answer_click, request, quick=False))

    def _run_and_reply(self, request_id: int, function: Callable[[Engine], object]) -> object:
        value = call_capturing_error(partial(function, self._engine))
        self._link.send_outcome(partial(WorkerReply, request_id), value)
        return value
