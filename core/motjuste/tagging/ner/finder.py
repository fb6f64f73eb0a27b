"""Find names in tagged text as runs of proper nouns, with contextual evidence of their kind."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from motjuste.normalisation.attestations import is_common_word
from motjuste.normalisation.keys import to_lookup_key
from motjuste.tagging.analysis import Analysis
from motjuste.tagging.ner import cues
from motjuste.tagging.ner.false_names import FalseNameDetector
from motjuste.tagging.ner.gazetteer import (
    PERSON_SCORE_BY_KIND,
    get_name_key,
    is_forename,
    is_never_name,
    look_up_name_kind,
)

_ROMAN_NUMERAL = re.compile(r"M*(C[MD]|D?C{0,4})(X[CL]|L?X{0,4})(I[XV]|V?I{0,4})\.?")
_CONTEXT_WORD_COUNT = 4
_MAX_ACRONYM_LENGTH = 3
_MIN_VOTE_COUNT = 3


class MentionEvidence(NamedTuple):
    """The evidence that one mention gives about the kind of a name.

    `kind` is set if a title determines it: "duc d'Orléans" is a person. `person_score` is positive
    for a person and negative for a place. `is_common_word` marks a word that may be tagged as a
    name only because the printer capitalised it. `is_rejected` marks a mention that is no name,
    even if the same word is one elsewhere: "par dieu", or "Christus" in a Latin quotation.
    """

    modern: str
    kind: str = ""
    person_score: float = 0.0
    is_plural: bool = False
    is_common_word: bool = False
    is_rejected: bool = False


class NameRun(NamedTuple):
    """The word indices of one mention of a name, without its title, and its evidence."""

    first_index: int
    last_index: int
    evidence: MentionEvidence


@lru_cache(maxsize=20_000)
def _get_cue_key(spelling: str) -> str:
    return to_lookup_key(spelling).rstrip(".") or spelling


def _is_listed_place(word: Analysis) -> bool:
    return (
        word.upos == "NOUN"
        and not is_common_word(word.lemma)
        and not is_common_word(word.modern)
        and look_up_name_kind(word.modern) == "place"
    )


def detect_mistagged_names(words: Sequence[Analysis], counts: Sequence[int]) -> list[bool]:
    """Return, for each distinct word of a text, whether it is a name regardless of its tag.

    Such a word is capitalised and is not a common word. It is also either tagged as a proper noun
    elsewhere, or in the gazetteer, or repeated in upper case, like the speakers of a play. A
    listed place needs no capital: "en pergame".
    """
    keys = [
        get_name_key(word.form) if word.form[:1].isupper() or _is_listed_place(word) else ""
        for word in words
    ]
    votes: Counter[str] = Counter()
    for word, key, count in zip(words, keys, counts, strict=True):
        if len(key) > _MAX_ACRONYM_LENGTH and not is_never_name(word.modern):
            is_name = word.upos == "PROPN" or (
                look_up_name_kind(word.modern) and not is_common_word(word.modern)
            )
            votes[key] += count * (_MIN_VOTE_COUNT if is_name else word.form.isupper())
    return [votes[key] >= _MIN_VOTE_COUNT for key in keys]


def _iter_territory_name_indices(words: Sequence[Analysis]) -> Iterator[int]:
    """Yield the index of each capitalised noun that names a territory: "le pays de Cocagne"."""
    for index, word in enumerate(words[:-2]):
        if word.lemma in cues.TERRITORY_NOUNS and words[index + 1].lemma == "de":
            name = words[index + 2]
            if name.upos == "NOUN" and name.form.istitle():
                yield index + 2


class NameFinder:
    """Group the proper nouns of a text into mentions of names.

    The arguments after `words` hold word indices. `confirmed_indices` are the words that the user
    tagged as proper nouns.
    """

    def __init__(
        self,
        words: Sequence[Analysis],
        proper_noun_indices: Sequence[int],
        sentence_starts: Sequence[int],
        line_starts: Container[int],
        confirmed_indices: Container[int],
    ) -> None:
        self._words = words
        self._false_name_detector = FalseNameDetector(words)
        self._line_starts = line_starts
        self._confirmed_indices = confirmed_indices
        self._proper_noun_indices = dict.fromkeys(
            sorted({*proper_noun_indices, *_iter_territory_name_indices(words)})
        )
        self._sentence_boundaries = [*sentence_starts, len(words)]

    def find_runs(self) -> list[NameRun]:
        """Return the mentions in text order."""
        runs: list[NameRun] = []
        for index in self._proper_noun_indices:
            first_free_index = runs[-1].last_index + 1 if runs else 0
            if index >= first_free_index and self._can_be_name(index):
                next_sentence_index = bisect_right(self._sentence_boundaries, index)
                sentence_start = self._sentence_boundaries[next_sentence_index - 1]
                sentence_end = self._sentence_boundaries[next_sentence_index]
                first_index = self._extend_left(index, max(sentence_start, first_free_index))
                last_index = self._extend_right(index, sentence_end)
                evidence = self._collect_evidence(
                    first_index, last_index, sentence_start, sentence_end
                )
                if (
                    runs
                    and 0 < first_index - first_free_index < 3
                    and self._is_list_separator(first_free_index, first_index)
                ):
                    evidence = _add_list_evidence(runs[-1].evidence, evidence)
                runs.append(NameRun(first_index, last_index, evidence))
        return runs

    def _can_be_name(self, index: int) -> bool:
        if index not in self._proper_noun_indices:
            return False
        word = self._words[index]
        key = _get_cue_key(word.modern)
        is_excluded = key in cues.NON_NAMES or len(key) < 2 or _ROMAN_NUMERAL.fullmatch(word.form)
        return index in self._confirmed_indices or (key[0].isalpha() and not is_excluded)

    def _extend_left(self, first_index: int, sentence_start: int) -> int:
        """Return the name's first index, including a preceding "Saint", "S." or "La"."""
        words = self._words
        has_separator = first_index - sentence_start > 1 and words[first_index - 1].form in (
            ".",
            "-",
        )
        prefix_index = first_index - 2 if has_separator else first_index - 1
        if (
            prefix_index >= sentence_start
            and _get_cue_key(words[prefix_index].modern) in cues.SAINT_PREFIXES
        ):
            return prefix_index
        if first_index - sentence_start > 1 and words[first_index - 1].form in (
            "La",
            "Le",
            "Du",
            "Des",
        ):
            starts_clause = (
                words[first_index - 2].upos == "PUNCT" or first_index - 1 in self._line_starts
            )
            return first_index if starts_clause else first_index - 1
        return first_index

    def _extend_right(self, last_index: int, sentence_end: int) -> int:
        """Return the name's last index.

        A forename may be followed by a numeral, a particle or a line break: "Anne d'Autriche".
        """
        words = self._words
        while (next_index := last_index + 1) < sentence_end:
            if is_forename(words[last_index].modern):
                if (
                    _ROMAN_NUMERAL.fullmatch(words[next_index].form)
                    and words[next_index].form[0] in "IVX"
                ):
                    return next_index
                limit = min(sentence_end - 1, last_index + 3)
                while (
                    next_index < limit
                    and _get_cue_key(words[next_index].modern) in cues.NAME_PARTICLES
                ):
                    next_index += 1
            elif next_index in self._line_starts:
                break
            if not self._can_be_name(next_index):
                break
            last_index = next_index
        return last_index

    def _is_list_separator(self, start: int, end: int) -> bool:
        keys = [_get_cue_key(word.modern) for word in self._words[start:end]]
        return (
            keys[0] in cues.LIST_SEPARATORS and keys[-1] in cues.LIST_SEPARATORS | cues.FORMS_OF_DE
        )

    def _collect_evidence(
        self, first_index: int, last_index: int, sentence_start: int, sentence_end: int
    ) -> MentionEvidence:
        words = self._words
        # "M." may have been taken for the end of a sentence.
        left_context = words[max(0, first_index - _CONTEXT_WORD_COUNT) : first_index]
        preceding_words = [word for word in reversed(left_context) if word.form != "."]
        if first_index == sentence_start and not (
            preceding_words and _get_cue_key(preceding_words[0].modern) in cues.ABBREVIATED_TITLES
        ):
            preceding_words = []
        name_forms = [
            word.modern for word in words[first_index : last_index + 1] if word.form != "."
        ]
        evidence = _score_context(
            preceding_words,
            " ".join(name_forms),
            words[last_index + 1 : min(sentence_end, last_index + 3)],
        )
        if any(index in self._confirmed_indices for index in range(first_index, last_index + 1)):
            return evidence
        detector = self._false_name_detector
        is_common = len(name_forms) == 1 and (
            is_never_name(name_forms[0]) or detector.is_common_in_context(first_index)
        )
        return evidence._replace(
            is_plural=evidence.is_plural or detector.is_plural(first_index),
            is_common_word=is_common,
            is_rejected=detector.is_latin(first_index, last_index)
            or (len(name_forms) == 1 and detector.is_common_homograph(first_index)),
        )


def _score_context(
    preceding_words: Sequence[Analysis], modern: str, following_words: Sequence[Analysis]
) -> MentionEvidence:
    """Return the evidence from the words around a name; `preceding_words` is nearest first."""
    keys = [_get_cue_key(word.modern) for word in preceding_words] + [""] * _CONTEXT_WORD_COUNT
    lemmas = [_get_cue_key(word.lemma) for word in preceding_words] + [""] * _CONTEXT_WORD_COUNT
    kind, person_score = "", cues.SCORE_BY_PREVIOUS_WORD.get(keys[0], 0.0)
    if keys[0] in cues.TITLES:
        kind = "person"
    elif keys[0] in cues.PLACE_NOUNS:
        kind = "place"
    elif keys[0] in cues.FORMS_OF_DE or (keys[1] == "de" and keys[0] in ("la", "l'")):
        head_index = 1 if keys[0] in cues.FORMS_OF_DE else 2
        head_keys = keys[head_index], lemmas[head_index]
        if cues.OFFICE_TITLES.intersection(head_keys) and look_up_name_kind(modern) == "place":
            kind = "place"
        elif cues.TITLES_BEFORE_DE.intersection(head_keys):
            kind = "person"
        # "Le roi des Lydiens" names a people.
        elif keys[0] != "des" and cues.PLACE_NOUNS_BEFORE_DE.intersection(head_keys):
            kind = "place"
        person_score += max((cues.SCORE_BY_HEAD_WORD.get(key, 0.0) for key in head_keys), key=abs)
    elif keys[0] in cues.DIRECTION_PREPOSITIONS and cues.MOTION_LEMMAS.intersection(lemmas):
        person_score -= 2
    if following_words:
        next_word = following_words[-1] if following_words[0].form == "," else following_words[0]
        person_score += cues.SCORE_BY_NEXT_WORD.get(_get_cue_key(next_word.modern), 0.0)
        is_subject = following_words[0].upos == "VERB" and not (
            preceding_words and preceding_words[0].upos == "ADP"
        )
        person_score += 0.5 * is_subject
        # "Guingamp en Bretagne"
        if following_words[0].modern == "en":
            person_score -= 1.5 * (look_up_name_kind(following_words[-1].modern) == "place")
    return MentionEvidence(modern, kind, person_score, keys[0] in cues.PLURAL_DETERMINERS)


def _add_list_evidence(
    previous_evidence: MentionEvidence, evidence: MentionEvidence
) -> MentionEvidence:
    """Bias `evidence` towards the previous name's kind: "à Lagny, Corbeil et Charenton"."""
    kind = previous_evidence.kind or look_up_name_kind(previous_evidence.modern)
    previous_score = PERSON_SCORE_BY_KIND.get(kind, previous_evidence.person_score)
    return evidence._replace(person_score=evidence.person_score + previous_score * 0.6)
