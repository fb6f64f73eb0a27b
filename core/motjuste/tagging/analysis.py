"""The lemma, part of speech and morphology assigned to a token."""

from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Self

from motjuste.tagging import cattex


@dataclass(frozen=True)
class Analysis:
    """The labels of a token. `form` is its original spelling and `modern` its normalised one.

    `pos` and `morph` are CATTEX in an Early Modern text, and otherwise equal `upos` and `feats`.
    """

    form: str
    modern: str
    lemma: str
    pos: str
    morph: str
    upos: str
    feats: str

    @property
    def is_punctuation(self) -> bool:
        """Whether the token is a punctuation mark."""
        return self.upos == "PUNCT"

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        """Unpickle through __init__, so that a long list does not hold the GIL throughout."""
        return type(self), tuple(vars(self).values())

    def with_labels(self, lemma: str, pos: str, morph: str) -> Self:
        """Return a copy with these labels, and with `upos` and `feats` derived from them."""
        if (pos, morph) == (self.pos, self.morph):
            return replace(self, lemma=lemma)
        upos, feats = (
            cattex.convert_to_ud(pos, morph) if pos in cattex.CATTEX_TAGS else (pos, morph)
        )
        if (
            self.upos == "AUX"
            and upos == "VERB"
            and pos in cattex.CATTEX_TAGS
            and lemma == self.lemma
        ):
            upos = self.upos
        return replace(self, lemma=lemma, pos=pos, morph=morph, upos=upos, feats=feats)


@dataclass(frozen=True)
class Annotation(Analysis):
    """The analysis of text[start:end].

    `confidence` is the probability of its tag, reduced if the lemma is guessed.
    """

    start: int
    end: int
    confidence: float


# Return the fields of an Analysis as a tuple.
get_analysis_fields = attrgetter(*Analysis.__match_args__)
