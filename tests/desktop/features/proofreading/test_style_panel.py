from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QApplication

from motjuste.documents import convert_for_path, create_document, parse_document
from motjuste.proofreading.findings import StyleRule
from motjuste_desktop.editor.document import EditorDocument

SAMPLE_PATH = Path(__file__).parents[3] / "core/documents/office/samples/roman.docx"
BOOK_TEXT = (
    "Chapitre 1\n😀 Je fais un geste.\nChapitre 2\nIl voit le\nle chat. Il fit une erreur.\n"
)


def get_style_underlines(driver):
    return [
        selection.cursor.selectedText()
        for selection in driver.editor.extraSelections()
        if selection.format.underlineStyle() == QTextCharFormat.UnderlineStyle.DashUnderline
    ]


def list_row_labels(panel, rule):
    item = panel.tree.item_by_rule[rule]
    item.setExpanded(True)
    return [item.child(index).text(0) for index in range(item.childCount())]


def open_style_panel(driver, text):
    driver.open_text(text)
    driver.window.proofreading.show_style_panel()
    return driver.window.proofreading.style_panel


def select_first_row(driver, panel, rule):
    driver.wait_until(lambda: list_row_labels(panel, rule))
    panel.tree.setCurrentItem(panel.tree.item_by_rule[rule].child(0))
    driver.wait_until(lambda: panel.navigator.selected_index is not None)


def test_a_fix_from_the_panel_is_one_undo_step(driver):
    panel = open_style_panel(driver, BOOK_TEXT)
    select_first_row(driver, panel, StyleRule.WEAK_VERB)
    assert panel.fix_buttons[0].text() == "Je fais → J’esquisse"
    panel.fix_buttons[0].click()
    assert driver.text == BOOK_TEXT.replace("Je fais", "J’esquisse")
    assert panel.fix_buttons[0].isHidden()
    driver.editor.undo()
    assert driver.text == BOOK_TEXT


def test_a_finding_without_a_fix_leads_to_substitutes(driver):
    panel = open_style_panel(driver, "Il haussa les épaules et sortit. Anne haussa les épaules.")
    select_first_row(driver, panel, StyleRule.PHRASE)
    panel.substitutes_button.click()
    assert driver.wait_for_suggestions().substitutes


def test_the_context_menu_fixes_a_finding_that_starts_on_the_previous_line(driver):
    driver.open_text(BOOK_TEXT)
    driver.wait_until(lambda: get_style_underlines(driver))
    point, viewport = driver.get_word_centre("le chat"), driver.editor.viewport()
    point = driver.editor.cursorRect(
        QTextCursor(driver.editor.cursorForPosition(point).block())
    ).center()
    QApplication.sendEvent(
        viewport, QContextMenuEvent(QContextMenuEvent.Mouse, point, viewport.mapToGlobal(point))
    )
    menu = QApplication.activePopupWidget()
    next(action for action in menu.actions() if action.text() == "le le → le").trigger()
    menu.close()
    assert driver.text == BOOK_TEXT.replace("le\nle", "le")


@pytest.mark.parametrize(
    ("text", "word", "rule_label", "expected_text"),
    [
        ("😀 Elle monta en haut.", "monta", "Pleonasms", "😀 Elle monta."),
        ("Je fais un geste.", "geste", "Weak verbs", "J’esquisse un geste."),
    ],
)
def test_a_click_on_a_finding_previews_and_applies_its_fix(
    driver, text, word, rule_label, expected_text
):
    driver.open_text(text)
    driver.wait_until(lambda: get_style_underlines(driver))
    driver.click_word(word, wait=False)
    popup = driver.editor.word_popup
    assert popup.isVisible() and popup.choices[0].note == rule_label
    popup.setCurrentIndex(popup.model().index(1))
    assert (driver.text, driver.preview_text) == (text, expected_text)
    popup.clicked.emit(popup.currentIndex())
    assert driver.text == expected_text
    driver.editor.undo()
    assert driver.text == text


def test_the_context_menu_of_a_repetition_starts_with_substitutes(driver):
    driver.open_text("Une auberge, puis une autre auberge.")
    driver.wait_until(lambda: driver.window.proofreading.underlines.get_findings(0)[0])
    point, viewport = driver.get_word_centre("auberge"), driver.editor.viewport()
    QApplication.sendEvent(
        viewport, QContextMenuEvent(QContextMenuEvent.Mouse, point, viewport.mapToGlobal(point))
    )
    menu = QApplication.activePopupWidget()
    labels = [action.text() for action in menu.actions()]
    menu.close()
    assert labels.index("Let “auberge” Be Repeated") > 0


def test_a_rebuilt_outline_does_not_move_the_caret(driver):
    driver.open_text(BOOK_TEXT)
    driver.window.proofreading.show_outline_panel()
    table = driver.window.proofreading.outline_panel.heading_table
    driver.wait_until(lambda: table.topLevelItemCount() == 2)
    table.setCurrentItem(table.topLevelItem(1))
    driver.editor.moveCursor(QTextCursor.MoveOperation.End)
    driver.editor.insertPlainText("Chapitre 3\nFin.")
    driver.wait_until(lambda: table.topLevelItemCount() == 3)
    assert driver.editor.textCursor().atEnd()
    table.setCurrentItem(table.topLevelItem(2))
    driver.open_text("Sans titre.")
    assert table.topLevelItemCount() == 0


def test_a_disabled_rule_leaves_the_report_and_the_underlines(driver):
    panel = open_style_panel(driver, "Il fit une erreur, ce ce soir.")
    driver.wait_until(lambda: len(get_style_underlines(driver)) == 2)
    driver.wait_until(lambda: list_row_labels(panel, StyleRule.WEAK_VERB))
    panel.tree.item_by_rule[StyleRule.WEAK_VERB].setCheckState(0, Qt.CheckState.Unchecked)
    driver.wait_until(lambda: get_style_underlines(driver) == ["ce ce"])
    driver.wait_until(lambda: not list_row_labels(panel, StyleRule.WEAK_VERB))
    assert driver.window.proofreading.state.preferences.disabled_rules == ["weak-verb"]


def test_the_outline_moves_the_caret_and_limits_the_report_across_edits(driver):
    proofreading = driver.window.proofreading
    driver.open_text(BOOK_TEXT)
    proofreading.show_outline_panel()
    table = proofreading.outline_panel.heading_table
    driver.wait_until(lambda: table.topLevelItemCount() == 2)
    QTextCursor(driver.editor.document()).insertText("Prologue\nRien.\n")
    table.setCurrentItem(table.topLevelItem(1))
    assert driver.editor.textCursor().block().text() == "Chapitre 2"
    proofreading.outline_panel.report_button.click()
    panel = proofreading.style_panel
    driver.wait_until(lambda: list_row_labels(panel, StyleRule.WEAK_VERB) == ["faire + erreur"])
    assert (panel.chapter_box.count(), panel.chapter_box.currentText()) == (4, "Chapitre 2")


@pytest.mark.parametrize("has_styles", [True, False])
def test_the_outline_of_a_word_processor_file_prefers_heading_styles(driver, tmp_path, has_styles):
    if has_styles:
        data = SAMPLE_PATH.read_bytes()
    else:
        source = create_document(BOOK_TEXT)
        data = convert_for_path(tmp_path / "a.docx", source, BOOK_TEXT).encode(BOOK_TEXT)
    document = parse_document(data, "a.docx")
    expected = [
        document.text[span.start : span.end]
        for span in document.get_styled_spans()
        if span.heading_level
    ]
    assert bool(expected) == has_styles
    driver.editor.show_document(EditorDocument(document))
    outline = driver.window.proofreading.outline
    driver.wait_until(lambda: outline.is_current)
    assert [heading.title for heading in outline.headings] == (
        expected or ["Chapitre 1", "Chapitre 2"]
    )


def test_a_repeated_pronoun_has_a_fix_instead_of_substitutes(driver):
    panel = open_style_panel(driver, "Elle erre. Elle rit. Elle dort. Elle court.")
    select_first_row(driver, panel, StyleRule.OPENING)
    panel.navigator.move_selection(1)
    driver.wait_until(lambda: not panel.fix_buttons[0].isHidden())
    assert not panel.substitutes_button.isEnabled()
    panel.fix_buttons[0].click()
    assert driver.text == "Elle erre et rit. Elle dort. Elle court."
