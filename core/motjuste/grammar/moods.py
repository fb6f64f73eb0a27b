"""Set the mood of a verb's clause: "je crois qu'il vient", but "je doute qu'il vienne"."""

from motjuste.grammar import clauses
from motjuste.grammar.complements import can_take_complement
from motjuste.grammar.draft import DraftWord, SentenceDraft
from motjuste.grammar.lexemes import Lexeme
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.verb_group import VerbGroup
from motjuste.grammar.word_classes import NEGATIONS, SUBJECT_PRONOUNS
from motjuste.lexicon.forms import SUBJUNCTIVE_TENSES, Tense
from motjuste.text.words import parse_word_set

_EXPECTATION_VERBS = parse_word_set("espérer escompter prévoir prédire promettre parier")
_VOLITION_VERBS = parse_word_set("vouloir souhaiter désirer aimer préférer exiger attendre")
# After these, "ne" alone is expletive: "je crains qu'il ne vienne".
_EXPLETIVE_NE_TRIGGERS = parse_word_set("craindre redouter appréhender éviter empêcher peur")
NEGATION_PARTICLES = NEGATIONS | parse_word_set("personne aucun aucune nul nulle ni que")


def _can_take_expletive_ne(verb: Lexeme) -> bool:
    return not _EXPLETIVE_NE_TRIGGERS.isdisjoint((verb.head, *verb.words_after))


def needs_infinitive(sentence: TargetSentence, group: VerbGroup, verb: Lexeme) -> bool:
    """Return True for "je veux que je parte", where a verb of will cannot take the clause."""
    if verb.head not in _VOLITION_VERBS or "que" not in group.complement_kinds:
        return False
    subject = SUBJECT_PRONOUNS.get(sentence.words[group.complement_start + 1])
    if subject is None or subject.person == "3":
        return False
    return (subject.person, subject.number) == group.person_and_number


def set_mood(draft: SentenceDraft, group: VerbGroup, verb: Lexeme) -> None:
    """Conjugate the verbs of the "que" clause in the mood that `verb` requires.

    Also remove an expletive "ne" that `verb` does not allow.
    """
    sentence = draft.sentence
    if "que" not in group.complement_kinds:
        return
    tense = _select_clause_tense(draft, group, verb)
    is_negated = not NEGATION_PARTICLES.isdisjoint(sentence.words[group.complement_start + 1 :])
    loses_ne = (
        _can_take_expletive_ne(group.lexeme) and not _can_take_expletive_ne(verb) and not is_negated
    )
    finite_verbs = [
        i for i in range(group.complement_start, sentence.length) if sentence.is_finite(i)
    ]
    for index in finite_verbs:
        opener = clauses.find_subordinator(sentence, index)
        is_coordinated_clause = (
            sentence.words[opener] == "que" and sentence.pos[opener - 1] == "CCONJ"
        )
        shares_subordinator = (
            opener < 0 and sentence.pos[clauses.skip_clitics_backward(sentence, index)] == "CCONJ"
        )
        if (
            opener != group.complement_start
            and not is_coordinated_clause
            and not shares_subordinator
        ):
            return
        token, before = sentence.tokens[index], clauses.find_proclitics(sentence, index).start - 1
        if loses_ne and sentence.words[before] == "ne":
            draft.set_words(before)
        is_subjunctive = token.morph.tense in SUBJUNCTIVE_TENSES
        if tense and is_subjunctive != (tense in SUBJUNCTIVE_TENSES):
            entry = sentence.forms.inflect_lemma(
                token.lemma, "VERB", token.morph._replace(tense=tense)
            )
            draft.set_words(index, DraftWord((entry or token).form))


def _select_clause_tense(draft: SentenceDraft, group: VerbGroup, verb: Lexeme) -> str:
    """Return the new tense of the clause, or "" if its mood can stay.

    Either mood is grammatical after "ne ... pas" and in a question.
    """
    was_subjunctive = can_take_complement(
        group.lemma, "subjunctive", group.is_inherently_pronominal
    ) or _can_take_expletive_ne(group.lexeme)
    if can_take_complement(verb.head, "subjunctive", verb.is_pronominal) or _can_take_expletive_ne(
        verb
    ):
        keeps_mood = was_subjunctive or (verb.words_after and not _can_take_expletive_ne(verb))
        return "" if keeps_mood else Tense.PRESENT_SUBJUNCTIVE
    allows_either_mood = group.is_negated or draft.sentence.has_inverted_subject(group.host_index)
    allows_either_mood |= can_take_complement(verb.head, "either mood", verb.is_pronominal)
    if (
        not was_subjunctive
        or allows_either_mood
        or not can_take_complement(verb.head, "que", verb.is_pronominal)
    ):
        return ""
    is_past = group.morph.tense in (Tense.IMPERFECT, Tense.SIMPLE_PAST, Tense.PAST_PARTICIPLE)
    if verb.head in _EXPECTATION_VERBS:
        return Tense.CONDITIONAL if is_past else Tense.FUTURE
    return Tense.IMPERFECT if is_past else Tense.PRESENT
