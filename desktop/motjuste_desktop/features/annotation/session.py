"""Keeps the annotation of each open document up to date, and applies the user's decisions."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from motjuste.annotation.annotated import Annotated
from motjuste.annotation.paragraphs import count_edited_characters
from motjuste.annotation.source import AnnotationSource
from motjuste.documents import Document
from motjuste.errors import MotjusteError
from motjuste.runtime import freeze_heap, pause_garbage_collection
from motjuste_desktop.context import EditorContext
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.features.annotation import tasks
from motjuste_desktop.tasks.thread_runner import ThreadRunner
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.job_panel import JobPanel

# Up to this many characters, the engine process, which is already loaded, finishes tagging sooner
# than a new worker process could start.
MAX_ENGINE_TEXT_LENGTH = 60_000

# More decisions than this are undone or redone on the background thread.
MAX_SYNCHRONOUS_DECISION_COUNT = 1_000


class _AnnotationInputs(NamedTuple):
    """The inputs that determine an annotation: it is stale when any of them changes."""

    document: EditorDocument
    version: int
    path: Path | None
    period: str
    corrections_version: int


def _read_source(
    document: Document, text: str, path: Path | None, draft_id: str, tagged_text: str
) -> tuple[AnnotationSource, bool]:
    """Return the source to tag, and whether its edits since `tagged_text` are short."""
    with pause_garbage_collection():
        source = AnnotationSource.from_document(document, text, path, draft_id)
        # An edited TEI file keeps a second tree, which each full garbage collection would traverse
        # for 50 ms.
        freeze_heap()
    return source, count_edited_characters(tagged_text, text) <= MAX_ENGINE_TEXT_LENGTH


class AnnotationSession(QObject):
    """Hold the annotation of each open document, and serialise the operations on it.

    `annotation_replaced` is emitted when `annotated` is another object, and `changed` after a
    decision or a change of `is_busy`.
    While a text is tagged again, its previous annotation is readable but accepts no decision.
    """

    annotation_replaced = Signal()
    changed = Signal()

    def __init__(self, context: EditorContext, activity: JobPanel) -> None:
        super().__init__(activity)
        self.activity, self.thread_runner = activity, ThreadRunner(self)
        self._context = context
        self._annotations_by_document: dict[
            EditorDocument, tuple[_AnnotationInputs, Annotated]
        ] = {}
        self._pending_inputs: _AnnotationInputs | None = None
        self._is_background_operation_running = False
        self._corrections_version = 0
        activity.running_changed.connect(self._on_job_changed)
        context.editor.document_switched.connect(self._on_document_changed)
        context.tabs.document_removed.connect(self._discard_annotation)
        context.events.corrections_changed.connect(self._increment_corrections_version)

    @property
    def document(self) -> EditorDocument:
        """The document in the editor's current tab."""
        return self._context.editor.current_document

    @property
    def annotated(self) -> Annotated | None:
        """The latest annotation of the current document, or None if it was never tagged."""
        return (
            self._annotations_by_document[self.document][1]
            if self.document in self._annotations_by_document
            else None
        )

    @property
    def is_busy(self) -> bool:
        """Whether tagging, a background operation or a job is running."""
        return bool(
            self._pending_inputs or self._is_background_operation_running or self.activity.job
        )

    @property
    def is_importing_or_exporting(self) -> bool:
        """Whether an import or export is running; unlike tagging, it cannot be redone silently."""
        return self.is_busy and not self._pending_inputs

    @property
    def unavailable_message(self) -> str:
        """The message that says why there is no annotation, or "" if there is one."""
        if self.annotated is not None:
            return ""
        return tr("Tagging…") if self.is_busy else tr("The text is not tagged. Press F9 to tag it.")

    def refresh_annotation(self) -> None:
        """Tag the current document, unless its annotation is up to date or the session is busy."""
        document, period = self.document, self._context.engine_state.suggest_options["period"]
        inputs = _AnnotationInputs(
            document, document.version, document.path, period, self._corrections_version
        )
        previous_inputs, previous_annotation = self._annotations_by_document.get(
            document, (None, None)
        )
        if self.is_busy or inputs == previous_inputs:
            return
        self._pending_inputs = inputs
        self.activity.banner.hide()
        # A change of period or of spelling corrections may affect every paragraph.
        has_same_settings = previous_inputs and (
            previous_inputs.period,
            previous_inputs.corrections_version,
        ) == (period, self._corrections_version)
        tagged_text = (
            previous_annotation.text
            if has_same_settings and previous_annotation is not None
            else ""
        )
        path_and_draft_id = document.path, document.draft_id
        read_source = partial(
            _read_source, document.source, document.text, *path_and_draft_id, tagged_text
        )
        self.thread_runner.submit(read_source).add_callbacks(
            lambda result: self._start_tagging(inputs, previous_annotation, *result),
            self._finish_tagging,
        )
        self.changed.emit()

    def apply_decision(self, decision: Callable[[Annotated], object]) -> bool:
        """Call `decision` on the annotation and return True, or show an error and return False."""
        if (annotated := self.require_idle_annotation()) is None:
            return False
        try:
            decision(annotated)
        except MotjusteError as error:
            self.activity.show_error(error)
            return False
        self.changed.emit()
        return True

    def apply_history_step(
        self, title: str, function: Callable[[Annotated], None], decision_count: int
    ) -> None:
        """Run an undo or redo `function`, in the background if `decision_count` is large.

        One imported table can make thousands of decisions.
        """
        if decision_count > MAX_SYNCHRONOUS_DECISION_COUNT:
            self.run_in_background(title, function)
        else:
            self.apply_decision(function)

    def run_in_background(self, title: str, function: Callable[[Annotated], str | None]) -> None:
        """Call `function` on the background thread, and show the message that it returns.

        Until it finishes, `title` is shown and decisions are rejected.
        """

        def run_operation(annotated: Annotated) -> str | None:
            result = function(annotated)
            # Apply the new decisions now; otherwise painting the first row would do it on the GUI
            # thread.
            _ = annotated.corrected_columns
            return result

        def finish_operation(show_outcome: Callable[[Any], None], outcome: object) -> None:
            self._is_background_operation_running = False
            if outcome:
                show_outcome(outcome)
            else:
                self.activity.banner.hide()
            self.changed.emit()

        if (annotated := self.require_idle_annotation()) is not None:
            self._is_background_operation_running, show_message = (
                True,
                self.activity.banner.show_message,
            )
            show_message(title)
            task = self.thread_runner.submit(partial(run_operation, annotated))
            task.add_callbacks(
                partial(finish_operation, show_message),
                partial(finish_operation, self.activity.show_error),
            )
            self.changed.emit()

    def require_idle_annotation(self) -> Annotated | None:
        """Return the annotation, or show a message and return None if the session is busy."""
        if self.is_busy:
            self.activity.banner.show_message(tr("The annotation is busy. Try again in a moment."))
            return None
        self.activity.banner.hide()
        return self.annotated

    def _start_tagging(
        self,
        inputs: _AnnotationInputs,
        previous_annotation: Annotated | None,
        source: AnnotationSource,
        is_short: bool,
    ) -> None:
        arguments = source, inputs.period, previous_annotation
        if inputs.document is not self.document:
            self._finish_tagging()
        elif is_short and self._context.engine_client.process:
            task = self._context.engine_client.submit_call(
                partial(tasks.annotate_in_engine, *arguments)
            )
            task.add_callbacks(self._finish_tagging, self._finish_tagging).on_cancel(
                self._on_engine_lost
            )
        else:
            self.activity.run_job(
                tr("Tagging"), partial(tasks.annotate_in_job, *arguments), self._finish_tagging
            )

    def _finish_tagging(self, outcome: Annotated | MotjusteError | None = None) -> None:
        inputs, self._pending_inputs = self._pending_inputs, None
        if inputs is None:
            return
        if isinstance(outcome, MotjusteError):
            self.activity.show_error(outcome)
        elif outcome is not None and inputs.document in self._context.tabs.documents:
            self._annotations_by_document[inputs.document] = inputs, outcome
            self.annotation_replaced.emit()
        self.changed.emit()
        # The user may have edited the text during tagging and already returned to this window.
        is_window_active = (
            isinstance(outcome, Annotated) and self.activity.window().isActiveWindow()
        )
        if is_window_active or inputs.document is not self.document:
            self._refresh_if_visible()

    def _on_job_changed(self) -> None:
        if self.activity.job is None:
            self._finish_tagging()
        self.changed.emit()

    def _on_engine_lost(self) -> None:
        self._finish_tagging(MotjusteError("The task stopped before its end. Try again."))

    def _on_document_changed(self) -> None:
        if (
            self.activity.job
            and self._pending_inputs
            and self._pending_inputs.document is not self.document
        ):
            self.activity.job.cancel()
        self.annotation_replaced.emit()
        self._refresh_if_visible()

    def _refresh_if_visible(self) -> None:
        # Deferred, so that a job that has just delivered its result has also finished.
        if self.activity.window().isVisible():
            QTimer.singleShot(0, self, self.refresh_annotation)

    def _discard_annotation(self, document: EditorDocument) -> None:
        self._annotations_by_document.pop(document, None)

    def _increment_corrections_version(self) -> None:
        self._corrections_version += 1
