"""Tracks the installed models and the running downloads, which outlive the dialog."""

from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from motjuste.encoders import catalogue
from motjuste.errors import MotjusteError
from motjuste_desktop.features.models import tasks
from motjuste_desktop.tasks.error_reporter import report_unexpected_error
from motjuste_desktop.tasks.job import start_job
from motjuste_desktop.tasks.task import Task
from motjuste_desktop.tasks.worker import JobFunction

HUB_MODEL_NAMES = tuple(dict.fromkeys(chain(*catalogue.PREFERRED_MODELS.values())))


class ModelStore(QObject):
    """Download, remove and select models, and hold the state that the dialog displays.

    `changed` is emitted when that state changes, and `models_changed` when the set of usable models
    does.
    `errors` is keyed by model name, or by period for a custom directory. `download_progress` holds
    the downloaded and total byte counts of each model.
    """

    changed = Signal()
    models_changed = Signal()
    download_failed = Signal(object)
    # A model's name, and whether the last request for it to the hub succeeded.
    availability_reported = Signal(str, bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.download_sizes: dict[str, int] = {}
        self.errors: dict[str, MotjusteError] = {}
        self.download_progress: dict[str, tuple[int, int]] = {}
        self.jobs: dict[str, Task[Any]] = {}

    def is_installed(self, key: str, source: str | Path) -> bool:
        """Return whether the model at `source` is present and valid.

        A validation error is stored in `errors[key]`.
        """
        try:
            return catalogue.locate_checkpoint(source) is not None
        except MotjusteError as error:
            self.errors.setdefault(key, error)
            return False

    def has_cached_files(self, name: str) -> bool:
        """Return whether any part of the model `name` is in the hub cache."""
        return catalogue.get_hub_directory(name).is_dir()

    def request_download_sizes(self) -> None:
        """Start a job that fetches the unknown download sizes of the models not installed."""
        names = [
            name
            for name in HUB_MODEL_NAMES
            if name not in self.download_sizes and not self.is_installed(name, name)
        ]
        if names and "sizes" not in self.jobs:
            job = self._start_job("sizes", partial(tasks.fetch_download_sizes, names))
            job.add_callbacks(self._on_sizes_received, report_unexpected_error)

    def download_model(self, name: str) -> None:
        """Start a job that downloads the model `name`, or resumes its download."""
        self.download_progress[name] = (0, self.download_sizes.get(name, 0))
        job = self._start_job(name, partial(tasks.download_model, name))
        job.on_progress(partial(self._on_download_progress, name))
        job.on_success(lambda _: self.models_changed.emit())
        job.on_failure(self.download_failed.emit)
        job.on_failure(lambda _: self.availability_reported.emit(name, False))
        job.on_success(lambda _: self.availability_reported.emit(name, True))

    def remove_model(self, name: str) -> None:
        """Start a job that deletes the model `name` from the hub cache."""
        job = self._start_job(name, partial(tasks.remove_model, name))
        job.on_success(lambda _: self.models_changed.emit())
        job.on_success(lambda _: self.request_download_sizes())

    def set_model_directory(self, period: str, directory: Path | None) -> None:
        """Set the custom model `directory` of `period`, or clear it with None.

        A failure is stored in `errors[period]`.
        """
        self.errors.pop(period, None)
        try:
            catalogue.set_custom_model_directory(period, directory)
        except MotjusteError as error:
            self.errors[period] = error
        except OSError as error:
            self.errors[period] = MotjusteError(
                "The choice could not be saved: {cause}.", cause=error.strerror
            )
        else:
            self.models_changed.emit()
        self.changed.emit()

    def _start_job(self, key: str, function: JobFunction) -> Task[Any]:
        self.errors.pop(key, None)
        self.jobs[key] = job = start_job(function, self)
        job.on_failure(partial(self.errors.__setitem__, key))
        job.on_finish(partial(self._on_job_finished, key))
        self.changed.emit()
        return job

    def _on_job_finished(self, key: str) -> None:
        del self.jobs[key]
        self.download_progress.pop(key, None)
        self.changed.emit()

    def _on_download_progress(self, name: str, downloaded_bytes: int, total_bytes: int) -> None:
        self.download_progress[name] = (downloaded_bytes, total_bytes)
        self.download_sizes[name] = total_bytes
        self.changed.emit()

    def _on_sizes_received(self, sizes: dict[str, int | MotjusteError]) -> None:
        for name, size in sizes.items():
            if isinstance(size, int):
                self.download_sizes[name] = size
                self.errors.pop(name, None)
            elif name not in self.jobs:
                self.errors[name] = size
                self.availability_reported.emit(name, False)
