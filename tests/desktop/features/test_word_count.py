"""The counts in the status bar."""

from PySide6.QtGui import QTextCursor


def test_the_counts_update_after_typing_and_selection(driver):
    count_label = driver.window.word_count_label
    driver.open_text("Un deux\ntrois\nquatre cinq")
    driver.type_text("Or ")
    driver.wait_until(lambda: count_label.text() == "6 words  ·  26 characters with spaces")
    selection = driver.editor.document().find("deux")
    selection.setPosition(selection.selectionStart())
    selection.movePosition(QTextCursor.Right, QTextCursor.KeepAnchor, len("deux\ntrois\nquatre"))
    driver.editor.setTextCursor(selection)
    driver.wait_until(
        lambda: count_label.text() == "Selection: 3 words  ·  15 characters with spaces"
    )
