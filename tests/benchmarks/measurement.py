"""Timing, memory, reporting and child processes, shared by the benchmarks."""

import subprocess
import sys
import time
from functools import partial
from pathlib import Path

MOTJUSTE_EXECUTABLE = Path(sys.executable).with_name("motjuste")
_TEST_DIRECTORY = Path(__file__).resolve().parents[1]


def _measure_time(clock, function, /, *arguments, **keywords):
    """Call `function`, and return the seconds elapsed on `clock` and its result."""
    start_time = clock()
    result = function(*arguments, **keywords)
    return clock() - start_time, result


measure_wall_time = partial(_measure_time, time.perf_counter)
measure_cpu_time = partial(_measure_time, time.process_time)


def report_cpu_time(label, function):
    """Call `function`, print its CPU time after `label`, and return its result."""
    seconds, result = measure_cpu_time(function)
    print(f"{label:42} {1000 * seconds:8.1f} ms")
    return result


def measure_normalise_command(text):
    """Return the wall-clock seconds of `motjuste normalise` on `text`, start-up included."""
    command = [MOTJUSTE_EXECUTABLE, "normalise", "-"]
    options = {"input": text.encode(), "capture_output": True, "check": True}
    return measure_wall_time(subprocess.run, command, **options)[0]


def read_peak_megabytes(pid):
    """Return the peak resident memory of a running process, on Linux."""
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) // 1024


def build_call_command(function, *arguments):
    """Return a command that calls `function` in a new process, with `arguments` as strings."""
    script = (
        "import sys; sys.path[0] = sys.argv[1]; "
        f"from {function.__module__} import {function.__name__} as call; call(*sys.argv[2:])"
    )
    return [sys.executable, "-c", script, _TEST_DIRECTORY, *map(str, arguments)]
