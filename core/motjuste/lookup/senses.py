"""Convert the sense dictionary's records to senses that a reader can understand."""

from motjuste.grammar.onsets import add_reflexive_pronoun
from motjuste.lexicon.entry_archive import Headword
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.lexicon.sense_format import (
    ComplementCategory,
    Construction,
    Sense,
    SenseComplement,
    SenseSubstitute,
)
from motjuste.lexicon.usage import Register
from motjuste.lookup.entries import EntrySense, EntrySubstitute

_MAX_COLLOCATE_COUNT = 8
_PLACEHOLDER_BY_CATEGORY = {
    ComplementCategory.NOUN_PHRASE: "qqn/qqch",
    ComplementCategory.INFINITIVE: "+ infinitif",
    ComplementCategory.CLAUSE: "que…",
    ComplementCategory.ATTRIBUTE: "+ adjectif",
    ComplementCategory.LOCATIVE: "quelque part",
    ComplementCategory.INDICATIVE: "+ indicatif",
    ComplementCategory.SUBJUNCTIVE: "+ subjonctif",
}


def describe_senses(headword: Headword) -> tuple[EntrySense, ...]:
    """Return the senses of `headword`: today's, the commonest first, then the lost ones."""
    senses = sorted(
        get_dictionary().get_senses(*headword), key=lambda sense: -sense.modern_frequency
    )
    return tuple(_describe_sense(headword, sense) for sense in senses)


def _describe_sense(headword: Headword, sense: Sense) -> EntrySense:
    register = sense.register if sense.modern_frequency else Register.EARLY_MODERN
    return EntrySense(
        gloss=sense.gloss,
        construction=_format_construction(headword, sense.constructions[0]),
        label=str(register),
        example=sense.example,
        substitutes=tuple(map(_describe_substitute, sense.substitutes)),
        collocates=sense.cues[:_MAX_COLLOCATE_COUNT],
    )


def _describe_substitute(substitute: SenseSubstitute) -> EntrySubstitute:
    required = [c for c in substitute.complements[:1] if not c.is_optional]
    preposition = required[0].preposition if required else ""
    return EntrySubstitute(substitute.lemma, preposition, str(substitute.register))


def _format_construction(headword: Headword, construction: Construction) -> str:
    """Return "se fier à qqn/qqch" for `se ~ à N`, or "" if that would be the bare headword."""
    citation = headword.lemma
    if "se" in construction.markers:
        citation = add_reflexive_pronoun(citation)
    # For an adjective, `~ N` is a position and not a complement.
    complements = [c for c in construction.complements if c.preposition or headword.pos != "ADJ"]
    text = " ".join(filter(None, [citation, *map(_format_complement, complements)]))
    return "" if text == headword.lemma else text


def _format_complement(complement: SenseComplement) -> str:
    if complement.category not in _PLACEHOLDER_BY_CATEGORY:
        return ""
    text = f"{complement.preposition} {_PLACEHOLDER_BY_CATEGORY[complement.category]}".lstrip()
    return f"({text})" if complement.is_optional else text
