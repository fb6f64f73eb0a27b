"""`motjuste models`."""

from pathlib import Path

import click

from motjuste.cli._download import download_preferred_model, download_with_progress
from motjuste.cli._options import DIRECTORY_TYPE, EXISTING_DIRECTORY_TYPE, PATH_TYPE, json_option
from motjuste.cli._output import print_json
from motjuste.cli._progress import TerminalProgressBar
from motjuste.engine import Engine
from motjuste.errors import MotjusteError
from motjuste.text.periods import PERIODS

_PERIODS = [period for period in PERIODS if period != "auto"]
_period_option = click.option(
    "--period", type=click.Choice(_PERIODS), default="modern", show_default=True
)


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """List, download, choose, carry and remove models."""
    if context.invoked_subcommand is None:
        context.invoke(list_models, as_json=as_json)


@command.command("list")
@json_option
def list_models(as_json: bool) -> None:
    """Show what serves each period, and what is missing."""
    from motjuste.cli._model_status import format_model_status, get_model_status

    if as_json:
        print_json({period: get_model_status(period) for period in _PERIODS})
    else:
        click.echo("\n".join(format_model_status()))


@command.command("download")
@click.argument("name", required=False)
@_period_option
def download_model(name: str | None, period: str) -> None:
    """Download NAME, or the period's best missing model.

    An interrupted download goes on from where it stopped.
    """
    from motjuste.cli._model_status import get_active_model_name
    from motjuste.encoders import catalogue

    if name:
        download_with_progress(name)
    elif catalogue.list_missing_models(period) and not download_preferred_model(period):
        raise MotjusteError(
            "Nothing was downloaded. Model in use: {name}.",
            name=get_active_model_name(period) or "none",
        )
    click.echo(f"{name or get_active_model_name(period)} is installed.")


@command.command("use")
@click.argument("folder", type=PATH_TYPE, required=False)
@_period_option
@click.option("--default", is_flag=True, help="Go back to the hub's models.")
def select_model(folder: Path | None, period: str, default: bool) -> None:
    """Serve a period with the model in FOLDER."""
    from motjuste.cli._model_status import get_active_model_name
    from motjuste.encoders import catalogue

    if default == (folder is not None):
        raise click.UsageError("Give either FOLDER or --default.")
    catalogue.set_custom_model_directory(period, folder)
    click.echo(f"{period}: {get_active_model_name(period) or 'no model'}")


@command.command("export")
@click.argument("folder", type=DIRECTORY_TYPE)
@click.argument("names", nargs=-1)
def export_models(folder: Path, names: tuple[str, ...]) -> None:
    """Copy hub models into FOLDER, for an offline machine.

    With no NAMES, the best installed hub model of each period.
    """
    from motjuste.encoders import catalogue
    from motjuste.encoders.transfer import export_model

    best_installed_names = (
        next(filter(catalogue.locate_checkpoint, preferred_names), None)
        for preferred_names in catalogue.PREFERRED_MODELS.values()
    )
    names = names or tuple(dict.fromkeys(filter(None, best_installed_names)))
    if not names:
        raise MotjusteError("There is no model to export. Run `motjuste models download` first.")
    for name in names:
        with TerminalProgressBar(name, in_bytes=True) as bar:
            model_directory = export_model(name, folder, bar.update_progress)
        click.echo(f"{name} is in {model_directory}.")


@command.command("import")
@click.argument("folder", type=EXISTING_DIRECTORY_TYPE)
def import_models(folder: Path) -> None:
    """Install the models that `export` copied into FOLDER."""
    from motjuste.encoders.transfer import find_exported_models, import_model

    for model_directory in find_exported_models(folder):
        with TerminalProgressBar(model_directory.name, in_bytes=True) as bar:
            name = import_model(model_directory, bar.update_progress)
        click.echo(f"{name} is installed.")


@command.command("remove")
@click.argument("name")
def remove_model(name: str) -> None:
    """Delete NAME from the cache that other programs share."""
    from motjuste.encoders import catalogue

    catalogue.remove_model(name)
    click.echo(f"{name} is removed.")


@command.command()
def clear_cache() -> None:
    """Forget the cached substitutes and tags. Models stay."""
    Engine().clear_cache()
    click.echo("The cache is empty.")
