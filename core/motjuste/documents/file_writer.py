"""Durable file replacement that preserves the file's identity and metadata."""

import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import FileIO
from pathlib import Path
from typing import TypeVar
from zlib import crc32

from motjuste.errors import MotjusteError

# ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION: antivirus, indexing and
# synchronisation programs open a file briefly after each change.
_WINDOWS_LOCK_ERRORS = (5, 32, 33)
_RETRY_DELAYS_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6)
# A more recent temporary file may belong to a save in progress in another process.
_MIN_STALE_AGE_SECONDS = 10
_Result = TypeVar("_Result")


def write_atomically(path: Path | str, data: bytes) -> None:
    """Replace the contents of `path`, preserving its mode, owner, group and links.

    On failure, the file keeps its previous contents.
    """
    try:
        if Path(path).is_char_device() or Path(path).is_fifo():
            # /dev/null or a pipe is written to, never replaced.
            Path(path).write_bytes(data)
        else:
            _replace_file(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise MotjusteError(
            "{file} could not be saved: {cause}. It is unchanged; save somewhere else.",
            file=path,
            cause=error.strerror,
        ) from None


def delete_stale_temporary_files(path: Path) -> None:
    """Delete the copies that killed saves of `path` left beside it, once it has been saved."""
    target = Path(os.path.realpath(path))
    with suppress(OSError):
        for temporary_path in target.parent.glob(f"{_get_temporary_prefix(target)}*.tmp"):
            if time.time() - temporary_path.stat().st_mtime > _MIN_STALE_AGE_SECONDS:
                temporary_path.unlink()


def _get_temporary_prefix(target: Path) -> str:
    # The name itself could exceed the file system's length limit.
    return f".motjuste-{crc32(os.fsencode(target.name)):08x}-"


def _replace_file(target: Path, data: bytes) -> None:
    exists = target.exists()
    if exists:
        # A rename checks only the directory's permissions, and would replace a read-only file.
        _open_for_update(target).close()
    temporary_path = target.with_name(f"{_get_temporary_prefix(target)}{secrets.token_hex(6)}.tmp")
    opener = partial(os.open, mode=0o600 if exists else 0o666)
    must_keep_temporary = False
    try:
        with FileIO(temporary_path, "xb", opener=opener) as file:
            can_rename = not exists or (
                target.stat().st_nlink <= 1 and _copy_metadata(target, temporary_path)
            )
            _write_contents(file, data)
        if can_rename:
            _retry_while_locked(partial(temporary_path.replace, target))
        _sync_directory(target.parent)
        if not can_rename:
            _overwrite_file(target, data, temporary_path)
    except MotjusteError:
        must_keep_temporary = True
        raise
    finally:
        if not must_keep_temporary:
            with suppress(OSError):
                temporary_path.unlink()


def _copy_metadata(source: Path, destination: Path) -> bool:
    """Copy owner, group, mode and extended attributes; return False if that is not permitted."""
    expected, actual = source.stat(), destination.stat()
    try:
        if sys.platform != "win32" and (
            expected.st_uid != actual.st_uid or expected.st_gid != actual.st_gid
        ):
            os.chown(destination, expected.st_uid, expected.st_gid)
        shutil.copystat(source, destination)
        os.utime(destination)
    except OSError:
        return False
    return True


def _overwrite_file(target: Path, data: bytes, backup: Path) -> None:
    """Write `data` into the inode of `target`, and roll back on failure.

    `backup` already holds `data`, in case the process or the machine stops during the write.
    """
    with _open_for_update(target) as file:
        previous_data = file.readall()
        try:
            _write_contents(file, data)
        except BaseException:
            try:
                _write_contents(file, previous_data)
            except OSError as error:
                raise MotjusteError(
                    "{file} may be incomplete: {cause}. The new version is in {backup}.",
                    file=target,
                    cause=error.strerror,
                    backup=backup,
                ) from None
            raise


def _open_for_update(path: Path) -> FileIO:
    return _retry_while_locked(partial(FileIO, path, "r+b"))


def _write_contents(file: FileIO, data: bytes) -> None:
    file.seek(0)
    remaining = memoryview(data)
    while remaining:
        remaining = remaining[file.write(remaining) :]
    file.truncate()
    _sync_descriptor(file.fileno())


def _retry_while_locked(function: Callable[[], _Result]) -> _Result:
    for delay in _RETRY_DELAYS_SECONDS:
        try:
            return function()
        except PermissionError as error:
            # open() goes through the C runtime, which reports a lock as EACCES with no `winerror`.
            code = getattr(error, "winerror", None)
            if sys.platform != "win32" or code not in (None, *_WINDOWS_LOCK_ERRORS):
                raise
        time.sleep(delay)
    return function()


def _sync_descriptor(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # On macOS, fsync leaves the data in the drive's cache. Network volumes reject F_FULLFSYNC.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_directory(directory: Path) -> None:
    """Make the entries of `directory` durable. Windows cannot open a directory."""
    with suppress(OSError):
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            _sync_descriptor(descriptor)
        finally:
            os.close(descriptor)
