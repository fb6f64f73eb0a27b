import subprocess
import sys
from functools import partial
from inspect import getsource
from operator import attrgetter
from queue import SimpleQueue

import pytest

from motjuste.engine.settings import Settings
from motjuste.engine.worker import EngineProcess, SuggestionQuery, apply_settings
from motjuste.errors import MotjusteError
from support.process_tasks import wait_for_file

TIMEOUT_SECONDS = 120
VALID_QUERY = SuggestionQuery("Il ferme la porte.", 3, 8)


@pytest.fixture(scope="module")
def engine_process(tmp_path_factory):
    replies = SimpleQueue()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MOTJUSTE_HOME", str(tmp_path_factory.mktemp("engine")))
        process = EngineProcess(Settings(model="none"), replies.put, partial(replies.put, "ended"))
    yield process, partial(replies.get, timeout=TIMEOUT_SECONDS)
    process.kill()
    assert replies.get(timeout=TIMEOUT_SECONDS) == "ended"


def test_a_reply_carries_the_id_of_its_request(engine_process):
    process, get_reply = engine_process
    request_id = process.send_request("click", VALID_QUERY)
    reply = get_reply()
    assert (reply.id, reply.value.lemma, reply.value.final) == (request_id, "fermer", True)


def test_a_newer_click_supersedes_queued_clicks(engine_process):
    process, get_reply = engine_process
    request_ids = [process.send_request("click", VALID_QUERY) for _ in range(200)]
    reply_count = 1
    while get_reply().id != request_ids[-1]:
        reply_count += 1
    assert reply_count < len(request_ids)


def test_a_click_is_answered_while_the_encoder_and_a_call_are_busy(engine_process, tmp_path):
    process, get_reply = engine_process
    blocking_task = partial(wait_for_file, tmp_path / "go")
    blocking_ids = {
        process.send_request("load", blocking_task),
        process.send_request("call", blocking_task),
    }
    assert process.send_request("click", VALID_QUERY) == get_reply().id
    (tmp_path / "go").touch()
    assert {get_reply().id, get_reply().id} == blocking_ids


@pytest.mark.parametrize(
    ("kind", "payload"),
    [("click", SuggestionQuery("Il dort.", 3, 99)), ("call", attrgetter("nothing"))],
)
def test_a_failed_request_returns_an_error_and_the_worker_continues(engine_process, kind, payload):
    process, get_reply = engine_process
    process.send_request(kind, payload)
    assert isinstance(get_reply().value, MotjusteError)
    process.send_request("click", VALID_QUERY)
    assert get_reply().value.substitutes


@pytest.mark.parametrize(
    ("kind", "payload"),
    [("load", attrgetter("settings")), ("ahead", SuggestionQuery("Il dort.", 0, 2))],
)
def test_a_settings_change_applies_to_later_requests(engine_process, kind, payload):
    process, get_reply = engine_process
    for method in "zhou", "hybrid":
        process.send_request(
            "change", partial(apply_settings, Settings(model="none", method=method))
        )
        process.send_request(kind, payload)
        assert get_reply().value is None
        assert get_reply().value.method == method


def test_only_the_latest_ahead_request_runs_and_it_runs_last(engine_process, tmp_path):
    process, get_reply = engine_process
    blocking_id = process.send_request("load", partial(wait_for_file, tmp_path / "go"))
    process.send_request("ahead", VALID_QUERY)
    latest_ahead_id = process.send_request("ahead", VALID_QUERY)
    load_id = process.send_request("load", attrgetter("settings"))
    # Requests are dispatched in order, so this reply means that those above are queued.
    assert process.send_request("click", VALID_QUERY) == get_reply().id
    (tmp_path / "go").touch()
    assert [get_reply().id for _ in range(3)] == [blocking_id, load_id, latest_ahead_id]


def exit_on_first_reply():
    import os
    from operator import attrgetter
    from threading import Event

    from motjuste.engine.settings import Settings
    from motjuste.engine.worker import EngineProcess

    process = EngineProcess(Settings(model="none"), lambda _: os._exit(7), print)
    process.send_request("call", attrgetter("settings"))
    Event().wait()


def test_the_engine_process_exits_with_its_parent():
    code = f"{getsource(exit_on_first_reply)}\n{exit_on_first_reply.__name__}()"
    # The output pipe closes only when the engine process, which inherits it, has exited too.
    parent = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, timeout=TIMEOUT_SECONDS
    )
    assert parent.returncode == 7
