"""Nearby sentences that start alike, and the edits that remove the repeated words."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from motjuste.lexicon.forms import Forms
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.proofreading.findings import StyleFinding, StyleRule
from motjuste.proofreading.repetitions import is_word
from motjuste.proofreading.style.passages import Passage
from motjuste.proofreading.style.tokens import (
    Location,
    Token,
    find_runs,
    locate_prose,
    remove_overlaps,
)
from motjuste.text.edits import Edit
from motjuste.text.words import parse_word_set

# Sentences that share this many tokens are an anaphora.
_ANAPHORA_LENGTH = 6
# The greatest step between the sentences of a run, and their least number.
_SALIENT_OPENING_LIMITS, _FIRST_WORD_LIMITS = (2, 3), (1, 4)
_CONNECTIVES = parse_word_set("puis alors ensuite enfin soudain mais cependant pourtant")
_SUBJECT_PRONOUNS = parse_word_set("je j' tu il elle nous vous ils elles")
# A reader notices neither "Il se" more than "Il", nor a repeated article.
_CLITICS = parse_word_set("ne n' me m' te t' se s' le la l' les lui leur en nous vous")
_ARTICLES = parse_word_set("le la l' les un une des")
# After one of these, a coordinated verb could attach to another subject.
_CLAUSE_MARKS = parse_word_set("qui que qu' dont où quand lorsque lorsqu' comme si mais et ; :")
_MAX_JOINED_TOKEN_COUNT = 45


class _Sentence(NamedTuple):
    """A sentence, and its first tokens. `words` is empty unless it is plain narration."""

    location: Location
    indices: range
    words: tuple[str, ...]


def _list_sentences(passages: Sequence[Passage]) -> Iterator[_Sentence]:
    for location in locate_prose(passages):
        for indices in location.passage.sentences:
            is_plain = Token(0, location, indices.start).is_plain_narration
            words = location.passage.words[indices.start : indices.stop][:_ANAPHORA_LENGTH]
            yield _Sentence(location, indices, words if is_plain else ())


def _get_salient_opening(words: tuple[str, ...]) -> tuple[str, ...]:
    """Return the first of `words` if it is a connective, or else the first two, if salient."""
    if words[0] in _CONNECTIVES:
        return words[:1]
    return words[:2] if is_word(words[1]) and words[1] not in _CLITICS else ()


def _find_opening_runs(passages: Sequence[Passage]) -> Iterator[list[_Sentence]]:
    sentences = [item for item in enumerate(_list_sentences(passages)) if len(item[1].words) > 2]
    yield from find_runs(
        ((i, key, item) for i, item in sentences if (key := _get_salient_opening(item.words))),
        *_SALIENT_OPENING_LIMITS,
    )
    yield from find_runs(
        ((i, item.words[0], item) for i, item in sentences if item.words[0] not in _ARTICLES),
        *_FIRST_WORD_LIMITS,
    )


def find_repeated_openings(passages: Sequence[Passage], forms: Forms) -> Iterator[StyleFinding]:
    """Yield the first words of nearby sentences that start alike, with fixes that remove them."""
    findings = []
    for run in _find_opening_runs(passages):
        columns = zip(*(sentence.words for sentence in run), strict=False)
        length = len(list(takewhile(lambda c: len(set(c)) == 1 and is_word(c[0]), columns)))
        if length == _ANAPHORA_LENGTH:
            continue
        start = run[0].indices.start
        label = run[0].location.passage.get_label(start, start + length) + "…"
        for previous, sentence in zip([None, *run], run, strict=False):
            passage, start = sentence.location.passage, sentence.indices.start
            stop = start + length
            fix = _delete_connective(sentence) or (
                previous and _join_sentences(previous, sentence, forms)
            )
            finding = StyleFinding(
                StyleRule.OPENING,
                label,
                passage.get_span(start, stop),
                passage.find_target(start, stop) if any(passage.lemmas[start:stop]) else None,
                (fix,) if fix else (),
            )
            findings.append(finding.shift_by(sentence.location.offset))
    return remove_overlaps(findings)


def _delete_connective(sentence: _Sentence) -> Edit | None:
    """Return the edit from "Puis, il sortit" to "Il sortit", or None if it does not apply."""
    passage, start = sentence.location.passage, sentence.indices.start
    index = start + 1 + (sentence.words[1] == ",")
    word = passage.get_text(index)
    if (
        sentence.words[0] not in _CONNECTIVES
        # "Alors que" is a conjunction.
        or passage.words[index] in ("que", "qu'")
        or not (word[0].isalpha() and passage.is_contiguous(start, index + 1))
    ):
        return None
    return Edit(*passage.get_span(start, index + 1), word[0].upper() + word[1:])


def _join_sentences(previous: _Sentence, sentence: _Sentence, forms: Forms) -> Edit | None:
    """Return the edit from "Il rit. Il sortit" to "Il rit et sortit", or None if it is unsafe."""
    passage, start = sentence.location.passage, sentence.indices.start
    if (
        previous.location is not sentence.location
        or previous.indices.stop != start
        or passage.words[start - 1] != "."
        or len(previous.indices) + len(sentence.indices) > _MAX_JOINED_TOKEN_COUNT
        or not _CLAUSE_MARKS.isdisjoint(passage.words[previous.indices.start : start])
    ):
        return None
    if sentence.words[:2] == ("il", "y") and previous.words[:3] == sentence.words[:3]:
        index = start + 3
        # "Il y a eu", "Il y a deux ans".
        if passage.get_word(index) not in _ARTICLES | {"du"}:
            return None
    elif _list_personal_tenses(previous, forms) & _list_personal_tenses(sentence, forms):
        index = start + 1
    else:
        return None
    if not passage.is_contiguous(start - 2, index + 1):
        return None
    text = f"{passage.get_text(start - 2)}{passage.get_gap(start - 1)}et {passage.get_text(index)}"
    return Edit(*passage.get_span(start - 2, index + 1), text)


def _list_personal_tenses(sentence: _Sentence, forms: Forms) -> set[str]:
    """Return the possible tenses of the verb whose subject is the first word of `sentence`.

    The set is empty unless that word is a name or a personal pronoun, unlike the "il" of "il faut".
    """
    subject, *words = sentence.words
    is_name = any(entry.pos == "PROPN" for entry in forms.get_readings(subject.capitalize()))
    if not (is_name or subject in _SUBJECT_PRONOUNS) or _may_be_impersonal(sentence):
        return set()
    verb = next((word for word in words if word not in _CLITICS), "")
    return {entry.morph.tense for entry in forms.get_readings(verb) if entry.morph.person}


def _may_be_impersonal(sentence: _Sentence) -> bool:
    """Return whether `sentence` starts with "il", and its verb has an impersonal construction."""
    if sentence.words[0] != "il":
        return False
    lemmas = sentence.location.passage.lemmas[sentence.indices.start : sentence.indices.stop]
    lemma = next(filter(None, lemmas), None)
    if lemma is None or lemma.pos != "VERB":
        return True
    constructions = get_dictionary().get_constructions(lemma.text, lemma.pos)
    return any("il" in construction.markers for construction in constructions)
