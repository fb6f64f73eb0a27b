"""The settings dialog."""

from PySide6.QtCore import Qt

from motjuste.engine.settings import Settings
from motjuste_desktop.preferences import Preferences


def test_settings_are_applied_to_the_engine_and_persisted(driver, qtbot, home_directory):
    driver.open_text("Il ferme la porte.")
    driver.click_word("porte")
    qtbot.mouseClick(driver.window.status_bar.device_button, Qt.LeftButton)
    dialog = driver.window.settings.dialog
    assert not dialog.parameter_boxes["beta"].isEnabled()
    dialog.period_box.setCurrentIndex(dialog.period_box.findData("early-modern"))
    dialog.method_box.setCurrentIndex(dialog.method_box.findData("espasa"))
    assert dialog.parameter_boxes["beta"].isEnabled()
    dialog.parameter_boxes["beta"].setValue(0.25)
    dialog.method_box.setCurrentIndex(dialog.method_box.findData("hybrid"))
    dialog.accept()
    assert driver.wait_for_suggestions().period == "early-modern"
    driver.window.preferences.store.sync()
    assert Preferences().engine_settings == Settings(model="none", beta=0.25)
    assert (home_directory / "data" / "editor.ini").exists()


def test_the_method_is_hidden_under_advanced_unless_it_was_changed(driver):
    dialog = driver.window.settings.dialog
    dialog.open()
    assert dialog.period_box.isVisible() and not dialog.method_box.isVisible()
    dialog.advanced_box.click()
    assert all(box.isVisible() for box in (dialog.method_box, *dialog.parameter_boxes.values()))
    dialog.reject()
    driver.window.preferences.engine_settings = Settings(model="none", method="zhou")
    dialog.open()
    assert dialog.method_box.isVisible()
    dialog.reject()
