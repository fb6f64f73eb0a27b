"""Open the source of a corpus command, and report on its files."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from motjuste.cli._documents import is_directory, read_input_document
from motjuste.cli._progress import TerminalProgressBar
from motjuste.engine import Engine

if TYPE_CHECKING:
    from motjuste.engine.batch.corpus import Corpus, FileReport


@contextmanager
def open_corpus(source: Path, title: str, **options: Any) -> "Iterator[Corpus]":
    """Yield the corpus of `source`, and exit with 1 afterwards if a file of a directory failed."""
    if not is_directory(source):
        yield Engine().open_corpus(read_input_document(source), **options)
        return
    has_failed = False

    def report_file(report: "FileReport") -> None:
        nonlocal has_failed
        bar.update_progress(report.file_number, report.file_count)
        if report.skip_reason:
            bar.print_message(f"motjuste: skipped: {report.skip_reason}")
        if report.error:
            has_failed = True
            bar.print_message(f"motjuste: {report.error}")
        if report.file_number == report.file_count:
            # The bar must not redraw over the table.
            bar.stop()

    with TerminalProgressBar(title) as bar:
        yield Engine().open_corpus(source, parallel=True, on_file=report_file, **options)
    if has_failed:
        sys.exit(1)
