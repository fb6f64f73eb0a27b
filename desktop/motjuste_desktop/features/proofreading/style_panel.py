"""The side panel that lists repetitions and style findings, and navigates their occurrences."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QSpinBox

from motjuste.proofreading.findings import StyleFinding, StyleRule
from motjuste.proofreading.repetitions import DISTANCE_RANGE
from motjuste.proofreading.service import find_row_matches, report_style
from motjuste.proofreading.style.report import RuleReport, StyleMatches
from motjuste.storage.vocabulary_entries import VocabularyEntry, VocabularyKind
from motjuste_desktop.features.proofreading.outline import DocumentOutline
from motjuste_desktop.features.proofreading.state import ProofreadingState
from motjuste_desktop.features.proofreading.style_fixes import (
    FixAction,
    list_fix_actions,
    select_finding_span,
)
from motjuste_desktop.features.proofreading.style_tree import StyleTree
from motjuste_desktop.features.proofreading.widgets import MatchNavigationPanel
from motjuste_desktop.tasks.analysis_client import get_analysis_client
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, create_label, escape_mnemonics
from motjuste_desktop.widgets.dialogs import set_dialog_layout
from motjuste_desktop.widgets.layouts import create_row

_DEBOUNCE_MS = 1500
_MAX_FIX_COUNT = 3
# The label of these rules' rows is a lemma.
_LEMMA_RULES = (StyleRule.WORD, StyleRule.OVERUSE)


class StylePanel(MatchNavigationPanel):
    """List the findings of each style rule, and navigate and fix those of the selected row."""

    def __init__(self, state: ProofreadingState, outline: DocumentOutline) -> None:
        super().__init__(state)
        self._state, self._outline = state, outline
        self._requested_key: object = None
        self._finder_key: object = None
        self._chapter_titles: list[str] | None = None
        self._fix_actions: list[FixAction] = []
        self.latest_report = LatestTask(self, lambda: (state.analysis_key, outline.chapter_index))
        self.chapter_box = QComboBox(maxVisibleItems=20)
        self.chapter_box.setAccessibleName(tr("Chapter"))
        self.chapter_box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.distance_spin_box = QSpinBox(
            minimum=DISTANCE_RANGE[0], maximum=DISTANCE_RANGE[-1], singleStep=5
        )
        self.distance_spin_box.setKeyboardTracking(False)
        self.distance_spin_box.setValue(state.preferences.repetition_distance)
        self.tree = StyleTree(state.preferences.enabled_rules)
        self.status_label = create_label(tr("Reading the text…"), "muted")
        self.fix_buttons = [
            create_button("", partial(self._apply_fix, index)) for index in range(_MAX_FIX_COUNT)
        ]
        self.substitutes_button = create_button(
            tr("Substitutes"), self._request_substitutes, "primary"
        )
        self.allow_button = create_button(tr("Let It Repeat"), self._allow_repetition)
        self._build_layout()
        self._debounce_timer = QTimer(self, singleShot=True, interval=_DEBOUNCE_MS)
        self._connect_signals()
        self._on_outline_changed()
        self._on_selection_changed()

    def _build_layout(self) -> None:
        distance_label = create_label(tr("&Distance in words"))
        distance_label.setBuddy(self.distance_spin_box)
        for button in self.fix_buttons:
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        set_dialog_layout(
            self,
            self.chapter_box,
            create_row(distance_label, self.distance_spin_box, stretch=distance_label),
            self.tree,
            self.status_label,
            *self.fix_buttons,
            self.navigation_row,
            create_row(self.allow_button, self.substitutes_button, spacing=6),
            stretch=self.tree,
        )

    def _connect_signals(self) -> None:
        state = self._state
        self._debounce_timer.timeout.connect(self._request_report)
        state.editor.textChanged.connect(self._debounce_timer.start)
        state.editor.document_switched.connect(self._clear_report)
        state.changed.connect(self._request_report)
        state.changed.connect(self._update_finder)
        self._outline.changed.connect(self._on_outline_changed)
        self.chapter_box.activated.connect(
            lambda index: self._outline.select_chapter(index - 1 if index else None)
        )
        self.distance_spin_box.valueChanged.connect(
            partial(setattr, state.preferences, "repetition_distance")
        )
        self.tree.rule_toggled.connect(state.preferences.set_rule_enabled)
        self.tree.itemSelectionChanged.connect(self._on_selection_changed)
        self.tree.itemActivated.connect(self._activate_row)
        self.navigator.changed.connect(self._update_finding_buttons)

    def showEvent(self, event: QShowEvent) -> None:
        """Refresh the report, which is not computed while the panel is hidden."""
        super().showEvent(event)
        self._request_report()

    def _on_outline_changed(self) -> None:
        if (titles := self._outline.list_indented_titles()) != self._chapter_titles:
            self._chapter_titles = titles
            self.chapter_box.clear()
            self.chapter_box.addItems([tr("Whole text"), *titles])
            self.chapter_box.setHidden(not titles)
        chapter_index = self._outline.chapter_index
        self.chapter_box.setCurrentIndex(0 if chapter_index is None else chapter_index + 1)
        self._update_finder()
        if not self._debounce_timer.isActive():
            self._request_report()

    def _clear_report(self) -> None:
        self._requested_key = None
        self.tree.show_reports({})
        self.status_label.show()
        self._request_report()

    def _request_report(self) -> None:
        state, lines = self._state, self._outline.chapter_lines
        request_key = state.analysis_key, state.editor.current_document.version, lines
        is_ready = self.isVisible() and state.is_period_known and self._outline.is_current
        if is_ready and request_key != self._requested_key:
            self._requested_key = request_key
            function = partial(
                report_style,
                state.get_lines(lines.start, lines.stop),
                state.preferences.repetition_distance,
                state.vocabulary.get_words(VocabularyKind.REPEATABLE),
                state.preferences.enabled_rules,
            )
            task = self.latest_report.track_task(
                get_analysis_client().submit_function(function, whole_text=True)
            )
            task.add_callbacks(self._on_report_received, state.show_error).on_discard(
                lambda _: self._request_report()
            )

    def _on_report_received(self, reports: dict[StyleRule, RuleReport]) -> None:
        self.status_label.hide()
        self.tree.show_reports(reports)

    def _on_selection_changed(self) -> None:
        row = self.tree.selected_row
        self.allow_button.setEnabled(bool(row and row[0] in _LEMMA_RULES))
        self._update_finder()
        self._update_finding_buttons()
        self.navigator.move_selection(0)

    def _update_finder(self) -> None:
        state, row, lines = self._state, self.tree.selected_row, self._outline.chapter_lines
        if (finder_key := (row, lines, state.analysis_key)) == self._finder_key:
            return
        self._finder_key = finder_key
        self.navigator.set_finder(
            row
            and partial(
                find_row_matches,
                distance=state.preferences.repetition_distance,
                ignored=state.vocabulary.get_words(VocabularyKind.REPEATABLE),
                rule=row[0],
                label=row[1],
                line_range=lines,
            )
        )

    def _get_selected_finding(self) -> tuple[int, StyleFinding] | None:
        """Return the selected match's line index, and its finding relative to that line."""
        matches, index = self.navigator.matches, self.navigator.selected_index
        if index is None or not isinstance(matches, StyleMatches):
            return None
        (line_index, span), finding = matches.get_line_span(index), matches.findings[index]
        return line_index, finding.shift_by(span.start - finding.span.start)

    def _update_finding_buttons(self) -> None:
        selected = self._get_selected_finding()
        self.substitutes_button.setEnabled(
            bool(selected[1].target if selected else self.tree.selected_row)
        )
        self._fix_actions = list_fix_actions(self._state, *selected) if selected else []
        for index, button in enumerate(self.fix_buttons):
            button.setHidden(index >= len(self._fix_actions))
            if index < len(self._fix_actions):
                button.setText(escape_mnemonics(self._fix_actions[index].label))

    def _apply_fix(self, index: int) -> None:
        self._fix_actions[index].apply_fix()
        self.tree.setFocus()
        self._update_finding_buttons()

    def _activate_row(self) -> None:
        if self._fix_actions:
            self.fix_buttons[0].setFocus()
        elif self.tree.selected_row:
            self._request_substitutes()
        elif item := self.tree.currentItem():
            item.setExpanded(True)

    def _request_substitutes(self) -> None:
        self.navigator.move_selection(0)
        self.navigator.call_when_ready(lambda _: self._show_target_substitutes())

    def _show_target_substitutes(self) -> None:
        if (selected := self._get_selected_finding()) and (target := selected[1].target):
            cursor = select_finding_span(self._state, selected[0], target)
            self._state.editor.setTextCursor(cursor)
            self._state.context.events.caret_substitutes_requested.emit()

    def _allow_repetition(self) -> None:
        if row := self.tree.selected_row:
            self._state.vocabulary.add_entry(VocabularyEntry(VocabularyKind.REPEATABLE, row[1]))
