"""Loads a review: reads the corrections, normalises the text, restores the stored decisions."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.features.review.tasks import (
    NormaliserInput,
    compute_changes,
    load_normaliser_input,
    open_review,
)
from motjuste_desktop.tasks.engine_client import EngineClient
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.tasks.thread_runner import ThreadRunner

if TYPE_CHECKING:
    from motjuste.normalisation.changes import Change


class ReviewLoader(QObject):
    """Load a review asynchronously.

    `correction_set_loaded` carries the set's name; then `review_loaded` carries the review,
    or `failed` an error. Only the latest request emits signals, and none does after
    `cancel_loading`.
    """

    correction_set_loaded = Signal(object)
    review_loaded = Signal(object)
    failed = Signal(object)

    def __init__(self, engine_client: EngineClient, parent: QObject) -> None:
        super().__init__(parent)
        self._engine_client, self.thread_runner = engine_client, ThreadRunner(self)
        self._latest_step = LatestTask(self)

    @property
    def is_loading(self) -> bool:
        """Whether a request is pending."""
        return self._latest_step.is_pending

    def cancel_loading(self) -> None:
        """Cancel the pending request, if any."""
        self._latest_step.cancel()

    def load_review(self, document: EditorDocument, level: str) -> None:
        """Start loading the review of `document` at `level`, replacing any pending request."""
        self._engine_client.ensure_started()
        text = document.text
        path_and_draft_id = document.path, document.draft_id
        create_review = partial(open_review, document.source, text, *path_and_draft_id, level)

        def request_changes(loaded: NormaliserInput) -> None:
            self.correction_set_loaded.emit(loaded.set_name)
            task = self._engine_client.submit_call(partial(compute_changes, text, level, loaded))
            self._latest_step.track_task(task).add_callbacks(start_review, self.failed.emit)

        def start_review(changes: tuple["Change", ...]) -> None:
            task = self._latest_step.track_task(
                self.thread_runner.submit(partial(create_review, changes))
            )
            task.add_callbacks(self.review_loaded.emit, self.failed.emit).on_discard(
                lambda review: review.close()
            )

        task = self.thread_runner.submit(
            partial(load_normaliser_input, document.source, text, level)
        )
        self._latest_step.track_task(task).add_callbacks(request_changes, self.failed.emit)
