"""Download models for the commands, with a progress bar."""

import click

from motjuste.cli._progress import TerminalProgressBar
from motjuste.errors import MotjusteError


def ensure_model(model_setting: str, period: str) -> None:
    """Download the model that `model_setting` needs for `period`, unless it is installed."""
    from motjuste.encoders import catalogue

    if model_setting == "auto":
        if not catalogue.usable(period) and not download_preferred_model(period):
            click.echo(
                "No model could be downloaded, so the lexicon ranks alone. "
                "Try again with `motjuste models download`.",
                err=True,
            )
    elif model_setting != "none" and catalogue.locate_checkpoint(model_setting) is None:
        download_with_progress(model_setting)


def download_preferred_model(period: str) -> bool:
    """Try the missing models of `period` in order, and return whether one was downloaded.

    Each failure is printed.
    """
    from motjuste.encoders import catalogue
    from motjuste.encoders.download_hf import HubUnreachableError

    for name in catalogue.list_missing_models(period):
        try:
            download_with_progress(name)
        except MotjusteError as error:
            click.echo(error, err=True)
            if isinstance(error, HubUnreachableError):
                break
        else:
            return True
    return False


def download_with_progress(name: str) -> None:
    """Download the hub model `name`, showing progress on standard error."""
    from motjuste.encoders.download_hf import download

    click.echo(f"Downloading {name} from the Hugging Face hub.", err=True)
    with TerminalProgressBar(name, in_bytes=True) as bar:
        download(name, bar.update_progress)
