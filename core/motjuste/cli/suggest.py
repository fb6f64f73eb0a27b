"""`motjuste suggest`."""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from motjuste.cli._download import ensure_model
from motjuste.cli._options import json_option, method_options, model_options, period_option
from motjuste.cli._output import print_json
from motjuste.cli._vocabulary import load_vocabulary
from motjuste.engine import Engine
from motjuste.substitution.request import PARTS_OF_SPEECH, Request
from motjuste.text.edits import apply_edits

if TYPE_CHECKING:
    from motjuste.substitution.results import RankedSense, Substitute, Suggestions


@click.command()
@click.argument("sentence", required=False)
@click.option(
    "--batch", type=click.File("rb"), help="Answer JSON Lines from a file, or - for stdin."
)
@click.option(
    "--interactive",
    is_flag=True,
    help="With --batch, serve a word processor: use your vocabulary, and download nothing.",
)
@json_option
@click.option("--top", type=click.IntRange(1), help="How many to list.  [default: 10; 30 in JSON]")
@click.option("--candidates", metavar="A,B", help="Rank and inflect these lemmas and no others.")
@click.option("--pos", type=click.Choice(PARTS_OF_SPEECH), help="Read the word as this.")
@click.option("--sense", metavar="GLOSS", help="List the substitutes of this sense only.")
@period_option
@method_options
@model_options
@click.option("--no-cache", is_flag=True, help="Neither read nor fill the cache.")
@click.option("--no-vocabulary", is_flag=True, help="Ignore your own vocabulary, as --batch does.")
def command(
    sentence: str | None,
    batch: BinaryIO | None,
    interactive: bool,
    as_json: bool,
    top: int | None,
    candidates: str | None,
    pos: str | None,
    sense: str | None,
    period: str,
    no_cache: bool,
    no_vocabulary: bool,
    **settings: Any,
) -> None:
    """List substitutes for the word in brackets.

    For example: motjuste suggest 'Il [ferme] la porte.'
    """
    if (sentence is None) == (batch is None):
        raise click.UsageError("Give a sentence or --batch, and not both.")
    if interactive and not batch:
        raise click.UsageError("--interactive requires --batch.")
    engine = Engine(cache=not no_cache, **settings)
    options: dict[str, Any] = {"period": period, "pos": pos, "sense": sense}
    if candidates is not None:
        options["candidates"] = candidates.split(",")
    if top or not (as_json or batch):
        options["top"] = top or 10
    if batch and interactive:
        from motjuste.cli._interactive import serve_requests

        sys.exit(not serve_requests(engine, batch, options, no_vocabulary))
    if batch:
        from motjuste.cli._batch import process_request_stream

        ensure_model(engine.settings.model, "modern" if period == "auto" else period)
        sys.exit(not process_request_stream(engine, batch, options))
    vocabulary = load_vocabulary(no_vocabulary)
    request = Request.from_marked_sentence(sentence or "", vocabulary=vocabulary, **options)
    period = engine.build_profile(request.text).period if period == "auto" else period
    ensure_model(engine.settings.model, period)
    engine.warm_up(period)
    suggestions = engine.suggest_many([request])[0]
    if suggestions.notice:
        click.echo(suggestions.notice, err=True)
    if as_json:
        print_json(suggestions.to_json())
    else:
        _print_suggestions(
            request.text, suggestions if candidates is None else replace(suggestions, senses=())
        )


def _print_suggestions(text: str, suggestions: "Suggestions") -> None:
    modern_suffix = (
        f" = {suggestions.modern}" if suggestions.modern not in (None, suggestions.word) else ""
    )
    reading_suffix = f" ({suggestions.lemma}, {suggestions.pos})" if suggestions.lemma else ""
    click.echo(
        f"{suggestions.word}{modern_suffix}{reading_suffix} · {suggestions.period} "
        f"· {suggestions.method} · {suggestions.model}"
    )
    if suggestions.reason:
        click.echo(suggestions.reason)
    rows = [
        _format_substitute(text, suggestions, substitute) for substitute in suggestions.substitutes
    ]
    width = max((len(word) for word, _ in rows), default=0)
    listed_senses = dict.fromkeys(
        substitute.sense * bool(suggestions.senses) for substitute in suggestions.substitutes
    )
    for sense_index in listed_senses:
        if suggestions.senses:
            click.echo(_format_sense(suggestions.senses[sense_index]))
        for substitute, (word, sentence) in zip(suggestions.substitutes, rows, strict=True):
            if substitute.sense == sense_index or not suggestions.senses:
                click.echo(f"  {substitute.score:4.0%}  {word:{width}}  {sentence}")
    other_senses = [
        sense for index, sense in enumerate(suggestions.senses) if index not in listed_senses
    ]
    if other_senses:
        heading = "Other senses" if listed_senses else "Senses"
        click.echo(f"{heading}: {'; '.join(map(_format_sense, other_senses))}")


def _format_sense(sense: "RankedSense") -> str:
    label = f", {sense.label}" if sense.label else ""
    return f"{sense.gloss} ({sense.probability:.0%}{label})"


def _format_substitute(
    text: str, suggestions: "Suggestions", substitute: "Substitute"
) -> tuple[str, str]:
    """Return the form with its register, and the rewritten sentence on one line."""
    start, end = suggestions.sentence
    rewritten = apply_edits(text, substitute.edits)
    sentence = " ".join(rewritten[start : len(rewritten) - (len(text) - end)].split())
    return substitute.form + (f" ({substitute.label})" if substitute.label else ""), sentence
