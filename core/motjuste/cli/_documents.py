"""The input of a command: a file, standard input or a directory."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from motjuste.cli._options import STANDARD_STREAM_PATH
from motjuste.cli._progress import TerminalProgressBar

if TYPE_CHECKING:
    from motjuste.documents import Document
    from motjuste.engine.batch.runner import DirectoryBatch


def is_directory(source: Path) -> bool:
    """Return whether `source` is a directory; "-" always means standard input."""
    return source != STANDARD_STREAM_PATH and source.is_dir()


def read_input_document(source: Path) -> "Document":
    """Open the file `source`, or read standard input if it is "-"."""
    from motjuste.documents import open_document, parse_document
    from motjuste.documents.file_reader import read_stream

    if is_directory(source):
        raise click.UsageError(f"{source} is a folder. This command reads one text: give a file.")
    if source == STANDARD_STREAM_PATH:
        return parse_document(read_stream(sys.stdin.buffer, "stdin"), "stdin")
    return open_document(source)


def require_output_directory(output: Path | None) -> Path:
    """Return `output`, or raise a usage error if -o was not given."""
    if output is None:
        raise click.UsageError("A folder needs -o, the folder for the results.")
    return output


def run_directory_batch(batch: "DirectoryBatch", title: str) -> None:
    """Run `batch` with a progress bar, print a summary, and exit with 1 if a file failed."""
    from motjuste.engine.batch.directory_listing import create_no_input_error

    entry_count = batch.count_entries()
    counts: Counter[str] = Counter()
    with TerminalProgressBar(title) as bar:
        bar.update_progress(0, entry_count)
        for outcome in batch:
            if outcome.error:
                counts["failed"] += 1
                bar.print_message(f"motjuste: {outcome.error}")
            elif outcome.skip_reason:
                counts["skipped"] += 1
                bar.print_message(f"motjuste: skipped: {outcome.skip_reason}")
            else:
                counts["existing" if outcome.output_exists else "written"] += 1
            bar.update_progress(counts.total(), entry_count)
    if counts["skipped"] == counts.total():
        raise create_no_input_error(batch.input_directory)
    summary = f"{counts['written']} written, {counts['failed']} failed"
    if counts["skipped"]:
        summary += f", {counts['skipped']} skipped"
    if counts["existing"]:
        summary += f", {counts['existing']} already there (--force writes them again)"
    click.echo(f"{summary}.", err=True)
    if counts["failed"]:
        sys.exit(1)
