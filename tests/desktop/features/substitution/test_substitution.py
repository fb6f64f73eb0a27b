from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QLabel

from motjuste import Engine, apply_edits
from motjuste.tagging.target import Reason
from motjuste_desktop.features.substitution.sense_list import get_sense_colour

SENTENCE = "Il ferme la porte de la maison."


def test_a_click_highlights_the_word_and_keeps_the_focus_in_the_editor(driver):
    driver.open_text(SENTENCE)
    suggestions = driver.click_word("ferme")
    assert (suggestions.lemma, suggestions.pos) == ("fermer", "VERB") and "clore" in driver.lemmas
    assert [selection.cursor.selectedText() for selection in driver.editor.extraSelections()] == [
        "ferme"
    ]
    assert driver.editor.hasFocus() and not driver.editor.textCursor().hasSelection()


@pytest.mark.parametrize("prefix", ["", "😀👩‍👩‍👧 <mask> ", "Titre\n\n😀\u00a0!\n"])
def test_applying_a_substitute_updates_agreement_and_undoes_in_one_step(driver, prefix):
    driver.open_text(prefix + "Elle entre dans la maison.")
    driver.click_word("maison")
    driver.click_substitute("logis")
    assert driver.text == prefix + "Elle entre dans le logis."
    assert driver.editor.highlighted_word is None and not driver.lemmas
    driver.type_text("X")
    assert driver.text.endswith("logisX.")
    for expected in ("le logis.", "la maison."):
        driver.press_key(Qt.Key_Z, Qt.ControlModifier)
        assert driver.text == prefix + "Elle entre dans " + expected
    driver.type_text("X")
    assert driver.text.endswith("la maisonX.")


@pytest.mark.parametrize("modifier", [Qt.ShiftModifier, Qt.ControlModifier])
def test_a_substitute_can_be_listed_previewed_and_applied_from_the_keyboard(driver, modifier):
    driver.open_text("Maisons à vendre.")
    driver.press_key(Qt.Key_F7, modifier)
    driver.wait_for_suggestions()
    assert driver.substitute_list.selected_row == 0
    driver.press_key(Qt.Key_Down)
    expected = apply_edits(driver.text, driver.substitute_list.substitutes[1].edits)
    assert driver.preview_text == expected
    driver.press_key(Qt.Key_Return)
    assert driver.text == expected and driver.editor.hasFocus()


def test_escape_returns_to_the_text_and_changes_nothing(driver):
    driver.open_text(SENTENCE)
    driver.click_word("maison")
    driver.press_key(Qt.Key_F7, Qt.ShiftModifier)
    assert driver.substitute_list.hasFocus()
    driver.press_key(Qt.Key_Escape)
    assert driver.editor.hasFocus() and not driver.lemmas and driver.text == SENTENCE


def test_a_keyboard_selection_of_several_words_gets_a_list(driver):
    driver.open_text("Tout à coup, il pleut.")
    for _ in "Tout à coup":
        driver.press_key(Qt.Key_Right, Qt.ShiftModifier)
    assert driver.wait_for_suggestions().word == "Tout à coup" and "soudain" in driver.lemmas


def test_a_double_click_selects_a_french_word(driver, qtbot):
    driver.open_text("Il boit de l'eau fraîche.")
    qtbot.mouseDClick(driver.editor.viewport(), Qt.LeftButton, pos=driver.get_word_centre("eau"))
    assert driver.editor.textCursor().selectedText() == "eau"


def test_a_click_past_the_end_of_the_line_closes_the_list(driver, qtbot):
    driver.open_text("Il ferme la porte")
    driver.click_word("porte")
    point_past_line = driver.get_word_centre("porte") + QPoint(200, 0)
    qtbot.mouseClick(driver.editor.viewport(), Qt.LeftButton, pos=point_past_line)
    assert driver.editor.highlighted_word is None and not driver.lemmas


def test_a_number_shows_a_reason_instead_of_a_list(driver):
    driver.open_text("Il est né en 1789 à Paris.")
    driver.click_word("1789")
    assert driver.panel.message_label.text() == Reason.NUMBER and not driver.lemmas


def test_another_reading_gives_another_list(driver, qtbot):
    driver.open_text(SENTENCE)
    driver.click_word("ferme")
    readings = driver.panel.reading_selector
    qtbot.mouseClick(
        next(button for button in readings.buttons if button.text() == "noun"), Qt.LeftButton
    )
    assert driver.wait_for_suggestions().pos == "NOUN" and "domaine" in driver.lemmas
    assert driver.editor.hasFocus()
    driver.press_key(Qt.Key_F7, Qt.ShiftModifier)
    driver.press_key(Qt.Key_Right)
    assert driver.wait_for_suggestions().pos != "NOUN"


def test_two_readings_with_one_pos_are_labelled_with_their_lemmas(driver):
    driver.open_text("Je te suis.")
    driver.click_word("suis")
    assert {"suivre, verb", "être, verb"} <= {
        button.text() for button in driver.panel.reading_selector.buttons
    }


def test_a_long_translated_badge_does_not_reach_the_row_edge(driver, monkeypatch):
    monkeypatch.setattr(
        "motjuste_desktop.features.substitution.substitute_list.tr",
        lambda _: "déjà employé par ici",
    )
    driver.open_text(SENTENCE)
    driver.substitute_list.set_substitutes(
        [replace(driver.click_word("maison").substitutes[0], repeats=True)]
    )
    driver.substitute_list.doItemsLayout()
    QApplication.processEvents()
    image = driver.substitute_list.viewport().grab().toImage()
    edge_columns = range(image.width() - 8, image.width())
    assert len({image.pixel(x, y) for x in edge_columns for y in range(10, 22)}) == 1


def test_a_custom_word_is_previewed_and_inflected(driver):
    driver.open_text("Elles fermaient la porte.")
    driver.click_word("fermaient")
    driver.press_key(Qt.Key_F7, Qt.ShiftModifier)
    driver.type_text("peindre")
    driver.wait_until(lambda: driver.preview_text == "Elles peignaient la porte.")
    driver.press_key(Qt.Key_Return)
    driver.wait_until(lambda: driver.text == "Elles peignaient la porte.")
    assert driver.editor.hasFocus()


def test_suggestions_are_dropped_if_the_text_has_changed(driver):
    driver.open_text(SENTENCE)
    driver.click_word("maison", wait=False)
    driver.type_text("x")
    # The engine replies to an encoder call only after any earlier suggestion request.
    driver.window.engine_client.submit_encoder_call(Engine.warm_up)
    driver.wait_until_idle()
    assert not driver.lemmas and driver.editor.highlighted_word is None


def test_only_the_last_click_is_answered(driver):
    driver.open_text(SENTENCE)
    driver.click_word("ferme", wait=False)
    driver.click_word("porte", wait=False)
    assert driver.click_word("maison").word == "maison"


def test_a_new_ranking_keeps_the_hovered_and_selected_rows_in_position(driver, qtbot):
    driver.open_text(SENTENCE)
    suggestions = driver.click_word("maison")
    driver.press_key(Qt.Key_F7, Qt.ShiftModifier)
    driver.press_key(Qt.Key_Down)
    point = driver.get_row_centre(4)
    qtbot.mouseMove(driver.substitute_list.viewport(), point)
    previous_lemmas, previous_geometry = driver.lemmas, driver.substitute_list.geometry()
    driver.panel.show_suggestions(replace(suggestions, substitutes=suggestions.substitutes[::-1]))
    assert driver.lemmas != previous_lemmas
    assert (driver.lemmas[1], driver.lemmas[4]) == (previous_lemmas[1], previous_lemmas[4])
    assert (
        driver.substitute_list.selected_row == 1
        and driver.substitute_list.indexAt(point).row() == 4
    )
    assert driver.substitute_list.geometry() == previous_geometry


def test_markup_in_the_text_stays_text(driver, qtbot):
    driver.open_text("Il <b>ferme</b> la porte &amp; sort.")
    driver.click_word("porte")
    qtbot.mouseMove(driver.substitute_list.viewport(), driver.get_row_centre(0))
    assert "<b>ferme</b>" in driver.preview_text
    assert {label.textFormat() for label in driver.window.findChildren(QLabel)} == {Qt.PlainText}


def test_a_sentence_of_five_thousand_words_works_and_is_previewed(driver, qtbot):
    filler = "et le chat dort " * 625
    driver.open_text(f"Il pleut {filler}dans la maison {filler}enfin.")
    driver.editor.find("maison")
    driver.press_key(Qt.Key_F7, Qt.ShiftModifier)
    driver.wait_for_suggestions()
    assert driver.substitute_list.substitutes[0].form in driver.preview_text


def test_the_hovered_word_is_prefetched(driver, qtbot, monkeypatch):
    driver.open_text("Le vieux marin contemplait la tempête.")
    engine_client, content_by_kind = driver.window.engine_client, {}
    send_request = engine_client.process.send_request

    def record_request(kind, content):
        content_by_kind[kind] = content
        return send_request(kind, content)

    monkeypatch.setattr(engine_client.process, "send_request", record_request)
    qtbot.mouseMove(driver.editor.viewport(), driver.get_word_centre("tempête"))
    driver.wait_until(lambda: "ahead" in content_by_kind)
    driver.wait_until(lambda: engine_client.find_cached_suggestions(content_by_kind["ahead"]))
    driver.click_word("tempête", wait=False)
    assert "orage" in driver.lemmas and "click" not in content_by_kind


def test_cached_suggestions_are_shown_immediately_until_models_are_reloaded(driver):
    driver.open_text(SENTENCE)
    lemmas = [substitute.lemma for substitute in driver.click_word("maison").substitutes]
    driver.click_word("porte")
    driver.click_word("maison", wait=False)
    assert [substitute.lemma for substitute in driver.panel.suggestions.substitutes] == lemmas
    driver.window.engine_state.reload_models()
    assert driver.panel.suggestions is None
    assert driver.wait_for_suggestions().word == "maison"


def test_a_method_without_its_model_reports_an_error_and_keeps_the_preliminary_list(driver):
    driver.open_text(SENTENCE)
    driver.window.preferences.engine_settings = replace(
        driver.window.engine_client.settings, method="zhou"
    )
    driver.click_word("maison", wait=False)
    driver.wait_until(lambda: "needs a model" in driver.window.banner.message_label.text())
    assert "logis" in driver.lemmas


def test_the_panel_names_the_senses_and_a_click_lists_another(driver, qtbot):
    driver.open_text("Il souffre d'une peine de cœur.")
    first_sense, *other_senses = driver.click_word("peine").senses
    sense_list = driver.panel.sense_list
    assert driver.panel.gloss_label.text() == first_sense.gloss
    assert [sense for _, sense in sense_list.senses] == other_senses
    row_centre = sense_list.visualRect(sense_list.model().index(1)).center()
    qtbot.mouseClick(sense_list.viewport(), Qt.LeftButton, pos=row_centre)
    suggestions = driver.wait_for_suggestions()
    assert driver.panel.gloss_label.text().startswith(other_senses[1].gloss)
    assert {
        suggestions.senses[substitute.sense].gloss for substitute in suggestions.substitutes
    } == {other_senses[1].gloss}
    assert first_sense.gloss in [sense.gloss for _, sense in sense_list.senses]
    assert driver.editor.hasFocus()


def test_a_click_selects_the_expression_and_a_button_narrows_it_to_the_word(driver, qtbot):
    driver.open_text("Il jeta un dernier coup d’œil.")
    driver.click_word("coup")
    assert (
        driver.editor.highlighted_word.selectedText() == "coup d’œil" and "regard" in driver.lemmas
    )
    word_button = next(
        button for button in driver.panel.reading_selector.buttons if button.text() == "coup"
    )
    qtbot.mouseClick(word_button, Qt.LeftButton)
    assert driver.wait_for_suggestions().lemma == "coup"
    assert driver.editor.highlighted_word.selectedText() == "coup"


def test_each_word_of_an_expression_gets_its_own_buttons_and_the_same_list(driver):
    driver.open_text("Il parut tout à coup en pleine lumière.")
    first_suggestions = driver.click_word("tout")
    assert [item.text() for item in driver.panel.reading_selector.buttons[:2]] == [
        "tout à coup",
        "tout",
    ]
    assert driver.click_word("coup").substitutes == first_suggestions.substitutes
    assert [item.text() for item in driver.panel.reading_selector.buttons[:2]] == [
        "tout à coup",
        "coup",
    ]
    assert not any(item.repeats for item in first_suggestions.substitutes)


def test_the_heading_names_the_best_sense_when_its_row_is_demoted(driver):
    driver.open_text("Il souffre d'une peine de cœur.")
    suggestions = driver.click_word("peine")
    best, second, *_ = suggestions.substitutes
    substitutes = replace(second, sense=1, confidence=0.1), replace(best, sense=0, repeats=True)
    driver.panel.show_message("")
    driver.panel.show_suggestions(replace(suggestions, substitutes=substitutes))
    assert driver.substitute_list.substitutes[0].sense == 1
    assert driver.panel.gloss_label.text() == suggestions.senses[0].gloss


def test_a_bar_shows_the_confidence_and_not_the_rank(driver):
    driver.open_text(SENTENCE)
    substitute = driver.click_word("maison").substitutes[0]

    def measure_bar_width(confidence):
        driver.substitute_list.set_substitutes(
            [replace(substitute, confidence=confidence, sense=0)]
        )
        driver.substitute_list.doItemsLayout()
        image = driver.substitute_list.viewport().grab().toImage()
        accent = get_sense_colour(driver.substitute_list.palette(), 0).rgb()
        return sum(image.pixel(x, 16) == accent for x in range(image.width()))

    assert 0 < 3 * measure_bar_width(0.2) < measure_bar_width(0.9)
