"""Entry point of both bundled executables, which dispatches on the executable's name."""

import multiprocessing
import os
import sys
from pathlib import Path


def main() -> None:
    """Run the command line, the editor, or the scenario that MOTJUSTE_SMOKE_TEST names."""
    # On Windows, a program without a console has no standard streams, but libraries write to them.
    for stream_name in ("stdout", "stderr"):
        if getattr(sys, stream_name) is None:
            setattr(sys, stream_name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    # A spawned worker runs this same executable, and never returns from this call.
    multiprocessing.freeze_support()
    if "desktop" not in Path(sys.executable).name.lower():
        from motjuste import cli

        cli.main()
    elif scenario := os.environ.get("MOTJUSTE_SMOKE_TEST"):
        from smoke_scenes import run_scenario

        run_scenario(scenario)
    else:
        from motjuste_desktop import launch

        launch.main()


if __name__ == "__main__":
    main()
