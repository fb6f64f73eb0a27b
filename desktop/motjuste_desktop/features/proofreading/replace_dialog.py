"""The dialog that previews the replacement of each occurrence of a lemma."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QTreeWidgetItem
from shiboken6 import isValid

from motjuste.engine.replacement_queries import answer_replacement_queries
from motjuste.engine.worker import SuggestionQuery
from motjuste.errors import MotjusteError
from motjuste.substitution.replacement import Replacement, merge_replacements
from motjuste.text.edits import Span, has_overlap
from motjuste_desktop.editor.text_range import find_enclosing_paragraph
from motjuste_desktop.features.proofreading.state import ProofreadingState
from motjuste_desktop.features.proofreading.widgets import PlainTextTable
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, create_frame, create_label
from motjuste_desktop.widgets.dialogs import set_dialog_layout
from motjuste_desktop.widgets.display_names import get_pos_label
from motjuste_desktop.widgets.layouts import create_row
from motjuste_desktop.widgets.preview import SentencePreview
from motjuste_desktop.widgets.theme import create_serif_font

CheckState = Qt.CheckState
# Small batches make rows appear steadily, and let Cancel release the engine promptly.
_BATCH_SIZE = 8
_MAX_CONTEXT_LENGTH = 1000


class ReplaceDialog(QDialog):
    """Inflect a new lemma for each occurrence, and let the user select those to replace.

    `confirmed` carries the edits, the number of occurrences replaced and the number skipped.
    """

    confirmed = Signal(object, int, int)

    def __init__(
        self, state: ProofreadingState, spans: Sequence[Span], old_lemma: str, new_lemma: str
    ) -> None:
        super().__init__(state.context.root_widget)
        self._state, self._spans, self._lemma_pair = state, spans, (old_lemma, new_lemma)
        self._text = state.editor.current_document.text
        self._replacements: list[Replacement] = []
        self._checked_indices: set[int] = set()
        self._protected_spans: list[Span] = []
        self._is_finished = False
        self._latest_batch = LatestTask(self)
        self.setWindowTitle(tr("Replace Everywhere"))
        self.heading_label = create_label(
            tr("“{old}” becomes “{new}”", old=old_lemma, new=new_lemma), "heading", wrap=True
        )
        self.occurrence_table = PlainTextTable(
            tr("Occurrences"), [tr("Before"), tr("After"), tr("Note")], [0, 1]
        )
        self.occurrence_table.setColumnHidden(2, True)
        self.preview = SentencePreview()
        self.progress_bar = QProgressBar(maximum=len(spans), textVisible=False)
        self.count_label = create_label(role="muted")
        self.confirm_button = create_button(tr("Replace"), self._confirm_replacements, "primary")
        self.confirm_button.setDefault(True)
        self._build_layout()
        self.occurrence_table.itemChanged.connect(self._on_check_state_changed)
        self.occurrence_table.currentItemChanged.connect(self._preview_sentence)
        self.finished.connect(self._on_finished)
        state.context.engine_client.restart_limit_reached.connect(self.reject)
        self._update_progress()

    def _build_layout(self) -> None:
        button_row = create_row(
            self.count_label,
            create_button(tr("Cancel"), self.reject),
            self.confirm_button,
            stretch=self.count_label,
        )
        widgets = (
            self.heading_label,
            self.occurrence_table,
            self.progress_bar,
            create_frame("rule"),
            self.preview,
            button_row,
        )
        set_dialog_layout(self, *widgets, stretch=self.occurrence_table)
        self.resize(self._state.context.root_widget.size().boundedTo(QSize(1040, 620)) * 0.94)

    def start_replacement(self, show_preview: bool) -> None:
        """Start computing the replacements.

        If `show_preview` is false, the dialog opens only if no replacement is checked by default.
        """
        if show_preview:
            self.open()
        self._state.context.engine_client.ensure_started()
        self._state.context.protection.call_when_ready(self._on_protected_spans_ready)

    def _on_protected_spans_ready(self, protected_spans: list[Span]) -> None:
        if isValid(self):
            self._protected_spans = protected_spans
            self._state.context.engine_client.restarted.connect(self._request_next_batch)
            self._request_next_batch()

    def _request_next_batch(self) -> None:
        if self._is_finished:
            return
        editor_context, completed_count = self._state.context, len(self._replacements)
        options = editor_context.engine_state.suggest_options
        spans = self._spans[completed_count : completed_count + _BATCH_SIZE]
        context_spans = [self._get_context_span(span) for span in spans]
        context_starts = [context_start for context_start, _ in context_spans]
        queries = [
            SuggestionQuery(
                self._text[context_start:context_end],
                start - context_start,
                end - context_start,
                options,
            )
            for (context_start, context_end), (start, end) in zip(context_spans, spans, strict=True)
        ]
        function = partial(answer_replacement_queries, queries, *self._lemma_pair)
        task = self._latest_batch.track_task(editor_context.engine_client.submit_call(function))
        task.add_callbacks(partial(self._on_batch_received, context_starts), self._handle_failure)

    def _get_context_span(self, span: Span) -> Span:
        context_start, context_end = (
            max(0, span.start - _MAX_CONTEXT_LENGTH),
            span.end + _MAX_CONTEXT_LENGTH,
        )
        start, end = find_enclosing_paragraph(
            self._state.editor.document(),
            self._text[context_start:context_end],
            Span(span.start - context_start, span.end - context_start),
        )
        return Span(context_start + start, context_start + end)

    def _handle_failure(self, error: MotjusteError) -> None:
        self._state.show_error(error)
        self.reject()

    def _on_batch_received(
        self, context_starts: list[int], replacements: list[Replacement]
    ) -> None:
        for context_start, replacement in zip(context_starts, replacements, strict=True):
            self._add_row(replacement.shift_offsets(context_start))
        self._update_progress()
        if len(self._replacements) < len(self._spans):
            self._request_next_batch()
        elif not self.isVisible():
            if self._checked_indices:
                self._confirm_replacements()
            else:
                self.open()

    def _add_row(self, replacement: Replacement) -> None:
        _, _, edits, other_reading = replacement
        is_protected = any(
            has_overlap(self._protected_spans, edit.start, edit.end) for edit in edits
        )
        if is_protected:
            note = tr("code or field")
        elif not edits:
            note = tr("does not fit here")
        elif other_reading:
            note = ", ".join(filter(None, (other_reading.lemma, get_pos_label(other_reading.pos))))
            note = tr("read as {reading}", reading=note)
        else:
            note = ""
        item = QTreeWidgetItem([*replacement.build_excerpts(self._text), note])
        item.setCheckState(0, CheckState.Unchecked if note else CheckState.Checked)
        item.setDisabled(is_protected or not edits)
        item.setForeground(2, self.palette().placeholderText())
        for column in (0, 1):
            item.setFont(column, create_serif_font(15))
        if note:
            self.occurrence_table.setColumnHidden(2, False)
        else:
            self._checked_indices.add(len(self._replacements))
        self._replacements.append(replacement)
        self.occurrence_table.addTopLevelItem(item)
        if len(self._replacements) == 1:
            self.occurrence_table.setCurrentItem(item)

    def _on_check_state_changed(self, item: QTreeWidgetItem) -> None:
        index = self.occurrence_table.indexOfTopLevelItem(item)
        if item.checkState(0) == CheckState.Checked:
            self._checked_indices.add(index)
        else:
            self._checked_indices.discard(index)
        self._update_progress()

    def _preview_sentence(self, item: QTreeWidgetItem) -> None:
        _, sentence, edits, _ = self._replacements[self.occurrence_table.indexOfTopLevelItem(item)]
        if edits:
            self.preview.show_edits(self._text, sentence, edits)
        else:
            self.preview.clear()

    def _update_progress(self) -> None:
        completed_count, total_count = len(self._replacements), len(self._spans)
        self.progress_bar.setValue(completed_count)
        self.progress_bar.setVisible(completed_count < total_count)
        self.confirm_button.setEnabled(
            completed_count == total_count and bool(self._checked_indices)
        )
        if completed_count < total_count:
            self.count_label.setText(
                tr("Inflecting {done} of {count}…", done=completed_count, count=total_count)
            )
        else:
            self.count_label.setText(
                tr("Ticked: {done} of {count}", done=len(self._checked_indices), count=total_count)
            )

    def _confirm_replacements(self) -> None:
        edits, skipped_count = merge_replacements(
            self._replacements[index] for index in sorted(self._checked_indices)
        )
        self.hide()
        self.confirmed.emit(edits, len(self._checked_indices) - skipped_count, skipped_count)
        self.accept()

    def _on_finished(self) -> None:
        self._is_finished = True
        self._latest_batch.cancel()
        self.deleteLater()
