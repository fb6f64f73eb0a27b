"""Kill the real editor at random times while it types and saves, and check crash recovery.

Each editor types in a text file, a DOCX and an untitled document, and reports a checksum of every
state. After a kill, each file must hold one of its states, and each document must be recovered in a
state at most 5 s old. Every second kill is timed to interrupt a save.
"""

import json
import os
import random
import subprocess
import tempfile
import time
import zlib
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from threading import Timer
from typing import NamedTuple

from benchmarks.measurement import build_call_command

FILE_NAMES = ("roman.txt", "roman.docx")
MAX_SECONDS_LOST = 5
PARALLEL_SERIES_COUNT = 4


def compute_checksum(text):
    """Return the CRC-32 of `text`."""
    return zlib.crc32(text.encode())


def emit_event(*event):
    """Write `event` with a timestamp to standard output, as one unbuffered JSON line."""
    os.write(1, (json.dumps([time.time(), *event]) + "\n").encode())


def run_editor(directory, seed):
    """Recover the previous editor's documents, then type and save until killed."""
    # The engine's process imports this module again, and must not load Qt.
    from PySide6.QtCore import Qt, QTimer, qInstallMessageHandler
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from motjuste_desktop.application import show_main_window
    from motjuste_desktop.preferences import Preferences
    from motjuste_desktop.widgets.dialogs import StandardButton

    def accept_recovery_dialog():
        if dialog := QApplication.activeModalWidget():
            if not dialog.button(StandardButton.Open):
                emit_event("question", "", dialog.text())
                os._exit(1)
            dialog.button(StandardButton.Open).click()

    def emit_state(kind, document):
        emit_event(
            kind, document.path.name if document.path else "", compute_checksum(document.text)
        )

    def press_random_key():
        if random_generator.random() < 0.1:
            window.tabs.setCurrentIndex(random_generator.randrange(window.tabs.count()))
            caret = editor.textCursor()
            caret.setPosition(random_generator.randrange(editor.document().characterCount()))
            editor.setTextCursor(caret)
        QTest.keyClick(
            editor, random_generator.choice([*"abcdefgh  ", Qt.Key_Return, Qt.Key_Backspace])
        )
        emit_state("typed", editor.current_document)

    def save_randomly():
        if (
            editor.current_document.path
            and not window.files.operation_queue.is_busy
            and random_generator.random() < 0.3
        ):
            emit_event("saving", "", None)
            window.files.save_document()
            emit_event("saved", "", None)

    qInstallMessageHandler(lambda *_: None)
    application, random_generator = QApplication([]), random.Random(int(seed))
    Preferences().was_sample_shown = True
    dialog_timer = QTimer(interval=20, timeout=accept_recovery_dialog)
    dialog_timer.start()
    window = show_main_window(application)
    window.engine_client.stop()
    editor = window.editor
    for name in FILE_NAMES:
        window.files.open_file(Path(directory, name))
    if all(document.path for document in window.tabs.documents):
        window.files.create_document()
    for document in window.tabs.documents:
        emit_state("found", document)
    emit_event("ready", "", None)
    timers = (
        QTimer(interval=40, timeout=press_random_key),
        QTimer(interval=400, timeout=save_randomly),
    )
    for timer in timers:
        timer.start()
    application.exec()


class KillResult(NamedTuple):
    """The seconds of typing that one kill lost, and whether it interrupted a save."""

    seconds_lost: float
    during_save: bool


def run_editor_until_killed(directory, seed, delay_seconds, interrupts_save):
    """Start an editor process and kill it. Return its events and the time of the kill."""
    environment = {"QT_QPA_PLATFORM": "offscreen"} | os.environ
    environment["MOTJUSTE_HOME"] = str(directory / "home")
    command = build_call_command(run_editor, directory, seed)
    events, kill_times, earliest_kill_time = [], [], None
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:

        def kill_editor():
            kill_times.append(time.time())
            process.kill()

        timers = [Timer(120, kill_editor)]
        timers[0].start()
        for line in process.stdout:
            events.append(event := json.loads(line))
            if event[1] == "ready":
                earliest_kill_time = time.time() + delay_seconds
                timers.append(Timer(delay_seconds + 10 * interrupts_save, kill_editor))
                timers[-1].start()
            elif event[1] == "saving" and interrupts_save and time.time() > earliest_kill_time:
                timers.append(Timer(random.Random(seed).uniform(0, 0.03), kill_editor))
                timers[-1].start()
        for timer in timers:
            timer.cancel()
    assert kill_times and earliest_kill_time, f"The editor exited before the kill: {events[-1:]}"
    return events, kill_times[0]


def compute_seconds_lost(states, recovered_checksum, kill_time):
    """Return the age, at `kill_time`, of the first keystroke that was not recovered."""
    matching_indices = [
        index for index, (_, checksum) in enumerate(states) if checksum == recovered_checksum
    ]
    assert matching_indices, "The recovered text matches no reported state."
    lost_states = states[matching_indices[-1] + 1 :]
    return max(0, kill_time - lost_states[0][0]) if lost_states else 0


def run_kill_series(directory, kill_count, seed=0, max_delay_seconds=7.0, paragraph_count=1500):
    """Kill and restart the editor `kill_count` times, and return a `KillResult` for each."""
    from motjuste.documents import convert_for_path, create_document, open_document

    text = "\n".join(f"{n}. " + "Il ferme la porte de l’été. " * 6 for n in range(paragraph_count))
    for name in FILE_NAMES:
        (directory / name).write_bytes(convert_for_path(name, create_document(), text).encode(text))
    random_generator, checksums_by_name, results, previous_run = (
        random.Random(seed),
        defaultdict(set),
        [],
        None,
    )
    for run_index in range(kill_count + 1):
        kill_schedule = (
            (random_generator.uniform(0.1, max_delay_seconds), run_index % 2)
            if run_index < kill_count
            else (0, False)
        )
        events, kill_time = run_editor_until_killed(
            directory, random_generator.getrandbits(32), *kill_schedule
        )
        recovered_states = [
            (name, checksum) for _, kind, name, checksum in events if kind == "found"
        ]
        assert sorted(name for name, _ in recovered_states) == sorted(["", *FILE_NAMES]), (
            recovered_states
        )
        if previous_run:
            states, previous_kill_time, during_save = previous_run
            lost_seconds = max(
                compute_seconds_lost(states[name], checksum, previous_kill_time)
                for name, checksum in recovered_states
            )
            assert lost_seconds <= MAX_SECONDS_LOST, f"{lost_seconds:.1f} s of typing are missing."
            results.append(KillResult(lost_seconds, during_save))
        states = defaultdict(list)
        for timestamp, kind, name, checksum in events:
            if kind in ("found", "typed"):
                states[name].append((timestamp, checksum))
                checksums_by_name[name].add(checksum)
        for name in FILE_NAMES:
            assert (
                compute_checksum(open_document(directory / name).text) in checksums_by_name[name]
            ), f"{name} is damaged."
        kinds = [event[1] for event in events]
        previous_run = states, kill_time, kinds.count("saving") > kinds.count("saved")
    return results


def add_arguments(parser):
    parser.add_argument("kill_count", nargs="?", type=int, default=100)


def run_benchmark(arguments):
    kill_count = arguments.kill_count

    def run_series(index):
        with tempfile.TemporaryDirectory() as directory:
            return run_kill_series(
                Path(directory), len(range(index, kill_count, PARALLEL_SERIES_COUNT)), index
            )

    with ThreadPoolExecutor(PARALLEL_SERIES_COUNT) as executor:
        results = [
            result
            for series_results in executor.map(run_series, range(PARALLEL_SERIES_COUNT))
            for result in series_results
        ]
    losses = [result.seconds_lost for result in results]
    print(f"{len(results)} kills, {sum(result.during_save for result in results)} during a save")
    print("Every file was intact, and every document was recovered.")
    print(f"Typing lost: median {median(losses):.2f} s, worst {max(losses):.2f} s")
