"""What the matchers of verbal and non-verbal expressions share. The tables are model-labelled."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from motjuste.grammar.word_classes import (
    POSSESSIVE_DETERMINERS,
    STRESSED_PRONOUNS,
    extract_preposition,
)
from motjuste.lexicon.entry_archive import Headword
from motjuste.lexicon.forms import Forms
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.lexicon.sense_format import SenseComplement
from motjuste.tagging.features import get_bare_form
from motjuste.tagging.target import Reading, SentenceToken
from motjuste.text.words import iter_token_spans, parse_word_set

THIRD_PERSON_POSSESSIVES = parse_word_set("son sa ses")
REFLEXIVE_PRONOUNS = parse_word_set("me te se nous vous toi")
# These keep their meaning next to any word, although their form does not show it.
UNAMBIGUOUS_EXPRESSIONS = parse_word_set(
    """tout_à_l'heure tout_à_coup tout_d'un_coup tout_de_suite plus_d'une_fois à_la_fois à_peine
    à_tort à_pied au_contraire d'abord d'emblée d'affilée de_suite de_toute_façon
    de_toutes_ses_forces du_moins du_coin_de_l'œil du_bout_des_lèvres en_effet en_apparence
    en_outre en_revanche en_tout_cas par_terre par_hasard par_exemple sans_cesse sans_doute
    à_l'aide_de à_l'égard_de à_l'insu_de au_lieu_de au_moyen_de au_nom_de
    jouer_un_rôle ouvrir_de_grands_yeux adresser_la_parole"""
)


class ExpressionMatch(NamedTuple):
    """An expression in a sentence: `tail` holds its tokens after any intervening words.

    If `is_replaceable` is false, the expression has a form that no substitute can take, and none of
    its words can be replaced alone: "il a grand tort", "de ma part".
    """

    reading: Reading
    head: range
    tail: range = range(0)
    is_replaceable: bool = True

    @property
    def token_count(self) -> int:
        """The number of tokens, apart from clitics before a verb."""
        return len(self.head) + len(self.tail)


@lru_cache(maxsize=10_000)
def split_expression(lemma: str) -> tuple[str, ...]:
    """Return the words of a headword, with elisions undone."""
    return tuple(get_bare_form(lemma[start:end]) for start, end in iter_token_spans(lemma))


def list_complements(headword: Headword) -> list[SenseComplement]:
    """Return the complements of every construction of `headword`."""
    constructions = get_dictionary().get_constructions(*headword)
    return [complement for construction in constructions for complement in construction.complements]


class ExpressionMatcher(ABC):
    """Base class that matches the dictionary's expressions against the tokens of `sentence`."""

    def __init__(self, forms: Forms, sentence: Sequence[SentenceToken]) -> None:
        self._forms, self._tokens = forms, sentence
        self._words = [get_bare_form(token.form) for token in sentence]

    @abstractmethod
    def match_headword(self, headword: Headword, index: int) -> Iterator[ExpressionMatch]:
        """Yield the occurrences of `headword` that contain token `index`."""

    def _has_words(self, words: Sequence[str], start: int, pos: str) -> bool:
        """Return whether `words`, of an expression tagged `pos`, occur from token `start`."""
        return start + len(words) <= len(self._tokens) and all(
            self._has_word(words, offset, start + offset, pos) for offset in range(len(words))
        )

    def _has_word(self, words: Sequence[str], offset: int, index: int, pos: str) -> bool:
        """Return whether token `index` is `words[offset]` or one of its permitted variants."""
        token, word, expected = self._tokens[index], self._words[index], words[offset]
        is_last = offset == len(words) - 1
        if word == expected or (
            word in POSSESSIVE_DETERMINERS and expected in THIRD_PERSON_POSSESSIVES
        ):
            return True
        if is_last and (expected, token.form) == ("si", "s'"):
            return self._words[index + 1 : index + 2] in (["il"], ["ils"])
        # In "en lui disant", the pronoun is a clitic.
        is_clitic = token.head == index + 1 and token.relation != "nsubj"
        if expected == "soi" and word in STRESSED_PRONOUNS and not is_clitic:
            return True
        if is_last and pos == "ADP" and extract_preposition(word) == expected:
            return True
        # "Coups d'œil", "jeunes filles", "saine et sauve", "tomba amoureuse".
        is_inflected = pos == "NOUN" and not {"de", "à", "en"}.intersection(words[:offset])
        is_inflected |= token.pos == "ADJ" and pos in ("ADJ", "VERB")
        is_inflected |= pos == "ADJ" and (offset, expected) == (0, "tout")  # "toute seule"
        is_inflected |= pos == "VERB" and offset == 1 and words[0] == "et"  # "va et vient"
        return is_inflected and (
            expected == token.lemma
            or word == expected + "s"
            or any(entry.lemma == expected for entry in self._forms.get_readings(word))
        )
