"""The part of the smoke test that runs inside the bundle, started by tests/installers/smoke.py.

A scenario uses the files of the working directory, and writes its result to SCENARIO.txt.
"""

import os
import pkgutil
import traceback
from importlib import import_module
from pathlib import Path


def run_scenario(scenario: str) -> None:
    """Run `scenario`, an editor scenario or a package to import, and write its result file."""
    try:
        if scenario.startswith("motjuste"):
            _import_submodules(scenario)
        else:
            from smoke_editor import run_editor_scenario

            run_editor_scenario(scenario)
    # PyInstaller's bootloader would show an uncaught exception in a blocking message box.
    except BaseException:
        Path(f"{scenario}.txt").write_text(traceback.format_exc(), "utf-8")
        os._exit(1)
    Path(f"{scenario}.txt").write_text("passed", "utf-8")


def _import_submodules(package: str) -> None:
    """Import every module of `package`, so that a missing lazy import fails now."""
    for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)
