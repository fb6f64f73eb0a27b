"""Report the active, installed and missing models of each period."""

from collections.abc import Iterator
from typing import Any

from motjuste.encoders import catalogue
from motjuste.errors import MotjusteError


def get_active_model_name(period: str) -> str | None:
    """Return the name of the model used for `period`, or None if none is installed."""
    return next((model.name for model in catalogue.usable(period)), None)


def format_model_status() -> Iterator[str]:
    """Yield the lines that `motjuste models list` prints."""
    for period in catalogue.PREFERRED_MODELS:
        status = get_model_status(period)
        yield f"{period}: {status['serves'] or 'no model, the lexicon ranks alone'}"
        if status["folder_error"]:
            yield f"  chosen folder skipped: {status['folder_error']}"
        for model in status["installed"]:
            yield f"  installed  {model['name']}  (revision {model['revision'][:8]})"
        for name in status["missing"]:
            yield f"  missing    {name}  (to try again: motjuste models download {name})"


def get_model_status(period: str) -> dict[str, Any]:
    """Return the JSON object of `motjuste models list --json` for `period`."""
    directory, error_message = catalogue.get_custom_model_directory(period), None
    if directory:
        try:
            catalogue.locate_checkpoint(directory)
        except MotjusteError as error:
            error_message = str(error)
    return {
        "serves": get_active_model_name(period),
        "installed": [
            {"name": model.name, "folder": str(model.directory), "revision": model.revision}
            for model in catalogue.usable(period)
        ],
        "missing": catalogue.list_missing_models(period),
        "folder_error": error_message,
    }
