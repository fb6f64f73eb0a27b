import shutil
import subprocess
import sys

import pytest

from motjuste.encoders.catalogue import (
    get_hub_directory,
    list_missing_models,
    locate_checkpoint,
    remove_model,
    set_custom_model_directory,
    usable,
)
from motjuste.errors import MotjusteError
from support.mock_hub import (
    CAMEMBERT_NAME,
    DALEMBERT_NAME,
    STUB_MODEL_FILES,
    XLMR_NAME,
    build_config_json,
    hub,  # noqa: F401
    write_model_files,
)


def install_model(name, files=STUB_MODEL_FILES, revision="a" * 40):
    write_model_files(get_hub_directory(name) / "snapshots" / revision, files)
    write_model_files(get_hub_directory(name) / "refs", {"main": revision.encode()})


def list_usable_names(period):
    return [checkpoint.name for checkpoint in usable(period)]


@pytest.mark.parametrize(
    ("installed", "period", "expected_usable", "expected_missing"),
    [
        ([], "modern", [], [CAMEMBERT_NAME, XLMR_NAME]),
        ([XLMR_NAME], "modern", [XLMR_NAME], [CAMEMBERT_NAME]),
        ([XLMR_NAME, CAMEMBERT_NAME], "modern", [CAMEMBERT_NAME, XLMR_NAME], []),
        ([DALEMBERT_NAME], "modern", [], [CAMEMBERT_NAME, XLMR_NAME]),
        ([XLMR_NAME], "early-modern", [XLMR_NAME], [DALEMBERT_NAME, CAMEMBERT_NAME]),
        ([XLMR_NAME, DALEMBERT_NAME], "early-modern", [DALEMBERT_NAME, XLMR_NAME], []),
    ],
)
def test_installed_models_are_listed_by_preference(
    installed, period, expected_usable, expected_missing
):
    for name in installed:
        install_model(name)
    assert (list_usable_names(period), list_missing_models(period)) == (
        expected_usable,
        expected_missing,
    )


@pytest.mark.parametrize("missing_file", STUB_MODEL_FILES)
def test_an_incomplete_download_is_not_installed(missing_file):
    install_model(XLMR_NAME, STUB_MODEL_FILES | {missing_file: None})
    assert locate_checkpoint(XLMR_NAME) is None


def test_the_main_revision_is_used_unless_it_is_incomplete():
    install_model(XLMR_NAME, revision="a" * 40)
    install_model(XLMR_NAME, revision="b" * 40)
    assert locate_checkpoint(XLMR_NAME).revision == "b" * 40
    install_model(XLMR_NAME, {"config.json": build_config_json()}, revision="c" * 40)
    assert locate_checkpoint(XLMR_NAME).revision == "a" * 40


@pytest.mark.parametrize(
    "file_overrides",
    [
        {"model.safetensors": None, "pytorch_model.bin": b"1"},
        {"tokenizer.json": None, "sentencepiece.bpe.model": b"1"},
        {"tokenizer.json": None, "vocab.json": b"1", "merges.txt": b"1"},
        {"config.json": b'{"model_type": "roberta"}'},
    ],
)
def test_older_layouts_are_accepted(tmp_path, file_overrides):
    directory = write_model_files(tmp_path / "modèle {1}", STUB_MODEL_FILES | file_overrides)
    assert locate_checkpoint(str(directory)).directory == directory.resolve()


@pytest.mark.parametrize(
    ("file_overrides", "cause"),
    [
        ({"config.json": None}, "no config.json"),
        ({"config.json": b"{"}, "cannot be read"),
        ({"config.json": b"[]"}, "cannot be read"),
        ({"config.json": build_config_json("bert", "BertForMaskedLM")}, "RoBERTa family"),
        (
            {"config.json": build_config_json(architecture="CamembertForTokenClassification")},
            "TokenClassification",
        ),
        ({"model.safetensors": None}, "no weights"),
        ({"model.safetensors": b""}, "no weights"),
        ({"tokenizer.json": None, "vocab.json": b"{}"}, "no tokenizer"),
    ],
)
def test_an_invalid_directory_is_rejected_with_its_cause(tmp_path, file_overrides, cause):
    directory = write_model_files(tmp_path / "wrong", STUB_MODEL_FILES | file_overrides)
    with pytest.raises(MotjusteError, match=f"wrong.*{cause}"):
        set_custom_model_directory("modern", directory)
    assert usable("modern") == []


@pytest.mark.parametrize("path", ["./absent", "/no/such/folder", "x" * 300, __file__])
def test_an_invalid_path_is_not_parsed_as_a_hub_name(path):
    with pytest.raises(MotjusteError, match="not a folder"):
        locate_checkpoint(path)


def test_a_directory_revision_changes_with_its_model_files(tmp_path):
    directory = write_model_files(tmp_path / "model")
    initial_revision = locate_checkpoint(directory).revision
    (directory / "notes.txt").write_text("rien")
    assert locate_checkpoint(directory).revision == initial_revision
    (directory / "model.safetensors").write_bytes(b"fine-tuned")
    assert locate_checkpoint(directory).revision != initial_revision


def test_a_custom_directory_has_priority_until_it_is_cleared(tmp_path):
    install_model(XLMR_NAME)
    install_model(DALEMBERT_NAME)
    directory = str(write_model_files(tmp_path / "mine").resolve())
    set_custom_model_directory("modern", directory)
    assert (list_usable_names("modern"), list_missing_models("modern")) == (
        [directory, XLMR_NAME],
        [],
    )
    assert list_usable_names("early-modern") == [DALEMBERT_NAME, directory, XLMR_NAME]
    set_custom_model_directory("modern", None)
    assert list_usable_names("modern") == [XLMR_NAME]


def test_a_deleted_custom_directory_is_skipped(tmp_path):
    install_model(XLMR_NAME)
    set_custom_model_directory("modern", write_model_files(tmp_path / "usb"))
    shutil.rmtree(tmp_path / "usb")
    assert (list_usable_names("modern"), list_missing_models("modern")) == (
        [XLMR_NAME],
        [CAMEMBERT_NAME],
    )


def test_removing_a_model_leaves_the_others_even_with_the_same_revision():
    for name in (CAMEMBERT_NAME, XLMR_NAME, DALEMBERT_NAME):
        install_model(name)
    remove_model(XLMR_NAME)
    assert list_usable_names("early-modern") == [DALEMBERT_NAME, CAMEMBERT_NAME]
    with pytest.raises(MotjusteError, match="not installed"):
        remove_model(XLMR_NAME)


def test_a_user_directory_is_never_removed(tmp_path):
    directory = write_model_files(tmp_path / "mine")
    with pytest.raises(MotjusteError, match="not the name of a hub model"):
        remove_model(str(directory))
    assert locate_checkpoint(directory)


def test_listing_models_imports_no_heavy_library():
    code = (
        "import sys; from motjuste.encoders.catalogue import usable; usable('modern');"
        "print({'torch', 'transformers', 'httpx2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
