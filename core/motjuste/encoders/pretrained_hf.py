"""Load a checkpoint as a transformers model, which unlike `RobertaNetwork` can be trained."""

from pathlib import Path
from typing import Any

import torch
from transformers import PreTrainedModel
from transformers.utils import logging

from motjuste.encoders.errors import translate_load_errors
from motjuste.encoders.tokeniser_hf import SubwordTokeniser

# transformers would print a progress bar for each load, and list the unused heads.
logging.disable_progress_bar()
logging.set_verbosity_error()


def load_pretrained(
    auto_class: Any, directory: Path, **options: Any
) -> tuple[PreTrainedModel, SubwordTokeniser]:
    """Load a model and its tokeniser with `auto_class`, such as `AutoModel`."""
    with translate_load_errors(directory):
        model, loading_info = auto_class.from_pretrained(
            directory,
            local_files_only=True,
            output_loading_info=True,
            dtype=torch.float32,
            **options,
        )
        if loading_info["missing_keys"]:
            raise KeyError(min(loading_info["missing_keys"]))
        return model, SubwordTokeniser(directory, model.config.vocab_size)


def get_max_sequence_length(model: PreTrainedModel) -> int:
    """Return the maximum input length. RoBERTa's positions start after the padding id."""
    return int(model.config.max_position_embeddings - model.config.pad_token_id - 1)
