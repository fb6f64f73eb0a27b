"""Open the dictionary pane from the menus, and make it follow the clicked word."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QMenu

from motjuste_desktop.context import EditorContext
from motjuste_desktop.editor.text_range import TextRange
from motjuste_desktop.editor.word_selection import select_target_word
from motjuste_desktop.shell.menus import MenuRegistry
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import escape_mnemonics

if TYPE_CHECKING:
    from motjuste_desktop.features.dictionary.pane import DictionaryPane

_CONTEXT_LENGTH = 60


class DictionaryController(QObject):
    """Create the pane on first use.

    Construct it before the substitution feature: on a click, it must see which panel was current
    before the substitute list comes forward.
    """

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context.root_widget)
        self._context = context
        self.pane: DictionaryPane | None = None
        context.editor.word_selected.connect(self._follow_selected_word)
        context.editor.context_menu_opening.connect(self._add_context_action)

    def add_actions(self, menus: MenuRegistry) -> None:
        """Add the Dictionary command to the Tools menu."""
        menus.add_action(menus.tools_menu, tr("&Dictionary"), self._look_up_caret_word, "Ctrl+D")

    def show_entries(self, word: str, text_before: str = "") -> "DictionaryPane":
        """Bring the pane forward, look `word` up unless it is empty, and return the pane."""
        if self.pane is None:
            from motjuste_desktop.features.dictionary.pane import DictionaryPane

            self.pane = DictionaryPane(self._context.banner.show_error)
            self._context.panels.add_panel(self.pane, tr("Dictionary"))
        self._context.events.editor_page_requested.emit()
        self._context.panels.show_panel(self.pane)
        self.pane.navigate_to(word, text_before)
        return self.pane

    def _look_up_caret_word(self) -> None:
        word = select_target_word(self._context.editor.textCursor())
        field = self.show_entries(*(_read_word(word) if word else ("", ""))).word_field
        field.setFocus()
        field.selectAll()

    def _follow_selected_word(self, word: QTextCursor | None) -> None:
        if word and self.pane and self.pane.isVisible():
            QTimer.singleShot(0, self, partial(self.show_entries, *_read_word(word)))

    def _add_context_action(self, menu: QMenu, cursor: QTextCursor) -> None:
        if word := select_target_word(cursor):
            text, text_before = _read_word(word)
            menu.addSeparator()
            action = menu.addAction(tr("Look Up “{word}”", word=escape_mnemonics(text)))
            action.triggered.connect(lambda: self.show_entries(text, text_before))


def _read_word(word: QTextCursor) -> tuple[str, str]:
    """Return the text of the selection `word`, and the text just before it."""
    text_range = TextRange.around_selection(word)
    start = text_range.to_span(word).start
    return word.selectedText(), text_range.text[max(0, start - _CONTEXT_LENGTH) : start]
