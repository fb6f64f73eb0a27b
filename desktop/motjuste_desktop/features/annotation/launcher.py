"""Connects annotation to the editor. The annotation window is imported on first use."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QMenu

from motjuste_desktop.context import EditorContext
from motjuste_desktop.editor.text_range import get_selected_text
from motjuste_desktop.editor.word_selection import select_target_word
from motjuste_desktop.features.annotation.word_analysis import (
    WordAnalysisPresenter,
    get_whole_text_range,
)
from motjuste_desktop.shell.menus import MenuRegistry
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.dialogs import StandardButton, ask_question
from motjuste_desktop.widgets.lazy_window import LazyWindow

if TYPE_CHECKING:
    from motjuste_desktop.features.annotation.window import AnnotationWindow


class AnnotationController(QObject):
    """Own the annotation menu, the clicked word's analysis and the annotation window."""

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context.root_widget)
        self.word_analysis = WordAnalysisPresenter(context)
        self._context = context
        self._lazy_window = LazyWindow(
            context.root_widget, "motjuste_desktop.features.annotation.window", self._build_window
        )
        context.editor.context_menu_opening.connect(self._extend_context_menu)

    @property
    def window(self) -> "AnnotationWindow | None":
        """The annotation window, or None before its first use."""
        return self._lazy_window.window

    def add_actions(self, menus: MenuRegistry) -> None:
        """Add the Annotation menu to `menus`."""
        menu, editor = menus.insert_menu(tr("&Annotation")), self._context.editor
        menus.add_action(
            menu, tr("&Lemmas and Tags"), lambda: self.show_tokens(editor.highlighted_word), "F9"
        )
        menus.add_action(
            menu, tr("&Concordance"), lambda: self.show_concordance(editor.textCursor()), "Shift+F9"
        )
        menus.add_action(menu, tr("Index of &Names"), self.show_names)
        menus.add_action(menu, tr("&Frequencies"), self.show_frequencies)

    def confirm_close(self) -> bool:
        """Return whether the editor may close, asking first if an export or import is running."""
        if not (self.window and self.window.session.is_importing_or_exporting):
            return True
        question = tr("The annotation is still being exported or imported. Quit anyway?")
        answer = ask_question(
            self._context.root_widget,
            question,
            StandardButton.Yes | StandardButton.No,
            StandardButton.No,
        )
        return answer == StandardButton.Yes

    def show_tokens(self, word: QTextCursor | None = None) -> None:
        """Show the tokens page, with the token of `word` selected if it is given."""
        if word:
            offset = get_whole_text_range(self._context.editor).to_offset(word.selectionStart())
            self._lazy_window.call_when_ready(lambda window: window.show_token_at(offset))
        else:
            self._lazy_window.call_when_ready(lambda window: window.show_page(window.tokens_page))

    def show_concordance(self, cursor: QTextCursor) -> None:
        """Show the concordance page, and search for the word at `cursor` if there is one."""
        word = select_target_word(cursor) if self._context.pages.is_editor_current else None
        query = " ".join(get_selected_text(word).split()) if word else ""

        def show_page(window: "AnnotationWindow") -> None:
            window.show_page(window.concordance_page)
            if query:
                window.concordance_page.search_for(query)

        self._lazy_window.call_when_ready(show_page)

    def show_names(self) -> None:
        """Show the index of names."""
        self._lazy_window.call_when_ready(lambda window: window.show_page(window.names_page))

    def show_frequencies(self) -> None:
        """Show the frequencies page."""
        self._lazy_window.call_when_ready(lambda window: window.show_page(window.frequencies_page))

    def _extend_context_menu(self, menu: QMenu, cursor: QTextCursor) -> None:
        if word := select_target_word(cursor):
            menu.addSeparator()
            menu.addAction(tr("Concordance of This Word"), partial(self.show_concordance, word))
            menu.addAction(tr("Correct Its Lemma or Tag"), partial(self.show_tokens, word))

    def _build_window(self) -> Iterator["AnnotationWindow"]:
        from motjuste_desktop.features.annotation.window import AnnotationWindow

        window = AnnotationWindow(self._context)
        window.session.changed.connect(self.word_analysis.request_analysis)
        yield window
