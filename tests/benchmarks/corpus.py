"""Time the corpus commands on a directory with a given number of words, on Linux.

The texts of CORPORA/tei and CORPORA/freem-norm/train are cut into files, and repeated if needed.
"""

import os
import subprocess
import time
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measurement import MOTJUSTE_EXECUTABLE
from motjuste.documents import open_document

WORD_COUNT_PER_FILE = 10_000
# The first command tags the corpus, and the others read the cached tags.
COMMANDS = (
    "names texts -o names.xml",
    "frequencies texts --by lemma --per file -o lemmas.tsv",
    "frequencies texts --word était --per decade --chart chart.svg -o spellings.tsv",
    "concordance VERinf texts --by tag -o lines.tsv",
    "annotate texts --format txm -o txm",
)


def iter_source_lines(corpora_directory):
    for path in sorted((corpora_directory / "tei").glob("*.xml")):
        yield from open_document(path).text.splitlines()
    for path in sorted((corpora_directory / "freem-norm/train").glob("*.tsv")):
        yield from (row.split("\t")[0] for row in path.read_text("utf-8").splitlines())


def write_corpus(directory, lines, word_count):
    """Write files from `lines` up to `word_count` words, and return the actual word count."""
    directory.mkdir()
    metadata_rows, written_count = ["file\tyear\tlicence"], 0
    while written_count < word_count:
        file_lines, end_count = [], min(word_count, written_count + WORD_COUNT_PER_FILE)
        while written_count < end_count:
            file_lines.append(next(lines))
            written_count += len(file_lines[-1].split())
        name = f"{len(metadata_rows):05}.txt"
        (directory / name).write_text("\n".join(file_lines), "utf-8")
        metadata_rows.append(f"{name}\t{1600 + 7 * len(metadata_rows) % 200}\tCC0")
    (directory / "metadata.tsv").write_text("\n".join(metadata_rows), "utf-8")
    return written_count


def report_command(arguments, directory):
    """Run `motjuste`; print its times with its workers', and its largest process's peak memory."""
    start_time = time.perf_counter()
    process = subprocess.Popen([MOTJUSTE_EXECUTABLE, *arguments.split()], cwd=directory)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    print(
        f"{arguments}: {time.perf_counter() - start_time:.1f} s elapsed, "
        f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, {usage.ru_maxrss // 1024} MB"
    )


def add_arguments(parser):
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--words", type=int, default=300_000)


def run_benchmark(arguments):
    with TemporaryDirectory() as directory:
        lines = cycle(iter_source_lines(arguments.corpora))
        word_count = write_corpus(Path(directory, "texts"), lines, arguments.words)
        print(f"{word_count:,} words, {len(os.sched_getaffinity(0))} cores")
        for command in COMMANDS:
            report_command(command, directory)
