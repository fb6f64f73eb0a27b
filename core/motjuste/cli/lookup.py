"""`motjuste lookup`."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby

import click

from motjuste.cli._options import json_option
from motjuste.cli._output import print_json
from motjuste.engine import Engine
from motjuste.lookup.entries import DictionaryEntry, EntrySense


@click.command()
@click.argument("words", metavar="WORD", nargs=-1, required=True)
@json_option
def command(words: tuple[str, ...], as_json: bool) -> None:
    """Show the dictionary entries of a word or an expression.

    WORD may be inflected, or in Early Modern spelling. The senses are model-written.
    """
    result = Engine().look_up_word(" ".join(words))
    if as_json:
        print_json(asdict(result))
    elif result.entries:
        click.echo("\n\n".join("\n".join(_format_entry(entry)) for entry in result.entries))
        click.echo("\nThe senses are model-written; no lexicographer has reviewed them.", err=True)
    else:
        hint = f" Try: {', '.join(result.corrections)}." if result.corrections else ""
        click.echo(f"No entry for “{result.word}”.{hint}", err=True)


def _format_entry(entry: DictionaryEntry) -> Iterator[str]:
    yield click.style(f"{entry.lemma} · {entry.pos}", bold=True)
    for number, sense in enumerate(entry.senses, 1):
        heading, *details = _format_sense(sense)
        yield f"{number:2}. {heading}"
        yield from (f"    {line}" for line in details)
    words_by_title = {
        "synonyms": entry.synonyms,
        "antonyms": entry.antonyms,
        "expressions": entry.expressions,
    }
    yield from (f"{title}: {', '.join(words)}" for title, words in words_by_title.items() if words)
    for tense, forms in groupby(entry.forms, lambda form: form.tense):
        yield f"{tense.replace('_', ' ') or 'forms'}: {', '.join(form.form for form in forms)}"


def _format_sense(sense: EntrySense) -> Iterator[str]:
    heading = _append_label(sense.gloss, sense.label)
    yield f"{heading} · {sense.construction}" if sense.construction else heading
    yield sense.example
    if sense.substitutes:
        yield "substitutes: " + ", ".join(
            _append_label(f"{substitute.lemma} {substitute.preposition}".rstrip(), substitute.label)
            for substitute in sense.substitutes
        )
    if sense.collocates:
        yield f"often with: {', '.join(sense.collocates)}"


def _append_label(text: str, label: str) -> str:
    return f"{text} ({label})" if label else text
