"""The result of a dictionary lookup. The fields are the keys of `motjuste lookup --json`."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class EntrySubstitute:
    """A substitute, the preposition of its first complement, and its register if marked."""

    lemma: str
    preposition: str
    label: str


@dataclass(frozen=True, slots=True)
class EntrySense:
    """One sense of an entry.

    Attributes:
        construction: The usual construction, in French: "compter sur qqch/qqn". Empty if the
            headword stands alone.
        label: The register, if marked; "early-modern" for a sense that is no longer in use.
        example: A sentence with the headword in brackets.
        collocates: Lemmas that often occur with this sense.
    """

    gloss: str
    construction: str
    label: str
    example: str
    substitutes: tuple[EntrySubstitute, ...]
    collocates: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class InflectedForm:
    """One cell of a paradigm. `tense` is a lower-case `Tense` name; unmarked fields are empty."""

    form: str
    tense: str
    person: str
    gender: str
    number: str


@dataclass(frozen=True, slots=True)
class DictionaryEntry:
    """What the lexicon and the sense dictionary hold on one lemma and part of speech.

    `synonyms` come from the synonym graph, and are given only if there are no `senses`.
    """

    lemma: str
    pos: str
    senses: tuple[EntrySense, ...]
    synonyms: tuple[str, ...]
    antonyms: tuple[str, ...]
    expressions: tuple[str, ...]
    forms: tuple[InflectedForm, ...]


@dataclass(frozen=True, slots=True)
class LookupResult:
    """The entries of `word`, likeliest first, or spelling `corrections` if it is unknown."""

    word: str
    entries: tuple[DictionaryEntry, ...]
    corrections: tuple[str, ...] = ()
