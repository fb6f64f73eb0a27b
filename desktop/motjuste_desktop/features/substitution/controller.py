"""The path of a substitution: target word, query, suggestions, edit."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QPoint, QTimer
from PySide6.QtGui import QTextCursor

from motjuste.engine.worker import SuggestionQuery
from motjuste.errors import MotjusteError
from motjuste.substitution.results import Substitute, Suggestions
from motjuste.substitution.word_edits import split_edits
from motjuste.tagging.target import Reading
from motjuste.text.edits import Span
from motjuste_desktop.context import EditorContext, EditorEvents
from motjuste_desktop.editor.context_menu import WordContextMenu
from motjuste_desktop.editor.text_range import TextRange
from motjuste_desktop.editor.word_selection import select_target_word
from motjuste_desktop.features.substitution.panel import SubstitutionPanel
from motjuste_desktop.features.substitution.short_list import ShortList
from motjuste_desktop.shell.menus import MenuRegistry
from motjuste_desktop.tasks.error_reporter import report_unexpected_error
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.translation import tr, translate_error

_POINTER_PREFETCH_DELAY_MS = 60
_CARET_PREFETCH_DELAY_MS = 500
# A result that arrives sooner is shown without a flash of the loading message.
_LOADING_MESSAGE_DELAY_MS = 250


class _SubstitutionTarget(NamedTuple):
    """The paragraph that contains the target word, and the engine query for that word."""

    text_range: TextRange
    query: SuggestionQuery


class SubstitutionController(QObject):
    """Request, show and apply the substitutes of the target word.

    Any edit closes the list, so a result is never applied to a different text. While the side panel
    is hidden, as in focus mode, the first substitutes are listed beside the word.
    """

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context.editor)
        editor, engine_client, engine_state = (
            context.editor,
            context.engine_client,
            context.engine_state,
        )
        self._context, self._editor, self._engine_client, self._engine_state = (
            context,
            editor,
            engine_client,
            engine_state,
        )
        self.panel = panel = SubstitutionPanel(context.panels.word_details_layout)
        context.panels.add_panel(panel, tr("Substitutes"))
        self._target: _SubstitutionTarget | None = None
        self._short_list = ShortList(editor.word_popup)
        self._latest_request = LatestTask(self)
        self._latest_inflection = LatestTask(
            self, lambda: (self._target, panel.custom_word_field.text())
        )
        self._protection = context.protection
        self._protection.spans_ready.connect(self._reject_if_protected)
        self._pointer_position = QPoint()
        self._loading_timer = self._create_timer(_LOADING_MESSAGE_DELAY_MS)
        self._loading_timer.timeout.connect(
            lambda: panel.show_message(tr("Looking for substitutes…"))
        )
        self._pointer_prefetch_timer = self._create_timer(_POINTER_PREFETCH_DELAY_MS)
        self._pointer_prefetch_timer.timeout.connect(
            lambda: self._prefetch_suggestions(editor.find_word_at_point(self._pointer_position))
        )
        self._caret_prefetch_timer = self._create_timer(_CARET_PREFETCH_DELAY_MS)
        self._caret_prefetch_timer.timeout.connect(
            lambda: self._prefetch_suggestions(select_target_word(editor.textCursor()))
        )

        editor.word_selected.connect(self._handle_word_selected)
        editor.context_menu_opening.connect(self._extend_context_menu)
        editor.escape_pressed.connect(self._handle_escape)
        editor.pointer_moved.connect(self._handle_pointer_move)
        editor.cursorPositionChanged.connect(self._caret_prefetch_timer.start)
        for signal in (editor.textChanged, editor.document_switched, panel.escape_pressed):
            signal.connect(self.close_list)
        for substitute_list in (panel.substitute_list, self._short_list):
            substitute_list.substitute_activated.connect(self._apply_substitute)
            substitute_list.preview_requested.connect(self._preview_substitute)
        self._short_list.full_list_requested.connect(self._show_full_list)
        panel.reading_selector.reading_selected.connect(self._override_reading)
        panel.sense_list.sense_selected.connect(self._select_sense)
        panel.custom_word_field.textEdited.connect(partial(self._request_inflection, False))
        panel.custom_word_field.returnPressed.connect(
            lambda: self._request_inflection(True, panel.custom_word_field.text())
        )
        engine_client.restarted.connect(self.refresh_suggestions)
        engine_client.restart_limit_reached.connect(self.close_list)
        engine_state.reconfigured.connect(self.refresh_suggestions)
        self._connect_events(context.events)

    def _connect_events(self, events: EditorEvents) -> None:
        events.substitutes_requested.connect(self._handle_word_selected)
        events.caret_substitutes_requested.connect(self.show_caret_substitutes)
        events.substitutes_close_requested.connect(self.close_list)
        events.focus_mode_toggled.connect(self.close_list)
        events.vocabulary_changed.connect(self.refresh_suggestions)
        self.panel.reading_selector.reading_selected.connect(events.reading_overridden)
        self.panel.entry_addition_requested.connect(events.vocabulary_addition_requested)
        self.panel.entry_removal_requested.connect(events.vocabulary_removal_requested)

    def add_actions(self, menus: MenuRegistry) -> None:
        """Add Find Substitutes to the Tools menu."""
        # The thesaurus keys of Word and of LibreOffice.
        menus.add_action(
            menus.tools_menu,
            tr("Find &Substitutes"),
            self.show_caret_substitutes,
            "Shift+F7",
            "Ctrl+F7",
        )

    def show_substitutes(self, word: QTextCursor | None) -> None:
        """Open the list for the selection `word`, or close it if `word` is None."""
        if word is None:
            self.close_list()
        else:
            self._set_target(word)
            if not self._context.panels.isHidden():
                self._context.panels.show_panel(self.panel)

    def _set_target(self, word: QTextCursor) -> None:
        if not (self._target and self._is_highlighted(word)):
            self._target = text_range, query = self._build_target(word)
            self._editor.highlight_word(word)
            self.panel.reset_for_word(text_range.text[query.start : query.end])
            self._context.events.substitutes_toggled.emit(True)
            self.refresh_suggestions()

    def _is_highlighted(self, word: QTextCursor) -> bool:
        # QTextCursor's == ignores the anchor, so it confuses "coup" with "tout à coup".
        highlighted = self._editor.highlighted_word
        return bool(highlighted and word == highlighted and word.anchor() == highlighted.anchor())

    def close_list(self) -> None:
        """Close the list, cancel its request and remove the highlight."""
        if self._target is None:
            return
        self._target = None
        self._loading_timer.stop()
        self._latest_request.cancel()
        self._editor.highlight_word(None)
        self._editor.preview.hide()
        self._short_list.close_popup()
        if self.panel.isAncestorOf(self.panel.window().focusWidget()):
            self._editor.setFocus()
        self.panel.show_usage_hint()
        self._context.events.substitutes_toggled.emit(False)

    def _handle_word_selected(self, word: QTextCursor | None, should_focus: bool = False) -> None:
        self.show_substitutes(word)
        if word and self._context.panels.isHidden():
            self._short_list.open_popup(word, should_focus)
            self._fill_short_list()

    def _extend_context_menu(self, menu: WordContextMenu, cursor: QTextCursor) -> None:
        selection = self._editor.textCursor()
        is_in_selection = (
            selection.selectionStart() <= cursor.position() <= selection.selectionEnd()
        )
        if word := select_target_word(selection if is_in_selection else cursor):
            self._set_target(word)
            self._short_list.attach_menu(menu)
            self._fill_short_list()

    def _fill_short_list(self) -> None:
        """Copy the result that the panel already shows, if any, to the short list."""
        if self.panel.suggestions:
            self._short_list.show_suggestions(self.panel.suggestions)
        elif message := self.panel.message_label.text():
            self._short_list.show_message(message)

    def _show_full_list(self) -> None:
        self._context.panels.show_panel(self.panel)
        self._focus_panel_list()

    def _show_message(self, message: str) -> None:
        self.panel.show_message(message)
        self._short_list.show_message(message)

    def _preview_substitute(self, substitute: Substitute | None) -> None:
        if substitute and self._target and (word := self._editor.highlighted_word):
            text_range = self._target.text_range
            edits = split_edits(text_range.text, text_range.to_span(word), substitute)
            self._editor.preview.show_edits(text_range, edits)
        else:
            self._editor.preview.hide()

    def _handle_escape(self) -> None:
        if self._target is None:
            self._context.events.escape_unhandled.emit()
        self.close_list()

    def _reject_if_protected(self) -> bool:
        word = self._editor.highlighted_word
        is_protected = bool(
            word and self._protection.request_spans() and self._protection.overlaps_any([word])
        )
        if is_protected:
            self._reject_protected_word()
        return is_protected

    def _reject_protected_word(self) -> None:
        self._loading_timer.stop()
        self._latest_request.cancel()
        self._show_message(tr("This is code, an address or a field: substitutes leave it alone."))

    def _create_timer(self, interval_ms: int) -> QTimer:
        return QTimer(self, singleShot=True, interval=interval_ms)

    def _build_target(self, word: QTextCursor) -> _SubstitutionTarget:
        text_range = TextRange.around_selection(word)
        return _SubstitutionTarget(
            text_range, SuggestionQuery(text_range.text, *text_range.to_span(word))
        )

    def _add_options(self, query: SuggestionQuery, **options: object) -> SuggestionQuery:
        return replace(query, options=self._engine_state.suggest_options | query.options | options)

    def _collect_options(self, word: QTextCursor) -> dict[str, object]:
        """Merge the request options that other features provide for `word`."""
        options: dict[str, object] = {}
        for provide_options in self._context.suggest_option_providers:
            options |= provide_options(word)
        return options

    def refresh_suggestions(self) -> None:
        """Request the substitutes of the target word, if there is one."""
        if (
            self._target
            and (word := self._editor.highlighted_word)
            and not self._reject_if_protected()
        ):
            self.panel.show_message("")
            self._loading_timer.start()
            query = self._add_options(self._target.query, **self._collect_options(word))
            task = self._latest_request.track_task(self._engine_client.request_suggestions(query))
            task.on_progress(self._show_suggestions).add_callbacks(
                self._show_suggestions, self._show_error
            )

    def _show_error(self, error: MotjusteError) -> None:
        self._loading_timer.stop()
        if self.panel.substitute_list.substitutes:
            # Only the encoder failed: the dictionaries' list is still of use.
            self._engine_state.report_error_once(error)
        else:
            self._show_message(translate_error(error))
            report_unexpected_error(error)

    def _show_suggestions(self, suggestions: Suggestions) -> None:
        self._loading_timer.stop()
        if self._target:
            # The engine may have found a longer unit than the word: "tout à coup".
            self._editor.highlight_word(self._target.text_range.select_span(suggestions.span))
            self.panel.show_suggestions(suggestions, self._target.query.options.get("sense"))
            self._short_list.show_suggestions(suggestions)
            self._engine_state.update_from_suggestions(suggestions)
            if suggestions.final:
                self._context.events.substitutes_finalised.emit()

    def show_caret_substitutes(self) -> None:
        """Open the list for the word at the caret, and give it the keyboard focus."""
        self._editor.ensureCursorVisible()
        self._handle_word_selected(select_target_word(self._editor.textCursor()), should_focus=True)
        if not self._target:
            self.panel.show_message(tr("Put the caret in a word, then press Shift+F7."))
        elif not self._context.panels.isHidden():
            self._focus_panel_list()

    def _focus_panel_list(self) -> None:
        self.panel.substitute_list.setFocus()
        if self.panel.suggestions and self.panel.suggestions.final:
            self.panel.substitute_list.select_first()

    def _override_reading(self, reading: Reading) -> None:
        if self._target:
            text_range, query = self._target
            self._target = _SubstitutionTarget(
                text_range, replace(query, options=reading._asdict())
            )
            self.refresh_suggestions()

    def _select_sense(self, gloss: str) -> None:
        if self._target:
            text_range, query = self._target
            options = query.options | {"sense": gloss}
            self._target = _SubstitutionTarget(text_range, replace(query, options=options))
            if self.panel.sense_list.hasFocus():
                self.panel.substitute_list.setFocus()
            self.refresh_suggestions()

    def _request_inflection(self, should_apply: bool, word: str) -> None:
        self.panel.show_hint()
        if self._target and word.strip():
            query = self._add_options(self._target.query, candidates=[word.strip()])
            task = self._latest_inflection.track_task(
                self._engine_client.submit_call(query.run_on_engine)
            )
            task.add_callbacks(
                partial(self._handle_inflection, word, should_apply), self._show_inflection_error
            )
        else:
            self._preview_substitute(None)

    def _show_inflection_error(self, error: MotjusteError) -> None:
        self._preview_substitute(None)
        self.panel.show_hint(translate_error(error))
        report_unexpected_error(error)

    def _handle_inflection(self, word: str, should_apply: bool, suggestions: Suggestions) -> None:
        if not suggestions.substitutes:
            self._preview_substitute(None)
            self.panel.show_hint(tr("“{word}” cannot be fitted into this sentence.", word=word))
        elif should_apply:
            self._apply_substitute(suggestions.substitutes[0])
        else:
            self._preview_substitute(suggestions.substitutes[0])

    def _apply_substitute(self, substitute: Substitute) -> None:
        if self._target and self._editor.highlighted_word:
            text_range, caret = self._target.text_range, QTextCursor(self._editor.highlighted_word)
            if self._protection.overlaps_any(
                text_range.select_span(Span(edit.start, edit.end)) for edit in substitute.edits
            ):
                self._reject_protected_word()
                return
            edits = split_edits(text_range.text, text_range.to_span(caret), substitute)
            self.close_list()
            caret.clearSelection()
            self._editor.apply_and_mark_edits(text_range, edits)
            self._editor.setTextCursor(caret)
            self._editor.setFocus()

    def _handle_pointer_move(self, point: QPoint) -> None:
        self._pointer_position = point
        self._pointer_prefetch_timer.start()

    def _prefetch_suggestions(self, word: QTextCursor | None) -> None:
        if word and not self._is_highlighted(word):
            self._engine_client.prefetch_suggestions(
                self._add_options(self._build_target(word).query, **self._collect_options(word))
            )
