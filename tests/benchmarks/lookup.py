"""Time dictionary lookups in the real editor, from the request until the entry is painted."""

import random
import re
import statistics
import time
from collections import Counter
from pathlib import Path

from benchmarks.revising import ProofreadingBenchmark

WORD_COUNT = 100
PERIOD_SPELLINGS = "eſtoit sçauoir auoit roy cognoistre faisoient nostre mesme ieune françois"


def list_word_groups(text):
    """Return the words to look up, by the name of their group."""
    counts, generator = Counter(re.findall(r"\b[a-zà-ÿ]{4,}\b", text)), random.Random(0)
    words = generator.sample(sorted(counts), 2 * WORD_COUNT)
    return {
        "random words": words[:WORD_COUNT],
        "commonest words": [word for word, _ in counts.most_common(WORD_COUNT)],
        "misspelt words": [word[:3] + "h" + word[3:] for word in words[WORD_COUNT:]],
        "period spellings": PERIOD_SPELLINGS.split(),
    }


def time_lookup(benchmark, word):
    """Return the milliseconds until the entry of `word` is painted: wall time, processor time.

    Processor time is the sum for the window's thread and the analysis thread.
    """
    analysis_start = benchmark.fetch_analysis_time(whole_text=False)
    wall_start, window_start = time.perf_counter(), time.thread_time()
    pane = benchmark.window.dictionary.show_entries(word)
    benchmark.wait_until(lambda: pane.result and pane.result.word == word)
    pane.repaint()
    wall_time, window_time = time.perf_counter() - wall_start, time.thread_time() - window_start
    analysis_time = benchmark.fetch_analysis_time(whole_text=False) - analysis_start
    benchmark.run_event_loop(0.05)
    return 1000 * wall_time, 1000 * (window_time + analysis_time)


def format_times(times_ms):
    """Return the median, the 95th percentile and the maximum of `times_ms`."""
    percentile = statistics.quantiles(times_ms, n=20, method="inclusive")[-1]
    return f"{statistics.median(times_ms):8.1f}{percentile:8.1f}{max(times_ms):8.1f}"


def add_arguments(parser):
    parser.add_argument("novel", type=Path)


def run_benchmark(arguments):
    benchmark = ProofreadingBenchmark()
    benchmark.window.files.open_file(arguments.novel)
    benchmark.timer.setInterval(50)
    benchmark.run_event_loop(3)
    print(
        "first lookup: {:.0f} ms, {:.0f} of processor".format(*time_lookup(benchmark, "comptait"))
    )
    print(f"{'median, p95, max':18}{'wall, ms':>24} {'processor, ms':>24}")
    for name, words in list_word_groups(arguments.novel.read_text("utf-8")).items():
        columns = zip(*(time_lookup(benchmark, word) for word in words), strict=True)
        print(f"{name:17}", *map(format_times, columns))
    benchmark.window.engine_client.stop()
