"""Find the installed models and select one for each period. Never uses the network."""

import hashlib
import json
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from huggingface_hub import constants

from motjuste.errors import MotjusteError
from motjuste.storage.directories import create_private_directory, get_data_directory

_MODERN_MODELS = ("almanach/camembert-base", "FacebookAI/xlm-roberta-base")
PREFERRED_MODELS: dict[str, tuple[str, ...]] = {
    "modern": _MODERN_MODELS,
    "early-modern": ("pjox/dalembert", *_MODERN_MODELS),
}
SUPPORTED_MODEL_TYPES = ("camembert", "roberta", "xlm-roberta")
CONFIG_FILE = "config.json"
# The alternative sets of files for the weights and the tokenizer, in order of preference.
WEIGHT_FORMATS = (("model.safetensors",), ("pytorch_model.bin",))
TOKENIZER_FORMATS = (
    ("tokenizer.json",),
    ("sentencepiece.bpe.model",),
    ("vocab.json", "merges.txt"),
)
TOKENIZER_SETTINGS_FILES = ("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json")
_HUB_NAME_PATTERN = re.compile(r"(?!.*(--|\.\.))\w[\w.-]{0,95}(/\w[\w.-]{0,95})?", re.ASCII)


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """The location and version of an installed model.

    `name` is a hub name or an absolute directory path. `revision` changes whenever the files do.
    """

    name: str
    directory: Path
    revision: str


def locate_checkpoint(name_or_directory: str | Path) -> Checkpoint | None:
    """Return a model's checkpoint, or None for a hub model that is not fully downloaded.

    Raise MotjusteError for an invalid directory or an unsupported architecture.
    """
    name = str(name_or_directory)
    if (
        isinstance(name_or_directory, Path)
        or not _HUB_NAME_PATTERN.fullmatch(name)
        or Path(name).is_dir()
    ):
        return _read_checkpoint_directory(Path(name))
    for snapshot in _iter_snapshots(name):
        with suppress(MotjusteError, OSError):
            files = select_required_files(name, _make_file_predicate(snapshot))
            break
    else:
        return None
    check_config(name, snapshot / files[0])
    return Checkpoint(name, snapshot, snapshot.name)


def usable(period: str) -> list[Checkpoint]:
    """Return the installed checkpoints that support `period`, in order of preference."""
    return [checkpoint for _, checkpoint in _iter_model_sources(period) if checkpoint]


def list_missing_models(period: str) -> list[str]:
    """Return the hub models that are not installed and rank above the current model."""
    names = []
    for source, checkpoint in _iter_model_sources(period):
        if checkpoint:
            break
        if isinstance(source, str):
            names.append(source)
    return names


def get_custom_model_directory(period: str) -> Path | None:
    """Return the model directory that the user set for `period`, or None.

    The directory is not validated: `locate_checkpoint` reports any problem with it.
    """
    try:
        return Path(_get_custom_model_setting_path(period).read_text("utf-8"))
    except (OSError, ValueError):
        return None


def set_custom_model_directory(period: str, directory: str | Path | None) -> None:
    """Give `directory` priority over the period's hub models. None clears the setting."""
    setting_path = _get_custom_model_setting_path(period)
    if directory is None:
        setting_path.unlink(missing_ok=True)
        return
    checkpoint = _read_checkpoint_directory(Path(directory))
    create_private_directory(setting_path.parent)
    setting_path.write_text(checkpoint.name, "utf-8")


def remove_model(name: str) -> None:
    """Delete a fully or partly downloaded hub model. A user's directory is never deleted."""
    from huggingface_hub import scan_cache_dir

    directory = get_hub_directory(name)
    if not directory.is_dir():
        raise MotjusteError("{name} is not installed.", name=name)
    # huggingface_hub also deletes the files that it stores outside the model's directory, but its
    # scan skips a download that has barely begun.
    cache = scan_cache_dir(directory.parent)
    # A copy of the model under another name has the same revisions, and must stay.
    cache = replace(cache, repos=frozenset(repo for repo in cache.repos if repo.repo_id == name))
    revisions = [revision.commit_hash for repo in cache.repos for revision in repo.revisions]
    try:
        cache.delete_revisions(*revisions).execute()
        if directory.exists():
            shutil.rmtree(directory)
    except OSError as error:
        raise MotjusteError(
            "{name} could not be removed ({cause}). Close the programs that use it.",
            name=name,
            cause=error.strerror,
        ) from error


def get_hub_directory(name: str) -> Path:
    """Return a model's directory in the Hugging Face cache, which other programs share."""
    if not _HUB_NAME_PATTERN.fullmatch(name):
        raise MotjusteError(
            "{name} is not the name of a hub model, such as {example}.",
            name=name,
            example=_MODERN_MODELS[0],
        )
    return Path(constants.HF_HUB_CACHE, "models--" + name.replace("/", "--"))


def select_required_files(name: str, has_file: Callable[[str], bool]) -> list[str]:
    """Return the names of the files to load: configuration first, weights last.

    Raise MotjusteError if `has_file` finds no configuration, no weights or no tokenizer.
    """
    if not has_file(CONFIG_FILE):
        raise MotjusteError(
            "{name} has no config.json. Choose the folder that holds the model's own files.",
            name=name,
        )
    weights = next((files for files in WEIGHT_FORMATS if all(map(has_file, files))), None)
    if weights is None:
        raise MotjusteError(
            "{name} has no weights: it needs model.safetensors or pytorch_model.bin.", name=name
        )
    tokenizer = next((files for files in TOKENIZER_FORMATS if all(map(has_file, files))), None)
    if tokenizer is None:
        raise MotjusteError(
            "{name} has no tokenizer: it needs tokenizer.json, sentencepiece.bpe.model, "
            "or vocab.json with merges.txt.",
            name=name,
        )
    return [CONFIG_FILE, *filter(has_file, TOKENIZER_SETTINGS_FILES), *tokenizer, *weights]


def check_config(name: str, path: Path) -> None:
    """Raise MotjusteError unless `path` configures a masked language model like RoBERTa."""
    try:
        config = json.loads(path.read_bytes())
        model_type, architectures = (
            config.get("model_type"),
            list(map(str, config.get("architectures") or ())),
        )
    except (OSError, ValueError, AttributeError, TypeError) as error:
        raise MotjusteError(
            "{path} cannot be read ({cause}). Copy or download the model again.",
            path=path,
            cause=error,
        ) from error
    if model_type not in SUPPORTED_MODEL_TYPES or (
        architectures
        and not any(architecture.endswith("ForMaskedLM") for architecture in architectures)
    ):
        raise MotjusteError(
            "{name} is not a masked language model of the RoBERTa family (it is {kind}). "
            "Choose a CamemBERT, RoBERTa or XLM-R model.",
            name=name,
            kind=", ".join(architectures) or model_type,
        )


def _read_checkpoint_directory(directory: Path) -> Checkpoint:
    try:
        directory = directory.resolve()
        next(directory.iterdir(), None)
        files = select_required_files(str(directory), _make_file_predicate(directory))
        stats = {file: (directory / file).stat() for file in files}
    except OSError as error:
        raise MotjusteError(
            "{name} is not a folder that can be read ({cause}). "
            "Choose the folder that holds the model's own files.",
            name=directory,
            cause=error.strerror,
        ) from error
    check_config(str(directory), directory / CONFIG_FILE)
    # Hashing a gigabyte of weights would take seconds.
    file_signatures = [(file, stat.st_size, stat.st_mtime_ns) for file, stat in stats.items()]
    return Checkpoint(
        str(directory), directory, hashlib.sha1(repr(file_signatures).encode()).hexdigest()
    )


def _make_file_predicate(directory: Path) -> Callable[[str], bool]:
    """Return a predicate that is true for the names of non-empty files in `directory`."""
    return lambda file: (directory / file).is_file() and (directory / file).stat().st_size > 0


def _iter_snapshots(name: str) -> Iterator[Path]:
    """Yield the main revision's directory, then all others: main may be incomplete."""
    with suppress(OSError):
        yield (
            get_hub_directory(name)
            / "snapshots"
            / (get_hub_directory(name) / "refs/main").read_text().strip()
        )
    with suppress(OSError):
        yield from sorted(get_hub_directory(name).glob("snapshots/*"))


def _iter_model_sources(period: str) -> Iterator[tuple[str | Path, Checkpoint | None]]:
    """Yield each model source for `period`, with its checkpoint or None if unusable.

    The period's models precede the modern ones, and a custom directory comes first in each group.
    """
    period_models = [name for name in PREFERRED_MODELS[period] if name not in _MODERN_MODELS]
    sources = [
        get_custom_model_directory(period),
        *period_models,
        get_custom_model_directory("modern"),
        *_MODERN_MODELS,
    ]
    for source in dict.fromkeys(filter(None, sources)):
        try:
            yield source, locate_checkpoint(source)
        except MotjusteError:
            yield source, None


def _get_custom_model_setting_path(period: str) -> Path:
    return get_data_directory() / "models" / f"{period}.txt"
