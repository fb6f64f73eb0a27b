"""Parse the lines of the sense dictionary. The format is specified in docs/dictionary.md."""

import re
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from motjuste.lexicon.usage import Register
from motjuste.text.words import parse_word_set

DICTIONARY_CLASSES = ("NOUN", "VERB", "ADJ", "ADV", "ADP", "CONJ")
GOVERNED_PREPOSITIONS = parse_word_set(
    """à de sur sous dans en par pour avec sans contre vers envers entre parmi chez après avant
    devant derrière comme"""
)
REGISTER_BY_LABEL = {
    "fam.": Register.FAMILIAR,
    "arg.": Register.SLANG,
    "péj.": Register.PEJORATIVE,
    "litt.": Register.LITERARY,
    "vieilli": Register.DATED,
    "rég.": Register.REGIONAL,
    "rare": Register.RARE,
    "classique": Register.EARLY_MODERN,
}
_FIELD_COUNT = 6
_FREQUENCY = re.compile(r"([0-5])(?::([0-5]))?")
_LABELLED_TEXT = re.compile(r"(.*?)(?: \(([^()]*)\))?")
_CONSTRUCTION = re.compile(r"((?:(?:il|se|ne|N|m|f|pl) )*)~(.*)")
_FINAL_PREPOSITION = re.compile(rf" (?:{'|'.join(GOVERNED_PREPOSITIONS)})(?:,|$| \()")
_COMPLEMENT = re.compile(r" (\()?(?:([a-zàè]+) )?([A-Z]+)(?(1)\))")


class SenseFormatError(ValueError):
    """A dictionary line does not follow the format."""


class ComplementCategory(StrEnum):
    """The syntactic category of a complement."""

    NOUN_PHRASE = "N"
    INFINITIVE = "INF"
    CLAUSE = "QUE"
    ATTRIBUTE = "ADJ"
    LOCATIVE = "LOC"
    QUOTATION = "CIT"
    INDICATIVE = "IND"
    SUBJUNCTIVE = "SUBJ"
    SENTENCE = "P"


class SenseComplement(NamedTuple):
    """One complement of a construction; `preposition` is empty if the complement is direct."""

    category: ComplementCategory
    preposition: str = ""
    is_optional: bool = False


class Construction(NamedTuple):
    """The complements after the headword, and the `markers` before it (`se`, `il`, `pl`...)."""

    markers: frozenset[str] = frozenset()
    complements: tuple[SenseComplement, ...] = ()


class SenseSubstitute(NamedTuple):
    """A substitute; `complements` are parallel to those of its sense's first construction."""

    lemma: str
    complements: tuple[SenseComplement, ...]
    register: Register


class Sense(NamedTuple):
    """One sense of a headword. Frequencies range from 0 (not in use) to 5."""

    modern_frequency: int
    early_modern_frequency: int
    constructions: tuple[Construction, ...]
    gloss: str
    register: Register
    substitutes: tuple[SenseSubstitute, ...]
    cues: tuple[str, ...]
    example: str


def parse_sense(line: str, pos: str) -> Sense:
    """Parse one sense line of an entry whose part of speech is `pos`."""
    fields = [field.strip() for field in line.split("|")]
    if len(fields) != _FIELD_COUNT:
        raise SenseFormatError(f"expected {_FIELD_COUNT} fields, found {len(fields)}")
    frequency_field, construction_field, gloss_field, substitute_field, cue_field, example = fields
    if not (frequency := _FREQUENCY.fullmatch(frequency_field)):
        raise SenseFormatError(f"invalid frequency {frequency_field!r}")
    constructions = tuple(parse_construction(part) for part in construction_field.split(";"))
    if not constructions[0].complements and _FINAL_PREPOSITION.search(substitute_field):
        # In `- ; ~ à N`, the prepositions of the substitutes belong to the second construction.
        constructions = tuple(
            sorted(constructions, key=lambda construction: not construction.complements)
        )
    substitutes = tuple(
        _parse_substitute(item, pos, constructions[0].complements)
        for item in split_list(substitute_field)
    )
    return Sense(
        int(frequency[1]),
        int(frequency[2] or frequency[1]),
        constructions,
        *_split_label(gloss_field),
        substitutes,
        tuple(split_list(cue_field)),
        example,
    )


def split_list(field: str) -> list[str]:
    """Split a comma-separated field into its non-empty items."""
    return [item for part in field.split(",") if (item := part.strip())]


@cache
def parse_construction(text: str) -> Construction:
    """Parse one construction, such as `se ~ de N` or `-`."""
    text = text.strip()
    if text == "-":
        return Construction()
    if not (match := _CONSTRUCTION.fullmatch(text)):
        raise SenseFormatError(f"invalid construction {text!r}")
    return Construction(frozenset(match[1].split()), _parse_complements(match[2]))


def _parse_complements(text: str) -> tuple[SenseComplement, ...]:
    if _COMPLEMENT.sub("", text):
        raise SenseFormatError(f"invalid complements {text.strip()!r}")
    complements = []
    for parenthesis, preposition, category in _COMPLEMENT.findall(text):
        if category not in list(ComplementCategory):
            raise SenseFormatError(f"unknown category {category!r}")
        if preposition and preposition not in GOVERNED_PREPOSITIONS:
            raise SenseFormatError(f"unknown preposition {preposition!r}")
        complements.append(
            SenseComplement(ComplementCategory(category), preposition, bool(parenthesis))
        )
    return tuple(complements)


def _split_label(text: str) -> tuple[str, Register]:
    match = _LABELLED_TEXT.fullmatch(text)
    assert match
    if match[2] is not None and match[2] not in REGISTER_BY_LABEL:
        raise SenseFormatError(f"unknown label ({match[2]}) in {text!r}")
    return match[1], REGISTER_BY_LABEL.get(match[2] or "", Register.STANDARD)


def _parse_substitute(
    item: str, pos: str, inherited: tuple[SenseComplement, ...]
) -> SenseSubstitute:
    """Parse a substitute; `inherited` are the complements of the sense's first construction."""
    text, register = _split_label(item)
    words = text.split()
    if pos in ("ADP", "CONJ"):
        return SenseSubstitute(text, inherited, register)
    end = next((index for index, word in enumerate(words) if word.isupper()), len(words))
    is_explicit = end < len(words)
    has_preposition = bool(inherited) and end > 1 and words[end - 1] in GOVERNED_PREPOSITIONS
    lemma = " ".join(words[: end - has_preposition])
    if is_explicit:
        complements = _parse_complements(" " + " ".join(words[end - has_preposition :]))
        if len(complements) > len(inherited):
            raise SenseFormatError(f"{item!r} has more complements than the first construction")
        return SenseSubstitute(lemma, complements + inherited[len(complements) :], register)
    if not inherited or (pos != "VERB" and not has_preposition):
        return SenseSubstitute(lemma, inherited, register)
    first_complement = inherited[0]._replace(preposition=words[-1] if has_preposition else "")
    if has_preposition and first_complement.category == ComplementCategory.LOCATIVE:
        first_complement = first_complement._replace(category=ComplementCategory.NOUN_PHRASE)
    return SenseSubstitute(lemma, (first_complement, *inherited[1:]), register)
