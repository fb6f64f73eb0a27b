"""Measure the CPU time of annotating a volume, then of each editor operation on the result.

With --times, the tagged text is repeated, to show how the other operations scale.
"""

import gc
import pickle
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.measurement import report_cpu_time
from motjuste import Engine
from motjuste.annotation import concordance
from motjuste.annotation.annotated import Annotated
from motjuste.annotation.decisions import AnnotationDecisions
from motjuste.annotation.source import AnnotationSource
from motjuste.documents import open_document


def repeat_annotation(annotated, copy_count):
    """Return `annotated` repeated `copy_count` times, without tagging it again."""
    tagged, text = annotated.token_columns, annotated.text + "\n\n"

    def repeat_column(column, step=0):
        return np.concatenate([column + copy_index * step for copy_index in range(copy_count)])

    column_steps = len(text), len(text), 0, 0, 0
    tagged = type(tagged)(tagged.analyses, *map(repeat_column, tagged[1:], column_steps))
    source = replace(annotated.source, text=text * copy_count)
    return Annotated(
        source, annotated.settings, tagged, AnnotationDecisions(source.text, None, "early-modern")
    )


def measure_editor_operations(annotated, document, directory):
    """Print the CPU time of each operation that the editor performs on `annotated`."""
    # Mimic the GUI process, where the garbage collector has no tagger objects to traverse.
    gc.freeze()
    pickled = report_cpu_time("Pickle", lambda: pickle.dumps(annotated))
    annotated = report_cpu_time(
        f"Unpickle ({len(pickled) / 1e6:.1f} MB)", lambda: pickle.loads(pickled)
    )
    report_cpu_time(
        "Sort, doubtful first", lambda: annotated.get_ordered_indices(True, words_only=True)
    )
    report_cpu_time("Show 50 rows", lambda: [annotated[index] for index in range(50)])
    index = next(token.index for token in annotated if token.form == "de")
    report_cpu_time("Correct a token", lambda: (annotated.correct(index, "x"), annotated[index]))
    report_cpu_time(
        "Correct every “de”", lambda: (annotated.correct(index, "y", everywhere=True), annotated[0])
    )
    names = report_cpu_time("Index of names, after a correction", lambda: annotated.names)
    report_cpu_time(
        f"Merge two of {len(names.entries)} names", lambda: names.merge_names(names.entries[:2])
    )
    annotated.concordance("un")
    concordance_lines = report_cpu_time(
        "Concordance of “estoit”", lambda: annotated.concordance("estoit")
    )
    report_cpu_time(
        f"  and its {len(concordance_lines)} lines sorted",
        lambda: concordance.sort_lines(concordance_lines, "left"),
    )
    for format in ("tsv", "conllu", "csv", "tei"):
        report_cpu_time(
            f"Export {format}", lambda format=format: annotated.encode(format, document)
        )
    table_path = directory / "table.tsv"
    table_path.write_bytes(
        annotated.encode("tsv").replace(b"\tNOMcom\tNOMB.=p", b"\tADJqua\tNOMB.=p")
    )
    imported, _ = report_cpu_time(
        "Import a table", lambda: (annotated.import_pyrrha(table_path), annotated[0])
    )
    print(imported)
    report_cpu_time(
        "Correct a token after that", lambda: (annotated.correct(index, "z"), annotated[index])
    )


def add_arguments(parser):
    parser.add_argument("file", type=Path)
    parser.add_argument("--times", type=int, default=1)


def run_benchmark(arguments):
    with tempfile.TemporaryDirectory() as directory:
        engine, document = Engine(), open_document(arguments.file)
        report_cpu_time("Load the tagger", lambda: engine.annotate("Il eſtoit vn Roy."))
        source = report_cpu_time(
            "Read pages and lines", lambda: AnnotationSource.from_document(document, document.text)
        )
        annotated = report_cpu_time("Annotate", lambda: engine.annotate(source))
        middle_offset = int(annotated.starts[len(annotated) // 2])
        edited_source = AnnotationSource.from_document(
            document, f"{source.text[:middle_offset]}fort {source.text[middle_offset:]}"
        )
        report_cpu_time(
            "Annotate after an edit", lambda: engine.annotate(edited_source, earlier=annotated)
        )
        report_cpu_time(
            "One clicked word",
            lambda: engine.annotate_word(source.text, middle_offset, None, annotated.period),
        )
        if arguments.times > 1:
            annotated, document = repeat_annotation(annotated, arguments.times), None
            report_cpu_time("Find names", lambda: annotated.names)
        print(f"{len(annotated)} tokens")
        measure_editor_operations(annotated, document, Path(directory))
