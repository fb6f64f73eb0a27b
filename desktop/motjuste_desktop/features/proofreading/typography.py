"""French typography, applied while typing or on request. Opening a document never changes it."""

from functools import partial

from PySide6.QtCore import QObject

from motjuste.proofreading.typography import (
    compute_typing_edits,
    compute_typography_edits,
    get_narrow_space,
    is_typography_trigger,
)
from motjuste.text.edits import Edit, Span
from motjuste_desktop.editor.text_range import TextRange
from motjuste_desktop.features.proofreading.batch_edits import apply_edits_in_batches
from motjuste_desktop.features.proofreading.state import ProofreadingState
from motjuste_desktop.tasks.analysis_client import get_analysis_client
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.translation import tr


class TypographyController(QObject):
    """Apply French typography to typed characters, the selection or the whole text."""

    def __init__(self, state: ProofreadingState) -> None:
        super().__init__(state)
        self._state, self._editor = state, state.editor
        self._latest_request = LatestTask(self)
        state.editor.text_typed.connect(self._on_text_typed)

    @property
    def _narrow_space(self) -> str:
        return get_narrow_space(self._editor.current_document.source.encoding)

    def _on_text_typed(self, typed_text: str) -> None:
        caret = self._editor.textCursor()
        first_block = caret.block().previous() if typed_text == "\n" else caret.block()
        if not self._state.preferences.typeset_as_typed or not first_block.isValid():
            return
        text_range = TextRange.from_blocks(first_block, caret.block())
        text_before_caret = text_range.text[: text_range.to_offset(caret.position())]
        if is_typography_trigger(text_before_caret):
            fences = self._state.find_fences_above(first_block.blockNumber())
            text_range.apply_edits(
                compute_typing_edits(text_before_caret, self._narrow_space, fences)
            )

    def apply_typography(self) -> None:
        """Apply French typography to the selection or, if there is none, to the whole text."""
        self._state.context.protection.call_when_ready(
            self._state.guard_against_edits(self._request_edits)
        )

    def _request_edits(self, protected_spans: list[Span]) -> None:
        text, cursor = self._editor.current_document.text, self._editor.textCursor()
        selection_span = (
            TextRange(cursor.document(), 0, text).to_span(cursor) if cursor.hasSelection() else None
        )
        function = partial(
            compute_typography_edits, text, protected_spans, self._narrow_space, selection_span
        )
        task = self._latest_request.track_task(
            get_analysis_client().submit_function(function, whole_text=True)
        )
        task.add_callbacks(
            self._state.guard_against_edits(self._apply_edits), self._state.show_error
        )

    def _apply_edits(self, edits: list[Edit]) -> None:
        banner = self._state.context.banner
        if applied_count := apply_edits_in_batches(self._editor, edits):
            undo = self._state.guard_against_edits(self._editor.undo)
            banner.show_temporary_message(
                tr("Typographic changes made: {count}.", count=applied_count), tr("Undo"), undo
            )
        else:
            banner.show_temporary_message(tr("The typography needs no change."))
