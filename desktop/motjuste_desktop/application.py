"""Start-up: install the translations and the theme, and show the main window."""

import signal
import sys
from argparse import ArgumentParser
from pathlib import Path

from PySide6.QtCore import QEvent, QLocale, Qt, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from motjuste.runtime import freeze_heap
from motjuste_desktop import translation
from motjuste_desktop.editor import clipboard
from motjuste_desktop.main_window import MainWindow
from motjuste_desktop.preferences import Preferences
from motjuste_desktop.tasks.engine_client import EngineClient
from motjuste_desktop.widgets import theme
from motjuste_resources import RESOURCE_DIRECTORY

# How long a worker thread may hold the GIL each time that Qt calls into Python on the GUI thread.
# The default is 5 ms, and a keystroke makes a dozen such calls.
_THREAD_SWITCH_INTERVAL_SECONDS = 0.0003


class Application(QApplication):
    """A `QApplication` that emits `file_open_requested` with the path of a file-open event.

    macOS passes a double-clicked file as an event, never as an argument.
    """

    file_open_requested = Signal(object)

    def event(self, event: QEvent) -> bool:
        """Emit `file_open_requested` for a file-open event."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_open_requested.emit(Path(event.file()))
        return super().event(event)


def show_main_window(application: QApplication, path: Path | None = None) -> MainWindow:
    """Configure `application`, start an engine process, and show a window that opens `path`."""
    sys.setswitchinterval(_THREAD_SWITCH_INTERVAL_SECONDS)
    application.setApplicationName("motjuste")
    application.setDesktopFileName("motjuste")
    application.setWindowIcon(QIcon(str(RESOURCE_DIRECTORY / "icons" / "motjuste.svg")))
    QLocale.setDefault(translation.install_translators(application, QLocale()))
    preferences = Preferences()
    theme.install_theme(application, preferences)
    engine_client = EngineClient(preferences.engine_settings, application)
    application.aboutToQuit.connect(engine_client.stop)
    application.aboutToQuit.connect(clipboard.detach_clipboard_data)
    window = MainWindow(preferences, engine_client)
    if isinstance(application, Application):
        application.file_open_requested.connect(
            window.files.open_file, Qt.ConnectionType.QueuedConnection
        )
    # These objects live until exit, and a full garbage collection would traverse them for 30 ms.
    freeze_heap()
    window.show()
    window.files.open_initial_documents(path)
    return window


def run_application(argv: list[str]) -> int:
    """Parse the command line `argv`, run the event loop, and return the exit code."""
    application = Application(argv)
    parser = ArgumentParser("motjuste-desktop", description="The motjuste editor.")
    parser.add_argument(
        "file", nargs="?", type=Path, help="the text, or the folder of pages, to open"
    )
    path = parser.parse_args(application.arguments()[1:]).file
    # Python's own handler only runs between events, and Qt swallows what it raises.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _window = show_main_window(application, path)
    return application.exec()
