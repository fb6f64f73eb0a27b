"""The route to the main window for errors that no feature displays."""

from functools import cache

from PySide6.QtCore import QObject, Signal

from motjuste.errors import MotjusteError


class ErrorReporter(QObject):
    """Emit `failed` with each `MotjusteError` that the main window must display."""

    failed = Signal(object)


@cache
def get_error_reporter() -> ErrorReporter:
    """Return the process's only `ErrorReporter`."""
    return ErrorReporter()


def report_unexpected_error(error: MotjusteError) -> None:
    """Display `error` in the main window if it has a traceback, and ignore it otherwise."""
    if error.details:
        get_error_reporter().failed.emit(error)
