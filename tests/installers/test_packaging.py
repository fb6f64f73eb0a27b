"""Packaging checks that need no build. smoke.py checks the build itself."""

import configparser
import json
import os
import shutil
import sys
from importlib.metadata import distribution
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

import contents
import icons
import licences
import pack_linux
import pack_windows
from motjuste.documents.loader import OFFICE_SUFFIXES, TEXT_SUFFIXES, XML_SUFFIXES
from product import ASSOCIATED_SUFFIXES


def test_associated_suffixes_match_the_supported_formats():
    assert sorted(ASSOCIATED_SUFFIXES) == sorted(TEXT_SUFFIXES + XML_SUFFIXES + OFFICE_SUFFIXES)


def test_lazy_modules_and_resources_are_collected():
    modules = contents.list_hidden_imports()
    assert {"motjuste.cli.train", "motjuste.cli.doctor", "motjuste_desktop.features.about"} <= set(
        modules
    )
    assert "transformers.models.xlm_roberta.modeling_xlm_roberta" in modules
    excluded = tuple(f"{name}." for name in contents.list_excluded_modules())
    assert not [name for name in modules if f"{name}.".startswith(excluded)]
    files = [
        (f"{directory}/{Path(path).name}", path, "DATA")
        for path, directory in contents.list_data_files()
        if directory.startswith("motjuste")
    ]
    assert contents.exclude_unused_files(files) == files
    assert "motjuste_desktop/widgets/theme.qss" in [file[0] for file in files]


@pytest.mark.parametrize(
    ("path", "is_included"),
    [
        ("PySide6/Qt/plugins/platforminputcontexts/libcomposeplatforminputcontextplugin.so", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/plugins/imageformats/qsvg.dll", True),
        ("PySide6/translations/qtbase_fr.qm", True),
        ("PySide6/Qt/translations/qtbase_de.qm", False),
        ("torch/bin/torch_shm_manager", True),
        ("torch/bin/test_api", False),
        ("torch/lib/torch_cuda.dll", True),
    ],
)
def test_file_exclusion_retains_each_platforms_required_files(path, is_included):
    assert bool(contents.exclude_unused_files([(path, "", "BINARY")])) == is_included


def test_system_libraries_of_the_build_machine_are_excluded():
    bundled_entries = [
        ("libssl.so.3", "/lib/x86_64-linux-gnu/libssl.so.3", "BINARY"),
        ("nvidia/cu13/lib/libcudart.so.13", "/venv/nvidia/cu13/lib/libcudart.so.13", "BINARY"),
        ("libQt6Gui.so.6", "PySide6/Qt/lib/libQt6Gui.so.6", "SYMLINK"),
    ]
    system_entries = [
        ("libxkbcommon.so.0", "/lib/x86_64-linux-gnu/libxkbcommon.so.0", "BINARY"),
        ("libcudart.so.13", "/usr/local/cuda/lib/libcudart.so.13", "BINARY"),
        ("libcudart.so", "libcudart.so.13", "SYMLINK"),
    ]
    assert contents.exclude_system_libraries(bundled_entries + system_entries) == bundled_entries


def test_licences_are_written_only_for_bundled_packages(tmp_path):
    source_paths = [str(distribution("lxml").locate_file("lxml/__init__.py"))]
    source_paths += [sys.modules["PySide6"].__file__]
    licence_paths = licences.write_licences(source_paths, tmp_path / "licences")
    texts = {path.stem.split()[0]: path.read_text("utf-8") for path in licence_paths}
    assert set(texts) == {"Python", "pyinstaller", "lxml", "PySide6_Essentials"}
    assert "Redistribution and use" in texts["lxml"]
    assert "LESSER GENERAL PUBLIC LICENSE" in texts["PySide6_Essentials"]


@pytest.mark.parametrize(("format", "expected_size"), [("ico", 256), ("icns", 1024)])
def test_icon_is_rendered_for_windows_and_macos(format, expected_size, qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(icons, "BUILD_DIRECTORY", tmp_path)
    image = QImage(str(icons.render_icon(format)))
    assert (
        image.width() == expected_size
        and image.pixelColor(expected_size // 2, expected_size // 2).alpha() == 255
    )


@pytest.mark.skipif(sys.platform != "linux", reason="the layout is Debian's")
def test_desktop_entry_references_the_installed_executable_and_icon(tmp_path):
    bundle_directory, staging_directory = tmp_path / "bundle", tmp_path / "root"
    (bundle_directory / "_internal/motjuste_resources/licences").mkdir(parents=True)
    for program in ("motjuste", "motjuste-desktop"):
        (bundle_directory / program).write_text(program)
    pack_linux.stage_package_files(bundle_directory, staging_directory)
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(staging_directory / "usr/share/applications/motjuste.desktop", "utf-8")
    entry = parser["Desktop Entry"]
    assert (
        staging_directory / "usr/bin" / entry["Exec"].split()[0]
    ).read_text() == "motjuste-desktop"
    assert (
        staging_directory / f"usr/share/icons/hicolor/scalable/apps/{entry['Icon']}.svg"
    ).is_file()
    assert "application/tei+xml" in entry["MimeType"].split(";")
    assert all(path.exists() for path in staging_directory.rglob("*"))


@pytest.mark.parametrize(
    ("name", "address", "expected_maintainer"),
    [
        ("", "", "The motjuste project"),
        ("Équipe", "deb@example.org", "Équipe <deb@example.org>"),
        ("", "Équipe <deb@example.org>", "Équipe <deb@example.org>"),
    ],
)
def test_maintainer_is_read_from_debian_environment_variables(
    name, address, expected_maintainer, monkeypatch
):
    monkeypatch.setenv("DEBFULLNAME", name)
    monkeypatch.setenv("DEBEMAIL", address)
    assert pack_linux.get_maintainer() == expected_maintainer


@pytest.mark.skipif(not (shutil.which("dpkg") and shutil.which("objdump")), reason="Debian's tools")
def test_dependencies_list_only_required_unbundled_libraries(tmp_path):
    qt_directory = distribution("PySide6-Essentials").locate_file("PySide6/Qt")
    (tmp_path / "motjuste").symlink_to(shutil.which("true"))
    for library in ("lib/libQt6Core.so.6", "plugins/platformthemes/libqgtk3.so"):
        (tmp_path / library.split("/")[-1]).symlink_to(qt_directory / library)
    for library in qt_directory.glob("lib/libicu*"):
        (tmp_path / library.name).symlink_to(library)
    dependencies = " ".join(pack_linux.find_system_dependencies(tmp_path))
    assert "libc6 (>= 2." in dependencies and "libglib2.0-0" in dependencies
    assert "icu" not in dependencies and "gtk" not in dependencies


def test_windows_signing_uses_the_configured_key(tmp_path, monkeypatch):
    monkeypatch.setattr(pack_windows, "BUILD_DIRECTORY", tmp_path)
    monkeypatch.setattr(pack_windows, "_find_tool", lambda name, _: name)
    monkeypatch.setattr(os, "environ", {})
    assert pack_windows.build_signing_command() == []
    os.environ["WINDOWS_THUMBPRINT"] = "ab12"
    assert "/sha1 ab12 " in " ".join(pack_windows.build_signing_command())
    os.environ |= {"AZURE_SIGNING_DLIB": "signing.dll", "AZURE_SIGNING_ENDPOINT": "endpoint"}
    with pytest.raises(SystemExit, match="AZURE_SIGNING_ACCOUNT, AZURE_SIGNING_PROFILE"):
        pack_windows.build_signing_command()
    os.environ |= {"AZURE_SIGNING_ACCOUNT": "account", "AZURE_SIGNING_PROFILE": "profile"}
    command = pack_windows.build_signing_command()
    assert "/sha1" not in command and command[command.index("/dlib") + 1] == "signing.dll"
    assert json.loads(Path(command[command.index("/dmdf") + 1]).read_bytes()) == {
        "Endpoint": "endpoint",
        "CodeSigningAccountName": "account",
        "CertificateProfileName": "profile",
    }


def test_extension_sources_are_collected_as_data():
    extension_directory = contents.REPOSITORY_ROOT / "desktop" / "motjuste_libreoffice"
    expected_paths = {*extension_directory.glob("*.py"), *extension_directory.glob("registry/*")}
    assert expected_paths <= {Path(source) for source, _ in contents.list_data_files()}
    assert "motjuste_libreoffice.component" not in contents.list_hidden_imports()
