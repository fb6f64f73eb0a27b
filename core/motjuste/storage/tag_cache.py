"""A cache of the tags of searched files, one entry per file. A corrupt entry is a cache miss.

An entry has two JSON lines: the path of its file, then the tags by key.
"""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from motjuste.storage.cache import RankingCache
from motjuste.storage.directories import create_private_file, get_cache_directory


def _get_directory() -> Path:
    return get_cache_directory() / "tags"


def _get_entry_path(source_path: Path) -> Path:
    return _get_directory() / f"{RankingCache.compute_key(str(source_path.resolve()))}.json"


def get_tags(source_path: Path, key: str) -> Any:
    """Return the tags cached for `source_path` under `key`, or None."""
    with suppress(OSError, ValueError):
        return json.loads(_get_entry_path(source_path).read_bytes().partition(b"\n")[2]).get(key)
    return None


def store_tags(source_path: Path, key: str, tags: object) -> None:
    """Replace the entry of `source_path` with `tags` under `key`, ignoring write errors."""
    with suppress(OSError):
        create_private_file(_get_entry_path(source_path))
        lines = (
            json.dumps(str(source_path.resolve())),
            json.dumps({key: tags}, separators=(",", ":")),
        )
        _get_entry_path(source_path).write_text("\n".join(lines), "ascii")


def delete_entry(source_path: Path) -> None:
    """Delete the entry of `source_path`, if any."""
    with suppress(OSError):
        _get_entry_path(source_path).unlink()


def delete_orphaned_entries() -> None:
    """Delete the entries that name no existing file, since each holds all the words of a text."""
    for entry_path in _get_directory().glob("*.json"):
        with suppress(OSError):
            if not _has_source_file(entry_path):
                entry_path.unlink()


def _has_source_file(entry_path: Path) -> bool:
    with suppress(ValueError), entry_path.open("rb") as stream:
        path = json.loads(stream.readline())
        return isinstance(path, str) and Path(path).is_file()
    return False


def clear_entries() -> None:
    """Delete every entry."""
    shutil.rmtree(_get_directory(), ignore_errors=True)
