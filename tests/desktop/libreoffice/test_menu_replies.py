from concurrent.futures import Future

from motjuste_libreoffice.engine_client import EngineState, EngineUnavailableError
from motjuste_libreoffice.menu_replies import MenuReplyFetcher

EXPIRED_DEADLINE = 0
SEARCHING_REPLY = {"reason": EngineState.RUNNING.value}


class FakeClient:
    def __init__(self, state=EngineState.RUNNING):
        self.state, self.futures, self.start_count = state, [], 0

    def start(self):
        self.start_count += 1

    def submit(self, request):
        self.futures.append(Future())
        return self.futures[-1]


def create_timed_out_fetcher():
    client = FakeClient()
    fetcher = MenuReplyFetcher(client)
    assert fetcher.fetch_reply({"text": "a"}, EXPIRED_DEADLINE) == SEARCHING_REPLY
    return fetcher, client.futures


def test_repeated_request_gets_the_late_quick_reply():
    fetcher, (quick_future, _) = create_timed_out_fetcher()
    quick_future.set_result({"model": "none"})
    assert fetcher.fetch_reply({"text": "a"}, EXPIRED_DEADLINE) == {"model": "none"}


def test_final_reply_is_preferred_and_used_once():
    fetcher, (quick_future, final_future) = create_timed_out_fetcher()
    quick_future.set_result({"model": "none"})
    final_future.set_result({"model": "encoder"})
    assert fetcher.fetch_reply({"text": "a"}, EXPIRED_DEADLINE) == {"model": "encoder"}
    assert fetcher.fetch_reply({"text": "a"}, EXPIRED_DEADLINE) == SEARCHING_REPLY


def test_quick_reply_is_used_if_the_engine_dies_before_the_final_one():
    fetcher, (quick_future, final_future) = create_timed_out_fetcher()
    quick_future.set_result({"model": "none"})
    final_future.set_exception(EngineUnavailableError())
    assert fetcher.fetch_reply({"text": "a"}, EXPIRED_DEADLINE) == {"model": "none"}


def test_new_request_cancels_the_previous_one():
    fetcher, futures = create_timed_out_fetcher()
    fetcher.fetch_reply({"text": "b"}, EXPIRED_DEADLINE)
    assert [future.cancelled() for future in futures] == [True, True, False, False]


def test_stopped_engine_is_started_and_gets_no_request():
    client = FakeClient(EngineState.MISSING)
    reply = MenuReplyFetcher(client).fetch_reply({"text": "a"}, EXPIRED_DEADLINE)
    assert reply == {"reason": EngineState.MISSING.value}
    assert (client.start_count, client.futures) == (1, [])
