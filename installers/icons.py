"""Render the application icon in the formats of Windows and macOS."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from motjuste_resources import RESOURCE_DIRECTORY
from product import BUILD_DIRECTORY

ICON_SVG_PATH = RESOURCE_DIRECTORY / "icons" / "motjuste.svg"
_SIZE_BY_FORMAT = {"ico": 256, "icns": 1024}


def render_icon(format: str) -> Path:
    """Write the icon in `format`, "ico" or "icns", to the build directory and return its path."""
    path = BUILD_DIRECTORY / f"motjuste.{format}"
    path.parent.mkdir(exist_ok=True)
    reader = QImageReader(str(ICON_SVG_PATH))
    reader.setScaledSize(QSize(_SIZE_BY_FORMAT[format], _SIZE_BY_FORMAT[format]))
    if not reader.read().save(str(path)):
        raise OSError(f"Qt could not write {path}.")
    return path
