"""The `motjuste` command. Each module here is one subcommand, named `command`."""

import atexit
import sys

import click

from motjuste.cli._group import ModuleGroup
from motjuste.errors import MotjusteError
from motjuste.runtime import configure_process, freeze_heap

command = ModuleGroup(__name__, help="Substitutes that fit a French sentence, offline.")
click.version_option(package_name="motjuste", message="%(prog)s %(version)s")(command)


def main() -> None:
    """Run the command line, and report an expected error as one line without a traceback."""
    # A pipe's default encoding may lack French letters, and a file name may not be UTF-8.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    configure_process()
    # Garbage-collecting torch's objects at exit would take half a second.
    atexit.register(freeze_heap)
    try:
        # On Windows, click would expand "[ferme]" or "est*" as glob patterns.
        command(prog_name="motjuste", windows_expand_args=False)
    except (MotjusteError, OSError) as error:
        sys.exit(f"motjuste: {error}")
    except MemoryError:
        # A constant: no allocation is safe while the traceback holds the command's data.
        sys.exit("motjuste: out of memory. Split the input into smaller files.")
