"""GPU behaviour, on toy checkpoints. Each test is skipped if there is no GPU."""

import gc
import json

import pytest
import torch
from click.testing import CliRunner

from motjuste import Engine
from motjuste.cli import command
from motjuste.engine.settings import METHODS
from motjuste.evaluation.encoder_analysis import compute_layer_similarities
from motjuste.substitution.request import Request
from motjuste.tagging.encoder_tagger import EncoderTagger

SENTENCES = ["Il dormit à l’[auberge].", "Il [ferme] la porte.", "Il eſtoit [triſte] & ſeul."]
TAG_BY_WORD = {"le": "DETdef", "roy": "NOMcom", "dort": "VERcjg", "icy": "ADVgen", ".": "PONfrt"}


def get_scores_by_lemma(suggestions):
    return {substitute.lemma: substitute.score for substitute in suggestions.substitutes}


def run_cli(*arguments, **options):
    argument_strings = list(map(str, arguments))
    return CliRunner().invoke(command, argument_strings, catch_exceptions=False, **options).stdout


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 1e-3), ("auto", 0.03)])
def test_each_method_gives_the_same_scores_on_gpu_and_cpu(
    device, toy_checkpoint, method, precision, tolerance
):
    candidates = None if method == "hybrid" else ["taverne", "clore", "morne"]
    requests = [
        Request.from_marked_sentence(sentence, top=500, candidates=candidates)
        for sentence in SENTENCES
    ]
    settings = {"model": str(toy_checkpoint), "method": method, "cache": False}
    expected = Engine(device="cpu", precision="float32", **settings).suggest_many(requests)
    actual = Engine(device=device, precision=precision, **settings).suggest_many(requests)
    for gpu_result, cpu_result in zip(actual, expected, strict=True):
        assert gpu_result.device == device and gpu_result.substitutes
        assert get_scores_by_lemma(gpu_result) == pytest.approx(
            get_scores_by_lemma(cpu_result), abs=tolerance
        )


def test_layer_similarities_are_the_same_on_gpu_and_cpu(device, dalembert):
    arguments = Request("Il ferme la porte.", 3, 8), ["clore"]
    actual, expected = (
        compute_layer_similarities(
            Engine(model=str(dalembert), device=device_name, precision="float32"), *arguments
        )
        for device_name in (device, "cpu")
    )
    assert actual["clore"] == pytest.approx(expected["clore"], abs=1e-3)


def test_a_packed_batch_preserves_order_around_an_invalid_line(device, dalembert):
    words = ["ferme", "porte", "lourde"] * 15
    text = "Il ferme la porte lourde."
    spans = [(text.index(word), text.index(word) + len(word)) for word in words]
    lines = [json.dumps({"text": text, "start": start, "end": end}) for start, end in spans]
    lines.insert(7, "{")
    output = run_cli("suggest", "--batch", "-", "--model", dalembert, input="\n".join(lines))
    replies = list(map(json.loads, output.splitlines()))
    assert "error" in replies.pop(7)
    assert [(reply["word"], reply["device"]) for reply in replies] == [(w, device) for w in words]


@pytest.mark.skipif(not torch.cuda.is_available(), reason="no cuda device")
@pytest.mark.parametrize("is_loaded", [False, True])
def test_the_engine_falls_back_to_cpu_when_gpu_memory_is_exhausted(dalembert, is_loaded):
    engine = Engine(model=str(dalembert), cache=False)
    if is_loaded:
        assert engine.warm_up().device == "cuda"
    gc.collect()
    torch.cuda.empty_cache()
    torch.cuda.set_per_process_memory_fraction(0.0)
    try:
        actual = engine.suggest_many([Request.from_marked_sentence(SENTENCES[0])] * 200)[0]
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert actual.substitutes and actual.device == "cpu"
    assert "ran out of memory" in str(actual.notice)


def test_a_language_model_and_a_tagger_train_on_the_gpu(device, tmp_path):
    text_path, table_path, model_directory, tagger_directory = (
        tmp_path / name for name in ("a.txt", "a.tsv", "base", "tagger")
    )
    text_path.write_text("".join(f"le roy {n} dort icy .\n" for n in range(600)), "utf-8")
    table_path.write_text(
        ("".join(f"{w}\t_\t{tag}\t\n" for w, tag in TAG_BY_WORD.items()) + "\n") * 80
    )
    training_options = "--device", device, "--learning-rate", 3e-3, "--batch-size", 8
    architecture_options = (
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
    )
    run_cli(
        "train",
        "mlm",
        text_path,
        "-o",
        model_directory,
        "--new",
        *architecture_options,
        "--steps",
        40,
        *training_options,
    )
    initial_loss, final_loss = json.loads((model_directory / "training.json").read_bytes())[
        "held_out_loss"
    ].values()
    assert final_loss < initial_loss - 1
    run_cli(
        "train",
        "tagger",
        table_path,
        "-o",
        tagger_directory,
        "--model",
        model_directory,
        "--epochs",
        4,
        *training_options,
    )
    for device_name in device, "cpu":
        [tags] = EncoderTagger(tagger_directory, device_name).tag_sentences([list(TAG_BY_WORD)])
        assert [tag for tag, _ in tags] == list(TAG_BY_WORD.values())
