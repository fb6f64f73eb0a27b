import os

import pytest

from motjuste_desktop.tasks.job import start_job
from support import process_tasks

TIMEOUT_MS = 60_000


def test_a_job_reports_progress_and_a_result_from_a_process_without_qt(qtbot, qapp):
    steps, results = [], []
    task = start_job(process_tasks.report_process_info, qapp).on_success(results.append)
    task.on_progress(lambda *step: steps.append(step))
    qtbot.waitUntil(lambda: task.is_finished, timeout=TIMEOUT_MS)
    ((process_id, has_qt),) = results
    assert process_id != os.getpid() and not has_qt
    assert steps == [(5_000_000_000, 5_000_000_000)]


@pytest.mark.parametrize("function", [process_tasks.wait_for_cancel, process_tasks.ignore_cancel])
def test_a_job_can_be_cancelled_even_if_it_ignores_the_request(qtbot, qapp, function):
    task, events = start_job(function, qapp), []
    task.on_progress(lambda *_: task.cancel()).add_callbacks(events.append, events.append)
    task.on_cancel(lambda: events.append("cancel")).on_finish(lambda: events.append("finish"))
    qtbot.waitUntil(lambda: task.is_finished, timeout=TIMEOUT_MS)
    assert events == ["cancel", "finish"]


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (process_tasks.divide_by_zero, "ZeroDivisionError"),
        (process_tasks.exit_abruptly, "stopped"),
        (process_tasks.create_unpicklable, "TypeError"),
    ],
)
def test_a_job_that_raises_or_exits_fails_its_task(qtbot, qapp, function, cause):
    errors = []
    task = start_job(function, qapp).on_failure(errors.append)
    qtbot.waitUntil(lambda: task.is_finished, timeout=TIMEOUT_MS)
    assert cause in str(errors[0])
