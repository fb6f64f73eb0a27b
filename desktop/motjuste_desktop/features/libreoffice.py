"""Tools > Add to LibreOffice: build the extension, and open it in LibreOffice's installer."""

import os
import shutil
from pathlib import Path

from PySide6.QtCore import QObject

from motjuste.documents import write_atomically
from motjuste.extension import build_extension
from motjuste.storage.directories import create_private_directory, get_cache_directory
from motjuste_desktop.context import EditorContext
from motjuste_desktop.shell.menus import MenuRegistry
from motjuste_desktop.tasks.external_program import start_detached
from motjuste_desktop.tasks.thread_runner import ThreadRunner
from motjuste_desktop.translation import tr


def find_libreoffice() -> Path | None:
    """Return the path of LibreOffice's launcher, on PATH or in a default install directory."""
    directories = [
        *os.get_exec_path(),
        Path(os.environ.get("PROGRAMFILES", "/"), "LibreOffice", "program"),
        Path("/Applications/LibreOffice.app/Contents/MacOS"),
        *sorted(Path("/opt").glob("libreoffice*/program"), reverse=True),
    ]
    launcher = shutil.which("soffice", path=os.pathsep.join(map(str, directories)))
    return Path(launcher) if launcher else None


def _write_extension() -> Path:
    extension_path = get_cache_directory().absolute() / "motjuste.oxt"
    create_private_directory(extension_path.parent)
    write_atomically(extension_path, build_extension())
    return extension_path


class LibreOfficeController(QObject):
    """Add the command that installs the Writer extension."""

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context.root_widget)
        self._banner = context.banner
        self._runner = ThreadRunner(self)

    def add_actions(self, menus: MenuRegistry) -> None:
        """Add Tools > Add to LibreOffice."""
        menus.add_action(menus.tools_menu, tr("Add to &LibreOffice…"), self._install_extension)

    def _install_extension(self) -> None:
        task = self._runner.submit(_write_extension)
        task.add_callbacks(self._open_installer, self._banner.show_error)

    def _open_installer(self, extension_path: Path) -> None:
        launcher_path = find_libreoffice()
        if launcher_path and start_detached(launcher_path, str(extension_path)):
            message = tr(
                "Confirm in LibreOffice, and restart it. Then right-click a word in Writer."
            )
        else:
            message = tr(
                "LibreOffice was not found. Add {file} in its Extension Manager. A Snap or "
                "Flatpak version cannot start motjuste.",
                file=extension_path,
            )
        self._banner.show_message(message)
