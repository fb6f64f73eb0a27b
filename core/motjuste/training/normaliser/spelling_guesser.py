"""Guess modern spellings for period words that no editor has modernised."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache

from motjuste.lexicon.forms import Forms
from motjuste.normalisation.keys import to_skeleton
from motjuste.normalisation.similarity_index import find_similar_words
from motjuste.training.normaliser.examples import NormalisationExample

_MIN_SIMILARITY = 0.72
_SEPARATOR_PATTERN = re.compile(r"(?<=')|([ -])")


class SpellingGuesser:
    """Use the editors' most frequent spelling of a word, or else the closest lexicon form.

    `spelling_table` takes precedence. A word with no spelling there, or several, has no guess.
    """

    def __init__(
        self,
        edited: Iterable[NormalisationExample],
        spelling_table: Mapping[str, Sequence[str]],
        forms: Forms,
    ) -> None:
        self._spelling_table = spelling_table
        self._forms = forms
        self._edited_spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for example in edited:
            for token, spelling in zip(example.passage.tokens, example.spellings, strict=True):
                if spelling:
                    self._edited_spellings[token.key][spelling] += 1
        self.guess_word = cache(self._guess_word_uncached)

    def _guess_word_uncached(self, old_spelling: str) -> str | None:
        if (spellings := self._spelling_table.get(old_spelling)) is not None:
            return spellings[0] if len(spellings) == 1 else None
        if old_spelling in self._edited_spellings:
            return self._edited_spellings[old_spelling].most_common(1)[0][0]
        if old_spelling in self._forms:
            return old_spelling

        def score_candidate(word: str) -> float:
            similarity = SequenceMatcher(None, to_skeleton(old_spelling), to_skeleton(word)).ratio()
            shared_accent_count = sum(
                letter in word[-3:] for letter in old_spelling[-2:] if not letter.isascii()
            )
            bonus = self._forms.get_zipf(word) / 25 + shared_accent_count / 5
            return similarity + bonus if similarity >= _MIN_SIMILARITY else 0

        best = max(
            filter(self._forms.__contains__, find_similar_words(old_spelling)),
            key=score_candidate,
            default=None,
        )
        return best if best and len(old_spelling) > 2 and score_candidate(best) else None

    def modernise_example(self, regularised: NormalisationExample) -> NormalisationExample:
        """Return `regularised` with modern spellings, or None where there is no guess."""
        spellings: list[str | None] = []
        for token, old_spelling in zip(
            regularised.passage.tokens, regularised.spellings, strict=True
        ):
            old_parts = filter(None, _SEPARATOR_PATTERN.split(old_spelling or ""))
            modern_parts = [
                part if token.is_fixed or part in " -" else self.guess_word(part)
                for part in old_parts
            ]
            is_name = token.shape != "a" and not (
                old_spelling in self._edited_spellings
                or old_spelling in self._spelling_table
                or token.key in self._forms
            )
            spellings.append(
                "".join(filter(None, modern_parts)) if all(modern_parts) and not is_name else None
            )
        return regularised._replace(spellings=spellings)
