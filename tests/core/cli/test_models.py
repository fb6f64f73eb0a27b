import json
import shutil

import pytest
from click.testing import CliRunner

from motjuste.cli import command
from motjuste.cli._download import ensure_model
from motjuste.encoders.catalogue import locate_checkpoint
from motjuste.errors import MotjusteError
from motjuste.storage import tag_cache
from motjuste.storage.cache import RankingCache
from motjuste.storage.ranking import RankedLemma, Ranking
from support.mock_hub import (
    CAMEMBERT_NAME,
    DALEMBERT_NAME,
    STUB_MODEL_FILES,
    XLMR_NAME,
    hub,  # noqa: F401
    write_model_files,
)


@pytest.fixture
def server(request):
    server = request.getfixturevalue("hub")
    server.publish_model(CAMEMBERT_NAME, {"config.json": 403})
    server.publish_model(XLMR_NAME, STUB_MODEL_FILES)
    return server


def run_models(*arguments):
    return CliRunner().invoke(command, ["models", *map(str, arguments)], catch_exceptions=False)


def test_download_falls_back_to_the_next_model_and_list_reports_missing_ones(server):
    assert "the lexicon ranks alone" in run_models().stdout
    result = run_models("download")
    assert "HTTP 403" in result.stderr and result.stdout == f"{XLMR_NAME} is installed.\n"
    assert f"motjuste models download {CAMEMBERT_NAME}" in run_models("list").stdout
    early_modern_status = json.loads(run_models("list", "--json").stdout)["early-modern"]
    assert (early_modern_status["serves"], early_modern_status["missing"]) == (
        XLMR_NAME,
        [DALEMBERT_NAME, CAMEMBERT_NAME],
    )


def test_a_repeated_download_fails_until_the_preferred_model_is_available(server):
    run_models("download", XLMR_NAME)
    with pytest.raises(MotjusteError, match=f"Model in use: {XLMR_NAME}"):
        run_models("download")
    server.publish_model(CAMEMBERT_NAME, STUB_MODEL_FILES)
    assert run_models("download").stdout == f"{CAMEMBERT_NAME} is installed.\n"
    run_models("remove", CAMEMBERT_NAME)
    assert json.loads(run_models("--json").stdout)["modern"]["serves"] == XLMR_NAME


def test_list_reports_a_selected_directory_and_its_deletion(tmp_path):
    model_directory = write_model_files(tmp_path / "mine").resolve()
    assert (
        run_models("use", model_directory, "--period", "early-modern").stdout
        == f"early-modern: {model_directory}\n"
    )
    shutil.rmtree(model_directory)
    assert f"skipped: {model_directory} is not a folder" in run_models().stdout
    run_models("use", "--default", "--period", "early-modern")
    assert "skipped" not in run_models().stdout


def test_the_cache_is_cleared(tmp_path):
    tag_cache.store_tags(tmp_path / "lettre.txt", "key", ["estoit"])
    cache = RankingCache()
    cache.store_ranking("key", Ranking([RankedLemma("logis", 1.0)], {}))
    run_models("clear-cache")
    assert cache.get_ranking("key") is None
    assert tag_cache.get_tags(tmp_path / "lettre.txt", "key") is None


def test_an_installed_model_causes_no_network_request(server, capsys):
    ensure_model("auto", "modern")
    assert locate_checkpoint(XLMR_NAME) and f"Downloading {XLMR_NAME}" in capsys.readouterr().err
    server.requests.clear()
    for setting in ("auto", "none", XLMR_NAME):
        ensure_model(setting, "early-modern")
    assert (server.requests, capsys.readouterr()) == ([], ("", ""))


def test_an_unreachable_hub_falls_back_to_the_lexicon_after_one_attempt(server, capsys):
    server.stop()
    ensure_model("auto", "modern")
    stdout, stderr = capsys.readouterr()
    assert stdout == "" and "lexicon ranks alone" in stderr and stderr.count("Downloading") == 1


def test_an_unavailable_named_model_raises_an_error(server):
    with pytest.raises(MotjusteError, match="HTTP 403"):
        ensure_model(CAMEMBERT_NAME, "modern")


def test_suggest_downloads_a_model_and_then_ranks_with_it(server, dalembert):
    server.files.clear()
    server.publish_model(XLMR_NAME, {path.name: path.read_bytes() for path in dalembert.iterdir()})
    result = CliRunner().invoke(command, ["suggest", "Il [ferme] la porte.", "--json"])
    assert (
        f"Downloading {XLMR_NAME}" in result.stderr
        and json.loads(result.stdout)["model"] == XLMR_NAME
    )
