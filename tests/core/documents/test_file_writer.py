import errno
import os
import stat
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from motjuste import MotjusteError
from motjuste.documents import file_writer, write_atomically

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and owners")
requires_root = pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="needs chown")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"old text")
    return tmp_path / "a.txt"


@pytest.fixture
def hard_link(path):
    path.with_name("b.txt").hardlink_to(path)
    return path.with_name("b.txt")


def inject_errors(monkeypatch, owner, name, errors):
    """Make successive calls raise each of `errors`; None lets a call through."""
    function, remaining = getattr(owner, name), iter(errors)

    def call_or_raise(*arguments, **keywords):
        if error := next(remaining, None):
            raise error
        return function(*arguments, **keywords)

    monkeypatch.setattr(owner, name, call_or_raise)


def simulate_platform(monkeypatch, platform):
    delays = []
    monkeypatch.setattr(file_writer, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(file_writer, "time", SimpleNamespace(sleep=delays.append))
    return delays


def create_lock_error(winerror):
    error = PermissionError(errno.EACCES, "File in use")
    error.winerror = winerror
    return error


@pytest.mark.parametrize("data", [b"", b"new", b"a longer new text"])
def test_every_hard_link_has_the_new_contents(path, hard_link, data):
    write_atomically(path, data)
    assert hard_link.samefile(path) and hard_link.read_bytes() == data
    assert sorted(path.parent.iterdir()) == [path, hard_link]


def test_a_failed_in_place_write_is_rolled_back(path, hard_link, monkeypatch):
    error = OSError(errno.ENOSPC, "No space")
    simulate_platform(monkeypatch, "linux")
    inject_errors(monkeypatch, os, "fsync", [None, None, error])
    with pytest.raises(MotjusteError, match=r"No space\. It is unchanged"):
        write_atomically(path, b"a longer new text")
    assert path.read_bytes() == b"old text"
    assert sorted(path.parent.iterdir()) == [path, hard_link]


def test_a_failed_rollback_names_a_private_backup(path, hard_link, monkeypatch):
    error = OSError(errno.EIO, "I/O error")
    simulate_platform(monkeypatch, "linux")
    inject_errors(monkeypatch, os, "fsync", [None, None, error, error])
    with pytest.raises(MotjusteError, match="may be incomplete") as raised:
        write_atomically(path, b"new")
    [backup] = set(path.parent.iterdir()) - {path, hard_link}
    assert backup.name in str(raised.value)
    assert (backup.read_bytes(), stat.S_IMODE(backup.stat().st_mode)) == (b"new", 0o600)


@requires_root
@pytest.mark.parametrize("can_chown", [True, False])
def test_owner_group_and_mode_are_preserved(path, monkeypatch, can_chown):
    os.chown(path, 1234, 5678)
    path.chmod(0o664)
    if not can_chown:
        inject_errors(monkeypatch, os, "chown", [PermissionError(errno.EPERM, "Not permitted")])
    write_atomically(path, b"new")
    status = path.stat()
    assert (status.st_uid, status.st_gid, stat.S_IMODE(status.st_mode)) == (1234, 5678, 0o664)
    assert path.read_bytes() == b"new"


@pytest.mark.parametrize("data", [b"", b"new"])
def test_the_modification_time_advances(path, data):
    os.utime(path, (1000, 1000))
    write_atomically(path, data)
    assert path.stat().st_mtime > 1000


def test_transient_windows_locks_are_retried(path, monkeypatch):
    delays = simulate_platform(monkeypatch, "win32")
    inject_errors(monkeypatch, file_writer, "FileIO", [create_lock_error(None)])
    inject_errors(monkeypatch, Path, "replace", map(create_lock_error, (5, 32, 33)))
    write_atomically(path, b"new")
    assert (path.read_bytes(), len(delays)) == (b"new", 4)


@pytest.mark.parametrize(("platform", "is_retried"), [("win32", True), ("linux", False)])
def test_a_permanent_lock_is_reported(path, monkeypatch, platform, is_retried):
    delays = simulate_platform(monkeypatch, platform)
    inject_errors(monkeypatch, Path, "replace", [create_lock_error(32)] * 100)
    with pytest.raises(MotjusteError, match="File in use"):
        write_atomically(path, b"new")
    assert bool(delays) == is_retried and sum(delays) < 5
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], b"old text")


@pytest.mark.parametrize("is_supported", [True, False])
def test_macos_uses_full_fsync_where_the_volume_supports_it(path, monkeypatch, is_supported):
    calls = []

    def record_fcntl(descriptor, command):
        if not is_supported:
            raise OSError(errno.ENOTSUP, "Not supported")
        calls.append(command)

    simulate_platform(monkeypatch, "darwin")
    fcntl = SimpleNamespace(fcntl=record_fcntl, F_FULLFSYNC="F_FULLFSYNC")
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("fsync"))
    write_atomically(path, b"new")
    assert calls == ["F_FULLFSYNC" if is_supported else "fsync"] * 2
