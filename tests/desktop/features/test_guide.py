"""The writer's guide."""

import pytest
from PySide6.QtCore import QLocale, Qt, QUrl

from motjuste_desktop import translation


@pytest.mark.parametrize(
    ("locale", "expected"), [("fr_FR", "Trouver le mot juste"), ("en_US", "Find a better word")]
)
def test_f1_opens_the_guide_in_the_interface_language(driver, qapp, locale, expected):
    translation.install_translators(qapp, QLocale(locale))
    driver.press_key(Qt.Key_F1)
    translation.install_translators(qapp, QLocale("en_US"))
    browser = driver.window.guide.window.browser
    assert browser.isVisible() and expected in browser.toPlainText()
    browser.anchorClicked.emit(QUrl("editor.md#nothing-lost"))
    assert browser.toPlainText().startswith("The editor") and browser.verticalScrollBar().value()
    browser.backward()
    assert expected in browser.toPlainText()
