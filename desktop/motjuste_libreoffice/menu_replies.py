"""Fetch the best reply that the engine can give before the context menu has to open."""

from __future__ import annotations

import time
from concurrent.futures import Future, wait

from motjuste_libreoffice.engine_client import EngineClient, EngineState, JsonObject


class MenuReplyFetcher:
    """Request a quick ranking, then the model's. For the main thread only.

    The menu waits only for the first. The second fills the engine's cache for later requests.
    """

    def __init__(self, client: EngineClient) -> None:
        self._client = client
        self._timed_out_request: JsonObject | None = None
        self._futures: list[Future[JsonObject]] = []

    def fetch_reply(self, request: JsonObject, deadline: float) -> JsonObject:
        """Return a reply received by `deadline`, or one whose `reason` is the engine state.

        A request that timed out keeps running, so that repeating it succeeds on a slow machine.
        """
        if self._client.state is not EngineState.RUNNING:
            self._timed_out_request = None
            self._client.start()
            return {"reason": self._client.state.value}
        if request != self._timed_out_request:
            for future in self._futures:
                future.cancel()
            self._futures = [
                self._client.submit({**request, "quick": is_quick}) for is_quick in (True, False)
            ]
        _, pending_futures = wait(self._futures[:1], timeout=max(0, deadline - time.monotonic()))
        self._timed_out_request = request if pending_futures else None
        for future in reversed(self._futures):
            if future.done() and not future.exception():
                return future.result()
        return {"reason": self._client.state.value}
