"""Corrections and actions for underlined words, and navigation to the next unknown word."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QTextCursor

from motjuste.proofreading.search import SearchMatches
from motjuste.proofreading.service import find_misspellings, suggest_corrections
from motjuste.storage.vocabulary_entries import VocabularyEntry, VocabularyKind
from motjuste.text.edits import Edit
from motjuste.text.letters import fold_word
from motjuste_desktop.editor.context_menu import WordContextMenu
from motjuste_desktop.editor.text_range import TextRange, get_selected_text
from motjuste_desktop.editor.word_choices import ChoiceSection, WordChoice
from motjuste_desktop.features.proofreading.match_navigator import MatchNavigator
from motjuste_desktop.features.proofreading.state import ProofreadingState
from motjuste_desktop.features.proofreading.underlines import UnderlineController
from motjuste_desktop.tasks.analysis_client import get_analysis_client
from motjuste_desktop.tasks.error_reporter import report_unexpected_error
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import escape_mnemonics

_STATUS_TIMEOUT_MS = 5000


class WordMenuController(QObject):
    """Offer corrections and vocabulary actions for an underlined word, on a click or in a menu."""

    def __init__(self, state: ProofreadingState, underlines: UnderlineController) -> None:
        super().__init__(state)
        self._state, self._underlines = state, underlines
        self._navigator = MatchNavigator(state, self)
        self._user_words: frozenset[str] | None = None
        state.editor.context_menu_opening.connect(self._extend_context_menu)
        self._latest_corrections = LatestTask(self)
        state.editor.word_clicked.connect(self._show_corrections_popup)
        underlines.misspelling_found.connect(
            self._warm_up_corrector, Qt.ConnectionType.SingleShotConnection
        )

    def select_next_unknown_word(self) -> None:
        """Select the next unknown word, and list its corrections."""
        if (
            user_words := self._state.vocabulary.get_words(VocabularyKind.SPELT)
        ) != self._user_words:
            self._user_words = user_words
            self._navigator.set_finder(partial(find_misspellings, user_words=user_words))
        self._state.editor.setFocus()
        self._navigator.move_selection(1)
        self._navigator.call_when_ready(self._show_selected_match)

    def _show_selected_match(self, matches: SearchMatches) -> None:
        if matches:
            message = tr("Unknown word {place}.", place=self._navigator.summary)
            if self._navigator.selected_index is not None:
                self._open_popup(self._state.editor.textCursor())
        else:
            message = tr("No unknown word.")
        self._state.context.status_bar.showMessage(message, _STATUS_TIMEOUT_MS)

    def _warm_up_corrector(self) -> None:
        """Build the corrector's indices early: they would delay the first menu by a second."""
        task = get_analysis_client().submit_function(
            partial(suggest_corrections, "mott"), whole_text=True
        )
        task.on_failure(report_unexpected_error)

    def _extend_context_menu(self, menu: WordContextMenu, cursor: QTextCursor) -> None:
        document = self._state.editor.current_document
        line_index, offset = document.locate_position(cursor.position())
        repetitions, unknown_spans = self._underlines.get_findings(line_index)
        for span in unknown_spans:
            if span.start <= offset <= span.end:
                show_choices = partial(menu.show_choices, ChoiceSection.CORRECTIONS)
                word = document.select_span(line_index, span)
                self._request_corrections(word, LatestTask(menu), show_choices)
        for repetition in repetitions:
            if repetition.span.start <= offset <= repetition.span.end:
                entry = VocabularyEntry(VocabularyKind.REPEATABLE, repetition.lemma)
                menu.addSeparator()
                menu.addAction(
                    tr("Let “{word}” Be Repeated", word=escape_mnemonics(repetition.lemma)),
                    partial(self._state.vocabulary.add_entry, entry),
                )

    def _show_corrections_popup(self, clicked_word: QTextCursor) -> None:
        document = self._state.editor.current_document
        (line_index, start), (_, end) = document.locate_selection(clicked_word)
        unknown_spans = self._underlines.get_findings(line_index).unknown_spans
        span = next((span for span in unknown_spans if span.start < end and start < span.end), None)
        if span is not None:
            self._open_popup(document.select_span(line_index, span))

    def _open_popup(self, word: QTextCursor) -> None:
        popup = self._state.editor.word_popup

        def show_choices(choices: list[WordChoice]) -> None:
            popup.show_choices(ChoiceSection.CORRECTIONS, choices)
            if popup.hasFocus():
                popup.select_first()

        popup.open_section(ChoiceSection.CORRECTIONS, word)
        self._request_corrections(word, self._latest_corrections, show_choices)

    def _request_corrections(
        self,
        word: QTextCursor,
        latest_task: LatestTask,
        show_choices: Callable[[list[WordChoice]], None],
    ) -> None:
        """Pass to `show_choices` a loading message, then the rows for the misspelt `word`."""
        state, text_range = self._state, TextRange.around_selection(word)
        span = text_range.to_span(word)
        apply_edits = state.guard_against_edits(state.editor.apply_and_mark_edits)

        def create_choice(correction: str) -> WordChoice:
            edits = [Edit(*span, correction)]
            return WordChoice(
                correction,
                activate=partial(apply_edits, text_range, edits),
                preview=partial(state.editor.preview.show_edits, text_range, edits),
            )

        entry = VocabularyEntry(VocabularyKind.SPELT, fold_word(get_selected_text(word)))

        def show_corrections(corrections: list[str]) -> None:
            rows = [*map(create_choice, corrections)] or [WordChoice("", tr("No correction found"))]
            add_entry = partial(state.vocabulary.add_entry, entry)
            show_choices([*rows, WordChoice("", tr("Add to My Dictionary"), add_entry)])

        show_choices([WordChoice("", tr("Looking for corrections…"))])
        apostrophe = max("’'", key=text_range.text.count)
        user_words = state.vocabulary.get_words(VocabularyKind.SPELT)
        task = get_analysis_client().submit_function(
            partial(suggest_corrections, text_range.text[slice(*span)], apostrophe, user_words)
        )
        latest_task.track_task(task).add_callbacks(show_corrections, state.show_error)
