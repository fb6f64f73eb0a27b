"""`motjuste doctor`."""

import os
import platform
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import click

LIBRARIES = (
    *("motjuste", "PySide6-Essentials", "torch", "spacy", "numpy"),
    *("transformers", "tokenizers", "huggingface-hub", "lxml"),
)
# Only the names of these variables are reported, because a URL can contain a password.
# OMP_WAIT_POLICY is excluded because `configure_process` always sets it.
_REPORTED_VARIABLE_PATTERN = re.compile(
    r"MOTJUSTE_|HF_|QT_|OMP_(?!WAIT_POLICY)|CUDA_VISIBLE_|(HTTPS?|ALL)_PROXY$", re.IGNORECASE
)


@click.command()
def command() -> None:
    """Describe this installation, for a bug report.

    It reads none of your texts and does not use the network. Your home folder is written ~.
    """
    sections = {
        "System": _describe_system,
        "Versions": _describe_versions,
        "Device": _describe_device,
        "Models": _describe_models,
        "Folders": _describe_directories,
    }
    for title, describe_section in sections.items():
        click.echo(title)
        for line in _catch_section_error(describe_section):
            click.echo(f"  {_redact_home_directory(line)}")


def _catch_section_error(describe_section: Callable[[], Iterator[str]]) -> Iterator[str]:
    """Yield a section's lines, then its exception if any, so that the report continues."""
    try:
        yield from describe_section()
    except Exception as error:
        yield f"failed: {type(error).__name__}: {error}"


def _redact_home_directory(line: str) -> str:
    home_pattern = "|".join(re.escape(str(home)) for home in (Path.home(), Path.home().resolve()))
    return re.sub(rf"(?<!\S)({home_pattern})(?![\w.-])", "~", line)


def _describe_system() -> Iterator[str]:
    yield f"{platform.platform()}, {os.cpu_count()} cores"
    origin = "bundled" if getattr(sys, "frozen", False) else "not bundled"
    yield f"Python {platform.python_version()}, {origin}"
    variable_names = sorted(filter(_REPORTED_VARIABLE_PATTERN.match, os.environ))
    yield f"variables set: {', '.join(variable_names) or 'none'}"


def _describe_versions() -> Iterator[str]:
    from importlib.metadata import version

    return (f"{name} {version(name)}" for name in LIBRARIES)


def _describe_device() -> Iterator[str]:
    import torch

    from motjuste.encoders.quantisation import choose_precision

    device, dtype, bits = choose_precision("auto")
    yield f"{device}, in {f'{bits}-bit integers' if bits else str(dtype).removeprefix('torch.')}"
    yield f"processor: {torch.backends.cpu.get_cpu_capability()}"
    yield f"CUDA: {torch.version.cuda or 'not in this build of torch'}"
    for index in range(torch.cuda.device_count()):
        yield f"GPU: {torch.cuda.get_device_name(index)}"


def _describe_models() -> Iterator[str]:
    from motjuste.cli._model_status import format_model_status

    return format_model_status()


def _describe_directories() -> Iterator[str]:
    from huggingface_hub import constants

    from motjuste.storage.directories import get_cache_directory, get_data_directory

    yield f"program: {Path(sys.executable).parent}"
    model_directory = Path(constants.HF_HUB_CACHE)
    for name, directory in {
        "data": get_data_directory(),
        "cache": get_cache_directory(),
        "models": model_directory,
    }.items():
        path = directory.absolute()
        existing_ancestor = next(
            ancestor for ancestor in (path, *path.parents) if ancestor.exists()
        )
        can_write = existing_ancestor.is_dir() and os.access(existing_ancestor, os.W_OK)
        state = "writable" if can_write else "NOT writable"
        free_gigabytes = shutil.disk_usage(existing_ancestor).free / 1e9
        yield f"{name}: {path} ({state}, {free_gigabytes:.0f} GB free)"
