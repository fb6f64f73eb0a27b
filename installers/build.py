"""Build the installers of this platform into dist/."""

import subprocess
import sys
import venv
from argparse import ArgumentParser
from pathlib import Path

import pack_linux
import pack_macos
import pack_windows
from product import (
    BUILD_DIRECTORY,
    DIST_DIRECTORY,
    INSTALLERS_DIRECTORY,
    REPOSITORY_ROOT,
    format_release_name,
)

_TORCH_INDEX_URL = "https://download.pytorch.org/whl"
_CUDA_VARIANT = "cu126"
_CONSTRAINTS_PATH = INSTALLERS_DIRECTORY / "constraints.txt"


def main() -> None:
    """Build the PyInstaller bundle, then package it unless --bundle-only is given."""
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--cuda", action="store_true", help="an archive for NVIDIA GPUs")
    parser.add_argument("--bundle-only", action="store_true", help="stop at dist/motjuste")
    options = parser.parse_args()
    if options.cuda and sys.platform == "darwin":
        parser.error("--cuda is not supported on macOS, where the default build uses the GPU.")
    if options.cuda != _is_torch_cuda_build():
        if Path(sys.prefix).is_relative_to(BUILD_DIRECTORY):
            variant = "CUDA" if options.cuda else "CPU"
            parser.error(
                f"Expected the {variant} build of torch in {sys.prefix}: install it there."
            )
        python_path = _create_virtual_environment(_CUDA_VARIANT if options.cuda else "cpu")
        sys.exit(subprocess.call([python_path, __file__, *sys.argv[1:]]))

    directory_options = ["--distpath", str(DIST_DIRECTORY), "--workpath", str(BUILD_DIRECTORY)]
    spec_path = str(INSTALLERS_DIRECTORY / "motjuste.spec")
    subprocess.check_call(
        [sys.executable, "-m", "PyInstaller", "--noconfirm", *directory_options, spec_path]
    )
    if not options.bundle_only:
        for path in _build_packages(options.cuda):
            print(f"{path}  {path.stat().st_size / 1e6:.0f} MB")


def _is_torch_cuda_build() -> bool:
    """Return whether the installed torch is a CUDA build.

    The check runs in a subprocess, because this process has loaded Qt, which breaks torch on
    Windows.
    """
    probe_code = "import torch; print(torch.version.cuda)"
    return subprocess.check_output([sys.executable, "-c", probe_code], text=True).strip() != "None"


def _create_virtual_environment(variant: str) -> Path:
    """Create a virtual environment with torch's `variant`, and return its interpreter's path.

    The current environment is not modified.
    """
    venv_directory = BUILD_DIRECTORY / f"venv-{variant}"
    print(f"Installing the {variant} build of torch in {venv_directory}.", flush=True)
    venv.create(venv_directory, with_pip=True)
    python_path = venv_directory / (
        "Scripts/python.exe" if sys.platform == "win32" else "bin/python"
    )
    install_arguments = [
        "--editable",
        f"{REPOSITORY_ROOT}[installers]",
        "--extra-index-url",
        f"{_TORCH_INDEX_URL}/{variant}",
    ]
    subprocess.check_call(
        [python_path, "-m", "pip", "install", "--constraint", _CONSTRAINTS_PATH, *install_arguments]
    )
    return python_path


def _build_packages(is_cuda_build: bool) -> list[Path]:
    """Build this platform's packages from the bundle, and return their paths.

    A CUDA build is only archived: its gigabytes of libraries exceed a Windows installer's limit.
    """
    name = format_release_name("cuda" if is_cuda_build else "")
    if sys.platform == "darwin":
        return [pack_macos.build_disk_image(name)]
    elif sys.platform == "win32":
        return [
            pack_windows.build_zip_archive(name)
            if is_cuda_build
            else pack_windows.build_installer(name)
        ]
    else:
        return [
            pack_linux.build_tar_archive(name),
            *([] if is_cuda_build else [pack_linux.build_deb_package()]),
        ]


if __name__ == "__main__":
    main()
