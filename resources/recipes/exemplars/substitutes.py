"""Parse the substitutes of an exemplar."""

from collections.abc import Iterator
from pathlib import Path

from motjuste.grammar.lexemes import parse_lexeme
from motjuste.lexicon.entry_archive import Headword
from motjuste.lexicon.forms import Forms, Morph, Tense
from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.lexicon.sense_format import split_list
from motjuste.text.letters import fold_word

SOURCE_DIRECTORY = Path(__file__).parents[2] / "exemplars"
_MASCULINE_PARTICIPLE = Morph(Tense.PAST_PARTICIPLE, "", "m", "s")


def _list_citations(forms: Forms, lemma: str, pos: str) -> Iterator[str]:
    """Yield `lemma`, after its participle for an adjective or its infinitive for a verb."""
    if pos == "ADJ" and (participle := forms.inflect_lemma(lemma, "VERB", _MASCULINE_PARTICIPLE)):
        yield participle.form
    if pos == "VERB":
        readings = forms.get_readings(lemma)
        yield from (
            entry.lemma
            for entry in readings
            if entry.pos == pos and entry.morph.tense == Tense.PAST_PARTICIPLE
        )
    yield lemma


def parse_substitutes(forms: Forms, headword: Headword, field: str) -> tuple[str, ...] | None:
    """Return the substitutes that the grammar can inflect, or None if it knows none of them.

    "-" gives an empty tuple.
    """
    if field.strip() == "-":
        return ()
    lemmas = (
        next(_list_citations(forms, fold_word(item), headword.pos)) for item in split_list(field)
    )
    known_lemmas = (
        lemma
        for lemma in lemmas
        if split_reflexive_pronoun(lemma)[0] != headword.lemma
        and parse_lexeme(forms, lemma, headword.pos)
    )
    return tuple(dict.fromkeys(known_lemmas)) or None
