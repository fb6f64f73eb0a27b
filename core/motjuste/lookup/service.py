"""Entry point of dictionary lookups. It loads neither the tagger nor an encoder."""

from functools import cache

import numpy as np

from motjuste.errors import MotjusteError
from motjuste.lexicon.entry_archive import Headword
from motjuste.lexicon.forms import LexiconEntry, Tense, get_lexicon
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.lexicon.synonym_graph import SynonymGraph
from motjuste.lookup.entries import DictionaryEntry, InflectedForm, LookupResult
from motjuste.lookup.headwords import find_headwords
from motjuste.lookup.senses import describe_senses
from motjuste.text.edits import apply_edits
from motjuste.text.letters import fold_word

MAX_WORD_LENGTH = 100
_MAX_SYNONYM_COUNT = 12
_SURROUNDING_PUNCTUATION = ' .,;:!?…«»“”"()[]'

_get_graph = cache(SynonymGraph)


def look_up_word(word: str, text_before: str = "") -> LookupResult:
    """Return the entries of a word or expression, in any inflection or period spelling.

    The entry that fits after `text_before` comes first: the noun for "sourire" after "un ".
    """
    word = " ".join(word.split()).strip(_SURROUNDING_PUNCTUATION)
    if len(word) > MAX_WORD_LENGTH:
        raise MotjusteError(
            "Look up a word or an expression of at most {count} characters.", count=MAX_WORD_LENGTH
        )
    if not word:
        return LookupResult(word, ())
    forms = get_lexicon()
    headwords = find_headwords(forms, word)
    # A period spelling can be the form of a rare modern word, which has no senses.
    if not any(get_dictionary().get_senses(*headword) for headword in headwords):
        headwords = list(dict.fromkeys(headwords + find_headwords(forms, _modernise_word(word))))
    if not headwords and fold_word(word) not in forms:
        return LookupResult(word, (), _find_corrections(word))
    if text_before and len(headwords) > 1:
        likeliest = _guess_headword(word, text_before)
        headwords.sort(key=lambda headword: headword != likeliest)
    entries = [_build_entry(headword) for headword in headwords]
    # The lexicon has rare homographs, such as the noun "dan" for "dans".
    informative_entries = [
        entry
        for entry in entries
        if entry.senses or entry.synonyms or entry.lemma == fold_word(word)
    ]
    return LookupResult(word, tuple(informative_entries or entries))


def preload_resources() -> None:
    """Load the synonym graph, the normaliser and the spelling index, ahead of their use."""
    _get_graph()
    _modernise_word("roy")
    _find_corrections("roy")


def _guess_headword(word: str, text_before: str) -> Headword | None:
    """Return the lemma and the class that the preceding words suggest for `word`, if any."""
    from motjuste.proofreading.line_analyser import TextLines
    from motjuste.proofreading.service import get_line_analyser

    [line] = get_line_analyser().analyse_lines(TextLines([text_before + word]))
    lemmas = (item.lemma for item in line.occurrences if item.start == len(text_before))
    return next((Headword(lemma.text, lemma.pos) for lemma in lemmas), None)


def _find_corrections(word: str) -> tuple[str, ...]:
    from motjuste.proofreading.service import suggest_corrections

    return tuple(suggest_corrections(word))


def _modernise_word(word: str) -> str:
    from motjuste.normalisation.service import load_normaliser

    changes = load_normaliser(None).normalise_text(word)
    return apply_edits(word, [change.edit for change in changes])


def _build_entry(headword: Headword) -> DictionaryEntry:
    dictionary, senses = get_dictionary(), describe_senses(headword)
    expressions = {expression.lemma for expression in dictionary.find_expressions(headword.lemma)}
    paradigm = sorted(get_lexicon().get_paradigm(*headword), key=_compute_paradigm_position)
    return DictionaryEntry(
        lemma=headword.lemma,
        pos=headword.pos,
        senses=senses,
        synonyms=() if senses else _find_synonyms(headword),
        antonyms=tuple(dictionary.get_antonyms(*headword)),
        expressions=tuple(sorted(expressions)),
        forms=tuple(
            InflectedForm(form, Tense(tense).name.lower() if tense else "", *agreement)
            for form, _, _, (tense, *agreement) in paradigm
        ),
    )


def _compute_paradigm_position(entry: LexiconEntry) -> tuple[int, bool, bool, str]:
    """Order forms as grammars do: by tense, masculine first, singular first, then by person."""
    tense, person, gender, number = entry.morph
    tense_index = list(Tense).index(Tense(tense)) if tense else -1
    return tense_index, gender == "f", number == "p", person


def _find_synonyms(headword: Headword) -> tuple[str, ...]:
    """Return the lemmas with the strongest links from `headword` in the synonym graph."""
    graph = _get_graph()
    if (node := graph.find_node(*headword)) is None:
        return ()
    _, targets, links = graph.get_links(np.array([node]))
    ranked_targets = targets[np.argsort(-links["strength"].astype(float), kind="stable")]
    lemmas = dict.fromkeys(graph.get_lemma(target) for target in ranked_targets if target != node)
    return tuple(lemmas)[:_MAX_SYNONYM_COUNT]
