import json
import os
import random
import shutil
import socket
import subprocess
import sys
from itertools import product
from types import SimpleNamespace

import pytest
import torch
from click.testing import CliRunner
from safetensors.torch import load_file
from transformers import AutoModelForMaskedLM, AutoTokenizer

from motjuste import Engine, MotjusteError
from motjuste.cli import command
from motjuste.encoders.catalogue import locate_checkpoint
from motjuste.encoders.encoder import Encoder
from motjuste.encoders.pretrained_hf import load_pretrained
from motjuste.encoders.quantisation import Precision
from motjuste.encoders.tokeniser_hf import SubwordTokeniser
from motjuste.tagging import encoder_tagger
from motjuste.tagging.encoder_tagger import NO_LABEL, EncoderTagger
from motjuste.training.energy import EnergyFootprint, PowerProfile
from motjuste.training.masking import MaskedSequenceDataset
from motjuste.training.mlm import MaskedLanguageModelLoss

SENTENCES = list(
    product(
        ["le", "un", "ce", "mon"],
        ["roy", "cardinal", "peuple", "marin", "poëte", "ſoldat"],
        ["eſtoit", "parloit", "dort", "viendra", "chante"],
        ["icy", "bien", "touſiours", "encore"],
        ["."],
    )
)
TAGS = ["DETdef", "NOMcom", "VERcjg", "ADVgen", "PONfrt"]
FAST_TRAINING_OPTIONS = ["--device", "cpu", "--learning-rate", 3e-3, "--batch-size", 8]
SMALL_MODEL_OPTIONS = [
    "--new",
    "--layers",
    2,
    "--width",
    32,
    "--heads",
    2,
    "--vocabulary",
    400,
    "--length",
    32,
]
MOTJUSTE_COMMAND = [sys.executable, "-c", "from motjuste.cli import main; main()"]


@pytest.fixture
def text_path(tmp_path):
    lines = [" ".join(sentence) for sentence in SENTENCES]
    (tmp_path / "text.txt").write_text("\n".join(lines), "utf-8")
    return tmp_path / "text.txt"


@pytest.fixture
def table_path(tmp_path):
    sampled_sentences = random.Random(0).sample(SENTENCES, 80)
    rows = (
        f"{form}\t_\t{tag}\t\n"
        for sentence in sampled_sentences
        for form, tag in zip(sentence, TAGS, strict=True)
    )
    (tmp_path / "table.tsv").write_text("".join(rows), "utf-8")
    return tmp_path / "table.tsv"


@pytest.fixture
def output_directory(tmp_path):
    return tmp_path / "out"


@pytest.fixture(autouse=True)
def single_thread(monkeypatch):
    """Limit torch to one thread: on toy models, more threads only add overhead."""
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    thread_count = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(thread_count)


def run_train_command(*arguments):
    command_line = ["train", *map(str, [*arguments, *FAST_TRAINING_OPTIONS])]
    return CliRunner().invoke(command, command_line, catch_exceptions=False)


def read_record(directory):
    return json.loads((directory / "training.json").read_bytes())


def test_a_new_model_learns_and_loads_as_any_other(text_path, output_directory):
    result = run_train_command(
        "mlm",
        text_path,
        "-o",
        output_directory,
        *SMALL_MODEL_OPTIONS,
        "--steps",
        30,
        "--watts",
        100,
    )
    before, after = read_record(output_directory)["held_out_loss"].values()
    assert after < before - 1
    assert f"{before:.3f} before, {after:.3f} after" in result.stdout
    assert "at 100 W and PUE 1.58" in result.stdout
    tokeniser = Encoder(locate_checkpoint(output_directory), Precision("cpu")).tokeniser
    ids = AutoTokenizer.from_pretrained(output_directory)(" le soldat dort").input_ids
    assert ids == [tokeniser.start_id, *tokeniser(" le ſoldat dort"), tokeniser.end_id]
    assert not (output_directory / "training-checkpoints").exists()
    assert "is undertrained" in result.stderr
    with pytest.raises(MotjusteError, match="is undertrained"):
        Engine(model=str(output_directory)).warm_up()


def test_continued_training_changes_only_unfrozen_layers(
    toy_checkpoint, text_path, output_directory
):
    run_train_command(
        "mlm",
        text_path,
        "-o",
        output_directory,
        "--model",
        toy_checkpoint,
        "--steps",
        3,
        "--freeze",
        5,
        "--length",
        32,
    )
    old, new = (
        load_pretrained(AutoModelForMaskedLM, directory)[0].state_dict()
        for directory in (toy_checkpoint, output_directory)
    )
    changed = {name for name in old if not old[name].equal(new[name])}
    assert "roberta.encoder.layer.5.output.dense.weight" in changed
    assert all(".5." in name or name.startswith("lm_head") for name in changed)
    assert Encoder(locate_checkpoint(output_directory), Precision("cpu")).tokeniser(
        " mer"
    ) == SubwordTokeniser(toy_checkpoint, 9999)(" mer")


def test_masking_follows_the_published_proportions_and_matches_roberta_loss(dalembert, tmp_path):
    model, tokeniser = load_pretrained(AutoModelForMaskedLM, dalembert)
    (file := tmp_path / "ids").write_bytes(torch.full([51_000], 9).int().numpy().tobytes())
    sequences = MaskedSequenceDataset(
        file, tokeniser, model.config.vocab_size, 512, has_fixed_masks=True
    )
    ids, labels = torch.utils.data.default_collate(
        [sequences[index] for index in range(100)]
    ).values()
    selected = ids[labels != NO_LABEL]
    assert len(selected) / 51_000 == pytest.approx(0.15, abs=0.005)
    assert (selected == tokeniser.mask_id).float().mean() == pytest.approx(0.8, abs=0.015)
    assert (selected == 9).float().mean() == pytest.approx(0.1, abs=0.015)
    assert set(ids[labels == NO_LABEL].tolist()) == {tokeniser.start_id, 9, tokeniser.end_id}
    reference = model(ids[:1], labels=labels[:1]).loss
    assert torch.allclose(MaskedLanguageModelLoss(model)(ids[:1], labels[:1])["loss"], reference)


def test_a_tagger_learns_and_tags_sentences_of_any_length(
    text_path, table_path, output_directory, monkeypatch
):
    run_train_command(
        "mlm",
        text_path,
        "-o",
        base := output_directory.with_name("base"),
        *SMALL_MODEL_OPTIONS,
        "--steps",
        1,
    )
    result = run_train_command(
        "tagger",
        table_path,
        "-o",
        output_directory,
        "--model",
        base,
        "--epochs",
        4,
        "--test",
        table_path,
    )
    assert "Accuracy: 100.00% of 400 tokens" in result.stdout
    tagger = EncoderTagger(output_directory, "cpu")
    sentences = [list(SENTENCES[0]), [], ["<mask>", "", "é" * 999], list(SENTENCES[1]) * 150]
    predictions = tagger.tag_sentences(sentences)
    assert list(map(len, predictions)) == list(map(len, sentences))
    assert [tag for tag, _ in predictions[0]] == TAGS
    single_prediction = tagger.tag_sentences(sentences[:1])[0]
    assert [confidence for _, confidence in predictions[0]] == pytest.approx(
        [confidence for _, confidence in single_prediction], abs=1e-4
    )
    # A device that this torch cannot use stands for a failing GPU.
    if not torch.backends.mps.is_available():
        with monkeypatch.context() as patch:
            precision = SimpleNamespace(device="mps")
            patch.setattr(encoder_tagger, "choose_precision", lambda *_, **__: precision)
            # The weights seem to load, so the failure comes with the first batch.
            patch.setattr(torch.nn.Module, "to", lambda network, device: network)
            assert EncoderTagger(output_directory).tag_sentences(sentences[:1]) == [
                single_prediction
            ]
    (output_directory / "tagger.safetensors").write_bytes(b"cut short")
    with pytest.raises(MotjusteError, match="cannot be loaded"):
        EncoderTagger(output_directory)
    with pytest.raises(MotjusteError, match="holds no tagger"):
        EncoderTagger(base)


def test_untagged_tokens_are_neither_learned_nor_scored(text_path, table_path, output_directory):
    run_train_command(
        "mlm",
        text_path,
        "-o",
        base := output_directory.with_name("base"),
        *SMALL_MODEL_OPTIONS,
        "--steps",
        1,
    )
    rows = table_path.read_text("utf-8").replace("ADVgen", "_") + "\nici\t_\t_\t\n" * 40
    table_path.write_text(rows, "utf-8")
    result = run_train_command(
        "tagger",
        table_path,
        "-o",
        output_directory,
        "--model",
        base,
        "--epochs",
        4,
        "--test",
        table_path,
    )
    assert "Accuracy: 100.00% of 320 tokens" in result.stdout
    [tagged] = EncoderTagger(output_directory, "cpu").tag_sentences([list(SENTENCES[0])])
    assert {tag for tag, _ in tagged} == set(TAGS) - {"ADVgen"}


def test_a_run_resumed_after_its_time_limit_matches_an_uninterrupted_run(
    dalembert, table_path, tmp_path
):
    arguments = ["tagger", table_path, "--model", dalembert, "--steps", 4, "-o"]
    uninterrupted_directory, output_directory = tmp_path / "whole", tmp_path / "out"
    run_train_command(*arguments, uninterrupted_directory)
    assert (
        "Time limit reached"
        in run_train_command(*arguments, output_directory, "--minutes", 1e-9).stderr
    )
    with pytest.raises(MotjusteError, match="differs in: seed"):
        run_train_command(*arguments, output_directory, "--seed", 1)
    (output_directory / "model.safetensors").unlink()
    (output_directory / "model.safetensors").mkdir()
    with pytest.raises(MotjusteError, match="run the same command again"):
        run_train_command(*arguments, output_directory)
    (output_directory / "model.safetensors").rmdir()
    assert "Step 1: resumed" in run_train_command(*arguments, output_directory).stderr
    expected, resumed = (
        load_file(directory / "model.safetensors")
        for directory in (uninterrupted_directory, output_directory)
    )
    assert all(expected[name].equal(resumed[name]) for name in expected)
    with pytest.raises(MotjusteError, match="finished model"):
        run_train_command(*arguments, output_directory)
    assert ": resumed" not in run_train_command(*arguments, output_directory, "--force").stderr


def test_a_killed_run_resumes_from_its_last_complete_checkpoint(text_path, output_directory):
    arguments = [
        "mlm",
        text_path,
        "-o",
        output_directory,
        *SMALL_MODEL_OPTIONS,
        "--steps",
        60,
        "--save-every",
        10,
    ]
    command_line = [*MOTJUSTE_COMMAND, "train", *map(str, [*arguments, *FAST_TRAINING_OPTIONS])]
    with subprocess.Popen(command_line, stderr=subprocess.PIPE) as process:
        next(line for line in process.stderr if b"checkpoint saved" in line)
        process.kill()
    killed_record = read_record(output_directory)
    (output_directory / "training-checkpoints/checkpoint-59").mkdir()
    log = run_train_command(*arguments).stderr
    assert "0: resumed" in log
    assert "Step 0:" not in log
    assert read_record(output_directory)["step"] == 60
    assert (
        read_record(output_directory)["held_out_loss"]["0"] == killed_record["held_out_loss"]["0"]
    )
    assert read_record(output_directory)["footprint"]["kwh"] > killed_record["footprint"]["kwh"] > 0


@pytest.mark.skipif(sys.platform != "linux", reason="names Linux's loopback interface")
def test_two_processes_share_each_batch_and_one_reports(text_path, output_directory):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", 2]
    torchrun += ["--master-addr", "127.0.0.1", "--master-port", port, "--no-python"]
    command_line = [
        *torchrun,
        *MOTJUSTE_COMMAND,
        "train",
        "mlm",
        text_path,
        "-o",
        output_directory,
        *SMALL_MODEL_OPTIONS,
        *FAST_TRAINING_OPTIONS,
        "--epochs",
        1,
    ]
    environment = os.environ | {"GLOO_SOCKET_IFNAME": "lo"}
    result = subprocess.run(
        list(map(str, command_line)), env=environment, capture_output=True, text=True
    )
    assert result.stdout.count("at 30 W (a guess)") == 1, result.stderr
    assert result.returncode == 0
    distributed_record = read_record(output_directory)
    run_train_command(
        "mlm", text_path, "-o", output_directory, *SMALL_MODEL_OPTIONS, "--epochs", 1, "--force"
    )
    assert distributed_record["steps"] == read_record(output_directory)["steps"]
    losses = read_record(output_directory)["held_out_loss"]
    assert distributed_record["held_out_loss"] == pytest.approx(losses, abs=0.3)


def test_the_formula_gives_the_papers_footprint():
    footprint = EnergyFootprint().add_usage(20, 48_640, PowerProfile())
    assert (round(footprint.kwh, 2), round(footprint.kilograms, 2)) == (1537.02, 46.11)


def test_existing_files_and_the_base_model_are_not_overwritten(dalembert, table_path, tmp_path):
    model = shutil.copytree(dalembert, tmp_path / "model")
    with pytest.raises(MotjusteError, match="is not empty"):
        run_train_command("tagger", table_path, "--model", model, "-o", tmp_path)
    with pytest.raises(MotjusteError, match="the model to start from"):
        run_train_command("tagger", table_path, "--model", model, "-o", model, "--force")


@pytest.mark.parametrize(("content", "message"), [("", "is empty"), ("Un mot.", "too small")])
def test_an_empty_or_tiny_corpus_is_rejected(text_path, output_directory, content, message):
    text_path.write_text(content)
    with pytest.raises(MotjusteError, match=f"text.txt: the corpus.* {message}"):
        run_train_command("mlm", text_path, "-o", output_directory, *SMALL_MODEL_OPTIONS)


def test_tags_outside_cattex_need_an_option(camembert, table_path, output_directory):
    table_path.write_text("le\tle\tDETdef\t\nroi\troi\tNOUN\t\n")
    arguments = ["tagger", table_path, "--model", camembert, "-o", output_directory, "--steps", 1]
    with pytest.raises(MotjusteError, match="line 2: “NOUN”"):
        run_train_command(*arguments)
    run_train_command(*arguments, "--any-tags")
    assert EncoderTagger(output_directory).tags == ["DETdef", "NOUN"]


@pytest.mark.parametrize("recipe", ["mlm", "tagger"])
def test_a_missing_dependency_is_named_with_its_group(
    recipe, text_path, output_directory, monkeypatch
):
    monkeypatch.setitem(sys.modules, "accelerate", None)
    with pytest.raises(MotjusteError, match="pip install accelerate"):
        run_train_command(recipe, text_path, "-o", output_directory)
