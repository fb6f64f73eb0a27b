import os
import signal
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QApplication

from motjuste.documents import parse_document
from motjuste.storage.corrections import CorrectionStore
from motjuste.storage.vocabulary import stored_entries
from motjuste.storage.vocabulary_entries import VocabularyEntry, VocabularyKind
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.tasks.analysis_client import get_analysis_client

WAVE_UNDERLINE = QTextCharFormat.UnderlineStyle.WaveUnderline
REPETITIVE_TEXT = "😀 Il dort à l’auberge.\nL’hôtel est plein, mais les auberges sont vides."


def get_underlined_words(writer, is_misspelling=False):
    return [
        selection.cursor.selectedText()
        for selection in writer.editor.extraSelections()
        if selection.format.underlineStyle().value
        and (selection.format.underlineStyle() == WAVE_UNDERLINE) == is_misspelling
    ]


def trigger_context_menu_action(writer, widget, point, label_prefix):
    """Open the context menu at `point`, and trigger the action with `label_prefix`."""
    event = QContextMenuEvent(QContextMenuEvent.Mouse, point, widget.mapToGlobal(point))
    QApplication.sendEvent(widget.viewport(), event)
    menu = QApplication.activePopupWidget()

    def find_action():
        return next(
            (a for a in menu.actions() if a.text().replace("&", "").startswith(label_prefix)), None
        )

    writer.wait_until(find_action)
    action = find_action()
    menu.hide()
    action.trigger()
    menu.close()


def wait_for_stored_entries(writer):
    writer.wait_until(
        lambda: not writer.window.proofreading.state.vocabulary.thread_runner.pending_count
    )
    return stored_entries()


def start_search(writer, search_text, replacement="", by_lemma=False):
    writer.window.proofreading.show_find_panel()
    panel = writer.window.proofreading.find_panel
    panel.by_lemma_checkbox.setChecked(by_lemma)
    panel.search_field.setText(search_text)
    panel.replacement_field.setText(replacement)
    writer.wait_until(lambda: panel.navigator.matches is not None)
    return panel


def show_document(writer, name, data):
    writer.editor.show_document(EditorDocument(parse_document(data, name)))
    writer.wait_until_idle()


def test_underlines_update_with_the_text_preferences_and_vocabulary(driver):
    preferences = driver.window.proofreading.state.preferences
    driver.open_text(REPETITIVE_TEXT)
    driver.wait_until(lambda: get_underlined_words(driver) == ["auberge", "auberges"])
    driver.append_text(" Un hôtel !")
    driver.wait_until(lambda: len(get_underlined_words(driver)) == 4)
    preferences.repetition_distance = 5
    driver.wait_until(lambda: not get_underlined_words(driver))
    preferences.repetition_distance = 50
    driver.wait_until(lambda: get_underlined_words(driver))
    trigger_context_menu_action(driver, driver.editor, driver.get_word_centre("auberges"), "Let")
    driver.wait_until(lambda: get_underlined_words(driver) == ["hôtel", "hôtel"])
    preferences.show_repetitions = False
    driver.wait_until(lambda: not get_underlined_words(driver))
    assert wait_for_stored_entries(driver) == [
        VocabularyEntry(VocabularyKind.REPEATABLE, "auberge")
    ]


def test_underlines_recover_after_the_analysis_process_is_killed(driver):
    driver.open_text("Un chat.")
    driver.wait_until(lambda: get_analysis_client().process)
    os.kill(get_analysis_client().process.pid, signal.SIGTERM)
    driver.append_text(" Deux chats.")
    driver.wait_until(lambda: get_underlined_words(driver) == ["chat", "chats"])


def test_the_panel_navigates_occurrences_and_ranks_repeating_substitutes_last(driver):
    driver.open_text(REPETITIVE_TEXT)
    driver.window.proofreading.show_style_panel()
    panel = driver.window.proofreading.style_panel
    rule_item = panel.tree.item_by_rule["word"]
    rule_item.setExpanded(True)
    driver.wait_until(rule_item.childCount)
    row = rule_item.child(0)
    assert [row.text(0), row.text(1)] == ["auberge", "2"]
    panel.tree.setCurrentItem(row)
    driver.wait_until(lambda: panel.summary_label.text() == "1 of 2")
    panel.next_button.click()
    assert driver.editor.textCursor().selectedText() == "auberges"
    panel.next_button.click()
    assert driver.editor.textCursor().selectedText() == "auberge"
    panel.substitutes_button.click()
    driver.wait_for_suggestions()
    assert (driver.lemmas[-1], driver.substitute_list.substitutes[-1].repeats) == ("hôtel", True)
    driver.click_substitute("taverne")
    assert driver.text.startswith("😀 Il dort à la taverne.")
    assert driver.window.panels.currentWidget() is panel
    driver.wait_until(lambda: not rule_item.childCount())


def test_substitutes_of_a_repeated_word_are_reachable_by_keyboard(driver):
    driver.open_text(REPETITIVE_TEXT)
    driver.press_key(Qt.Key_F6)
    panel = driver.window.proofreading.style_panel
    driver.wait_until(lambda: panel.tree.hasFocus() and panel.tree.topLevelItem(0).text(1))
    driver.press_key(Qt.Key_Right)
    driver.press_key(Qt.Key_Down)
    driver.wait_until(lambda: panel.summary_label.text() == "1 of 2")
    driver.press_key(Qt.Key_Return)
    driver.wait_for_suggestions()
    assert driver.text == REPETITIVE_TEXT


def test_a_misspelling_is_corrected_or_added_to_the_dictionary(driver):
    driver.open_text("😀 Il veut l’apeler, ce zorglub. Les zorglub rient.")
    driver.wait_until(
        lambda: get_underlined_words(driver, True) == ["apeler", "zorglub", "zorglub"]
    )
    for word in ("apeler", "zorglub"):
        driver.press_key(Qt.Key_F7)
        driver.wait_until(lambda word=word: driver.editor.textCursor().selectedText() == word)
    trigger_context_menu_action(driver, driver.editor, driver.get_word_centre("apeler"), "appeler")
    assert "l’appeler," in driver.text
    trigger_context_menu_action(
        driver, driver.editor, driver.get_word_centre("zorglub"), "Add to My Dictionary"
    )
    driver.wait_until(lambda: not get_underlined_words(driver, True))
    assert wait_for_stored_entries(driver) == [VocabularyEntry(VocabularyKind.SPELT, "zorglub")]
    driver.window.banner.action_button.click()
    driver.wait_until(lambda: len(get_underlined_words(driver, True)) == 2)
    assert wait_for_stored_entries(driver) == []


def test_a_word_is_not_misspelt_while_it_is_being_typed(driver):
    driver.open_text("")
    driver.type_text("un chat, un chat, un apel, un bonjou")
    driver.wait_until(lambda: get_underlined_words(driver, True))
    assert get_underlined_words(driver, True) == ["apel"]
    driver.press_key(Qt.Key_Home)
    driver.wait_until(lambda: get_underlined_words(driver, True) == ["apel", "bonjou"])


def test_vocabulary_entries_apply_immediately_and_can_be_undone(driver, open_window):
    def wait_for_substitutes(condition):
        driver.wait_until(lambda: driver.lemmas and condition())

    driver.open_text("Il dort dans les auberges.")
    driver.click_word("auberges")
    first, second, third = driver.lemmas[:3]
    trigger_context_menu_action(driver, driver.substitute_list, driver.get_row_centre(0), "Hide")
    wait_for_substitutes(lambda: first not in driver.lemmas)
    trigger_context_menu_action(
        driver,
        driver.substitute_list,
        driver.get_row_centre(driver.lemmas.index(third)),
        "Add to Fav",
    )
    wait_for_substitutes(lambda: driver.lemmas[0] == third)
    driver.panel.custom_word_field.setText("Caboulinou")
    driver.panel.keep_button.click()
    wait_for_substitutes(lambda: driver.substitute_list.substitutes[1].form == "caboulinous")
    assert [entry.kind for entry in wait_for_stored_entries(driver)] == [
        VocabularyKind.HIDDEN,
        VocabularyKind.FAVOURITE,
        VocabularyKind.ADDED,
    ]

    dialog = driver.window.proofreading.vocabulary_dialog
    dialog.open()
    dialog.entry_table.selectAll()
    dialog.remove_button.click()
    wait_for_substitutes(lambda: driver.lemmas[:2] == [first, second])
    dialog.undo_button.click()
    dialog.accept()
    saved_entries = wait_for_stored_entries(driver)
    second_editor = open_window(driver.window.engine_client)
    second_editor.wait_until(
        lambda: second_editor.window.proofreading.state.vocabulary.entries == saved_entries
    )
    assert [entry.word for entry in saved_entries] == [first, third, "caboulinou"]


def test_text_is_replaced_one_match_at_a_time(driver):
    driver.open_text("😀 La mer. Mer amère.\nUne mer.")
    panel = start_search(driver, "mer", "outre-mer")
    assert panel.summary_label.text() == "1 of 3"
    panel.replace_button.click()
    driver.wait_until(lambda: panel.summary_label.text() == "2 of 3")
    panel.replace_button.click()
    assert driver.text == "😀 La outre-mer. Outre-mer amère.\nUne mer."


def test_a_match_is_selected_and_replaced_across_a_newline(driver):
    driver.open_text("😀 Vers la\nmer, la mer.")
    panel = start_search(driver, "la mer", "le large")
    assert panel.summary_label.text() == "1 of 2"
    driver.wait_until(lambda: len(driver.editor.extraSelections()) >= 3)
    panel.replace_button.click()
    assert driver.text == "😀 Vers le\nlarge, la mer."


def test_the_next_unknown_word_takes_the_focus_from_find(driver):
    driver.open_text("Un zorglub.")
    start_search(driver, "un")
    driver.press_key(Qt.Key_F7)
    driver.wait_until(lambda: driver.editor.textCursor().selectedText() == "zorglub")
    assert driver.window.focusWidget() is driver.editor


def test_underlines_in_period_text_update_with_the_corrections(driver):
    # Restart the shared analysis process, so that it uses this test's data directory.
    get_analysis_client().stop()
    driver.window.preferences.period = "early-modern"
    driver.open_text("Il auoit vn xqzwkt & vn qqzk.")
    driver.wait_until(lambda: get_underlined_words(driver, True) == ["xqzwkt", "qqzk"])
    with CorrectionStore() as correction_sets:
        correction_sets.update_spellings({"xqzwkt": "cheval"})
    driver.window.events.corrections_changed.emit()
    driver.wait_until(lambda: get_underlined_words(driver, True) == ["qqzk"])


def test_any_number_of_replacements_is_one_undo_step(driver):
    text = "😀 la mer, la mer\n" * 160
    driver.open_text(text)
    start_search(driver, "mer", "𝔪er!").replace_all_button.click()
    assert driver.text == text.replace("mer", "𝔪er!")
    assert "320" in driver.window.banner.message_label.text()
    driver.editor.undo()
    assert driver.text == text


def test_a_lemma_is_replaced_after_a_preview_and_never_in_code(driver):
    text = "Il porte la clé de la porte.\n\nLes `portes`. Ces portes sont vieilles. Une porte."
    show_document(driver, "a.md", text.encode())
    start_search(driver, "porte", "portail", by_lemma=True).replace_all_button.click()
    dialog = QApplication.activeModalWidget()
    driver.wait_until(dialog.confirm_button.isEnabled)
    rows = [
        dialog.occurrence_table.topLevelItem(row)
        for row in range(dialog.occurrence_table.topLevelItemCount())
    ]
    assert [row.text(2) for row in rows] == ["read as porter, verb", "", "", ""]
    assert rows[2].text(1) == "Ces portails sont vieux."
    assert driver.text == text
    rows[3].setCheckState(0, Qt.Unchecked)
    dialog.confirm_button.click()
    assert driver.text == (
        "Il porte la clé du portail.\n\nLes `portes`. Ces portails sont vieux. Une porte."
    )
    driver.editor.undo()
    assert driver.text == text


def test_one_occurrence_of_a_lemma_is_inflected_without_a_preview(driver):
    driver.open_text("Je regarde. Ils regardaient.")
    start_search(driver, "regarder", "observer", by_lemma=True).replace_button.click()
    driver.wait_until(lambda: driver.editor.textCursor().selectedText() == "regardaient")
    assert driver.text == "J’observe. Ils regardaient."


def test_typography_applies_while_typing_and_undo_restores_the_typed_character(driver):
    driver.open_text("")
    driver.type_text('"Quoi?" A 8:30: l\'')
    assert driver.text == "«\u00a0Quoi\u202f?\u00a0» A 8:30\u00a0: l’"
    driver.editor.undo()
    driver.type_text("eau:")
    driver.press_key(Qt.Key_Return)
    driver.window.proofreading.state.preferences.typeset_as_typed = False
    driver.type_text('!"')
    assert driver.text.endswith("l'eau\u00a0:\n!\"")


@pytest.mark.parametrize(("encoding", "space"), [("utf-8", "\u202f"), ("cp1252", "\u00a0")])
def test_an_opened_text_is_typeset_only_on_demand(driver, encoding, space):
    text = "L'été! `l'a!`\n\nDéjà l'hiver est là!"
    show_document(driver, "a.md", text.encode(encoding))
    assert driver.text == text
    driver.editor.moveCursor(QTextCursor.EndOfBlock, QTextCursor.KeepAnchor)
    driver.window.proofreading.typography.apply_typography()
    driver.wait_until(lambda: driver.text != text)
    assert driver.text == f"L’été{space}! `l'a!`\n\nDéjà l'hiver est là!"
    driver.window.banner.action_button.click()
    assert driver.text == text


def test_proofreading_imports_no_heavy_library():
    script = (
        "import sys, pkgutil, motjuste_desktop.features.proofreading as package;"
        "modules = pkgutil.iter_modules(package.__path__, package.__name__ + '.');"
        "[__import__(module.name) for module in modules];"
        "assert not {'numpy', 'sqlite_utils'} & set(sys.modules);"
        "from motjuste import Engine; Engine().repetitions('Un chat.');"
        "print({'torch', 'spacy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
