"""Detection of words that are missing from the lexicon."""

import re
from collections.abc import Iterator
from functools import lru_cache

from motjuste.lexicon.forms import Forms
from motjuste.lexicon.missing_words import WORDS_OUTSIDE_LEXICON
from motjuste.lexicon.reform import to_traditional
from motjuste.tagging.features import WordFeatureExtractor, get_bare_form
from motjuste.tagging.sentences import ABBREVIATIONS
from motjuste.text.inclusive import strip_inclusive_ending
from motjuste.text.letters import fold_word
from motjuste.text.words import parse_word_set

SUPPLEMENTARY_WORDS = WORDS_OUTSIDE_LEXICON | frozenset(ABBREVIATIONS.lower().split("|"))
# Model-written. The lexicon lacks these too, but they are too rare to be offered as corrections.
_RARE_WORDS = parse_word_set(
    """zut bigre sacrebleu sacristi saperlipopette morbleu palsambleu ventrebleu pardi pardieu
    tudieu fichtre ouste oust psitt paf vlan pff ohé taratata patatras houp waouh peuh califourchon
    emblée"""
)
_ACCEPTED_WORDS = SUPPLEMENTARY_WORDS | _RARE_WORDS
_PREFIXES = parse_word_set(
    """anti archi auto co contre ex extra hyper inter intra méga micro mini multi néo non post pré
    pro pseudo quasi semi super ultra vice t"""
)
# "franco-belge", "socio-économique"
_COMBINING_FORM_PATTERN = re.compile(r"\w{3,}o")
_ROMAN_NUMERAL_PATTERN = re.compile(r"[IVXLCDM]+(?:e|er|re|è[mr]e)s?|[ivx]+[ej]?")
_FRENCH_WORD_PATTERN = re.compile(r"[a-zà-ÿœ'-]{2,}")
_ALPHABET = "abcdefghijlmnopqrstuvxyzàâçéèêîôû"
_MAX_SHORT_WORD_LENGTH, MAX_WORD_LENGTH = 4, 40
COMMON_WORD_ZIPF = 4.0
_MIN_CHECKED_NAME_LENGTH = 7
# "Cest", "Quil", "Jai".
_UNMARKED_ELISION_PATTERN = re.compile(r"(?:[cdjlmnst]|qu)([aeiouyéê].+)")
_MIN_ELIDING_WORD_ZIPF = 5.5


def _generate_single_edits(form: str) -> Iterator[str]:
    """Yield `form` with one deletion, transposition, insertion or substitution.

    The first letter is never edited.
    """
    for split_index in range(1, min(len(form), MAX_WORD_LENGTH) + 1):
        head, tail = form[:split_index], form[split_index:]
        yield from (head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:])
        yield from (head + letter + suffix for letter in _ALPHABET for suffix in (tail, tail[1:]))


def is_proper_noun(forms: Forms, form: str) -> bool:
    """Return whether the lexicon lists `form` only as a proper noun."""
    return {entry.pos for entry in forms.get_readings(form)} == {
        "PROPN"
    } and form not in _ACCEPTED_WORDS


class SpellChecker:
    """Detect unknown words. `is_unknown(word, starts_sentence)` caches its results."""

    def __init__(self, forms: Forms) -> None:
        self._forms = forms
        self._features = WordFeatureExtractor(forms)
        self.is_unknown = lru_cache(maxsize=200_000)(self._is_unknown)

    def _is_unknown(self, word: str, starts_sentence: bool) -> bool:
        """Return whether `word` is misspelt. Numbers, acronyms and proper nouns never are."""
        form = get_bare_form(strip_inclusive_ending(fold_word(word)))
        if (
            not _FRENCH_WORD_PATTERN.fullmatch(form)
            or _ROMAN_NUMERAL_PATTERN.fullmatch(word)
            or self._is_known_form(form)
        ):
            return False
        if word.islower():
            return True
        if word != word.capitalize() or form in self._forms:
            return False
        if self._features.get_lexicon_spelling(word) != form:
            return False
        return self._is_misspelt_name(form) or (starts_sentence and self._is_misspelt_word(form))

    def _is_misspelt_name(self, form: str) -> bool:
        """Return whether `form` is one edit from a long, well-known name: "Marseile"."""
        return (
            len(form) >= _MIN_CHECKED_NAME_LENGTH
            and any(
                self._forms.get_zipf(variant) >= COMMON_WORD_ZIPF
                and is_proper_noun(self._forms, variant)
                # Names vary in their ending: "Catherina", "Bertrande".
                and variant[-2:] == form[-2:]
                for variant in _generate_single_edits(form)
            )
        )

    def _is_misspelt_word(self, form: str) -> bool:
        """Return whether `form`, capitalised at the start of a sentence, is not a name."""
        elision = _UNMARKED_ELISION_PATTERN.fullmatch(form)
        if elision and self._forms.get_zipf(elision[1]) >= _MIN_ELIDING_WORD_ZIPF:
            return True
        # Only being one edit from a common word distinguishes "Pourqoi" from "Odette".
        return any(
            len(variant) > _MAX_SHORT_WORD_LENGTH
            and self._forms.get_zipf(variant) >= COMMON_WORD_ZIPF
            and not is_proper_noun(self._forms, variant)
            for variant in _generate_single_edits(form)
        )

    def _is_known_form(self, form: str) -> bool:
        # The lexicon's proper nouns include "deja" and "lhomme". "connaitre" is valid since the
        # 1990 reform.
        spellings = form, to_traditional(form)
        if form in _ACCEPTED_WORDS or any(
            s in self._forms and not is_proper_noun(self._forms, s) for s in spellings
        ):
            return True
        *leading_parts, last_part = form.split("-")
        return (
            bool(leading_parts)
            and (last_part in self._forms or last_part in _ACCEPTED_WORDS)
            and all(
                h in self._forms or h in _PREFIXES or _COMBINING_FORM_PATTERN.fullmatch(h)
                for h in leading_parts
            )
        )
