"""The benchmark driver lists every benchmark, and each one imports and parses its arguments."""

import subprocess
import sys
from argparse import ArgumentParser
from importlib import import_module

import pytest

from benchmarks import run

BENCHMARK_NAMES = list(run.read_summaries())


def run_driver(*arguments):
    command = [sys.executable, run.__file__, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def test_the_driver_lists_the_benchmarks():
    listed_names = {line.split()[0] for line in run_driver().splitlines()}
    assert {"editor", "speed", "suggest"} <= listed_names and "measurement" not in listed_names


def test_the_driver_passes_options_to_the_benchmark():
    assert "kill_count" in run_driver("kills", "--help")


@pytest.mark.parametrize("name", BENCHMARK_NAMES)
def test_a_benchmark_parses_its_arguments(name):
    benchmark, parser = import_module(f"benchmarks.{name}"), ArgumentParser()
    benchmark.add_arguments(parser)
    has_arguments = parser.format_usage() != ArgumentParser().format_usage()
    parser.parse_args(["1"] if has_arguments else [])
    assert callable(benchmark.run_benchmark)
