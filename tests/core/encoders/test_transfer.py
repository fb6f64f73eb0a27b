import json
import shutil

import pytest
from click.testing import CliRunner

from motjuste.cli import command
from motjuste.encoders import catalogue
from motjuste.encoders.download_hf import download
from motjuste.encoders.transfer import MANIFEST_FILE, export_model, import_model
from motjuste.errors import MotjusteError
from support.mock_hub import (
    CAMEMBERT_NAME,
    DALEMBERT_NAME,
    STUB_MODEL_FILES,
    XLMR_NAME,
    hub,  # noqa: F401
    write_model_files,
)


def run_models_command(*arguments):
    arguments = ["models", *map(str, arguments)]
    return CliRunner().invoke(command, arguments, catch_exceptions=False).stdout


@pytest.fixture
def model_installer(request):
    def install_model(name):
        request.getfixturevalue("hub").publish_model(name, STUB_MODEL_FILES)
        download(name)

    return install_model


@pytest.fixture
def exported_directory(model_installer, tmp_path):
    model_installer(XLMR_NAME)
    directory = export_model(XLMR_NAME, tmp_path / "clé USB")
    catalogue.remove_model(XLMR_NAME)
    return directory


def test_export_and_import_restore_the_preferred_model_of_each_period(model_installer, tmp_path):
    for name in (XLMR_NAME, CAMEMBERT_NAME, DALEMBERT_NAME):
        model_installer(name)
    usb_directory = tmp_path / "stick"
    run_models_command("export", usb_directory)
    catalogue.remove_model(XLMR_NAME)
    before = run_models_command("--json")
    shutil.rmtree(tmp_path / "hub")
    assert (
        run_models_command("import", usb_directory)
        == f"{CAMEMBERT_NAME} is installed.\n{DALEMBERT_NAME} is installed.\n"
    )
    shutil.rmtree(usb_directory)
    assert run_models_command("--json") == before
    directory = catalogue.locate_checkpoint(DALEMBERT_NAME).directory
    assert {path.name: path.read_bytes() for path in directory.iterdir()} == STUB_MODEL_FILES


def test_an_export_is_a_model_directory_and_can_be_imported_twice_and_removed(exported_directory):
    assert catalogue.locate_checkpoint(exported_directory).directory == exported_directory
    assert (
        run_models_command("import", exported_directory)
        == run_models_command("import", exported_directory)
        == f"{XLMR_NAME} is installed.\n"
    )
    catalogue.remove_model(XLMR_NAME)
    assert catalogue.locate_checkpoint(XLMR_NAME) is None


def test_truncated_weights_install_nothing(exported_directory):
    (exported_directory / "model.safetensors").write_bytes(
        STUB_MODEL_FILES["model.safetensors"][:-1]
    )
    with pytest.raises(MotjusteError, match=r"model\.safetensors is damaged"):
        import_model(exported_directory)
    assert catalogue.locate_checkpoint(XLMR_NAME) is None
    assert not list(catalogue.get_hub_directory(XLMR_NAME).rglob("*.incomplete"))


def test_a_missing_file_is_named(exported_directory):
    (exported_directory / "tokenizer.json").unlink()
    with pytest.raises(MotjusteError, match=r"tokenizer\.json"):
        import_model(exported_directory)


@pytest.mark.parametrize(
    "manifest_overrides", [{"revision": "../x"}, {"revision": 1}, {"sha256": []}, {"name": "../x"}]
)
def test_an_invalid_manifest_writes_nothing(exported_directory, manifest_overrides, tmp_path):
    (exported_directory / MANIFEST_FILE).write_text(
        json.dumps(
            json.loads((exported_directory / MANIFEST_FILE).read_text()) | manifest_overrides
        )
    )
    before = set(tmp_path.rglob("*"))
    with pytest.raises(MotjusteError, match=r"is damaged|not the name"):
        import_model(exported_directory)
    assert set(tmp_path.rglob("*")) == before


def test_errors_name_the_remedy_when_there_is_no_model_to_transfer(tmp_path):
    with pytest.raises(MotjusteError, match="models download"):
        run_models_command("export", tmp_path)
    with pytest.raises(MotjusteError, match="is not installed"):
        run_models_command("export", tmp_path, XLMR_NAME)
    with pytest.raises(MotjusteError, match="models use"):
        run_models_command("import", write_model_files(tmp_path / "mine"))
