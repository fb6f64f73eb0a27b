"""Time every feature through the command line, Python and the editor, with peak memory.

No text here was trained on. A large input is ten times the small one, and shares no line with it.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from functools import partial
from pathlib import Path

from benchmarks.documents import build_word_style_docx
from benchmarks.measurement import MOTJUSTE_EXECUTABLE

DRIVER_PATH = Path(__file__).with_name("run.py")
METHODS = ("hybrid", "zhou", "validation", "espasa")
PAMPHLET_PATH, VOLUME_PATH = "tei/GALL_bpt6k1168510n_Ant.xml", "tei/rousseau_volume17.xml"
SENTENCE = "Il [ferme] la porte."
STARTUP_ARGUMENTS = [("--help",), ("suggest", "--model", "none", SENTENCE), ("suggest", SENTENCE)]
# A feature's input, its command, and the same in Python.
FEATURES = {
    **{
        f"suggest, {method}": (
            "requests.jsonl",
            f"suggest --no-cache --method {method} --batch",
            f"Engine(cache=False, method={method!r})",
            "[engine.suggest(**json.loads(line)) for line in file.read_bytes().splitlines()]",
        )
        for method in METHODS
    },
    "normalise": ("old.txt", "normalise", "Engine()", "engine.normalise(open_document(file))"),
    "normalise, export TEI": (
        "old.txt",
        "normalise --format tei",
        "Engine()",
        "engine.normalise(open_document(file)).encode('tei')",
    ),
    "normalise DOCX, save": (
        "old.docx",
        "normalise --force -o out.docx",
        "Engine()",
        "engine.normalise(open_document(file)).encode('same')",
    ),
    "annotate": ("old.txt", "annotate", "Engine()", "engine.annotate(open_document(file))"),
    "annotate, export TEI": (
        "old.txt",
        "annotate --format tei",
        "Engine()",
        "engine.annotate(open_document(file)).encode('tei')",
    ),
    "repetitions": (
        "modern.txt",
        "repetitions",
        "Engine()",
        "engine.repetitions(open_document(file))",
    ),
    "evaluate normalisation": ("pairs.tsv", "evaluate normalisation", None, None),
}
PYTHON_SCRIPT_TEMPLATE = """
import json, sys, time
from pathlib import Path
from motjuste import Engine
from motjuste.documents import open_document
engine = {engine}
for file in map(Path, sys.argv[1:]):
    started = time.perf_counter()
    {call}
print(time.perf_counter() - started)
"""


def measure_command(*command):
    """Run `command`, and return its wall seconds, peak megabytes and standard output."""
    start_time = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {command}")
    return time.perf_counter() - start_time, usage.ru_maxrss // 1024, output


def write_inputs(corpora_directory):
    """Write each input in three sizes: one warm-up line, a small part and a large part."""
    files = sorted((corpora_directory / "freem-norm/dev").glob("*.tsv"))
    pairs = [line for file in files for line in file.read_text("utf-8").splitlines()]
    treebank = (corpora_directory / "ud-french/fr_gsd-ud-test.conllu").read_text("utf-8")
    modern_lines = re.findall(r"^# text = (.*)", treebank, re.MULTILINE)
    line_matches = ((line, re.search(r"(?<= )[a-zé]{6,}(?= )", line)) for line in modern_lines)
    requests = [
        json.dumps({"text": line, "start": match.start(), "end": match.end()})
        for line, match in line_matches
        if match
    ]
    period_lines = [pair.split("\t")[0] for pair in pairs]
    inputs = {"pairs.tsv": pairs, "old.txt": period_lines, "modern.txt": modern_lines}
    for name, lines in (inputs | {"requests.jsonl": requests[:23]}).items():
        small_line_count = (len(lines) - 1) // 11
        parts = {
            "first": lines[:1],
            "small": lines[1 : 1 + small_line_count],
            "large": lines[-10 * small_line_count :],
        }
        for size, part in parts.items():
            Path(f"{size}-{name}").write_text("\n".join(part) + "\n", "utf-8")
    for size in "first", "small", "large":
        text = Path(f"{size}-old.txt").read_text("utf-8")
        Path(f"{size}-old.docx").write_bytes(build_word_style_docx(" ".join(text.split())))


def measure_commands(corpora_directory):
    """Print the time and memory of start-up and of each feature, by command and in Python."""
    for name in "old.txt", "modern.txt":
        print(name, len(Path(f"large-{name}").read_text("utf-8").split()), "words")
    for arguments in STARTUP_ARGUMENTS:
        seconds, peak_megabytes, _ = min(
            measure_command(MOTJUSTE_EXECUTABLE, *arguments) for _ in range(3)
        )
        print(f"motjuste {' '.join(arguments):46}{seconds:6.2f} s{peak_megabytes:6} MB", flush=True)
    print(f"{'':24}{'command, s':>16}{'Python, loaded, s':>20}{'peak MB':>16}")
    for feature, (name, command, engine, call) in FEATURES.items():
        files = f"small-{name}", f"large-{name}"
        command_results = [
            measure_command(MOTJUSTE_EXECUTABLE, *command.split(), file) for file in files
        ]
        script = PYTHON_SCRIPT_TEMPLATE.format(engine=engine, call=call)
        python_results = [
            measure_command(sys.executable, "-c", script, f"first-{name}", f) for f in files if call
        ]
        print(
            f"{feature:24}" + "".join(f"{seconds:8.2f}" for seconds, _, _ in command_results),
            "".join(f"{float(output):10.2f}" for _, _, output in python_results).ljust(20),
            "".join(f"{peak_megabytes:8}" for _, peak_megabytes, _ in command_results),
            sep="",
            flush=True,
        )
    for limit in "15", "150":
        seconds, peak_megabytes, _ = measure_command(
            MOTJUSTE_EXECUTABLE,
            "evaluate",
            "semdis",
            corpora_directory / "semdis",
            "--limit",
            limit,
        )
        print(f"evaluate semdis, {limit} items: {seconds:.2f} s, {peak_megabytes} MB", flush=True)


def run_named_benchmark(name, *arguments, **environment_variables):
    """Run the benchmark `name` in a new process, with extra `environment_variables`."""
    print(f"\n{name}", flush=True)
    subprocess.run(
        [sys.executable, DRIVER_PATH, name, *arguments],
        env=os.environ | environment_variables,
        check=True,
    )


def measure_methods(corpora_directory):
    """Run the benchmark of the substitution methods."""
    run_named_benchmark("suggest", corpora_directory / "semdis")


def measure_throughput(corpora_directory):
    """Run the normalisation, annotation and document benchmarks on one core."""
    run_on_one_core = partial(run_named_benchmark, OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    run_on_one_core("normalise", corpora_directory)
    run_on_one_core("annotate", corpora_directory)
    run_on_one_core("annotate", corpora_directory, "--no-bfloat16", ONEDNN_MAX_CPU_ISA="AVX2")
    run_on_one_core("annotation", corpora_directory / VOLUME_PATH)
    run_on_one_core("documents", corpora_directory / PAMPHLET_PATH)


def measure_editor(corpora_directory):
    """Run the benchmarks that drive the editor."""
    run_named_benchmark("editor", "large-modern.txt")
    run_named_benchmark("revising", *sorted((corpora_directory / "ud-french").glob("*.conllu")))
    run_named_benchmark("review", corpora_directory / PAMPHLET_PATH)


MEASUREMENT_BY_PART = {
    "commands": measure_commands,
    "methods": measure_methods,
    "throughput": measure_throughput,
    "editor": measure_editor,
}


def add_arguments(parser):
    parser.add_argument("corpora", type=Path)
    parser.add_argument(
        "--parts", nargs="+", choices=MEASUREMENT_BY_PART, default=list(MEASUREMENT_BY_PART)
    )


def run_benchmark(arguments):
    corpora_directory = arguments.corpora.resolve()
    with tempfile.TemporaryDirectory() as input_directory, chdir(input_directory):
        write_inputs(corpora_directory)
        for name in arguments.parts:
            MEASUREMENT_BY_PART[name](corpora_directory)
