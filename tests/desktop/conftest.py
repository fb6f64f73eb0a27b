"""Fixtures for a real window on a real engine process, and a driver that acts as its user."""

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QFileDialog, QListView

from motjuste.documents import create_document
from motjuste.engine.settings import Settings
from motjuste_desktop.editor.clipboard import detach_clipboard_data
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.main_window import MainWindow
from motjuste_desktop.preferences import Preferences
from motjuste_desktop.tasks.engine_client import EngineClient

NO_MODEL_SETTINGS = Settings(model="none")
TIMEOUT_MS = 120_000


class EditorDriver:
    """Operate a main window through mouse and keyboard events."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.editor, self.panel, self.substitute_list = (
            window.editor,
            window.substitution.panel,
            window.substitution.panel.substitute_list,
        )
        self.dialog_messages = []

    @property
    def text(self):
        return self.editor.current_document.text

    @property
    def preview_text(self):
        """The text of the inline preview, or "" if it is hidden."""
        return self.editor.preview.toPlainText() if self.editor.preview.isVisible() else ""

    @property
    def lemmas(self):
        """The lemmas of the listed substitutes, in display order."""
        return [substitute.lemma for substitute in self.substitute_list.substitutes]

    def wait_until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=TIMEOUT_MS)

    def wait_until_idle(self):
        self.wait_until(lambda: not self.window.engine_client.is_busy)

    def wait_for_suggestions(self):
        self.wait_until(lambda: self.panel.suggestions and self.panel.suggestions.final)
        return self.panel.suggestions

    def open_text(self, text):
        """Show `text` in a new tab, and wait until the engine has processed it."""
        self.editor.show_document(EditorDocument(create_document(text)))
        self.wait_until_idle()

    def get_word_centre(self, word):
        cursor = self.editor.document().find(word)
        cursor.setPosition(cursor.selectionStart() + len(word) // 2)
        return self.editor.cursorRect(cursor).center()

    def click_word(self, word, wait=True):
        """Click `word`. With `wait`, return its final suggestions."""
        self.qtbot.mouseClick(self.editor.viewport(), Qt.LeftButton, pos=self.get_word_centre(word))
        return self.wait_for_suggestions() if wait else None

    def open_context_menu(self, word):
        """Right-click `word`, and return the open menu."""
        point, viewport = self.get_word_centre(word), self.editor.viewport()
        event = QContextMenuEvent(QContextMenuEvent.Mouse, point, viewport.mapToGlobal(point))
        QApplication.sendEvent(viewport, event)
        return QApplication.activePopupWidget()

    def get_row_centre(self, row):
        index = self.substitute_list.model().index(row)
        self.substitute_list.scrollTo(index)
        return self.substitute_list.visualRect(index).center()

    def click_substitute(self, lemma):
        point = self.get_row_centre(self.lemmas.index(lemma))
        self.qtbot.mouseClick(self.substitute_list.viewport(), Qt.LeftButton, pos=point)

    def press_key(self, key, modifiers=Qt.NoModifier):
        self.qtbot.keyClick(self.window.focusWidget(), key, modifiers)

    def type_text(self, text):
        for character in text:
            self.press_key(character)

    def append_text(self, text):
        self.editor.moveCursor(QTextCursor.End)
        self.editor.insertPlainText(text)

    def queue_dialog_answers(self, *answers):
        """Answer the next modal dialogs: a button for a question, a path for a file dialog."""

        def answer_dialog():
            dialog = QApplication.activeModalWidget()
            if dialog is None:
                return self.queue_dialog_answers(*answers)
            if answers[1:]:
                self.queue_dialog_answers(*answers[1:])
            if isinstance(dialog, QFileDialog):
                # Once the directory is listed, a selected file would override the typed name.
                dialog.findChild(QListView, "listView").clearSelection()
                dialog.focusWidget().setText(str(answers[0]))
                dialog.accept()
            else:
                self.dialog_messages.append(dialog.text())
                dialog.button(answers[0]).click()

        QTimer.singleShot(10, self.window, answer_dialog)


@pytest.fixture(scope="session", autouse=True)
def detach_clipboard_at_exit():
    """Do as the editor does when it quits, or text cut by a test would abort the interpreter."""
    yield
    if QApplication.instance():
        detach_clipboard_data()


@pytest.fixture(scope="session")
def shared_engine(qapp, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MOTJUSTE_HOME", str(tmp_path_factory.mktemp("engine")))
        engine = EngineClient(NO_MODEL_SETTINGS)
    yield engine
    engine.stop()


@pytest.fixture
def open_window(qtbot, home_directory):
    drivers = []

    def create_driver(engine):
        preferences = Preferences()
        preferences.engine_settings = engine.settings
        window = MainWindow(preferences, engine)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        drivers.append(EditorDriver(qtbot, window))
        return drivers[-1]

    yield create_driver
    for driver in drivers:
        driver.wait_until_idle()
        driver.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.DeferredDelete)


@pytest.fixture
def driver(open_window, shared_engine):
    shared_engine.apply_settings(NO_MODEL_SETTINGS)
    return open_window(shared_engine)
