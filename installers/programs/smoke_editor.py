"""Smoke test scenarios that drive the real window with simulated mouse and keyboard events."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from motjuste.encoders.catalogue import PREFERRED_MODELS
from motjuste.substitution.results import Suggestions
from motjuste_desktop.application import show_main_window
from motjuste_desktop.features.about import AboutDialog
from smoke_probes import is_qt_imported

_TIMEOUT_SECONDS = 180


class SmokeTestDriver:
    """Open a file in the editor and simulate user input, recording any errors."""

    def __init__(self, file_name: str) -> None:
        self.window = show_main_window(QApplication([]), Path(file_name))
        self._errors: list[object] = []
        self.window.engine_state.error_reported.connect(self._record_notice)
        self.window.models.model_store.download_failed.connect(self._errors.append)
        self.window.engine_client.restarted.connect(
            lambda: self._errors.append("The engine crashed.")
        )
        self.wait_until("the window", self.window.isActiveWindow)

    def _record_notice(self, notice: object) -> None:
        # A virtual Mac's GPU has no memory, so the fallback to the CPU is expected.
        if "now runs on the CPU" not in str(notice):
            self._errors.append(notice)

    def wait_until(self, description: str, condition: Callable[[], object]) -> None:
        """Process events until `condition` is true; fail on a recorded error or a timeout."""
        deadline, loop = time.monotonic() + _TIMEOUT_SECONDS, QEventLoop()
        while not condition():
            if self._errors or time.monotonic() > deadline:
                self.save_screenshot("failure")
                raise AssertionError(
                    f"Failed while waiting for {description}.", *map(str, self._errors)
                )
            QTimer.singleShot(20, loop.quit)
            loop.exec()

    def save_screenshot(self, name: str) -> None:
        """Save a screenshot of the active window as `name`.png."""
        (QApplication.activeWindow() or self.window).grab().save(f"{name}.png")

    def click_word(self, word: str) -> Suggestions:
        """Click `word` in the text and return its final suggestions."""
        view, panel = self.window.editor, self.window.substitution.panel
        cursor = view.document().find(word)
        cursor.setPosition(cursor.selectionStart() + len(word) // 2)
        point = view.cursorRect(cursor).center()
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
        self.wait_until("substitutes", lambda: panel.suggestions and panel.suggestions.final)
        assert panel.suggestions and panel.suggestions.substitutes, panel.message_label.text()
        return panel.suggestions

    def apply_first_substitute(self) -> None:
        """Click the first substitute, then save the document."""
        rows, view = self.window.substitution.panel.substitute_list, self.window.editor
        point = rows.visualRect(rows.model().index(0, 0)).center()
        QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=point)
        self.wait_until("the substitute in the text", view.document().isModified)
        QTest.keyClick(view, Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
        self.wait_until("the save", lambda: not view.document().isModified())


def run_substitution_scenario() -> SmokeTestDriver:
    """Apply a substitute, then check that the engine has no Qt and that About has licences."""
    driver = SmokeTestDriver("récit.txt")
    assert driver.click_word("maison").model == "none"
    driver.save_screenshot("substitute")
    driver.apply_first_substitute()
    results: list[object] = []
    driver.window.engine_client.submit_call(is_qt_imported).add_callbacks(
        results.append, results.append
    )
    driver.wait_until("the engine", lambda: results)
    assert results == [False], f"The engine's process has loaded Qt: {results}"
    about = AboutDialog(driver.window)
    about.open()
    (qt_item,) = about.licence_list.findItems("PySide6", Qt.MatchFlag.MatchStartsWith)
    about.licence_list.setCurrentItem(qt_item)
    assert "LESSER GENERAL PUBLIC LICENSE" in about.licence_view.toPlainText()
    about.grab().save("about.png")
    about.close()
    return driver


def run_normalisation_scenario() -> SmokeTestDriver:
    """Normalise a TEI file and save the edition."""
    driver = SmokeTestDriver("lettre.xml")
    reviewing, edition_path = driver.window.review, Path("édition.xml").absolute()
    QTest.keyClick(driver.window.editor, Qt.Key.Key_F8)
    driver.wait_until("the review", lambda: reviewing.is_page_visible and reviewing.review)
    driver.save_screenshot("normalise")
    assert reviewing.review
    # The native file dialog ignores simulated key events.
    reviewing.edition_saver.write_edition(
        reviewing.review, driver.window.editor.current_document, edition_path, "tei"
    )
    driver.wait_until("the edition", edition_path.exists)
    return driver


def run_download_scenario() -> SmokeTestDriver:
    """Download a model, then apply a substitute that it ranked."""
    driver, model_name = SmokeTestDriver("récit.txt"), PREFERRED_MODELS["modern"][-1]
    models, state = driver.window.models, driver.window.engine_state
    models.show_dialog()
    QTest.mouseClick(models.dialog.model_cards[model_name].add_button, Qt.MouseButton.LeftButton)
    driver.wait_until(
        "the model", lambda: state.active_model and state.active_model.model == model_name
    )
    models.dialog.close()
    driver.window.activateWindow()
    driver.wait_until("the window", driver.window.isActiveWindow)
    assert driver.click_word("chemin").model == model_name
    driver.save_screenshot("download")
    driver.apply_first_substitute()
    return driver


def run_editor_scenario(scenario: str) -> None:
    """Run the scenario named `scenario`, then close the window."""
    driver = {
        "substitute": run_substitution_scenario,
        "normalise": run_normalisation_scenario,
        "download": run_download_scenario,
    }[scenario]()
    QTimer.singleShot(0, driver.window.close)
    QApplication.exec()
