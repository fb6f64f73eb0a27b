import json
import shutil

import pytest
import torch
from huggingface_hub import constants

from motjuste import Engine, MotjusteError
from motjuste.encoders import catalogue, encoder, quantisation, validation
from motjuste.encoders.encoder import Encoder
from motjuste.encoders.provider import EncoderProvider
from motjuste.encoders.quantisation import Precision, choose_precision


@pytest.fixture
def random_model(toy_checkpoint, tmp_path):
    """Return a toy checkpoint without the key that exempts it from validation."""
    directory = shutil.copytree(toy_checkpoint, tmp_path / "model")
    config = json.loads((directory / "config.json").read_bytes())
    del config[validation.TEST_CHECKPOINT_KEY]
    (directory / "config.json").write_text(json.dumps(config))
    return directory


@pytest.fixture
def empty_hub_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))


@pytest.fixture(scope="module")
def xlmr_encoder(xlmr_name):
    return Encoder(catalogue.locate_checkpoint(xlmr_name), choose_precision("cpu"))


@pytest.mark.parametrize("period", ["modern", "early-modern"])
def test_random_weights_are_rejected(random_model, period):
    with pytest.raises(MotjusteError, match="does not predict obvious masked words"):
        EncoderProvider(model=str(random_model)).preload_encoder(period)


@pytest.mark.usefixtures("empty_hub_cache")
def test_a_rejected_model_falls_back_with_a_notice(random_model):
    catalogue.set_custom_model_directory("modern", random_model)
    result = Engine().suggest("Il ferme la porte.", 3, 8)
    assert result.substitutes and result.model == "none"
    assert "[porte]" in str(result.notice) and str(random_model) in str(result.notice)


def test_each_spelling_is_validated_once_when_it_is_first_read(dalembert, monkeypatch):
    spellings = []
    monkeypatch.setattr(validation, "validate_predictions", lambda _, flag: spellings.append(flag))
    provider = EncoderProvider(model=str(dalembert))
    for period in ("early-modern", "early-modern", "modern", "early-modern"):
        provider.preload_encoder(period)
    assert spellings == [True, False]


@pytest.mark.real_model
@pytest.mark.parametrize("cloze", validation.MODERN_CLOZES + validation.EARLY_MODERN_CLOZES)
def test_a_real_model_predicts_every_cloze(xlmr_encoder, cloze):
    assert validation.is_predicted(xlmr_encoder, cloze)


@pytest.mark.real_model
@pytest.mark.parametrize("id_offset", [-1, 1, 4])
@pytest.mark.parametrize("original_spelling", [False, True])
def test_a_tokenizer_with_shifted_ids_is_rejected(
    xlmr_encoder, monkeypatch, id_offset, original_spelling
):
    word_embeddings = xlmr_encoder.network.word_embeddings
    special_ids = [
        xlmr_encoder.tokeniser.start_id,
        xlmr_encoder.tokeniser.end_id,
        xlmr_encoder.tokeniser.mask_id,
    ]
    shifted_ids = torch.arange(len(word_embeddings)).roll(id_offset)
    shifted_ids[special_ids] = torch.tensor(special_ids)
    embed, logits = xlmr_encoder.network.embed_ids, xlmr_encoder.network.compute_logits
    monkeypatch.setattr(xlmr_encoder.network, "embed_ids", lambda ids: embed(shifted_ids[ids]))
    monkeypatch.setattr(
        xlmr_encoder.network, "compute_logits", lambda x, ids: logits(x, shifted_ids[ids])
    )
    with pytest.raises(MotjusteError, match="tokenizer is another model's"):
        validation.validate_predictions(xlmr_encoder, original_spelling)


MPS_ERRORS = [
    NotImplementedError("The operator 'aten::gelu_' is not currently implemented"),
    TypeError("Cannot convert a tensor to float64"),
    RuntimeError("Placeholder storage has not been allocated"),
]


class SimulatedEncoder(Encoder):
    """Report the requested device, but compute on the CPU."""

    def __init__(self, checkpoint, precision):
        super().__init__(checkpoint, Precision("cpu"))
        self.device = precision.device


@pytest.fixture
def simulated_mps(monkeypatch):
    monkeypatch.setattr(encoder, "Encoder", SimulatedEncoder)
    monkeypatch.setattr(
        quantisation,
        "choose_precision",
        lambda name, _: Precision("cpu" if name == "cpu" else "mps"),
    )


def raise_on_mps(error):
    def get_device(loaded_encoder, *_):
        if loaded_encoder.device == "mps":
            raise error
        return loaded_encoder.device

    return get_device


@pytest.mark.usefixtures("simulated_mps")
@pytest.mark.parametrize("error", MPS_ERRORS)
def test_any_mps_error_in_a_request_falls_back_to_the_cpu(dalembert, error):
    provider = EncoderProvider(model=str(dalembert))
    assert provider.run_with_encoder("modern", raise_on_mps(error)) == "cpu"
    assert "now runs on the CPU" in str(provider.notice)


@pytest.mark.usefixtures("simulated_mps")
@pytest.mark.parametrize("error", [*MPS_ERRORS, MotjusteError("Wrong predictions.")])
def test_any_mps_error_at_load_time_falls_back_to_the_cpu(dalembert, monkeypatch, error):
    monkeypatch.setattr(validation, "validate_predictions", raise_on_mps(error))
    provider = EncoderProvider(model=str(dalembert))
    assert (
        provider.run_with_encoder("modern", lambda loaded_encoder: loaded_encoder.device) == "cpu"
    )
    assert "now runs on the CPU" in str(provider.notice)


@pytest.mark.usefixtures("simulated_mps", "empty_hub_cache")
def test_a_bad_checkpoint_does_not_disable_the_gpu(random_model, dalembert):
    catalogue.set_custom_model_directory("early-modern", random_model)
    catalogue.set_custom_model_directory("modern", dalembert)
    provider = EncoderProvider()
    assert (
        provider.run_with_encoder("early-modern", lambda loaded_encoder: loaded_encoder.device)
        == "mps"
    )
    assert "does not predict" in str(provider.notice)
