"""Detect whether a text has modern spelling or that of the 16th to 18th centuries."""

import re
from functools import lru_cache
from typing import Literal

from motjuste.lexicon.forms import get_lexicon
from motjuste.lexicon.missing_words import WORDS_OUTSIDE_LEXICON
from motjuste.normalisation.attestations import get_archaism_score, is_imperfect
from motjuste.normalisation.keys import BAR_MARKS, TILDE, to_lookup_key
from motjuste.text.sampling import sample_text

# A URL or email address is one match, so that no part of it counts as a word.
_WORD = re.compile(r"[\w\u0300-\u036f]+(?:(?:[/@]|://|\.(?=[a-z]))\S*|['’](?=\w))?|[&⁊.!?\n]")
_OLD_GLYPH = re.compile(f"\\wſ|ſ\\w|[ꝑꝓꝗꝯꝰ⁊\u0365\u036c]|q[{TILDE}{BAR_MARKS}]")
_OLD_IMPERFECT = re.compile(r"(?<=..)o(?=i(?:s|t|ent)$)")
# Old spellings that cannot be typos: "cheualier", "vsage", "cõbien".
_OLD_LETTER_RULES = [
    (re.compile(r"(?<=[aeio])u(?=[aeioré].)"), "v"),
    (re.compile(r"^v(?=[nst]..)"), "u"),
    (re.compile(f"(?<=[eo]){TILDE}(?=[bmp].)"), "m"),
    (re.compile(f"(?<=[aeo]){TILDE}(?=[cdfgnst].)"), "n"),
]
# After these words, "avoit" is a typo for "avoir".
_INFINITIVE_PREDECESSOR = re.compile("à|d['’]|de|pour|sans|faut|va|vais|(?:peu|veu)[tx]|doi[st]")
_AMPERSAND_WEIGHT = 0.3
_MAX_WORDS_PER_OLD_SPELLING = 80
_MAX_ACRONYM_LENGTH = 3


@lru_cache(maxsize=20_000)
def _score_archaism(word: str) -> float:
    """Return up to 1 for an old spelling, and -1 for one that appeared after 1800."""
    if _OLD_GLYPH.search(word):
        return 1.0
    key, forms = to_lookup_key(word), get_lexicon()
    if key.endswith(("ais", "ait", "aient")) and is_imperfect(key):
        return -1.0
    if key in WORDS_OUTSIDE_LEXICON or (word.isupper() and 1 < len(word) <= _MAX_ACRONYM_LENGTH):
        return 0.0
    if (weight := get_archaism_score(key)) == 1 or key in forms:
        return weight
    modern = key
    for pattern, letter in _OLD_LETTER_RULES:
        modern = pattern.sub(letter, modern)
    imperfect = _OLD_IMPERFECT.sub("a", modern)
    is_old = is_imperfect(imperfect) if imperfect != modern else modern in forms
    return 1.0 if is_old else weight


def has_only_modern_words(text: str) -> bool:
    """Return whether each word of `text` is a current form, or a name with no old spelling."""
    words = [word for word in _WORD.findall(text) if word not in ".!?\n" and not word.isdigit()]
    return all(
        _score_archaism(word) <= 0
        and (word.istitle() or key in get_lexicon() or key in WORDS_OUTSIDE_LEXICON)
        for word, key in zip(words, map(to_lookup_key, words), strict=True)
    )


def detect_period(text: str) -> Literal["modern", "early-modern"]:
    """Return the period of `text`, from the old and modern spellings in a sample."""
    words = _WORD.findall(sample_text(text))
    old_score = modern_score = 0.0
    for previous_word, word in zip([".", *words], words, strict=False):
        score = _score_archaism(word)
        if score < 0:
            modern_score += 1
        elif score:
            # Names keep old spellings to this day: Le Roy, Lefebvre, Sainct-Yrieix.
            is_name = word.istitle() and previous_word not in ".!?\n"
            is_typo = word.endswith("voit") and _INFINITIVE_PREDECESSOR.fullmatch(
                previous_word.lower()
            )
            old_score += score if _OLD_GLYPH.search(word) or not (is_name or is_typo) else 0
    if old_score and (ampersand_count := words.count("&")) > words.count("et"):
        old_score += _AMPERSAND_WEIGHT * ampersand_count
    is_old = (
        old_score >= max(1, len(words) / _MAX_WORDS_PER_OLD_SPELLING) and old_score > modern_score
    )
    return "early-modern" if is_old else "modern"
