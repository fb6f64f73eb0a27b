"""`motjuste evaluate tagging`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from motjuste.cli._options import (
    PATH_TYPE,
    any_tags_option,
    json_option,
    normaliser_option,
    tagger_option,
)
from motjuste.cli._output import print_json, print_table
from motjuste.cli._progress import TerminalProgressBar

if TYPE_CHECKING:
    from motjuste.evaluation.tagging import TaggingScore


@click.command()
@click.argument("tables", nargs=-1, required=True, type=PATH_TYPE)
@tagger_option
@normaliser_option
@any_tags_option
@click.option("--mistakes", is_flag=True, help="List the tags that are most often confused.")
@json_option
def command(
    tables: tuple[Path, ...],
    tagger: Path | None,
    normaliser: Path | None,
    any_tags: bool,
    mistakes: bool,
    as_json: bool,
) -> None:
    """Score tags, lemmas and morphology on annotated tables.

    TABLES are files, or folders of .tsv files. Each line holds a form, its lemma, its POS and its
    morphology. Folders such as original/17 and normalised/16 give the spelling and the century.
    """
    from motjuste.evaluation.tagging import evaluate

    with TerminalProgressBar("Tokens") as bar:
        report = evaluate(
            tables, bar.update_progress, tagger=tagger, normaliser=normaliser, any_tags=any_tags
        )
    if as_json:
        fields = {
            "scores": [score._asdict() for score in report.scores],
            "errors_in_doubt": report.errors_in_doubt,
            "mistakes": [mistake._asdict() for mistake in report.mistakes],
        }
        print_json(fields)
        return
    _print_scores(report.scores)
    error_percentage = report.errors_in_doubt
    click.echo(f"Wrong tags that lie among the 5% least confident tokens: {error_percentage:.0f}%")
    if mistakes and report.mistakes:
        click.echo("\nCommonest mistakes (times, produced, expected, example):")
        for produced, expected, occurrence_count, example in report.mistakes:
            click.echo(f"{occurrence_count}\t{produced}\t{expected}\t{example}")


def _print_scores(scores: "Sequence[TaggingScore]") -> None:
    published_systems = (
        ("Pie Extended", "D'AlemBERT") if any(score.spelling for score in scores) else ()
    )
    rows: list[Sequence[object]] = []
    for score in scores:
        group_cells = score.spelling or "-", score.century or "all", f"{score.tokens:,}"
        rows.append(
            (
                *group_cells,
                score.pos,
                score.lemma,
                score.morph,
                *map(score.get_published_accuracy, published_systems),
            )
        )
    header = "Spelling", "Century", "Tokens", "Tags", "Lemmas", "Morphology", *published_systems
    print_table(header, *rows, decimals=2)
    if published_systems:
        click.echo("\nThe last two columns are published, for tags on all 60 test passages.")
