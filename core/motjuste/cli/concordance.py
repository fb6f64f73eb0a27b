"""`motjuste concordance`."""

from pathlib import Path
from typing import Any

import click

from motjuste.cli._corpus import open_corpus
from motjuste.cli._options import SEARCH_MODE_TYPE, add_annotation_options, document_options
from motjuste.cli._output import check_output_path, get_table_format, write_output


@click.command()
@click.argument("query")
@document_options
@click.option(
    "--by",
    type=SEARCH_MODE_TYPE,
    default="normalised",
    show_default=True,
    help="normalised finds estoit, eſtoit and étoit together.",
)
@click.option(
    "--tag", default="", metavar="TAG", help="Keep the matches with this tag, such as VER*."
)
@click.option(
    "--sort",
    type=click.Choice(["text", "left", "word", "right"]),
    default="text",
    show_default=True,
    help="The order of the lines.",
)
@add_annotation_options
def command(
    query: str,
    source: Path,
    output: Path | None,
    force: bool,
    by: str,
    tag: str,
    sort: str,
    **options: Any,
) -> None:
    """List a word or phrase in context, with its reference.

    In QUERY, * stands for any letters. SOURCE is a file, - for standard input, or a folder. The
    table is TSV, or CSV if OUT ends in .csv.
    """
    from motjuste.annotation import concordance

    check_output_path(output, force)
    parsed_query = concordance.ConcordanceQuery(query, by, tag)
    with open_corpus(source, "Searching", **options) as corpus:
        lines = concordance.sort_lines(corpus.find_lines(parsed_query), sort)
        write_output(concordance.encode_lines(lines, get_table_format(output)), output)
