"""The dictionary pane: a search field, back and forward buttons, and the entries."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer, QUrl
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QLineEdit, QPushButton, QTextBrowser, QWidget

from motjuste.errors import MotjusteError
from motjuste.lookup.entries import LookupResult
from motjuste_desktop.features.dictionary.entry_html import get_linked_word, render_result
from motjuste_desktop.features.dictionary.tasks import look_up_word, preload_resources
from motjuste_desktop.tasks.analysis_client import get_analysis_client
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, create_label
from motjuste_desktop.widgets.layouts import create_column, create_row
from motjuste_desktop.widgets.theme import create_serif_font

_FONT_PIXEL_SIZE = 15
_HISTORY_BUTTON_WIDTH = 34
# An entry that arrives sooner replaces the previous one without a flash of the loading message.
_LOADING_MESSAGE_DELAY_MS = 150


class DictionaryPane(QWidget):
    """Show the entries of one word. `result` is what is displayed."""

    def __init__(self, report_error: Callable[[MotjusteError], object]) -> None:
        super().__init__()
        self._report_error = report_error
        self._latest_lookup = LatestTask(self)
        # Each word, with the text before it.
        self._history: list[tuple[str, str]] = []
        self._history_index = -1
        self.result: LookupResult | None = None
        self.word_field = QLineEdit(placeholderText=tr("A word, in any form"))
        self.word_field.setAccessibleName(tr("Word to look up"))
        self.word_field.returnPressed.connect(lambda: self.navigate_to(self.word_field.text()))
        self.back_button = self._create_history_button("‹", tr("Back"), -1, "Alt+Left")
        self.forward_button = self._create_history_button("›", tr("Forward"), 1, "Alt+Right")
        self.browser = QTextBrowser(openLinks=False)
        self.browser.setAccessibleName(tr("Dictionary"))
        self.browser.setFrameShape(QFrame.Shape.NoFrame)
        self.browser.document().setDefaultFont(create_serif_font(_FONT_PIXEL_SIZE))
        self.browser.anchorClicked.connect(self._follow_link)
        self.browser.setPlaceholderText(tr("Type a word, or click one in the text."))
        self._loading_timer = QTimer(self, singleShot=True, interval=_LOADING_MESSAGE_DELAY_MS)
        self._loading_timer.timeout.connect(self._show_loading_message)
        self._is_preloaded = False
        credit = tr("The senses are model-written; no lexicographer has reviewed them.")
        layout = create_column(
            create_row(self.back_button, self.forward_button, self.word_field, spacing=4),
            self.browser,
            create_label(credit, "muted", wrap=True),
            stretch=self.browser,
        )
        layout.setContentsMargins(14, 14, 14, 10)
        self.setLayout(layout)

    def navigate_to(self, word: str, text_before: str = "") -> None:
        """Look `word` up, and make it the last entry of the history.

        `text_before` precedes it in the document, and decides which homograph comes first.
        """
        if not (word := word.strip()):
            return
        history = self._history[: self._history_index + 1]
        if history and history[-1][0] == word:
            history.pop()
        self._history = [*history, (word, text_before)]
        self._show_history_entry(len(self._history) - 1)

    def changeEvent(self, event: QEvent) -> None:
        """Render the entries again in the colours of a new theme."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.result:
            self._show_result(self.result)

    def _create_history_button(self, symbol: str, name: str, step: int, key: str) -> QPushButton:
        button = create_button(symbol, lambda: self._show_history_entry(self._history_index + step))
        button.setAccessibleName(name)
        button.setToolTip(name)
        button.setFixedWidth(_HISTORY_BUTTON_WIDTH)
        button.setEnabled(False)
        shortcut = QShortcut(QKeySequence(key), self)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shortcut.activated.connect(button.click)
        return button

    def _follow_link(self, url: QUrl) -> None:
        self.navigate_to(get_linked_word(url))

    def _show_history_entry(self, index: int) -> None:
        self._history_index, (word, text_before) = index, self._history[index]
        self.back_button.setEnabled(index > 0)
        self.forward_button.setEnabled(index < len(self._history) - 1)
        self.word_field.setText(word)
        if self.result:
            self._loading_timer.start()
        else:
            self._show_loading_message()
        task = get_analysis_client().submit_function(partial(look_up_word, word, text_before))
        self._latest_lookup.track_task(task).add_callbacks(self._handle_result, self._handle_error)

    def _show_loading_message(self) -> None:
        self._show_message(tr("Looking up “{word}”…", word=self._history[self._history_index][0]))

    def _show_message(self, message: str) -> None:
        self.result = None
        self.browser.clear()
        self.browser.setPlaceholderText(message)

    def _handle_error(self, error: MotjusteError) -> None:
        self._loading_timer.stop()
        self._show_message(tr("Type a word, or click one in the text."))
        self._report_error(error)

    def _handle_result(self, result: LookupResult) -> None:
        self._loading_timer.stop()
        if not self._is_preloaded:
            self._is_preloaded = True
            get_analysis_client().submit_function(preload_resources, whole_text=True)
        self._show_result(result)

    def _show_result(self, result: LookupResult) -> None:
        self.result = result
        self.browser.setHtml(render_result(result))
