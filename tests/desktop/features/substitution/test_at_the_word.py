"""The inline preview, the change marks, and the choices beside the word."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from motjuste import apply_edits
from motjuste.documents import parse_document
from motjuste.text.edits import Edit
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.editor.text_range import TextRange
from support.office_documents import WORD_DOCX

SENTENCE = "La vieille maison est grise."
EDITED_SENTENCE = "Le vieux logis est gris."
CHANGED_WORDS = ["Le", "vieux", "logis", "gris"]


def list_marked_words(view):
    return [
        selection.cursor.selectedText()
        for selection in view.extraSelections()
        if selection.format.foreground() == view.palette().accent()
    ]


def get_gloss(suggestions):
    return suggestions.senses[suggestions.substitutes[0].sense].gloss.replace("'", "’")


def enter_focus_mode(driver, text):
    driver.open_text(text)
    driver.press_key(Qt.Key_F11)
    QApplication.processEvents()
    return driver.editor.word_popup


def get_popup_row_centre(popup, text):
    row = popup.model().stringList().index(text)
    return popup.visualRect(popup.model().index(row)).center()


@pytest.mark.parametrize("prefix", ["", "Titre 😀\n", "Titre\n\n"])
def test_the_preview_marks_each_changed_word_and_leaves_the_document_alone(driver, qtbot, prefix):
    driver.open_text(prefix + SENTENCE)
    driver.click_word("maison")
    content = driver.editor.document()
    revision = content.revision()
    point = driver.get_row_centre(driver.lemmas.index("logis"))
    qtbot.mousePress(driver.substitute_list.viewport(), Qt.MiddleButton, pos=point)
    qtbot.mouseRelease(driver.substitute_list.viewport(), Qt.MiddleButton, pos=point)
    assert driver.preview_text == EDITED_SENTENCE
    assert list_marked_words(driver.editor.preview) == CHANGED_WORDS
    assert driver.text == prefix + SENTENCE and content.revision() == revision
    assert not content.isUndoAvailable() and not content.isModified()
    driver.press_key(Qt.Key_Escape)
    assert not driver.preview_text


def test_the_preview_is_aligned_with_the_formatted_text_that_it_covers(driver):
    editor = driver.editor
    editor.show_document(EditorDocument(parse_document(WORD_DOCX, "a.docx")))
    word = editor.document().find("matin")
    text_range = TextRange.around_selection(word)
    editor.preview.show_edits(text_range, [Edit(*text_range.to_span(word), "matin")])
    for text in ("bruit", "narrateur"):
        preview_rect = editor.preview.cursorRect(editor.preview.document().find(text))
        expected_rect = editor.cursorRect(editor.document().find(text))
        assert preview_rect.translated(editor.preview.pos()) == expected_rect


def test_changed_words_are_marked_until_a_timeout_or_the_next_edit(driver):
    for end_marks in (
        lambda: driver.editor.decorations._change_mark_timer.start(0),
        driver.editor.undo,
    ):
        driver.open_text(SENTENCE)
        driver.click_word("maison")
        driver.click_substitute("logis")
        assert list_marked_words(driver.editor) == CHANGED_WORDS
        end_marks()
        driver.wait_until(lambda: not list_marked_words(driver.editor))


def test_the_context_menu_previews_and_applies_the_first_substitutes(driver):
    driver.open_text(SENTENCE)
    menu, suggestions = driver.open_context_menu("maison"), driver.wait_for_suggestions()
    best, action = suggestions.substitutes[0], menu.actions()[0]
    assert action.text().startswith(f"{best.form}\t{get_gloss(suggestions)[:20]}")
    menu.setActiveAction(action)
    assert driver.preview_text == apply_edits(SENTENCE, best.edits)
    driver.qtbot.keyClick(menu, Qt.Key_Return)
    assert driver.text == apply_edits(SENTENCE, best.edits) and not driver.preview_text


def test_focus_mode_lists_substitutes_beside_the_word(driver, qtbot):
    popup = enter_focus_mode(driver, SENTENCE)
    suggestions = driver.click_word("maison")
    assert popup.isVisible() and driver.editor.hasFocus() and driver.window.panels.isHidden()
    assert popup.choices[0].note == get_gloss(suggestions)
    driver.press_key(Qt.Key_F7, Qt.ShiftModifier)
    driver.press_key(Qt.Key_Up)
    expected = apply_edits(SENTENCE, suggestions.substitutes[0].edits)
    assert driver.preview_text == expected
    driver.press_key(Qt.Key_Return)
    assert driver.text == expected and driver.editor.hasFocus() and not popup.isVisible()
    driver.editor.undo()
    driver.click_word("maison")
    point = get_popup_row_centre(popup, "All the Substitutes…")
    qtbot.mouseClick(popup.viewport(), Qt.LeftButton, pos=point)
    assert driver.window.panels.isVisible() and driver.substitute_list.hasFocus()
    driver.press_key(Qt.Key_Escape)
    assert driver.window.panels.isHidden()


def test_a_click_on_a_misspelt_word_lists_its_corrections_and_typing_goes_on(driver, qtbot):
    driver.open_text("Il faut apeler le médecin.")
    popup, underlines = driver.editor.word_popup, driver.window.proofreading.underlines
    driver.wait_until(lambda: underlines.get_findings(0).unknown_spans)
    driver.click_word("médecin")
    assert not popup.isVisible()
    driver.click_word("apeler", wait=False)
    driver.wait_until(lambda: "appeler" in popup.model().stringList())
    qtbot.mouseClick(popup.viewport(), Qt.LeftButton, pos=get_popup_row_centre(popup, "appeler"))
    assert driver.text == "Il faut appeler le médecin."
    assert list_marked_words(driver.editor) == ["appeler"]
    driver.editor.undo()
    driver.wait_until(lambda: underlines.get_findings(0).unknown_spans)
    driver.click_word("apeler", wait=False)
    assert popup.isVisible()
    driver.type_text("x")
    assert "x" in driver.text and not popup.isVisible()


@pytest.mark.parametrize(
    ("keys", "row"),
    [([Qt.Key_Return], 0), ([Qt.Key_Enter], 0), ([Qt.Key_Up], 0), ([Qt.Key_Down] * 2, 1)],
)
def test_the_keyboard_previews_then_applies_a_choice_after_a_click(driver, keys, row):
    popup = enter_focus_mode(driver, SENTENCE)
    substitutes = driver.click_word("maison").substitutes
    for key in keys:
        driver.press_key(key)
    edits = next(item.edits for item in substitutes if item.form == popup.choices[row].word)
    assert (driver.text, driver.preview_text) == (SENTENCE, apply_edits(SENTENCE, edits))
    driver.press_key(Qt.Key_Return)
    assert driver.text == apply_edits(SENTENCE, edits) and driver.editor.hasFocus()


def test_enter_breaks_the_line_once_the_popup_is_closed(driver):
    enter_focus_mode(driver, SENTENCE)
    driver.click_word("maison")
    for key in (Qt.Key_Down, Qt.Key_Escape, Qt.Key_Return):
        driver.press_key(key)
    assert driver.text.replace("\n", "", 1) == SENTENCE != driver.text


@pytest.mark.parametrize("is_focus_mode", [False, True])
def test_enter_changes_nothing_while_the_substitutes_load(driver, is_focus_mode):
    enter_focus_mode(driver, SENTENCE) if is_focus_mode else driver.open_text(SENTENCE)
    driver.editor.setTextCursor(driver.editor.document().find("grise"))
    driver.window.substitution.show_caret_substitutes()
    driver.press_key(Qt.Key_Return)
    assert driver.text == SENTENCE


@pytest.mark.parametrize("is_clicked", [True, False])
def test_the_keyboard_waits_for_the_corrections_after_a_click_or_f7(driver, is_clicked):
    driver.open_text("Il faut apeler le médecin.")
    driver.wait_until(lambda: driver.window.proofreading.underlines.get_findings(0).unknown_spans)
    driver.click_word("apeler", wait=False) if is_clicked else driver.press_key(Qt.Key_F7)
    driver.wait_until(driver.editor.word_popup.isVisible)
    driver.press_key(Qt.Key_Return)
    driver.wait_until(lambda: driver.preview_text)
    driver.press_key(Qt.Key_Return)
    assert driver.text == "Il faut appeler le médecin."


def test_focus_mode_lists_the_fixes_and_then_the_substitutes(driver):
    popup = enter_focus_mode(driver, "Elle fit un geste.")
    driver.wait_until(driver.editor.extraSelections)
    best = driver.click_word("geste").substitutes[0]
    assert popup.model().stringList()[:3] == ["Weak verbs", "fit → esquissa", best.form]
    driver.press_key(Qt.Key_Down)
    assert driver.preview_text == "Elle esquissa un geste."
    driver.press_key(Qt.Key_Down)
    assert driver.preview_text == apply_edits(driver.text, best.edits)


@pytest.mark.parametrize(
    ("text", "word", "label", "expected"),
    [
        ("Elle fit un geste.", "geste", "fit → esquissa", "Elle esquissa un geste."),
        ("Il faut apeler.", "apeler", "appeler", "Il faut appeler."),
    ],
)
def test_the_context_menu_previews_fixes_and_corrections(driver, text, word, label, expected):
    driver.open_text(text)
    driver.wait_until(driver.editor.extraSelections)
    menu = driver.open_context_menu(word)
    driver.wait_until(lambda: label in [action.text() for action in menu.actions()])
    menu.setActiveAction(next(action for action in menu.actions() if action.text() == label))
    driver.wait_for_suggestions()
    assert driver.preview_text == expected
    menu.close()
    assert not driver.preview_text


def test_neither_the_popup_nor_the_menu_covers_the_sentence(driver):
    text = "La maison, " + "où nul ne venait plus depuis la guerre, " * 3 + "était grise. Fin."
    popup = enter_focus_mode(driver, text)
    driver.click_word("maison")
    editor, last_word = driver.editor, driver.editor.document().find("grise")
    bottom = editor.viewport().mapToGlobal(editor.cursorRect(last_word).bottomLeft()).y()
    assert popup.isVisible() and popup.mapToGlobal(popup.rect().topLeft()).y() > bottom
    menu = driver.open_context_menu("maison")
    assert menu.y() > bottom
    menu.close()
