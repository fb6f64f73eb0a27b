"""Download a model from the Hugging Face hub into its standard cache.

huggingface_hub resolves the files and manages the connection, but it discards an interrupted file,
so this module writes the bytes itself.
"""

import errno
import hashlib
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Literal, TypeVar

import httpx2
from filelock import FileLock, Timeout
from huggingface_hub import (
    HfFileMetadata,
    constants,
    get_hf_file_metadata,
    get_session,
    get_token,
    hf_hub_url,
)
from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

from motjuste.encoders.catalogue import (
    CONFIG_FILE,
    check_config,
    get_hub_directory,
    select_required_files,
)
from motjuste.encoders.proxy import translate_proxy_errors
from motjuste.encoders.retry_hf import STATUS_ERRORS, DownloadCancelledError, RetryPolicy
from motjuste.errors import MotjusteError

T = TypeVar("T")

_ACCESS_DENIED_STATUSES = (401, 403, 404)
# The hub's timeouts come from the environment, where a huge value overflows the socket's.
MAX_TIMEOUT_SECONDS = 300


class HubUnreachableError(MotjusteError):
    """The network or the hub failed, so trying another model is pointless."""


@dataclass(frozen=True, slots=True)
class _RemoteFile:
    """A file on the hub, with its final and partial paths in the local cache."""

    url: str
    size: int
    etag: str
    path: Path
    partial_path: Path

    def get_stored_size(self) -> int:
        """Return the number of bytes of this file that are already on disk."""
        if self.path.exists():
            return self.size
        return min(self.partial_path.stat().st_size, self.size) if self.partial_path.exists() else 0


class _HubClient:
    """The requests of one download, which share a retry policy and the user's token."""

    def __init__(self, cancelled: Callable[[], bool]) -> None:
        self.retry_policy = RetryPolicy(cancelled)
        self._token: str | Literal[False] = _read_token() or False

    def fetch_metadata(self, url: str) -> HfFileMetadata:
        timeout = _clamp_timeout(constants.HF_HUB_ETAG_TIMEOUT)
        with translate_proxy_errors():
            get_session()
        return self._send_request(lambda: get_hf_file_metadata(url, self._token, timeout))

    def fetch_file(self, file: _RemoteFile, report_size: Callable[[int], None]) -> None:
        """Complete the partial file, verify it and rename it to `file.path`."""
        if file.path.exists():
            return
        self._send_request(
            lambda: self._append_missing_bytes(file, report_size), file.get_stored_size
        )
        file.partial_path.touch()
        if not _is_intact(file):
            file.partial_path.unlink()
            raise MotjusteError("{file} arrived damaged. Download it again.", file=file.path.name)
        file.partial_path.replace(file.path)

    def _append_missing_bytes(self, file: _RemoteFile, report_size: Callable[[int], None]) -> None:
        offset = file.get_stored_size()
        if offset == file.size:
            return
        headers = build_hf_headers(token=self._token) | {"Accept-Encoding": "identity"}
        if offset:
            headers["Range"] = f"bytes={offset}-"
        timeout = _clamp_timeout(constants.HF_HUB_DOWNLOAD_TIMEOUT)
        with get_session().stream("GET", file.url, headers=headers, timeout=timeout) as response:
            response.raise_for_status()
            with file.partial_path.open(
                "ab" if response.status_code == 206 else "wb"
            ) as partial_file:
                for chunk in response.iter_bytes():
                    partial_file.write(chunk)
                    report_size(partial_file.tell())
                    self.retry_policy.raise_if_cancelled()

    def _send_request(self, request: Callable[[], T], get_byte_count: Callable[[], int] = int) -> T:
        """Run `request` with retries, and again anonymously if the hub rejects the token."""
        try:
            return self.retry_policy.run_request(request, get_byte_count)
        except STATUS_ERRORS as error:
            if not self._token or error.response.status_code not in (401, 403):
                raise
        # An expired or revoked token is rejected even for a public model.
        self._token = False
        return self.retry_policy.run_request(request, get_byte_count)


def fetch_download_size(name: str) -> int:
    """Request the total size of the model's required files from the hub, in bytes."""
    with _translate_download_errors(name):
        return sum(file.size for file in _list_remote_files(name, _HubClient(lambda: False)))


def download(
    name: str,
    progress: Callable[[int, int], None] = lambda byte_count, total_size: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> bool:
    """Download the missing bytes of the hub model `name`.

    Return False if `cancelled` returned True; the next call resumes at the same offset. `progress`
    receives the stored and total byte counts.
    """
    directory = get_hub_directory(name)
    lock_directory = directory.parent / ".locks" / directory.name
    with suppress(DownloadCancelledError), _translate_download_errors(name):
        client = _HubClient(cancelled)
        files = _list_remote_files(name, client)
        snapshot = files[0].path.parent
        for required_directory in (
            snapshot,
            directory / "blobs",
            directory / "refs",
            lock_directory,
        ):
            required_directory.mkdir(parents=True, exist_ok=True)
        with FileLock(lock_directory / "motjuste.lock", timeout=0):
            _fetch_files(name, files, client, progress)
            (directory / "refs" / "main").write_text(snapshot.name)
        return True
    return False


def _fetch_files(
    name: str, files: list[_RemoteFile], client: _HubClient, progress: Callable[[int, int], None]
) -> None:
    total_size = sum(file.size for file in files)
    stored_sizes = {file: file.get_stored_size() for file in files}
    if shutil.disk_usage(get_hub_directory(name)).free < total_size - sum(stored_sizes.values()):
        raise OSError(errno.ENOSPC, "")

    def report_size(file: _RemoteFile, size: int) -> None:
        stored_sizes[file] = size
        progress(sum(stored_sizes.values()), total_size)

    progress(sum(stored_sizes.values()), total_size)
    for file in files:
        client.fetch_file(file, partial(report_size, file))
        if file.path.name == CONFIG_FILE:
            check_config(name, file.path)


def _read_token() -> str | None:
    """Return the user's hub token, or None if there is none that a header can carry."""
    token = None if constants.HF_HUB_DISABLE_IMPLICIT_TOKEN else get_token()
    return token if token and token.isascii() and token.isprintable() else None


def _clamp_timeout(seconds: float) -> float:
    """Return `seconds`, limited to the range from 1 to `MAX_TIMEOUT_SECONDS`."""
    return max(1, min(seconds, MAX_TIMEOUT_SECONDS))


def _list_remote_files(name: str, client: _HubClient) -> list[_RemoteFile]:
    directory = get_hub_directory(name)

    @cache
    def find_file(file_name: str) -> _RemoteFile | None:
        # Request every file at the commit of config.json.
        config_file = None if file_name == CONFIG_FILE else find_file(CONFIG_FILE)
        url = hf_hub_url(
            name, file_name, revision=config_file.path.parent.name if config_file else None
        )
        try:
            metadata = client.fetch_metadata(url)
        except HfHubHTTPError as error:
            if config_file and error.response.status_code == 404:
                return None
            raise
        commit, etag = metadata.commit_hash or "", metadata.etag or ""
        if not (commit.isalnum() and etag.isalnum()) or metadata.size is None:
            raise httpx2.ProtocolError("the response lacks a valid commit hash, ETag or size")
        partial_path = directory / "blobs" / f"{etag}.incomplete"
        return _RemoteFile(
            url, metadata.size, etag, directory / "snapshots" / commit / file_name, partial_path
        )

    file_names = select_required_files(name, lambda file_name: find_file(file_name) is not None)
    return list(filter(None, map(find_file, file_names)))


def _is_intact(file: _RemoteFile) -> bool:
    """Verify the partial file: by SHA-256 if the ETag is one (large files), else by size."""
    if len(file.etag) != 64:
        return file.partial_path.stat().st_size == file.size
    with file.partial_path.open("rb") as partial_file:
        return hashlib.file_digest(partial_file, "sha256").hexdigest() == file.etag


@contextmanager
def _translate_download_errors(name: str) -> Iterator[None]:
    """Convert HTTP, lock and file-system errors to a MotjusteError with a remedy."""
    try:
        yield
    except STATUS_ERRORS as error:
        status = error.response.status_code
        if status in _ACCESS_DENIED_STATUSES:
            raise MotjusteError(
                "The hub does not give {name} (HTTP {status}). Check the name, "
                "try again later, or choose a folder that holds the model.",
                name=name,
                status=status,
            ) from error
        raise HubUnreachableError(
            "The hub failed to send {name} (HTTP {status}). Try again later.",
            name=name,
            status=status,
        ) from error
    except (httpx2.HTTPError, OfflineModeIsEnabled) as error:
        raise HubUnreachableError(
            "{name} could not be downloaded ({cause}). Check the connection and try again: "
            "the download goes on from where it stopped.",
            name=name,
            cause=str(error) or type(error).__name__,
        ) from error
    except Timeout as error:
        raise MotjusteError(
            "{name} is already being downloaded. Wait until that ends.", name=name
        ) from error
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise MotjusteError(
                "The disk is too full for {name}. Free some space in {folder} and try again.",
                name=name,
                folder=constants.HF_HUB_CACHE,
            ) from error
        raise MotjusteError(
            "{name} cannot be saved in {folder} ({cause}). Set HF_HUB_CACHE to another folder.",
            name=name,
            folder=constants.HF_HUB_CACHE,
            cause=error.strerror,
        ) from error
