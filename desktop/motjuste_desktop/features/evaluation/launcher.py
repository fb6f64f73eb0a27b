"""Connects the evaluation window to the editor."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from motjuste.text.edits import Span
from motjuste_desktop.context import EditorContext
from motjuste_desktop.editor.text_range import TextRange
from motjuste_desktop.shell.menus import MenuRegistry
from motjuste_desktop.tasks.thread_runner import ThreadRunner
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import raise_window
from motjuste_desktop.widgets.dialogs import StandardButton, ask_question
from motjuste_desktop.widgets.lazy_window import LazyWindow

if TYPE_CHECKING:
    from motjuste_desktop.features.evaluation.window import EvaluationWindow


class EvaluationController(QObject):
    """Own the evaluation window, which is built on first use."""

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context.root_widget)
        self._context = context
        self.thread_runner = ThreadRunner(self)
        # numpy and the database library take a quarter of a second to import.
        self._lazy_window = LazyWindow(
            context.root_widget, "motjuste_desktop.features.evaluation.tasks", self._build_window
        )

    @property
    def window(self) -> "EvaluationWindow | None":
        """The evaluation window, or None before its first use."""
        return self._lazy_window.window

    def add_actions(self, menus: MenuRegistry) -> None:
        """Add the Evaluation action to the Tools menu."""
        menus.add_action(menus.tools_menu, tr("&Evaluation"), self.show_window, "Ctrl+Shift+E")

    def show_window(self) -> None:
        """Raise the evaluation window, building it first if needed."""
        self._lazy_window.call_when_ready(raise_window)

    def confirm_close(self) -> bool:
        """Return whether the editor may close, asking first if an evaluation is running."""
        if not (self.window and self.window.is_busy):
            return True
        question = tr("An evaluation is still running. Quit and lose it?")
        answer = ask_question(
            self._context.root_widget,
            question,
            StandardButton.Yes | StandardButton.No,
            StandardButton.No,
        )
        return answer == StandardButton.Yes

    def _build_window(self) -> Iterator["EvaluationWindow | None"]:
        from motjuste_desktop.features.evaluation.normalisation_page import NormalisationPage
        from motjuste_desktop.features.evaluation.semdis_page import SemdisPage
        from motjuste_desktop.features.evaluation.tagging_page import TaggingPage
        from motjuste_desktop.features.evaluation.window import EvaluationWindow

        yield None
        semdis_page = SemdisPage(self._context.preferences, self.thread_runner)
        semdis_page.items_tab.sentence_opened.connect(self._open_sentence)
        self._context.events.models_changed.connect(semdis_page.form.refresh_models)
        yield None
        yield EvaluationWindow(semdis_page, NormalisationPage(), TaggingPage())

    def _open_sentence(self, text: str, target: Span) -> None:
        context = self._context
        context.files.create_document(text)
        target_cursor = TextRange.from_document(context.editor.document()).select_span(target)
        context.editor.setTextCursor(target_cursor)
        context.events.substitutes_requested.emit(target_cursor)
        raise_window(context.root_widget)
