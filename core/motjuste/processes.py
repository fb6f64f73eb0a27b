"""Spawn a child process, exchange pickled messages with it, and capture its exceptions."""

import ctypes
import multiprocessing
import os
import pickle
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, TypeVar

from motjuste.errors import MotjusteError
from motjuste.runtime import configure_child_process

T = TypeVar("T")
ErrorCallback = Callable[[MotjusteError], object]


class _PickleFrames(list[bytes]):
    """A pickle target that yields the GIL between frames: one call blocks the UI for 40 ms."""

    def write(self, frame: bytes) -> None:
        self.append(frame)


class ChildProcess:
    """A spawned process that runs `entry_point(connection, *args)` and exchanges messages.

    Sending never blocks. `on_message`, then `on_exit`, are called on a dedicated thread.
    """

    def __init__(
        self,
        entry_point: Callable[..., None],
        args: tuple[object, ...],
        on_message: Callable[[Any], None],
        on_exit: Callable[[], None],
    ) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, child_pipe = context.Pipe()
        self._send_queue: SimpleQueue[tuple[object, ErrorCallback | None] | None] = SimpleQueue()
        self._process = context.Process(
            target=_run_child, args=(entry_point, child_pipe, args), daemon=True
        )
        self._process.start()
        child_pipe.close()
        self.pid = self._process.pid
        Thread(target=self._run_send_loop, daemon=True).start()
        Thread(target=self._run_receive_loop, args=(on_message, on_exit), daemon=True).start()

    def send_message(self, message: object, on_error: ErrorCallback | None = None) -> None:
        """Queue `message`. If it cannot be pickled, call `on_error` on the sending thread."""
        self._send_queue.put((message, on_error))

    def kill(self) -> None:
        """Terminate the process immediately."""
        self._process.kill()

    def _run_send_loop(self) -> None:
        with suppress(OSError):
            for message, on_error in iter(self._send_queue.get, None):
                frames = _PickleFrames()
                if not (error := call_capturing_error(partial(pickle.dump, message, frames))):
                    self._pipe.send_bytes(b"".join(frames))
                elif on_error:
                    on_error(error)

    def _run_receive_loop(
        self, on_message: Callable[[Any], None], on_exit: Callable[[], None]
    ) -> None:
        # A message that cannot be unpickled counts as the end of the process.
        call_capturing_error(partial(_receive_until_closed, self._pipe, on_message))
        self._send_queue.put(None)
        on_exit()


class ParentConnection:
    """The child process's end of the pipe to its parent."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._lock = Lock()

    def send_message(self, message: object) -> None:
        """Send `message` to the parent. Thread-safe; a closed pipe is ignored."""
        with self._lock, suppress(OSError):
            self._pipe.send(message)

    def send_outcome(self, create_message: Callable[[object], object], outcome: object) -> None:
        """Send `create_message(outcome)`, with an error as `outcome` if that cannot be pickled."""
        if error := call_capturing_error(partial(self.send_message, create_message(outcome))):
            self.send_message(create_message(error))

    def receive_message(self) -> Any:
        """Block until the parent sends a message, and return it."""
        return self._pipe.recv()

    def run_receive_loop(self, on_message: Callable[[Any], None]) -> None:
        """Call `on_message` with each message, and exit the process when the pipe closes."""
        _receive_until_closed(self._pipe, on_message)
        os._exit(0)


def _receive_until_closed(pipe: Connection, on_message: Callable[[Any], None]) -> None:
    with suppress(EOFError, OSError):
        while True:
            on_message(pipe.recv())


def _run_child(
    entry_point: Callable[..., None], pipe: Connection, args: tuple[object, ...]
) -> None:
    configure_child_process()
    # multiprocessing would print the message of an exception, which may quote the user's text.
    call_capturing_error(partial(entry_point, ParentConnection(pipe), *args))


def lower_priority() -> None:
    """Lower this process's scheduling priority, so that the interface stays responsive."""
    if sys.platform == "win32":
        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(10)


def call_capturing_error(function: Callable[[], T]) -> T | MotjusteError:
    """Return the result of `function`, or its exception as a picklable `MotjusteError`.

    An unexpected exception's traceback goes to the error's `details` and to standard error.
    """
    try:
        return function()
    except MotjusteError as error:
        return error
    # A panic in a Rust extension is not an `Exception`.
    except BaseException as exception:
        cause = _describe_exception(exception)
        wrapped_error = MotjusteError(
            "An unexpected fault occurred ({cause}). Try again.", cause=cause
        )
        wrapped_error.details = _format_traceback(exception)
        with suppress(OSError):
            print(wrapped_error.details, file=sys.stderr, flush=True)
        return wrapped_error


def _describe_exception(exception: BaseException) -> str:
    """Return the type of `exception`, without its message, which may quote the user's text."""
    name = type(exception).__name__
    if isinstance(exception, OSError) and isinstance(exception.errno, int):
        return f"{name}: {os.strerror(exception.errno)}"
    return name


def _format_traceback(exception: BaseException) -> str:
    """Return the module, line number and function of each frame of `exception` and its causes."""
    chain: list[BaseException] = []
    cause: BaseException | None = exception
    while cause is not None and cause not in chain:
        chain.append(cause)
        cause = cause.__cause__ or cause.__context__
    lines = []
    for cause in reversed(chain):
        lines.append("Traceback (most recent call last):")
        for frame, line_number in traceback.walk_tb(cause.__traceback__):
            module_name = frame.f_globals.get("__name__")
            lines.append(f"  {module_name}, line {line_number}, in {frame.f_code.co_name}")
        lines.append(_describe_exception(cause))
    return "\n".join(lines)
