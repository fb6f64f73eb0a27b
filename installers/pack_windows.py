"""Build the Inno Setup installer or a zip archive, signed if a signing key is configured."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from icons import render_icon
from product import (
    ASSOCIATED_SUFFIXES,
    BUILD_DIRECTORY,
    BUNDLE_DIRECTORY,
    DIST_DIRECTORY,
    INSTALLERS_DIRECTORY,
    VERSION,
)

_TIMESTAMP_URL = "http://timestamp.digicert.com"
_AZURE_TIMESTAMP_URL = "http://timestamp.acs.microsoft.com"
# The fields of Artifact Signing's metadata file, and the variables that hold them.
_AZURE_VARIABLES = {
    "Endpoint": "AZURE_SIGNING_ENDPOINT",
    "CodeSigningAccountName": "AZURE_SIGNING_ACCOUNT",
    "CertificateProfileName": "AZURE_SIGNING_PROFILE",
}


def build_zip_archive(name: str) -> Path:
    """Write the bundle to dist/`name`.zip and return that path."""
    _sign_executables()
    return Path(
        shutil.make_archive(
            str(DIST_DIRECTORY / name), "zip", DIST_DIRECTORY, BUNDLE_DIRECTORY.name
        )
    )


def build_installer(name: str) -> Path:
    """Compile the installer dist/`name`-setup.exe and return its path."""
    _sign_executables()
    defines = {"Version": VERSION, "Bundle": BUNDLE_DIRECTORY, "Icon": render_icon("ico")}
    defines["Suffixes"] = "".join(f"{suffix}," for suffix in ASSOCIATED_SUFFIXES)
    options = [f"/D{key}={value}" for key, value in defines.items()]
    if signing_command := build_signing_command():
        # Inno Setup signs its uninstaller too. $q is its quotation mark, and $f the file.
        command = " ".join(f"$q{argument.replace('$', '$$')}$q" for argument in signing_command)
        options += ["/DSigned", f"/Ssigner={command} $f"]
    compiler = _find_tool("ISCC", "Inno Setup 6/ISCC.exe")
    script_path = INSTALLERS_DIRECTORY / "windows" / "motjuste.iss"
    subprocess.check_call(
        [compiler, "/Qp", f"/O{DIST_DIRECTORY}", f"/F{name}-setup", *options, script_path]
    )
    return DIST_DIRECTORY / f"{name}-setup.exe"


def _sign_executables() -> None:
    if signing_command := build_signing_command():
        subprocess.check_call([*signing_command, *map(str, BUNDLE_DIRECTORY.glob("*.exe"))])


def build_signing_command() -> list[str]:
    """Return the signtool command without its files, or [] if no signing key is configured.

    The private key is never a file. It stays in Azure Artifact Signing, or in the hardware token
    or cloud provider behind the certificate that WINDOWS_THUMBPRINT names.
    """
    if library_path := os.environ.get("AZURE_SIGNING_DLIB"):
        metadata_path = str(_write_azure_metadata())
        key_options = ["/dlib", library_path, "/dmdf", metadata_path, "/tr", _AZURE_TIMESTAMP_URL]
    elif thumbprint := os.environ.get("WINDOWS_THUMBPRINT"):
        key_options = ["/sha1", thumbprint, "/tr", _TIMESTAMP_URL]
    else:
        return []
    tool = _find_tool("signtool", "Windows Kits/10/bin/*/x64/signtool.exe")
    return [tool, "sign", "/fd", "sha256", *key_options, "/td", "sha256"]


def _write_azure_metadata() -> Path:
    if missing_names := [name for name in _AZURE_VARIABLES.values() if not os.environ.get(name)]:
        raise SystemExit(f"AZURE_SIGNING_DLIB is set: also set {', '.join(missing_names)}.")
    metadata = {field: os.environ[name] for field, name in _AZURE_VARIABLES.items()}
    path = BUILD_DIRECTORY / "signing-metadata.json"
    path.write_text(json.dumps(metadata), "utf-8")
    return path


def _find_tool(name: str, install_pattern: str) -> str:
    """Return the last match of `install_pattern` in Program Files (x86), or `name` on PATH."""
    installed_paths = sorted(map(str, Path(os.environ["PROGRAMFILES(X86)"]).glob(install_pattern)))
    tool_path = installed_paths[-1] if installed_paths else shutil.which(name)
    if tool_path:
        return tool_path
    raise SystemExit(f"{name} is not on PATH. Install {install_pattern.partition('/')[0]}.")
