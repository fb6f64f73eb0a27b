"""`motjuste check`."""

import re
from pathlib import Path
from typing import Any

import click

from motjuste.cli._documents import read_input_document
from motjuste.cli._options import PATH_TYPE, json_option, period_option
from motjuste.cli._output import print_json
from motjuste.cli._vocabulary import load_vocabulary
from motjuste.engine import Engine
from motjuste.proofreading.findings import CHECK_NAMES, Finding, StyleRule
from motjuste.storage.vocabulary_entries import VocabularyKind, select_words

_MAX_REPLACEMENT_COUNT = 3
# The label of these rules' findings names the words that they share with other findings.
_GROUPED_RULES = (StyleRule.WORD, StyleRule.FAMILY, StyleRule.OVERUSE, StyleRule.ADVERBS)


@click.command()
@click.argument("source", type=PATH_TYPE)
@click.option(
    "--skip",
    type=click.Choice(CHECK_NAMES),
    multiple=True,
    metavar="NAME",
    help=f"A kind or rule to leave out; can be repeated. One of: {', '.join(CHECK_NAMES)}.",
)
@click.option("--distance", type=int, default=50, show_default=True, help="Words apart, 5 to 500.")
@click.option(
    "--substitutes",
    type=click.IntRange(0),
    default=_MAX_REPLACEMENT_COUNT,
    show_default=True,
    metavar="N",
    help="Substitutes for each finding that has no fix. 0 is faster: it loads no tagger.",
)
@period_option
@json_option
@click.option("--no-vocabulary", is_flag=True, help="Ignore your dictionary and allowed words.")
def command(source: Path, as_json: bool, no_vocabulary: bool, **options: Any) -> None:
    """List spelling, typography, repetition and style findings.

    SOURCE is a text, Markdown, DOCX, ODT or TEI file, or - for standard input.
    """
    document = read_input_document(source)
    entries = load_vocabulary(no_vocabulary)
    findings = Engine().check(
        document,
        ignored=select_words(entries, VocabularyKind.REPEATABLE),
        user_words=select_words(entries, VocabularyKind.SPELT),
        **options,
    )
    for finding in findings:
        if as_json:
            print_json(finding.to_json())
        else:
            click.echo(
                _format_finding(finding, max(_MAX_REPLACEMENT_COUNT, options["substitutes"]))
            )
    if not findings and not as_json:
        click.echo("No findings.", err=True)


def _format_finding(finding: Finding, max_replacement_count: int) -> str:
    """Return one line: the line number, the kind, the rule, the text and its replacements."""
    heading = f"{finding.kind} ({finding.rule})" if finding.rule else finding.kind
    if finding.rule == StyleRule.LONG_SENTENCE:
        description = _quote_text(finding.label)
    else:
        description = _quote_text(finding.text)
        if finding.rule in _GROUPED_RULES:
            description += f" [{finding.label}]"
        if replacements := finding.replacements[:max_replacement_count]:
            description += f" -> {', '.join(map(_quote_text, replacements))}"
    return f"{finding.line}: {heading}: {description}"


def _quote_text(text: str) -> str:
    """Quote `text` on one line, with a visible sign for each no-break space."""
    return '"' + re.sub(r"\s", " ", re.sub("[\u00a0\u202f]", "⍽", text)) + '"'
