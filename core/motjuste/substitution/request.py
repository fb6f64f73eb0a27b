"""A validated request for substitutes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from motjuste.errors import MotjusteError, check_choice
from motjuste.text.periods import PERIODS

if TYPE_CHECKING:
    from motjuste.normalisation.document_profile import DocumentProfile
    from motjuste.storage.vocabulary_entries import VocabularyEntry

PARTS_OF_SPEECH = ("NOUN", "VERB", "ADJ", "ADV", "ADP", "SCONJ", "CCONJ")
MAX_CANDIDATE_COUNT = 500
MAX_LEMMA_LENGTH = 100


@dataclass(frozen=True, slots=True)
class Request:
    """The target text[start:end], in code points; an empty span selects the word around it.

    `lemma` and `pos` force a reading. `candidates` are lemmas to rank instead of the lexicon's.
    `profile` describes the whole document, if `text` is only a part of it.
    `vocabulary` holds the user's entries. Substitutes that occur in `nearby` are ranked last.
    `sense` is the gloss of the only sense to list substitutes for.
    """

    text: str
    start: int
    end: int
    period: str = "auto"
    lemma: str | None = None
    pos: str | None = None
    candidates: Sequence[str] | None = None
    top: int = 30
    profile: "DocumentProfile | None" = None
    vocabulary: "Sequence[VocabularyEntry]" = ()
    nearby: str = ""
    sense: str | None = None

    @classmethod
    def from_marked_sentence(cls, sentence: str, **options: Any) -> "Request":
        """Parse a sentence whose target is in brackets: "Il [ferme] la porte".

        Brackets that contain no letter or digit are plain text.
        """
        matches = [m for m in re.finditer(r"\[([^\[\]]*)\]", sentence) if re.search(r"\w", m[1])]
        if len(matches) != 1:
            raise MotjusteError("Put one word in brackets, as in 'Il [ferme] la porte.'")
        match = matches[0]
        text = sentence[: match.start()] + match[1] + sentence[match.end() :]
        return cls(text, match.start(), match.end() - 2, **options)

    def __post_init__(self) -> None:
        if not isinstance(self.text, str) or not isinstance(self.lemma, str | None):
            raise MotjusteError("text and lemma must be strings.")
        if not isinstance(self.sense, str | None):
            raise MotjusteError("sense must be a string: the gloss of one of the word's senses.")
        if any(type(number) is not int for number in (self.start, self.end, self.top)):
            raise MotjusteError("start, end and top must be whole numbers.")
        if not 0 <= self.start <= self.end <= len(self.text):
            raise MotjusteError(
                "The span {start}:{end} is not inside the text, which has {length} characters.",
                start=self.start,
                end=self.end,
                length=len(self.text),
            )
        if self.top < 1:
            raise MotjusteError("top must be at least 1.")
        check_choice("period", self.period, PERIODS)
        if self.pos is not None:
            check_choice("pos", self.pos, PARTS_OF_SPEECH)
        if self.candidates is not None and not _is_lemma_list(self.candidates):
            raise MotjusteError(
                "candidates must be a list of at most {count} lemmas, each under {length} letters.",
                count=MAX_CANDIDATE_COUNT,
                length=MAX_LEMMA_LENGTH,
            )


def _is_lemma_list(candidates: object) -> bool:
    return (
        isinstance(candidates, list | tuple)
        and len(candidates) <= MAX_CANDIDATE_COUNT
        and all(isinstance(lemma, str) and len(lemma) < MAX_LEMMA_LENGTH for lemma in candidates)
    )
