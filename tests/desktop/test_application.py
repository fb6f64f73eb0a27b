"""Start-up, shutdown and the modules that each process imports."""

import subprocess
import sys

from support import editor_session


def test_a_whole_session_loads_no_heavy_library_and_quits_cleanly():
    command = [sys.executable, "-P", editor_session.__file__]
    result = subprocess.run(command, capture_output=True, timeout=120)
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, b"[]"), result.stderr
    assert b"Traceback" not in result.stderr


def test_modules_of_spawned_processes_do_not_import_qt():
    modules = (
        "motjuste_desktop.launch, motjuste_desktop.features.models.tasks, motjuste.engine.worker"
    )
    code = f"import sys, {modules}; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
