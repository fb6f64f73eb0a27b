"""Compare typing and clicks with the findings off and on, and time the report after an edit.

The modes alternate within one run, and all times are processor time. "words" underlines only
repeated and unknown words. "all" enables every rule, and shows the Style panel.
"""

import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.revising import (
    LAST_PAGE_HEADING,
    TYPED_TEXT,
    ProofreadingBenchmark,
    generate_novel,
    read_treebank,
)
from motjuste.proofreading.findings import StyleRule

MODES, ROUND_COUNT, KEY_COUNT, CLICK_COUNT = ("off", "words", "all"), 4, 80, 10
KEY_INTERVAL_SECONDS = 0.04


class FindingsBenchmark(ProofreadingBenchmark):
    """Record, by mode, the processor time of the window's thread and of the analysis process."""

    def set_mode(self, mode):
        """Enable the findings of `mode`, and wait for their first analysis."""
        preferences = self.proofreading.state.preferences
        preferences.show_repetitions = preferences.show_misspellings = mode != "off"
        preferences.show_style = mode == "all"
        other_rules = [str(rule) for rule in StyleRule if rule is not StyleRule.WORD]
        preferences.disabled_rules = [] if mode == "all" else other_rules
        self.window.panels.show_panel(self.window.substitution.panel)
        if mode == "all":
            self.proofreading.show_style_panel()
        self.editor.setFocus()
        self.run_event_loop(0.5)
        self.fetch_analysis_time()

    def time_action(self, action, idle_seconds):
        """Return the milliseconds until `action` is painted, then with the work that follows."""
        from PySide6.QtCore import QEventLoop, QTimer

        loop, start_time = QEventLoop(), time.thread_time()
        action()
        self.application.processEvents()
        paint_time = time.thread_time()
        QTimer.singleShot(round(1000 * idle_seconds), loop.quit)
        loop.exec()
        return 1000 * (paint_time - start_time), 1000 * (time.thread_time() - start_time)

    def record_round(self, mode, samples):
        """Click and type on the last page, and append the times to the lists in `samples`."""
        from PySide6.QtCore import QRegularExpression, Qt
        from PySide6.QtGui import QTextCursor
        from PySide6.QtTest import QTest

        editor, document = self.editor, self.editor.document()
        heading_index = editor.current_document.block_texts.index(LAST_PAGE_HEADING + "\n")
        word = QTextCursor(document.findBlockByNumber(heading_index + 1))
        editor.setTextCursor(word)
        editor.centerCursor()
        self.set_mode(mode)
        for _ in range(CLICK_COUNT):
            word = document.find(QRegularExpression(r"\b[a-z]{7,}\b"), word)
            editor.setTextCursor(word)
            self.application.processEvents()
            point = editor.cursorRect().center()

            def click_word(point=point):
                QTest.mouseClick(editor.viewport(), Qt.LeftButton, pos=point)

            editor.moveCursor(QTextCursor.EndOfWord)
            samples["click and its list"].append(self.time_action(click_word, 0.15)[1])
            self.window.substitution.close_list()
        editor.word_popup.close_all_sections()
        # The panel that replaces the closed list is no part of the first keystroke.
        self.run_event_loop(0.1)
        for key in TYPED_TEXT[:KEY_COUNT]:
            paint_ms, total_ms = self.time_action(
                lambda key=key: QTest.keyClick(editor, key), KEY_INTERVAL_SECONDS
            )
            samples["keystroke until painted"].append(paint_ms)
            samples["keystroke and its underlines"].append(total_ms)
        if mode == "all":
            start_time = self.fetch_analysis_time()
            # Longer than the panel's debounce delay.
            self.run_event_loop(2)
            samples["report after an edit"].append(1000 * (self.fetch_analysis_time() - start_time))
        while document.isUndoAvailable():
            editor.undo()

    def compare_modes(self, path):
        """Open `path`, and print the median and the 99th percentile of each measure by mode."""
        self.window.files.open_file(path)
        self.wait_until(
            lambda: (
                self.editor.current_document.has_path(path) and self.editor.current_document.profile
            )
        )
        start_time = self.fetch_analysis_time()
        self.set_mode("all")
        self.wait_until(self.proofreading.style_panel.status_label.isHidden)
        print(f"{path.name}: first report {self.fetch_analysis_time() - start_time:.1f} s")
        self.record_round("all", defaultdict(list))
        samples_by_mode = {mode: defaultdict(list) for mode in MODES}
        for mode in MODES * ROUND_COUNT:
            self.record_round(mode, samples_by_mode[mode])
        print(f"{'ms: median, 99th percentile':30}", *(f"{mode:>15}" for mode in MODES))
        for name in samples_by_mode["all"]:
            print(f"{name:30}", *(format_times(row[name]) for row in samples_by_mode.values()))


def format_times(times_ms):
    """Return the median and the 99th percentile of `times_ms`, as one cell of a table."""
    if not times_ms:
        return " " * 15
    percentile = statistics.quantiles(times_ms, n=100, method="inclusive")[-1]
    return f"{statistics.median(times_ms):8.1f}{percentile:7.1f}"


def encode_list_docx(text):
    """Return a DOCX file in which each line of `text` is an item of a two-level list."""
    from xml.sax.saxutils import escape

    from support.office_documents import build_list_docx, build_list_item_xml

    lines = enumerate(text.split("\n"))
    return build_list_docx("".join(build_list_item_xml(escape(s), 1, n % 2) for n, s in lines))


def add_arguments(parser):
    parser.add_argument("treebanks", nargs="+", type=Path)
    parser.add_argument("--docx", action="store_true", help="make each paragraph a list item")
    parser.add_argument("--words", nargs="+", type=int, default=(150_000, 1_500_000))


def run_benchmark(arguments):
    sentences = [text for path in arguments.treebanks for text, _ in read_treebank(path)]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as text_directory:
        benchmark = FindingsBenchmark()
        benchmark.timer.setInterval(50)
        for word_count in arguments.words:
            text = generate_novel(sentences, word_count)
            path = Path(text_directory, f"{word_count}.{'docx' if arguments.docx else 'txt'}")
            path.write_bytes(encode_list_docx(text) if arguments.docx else text.encode())
            benchmark.compare_modes(path)
        benchmark.window.engine_client.stop()
