"""Underlines for style findings, and their fixes on a click or in the context menu."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QColor, QTextCursor

from motjuste.proofreading.findings import StyleFinding, StyleRule
from motjuste.proofreading.line_analyser import TextLines
from motjuste.proofreading.service import find_line_style_findings
from motjuste.storage.vocabulary_entries import VocabularyKind
from motjuste.text.edits import Span
from motjuste_desktop.editor.context_menu import WordContextMenu
from motjuste_desktop.editor.decorations import Decoration
from motjuste_desktop.editor.word_choices import ChoiceSection, WordChoice
from motjuste_desktop.features.proofreading.state import ProofreadingState
from motjuste_desktop.features.proofreading.style_fixes import list_fix_actions
from motjuste_desktop.features.proofreading.style_labels import get_rule_label
from motjuste_desktop.features.proofreading.underlines import (
    UnderlineStyle,
    create_span_mapper,
    create_underline_format,
)
from motjuste_desktop.tasks.analysis_client import get_analysis_client
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.widgets.theme import is_dark_palette

_LIGHT_THEME_BLUE, _DARK_THEME_BLUE = QColor("#2a5fc4"), QColor("#8fb4ff")


class StyleUnderlineController(QObject):
    """Underline the style findings of the lines given to `request_findings`."""

    def __init__(self, state: ProofreadingState) -> None:
        super().__init__(state)
        self._state, self._editor = state, state.editor
        self._latest_request = LatestTask(self, lambda: state.analysis_key)
        # By line index: the analysed text and its findings.
        self._findings_by_line: dict[int, tuple[str, list[StyleFinding]]] = {}
        self._analysed_version = -1
        self._editor.decorations.add_provider(self._generate_decorations)
        self._editor.context_menu_opening.connect(self._extend_context_menu)
        self._editor.word_clicked.connect(self._show_fixes_popup)
        state.changed.connect(self._clear_findings)

    def request_findings(self, text: TextLines, start_line: int, covered_lines: range) -> None:
        """Analyse `text`, which starts at `start_line`, for the findings of `covered_lines`."""
        state, version = self._state, self._editor.current_document.version
        if not (rules := state.preferences.underlined_rules):
            return

        def store_findings(results: list[list[StyleFinding]]) -> None:
            self._analysed_version = version
            findings_by_line = {
                n: (text.lines[n - start_line], results[n - start_line])
                for n in covered_lines
                if results[n - start_line]
            }
            if findings_by_line != self._findings_by_line:
                self._findings_by_line = findings_by_line
                self._editor.decorations.schedule_refresh()

        ignored = state.vocabulary.get_words(VocabularyKind.REPEATABLE)
        distance = state.preferences.repetition_distance
        task = get_analysis_client().submit_function(
            partial(find_line_style_findings, text, distance, ignored, rules)
        )
        self._latest_request.track_task(task).add_callbacks(
            store_findings, state.context.engine_state.report_error_once
        )

    def _clear_findings(self) -> None:
        self._findings_by_line = {}

    def _generate_decorations(self, line_index: int) -> Iterator[Decoration]:
        analysed_text, findings = self._findings_by_line.get(line_index, ("", []))
        if not findings:
            return
        text = self._editor.current_document.block_texts[line_index]
        map_span = create_span_mapper(analysed_text, text) if analysed_text != text else None
        is_dark_theme = is_dark_palette(self._editor.palette())
        blue = _DARK_THEME_BLUE if is_dark_theme else _LIGHT_THEME_BLUE
        # A long sentence is drawn first, so that the findings inside it stay visible.
        for finding in reversed(findings):
            span = Span(max(0, finding.span.start), min(finding.span.end, len(analysed_text) - 1))
            if mapped_span := map_span(span) if map_span else span:
                is_sentence = finding.rule is StyleRule.LONG_SENTENCE
                style = UnderlineStyle.DotLine if is_sentence else UnderlineStyle.DashUnderline
                yield Decoration(mapped_span, create_underline_format(style, blue))

    def _list_findings_at(self, position: int) -> list[tuple[int, StyleFinding]]:
        """Return the line index and the finding of each underline at the Qt `position`."""
        document = self._editor.current_document
        # A finding can span lines, so an edit anywhere may invalidate its offsets.
        if document.version != self._analysed_version:
            return []
        line_index, offset = document.locate_position(position)
        return [
            (line_index, finding)
            for finding in self._findings_by_line.get(line_index, ("", []))[1]
            if finding.span.start <= offset <= finding.span.end
        ]

    def _list_choices(self, line_index: int, finding: StyleFinding) -> list[WordChoice]:
        """Return the name of the rule of `finding`, then its fixes."""
        actions = list_fix_actions(self._state, line_index, finding)
        return [
            WordChoice("", get_rule_label(finding.rule)),
            *(WordChoice(label, "", apply_fix, preview) for label, apply_fix, preview in actions),
        ]

    def _show_fixes_popup(self, word: QTextCursor) -> None:
        choices = [
            choice
            for line_index, finding in self._list_findings_at(self._editor.textCursor().position())
            # A long sentence would open the popup on each of its words.
            if finding.fixes and finding.rule is not StyleRule.LONG_SENTENCE
            for choice in self._list_choices(line_index, finding)
        ]
        if choices:
            self._editor.word_popup.open_section(ChoiceSection.FIXES, word)
            self._editor.word_popup.show_choices(ChoiceSection.FIXES, choices)

    def _extend_context_menu(self, menu: WordContextMenu, cursor: QTextCursor) -> None:
        findings = self._list_findings_at(cursor.position())
        choices = [choice for item in findings for choice in self._list_choices(*item)]
        menu.show_choices(ChoiceSection.FIXES, choices)
