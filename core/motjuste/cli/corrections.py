"""`motjuste corrections`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from motjuste.cli._options import PATH_TYPE, force_option
from motjuste.cli._output import check_output_path
from motjuste.errors import MotjusteError

if TYPE_CHECKING:
    from motjuste.storage.corrections import CorrectionStore

_set_option = click.option(
    "--set", "name", metavar="SET", help="This set instead of the current one."
)
_level_option = click.option(
    "--level",
    type=click.Choice(["regularised", "modernised"]),
    help="At this level only.  [default: both]",
)


def _open_correction_sets() -> "CorrectionStore":
    from motjuste.storage.corrections import CorrectionStore

    return click.get_current_context().with_resource(CorrectionStore())


def _validate_non_blank(_context: click.Context, _parameter: click.Parameter, value: str) -> str:
    if not value.strip():
        raise click.BadParameter("expected a non-blank value.")
    return " ".join(value.split())


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Keep the spellings that overrule the normaliser.

    `normalise` applies the current set.
    """
    if context.invoked_subcommand is None:
        context.invoke(list_sets)


@command.command("list")
def list_sets() -> None:
    """List the sets, and mark the current one."""
    sets = _open_correction_sets()
    for name, size in sets.get_set_sizes().items():
        click.echo(f"{'*' if name == sets.get_current_set() else ' '} {name} ({size})")


@command.command("show")
@_set_option
def show_corrections(name: str | None) -> None:
    """Print each form, its spelling, and its level if it has only one."""
    from motjuste.documents.table import format_table

    corrections = sorted(_open_correction_sets().list_corrections(name))
    click.echo(
        format_table(
            [correction if correction.level else correction[:2] for correction in corrections]
        ),
        nl=False,
    )


@command.command("add")
@click.argument("form", callback=_validate_non_blank)
@click.argument("spelling", callback=_validate_non_blank)
@_set_option
@_level_option
def add_correction(form: str, spelling: str, name: str | None, level: str | None) -> None:
    """Always write FORM as SPELLING."""
    _open_correction_sets().update_spellings({form: spelling}, name, level or "")


@command.command("protect")
@click.argument("form", callback=_validate_non_blank)
@_set_option
@_level_option
def protect_form(form: str, name: str | None, level: str | None) -> None:
    """Never change FORM."""
    _open_correction_sets().update_spellings({form: form}, name, level or "")


@command.command("remove")
@click.argument("form", callback=_validate_non_blank)
@_set_option
def remove_correction(form: str, name: str | None) -> None:
    """Leave FORM to the normaliser again, at both levels."""
    sets = _open_correction_sets()
    if not (
        corrections := [
            correction for correction in sets.list_corrections(name) if correction.form == form
        ]
    ):
        raise MotjusteError("“{form}” is not in this set: see `corrections show`.", form=form)
    sets.erase_corrections(corrections, name)


@command.command("keep")
@click.argument(
    "options",
    nargs=-1,
    type=click.Choice(["ampersand", "names", "rhyme", "metre"]),
    metavar="[OPTION]...",
)
@click.option("--off", is_flag=True, help="Disable these options.")
@_set_option
def update_editorial_options(options: tuple[str, ...], off: bool, name: str | None) -> None:
    """Enable editorial options, and print those of the set.

    OPTION is ampersand (keep &), names, rhyme or metre (keep the spellings on which they depend).
    """
    sets = _open_correction_sets()
    if options:
        sets.update_options(options, not off, name)
    elif off:
        raise click.UsageError("--off expects at least one OPTION.")
    for option in sets.list_options(name):
        click.echo(option)


@command.command("use")
@click.argument("name", metavar="SET")
def select_set(name: str) -> None:
    """Make SET the current one; a new name starts an empty set."""
    sets = _open_correction_sets()
    sets.select_set(name)
    click.echo(f"The current set is {name} ({sets.get_set_sizes()[name]}).")


@command.command("delete")
@click.argument("name", metavar="SET")
@click.confirmation_option(prompt="Delete this set and all its corrections?")
def delete_set(name: str) -> None:
    """Delete SET and its corrections."""
    _open_correction_sets().delete_set(name)


@command.command("import")
@click.argument("file", type=PATH_TYPE)
@_set_option
def import_set(file: Path, name: str | None) -> None:
    """Add the rows of FILE: an original form, then its spelling."""
    from motjuste.documents.corrections_file import import_correction_set

    sets = _open_correction_sets()
    correction_count = import_correction_set(sets, file, name)
    click.echo(f"{correction_count} imported into {name or sets.get_current_set()}.")


@command.command("export")
@click.argument("file", type=PATH_TYPE)
@_set_option
@force_option
def export_set(file: Path, name: str | None, force: bool) -> None:
    """Write a set to FILE, as tab-separated text."""
    from motjuste.documents.corrections_file import export_correction_set

    check_output_path(file, force)
    export_correction_set(_open_correction_sets(), file, name)
