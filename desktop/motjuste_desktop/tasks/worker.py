"""The child process of a job. Like the module of the job's function, it never imports Qt."""

from collections.abc import Callable
from functools import partial
from threading import Event, Thread
from time import monotonic
from typing import NamedTuple

from motjuste.processes import ParentConnection, call_capturing_error, lower_priority

ProgressCallback = Callable[[int, int], None]
CancellationCheck = Callable[[], bool]
JobFunction = Callable[[ProgressCallback, CancellationCheck], object]
_PROGRESS_INTERVAL_SECONDS = 0.05


class JobProgress(NamedTuple):
    """A message to the parent process: `done` of `total` units are complete."""

    done: int
    total: int


class JobOutcome(NamedTuple):
    """The last message to the parent process: the job's result or its `MotjusteError`."""

    value: object


def run_job(connection: ParentConnection) -> None:
    """Receive a job function from `connection`, run it, and send its progress and outcome."""
    lower_priority()
    function: JobFunction = connection.receive_message()
    cancel_event = Event()
    Thread(
        target=connection.run_receive_loop, args=(lambda _: cancel_event.set(),), daemon=True
    ).start()
    next_report_time = 0.0

    def report_progress(done: int, total: int) -> None:
        nonlocal next_report_time
        if done == total or monotonic() >= next_report_time:
            next_report_time = monotonic() + _PROGRESS_INTERVAL_SECONDS
            connection.send_message(JobProgress(done, total))

    connection.send_outcome(
        JobOutcome, call_capturing_error(partial(function, report_progress, cancel_event.is_set))
    )
