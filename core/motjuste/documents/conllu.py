"""CoNLL-U, the format of the Universal Dependencies treebanks, without its syntax."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from unicodedata import normalize

# UD's own escapes for a value in the last column.
_MISC_ESCAPES = str.maketrans({"\\": "\\\\", "|": "\\p", " ": "\\s"})


class ConlluWord(NamedTuple):
    """One token row. No field may contain a tab or a newline."""

    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    misc: Mapping[str, str]
    has_space_after: bool


def format_sentences(sentences: Iterable[Sequence[ConlluWord]]) -> str:
    """Return `sentences` as CoNLL-U text, with empty dependency columns."""
    lines = []
    for sentence_id, words in enumerate(sentences, 1):
        text = "".join(word.form + " " * word.has_space_after for word in words).rstrip()
        lines += [f"# sent_id = {sentence_id}", f"# text = {text}"]
        for word_id, word in enumerate(words, 1):
            misc = [f"{name}={value.translate(_MISC_ESCAPES)}" for name, value in word.misc.items()]
            misc += [] if word.has_space_after else ["SpaceAfter=No"]
            cells = (str(word_id), *word[:5], "", "", "", "|".join(misc))
            lines.append("\t".join([cell or "_" for cell in cells]))
        lines.append("")
    # The format requires NFC, whatever the source has.
    return "".join(normalize("NFC", line) + "\n" for line in lines)
