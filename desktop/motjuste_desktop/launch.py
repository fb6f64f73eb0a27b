"""The entry point of `motjuste-desktop [FILE]`."""

import multiprocessing
import sys


def main() -> None:
    """Run the editor, and exit with its exit code."""
    multiprocessing.freeze_support()
    # A spawned process imports this module again, and must never load Qt: on Windows, that
    # breaks torch's libraries.
    from motjuste_desktop.application import run_application

    sys.exit(run_application(sys.argv))
