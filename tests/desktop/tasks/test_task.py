"""The `Task` contract, the latest-wins wrapper, and cancellation in each kind of worker."""

import weakref
from functools import partial
from operator import attrgetter
from pathlib import Path
from threading import Event

import pytest
import shiboken6
from PySide6.QtCore import QObject

from motjuste.engine.settings import Settings
from motjuste.engine.worker import PlainCall
from motjuste.errors import MotjusteError
from motjuste_desktop.tasks.analysis_client import AnalysisClient
from motjuste_desktop.tasks.engine_client import EngineClient
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.tasks.task import Task
from motjuste_desktop.tasks.thread_runner import ThreadRunner
from support.process_tasks import wait_for_file

TIMEOUT_MS = 60_000


@pytest.fixture
def parent(qapp):
    return QObject()


def record_events(task):
    events = []
    for name in ("progress", "success", "failure", "cancel", "discard", "finish"):
        getattr(task, f"on_{name}")(lambda *_, name=name: events.append(name))
    return events


@pytest.mark.parametrize(
    ("outcome", "expected_event"), [(None, "success"), (MotjusteError("No."), "failure")]
)
def test_a_task_ends_once(outcome, expected_event):
    events = record_events(task := Task())
    task.report_progress(1, 2)
    task.set_outcome(outcome)
    task.cancel()
    task.report_progress(2, 2)
    assert events == ["progress", expected_event, "finish"]


def test_a_callback_that_is_added_late_is_called_at_once():
    task = Task()
    task.set_outcome(1)
    assert record_events(task) == ["success", "finish"]


def test_a_result_that_arrives_after_cancellation_is_discarded():
    events = record_events(task := Task())
    task.cancel()
    task.set_outcome(1)
    assert events == ["cancel", "finish", "discard"]


def test_a_newer_task_cancels_the_previous_one(parent):
    latest, results = LatestTask(parent), []
    first, second = (latest.track_task(Task()).on_success(results.append) for _ in range(2))
    first.set_outcome("first")
    assert latest.is_pending
    second.set_outcome("second")
    assert results == ["second"] and not latest.is_pending


def test_a_result_is_dropped_if_the_state_has_changed(parent):
    versions = [1]
    latest = LatestTask(parent, lambda: versions[-1])
    events = record_events(task := latest.track_task(Task()))
    versions.append(2)
    assert not latest.is_pending
    task.set_outcome("stale")
    assert events == ["cancel", "finish", "discard"]


def test_destroying_the_parent_cancels_the_task(parent):
    task = LatestTask(parent).track_task(Task())
    shiboken6.delete(parent)
    assert task.is_cancelled


def test_a_thread_runs_functions_in_order_and_skips_cancelled_ones(qtbot, parent):
    runner, start_event, calls = ThreadRunner(parent), Event(), []
    runner.submit(start_event.wait)
    tasks = [runner.submit(partial(calls.append, index)) for index in range(3)]
    tasks[1].cancel()
    start_event.set()
    qtbot.waitUntil(lambda: not runner.pending_count, timeout=TIMEOUT_MS)
    assert calls == [0, 2]


def test_waiting_for_a_thread_delivers_its_result_once(qtbot, parent):
    runner, start_event, results = ThreadRunner(parent), Event(), []
    task = runner.submit(start_event.wait).on_success(results.append)
    assert not task.wait(0)
    start_event.set()
    assert task.wait() and results == [True]
    qtbot.waitUntil(lambda: not runner.pending_count, timeout=TIMEOUT_MS)
    assert results == [True]


def test_a_delivered_result_is_not_kept_alive(qtbot, parent):
    runner, latest, references = ThreadRunner(parent), LatestTask(parent), []
    latest.track_task(runner.submit(set)).on_success(
        lambda result: references.append(weakref.ref(result))
    )
    qtbot.waitUntil(lambda: bool(references) and references[0]() is None, timeout=TIMEOUT_MS)


def test_the_engine_skips_a_cancelled_request(qtbot, shared_engine, tmp_path):
    start_path, skipped_path = tmp_path / "start", tmp_path / "skipped"
    shared_engine.submit_call(partial(wait_for_file, start_path))
    shared_engine.submit_call(PlainCall(partial(Path.touch, skipped_path))).cancel()
    shared_engine.submit_encoder_call(PlainCall(partial(Path.touch, start_path)))
    last_task = shared_engine.submit_call(attrgetter("settings"))
    qtbot.waitUntil(lambda: last_task.is_finished, timeout=TIMEOUT_MS)
    assert not skipped_path.exists()


def test_an_engine_crash_cancels_its_tasks(qtbot, tmp_path):
    client = EngineClient(Settings(model="none"))
    events = record_events(client.submit_call(partial(wait_for_file, tmp_path / "missing")))
    with qtbot.waitSignal(client.restarted, timeout=TIMEOUT_MS):
        client.process.kill()
    client.stop()
    assert events == ["cancel", "finish"]


def test_the_analysis_client_repeats_a_request_after_a_restart(qtbot, tmp_path):
    client, start_path = AnalysisClient(), tmp_path / "start"
    events = record_events(client.submit_function(partial(wait_for_file, start_path, None)))
    with qtbot.waitSignal(client.restarted, timeout=TIMEOUT_MS):
        client.process.kill()
    start_path.touch()
    qtbot.waitUntil(lambda: bool(events), timeout=TIMEOUT_MS)
    client.stop()
    assert events == ["success", "finish"]
