"""Errors in the proxy settings of the environment."""

from collections.abc import Iterator
from contextlib import contextmanager

import httpx2


@contextmanager
def translate_proxy_errors() -> Iterator[None]:
    """Raise `httpx2.ProxyError` where constructing a client fails on a proxy URL.

    The original message is dropped, since it quotes the URL, which may hold a password.
    """
    try:
        yield
    except (ValueError, httpx2.InvalidURL):
        raise httpx2.ProxyError(
            "invalid proxy URL in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY: "
            "expected http://, https://, socks5:// or socks5h://, a host and a port"
        ) from None
