"""GUI tests of the review. No test depends on which words the normaliser marks as doubtful."""

import subprocess
import sys
from collections import Counter

import pytest
from lxml import etree
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QAction, QColor, QDropEvent, QImage, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication, QInputDialog, QMenu, QMessageBox

from motjuste.documents import open_document
from motjuste.review.word import AnalogicalSpelling
from motjuste.storage.corrections import CorrectionStore
from motjuste.storage.decisions.fingerprint import compute_digest
from motjuste_desktop.features.review.marks import ReviewMark, get_review_mark
from motjuste_desktop.features.review.parallel_view import NORMALISED, ORIGINAL
from support.ocr_pages import build_alto, build_zone, write_book
from support.office_documents import build_docx, build_paragraph_xml, build_run_xml, describe_styles

CTRL, SHIFT, ALT = Qt.ControlModifier, Qt.ShiftModifier, Qt.AltModifier
ORIGINAL_TEXT = (
    "Il eſtoit ſeul en ſa maiſon.\nLa porte eſtoit cloſe, & le Roy auoit veu la porte.\n"
)
FIRST_LINE = ORIGINAL_TEXT.splitlines()[0]
MODERNISED_TEXT = (
    "Il était seul en sa maison.\nLa porte était close, et le Roi avait vu la porte.\n"
)
TEI_DOCUMENT = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc/></teiHeader><text><body>
<!-- collationné --><p>Il eſtoit ſeul, & auoit veu la mai<lb break="no"/>ſon,
<choice><orig>ſçauoir</orig><reg>sçavoir</reg></choice> <foreign>ſic eſt</foreign>.</p>
</body></text></TEI>""".replace("& ", "&amp; ")
ALTO_DOCUMENT = '<alto><TextBlock><TextLine><String CONTENT="Il"/><String CONTENT="eſtoit"/></TextLine></TextBlock></alto>'  # noqa: E501
PAGE_DOCUMENT = (
    "<PcGts><TextRegion><TextEquiv><Unicode>Il eſtoit</Unicode></TextEquiv></TextRegion></PcGts>"
)


def is_stored(directory, paragraph):
    contents = [file.read_bytes() for file in directory.rglob("*.sqlite*")]
    return any(paragraph.encode() in data or compute_digest(paragraph) in data for data in contents)


def get_text_without_reg_elements(tree):
    etree.strip_elements(tree, "{*}reg", with_tail=False)
    return "".join(tree.find("{*}text").itertext())


class ReviewDriver:
    def __init__(self, editor_driver, directory):
        self.editor_driver, self.directory, self.window = (
            editor_driver,
            directory,
            editor_driver.window,
        )
        self.controller = self.window.review

    def press_key(self, key, modifiers=Qt.NoModifier):
        self.editor_driver.press_key(key, modifiers)

    def type_text(self, text):
        self.editor_driver.type_text(text)

    @property
    def page(self):
        return self.controller.page

    @property
    def review(self):
        return self.controller.review

    @property
    def normalised_text(self):
        rows = self.review.rows
        return "".join(rows[index].sides[NORMALISED].text for index in range(len(rows)))

    @property
    def current_form(self):
        return self.review.current_word.original

    def open_file(self, text=ORIGINAL_TEXT, name="lettre.txt"):
        path = self.directory / name
        path.write_text(text, "utf-8")
        self.window.files.open_file(path)
        self.editor_driver.wait_until_idle()
        return path

    def start_review(self):
        self.press_key(Qt.Key_F8)
        self.wait_for_review()

    def wait_for_review(self):
        self.editor_driver.wait_until(lambda: self.controller.is_page_visible and self.review)

    def get_word_point(self, word, side):
        return self.page.parallel_view.get_word_centre(word, side).toPoint()

    def click_word(self, original, side=ORIGINAL):
        start = self.review.text.index(original)
        words = self.review.words.find_overlapping(start, start + 1) or [
            self.review.words.find_word_at(start)
        ]
        point = self.get_word_point(words[0], side)
        self.editor_driver.qtbot.mouseClick(
            self.page.parallel_view.viewport(), Qt.LeftButton, pos=point
        )

    def correct_spelling(self, original, spelling, modifiers=Qt.NoModifier):
        self.click_word(original)
        self.type_text(spelling)
        self.press_key(Qt.Key_Return, modifiers)

    def save_edition(self, *answers, format=None):
        if answers:
            self.editor_driver.queue_dialog_answers(*answers)
        self.controller.save_edition(format) if format else self.press_key(Qt.Key_S, CTRL)
        self.editor_driver.wait_until(
            lambda: not self.controller.edition_saver.thread_runner.pending_count
        )
        self.activate_window()

    def activate_window(self):
        self.window.activateWindow()
        self.editor_driver.wait_until(self.window.isActiveWindow)


@pytest.fixture
def review_driver(driver, tmp_path):
    yield ReviewDriver(driver, tmp_path)
    if review := driver.window.review.review:
        review.close()


@pytest.fixture
def reviewing_driver(review_driver):
    review_driver.open_file()
    review_driver.start_review()
    return review_driver


def test_editor_start_up_does_not_import_the_review():
    code = "import sys, motjuste_desktop.application; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "sqlite_utils", "motjuste_desktop.features.review.page"} & set(modules)


def test_period_override_is_stored_per_file(review_driver):
    status_bar = review_driver.window.status_bar
    first_path = review_driver.open_file()
    assert review_driver.controller.normalise_button.isVisible()
    status_bar.period_button.menu().actions()[1].trigger()
    assert (
        status_bar.period_button.text(),
        review_driver.controller.normalise_button.isVisible(),
    ) == ("Modern French", False)
    review_driver.open_file(name="autre.txt")
    assert status_bar.period_button.text() == "Early Modern French"
    review_driver.window.files.open_file(first_path)
    assert review_driver.editor_driver.click_word("porte").period == "modern"
    status_bar.period_button.menu().actions()[0].trigger()
    assert status_bar.period_button.text() == "Early Modern French"


def test_normalising_at_either_level_does_not_modify_the_document(reviewing_driver):
    assert reviewing_driver.normalised_text == MODERNISED_TEXT
    reviewing_driver.page.toolbar.level_switch.button_by_value["regularised"].click()
    reviewing_driver.wait_for_review()
    assert "Il estoit seul" in reviewing_driver.normalised_text
    assert "avoit" in reviewing_driver.normalised_text
    assert (reviewing_driver.editor_driver.text, reviewing_driver.window.isWindowModified()) == (
        ORIGINAL_TEXT,
        False,
    )


@pytest.mark.parametrize("side", [ORIGINAL, NORMALISED])
@pytest.mark.parametrize("word", ["Roy", "porte", "&", "maiſon"])
def test_a_click_on_either_side_selects_the_word(review_driver, side, word):
    review_driver.open_file("😀😀😀😀 " + ORIGINAL_TEXT)
    review_driver.start_review()
    review_driver.click_word(word, side)
    assert review_driver.current_form == review_driver.page.card.title_label.text() == word


def test_queue_is_navigated_by_form_by_occurrence_and_by_word(reviewing_driver):
    reviewing_driver.press_key(Qt.Key_T, CTRL)
    visited_offsets = [reviewing_driver.review.current_word.start]
    for key, modifier in [(Qt.Key_Down, ALT), (Qt.Key_Left, ALT), (Qt.Key_Right, ALT)]:
        reviewing_driver.press_key(key, modifier)
        visited_offsets.append(reviewing_driver.review.current_word.start)
    assert visited_offsets == [
        3,
        ORIGINAL_TEXT.rindex("eſtoit"),
        ORIGINAL_TEXT.index("porte"),
        ORIGINAL_TEXT.rindex("eſtoit"),
    ]
    assert reviewing_driver.page.card.occurrence_label.text() == "2 of 2"
    reviewing_driver.press_key(Qt.Key_Down, CTRL)
    assert reviewing_driver.current_form == "ſeul"
    assert "Il eſtoit ſeul en" in reviewing_driver.page.card.context_preview.toPlainText()


def test_accepting_every_word_empties_the_queue(reviewing_driver):
    for word in list(reviewing_driver.review.words):
        assert get_review_mark(word) in ReviewMark
        reviewing_driver.press_key(Qt.Key_Return)
    assert {get_review_mark(word) for word in reviewing_driver.review.words} == {ReviewMark.DECIDED}
    assert (reviewing_driver.page.card.title_label.text(), reviewing_driver.normalised_text) == (
        "Nothing left",
        MODERNISED_TEXT,
    )
    reviewing_driver.press_key(Qt.Key_Z, CTRL)
    assert reviewing_driver.page.card.spelling_field.hasFocus()


def test_arrow_keys_select_another_spelling(reviewing_driver):
    reviewing_driver.click_word("veu")
    reviewing_driver.press_key(Qt.Key_Up)
    reviewing_driver.press_key(Qt.Key_Return)
    assert "avait veu la" in reviewing_driver.normalised_text


@pytest.mark.parametrize(("modifiers", "expected_count"), [(Qt.NoModifier, 1), (SHIFT, 2)])
def test_any_word_is_corrected_here_or_everywhere_then_undone(
    reviewing_driver, modifiers, expected_count
):
    reviewing_driver.correct_spelling("porte", "grille", modifiers)
    assert reviewing_driver.normalised_text.count("grille") == expected_count
    assert CorrectionStore().load_spellings() == ({"porte": "grille"} if expected_count > 1 else {})
    reviewing_driver.press_key(Qt.Key_Z, CTRL)
    assert (
        reviewing_driver.normalised_text,
        reviewing_driver.current_form,
        CorrectionStore().load_spellings(),
    ) == (MODERNISED_TEXT, "porte", {})
    reviewing_driver.press_key(Qt.Key_Z, CTRL | SHIFT)
    assert reviewing_driver.normalised_text.count("grille") == expected_count


@pytest.mark.parametrize(("modifiers", "expected_count"), [(CTRL, 1), (CTRL | SHIFT, 2)])
def test_the_original_is_kept_here_or_everywhere(reviewing_driver, modifiers, expected_count):
    reviewing_driver.click_word("eſtoit")
    reviewing_driver.press_key(Qt.Key_K, modifiers)
    assert reviewing_driver.normalised_text.count("eſtoit") == expected_count


def test_empty_spelling_is_rejected(reviewing_driver):
    reviewing_driver.press_key(Qt.Key_Backspace)
    reviewing_driver.press_key(Qt.Key_Return)
    assert (reviewing_driver.page.banner.isVisible(), reviewing_driver.review.can_undo) == (
        True,
        False,
    )


def test_search_matches_long_s_with_s(reviewing_driver):
    reviewing_driver.press_key(Qt.Key_F, CTRL)
    reviewing_driver.type_text("close")
    reviewing_driver.press_key(Qt.Key_Return)
    assert (
        reviewing_driver.current_form,
        reviewing_driver.page.card.spelling_field.hasFocus(),
    ) == ("cloſe", True)
    assert not reviewing_driver.review.can_undo


def test_shortcuts_do_not_modify_the_hidden_editor(review_driver):
    review_driver.open_file()
    review_driver.type_text("Or ")
    review_driver.start_review()
    QApplication.clipboard().setText("intrus")
    review_driver.page.setFocus()
    for key in (Qt.Key_Z, Qt.Key_A, Qt.Key_V):
        review_driver.press_key(key, CTRL)
    assert review_driver.editor_driver.text == "Or " + ORIGINAL_TEXT
    review_driver.press_key(Qt.Key_Escape)
    review_driver.press_key(Qt.Key_Z, CTRL)
    assert review_driver.editor_driver.text == ORIGINAL_TEXT


def test_review_is_updated_after_an_edit_of_the_text(reviewing_driver):
    reviewing_driver.correct_spelling("Roy", "roi")
    reviewing_driver.click_word("La")
    reviewing_driver.press_key(Qt.Key_Escape)
    reviewing_driver.type_text("Or. ")
    reviewing_driver.start_review()
    assert reviewing_driver.normalised_text == MODERNISED_TEXT.replace("Roi", "roi").replace(
        "La", "Or. La"
    )


def decide_then_edit(humanist):
    humanist.start_review()
    humanist.correct_spelling("Roy", "roi")
    humanist.press_key(Qt.Key_Escape)
    humanist.editor_driver.append_text("Fin.")


@pytest.mark.parametrize("is_untitled", [False, True])
def test_decisions_persist_after_an_edit_then_save_as(review_driver, is_untitled):
    review_driver.editor_driver.open_text(
        ORIGINAL_TEXT
    ) if is_untitled else review_driver.open_file()
    decide_then_edit(review_driver)
    review_driver.editor_driver.queue_dialog_answers(path := review_driver.directory / "copie.txt")
    assert review_driver.window.files.save_document_as()
    review_driver.window.files.close_document()
    review_driver.window.files.open_file(path)
    review_driver.activate_window()
    review_driver.start_review()
    assert "le roi" in review_driver.normalised_text


def test_an_untitled_text_keeps_its_decisions_until_it_is_closed_unsaved(
    review_driver, home_directory
):
    files = review_driver.window.files
    review_driver.editor_driver.open_text(ORIGINAL_TEXT)
    decide_then_edit(review_driver)
    review_driver.start_review()
    assert "le roi" in review_driver.normalised_text and is_stored(home_directory, FIRST_LINE)
    review_driver.editor_driver.queue_dialog_answers(QMessageBox.Discard)
    files.close_document()
    review_driver.editor_driver.wait_until(
        lambda: not (files.cleanup_runner.pending_count or files.recovery.runner.pending_count)
    )
    assert not is_stored(home_directory, FIRST_LINE)


def test_discarding_changes_erases_the_unsaved_edit_and_keeps_the_decisions(
    review_driver, home_directory
):
    files = review_driver.window.files
    review_driver.open_file()
    decide_then_edit(review_driver)
    review_driver.start_review()
    review_driver.editor_driver.queue_dialog_answers(QMessageBox.Discard)
    files.close_document()
    review_driver.editor_driver.wait_until(
        lambda: not (files.cleanup_runner.pending_count or files.recovery.runner.pending_count)
    )
    assert not is_stored(home_directory, "Fin.")
    review_driver.open_file()
    review_driver.activate_window()
    review_driver.start_review()
    assert "le roi" in review_driver.normalised_text


@pytest.mark.parametrize("is_untitled", [False, True])
def test_closing_erases_a_reviewed_edit_that_was_undone(review_driver, home_directory, is_untitled):
    files = review_driver.window.files
    if not is_untitled:
        review_driver.open_file("Elle auoit peur.\n")
    review_driver.editor_driver.append_text(ORIGINAL_TEXT)
    review_driver.start_review()
    review_driver.correct_spelling("Roy", "roi")
    review_driver.press_key(Qt.Key_Escape)
    review_driver.editor_driver.editor.undo()
    files.close_document()
    review_driver.editor_driver.wait_until(
        lambda: not (files.cleanup_runner.pending_count or files.recovery.runner.pending_count)
    )
    assert not is_stored(home_directory, FIRST_LINE)


def test_closed_review_is_restored_until_it_is_restarted(reviewing_driver):
    reviewing_driver.press_key(Qt.Key_T, CTRL)
    reviewing_driver.correct_spelling("Roy", "roi")
    form_before_closing = reviewing_driver.current_form
    reviewing_driver.window.files.close_document()
    reviewing_driver.open_file()
    assert not reviewing_driver.controller.is_page_visible
    reviewing_driver.start_review()
    assert (reviewing_driver.current_form, reviewing_driver.review.queue.order) == (
        form_before_closing,
        "text",
    )
    assert "le roi" in reviewing_driver.normalised_text
    reviewing_driver.editor_driver.queue_dialog_answers(QMessageBox.Yes)
    reviewing_driver.controller.restart_review()
    reviewing_driver.wait_for_review()
    assert reviewing_driver.normalised_text == MODERNISED_TEXT


def test_result_for_another_tab_is_discarded(reviewing_driver):
    reviewing_driver.controller.start_review("regularised")
    reviewing_driver.open_file("Elle auoit peur.", "autre.txt")
    assert reviewing_driver.review is None
    reviewing_driver.start_review()
    assert reviewing_driver.normalised_text == "Elle avoit peur."


def test_each_tab_keeps_its_review_and_its_undo_history(reviewing_driver):
    reviewing_driver.correct_spelling("porte", "grille")
    reviewing_driver.open_file("Elle auoit peur.", "autre.txt")
    reviewing_driver.start_review()
    reviewing_driver.press_key(Qt.Key_Tab, CTRL)
    reviewing_driver.start_review()
    assert "grille" in reviewing_driver.normalised_text
    reviewing_driver.press_key(Qt.Key_Z, CTRL)
    assert reviewing_driver.normalised_text == MODERNISED_TEXT


def test_shortcuts_are_unique_during_a_review(reviewing_driver):
    def iterate_shortcuts(menu):
        for action in filter(QAction.isVisible, menu.actions()):
            yield from (key.toString() for key in action.shortcuts())
            yield from iterate_shortcuts(submenu) if (submenu := QMenu.menuInAction(action)) else ()

    shortcut_counts = Counter(iterate_shortcuts(reviewing_driver.window.menuBar()))
    assert shortcut_counts["Ctrl+S"] == max(shortcut_counts.values()) == 1
    assert not reviewing_driver.window.proofreading.menu.menuAction().isVisible()


def test_an_empty_text_has_nothing_to_review(review_driver):
    review_driver.start_review()
    for key, modifiers in [(Qt.Key_Return, SHIFT), (Qt.Key_Down, CTRL), (Qt.Key_Right, ALT)]:
        review_driver.press_key(key, modifiers)
    assert review_driver.page.card.title_label.text() == "Nothing left"
    assert not review_driver.page.grab().isNull()


@pytest.mark.parametrize("separator", ["\n", " "])
def test_a_long_text_scrolls_to_its_end_and_back_to_the_word(review_driver, separator):
    review_driver.open_file(ORIGINAL_TEXT.replace("\n", separator) * 200 + "Fin")
    review_driver.start_review()
    parallel_view, scroll_bar = (
        review_driver.page.parallel_view,
        review_driver.page.parallel_view.verticalScrollBar(),
    )
    review_driver.press_key(Qt.Key_T, CTRL)
    initial_span, initial_value = parallel_view.get_visible_span(), scroll_bar.value()
    review_driver.press_key(Qt.Key_PageDown)
    assert (
        scroll_bar.value() > initial_value
        and parallel_view.get_visible_span().start <= initial_span.end
    )
    value_before_wheel = scroll_bar.value()
    wheel_arguments = QPoint(), QPoint(0, -120), Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False
    QApplication.sendEvent(
        parallel_view.viewport(), QWheelEvent(QPointF(), QPointF(), *wheel_arguments)
    )
    assert scroll_bar.value() > value_before_wheel
    scroll_bar.setValue(scroll_bar.maximum())
    review_driver.click_word("Fin", NORMALISED)
    assert review_driver.current_form == "Fin"
    review_driver.press_key(Qt.Key_Down, CTRL)
    assert (
        0
        < review_driver.get_word_point(review_driver.review.current_word, NORMALISED).y()
        < parallel_view.height()
    )


def test_letter_palette_inserts_into_the_editor_and_the_spelling_field(review_driver):
    def pick_letter(*keys):
        review_driver.press_key(Qt.Key_L, CTRL)
        for key in keys:
            review_driver.editor_driver.qtbot.keyClick(QApplication.activePopupWidget(), key)
        review_driver.activate_window()

    review_driver.open_file("ainſi")
    pick_letter("q")
    pick_letter(Qt.Key_Escape)
    pick_letter(Qt.Key_Right, Qt.Key_Right, Qt.Key_Return)
    assert review_driver.editor_driver.text == "q̃ꝑainſi"
    review_driver.start_review()
    pick_letter("7")
    assert review_driver.page.card.spelling_field.text() == "⁊"


def test_tei_edition_preserves_the_source_text_and_choice_elements(review_driver):
    source_path, edition_path = (
        review_driver.open_file(TEI_DOCUMENT, "libelle.xml"),
        review_driver.directory / "edition.xml",
    )
    review_driver.start_review()
    review_driver.page.parallel_view.offset_clicked.emit(review_driver.review.text.index("ſic"))
    assert "protects" in review_driver.page.banner.message_label.text()
    assert "savoir" in review_driver.normalised_text
    review_driver.correct_spelling("ſçauoir", "scavoir")
    review_driver.save_edition(edition_path)
    review_driver.correct_spelling("veu", "veu")
    review_driver.save_edition()
    tree = etree.parse(edition_path)
    reg_texts = [reg.text for reg in tree.iter("{*}reg")]
    assert reg_texts == ["était", "seul", "et", "avait", "veu", "maison", "sçavoir", "scavoir"]
    assert get_text_without_reg_elements(tree) == get_text_without_reg_elements(
        etree.parse(source_path)
    )
    assert source_path.read_text("utf-8") == TEI_DOCUMENT


@pytest.mark.parametrize(
    ("format", "name", "content"),
    [
        ("text", "a.txt", MODERNISED_TEXT),
        ("tei", "a.txt", MODERNISED_TEXT),
        ("tsv", "a.tsv", "Il eſtoit ſeul en ſa maiſon.\tIl était seul en sa maison."),
        ("tei", "a.xml", '<choice><orig>Roy</orig><reg type="modernised"'),
    ],
)
def test_edition_format_is_determined_by_the_file_suffix(reviewing_driver, format, name, content):
    reviewing_driver.save_edition(reviewing_driver.directory / name, format=format)
    assert content in (reviewing_driver.directory / name).read_text("utf-8")


def test_docx_source_is_saved_as_a_docx_edition_with_its_formatting(review_driver):
    source_path = review_driver.directory / "lettre.docx"
    source_path.write_bytes(
        build_docx(build_paragraph_xml(build_run_xml("Il eſtoit ſeul.", "<w:i/>")))
    )
    review_driver.window.files.open_file(source_path)
    review_driver.start_review()
    review_driver.save_edition(edition_path := review_driver.directory / "edition.docx")
    assert describe_styles(open_document(edition_path)) == ["i: Il était seul."]


@pytest.mark.parametrize("answer", [QMessageBox.Cancel, QMessageBox.Yes])
def test_source_is_replaced_only_after_confirmation_and_then_reloaded(review_driver, answer):
    source_path = review_driver.open_file(TEI_DOCUMENT, "libelle.xml")
    review_driver.start_review()
    review_driver.editor_driver.queue_dialog_answers(answer)
    edition_saver = review_driver.controller.edition_saver
    edition_saver.write_edition(
        review_driver.review, review_driver.window.editor.current_document, source_path, "tei"
    )
    review_driver.editor_driver.wait_until(lambda: not edition_saver.thread_runner.pending_count)
    assert "is the source" in review_driver.editor_driver.dialog_messages[0]
    review_driver.window.files.save_document()
    assert (">était</reg>" in source_path.read_text("utf-8")) == (answer == QMessageBox.Yes)


def test_text_typed_while_the_edition_replaces_its_source_is_not_lost(review_driver):
    source_path = review_driver.open_file(TEI_DOCUMENT, "libelle.xml")
    review_driver.start_review()
    review_driver.editor_driver.queue_dialog_answers(QMessageBox.Yes)
    edition_saver, editor = review_driver.controller.edition_saver, review_driver.window.editor
    edition_saver.write_edition(review_driver.review, editor.current_document, source_path, "tei")
    review_driver.controller.return_to_editor()
    editor.insertPlainText("Ajout ")
    review_driver.editor_driver.wait_until(lambda: not edition_saver.thread_runner.pending_count)
    assert "Ajout " in editor.current_document.text and editor.document().isModified()


@pytest.mark.parametrize("answer", [QMessageBox.Cancel, QMessageBox.Discard, QMessageBox.Save])
def test_externally_modified_edition_is_replaced_only_after_confirmation(reviewing_driver, answer):
    reviewing_driver.save_edition(edition_path := reviewing_driver.directory / "edition.xml")
    edition_path.write_text("collationné", "utf-8")
    other_path = reviewing_driver.directory / "autre.xml"
    reviewing_driver.save_edition(
        *([answer, other_path] if answer == QMessageBox.Save else [answer])
    )
    assert "Another program has changed" in reviewing_driver.editor_driver.dialog_messages[0]
    assert (edition_path.read_text("utf-8") != "collationné") == (answer == QMessageBox.Discard)
    assert other_path.exists() == (answer == QMessageBox.Save)


def test_failed_save_reports_the_cause(reviewing_driver):
    (directory := reviewing_driver.directory / "clé").mkdir()
    reviewing_driver.save_edition(directory / "edition.xml")
    directory.rename(reviewing_driver.directory / "ailleurs")
    reviewing_driver.save_edition(QMessageBox.Ok)
    assert (
        "edition.xml could not be saved: No such file"
        in reviewing_driver.editor_driver.dialog_messages[0]
    )


@pytest.mark.parametrize("content", [ALTO_DOCUMENT, PAGE_DOCUMENT], ids=["alto", "page"])
def test_an_ocr_file_dropped_on_a_review_is_opened_and_normalised(reviewing_driver, content):
    (path := reviewing_driver.directory / "ocr.xml").write_text(content, "utf-8")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    drop_event = QDropEvent(QPointF(), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier)
    reviewing_driver.window.dropEvent(drop_event)
    reviewing_driver.editor_driver.wait_until(
        lambda: reviewing_driver.editor_driver.text == "Il eſtoit"
    )
    reviewing_driver.start_review()
    assert reviewing_driver.normalised_text == "Il était"


def test_correction_sets_are_edited_exported_imported_and_applied(reviewing_driver):
    def wait_until_idle():
        reviewing_driver.editor_driver.wait_until(lambda: not dialog.thread_runner.pending_count)

    def enter_set_name():
        name_dialog = dialog.findChild(QInputDialog)
        name_dialog.setTextValue("équipe")
        name_dialog.accept()

    reviewing_driver.press_key(Qt.Key_F8, SHIFT)
    dialog, table_path = (
        reviewing_driver.controller.corrections_dialog,
        reviewing_driver.directory / "equipe.tsv",
    )
    for form, spelling in [("Roy", ""), ("porte", "grille"), ("veu", "voeu")]:
        dialog.form_field.setText(form)
        dialog.spelling_field.setText(spelling)
        reviewing_driver.editor_driver.qtbot.keyClick(dialog.spelling_field, Qt.Key_Return)
    wait_until_idle()
    dialog.form_field.setText("VE")
    assert dialog.visible_corrections == [("veu", "voeu", "modernised")]
    dialog.correction_list.select_row(0)
    dialog.remove_correction()
    dialog.form_field.clear()
    reviewing_driver.editor_driver.queue_dialog_answers(table_path)
    dialog.export_table()
    QTimer.singleShot(0, enter_set_name)
    dialog.create_set()
    wait_until_idle()
    assert (dialog.set_combo.currentText(), dialog.visible_corrections) == ("équipe", [])
    reviewing_driver.editor_driver.queue_dialog_answers(table_path)
    dialog.import_table()
    wait_until_idle()
    assert (
        dict(correction[:2] for correction in dialog.visible_corrections)
        == CorrectionStore().load_spellings()
        == {"Roy": "Roy", "porte": "grille"}
    )
    dialog.reject()
    reviewing_driver.wait_for_review()
    assert "le Roy avait vu la grille" in reviewing_driver.normalised_text
    assert reviewing_driver.page.toolbar.corrections_button.text() == "Corrections: équipe"
    reviewing_driver.controller.start_review("regularised")
    reviewing_driver.wait_for_review()
    assert "grille" not in reviewing_driver.normalised_text


@pytest.mark.parametrize("name", ["lettre.txt", "libelle.xml"])
@pytest.mark.parametrize(
    ("word", "modern", "lemma", "form"),
    [("eſtoit", "était", "figurer", "figuroit"), ("veu", "vu", "observer", "obſerué")],
)
def test_early_modern_word_shows_its_modern_form_and_is_replaced_in_period_spelling(
    review_driver, name, word, modern, lemma, form
):
    sentence = "Le Roy eſtoit en ſa maiſon, où il auoit veu la mer."
    tei = f"<TEI><text><body><p>{sentence}</p></body></text></TEI>"
    review_driver.open_file(tei if name.endswith(".xml") else sentence, name)
    review_driver.editor_driver.click_word(word)
    assert review_driver.editor_driver.panel.modern_spelling_label.text() == f"today: {modern}"
    review_driver.editor_driver.click_substitute(lemma)
    assert review_driver.editor_driver.text == sentence.replace(word, form)


def open_book(review_driver):
    """Open two pages. The first has a half-size image: red above, blue below."""
    first_lines = ("Il eſtoit ſeul", (0, 100, 800, 200)), ("en ſa mai¬", (0, 700, 800, 800))
    book = write_book(
        review_driver.directory / "livre.1",
        build_alto(build_zone("MainZone", *first_lines), image="f1.png"),
        build_alto(build_zone("MainZone", ("ſon, le Roy.", (0, 100, 800, 200)))),
    )
    image = QImage(500, 500, QImage.Format_RGB32)
    image.fill(QColor("blue"))
    with QPainter(image) as painter:
        painter.fillRect(0, 0, 500, 250, QColor("red"))
    image.save(str(book / "f1.png"))
    (book / "f2.png").write_text("not an image")
    review_driver.window.files.open_file(book)
    review_driver.editor_driver.wait_until_idle()
    return book


def test_the_review_of_a_book_shows_the_current_line_of_the_page_image(review_driver):
    open_book(review_driver)
    review_driver.start_review()
    view, wait_until = review_driver.page.line_image_view, review_driver.editor_driver.wait_until
    wait_until(view.isVisible)
    for word, expected in (("eſtoit", "red"), ("ſa", "blue")):
        review_driver.click_word(word)
        wait_until(lambda: view.images)
        assert [image.pixelColor(5, 5) for image in view.images] == [QColor(expected)]
    review_driver.click_word("Roy")
    wait_until(lambda: "f2.png" in view.message)
    assert not view.images
    review_driver.open_file()
    review_driver.start_review()
    assert not view.isVisible()


def test_a_book_keeps_its_decisions_when_reopened_and_when_saved_as_tei(review_driver):
    book, files = open_book(review_driver), review_driver.window.files
    review_driver.start_review()
    review_driver.correct_spelling("Roy", "Prince")
    files.close_document()
    files.open_file(book)
    review_driver.editor_driver.queue_dialog_answers("livre")
    assert files.save_document()
    assert open_document(book.parent / "livre.xml").text == "Il eſtoit ſeul\nen ſa maiſon, le Roy."
    review_driver.activate_window()
    review_driver.start_review()
    assert review_driver.normalised_text.endswith("maison, le Prince.")


def test_an_option_ticked_in_the_corrections_dialog_applies_to_the_review(review_driver):
    review_driver.open_file()
    review_driver.start_review()
    review_driver.controller.show_corrections()
    dialog = review_driver.controller.corrections_dialog
    dialog.checkbox_by_option["ampersand"].click()
    dialog.reject()
    expected = MODERNISED_TEXT.replace(" et ", " & ")
    review_driver.editor_driver.wait_until(
        lambda: review_driver.review and review_driver.normalised_text == expected
    )
    assert dialog.checkbox_by_option["ampersand"].isChecked()


def test_the_card_shows_an_analogy_as_a_proposal_with_its_example(reviewing_driver):
    word, card = reviewing_driver.review.current_word, reviewing_driver.page.card
    word.analogy = AnalogicalSpelling("chevaux", "beaus")
    reviewing_driver.page.select_word(word)
    assert card.spelling_field.text() == "chevaux"
    assert card.choice_list.get_entry(0).note == "proposed, like “beaus”"
