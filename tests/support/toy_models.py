"""Tiny random checkpoints in the exact layouts of CamemBERT and D'AlemBERT."""

import io
import json

from motjuste_resources import RESOURCE_DIRECTORY

CONFIG_OPTIONS = {
    "hidden_size": 32,
    "num_hidden_layers": 6,
    "num_attention_heads": 4,
    "intermediate_size": 64,
    "max_position_embeddings": 514,
    "type_vocab_size": 1,
    "layer_norm_eps": 1e-5,
    "initializer_range": 0.2,
    "pad_token_id": 1,
    # Exempts the random weights from the load-time validation of predictions.
    "motjuste_test_checkpoint": True,
}


def _read_training_sentences():
    table = (RESOURCE_DIRECTORY / "ranker_examples.tsv").read_text("utf-8")
    return table.replace("[", "").replace("]", "").replace("\t", " ").splitlines() * 3


def _randomise_vector_parameters(model):
    """Add noise to biases and norm weights, whose initial 0 and 1 would hide their omission."""
    import torch

    for parameter in model.parameters():
        if parameter.dim() == 1:
            parameter.data += 0.1 * torch.randn_like(parameter)
    return model


def write_camembert_checkpoint(directory):
    """Write a checkpoint with only SentencePiece, NOTUSED entries and pytorch_model.bin."""
    import sentencepiece
    import torch
    from transformers import CamembertConfig, CamembertForMaskedLM

    directory.mkdir()
    model_buffer = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(_read_training_sentences()),
        model_writer=model_buffer,
        model_type="unigram",
        vocab_size=1500,
        hard_vocab_limit=False,
        character_coverage=1,
        minloglevel=2,
    )
    (directory / "sentencepiece.bpe.model").write_bytes(model_buffer.getvalue())
    piece_count = sentencepiece.SentencePieceProcessor(
        model_proto=model_buffer.getvalue()
    ).get_piece_size()
    torch.manual_seed(0)
    config = CamembertConfig(
        vocab_size=piece_count + 5, bos_token_id=5, eos_token_id=6, **CONFIG_OPTIONS
    )
    config.architectures = ["CamembertForMaskedLM"]
    config.save_pretrained(directory)
    torch.save(
        _randomise_vector_parameters(CamembertForMaskedLM(config)).state_dict(),
        directory / "pytorch_model.bin",
    )
    return directory


def write_dalembert_checkpoint(directory):
    """Write a checkpoint with byte-level BPE in vocab.json and merges.txt, and safetensors."""
    import torch
    from tokenizers import ByteLevelBPETokenizer
    from transformers import RobertaConfig, RobertaForMaskedLM

    directory.mkdir()
    tokenizer = ByteLevelBPETokenizer()
    special_tokens = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    tokenizer.train_from_iterator(
        _read_training_sentences(), 4000, special_tokens=special_tokens, show_progress=False
    )
    tokenizer.save_model(str(directory))
    torch.manual_seed(1)
    vocabulary_size = len(json.loads((directory / "vocab.json").read_bytes()))
    _randomise_vector_parameters(
        RobertaForMaskedLM(RobertaConfig(vocab_size=vocabulary_size, **CONFIG_OPTIONS))
    ).save_pretrained(directory)
    return directory
