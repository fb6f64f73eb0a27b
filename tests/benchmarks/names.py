"""Measure the accuracy of named entity detection and classification.

Detection is scored token by token against the NOMpro tags of FreEM LPM. Classification is scored
against names_sample.tsv, a model-labelled sample of the names detected in every other file of
CORPORA/tei. The rules were tuned on the remaining files and on the first half of Presto (--tuning).
"""

import csv
from collections import Counter
from pathlib import Path

from motjuste import Engine
from motjuste.documents import create_document, open_document, pyrrha

SAMPLE_PATH = Path(__file__).with_name("names_sample.tsv")


def get_entity_kind(annotated, offset):
    """Return the kind of the named entity at `offset`, or "ignored" if there is none."""
    name = annotated.names.find_name_at(offset)
    return name.kind if name else "ignored"


def score_detection(title, passages):
    """Print the precision, recall and F1 of proper noun detection on `passages`."""
    text = "\n\n".join("\n".join(row.form for row in passage) for passage in passages)
    annotated = Engine().annotate(
        create_document(text),
        period="early-modern",
        tokenised=True,
        corrections={},
        decisions=False,
    )
    gold = [row.pos == "NOMpro" for passage in passages for row in passage]
    tagged = [token.pos == "NOMpro" for token in annotated]
    indexed = [
        token.upos != "PUNCT" and get_entity_kind(annotated, token.start) != "ignored"
        for token in annotated
    ]
    for label, predicted in (("tagged NOMpro", tagged), ("in the index", indexed)):
        true_positive_count = sum(
            is_gold and is_predicted for is_gold, is_predicted in zip(gold, predicted, strict=True)
        )
        print(
            f"{title}, {sum(gold)} proper nouns, {label}: precision "
            f"{true_positive_count / sum(predicted):.1%}, "
            f"recall {true_positive_count / sum(gold):.1%}, F1 "
            f"{2 * true_positive_count / (sum(predicted) + sum(gold)):.1%}"
        )


def score_classification(tei_directory):
    """Print the confusion matrix and the accuracy of entity kinds on the labelled sample."""
    with SAMPLE_PATH.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    confusion_counts = Counter()
    for file_name in dict.fromkeys(row["file"] for row in rows):
        annotated = Engine().annotate(
            open_document(tei_directory / file_name), corrections={}, decisions=False
        )
        for row in (row for row in rows if row["file"] == file_name):
            confusion_counts[row["kind"], get_entity_kind(annotated, int(row["offset"]))] += 1
    kinds = ("person", "place", "other", "ignored")
    print("label \\ found", *kinds, sep="\t")
    for kind in kinds:
        print(
            f"{kind:13}",
            *(confusion_counts[kind, predicted_kind] for predicted_kind in kinds),
            sep="\t",
        )
    gold_count = sum(count for (kind, _), count in confusion_counts.items() if kind in kinds[:2])
    correct_count = sum(confusion_counts[kind, kind] for kind in kinds[:2])
    person_count = sum(confusion_counts["person", predicted_kind] for predicted_kind in kinds)
    print(
        f"Persons and places: {correct_count} of {gold_count} "
        f"typed right ({correct_count / gold_count:.1%})"
    )
    print(f"Calling them all persons: {person_count / gold_count:.1%}")
    predicted_count = sum(
        count
        for (_, predicted_kind), count in confusion_counts.items()
        if predicted_kind in kinds[:2]
    )
    print(
        f"Marked as a person or a place: {correct_count} of {predicted_count} "
        f"rightly ({correct_count / predicted_count:.1%})"
    )


def add_arguments(parser):
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--tuning", action="store_true")


def run_benchmark(arguments):
    lpm_directory = arguments.corpora / "freem-lpm"
    (passages,) = pyrrha.read_tables([lpm_directory / "presto_gold.tsv"]).values()
    rows = [row for passage in passages for row in passage]
    middle_index = len(rows) // 2
    if arguments.tuning:
        score_detection("Presto, first half", [rows[:middle_index]])
        return
    score_detection("Presto, second half", [rows[middle_index:]])
    tables = pyrrha.read_tables([lpm_directory / "out-of-domain" / "original"])
    score_detection("Out of domain", [passage for table in tables.values() for passage in table])
    score_classification(arguments.corpora / "tei")
