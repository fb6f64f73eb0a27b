"""Measure how long each review and annotation action blocks the real editor's thread.

A text shorter than 130,000 words is repeated to that length. Blocking is measured in the CPU time
of the whole GUI process, which other programs do not affect.
"""

import os
import random
import statistics
import tempfile
import time
from pathlib import Path
from unittest import mock

MIN_WORD_COUNT = 130_000
REPEAT_COUNT = 40
# The minimum time that a user takes to read a word and type another.
READING_DELAY_SECONDS = 0.3


def add_reading_delay(is_done):
    """Return a condition that becomes true `READING_DELAY_SECONDS` after `is_done` does."""
    completion_times = []

    def has_delay_elapsed():
        if not completion_times and is_done():
            completion_times.append(time.monotonic())
        return (
            bool(completion_times)
            and time.monotonic() > completion_times[0] + READING_DELAY_SECONDS
        )

    return has_delay_elapsed


class ReviewBenchmark:
    """Drive one editor, and measure how long its thread blocks by the delay of a 1 ms timer."""

    def __init__(self, application, path):
        # The engine's process imports this module again, and must not load Qt.
        from PySide6.QtCore import Qt, QTimer

        from motjuste.engine.settings import Settings
        from motjuste_desktop.application import show_main_window
        from motjuste_desktop.preferences import Preferences

        Preferences().engine_settings = Settings(model="none")
        self.application = application
        self.window = show_main_window(application, path)
        self.window.resize(1366, 700)
        self.tick_intervals_ms, self.last_tick_time = [], time.process_time()
        self.timer = QTimer(timerType=Qt.PreciseTimer, interval=1, timeout=self.record_tick)
        self.timer.start()
        self.wait_until(
            lambda: self.window.engine_state.active_model and not self.window.engine_client.is_busy
        )

    def record_tick(self):
        """Record the CPU time since the previous timer tick."""
        now = time.process_time()
        self.tick_intervals_ms.append(1000 * (now - self.last_tick_time))
        self.last_tick_time = now

    def wait_until(self, condition):
        """Process events until `condition()` is true and the timer has ticked three times."""
        from PySide6.QtCore import QEventLoop

        min_tick_count = len(self.tick_intervals_ms) + 3
        while not condition() or len(self.tick_intervals_ms) < min_tick_count:
            self.application.processEvents(QEventLoop.WaitForMoreEvents)

    def measure_action(self, name, action, is_done=lambda: True, repeat_count=REPEAT_COUNT):
        """Run `action` `repeat_count` times, and print the median and maximum blocking time."""
        blocked_durations_ms, start_time = [], time.perf_counter()
        for _ in range(repeat_count):
            self.tick_intervals_ms, self.last_tick_time = [], time.process_time()
            action()
            self.wait_until(is_done)
            blocked_durations_ms.append(max(self.tick_intervals_ms))
        total_label = (
            f"{time.perf_counter() - start_time:8.1f} s in all" if repeat_count == 1 else ""
        )
        print(
            f"{name:36}{statistics.median(blocked_durations_ms):8.1f}{max(blocked_durations_ms):8.1f}{total_label}"
        )

    def measure_review(self, edition_path):
        """Normalise the text, and measure each action of the review page."""
        controller, random_generator = self.window.review, random.Random(0)
        print(f"{'ms blocked':36}{'median':>8}{'worst':>8}")
        self.measure_action("normalise", controller.start_review, lambda: controller.review, 1)
        page, review = controller.page, controller.review
        scroll_bar = page.parallel_view.verticalScrollBar()
        self.measure_action("accept here", lambda: page.accept_spelling(False))
        self.measure_action("keep everywhere", lambda: page.keep_original(True))
        self.measure_action("undo", page.undo_decision)
        self.measure_action(
            "jump", lambda: scroll_bar.setValue(random_generator.randrange(scroll_bar.maximum()))
        )
        self.measure_action(
            "click",
            lambda: page.parallel_view.offset_clicked.emit(
                random_generator.randrange(len(review.text))
            ),
        )
        self.measure_action(
            "change the order", lambda: page.sort_queue(random_generator.choice(["text", "doubt"]))
        )
        self.measure_action(
            "resize", lambda: self.window.resize(random_generator.randrange(1000, 1366), 700)
        )
        self.measure_action(
            "find “de”",
            lambda: page.select_word(review.find_next_occurrence("de")),
            add_reading_delay(lambda: True),
            1,
        )
        page.card.spelling_field.setText("du")
        self.measure_action(
            "correct every “de”", lambda: page.accept_spelling(True), repeat_count=1
        )
        self.measure_action("undo that", page.undo_decision, repeat_count=1)
        saver = controller.edition_saver

        def save_edition():
            saver.write_edition(review, self.window.editor.current_document, edition_path, "tei")

        self.measure_action(
            "save as TEI", save_edition, lambda: not saver.thread_runner.pending_count, 1
        )
        print(f"{len(review.text.split())} words, {len(review.words)} under review")
        self.measure_action("return to the text", controller.return_to_editor, repeat_count=1)

    def measure_annotation(self, export_path):
        """Annotate the text, and measure each action of the annotation window."""
        launcher, random_generator = self.window.annotation, random.Random(0)

        def is_idle():
            session = launcher.window and launcher.window.session
            is_busy = not session or session.is_busy or session.thread_runner.pending_count
            return not (is_busy or self.window.engine_client.is_busy)

        self.measure_action(
            "tag",
            launcher.show_tokens,
            lambda: is_idle() and launcher.window.tokens_page.is_content_visible,
            1,
        )
        window = launcher.window
        tokens_page, names_page, concordance_page = (
            window.tokens_page,
            window.names_page,
            window.concordance_page,
        )
        text, scroll_bar = window.session.annotated.text, tokens_page.table.verticalScrollBar()
        self.measure_action("apply here", tokens_page.card.apply_here_button.click)
        self.measure_action(
            "apply to all like this", tokens_page.card.apply_everywhere_button.click
        )
        self.measure_action("undo", window.undo_button.click)
        self.measure_action(
            "scroll", lambda: scroll_bar.setValue(random_generator.randrange(scroll_bar.maximum()))
        )
        self.measure_action(
            "go to a token", lambda: window.show_token_at(random_generator.randrange(len(text)))
        )
        order_buttons = list(tokens_page.order_switch.button_by_value.values())
        self.measure_action(
            "change the order", lambda: random_generator.choice(order_buttons).click()
        )
        window.show_token_at(text.index(" de ") + 1)
        tokens_page.card.lemma_field.setText("du")
        self.measure_action(
            "correct every “de”", tokens_page.card.apply_everywhere_button.click, repeat_count=1
        )
        self.measure_action(
            "show the concordance", lambda: window.show_page(concordance_page), repeat_count=1
        )
        for name, action in {
            "search for “de”": lambda: concordance_page.search_for("de"),
            "sort its lines": concordance_page.order_switch.button_by_value["left"].click,
            "search for “*”": lambda: concordance_page.search_for("*"),
            "sort those lines": concordance_page.order_switch.button_by_value["right"].click,
            "search for “roi”": lambda: concordance_page.search_for("roi"),
        }.items():
            self.measure_action(name, action, add_reading_delay(is_idle), 1)
        self.measure_action("show the names", lambda: window.show_page(names_page), is_idle, 1)
        name_count = len(names_page.table.records)
        self.measure_action(
            "choose a name",
            lambda: names_page.table.selectRow(random_generator.randrange(name_count)),
        )
        self.measure_action("apply to a name", names_page.card.apply_button.click, is_idle, 10)
        with mock.patch(
            "motjuste_desktop.features.annotation.import_export.prompt_save_path",
            return_value=export_path,
        ):
            self.measure_action(
                "export as TEI", lambda: window.import_export.export_annotation("tei"), is_idle, 1
            )
        table_path, content = (
            export_path.with_suffix(".tsv"),
            window.session.annotated.encode("tsv"),
        )
        table_path.write_bytes(content.replace(b"\tNOMcom\tNOMB.=p", b"\tADJqua\tNOMB.=p"))
        with mock.patch(
            "motjuste_desktop.features.annotation.import_export.prompt_open_path",
            return_value=table_path,
        ):
            self.measure_action(
                "import a Pyrrha table",
                window.import_export.import_table,
                add_reading_delay(is_idle),
                1,
            )
        print(f"{len(window.session.annotated)} tokens, {name_count} names")
        window.hide()

    def close(self):
        """Stop the engine and the timer, and hide the window."""
        self.window.engine_client.stop()
        self.timer.stop()
        self.window.hide()


def add_arguments(parser):
    parser.add_argument("files", nargs="+", type=Path)


def run_benchmark(arguments):
    from PySide6.QtWidgets import QApplication

    from motjuste.documents import open_document

    application = QApplication([])
    for path in arguments.files:
        with tempfile.TemporaryDirectory() as home_directory:
            os.environ["MOTJUSTE_HOME"] = home_directory
            print(f"\n{path.name}")
            text = open_document(path).text
            if (copy_count := -(-MIN_WORD_COUNT // len(text.split()))) > 1:
                path = Path(home_directory, "volume.txt")
                path.write_text("\n\n".join([text] * copy_count), "utf-8")
            benchmark = ReviewBenchmark(application, path)
            benchmark.measure_review(Path(home_directory, "edition.xml"))
            benchmark.measure_annotation(Path(home_directory, "annotated.xml"))
            benchmark.close()
