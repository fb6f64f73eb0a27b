"""Apply a function to the entries of a directory, in a process pool with a bounded queue."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from pathlib import Path
from typing import TypeVar

from motjuste.documents.loader import create_memory_error
from motjuste.engine.batch.directory_listing import DirectoryEntry
from motjuste.errors import MotjusteError
from motjuste.runtime import configure_child_process

T = TypeVar("T")
_MAX_CACHED_KERNEL_COUNT = 128


def count_cores() -> int:
    """Return the number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_pool(
    function: Callable[[DirectoryEntry], T],
    entries: Iterable[DirectoryEntry],
    max_worker_count: int,
    resume_directory: Path,
) -> Iterator[T]:
    """Yield `function(entry)` for each of `entries`, in the order of completion.

    If a worker dies, the error says that the run can be resumed in `resume_directory`.
    """
    worker_count, remaining_entries = min(count_cores(), max_worker_count), iter(entries)
    pool = ProcessPoolExecutor(
        worker_count, multiprocessing.get_context("spawn"), _initialise_worker
    )
    pending: set[Future[T]] = set()
    try:
        # Only a few files are queued at a time, however many there are.
        while pending := pending | {
            pool.submit(function, entry)
            for entry in islice(remaining_entries, 2 * worker_count - len(pending))
        }:
            completed, pending = wait(pending, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in completed)
    except BrokenProcessPool:
        raise MotjusteError(
            "A process stopped, perhaps for lack of memory. Run again to resume in {folder}.",
            folder=resume_directory,
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def convert_file_error(file: Path, error: Exception) -> MotjusteError:
    """Return `error`, raised while processing `file`, as an error that can be reported."""
    if isinstance(error, MotjusteError):
        return error
    if isinstance(error, MemoryError):
        return create_memory_error(file)
    return MotjusteError("{file}: {cause}", file=file, cause=error)


def _initialise_worker() -> None:
    """Prepare a worker process, and make it exit when its parent does."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    configure_child_process()
    # oneDNN and torch each keep 1,024 compiled kernels. Almost every batch of sentences has a new
    # shape, so a worker's memory would grow for millions of words.
    for name in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(name, str(_MAX_CACHED_KERNEL_COUNT))
    threading.Thread(target=exit_with_parent, daemon=True).start()
