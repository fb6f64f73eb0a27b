"""Extension points and accessibility of the main window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QLabel, QWidget

from motjuste_desktop.preferences import Preference, Preferences, PreferenceSection


def test_a_feature_adds_a_panel_and_a_preference(driver):
    class FeaturePreferences(PreferenceSection):
        my_distance = Preference("my_distance", 50)

    driver.open_text("Il ferme la porte.")
    driver.window.panels.add_panel(panel := QLabel(), "Mine")
    driver.window.panels.show_panel(panel)
    assert panel.isVisible() and not driver.panel.isVisible()
    driver.click_word("porte")
    assert driver.panel.isVisible()
    FeaturePreferences(driver.window.preferences).my_distance = 7
    assert FeaturePreferences(Preferences()).my_distance == 7


def test_every_control_has_an_accessible_name_and_the_window_fits_a_small_screen(driver):
    window = driver.window
    driver.open_text("Il ferme la porte.")
    driver.click_word("porte")
    window.appearance.font_dialog.open()
    window.settings.dialog.open()
    controls = [
        widget
        for widget in window.findChildren(QWidget)
        if widget.isVisible() and widget.focusPolicy() & Qt.TabFocus and not widget.focusProxy()
    ]
    unnamed_controls = [
        control
        for control in controls
        if not QAccessible.queryAccessibleInterface(control).text(QAccessible.Name)
    ]
    assert len(controls) > 10 and unnamed_controls == []
    for widget in (window, window.settings.dialog):
        assert widget.minimumSizeHint().width() < 1000 and widget.minimumSizeHint().height() < 640
