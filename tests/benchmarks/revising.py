"""Measure the proofreading tools in the real editor, on a page and on two novels.

The texts are the treebanks' sentences, sampled into distinct paragraphs. Each treebank also gives
the lemmatisation accuracy and the rate of unknown words.
"""

import random
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from motjuste.proofreading.line_analyser import TextLines
from motjuste.proofreading.service import get_line_analyser
from motjuste.text.letters import fold_word

PAGE_WORD_COUNT, LAST_PAGE_HEADING = 1_500, "Dernier chapitre"
WORD_COUNTS = (PAGE_WORD_COUNT, 150_000, 1_500_000)
TYPED_TEXT = (
    'Il regarda l\'auberge, puis dit: "Quelle auberge!" et reprit son chemin vers la ville. ' * 3
)
CLICK_COUNT = 20


def read_treebank(path):
    """Yield each sentence of a CoNLL-U file, with its set of (form, lemma) pairs."""
    for block in path.read_text("utf-8").split("\n\n"):
        if text := re.search("^# text = (.*)", block, re.MULTILINE):
            rows = [line.split("\t") for line in block.splitlines() if line[:1].isdigit()]
            yield text[1], {(row[1], fold_word(row[2])) for row in rows}


def score_treebank(path):
    """Print the lemmatisation accuracy and the unknown word rate on a treebank."""
    texts, gold_sets = zip(*read_treebank(path), strict=True)
    lines = get_line_analyser().analyse_lines(TextLines(texts))
    correct_flags = [
        (text[occurrence.start : occurrence.end], occurrence.lemma.text) in gold_pairs
        for text, gold_pairs, line in zip(texts, gold_sets, lines, strict=True)
        for occurrence in line.occurrences
    ]
    unknown_rate = sum(len(line.unknown_spans) for line in lines) / sum(
        line.word_count for line in lines
    )
    print(
        f"{path.name}: {statistics.mean(correct_flags):.1%} "
        f"of {len(correct_flags):,} lemmas right, ",
        end="",
    )
    print(f"{unknown_rate:.2%} of words unknown")


def generate_novel(sentences, word_count):
    """Return about `word_count` words, ending with a fixed page for the clicks and typing."""
    page = sample_paragraphs(sentences, PAGE_WORD_COUNT, seed=0)
    return "\n".join(
        [
            *sample_paragraphs(sentences, word_count - PAGE_WORD_COUNT, seed=word_count),
            LAST_PAGE_HEADING,
            *page,
        ]
    )


def sample_paragraphs(sentences, word_count, seed):
    """Return paragraphs of random `sentences` that total at least `word_count` words."""
    random_generator, paragraphs = random.Random(seed), []
    while word_count > 0:
        paragraphs.append(
            " ".join(random_generator.sample(sentences, random_generator.randint(2, 5)))
        )
        word_count -= len(paragraphs[-1].split())
    return paragraphs


def get_analysed_line_count():
    """Return the number of lines that this process has analysed."""
    return get_line_analyser().analysed_line_count


class ProofreadingBenchmark:
    """Drive one editor, and measure how long its thread blocks by the delay of a 1 ms timer."""

    def __init__(self):
        # The other processes import this module again, and must not load Qt.
        from PySide6.QtCore import Qt, QTimer
        from PySide6.QtWidgets import QApplication

        from motjuste.engine.settings import Settings
        from motjuste_desktop.application import show_main_window
        from motjuste_desktop.preferences import Preferences

        self.application = QApplication([])
        Preferences().engine_settings = Settings(model="none", cache=False)
        self.window = show_main_window(self.application)
        self.editor, self.proofreading = self.window.editor, self.window.proofreading
        self.tick_intervals_ms, self.last_tick_time = [], time.thread_time()
        self.timer = QTimer(timerType=Qt.PreciseTimer, interval=1, timeout=self.record_tick)
        self.timer.start()
        self.wait_until(lambda: self.window.engine_state.active_model)

    def record_tick(self):
        """Record the GUI thread's CPU time since the previous timer tick."""
        self.tick_intervals_ms.append(1000 * (time.thread_time() - self.last_tick_time))
        self.last_tick_time = time.thread_time()

    def wait_until(self, condition):
        """Process events until `condition()` is true, and return the elapsed milliseconds."""
        from PySide6.QtCore import QEventLoop

        start_time = time.perf_counter()
        while not condition():
            assert time.perf_counter() < start_time + 200
            self.application.processEvents(QEventLoop.WaitForMoreEvents)
        return 1000 * (time.perf_counter() - start_time)

    def run_event_loop(self, seconds):
        """Process events for `seconds`."""
        end = time.perf_counter() + seconds
        self.wait_until(lambda: time.perf_counter() > end)

    def fetch_analysed_line_count(self):
        """Return the number of lines that the analysis process has analysed."""
        from motjuste_desktop.tasks.analysis_client import get_analysis_client

        counts = []
        get_analysis_client().submit_function(get_analysed_line_count, whole_text=True).on_success(
            counts.append
        )
        self.wait_until(lambda: counts)
        return counts[0]

    def fetch_analysis_time(self, whole_text=True):
        """Wait for an analysis thread's pending calls, and return its processor time in seconds."""
        from motjuste_desktop.tasks.analysis_client import get_analysis_client

        times = []
        task = get_analysis_client().submit_function(time.thread_time, whole_text=whole_text)
        task.on_success(times.append)
        self.wait_until(lambda: times)
        return times[0]

    def measure_clicks(self):
        """Return the median latency of substitute requests on the last page, in milliseconds."""
        from PySide6.QtCore import QRegularExpression
        from PySide6.QtGui import QTextCursor

        document, durations_ms = self.editor.document(), []
        heading_index = self.editor.current_document.block_texts.index(LAST_PAGE_HEADING + "\n")
        word_cursor = QTextCursor(document.findBlockByNumber(heading_index))
        for _ in range(CLICK_COUNT):
            word_cursor = document.find(QRegularExpression("[a-z]{9}"), word_cursor)
            word_cursor.setPosition(word_cursor.selectionStart())
            start_time = time.perf_counter()
            self.editor.setTextCursor(word_cursor)
            self.window.substitution.show_caret_substitutes()
            self.wait_until(lambda: self.window.substitution.panel.suggestions)
            durations_ms.append(1000 * (time.perf_counter() - start_time))
            self.run_event_loop(0.15)
            self.window.substitution.close_list()
            word_cursor.setPosition(word_cursor.position() + 5)
        return statistics.median(durations_ms)

    def measure_keystrokes(self):
        """Return the 99th percentile of keystroke-to-paint time: wall time, then CPU time."""
        from PySide6.QtTest import QTest

        wall_times_ms, cpu_times_ms = [], []
        for index, key in enumerate(TYPED_TEXT):
            start_times = time.perf_counter(), time.thread_time()
            QTest.keyClick(self.editor, key)
            self.application.processEvents()
            wall_times_ms.append(1000 * (time.perf_counter() - start_times[0]))
            cpu_times_ms.append(1000 * (time.thread_time() - start_times[1]))
            # The long pauses exceed the debounce delay, so that the panel refreshes its report.
            self.run_event_loop(0.025 if index % 100 else 1.6)
        return (
            statistics.quantiles(durations_ms, n=100)[-1]
            for durations_ms in (wall_times_ms, cpu_times_ms)
        )

    def measure_file(self, path):
        """Open `path`, run each proofreading tool, and return the measurements by label."""
        from PySide6.QtGui import QTextCursor

        self.window.files.open_file(path)
        self.wait_until(
            lambda: (
                self.editor.current_document.has_path(path) and self.editor.current_document.profile
            )
        )
        document, panel = self.editor.document(), self.proofreading.style_panel
        # Warm the tagger's cache with these sentences, so that all text sizes are comparable.
        self.measure_clicks()
        self.tick_intervals_ms.clear()
        start_time = time.perf_counter()
        self.proofreading.show_style_panel()
        report_times = []
        panel.tree.model().dataChanged.connect(lambda: report_times.append(time.perf_counter()))
        measurements = {"click, after asking for the report": self.measure_clicks()}
        self.wait_until(lambda: report_times)
        measurements["first report"] = 1000 * (report_times[0] - start_time)
        measurements["click"] = self.measure_clicks()
        initial_line_count = self.fetch_analysed_line_count()
        measurements["keystroke, p99"], measurements["keystroke, p99, processor"] = (
            self.measure_keystrokes()
        )
        self.wait_until(lambda: panel.latest_report.is_pending)
        measurements["report after an edit"] = self.wait_until(
            lambda: not panel.latest_report.is_pending
        )
        measurements[f"lines read again for {len(TYPED_TEXT)} keys"] = (
            self.fetch_analysed_line_count() - initial_line_count
        )
        self.proofreading.show_find_panel()
        find_panel = self.proofreading.find_panel
        find_panel.search_field.setText("ville")
        measurements["find a text"] = self.wait_until(lambda: find_panel.navigator.matches)
        find_panel.by_lemma_checkbox.setChecked(True)
        measurements["find a lemma"] = self.wait_until(lambda: find_panel.navigator.matches)
        find_panel.by_lemma_checkbox.setChecked(False)
        find_panel.search_field.clear()
        measurements["longest block, processor"] = max(self.tick_intervals_ms)
        self.window.panels.show_panel(self.window.substitution.panel)
        self.editor.moveCursor(QTextCursor.Start)
        self.window.banner.hide()
        self.tick_intervals_ms.clear()
        self.proofreading.typography.apply_typography()
        measurements["typeset the whole text"] = self.wait_until(self.window.banner.isVisible)
        measurements["its longest block, processor"] = max(self.tick_intervals_ms)
        document.setModified(False)
        return measurements


def add_arguments(parser):
    parser.add_argument("treebanks", nargs="+", type=Path)
    parser.add_argument("--docx", action="store_true")
    parser.add_argument("--words", nargs="+", type=int, default=WORD_COUNTS)


def run_benchmark(arguments):
    from motjuste.documents import convert_for_path, create_document

    for path in arguments.treebanks:
        score_treebank(path)
    sentences = [text for path in arguments.treebanks for text, _ in read_treebank(path)]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as text_directory:
        benchmark, columns = ProofreadingBenchmark(), []
        for word_count in arguments.words:
            text, path = (
                generate_novel(sentences, word_count),
                Path(text_directory, f"{word_count}.txt"),
            )
            path = path.with_suffix(".docx") if arguments.docx else path
            path.write_bytes(convert_for_path(path, create_document(text), text).encode(text))
            columns.append(benchmark.measure_file(path))
        print(
            f"{'milliseconds, by words':38}",
            *(f"{word_count:10,}" for word_count in arguments.words),
        )
        for name in columns[0]:
            print(f"{name:38}", *(f"{column[name]:10,.1f}" for column in columns))
        print(
            "loaded in the window:", {"torch", "spacy"} & set(sys.modules) or "no torch, no spaCy"
        )
        benchmark.window.engine_client.stop()
