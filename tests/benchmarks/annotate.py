"""Measure annotation throughput in tokens per CPU second, with the models already loaded."""

from pathlib import Path

import torch

from benchmarks.measurement import measure_cpu_time
from motjuste.documents.pyrrha import read_tables
from motjuste.lexicon.forms import Forms
from motjuste.tagging.annotator import Annotator


def print_throughput(label, period, annotate):
    """Warm up an annotator, then print the throughput of `annotate(annotator, period)`."""
    annotator = Annotator(Forms())
    list(annotator.annotate("Il eſtoit venu.", period))
    seconds, token_count = measure_cpu_time(lambda: sum(map(len, annotate(annotator, period))))
    print(f"{label}: {token_count:,} tokens, {token_count / seconds:,.0f} a second")


def add_arguments(parser):
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--no-bfloat16", action="store_true")


def run_benchmark(arguments):
    if arguments.no_bfloat16:
        torch.cpu._is_avx512_bf16_supported = lambda: False
    corpora_directory = arguments.corpora
    [passages] = read_tables([corpora_directory / "freem-lpm/presto_gold.tsv"]).values()
    forms = [[row.form for row in passage] for passage in passages]
    print_throughput(
        "Presto, tokenised",
        "early-modern",
        lambda annotator, period: annotator.annotate_tokens(forms, period),
    )
    paths = sorted((corpora_directory / "freem-norm/dev").glob("*.tsv"))
    rows = [line.split("\t") for path in paths for line in path.read_text("utf-8").splitlines()]
    period_text, modern_text = (
        "\n".join(line[column_index] for line in rows) for column_index in (0, -1)
    )
    print_throughput(
        "FreEMnorm dev",
        "early-modern",
        lambda annotator, period: annotator.annotate(period_text, period),
    )
    print_throughput(
        "Modern text", "modern", lambda annotator, period: annotator.annotate(modern_text, period)
    )
