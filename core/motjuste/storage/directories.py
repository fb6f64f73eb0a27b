"""The data and cache directories: the platform's, or both under $MOTJUSTE_HOME.

They hold copies of the user's texts, so only their owner may access them.
"""

import os
import stat
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path, user_data_path


def get_cache_directory() -> Path:
    """Return the directory of recomputable data. It may not exist yet."""
    return _get_private_directories()[1]


def get_data_directory() -> Path:
    """Return the directory of the user's data and settings. It may not exist yet."""
    return _get_private_directories()[0]


def create_private_directory(directory: Path) -> None:
    """Create `directory`, and with mode 0700 the data or cache directory that contains it."""
    for root in _get_private_directories():
        if directory.is_relative_to(root):
            root.mkdir(mode=0o700, parents=True, exist_ok=True)
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)


def create_private_file(path: Path) -> None:
    """Create an empty file with mode 0600, and its directory, unless `path` exists."""
    create_private_directory(path.parent)
    # Opening and closing an existing database would release this process's locks on it.
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)


def _get_private_directories() -> tuple[Path, Path]:
    """Return the data and cache directories, after revoking other users' access to them."""
    if home := os.environ.get("MOTJUSTE_HOME"):
        directories = Path(home, "data"), Path(home, "cache")
    else:
        directories = (
            user_data_path("motjuste", appauthor=False),
            user_cache_path("motjuste", appauthor=False),
        )
    # On Windows, the access control list of %LOCALAPPDATA% is inherited.
    for directory in directories if os.name == "posix" else ():
        with suppress(OSError):
            mode = directory.stat().st_mode
            if stat.S_ISDIR(mode) and mode & 0o077:
                directory.chmod(mode & 0o700)
    return directories
