"""Corrections for a misspelt word, ranked by edit distance, pronunciation and frequency."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from itertools import chain
from typing import TYPE_CHECKING

from rapidfuzz import process
from rapidfuzz.distance import OSA

from motjuste.lexicon.forms import Forms
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.proofreading.irregular_forms import generate_intended_forms
from motjuste.proofreading.spell_checker import (
    COMMON_WORD_ZIPF,
    MAX_WORD_LENGTH,
    SUPPLEMENTARY_WORDS,
    is_proper_noun,
)
from motjuste.tagging.features import FULL_FORM_BY_ELISION
from motjuste.text.letters import copy_case, fold_word

if TYPE_CHECKING:
    from motjuste.proofreading.fuzzy_index import FuzzyIndex

_PHONETIC_RULES = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"(.)\1", r"\1"),
        ("ph", "f"),
        ("ct(?=io)|x(?=.)", "ks"),
        ("(?<!c)h", ""),
        ("y", "i"),
        ("cue(?=il)|ceu(?=il)", "keu"),
        ("s?c(?=[ei])|t(?=io)|z", "s"),
        ("c(?!h)|qu?", "k"),
        ("ge(?=[ao])|g(?=[ei])", "j"),
        ("e?au", "o"),
        ("[ae][mn](?![aeiou])", "A"),
        ("[ae]?i[mn](?![aeiou])", "I"),
        ("[ae]i", "e"),
        ("(?<=..)[tdp]?[sx]?$", ""),
    )
]
_MAX_CORRECTION_COUNT = 5
# Costs are in units of edit distance. A tenfold frequency offsets a fifth of an edit.
_SPELLING_WEIGHT, _FREQUENCY_WEIGHT, _ACCENT_COST, _COST_MARGIN = 0.4, 0.2, 0.15, 0.65
_MIN_PHONETIC_INDEX_ZIPF = 3.0
_REGULARISED_FORM_COST, _JOINED_EXPRESSION_COST, _NOUS_FORM_COST = 0.2, -0.8, 0.5
_WORD_SEPARATOR = re.compile("[ '-]")


def _strip_accents(text: str) -> str:
    if text.isascii():
        return text
    decomposed = unicodedata.normalize("NFD", text.replace("œ", "oe").replace("æ", "ae"))
    return decomposed.encode("ascii", "ignore").decode()


def _compute_phonetic_key(word: str) -> str:
    word = _strip_accents(word.replace("ç", "ss"))
    for pattern, replacement in _PHONETIC_RULES:
        word = pattern.sub(replacement, word)
    return word


def _find_joined_expressions(form: str) -> set[str]:
    """Return the dictionary's expressions that `form` spells without spaces: "biensur"."""
    unaccented_form = _strip_accents(form)
    return {
        expression.lemma
        for split_index in range(1, len(form) - 1)
        for word in (form[:split_index], form[split_index:])
        for expression in get_dictionary().find_expressions(word)
        if _WORD_SEPARATOR.sub("", _strip_accents(expression.lemma)) == unaccented_form
    }


class SpellingCorrector:
    """Suggest corrections for misspelt words from the lexicon and the user's dictionary."""

    def __init__(self, forms: Forms) -> None:
        self._forms = forms
        self._rank_cached = lru_cache(maxsize=2_000)(self._rank_corrections)

    def suggest_corrections(
        self, word: str, apostrophe: str, user_words: Collection[str]
    ) -> list[str]:
        """Return corrections for `word`, best first, in its case and with `apostrophe`.

        Matches in `user_words`, the user's dictionary, come before those of the lexicon.
        """
        user_matches = process.extract(
            fold_word(word), sorted(user_words), scorer=OSA.distance, score_cutoff=1
        )
        lexicon_matches = (
            f.title() if is_proper_noun(self._forms, f) else f
            for f in self._rank_cached(fold_word(word))
        )
        return [
            copy_case(word, form).replace("'", apostrophe)
            for form in dict.fromkeys(
                [*(user_word for user_word, _, _ in user_matches), *lexicon_matches]
            )
        ]

    @cached_property
    def _indices(self) -> tuple["FuzzyIndex", "FuzzyIndex"]:
        """All known words by their unaccented spelling, and the frequent ones by their sound."""
        # The editor's window imports this module, and must not load NumPy.
        from motjuste.proofreading.fuzzy_index import FuzzyIndex

        forms = self._forms
        frequent_words = (
            word
            for word in forms
            if forms.get_zipf(word) >= _MIN_PHONETIC_INDEX_ZIPF and not is_proper_noun(forms, word)
        )
        return (
            FuzzyIndex(chain(forms, sorted(SUPPLEMENTARY_WORDS)), _strip_accents),
            FuzzyIndex(frequent_words, _compute_phonetic_key),
        )

    def _rank_corrections(self, form: str) -> list[str]:
        if len(form) > MAX_WORD_LENGTH:
            return []
        spelling_index, phonetic_index = self._indices
        unaccented_form, phonetic_key = _strip_accents(form), _compute_phonetic_key(form)
        max_distance = 2 + (len(unaccented_form) > 6)
        candidates = {
            *spelling_index.find_nearest(form, max_distance, max_count=300),
            *phonetic_index.find_nearest(form, max_distance=1, max_count=50),
        }
        costs = dict(self._generate_splits(form))
        for candidate in candidates:
            letter_distance = OSA.distance(unaccented_form, _strip_accents(candidate))
            accent_distance = OSA.distance(form, candidate) - letter_distance
            phonetic_distance = OSA.distance(phonetic_key, _compute_phonetic_key(candidate))
            zipf = (
                COMMON_WORD_ZIPF
                if candidate in SUPPLEMENTARY_WORDS
                else self._forms.get_zipf(candidate)
            )
            costs[candidate] = (
                _SPELLING_WEIGHT * letter_distance
                + (1 - _SPELLING_WEIGHT) * min(letter_distance, phonetic_distance)
                + _ACCENT_COST * accent_distance
                + (_COST_MARGIN if is_proper_noun(self._forms, candidate) else 0)
                + (_NOUS_FORM_COST if self._adds_nous_ending(form, candidate) else 0)
                - _FREQUENCY_WEIGHT * zipf
            )
        for candidate in generate_intended_forms(self._forms, form):
            zipf = self._forms.get_zipf(candidate)
            costs[candidate] = _REGULARISED_FORM_COST - _FREQUENCY_WEIGHT * zipf
        costs |= dict.fromkeys(_find_joined_expressions(form), _JOINED_EXPRESSION_COST)
        ranked = sorted(costs, key=lambda candidate: (costs[candidate], candidate))[
            :_MAX_CORRECTION_COUNT
        ]
        return [
            candidate for candidate in ranked if costs[candidate] <= costs[ranked[0]] + _COST_MARGIN
        ]

    def _adds_nous_ending(self, form: str, candidate: str) -> bool:
        """Return whether `candidate` can be a verb in -ons, unlike `form`: "connections"."""
        return (
            candidate.endswith("ons")
            and not form.endswith("s")
            and any(entry.pos == "VERB" for entry in self._forms.get_readings(candidate))
        )

    def _generate_splits(self, form: str) -> Iterator[tuple[str, float]]:
        """Yield each split at a missing apostrophe or space, with its cost: "lhomme", "dansla"."""
        zipf = self._forms.get_zipf
        for split_index in range(1, len(form) - 1):
            left, right = form[:split_index], form[split_index:]
            if right not in self._forms or is_proper_noun(self._forms, right):
                continue
            if (
                f"{left}'" in (*FULL_FORM_BY_ELISION, "l'")
                and _strip_accents(right)[:1] in "aeiouyh"
            ):
                yield f"{left}'{right}", 0.5 - _FREQUENCY_WEIGHT * zipf(right)
            elif min(zipf(left), zipf(right)) >= COMMON_WORD_ZIPF and (
                len(left) > 1 or left == "à"
            ):
                yield f"{left} {right}", 1.2 - _FREQUENCY_WEIGHT * min(zipf(left), zipf(right))
