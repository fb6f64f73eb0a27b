import inspect
import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModelForMaskedLM, AutoTokenizer

from motjuste import MotjusteError
from motjuste.encoders import probe
from motjuste.encoders.catalogue import locate_checkpoint
from motjuste.encoders.context import WordContext
from motjuste.encoders.encoder import Encoder
from motjuste.encoders.quantisation import Precision, choose_precision

CONTEXT = WordContext("Elle rentra dans sa ", "maison", " à la nuit tombée, sans bruit.")
WORDS = ["demeure", "habitation", "pièce", "anticonstitutionnellement", "coup d'œil"]


@pytest.fixture(scope="module")
def encoder(toy_checkpoint):
    return Encoder(locate_checkpoint(toy_checkpoint), Precision("cpu"))


@pytest.fixture(scope="module")
def reference_model(toy_checkpoint):
    return AutoModelForMaskedLM.from_pretrained(toy_checkpoint, attn_implementation="eager").eval()


def build_probe(encoder, words=WORDS, context=CONTEXT):
    return probe.Probe(context, [encoder.encode_word(word) for word in words])


def run_probe(encoder, words=WORDS):
    [result] = probe.run_probes(encoder, [build_probe(encoder, words)])
    return torch.from_numpy(result.log_probabilities)


def test_a_split_context_has_the_subwords_of_the_whole_sentence(encoder, toy_checkpoint):
    expected_ids = AutoTokenizer.from_pretrained(toy_checkpoint)(" " + "".join(CONTEXT)).input_ids
    left, word, right = encoder.encode_context(CONTEXT, 100)
    assert left + word + right == expected_ids


def test_states_attention_and_logits_are_those_of_transformers(encoder, reference_model):
    left, word, right = encoder.encode_context(CONTEXT, 100)
    ids = torch.tensor([left + word + right])
    expected = reference_model(ids, output_hidden_states=True, output_attentions=True)
    sentence = encoder.build_sequences(ids, keeps_attention=True)
    encoder.network.run_forward([sentence])
    tolerances = {"atol": 1e-4, "rtol": 1e-4}
    torch.testing.assert_close(sentence.hidden_states, list(expected.hidden_states), **tolerances)
    torch.testing.assert_close(sentence.attention_weights, list(expected.attentions), **tolerances)
    torch.testing.assert_close(
        encoder.network.compute_logits(sentence.hidden_states[-1]), expected.logits, **tolerances
    )


def test_single_subwords_score_as_in_the_masked_sentence(encoder, reference_model):
    words = [word for word in ("le", "la", "de", "et", "un") if len(encoder.encode_word(word)) == 1]
    ids = [encoder.encode_word(word)[0] for word in words]
    left, _, right = encoder.encode_context(CONTEXT, probe.CONTEXT_SUBWORD_COUNT)
    logits = reference_model(torch.tensor([[*left, encoder.tokeniser.mask_id, *right]])).logits
    expected = logits[0, len(left), ids].log_softmax(0)
    assert len(words) > 2
    torch.testing.assert_close(run_probe(encoder, words), expected, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize("run_length", [2, 3])
def test_a_run_of_masks_attends_to_the_context_but_not_the_single_mask(
    encoder, reference_model, run_length
):
    words = [list(range(20, 20 + run_length)), list(range(30, 30 + run_length))]
    left, _, right = encoder.encode_context(CONTEXT, probe.CONTEXT_SUBWORD_COUNT)
    sentence = [*left, encoder.tokeniser.mask_id, *right]
    positions = [*range(len(sentence)), *range(len(left), len(left) + run_length)]
    mask = torch.zeros(len(positions), len(positions))
    mask[: len(sentence), len(sentence) :] = mask[len(sentence) :, len(left)] = -1e9
    logits = reference_model(
        torch.tensor([sentence + [encoder.tokeniser.mask_id] * run_length]),
        position_ids=torch.tensor([positions]) + 2,
        attention_mask=mask[None, None],
    ).logits[0, len(sentence) :]
    log_probabilities = logits[:, words[0] + words[1]].log_softmax(1)
    expected = torch.stack([part.diagonal().mean() for part in log_probabilities.chunk(2, 1)])
    [(actual, _)] = probe.run_probes(encoder, [probe.Probe(CONTEXT, words)])
    torch.testing.assert_close(torch.from_numpy(actual), expected, atol=1e-3, rtol=1e-3)


def test_reference_logits_match_transformers_and_leave_the_words_scores(encoder, reference_model):
    left, _, right = encoder.encode_context(CONTEXT, probe.CONTEXT_SUBWORD_COUNT)
    sentence = torch.tensor([[*left, encoder.tokeniser.mask_id, *right]])
    reference_ids = np.array([40, 12, 25])
    expected = reference_model(sentence).logits[0, len(left), reference_ids].detach()
    [result] = probe.run_probes(
        encoder, [build_probe(encoder)._replace(reference_ids=reference_ids)]
    )
    torch.testing.assert_close(
        torch.from_numpy(result.reference_logits), expected, atol=1e-3, rtol=1e-3
    )
    torch.testing.assert_close(torch.from_numpy(result.log_probabilities), run_probe(encoder))


def test_batched_probes_score_as_they_do_alone(encoder, monkeypatch):
    monkeypatch.setattr(probe, "get_batch_size", lambda device: 2)
    probes = [
        build_probe(encoder)._replace(reference_ids=np.array([40, 12])),
        build_probe(encoder, WORDS[:2], WordContext("Il ", "dort", ".")),
    ]
    individual_scores = [next(probe.run_probes(encoder, [single_probe])) for single_probe in probes]
    batched_scores = list(probe.run_probes(encoder, probes))
    torch.testing.assert_close(batched_scores, individual_scores, atol=1e-4, rtol=1e-4)


def test_a_long_list_of_probes_is_split_into_batches(encoder, monkeypatch):
    row_counts, run = [], encoder.network.run_forward

    def record_run(batch):
        row_counts.append(len(batch[0].embeddings))
        run(batch)

    monkeypatch.setattr(encoder.network, "run_forward", record_run)
    monkeypatch.setattr(probe, "get_batch_size", lambda device: 2)
    assert len(list(probe.run_probes(encoder, [build_probe(encoder)] * 5))) == 5
    assert row_counts == [2, 2, 1]


@pytest.mark.parametrize("is_tied", [True, False])
def test_the_decoder_tensors_of_a_converted_checkpoint_are_used(dalembert, tmp_path, is_tied):
    directory = shutil.copytree(dalembert, tmp_path / "converted")
    config = json.loads((directory / "config.json").read_bytes())
    (directory / "config.json").write_text(json.dumps(config | {"tie_word_embeddings": is_tied}))
    tensors = load_file(directory / "model.safetensors")
    embeddings = tensors["roberta.embeddings.word_embeddings.weight"]
    bias = torch.arange(len(embeddings), dtype=torch.float32)
    tensors |= {"lm_head.bias": torch.zeros_like(bias), "lm_head.decoder.bias": bias}
    if not is_tied:
        tensors["lm_head.decoder.weight"] = torch.zeros_like(embeddings)
    save_file(tensors, directory / "model.safetensors")
    network = Encoder(locate_checkpoint(directory), Precision("cpu")).network
    logits = network.compute_logits(torch.ones(embeddings.shape[1]))
    assert torch.allclose(logits, bias, atol=50)
    assert torch.equal(logits, bias) != is_tied


@pytest.mark.parametrize(
    "text", ["un <mask> ici", "<s> et </s>", "<pad>", "😀 \ud83d <unk>NOTUSED"]
)
def test_user_text_never_becomes_a_special_token(encoder, text):
    tokeniser = encoder.tokeniser
    ids = tokeniser(f" {text}")
    assert ids
    assert not {tokeniser.mask_id, tokeniser.start_id, tokeniser.end_id} & set(ids)
    assert max(ids) < len(encoder.network.word_embeddings)


def test_apostrophes_long_s_and_decomposed_accents_are_read_as_the_plain_ones(encoder):
    assert encoder.tokeniser(" l’e\u0301te\u0301 eſt là") == encoder.tokeniser(" l'été est là")


def test_a_long_sentence_is_truncated_around_the_word(encoder):
    left, _, right = encoder.encode_context(
        WordContext("mot " * 5000, "maison", " mot" * 5000), 10_000
    )
    assert 400 < len(left + right) <= 500


def correlate_with_float32(directory, precision):
    float32_encoder, reduced_encoder = (
        Encoder(locate_checkpoint(directory), Precision("cpu")),
        Encoder(locate_checkpoint(directory), precision),
    )
    words = [[subword] for subword in range(10, 200)]
    scores = (
        next(probe.run_probes(loaded_encoder, [probe.Probe(CONTEXT, words)])).log_probabilities
        for loaded_encoder in (float32_encoder, reduced_encoder)
    )
    return torch.corrcoef(torch.stack(list(map(torch.from_numpy, scores))))[0, 1]


@pytest.mark.parametrize("precision", [choose_precision("cpu"), Precision("cpu", torch.float16)])
def test_reduced_precision_stays_close_to_float32(dalembert, precision):
    assert correlate_with_float32(dalembert, precision) > 0.98


def test_gpu_scores_match_cpu_scores(dalembert, device):
    assert correlate_with_float32(dalembert, choose_precision(device)) > 0.99


def print_mean_product():
    """Run in a child process, from its source alone."""
    import torch

    from motjuste.encoders.quantisation import choose_precision

    x = weight = torch.ones(64, 256)
    print(choose_precision("cpu").build_linear([weight], [torch.zeros(64)])(x).mean().item())


def test_integers_do_not_overflow_on_a_processor_with_only_avx2():
    script = f"{inspect.getsource(print_mean_product)}\nprint_mean_product()"
    cpu_limits = {"ONEDNN_MAX_CPU_ISA": "AVX2", "ATEN_CPU_CAPABILITY": "avx2"}
    output = subprocess.check_output([sys.executable, "-c", script], env=os.environ | cpu_limits)
    assert float(output) == pytest.approx(256, rel=0.01)


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine with no GPU")
def test_a_missing_device_is_named():
    with pytest.raises(MotjusteError, match="no cuda device"):
        choose_precision("cuda")


def remove_head(directory):
    tensors = load_file(directory / "model.safetensors")
    body = {name: tensor.clone() for name, tensor in tensors.items() if "lm_head" not in name}
    (directory / "model.safetensors").unlink()
    save_file(body, directory / "model.safetensors")


def truncate_weights(directory):
    os.truncate(directory / "model.safetensors", 5000)


def clear_vocabulary(directory):
    special_tokens = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    (directory / "vocab.json").write_text(
        json.dumps({name: i for i, name in enumerate(special_tokens)})
    )
    (directory / "merges.txt").write_text("#version: 0.2\n")


@pytest.mark.parametrize(
    ("damage_checkpoint", "cause"),
    [(remove_head, "lm_head.* is missing"), (truncate_weights, ""), (clear_vocabulary, "French")],
)
def test_a_damaged_checkpoint_is_rejected(dalembert, tmp_path, damage_checkpoint, cause):
    directory = shutil.copytree(dalembert, tmp_path / "model")
    damage_checkpoint(directory)
    with pytest.raises(MotjusteError, match=f"cannot be loaded .*{cause}"):
        Encoder(locate_checkpoint(directory), Precision("cpu"))
