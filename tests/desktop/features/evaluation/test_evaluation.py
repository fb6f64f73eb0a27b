"""GUI tests of the evaluation window, with real worker processes."""

import csv
import hashlib
import io
import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLabel, QMessageBox, QPushButton

from motjuste.encoders import catalogue
from motjuste.evaluation.runs import save_run, score_answer_file
from motjuste.evaluation.semdis.benchmark import CHECKSUMS, read_benchmark
from motjuste.storage.runs import RunStore
from motjuste_desktop import translation
from motjuste_desktop.features.evaluation import tasks
from motjuste_desktop.features.evaluation.layers_chart import compute_ticks
from motjuste_desktop.widgets.job_panel import format_remaining_time
from motjuste_desktop.widgets.numbers import format_number
from support import semdis_download
from support.http_server import run_mock_server
from support.semdis_sample import SEMDIS_FILES, write_semdis_dataset


class EvaluationDriver:
    def __init__(self, editor_driver):
        self.editor_driver = editor_driver
        self.controller = controller = editor_driver.window.evaluation
        controller.show_window()
        editor_driver.wait_until(lambda: controller.window)
        self.window, self.page = controller.window, controller.window.semdis_page
        self.form = self.page.form
        editor_driver.wait_until(self.window.isActiveWindow)
        self.wait_until_idle()

    @property
    def banner_text(self):
        banner = self.window.currentWidget().activity.banner
        return banner.message_label.text() if banner.isVisible() else ""

    def wait_until_idle(self):
        self.editor_driver.wait_until(
            lambda: not (self.window.is_busy or self.controller.thread_runner.pending_count)
        )

    def activate_control(self, control, *answers):
        if answers:
            self.editor_driver.queue_dialog_answers(*answers)
        assert control.isEnabled()
        control.click() if isinstance(control, QPushButton) else control.trigger()
        self.wait_until_idle()

    def select_dataset(self, directory, model="none"):
        self.form.directory_field.set_path(directory)
        self.form.refresh_models()
        self.form.model_combo.setCurrentIndex(self.form.model_combo.findData(str(model)))
        self.wait_until_idle()

    def score_answer_file(self, answers_path):
        self.activate_control(self.page.score_button, answers_path)


def get_cell_texts(table):
    model = table.model()
    column_indices = range(model.columnCount())
    return [
        [model.index(row, column).data() for column in column_indices]
        for row in range(model.rowCount())
    ]


@pytest.fixture
def dataset_directory(tmp_path):
    return write_semdis_dataset(tmp_path / "own")


@pytest.fixture
def evaluation_driver(driver):
    return EvaluationDriver(driver)


@pytest.fixture
def scored_driver(evaluation_driver, dataset_directory):
    evaluation_driver.select_dataset(dataset_directory)
    evaluation_driver.score_answer_file(dataset_directory / "system.txt")
    return evaluation_driver


@pytest.fixture
def semdis_server(monkeypatch):
    with run_mock_server() as server:
        files = dict(zip(CHECKSUMS, map(str.encode, SEMDIS_FILES.values()), strict=True))
        server.files |= {f"/{name}": data for name, data in files.items()}
        checksums = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
        monkeypatch.setattr(
            tasks,
            "download_semdis",
            partial(semdis_download.download_from_mock_server, server.url + "/", checksums),
        )
        yield server


@pytest.mark.parametrize(
    ("module", "forbidden_modules"),
    [
        ("main_window", {"motjuste.evaluation", "motjuste_desktop.features.evaluation.window"}),
        ("features.evaluation.window", {"torch", "spacy", "transformers", "httpx2"}),
        ("features.evaluation.tasks", {"PySide6"}),
    ],
)
def test_module_does_not_import_forbidden_modules(module, forbidden_modules):
    code = f"import sys, motjuste_desktop.{module}; print(*sys.modules)"
    assert not forbidden_modules & set(
        subprocess.check_output([sys.executable, "-c", code], text=True).split()
    )


def test_nothing_is_downloaded_before_the_licence_is_accepted(semdis_server, evaluation_driver):
    evaluation_driver.activate_control(evaluation_driver.form.download_button, QMessageBox.No)
    assert "CC BY-NC-SA" in evaluation_driver.editor_driver.dialog_messages[0]
    assert not semdis_server.requests and not evaluation_driver.page.run_button.isEnabled()
    evaluation_driver.activate_control(evaluation_driver.form.download_button, QMessageBox.Yes)
    assert evaluation_driver.form.summary_label.text().startswith("Items: 5. Target words: 4.")
    assert evaluation_driver.page.run_button.isEnabled()


def test_corrupted_download_is_rejected(semdis_server, evaluation_driver):
    semdis_server.transform_body = bytes.swapcase
    evaluation_driver.activate_control(evaluation_driver.form.download_button, QMessageBox.Yes)
    assert (
        "checksum" in evaluation_driver.banner_text
        and evaluation_driver.form.benchmark_source is None
    )


def test_run_is_reported_and_stored_while_the_editor_stays_responsive(
    evaluation_driver, dataset_directory
):
    page, writer = evaluation_driver.page, evaluation_driver.editor_driver
    evaluation_driver.select_dataset(dataset_directory)
    assert not page.run_grid_button.isEnabled()
    progress_texts = []
    page.run_button.click()
    page.activity.job.on_progress(
        lambda *_: progress_texts.append(page.activity.progress_label.text())
    )
    assert not page.run_button.isEnabled()
    writer.open_text("La maison dort.")
    assert writer.click_word("maison").substitutes
    evaluation_driver.wait_until_idle()
    assert (progress_texts[0], progress_texts[-1]) == ("0 of 5", "5 of 5")
    assert page.report_tab.title_label.text() == "Run 1: hybrid · Dictionaries only"
    assert "median" in page.report_tab.summary_label.text()
    row_names = [row[0] for row in get_cell_texts(page.report_tab.scores_table)]
    assert row_names[0] == "All items" and row_names[-4:] == ["Noun", "Verb", "Adjective", "Adverb"]
    assert [info.model for info in RunStore().list_runs()] == ["none"]


def test_cancelled_run_is_neither_displayed_nor_stored(evaluation_driver, dataset_directory):
    evaluation_driver.select_dataset(dataset_directory)
    evaluation_driver.page.run_button.click()
    evaluation_driver.activate_control(evaluation_driver.page.activity.cancel_button)
    assert evaluation_driver.page.run_button.isEnabled() and not evaluation_driver.banner_text
    assert not evaluation_driver.page.report_tab.is_content_visible and not RunStore().list_runs()


def test_quitting_during_a_run_requires_confirmation(evaluation_driver, dataset_directory):
    evaluation_driver.select_dataset(dataset_directory)
    evaluation_driver.page.run_button.click()
    evaluation_driver.window.close()
    evaluation_driver.editor_driver.queue_dialog_answers(QMessageBox.No)
    assert not evaluation_driver.editor_driver.window.close() and evaluation_driver.window.is_busy
    evaluation_driver.activate_control(evaluation_driver.page.activity.cancel_button)
    assert evaluation_driver.editor_driver.window.close()


def test_external_answer_file_is_scored_over_all_items(scored_driver):
    report = scored_driver.page.report_tab
    overall_row = get_cell_texts(report.scores_table)[0]
    assert [cell.split()[0] for cell in overall_row[1:]] == [
        "5",
        "0.420",
        "0.425",
        "0.275",
        "0.425",
    ]
    assert all("[" in cell for cell in overall_row[2:])
    assert "Answered: 4 of 5." in report.summary_label.text()
    assert "not directly comparable" in report.notes_label.text()
    assert "Published, on other items than these (first gold)" in report.chart.rows
    assert "Desalle et al. 2014: BEST 0.29, OOT 0.41" in report.chart.accessibleDescription()


def test_the_baseline_has_its_known_scores(evaluation_driver, corpora_directory):
    evaluation_driver.select_dataset(corpora_directory / "semdis")
    evaluation_driver.score_answer_file(corpora_directory / "semdis" / "baseline_dicosyn.txt")
    assert [
        cell[:5] for cell in get_cell_texts(evaluation_driver.page.report_tab.scores_table)[0][2:4]
    ] == ["0.149", "0.317"]


def test_second_gold_excludes_items_and_has_separate_published_scores(
    evaluation_driver, dataset_directory
):
    second_gold_path = dataset_directory.parent / "second.txt"
    second_gold_path.write_text("maison.n 1 :: logis 2.5; demeure 1.25\n")
    evaluation_driver.select_dataset(dataset_directory)
    evaluation_driver.activate_control(
        evaluation_driver.form.gold_field.browse_button, second_gold_path
    )
    assert "Left out, with no gold: 4." in evaluation_driver.form.summary_label.text()
    evaluation_driver.score_answer_file(dataset_directory / "system.txt")
    assert (
        "Desalle et al. 2014: BEST 0.48"
        in evaluation_driver.page.report_tab.chart.accessibleDescription()
    )
    assert evaluation_driver.editor_driver.window.preferences.evaluation_gold_path == str(
        second_gold_path
    )


def test_a_cleared_dataset_shows_no_late_summary(evaluation_driver, dataset_directory):
    field = evaluation_driver.form.directory_field
    field.set_path(dataset_directory)
    field.line_edit.clear()
    field.changed.emit()
    evaluation_driver.wait_until_idle()
    assert evaluation_driver.form.summary_label.text() == ""


def test_held_out_words_are_scored_separately(driver, dataset_directory):
    run = score_answer_file(read_benchmark(dataset_directory), dataset_directory / "system.txt")
    outcomes = [
        replace(outcome, is_training_word=outcome.item.pos == "NOUN") for outcome in run.outcomes
    ]
    save_run(replace(run, outcomes=tuple(outcomes)))
    report = EvaluationDriver(driver).page.report_tab
    assert get_cell_texts(report.scores_table)[1][:2] == ["Words not fitted on", "3"]
    assert "fitted on 1 of these 4 words" in report.notes_label.text()


def test_malformed_files_are_reported_with_their_line(evaluation_driver, dataset_directory):
    evaluation_driver.select_dataset(dataset_directory)
    (dataset_directory / "system.txt").write_text("maison.n 1 :: logis\nmaison.n 2 logis\n")
    evaluation_driver.score_answer_file(dataset_directory / "system.txt")
    assert "system.txt, line 2" in evaluation_driver.banner_text
    evaluation_driver.select_dataset(
        write_semdis_dataset(
            dataset_directory, gold=SEMDIS_FILES["gold.txt"].replace("clos 5", "clos")
        )
    )
    assert "gold.txt, line 4" in evaluation_driver.form.error_label.text()
    evaluation_driver.activate_control(evaluation_driver.page.run_button)
    assert "gold.txt, line 4" in evaluation_driver.banner_text


def test_run_is_displayed_even_if_saving_fails(evaluation_driver, dataset_directory):
    RunStore().path.mkdir(parents=True)
    evaluation_driver.select_dataset(dataset_directory)
    evaluation_driver.score_answer_file(dataset_directory / "system.txt")
    assert evaluation_driver.page.report_tab.title_label.text() == "system"
    assert "runs.sqlite cannot be read or saved" in evaluation_driver.banner_text


def test_items_sort_by_score_and_highlight_hits(scored_driver):
    table = scored_driver.page.items_tab.table
    table.actions()[-1].trigger()
    assert [row[-1] for row in get_cell_texts(table)] == ["0.00", "0.00", "0.38", "0.75", "1.00"]
    table.sort_by_column(5)
    table.selectRow(1)
    assert scored_driver.page.items_tab.selected_outcome.item.id == "1"
    pieces = table.model().get_cell_text(table.model().index(1, 3))
    assert [text for text, text_style in pieces if text_style == "marked"] == ["logis", "demeure"]


def test_copied_rows_paste_into_a_spreadsheet_as_one_row_of_text(scored_driver, qapp):
    table = scored_driver.page.items_tab.table
    table.selectRow(1)
    scored_driver.editor_driver.qtbot.keySequence(table, QKeySequence.Copy)
    [row] = csv.reader(io.StringIO(qapp.clipboard().text()), delimiter="\t")
    assert row[:2] == ["maison.n\n2", "'- Cette maison vend thés & cafés."]


def test_sentence_is_never_parsed_as_markup(evaluation_driver, dataset_directory):
    xml = SEMDIS_FILES["phrases.xml"].replace("L' été", "&lt;b&gt;😀 &amp;lt;")
    evaluation_driver.select_dataset(write_semdis_dataset(dataset_directory, phrases=xml))
    evaluation_driver.score_answer_file(dataset_directory / "system.txt")
    assert evaluation_driver.page.items_tab.detail_view.toPlainText().startswith(
        "<b>😀 &lt;, sa maison"
    )
    evaluation_driver.activate_control(evaluation_driver.page.items_tab.open_button)
    assert evaluation_driver.editor_driver.editor.textCursor().selectedText() == "maison"


def test_sentence_opens_in_a_new_tab_and_preserves_unsaved_text(scored_driver):
    writer, items = scored_driver.editor_driver, scored_driver.page.items_tab
    writer.append_text("Mon roman.")
    unsaved_document = writer.editor.current_document
    items.table.selectRow(2)
    writer.qtbot.keyClick(items.table, Qt.Key_Return)
    assert writer.text == "Elle part avant la nuit."
    assert (
        writer.wait_for_suggestions().substitutes
        and writer.editor.highlighted_word.selectedText() == "part"
    )
    assert unsaved_document.text == "Mon roman." and unsaved_document.content.isModified()


def test_two_runs_are_compared_then_deleted(scored_driver, dataset_directory):
    page = scored_driver.page
    (dataset_directory / "other.txt").write_text("vite.r 5 :: rapidement\n")
    scored_driver.score_answer_file(dataset_directory / "other.txt")
    assert [row.name for row in page.report_tab.chart.rows[:2]] == ["other", "system"]
    assert not page.runs_tab.compare_button.isEnabled()
    page.runs_tab.table.selectAll()
    scored_driver.activate_control(page.runs_tab.compare_button)
    assert page.tabs.currentWidget() is page.comparison_tab
    assert get_cell_texts(page.comparison_tab.scores_table)[2][2].startswith("−0.220")
    assert get_cell_texts(page.comparison_tab.items_table)[4][1:] == [
        "No answer",
        "rapidement",
        "+1.00",
        "+0.75",
    ]
    page.runs_tab.table.selectRow(0)
    scored_driver.activate_control(page.runs_tab.delete_button, QMessageBox.No)
    assert len(page.stored_runs) == 2
    scored_driver.activate_control(page.runs_tab.delete_button, QMessageBox.Yes)
    assert (
        page.report_tab.title_label.text() == "Run 1: system"
        and not page.comparison_tab.is_content_visible
    )
    scored_driver.activate_control(page.runs_tab.delete_button, QMessageBox.Yes)
    assert not any(page.tabs.widget(tab).is_content_visible for tab in range(page.tabs.count()))


def test_exported_answers_round_trip_with_the_same_score(scored_driver, tmp_path):
    runs = scored_driver.page.runs_tab
    scored_driver.activate_control(runs.export_items_action, tmp_path / "items")
    with (tmp_path / "items.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["hits"] == "logis; demeure"
    scored_driver.activate_control(runs.export_answers_action, tmp_path / "again.txt")
    scored_driver.score_answer_file(tmp_path / "again.txt")
    scored_driver.activate_control(runs.export_scores_action, tmp_path / "all.csv")
    with (tmp_path / "all.csv").open(encoding="utf-8-sig") as file:
        assert [row["best"] for row in csv.DictReader(file)] == ["0.42", "0.42"]


def test_grid_runs_in_one_action_and_its_answers_are_plotted_by_layer(
    evaluation_driver, dataset_directory, dalembert
):
    page = evaluation_driver.page
    catalogue.set_custom_model_directory("modern", dalembert)
    evaluation_driver.select_dataset(dataset_directory, dalembert.resolve())
    evaluation_driver.form.item_limit_spin_box.setValue(2)
    evaluation_driver.activate_control(page.run_grid_button)
    assert page.tabs.currentWidget() is page.grid_tab, evaluation_driver.banner_text
    table = get_cell_texts(page.grid_tab.table)
    assert len(table) == 20 and table[0][0] == "zhou α=0.1" and all(map(all, table))
    page.grid_tab.table.setCurrentIndex(page.grid_tab.table.model().index(1, 3))
    evaluation_driver.editor_driver.qtbot.keyClick(page.grid_tab.table, Qt.Key_Return)
    evaluation_driver.wait_until_idle()
    assert page.results.run_info.name == "validation d=0.3"

    evaluation_driver.activate_control(page.items_tab.plot_button)
    evaluation_driver.activate_control(page.layers_tab.next_button)
    evaluation_driver.editor_driver.wait_until(lambda: page.layers_tab.plot_view.is_content_visible)
    assert page.layers_tab.title_label.text() == "partir.v 3"
    assert (
        tuple(curve.name for curve in page.layers_tab.chart.curves)
        == page.items_tab.selected_outcome.answers
    )
    chart = page.layers_tab.chart
    evaluation_driver.editor_driver.qtbot.mouseMove(
        chart, chart.get_legend_rect(0).center().toPoint()
    )
    evaluation_driver.editor_driver.wait_until(lambda: chart.hovered_rank == 0)
    for tab in range(page.tabs.count()):
        page.tabs.setCurrentIndex(tab)
        assert not evaluation_driver.window.grab().isNull()
    evaluation_driver.window.close()


def test_parallel_lines_are_scored(evaluation_driver, tmp_path):
    page = evaluation_driver.window.normalisation_page
    evaluation_driver.window.setCurrentWidget(page)
    pairs_path = tmp_path / "pairs.tsv"
    pairs_path.write_text("Il eſtoit là.\tIl était là.\nvne maiſon\tune cabane\n", "utf-8")
    evaluation_driver.activate_control(page.dataset_field.browse_button, pairs_path)
    evaluation_driver.activate_control(page.run_button)
    assert get_cell_texts(page.scores_table)[0] == ["Symmetric word accuracy", "83.33%"]
    assert get_cell_texts(page.mistakes_table) == [["maison", "cabane", "1"]]
    pairs_path.write_text("a\tb\nc\td\te\n")
    evaluation_driver.activate_control(page.run_button)
    assert "pairs.tsv, line 2" in evaluation_driver.banner_text


def test_tags_are_scored_by_spelling_and_century_with_published_scores(evaluation_driver, tmp_path):
    page = evaluation_driver.window.tagging_page
    evaluation_driver.window.setCurrentWidget(page)
    (directory := tmp_path / "original" / "17").mkdir(parents=True)
    rows = ["Il\til\tPROper", "eſtoit\têtre\tVERcjg", "ſeul\tseul\tINJ", ".\t.\tPONfrt"]
    (directory / "lettre.tsv").write_text("\n".join(["form\tlemma\tPOS", *rows]), "utf-8")
    page.dataset_field.set_path(tmp_path / "original")
    evaluation_driver.activate_control(page.run_button)
    expected_scores = ["4", "75.00", "100.00", ""]
    assert get_cell_texts(page.scores_table) == [
        ["Original", "17", *expected_scores, "93.95", "88.93", "96.16"],
        ["Original", "all", *expected_scores, "93.12", "89.27", "95.60"],
    ]
    assert get_cell_texts(page.mistakes_table) == [["ADJqua", "INJ", "1", "ſeul"]]


def test_tab_order_covers_the_form_then_the_results(scored_driver):
    page, form = scored_driver.page, scored_driver.form
    page.tabs.setCurrentWidget(page.items_tab)
    form.method_combo.setCurrentIndex(form.method_combo.findData("espasa"))
    form.directory_field.setFocus()
    expected = [
        *(
            form.directory_field.browse_button,
            form.download_button,
            form.gold_field.line_edit,
            form.gold_field.browse_button,
            form.official_page_button,
        ),
        *(
            form.item_limit_spin_box,
            form.model_combo,
            form.device_combo,
            form.precision_combo,
            form.method_combo,
        ),
        *(
            *form.parameter_spin_boxes.values(),
            page.run_button,
            page.score_button,
            page.tabs.tabBar(),
        ),
        *(
            page.items_tab.table,
            page.items_tab.detail_view,
            page.items_tab.open_button,
            page.items_tab.plot_button,
        ),
    ]
    focused_widgets = []
    for _ in expected:
        scored_driver.editor_driver.qtbot.keyClick(scored_driver.window.focusWidget(), Qt.Key_Tab)
        focused_widgets.append(scored_driver.window.focusWidget())
    assert focused_widgets == expected


@pytest.mark.parametrize("language", ["en_GB", "fr_FR"])
def test_each_page_fits_a_small_screen_and_has_unique_mnemonics(qapp, driver, language):
    translation.install_translators(qapp, QLocale(language))
    try:
        window = EvaluationDriver(driver).window
    finally:
        translation.install_translators(qapp, QLocale("en_US"))
    assert window.minimumSizeHint().width() <= window.width() <= 1366 and window.height() <= 700
    for page in (window.semdis_page, window.normalisation_page, window.tagging_page):
        controls = [*page.findChildren(QPushButton), *page.findChildren(QLabel)]
        mnemonics = [QKeySequence.mnemonic(control.text()).toString() for control in controls]
        mnemonics = [mnemonic for mnemonic in mnemonics if mnemonic]
        assert sorted(mnemonics) == sorted(set(mnemonics))


@pytest.mark.parametrize(
    ("seconds", "expected"),
    [(0.2, "about 1 s left"), (89, "about 89 s left"), (600, "about 10 min left")],
)
def test_remaining_time_is_rounded(seconds, expected):
    assert format_remaining_time(seconds) == expected


def test_difference_that_rounds_to_zero_has_no_sign():
    assert [format_number(value, 2, True) for value in (-0.001, 0.5, -0.5)] == [
        "0.00",
        "+0.50",
        "−0.50",
    ]


@pytest.mark.parametrize(("low", "high"), [(1, 1), (0.31, 0.998), (-1, 1), (0.99, 1.0000001)])
def test_axis_ticks_enclose_the_value_range(low, high):
    ticks = compute_ticks(low, high)
    assert 2 <= len(ticks) <= 10 and ticks[0] <= low and high - 1e-4 <= ticks[-1] < 1.0001
