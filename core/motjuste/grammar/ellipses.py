"""Detect ellipsis of the target noun: "une à une", "de ces robes, laquelle ?"."""

from motjuste.grammar import clauses
from motjuste.grammar.adjective_order import COLOURS
from motjuste.grammar.noun_phrases import NounPhraseFinder
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.word_classes import (
    FEMININE_BY_MASCULINE,
    MASCULINE_BY_FEMININE,
    PARTITIVE_PRONOUNS,
)
from motjuste.text.words import parse_word_set

_FORMS_OF_UN = parse_word_set("un une l'un l'une uns unes")
SELECTIVE_ADJECTIVES = COLOURS | parse_word_set(
    "autre seul premier second deuxième troisième dernier suivant précédent"
)


def is_noun_ellipsis(sentence: TargetSentence, noun_phrases: NounPhraseFinder, index: int) -> bool:
    """Return whether the target noun is understood after token `index`.

    The caller checks the gender, and that no other noun of that gender intervenes.
    """
    noun = sentence.target_index
    is_plural = sentence.get_agreement_morph(noun).number == "p"
    if sentence.words[index] in _FORMS_OF_UN and _is_reciprocal(sentence, index):
        return is_plural and not noun_phrases.is_prepositional(noun)
    is_pronoun = sentence.pos[index] == "PRON" and sentence.words[index] in PARTITIVE_PRONOUNS
    if not is_pronoun and not _is_bare_adjective(sentence, index):
        return False
    if is_pronoun and _is_after_partitive_en(sentence, index):
        return not noun_phrases.is_prepositional(noun)
    start = index if is_pronoun else sentence.skip_adverbs_backward(index)
    start -= sentence.words[start - 1] == "l'"
    if is_plural and sentence.words[start - 1] in ("dont", ";"):  # "des lettres, dont certaines"
        end = start - 2 - (sentence.words[start - 2] == ",")
        return next(noun_phrases.find_preceding_heads(end, index), ()) == (noun,)
    # "De ces deux solutions, la première", "deux voitures : une rouge et une verte".
    introducing_word = sentence.words[noun_phrases.find_phrase_start(noun) - 1]
    is_partitive = (
        introducing_word in ("de", "parmi", "entre")
        or sentence.words[noun_phrases.find_phrase_start(noun)] == "des"
    )
    if is_plural and sentence.words[noun + 1] == ("," if is_partitive else ":"):
        return start == noun + 2 or (not is_pronoun and sentence.pos[start - 1] == "CCONJ")
    # "Le premier tome et le second", "d'une manière ou d'une autre".
    conjunction = start - 1 - (sentence.pos[start - 1] == "ADP")
    return (
        not is_pronoun
        and conjunction == noun + 1
        and sentence.words[conjunction] in ("et", "ou", "à")
    )


def _is_reciprocal(sentence: TargetSentence, index: int) -> bool:
    """Return True for each "une" of "une à une", and the first of "l'une après l'autre"."""
    words, pos = sentence.words, sentence.pos
    if words[index - 1] in ("à", "par") and words[index - 2] == words[index]:
        return True
    is_repeated = words[index + 1] in ("à", "par") and words[index + 2] == words[index]
    others = [i for i in (index + 2, index + 3) if words[i] in ("autre", "autres")]
    # Not in "une raison ou l'autre", nor in "l'une ou l'autre raison".
    return is_repeated or any("NOUN" not in (pos[index + 1], pos[i + 1]) for i in others)


def _is_after_partitive_en(sentence: TargetSentence, index: int) -> bool:
    """Return True for the last word of "il acheta des pommes et en mangea une"."""
    verb = clauses.find_clitic_host(sentence, sentence.skip_adverbs_backward(index))
    return (
        sentence.is_verb(verb) and sentence.words[verb - 1] == "en" and verb > sentence.target_index
    )


def _is_bare_adjective(sentence: TargetSentence, index: int) -> bool:
    determiner = sentence.words[sentence.skip_adverbs_backward(index)]
    is_determined = (
        determiner in FEMININE_BY_MASCULINE
        or determiner in MASCULINE_BY_FEMININE
        or determiner == "les"
    )
    is_selective = any(
        entry.lemma in SELECTIVE_ADJECTIVES for entry in sentence.get_readings(index)
    )
    return is_determined and is_selective and sentence.pos[index + 1] not in ("NOUN", "ADJ")
