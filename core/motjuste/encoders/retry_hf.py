"""Retry policy for requests to the Hugging Face hub.

huggingface_hub's `http_backoff` is not used: its waits cannot be cancelled, it does not retry a
response that is cut in mid-body, and it takes 23 seconds to fail on a machine that is offline.
"""

import time
from collections.abc import Callable
from typing import TypeVar

import httpx2
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.utils import parse_ratelimit_headers  # type: ignore[attr-defined]

T = TypeVar("T")

RETRY_DELAYS_SECONDS = (1.0, 2.0, 4.0, 8.0, 16.0)
# The length of the hub's rate-limit window.
MAX_DELAY_SECONDS = 300
_POLL_INTERVAL_SECONDS = 0.1
_TRANSIENT_STATUSES = (408, 429, 500, 502, 503, 504)
_CONNECT_ERRORS = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError)
_TRANSFER_ERRORS = (httpx2.TimeoutException, httpx2.NetworkError, httpx2.RemoteProtocolError)
STATUS_ERRORS = (HfHubHTTPError, httpx2.HTTPStatusError)


class DownloadCancelledError(Exception):
    """The caller's `cancelled` callback returned True."""


class RetryPolicy:
    """Repeat the requests of one download after transient failures, with exponential backoff."""

    def __init__(self, cancelled: Callable[[], bool]) -> None:
        self._cancelled = cancelled
        self._has_connected = False

    def run_request(self, request: Callable[[], T], get_byte_count: Callable[[], int] = int) -> T:
        """Call `request` until it succeeds, or raise its last error.

        Args:
            get_byte_count: Returns the number of bytes stored so far. Each new maximum resets
                the backoff, so a download that advances is never abandoned.
        """
        delays, max_byte_count = iter(RETRY_DELAYS_SECONDS), get_byte_count()
        while True:
            try:
                result = request()
            except (httpx2.HTTPError, HfHubHTTPError) as error:
                self._has_connected |= not isinstance(error, _CONNECT_ERRORS)
                if (byte_count := get_byte_count()) > max_byte_count:
                    delays, max_byte_count = iter(RETRY_DELAYS_SECONDS), byte_count
                delay = next(delays, None)
                # A first connection that fails means that the machine is offline.
                if delay is None or not (self._has_connected and _is_transient(error)):
                    raise
                self._sleep_unless_cancelled(max(delay, _get_requested_delay(error)))
            else:
                self._has_connected = True
                return result

    def raise_if_cancelled(self) -> None:
        """Raise DownloadCancelledError if the `cancelled` callback returns True."""
        if self._cancelled():
            raise DownloadCancelledError

    def _sleep_unless_cancelled(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while (remaining_seconds := deadline - time.monotonic()) > 0:
            self.raise_if_cancelled()
            time.sleep(min(remaining_seconds, _POLL_INTERVAL_SECONDS))


def _is_transient(error: Exception) -> bool:
    if isinstance(error, STATUS_ERRORS):
        return error.response.status_code in _TRANSIENT_STATUSES
    return isinstance(error, _CONNECT_ERRORS + _TRANSFER_ERRORS)


def _get_requested_delay(error: Exception) -> int:
    """Return the seconds given by the response's RateLimit or Retry-After header, or 0."""
    if not isinstance(error, STATUS_ERRORS):
        return 0
    rate_limit = parse_ratelimit_headers(error.response.headers)
    if rate_limit and rate_limit.remaining == 0:
        return min(rate_limit.reset_in_seconds + 1, MAX_DELAY_SECONDS)
    retry_after = error.response.headers.get("Retry-After", "")
    return min(int(retry_after), MAX_DELAY_SECONDS) if retry_after.isdecimal() else 0
