"""Export a hub model to a directory, and import it on an offline machine.

An exported model is an ordinary model directory, with a manifest of its name and checksums.
"""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from motjuste.encoders.catalogue import (
    CONFIG_FILE,
    check_config,
    get_hub_directory,
    locate_checkpoint,
    select_required_files,
)
from motjuste.errors import MotjusteError

MANIFEST_FILE = "motjuste-model.json"
_COPY_BLOCK_SIZE = 1 << 22

ProgressCallback = Callable[[int, int], None]


def export_model(
    name: str, destination: Path, progress: ProgressCallback = lambda *_: None
) -> Path:
    """Copy an installed model to a subdirectory of `destination`, and return its path."""
    checkpoint = locate_checkpoint(name) if get_hub_directory(name).is_dir() else None
    if checkpoint is None:
        raise MotjusteError("{name} is not installed.", name=name)
    source, directory = checkpoint.directory, destination / name.replace("/", "--")
    files = select_required_files(name, lambda file: (source / file).is_file())
    with _translate_copy_errors(name):
        # An incomplete copy must have no manifest.
        (directory / MANIFEST_FILE).unlink(missing_ok=True)
        checksums = _copy_files(source, directory, dict.fromkeys(files), progress)
        manifest = {"name": name, "revision": checkpoint.revision, "sha256": checksums}
        (directory / MANIFEST_FILE).write_text(json.dumps(manifest, indent=2), "utf-8")
    return directory


def find_exported_models(directory: Path) -> list[Path]:
    """Return the exported models among `directory` and its direct subdirectories."""
    manifests = [*directory.glob(MANIFEST_FILE), *sorted(directory.glob(f"*/{MANIFEST_FILE}"))]
    if not manifests:
        raise MotjusteError(
            "{folder} holds no exported model. Make one with `motjuste models export`, "
            "or serve the folder where it is with `motjuste models use`.",
            folder=directory,
        )
    return [manifest.parent for manifest in manifests]


def import_model(directory: Path, progress: ProgressCallback = lambda *_: None) -> str:
    """Install an exported model as if it had been downloaded, and return its name."""
    name, revision, checksums = _read_manifest(directory / MANIFEST_FILE)
    files = select_required_files(str(directory), checksums.__contains__)
    check_config(name, directory / CONFIG_FILE)
    hub_directory = get_hub_directory(name)
    with _translate_copy_errors(name):
        _copy_files(
            directory,
            hub_directory / "snapshots" / revision,
            {file: checksums[file] for file in files},
            progress,
        )
        (hub_directory / "refs").mkdir(exist_ok=True)
        (hub_directory / "refs" / "main").write_text(revision)
    return name


def _read_manifest(path: Path) -> tuple[str, str, dict[str, str | None]]:
    """Return the model's name, its revision and the SHA-256 of each file."""
    try:
        manifest = json.loads(path.read_bytes())
        if not manifest["revision"].isalnum():
            raise ValueError(manifest["revision"])
        checksums = manifest["sha256"].items()
        return (
            str(manifest["name"]),
            manifest["revision"],
            {file: str(checksum) for file, checksum in checksums},
        )
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise _make_damaged_file_error(path) from error


def _copy_files(
    source: Path,
    target: Path,
    expected_checksums: dict[str, str | None],
    progress: ProgressCallback,
) -> dict[str, str]:
    """Copy the files named in `expected_checksums`, and return the SHA-256 of each.

    A file is renamed to its final path once it is complete and matches its checksum, if not None.
    """
    copied_size, total_size = 0, sum((source / file).stat().st_size for file in expected_checksums)
    target.mkdir(parents=True, exist_ok=True)
    checksums = {}
    for file, expected_checksum in expected_checksums.items():
        partial_path, digest = target / f"{file}.incomplete", hashlib.sha256()
        try:
            with (source / file).open("rb") as reader, partial_path.open("wb") as writer:
                while block := reader.read(_COPY_BLOCK_SIZE):
                    digest.update(block)
                    copied_size += writer.write(block)
                    progress(copied_size, total_size)
            checksums[file] = digest.hexdigest()
            if expected_checksum not in (None, checksums[file]):
                raise _make_damaged_file_error(source / file)
            partial_path.replace(target / file)
        finally:
            partial_path.unlink(missing_ok=True)
    return checksums


def _make_damaged_file_error(path: Path) -> MotjusteError:
    return MotjusteError(
        "{file} is damaged. Export the model again, and eject the drive before unplugging it.",
        file=path,
    )


@contextmanager
def _translate_copy_errors(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MotjusteError(
            "{name} could not be copied ({cause}). Check the drive and its free space.",
            name=name,
            cause=error,
        ) from error
