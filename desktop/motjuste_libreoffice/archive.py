"""Pack the extension as an .oxt archive."""

from __future__ import annotations

import json
from io import BytesIO
from pathlib import Path
from typing import Sequence
from zipfile import ZIP_DEFLATED, ZipFile

_SOURCE_DIRECTORY = Path(__file__).parent
# LibreOffice adds the directory "pythonpath" beside a component to `sys.path`.
_PACKAGE_PATH = "pythonpath/motjuste_libreoffice"


def build_archive(engine_command: Sequence[str], version: str) -> bytes:
    """Return an .oxt archive whose extension starts the engine with `engine_command`."""
    registry_directory = _SOURCE_DIRECTORY / "registry"
    members = {
        f"{_PACKAGE_PATH}/{path.name}": path.read_bytes() for path in _SOURCE_DIRECTORY.glob("*.py")
    }
    del members[f"{_PACKAGE_PATH}/archive.py"]
    members["component.py"] = members.pop(f"{_PACKAGE_PATH}/component.py")
    members[f"{_PACKAGE_PATH}/engine_command.json"] = json.dumps(list(engine_command)).encode()
    members.update((path.name, path.read_bytes()) for path in registry_directory.iterdir())
    members["META-INF/manifest.xml"] = members.pop("manifest.xml")
    members["description.xml"] = members["description.xml"].replace(b"@VERSION@", version.encode())
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in sorted(members.items()):
            archive.writestr(name, content)
    return buffer.getvalue()
