"""Choose between the present and the simple past ("dit", "finit") from the surrounding verbs."""

import re
from collections.abc import Iterable
from itertools import pairwise

from motjuste.lexicon.forms import PAST_TENSES, Forms, LexiconEntry, Tense
from motjuste.tagging.disambiguation import ParsedWord
from motjuste.tagging.tree import SUBJECT_PRONOUNS, DependencyTree
from motjuste.text.edits import Span

_DIRECT_SPEECH = re.compile(r"«[^»\n]*»?|“[^”\n]*”?|\"[^\"\n]*\"|^[^\S\n]*[—–―-].*", re.MULTILINE)
_SPEECH_OPENING_MARKS = set('«“"—–―-')
# The verbs of speech whose present and simple past have a common form.
_SPEECH_VERBS = ("dire", "redire", "gémir", "rugir", "renchérir", "conclure", "glapir", "rire")
_CONTEXT_LENGTH = 400


def _get_tense_vote(entries: Iterable[LexiconEntry]) -> int:
    """Return 1 if `entries` are all in narrative past tenses, -1 if all present, otherwise 0."""
    tenses = {entry.morph.tense for entry in entries}
    tenses -= {Tense.PRESENT_SUBJUNCTIVE, Tense.IMPERATIVE}
    if tenses and tenses <= PAST_TENSES:
        return 1
    return -1 if tenses == {Tense.PRESENT} else 0


def score_past_narration(forms: Forms, text: str, sentence: Span) -> int:
    """Return 1 if the narration around `sentence` is past, -1 if present, 0 if unknown."""
    context_start = max(0, sentence.start - _CONTEXT_LENGTH)
    # Mask first: speech that opens inside `sentence` continues after it.
    masked_text = _DIRECT_SPEECH.sub(
        lambda match: " " * len(match[0]), text[context_start : sentence.end + _CONTEXT_LENGTH]
    )
    preceding_text = masked_text[: sentence.start - context_start]
    narration = f"{preceding_text} {masked_text[sentence.end - context_start :]}"
    votes = 0
    for previous_word, word in pairwise(re.findall(r"\w+", f"_ {narration}")):
        entries = forms.get_readings(word)
        pos_tags = {entry.pos for entry in entries}
        if (
            previous_word.lower() in SUBJECT_PRONOUNS
            or "AUX" in pos_tags
            or pos_tags <= {"VERB", "PROPN"}
        ):
            votes += _get_tense_vote(entry for entry in entries if entry.pos == "VERB")
    return (votes > 0) - (votes < 0)


def _is_speech_tag(tree: DependencyTree, verb: ParsedWord) -> bool:
    """Return whether `verb` introduces direct speech, as in "dit-il".

    It does not in "il arrive, établit le rite", where the parser mistakes the object for a subject.
    """
    if verb.relation != "parataxis:insert":
        return False
    has_speech = any(
        word.form in _SPEECH_OPENING_MARKS or word.form in "»”!?" for word in tree.words
    )
    return has_speech or verb.lemma in _SPEECH_VERBS or bool(tree.find_clitic_subject(verb))


def is_simple_past(tree: DependencyTree, verb: ParsedWord, past_narration_score: int) -> bool:
    """Return whether `verb`, whose form may also be the present, is in the simple past."""
    # In « Je viens », dit-il, the speech says nothing of the narration, and the reverse.
    speech_tags = [word for word in tree.words if _is_speech_tag(tree, word)]
    if tree.get_predicate(verb) in speech_tags:
        return past_narration_score >= 0
    is_direct_speech = (
        bool(speech_tags) or tree.words[0].form in _SPEECH_OPENING_MARKS or verb.morph.person == "2"
    )
    votes = sum(
        _get_tense_vote(
            entry
            for entry in word.get_same_pos_entries()
            if entry.lemma == word.lemma and entry.morph.person
        )
        for word in tree.words
        if word.morph.tense and word.morph.person and word not in speech_tags
    )
    return (votes or (0 if is_direct_speech else past_narration_score)) > 0
