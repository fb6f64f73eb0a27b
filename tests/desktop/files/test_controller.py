import codecs
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from motjuste_desktop.widgets.dialogs import StandardButton

SPECIAL_CHARACTER_TEXT = "Oui\u00a0! Non\u202f? e\u0301te\u0301 😀\u2028un\u2029deux\ufefftrois"


@pytest.fixture
def text_path(tmp_path):
    path = tmp_path / "R&D <b>[*].txt"
    path.write_bytes(b"Il dort.")
    return path


@pytest.mark.parametrize(
    ("bom", "text", "encoding"),
    [
        (b"", f"{SPECIAL_CHARACTER_TEXT}\r\nquatre\rcinq\nsix", "utf-8"),
        (codecs.BOM_UTF8, f"{SPECIAL_CHARACTER_TEXT}\r\n", "utf-8"),
        (codecs.BOM_UTF16_LE, f"{SPECIAL_CHARACTER_TEXT}\r\n", "utf-16-le"),
        (b"", "Le cœur\u00a0: l’été.\r\n", "cp1252"),
    ],
)
def test_saving_changes_only_what_was_typed(driver, text_path, bom, text, encoding):
    text_path.write_bytes(bom + text.encode(encoding))
    driver.window.files.open_file(text_path)
    driver.type_text("A")
    assert driver.window.isWindowModified()
    driver.press_key(Qt.Key_S, Qt.ControlModifier)
    assert text_path.read_bytes() == bom + f"A{text}".encode(encoding)
    assert not driver.window.isWindowModified()
    assert driver.window.windowHandle().title() == f"{text_path.name} — motjuste"


def test_copy_and_paste_keep_every_character(driver):
    QApplication.clipboard().setText(f"{SPECIAL_CHARACTER_TEXT}\rquatre\r\ncinq")
    for key in (Qt.Key_V, Qt.Key_A, Qt.Key_X, Qt.Key_V, Qt.Key_V):
        driver.press_key(key, Qt.ControlModifier)
    assert driver.text == f"{SPECIAL_CHARACTER_TEXT}\rquatre\ncinq" * 2
    QApplication.clipboard().clear()


def test_shift_enter_writes_an_ordinary_line_end(driver):
    driver.press_key(Qt.Key_Return, Qt.ShiftModifier)
    assert driver.text == "\n"


@pytest.mark.parametrize(
    ("file_bytes", "cause"), [(b"\x89PNG\0\0\1", "not text"), (None, "not exist")]
)
def test_an_unreadable_file_reports_the_cause_and_keeps_the_current_text(
    driver, tmp_path, file_bytes, cause
):
    path = tmp_path / "bad.txt"
    if file_bytes:
        path.write_bytes(file_bytes)
    driver.open_text("Il dort.")
    driver.queue_dialog_answers(StandardButton.Ok)
    driver.window.files.open_file(path)
    assert "bad.txt" in driver.dialog_messages[0] and cause in driver.dialog_messages[0]
    assert driver.text == "Il dort."


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
def test_a_full_disk_keeps_the_text_and_cancels_closing(driver):
    driver.append_text("Il dort.")
    driver.editor.current_document.path = Path("/dev/full")
    driver.queue_dialog_answers(StandardButton.Save, StandardButton.Cancel)
    assert not driver.window.close()
    assert "could not be saved" in driver.dialog_messages[1]
    assert driver.text == "Il dort." and driver.window.isWindowModified()


@pytest.mark.parametrize(
    ("answer", "expected_closed", "expected_bytes"),
    [
        (StandardButton.Save, True, b"Il dort. Enfin."),
        (StandardButton.Discard, True, b"Il dort."),
        (StandardButton.Cancel, False, b"Il dort."),
    ],
)
def test_closing_asks_about_unsaved_changes(
    driver, text_path, answer, expected_closed, expected_bytes
):
    driver.window.files.open_file(text_path)
    driver.append_text(" Enfin.")
    driver.queue_dialog_answers(answer)
    assert (driver.window.close(), text_path.read_bytes()) == (expected_closed, expected_bytes)


def test_a_new_text_is_saved_under_a_chosen_name_and_listed_as_recent(driver, tmp_path):
    driver.append_text("Été")
    driver.queue_dialog_answers(StandardButton.Save, tmp_path / "roman")
    driver.window.files.close_document()
    assert (tmp_path / "roman.txt").read_text("utf-8") == "Été" and driver.text == ""
    recent_menu = driver.window.files.recent_menu
    recent_menu.aboutToShow.emit()
    recent_menu.actions()[0].trigger()
    assert driver.text == "Été"


def test_an_unencodable_character_offers_saving_in_utf8(driver, text_path):
    text_path.write_bytes("L’été déjà".encode("cp1252"))
    driver.window.files.open_file(text_path)
    driver.append_text(" ſ")
    driver.queue_dialog_answers(StandardButton.Save)
    assert driver.window.files.save_document()
    assert text_path.read_text("utf-8") == "L’été déjà ſ"


@pytest.mark.parametrize("drops_on_editor", [True, False])
def test_a_dropped_file_opens(driver, text_path, drops_on_editor):
    mime_data = QMimeData()
    mime_data.setUrls([QUrl.fromLocalFile(text_path)])
    target = driver.editor.viewport() if drops_on_editor else driver.window
    for event_class in (QDragEnterEvent, QDropEvent):
        event = event_class(QPointF(9, 9), Qt.CopyAction, mime_data, Qt.LeftButton, Qt.NoModifier)
        QApplication.sendEvent(target, event)
    assert driver.text == ""
    driver.wait_until(lambda: driver.text == "Il dort.")


def test_only_the_first_start_shows_the_sample(open_window, shared_engine):
    texts = []
    for _ in range(2):
        driver = open_window(shared_engine)
        driver.window.files.open_initial_documents(None)
        texts.append(driver.text)
    assert "Cliquez" in texts[0] and texts[1] == ""
