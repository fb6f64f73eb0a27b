"""Run the engine as a child process, and exchange JSON Lines with it on a background thread."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from concurrent.futures import Future
from contextlib import suppress
from enum import Enum
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Lock, Thread, Timer
from typing import Any, Dict, Mapping, Sequence

JsonObject = Dict[str, Any]

REPLY_TIMEOUT_SECONDS = 120
_POLL_INTERVAL_SECONDS = 0.2
_MAX_START_COUNT = 3
_ARGUMENTS = ("suggest", "--batch", "-", "--interactive")
# Its reply signals that the engine has loaded. The old spelling also loads the normaliser.
_WARM_UP_REQUEST = {"text": "Il eſtoit ſeul.", "start": 10, "end": 14, "quick": True}


class EngineState(Enum):
    """The state of the engine. Each value is the message shown in place of a missing reply."""

    LOADING = "motjuste is loading. Try again in a few seconds."
    RUNNING = "motjuste is still searching. Try again in a moment."
    RESTARTING = "motjuste stopped, and is restarting."
    MISSING = "motjuste was moved or removed. Add it to LibreOffice again."
    FAILED = "motjuste could not start. Run “motjuste doctor” to find out why."
    SANDBOXED = "LibreOffice’s Snap or Flatpak sandbox keeps motjuste from starting."


class EngineUnavailableError(Exception):
    """The engine did not reply. The message is the value of an `EngineState`."""


def build_environment(parent_environment: Mapping[str, str]) -> dict[str, str]:
    """Return `parent_environment` without the variables that configure LibreOffice's Python."""
    excluded_names = ("PYTHONHOME", "PYTHONPATH")
    environment = {
        name: value for name, value in parent_environment.items() if name not in excluded_names
    }
    # If the bundled editor started LibreOffice, the engine would inherit its bootloader's state.
    return {**environment, "PYINSTALLER_RESET_ENVIRONMENT": "1"}


def _is_sandboxed() -> bool:
    return "FLATPAK_ID" in os.environ or os.environ.get("SNAP_NAME") == "libreoffice"


class EngineClient:
    """Supervise one engine process. Thread-safe, and no method waits for the engine.

    The engine exits when its standard input closes, so it also ends if LibreOffice crashes.
    """

    def __init__(
        self, command: Sequence[str], timeout_seconds: float = REPLY_TIMEOUT_SECONDS
    ) -> None:
        self.state = EngineState.LOADING
        self._command = [*command, *_ARGUMENTS]
        self._timeout_seconds = timeout_seconds
        self._requests: SimpleQueue[tuple[JsonObject, Future[JsonObject]]] = SimpleQueue()
        self._lock = Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._remaining_start_count = 0
        self._is_supervising = False
        self._is_closed = False

    def start(self) -> None:
        """Start the engine unless it is running, even if an earlier start failed."""
        with self._lock:
            self._start_supervisor()

    def submit(self, request: JsonObject) -> Future[JsonObject]:
        """Queue `request`. The future holds its reply, or an `EngineUnavailableError`."""
        future: Future[JsonObject] = Future()
        with self._lock:
            self._requests.put((request, future))
            self._start_supervisor()
        return future

    def close(self) -> None:
        """Kill the engine, and never restart it."""
        self._is_closed = True
        if self._process:
            self._process.kill()

    def _start_supervisor(self) -> None:
        self._remaining_start_count = _MAX_START_COUNT
        if not self._is_supervising:
            self._is_supervising = True
            Thread(target=self._supervise_process, name="motjuste-engine", daemon=True).start()

    def _supervise_process(self) -> None:
        """Restart an engine that dies after loading, then fail the requests that remain."""
        while self._remaining_start_count and not self._is_closed:
            self._remaining_start_count -= 1
            if not self._run_process():
                break
        with self._lock:
            if _is_sandboxed():
                self.state = EngineState.SANDBOXED
            elif Path(self._command[0]).exists():
                self.state = EngineState.FAILED
            else:
                self.state = EngineState.MISSING
            while not self._requests.empty():
                _, future = self._requests.get()
                if future.set_running_or_notify_cancel():
                    future.set_exception(EngineUnavailableError(self.state.value))
            self._is_supervising = False

    def _run_process(self) -> bool:
        """Run one process until it ends, and return whether it had finished loading."""
        creation_flags = 0
        if sys.platform == "win32":
            creation_flags = subprocess.CREATE_NO_WINDOW
        has_loaded = False
        # Both starting the process and closing a broken pipe raise OSError.
        with suppress(OSError), subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=build_environment(os.environ),
            creationflags=creation_flags,
        ) as process:
            self._process = process
            has_loaded = self._send_request(process, _WARM_UP_REQUEST) is not None
            if has_loaded:
                self.state = EngineState.RUNNING
                self._serve_requests(process)
                self.state = EngineState.RESTARTING
            process.kill()
        return has_loaded

    def _serve_requests(self, process: subprocess.Popen[bytes]) -> None:
        while process.poll() is None and not self._is_closed:
            try:
                request, future = self._requests.get(timeout=_POLL_INTERVAL_SECONDS)
            except Empty:
                continue
            if not future.set_running_or_notify_cancel():
                continue
            reply = self._send_request(process, request)
            if reply is None:
                future.set_exception(EngineUnavailableError(EngineState.RESTARTING.value))
                return
            future.set_result(reply)

    def _send_request(
        self, process: subprocess.Popen[bytes], request: JsonObject
    ) -> JsonObject | None:
        """Return the reply to `request`, or None if `process` dies, times out or sends no JSON."""
        assert process.stdin and process.stdout
        watchdog = Timer(self._timeout_seconds, process.kill)
        watchdog.start()
        try:
            process.stdin.write(json.dumps(request).encode() + b"\n")
            process.stdin.flush()
            reply: JsonObject = json.loads(process.stdout.readline())
        except (OSError, ValueError):
            return None
        finally:
            watchdog.cancel()
        return reply
