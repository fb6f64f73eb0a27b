"""Integration of the proofreading tools in the editor. Panels and dialogs are imported lazily."""

import sys
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from motjuste.proofreading.repetitions import MAX_CHARACTERS_PER_WORD, extract_nearby_text
from motjuste_desktop.context import EditorContext
from motjuste_desktop.features.proofreading.state import ProofreadingState
from motjuste_desktop.features.proofreading.style_underlines import StyleUnderlineController
from motjuste_desktop.features.proofreading.typography import TypographyController
from motjuste_desktop.features.proofreading.underlines import UnderlineController
from motjuste_desktop.features.proofreading.word_menu import WordMenuController
from motjuste_desktop.shell.menus import MenuRegistry, StandardKey
from motjuste_desktop.translation import tr

if TYPE_CHECKING:
    from motjuste_desktop.features.proofreading.find_panel import FindPanel
    from motjuste_desktop.features.proofreading.outline import DocumentOutline
    from motjuste_desktop.features.proofreading.outline_panel import OutlinePanel
    from motjuste_desktop.features.proofreading.style_panel import StylePanel
    from motjuste_desktop.features.proofreading.vocabulary_dialog import VocabularyDialog
    from motjuste_desktop.features.proofreading.widgets import MatchNavigationPanel

# On macOS, Cmd+H hides the application.
_REPLACE_SHORTCUT = "Ctrl+Alt+F" if sys.platform == "darwin" else "Ctrl+H"
PanelT = TypeVar("PanelT", bound="MatchNavigationPanel")


class ProofreadingController(QObject):
    """Own the proofreading tools, and connect them to the menus and side panels.

    If the substitute list opens over a proofreading panel, that panel is restored when it closes.
    """

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context.root_widget)
        self._context = context
        self.state = state = ProofreadingState(context)
        # Created first, so that a misspelling is drawn over a style finding.
        self.style_underlines = StyleUnderlineController(state)
        self.underlines = UnderlineController(state)
        self.underlines.lines_requested.connect(self.style_underlines.request_findings)
        self.typography = TypographyController(state)
        self.word_menu = WordMenuController(state, self.underlines)
        self._panels: list[MatchNavigationPanel] = []
        # The panel whose matches F3 navigates, and the panel that the substitute list hides.
        self._last_active_panel: MatchNavigationPanel | None = None
        self._panel_to_restore: QWidget | None = None
        events, vocabulary = context.events, state.vocabulary
        context.suggest_option_providers.append(self._get_suggest_options)
        events.vocabulary_addition_requested.connect(vocabulary.add_entry)
        events.vocabulary_removal_requested.connect(
            lambda entry: vocabulary.update_entries(removed=[entry])
        )
        events.substitutes_toggled.connect(self._on_substitutes_toggled)
        vocabulary.changed.connect(events.vocabulary_changed)
        context.panels.currentChanged.connect(self._on_panel_changed)

    def add_actions(self, menus: MenuRegistry) -> None:
        """Add the search actions to the Edit menu, and create the Revision menu."""
        add_edit_action = partial(menus.add_action, menus.edit_menu)
        menus.edit_menu.addSeparator()
        self._editor_actions = [
            add_edit_action(tr("&Find…"), self.show_find_panel, StandardKey.Find),
            add_edit_action(
                tr("R&eplace…"),
                partial(self.show_find_panel, True),
                _REPLACE_SHORTCUT,
                StandardKey.Replace,
            ),
            add_edit_action(
                tr("Find &Next"),
                partial(self._select_adjacent_match, 1),
                "F3",
                StandardKey.FindNext,
            ),
            add_edit_action(
                tr("Find Pre&vious"),
                partial(self._select_adjacent_match, -1),
                "Shift+F3",
                StandardKey.FindPrevious,
            ),
        ]
        self.menu = menu = menus.insert_menu(tr("&Revision"))
        self._editor_actions += [
            menus.add_action(menu, tr("&Repetitions and Style"), self.show_style_panel, "F6"),
            menus.add_action(menu, tr("&Outline"), self.show_outline_panel, "Shift+F6"),
            menus.add_action(
                menu, tr("&Next Unknown Word"), self.word_menu.select_next_unknown_word, "F7"
            ),
            menus.add_action(
                menu, tr("Apply French &Typography"), self.typography.apply_typography
            ),
        ]
        menu.addSeparator()
        self._add_preference_toggle(menus, tr("&Underline Repetitions"), "show_repetitions")
        self._add_preference_toggle(menus, tr("Underline &Style Findings"), "show_style")
        self._add_preference_toggle(menus, tr("Underline Unknown &Words"), "show_misspellings")
        self._add_preference_toggle(menus, tr("French Typography &as You Type"), "typeset_as_typed")
        menu.addSeparator()
        menus.add_action(menu, tr("My &Vocabulary…"), lambda: self.vocabulary_dialog.open())
        self._context.pages.currentChanged.connect(self._update_actions)

    def _update_actions(self) -> None:
        """Enable the actions only on the editor page: other pages may use the same shortcuts."""
        is_editor_current = self._context.pages.is_editor_current
        self.menu.menuAction().setVisible(is_editor_current)
        for action in self._editor_actions:
            action.setEnabled(is_editor_current)

    def _add_preference_toggle(self, menus: MenuRegistry, text: str, attribute_name: str) -> None:
        preferences = self.state.preferences
        action = menus.add_action(
            self.menu, text, lambda: setattr(preferences, attribute_name, action.isChecked())
        )
        action.setCheckable(True)
        action.setChecked(getattr(preferences, attribute_name))

    @cached_property
    def find_panel(self) -> "FindPanel":
        """The find and replace panel, created on first use."""
        from motjuste_desktop.features.proofreading.find_panel import FindPanel

        return self._add_panel(FindPanel(self.state), tr("Find"))

    @cached_property
    def style_panel(self) -> "StylePanel":
        """The style panel, created on first use."""
        from motjuste_desktop.features.proofreading.style_panel import StylePanel

        return self._add_panel(StylePanel(self.state, self.outline), tr("Style"))

    @cached_property
    def outline(self) -> "DocumentOutline":
        """The document's headings, which are scanned only once a panel needs them."""
        from motjuste_desktop.features.proofreading.outline import DocumentOutline

        return DocumentOutline(self._context.editor, self)

    @cached_property
    def outline_panel(self) -> "OutlinePanel":
        """The outline panel, created on first use."""
        from motjuste_desktop.features.proofreading.outline_panel import OutlinePanel

        panel = OutlinePanel(self._context, self.outline)
        self._context.panels.add_panel(panel, tr("Outline"))
        panel.escape_pressed.connect(self._return_to_editor)
        panel.report_requested.connect(self.show_style_panel)
        return panel

    @cached_property
    def vocabulary_dialog(self) -> "VocabularyDialog":
        """The vocabulary dialog, created on first use."""
        from motjuste_desktop.features.proofreading.vocabulary_dialog import VocabularyDialog

        return VocabularyDialog(self._context.root_widget, self.state.vocabulary)

    def show_find_panel(self, is_replacing: bool = False) -> None:
        """Show the find panel, and focus its replacement field if `is_replacing` is true."""
        self._show_panel(self.find_panel)
        self.find_panel.focus_input(is_replacing)

    def show_style_panel(self) -> None:
        """Show the style panel, and focus its list."""
        self._show_panel(self.style_panel)
        self.style_panel.tree.setFocus()

    def show_outline_panel(self) -> None:
        """Show the outline panel, and focus its list."""
        self._show_panel(self.outline_panel)
        self.outline_panel.heading_table.setFocus()

    def _add_panel(self, panel: PanelT, title: str) -> PanelT:
        self._panels.append(panel)
        self._context.panels.add_panel(panel, title)
        panel.escape_pressed.connect(self._return_to_editor)
        return panel

    def _show_panel(self, panel: QWidget) -> None:
        self._context.events.substitutes_close_requested.emit()
        self._context.panels.show_panel(panel)

    def _return_to_editor(self) -> None:
        self._context.panels.select_default_panel()
        self._context.editor.setFocus()

    def _select_adjacent_match(self, step: int) -> None:
        if self._last_active_panel:
            self._last_active_panel.navigator.move_selection(step)
        else:
            self.show_find_panel()

    def _on_panel_changed(self) -> None:
        current_widget = self._context.panels.currentWidget()
        if panel := next((panel for panel in self._panels if panel is current_widget), None):
            self._last_active_panel = self._panel_to_restore = panel
        elif not self._context.editor.highlighted_word:
            self._panel_to_restore = None

    def _on_substitutes_toggled(self, is_open: bool) -> None:
        if not is_open and self._panel_to_restore:
            self._context.panels.setCurrentWidget(self._panel_to_restore)

    def _get_suggest_options(self, word_cursor: QTextCursor) -> dict[str, object]:
        state = self.state
        options: dict[str, object] = {"vocabulary": state.vocabulary.entries}
        if state.preferences.show_repetitions or self._panel_to_restore:
            distance = state.preferences.repetition_distance
            options["nearby"] = extract_nearby_text(
                *state.get_surrounding_text(word_cursor, MAX_CHARACTERS_PER_WORD * distance),
                distance,
            )
        return options
