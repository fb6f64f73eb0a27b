"""The label above the substitutes that gives the clicked word's lemma, tag and morphology."""

from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QSizePolicy

from motjuste.text.words import iter_token_spans
from motjuste_desktop.context import EditorContext
from motjuste_desktop.editor.text_editor import TextEditor
from motjuste_desktop.editor.text_range import TextRange
from motjuste_desktop.features.annotation.formatting import format_tag_components
from motjuste_desktop.features.annotation.tasks import WordAnalysis, analyse_word, has_decisions
from motjuste_desktop.tasks.error_reporter import report_unexpected_error
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.widgets.controls import create_label, escape_tooltip

# The analysis is delayed because it shares the engine's interpreter with the substitutes, which
# have priority.
_REQUEST_DELAY_MS = 400
_LINE_COUNT = 2
# A text up to this length is sent whole whatever its path, so its decisions are found even if the
# file was renamed.
_MAX_WHOLE_TEXT_LENGTH = 100_000


def get_whole_text_range(editor: TextEditor) -> TextRange:
    """Return the range that covers the whole text of `editor`."""
    return TextRange(editor.document(), 0, editor.current_document.text)


class WordAnalysisPresenter(QObject):
    """Request the analysis of the highlighted word, and show it in `label`.

    The label has a fixed height, so that a late result never moves the rows below it.
    """

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context.root_widget)
        self._context = context
        self._latest_request = LatestTask(self)
        self.label = create_label(role="muted", wrap=True)
        self.label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.label.setFixedHeight(_LINE_COUNT * self.label.fontMetrics().lineSpacing() + 2)
        self.label.hide()
        context.panels.word_details_layout.addWidget(self.label)
        self._delay_timer = QTimer(self, singleShot=True)
        self._delay_timer.timeout.connect(self.request_analysis)
        context.events.substitutes_toggled.connect(self._on_substitutes_toggled)
        context.events.substitutes_finalised.connect(self._shorten_delay)
        # The label shows the tagger's analysis, which the user has just overridden.
        context.events.reading_overridden.connect(self._clear_analysis)
        context.engine_state.reconfigured.connect(self.request_analysis)

    def request_analysis(self) -> None:
        """Check whether the document has stored decisions, then analyse the highlighted word."""
        editor = self._context.editor
        if editor.highlighted_word:
            document = editor.current_document
            check_decisions = partial(has_decisions, document.path, document.draft_id)
            task = self._latest_request.track_task(
                self._context.engine_client.submit_call(check_decisions)
            )
            task.on_failure(report_unexpected_error)
            task.add_callbacks(
                self._send_analysis_request,
                lambda _: self._send_analysis_request(has_stored_decisions=True),
            )

    def _send_analysis_request(self, has_stored_decisions: bool) -> None:
        """Analyse the highlighted word, sending the whole text only if it is short or needed.

        The offsets of stored decisions refer to the whole text, but a novel is too long to send at
        each click.
        """
        editor, period = self._context.editor, self._context.engine_state.period
        if not (word := editor.highlighted_word):
            return
        if (
            len(list(iter_token_spans(word.selectedText()))) > 1
        ):  # no single tag describes an expression
            return
        send_whole_text = (
            has_stored_decisions or editor.document().characterCount() <= _MAX_WHOLE_TEXT_LENGTH
        )
        text_range = (
            get_whole_text_range(editor) if send_whole_text else TextRange.around_selection(word)
        )
        text_and_offset = text_range.text, text_range.to_offset(word.selectionStart())
        path_and_draft_id = (
            (editor.current_document.path, editor.current_document.draft_id)
            if send_whole_text
            else (None, "")
        )
        function = partial(analyse_word, *text_and_offset, *path_and_draft_id, period)
        task = self._latest_request.track_task(self._context.engine_client.submit_call(function))
        task.add_callbacks(self._show_analysis, self._context.engine_state.report_error_once)

    def _clear_analysis(self) -> None:
        self._latest_request.cancel()
        self.label.clear()
        self.label.setToolTip("")

    def _on_substitutes_toggled(self, is_list_visible: bool) -> None:
        self._clear_analysis()
        self.label.setVisible(is_list_visible)
        if is_list_visible:
            self._delay_timer.start(_REQUEST_DELAY_MS)
        else:
            self._delay_timer.stop()

    def _shorten_delay(self) -> None:
        if self._delay_timer.isActive():
            self._delay_timer.start(20)

    def _show_analysis(self, analysis: WordAnalysis | None) -> None:
        if analysis:
            self.label.setText(
                f"{analysis.lemma} · {format_tag_components(analysis.tag_components)}"
            )
            self.label.setToolTip(escape_tooltip(f"{analysis.pos}  {analysis.morph}"))
