"""Zoom and focus mode."""

from PySide6.QtCore import Qt

CTRL = Qt.ControlModifier


def test_zoom_is_persisted_and_does_not_modify_the_document(driver, open_window, shared_engine):
    driver.open_text("Il dort.")
    driver.press_key(Qt.Key_Equal, CTRL)
    assert driver.editor.document().defaultFont().pixelSize() == 20
    assert not driver.window.isWindowModified()
    assert open_window(shared_engine).editor.font().pixelSize() == 20


def test_focus_mode_hides_everything_but_the_editor_until_escape(driver):
    window = driver.window
    driver.open_text("Il ferme la porte.")
    driver.press_key(Qt.Key_F11)
    driver.click_word("porte", wait=False)
    assert not (
        window.panels.isVisible() or window.status_bar.isVisible() or window.tabs.isVisible()
    )
    driver.press_key(Qt.Key_F7, Qt.ShiftModifier)
    assert driver.wait_for_suggestions().word == "porte" and not window.panels.isVisible()
    driver.press_key(Qt.Key_Escape)
    assert window.isFullScreen() and not window.panels.isVisible()
    driver.press_key(Qt.Key_Escape)
    assert window.panels.isVisible() and not window.isFullScreen()
