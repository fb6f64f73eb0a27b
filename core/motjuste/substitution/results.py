"""The result types of the substitution service."""

from dataclasses import asdict, dataclass
from typing import Any

from motjuste.errors import MotjusteError
from motjuste.storage.vocabulary_entries import VocabularyKind
from motjuste.tagging.target import Reading, Reason
from motjuste.text.edits import Edit, Span

_OPTIONAL_FIELDS = ("own", "repeats", "label")


@dataclass(frozen=True, slots=True)
class Substitute:
    """A lemma, its inflected form in this sentence, and the edits that insert it.

    Scores sum to 1 over all the ranked candidates. `confidence` does not depend on the other
    candidates. `sense` is an index in the result's `senses`, if it has any, and `label` is the
    substitute's register, if it is marked. `own` is the kind of the user's vocabulary entry for
    it, if any. `repeats` is true if it occurs in the request's `nearby`.
    """

    lemma: str
    form: str
    score: float
    edits: tuple[Edit, ...]
    sense: int = 0
    own: VocabularyKind | None = None
    repeats: bool = False
    label: str | None = None
    confidence: float = 0.0

    def to_json(self) -> dict[str, Any]:
        """Return the JSON fields, omitting the optional ones that are unset."""
        fields = asdict(self).items()
        return {name: value for name, value in fields if value or name not in _OPTIONAL_FIELDS}


@dataclass(frozen=True, slots=True)
class RankedSense:
    """A sense of the target; `examples` are its first lemmas that fit the sentence."""

    gloss: str
    label: str | None
    probability: float
    examples: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """Return the JSON fields, which exclude `examples`."""
        return {"gloss": self.gloss, "label": self.label, "probability": self.probability}


@dataclass(frozen=True, slots=True)
class Suggestions:
    """The ranked substitutes of one word, or the reason why it has none.

    `model` is "none" where the lexicon ranked alone; `final` is false on a quick answer that
    the encoder can still refine. `modern` is today's spelling of a word in period text.
    `senses` has the likeliest first, and is empty for a word outside the sense dictionary.
    """

    word: str
    span: Span
    sentence: Span
    lemma: str
    pos: str
    readings: tuple[Reading, ...]
    period: str
    method: str
    model: str
    device: str
    substitutes: tuple[Substitute, ...]
    reason: Reason | None = None
    modern: str | None = None
    notice: MotjusteError | None = None
    cached: bool = False
    final: bool = True
    ms: float = 0.0
    senses: tuple[RankedSense, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """Return the JSON reply of `motjuste suggest`."""
        names = ("word", "lemma", "pos", "period", "method", "model", "device", "cached")
        fields = {name: getattr(self, name) for name in names}
        fields |= {"start": self.span.start, "end": self.span.end, "ms": round(self.ms, 1)}
        fields |= {name: value for name in ("modern", "reason") if (value := getattr(self, name))}
        fields["senses"] = [sense.to_json() for sense in self.senses]
        substitutes = [substitute.to_json() for substitute in self.substitutes]
        return fields | {"substitutes": substitutes}


@dataclass(frozen=True, slots=True)
class ModelStatus:
    """The model and device in use for a period; `notice` explains any fallback."""

    model: str
    device: str
    notice: MotjusteError | None
    revision: str
