"""Build the .deb package and the portable archive."""

import os
import platform
import re
import shutil
import subprocess
import tarfile
from email.utils import parseaddr
from pathlib import Path

from debian_packages import find_providing_packages
from icons import ICON_SVG_PATH
from product import (
    BUILD_DIRECTORY,
    BUNDLE_DIRECTORY,
    DIST_DIRECTORY,
    FILE_ASSOCIATIONS,
    INSTALLERS_DIRECTORY,
    REPOSITORY_ROOT,
    SUMMARY,
    VERSION,
)

_MAX_PACKAGE_BYTES = 350_000_000
# Qt runs without these plug-ins on a desktop that lacks their libraries.
_OPTIONAL_PLUGIN_NAMES = ("gtk3", "cups", "wayland", "wlshell")


def build_tar_archive(name: str) -> Path:
    """Write the bundle to dist/`name`.tar.gz and return that path."""

    def clear_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        return member

    path = DIST_DIRECTORY / f"{name}.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as tar:
        tar.add(BUNDLE_DIRECTORY, "motjuste", filter=clear_owner)
    return path


def build_deb_package() -> Path:
    """Build the .deb in dist/ and return its path.

    It has no maintainer scripts: dpkg's triggers update the menus, and removal modifies no home
    directory.
    """
    staging_directory = BUILD_DIRECTORY / "deb"
    shutil.rmtree(staging_directory, ignore_errors=True)
    stage_package_files(BUNDLE_DIRECTORY, staging_directory)
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    installed_size_kib = subprocess.check_output(
        ["du", "-sk", "--apparent-size", staging_directory], text=True
    ).split()[0]
    control = (
        (INSTALLERS_DIRECTORY / "linux" / "control")
        .read_text("utf-8")
        .format(
            version=VERSION,
            architecture=architecture,
            maintainer=get_maintainer(),
            size=installed_size_kib,
            libraries=", ".join(find_system_dependencies(BUNDLE_DIRECTORY)),
            summary=SUMMARY,
        )
    )
    (staging_directory / "DEBIAN").mkdir()
    (staging_directory / "DEBIAN" / "control").write_text(control, "utf-8")
    subprocess.check_call(["chmod", "-R", "u=rwX,go=rX", staging_directory])
    path = DIST_DIRECTORY / f"motjuste_{VERSION}_{architecture}.deb"
    subprocess.check_call(
        ["dpkg-deb", "--root-owner-group", "-Zzstd", "-z9", "-b", staging_directory, path]
    )
    shutil.rmtree(staging_directory)
    if path.stat().st_size > _MAX_PACKAGE_BYTES:
        raise SystemExit(
            f"{path} exceeds {_MAX_PACKAGE_BYTES / 1e6:.0f} MB: exclude files in contents.py."
        )
    return path


def get_maintainer() -> str:
    """Return the Maintainer field from DEBFULLNAME and DEBEMAIL, which may include the name."""
    name, address = parseaddr(os.environ.get("DEBEMAIL", ""))
    name = os.environ.get("DEBFULLNAME") or name or "The motjuste project"
    return f"{name} <{address}>" if address else name


def stage_package_files(bundle_directory: Path, staging_directory: Path) -> None:
    """Create the package's files in `staging_directory`, as they are installed under /."""
    shutil.copytree(
        bundle_directory,
        staging_directory / "usr/lib/motjuste",
        symlinks=True,
        copy_function=os.link,
    )
    (staging_directory / "usr/bin").mkdir()
    for program in ("motjuste", "motjuste-desktop"):
        (staging_directory / "usr/bin" / program).symlink_to(f"../lib/motjuste/{program}")
    licence_directory = "_internal/motjuste_resources/licences"
    desktop_entry = (INSTALLERS_DIRECTORY / "linux" / "motjuste.desktop").read_text("utf-8")
    shared_files = {
        "applications/motjuste.desktop": desktop_entry.format(
            types=";".join(file_type.mime_type for file_type in FILE_ASSOCIATIONS)
        ),
        "doc/motjuste/copyright": "\n".join(
            (REPOSITORY_ROOT / name).read_text("utf-8") for name in ("LICENSE", "NOTICE")
        ),
        "icons/hicolor/scalable/apps/motjuste.svg": ICON_SVG_PATH.read_text("utf-8"),
        "mime/packages/motjuste.xml": (INSTALLERS_DIRECTORY / "linux" / "mime.xml").read_text(
            "utf-8"
        ),
    }
    for name, text in shared_files.items():
        path = staging_directory / "usr/share" / name
        path.parent.mkdir(parents=True)
        path.write_text(text, "utf-8")
    (staging_directory / "usr/share/doc/motjuste/licences").symlink_to(
        f"../../../lib/motjuste/{licence_directory}"
    )


def find_system_dependencies(bundle_directory: Path) -> list[str]:
    """Return the Debian packages of the system libraries that the bundle links to."""
    libraries = list(bundle_directory.rglob("*.so*"))
    required_libraries = [
        path
        for path in libraries
        if not any(
            plugin_name in str(path.relative_to(bundle_directory)).lower()
            for plugin_name in _OPTIONAL_PLUGIN_NAMES
        )
    ]
    headers = subprocess.check_output(
        ["objdump", "-p", bundle_directory / "motjuste", *required_libraries], text=True
    )
    needed_libraries = set(re.findall(r"NEEDED +(\S+)", headers)) - {
        path.name for path in libraries
    }
    # A system with this C library is recent enough for the others too.
    libc = f"libc6 (>= {platform.libc_ver()[1]})"
    return [libc if name == "libc6" else name for name in find_providing_packages(needed_libraries)]
