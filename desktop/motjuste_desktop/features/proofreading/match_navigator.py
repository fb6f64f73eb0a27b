"""Navigation between search matches, which are recomputed when the text changes."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QTextCharFormat

from motjuste.proofreading.line_analyser import TextLines
from motjuste.proofreading.search import SearchMatches
from motjuste.text.edits import Span
from motjuste_desktop.editor.decorations import Decoration
from motjuste_desktop.features.proofreading.state import ProofreadingState
from motjuste_desktop.tasks.analysis_client import get_analysis_client
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.translation import tr

MatchFinder = Callable[[TextLines], SearchMatches]
_DEBOUNCE_MS = 700


class MatchNavigator(QObject):
    """Find matches in the analysis process, highlight them and move the selection between them.

    `changed` is emitted when the matches or the selection change.
    """

    changed = Signal()

    def __init__(self, state: ProofreadingState, parent: QObject) -> None:
        super().__init__(parent)
        self._state, self._editor = state, state.editor
        self._finder: MatchFinder | None = None
        self._cached_result: tuple[object, SearchMatches] | None = None
        self._pending_callbacks: list[Callable[[SearchMatches], object]] = []
        self._is_visible = False
        self._latest_search = LatestTask(self, lambda: self._search_key)
        self._debounce_timer = QTimer(self, singleShot=True, interval=_DEBOUNCE_MS)
        self._debounce_timer.timeout.connect(self._refresh_matches)
        self._editor.decorations.add_provider(self._generate_decorations)
        self._editor.textChanged.connect(self._debounce_timer.start)
        self._editor.selectionChanged.connect(self.changed)
        state.changed.connect(self._refresh_matches)

    @property
    def matches(self) -> SearchMatches | None:
        """The matches in the current text, or None until they are computed."""
        if self._cached_result is None:
            return None
        search_key, matches = self._cached_result
        return matches if search_key == self._search_key else None

    @property
    def selected_index(self) -> int | None:
        """The index of the selected match, or None if the selection is not a match."""
        if not (matches := self.matches):
            return None
        document, cursor = self._editor.current_document, self._editor.textCursor()
        index = matches.count_before(*document.locate_position(cursor.selectionStart()))
        if index == len(matches):
            return None
        match_cursor = document.select_span(*matches.get_line_span(index))
        selection_ranges = [
            (text_cursor.selectionStart(), text_cursor.selectionEnd())
            for text_cursor in (match_cursor, cursor)
        ]
        return index if selection_ranges[0] == selection_ranges[1] else None

    @property
    def summary(self) -> str:
        """The match count and the selected match's number, as text for a label."""
        matches, index = self.matches, self.selected_index
        if matches is None:
            return "…" if self._finder else ""
        if index is not None:
            return tr("{index} of {count}", index=index + 1, count=len(matches))
        return tr("{count} found", count=len(matches)) if matches else tr("None found")

    @property
    def _search_key(self) -> object:
        return self._finder, self._state.analysis_key, self._editor.current_document.version

    def set_finder(self, finder: MatchFinder | None) -> None:
        """Set the function that finds the matches. `finder` must be picklable."""
        self._finder, self._pending_callbacks = finder, []
        self._refresh_matches()

    def set_visible(self, is_visible: bool) -> None:
        """Turn highlighting on or off. While it is off, matches are computed only on demand."""
        self._is_visible = is_visible
        self._refresh_matches()

    def call_when_ready(self, callback: Callable[[SearchMatches], object]) -> None:
        """Call `callback` with the matches, as soon as they are computed for the current text."""
        if (matches := self.matches) is not None:
            callback(matches)
        elif self._finder:
            self._pending_callbacks.append(callback)
            self._refresh_matches()

    def move_selection(self, step: int) -> None:
        """Select the next match if `step` is 1, or the previous one if it is -1.

        If `step` is 0, select the first match at or after the start of the selection.
        """
        self.call_when_ready(partial(self._move_selection, step))

    def _move_selection(self, step: int, matches: SearchMatches) -> None:
        if matches:
            index = self.selected_index
            if index is None:
                location = self._editor.current_document.locate_position(
                    self._editor.textCursor().selectionStart()
                )
                index = matches.count_before(*location) - (step > 0)
            self._select_span(*matches.get_line_span((index + step) % len(matches)))

    def _select_span(self, line_index: int, span: Span) -> None:
        cursor, editor = self._editor.current_document.select_span(line_index, span), self._editor
        viewport_rect = editor.viewport().rect()
        is_near = (
            0 <= line_index - editor.firstVisibleBlock().blockNumber() < viewport_rect.height()
        )
        is_in_viewport = is_near and viewport_rect.contains(editor.cursorRect(cursor))
        self._state.context.events.substitutes_close_requested.emit()
        editor.setTextCursor(cursor)
        if not is_in_viewport:
            editor.centerCursor()

    def _refresh_matches(self) -> None:
        self._editor.decorations.schedule_refresh()
        self.changed.emit()
        is_pending = self._latest_search.is_pending
        is_needed = self._is_visible or self._pending_callbacks
        if self._finder and self.matches is None and is_needed and not is_pending:
            function = partial(self._finder, self._state.get_lines())
            task = self._latest_search.track_task(
                get_analysis_client().submit_function(function, whole_text=True)
            )
            task.add_callbacks(self._on_matches_received, self._state.show_error)

    def _on_matches_received(self, matches: SearchMatches) -> None:
        self._cached_result = self._search_key, matches
        callbacks, self._pending_callbacks = self._pending_callbacks, []
        for callback in callbacks:
            self.call_when_ready(callback)
        self._refresh_matches()

    def _generate_decorations(self, line_index: int) -> Iterator[Decoration]:
        if self._is_visible and (matches := self.matches):
            highlight_format = QTextCharFormat()
            highlight_format.setBackground(self._editor.palette().midlight())
            for span in matches.get_spans_in_line(line_index):
                yield Decoration(span, highlight_format)
