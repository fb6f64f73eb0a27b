"""Capture the documentation's screenshots from the real editor, with the installed model.

python resources/recipes/screenshots.py docs/images [SEMDIS_DIRECTORY]
"""

import os
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

# The engine's process imports this module again, and must not load Qt.
if TYPE_CHECKING:
    from PySide6.QtGui import QImage
    from PySide6.QtWidgets import QWidget

    from motjuste_desktop.main_window import MainWindow

PAMPHLET_PATH = Path(__file__).resolve().with_name("screenshots_libelle.xml")
DRAFT_TEXT = """Chapitre 1
Jeanne avançait lentement sur le sentier. Son pas lent agaçait le guide, qui haussa les épaules.
Il y avait du vent sur la crête. Il y avait des corbeaux dans les pins. Il y avait une auberge, enfin.
L’aubergiste fit un sourire, prit la lanterne et monta en haut. Il parlait doucement, gravement, de de la neige à venir.
Jeanne haussa les épaules et posa la lanterne près du lit.
"""  # noqa: E501
COLOUR_GROUP_MASK = 0xF8F8F8
ScreenshotCallback = Callable[["QWidget", str], object]


def wait_until(condition: Callable[[], object]) -> None:
    """Process Qt events until `condition` returns a true value, then let the window repaint."""
    from PySide6.QtTest import QTest

    while not condition():
        QTest.qWait(20)
    QTest.qWait(100)


def reduce_colours(image: "QImage") -> "QImage":
    """Return `image` with a palette of 256 colours, which makes its file a third as large."""
    from PySide6.QtGui import QImage

    image = image.convertToFormat(QImage.Format.Format_RGB32)
    # The commonest colour of each group of near ones, so that rare hues are kept too.
    colour_by_group: dict[int, int] = {}
    for colour, _ in Counter(memoryview(image.constBits()).cast("I")).most_common():
        colour_by_group.setdefault(colour & COLOUR_GROUP_MASK, colour)
    return image.convertToFormat(QImage.Format.Format_Indexed8, [*colour_by_group.values()][:256])


def capture_substitution(
    window: "MainWindow", save_screenshot: ScreenshotCallback, word: str, name: str
) -> None:
    """Capture the substitutes of `word` as `name`, with the first one previewed in the text."""
    panel = window.substitution.panel
    window.substitution.show_substitutes(window.editor.document().find(word))
    wait_until(lambda: panel.suggestions and panel.suggestions.final)
    wait_until(window.annotation.word_analysis.label.text)
    panel.substitute_list.setFocus()
    panel.substitute_list.select_first()
    wait_until(window.editor.preview.isVisible)
    save_screenshot(window, name)
    window.substitution.close_list()


def capture_style(window: "MainWindow", save_screenshot: ScreenshotCallback) -> None:
    """Capture the style panel, with the fixes of a weak verb."""
    from motjuste.proofreading.findings import StyleRule

    (draft_path := Path(os.environ["MOTJUSTE_HOME"], "brouillon.txt")).write_text(
        DRAFT_TEXT, encoding="utf-8"
    )
    window.preferences.theme = "light"
    window.files.open_file(draft_path)
    wait_until(lambda: window.editor.toPlainText().startswith("Chapitre"))
    window.proofreading.show_style_panel()
    panel = window.proofreading.style_panel
    rule_item = panel.tree.item_by_rule[StyleRule.WEAK_VERB]
    wait_until(lambda: rule_item.text(1))
    rule_item.setExpanded(True)
    finding_item = rule_item.child(0)
    assert finding_item
    panel.tree.setCurrentItem(finding_item)
    wait_until(panel.fix_buttons[0].isVisible)
    save_screenshot(window, "style")


def capture_review(window: "MainWindow", save_screenshot: ScreenshotCallback) -> None:
    """Capture the review of a normalised pamphlet."""
    (pamphlet_path := Path(os.environ["MOTJUSTE_HOME"], "libelle.xml")).write_bytes(
        PAMPHLET_PATH.read_bytes()
    )
    window.preferences.theme = "light"
    window.files.open_file(pamphlet_path)
    window.review.start_review()
    wait_until(lambda: window.review.review and not window.engine_client.is_busy)
    assert window.review.review
    window.review.page.select_word(window.review.review.find_next_occurrence("auecque"))
    save_screenshot(window, "review")
    window.review.return_to_editor()


def capture_annotation(window: "MainWindow", save_screenshot: ScreenshotCallback) -> None:
    """Capture the tokens, concordance and names pages."""
    window.annotation.show_tokens()
    wait_until(
        lambda: window.annotation.window and window.annotation.window.tokens_page.is_content_visible
    )
    panel = window.annotation.window
    assert panel
    panel.resize(1280, 560)
    save_screenshot(panel, "tokens")
    panel.show_page(panel.concordance_page)
    panel.concordance_page.match_switch.set_value("lemma")
    panel.concordance_page.search_for("être")
    wait_until(lambda: panel.concordance_page.results_view.is_content_visible)
    save_screenshot(panel, "concordance")
    window.preferences.theme = "dark"
    panel.show_page(panel.names_page)
    wait_until(lambda: panel.names_page.is_content_visible)
    mention_counts = [len(name.mentions) for name in panel.names_page.table.records]
    panel.names_page.table.selectRow(mention_counts.index(max(mention_counts)))
    save_screenshot(panel, "names")
    panel.close()


def capture_evaluation(
    window: "MainWindow", save_screenshot: ScreenshotCallback, semdis_directory: Path
) -> None:
    """Capture the evaluation window with the SemDis baseline's report."""
    from motjuste.evaluation.runs import save_run, score_answer_file
    from motjuste.evaluation.semdis import read_benchmark

    # A report contains no sentence of the data set, and the baseline's scores never change.
    os.chdir(semdis_directory.parent)
    save_run(
        score_answer_file(
            read_benchmark(semdis_directory), semdis_directory / "baseline_dicosyn.txt"
        )
    )
    window.preferences.theme, window.preferences.evaluation_directory = (
        "light",
        semdis_directory.name,
    )
    window.evaluation.show_window()
    wait_until(lambda: window.evaluation.window and window.evaluation.window.semdis_page.results)
    if panel := window.evaluation.window:
        panel.resize(1200, 620)
        save_screenshot(panel, "evaluation")


def main(output_directory: Path, semdis_directory: Path | None = None) -> None:
    """Start the editor and write each screenshot to `output_directory`."""
    from PySide6.QtCore import QLocale
    from PySide6.QtWidgets import QApplication

    from motjuste.encoders.catalogue import list_missing_models
    from motjuste_desktop.application import show_main_window
    from motjuste_desktop.preferences import Preferences

    def save_screenshot(widget: "QWidget", name: str) -> None:
        wait_until(lambda: True)
        reduce_colours(widget.grab().toImage()).save(str(output_directory / f"{name}.png"))

    def open_window(locale_name: str) -> "MainWindow":
        # Only a new data directory opens the welcome text.
        os.environ["MOTJUSTE_HOME"] = str(home_directory / locale_name)
        QLocale.setDefault(QLocale(locale_name))
        # As after a refused download, the status bar names only the model that serves.
        Preferences().unavailable_models = [
            *list_missing_models("modern"),
            *list_missing_models("early-modern"),
        ]
        window = show_main_window(application)
        window.resize(1120, 720)
        window.preferences.theme = "light"
        wait_until(lambda: window.engine_state.active_model)
        window.banner.hide()
        return window

    application, home_directory = QApplication([]), Path(os.environ["MOTJUSTE_HOME"])
    french_window = open_window("fr_FR")
    capture_substitution(french_window, save_screenshot, "chemin", "editor-fr")
    french_window.engine_client.stop()
    french_window.hide()
    window = open_window("en_GB")
    capture_substitution(window, save_screenshot, "chemin", "editor")
    window.preferences.theme = "dark"
    capture_substitution(window, save_screenshot, "murmura", "editor-dark")
    for capture in (capture_style, capture_review, capture_annotation):
        capture(window, save_screenshot)
    if semdis_directory:
        capture_evaluation(window, save_screenshot, semdis_directory)
    window.hide()
    window.engine_client.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"MOTJUSTE_HOME": home, "QT_QPA_PLATFORM": "offscreen"}
        os.environ["QT_SCALE_FACTOR"] = "2"
        main(*(Path(argument).resolve() for argument in sys.argv[1:]))
