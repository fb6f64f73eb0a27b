"""An empty model cache and a mock model hub. Import `hub` to use it as a fixture."""

import json
import os
import random

import pytest
from huggingface_hub import constants

from motjuste.encoders import retry_hf
from support.http_server import run_mock_server

CAMEMBERT_NAME, XLMR_NAME = "almanach/camembert-base", "FacebookAI/xlm-roberta-base"
DALEMBERT_NAME = "pjox/dalembert"


def build_config_json(model_type="camembert", architecture="CamembertForMaskedLM"):
    """Return the bytes of a minimal config.json."""
    return json.dumps({"model_type": model_type, "architectures": [architecture]}).encode()


# Sufficient to locate and download a model, but not to load it.
STUB_MODEL_FILES = {
    "config.json": build_config_json(),
    "tokenizer.json": b"{}",
    "model.safetensors": random.Random(0).randbytes(1_500_000),
}


def write_model_files(directory, files=STUB_MODEL_FILES):
    """Write `files` in `directory`, skipping those that are None, and return `directory`."""
    directory.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        if data is not None:
            (directory / name).write_bytes(data)
    return directory


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    """A `MockHttpServer` that huggingface_hub uses as its endpoint, with an empty cache."""
    with run_mock_server() as server:
        template = server.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 10)
        monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 10)
        monkeypatch.setattr(retry_hf, "RETRY_DELAYS_SECONDS", (0.001,) * 5)
        # Child processes read the hub's settings from the environment.
        for name in [name for name in os.environ if name.startswith("HF_")]:
            monkeypatch.delenv(name)
        yield server
