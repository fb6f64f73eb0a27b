"""Underlines for repetitions and misspellings. Only lines near the viewport are analysed."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QColor, QTextCharFormat
from rapidfuzz.distance import Postfix, Prefix

from motjuste.proofreading.repetitions import (
    MAX_CHARACTERS_PER_WORD,
    MIN_HEAVY_WEIGHT,
    MIN_MEDIUM_WEIGHT,
)
from motjuste.proofreading.service import LineFindings, proofread_lines
from motjuste.storage.vocabulary_entries import VocabularyKind
from motjuste.text.edits import Span
from motjuste.text.letters import fold_word
from motjuste_desktop.editor.decorations import Decoration
from motjuste_desktop.features.proofreading.state import ProofreadingState
from motjuste_desktop.tasks.analysis_client import get_analysis_client
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.widgets.theme import is_dark_palette

UnderlineStyle = QTextCharFormat.UnderlineStyle
# Lines beyond the viewport are analysed too, so that they are already underlined when scrolled to.
_PREFETCH_CHARACTER_COUNT = 2500
_LIGHT_THEME_RED, _DARK_THEME_RED = QColor("#d01f2e"), QColor("#ff6f78")
_LIGHT_THEME_GREEN, _DARK_THEME_GREEN = QColor("#0b6e5c"), QColor("#6fcfb6")


class UnderlineController(QObject):
    """Underline the repetitions and unknown words of the visible lines.

    `misspelling_found` is emitted after each analysis that finds an unknown word.
    `lines_requested` carries the arguments of `StyleUnderlineController.request_findings`.
    """

    misspelling_found = Signal()
    lines_requested = Signal(object, int, object)

    def __init__(self, state: ProofreadingState) -> None:
        super().__init__(state)
        self._state, self._editor = state, state.editor
        self._latest_request = LatestTask(self, lambda: state.analysis_key)
        # By line index: the analysed text and its findings.
        self._findings_by_line: dict[int, tuple[str, LineFindings]] = {}
        self._requested_range: tuple[int, range] | None = None
        self._last_typed_position = -1
        self._is_underline_deferred = False
        self._request_timer = QTimer(self, singleShot=True, interval=0)
        self._request_timer.timeout.connect(self._request_findings)
        self._editor.decorations.add_provider(self._generate_decorations)
        self._editor.textChanged.connect(self._record_typing_position)
        self._editor.cursorPositionChanged.connect(self._on_caret_moved)
        state.changed.connect(self._invalidate_findings)
        for signal in (state.vocabulary.changed, state.preferences.changed):
            signal.connect(self._editor.decorations.schedule_refresh)

    def get_findings(self, line_index: int) -> LineFindings:
        """Return the findings to underline in line `line_index`.

        Until an edited line is analysed again, its unchanged words keep their previous findings.
        """
        preferences, text = (
            self._state.preferences,
            self._editor.current_document.block_texts[line_index],
        )
        analysed_text, line_findings = self._findings_by_line.get(
            line_index, ("", LineFindings([], []))
        )
        if analysed_text != text:
            same_text_findings = (
                cached_findings
                for cached_text, cached_findings in self._findings_by_line.values()
                if cached_text == text
            )
            line_findings = next(same_text_findings, None) or _remap_findings(
                line_findings, analysed_text, text
            )
        user_words = self._state.vocabulary.get_words(VocabularyKind.SPELT)
        unknown_spans = (
            line_findings.unknown_spans
            if preferences.show_misspellings and self._state.is_period_known
            else ()
        )
        return LineFindings(
            line_findings.repetitions if preferences.underlines_repeated_words else [],
            [span for span in unknown_spans if fold_word(text[slice(*span)]) not in user_words],
        )

    def _generate_decorations(self, line_index: int) -> Iterator[Decoration]:
        if self._editor.current_document.block_texts[line_index].isspace():
            return
        self._request_timer.start()
        repetitions, unknown_spans = self.get_findings(line_index)
        is_dark_theme = is_dark_palette(self._editor.palette())
        green = _DARK_THEME_GREEN if is_dark_theme else _LIGHT_THEME_GREEN
        repetition_formats = _create_repetition_formats(green) if repetitions else ()
        for repetition in repetitions:
            weight_level = (repetition.weight >= MIN_MEDIUM_WEIGHT) + (
                repetition.weight >= MIN_HEAVY_WEIGHT
            )
            yield Decoration(repetition.span, repetition_formats[weight_level])
        caret_position = self._editor.textCursor().position()
        typing_location = (
            self._editor.current_document.locate_position(caret_position)
            if caret_position == self._last_typed_position
            else None
        )
        for span in unknown_spans:
            # The word being typed is not underlined until the caret leaves it.
            if (line_index, span.end) == typing_location:
                self._is_underline_deferred = True
            else:
                red = _DARK_THEME_RED if is_dark_theme else _LIGHT_THEME_RED
                yield Decoration(span, create_underline_format(UnderlineStyle.WaveUnderline, red))

    def _record_typing_position(self) -> None:
        caret = self._editor.textCursor()
        self._last_typed_position = -1 if caret.hasSelection() else caret.position()

    def _on_caret_moved(self) -> None:
        if self._is_underline_deferred:
            self._is_underline_deferred = False
            self._editor.decorations.schedule_refresh()

    def _invalidate_findings(self) -> None:
        self._findings_by_line, self._requested_range = {}, None
        self._editor.decorations.schedule_refresh()

    def _request_findings(self) -> None:
        state, editor = self._state, self._editor
        preferences = state.preferences
        if not (
            preferences.show_repetitions or preferences.show_misspellings or preferences.show_style
        ):
            return
        first_visible_line = editor.firstVisibleBlock().blockNumber()
        last_visible_line = editor.cursorForPosition(
            editor.viewport().rect().bottomRight()
        ).blockNumber()
        version, covered_lines = self._requested_range or (-1, range(0))
        if (
            version == editor.current_document.version
            and first_visible_line in covered_lines
            and last_visible_line in covered_lines
        ):
            return
        distance = state.preferences.repetition_distance
        covered_lines = range(
            *state.expand_line_range(
                first_visible_line, last_visible_line + 1, _PREFETCH_CHARACTER_COUNT
            )
        )
        start_line, stop_line = state.expand_line_range(
            covered_lines.start, covered_lines.stop, MAX_CHARACTERS_PER_WORD * distance
        )
        self._requested_range = editor.current_document.version, covered_lines
        text = state.get_lines(start_line, stop_line)

        def store_findings(results: list[LineFindings]) -> None:
            self._findings_by_line = {
                n: (text.lines[n - start_line], results[n - start_line]) for n in covered_lines
            }
            editor.decorations.schedule_refresh()
            if any(line_findings.unknown_spans for line_findings in results):
                self.misspelling_found.emit()

        repeatable_lemmas = state.vocabulary.get_words(VocabularyKind.REPEATABLE)
        task = get_analysis_client().submit_function(
            partial(proofread_lines, text, distance, repeatable_lemmas)
        )
        self._latest_request.track_task(task).add_callbacks(
            store_findings, state.context.engine_state.report_error_once
        )
        self.lines_requested.emit(text, start_line, covered_lines)


def create_span_mapper(old_text: str, new_text: str) -> Callable[[Span], Span | None]:
    """Return a function that maps a span to `new_text`, or to None if it touches the change."""
    change_start = Prefix.similarity(old_text, new_text)
    change_end = len(old_text) - Postfix.similarity(
        old_text[change_start:], new_text[change_start:]
    )

    def remap_span(span: Span) -> Span | None:
        if span.start > change_end:
            return Span(
                span.start + len(new_text) - len(old_text), span.end + len(new_text) - len(old_text)
            )
        return span if span.end < change_start else None

    return remap_span


def _remap_findings(line_findings: LineFindings, old_text: str, new_text: str) -> LineFindings:
    """Map to `new_text` the findings that lie entirely before or after the changed range."""
    remap_span = create_span_mapper(old_text, new_text)
    repetitions = [
        repetition._replace(span=span)
        for repetition in line_findings.repetitions
        if (span := remap_span(repetition.span))
    ]
    return LineFindings(
        repetitions, list(filter(None, map(remap_span, line_findings.unknown_spans)))
    )


def create_underline_format(style: UnderlineStyle, colour: QColor) -> QTextCharFormat:
    """Return a text format that only underlines, in `style` and `colour`."""
    text_format = QTextCharFormat()
    text_format.setUnderlineStyle(style)
    text_format.setUnderlineColor(colour)
    return text_format


def _create_repetition_formats(colour: QColor) -> tuple[QTextCharFormat, ...]:
    """Return the text formats for repetitions of low, medium and high weight."""
    heavy_format = create_underline_format(UnderlineStyle.SingleUnderline, colour)
    heavy_format.setForeground(colour)
    return (
        create_underline_format(UnderlineStyle.DotLine, colour),
        create_underline_format(UnderlineStyle.SingleUnderline, colour),
        heavy_format,
    )
