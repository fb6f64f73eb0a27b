"""Locate the complements after a verb, and distinguish them from adjuncts and parentheticals.

Tokens are passed and returned as indexes in the sentence. The tables are model-labelled.
"""

from collections.abc import Iterator
from itertools import takewhile

from motjuste.grammar import clauses
from motjuste.grammar.complements import can_take_complement, has_entry_preposition
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.verb_classes import (
    ETRE_AUXILIARY_VERBS,
    INVARIABLE_BEFORE_INFINITIVE,
    OPTIONAL_OBJECT_VERBS,
    RARELY_TRANSITIVE_VERBS,
    get_usage,
)
from motjuste.grammar.word_classes import (
    DIRECT_PRONOUNS,
    EXPRESSIVE_NOUNS,
    POSSESSIVE_DETERMINERS,
    QUANTIFIERS,
    RELATIVE_PRONOUNS,
    TIME_NOUNS,
    extract_preposition,
)
from motjuste.lexicon.forms import Tense
from motjuste.text.words import parse_word_set

_CLOSING_MARKS = {",": ",", "(": ")", "—": "—", "–": "–"}
_MAX_PARENTHETICAL_LENGTH = 16
NON_CLITIC_OBJECT_PRONOUNS = parse_word_set(
    """cela ça ceci tout toute tous toutes rien quelqu'un personne ce chacun celui celle ceux celles
    celui-ci celle-ci ceux-ci celles-ci celui-là celle-là ceux-là celles-là autrui quiconque"""
)
# "Parler d'une voix douce" and "répondre à son tour" have adjuncts of manner, not complements.
_GESTURE_NOUNS = parse_word_set(
    "air ton voix pas geste coup bond trait regard œil main cœur signe sourire"
)
_ADJUNCT_NOUNS = parse_word_set(
    """façon manière côté force traite tour hâte hasard fin début suite gré guise aise place reprise
    cas avance instant moment heure"""
)
# Their complement is often a measure or a date: "supérieur à deux heures".
_COMPARATIVE_ADJECTIVES = parse_word_set("antérieur égal équivalent inférieur postérieur supérieur")
_SPECIFIC_DETERMINERS = POSSESSIVE_DETERMINERS | parse_word_set("ce cet cette ces")


def find_complement_start(sentence: TargetSentence, governor: int) -> int:
    """Return the index at which a complement of `governor` would begin.

    It follows any adverbs, floating quantifier and parenthetical: "on approche, hélas, de midi".
    """
    start = sentence.skip_adverbs_forward(governor)
    if not sentence.is_verb(governor):
        return start
    if _is_floating_quantifier(sentence, start) or _is_restricted_phrase(sentence, governor, start):
        start = sentence.skip_adverbs_forward(start)
    elif (
        sentence.words[start + 1] == "fois"
        and sentence.pos[start] in ("DET", "NUM")
        and sentence.words[start + 2] not in ("de", "que")
    ):
        start = sentence.skip_adverbs_forward(start + 1)  # "il lut deux fois la lettre"
    if sentence.words[start] not in _CLOSING_MARKS:
        return start
    starts = map(sentence.skip_adverbs_forward, _iter_parenthetical_ends(sentence, start))
    return next((i for i in starts if _is_detached_complement(sentence, governor, i)), start)


def _is_floating_quantifier(sentence: TargetSentence, index: int) -> bool:
    """Return True for "ils parlent tous de lui", and False for "ils parlent tous les jours"."""
    is_quantifier = sentence.words[index] in ("tous", "toute", "toutes", "chacun", "chacune")
    return is_quantifier and (
        sentence.pos[index + 1] in ("ADP", "ADV", "PUNCT", "SCONJ", "VERB")
        or _is_infinitive_start(sentence, index + 1)
    )


def _is_restricted_phrase(sentence: TargetSentence, verb: int, index: int) -> bool:
    """Return whether `index` is the "que" of "ne… que" before a preposition: "ne songer qu'à"."""
    if sentence.words[index] != "que" or sentence.pos[index + 1] != "ADP":
        return False
    host_index = clauses.find_clitic_host(sentence, verb)
    words = sentence.words[clauses.skip_clitics_backward(sentence, host_index) + 1 : index]
    later_indexes = takewhile(lambda i: sentence.pos[i] != "PUNCT", range(index, sentence.length))
    return "ne" in words and "pas" not in words and not any(map(sentence.is_finite, later_indexes))


def _iter_parenthetical_ends(sentence: TargetSentence, opening: int) -> Iterator[int]:
    """Yield the index of each mark that may close a parenthetical opened at index `opening`."""
    words, is_comma = sentence.words, sentence.words[opening] == ","
    if is_comma and (sentence.pos[opening + 1] == "CCONJ" or words[opening + 1] in ("puis", "qui")):
        return
    for index in range(opening + 1, min(opening + _MAX_PARENTHETICAL_LENGTH, sentence.length)):
        if words[index] == _CLOSING_MARKS[words[opening]]:
            yield index
        elif words[index] in clauses.CLAUSE_TERMINATORS or (
            is_comma and sentence.is_verb(index) and not _is_parenthetical_verb(sentence, index)
        ):
            return


def _is_parenthetical_verb(sentence: TargetSentence, verb: int) -> bool:
    """Return True for "dit Paul", "paraît-il", "je crois" and "bien entendu"."""
    if not sentence.is_finite(verb):
        return sentence.is_adjective(verb)
    if sentence.has_inverted_subject(verb) or sentence.tokens[verb].relation == "parataxis:insert":
        return True
    is_final = sentence.words[sentence.skip_adverbs_forward(verb)] == ","
    has_subject = clauses.find_pronoun_subject(sentence, verb) is not None
    return is_final and has_subject and can_take_complement(sentence.tokens[verb].lemma, "que")


def _is_detached_complement(sentence: TargetSentence, verb: int, start: int) -> bool:
    """Return whether the phrase at index `start`, after a parenthetical, complements `verb`."""
    lemma, word = sentence.tokens[verb].lemma, extract_preposition(sentence.words[start])
    host_index = clauses.find_clitic_host(sentence, verb)
    is_pronominal = clauses.find_reflexive(sentence, host_index) is not None

    def can_take(kind: str) -> bool:
        return can_take_complement(lemma, kind) or can_take_complement(lemma, kind, is_pronominal)

    if _is_infinitive_start(sentence, start):
        return can_take("infinitive")
    if word in ("à", "de") and has_following_infinitive(sentence, start):
        return can_take(f"{word} infinitive")
    if word == "que" or (word in ("à", "de", "sur") and sentence.pos[start] == "ADP"):
        is_listed = can_take(word) or (word == "à" and can_take("dative"))
        is_listed = is_listed or has_entry_preposition(lemma, "VERB", word)
        return is_listed and not is_adjunct(sentence, start)
    if sentence.is_adjective(start) and sentence.pos[start + 1] != "DET":
        return can_take("attribute")
    noun = sentence.find_following_noun(start) if sentence.pos[start] in ("DET", "ADJ") else None
    if noun is None or _is_enumeration(sentence, verb):
        return False
    has_later_verb = any(map(sentence.is_finite, range(noun, sentence.length)))
    if has_later_verb and sentence.tokens[noun].relation.startswith("nsubj"):
        return False
    # "Il mangeait, sans bruit, la tête basse" has no object.
    is_absolute = sentence.tokens[noun].lemma in EXPRESSIVE_NOUNS and word in DIRECT_PRONOUNS
    if is_absolute or sentence.tokens[noun].lemma in TIME_NOUNS:
        return False
    if can_take_complement(lemma, "attribute"):
        return True
    has_object = (
        is_pronominal or sentence.words[clauses.find_subordinator(sentence, host_index)] == "que"
    )
    has_object |= any(
        sentence.words[i] in DIRECT_PRONOUNS
        for i in clauses.find_object_pronouns(sentence, host_index)
    )
    is_passive = sentence.is_adjective(verb) and sentence.tokens[host_index].lemma != "avoir"
    is_transitive = get_usage().get_valency(lemma).transitive and not (
        lemma in ETRE_AUXILIARY_VERBS or lemma in RARELY_TRANSITIVE_VERBS
    )
    return is_transitive and not has_object and not is_passive


def _is_enumeration(sentence: TargetSentence, verb: int) -> bool:
    """Return True for "ce qui suivit, le départ, le voyage", which has no parenthetical."""
    start = sentence.skip_adverbs_forward(verb) + 1
    noun = sentence.find_following_noun(start) if sentence.pos[start] == "DET" else None
    is_vocative = sentence.words[start] in ("mon", "ma", "mes")
    return noun is not None and not is_vocative and sentence.tokens[noun].lemma not in TIME_NOUNS


def has_following_infinitive(sentence: TargetSentence, verb: int) -> bool:
    """Return whether an infinitive follows token `verb`, after any adverbs and clitics."""
    return _is_infinitive_start(sentence, find_complement_start(sentence, verb))


def _is_infinitive_start(sentence: TargetSentence, index: int) -> bool:
    while sentence.is_clitic(index) or sentence.words[index] in ("rien", "tout"):
        index += 1
    return sentence.get_tense(index) == Tense.INFINITIVE


def is_invariable_participle(sentence: TargetSentence, participle: int, lemma: str) -> bool:
    """Return whether an infinitive makes `participle` invariable: "je les ai fait partir"."""
    return lemma in INVARIABLE_BEFORE_INFINITIVE and has_following_infinitive(sentence, participle)


def is_adjunct(sentence: TargetSentence, preposition_index: int) -> bool:
    """Return whether a preposition begins an adjunct of manner or time, which any verb can take."""
    noun = sentence.find_following_noun(
        preposition_index + (sentence.pos[preposition_index + 1] == "DET")
    )
    if noun is None:
        return False
    lemma, determiner = sentence.tokens[noun].lemma, sentence.words[preposition_index + 1]
    governor = sentence.tokens[sentence.skip_adverbs_backward(preposition_index)].lemma
    # "Se souvenir" and "s'emparer" require a complement in "de".
    is_required = get_usage().get_valency(governor).is_only_pronominal and can_take_complement(
        governor, "de", is_pronominal=True
    )
    if governor in _COMPARATIVE_ADJECTIVES or (is_required and determiner not in ("un", "une")):
        return False
    if sentence.pos[preposition_index + 1] == "NUM":
        # "Approcher de cinq heures", "condamner à deux ans de prison", but "de deux heures à midi".
        is_measure = sentence.words[noun + 1] == "de" and sentence.pos[noun + 2] == "NOUN"
        if is_measure or (
            sentence.words[preposition_index] == "de" and sentence.words[noun + 1] != "à"
        ):
            return False
    if sentence.tokens[noun].relation == "obj" and (
        determiner in ("la", "l'") or sentence.words[preposition_index] in ("du", "des")
    ):
        return False  # "il prend de l'air", "il passe du temps"
    # "Il pense à son regard" and "à la nuit où", but "il parle de sa voix douce".
    is_specific = sentence.words[noun + 1] == "où" or (
        determiner in _SPECIFIC_DETERMINERS
        and not (lemma in _GESTURE_NOUNS and sentence.is_adjective(noun + 1))
    )
    return lemma in _ADJUNCT_NOUNS or (
        (lemma in _GESTURE_NOUNS or lemma in TIME_NOUNS) and not is_specific
    )


def has_following_object(sentence: TargetSentence, verb: int) -> bool:
    """Return whether a direct object follows `verb`: not "ce matin" or an inverted subject."""
    lemma = sentence.tokens[verb].lemma
    noun = find_following_noun_phrase(sentence, verb)
    if noun is None:  # "il met en évidence un défaut"
        later_indexes = takewhile(
            lambda i: sentence.words[i - 1] not in clauses.CLAUSE_TERMINATORS,
            range(verb + 2, min(verb + 12, sentence.length)),
        )
        noun = next((i for i in later_indexes if _is_parsed_object(sentence, i, verb)), None)
    if noun is None:
        noun = _find_object_after_phrase(sentence, verb)
    if noun is None:
        return is_after_object_pronoun(sentence, verb) and not sentence.is_finite(verb)
    token = sentence.tokens[noun]
    if token.lemma in TIME_NOUNS:
        is_quantified = sentence.words[noun - 2] in QUANTIFIERS and token.lemma != "fois"
        return (token.relation == "obj" or is_quantified) and can_take_complement(lemma, "time")
    host_index = clauses.find_clitic_host(sentence, verb)
    return (
        not token.relation.startswith("nsubj")
        or clauses.find_pronoun_subject(sentence, host_index) is not None
    )


def _find_object_after_phrase(sentence: TargetSentence, verb: int) -> int | None:
    """Return the index of an object that the parser missed: "il donne à son regard un éclat"."""
    lemma, start = sentence.tokens[verb].lemma, sentence.skip_adverbs_forward(verb)
    is_intransitive = (
        lemma in OPTIONAL_OBJECT_VERBS or not get_usage().get_valency(lemma).transitive
    )
    if sentence.pos[start] != "ADP" or is_intransitive:
        return None
    for index in range(start + 1, min(start + 12, sentence.length)):
        is_verb = sentence.is_verb(index) and not sentence.is_adjective(index)
        if (
            is_verb
            or sentence.pos[index] in ("PUNCT", "SCONJ", "CCONJ")
            or sentence.words[index] in RELATIVE_PRONOUNS
        ):
            break
        is_article = sentence.words[index] in ("un", "une") and sentence.pos[index] == "DET"
        if is_article and (
            sentence.pos[index - 1] in ("NOUN", "PROPN", "PRON") or sentence.is_adjective(index - 1)
        ):
            return sentence.find_following_noun(index)
    return None


def is_after_object_pronoun(sentence: TargetSentence, verb: int) -> bool:
    """Return True for "il a tout vu", and False for "il n'a pas du tout ri"."""
    return sentence.words[verb - 1] in ("rien", "tout") and sentence.words[verb - 2] != "du"


def is_agreeing_pronominal(sentence: TargetSentence, verb: int) -> bool:
    """Return True for "là se sont posés des oiseaux": an object would block the agreement."""
    if sentence.get_tense(verb) != Tense.PAST_PARTICIPLE:
        return False
    morph = sentence.get_overt_morph(verb)
    is_copula = can_take_complement(sentence.tokens[verb].lemma, "attribute", is_pronominal=True)
    is_agreeing = (morph.gender == "f" or morph.number == "p") and not is_copula
    return (
        is_agreeing
        and clauses.find_reflexive(sentence, clauses.find_clitic_host(sentence, verb)) is not None
    )


def _is_adverbial_phrase(sentence: TargetSentence, start: int) -> bool:
    """Return True for "le long du mur" and "l'un contre l'autre", which are no objects."""
    first, second, third, *later_words = sentence.words[start : start + 7] + [""] * 2
    if (first, second) == ("le", "long"):
        return extract_preposition(third) == "de"
    is_reciprocal = first in ("l'", "les") and second in ("un", "une", "uns", "unes")
    return is_reciprocal and third != "et" and not {"autre", "autres"}.isdisjoint(later_words)


def _is_parsed_object(sentence: TargetSentence, index: int, verb: int) -> bool:
    if sentence.heads[index] != verb or sentence.tokens[index].relation != "obj":
        return False
    if sentence.words[index] == "ce":  # "il demande à Paul ce qu'il a dit"
        return sentence.pos[index - 1] != "ADP"
    start = sentence.find_modifiers_start(index)
    if _is_adverbial_phrase(sentence, index - 1):
        return False
    lemma = sentence.tokens[verb].lemma
    is_intransitive = lemma in ETRE_AUXILIARY_VERBS or not get_usage().get_valency(lemma).transitive
    if is_intransitive and sentence.words[verb + 1] == ",":
        return False  # "le train arriva, très court, un vrai rapide"
    is_detached = sentence.words[start - 2] == "," and "," not in sentence.words[verb : start - 2]
    return sentence.pos[start - 1] == "DET" and sentence.pos[start - 2] != "ADP" and not is_detached


def find_following_noun_phrase(sentence: TargetSentence, verb: int) -> int | None:
    """Return the index of the head of a noun phrase directly after `verb`, or None."""
    index = find_complement_start(sentence, verb)
    word, pos = sentence.words[index], sentence.pos[index]
    if _is_adverbial_phrase(sentence, index) or is_agreeing_pronominal(sentence, verb):
        return None
    if word in ("de", "du", "des"):
        is_quantified = sentence.words[index - 1] in QUANTIFIERS
        if can_take_complement(sentence.tokens[verb].lemma, "de") or has_following_infinitive(
            sentence, index
        ):
            return None
        # "Elle a fui des combats" could be either, and "elle a bondi du lit" is no object.
        if not is_quantified and (
            pos != "DET" or sentence.tokens[verb].lemma in OPTIONAL_OBJECT_VERBS
        ):
            return None
    elif (word in ("rien", "tout") and has_following_infinitive(sentence, verb)) or (
        pos not in ("DET", "NUM", "PROPN", "NOUN") and word not in NON_CLITIC_OBJECT_PRONOUNS
    ):
        return None
    nouns = (i for i in range(index, min(index + 5, sentence.length)) if sentence.pos[i] == "NOUN")
    return index if pos in ("PROPN", "PRON") else next(nouns, index)
