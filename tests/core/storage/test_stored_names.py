"""Identifiers that are also keys in stored files, or inputs of a hash, keep their spelling.

Each expected name is in a string. A failure means that users' files would no longer be read.
"""

import io
import json
import zlib
from dataclasses import fields, is_dataclass

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.torch import load_file
from transformers import AutoModel, AutoModelForMaskedLM

from motjuste.documents.corpus_metadata import CorpusSource
from motjuste.engine.settings import Settings
from motjuste.evaluation.semdis import BenchmarkItem
from motjuste.lexicon.forms import Forms
from motjuste.lexicon.sense_format import ComplementCategory
from motjuste.lexicon.usage import Register
from motjuste.normalisation import mlp, model
from motjuste.normalisation.normaliser import Normaliser
from motjuste.storage.runs import RunInfo
from motjuste.storage.vocabulary_entries import VocabularyKind
from motjuste.substitution.ranker import Ranker
from motjuste.tagging.bilstm import BiaffineNetwork
from motjuste.tagging.early_modern.layer import CattexLayer
from motjuste.tagging.encoder_tagger import TaggingNetwork
from motjuste.tagging.features import WordFeatureExtractor
from motjuste.tagging.pipeline import load_pipeline
from motjuste.training.energy import EnergyFootprint
from motjuste.training.mlm import MaskedLanguageModelLoss
from motjuste.training.run_directory import TrainingRecord
from motjuste.training.schedule import RobertaArchitecture, TrainingSchedule


def get_top_level_keys(network):
    return {key.partition(".")[0] for key in network.state_dict()}


@pytest.mark.parametrize(
    ("record_type", "expected"),
    [
        # editor.ini
        (Settings, "model device method dropout alpha beta cache precision"),
        # rankers/*.json
        (Ranker, "model words pool lexicon hybrid"),
        # runs.sqlite
        (BenchmarkItem, "id word lemma pos text start end gold"),
        (
            RunInfo,
            "name method model revision device precision dropout alpha beta source official "
            "items best oot version created id",
        ),
        # training.json
        (TrainingRecord, "recipe step steps epochs finished held_out_loss footprint"),
        (EnergyFootprint, "hours kwh kilograms"),
        (TrainingSchedule, "learning_rate epochs batch_size steps freeze seed"),
        (RobertaArchitecture, "layers width heads vocabulary"),
        # The columns of a corpus's metadata.tsv
        (CorpusSource, "file year licence title author"),
    ],
)
def test_serialised_records_keep_their_field_names(record_type, expected):
    is_tuple = not is_dataclass(record_type)
    names = record_type._fields if is_tuple else [field.name for field in fields(record_type)]
    assert set(expected.split()) <= set(names)


@pytest.mark.parametrize(
    ("enum_type", "expected"),
    [
        (VocabularyKind, "favourite hidden added spelt repeatable"),
        (Register, "familiar slang pejorative dated regional rare literary early-modern"),
        (ComplementCategory, "N INF QUE ADJ LOC CIT IND SUBJ P"),
    ],
)
def test_stored_enums_keep_their_values(enum_type, expected):
    assert set(expected.split()) <= {member.value for member in enum_type}


def test_the_graph_features_of_a_released_ranker_are_still_weighted():
    expected = (
        "strength listed translated translations specific walk overlap thesaurus_overlap vector "
        "own_vector frequency unusual_frequency topic"
    )
    assert set(expected.split()) <= set(Ranker.load_for_model("none").pool)


def test_a_normaliser_file_keeps_its_arrays_and_the_order_of_its_tables():
    loaded = model.NormaliserModel.from_directory(model.SHIPPED_MODEL_DIRECTORY, "regularised")
    with np.load(io.BytesIO(loaded.to_bytes())) as arrays:
        keys, tables = set(arrays), json.loads(arrays["tables"].tobytes())
    parameters = ("embeddings", "weights", "hidden", "hidden_bias", "output", "output_bias")
    networks = ("letters", "words", "gaps")
    assert keys == {"tables"} | {f"{network}.{name}" for network in networks for name in parameters}
    with np.load(model.get_model_path(model.SHIPPED_MODEL_DIRECTORY, "regularised")) as arrays:
        assert tables == json.loads(arrays["tables"].tobytes())


def test_a_normaliser_feature_keeps_its_embedding_row():
    assert (mlp.hash_feature("pair"), mlp.hash_feature("ending", "it")) == (7785, 12565)


def test_the_normaliser_hashes_the_released_feature_strings(monkeypatch):
    hashed_strings = set()

    def record_and_hash(data):
        hashed_strings.add(data.decode())
        return zlib.crc32(data)

    monkeypatch.setattr(mlp, "crc32", record_and_hash)
    mlp.hash_feature.cache_clear()
    text = "Il eſtoit long temps à PARIS, & vous ſçauez qu’il a veu le Roy qui dort."
    Normaliser(Forms()).normalise_text(
        f"{text} Ou eſt il ? A Paris, où vous a mené celuy qui a fuy."
    )
    # At least one for each call of `feature`, and for each role.
    expected = {
        *("-3 ¶¶", "-2 il", "-1 VERB3", "0 NOUNs", "1 X", "2 roi"),
        *("ending oy", "tail oi", "pair", "pair roy roi", "edit y>i$", "grammar NOUNs|PROPNs"),
        *("roles que subject", "roles subject auxiliary", "roles  stop"),
        *("subject ADP", "qui ADP", "far auxiliary ADP"),
        *("shape A False False", "shape a False False", "shapes aA", "gap  >", "gap  >-"),
    }
    assert expected - hashed_strings == set()


def test_the_tagger_computes_the_feature_strings_of_its_labels_file():
    features = WordFeatureExtractor(Forms())
    word_features, class_features = features.extract_features("parties")
    assert word_features == ("bare=parties", "lemma=partir", "word=parties")
    expected = {"NOUN", "NOUN=..f.p", "NOUN~0", "VERB=K", "VERB=K..f.p", "agrees=fp"}
    expected |= {"all=NOUN VERB", "end=ies", "shape=a", "zipf=4"}
    assert expected <= set(class_features)
    assert "given=VERB" in features.extract_features("parties", "VERB")[1]


def test_the_spacy_pipeline_keeps_its_registered_names():
    pipeline = load_pipeline()
    assert pipeline.pipe_names == ["motjuste_syntax"]
    assert pipeline.config["nlp"]["tokenizer"] == {"@tokenizers": "motjuste.words.v1"}


def test_the_shipped_taggers_keep_their_weight_names():
    expected = {"embedding", "norm", "lower", "upper", "tags", "roles", "arc", "distance"}
    assert get_top_level_keys(BiaffineNetwork(1, 1)) == expected | {"relation"}
    assert get_top_level_keys(CattexLayer(1)) == {"embedding", "mix", "lstm", "tags"}


def test_a_trained_tagger_keeps_its_weight_names(dalembert, tmp_path):
    network = TaggingNetwork(AutoModel.from_pretrained(dalembert), ["NOMcom", "VERcjg"])
    assert get_top_level_keys(network) == {"encoder", "head"}
    network.save_model(tmp_path)
    path = tmp_path / "tagger.safetensors"
    assert set(load_file(path)) == {"0.weight", "0.bias", "1.weight", "1.bias"}
    with safe_open(path, "pt") as file:
        assert file.metadata() == {"tags": '["NOMcom", "VERcjg"]'}


def test_a_language_model_checkpoint_keeps_its_weight_names(dalembert):
    network = MaskedLanguageModelLoss(AutoModelForMaskedLM.from_pretrained(dalembert))
    assert get_top_level_keys(network) == {"encoder", "transform", "bias"}
