"""Train a masked language model, as Gabay et al. (2022) trained D'AlemBERT."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from tokenizers import ByteLevelBPETokenizer
from torch import Tensor, nn
from transformers import (
    AutoModelForMaskedLM,
    RobertaConfig,
    RobertaForMaskedLM,
    RobertaTokenizer,
    default_data_collator,
)

from motjuste.encoders.catalogue import Checkpoint
from motjuste.encoders.pretrained_hf import get_max_sequence_length, load_pretrained
from motjuste.encoders.tokeniser_hf import SubwordTokeniser
from motjuste.errors import MotjusteError
from motjuste.tagging.encoder_tagger import NO_LABEL
from motjuste.training.corpus.reader import TrainingCorpus
from motjuste.training.masking import MaskedSequenceDataset, count_subword_ids, write_subword_ids
from motjuste.training.run_hf import TrainingJob, TrainingProgress, TrainingRun
from motjuste.training.schedule import MAX_SEQUENCE_LENGTH, RobertaArchitecture

# In RoBERTa's order, which its configuration assumes.
_SPECIAL_TOKENS = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
_MIN_SUBWORD_COUNT = 50


class MaskedLanguageModelLoss(nn.Module):
    """Compute a model's masked-language loss, with logits for the selected subwords only.

    The other logits would take most of the memory, and most of the time with XLM-R's vocabulary.
    """

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.encoder, head = model.base_model, model.lm_head
        self.transform = nn.Sequential(head.dense, nn.GELU(), head.layer_norm)
        self.bias = head.bias

    def forward(self, input_ids: Tensor, labels: Tensor) -> dict[str, Tensor]:
        """Return the mean cross-entropy over the positions that have a label."""
        selected = labels != NO_LABEL
        states = self.transform(self.encoder(input_ids).last_hidden_state[selected])
        logits = nn.functional.linear(states, self.encoder.get_input_embeddings().weight, self.bias)
        total_loss = nn.functional.cross_entropy(logits.float(), labels[selected], reduction="sum")
        return {"loss": total_loss / selected.sum().clamp(min=1)}


def train_masked_language_model(
    job: TrainingJob,
    initial_model: Checkpoint | RobertaArchitecture,
    corpus: TrainingCorpus,
    sequence_length: int,
) -> TrainingRun:
    """Continue training a checkpoint, or train a new RoBERTa and its tokeniser from scratch."""
    recipe = {"corpus": corpus.digest, "length": sequence_length}
    if isinstance(initial_model, Checkpoint):
        run = TrainingRun(job, initial_model, recipe)
        model, tokeniser = load_pretrained(AutoModelForMaskedLM, initial_model.directory)
        run.freeze_layers(model.base_model)
    else:
        run = TrainingRun(job, None, recipe | asdict(initial_model))
    id_paths = (
        run.directory.checkpoint_directory / "learnt.ids",
        run.directory.checkpoint_directory / "held-out.ids",
    )
    with run.prepare_directory() as should_prepare:
        if should_prepare:
            job.report_progress(TrainingProgress(0, 0, "tokenising the corpus"))
            if isinstance(initial_model, Checkpoint):
                run.directory.copy_tokenizer(initial_model.directory)
            else:
                tokeniser = _train_tokeniser(corpus, initial_model, job.output_directory)
            run.directory.checkpoint_directory.mkdir()
            write_subword_ids(corpus, tokeniser, *id_paths)
    if min(map(count_subword_ids, id_paths)) < _MIN_SUBWORD_COUNT:
        raise MotjusteError(
            "{name}: the corpus is too small for a held-out set. Add more text.", name=corpus.name
        )
    if isinstance(initial_model, RobertaArchitecture):
        model = RobertaForMaskedLM(RobertaConfig.from_pretrained(job.output_directory))
        tokeniser = SubwordTokeniser(job.output_directory, model.config.vocab_size)
    dataset_arguments = (
        tokeniser,
        model.config.vocab_size,
        min(sequence_length, get_max_sequence_length(model)),
    )
    run.train_network(
        MaskedLanguageModelLoss(model),
        model.save_pretrained,
        group_by_length=False,
        train_dataset=MaskedSequenceDataset(id_paths[0], *dataset_arguments, has_fixed_masks=False),
        eval_dataset=MaskedSequenceDataset(id_paths[1], *dataset_arguments, has_fixed_masks=True),
        data_collator=default_data_collator,
    )
    return run


def _train_tokeniser(
    corpus: TrainingCorpus, architecture: RobertaArchitecture, directory: Path
) -> SubwordTokeniser:
    """Train a byte-level BPE tokeniser, and save it with a matching model configuration."""
    passages = (
        f" {passage}"
        for file in corpus.files
        for passage, is_held_out in corpus.iter_passages(file)
        if not is_held_out
    )
    bpe_tokenizer = ByteLevelBPETokenizer()
    bpe_tokenizer.train_from_iterator(
        passages, architecture.vocabulary, special_tokens=_SPECIAL_TOKENS, show_progress=False
    )
    bpe_tokenizer.save_model(str(directory))
    RobertaTokenizer.from_pretrained(
        directory, model_max_length=MAX_SEQUENCE_LENGTH
    ).save_pretrained(directory)
    config = RobertaConfig(
        vocab_size=bpe_tokenizer.get_vocab_size(),
        hidden_size=architecture.width,
        intermediate_size=4 * architecture.width,
        num_hidden_layers=architecture.layers,
        num_attention_heads=architecture.heads,
        max_position_embeddings=MAX_SEQUENCE_LENGTH + 2,
        type_vocab_size=1,
        layer_norm_eps=1e-5,
    )
    config.save_pretrained(directory)
    return SubwordTokeniser(directory, config.vocab_size)
