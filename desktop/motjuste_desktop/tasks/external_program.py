"""Start another application, which outlives the editor."""

import sys
from pathlib import Path

from PySide6.QtCore import QProcess, QProcessEnvironment


def start_detached(program_path: Path, *arguments: str) -> bool:
    """Start `program_path` with `arguments`, and return whether it started."""
    environment = QProcessEnvironment.systemEnvironment()
    if getattr(sys, "frozen", False):
        # PyInstaller prepends the bundle's libraries, which must not replace the system's.
        environment.remove("LD_LIBRARY_PATH")
        if library_path := environment.value("LD_LIBRARY_PATH_ORIG"):
            environment.insert("LD_LIBRARY_PATH", library_path)
    process = QProcess()
    process.setProgram(str(program_path))
    process.setArguments(list(arguments))
    process.setProcessEnvironment(environment)
    return bool(process.startDetached())
