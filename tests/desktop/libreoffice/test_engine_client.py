import os
import signal
import sys

import pytest

from motjuste_libreoffice.engine_client import EngineClient, EngineState, EngineUnavailableError
from support.libreoffice import TIMEOUT_SECONDS, wait_until

FAKE_ENGINE = """
import json, os, sys, time
for line in sys.stdin:
    request = json.loads(line)
    if request["text"] == "hang":
        time.sleep(600)
    if request["text"] == "crash":
        sys.exit(1)
    print(json.dumps(request | {"pid": os.getpid(), "variables": list(os.environ)}), flush=True)
"""
FAKE_COMMAND = [sys.executable, "-c", FAKE_ENGINE]


@pytest.fixture
def create_client():
    clients = []

    def create(command=FAKE_COMMAND, **options):
        clients.append(EngineClient(command, **options))
        return clients[-1]

    yield create
    for client in clients:
        client.close()


def fetch_reply(client, text="mot"):
    return client.submit({"text": text}).result(TIMEOUT_SECONDS)


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_one_process_answers_requests_in_order(create_client):
    client = create_client()
    texts = ["été 🙂", "deux\nlignes", "long " * 100_000]
    futures = [client.submit({"text": text}) for text in texts]
    replies = [future.result(TIMEOUT_SECONDS) for future in futures]
    assert [reply["text"] for reply in replies] == texts
    assert len({reply["pid"] for reply in replies}) == 1


def test_libreoffice_python_variables_are_not_inherited(create_client, monkeypatch):
    monkeypatch.setenv("PYTHONHOME", "/opt/libreoffice/program/python-core")
    monkeypatch.setenv("PYTHONPATH", "/opt/libreoffice/program")
    variables = set(fetch_reply(create_client())["variables"])
    assert variables & {"PYTHONHOME", "PYTHONPATH", "MOTJUSTE_HOME"} == {"MOTJUSTE_HOME"}


def test_engine_killed_while_idle_is_restarted(create_client):
    client = create_client()
    pid = fetch_reply(client)["pid"]
    os.kill(pid, signal.SIGKILL)
    wait_until(lambda: not is_running(pid))
    assert fetch_reply(client)["pid"] != pid


@pytest.mark.parametrize(("text", "timeout_seconds"), [("crash", TIMEOUT_SECONDS), ("hang", 3)])
def test_request_fails_and_engine_restarts_without_a_reply(create_client, text, timeout_seconds):
    client = create_client(timeout_seconds=timeout_seconds)
    pid = fetch_reply(client)["pid"]
    with pytest.raises(EngineUnavailableError, match="restarting"):
        fetch_reply(client, text)
    assert fetch_reply(client)["pid"] != pid


def test_cancelled_request_is_not_sent(create_client, tmp_path):
    start_path = tmp_path / "start"
    prelude = f"import os, time\nwhile not os.path.exists({str(start_path)!r}): time.sleep(0.01)"
    client = create_client([sys.executable, "-c", prelude + FAKE_ENGINE])
    assert client.submit({"text": "hang"}).cancel()
    start_path.touch()
    assert fetch_reply(client)["text"] == "mot"


def test_close_ends_the_process(create_client):
    client = create_client()
    pid = fetch_reply(client)["pid"]
    client.close()
    wait_until(lambda: not is_running(pid))
    with pytest.raises(EngineUnavailableError):
        fetch_reply(client)


@pytest.mark.parametrize(
    ("command", "variables", "expected_state"),
    [
        (["/missing/motjuste"], {}, EngineState.MISSING),
        ([sys.executable, "-c", "raise SystemExit(1)"], {}, EngineState.FAILED),
        ([sys.executable, "-c", "print('not JSON')"], {}, EngineState.FAILED),
        (["/missing/motjuste"], {"SNAP_NAME": "libreoffice"}, EngineState.SANDBOXED),
        (["/missing/motjuste"], {"FLATPAK_ID": "org.libreoffice"}, EngineState.SANDBOXED),
    ],
)
def test_failed_start_reports_its_cause(
    create_client, monkeypatch, command, variables, expected_state
):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    client = create_client(command)
    with pytest.raises(EngineUnavailableError) as raised:
        fetch_reply(client)
    assert (client.state, str(raised.value)) == (expected_state, expected_state.value)


def test_engine_starts_once_it_is_reinstalled(create_client, tmp_path):
    executable_path = tmp_path / "python"
    client = create_client([str(executable_path), *FAKE_COMMAND[1:]])
    with pytest.raises(EngineUnavailableError):
        fetch_reply(client)
    executable_path.symlink_to(sys.executable)
    assert fetch_reply(client)["text"] == "mot"
