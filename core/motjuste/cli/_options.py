"""The options that several commands share."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import wraps
from pathlib import Path
from typing import Any

import click

from motjuste.engine.settings import DEVICES, METHODS, PRECISIONS, Settings
from motjuste.text.periods import PERIODS

CommandCallback = Callable[..., None]
OptionDecorator = Callable[[CommandCallback], CommandCallback]
STANDARD_STREAM_PATH = Path("-")
PATH_TYPE = click.Path(readable=False, path_type=Path)
SEARCH_MODE_TYPE = click.Choice(["form", "normalised", "lemma", "tag"])
DIRECTORY_TYPE = click.Path(file_okay=False, path_type=Path)
EXISTING_DIRECTORY_TYPE = click.Path(exists=True, file_okay=False, path_type=Path)


def combine_options(*options: OptionDecorator) -> OptionDecorator:
    """Return one decorator that applies `options`, listed in this order in the help."""

    def apply_options(command: CommandCallback) -> CommandCallback:
        for option in reversed(options):
            command = option(command)
        return command

    return apply_options


def build_field_options(
    defaults: Mapping[str, Any], *rows: tuple[str, Any, str]
) -> OptionDecorator:
    """Return a decorator with one option for each row: (field name, type, help text).

    `defaults` maps each field name to its default value.
    """

    def build_option(name: str, parameter_type: Any, help_text: str) -> OptionDecorator:
        flag = "--" + name.replace("_", "-")
        return click.option(
            flag, type=parameter_type, default=defaults[name], show_default=True, help=help_text
        )

    return combine_options(*(build_option(*row) for row in rows))


period_option = click.option(
    "--period", type=click.Choice(PERIODS), default="auto", show_default=True
)
json_option = click.option("--json", "as_json", is_flag=True, help="Write the result as JSON.")
force_option = click.option("--force", is_flag=True, help="Overwrite files that exist.")
output_options = combine_options(
    click.option(
        "-o",
        "--output",
        type=PATH_TYPE,
        metavar="OUT",
        callback=lambda context, parameter, path: None if path == STANDARD_STREAM_PATH else path,
        help="Write here, and not to standard output.",
    ),
    force_option,
)
output_directory_option = click.option(
    "-o",
    "--output",
    required=True,
    type=DIRECTORY_TYPE,
    metavar="FOLDER",
    help="Where the result goes.",
)
document_options = combine_options(click.argument("source", type=PATH_TYPE), output_options)

model_options = build_field_options(
    asdict(Settings()),
    ("model", str, "A hub name, a folder, or none for the lexicon alone."),
    ("device", click.Choice(DEVICES), "Where the model runs."),
    ("precision", click.Choice(PRECISIONS), "auto is int8 on a CPU, float16 on a GPU."),
)
method_options = build_field_options(
    asdict(Settings()),
    ("method", click.Choice(METHODS), "All but hybrid are published methods."),
    ("dropout", float, "d of the published methods."),
    ("alpha", float, "α of zhou and espasa."),
    ("beta", float, "β of espasa."),
)

level_option = click.option(
    "--level",
    type=click.Choice(["regularised", "modernised"]),
    default="modernised",
    show_default=True,
    help="Regularise only letter forms, abbreviations and word division, or use modern spelling.",
)
normaliser_option = click.option(
    "--normaliser", type=PATH_TYPE, metavar="FOLDER", help="A normaliser that you trained."
)
tagger_option = click.option(
    "--tagger", type=PATH_TYPE, metavar="FOLDER", help="A tagger that you trained."
)
metadata_option = click.option(
    "--metadata", type=PATH_TYPE, metavar="TABLE", help="[default: FOLDER/metadata.tsv]"
)
any_tags_option = click.option(
    "--any-tags", is_flag=True, help="Accept tags that are not those of CATTEX."
)


def add_corrections_options(command: CommandCallback) -> CommandCallback:
    """Add --corrections and --no-corrections to `command`.

    With --no-corrections, it receives an empty `corrections` mapping and `decisions=False`.
    """

    @click.option("--corrections", metavar="SET", help="Apply this set instead of the current one.")
    @click.option(
        "--no-corrections", is_flag=True, help="Apply none of your corrections or decisions."
    )
    @wraps(command)
    def invoke_command(no_corrections: bool, corrections: str | None, **options: Any) -> None:
        if no_corrections and corrections:
            raise click.UsageError("Give --corrections or --no-corrections, not both.")
        selected: dict[str, str] | str | None = {} if no_corrections else corrections
        command(corrections=selected, decisions=not no_corrections, **options)

    return invoke_command


def add_annotation_options(command: CommandCallback) -> CommandCallback:
    """Add the options that are passed to `Engine.annotate` to `command`."""

    @click.option(
        "--period",
        type=click.Choice(PERIODS),
        default="auto",
        show_default=True,
        help="An Early Modern text gets CATTEX tags, and a modern one UD tags.",
    )
    @add_corrections_options
    @normaliser_option
    @tagger_option
    @wraps(command)
    def invoke_command(**options: Any) -> None:
        command(**options)

    return invoke_command
