"""Detect a dislocated noun: one that is detached from its clause, where a pronoun refers to it."""

from motjuste.grammar import clauses
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.word_classes import COPULAS, DIRECT_PRONOUNS, SUBJECT_PRONOUNS, TIME_NOUNS


def _skip_noun(sentence: TargetSentence, noun: int) -> int:
    """Return the index after `noun` and any "-ci" or "-là"."""
    return noun + 1 + sentence.is_enclitic(noun + 1)


def is_left_dislocated(sentence: TargetSentence, start: int, pronoun: int) -> bool:
    """Return whether `pronoun` resumes the target, whose noun phrase begins at `start`.

    True for "cette maison, je la connais", and False for "la porte ouverte, il la vit".
    """
    is_topic = "quant" in (sentence.words[start - 1], sentence.words[start - 2])
    is_detached = sentence.pos[start] == "DET" and sentence.pos[start - 1] in ("PUNCT", "CCONJ")
    return (
        (
            is_topic
            or (is_detached and sentence.tokens[sentence.target_index].lemma not in TIME_NOUNS)
        )
        and sentence.words[_skip_noun(sentence, sentence.target_index)] == ","
        and not any(sentence.is_verb(index) for index in range(pronoun))
    )


def is_concessive_subject(sentence: TargetSentence, start: int, pronoun: int) -> bool:
    """Return whether `pronoun` is the subject of a concessive clause just before `start`.

    Examples: "quelle qu'elle soit, la décision", "si belle soit-elle, la ville".
    """
    words = sentence.words
    is_near = start - 3 <= pronoun < start - 1 and words[pronoun] in SUBJECT_PRONOUNS
    has_verb = not {"soit", "soient", "fût", "fussent"}.isdisjoint(words[start - 3 : start - 1])
    return is_near and has_verb and words[start - 1] == ","


def is_right_dislocated(sentence: TargetSentence, noun: int, pronoun: int) -> bool:
    """Return whether `pronoun` anticipates a detached `noun` at the end of the sentence.

    Examples: "elle est belle, cette maison !", "je l'ai lue, ta lettre".
    """
    determiner = sentence.find_modifiers_start(noun) - 1
    is_detached = (
        sentence.pos[noun] == "NOUN"
        and sentence.tokens[noun].lemma not in TIME_NOUNS
        and sentence.pos[determiner] == "DET"
        and sentence.words[determiner] not in ("un", "une", "des", "du")
        and sentence.words[determiner - 1] == ","
        and set(sentence.pos[_skip_noun(sentence, noun) :]) == {"PUNCT"}
    )
    verbs = [index for index in range(noun) if sentence.is_finite(index)] if is_detached else []
    if len(verbs) != 1:
        return False
    clitics = clauses.find_proclitics(sentence, verbs[0])
    if objects := [index for index in clitics if sentence.words[index] in DIRECT_PRONOUNS]:
        return pronoun in objects
    return (
        sentence.tokens[verbs[0]].lemma in COPULAS and sentence.words[pronoun] in SUBJECT_PRONOUNS
    )
