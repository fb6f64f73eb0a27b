"""Build the LibreOffice extension for the running installation."""

import sys
from importlib.metadata import version
from pathlib import Path

from motjuste_libreoffice.archive import build_archive


def get_cli_command() -> list[str]:
    """Return the arguments that start this installation's command line from any directory."""
    if getattr(sys, "frozen", False):
        # In the editor, `sys.executable` is motjuste-desktop.
        return [str(Path(sys.executable).with_stem("motjuste"))]
    # -P keeps the modules of the caller's working directory out of `sys.path`.
    return [sys.executable, "-P", "-m", "motjuste.cli"]


def build_extension() -> bytes:
    """Return the .oxt archive of an extension that starts this installation."""
    return build_archive(get_cli_command(), version("motjuste"))
