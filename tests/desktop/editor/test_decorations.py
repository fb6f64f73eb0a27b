"""Decorations drawn over the text."""

from PySide6.QtGui import QTextCharFormat

from motjuste.text.edits import Span
from motjuste_desktop.editor.decorations import Decoration

LONG_TEXT = "\n".join(f"Phrase {n}. " + "Il ferme la porte. " * 12 for n in range(300))


def test_decorations_are_requested_only_for_visible_blocks_and_add_no_undo_step(driver):
    requested_blocks = set()

    def provide_decorations(block_number):
        requested_blocks.add(block_number)
        start = driver.editor.current_document.block_texts[block_number].index("porte")
        yield Decoration(Span(start, start + 5), QTextCharFormat())

    driver.window.proofreading.state.preferences.show_repetitions = False
    driver.open_text("😀" + LONG_TEXT)
    driver.editor.decorations.add_provider(provide_decorations)
    driver.wait_until(driver.editor.extraSelections)
    selections = driver.editor.extraSelections()
    assert {selection.cursor.selectedText() for selection in selections} == {"porte"}
    assert len(requested_blocks) < 20 and not driver.editor.document().isUndoAvailable()
