"""Job functions for models. Only a job's process imports the hub client, which is slow to load."""

from functools import partial

from motjuste.encoders import catalogue
from motjuste.processes import call_capturing_error
from motjuste_desktop.tasks.worker import CancellationCheck, ProgressCallback


def fetch_download_sizes(
    names: list[str], progress: ProgressCallback, cancelled: CancellationCheck
) -> dict[str, object]:
    """Return each model's download size in bytes, or the error that prevents its download."""
    from motjuste.encoders.download_hf import fetch_download_size

    return {name: call_capturing_error(partial(fetch_download_size, name)) for name in names}


def download_model(name: str, progress: ProgressCallback, cancelled: CancellationCheck) -> None:
    """Download the model `name` into the hub cache."""
    from motjuste.encoders import download_hf

    download_hf.download(name, progress, cancelled)


def remove_model(name: str, progress: ProgressCallback, cancelled: CancellationCheck) -> None:
    """Delete the model `name` from the hub cache."""
    catalogue.remove_model(name)
