"""`motjuste repetitions`."""

from pathlib import Path
from typing import Any

import click

from motjuste.cli._documents import read_input_document
from motjuste.cli._options import PATH_TYPE, json_option, period_option
from motjuste.cli._output import print_json
from motjuste.cli._vocabulary import load_vocabulary
from motjuste.engine import Engine
from motjuste.storage.vocabulary_entries import VocabularyKind, select_words


@click.command()
@click.argument("source", type=PATH_TYPE)
@click.option("--distance", type=int, help="How many words apart, 5 to 500.  [default: 50]")
@click.option("--top", type=click.IntRange(1), help="How many lemmas to list.  [default: 50]")
@period_option
@json_option
@click.option("--no-vocabulary", is_flag=True, help="Count the words that you allow to repeat.")
def command(source: Path, as_json: bool, no_vocabulary: bool, **options: Any) -> None:
    """List the words that a text repeats most, for their rarity.

    SOURCE is a text, Markdown, DOCX, ODT or TEI file, or - for standard input.
    """
    document = read_input_document(source)
    options = {name: value for name, value in options.items() if value is not None}
    ignored = select_words(load_vocabulary(no_vocabulary), VocabularyKind.REPEATABLE)
    rows = [
        overuse._replace(
            weight=round(overuse.weight, 1),
            lines=tuple(line_index + 1 for line_index in overuse.lines),
        )
        for overuse in Engine().repetitions(document, ignored=ignored, **options)
    ]
    if as_json:
        print_json([row._asdict() for row in rows])
    elif not rows:
        click.echo("No repetitions.", err=True)
    else:
        width = max(len("lemma"), *(len(row.lemma) for row in rows))
        click.echo(f"{'lemma':{width}}  weight  close   uses  first lines")
        for lemma, use_count, close_count, weight, lines in rows:
            line_numbers = ", ".join(map(str, lines))
            click.echo(
                f"{lemma:{width}}  {weight:6.1f}  {close_count:5}  {use_count:5}  {line_numbers}"
            )
