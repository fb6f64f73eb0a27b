"""The footer of a page, which shows the running job's progress or its error."""

from collections.abc import Callable
from math import ceil
from time import monotonic
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from motjuste.errors import MotjusteError
from motjuste_desktop.tasks.job import start_job
from motjuste_desktop.tasks.task import Task
from motjuste_desktop.tasks.worker import JobFunction
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, create_frame, create_label
from motjuste_desktop.widgets.message_banner import MessageBanner
from motjuste_desktop.widgets.numbers import format_integer

_MAX_DURATION_SHOWN_IN_SECONDS = 90


class JobPanel(QWidget):
    """Run one job at a time, and show its progress. `running_changed` marks its start and end."""

    running_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.job: Task[Any] | None = None
        self._start_time: float | None = None
        self.banner = MessageBanner()
        self.title_label, self.progress_label = create_label(), create_label(role="muted")
        # Reserve the width of the longest text, so that the bar keeps a constant length.
        self.progress_label.setMinimumWidth(36 * self.fontMetrics().horizontalAdvance("0"))
        self.progress_bar = QProgressBar(textVisible=False)
        self.progress_bar.setAccessibleName(tr("Progress"))
        self.cancel_button = create_button(tr("&Cancel"), self._cancel_job)
        self._progress_frame = create_frame("card")
        progress_layout = QHBoxLayout(self._progress_frame)
        progress_layout.setContentsMargins(16, 6, 8, 6)
        progress_layout.setSpacing(16)
        progress_layout.addWidget(self.title_label)
        progress_layout.addWidget(self.progress_bar, 1)
        progress_layout.addWidget(self.progress_label)
        progress_layout.addWidget(self.cancel_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.banner)
        layout.addWidget(self._progress_frame)
        self._progress_frame.hide()

    def run_job(
        self, title: str, function: JobFunction, on_success: Callable[[Any], object]
    ) -> None:
        """Run `function` in a child process, and call `on_success` with its result."""
        self.banner.hide()
        self.title_label.setText(title)
        self.progress_label.setText(tr("Starting…"))
        # An indeterminate bar would repaint continuously, taking CPU time from the job.
        self.progress_bar.setRange(0, 1)
        self.progress_bar.setValue(0)
        self._start_time = None
        self.job = start_job(function, self).add_callbacks(on_success, self.show_error)
        self.job.on_progress(self._show_progress).on_finish(self._clear_job)
        self.cancel_button.setEnabled(True)
        self._progress_frame.show()
        self.running_changed.emit()

    def show_error(self, error: MotjusteError) -> None:
        """Show `error` in the banner."""
        self.banner.show_error(error)

    def _cancel_job(self) -> None:
        if self.job:
            self.job.cancel()
            self.cancel_button.setEnabled(False)

    def _show_progress(self, done: int, total: int) -> None:
        self._start_time = self._start_time or monotonic()
        self.progress_bar.setRange(0, total)
        self.progress_bar.setValue(done)
        parts = [tr("{done} of {total}", done=format_integer(done), total=format_integer(total))]
        if done and (seconds := (monotonic() - self._start_time) / done * (total - done)):
            parts.append(format_remaining_time(seconds))
        self.progress_label.setText(" · ".join(parts))

    def _clear_job(self) -> None:
        self.job = None
        self._progress_frame.hide()
        self.running_changed.emit()


def format_remaining_time(seconds: float) -> str:
    """Return a translated estimate of the remaining time, in seconds or in minutes."""
    if seconds < _MAX_DURATION_SHOWN_IN_SECONDS:
        return tr("about {seconds} s left", seconds=ceil(seconds))
    return tr("about {minutes} min left", minutes=round(seconds / 60))
