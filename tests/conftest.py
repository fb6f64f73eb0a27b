import os
from pathlib import Path

import pytest
from hypothesis import settings

from support import toy_models

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home_directory(tmp_path_factory, monkeypatch):
    """A temporary MOTJUSTE_HOME, which isolates each test from the user's data."""
    directory = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("MOTJUSTE_HOME", str(directory))
    return directory


@pytest.fixture(scope="session")
def corpora_directory():
    """The directory in MOTJUSTE_CORPORA. The test is skipped if that is not set."""
    if "MOTJUSTE_CORPORA" not in os.environ:
        pytest.skip("MOTJUSTE_CORPORA is not set")
    return Path(os.environ["MOTJUSTE_CORPORA"])


@pytest.fixture(params=["cuda", "mps"])
def device(request):
    """Each GPU device name. The test is skipped for an unavailable device."""
    import torch

    if not getattr(torch, request.param).is_available():
        pytest.skip(f"no {request.param} device")
    return request.param


@pytest.fixture(scope="session")
def camembert(tmp_path_factory):
    """The directory of a tiny random checkpoint in CamemBERT's layout."""
    return toy_models.write_camembert_checkpoint(tmp_path_factory.mktemp("toys") / "camembert")


@pytest.fixture(scope="session")
def dalembert(tmp_path_factory):
    """The directory of a tiny random checkpoint in D'AlemBERT's layout."""
    return toy_models.write_dalembert_checkpoint(tmp_path_factory.mktemp("toys") / "dalembert")


@pytest.fixture(scope="session", params=["camembert", "dalembert"])
def toy_checkpoint(request):
    """The directory of each tiny random checkpoint."""
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def xlmr_name():
    """The name of the real XLM-R model, which is downloaded if it is not cached."""
    from motjuste.encoders import catalogue, download_hf

    name = "FacebookAI/xlm-roberta-base"
    if catalogue.locate_checkpoint(name) is None:
        download_hf.download(name, lambda done, total: None)
    return name
