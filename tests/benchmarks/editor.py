"""Time the real editor on a page, a novel and ten novels, as text, as DOCX and as one paragraph.

The file's words are repeated to each size. All sizes have the same passage in their middle, which
gets the clicks and the typing. Each run has a new editor, an empty cache and the installed model.
"""

import json
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.measurement import build_call_command, read_peak_megabytes

PAGE_WORD_COUNT, NOVEL_WORD_COUNT = 800, 150_000
WORD_COUNTS = (PAGE_WORD_COUNT, NOVEL_WORD_COUNT, 10 * NOVEL_WORD_COUNT)
CLICK_COUNT = 15
CLICKED_PARAGRAPH_COUNT = 16
MAX_EXPORTED_PARAGRAPH_COUNT = 5_000
TYPED_TEXT = "Il ferme la porte de la maison, puis la porte du jardin. " * 4


class EditorBenchmark:
    """Drive one editor, and measure how long its thread blocks by the delay of a 1 ms timer."""

    def __init__(self, launch_time):
        # The engine's process imports this module again, and must not load Qt.
        from PySide6.QtCore import Qt, QTimer
        from PySide6.QtTest import QTest
        from PySide6.QtWidgets import QApplication

        from motjuste_desktop.application import show_main_window

        self.application = QApplication([])
        self.window = window = show_main_window(self.application)
        self.editor, self.panel = window.editor, window.substitution.panel
        QTest.qWaitForWindowExposed(window)
        self.application.processEvents()
        self.durations_by_name = {"launch to typing": [1000 * (time.time() - launch_time)]}
        self.wait_until(lambda: window.engine_state.active_model)
        self.durations_by_name["launch to model ready"] = [1000 * (time.time() - launch_time)]
        self.phase, self.last_tick_time = "opening", time.perf_counter()
        self.timer = QTimer(timerType=Qt.PreciseTimer, interval=1, timeout=self.record_tick)
        self.timer.start()

    def record_duration(self, name, start_time, clock=time.perf_counter):
        """Record under `name` the milliseconds elapsed on `clock` since `start_time`."""
        self.durations_by_name.setdefault(name, []).append(1000 * (clock() - start_time))

    def record_tick(self):
        """Record the interval since the previous timer tick, under the current phase."""
        self.record_duration(f"blocked while {self.phase}", self.last_tick_time)
        self.last_tick_time = time.perf_counter()

    def wait_until(self, condition):
        """Process events until `condition()` is true, for at most 120 seconds."""
        from PySide6.QtCore import QEventLoop

        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, self.panel.message_label.text()
            self.application.processEvents(QEventLoop.WaitForMoreEvents)

    def run_event_loop(self, seconds):
        """Process events for `seconds`."""
        end = time.perf_counter() + seconds
        self.wait_until(lambda: time.perf_counter() > end)

    def measure_call(self, name, function, *arguments):
        """Record the wall and CPU time of calling `function` and processing its events."""
        start_time, start_cpu_time = time.perf_counter(), time.process_time()
        function(*arguments)
        self.application.processEvents()
        self.record_duration(name, start_time)
        self.record_duration(f"{name}, processor time", start_cpu_time, time.process_time)

    def move_caret(self, position):
        """Move the caret to `position`, and return its point in the viewport."""
        self.window.substitution.close_list()
        cursor = self.editor.textCursor()
        cursor.setPosition(position)
        self.editor.setTextCursor(cursor)
        return self.editor.cursorRect(cursor).center()

    def measure_click(self, position, first_list_label, final_list_label, hover_seconds=0):
        """Click the word at `position`, and record the latency of its first and final lists."""
        from PySide6.QtCore import Qt
        from PySide6.QtTest import QTest

        point = self.move_caret(position)
        if hover_seconds:
            QTest.mouseMove(self.editor.viewport(), point)
        self.run_event_loop(hover_seconds or 0.02)
        start_time = time.perf_counter()
        QTest.mouseClick(self.editor.viewport(), Qt.LeftButton, pos=point)
        self.wait_until(lambda: self.panel.suggestions)
        if self.panel.suggestions.substitutes:
            self.panel.repaint()
            if first_list_label:
                self.record_duration(first_list_label, start_time)
            self.wait_until(lambda: self.panel.suggestions.final)
            self.record_duration(final_list_label, start_time)

    def sample_click_positions(self):
        """Return the positions of random words in the middle paragraphs."""
        from motjuste_desktop.editor.text_range import TextRange

        document = self.editor.document()
        first_block_index = (document.blockCount() - CLICKED_PARAGRAPH_COUNT) // 2
        boundary_blocks = map(
            document.findBlockByNumber,
            (first_block_index, first_block_index + CLICKED_PARAGRAPH_COUNT - 1),
        )
        middle_range = TextRange.from_blocks(*boundary_blocks)
        word_offsets = [
            match.start() + 2 for match in re.finditer(r"\b[a-zé]{5,}\b", middle_range.text)
        ]
        return [
            middle_range.to_position(offset)
            for offset in random.Random(0).sample(word_offsets, CLICK_COUNT + 5)
        ]

    def run_scenario(self, path):
        """Open, click, type, save, export and close `path`, then print the results as JSON."""
        from PySide6.QtCore import QEvent
        from PySide6.QtTest import QTest

        self.measure_call("open", self.window.files.open_file, path)
        self.wait_until(lambda: not self.window.engine_client.is_busy)
        self.phase = "clicking"
        positions = self.sample_click_positions()
        for position in positions[:CLICK_COUNT]:
            self.measure_click(position, "click to first list", "click to final list")
            self.measure_click(position, None, "click to cached list")
        for position in positions[CLICK_COUNT:]:
            self.measure_click(position, None, "click after pointing for 0.4 s", hover_seconds=0.4)
        self.phase = "typing"
        self.move_caret(positions[0] - 2)
        for character in TYPED_TEXT:
            self.measure_call("keystroke", QTest.keyClick, self.editor, character)
            self.run_event_loop(0.015)
        self.phase = "saving"
        self.measure_call("save", self.window.files.save_document)
        assert not self.window.isWindowModified()
        if len(self.editor.current_document.block_texts) < MAX_EXPORTED_PARAGRAPH_COUNT:
            self.phase = "exporting"
            self.measure_call(
                "export as PDF", self.window.printing.write_pdf, path.with_suffix(".pdf")
            )
        self.phase = "closing"
        self.window.files.close_document()
        self.application.sendPostedEvents(None, QEvent.DeferredDelete)
        self.run_event_loop(0.5)
        peak_megabytes = list(
            map(read_peak_megabytes, (os.getpid(), self.window.engine_client.process.pid))
        )
        self.window.engine_client.stop()
        print(
            json.dumps(
                [
                    self.window.engine_state.active_model.model,
                    self.durations_by_name,
                    peak_megabytes,
                ]
            )
        )


def run_session(launch_time, path):
    """Run the scenario on `path`. This is the entry point of the child process."""
    EditorBenchmark(float(launch_time)).run_scenario(Path(path))


def measure_file(path):
    """Run the scenario on `path` in a new process, and print its statistics."""
    with tempfile.TemporaryDirectory() as home_directory:
        environment = os.environ | {"MOTJUSTE_HOME": home_directory}
        command = build_call_command(run_session, time.time(), path)
        output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True)
    model, durations_by_name, peak_megabytes = json.loads(output.stdout)
    print(f"\n{f'{path.name}, {model}, in ms':64}{'median':>8}{'99%':>8}{'worst':>8}")
    for name, durations in durations_by_name.items():
        summary_values = (
            statistics.median(durations),
            sorted(durations)[len(durations) * 99 // 100],
            max(durations),
        )
        print(f"{name:64}", *(f"{value:8.1f}" for value in summary_values), sep="", flush=True)
    print("Peak MB: {} in the window, {} in the engine".format(*peak_megabytes), flush=True)


def write_input_files(source_path, word_count, directory):
    """Write `word_count` words of `source_path` in each format, and return the paths."""
    from benchmarks.documents import build_word_style_docx
    from motjuste.documents import open_document

    words = open_document(source_path).text.split()
    text = " ".join(words[index % len(words)] for index in range(-word_count // 2, word_count // 2))
    docx_path, text_path = (
        Path(directory, f"{word_count} words{suffix}") for suffix in (".docx", ".txt")
    )
    docx_path.write_bytes(build_word_style_docx(text))
    text_path.write_text(open_document(docx_path).text, "utf-8")
    if word_count == NOVEL_WORD_COUNT:
        (paragraph_path := Path(directory, f"{word_count} words in one paragraph.txt")).write_text(
            text, "utf-8"
        )
        return text_path, docx_path, paragraph_path
    return (docx_path,) if word_count == PAGE_WORD_COUNT else (text_path, docx_path)


def add_arguments(parser):
    parser.add_argument("file", type=Path, help="a French text")
    parser.add_argument("words", nargs="*", type=int, default=WORD_COUNTS)


def run_benchmark(arguments):
    with tempfile.TemporaryDirectory() as text_directory:
        for word_count in arguments.words:
            for path in write_input_files(arguments.file, word_count, text_directory):
                measure_file(path)
