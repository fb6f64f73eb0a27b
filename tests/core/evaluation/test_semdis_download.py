import hashlib

import pytest
from click.testing import CliRunner

from motjuste.cli import command
from motjuste.errors import MotjusteError
from motjuste.evaluation.report import report
from motjuste.evaluation.runs import score_answer_file
from motjuste.evaluation.semdis import benchmark as semdis
from motjuste.evaluation.semdis import downloading
from motjuste.evaluation.semdis.downloading import download_benchmark, find_downloaded_benchmark
from support.http_server import run_mock_server
from support.semdis_sample import SEMDIS_FILES, write_semdis_dataset


@pytest.fixture
def server(monkeypatch):
    with run_mock_server() as server:
        monkeypatch.setattr(downloading, "BASE_URL", server.url + "/")
        for name, text in zip(semdis.CHECKSUMS, SEMDIS_FILES.values(), strict=True):
            server.files[f"/{name}"] = text.encode()
            monkeypatch.setitem(semdis.CHECKSUMS, name, hashlib.sha256(text.encode()).hexdigest())
        yield server


def test_the_downloaded_benchmark_is_official(server):
    assert find_downloaded_benchmark() is None
    directory = download_benchmark()
    benchmark = semdis.read_benchmark(find_downloaded_benchmark())
    assert report(score_answer_file(benchmark, directory / semdis.BASELINE_PATH)).notes == ()
    assert benchmark.mapping and not benchmark.sample_items(4).is_official


def test_the_official_sentences_with_the_whole_second_gold_are_official(
    server, tmp_path, monkeypatch
):
    monkeypatch.setattr(semdis, "SECOND_GOLD_ITEM_COUNT", 2)
    second_gold_path = tmp_path / "second.txt"
    second_gold_path.write_text("maison.n 1 :: logis 2.5")
    assert not semdis.read_benchmark(download_benchmark(), second_gold_path).is_official
    second_gold_path.write_text("maison.n 1 :: logis 2.5\nmaison.n 2 :: firme 3")
    assert semdis.read_benchmark(find_downloaded_benchmark(), second_gold_path).is_official


@pytest.mark.parametrize(("response", "message"), [(b"altered", "checksum"), (404, "HTTP 404")])
def test_no_file_is_saved_if_one_download_fails(server, home_directory, response, message):
    server.files[f"/{semdis.MAPPING_PATH}"] = response
    with pytest.raises(MotjusteError, match=rf"mapping\.txt.*{message}"):
        download_benchmark()
    assert not list(home_directory.iterdir())


def test_no_network_points_to_the_official_page(server):
    server.stop()
    with pytest.raises(MotjusteError, match=r"Check the connection.*redac"):
        download_benchmark()


def test_an_invalid_proxy_url_is_reported(server, monkeypatch):
    monkeypatch.setenv("all_proxy", f"socks4://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "")
    with pytest.raises(MotjusteError, match="invalid proxy URL"):
        download_benchmark()


def test_the_command_shows_the_licence_and_asks_before_any_request(server, tmp_path):
    arguments = [
        "evaluate",
        "semdis",
        "--answers",
        str(write_semdis_dataset(tmp_path) / "system.txt"),
    ]
    assert "--download" in str(CliRunner().invoke(command, arguments).exception)
    declined_result = CliRunner().invoke(command, [*arguments, "--download"], input="n\n")
    assert "CC BY-NC-SA" in declined_result.stderr and (
        declined_result.exit_code,
        server.requests,
    ) == (1, [])
    assert CliRunner().invoke(command, [*arguments, "--download"], input="y\n").exit_code == 0
    server.stop()
    assert "4 of 5 items answered" in CliRunner().invoke(command, arguments).stdout
