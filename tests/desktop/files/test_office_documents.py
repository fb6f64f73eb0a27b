"""DOCX, ODT and Markdown in the editor."""

import shutil
import subprocess
import weakref

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFont, QTextCursor
from PySide6.QtWidgets import QApplication

from motjuste.documents import BOUNDARY, LINE_BREAK, open_document
from motjuste_desktop.editor.counts import count_text
from motjuste_desktop.editor.text_formats import is_heading
from motjuste_desktop.editor.text_range import TextRange
from motjuste_desktop.widgets.dialogs import StandardButton
from support.office_documents import (
    OFFICE_FILES,
    build_with_notes,
    get_element_texts,
    read_body_with_calls,
)

CTRL = Qt.ControlModifier


@pytest.fixture(params=["roman.docx", "roman.odt"])
def office_path(request, driver, tmp_path):
    path = tmp_path / request.param
    path.write_bytes(OFFICE_FILES[request.param])
    driver.window.files.open_file(path)
    return path


def get_word_format(driver, word):
    return driver.editor.document().find(word).charFormat()


def start_tracking(driver, author):
    def enter_author():
        dialog = QApplication.activeModalWidget()
        dialog.setTextValue(author)
        dialog.accept()

    QTimer.singleShot(0, enter_author)
    driver.window.tracked_changes.toggle_action.trigger()


def move_caret_after(driver, word):
    caret = driver.editor.document().find(word)
    caret.clearSelection()
    driver.editor.setTextCursor(caret)


def test_headings_and_italics_are_displayed_and_an_unedited_file_is_saved_unchanged(
    driver, office_path
):
    assert get_word_format(driver, "Bagages").fontWeight() == QFont.Bold
    assert (
        get_word_format(driver, "maison").fontItalic()
        and not get_word_format(driver, "matin").fontItalic()
    )
    assert driver.text == open_document(office_path).text
    assert (
        driver.window.files.save_document()
        and office_path.read_bytes() == OFFICE_FILES[office_path.name]
    )


def test_a_substitute_keeps_the_italics_of_its_word(driver, office_path):
    driver.wait_until_idle()  # for the document's period, which decides the list
    driver.click_word("maison")
    driver.click_substitute("logis")
    assert get_word_format(driver, "logis").fontItalic()
    assert driver.window.files.save_document()
    saved_document = open_document(office_path)
    assert [
        saved_document.text[style.start : style.end]
        for style in saved_document.get_styled_spans()
        if style.italic
    ] == ["logis"]


def test_new_split_and_joined_paragraphs_survive_two_saves(driver, office_path):
    move_caret_after(driver, "Bagages")
    driver.press_key(Qt.Key_Return)
    driver.type_text("Voici")
    assert not is_heading(get_word_format(driver, "Voici"))
    move_caret_after(driver, "Le matin,")
    driver.press_key(Qt.Key_Return)
    assert driver.window.files.save_document()
    move_caret_after(driver, "pluie")
    driver.press_key(Qt.Key_Delete)
    driver.press_key(Qt.Key_Return, Qt.ShiftModifier)
    assert driver.window.files.save_document()
    assert open_document(office_path).text == driver.text
    for expected_text in ("Bagages\nVoici\n", "matin,\n elle", f"pluie{LINE_BREAK}vent"):
        assert expected_text in driver.text


@pytest.mark.parametrize("keys", [(Qt.Key_Backspace,), (Qt.Key_X, CTRL), ("a",), (Qt.Key_Return,)])
def test_a_cell_boundary_cannot_be_removed(driver, office_path, keys):
    driver.type_text("Oh ")
    text, selection = driver.text, driver.editor.document().find("Lundi")
    selection.movePosition(QTextCursor.Right, QTextCursor.KeepAnchor, 4)
    driver.editor.setTextCursor(selection)
    driver.press_key(*keys)
    assert driver.text == text and "cells" in driver.window.banner.message_label.text()
    QApplication.clipboard().clear()


def test_copied_cells_are_pasted_as_paragraphs(driver, office_path):
    QApplication.clipboard().setText(f"un{BOUNDARY}deux")
    driver.press_key(Qt.Key_V, CTRL)
    assert driver.text.startswith("un\ndeux")


KEYS = [("a",), (" ",), (Qt.Key_Return,), (Qt.Key_Backspace,), (Qt.Key_Delete,)]
KEYS += [(Qt.Key_Z, CTRL), (Qt.Key_Z, CTRL | Qt.ShiftModifier), (Qt.Key_Backspace, CTRL)]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.tuples(st.integers(160, 215), st.sampled_from([0, 0, 2]), st.sampled_from(KEYS)))
)
def test_any_typing_in_cells_keeps_boundaries_block_texts_and_counts_consistent(
    driver, office_path, steps
):
    document = driver.editor.current_document
    original_text = document.source.text
    for position, length, keys in steps:
        caret = QTextCursor(document.content)
        caret.setPosition(min(position, len(driver.text)))
        caret.movePosition(QTextCursor.Left, QTextCursor.KeepAnchor, length)
        driver.editor.setTextCursor(caret)
        driver.press_key(*keys)
        driver.editor.boundary_guard.revert_invalid_edits()
        assert driver.text == TextRange.from_document(document.content).text
        assert driver.text.count(BOUNDARY) == original_text.count(BOUNDARY)
    assert document.count_cache.count_next_batch(document.block_texts)
    assert document.count_cache.sum_counts() == count_text(driver.text)
    while document.content.isUndoAvailable():
        driver.editor.undo()
    assert driver.text == original_text


def test_tracking_applies_to_later_edits_and_persists_after_reopening(driver, office_path):

    files = driver.window.files
    move_caret_after(driver, "matin")
    driver.editor.insertPlainText(" clair")
    files.save_document()
    start_tracking(driver, "Zoé <&>")
    move_caret_after(driver, "bruit")
    driver.editor.insertPlainText(" aucun")
    files.save_document()
    file_bytes = office_path.read_bytes()
    if office_path.suffix == ".docx":
        inserted_text = "".join(get_element_texts(file_bytes, "ins"))
        assert "aucun" in inserted_text and "clair" not in inserted_text
    else:
        assert get_element_texts(file_bytes, "creator").count("Zoé <&>") == 1
    files.close_document()
    assert not driver.window.tracked_changes.toggle_action.isEnabled()
    files.open_file(office_path)
    assert "Zoé" in driver.window.tracked_changes.status_button.text()
    assert driver.window.tracked_changes.toggle_action.isChecked()


def get_struck_texts(driver):
    selections = driver.editor.extraSelections()
    return [
        selection.cursor.selectedText()
        for selection in selections
        if selection.format.fontStrikeOut()
    ]


@pytest.mark.parametrize("name", ["a.docx", "a.odt"])
def test_a_note_is_deleted_with_its_paragraph_and_undo_restores_both(driver, tmp_path, name):
    file_bytes = build_with_notes(name, "Un.\nPassage à retirer.[A]\nFin.[B]")
    (path := tmp_path / name).write_bytes(file_bytes)
    files = driver.window.files
    files.open_file(path)
    driver.editor.setTextCursor(driver.editor.document().find("Passage à retirer."))
    driver.press_key(Qt.Key_Delete)
    driver.wait_until(lambda: get_struck_texts(driver) == ["Note A"])
    assert files.save_document() and open_document(path).text == f"Un.\n\nFin.{BOUNDARY}Note B"
    driver.editor.undo()
    driver.wait_until(lambda: not get_struck_texts(driver))
    assert files.save_document() and path.read_bytes() == file_bytes


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_a_deleted_note_is_neither_printed_nor_saved_as_plain_text(driver, tmp_path):
    (path := tmp_path / "a.docx").write_bytes(build_with_notes("a.docx", "Un.[A] Fin.[B]"))
    driver.window.files.open_file(path)
    driver.editor.setTextCursor(driver.editor.document().find("Un. "))
    driver.press_key(Qt.Key_Delete)
    driver.window.printing.write_pdf(tmp_path / "a.pdf")
    printed_text = subprocess.check_output(
        ["pdftotext", "-raw", tmp_path / "a.pdf", "-"], text=True
    )
    assert "Note B" in printed_text and "Note A" not in printed_text
    driver.queue_dialog_answers(tmp_path / "a.txt")
    assert driver.window.files.save_document_as()
    driver.append_text(" bis")
    assert driver.window.files.save_document()
    assert (tmp_path / "a.txt").read_text("utf-8") == "Fin.\nNote B bis"


def test_tracking_can_start_after_a_note_was_deleted_and_saved(driver, tmp_path):
    (path := tmp_path / "a.docx").write_bytes(build_with_notes("a.docx", "Un.[A] Fin.[B]"))
    driver.window.files.open_file(path)
    driver.editor.setTextCursor(driver.editor.document().find("Un. "))
    driver.press_key(Qt.Key_Delete)
    assert driver.window.files.save_document()
    start_tracking(driver, "Zoé")
    driver.append_text(" bis")
    assert driver.window.files.save_document()
    assert open_document(path).text == f"Fin.{BOUNDARY}Note B bis"
    assert get_element_texts(path.read_bytes(), "ins") == [" bis"]


@pytest.mark.parametrize("name", ["a.docx", "a.odt"])
def test_a_note_follows_a_cut_and_paste_then_a_tracked_one(driver, tmp_path, name):
    body = "Oui.[A] Tout le monde dort.\nFin de la nuit.[B]"
    (path := tmp_path / name).write_bytes(build_with_notes(name, body))
    driver.window.files.open_file(path)
    for next_word in ("Fin", "Tout"):
        driver.editor.setTextCursor(driver.editor.document().find("Oui. "))
        driver.press_key(Qt.Key_X, CTRL)
        driver.editor.setTextCursor(driver.editor.document().find(next_word))
        driver.press_key(Qt.Key_Left)
        driver.press_key(Qt.Key_V, CTRL)
        assert driver.window.files.save_document()
        assert open_document(path).text == driver.text
        assert f"Oui.[A] {next_word}" in read_body_with_calls(path.read_bytes())
        if next_word == "Fin":
            start_tracking(driver, "Zoé")


def test_a_new_text_can_be_saved_as_docx(driver, tmp_path):
    driver.append_text("Un\nDeux")
    driver.queue_dialog_answers(tmp_path / "neuf.docx")
    assert driver.window.files.save_document()
    assert open_document(tmp_path / "neuf.docx").text == "Un\nDeux"


def test_a_legacy_doc_file_reports_how_to_convert_it(driver, tmp_path):
    (tmp_path / "vieux.doc").write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
    driver.queue_dialog_answers(StandardButton.Ok)
    driver.window.files.open_file(tmp_path / "vieux.doc")
    assert "save it as .docx" in driver.dialog_messages[0]


def test_markdown_code_gets_no_substitute(driver, tmp_path):
    (tmp_path / "notes.md").write_text("😀 Titre\n\nIl ferme la `porte` de la *maison*.", "utf-8")
    driver.window.files.open_file(tmp_path / "notes.md")
    driver.click_word("porte", wait=False)
    driver.wait_until(lambda: "code" in driver.panel.message_label.text())
    assert not driver.lemmas
    driver.click_word("maison")
    driver.click_substitute("demeure")
    assert driver.text.endswith("la `porte` de la *demeure*.")


def test_closing_a_document_frees_its_source(driver, office_path):
    source_reference = weakref.ref(driver.editor.current_document.source)
    driver.type_text("a")
    driver.window.files.save_document()
    driver.window.files.close_document()
    driver.qtbot.waitUntil(lambda: source_reference() is None)


def test_a_sentence_never_crosses_a_paragraph_end(driver, office_path):
    move_caret_after(driver, "maison")
    driver.editor.insertPlainText(
        "\nUn long chapitre qui ne finit pas par un point\nLe sentier monte\n"
    )
    suggestions = driver.click_word("sentier")
    assert suggestions.sentence == (0, len("Le sentier monte"))
