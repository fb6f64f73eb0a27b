"""Product metadata and build directories shared by the installers."""

import platform
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

INSTALLERS_DIRECTORY = Path(__file__).resolve().parent
REPOSITORY_ROOT = INSTALLERS_DIRECTORY.parent
BUILD_DIRECTORY, DIST_DIRECTORY = REPOSITORY_ROOT / "build", REPOSITORY_ROOT / "dist"
BUNDLE_DIRECTORY = DIST_DIRECTORY / "motjuste"

_PYPROJECT = tomllib.loads((REPOSITORY_ROOT / "pyproject.toml").read_text("utf-8"))
PACKAGE_DIRECTORIES = [
    REPOSITORY_ROOT / path
    for path in _PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
]
SUMMARY: str = _PYPROJECT["project"]["description"]
# The programs read their version from the installed metadata, so the file names do too.
VERSION = version("motjuste")


class FileAssociation(NamedTuple):
    """A file type that the installers associate with the editor."""

    suffixes: tuple[str, ...]
    mime_type: str


# The editor is offered under "Open with", and never made the default.
FILE_ASSOCIATIONS = (
    FileAssociation((".txt",), "text/plain"),
    FileAssociation((".md", ".markdown"), "text/markdown"),
    FileAssociation((".xml",), "application/xml"),
    FileAssociation((".tei",), "application/tei+xml"),
    FileAssociation(
        (".docx",), "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
    ),
    FileAssociation((".odt",), "application/vnd.oasis.opendocument.text"),
)
ASSOCIATED_SUFFIXES = [suffix for file_type in FILE_ASSOCIATIONS for suffix in file_type.suffixes]


def format_release_name(variant: str = "") -> str:
    """Return the base name of a release file, such as motjuste-0.1.0-linux-x86_64."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    parts = "motjuste", VERSION, variant, system, platform.machine().lower()
    return "-".join(filter(None, parts))
