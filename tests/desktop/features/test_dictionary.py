import re

import pytest
from PySide6.QtCore import Qt, QUrl

from motjuste.lookup.entries import LookupResult
from motjuste_desktop.features.dictionary.entry_html import get_linked_word, render_result


def wait_for_entry(driver, lemma):
    pane = driver.window.dictionary.pane
    driver.wait_until(lambda: pane.result and lemma in [e.lemma for e in pane.result.entries])
    return pane


def click_link(driver, pane, word):
    pane.browser.setTextCursor(cursor := pane.browser.document().find(word))
    cursor.setPosition(cursor.selectionStart() + 2)
    point = pane.browser.cursorRect(cursor).center()
    driver.qtbot.mouseClick(pane.browser.viewport(), Qt.LeftButton, pos=point)


@pytest.fixture
def pane(driver):
    driver.open_text("Les maisons dormaient.")
    driver.click_word("maisons")
    driver.editor.setFocus()
    driver.press_key(Qt.Key_D, Qt.ControlModifier)
    return wait_for_entry(driver, "maison")


def test_the_shortcut_shows_the_entry_of_the_word_at_the_caret(driver, pane):
    assert pane.isVisible() and pane.word_field.selectedText() == "maisons"
    assert "feminine noun" in pane.browser.toPlainText()
    assert driver.text == "Les maisons dormaient."


def test_links_can_be_followed_backwards_and_forwards(driver, pane):
    assert not pane.back_button.isEnabled()
    click_link(driver, pane, "demeure")
    wait_for_entry(driver, "demeure")
    pane.back_button.click()
    wait_for_entry(driver, "maison")
    pane.forward_button.click()
    wait_for_entry(driver, "demeure")
    assert pane.back_button.isEnabled() and not pane.forward_button.isEnabled()


def test_a_typed_word_replaces_the_forward_history(driver, pane):
    pane.navigate_to("logis")
    pane.back_button.click()
    pane.word_field.setText("eſtoit")
    driver.qtbot.keyClick(pane.word_field, Qt.Key_Return)
    assert "imperfect subjunctive" in wait_for_entry(driver, "être").browser.toPlainText()
    assert not pane.forward_button.isEnabled()


def test_the_open_pane_follows_the_clicked_word(driver, pane):
    driver.click_word("dormaient")
    assert wait_for_entry(driver, "dormir").isVisible()


def test_the_context_menu_looks_up_the_word(driver):
    driver.open_text("Il dort.")
    menu = driver.open_context_menu("dort")
    next(action for action in menu.actions() if action.text() == "Look Up “dort”").trigger()
    menu.close()
    assert wait_for_entry(driver, "dormir").isVisible()


def test_the_pane_says_what_it_waits_for(driver):
    pane = driver.window.dictionary.show_entries("")
    assert pane.browser.placeholderText().startswith("Type a word")
    pane.navigate_to("logis")
    assert pane.browser.placeholderText() == "Looking up “logis”…"
    wait_for_entry(driver, "logis").navigate_to("dormir")
    pane._loading_timer.timeout.emit()
    assert not pane.browser.toPlainText() and "dormir" in pane.browser.placeholderText()
    assert "dormir" in wait_for_entry(driver, "dormir").browser.toPlainText()


def test_the_homograph_that_fits_the_sentence_comes_first(driver, pane):
    driver.open_text("Elle eut un sourire.")
    driver.click_word("sourire")
    assert wait_for_entry(driver, "sourire").result.entries[0].pos == "NOUN"


@pytest.mark.parametrize("word", ["<img src=x>", 'a"b', "coup d'œil", "50%25?#", "//a"])
def test_markup_in_a_word_stays_text_and_survives_in_its_link(qapp, word):
    html = render_result(LookupResult(word, (), (word,)))
    assert "<img" not in html
    assert get_linked_word(QUrl(re.search('href="([^"]*)"', html)[1])) == word
