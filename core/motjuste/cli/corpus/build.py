"""`motjuste corpus build`."""

from functools import partial
from pathlib import Path

import click

from motjuste.cli._options import (
    EXISTING_DIRECTORY_TYPE,
    force_option,
    metadata_option,
    output_directory_option,
)
from motjuste.cli._progress import TerminalProgressBar


@click.command()
@click.argument("folder", type=EXISTING_DIRECTORY_TYPE)
@output_directory_option
@metadata_option
@click.option("--open", "is_open", is_flag=True, help="Leave out what the licences forbid.")
@force_option
def command(folder: Path, output: Path, metadata: Path | None, is_open: bool, force: bool) -> None:
    """Turn TEI and text files into uniform TEI and training text.

    The metadata table has a row for each file of FOLDER, with the columns file, year and licence,
    and perhaps title and author. The tokens of each year go to standard output.
    """
    from motjuste.documents.corpus_metadata import METADATA_FILE_NAME
    from motjuste.documents.table import format_table
    from motjuste.training.corpus.builder import YEAR_COLUMNS, CorpusBuilder

    corpus = CorpusBuilder(folder, metadata or folder / METADATA_FILE_NAME, output, is_open)
    print_to_stderr = partial(click.echo, err=True)
    for file in corpus.find_unlisted_files():
        print_to_stderr(f"Left out, with no row in the table: {file}")
    for source in corpus.withheld_sources:
        print_to_stderr(f"Left out, for its licence ({source.licence or 'none'}): {source.file}")
    for source in corpus.copied_sources:
        print_to_stderr(f"Only copied, for its licence ({source.licence}): {source.file}")
    with TerminalProgressBar("Compiling") as bar:
        year_rows = corpus.write_corpus(force, bar.track_steps)
    click.echo(format_table([YEAR_COLUMNS, *year_rows]), nl=False)
    token_count = sum(int(count) for *_, count in year_rows)
    print_to_stderr(
        f"{len(corpus.converted_sources):,} documents and {token_count:,} tokens are in {output}."
    )
