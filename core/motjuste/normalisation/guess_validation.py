"""Replace a low-confidence guess that no letter rule explains, such as "sioux" for "cieus"."""

import re
from functools import lru_cache

from rapidfuzz.distance import Indel

from motjuste.lexicon.forms import get_lexicon
from motjuste.normalisation.attestations import is_common_word
from motjuste.normalisation.changes import SpellingPrediction
from motjuste.normalisation.keys import TILDE, split_spelling, to_skeleton
from motjuste.normalisation.letter_rules import (
    derive_spellings,
    regularise_spelling,
)
from motjuste.normalisation.similarity_index import get_non_lexicon_zipf

# At or above this confidence, a guess needs no letter rule to explain it.
_MIN_UNEXPLAINED_CONFIDENCE = 0.8
_MIN_TYPO_CONFIDENCE = 0.5
_MIN_OCR_ZIPF = 3
_MIN_TYPO_KEY_LENGTH = 5
# The rules derive some word from almost any shorter key, so they are no evidence for it.
_MIN_DERIVED_KEY_LENGTH = 4
_MAX_DERIVED_ALTERNATIVE_COUNT = 2
# On these consonants, a tilde stands for any omitted letters, not for n or m.
_SUSPENSION_MARK = re.compile(f"[^aeiouypq]{TILDE}|ð")
# Endings that are safe to modernise on an unknown stem: "guerdonnoient", "enfueillee".
_SAFE_ENDINGS = (
    (re.compile(r"(?<=...)o[iy](?=t$|ent$)"), "ai"),
    (re.compile(r"(?<=..[^e])ee(?=s?$)"), "ée"),
    (re.compile(r"(?<=...[ae][nm]t)z$"), "s"),
    (re.compile(r"(?<=f)[uv]eill"), "euill"),
)


def _is_known(spelling: str) -> bool:
    return all(
        word in get_lexicon() or get_non_lexicon_zipf(word) for word in split_spelling(spelling)
    )


def _is_typo(key: str, spelling: str) -> bool:
    """Return whether `key` and `spelling` differ only by word division, f for ſ, or one letter."""
    old, new = (to_skeleton(text).replace("f", "s") for text in (key, spelling))
    return Indel.distance(old, new) <= (len(key) >= _MIN_TYPO_KEY_LENGTH)


def _list_derived_words(key: str, ranked_spellings: tuple[str, ...]) -> list[str]:
    """Return the common words derived from `key`, those in `ranked_spellings` first."""
    if len(key) < _MIN_DERIVED_KEY_LENGTH:
        return []
    derived = [text for text in derive_spellings(key) if is_common_word(split_spelling(text)[-1])]
    ranked = [text for text in ranked_spellings if text in derived]
    return [*ranked, *derived[:_MAX_DERIVED_ALTERNATIVE_COUNT]]


@lru_cache(maxsize=5_000)
def _apply_safe_rules(key: str, letter_rewrite: str, is_name: bool) -> str:
    """Return `key` with the u/v, i/j and expansions of `letter_rewrite`, and a modern ending."""
    if _SUSPENSION_MARK.search(key):
        return key
    spelling = regularise_spelling(key, re.sub("[' ]", "", letter_rewrite) or key)
    for pattern, replacement in () if is_name else _SAFE_ENDINGS:
        spelling = pattern.sub(replacement, spelling)
    return spelling


def validate_guess(
    key: str, letter_rewrite: str, is_name: bool, guess: SpellingPrediction
) -> SpellingPrediction:
    """Return `guess`, or a reading of `key` that rules explain, with `guess` as an alternative.

    `letter_rewrite` is the letter network's best rewrite. `is_name` is whether `key` is capitalised
    inside a sentence; such a word is never replaced by another word.
    """
    is_known = _is_known(guess.text)
    differs_by_accents = guess.text.isalpha() and to_skeleton(guess.text) == to_skeleton(key)
    if is_known and (guess.confidence >= _MIN_UNEXPLAINED_CONFIDENCE or differs_by_accents):
        return guess
    if (is_name and guess.text == key) or guess.text in derive_spellings(key):
        return guess
    spellings = [] if is_name else _list_derived_words(key, guess.alternatives)
    if not spellings:
        # OCR reads ſ as f so often that "feul" is seul, however low the confidence.
        is_likely = guess.confidence >= _MIN_TYPO_CONFIDENCE or (
            key.replace("f", "s") == guess.text.replace("f", "s")
            and get_lexicon().get_zipf(guess.text) >= _MIN_OCR_ZIPF
        )
        if is_known and is_likely and _is_typo(key, guess.text):
            return guess
        spellings = [_apply_safe_rules(key, letter_rewrite, is_name)]
    text, *alternatives = dict.fromkeys([*spellings, guess.text, *guess.alternatives])
    return SpellingPrediction(text, guess.confidence, tuple(alternatives))
