"""Detect the constructions in which no other verb can replace the target.

The tables are model-labelled.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from motjuste.grammar import clauses
from motjuste.grammar.arguments import DIRECT_OBJECT, has_role
from motjuste.grammar.complement_phrases import has_following_infinitive
from motjuste.grammar.complements import VERB_PHRASE_PREPOSITIONS
from motjuste.grammar.onsets import has_vowel_onset
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.verb_group import VerbGroup
from motjuste.grammar.word_classes import COPULAS, PREPOSITIONAL_PARTICIPLES
from motjuste.lexicon.forms import Tense
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.text.words import parse_word_set

# Imperatives that are discourse markers, with the words after them: "dis donc", "allez-y".
_DISCOURSE_MARKERS = parse_word_set(
    "tiens tenez voyons allons allez dis_donc dites_donc allez_y allons_y vas_y"
)
_WEATHER_WORDS = parse_word_set(
    "beau bon chaud clair doux frais froid jour lourd mauvais noir nuit sombre"
)
_STATE_ADVERBS = parse_word_set("bien mal mieux")
_CLOCK_TIME = re.compile(r"\d\d? ?(h|heures?|:)( ?\d\d)?\b|(midi|minuit)\b")
_MAX_OBJECT_LENGTH = 8
_CONDITIONAL_TENSES = (Tense.CONDITIONAL, Tense.IMPERFECT_SUBJUNCTIVE)


def is_fixed_formula(sentence: TargetSentence, group: VerbGroup) -> bool:
    """Return whether the verb of `group` has no meaning of its own: "dis donc !", "c'est que"."""
    if (
        _is_discourse_marker(sentence, group)
        or _is_prepositional_participle(sentence, group)
        or _is_truncated(sentence, group)
        or _has_bare_object(sentence, group)
        or _is_split_expression(sentence, group)
        or _is_modified_expression(sentence, group)
    ):
        return True
    subject_index = clauses.find_pronoun_subject(sentence, group.host_index)
    subject = "" if subject_index is None else sentence.words[subject_index]
    match group.lexeme.citation:
        case "être":
            return _is_periphrasis(sentence, group) or (
                subject == "ce" and _is_presentative(sentence, group)
            )
        case "venir" if "en" in group.index_by_pronoun:  # "où veut-il en venir ?"
            return "où" in sentence.words[: group.verb_index]
        case "aller" | "venir":  # in "ils s'allèrent coucher", the pronoun is the infinitive's
            has_clitic = group.reflexive_index is not None and group.lexical_clitic_index is None
            return has_clitic and has_following_infinitive(sentence, group.verb_index)
        case "dire":  # "on dirait un fou", "on eût dit que"
            is_conditional = sentence.get_tense(group.host_index) in _CONDITIONAL_TENSES
            return subject == "on" and is_conditional and not group.proclitics
        case "prier":  # "je vous en prie"
            is_detached = sentence.pos[group.complement_start] == "PUNCT"
            return subject == "je" and (is_detached or "en" in group.index_by_pronoun)
        case "vouloir":  # "veuillez entrer"
            return sentence.words[group.verb_index] in ("veuillez", "veuille") and not subject
        case "importer":  # "n'importe où", "peu importe"
            return not subject and sentence.words[group.verb_index - 1] in ("ne", "peu", "que")
        case "trouver" | "porter" if group.reflexive_index is not None:  # "il s'en trouve bien"
            adverbs = sentence.words[group.verb_index : group.complement_start]
            return "en" in group.index_by_pronoun and not _STATE_ADVERBS.isdisjoint(adverbs)
        case "faire" if subject == "il" and not group.proclitics:  # "il fait si chaud"
            return not _WEATHER_WORDS.isdisjoint(
                sentence.words[group.verb_index : group.complement_start + 1]
            )
        case "avoir":  # "avoir un vol pour origine"
            return any(
                sentence.words[i] == "pour" and sentence.pos[i + 1] == "NOUN"
                for i in _iter_object_indexes(sentence, group.complement_start)
            )
        case "valoir":
            return "mieux" in sentence.words[max(0, group.host_index - 2) : group.complement_start]
    return False


def _is_discourse_marker(sentence: TargetSentence, group: VerbGroup) -> bool:
    after = group.complement_start
    is_detached = sentence.pos[after] == "PUNCT" or sentence.words[after] == "je"
    phrase = " ".join(sentence.words[group.verb_index : after])
    return group.is_imperative and is_detached and phrase in _DISCOURSE_MARKERS


def _is_prepositional_participle(sentence: TargetSentence, group: VerbGroup) -> bool:
    """Return True for "tous, excepté le chef" and "vu son âge"."""
    is_detached = sentence.pos[group.verb_index - 1] in ("PUNCT", "CCONJ")
    word, has_auxiliary = sentence.words[group.verb_index], group.auxiliary_index is not None
    has_phrase = word == "excepté" or sentence.pos[group.verb_index + 1] in ("DET", "SCONJ")
    return word in PREPOSITIONAL_PARTICIPLES and is_detached and has_phrase and not has_auxiliary


def _is_truncated(sentence: TargetSentence, group: VerbGroup) -> bool:
    """Return whether the target is the end of a word with a dropped vowel: "s'rait", "d'mande"."""
    prefix, form = (sentence.tokens[i].form for i in (group.verb_index - 1, group.verb_index))
    is_irregular_elision = prefix.endswith("'") and not has_vowel_onset(form)
    return is_irregular_elision and f"{prefix[:-1]}e{form}" in sentence.forms


def _is_split_expression(sentence: TargetSentence, group: VerbGroup) -> bool:
    """Return whether an object splits an expression of the verb: "prendre cela au sérieux"."""
    start = group.complement_start
    if group.lexeme.words_after or sentence.pos[start] == "ADP":
        return False
    return any(
        _is_transitive_expression(f"{group.lemma} {sentence.join_forms(index, index + length)}")
        for index in _iter_object_indexes(sentence, start)
        if sentence.pos[index] == "ADP"
        for length in (2, 3)
    )


def _iter_object_indexes(sentence: TargetSentence, start: int) -> Iterator[int]:
    """Return the indexes from `start` that precede any punctuation mark or finite verb."""
    return takewhile(
        lambda index: sentence.pos[index] != "PUNCT" and not sentence.is_finite(index),
        range(start, start + _MAX_OBJECT_LENGTH),
    )


def _has_bare_object(sentence: TargetSentence, group: VerbGroup) -> bool:
    """Return whether the verb forms an idiom with an articleless object: "prendre contrôle"."""
    after = group.complement_start
    is_existential = group.lemma == "avoir" and sentence.words[group.host_index - 1] == "y"
    is_object = is_existential or sentence.tokens[after].relation == "obj"
    if sentence.pos[after] != "NOUN" or not is_object:
        return False
    is_common_noun = (
        sentence.get_source_text(after).islower() and sentence.words[after] != "personne"
    )
    is_enumerated = sentence.words[after + 1] in (",", "et")
    return is_common_noun and (
        is_existential or not (is_enumerated or group.lexeme.words_after or group.lemma in COPULAS)
    )


def _is_modified_expression(sentence: TargetSentence, group: VerbGroup) -> bool:
    """Return True for "prendre grand soin" and "ne faire aucun cas", whose noun has no article."""
    start = group.complement_start
    has_modifier = sentence.pos[start] == "ADJ" or sentence.words[start] in ("aucun", "aucune")
    if not has_modifier or sentence.pos[start + 1] != "NOUN":
        return False
    lemma = f"{group.lemma} {sentence.words[start + 1]}"
    return lemma in VERB_PHRASE_PREPOSITIONS or bool(
        get_dictionary().get_constructions(lemma, "VERB")
    )


def _is_transitive_expression(lemma: str) -> bool:
    return has_role(get_dictionary().get_constructions(lemma, "VERB"), DIRECT_OBJECT)


def _is_periphrasis(sentence: TargetSentence, group: VerbGroup) -> bool:
    """Return True for "le but est de partir", "il est en train de lire" and "il est dix heures"."""
    words, after = sentence.words, group.complement_start
    if sentence.pos[after] in ("NUM", "DET") and words[after + 1] in ("heure", "heures"):
        return True
    if _CLOCK_TIME.match(sentence.join_forms(after, after + 3).replace(" : ", ":")):
        return True
    if sentence.tokens[group.host_index - 1].lemma == "quel" or words[after] == "question":
        return True  # "quel est son nom ?", "il est question de lui"
    if words[after] == "à" and sentence.pos[after + 1] == "NOUN":  # "être à cheval"
        return True
    if words[after] == "de" and sentence.pos[after + 1] == "NUM":  # "la baisse est de 5 %"
        return True
    if words[after] in ("de", "à"):
        return has_following_infinitive(sentence, after)
    return words[after : after + 2] == ["en", "train"] or (
        words[after] == "que" and not group.is_negated
    )


def _is_presentative(sentence: TargetSentence, group: VerbGroup) -> bool:
    """Return True for "c'est là qu'il habite", "c'était lui" and "ce sera pour demain"."""
    after = group.complement_start
    is_pronoun_or_name = sentence.pos[after] in ("PRON", "PROPN")
    if is_pronoun_or_name or sentence.words[after] in ("pour", "par", "parce"):
        return True
    if after == group.verb_index + 1 and sentence.pos[after] == "PUNCT":  # "qui c'est ?"
        return True
    clause_words = takewhile(
        lambda word: word not in clauses.CLAUSE_TERMINATORS, sentence.words[group.verb_index :]
    )
    return not {"que", "qui", "dont"}.isdisjoint(clause_words)
