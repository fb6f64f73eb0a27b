"""GUI tests of annotation. No test depends on which tokens the tagger marks as doubtful."""

import csv
from functools import partial

import conllu
import pytest
from lxml import etree
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QLabel, QMessageBox, QPlainTextEdit

from motjuste_desktop.features.annotation import import_export, session, word_analysis
from motjuste_desktop.widgets.styled_text import to_plain_text
from support.worker_environment import set_home_directory

CTRL, SHIFT = Qt.ControlModifier, Qt.ShiftModifier
TEI_DOCUMENT = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc/></teiHeader><text><body>
<pb n="7"/><lg><l>Le Cardinal Mazarin eſtoit à Paris, &amp; la porte estoit cloſe.</l>
<l>On a veu Mazarin &amp; Iules deuant la porte.</l></lg>
<pb n="8"/><lg><l>Il étoit ſeul, &amp; ils ſont venus à Paris.</l></lg>
</body></text></TEI>"""


def get_cell_texts(table, *titles):
    columns = [column for column in table.model().columns if column.title in titles]
    return [
        [to_plain_text(column.get_text(record)) for column in columns] for record in table.records
    ]


class AnnotationDriver:
    def __init__(self, editor_driver, directory):
        self.editor_driver, self.directory, self.main_window = (
            editor_driver,
            directory,
            editor_driver.window,
        )
        self.controller = self.main_window.annotation
        self.path = None

    @property
    def window(self):
        return self.controller.window

    @property
    def banner_text(self):
        banner = self.window.activity.banner
        return banner.message_label.text() if banner.isVisible() else ""

    def open_file(self, text=TEI_DOCUMENT, name="libelle.xml"):
        (path := self.directory / name).write_text(text, "utf-8")
        self.main_window.files.open_file(path)
        self.editor_driver.wait_until_idle()
        return path

    def wait_until_idle(self):
        self.editor_driver.wait_until(lambda: self.controller.window)
        self.editor_driver.qtbot.wait(1)
        self.editor_driver.wait_until_idle()
        self.editor_driver.wait_until(self.is_idle)

    def is_idle(self):
        is_session_busy = (
            self.window.session.is_busy or self.window.session.thread_runner.pending_count
        )
        is_counting = self.window.frequencies_page.is_counting
        return not (is_session_busy or is_counting or self.window.concordance_page.activity.job)

    def annotate_text(self):
        self.main_window.activateWindow()
        self.editor_driver.wait_until(self.main_window.isActiveWindow)
        self.editor_driver.press_key(Qt.Key_F9)
        self.wait_until_idle()
        self.editor_driver.wait_until(self.window.isActiveWindow)

    def press_key(self, key, modifiers=Qt.NoModifier):
        self.editor_driver.qtbot.keyClick(self.window.focusWidget(), key, modifiers)
        self.wait_until_idle()

    def activate_control(self, control, *answers):
        if answers:
            self.editor_driver.queue_dialog_answers(*answers)
        assert control.isEnabled()
        control.click() if isinstance(control, QAbstractButton) else control.trigger()
        self.wait_until_idle()

    def get_lemmas(self, form):
        return [token.lemma for token in self.window.session.annotated if token.form == form]

    def correct_lemma(self, form, lemma, modifiers=Qt.NoModifier):
        self.window.show_token_at(self.editor_driver.text.index(form))
        self.editor_driver.qtbot.keyClicks(self.window.focusWidget(), lemma)
        self.press_key(Qt.Key_Return, modifiers)

    def search_concordance(self, query, match_field):
        self.window.show_page(self.window.concordance_page)
        self.window.concordance_page.query_field.setText(query)
        self.activate_control(
            self.window.concordance_page.match_switch.button_by_value[match_field]
        )
        return [line.form for line in self.window.concordance_page.table.records]

    def select_names(self, *labels):
        self.window.show_page(self.window.names_page)
        self.wait_until_idle()
        table = self.window.names_page.table
        table.clearSelection()
        for row, name in enumerate(table.records):
            if name.label in labels:
                point = table.visualRect(table.model().index(row, 0)).center()
                self.editor_driver.qtbot.mouseClick(table.viewport(), Qt.LeftButton, CTRL, point)

    def export_annotation(self, action_index, name):
        self.activate_control(
            self.window.export_button.menu().actions()[action_index], path := self.directory / name
        )
        return path


@pytest.fixture
def empty_driver(driver, tmp_path, home_directory):
    """A driver whose engine process reads decisions from the window's home directory."""
    previous_homes = []
    driver.window.engine_client.submit_call(
        partial(set_home_directory, str(home_directory))
    ).on_success(previous_homes.append)
    driver.wait_until_idle()
    yield AnnotationDriver(driver, tmp_path)
    driver.window.engine_client.submit_call(
        partial(set_home_directory, previous_homes[0])
    ).on_success(previous_homes.append)


@pytest.fixture
def annotation_driver(empty_driver):
    empty_driver.path = empty_driver.open_file()
    empty_driver.annotate_text()
    return empty_driver


@pytest.mark.parametrize(
    ("text", "word", "expected_text"),
    [
        ("😀 Le Roy eſtoit en ſa maiſon.", "eſtoit", "être · verb, conjugated, indicative, imperfect, third person, singular"),  # noqa: E501
        ("Les maisons sont fermées.", "maisons", "maison · noun, common, feminine, plural"),
    ],
)  # fmt: skip
def test_clicked_word_shows_lemma_tag_and_morphology(empty_driver, text, word, expected_text):
    empty_driver.open_file(text, "lettre.txt")
    empty_driver.editor_driver.click_word(word)
    label = empty_driver.controller.word_analysis.label
    empty_driver.editor_driver.wait_until(label.text)
    assert label.text() == expected_text
    empty_driver.editor_driver.press_key(Qt.Key_Escape)
    assert not label.isVisible()


def test_word_analysis_is_cleared_when_another_reading_is_selected(empty_driver):
    empty_driver.editor_driver.open_text("Il ferme la porte.")
    suggestions, label = (
        empty_driver.editor_driver.click_word("ferme"),
        empty_driver.controller.word_analysis.label,
    )
    empty_driver.editor_driver.wait_until(label.text)
    empty_driver.editor_driver.panel.reading_selector.reading_selected.emit(
        suggestions.readings[-1]
    )
    assert label.text() == ""


@pytest.mark.parametrize("has_path", [True, False])
def test_word_analysis_reflects_a_correction_in_a_long_text(empty_driver, monkeypatch, has_path):
    monkeypatch.setattr(word_analysis, "_MAX_WHOLE_TEXT_LENGTH", 0)
    empty_driver.open_file() if has_path else empty_driver.editor_driver.open_text(
        "Il eſtoit ſeul.\n\nIl ferma la porte."
    )
    empty_driver.editor_driver.click_word("porte")
    empty_driver.editor_driver.wait_until(
        lambda: empty_driver.controller.word_analysis.label.text().startswith("porte · noun")
    )
    empty_driver.annotate_text()
    assert (
        empty_driver.window.tokens_page.selected_token.start
        == empty_driver.editor_driver.text.index("porte")
    )
    empty_driver.correct_lemma("porte", "huis")
    empty_driver.editor_driver.wait_until(
        lambda: empty_driver.controller.word_analysis.label.text().startswith("huis · noun")
    )


def test_tokens_are_sorted_doubtful_first_or_in_text_order(annotation_driver):
    page, annotated = (
        annotation_driver.window.tokens_page,
        annotation_driver.window.session.annotated,
    )
    doubtful_flags = [annotated[index].doubtful for index in page.table.records]
    assert doubtful_flags == sorted(doubtful_flags, reverse=True)
    annotation_driver.activate_control(page.order_switch.button_by_value["text"])
    rows = get_cell_texts(page.table, "Reference", "Form", "Lemma", "Tag")
    assert rows[3] == ["p. 7, l. 1", "eſtoit", "être", "VERcjg"]
    assert rows[-1] == ["p. 8, l. 1", "Paris", "Paris", "NOMpro"]
    annotation_driver.activate_control(page.punctuation_checkbox)
    assert len(page.table.records) == len(annotated)


@pytest.mark.parametrize(
    ("modifiers", "expected_second_lemma"), [(Qt.NoModifier, "porte"), (SHIFT, "huis")]
)
def test_correction_applies_to_one_or_all_similar_tokens_and_can_be_undone(
    annotation_driver, modifiers, expected_second_lemma
):
    annotation_driver.correct_lemma("porte", "huis", modifiers)
    assert annotation_driver.get_lemmas("porte") == ["huis", expected_second_lemma]
    assert not annotation_driver.window.tokens_page.selected_token.corrected
    annotation_driver.press_key(Qt.Key_Z, CTRL)
    assert annotation_driver.get_lemmas("porte") == ["porte", "porte"]
    annotation_driver.press_key(Qt.Key_Z, CTRL | SHIFT)
    annotation_driver.window.show_token_at(annotation_driver.editor_driver.text.index("porte"))
    assert annotation_driver.get_lemmas("porte") == ["huis", expected_second_lemma]
    annotation_driver.activate_control(annotation_driver.window.tokens_page.card.reset_button)
    assert annotation_driver.get_lemmas("porte") == ["porte", "porte"]


def test_changing_the_tag_keeps_compatible_morphology(annotation_driver):
    annotation_driver.window.show_token_at(
        offset := annotation_driver.editor_driver.text.index("porte")
    )
    annotation_driver.press_key(Qt.Key_Tab)
    annotation_driver.editor_driver.qtbot.keyClicks(annotation_driver.window.focusWidget(), "ADJq")
    assert (
        annotation_driver.window.tokens_page.card.morph_combo.currentText() == "feminine, singular"
    )
    annotation_driver.press_key(Qt.Key_Return)
    annotated = annotation_driver.window.session.annotated
    token = annotated[annotated.find_token_index(offset)]
    assert (token.lemma, token.pos, token.morph) == ("porte", "ADJqua", "NOMB.=s|GENRE=f")


def test_intermediate_tags_do_not_erase_the_morphology(annotation_driver):
    annotation_driver.window.show_token_at(annotation_driver.editor_driver.text.index("porte"))
    card = annotation_driver.window.tokens_page.card
    annotation_driver.editor_driver.qtbot.keyClick(card.morph_combo, Qt.Key_Up)
    annotation_driver.editor_driver.qtbot.keyClicks(card.tag_combo, "PROdem")
    assert card.field_values[1:] == ("PROdem", "NOMB.=s|GENRE=m")


def test_empty_lemma_is_rejected(annotation_driver):
    annotation_driver.press_key(Qt.Key_Backspace)
    annotation_driver.press_key(Qt.Key_Return)
    assert (annotation_driver.banner_text, annotation_driver.window.undo_button.isEnabled()) == (
        "Type a lemma.",
        False,
    )


def test_corrections_persist_across_edits_and_reopening_until_discarded(annotation_driver):
    annotation_driver.correct_lemma("porte", "huis")
    annotation_driver.editor_driver.editor.insertPlainText("Or ")
    annotation_driver.annotate_text()
    assert annotation_driver.window.session.annotated[0].form == "Or"
    assert annotation_driver.get_lemmas("porte") == ["huis", "porte"]
    annotation_driver.activate_control(annotation_driver.window.undo_button)
    assert annotation_driver.get_lemmas("porte") == ["porte", "porte"]
    annotation_driver.activate_control(annotation_driver.window.redo_button)
    annotation_driver.main_window.files.save_document()
    annotation_driver.main_window.files.close_document()
    annotation_driver.main_window.files.open_file(annotation_driver.path)
    annotation_driver.annotate_text()
    assert annotation_driver.get_lemmas("porte") == ["huis", "porte"]
    annotation_driver.activate_control(annotation_driver.window.restart_button, QMessageBox.Yes)
    assert annotation_driver.get_lemmas("porte") == ["porte", "porte"]


def test_tagging_uses_the_spelling_decided_in_the_review(annotation_driver):
    review_controller = annotation_driver.main_window.review
    review_controller.start_review()
    annotation_driver.editor_driver.wait_until(lambda: review_controller.review)
    review_controller.page.select_word(review_controller.review.find_next_occurrence("veu"))
    review_controller.page.card.spelling_field.setText("voulu")
    review_controller.page.accept_spelling(False)
    annotation_driver.annotate_text()
    assert annotation_driver.get_lemmas("veu") == ["vouloir"]
    annotation_driver.main_window.files.close_document()


def test_window_shows_the_current_tab_and_each_document_keeps_its_undo_history(annotation_driver):
    annotation_driver.correct_lemma("porte", "huis")
    annotation_driver.open_file("", "vide.txt")
    annotation_driver.wait_until_idle()
    assert (
        annotation_driver.window.tokens_page.placeholder_label.text()
        == "This text has no word to annotate."
    )
    annotation_driver.main_window.files.open_file(annotation_driver.path)
    annotation_driver.wait_until_idle()
    annotation_driver.activate_control(annotation_driver.window.undo_button)
    assert annotation_driver.get_lemmas("porte") == ["porte", "porte"]


def test_small_edit_of_a_long_text_starts_no_job(annotation_driver, monkeypatch):
    monkeypatch.setattr(
        session, "MAX_ENGINE_TEXT_LENGTH", len(annotation_driver.editor_driver.text) - 20
    )
    monkeypatch.setattr(annotation_driver.window.activity, "run_job", None)
    annotation_driver.editor_driver.editor.insertPlainText("Or ")
    annotation_driver.annotate_text()
    assert annotation_driver.window.session.annotated[0].form == "Or"


def test_a_long_text_is_tagged_by_a_job_that_can_be_cancelled(annotation_driver, monkeypatch):
    monkeypatch.setattr(session, "MAX_ENGINE_TEXT_LENGTH", 0)
    annotation_driver.editor_driver.editor.insertPlainText("Or ")
    annotation_driver.window.session.refresh_annotation()
    annotation_driver.editor_driver.wait_until(lambda: annotation_driver.window.activity.job)
    annotation_driver.window.tokens_page.card.apply_here_button.click()
    assert "busy" in annotation_driver.banner_text
    annotation_driver.activate_control(annotation_driver.window.activity.cancel_button)
    assert annotation_driver.window.session.annotated[0].form == "Le"
    annotation_driver.press_key(Qt.Key_F9)
    assert annotation_driver.window.session.annotated[0].form == "Or"


@pytest.mark.parametrize(
    ("query", "match_field", "expected_forms"),
    [
        ("étoit", "form", ["étoit"]),
        ("était", "normalised", ["eſtoit", "estoit", "étoit"]),
        ("être", "lemma", ["eſtoit", "estoit", "étoit", "ſont"]),
        ("licorne", "lemma", []),
    ],
)
def test_concordance_matches_by_form_normalised_form_or_lemma(
    annotation_driver, query, match_field, expected_forms
):
    assert annotation_driver.search_concordance(query, match_field) == expected_forms


def test_a_search_by_tag_shows_the_reference_and_the_speaker(empty_driver):
    speech = '<div n="2"><sp who="#roy"><l n="41">Il eſtoit ſeul.</l></sp></div>'
    empty_driver.open_file(f"<TEI><text>{speech}</text></TEI>")
    empty_driver.annotate_text()
    assert empty_driver.search_concordance("VERcjg", "tag") == ["eſtoit"]
    table = empty_driver.window.concordance_page.table
    assert get_cell_texts(table, "Reference", "Speaker") == [["2.41", "roy"]]


def test_context_menu_opens_the_concordance_and_a_line_opens_in_the_editor(annotation_driver):
    editor, page = annotation_driver.editor_driver.editor, annotation_driver.window.concordance_page
    menu = annotation_driver.editor_driver.open_context_menu("étoit")
    menu.hide()
    annotation_driver.activate_control(
        next(action for action in menu.actions() if "Concordance" in action.text())
    )
    page.table.selectRow(2)
    annotation_driver.activate_control(page.order_switch.button_by_value["left"])
    assert [line.form for line in page.table.records] == ["étoit", "eſtoit", "estoit"]
    annotation_driver.activate_control(
        page.save_button, path := annotation_driver.directory / "lignes.csv"
    )
    rows = list(csv.DictReader(path.open(encoding="utf-8-sig")))
    assert [(row["page"], row["form"]) for row in rows][:2] == [("8", "étoit"), ("7", "eſtoit")]
    editor.insertPlainText("😀 ")
    page.open_button.click()
    assert editor.textCursor().selectedText() == "étoit"


def test_directory_search_continues_after_a_malformed_file(annotation_driver):
    (directory := annotation_driver.directory / "corpus").mkdir()
    (directory / "a.txt").write_text("Il auoit peur.\nElle eſtoit ſeule.", "utf-8")
    (directory / "b.xml").write_text("<TEI><text>", "utf-8")
    page = annotation_driver.window.concordance_page
    page.directory_field.set_path(directory)
    annotation_driver.search_concordance("être", "lemma")
    assert get_cell_texts(page.table, "File", "Reference") == [["a.txt", "l. 2"]]
    assert "b.xml" in page.activity.banner.message_label.text()
    annotation_driver.activate_control(page.open_button)
    assert annotation_driver.editor_driver.editor.textCursor().selectedText() == "eſtoit"
    assert len(page.table.records) == 1


def test_a_directory_search_lists_the_files_that_it_skipped(annotation_driver):
    (directory := annotation_driver.directory / "corpus").mkdir()
    (directory / "a.txt").write_text("Il auoit peur.", "utf-8")
    (directory / ".b.txt").write_text("Il auoit faim.", "utf-8")
    (directory / "c.png").write_bytes(b"\x89PNG\0\0")
    page = annotation_driver.window.concordance_page
    page.directory_field.set_path(directory)
    annotation_driver.search_concordance("avoir", "lemma")
    assert page.activity.banner.message_label.text() == "Files skipped: 2."
    annotation_driver.activate_control(page.activity.banner.action_button)
    first, second = page.findChild(QPlainTextEdit).toPlainText().splitlines()
    assert ".b.txt" in first and "c.png" in second


def test_frequencies_count_the_text_and_follow_its_corrections(annotation_driver):
    page = annotation_driver.window.frequencies_page
    annotation_driver.correct_lemma("porte", "huis")
    annotation_driver.controller.show_frequencies()
    annotation_driver.wait_until_idle()
    assert ["3", "était"] in get_cell_texts(page.table, "Times", "Normalised form")
    page.unit_switch.set_value("lemma")
    page.word_field.setText("porte")
    annotation_driver.activate_control(page.count_button)
    assert get_cell_texts(page.table, "Times", "Form") == [["1", "porte"]]
    annotation_driver.activate_control(annotation_driver.window.undo_button)
    assert get_cell_texts(page.table, "Times", "Form") == [["2", "porte"]]
    assert not page.save_chart_button.isVisible()


def test_frequencies_chart_the_spellings_of_a_dated_directory(annotation_driver, monkeypatch):
    (directory := annotation_driver.directory / "corpus").mkdir()
    for name, text in {
        "a.txt": "Il eſtoit ſeul.",
        "b.txt": "Il étoit ſeul.",
        "c.xml": "<TEI>",
        "metadata.tsv": "file\tyear\tlicence\na.txt\t1600\tCC0\nb.txt\t1700\tCC0",
    }.items():
        (directory / name).write_text(text, "utf-8")
    page = annotation_driver.window.frequencies_page
    page.directory_field.set_path(directory)
    page.word_field.setText("était")
    annotation_driver.controller.show_frequencies()
    annotation_driver.activate_control(page.count_button)
    assert get_cell_texts(page.table, "Year", "Form") == [["1600", "eſtoit"], ["1700", "étoit"]]
    assert "c.xml" in page.activity.banner.message_label.text()
    image = page.chart_label.pixmap().toImage()
    # The background is opaque, so that the black labels show in the dark theme.
    assert image.pixelColor(image.width() - 2, image.height() - 2) == Qt.white
    paths = [directory.parent / name for name in ("a.tsv", "a.svg")]
    for path, button in zip(paths, (page.save_table_button, page.save_chart_button), strict=True):
        monkeypatch.setattr(import_export, "prompt_save_path", lambda *_, path=path: path)
        annotation_driver.activate_control(button)
    assert paths[0].read_text("utf-8").splitlines()[1] == "1600\teſtoit\t1\t333333.3"
    assert "eſtoit, 1600: 1/1" in [title.text for title in etree.parse(paths[1]).iter("{*}title")]


def test_names_are_merged_identified_retyped_and_split(annotation_driver):
    page, card = annotation_driver.window.names_page, annotation_driver.window.names_page.card
    annotation_driver.select_names("Mazarin", "Iules")
    annotation_driver.activate_control(page.merge_button)
    assert page.selected_name.spellings == {"Mazarin": 2, "Iules": 1}
    card.identifier_field.setText("le cardinal")
    annotation_driver.activate_control(card.apply_button)
    assert "not an identifier" in annotation_driver.banner_text
    card.identifier_field.setText("Q26702")
    card.kind_combo.setCurrentIndex(card.kind_combo.findData("other"))
    annotation_driver.activate_control(card.apply_button)
    card.mentions_table.clearSelection()
    card.mentions_table.selectRow(2)
    annotation_driver.activate_control(card.split_button)
    assert get_cell_texts(page.table, "Name", "Type", "Times", "Identifier") == [
        ["Iules", "Other name", "1", ""],
        ["Mazarin", "Other name", "2", "Q26702"],
        ["Paris", "Place", "2", ""],
    ]
    annotation_driver.activate_control(annotation_driver.window.undo_button)
    assert [name.label for name in page.table.records] == ["Mazarin", "Paris"]


def test_each_export_contains_the_corrections_and_never_overwrites_the_source(annotation_driver):
    annotation_driver.correct_lemma("porte", "huis")
    tree = etree.parse(annotation_driver.export_annotation(0, "a.xml"))
    assert [page.get("n") for page in tree.iter("{*}pb")] == ["7", "8"]
    assert [w.get("lemma") for w in tree.iter("{*}w") if w.text == "porte"] == ["huis", "porte"]
    assert ["".join(name.itertext()) for name in tree.iter("{*}placeName")] == ["Paris"] * 2
    assert "\nporte\thuis\tNOMcom\t" in annotation_driver.export_annotation(1, "a.tsv").read_text(
        "utf-8"
    )
    sentences = conllu.parse(annotation_driver.export_annotation(2, "a.conllu").read_text("utf-8"))
    assert sentences[0].filter(lemma="huis")[0]["xpos"] == "NOMcom"
    assert "Paris,place" in annotation_driver.export_annotation(5, "noms.csv").read_text("utf-8")
    assert "<listPlace>" in annotation_driver.export_annotation(5, "noms.xml").read_text("utf-8")
    annotation_driver.activate_control(
        annotation_driver.window.export_button.menu().actions()[0],
        annotation_driver.path,
        QMessageBox.Yes,
    )
    assert (
        "is the source" in annotation_driver.banner_text,
        annotation_driver.path.read_text("utf-8"),
    ) == (True, TEI_DOCUMENT)


def test_quitting_during_an_export_requires_confirmation(annotation_driver):
    assert annotation_driver.controller.confirm_close()
    annotation_driver.editor_driver.queue_dialog_answers(
        path := annotation_driver.directory / "a.xml"
    )
    annotation_driver.window.export_button.menu().actions()[0].trigger()
    annotation_driver.editor_driver.queue_dialog_answers(QMessageBox.No)
    assert not annotation_driver.main_window.close()
    annotation_driver.wait_until_idle()
    assert "exported" in annotation_driver.editor_driver.dialog_messages[0] and path.exists()


def test_pyrrha_table_is_imported_then_undone_in_the_background(annotation_driver, monkeypatch):
    table_path = annotation_driver.export_annotation(1, "a.tsv")
    table_text = table_path.read_text("utf-8")
    table_path.write_text(table_text.replace("porte\tporte", "porte\thuis"), "utf-8")
    annotation_driver.activate_control(annotation_driver.window.import_button, table_path)
    assert annotation_driver.get_lemmas("porte") == ["huis", "huis"]
    assert "corrected: 2" in annotation_driver.banner_text
    monkeypatch.setattr(session, "MAX_SYNCHRONOUS_DECISION_COUNT", 1)
    annotation_driver.activate_control(annotation_driver.window.undo_button)
    assert (annotation_driver.get_lemmas("porte"), annotation_driver.banner_text) == (
        ["porte", "porte"],
        "",
    )
    table_path.write_text(table_text.replace("VERcjg", "VERBE"), "utf-8")
    annotation_driver.activate_control(annotation_driver.window.import_button, table_path)
    assert "a.tsv, line 5" in annotation_driver.banner_text


def test_each_page_fits_a_small_screen_and_has_unique_mnemonics(annotation_driver):
    window = annotation_driver.window
    assert window.layout().minimumSize().width() <= 1200
    for page in (window.tokens_page, window.concordance_page, window.names_page):
        containers = page, window.pages.cornerWidget()
        widget_types = QAbstractButton, QLabel
        texts = [
            widget.text()
            for container in containers
            for widget_type in widget_types
            for widget in container.findChildren(widget_type)
        ]
        mnemonics = list(filter(None, (QKeySequence.mnemonic(text).toString() for text in texts)))
        assert sorted(mnemonics) == sorted(set(mnemonics))
