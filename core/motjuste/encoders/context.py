"""The input of an encoder: a target word in its sentence."""

from typing import NamedTuple

from motjuste.text.edits import Span

# In characters on each side. More than any encoder's maximum sequence length covers.
_MAX_CONTEXT_LENGTH = 800


class WordContext(NamedTuple):
    """A target word, and the text of its sentence on its left and right."""

    left: str
    word: str
    right: str

    @classmethod
    def from_spans(cls, text: str, sentence: Span, word: Span) -> "WordContext":
        """Extract the context of the span `word` within the span `sentence` of `text`."""
        left = text[max(sentence.start, word.start - _MAX_CONTEXT_LENGTH) : word.start]
        right = text[word.end : min(sentence.end, word.end + _MAX_CONTEXT_LENGTH)]
        parts = left, text[word.start : word.end], right
        # The tokenizer would split upper-case words into single letters.
        return cls(*(map(str.lower, parts) if "".join(parts).isupper() else parts))
