"""Build the macOS disk image. PyInstaller has signed the app, with MACOS_IDENTITY or ad hoc."""

import os
import shutil
from pathlib import Path
from subprocess import call, check_call

from product import BUILD_DIRECTORY, DIST_DIRECTORY

_NOTARY_VARIABLE_BY_OPTION = {
    "--apple-id": "APPLE_ID",
    "--team-id": "APPLE_TEAM_ID",
    "--password": "APPLE_PASSWORD",
}


def build_disk_image(name: str) -> Path:
    """Build dist/`name`.dmg, sign and notarise it if configured, and return its path."""
    staging_directory, path = BUILD_DIRECTORY / "dmg", DIST_DIRECTORY / f"{name}.dmg"
    shutil.rmtree(staging_directory, ignore_errors=True)
    check_call(["ditto", DIST_DIRECTORY / "motjuste.app", staging_directory / "motjuste.app"])
    check_call(["codesign", "--verify", "--deep", "--strict", staging_directory / "motjuste.app"])
    (staging_directory / "Applications").symlink_to("/Applications")
    options = ["-volname", "motjuste", "-fs", "HFS+", "-format", "ULFO", "-ov"]
    check_call(["hdiutil", "create", *options, "-srcfolder", staging_directory, path])
    if identity := os.environ.get("MACOS_IDENTITY"):
        check_call(["codesign", "--timestamp", "--sign", identity, path])
        if all(map(os.environ.get, _NOTARY_VARIABLE_BY_OPTION.values())):
            _notarise_disk_image(path)
    return path


def _notarise_disk_image(path: Path) -> None:
    credential_arguments = [
        argument
        for flag, name in _NOTARY_VARIABLE_BY_OPTION.items()
        for argument in (flag, os.environ[name])
    ]
    # The error of check_call would quote the password.
    if call(["xcrun", "notarytool", "submit", path, "--wait", *credential_arguments]):
        raise SystemExit(f"{path} could not be submitted to Apple.")
    # This fails if Apple has rejected it.
    check_call(["xcrun", "stapler", "staple", path])
