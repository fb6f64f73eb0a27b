from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialogButtonBox, QInputDialog

from motjuste_desktop.widgets.dialogs import prompt_for_text


def test_an_empty_line_of_text_cannot_be_confirmed(driver):
    enabled_states = []

    def answer_dialog():
        dialog = driver.window.findChild(QInputDialog)
        ok_button = dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.Ok)
        for text in ("", " ", "Anne"):
            dialog.setTextValue(text)
            enabled_states.append(ok_button.isEnabled())
        ok_button.click()

    QTimer.singleShot(0, answer_dialog)
    assert prompt_for_text(driver.window, "Under what name?", "") == "Anne"
    assert enabled_states == [False, False, True]
