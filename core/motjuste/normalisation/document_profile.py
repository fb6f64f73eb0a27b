"""The period and spelling conventions detected in a whole document."""

from dataclasses import dataclass
from functools import lru_cache

from motjuste.lexicon.reform import uses_reform
from motjuste.normalisation.period import detect_period
from motjuste.normalisation.service import load_normaliser
from motjuste.normalisation.spelling_profile import SpellingProfile
from motjuste.text.sampling import sample_text


@dataclass(frozen=True, slots=True)
class DocumentProfile:
    """A document's detected period, its usual apostrophe, and a sample of its text."""

    period: str
    apostrophe: str
    text_sample: str

    @classmethod
    def from_text(cls, text: str) -> "DocumentProfile":
        """Detect the profile of `text` from a sample."""
        text = sample_text(text)
        return cls(detect_period(text), max("’'", key=text.count), text)

    @property
    def spelling_profile(self) -> SpellingProfile:
        """The Early Modern spelling profile learnt from `text_sample`, cached."""
        return _learn_spelling_profile(self.text_sample)

    @property
    def uses_reform(self) -> bool:
        """Whether the document follows the spelling of 1990."""
        return _uses_reform(self.text_sample)


_uses_reform = lru_cache(maxsize=8)(uses_reform)


@lru_cache(maxsize=8)
def _learn_spelling_profile(text: str) -> SpellingProfile:
    return SpellingProfile.from_text(text, load_normaliser(None))
