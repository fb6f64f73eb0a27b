"""Task functions for spawned processes, which must import them by module and name."""

import os
import sys
import time
from pathlib import Path
from threading import Lock

PRIVATE_TEXT = "Ma chère Apolline"


def report_process_info(progress, cancelled):
    """Report progress above 32 bits, and return the PID and whether Qt is imported."""
    progress(5_000_000_000, 5_000_000_000)
    return os.getpid(), "PySide6" in sys.modules


def wait_for_cancel(progress, cancelled):
    """Report progress once, then block until the task is cancelled."""
    progress(1, 2)
    while not cancelled():
        time.sleep(0.01)


def ignore_cancel(progress, cancelled):
    """Report progress once, then block forever."""
    wait_for_cancel(progress, lambda: False)


def divide_by_zero(progress, cancelled):
    """Raise a `ZeroDivisionError`."""
    return 1 / 0


def raise_with_private_text(*_arguments):
    """Put the user's text in a local, a cause, a message and a note."""
    text = PRIVATE_TEXT
    try:
        Path(text).read_bytes()
    except OSError as cause:
        error = KeyError(text)
        error.add_note(text)
        raise error from cause


def create_unpicklable(*_arguments):
    """Return a value that cannot be sent to the parent process."""
    return Lock()


def exit_abruptly(progress, cancelled):
    """Exit the process with status 1, without returning a result."""
    os._exit(1)


def wait_for_file(path, engine):
    """Block the engine process until `path` exists."""
    while not path.exists():
        time.sleep(0.01)
