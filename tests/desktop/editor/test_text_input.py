"""Keyboard and input method events."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

CTRL = Qt.ControlModifier


def test_an_input_method_changes_the_text_only_when_it_commits(driver):
    typed_texts = []
    driver.editor.text_typed.connect(typed_texts.append)
    driver.type_text("f")
    QApplication.sendEvent(driver.editor, QInputMethodEvent("^", []))
    assert driver.text == "f"
    commit_event = QInputMethodEvent()
    commit_event.setCommitString("ê")
    QApplication.sendEvent(driver.editor, commit_event)
    driver.press_key(Qt.Key_Z, CTRL)
    driver.press_key(Qt.Key_Z, CTRL | Qt.ShiftModifier)
    driver.press_key(Qt.Key_Return)
    driver.press_key(Qt.Key_Backspace)
    assert (driver.text, typed_texts) == ("fê", ["f", "ê", "\n"])


def test_a_dead_key_gives_no_position_past_the_end(driver, qtlog):
    editor = driver.editor
    driver.type_text("la f")
    QApplication.sendEvent(editor, QInputMethodEvent("^", []))
    assert editor.cursorForPosition(editor.viewport().rect().bottomRight()).position() == 4
    assert editor.cursorForPosition(editor.viewport().rect().topLeft()).position() == 0
    editor.decorations.schedule_refresh()
    driver.qtbot.wait(20)
    assert not [record for record in qtlog.records if "setPosition" in record.message]
