"""The spans that no substitute may change: Markdown's code and URLs, and a DOCX's fields."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor

from motjuste.documents import Document
from motjuste.errors import MotjusteError
from motjuste.storage.recovery import join_terminated_paragraphs
from motjuste.text.edits import Span, has_overlap
from motjuste_desktop.editor.text_editor import TextEditor
from motjuste_desktop.editor.text_range import TextRange
from motjuste_desktop.tasks.error_reporter import get_error_reporter
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.tasks.thread_runner import ThreadRunner, ThreadTask

_BLOCKING_WAIT_SECONDS = 0.003


def _find_protected_spans(source: Document, block_texts: list[str]) -> list[Span]:
    # In TEI, protected spans only restrict the normaliser.
    return (
        []
        if source.format == "tei"
        else source.find_protected_spans(join_terminated_paragraphs(block_texts))
    )


class ProtectedSpans(QObject):
    """Find and cache the protected spans of the current document.

    The search needs the whole text, so it runs on a thread and a click does not wait for it.
    """

    spans_ready = Signal()

    def __init__(self, editor: TextEditor) -> None:
        super().__init__(editor)
        self._editor = editor
        self._runner = ThreadRunner(self)
        self._latest_search = LatestTask(self)
        self._task: ThreadTask[list[Span]] | None = None
        self._document_state: object = None
        self._spans: list[Span] | None = None
        self._callbacks: list[Callable[[list[Span]], object]] = []

    def request_spans(self) -> bool:
        """Start a search if the document has changed, and return whether the spans are known.

        If they are not, `spans_ready` is emitted later.
        """
        document = self._editor.current_document
        document_state = document, document.path, document.version
        if document_state != self._document_state:
            self._document_state, self._spans = document_state, None
            search = partial(_find_protected_spans, document.source, document.block_texts.copy())
            self._task = task = self._latest_search.track_task(self._runner.submit(search))
            task.add_callbacks(self._store_spans, self._handle_failure)
            if not task.wait(_BLOCKING_WAIT_SECONDS):
                task.on_success(lambda _: self.spans_ready.emit())
        return self._spans is not None

    def overlaps_any(self, selections: Iterable[QTextCursor]) -> bool:
        """Return whether any of `selections` may be protected. This blocks until it is known."""
        if not self.request_spans() and self._task:
            self._task.wait()
        if (spans := self._spans) is None:
            return True
        return bool(spans) and any(
            has_overlap(spans, *self._to_document_span(selection)) for selection in selections
        )

    def call_when_ready(self, callback: Callable[[list[Span]], object]) -> None:
        """Call `callback` with the protected spans once they are known, without blocking."""
        self.request_spans()
        if self._spans is not None:
            callback(self._spans)
        elif self._latest_search.is_pending:
            self._callbacks.append(callback)

    def _store_spans(self, spans: list[Span]) -> None:
        self._spans = spans
        callbacks, self._callbacks = self._callbacks, []
        for callback in callbacks:
            self.call_when_ready(callback)

    def _handle_failure(self, error: MotjusteError) -> None:
        self._callbacks.clear()
        get_error_reporter().failed.emit(error)

    def _to_document_span(self, selection: QTextCursor) -> Span:
        first_block, last_block = map(
            selection.document().findBlock, (selection.selectionStart(), selection.selectionEnd())
        )
        block_offset = sum(
            map(len, self._editor.current_document.block_texts[: first_block.blockNumber()])
        )
        start, end = TextRange.from_blocks(first_block, last_block).to_span(selection)
        return Span(block_offset + start, block_offset + end)
