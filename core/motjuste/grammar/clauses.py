"""Locate the pronouns, auxiliary and subordinator of a verb.

Tokens are passed and returned as indexes in the sentence.
"""

from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.word_classes import (
    OBJECT_PRONOUNS,
    RELATIVE_PRONOUNS,
    SUBJECT_PRONOUNS,
)
from motjuste.lexicon.forms import Tense

CLAUSE_TERMINATORS = (".", ";", ":", "!", "?", "…", "...")
MARKS_BEFORE_SPEECH_TAG = (",", "!", "?", "…", "...")


def find_proclitics(sentence: TargetSentence, verb: int) -> range:
    """Return the indexes of the object pronouns before `verb`.

    The first "nous" of "nous nous taisons" is the subject, and is excluded.
    """
    start = verb
    while sentence.is_clitic(start - 1):
        start -= 1
    word, morph = sentence.words[start], sentence.tokens[verb].morph
    if start < verb and word in ("nous", "vous") and sentence.words[start - 1] != "ne":
        is_agreeing = sentence.is_finite(verb) and OBJECT_PRONOUNS[word].is_compatible_with(
            morph._replace(tense="")
        )
        # In "nous qui nous taisons" and "toi et moi nous taisons" the subject has been given.
        has_earlier_subject = sentence.words[start - 1] in ("qui", "moi", "toi") and (
            sentence.words[start - 2] in (word, "et")
        )
        start += is_agreeing and not sentence.has_inverted_subject(verb) and not has_earlier_subject
    elif start < verb and word == "lui" and sentence.words[start + 1] in ("se", "le", "la", "les"):
        start += 1
    return range(start, verb)


def find_enclitics(sentence: TargetSentence, verb: int) -> range:
    """Return the indexes of the hyphenated pronouns after `verb`."""
    stop = verb + 1
    while sentence.is_enclitic(stop):
        stop += 1
    return range(verb + 1, stop)


def find_object_pronouns(sentence: TargetSentence, verb: int) -> list[int]:
    """Return the indexes of the object pronouns on both sides of `verb`: not "il" in "dit-il"."""
    return [
        *find_proclitics(sentence, verb),
        *find_enclitics(sentence, verb)[sentence.has_inverted_subject(verb) :],
    ]


def skip_clitics_backward(sentence: TargetSentence, verb: int) -> int:
    """Return the index before the clitics and negation of `verb`, where a subject would end."""
    index = find_proclitics(sentence, verb).start - 1
    if not sentence.is_finite(verb):
        while sentence.pos[index] == "ADV" or sentence.words[index] in ("rien", "tout"):
            index -= 1
    return index - (sentence.words[index] == "ne")


def find_pronoun_subject(sentence: TargetSentence, verb: int) -> int | None:
    """Return the index of the subject pronoun of `verb`, or None."""
    if sentence.has_inverted_subject(verb):
        return verb + 1
    index = skip_clitics_backward(sentence, verb)
    is_stressed = sentence.pos[index - 1] == "ADP" and sentence.words[index] not in ("je", "il")
    is_pronoun = sentence.words[index] in SUBJECT_PRONOUNS and not sentence.is_enclitic(index)
    return index if is_pronoun and sentence.is_finite(verb) and not is_stressed else None


def find_auxiliary(sentence: TargetSentence, participle: int) -> int | None:
    """Return the index of the "être" or "avoir" of `participle`, even across a parenthetical."""
    if not any(e.morph.tense == Tense.PAST_PARTICIPLE for e in sentence.get_readings(participle)):
        return None
    before = sentence.skip_adverbs_backward(participle)
    if sentence.words[before] == ",":
        commas = [i for i in range(max(0, before - 12), before) if sentence.words[i] == ","]
        before = sentence.skip_adverbs_backward(commas[-1]) if commas else before
    elif sentence.words[before] in ("lui-même", "elle-même", "moi-même", "eux-mêmes"):
        before = sentence.skip_adverbs_backward(before)
    is_auxiliary = sentence.is_verb(before) and sentence.tokens[before].lemma in ("être", "avoir")
    return before if is_auxiliary else None


def find_clitic_host(sentence: TargetSentence, verb: int) -> int:
    """Return the index of the verb that has the clitics and the subject.

    In "elle lui a été rendue", this is "a".
    """
    while sentence.is_adjective(verb) and (before := find_auxiliary(sentence, verb)) is not None:
        verb = before
    return verb


def find_reflexive(
    sentence: TargetSentence, verb: int, person: str = "", number: str = ""
) -> int | None:
    """Return the index of the reflexive pronoun of `verb`, or None.

    `person` and `number` are those of the subject, for a verb form that does not mark them.
    """
    morph = sentence.tokens[verb].morph
    subject = (morph.person or person, morph.number or number)
    for index in find_object_pronouns(sentence, verb):
        if sentence.words[index] == "se" or _has_subject_person(sentence.words[index], subject):
            return index
    return None


def _has_subject_person(word: str, subject: tuple[str, str]) -> bool:
    morph = OBJECT_PRONOUNS.get(word)
    return morph is not None and morph.person != "3" and (morph.person, morph.number) == subject


def find_subordinator(sentence: TargetSentence, verb: int) -> int:
    """Return the index of the conjunction, relative or interrogative of a verb's clause, or -1."""
    for index in range(verb - 1, max(-1, verb - 25), -1):
        word = sentence.words[index]
        if word in RELATIVE_PRONOUNS or sentence.pos[index] == "SCONJ":
            return index
        if sentence.tokens[index].lemma in ("quel", "combien"):
            return index
        if sentence.is_finite(index) or word in CLAUSE_TERMINATORS:
            break
    return -1
