"""Convert text to a checkpoint's subword ids."""

from functools import lru_cache
from pathlib import Path

from tokenizers import Tokenizer

from motjuste.text.letters import normalise_typography

# Text is tokenised after this word, so that a leading space, or its absence, has the same effect in
# SentencePiece and in byte-level BPE.
_PREFIX_WORD = "de"


def _read_tokenizer(directory: Path) -> Tokenizer:
    if (directory / "tokenizer.json").is_file():
        return Tokenizer.from_file(str(directory / "tokenizer.json"))
    # Only the older vocabulary files are worth the seconds that transformers takes to import.
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(directory, local_files_only=True).backend_tokenizer


class SubwordTokeniser:
    """A callable that converts text to subword ids below `vocabulary_size`."""

    def __init__(self, directory: Path, vocabulary_size: int) -> None:
        self._tokenizer = _read_tokenizer(directory)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._vocabulary_size = vocabulary_size
        self.start_id, self.end_id, self.mask_id, self.unknown_id = map(
            self._get_special_id, ("<s>", "</s>", "<mask>", "<unk>")
        )
        self._prefix_ids = self._encode_text(_PREFIX_WORD)
        self.encode_word = lru_cache(maxsize=50_000)(self._encode_word_uncached)

    def __call__(self, text: str) -> list[int]:
        # The inserted space keeps a user's "<mask>" from being parsed as a special token.
        text = " ".join(
            f"{_PREFIX_WORD}{normalise_typography(text)}".replace("<", "< ")
            .replace("ſ", "s")
            .split()
        )
        ids = self._encode_text(text)
        if ids[: len(self._prefix_ids)] == self._prefix_ids:
            return ids[len(self._prefix_ids) :]
        return self._encode_text(text.removeprefix(_PREFIX_WORD))

    def decode_subword(self, subword_id: int) -> str:
        """Return the text of `subword_id`, without surrounding whitespace."""
        return str(self._tokenizer.decode([subword_id])).strip()

    def _encode_word_uncached(self, word: str) -> list[int]:
        return self(f" {word}") or [self.unknown_id]

    def _encode_text(self, text: str) -> list[int]:
        # The tokenizer rejects lone surrogates.
        text = text.encode(errors="replace").decode()
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        return [
            subword_id if subword_id < self._vocabulary_size else self.unknown_id
            for subword_id in ids
        ]

    def _get_special_id(self, name: str) -> int:
        subword_id: int | None = self._tokenizer.token_to_id(name)
        if subword_id is None or subword_id >= self._vocabulary_size:
            raise KeyError(name)
        return subword_id
