"""`motjuste frequencies`."""

from pathlib import Path
from typing import Any

import click

from motjuste.cli._corpus import open_corpus
from motjuste.cli._options import (
    PATH_TYPE,
    SEARCH_MODE_TYPE,
    add_annotation_options,
    document_options,
    metadata_option,
)
from motjuste.cli._output import check_output_path, get_table_format, write_output


@click.command()
@document_options
@click.option(
    "--by",
    type=click.Choice(["form", "normalised", "lemma"]),
    help="What is counted.  [default: form with --word, or else normalised]",
)
@click.option(
    "--per",
    type=click.Choice(["corpus", "file", "year", "decade", "century"]),
    help="Count each of these apart.  [default: year with --chart, or else corpus]",
)
@click.option("--word", metavar="QUERY", help="Count only what this concordance query finds.")
@click.option(
    "--match",
    type=SEARCH_MODE_TYPE,
    default="normalised",
    show_default=True,
    help="How --word is searched.",
)
@click.option("--top", type=click.IntRange(1), metavar="N", help="Keep N rows of each group.")
@click.option(
    "--chart", type=PATH_TYPE, metavar="SVG", help="Also draw the spellings of --word over time."
)
@metadata_option
@add_annotation_options
def command(
    source: Path,
    output: Path | None,
    force: bool,
    by: str | None,
    per: str | None,
    word: str | None,
    match: str,
    top: int | None,
    chart: Path | None,
    **options: Any,
) -> None:
    """Count forms, normalised forms or lemmas, by file or date.

    SOURCE is a file, - for standard input, or a folder. Dates come from the metadata table. The
    table is TSV, or CSV if OUT ends in .csv.
    """
    from motjuste.annotation.concordance import ConcordanceQuery
    from motjuste.annotation.spelling_chart import encode_spelling_chart

    if chart and (not word or per in ("corpus", "file")):
        raise click.UsageError("--chart requires --word, and --per year, decade or century.")
    if chart and (chart.suffix.lower() != ".svg" or chart == output):
        raise click.UsageError("--chart requires a file of its own, whose name ends in .svg.")
    check_output_path(output, force)
    check_output_path(chart, force)
    query = None if word is None else ConcordanceQuery(word, match)
    by, per = by or ("form" if query else "normalised"), per or ("year" if chart else "corpus")
    with open_corpus(source, "Counting", **options) as corpus:
        table = corpus.count_frequencies(by, per, query)
        write_output(table.encode(get_table_format(output), top), output)
        if chart and word:
            write_output(encode_spelling_chart(table, word), chart)
