"""Compile the attestations of the period's lemmas and spellings."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from motjuste.lexicon.forms import Forms
from motjuste.normalisation.attestations import encode_attestations
from motjuste.normalisation.keys import align_letters, is_abbreviated, split_spelling, to_skeleton
from motjuste.training.normaliser.examples import ExampleUse, NormalisationExample

# Changes, written "old>new", that a typo does not produce. Any other change may be a typo.
_ARCHAIC_CHANGE_PATTERN = re.compile(r"u>v|v>u|i>j|y>[iï]|o>a|z>s|ë>e|ü>u|ç>$|\u0303>")
_POSSIBLE_TYPO_WEIGHT = 0.5
_MIN_OCCURRENCE_COUNT = 2
# A spelling that an editor has checked counts for several guesses.
_EDITED_SPELLING_WEIGHT = 5


def _compute_archaism_weight(old: str, modern: str) -> float:
    """Return how strongly the spelling `old` indicates period text, from 0 to 1."""
    letters = zip(old, align_letters(old, modern), strict=True)
    changes = [
        (old_letter, replacement)
        for old_letter, replacement in letters
        if old_letter != replacement
    ]
    if any(
        _ARCHAIC_CHANGE_PATTERN.match(f"{old_letter}>{replacement}")
        for old_letter, replacement in changes
    ):
        return 1.0
    changed_letters = [
        old_letter
        for old_letter, replacement in changes
        if to_skeleton(old_letter) != to_skeleton(replacement)
    ]
    # "mesme" and "escrire" have an s where the modern word has an accent.
    if "s" in changed_letters and len(changes) > 1:
        return 1.0
    return _POSSIBLE_TYPO_WEIGHT if changed_letters else 0.0


def compile_attestations(
    examples: Iterable[NormalisationExample], forms: Forms, is_current: Callable[[str], bool]
) -> bytes:
    """Encode the archaic spellings, spelling counts and lemma counts of `examples`.

    `is_current` returns True for a spelling still in use, in names or in other languages.
    """
    spelling_counts: Counter[tuple[str, str]] = Counter()
    lemma_counts: Counter[str] = Counter()
    for example in examples:
        for token, spelling in zip(example.passage.tokens, example.spellings, strict=True):
            if spelling and not token.is_fixed:
                spelling_counts[spelling, token.key] += (
                    _EDITED_SPELLING_WEIGHT if ExampleUse.EDITED_SPELLINGS in example.uses else 1
                )
                for word in split_spelling(spelling):
                    lemma_counts.update({entry.lemma for entry in forms.get_readings(word)})
    archaism_weights = {
        old: weight
        for (modern, old), count in sorted(spelling_counts.items(), key=lambda item: item[1])
        if count >= _MIN_OCCURRENCE_COUNT and len(old) > 1
        # The lexicon has "Roy" as a name, and "ie" as short for "id est".
        if all(entry.pos == "PROPN" or " " in entry.lemma for entry in forms.get_readings(old))
        if (weight := _compute_archaism_weight(old, modern)) and not is_current(old)
    }
    spellings = {
        (modern, old): count
        for (modern, old), count in spelling_counts.items()
        if modern in forms and not is_abbreviated(old) and count >= _MIN_OCCURRENCE_COUNT
    }
    return encode_attestations(archaism_weights, spellings, lemma_counts)
