"""Bundle both executables in one directory, where they share libraries. Run by build.py."""

import os
import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)

from PyInstaller.utils.hooks import copy_metadata

import contents
from icons import render_icon
from licences import write_licences
from motjuste.cli.doctor import LIBRARIES
from product import (
    INSTALLERS_DIRECTORY,
    PACKAGE_DIRECTORIES,
    ASSOCIATED_SUFFIXES,
    VERSION,
    BUILD_DIRECTORY,
)

analysis = Analysis(
    [str(INSTALLERS_DIRECTORY / "programs" / "bundled.py")],
    pathex=[str(package.parent) for package in PACKAGE_DIRECTORIES],
    hiddenimports=contents.list_hidden_imports(),
    excludes=contents.list_excluded_modules(),
    datas=contents.list_data_files()
    + [entry for name in LIBRARIES for entry in copy_metadata(name)],
)
files = contents.exclude_unused_files(
    analysis.binaries + contents.refresh_project_notices(analysis.datas)
)
if sys.platform == "linux":
    files = contents.exclude_system_libraries(files)
source_paths = [source for _, source, _ in files + analysis.pure if source]
files += [
    (str(Path("motjuste_resources", "licences", path.name)), str(path), "DATA")
    for path in write_licences(source_paths, BUILD_DIRECTORY / "licences")
]
module_archive = PYZ(analysis.pure)
# PyInstaller's start-up hook for Qt would load it in every process, where on Windows it breaks
# torch. PySide's wheels find their plug-ins without it.
scripts = [entry for entry in analysis.scripts if entry[0] != "pyi_rth_pyside6"]


def build_executable(name, console):
    return EXE(
        module_archive,
        scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=str(render_icon("ico")) if sys.platform == "win32" else None,
        codesign_identity=os.environ.get("MACOS_IDENTITY") or None,
        entitlements_file=str(INSTALLERS_DIRECTORY / "macos" / "entitlements.plist"),
    )


cli_executable = build_executable("motjuste", console=True)
if sys.platform == "linux":
    # Both executables would hold the same 50 MB of compiled modules, so one is a hard link.
    collection = COLLECT(cli_executable, files, name="motjuste")
    os.link(Path(collection.name, "motjuste"), Path(collection.name, "motjuste-desktop"))
else:
    collection = COLLECT(
        build_executable("motjuste-desktop", console=False), cli_executable, files, name="motjuste"
    )

if sys.platform == "darwin":
    document_type = {
        "CFBundleTypeName": "Text",
        "CFBundleTypeExtensions": [suffix[1:] for suffix in ASSOCIATED_SUFFIXES],
        "CFBundleTypeRole": "Editor",
        "LSHandlerRank": "Alternate",
    }
    BUNDLE(
        collection,
        name="motjuste.app",
        icon=str(render_icon("icns")),
        bundle_identifier="org.motjuste.editor",
        version=VERSION,
        info_plist={
            "CFBundleExecutable": "motjuste-desktop",
            "CFBundleDocumentTypes": [document_type],
            "CFBundleLocalizations": ["en", "fr"],
            # PyInstaller would treat the whole app as a console program, and hide its windows.
            "LSBackgroundOnly": False,
            "LSMinimumSystemVersion": "14.4",
            "NSHighResolutionCapable": True,
        },
    )
