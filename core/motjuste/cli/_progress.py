"""A progress bar, on standard error."""

from collections.abc import Iterator, Sequence
from typing import Self, TypeVar

T = TypeVar("T")


class TerminalProgressBar:
    """A progress bar that is hidden until its first update, so an input error is printed alone."""

    def __init__(self, title: str, in_bytes: bool = False) -> None:
        from rich import console, progress

        self._progress = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.DownloadColumn() if in_bytes else progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            console=console.Console(stderr=True),
        )
        self._task_id = self._progress.add_task(title, total=None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        """Stop redrawing the bar."""
        if self._progress.live.is_started:
            self._progress.stop()

    def update_progress(self, done: int, total: int) -> None:
        """Show `done` out of `total`; a `total` of 0 means that it is not known yet."""
        self._progress.update(self._task_id, completed=done, total=total or None)
        self._progress.start()

    def track_steps(self, steps: Sequence[T]) -> Iterator[T]:
        """Yield each of `steps`, updating the bar."""
        for done_count, step in enumerate(steps):
            self.update_progress(done_count, len(steps))
            yield step
        self.update_progress(len(steps), len(steps))

    def print_message(self, line: str) -> None:
        """Print `line` above the bar."""
        self._progress.console.out(line, highlight=False)
