"""Translated display text for evaluation runs."""

from collections.abc import Iterable
from pathlib import PurePath

from PySide6.QtCore import QDateTime, Qt

from motjuste.errors import MotjusteError
from motjuste.storage.runs import RunInfo
from motjuste_desktop.translation import tr, translate_error
from motjuste_desktop.widgets.display_names import get_device_label, get_model_label


def format_system_name(run_info: RunInfo) -> str:
    """Return the run's method and model, or the answer file's name for an external system."""
    return (
        f"{run_info.name} · {get_model_label(run_info.model)}" if run_info.model else run_info.name
    )


def format_run_title(run_info: RunInfo) -> str:
    """Return the system name, preceded by the run's ID if it is stored."""
    name = format_system_name(run_info)
    return tr("Run {id}: {name}", id=run_info.id, name=name) if run_info.id else name


def format_source_name(run_info: RunInfo) -> str:
    """Return the last two components of the run's dataset path."""
    return str(PurePath(*PurePath(run_info.source).parts[-2:]))


def format_run_date(run_info: RunInfo) -> str:
    """Return the run's creation date and time, in the local time zone."""
    local_time = QDateTime.fromString(run_info.created, Qt.DateFormat.ISODate).toLocalTime()
    return local_time.toString("yyyy-MM-dd HH:mm")


def format_provenance(run_info: RunInfo) -> str:
    """Return what is needed to reproduce the run: dataset, model revision, device and version."""
    parts = (
        format_source_name(run_info),
        run_info.revision and tr("revision {revision}", revision=run_info.revision[:8]),
        run_info.device and get_device_label(run_info.device),
        run_info.precision == "float32" and run_info.precision,
        f"motjuste {run_info.version}",
        format_run_date(run_info),
    )
    return " · ".join(part for part in parts if part)


def format_notes(notes: Iterable[MotjusteError]) -> str:
    """Return the translated `notes`, one per line."""
    return "\n".join(map(translate_error, notes))
