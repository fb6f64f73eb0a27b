"""Write a licence file for each bundled component, for display in the About dialog."""

import os
import platform
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from debian_packages import find_providing_packages
from product import INSTALLERS_DIRECTORY

_LICENCE_FILE_PATTERN = re.compile(
    r"(.*/)?(licenses/.*|(licen[cs]e|copying|notice|third.?party.?notices)[^/]*)", re.IGNORECASE
)
_QT_NOTICE = (
    "motjuste uses Qt and Qt for Python unchanged, under the GNU Lesser General Public License, "
    "version 3. They are shared libraries in the PySide6 and shiboken6 folders, where you may "
    "replace them with your own. Their sources are at https://download.qt.io/official_releases/, "
    "and the third-party code in Qt is credited at https://doc.qt.io/qt-6/licenses-used-in-qt.html."
)


def write_licences(source_paths: Iterable[str], output_directory: Path) -> list[Path]:
    """Write the licence of each component that has a file in `source_paths`.

    Replaces the contents of `output_directory`, and returns the paths written.
    """
    bundled_paths = {os.path.normcase(os.path.normpath(source)) for source in source_paths}
    licence_by_component = {
        f"Python {platform.python_version()}": _concatenate_texts([_get_python_licence_path()])
    }
    for package in _find_bundled_distributions(bundled_paths):
        licence_by_component[f"{package.name} {package.version}"] = read_package_licence(package)
    licence_by_component |= _read_system_library_licences(bundled_paths)
    shutil.rmtree(output_directory, ignore_errors=True)
    output_directory.mkdir(parents=True)
    for name, text in licence_by_component.items():
        (output_directory / f"{name}.txt").write_text(text, "utf-8")
    return sorted(output_directory.iterdir())


def read_package_licence(package: Distribution) -> str:
    """Return the text of the licence files of `package`, or else its declared licence."""
    metadata = package.metadata
    declared_licences = [
        *metadata.get_all("License-Expression", []),
        *metadata.get_all("License", []),
        *(line for line in metadata.get_all("Classifier", []) if line.startswith("License")),
    ]
    paths = [
        Path(file.locate())
        for file in package.files or ()
        if _LICENCE_FILE_PATTERN.fullmatch(file.as_posix()) and file.suffix not in (".py", ".pyc")
    ]
    if package.name.lower().startswith(("pyside6", "shiboken6")):
        declared_licences = [_QT_NOTICE]
        paths = [
            INSTALLERS_DIRECTORY / "texts" / "LGPL-3.0.txt",
            INSTALLERS_DIRECTORY / "texts" / "GPL-3.0.txt",
        ]
    elif not paths and any("Apache" in line for line in declared_licences):
        paths = [INSTALLERS_DIRECTORY / "texts" / "Apache-2.0.txt"]
    if not (paths or declared_licences):
        raise SystemExit(f"{package.name} has no licence: exclude it in contents.py.")
    urls = metadata.get_all("Home-page", []) + metadata.get_all("Project-URL", [])
    heading = "\n".join([f"{package.name} {package.version}", *declared_licences[:1], *urls[:1]])
    return f"{heading}\n\n{_concatenate_texts(paths)}"


def _find_bundled_distributions(bundled_paths: set[str]) -> Iterator[Distribution]:
    # Each executable embeds PyInstaller's bootloader.
    yield distribution("pyinstaller")
    for package in distributions():
        paths = (os.path.normcase(os.path.normpath(file.locate())) for file in package.files or ())
        if package.name != "motjuste" and not bundled_paths.isdisjoint(paths):
            yield package


def _get_python_licence_path() -> Path:
    is_windows = sys.platform == "win32"
    return Path(sys.base_prefix if is_windows else sysconfig.get_path("stdlib"), "LICENSE.txt")


def _read_system_library_licences(bundled_paths: set[str]) -> dict[str, str]:
    """Return the copyright file of each Debian package that provides a bundled library."""
    library_names = [
        Path(file).name for file in bundled_paths if re.match(r"(/usr)?/lib/[^/]*-gnu/[^/]*$", file)
    ]
    doc_directory = Path("/usr/share/doc")
    return {
        name: _concatenate_texts([doc_directory / name / "copyright"])
        for name in find_providing_packages(library_names)
    }


def _concatenate_texts(paths: Iterable[Path]) -> str:
    texts = dict.fromkeys(path.read_text("utf-8", "replace").strip("\n") for path in paths)
    return f"\n\n{'-' * 78}\n\n".join(texts) + "\n"
