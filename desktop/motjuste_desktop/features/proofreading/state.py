"""State shared by the proofreading tools: the current text, preferences and user vocabulary."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor

from motjuste.errors import MotjusteError
from motjuste.proofreading.findings import StyleRule
from motjuste.proofreading.line_analyser import TextLines
from motjuste.proofreading.masking import find_fence_lines, is_markdown
from motjuste.proofreading.repetitions import DEFAULT_DISTANCE, DISTANCE_RANGE
from motjuste.storage.vocabulary_entries import VocabularyKind
from motjuste_desktop.context import EditorContext
from motjuste_desktop.features.proofreading.vocabulary import UserVocabulary
from motjuste_desktop.preferences import Preference, PreferenceSection
from motjuste_desktop.translation import tr


class ProofreadingPreferences(PreferenceSection):
    """The stored preferences of the proofreading tools."""

    show_repetitions = Preference("show_repetitions", True)
    repetition_distance = Preference("repetition_distance", DEFAULT_DISTANCE, tuple(DISTANCE_RANGE))
    show_misspellings = Preference("show_misspellings", True)
    typeset_as_typed = Preference("typeset_as_typed", True)
    show_style = Preference("show_style", True)
    disabled_rules = Preference[list[str]]("disabled_style_rules", [])

    @property
    def enabled_rules(self) -> tuple[StyleRule, ...]:
        """The style rules that the user has not disabled."""
        disabled_rules = self.disabled_rules
        return tuple(rule for rule in StyleRule if rule not in disabled_rules)

    @property
    def underlines_repeated_words(self) -> bool:
        """Whether the repetitions of a lemma are underlined."""
        return self.show_repetitions and StyleRule.WORD not in self.disabled_rules

    @property
    def underlined_rules(self) -> tuple[StyleRule, ...]:
        """The other rules to underline. Overuse is a property of the whole text, so it never is."""
        is_shown_by_kind = {"repetition": self.show_repetitions, "style": self.show_style}
        return tuple(
            rule
            for rule in self.enabled_rules
            if is_shown_by_kind[rule.kind] and rule not in (StyleRule.WORD, StyleRule.OVERUSE)
        )

    def set_rule_enabled(self, rule: str, is_enabled: bool) -> None:
        """Enable or disable the `StyleRule` whose value is `rule`."""
        other_rules = [name for name in self.disabled_rules if name != rule]
        self.disabled_rules = other_rules if is_enabled else [*other_rules, rule]


class ProofreadingState(QObject):
    """Give the proofreading tools access to the text, the preferences and the vocabulary.

    `changed` is emitted when anything other than a text edit invalidates an analysis.
    """

    changed = Signal()

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context.root_widget)
        self.context, self.editor = context, context.editor
        self.preferences = ProofreadingPreferences(context.preferences)
        self.vocabulary = UserVocabulary(self, context.banner)
        self.vocabulary.failed.connect(self.show_error)
        self._corrections_version = 0
        self._last_analysis_key = self.analysis_key
        for signal in (
            context.preferences.changed,
            context.engine_state.changed,
            self.editor.document_switched,
            self.vocabulary.changed,
        ):
            signal.connect(self._emit_if_key_changed)
        context.events.corrections_changed.connect(self._count_correction_change)

    @property
    def analysis_key(self) -> tuple[object, ...]:
        """Every input of an analysis, except the text version."""
        document = self.editor.current_document
        return (
            document,
            is_markdown(document.source),
            self.is_period_known and self.context.engine_state.period,
            self.preferences.repetition_distance,
            self.preferences.enabled_rules,
            self.preferences.underlined_rules,
            self.vocabulary.get_words(VocabularyKind.REPEATABLE),
            self._corrections_version,
        )

    @property
    def is_period_known(self) -> bool:
        """Whether the period of the text has been set or detected."""
        options = self.context.engine_state.suggest_options
        return options["period"] != "auto" or options["profile"] is not None

    def get_lines(self, start_line: int = 0, stop_line: int | None = None) -> TextLines:
        """Return the lines from `start_line` up to `stop_line`, as input for an analysis."""
        document = self.editor.current_document
        return TextLines(
            document.block_texts[start_line:stop_line],
            self.context.engine_state.period,
            self.find_fences_above(start_line),
            may_wrap=not document.source.can_track_changes,
        )

    def find_fences_above(self, line_index: int) -> list[str] | None:
        """Return the code fence lines before `line_index`, or None outside Markdown."""
        document = self.editor.current_document
        return (
            find_fence_lines(document.block_texts[:line_index])
            if is_markdown(document.source)
            else None
        )

    def expand_line_range(
        self, start_line: int, stop_line: int, character_count: int
    ) -> tuple[int, int]:
        """Return the line range extended by about `character_count` characters on each side."""
        lines = self.editor.current_document.block_texts
        remaining_before = remaining_after = character_count
        while start_line > 0 and remaining_before > 0:
            start_line -= 1
            remaining_before -= len(lines[start_line])
        while stop_line < len(lines) and remaining_after > 0:
            remaining_after -= len(lines[stop_line])
            stop_line += 1
        return start_line, stop_line

    def get_surrounding_text(self, selection: QTextCursor, character_count: int) -> tuple[str, str]:
        """Return `character_count` characters before and after `selection`, across paragraphs."""
        (first_selected_line, start), (last_selected_line, end) = (
            self.editor.current_document.locate_selection(selection)
        )
        lines, (start_line, stop_line) = (
            self.editor.current_document.block_texts,
            self.expand_line_range(first_selected_line, last_selected_line + 1, character_count),
        )
        text_before = "".join(
            [*lines[start_line:first_selected_line], lines[first_selected_line][:start]]
        )
        text_after = "".join(
            [lines[last_selected_line][end:], *lines[last_selected_line + 1 : stop_line]]
        )
        return text_before[-character_count:], text_after[:character_count]

    def guard_against_edits(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Wrap `callback` so that it runs only if the text has not changed since this call.

        Its offsets would be invalid in any other version of the text.
        """
        document, version = self.editor.current_document, self.editor.current_document.version

        def call_if_unchanged(*arguments: object) -> None:
            if document is self.editor.current_document and document.version == version:
                callback(*arguments)
            else:
                self.context.banner.show_message(tr("The text has changed meanwhile. Try again."))

        return call_if_unchanged

    def _count_correction_change(self) -> None:
        """Invalidate the analyses: those of a period text depend on the user's corrections."""
        self._corrections_version += 1
        self._emit_if_key_changed()

    def show_error(self, error: MotjusteError) -> None:
        """Show `error` in the message banner."""
        self.context.banner.show_error(error)

    def _emit_if_key_changed(self) -> None:
        if (analysis_key := self.analysis_key) != self._last_analysis_key:
            self._last_analysis_key = analysis_key
            self.changed.emit()
