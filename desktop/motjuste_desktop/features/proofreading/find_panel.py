"""The find and replace panel, which searches by text or by lemma."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QLineEdit

from motjuste.proofreading.search import SearchMatches, SearchQuery
from motjuste.proofreading.service import find_matches
from motjuste.text.edits import Edit, Span
from motjuste_desktop.editor.text_range import get_selected_text
from motjuste_desktop.features.proofreading.batch_edits import apply_edits_in_batches
from motjuste_desktop.features.proofreading.replace_dialog import ReplaceDialog
from motjuste_desktop.features.proofreading.state import ProofreadingState
from motjuste_desktop.features.proofreading.widgets import MatchNavigationPanel
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, create_frame, create_label
from motjuste_desktop.widgets.dialogs import set_dialog_layout
from motjuste_desktop.widgets.layouts import create_row

_MAX_TEXT_LENGTH, _MAX_LEMMA_LENGTH = 500, 80


class FindPanel(MatchNavigationPanel):
    """Side panel that finds and replaces a text, or every form of a lemma."""

    def __init__(self, state: ProofreadingState) -> None:
        super().__init__(state)
        self._state = state
        self.search_field = QLineEdit(placeholderText=tr("Find"), maxLength=_MAX_TEXT_LENGTH)
        self.replacement_field = QLineEdit(
            placeholderText=tr("Replace with"), maxLength=_MAX_TEXT_LENGTH
        )
        self.by_lemma_checkbox = QCheckBox(tr("Every form of this word"))
        self.match_case_checkbox = QCheckBox(tr("Match case"))
        self.whole_words_checkbox = QCheckBox(tr("Whole words"))
        self._option_checkboxes = (
            self.by_lemma_checkbox,
            self.match_case_checkbox,
            self.whole_words_checkbox,
        )
        self.replace_button = create_button(
            tr("Replace"), partial(self.navigator.call_when_ready, self._replace_selected)
        )
        self.replace_all_button = create_button(
            "", partial(self.navigator.call_when_ready, self._replace_all)
        )
        self.hint_label = create_label(role="muted", wrap=True)
        self._build_layout()
        self.search_field.textChanged.connect(self._restart_search)
        self.replacement_field.textChanged.connect(self._update_buttons)
        self.navigator.changed.connect(self._update_buttons)
        self.search_field.returnPressed.connect(self._select_adjacent_match)
        self.replacement_field.returnPressed.connect(self.replace_button.click)
        self._restart_search()

    @property
    def query(self) -> SearchQuery:
        """The query that the search field and the checkboxes describe."""
        return SearchQuery(
            self.search_field.text(),
            *(checkbox.isChecked() for checkbox in self._option_checkboxes),
        )

    def focus_input(self, is_replacing: bool) -> None:
        """Focus the search or replacement field, and search for the selection if it is short."""
        cursor = self._state.editor.textCursor()
        if 0 < cursor.selectionEnd() - cursor.selectionStart() <= _MAX_LEMMA_LENGTH:
            selection_text = get_selected_text(cursor)
            if (
                selection_text.splitlines() == [selection_text]
                and self.navigator.selected_index is None
            ):
                self.search_field.setText(selection_text)
        field = (
            self.replacement_field
            if is_replacing and self.search_field.text()
            else self.search_field
        )
        field.setFocus()
        field.selectAll()

    def _build_layout(self) -> None:
        for checkbox in self._option_checkboxes:
            checkbox.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            checkbox.toggled.connect(self._restart_search)
        find_widgets = self.search_field, *self._option_checkboxes, self.navigation_row
        replace_widgets = (
            self.replacement_field,
            create_row(self.replace_button, self.replace_all_button, spacing=6),
            self.hint_label,
        )
        set_dialog_layout(self, *find_widgets, create_frame("rule"), *replace_widgets, None)
        self.setTabOrder(self.search_field, self.replacement_field)
        for field in (self.search_field, self.replacement_field):
            field.setAccessibleName(field.placeholderText())

    def _restart_search(self) -> None:
        query = self.query
        for checkbox in (self.match_case_checkbox, self.whole_words_checkbox):
            checkbox.setEnabled(not query.by_lemma)
        self.replacement_field.setMaxLength(
            _MAX_LEMMA_LENGTH if query.by_lemma else _MAX_TEXT_LENGTH
        )
        self.replace_all_button.setText(tr("Replace All…") if query.by_lemma else tr("Replace All"))
        hint = tr("Each occurrence is inflected, with its agreements. You see them all first.")
        self.hint_label.setText(hint if query.by_lemma else "")
        self.navigator.set_finder(partial(find_matches, search=query) if query.text else None)
        self.navigator.move_selection(0)

    def _update_buttons(self) -> None:
        has_replacement = (
            bool(self.replacement_field.text().strip()) or not self.by_lemma_checkbox.isChecked()
        )
        for replace_button in (self.replace_button, self.replace_all_button):
            replace_button.setEnabled(has_replacement and self.next_button.isEnabled())

    def _select_adjacent_match(self) -> None:
        is_backward = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        self.navigator.move_selection(-1 if is_backward else 1)

    def _replace_selected(self, matches: SearchMatches) -> None:
        """Replace the selected match or, if none is selected, only select the next one."""
        if (index := self.navigator.selected_index) is None:
            self.navigator.move_selection(1)
        else:
            self._replace_spans([matches[index]], is_replace_all=False)

    def _replace_all(self, matches: SearchMatches) -> None:
        self._replace_spans(matches, is_replace_all=True)

    def _replace_spans(self, spans: Iterable[Span], is_replace_all: bool) -> None:
        query, replacement = self.query, self.replacement_field.text()
        if query.by_lemma:
            dialog = ReplaceDialog(self._state, list(spans), query.text, replacement)
            dialog.confirmed.connect(
                self._state.guard_against_edits(partial(self._apply_replacements, is_replace_all))
            )
            dialog.start_replacement(show_preview=is_replace_all)
        else:
            text = self._state.editor.current_document.text
            self._apply_replacements(
                is_replace_all,
                (query.build_replacement_edit(text, span, replacement) for span in spans),
            )

    def _apply_replacements(
        self,
        is_replace_all: bool,
        edits: Iterable[Edit],
        occurrence_count: int = 0,
        skipped_count: int = 0,
    ) -> None:
        """Apply `edits`, then report the count or select the next match.

        In a replacement by lemma, `edits` replace `occurrence_count` occurrences, and
        `skipped_count` others were skipped because their edits overlap.
        """
        editor = self._state.editor
        applied_count = apply_edits_in_batches(editor, edits)
        if is_replace_all:
            message = tr("Replacements made: {count}.", count=occurrence_count or applied_count)
            if skipped_count:
                skipped_message = tr(
                    "Too close to another, and left for next time: {count}.", count=skipped_count
                )
                message = f"{message} {skipped_message}"
            banner = self._state.context.banner
            show_message = banner.show_message if skipped_count else banner.show_temporary_message
            show_message(message, tr("Undo"), self._state.guard_against_edits(editor.undo))
        else:
            # Move past the replacement, which may itself contain a match.
            caret = editor.textCursor()
            caret.setPosition(caret.selectionEnd())
            editor.setTextCursor(caret)
            self.navigator.move_selection(1)
