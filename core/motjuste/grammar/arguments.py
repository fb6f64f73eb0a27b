"""The phrases and pronouns that a target may govern, and their match with a construction."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from motjuste.grammar.complement_phrases import has_following_infinitive, is_adjunct
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.word_classes import extract_preposition
from motjuste.lexicon.forms import Morph, Tense
from motjuste.lexicon.sense_format import (
    GOVERNED_PREPOSITIONS,
    ComplementCategory,
    Construction,
    SenseComplement,
)
from motjuste.text.words import parse_word_set

# A category, and the preposition that introduces it.
ArgumentRole = tuple[ComplementCategory, str]
DIRECT_OBJECT: ArgumentRole = ComplementCategory.NOUN_PHRASE, ""
DATIVE: ArgumentRole = ComplementCategory.NOUN_PHRASE, "à"
ATTRIBUTE: ArgumentRole = ComplementCategory.ATTRIBUTE, ""
LOCATIVE: ArgumentRole = ComplementCategory.LOCATIVE, ""
# The weight of an argument that every substitute must accept.
REQUIRED_WEIGHT = 1.0
_UNLIKELY_ROLE_COST = 0.8
_LOCATIVE_PREPOSITIONS = parse_word_set(
    "à dans sur sous vers chez en par de devant derrière entre parmi contre jusque"
)


class Realisation(Enum):
    """How an argument appears in the sentence."""

    PHRASE = auto()
    CLITIC = auto()
    REFLEXIVE = auto()
    RELATIVE = auto()
    # Its preposition cannot change, as with the subject of a passive.
    FIXED = auto()


class Argument(NamedTuple):
    """A possible complement that begins at token `start`.

    `weight` ranges from 0 (probably an adjunct) to `REQUIRED_WEIGHT`. `antecedent` is a relative's.
    `unlikely_roles` are those of `roles` that the parse speaks against.
    """

    start: int
    roles: tuple[ArgumentRole, ...]
    weight: float
    realisation: Realisation = Realisation.PHRASE
    antecedent: Morph = Morph()
    unlikely_roles: tuple[ArgumentRole, ...] = ()


class ArgumentLink(NamedTuple):
    """An argument, with its complement in the target's construction and in a substitute's."""

    argument: Argument
    old_complement: SenseComplement
    new_complement: SenseComplement

    @property
    def is_changed(self) -> bool:
        """Whether the rewrite must add, replace or remove a preposition."""
        return self.old_complement[:2] != self.new_complement[:2]


@dataclass(frozen=True)
class ConstructionMatch:
    """The result of matching a construction against the arguments in a sentence.

    `bindings` has the argument, if any, of each complement of `construction`.
    """

    construction: Construction
    bindings: tuple[Argument | None, ...]
    unbound: tuple[Argument, ...]
    marker_conflict: float

    @property
    def missing_count(self) -> int:
        """The number of obligatory complements that the sentence lacks."""
        pairs = zip(self.construction.complements, self.bindings, strict=True)
        return sum(
            argument is None and not complement.is_optional for complement, argument in pairs
        )

    @property
    def unbound_weight(self) -> float:
        """The total weight of the arguments that the construction does not explain."""
        return sum(argument.weight for argument in self.unbound)

    @property
    def unlikely_count(self) -> int:
        """The number of arguments that are bound in one of their unlikely roles."""
        pairs = zip(self.construction.complements, self.bindings, strict=True)
        return sum(
            complement[:2] in argument.unlikely_roles for complement, argument in pairs if argument
        )

    @cached_property
    def cost(self) -> float:
        """The mismatch cost, which is 0 for a construction that explains the whole sentence."""
        cost = self.missing_count + self.unbound_weight + 2 * self.marker_conflict
        return cost + _UNLIKELY_ROLE_COST * self.unlikely_count

    @cached_property
    def is_exact(self) -> bool:
        """Whether a word with this construction is grammatical in the sentence."""
        has_required = any(argument.weight >= REQUIRED_WEIGHT for argument in self.unbound)
        return not (self.missing_count or has_required or self.marker_conflict >= 1)


def has_role(constructions: Iterable[Construction], role: ArgumentRole) -> bool:
    """Return whether any of `constructions` has a complement in `role`."""
    return any(complement[:2] == role for each in constructions for complement in each.complements)


def match_arguments(
    construction: Construction, arguments: Sequence[Argument], marker_conflict: float
) -> ConstructionMatch:
    """Bind each complement to the first free argument that can realise it."""
    unbound, bindings = list(arguments), []
    for complement in construction.complements:
        argument = next(
            (candidate for candidate in unbound if complement[:2] in candidate.roles), None
        )
        if argument is not None:
            unbound.remove(argument)
        bindings.append(argument)
    return ConstructionMatch(construction, tuple(bindings), tuple(unbound), marker_conflict)


def get_phrase_roles(sentence: TargetSentence, index: int) -> tuple[ArgumentRole, ...]:
    """Return the roles of the prepositional phrase that begins at token `index`, if one does."""
    word = extract_preposition(sentence.words[index])
    is_preposition = word in GOVERNED_PREPOSITIONS or word in _LOCATIVE_PREPOSITIONS
    if (
        not is_preposition
        or sentence.is_clitic(index)
        or sentence.get_tense(index + 1) == Tense.PRESENT_PARTICIPLE
    ):
        return ()
    if sentence.is_verb(index) or sentence.pos[index + 1] == "SCONJ":  # "entre", "comme si"
        return ()
    if has_following_infinitive(sentence, index):
        return ((ComplementCategory.INFINITIVE, word),)
    roles: list[ArgumentRole] = [(ComplementCategory.NOUN_PHRASE, word)]
    if sentence.words[index + 1 : index + 3] == ["ce", "que"]:
        roles.append((ComplementCategory.CLAUSE, word))
    if sentence.is_adjective(sentence.skip_adverbs_forward(index)):  # "passer pour fou"
        roles.append((ComplementCategory.ATTRIBUTE, word))
    if word in _LOCATIVE_PREPOSITIONS:
        roles.append(LOCATIVE)
    return tuple(roles)


def read_following_argument(
    sentence: TargetSentence, index: int, weight: float
) -> tuple[Argument, ...]:
    """Return the phrase or clause that begins at token `index`, after a noun or an adjective."""
    if sentence.words[index] == "que" and sentence.pos[index] == "SCONJ":
        return (Argument(index, ((ComplementCategory.CLAUSE, ""),), 0.0, Realisation.FIXED),)
    roles = get_phrase_roles(sentence, index)
    if not roles or is_adjunct(sentence, index):
        return ()
    is_infinitive = roles[0][0] == ComplementCategory.INFINITIVE
    return (Argument(index, roles, 2 * weight if is_infinitive else weight),)
