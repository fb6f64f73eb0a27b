"""Recognise words that the tagger takes for names because they are unknown or capitalised."""

import re
from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from motjuste.normalisation.attestations import is_common_word
from motjuste.normalisation.keys import remove_word_breaks, to_lookup_key
from motjuste.tagging.analysis import Analysis
from motjuste.tagging.ner import cues
from motjuste.tagging.ner.gazetteer import look_up_name_kind

_LATIN_ENDING = re.compile(r"..(?:[aiu]m|[aiou]s|[aioæ]|ae|[aei]t|[auei]nt|tur|[aei]re|es)$")
_DISTINCTIVE_LATIN_ENDING = re.compile(r"(?:[au]m|[iu]bus|ae|æ|unt|tur)$")
_LATIN_CONTEXT_WORD_COUNT, _MIN_LATIN_WORD_COUNT = 3, 2
_ADJECTIVE_ENDING = re.compile(
    r"...(?:ique|icque|i[ae]n|ienne|iane|al|ale|ine|ière|ois|oise|esque)s?$"
)
# Classical names end in -as, -is, -os, -us or -ès.
_PLURAL_ENDING = re.compile(r"(?:[^aiouyè]s|aux)$")


def _is_latin_word(word: Analysis) -> bool:
    key = to_lookup_key(word.form)
    if key in cues.SHORT_LATIN_WORDS:
        return True
    # A list of names is no Latin, and an old French spelling has a lemma in the lexicon.
    return (
        word.form.islower()
        and bool(_LATIN_ENDING.search(key))
        and not is_common_word(word.modern)
        and (bool(_DISTINCTIVE_LATIN_ENDING.search(key)) or not is_common_word(word.lemma))
    )


def _has_plural_ending(word: Analysis) -> bool:
    return bool(_PLURAL_ENDING.search(word.modern.lower())) and look_up_name_kind(word.modern) in (
        "",
        "other",
    )


class FalseNameDetector:
    """Examine the words of one text that are tagged as proper nouns."""

    def __init__(self, words: Sequence[Analysis]) -> None:
        self._words = words
        self._count_by_form = Counter(map(attrgetter("form"), words))

    def is_latin(self, first_index: int, last_index: int) -> bool:
        """Return whether the words from `first_index` to `last_index` are in a Latin quotation."""
        latin_word_count = sum(map(_is_latin_word, self._words[first_index : last_index + 1]))
        for indices in (
            range(first_index - 1, -1, -1),
            range(last_index + 1, len(self._words)),
        ):
            for index in indices[:_LATIN_CONTEXT_WORD_COUNT]:
                word = self._words[index]
                if _is_latin_word(word):
                    latin_word_count += 1
                elif word.form.islower() and word.form not in cues.LATIN_HOMOGRAPHS:
                    break
        return latin_word_count >= _MIN_LATIN_WORD_COUNT

    def is_common_homograph(self, index: int) -> bool:
        """Return whether the word at `index` is the common word spelled like a name: "un Lion"."""
        word = self._words[index]
        return is_common_word(word.modern) and (
            word.form.islower() or self._follows_common_determiner(index)
        )

    def is_common_in_context(self, index: int) -> bool:
        """Return whether the text uses the unlisted word at `index` as a noun or an adjective."""
        word = self._words[index]
        if look_up_name_kind(word.modern):
            return False
        form = remove_word_breaks(word.form)
        is_mostly_lower_case = (
            self._count_by_form[form.lower()] + form.islower()
            > (self._count_by_form[form.capitalize()])
        )
        follows_noun = index > 0 and self._words[index - 1].upos == "NOUN"
        return (
            is_mostly_lower_case
            or to_lookup_key(word.form).rstrip(".") in cues.REFERENCE_WORDS
            or self._follows_common_determiner(index)
            or (follows_noun and bool(_ADJECTIVE_ENDING.search(word.modern)))
        )

    def is_plural(self, index: int) -> bool:
        """Return whether the word at `index` has a plural ending and is next to a plural.

        That plural may be another item of a list: "Tigres, Onagres et Catoblepes".
        """
        words = self._words
        if not _has_plural_ending(words[index]):
            return False
        if index > 0 and (
            words[index - 1].upos == "NUM"
            or (
                words[index - 1].upos in ("NOUN", "ADJ", "DET")
                and words[index - 1].modern.endswith(("s", "x"))
            )
        ):
            return True
        return any(
            0 <= index + 2 * step < len(words)
            and words[index + step].modern in cues.LIST_SEPARATORS
            and words[index + 2 * step].upos in ("NOUN", "PROPN", "ADJ")
            and _has_plural_ending(words[index + 2 * step])
            for step in (-1, 1)
        )

    def _follows_common_determiner(self, index: int) -> bool:
        return index > 0 and self._words[index - 1].modern.lower() in cues.COMMON_NOUN_DETERMINERS
