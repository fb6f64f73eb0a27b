"""Process-wide settings: garbage collection, thread pools, signals and proxies."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


def configure_process() -> None:
    """Tune the garbage collector, and set the thread pool and proxy environment variables.

    Call it before NumPy or torch is imported, and never in a library user's process.
    """
    # torch and spaCy load a fifth faster with fewer collections.
    gc.set_threshold(100_000)
    # NumPy's matrix products are small here, and its threads would only compete for the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # By default torch's threads busy-wait for each other, and a forward pass takes several times
    # longer as soon as another process needs a core.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    # On Linux they can spin just long enough to bridge two operations, which saves a sixth.
    os.environ.setdefault("GOMP_SPINCOUNT", "3000")
    normalise_proxy_variables()


def normalise_proxy_variables() -> None:
    """Rewrite the scheme socks://, which GNOME exports and httpx2 rejects, as socks5://."""
    for name, value in os.environ.items():
        if name.lower().endswith("_proxy") and value.startswith("socks://"):
            os.environ[name] = value.replace("socks://", "socks5://", 1)


def configure_child_process() -> None:
    """Configure a spawned process, and make it ignore SIGINT."""
    configure_process()
    # The parent process handles Ctrl+C.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def register_fork_handler() -> None:
    """Keep torch usable in a forked child, such as a `multiprocessing.Pool` worker."""
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=_disable_torch_threads)


def _disable_torch_threads() -> None:
    # The child inherits OpenMP's thread pool without its threads, and would wait for them forever.
    if set_thread_count := getattr(sys.modules.get("torch"), "set_num_threads", None):
        set_thread_count(1)


def free_gradually(objects: list[Any]) -> None:
    """Empty `objects` in chunks, since freeing a whole novel at once would block other threads."""
    while objects:
        del objects[-1000:]


@contextmanager
def pause_garbage_collection() -> Iterator[None]:
    """Disable cycle collection while many long-lived objects are allocated.

    The collector would traverse them repeatedly and free none.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def freeze_heap() -> None:
    """Exclude every existing object from cycle collection; reference counting still frees them.

    A full collection blocks all threads while it traverses the heap: about 0.1 s for a novel's
    markup or a loaded model. Call this after building a large, long-lived structure.
    """
    gc.freeze()
