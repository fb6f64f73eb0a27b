"""Tools > Add to LibreOffice."""

import sys
from zipfile import is_zipfile

import pytest

from motjuste_desktop.features import libreoffice


@pytest.fixture
def trigger_action(driver):
    actions = driver.window.menus.tools_menu.actions()
    return next(action for action in actions if "LibreOffice" in action.text()).trigger


@pytest.mark.parametrize(("is_frozen", "expected_library_path"), [(False, "/bundle"), (True, "")])
def test_extension_is_opened_in_libreoffice(
    driver, trigger_action, tmp_path, monkeypatch, is_frozen, expected_library_path
):
    launcher_path, log_path = tmp_path / "soffice", tmp_path / "soffice.log"
    launcher_path.write_text('#!/bin/sh\necho "$LD_LIBRARY_PATH|$1" > "$0.log"\n')
    launcher_path.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("LD_LIBRARY_PATH", "/bundle")
    monkeypatch.setattr(sys, "frozen", is_frozen, raising=False)
    trigger_action()
    driver.wait_until(lambda: log_path.exists() and log_path.read_text())
    library_path, extension_path = log_path.read_text().strip().split("|")
    assert library_path == expected_library_path and is_zipfile(extension_path)
    assert "Confirm in LibreOffice" in driver.window.banner.message_label.text()


def test_missing_libreoffice_is_reported_with_the_file(
    driver, trigger_action, home_directory, monkeypatch
):
    monkeypatch.setattr(libreoffice, "find_libreoffice", lambda: None)
    trigger_action()
    extension_path = home_directory / "cache" / "motjuste.oxt"
    driver.wait_until(lambda: str(extension_path) in driver.window.banner.message_label.text())
    assert is_zipfile(extension_path)
