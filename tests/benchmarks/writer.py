"""Time the context menu in a real Writer window, with the extension's engine loaded.

The time runs from the Menu key to the menu's MapNotify event. It needs an X display with a window
manager, libXtst, and the packages of the extension's tests.
"""

import ctypes
import os
import re
import statistics
import time
from pathlib import Path

from benchmarks.measurement import measure_wall_time
from motjuste.extension import build_extension
from support import libreoffice

TEXT = (
    "Jeanne aperçut enfin la vieille maison, au bout du chemin. Elle avait eu des ennuis pendant "
    "l’hiver, et comptait sur sa famille pour trouver un travail. La lumière tombait lentement "
    "sur les collines, tandis que le vent secouait les branches. Elle poussa la porte, posa son "
    "bagage et regarda longtemps la pièce déserte."
)
WORDS = re.findall(r"\b[a-zà-ÿ]{6,}", TEXT)
_PAUSE_SECONDS = 1
_MENU_KEYSYM, _ESCAPE_KEYSYM = 0xFF67, 0xFF1B
_MAP_NOTIFY, _SUBSTRUCTURE_NOTIFY_MASK = 19, 1 << 19


class XDisplay:
    """Send keys to the X display, and wait for its windows."""

    def __init__(self):
        self._xlib, self._xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._xlib.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._xlib.XOpenDisplay(None))
        root_window = self._xlib.XDefaultRootWindow(self._display)
        self._xlib.XSelectInput(self._display, root_window, _SUBSTRUCTURE_NOTIFY_MASK)

    def press_key(self, keysym):
        keycode = self._xlib.XKeysymToKeycode(self._display, keysym) & 0xFF
        for is_down in (True, False):
            self._xtest.XTestFakeKeyEvent(self._display, keycode, is_down, 0)
        self._xlib.XFlush(self._display)

    def open_context_menu(self):
        self._xlib.XSync(self._display, True)
        self.press_key(_MENU_KEYSYM)
        event = (ctypes.c_int * 48)()
        while event[0] != _MAP_NOTIFY:
            self._xlib.XNextEvent(self._display, event)


def add_arguments(parser):
    """Add no argument."""


def run_benchmark(_arguments):
    """Print the menu's latency on half of the words, and its completeness on the others."""
    directory = Path(os.environ["MOTJUSTE_HOME"])
    extension_path, document_path = directory / "motjuste.oxt", directory / "text.fodt"
    extension_path.write_bytes(build_extension())
    libreoffice.write_document(document_path, f"<text:p>{TEXT}</text:p>")
    display, latencies, answered_count = XDisplay(), [], 0
    with libreoffice.run_writer(directory / "profile", dict(os.environ), options=()) as writer:
        writer.install_extension(extension_path)
        writer.open_document(document_path)
        print(f"engine ready after {measure_wall_time(writer.wait_for_menu)[0]:.1f} s")
        for index, word in enumerate(WORDS):
            writer.move_caret_before(word)
            time.sleep(_PAUSE_SECONDS)
            if index % 2:
                answered_count += "searching" not in writer.open_menu()[0][0]
            else:
                latencies.append(1000 * measure_wall_time(display.open_context_menu)[0])
                time.sleep(_PAUSE_SECONDS)
                display.press_key(_ESCAPE_KEYSYM)
    median = statistics.median(latencies)
    print(f"{len(latencies)} menus: median {median:.0f} ms, max {max(latencies):.0f} ms")
    print(f"answered at the first attempt: {answered_count} of {len(WORDS) // 2}")
