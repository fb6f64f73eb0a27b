"""The smoke test's calls to the engine's process. This module must not import Qt."""

import sys


def is_qt_imported(_engine: object) -> bool:
    """Return whether the calling process has imported PySide6."""
    return "PySide6" in sys.modules
