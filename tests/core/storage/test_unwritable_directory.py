"""Stored data is readable when the data directory is read-only or its disk is full."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from motjuste.storage.corrections import CorrectionStore
from support import stored_data_reader

pytestmark = pytest.mark.skipif(os.name != "posix", reason="requires POSIX permissions and limits")

RELEASE_DIRECTORY = Path(__file__).parent / "released" / "0.1.0"


@pytest.fixture
def data_directory(monkeypatch):
    # An unprivileged user cannot traverse pytest's temporary directories.
    with tempfile.TemporaryDirectory() as home:
        Path(home).chmod(0o755)
        monkeypatch.setenv("MOTJUSTE_HOME", home)
        (directory := Path(home, "data")).mkdir()
        yield directory


def run_reader(directory, condition):
    if condition == "read-only":
        for path in [*directory.iterdir(), directory]:
            if os.geteuid() == 0:
                os.chown(path, stored_data_reader.UNPRIVILEGED_USER_ID, -1)
            path.chmod(0o500 if path.is_dir() else 0o400)
    arguments = [sys.executable, "-B", "-P", stored_data_reader.__file__, condition]
    result = subprocess.run(arguments, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout.split()


@pytest.mark.parametrize("condition", ["read-only", "full"])
@pytest.mark.parametrize("state", ["released", "migrated", "uncheckpointed"])
def test_all_stored_data_is_readable(data_directory, tmp_path, condition, state):
    for dump in RELEASE_DIRECTORY.glob("*.sql"):
        with closing(sqlite3.connect(data_directory / f"{dump.stem}.sqlite")) as connection:
            connection.executescript(dump.read_text("utf-8"))
            connection.execute("pragma journal_mode = wal")
    if state != "released":
        run_reader(data_directory, "writable")
    if state == "uncheckpointed":
        # As after a crash: the last commit is only in the write-ahead log.
        with CorrectionStore() as correction_store:
            correction_store.update_spellings({"veu": "vu"})
            for name in ("corrections.sqlite", "corrections.sqlite-wal"):
                shutil.copy(data_directory / name, tmp_path)
        shutil.copytree(tmp_path, data_directory, dirs_exist_ok=True)
    correction_count = "4" if state == "uncheckpointed" else "3"
    expected = ["Fronde", correction_count, "5", "1", "3", "unwritable"]
    assert run_reader(data_directory, condition) == expected


@pytest.mark.parametrize("condition", ["read-only", "full"])
def test_an_empty_directory_reads_as_no_data(data_directory, condition):
    assert run_reader(data_directory, condition) == ["default", "0", "0", "0", "0", "unwritable"]
