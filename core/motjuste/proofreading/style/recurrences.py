"""Rules on recurrences of phrases and of adverbs in -ment."""

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from motjuste.lexicon.forms import Forms, Tense
from motjuste.proofreading.findings import StyleFinding, StyleRule
from motjuste.proofreading.repetitions import is_word
from motjuste.proofreading.style.passages import MAX_CACHED_PASSAGE_COUNT, Passage
from motjuste.proofreading.style.tokens import (
    ECHO_MARKERS,
    Token,
    find_close_pairs,
    find_runs,
    is_same_sentence,
    locate_prose,
    remove_overlaps,
)
from motjuste.text.words import parse_word_set

# A phrase is noticed from further away than a word.
PHRASE_DISTANCE_FACTOR = 2
# A longer phrase is a refrain or a quotation.
_PHRASE_LENGTHS, _MAX_PHRASE_SEED_LENGTH = range(3, 7), 4
# A phrase neither starts nor ends with one of these.
_LINKING_WORDS = parse_word_set("et ou mais que qu' qui")
# For a run of adverbs: the greatest distance in words between two, and their least number.
_ADVERB_RUN_LIMITS = ((20, 3), (6, 2))
# These structure a sentence or an argument, and no rewording of the verb replaces them.
_STRUCTURAL_ADVERBS = parse_word_set(
    """comment purement seulement tellement autrement également notamment uniquement quasiment
    contrairement conformément relativement respectivement premièrement deuxièmement
    troisièmement"""
)
# The tokens that can separate two coordinated adverbs: "plus sûrement et plus rapidement".
_ADVERB_LINKS = parse_word_set(
    ", et ou mais ni puis non pas sinon tantôt plus moins si aussi très bien presque"
)


@lru_cache(maxsize=MAX_CACHED_PASSAGE_COUNT)
def _list_phrase_seeds(passage: Passage) -> tuple[Sequence[int], Sequence[int]]:
    """Return the first token index and the hash of each span from a content word to the next."""
    indices, hashes = array("I"), array("q")
    for start, last in pairwise(passage.content_indices):
        word_count = passage.word_indices[last] - passage.word_indices[start]
        if last - start == word_count < _MAX_PHRASE_SEED_LENGTH:
            indices.append(start)
            hashes.append(hash(passage.words[start : last + 1]))
    return indices, hashes


def _count_shared_words(first: Passage, i: int, second: Passage, j: int, step: int) -> int:
    """Count the equal words from token `i` of `first` and `j` of `second`, in direction `step`."""
    count = 0
    while (word := first.get_word(i)) and word == second.get_word(j) and is_word(word):
        count, i, j = count + 1, i + step, j + step
    return count


def _match_phrase(first: Token, second: Token) -> range:
    """Return the token offsets, from `first` and `second`, of the phrase that both are in."""
    passage, index = second.location.passage, second.token_index
    other, other_index = first.location.passage, first.token_index
    start = -_count_shared_words(passage, index - 1, other, other_index - 1, -1)
    stop = _count_shared_words(passage, index, other, other_index, 1)
    while start < 0 and passage.words[index + start] in _LINKING_WORDS:
        start += 1
    while stop > 1 and not passage.lemmas[index + stop - 1]:
        stop -= 1
    return range(start, stop)


def _is_term(token: Token, offsets: range, forms: Forms) -> bool:
    """Return whether the phrase at `offsets` from `token` names a thing or an action."""
    tokens = [
        token._replace(token_index=index)
        for offset in offsets
        if token.location.passage.lemmas[index := token.token_index + offset]
    ]
    if tokens[0].lemma.pos not in ("NOUN", "ADJ"):
        # "chercher de l'eau".
        return tokens[0].has_tense(forms, Tense.INFINITIVE)
    # "la salle à manger".
    return all(
        item.lemma.pos in ("NOUN", "ADJ")
        or item.has_tense(forms, Tense.INFINITIVE, Tense.PAST_PARTICIPLE)
        for item in tokens
    )


def find_phrase_repetitions(
    passages: Sequence[Passage], forms: Forms, distance: int
) -> Iterator[StyleFinding]:
    """Yield the phrases with two content words that recur within a multiple of `distance`."""
    findings = []
    # By distance between two occurrences: the word position at which their last match ends.
    end_by_distance: dict[int, int] = {}
    for first, second in find_close_pairs(
        passages,
        lambda passage: zip(*_list_phrase_seeds(passage), strict=True),
        PHRASE_DISTANCE_FACTOR * distance,
    ):
        word_distance = second.position - first.position
        if second.position < end_by_distance.get(word_distance, 0):
            continue
        offsets, passage = _match_phrase(first, second), second.location.passage
        end_by_distance[word_distance] = second.position + offsets.stop
        start, stop = second.token_index + offsets.start, second.token_index + offsets.stop
        is_deliberate = (
            is_same_sentence(first, second)
            or not (first.is_plain_narration and second.is_plain_narration)
            or passage.get_word(stop) in ECHO_MARKERS
        )
        if (
            len(offsets) in _PHRASE_LENGTHS
            and not is_deliberate
            and not _is_term(second, offsets, forms)
        ):
            label = passage.get_label(start, stop).lower()
            findings += [
                token.create_finding(StyleRule.PHRASE, label, len(offsets), offsets)
                for token in (first, second)
            ]
    return remove_overlaps(findings)


@lru_cache(maxsize=MAX_CACHED_PASSAGE_COUNT)
def _list_adverb_indices(passage: Passage) -> tuple[int, ...]:
    """Return the indices of the narration's adverbs in -ment. A coordinated series counts once."""
    indices = [
        index
        for index, lemma in enumerate(passage.lemmas)
        if lemma and lemma.pos == "ADV" and lemma.text.endswith("ment")
        if lemma.text not in _STRUCTURAL_ADVERBS and not passage.is_spoken(index)
    ]
    return tuple(indices[:1]) + tuple(
        index
        for previous_index, index in pairwise(indices)
        if not _are_coordinated(passage, previous_index, index)
    )


def _are_coordinated(passage: Passage, first_index: int, second_index: int) -> bool:
    """Return whether only linking tokens, at least one, separate the two adverbs."""
    links = passage.words[first_index + 1 : second_index]
    return bool(links) and _ADVERB_LINKS.issuperset(links)


def find_adverb_runs(passages: Sequence[Passage]) -> Iterator[StyleFinding]:
    """Yield each adverb in -ment of a dense run within one sentence."""
    adverbs = [
        Token(location.word_offset + location.passage.word_indices[index], location, index)
        for location in locate_prose(passages)
        for index in _list_adverb_indices(location.passage)
    ]
    items = [(token.position, (token.location.offset, token.sentence), token) for token in adverbs]
    findings = []
    for limits in _ADVERB_RUN_LIMITS:
        for run in find_runs(items, *limits):
            words = dict.fromkeys(token.lemma.text for token in run)
            # One adverb that recurs is a repetition of a word, or an intended emphasis.
            if len(words) > 1:
                label = ", ".join(words)
                findings += [token.create_finding(StyleRule.ADVERBS, label) for token in run]
    return remove_overlaps(findings)
