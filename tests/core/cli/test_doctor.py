import sys
from importlib.metadata import version

import pytest
from click.testing import CliRunner

from motjuste.cli import command
from motjuste.encoders import catalogue
from support.mock_hub import (
    hub,  # noqa: F401
    write_model_files,
)


@pytest.fixture
def user_directory(tmp_path, monkeypatch):
    directory = tmp_path / "jeanne"
    directory.mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(directory))
    monkeypatch.setenv("MOTJUSTE_HOME", str(directory / "kept"))
    return directory


def run_doctor():
    return CliRunner().invoke(command, ["doctor"], catch_exceptions=False).stdout


def test_the_report_is_complete_and_uses_neither_disk_writes_nor_network(user_directory, request):
    report = run_doctor()
    for expected in (f"torch {version('torch')}", "processor: ", "modern: no model", "(writable, "):
        assert expected in report
    assert "failed" not in report
    assert not list(user_directory.iterdir()) and not request.getfixturevalue("hub").requests


def test_the_report_omits_the_user_name_and_variable_values(user_directory, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "sésame")
    catalogue.set_custom_model_directory("modern", write_model_files(user_directory / "mine"))
    report = run_doctor()
    assert "HF_TOKEN" in report and "modern: ~" in report
    assert "jeanne" not in report and "sésame" not in report


def test_a_torch_import_error_does_not_abort_the_report(user_directory, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    report = run_doctor()
    assert "failed: ModuleNotFoundError" in report and "cache: ~" in report


def test_an_unwritable_data_directory_is_reported(user_directory):
    (user_directory / "kept").write_text("")
    assert "NOT writable" in run_doctor()
