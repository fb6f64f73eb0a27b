"""Run one benchmark in an empty data directory. Without a name, list the benchmarks.

A benchmark is a module of this directory with `add_arguments(parser)` and
`run_benchmark(arguments)`. Only the selected one is imported, so it pays for no other's imports.
"""

import ast
import os
import sys
import tempfile
from argparse import REMAINDER, ArgumentParser, RawDescriptionHelpFormatter
from importlib import import_module
from pathlib import Path

BENCHMARK_DIRECTORY = Path(__file__).resolve().parent


def read_summaries():
    """Return the first docstring line of each benchmark, by name."""
    return {
        path.stem: ast.get_docstring(ast.parse(path.read_bytes())).splitlines()[0]
        for path in sorted(BENCHMARK_DIRECTORY.glob("*.py"))
        if path.stem not in ("run", "measurement")
    }


def main():
    """Parse the command line, then run the selected benchmark or list them all."""
    summaries = read_summaries()
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="?", choices=summaries)
    parser.add_argument("arguments", nargs=REMAINDER, help="listed by NAME --help")
    selection = parser.parse_args()
    if selection.name is None:
        print(*(f"{name:14}{summary}" for name, summary in summaries.items()), sep="\n")
        return
    sys.path[0] = str(BENCHMARK_DIRECTORY.parent)
    benchmark = import_module(f"benchmarks.{selection.name}")
    parser = ArgumentParser(
        f"run.py {selection.name}",
        description=benchmark.__doc__,
        formatter_class=RawDescriptionHelpFormatter,
    )
    benchmark.add_arguments(parser)
    arguments = parser.parse_args(selection.arguments)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["MOTJUSTE_HOME"] = home
        benchmark.run_benchmark(arguments)


if __name__ == "__main__":
    main()
