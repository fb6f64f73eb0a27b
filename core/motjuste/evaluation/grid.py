"""The hyperparameter grid of the published methods, from Espasa et al. (2022)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from motjuste.engine.settings import Settings
from motjuste.storage.runs import RunInfo

# The parameters that each method reads.
PARAMETERS_BY_METHOD = {
    "hybrid": (),
    "validation": ("dropout",),
    "zhou": ("dropout", "alpha"),
    "espasa": ("dropout", "alpha", "beta"),
}
PARAMETER_SYMBOLS = {"dropout": "d", "alpha": "α", "beta": "β"}


def get_method_parameters(settings: Settings) -> dict[str, Any]:
    """Return the values of the parameters that `settings.method` uses, by name."""
    return {name: getattr(settings, name) for name in PARAMETERS_BY_METHOD[settings.method]}


def build_grid(settings: Settings) -> list[Settings]:
    """Return the 40 settings of Tables 3 and 4 in Espasa et al. (2022), in cell order."""
    rows = [
        replace(settings, method="zhou", alpha=0.1),
        replace(settings, method="validation"),
        *(
            replace(settings, method="espasa", alpha=alpha, beta=tenths / 10)
            for alpha in (0.1, 0.01)
            for tenths in range(1, 10)
        ),
    ]
    return [replace(row, dropout=dropout) for row in rows for dropout in (0.1, 0.3)]


def find_stored_grid(reference: RunInfo, stored_runs: Sequence[RunInfo]) -> list[RunInfo]:
    """Return, for each grid cell, the latest run with the model and items of `reference`.

    `stored_runs` is ordered newest first. Cells with no run are omitted.
    """
    runs_by_name = {
        info.name: info
        for info in reversed(stored_runs)
        if info.has_same_items(reference)
        and (info.model, info.revision, info.precision)
        == (reference.model, reference.revision, reference.precision)
    }
    names = (
        format_run_label(RunInfo("", settings.method, **get_method_parameters(settings)))
        for settings in build_grid(Settings())
    )
    return [runs_by_name[name] for name in names if name in runs_by_name]


def tabulate_grid(runs: Sequence[RunInfo]) -> dict[str, dict[float | None, RunInfo]]:
    """Index a grid's runs as in the paper's tables: by row label, then by dropout."""
    table: dict[str, dict[float | None, RunInfo]] = {}
    for info in runs:
        table.setdefault(format_run_label(replace(info, dropout=None)), {})[info.dropout] = info
    return table


def format_run_label(info: RunInfo) -> str:
    """Format a run's method and parameters: "espasa d=0.1 α=0.1 β=0.6"."""
    values = {symbol: getattr(info, name) for name, symbol in PARAMETER_SYMBOLS.items()}
    settings = (f"{symbol}={value:g}" for symbol, value in values.items() if value is not None)
    return " ".join((str(info.method), *settings))
