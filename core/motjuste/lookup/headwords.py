"""Resolve a typed or clicked form to its headwords."""

import re
from collections.abc import Iterator

from motjuste.lexicon.entry_archive import Headword
from motjuste.lexicon.forms import Forms
from motjuste.lexicon.reform import to_traditional
from motjuste.lexicon.sense_dictionary import get_dictionary, to_dictionary_class
from motjuste.lexicon.sense_format import DICTIONARY_CLASSES
from motjuste.text.inclusive import strip_inclusive_ending
from motjuste.text.letters import fold_word

_CITATION_FORM_WEIGHT = 4
_LEADING_CLITIC = re.compile(r"(?:[cdjlmnst]|qu)' ?|(?:se|le|la|les|un|une) ")
_ENCLITIC = re.compile(r"(?:-t)?-(?:je|tu|ils?|elles?|on|[nv]ous|[mt]oi|le|la|les|lui|en|y|ci|là)$")
_FINAL_PREPOSITION = re.compile(r" (?:à|de|sur|dans|en|pour|avec)$")


def find_headwords(forms: Forms, word: str) -> list[Headword]:
    """Return the headwords of which `word` is a form in today's spelling, likeliest first.

    Clitics ("s’enfuit", "dit-il") and a final preposition are ignored if `word` has no entry.
    """
    form = strip_inclusive_ending(fold_word(word))
    bare_form = form[match.end() :] if (match := _LEADING_CLITIC.match(form)) else form
    stripped_form = _FINAL_PREPOSITION.sub("", _ENCLITIC.sub("", bare_form))
    for variant in (form, bare_form, stripped_form):
        spellings = variant, to_traditional(variant)
        headwords = {h for spelling in spellings for h in _generate_headwords(forms, spelling)}
        if variant != form and form.startswith(("se ", "s'")):
            headwords = {headword for headword in headwords if headword.pos == "VERB"}
        if headwords:
            return sorted(headwords, key=lambda h: (-_score_headword(h, variant), h))
    return []


def _generate_headwords(forms: Forms, form: str) -> Iterator[Headword]:
    dictionary = get_dictionary()
    for entry in (*forms.get_readings(form), *dictionary.find_obsolete_words(form)):
        if (pos := to_dictionary_class(entry.pos)) in DICTIONARY_CLASSES:
            yield Headword(entry.lemma, pos)
    # An expression inflects its first word: "tournait en rond", "coups d'œil".
    head, separator, tail = form.partition(" ")
    # Of a single word, only these classes share their forms: "ses" is no form of the noun "son".
    readings = [e for e in forms.get_readings(head) if separator or e.pos in ("NOUN", "ADJ")]
    for lemma in {head, *(entry.lemma for entry in readings)}:
        citation = lemma + separator + tail
        for pos in DICTIONARY_CLASSES:
            if dictionary.get_senses(citation, pos):
                yield Headword(citation, pos)


def _score_headword(headword: Headword, form: str) -> int:
    """Return the total frequency of the senses, weighted up if `form` is the headword itself."""
    total = sum(sense.modern_frequency for sense in get_dictionary().get_senses(*headword))
    return total * (_CITATION_FORM_WEIGHT if headword.lemma == form else 1)
