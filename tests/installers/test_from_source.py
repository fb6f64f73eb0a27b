"""from_source.sh, run against stub executables, and the files that declare versions."""

import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from product import INSTALLERS_DIRECTORY, REPOSITORY_ROOT

PROJECT_METADATA = tomllib.loads((REPOSITORY_ROOT / "pyproject.toml").read_text("utf-8"))["project"]
INDEX_URL = "file:///torch-index"
# Logs each pip command. The CPU build is found only by a command that matches $CPU_SOURCE.
PYTHON_STUB = """#!/bin/sh
case "$1 $2" in
-c*) echo {version} ;;
"-m venv") mkdir -p .venv/bin && cp "$0" .venv/bin/python ;;
"-m pip")
    echo "{version} $*" >>pip.log
    case "$*" in *$CPU_SOURCE*) ;; *+cpu*) exit 1 ;; esac ;;
esac
"""
requires_posix_shell = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


def run_install_script(
    directory, cpu_source="+cpu", has_gpu=False, system="Linux", python_versions=None
):
    """Return the completed process and the pip commands that it ran."""
    shutil.copytree(INSTALLERS_DIRECTORY, directory / "installers")
    (bin_directory := directory / "bin").mkdir()
    for name in ("dirname", "grep", "mkdir", "cp"):
        (bin_directory / name).symlink_to(shutil.which(name))
    stubs = {
        name: PYTHON_STUB.format(version=version)
        for name, version in (python_versions or {"python3": "3.11"}).items()
    }
    stubs["uname"] = f"#!/bin/sh\necho {system}"
    stubs["nvidia-smi"] = f"#!/bin/sh\nexit {0 if has_gpu else 9}"
    for name, text in stubs.items():
        (bin_directory / name).write_text(text)
        (bin_directory / name).chmod(0o755)
    environment = {
        "PATH": str(bin_directory),
        "CPU_SOURCE": cpu_source,
        "MOTJUSTE_TORCH_INDEX_URL": INDEX_URL,
    }
    script, log_path = directory / "installers" / "from_source.sh", directory / "pip.log"
    process = subprocess.run([script, "dev"], env=environment, capture_output=True, text=True)
    return process, log_path.read_text().splitlines() if log_path.exists() else []


@requires_posix_shell
@pytest.mark.parametrize(
    ("options", "cpu_attempt_count", "announces_cuda"),
    [
        ({}, 1, False),
        ({"cpu_source": INDEX_URL}, 2, False),
        ({"cpu_source": "unreachable"}, 2, True),
        ({"has_gpu": True}, 0, True),
        ({"system": "Darwin"}, 0, False),
    ],
)
def test_cuda_is_installed_only_for_a_gpu_or_as_an_announced_fallback(
    tmp_path, options, cpu_attempt_count, announces_cuda
):
    process, commands = run_install_script(tmp_path, **options)
    assert process.returncode == 0 and commands[-1].endswith("--editable .[dev]")
    assert sum(command.endswith("+cpu") for command in commands) == cpu_attempt_count
    assert ("3 GB" in process.stdout + process.stderr) == announces_cuda
    assert all("--constraint installers/constraints.txt" in command for command in commands)


@requires_posix_shell
def test_an_unsupported_default_python_is_skipped(tmp_path):
    _, commands = run_install_script(
        tmp_path, python_versions={"python3": "3.15", "python3.13": "3.13"}
    )
    assert {command.split()[0] for command in commands} == {"3.13"}


@requires_posix_shell
@pytest.mark.parametrize("version", ["3.10", "3.15"])
def test_nothing_is_installed_without_a_supported_python(tmp_path, version):
    process, commands = run_install_script(tmp_path, python_versions={"python3": version})
    assert process.returncode == 1 and "No supported Python" in process.stderr and not commands


def test_the_script_accepts_the_declared_python_versions():
    script = (INSTALLERS_DIRECTORY / "from_source.sh").read_text("utf-8")
    declared_versions = SpecifierSet(PROJECT_METADATA["requires-python"]).filter(
        f"3.{minor}" for minor in range(30)
    )
    assert re.search(r'python_versions="(.*)"', script)[1].split() == list(declared_versions)


def test_every_dependency_is_pinned_within_its_declared_range():
    pins = dict(
        re.findall(
            r"^(\S+)==(\S+)", (INSTALLERS_DIRECTORY / "constraints.txt").read_text("utf-8"), re.M
        )
    )
    groups = [PROJECT_METADATA["dependencies"], *PROJECT_METADATA["optional-dependencies"].values()]
    for requirement in (Requirement(line) for group in groups for line in group):
        if requirement.name != "motjuste":
            assert pins[canonicalize_name(requirement.name)] in requirement.specifier
