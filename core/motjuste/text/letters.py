"""Normalise characters and letter case for lookups, and restore the original case."""

import re
import unicodedata

APOSTROPHES = "'’ʼ‘"
_TYPOGRAPHY_TRANSLATION = str.maketrans(
    dict.fromkeys(APOSTROPHES, "'")
    | dict.fromkeys("\u2010\u2011", "-")
    | dict.fromkeys("\u00a0\u202f", " ")
    | {"\u00ad": "", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl"}
)
# "coeur", "oeil", "foetus", but not "coefficient" or "moelle".
_OE_LIGATURE = re.compile(r"oe(?=u|il)|\boe|(?<=\bf)oe(?=t)")


def normalise_typography(text: str) -> str:
    """Return `text` in NFC with ASCII apostrophes, hyphens and spaces, and no f-ligatures."""
    return unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY_TRANSLATION)


def fold_word(word: str) -> str:
    """Return the lexicon key of `word`: normalised typography, lower case, and œ for oe."""
    word = normalise_typography(word).lower()
    return _OE_LIGATURE.sub("œ", word) if "oe" in word else word


def copy_case(source: str, word: str) -> str:
    """Return `word` with the letter case of `source`: "Maison" or "MAISON"."""
    if source.isupper() and sum(map(str.isalpha, source)) > 1:
        return word.upper()
    return word[:1].upper() + word[1:] if source[:1].isupper() else word
