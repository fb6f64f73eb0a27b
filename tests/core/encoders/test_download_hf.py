import errno
import os
import shutil
import time
from functools import partial
from itertools import cycle
from pathlib import Path
from types import SimpleNamespace

import pytest
from huggingface_hub import close_session, constants, scan_cache_dir, try_to_load_from_cache

from motjuste.encoders import retry_hf
from motjuste.encoders.catalogue import get_hub_directory, locate_checkpoint, remove_model
from motjuste.encoders.download_hf import HubUnreachableError, download, fetch_download_size
from motjuste.errors import MotjusteError
from motjuste.runtime import normalise_proxy_variables
from support.http_server import COMMIT_HASH
from support.mock_hub import (
    STUB_MODEL_FILES,
    XLMR_NAME,
    build_config_json,
    hub,  # noqa: F401
)
from support.socks_proxy import serve_socks_proxy

TOTAL_SIZE = sum(map(len, STUB_MODEL_FILES.values()))


@pytest.fixture
def server(request):
    server = request.getfixturevalue("hub")
    server.publish_model(XLMR_NAME, STUB_MODEL_FILES)
    return server


def read_installed_files():
    return {
        path.name: path.read_bytes() for path in locate_checkpoint(XLMR_NAME).directory.iterdir()
    }


def cancel_half_way():
    progress_reports = []
    assert not download(
        XLMR_NAME,
        lambda byte_count, total: progress_reports.append(byte_count),
        lambda: progress_reports[-1] > TOTAL_SIZE / 2,
    )
    assert locate_checkpoint(XLMR_NAME) is None
    return progress_reports[-1]


def test_only_required_files_are_downloaded_with_monotonic_progress(server):
    server.publish_model(XLMR_NAME, {"pytorch_model.bin": b"1", "sentencepiece.bpe.model": b"1"})
    progress_reports = []
    assert fetch_download_size(XLMR_NAME) == TOTAL_SIZE
    assert download(XLMR_NAME, lambda *report: progress_reports.append(report))
    assert read_installed_files() == STUB_MODEL_FILES
    assert progress_reports == sorted(progress_reports) and (
        progress_reports[0],
        progress_reports[-1],
    ) == ((0, TOTAL_SIZE), (TOTAL_SIZE, TOTAL_SIZE))


def test_a_model_in_the_older_formats_is_downloaded(server):
    legacy_files = dict.fromkeys(["pytorch_model.bin", "vocab.json", "merges.txt"], b"1")
    legacy_files |= {"config.json": build_config_json(), "tokenizer_config.json": b"{}"}
    server.files.clear()
    server.publish_model(XLMR_NAME, legacy_files)
    download(XLMR_NAME)
    assert read_installed_files() == legacy_files


def test_huggingface_hub_finds_the_download_in_its_cache(server):
    download(XLMR_NAME)
    cache = scan_cache_dir(get_hub_directory(XLMR_NAME).parent)
    assert ([repo.repo_id for repo in cache.repos], cache.warnings) == ([XLMR_NAME], [])
    cached_path = try_to_load_from_cache(
        XLMR_NAME, "config.json", get_hub_directory(XLMR_NAME).parent
    )
    assert (Path(cached_path).parent, locate_checkpoint(XLMR_NAME).revision) == (
        locate_checkpoint(XLMR_NAME).directory,
        COMMIT_HASH,
    )


def test_a_cancelled_download_resumes_at_the_same_offset(server):
    byte_count = cancel_half_way()
    server.requests.clear()
    assert download(XLMR_NAME)
    offsets = [offset for method, _, offset in server.requests if method == "GET"]
    assert offsets == [byte_count - TOTAL_SIZE + len(STUB_MODEL_FILES["model.safetensors"])]
    assert read_installed_files() == STUB_MODEL_FILES


def test_a_server_that_cannot_resume_sends_the_file_again(server):
    cancel_half_way()
    server.supports_ranges = False
    download(XLMR_NAME)
    assert read_installed_files() == STUB_MODEL_FILES


def get_request_offsets(server, file_name="model.safetensors"):
    return [
        offset
        for method, path, offset in server.requests
        if method == "GET" and path.endswith(file_name)
    ]


def test_a_download_that_advances_survives_any_number_of_cut_connections(server):
    server.transform_body = lambda data: data[:100_000]
    assert download(XLMR_NAME)
    assert read_installed_files() == STUB_MODEL_FILES
    assert get_request_offsets(server) == list(range(0, 1_500_000, 100_000))


def test_a_download_that_stalls_fails_and_resumes_later(server):
    server.supports_ranges, server.transform_body = False, lambda data: data[:1_000_000]
    with pytest.raises(MotjusteError, match="Check the connection"):
        download(XLMR_NAME)
    assert len(get_request_offsets(server)) == 1 + len(retry_hf.RETRY_DELAYS_SECONDS)
    server.supports_ranges = True
    server.requests.clear()
    assert download(XLMR_NAME)
    assert read_installed_files() == STUB_MODEL_FILES and get_request_offsets(server) == [1_000_000]


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_transient_status_is_retried_on_every_request(server, status):
    statuses = cycle([status, status, None])
    server.get_error_status = lambda request: next(statuses)
    assert download(XLMR_NAME)
    assert read_installed_files() == STUB_MODEL_FILES


def test_a_persistent_server_error_is_reported_after_the_last_retry(server):
    server.publish_model(XLMR_NAME, {"config.json": 503})
    with pytest.raises(HubUnreachableError, match="HTTP 503"):
        download(XLMR_NAME)
    assert len(server.requests) == 1 + len(retry_hf.RETRY_DELAYS_SECONDS)


@pytest.mark.parametrize("headers", [{"Retry-After": "60"}, {"RateLimit": '"resolvers";r=0;t=60'}])
def test_the_requested_delay_is_respected_and_can_be_cancelled(server, headers):
    server.get_error_status, server.extra_headers = lambda request: 429, headers
    poll_results = iter([False, False, True])
    assert not download(XLMR_NAME, cancelled=lambda: next(poll_results))
    assert len(server.requests) == 1


@pytest.fixture
def set_token(monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", False)
    return partial(monkeypatch.setenv, "HF_TOKEN")


@pytest.mark.parametrize("token", ["hf_expired", "hf_expiré"])
@pytest.mark.parametrize("status", [401, 403])
def test_a_stale_token_does_not_block_a_public_model(server, set_token, token, status):
    set_token(token)
    server.get_error_status = lambda request: "Authorization" in request.headers and status
    assert fetch_download_size(XLMR_NAME) == TOTAL_SIZE and download(XLMR_NAME)
    assert read_installed_files() == STUB_MODEL_FILES


def test_a_valid_token_opens_a_private_model(server, set_token):
    set_token("hf_valid")
    server.get_error_status = lambda request: (
        request.headers["Authorization"] != "Bearer hf_valid" and 401
    )
    assert download(XLMR_NAME)
    assert read_installed_files() == STUB_MODEL_FILES


@pytest.fixture
def set_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    close_session()
    yield partial(monkeypatch.setenv, "ALL_PROXY")
    close_session()


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_a_model_is_downloaded_through_a_socks_proxy(server, set_proxy, scheme):
    with serve_socks_proxy(server.server_address) as proxy:
        set_proxy(f"{scheme}://127.0.0.1:{proxy.server_address[1]}/")
        normalise_proxy_variables()
        assert download(XLMR_NAME)
    assert read_installed_files() == STUB_MODEL_FILES and proxy.connection_count == len(
        server.requests
    )


@pytest.mark.parametrize("url", ["socks4://me:secret@127.0.0.1:{port}", "http://127.0.0.1:secret"])
def test_an_invalid_proxy_url_is_reported_without_its_password(server, set_proxy, url):
    set_proxy(url.format(port=server.server_port))
    with pytest.raises(HubUnreachableError, match="invalid proxy URL") as raised:
        download(XLMR_NAME)
    assert "secret" not in str(raised.value) and not server.requests


def test_corrupt_weights_are_discarded(server):
    server.transform_body = lambda data: data[::-1] if len(data) > 1000 else data
    with pytest.raises(MotjusteError, match="safetensors arrived damaged"):
        download(XLMR_NAME)
    assert locate_checkpoint(XLMR_NAME) is None
    server.transform_body = lambda data: data
    download(XLMR_NAME)
    assert read_installed_files() == STUB_MODEL_FILES


def test_a_partial_download_can_be_removed(server):
    cancel_half_way()
    remove_model(XLMR_NAME)
    assert not get_hub_directory(XLMR_NAME).exists()


@pytest.mark.parametrize("status", [401, 403, 404])
def test_denied_access_is_reported_without_a_retry(server, status):
    server.publish_model(XLMR_NAME, {"config.json": status})
    with pytest.raises(MotjusteError, match=f"{XLMR_NAME} .HTTP {status}"):
        download(XLMR_NAME)
    assert len(server.requests) == 1 and not get_hub_directory(XLMR_NAME).exists()


def test_no_network_is_reported_without_a_retry(server, monkeypatch):
    monkeypatch.setattr(retry_hf, "RETRY_DELAYS_SECONDS", (60,))
    clock = SimpleNamespace(monotonic=time.monotonic, sleep=lambda _: pytest.fail("retried"))
    monkeypatch.setattr(retry_hf, "time", clock)
    server.stop()
    with pytest.raises(MotjusteError, match="Check the connection"):
        fetch_download_size(XLMR_NAME)


def test_an_unsupported_architecture_is_rejected_before_its_weights(server):
    server.publish_model(XLMR_NAME, {"config.json": build_config_json("gpt2", "GPT2LMHeadModel")})
    with pytest.raises(MotjusteError, match="RoBERTa family"):
        download(XLMR_NAME)
    assert [method for method, *_ in server.requests].count("GET") == 1


def test_insufficient_disk_space_is_reported_before_the_transfer(server, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=TOTAL_SIZE - 1))
    with pytest.raises(MotjusteError, match="disk is too full"):
        download(XLMR_NAME)
    assert {method for method, *_ in server.requests} == {"HEAD"}


def test_a_disk_that_fills_up_is_reported(server, monkeypatch):
    def raise_disk_full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "replace", raise_disk_full)
    with pytest.raises(MotjusteError, match="disk is too full"):
        download(XLMR_NAME)


def test_two_downloads_never_write_the_same_file(server):
    with pytest.raises(MotjusteError, match="already being downloaded"):
        download(XLMR_NAME, lambda byte_count, total: download(XLMR_NAME))


@pytest.mark.parametrize("setting", ["HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"])
@pytest.mark.parametrize("seconds", [-5, 1_500_000_000, 10**20])
def test_an_out_of_range_hub_timeout_is_clamped(server, monkeypatch, setting, seconds):
    monkeypatch.setattr(constants, setting, seconds)
    assert download(XLMR_NAME)
    assert read_installed_files() == STUB_MODEL_FILES
