"""Deferred construction of a window."""

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from motjuste_desktop.widgets import lazy_window
from motjuste_desktop.widgets.lazy_window import LazyWindow

TIMEOUT_MS = 60_000


@pytest.fixture
def owner(qtbot):
    widget = QWidget()
    qtbot.addWidget(widget)
    return widget


def build_empty_window():
    yield QWidget()


def test_concurrent_requests_share_one_window_and_later_ones_are_synchronous(qtbot, owner):
    lazy, windows = LazyWindow(owner, "json", build_empty_window), []
    lazy.call_when_ready(windows.append)
    lazy.call_when_ready(windows.append)
    assert (lazy.window, windows) == (None, [])
    qtbot.waitUntil(lambda: len(windows) == 2, timeout=TIMEOUT_MS)
    lazy.call_when_ready(windows.append)
    assert windows == [lazy.window] * 3


def test_the_event_loop_runs_between_construction_stages(qtbot, owner):
    steps = []

    def build_window():
        QTimer.singleShot(0, lambda: steps.append("event"))
        yield None
        steps.append("second stage")
        yield QWidget()

    LazyWindow(owner, "json", build_window).call_when_ready(lambda _: steps.append("callback"))
    qtbot.waitUntil(lambda: "callback" in steps, timeout=TIMEOUT_MS)
    assert steps == ["event", "second stage", "callback"]


def test_a_parentless_window_is_deleted_with_its_owner(qtbot):
    owner = QWidget()
    lazy = LazyWindow(owner, "json", build_empty_window)
    lazy.call_when_ready(QWidget.show)
    qtbot.waitUntil(lambda: lazy.window is not None, timeout=TIMEOUT_MS)
    with qtbot.waitSignal(lazy.window.destroyed, timeout=TIMEOUT_MS):
        owner.deleteLater()


def test_a_failed_import_is_reported_and_the_next_request_retries(
    qtbot, owner, tmp_path, monkeypatch
):
    errors, calls = [], []
    monkeypatch.setattr(
        lazy_window, "show_error_dialog", lambda parent, error: errors.append(error)
    )
    lazy = LazyWindow(owner, "lazy_window_fixture", build_empty_window)
    lazy.call_when_ready(lambda _: calls.append("first"))
    qtbot.waitUntil(lambda: len(errors) == 1, timeout=TIMEOUT_MS)
    (tmp_path / "lazy_window_fixture.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    lazy.call_when_ready(lambda _: calls.append("second"))
    qtbot.waitUntil(lambda: bool(calls), timeout=TIMEOUT_MS)
    assert calls == ["second"]
