"""Time the normaliser on one core, and count the words that it changes in modern text.

CORPORA holds freem-norm/, semid-norm/, tei/ and ud-french/.
"""

import os
import re
import subprocess
import tracemalloc
from pathlib import Path
from statistics import median

from benchmarks.measurement import build_call_command, measure_cpu_time, measure_normalise_command
from motjuste.documents import open_document
from motjuste.evaluation.pairs import read_pairs
from motjuste.lexicon.forms import Forms
from motjuste.normalisation.normaliser import LEVELS, Normaliser

RUN_COUNT = 3


def read_original_text(path):
    """Return the original side of the parallel corpus at `path`, as one text."""
    return "\n\n".join(pair.original for pair in read_pairs([path]))


LOADER_AND_LEVEL_BY_NAME = {
    "freem-norm/dev": (
        lambda corpora_directory: read_original_text(corpora_directory / "freem-norm/dev"),
        "modernised",
    ),
    "semid-norm/dev": (
        lambda corpora_directory: read_original_text(corpora_directory / "semid-norm/dev.tsv"),
        "regularised",
    ),
    "pamphlets": (
        lambda corpora_directory: "\n\n".join(
            open_document(f).text for f in sorted(corpora_directory.glob("tei/GALL*.xml"))
        ),
        "modernised",
    ),
}


def print_throughput(corpora_directory, name):
    """Print the words per CPU second on a text that this process has not yet normalised."""
    load_text, level = LOADER_AND_LEVEL_BY_NAME[name]
    text, normaliser = load_text(Path(corpora_directory)), Normaliser(Forms())
    normaliser.get_predictor(level)
    seconds, _ = measure_cpu_time(normaliser.normalise_text, text, level)
    print(len(text.split()) / seconds)


def measure_sentence_times(corpora_directory, normaliser):
    """Yield the CPU seconds to normalise each uncached sentence of 20 to 40 words."""
    normaliser.get_predictor("modernised")
    sentences = re.split(r"(?<=\.) ", LOADER_AND_LEVEL_BY_NAME["pamphlets"][0](corpora_directory))
    for sentence in [s for s in sentences if 20 <= len(s.split()) <= 40][:200]:
        yield measure_cpu_time(normaliser.normalise_text, sentence)[0]


def add_arguments(parser):
    parser.add_argument("corpora", type=Path)


def run_benchmark(arguments):
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    corpora_directory = arguments.corpora
    seconds = min(measure_normalise_command("Il eſtoit vne fois.") for _ in range(RUN_COUNT))
    print(f"ready: {seconds:.2f} s")
    for name, (_, level) in LOADER_AND_LEVEL_BY_NAME.items():
        command = build_call_command(print_throughput, corpora_directory, name)
        best_throughput = max(float(subprocess.check_output(command)) for _ in range(RUN_COUNT))
        print(f"{name}, {level}: {best_throughput:,.0f} words a second")
    normaliser = Normaliser(Forms())
    print(
        "one new sentence: median "
        f"{1000 * median(measure_sentence_times(corpora_directory, normaliser)):.1f} ms"
    )
    treebank = (corpora_directory / "ud-french/fr_gsd-ud-test.conllu").read_text("utf-8")
    text = "\n\n".join(re.findall(r"^# text = (.*)", treebank, re.MULTILINE))
    word_count = len(text.split())
    for level in LEVELS:
        edits = [change.edit for change in normaliser.normalise_text(text, level)]
        changed_count = sum(edit.text != text[edit.start : edit.end] for edit in edits)
        print(
            f"modern text, {level}: {changed_count} of {word_count:,} "
            f"words changed, {changed_count / word_count:.3%}"
        )
    paragraph = (
        " ".join(read_original_text(corpora_directory / "freem-norm/dev").split()[:10_000]) + " "
    )
    normaliser.normalise_text(paragraph)
    for copy_count in (1, 10):
        seconds, _ = measure_cpu_time(normaliser.normalise_text, paragraph * copy_count)
        tracemalloc.start()
        normaliser.normalise_text(paragraph * copy_count)
        peak_megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(
            f"one paragraph of {10_000 * copy_count:,} words: "
            f"{seconds:.2f} s, {peak_megabytes:.0f} MB"
        )
