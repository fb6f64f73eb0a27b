"""Find the dictionary's expressions around a word, inflected or split by adverbs."""

from collections.abc import Sequence

from motjuste.grammar.word_classes import POSSESSIVE_DETERMINERS, extract_preposition
from motjuste.lexicon.entry_archive import Headword
from motjuste.lexicon.forms import Forms
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.substitution.expression_matcher import THIRD_PERSON_POSSESSIVES, ExpressionMatch
from motjuste.substitution.nonverbal_expressions import NonverbalExpressionMatcher
from motjuste.substitution.verbal_expressions import VerbalExpressionMatcher
from motjuste.tagging.features import get_bare_form
from motjuste.tagging.target import SentenceToken


def find_expressions(
    forms: Forms, sentence: Sequence[SentenceToken], index: int
) -> list[ExpressionMatch]:
    """Return the expressions that contain token `index` of `sentence`, the longest first."""
    verbal_matcher = VerbalExpressionMatcher(forms, sentence)
    nonverbal_matcher = NonverbalExpressionMatcher(forms, sentence)
    matches: list[ExpressionMatch] = []
    for headword in _find_headwords(forms, sentence[index]):
        matcher = verbal_matcher if headword.pos == "VERB" else nonverbal_matcher
        matches.extend(matcher.match_headword(headword, index))
    # Of "au début" and "au début de", the second; of equal lengths, the verb's.
    return sorted(matches, key=lambda match: (-match.token_count, match.reading.pos != "VERB"))


def _find_headwords(forms: Forms, token: SentenceToken) -> list[Headword]:
    """Return the sorted expressions that are indexed under a form or a lemma of `token`."""
    entries, dictionary = forms.get_readings(token.form), get_dictionary()
    keys = {get_bare_form(token.form), token.lemma, extract_preposition(token.form)}
    keys |= {entry.lemma for entry in entries if entry.pos == "VERB"}
    if token.pos in ("NOUN", "ADJ", "ADV"):  # "fils de fer", "petites filles", "toute seule"
        keys |= {token.form.removesuffix("s"), *(entry.lemma for entry in entries)}
    if token.form in POSSESSIVE_DETERMINERS:
        keys |= THIRD_PERSON_POSSESSIVES
    return sorted({headword for key in keys for headword in dictionary.find_expressions(key)})
