"""`motjuste evaluate normalisation`."""

from dataclasses import asdict
from pathlib import Path

import click

from motjuste.cli._options import PATH_TYPE, json_option, level_option, normaliser_option
from motjuste.cli._output import print_json
from motjuste.cli._progress import TerminalProgressBar


@click.command()
@click.argument("pairs", nargs=-1, required=True, type=PATH_TYPE)
@level_option
@normaliser_option
@json_option
def command(pairs: tuple[Path, ...], level: str, normaliser: Path | None, as_json: bool) -> None:
    """Score the normaliser on parallel lines.

    PAIRS are files, or folders of .tsv files. Each line holds an original, a tab, and its
    normalised form.
    """
    from motjuste.evaluation.normalisation import evaluate_normaliser
    from motjuste.evaluation.pairs import read_pairs
    from motjuste.normalisation.service import load_normaliser

    with TerminalProgressBar("Lines") as bar:
        report = evaluate_normaliser(
            read_pairs(pairs), load_normaliser(normaliser), level, bar.update_progress
        )
    if as_json:
        mistakes = [mistake._asdict() for mistake in report.mistakes]
        print_json(asdict(report) | {"mistakes": mistakes})
        return
    click.echo(
        f"{report.lines:,} lines, {report.words:,} words, {level}\n"
        f"Word accuracy: {report.accuracy:.2f} (unchanged text: {report.unchanged:.2f})\n"
        f"Errors that lie among the 5% least confident words: {report.errors_in_doubt:.0f}%\n"
        f"Words a second: {report.words_per_second:,}"
    )
    if report.mistakes:
        click.echo("\nCommonest mistakes (times, produced, expected):")
    for produced, expected, occurrence_count in report.mistakes:
        click.echo(f"{occurrence_count}\t{produced}\t{expected}")
