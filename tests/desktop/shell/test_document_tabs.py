from PySide6.QtCore import QPoint, Qt

from motjuste_desktop.widgets.dialogs import StandardButton

LONG_TEXT = "\n".join(f"Phrase {n}. " + "Il ferme la porte. " * 12 for n in range(300))


def test_each_tab_keeps_its_caret_scroll_and_undo(driver):
    editor, files = driver.editor, driver.window.files
    files.create_document(LONG_TEXT)
    editor.find("Phrase 200.")
    driver.type_text("Ici")
    editor.verticalScrollBar().setValue(editor.verticalScrollBar().value() - 62)

    def get_view_state():
        return editor.textCursor().position(), editor.cursorForPosition(QPoint()).position()

    expected_state = get_view_state()
    files.create_document("Autre")
    driver.press_key(Qt.Key_Tab, Qt.ControlModifier)
    assert get_view_state() == expected_state
    while editor.document().isUndoAvailable():
        editor.undo()
    assert [document.text for document in driver.window.tabs.documents] == [LONG_TEXT, "Autre"]


def test_each_tab_keeps_its_period(driver):
    driver.open_text(
        "Il eſtoit vne fois vn Roy qui auoit vne fille, & ne ſçauoit que faire d’icelle."
    )
    driver.open_text("Il était une fois un roi qui avait une fille.")
    driver.window.tabs.setCurrentIndex(1)
    assert driver.window.engine_state.period == "early-modern"


def test_opening_an_open_file_selects_its_tab(driver, tmp_path):
    path = tmp_path / "roman.txt"
    path.write_text("Il dort.")
    driver.window.files.open_file(path)
    driver.append_text(" Enfin.")
    driver.window.files.create_document()
    driver.window.files.open_file(tmp_path / ".." / tmp_path.name / "roman.txt")
    assert (driver.text, driver.window.tabs.count()) == ("Il dort. Enfin.", 2)


def test_quitting_asks_about_every_unsaved_tab(driver):
    for text in ("un", "deux"):
        driver.window.files.create_document()
        driver.type_text(text)
    driver.queue_dialog_answers(StandardButton.Discard, StandardButton.Cancel)
    assert not driver.window.close()
    assert [document.text for document in driver.window.tabs.documents] == ["un", "deux"]


def test_closing_a_moved_tab_shows_its_neighbour(driver):
    for text in ("un", "deux", "trois"):
        driver.window.files.create_document(text)
    driver.window.tabs.moveTab(2, 0)
    driver.press_key(Qt.Key_W, Qt.ControlModifier)
    assert (driver.text, driver.window.tabs.count()) == ("un", 2)
