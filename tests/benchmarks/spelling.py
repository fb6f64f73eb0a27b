"""Measure how often a slip is underlined and gets the right correction first.

spelling_slips.tsv is model-written. The corrector's rules were chosen on its odd rows alone.
"""

import csv
from pathlib import Path

from motjuste.proofreading.line_analyser import TextLines
from motjuste.proofreading.service import find_misspellings, suggest_corrections

SLIPS_PATH = Path(__file__).with_name("spelling_slips.tsv")


def is_corrected(slip, correction):
    """Return whether `slip` is detected, with `correction` as its first suggestion."""
    is_detected = len(find_misspellings(TextLines([slip + "\n"], "modern"), ())) > 0
    return is_detected and suggest_corrections(slip)[:1] == [correction]


def add_arguments(parser):
    parser.add_argument("slips", type=Path, nargs="?", default=SLIPS_PATH)


def run_benchmark(arguments):
    with arguments.slips.open(encoding="utf-8") as file:
        results = [is_corrected(**row) for row in csv.DictReader(file, delimiter="\t")]
    for title, part in (("odd rows", results[::2]), ("even rows, held out", results[1::2])):
        print(f"{title}: {sum(part)} of {len(part)} ({sum(part) / len(part):.1%})")
