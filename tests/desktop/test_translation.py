import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from lxml import etree
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QAbstractButton, QDialogButtonBox, QLabel, QMenu

from motjuste.documents import open_document, write_atomically
from motjuste.errors import MotjusteError
from motjuste_desktop import translation
from motjuste_desktop.widgets.pages import PageTabs
from motjuste_resources import RESOURCE_DIRECTORY

RECIPE_PATH = Path(__file__).parents[2] / "resources" / "recipes" / "translations.py"
BAD_TYPOGRAPHY_PATTERN = re.compile(r"['“”]|\.\.\.|« | [»:;?!%]|\w[»;?!]")
MNEMONIC_PATTERN = re.compile(r"&(\w)")


@pytest.fixture
def french_locale(qapp):
    translation.install_translators(qapp, QLocale("fr_CA"))
    yield
    translation.install_translators(qapp, QLocale("en_US"))


def test_every_string_is_translated_and_compiled():
    result = subprocess.run(
        [sys.executable, RECIPE_PATH, "--check"], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr


def test_menus_reasons_and_qt_dialogs_are_translated(french_locale, driver):
    driver.open_text("Il est né en 1789.")
    driver.click_word("1789")
    assert driver.panel.message_label.text() == "C’est un nombre."
    assert driver.window.menus.file_menu.title() == "&Fichier"
    button_box = QDialogButtonBox(QDialogButtonBox.Cancel)
    assert "Annuler" in button_box.buttons()[0].text().replace("&", "")


def test_an_error_of_core_is_translated_and_its_values_are_not(french_locale):
    with pytest.raises(MotjusteError) as error_info:
        open_document("{Open}.txt")
    assert translation.translate_error(error_info.value).startswith("{Open}.txt n’existe pas")


def test_an_unsupported_language_falls_back_to_english(qapp):
    translation.install_translators(qapp, QLocale("ja_JP"))
    assert translation.tr("&File") == "&File"


def test_french_keeps_its_typography_and_the_mnemonics_of_english():
    for message in etree.parse(RESOURCE_DIRECTORY / "translations" / "motjuste_fr.ts").iter(
        "message"
    ):
        source, text = message.findtext("source"), message.findtext("translation")
        # This message quotes a file's syntax.
        assert not BAD_TYPOGRAPHY_PATTERN.search(text.replace("métairie 3; domaine 1.5;", "")), text
        assert len(MNEMONIC_PATTERN.findall(text)) == len(MNEMONIC_PATTERN.findall(source)), text
        # Not every French keyboard has a key for É.
        assert "".join(MNEMONIC_PATTERN.findall(text)).isascii(), text


def find_mnemonic_conflicts(texts):
    mnemonic_by_text = {
        text: match[1].lower() for text in texts if (match := MNEMONIC_PATTERN.search(text))
    }
    return [
        text
        for text, mnemonic in mnemonic_by_text.items()
        if [*mnemonic_by_text.values()].count(mnemonic) > 1
    ]


def find_menu_conflicts(window):
    for menu in (window.menuBar(), *window.findChildren(QMenu)):
        yield from find_mnemonic_conflicts(
            action.text() for action in menu.actions() if action.isVisible()
        )


def find_widget_conflicts(window):
    controls = *window.findChildren(QAbstractButton), *window.findChildren(QLabel)
    return find_mnemonic_conflicts(
        control.text() for control in controls if control.isVisibleTo(window)
    )


@pytest.mark.parametrize("language", ["en", "fr"])
def test_mnemonics_are_unique_within_each_menu_and_window(french_locale, qapp, request, language):
    translation.install_translators(qapp, QLocale(language))
    driver = request.getfixturevalue("driver")
    window = driver.window
    driver.open_text("Il eſtoit vne fois vn Roy qui auoit trois filles.")
    conflicts = [*find_menu_conflicts(window)]
    window.annotation.show_names()
    window.evaluation.show_window()
    driver.wait_until(lambda: window.annotation.window and window.evaluation.window)
    for tool_window in (window.annotation.window, window.evaluation.window):
        pages = tool_window.findChild(PageTabs) or tool_window
        for index in range(pages.count()):
            pages.setCurrentIndex(index)
            conflicts += find_widget_conflicts(tool_window)
    for dialog in (window.settings.dialog, window.review.corrections_dialog):
        conflicts += find_widget_conflicts(dialog)
    window.review.start_review()
    driver.wait_until(lambda: window.review.is_page_visible and window.review.review)
    assert [*conflicts, *find_menu_conflicts(window)] == []


def test_morphology_and_the_default_correction_set_are_named_in_french(french_locale, driver):
    driver.open_text("Les maisons sont fermées.")
    driver.click_word("maisons")
    analysis_label = driver.window.annotation.word_analysis.label
    driver.wait_until(analysis_label.text)
    assert analysis_label.text() == "maison · nom commun, féminin, pluriel"
    driver.window.review.show_corrections()
    set_box = driver.window.review.corrections_dialog.set_combo
    driver.wait_until(set_box.count)
    assert (set_box.currentText(), set_box.currentData()) == ("par défaut", "default")


def test_an_os_error_message_is_translated(french_locale, tmp_path):
    with pytest.raises(MotjusteError) as error_info:
        write_atomically(tmp_path / "nulle part" / "a.txt", b"")
    assert "introuvable" in translation.translate_error(error_info.value)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux reads LANGUAGE")
def test_numbers_follow_the_interface_language():
    script = (
        "from PySide6.QtCore import QCoreApplication, QLocale\n"
        "from motjuste_desktop.translation import install_translators\n"
        "print(ascii(install_translators(QCoreApplication(), QLocale()).toString(103494)))"
    )
    environment = os.environ | {"LANGUAGE": "fr", "LC_ALL": "en_US.UTF-8"}
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert output.strip() == ascii("103\u202f494")
