"""The UNO service that LibreOffice instantiates for each job event and each menu command."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import unohelper
from com.sun.star.task import XJob, XJobExecutor
from com.sun.star.ui import XContextMenuInterceptor

from motjuste_libreoffice import extension
from motjuste_libreoffice.context_menu import SERVICE_NAME


def _read_engine_command() -> list[str]:
    # This module is at the root of the archive, outside the package directory.
    command_path = Path(extension.__file__).with_name("engine_command.json")
    return list(json.loads(command_path.read_bytes()))


class WriterService(unohelper.Base, XContextMenuInterceptor, XJob, XJobExecutor):
    """Delegate to the single `WriterExtension`."""

    _extension: extension.WriterExtension

    def __init__(self, context: Any) -> None:
        # Until the restart that follows an installation, `uno.getComponentContext()` returns the
        # installer's temporary context, whose use crashes LibreOffice.
        if not hasattr(WriterService, "_extension"):
            WriterService._extension = extension.WriterExtension(context, _read_engine_command())

    def execute(self, _arguments: Any) -> None:
        """Do nothing: the job exists so that the constructor runs (`XJob`)."""

    def trigger(self, command: str) -> None:
        """Run the query part of a `service:` URL (`XJobExecutor`)."""
        self._extension.run_command(command)

    def notifyContextMenuExecute(self, event: Any) -> Any:
        """Fill the menu of `event`, for a caller that has no window (`XContextMenuInterceptor`)."""
        return self._extension.notifyContextMenuExecute(event)


# LibreOffice's Python loader looks up this name.
g_ImplementationHelper = unohelper.ImplementationHelper()
g_ImplementationHelper.addImplementation(WriterService, SERVICE_NAME, (SERVICE_NAME,))
