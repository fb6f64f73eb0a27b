"""Fit the shipped ranker, and print its scores, cross-validated by target word.

usage: ranker.py CORPORA [MODEL] (after compile_exemplars.py)

Nothing is fitted on SemDis.
"""

import json
import random
import sys
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean

from exemplars.fitting import fit_exemplar_weights
from exemplars.prose import ProseLabel, analyse_label, read_labels
from motjuste.engine import Engine
from motjuste.evaluation.measures import average_measures, compute_measures
from motjuste.evaluation.semdis import Benchmark, BenchmarkItem
from motjuste.substitution.ranker import DEFAULT_RANKER_PATH
from motjuste.substitution.request import Request
from motjuste.text.letters import normalise_typography
from motjuste.training.ranker import cross_validate
from motjuste.training.ranker_examples import build_item, compute_gold, load_bundled_examples

FOLD_COUNT = 5
# Disjoint samples of the labelled prose: for the ranking, and for the weights of the exemplars.
RANKING_LABEL_COUNT, EXEMPLAR_LABEL_COUNT = 5_000, 20_000


def read_citations(engine: Engine, path: Path) -> Iterator[BenchmarkItem]:
    """Yield the citations of RL-fr: JSON Lines with text, start, end and an unranked gold."""
    for line_index, line in enumerate(path.read_text("utf-8").strip().split("\n")):
        fields = json.loads(line)
        request = Request(fields["text"], fields["start"], fields["end"], "modern")
        gold = dict.fromkeys(map(normalise_typography, fields["gold"]), 1.0)
        yield build_item(f"citation {line_index}", engine.analyse_request(request), gold)


def build_labelled_items(
    engine: Engine, prefix: str, labels: Iterable[ProseLabel]
) -> Iterator[BenchmarkItem]:
    """Yield an item for each label that `analyse_label` accepts."""
    for index, label in enumerate(labels):
        if analysed := analyse_label(engine, label):
            target_context, substitutes = analysed
            yield build_item(f"{prefix} {index}", target_context, compute_gold(substitutes))


def _is_correct(item: BenchmarkItem, answers: tuple[str, ...]) -> bool:
    return not item.gold.keys().isdisjoint(answers) if item.gold else not answers


def format_scores(benchmark: Benchmark, rankings: list[list[str]], prefix: str) -> str:
    """Return the scores of the items whose id starts with `prefix`."""
    pairs = [
        (item, benchmark.canonicalise_answers(item, lemmas))
        for item, lemmas in zip(benchmark.items, rankings, strict=True)
        if item.id.startswith(prefix)
    ]
    top_one_accuracy, top_three_accuracy = (
        fmean(_is_correct(item, answers[:count]) for item, answers in pairs) for count in (1, 3)
    )
    best, oot, *_ = average_measures(
        [compute_measures(answers, item.gold) for item, answers in pairs if item.gold]
    )
    return (
        f"{len(pairs)} {prefix}s: first {top_one_accuracy:.3f}, "
        f"top three {top_three_accuracy:.3f}, "
        f"BEST {best:.3f}, OOT {oot:.3f}"
    )


def main(corpora_directory: Path, model: str = "FacebookAI/xlm-roberta-base") -> None:
    """Write the weights into the resources."""
    engine = Engine(model=model)
    labels = random.Random(0).sample(
        list(read_labels(corpora_directory)), RANKING_LABEL_COUNT + EXEMPLAR_LABEL_COUNT
    )
    exemplar_weights = fit_exemplar_weights(
        filter(None, (analyse_label(engine, label) for label in labels[RANKING_LABEL_COUNT:]))
    )
    benchmark = Benchmark(
        (
            *read_citations(engine, corpora_directory / "rl-fr" / "items.jsonl"),
            *load_bundled_examples(engine),
            *build_labelled_items(engine, "prose word", labels[:RANKING_LABEL_COUNT]),
            *build_labelled_items(
                engine, "treebank word", read_labels(corpora_directory, "common_answers.tsv")
            ),
        )
    )
    fold_by_word = {
        item.word: zlib.crc32(item.word.encode()) % FOLD_COUNT for item in benchmark.items
    }
    ranker, lexicon_rankings, hybrid_rankings = cross_validate(
        engine, benchmark, fold_by_word, exemplar_weights
    )
    for name, rankings in ("none", lexicon_rankings), (model, hybrid_rankings):
        for prefix in "citation", "example", "prose word", "treebank word":
            print(f"{name}, {format_scores(benchmark, rankings, prefix)}")
    ranker.write_json(DEFAULT_RANKER_PATH)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
