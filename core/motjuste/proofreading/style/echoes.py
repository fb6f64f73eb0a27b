"""Rules on a word, or a word family, that recurs by accident and can be replaced."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter

from motjuste.lexicon.forms import Forms, Tense
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.proofreading.findings import StyleFinding, StyleRule
from motjuste.proofreading.lemmatiser import ContentLemma
from motjuste.proofreading.repetitions import compute_repetition_weight
from motjuste.proofreading.style.families import (
    find_family_root,
    is_transparent_derivation,
    list_main_substitutes,
)
from motjuste.proofreading.style.passages import MAX_CACHED_PASSAGE_COUNT, Passage
from motjuste.proofreading.style.tokens import (
    ECHO_MARKERS,
    Token,
    find_close_pairs,
    is_same_sentence,
    remove_overlaps,
)
from motjuste.text.words import parse_word_set

# The share of the distance within which a reader notices an echo.
_MAX_DISTANCE_SHARE = 0.5
# A writer who repeats a word sooner has noticed it: "il se mit à fumer. Il fumait".
_MIN_ACCIDENTAL_DISTANCE = 6
_NEIGHBOUR_RADIUS = 4
# A commoner word goes unnoticed: "grand", "prendre".
_MAX_ZIPF = 5.6
_MIN_SYNONYM_COUNT, _MIN_CLASSIFIER_SYNONYM_COUNT = 3, 8
_REPRISE_MARKERS = parse_word_set("ce cet cette ces lequel laquelle même mêmes")
_NEGATIONS = parse_word_set("ne n' non sans")
_DEFINITE_DETERMINERS = parse_word_set(
    "le la l' les du des au aux mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs"
)
_SEQUENCE_MARKERS = parse_word_set("et puis")
_MODAL_VERBS = parse_word_set("devoir falloir pouvoir vouloir")
# A noun that is this frequent in a text names its subject: "fermier", "capitaine".
_MIN_TOPIC_USE_COUNT, _MIN_TOPIC_FREQUENCY = 6, 1e-4


def _list_neighbours(token: Token, other: Token) -> set[str]:
    """Return the content lemmas around `token` in its sentence, unless nearer to `other`."""
    passage, _, word_offset = token.location
    word_index, sentence, lemmas = token.position - word_offset, token.sentence, set()
    start = bisect_left(passage.word_indices, word_index - _NEIGHBOUR_RADIUS)
    stop = bisect_right(passage.word_indices, word_index + _NEIGHBOUR_RADIUS)
    for index in range(max(start, sentence.start), min(stop, sentence.stop)):
        position = word_offset + passage.word_indices[index]
        is_nearer = 0 < abs(position - token.position) < abs(position - other.position)
        if is_nearer and (lemma := passage.lemmas[index]):
            lemmas.add(lemma.text)
    return lemmas


def _is_accidental(first: Token, second: Token) -> bool:
    """Return whether nothing marks `second` as a deliberate reprise of `first`."""
    return (
        first.is_plain_narration
        and second.is_plain_narration
        # "une armoire. Cette armoire", "il récite comme on récite".
        and _REPRISE_MARKERS.isdisjoint(second.list_words(-1, -2))
        and "comme" not in second.list_words(-1, -2, -3, -4)
        and ECHO_MARKERS.isdisjoint(second.list_words(-1, 1, 2))
        and not second.location.passage.is_parenthetical(second.token_index)
        # A parallel or a restatement repeats other words too: "la glace pilée", "pilez la glace".
        and _list_neighbours(first, second).isdisjoint(_list_neighbours(second, first))
    )


def _is_same_action(first: Token, second: Token, forms: Forms) -> bool:
    """Return whether two uses of one verb announce, deny or prolong a single action."""
    first_context, second_context = first.list_words(-1, -2, -3), second.list_words(-1, -2, -3)
    is_new_event = second.has_tense(forms, Tense.SIMPLE_PAST, Tense.PAST_PARTICIPLE)
    return (
        # "elle doit écrire. Mais, en écrivant".
        first.has_tense(forms, Tense.INFINITIVE)
        # "sa casquette tomba. Un voisin la fit tomber".
        or second.location.passage.has_lemma(second.token_index - 1, "faire")
        # "je n'insistai point. Pourtant j'insistai".
        or not _NEGATIONS.isdisjoint(first_context + second_context)
        # "il courait toujours. Il courait toutes les nuits".
        or (first_context[0] == second_context[0] and not is_new_event)
    )


def _is_parallel(first: Token, second: Token) -> bool:
    """Return whether one sentence is built on two uses of one lemma.

    Within a sentence, only a modifier or a sequence of actions escapes the writer's notice.
    """
    if not is_same_sentence(first, second):
        return False
    text, pos, _ = second.lemma
    is_modifier = pos == "ADJ" or (pos == "ADV" and text.endswith("ment"))
    is_sequence = pos == "VERB" and not _SEQUENCE_MARKERS.isdisjoint(second.list_words(-1, -2, -3))
    return (
        not (is_modifier or is_sequence)
        or ";" in second.location.passage.words[first.token_index : second.token_index]
        # "les uns cessèrent de rire, et d'autres cessèrent de boire".
        or first.list_words(0, 1) == second.list_words(0, 1)
    )


@lru_cache(maxsize=20_000)
def _is_replaceable(lemma: ContentLemma) -> bool:
    """Return whether `lemma` has enough synonyms: substitutes that list it in return."""
    text, pos, zipf = lemma
    if zipf > _MAX_ZIPF or text in _MODAL_VERBS:
        return False
    synonym_count = sum(
        text in list_main_substitutes(item, pos) for item in list_main_substitutes(text, pos)
    )
    # An adjective that is also a noun tends to classify: "noir", "indien".
    is_classifier = pos == "ADJ" and get_dictionary().get_senses(text, "NOUN")
    return synonym_count >= (_MIN_CLASSIFIER_SYNONYM_COUNT if is_classifier else _MIN_SYNONYM_COUNT)


def find_word_repetitions(
    passages: Sequence[Passage],
    forms: Forms,
    use_counts: Mapping[ContentLemma, int],
    distance: int,
    ignored: Collection[str],
) -> Iterator[StyleFinding]:
    """Yield the close repetitions of a lemma that seem neither deliberate nor unavoidable."""
    word_count = sum(passage.word_indices[-1] for passage in passages)
    min_topic_count = max(_MIN_TOPIC_USE_COUNT, _MIN_TOPIC_FREQUENCY * word_count)

    def list_lemmas(passage: Passage) -> Iterable[tuple[int, ContentLemma]]:
        return zip(passage.content_indices, filter(None, passage.lemmas), strict=True)

    findings, repeated_tokens = [], set()
    for first, second in find_close_pairs(
        passages, list_lemmas, round(_MAX_DISTANCE_SHARE * distance)
    ):
        lemma, word_distance = second.lemma, second.position - first.position
        is_third_use = first in repeated_tokens
        repeated_tokens.add(second)
        if lemma.pos == "NOUN":
            # "un fiacre. Enfin le fiacre parut" refers to the same thing.
            is_reference = not _DEFINITE_DETERMINERS.isdisjoint(second.list_words(-1, -2))
            is_needed = (
                use_counts[lemma] >= min_topic_count
                or first.location is not second.location
                or (not is_third_use and (is_reference or is_same_sentence(first, second)))
            )
        else:
            is_needed = _is_parallel(first, second) or (
                lemma.pos == "VERB" and _is_same_action(first, second, forms)
            )
        if (
            not is_needed
            and word_distance >= _MIN_ACCIDENTAL_DISTANCE
            and lemma.text not in ignored
            and _is_accidental(first, second)
            and _is_replaceable(lemma)
        ):
            weight = compute_repetition_weight(lemma, word_distance, distance)
            findings += [
                token.create_finding(StyleRule.WORD, lemma.text, weight)
                for token in (first, second)
            ]
    return remove_overlaps(findings)


@lru_cache(maxsize=MAX_CACHED_PASSAGE_COUNT)
def _list_roots(passage: Passage, forms: Forms) -> tuple[str, ...]:
    return tuple(find_family_root(forms, *lemma[:2]) for lemma in passage.lemmas if lemma)


def _is_polyptoton(first: Token, second: Token) -> bool:
    """Return whether `second` is the complement of `first`: "rire d'un rire atroce"."""
    word_distance = second.position - first.position
    return word_distance < _MIN_ACCIDENTAL_DISTANCE and not {"de", "d'", "du"}.isdisjoint(
        second.list_words(-1, -2)
    )


def find_family_repetitions(
    passages: Sequence[Passage], forms: Forms, distance: int, ignored: Collection[str]
) -> Iterator[StyleFinding]:
    """Yield the words that are close to another lemma of their family, with a related sense."""

    def list_roots(passage: Passage) -> Iterable[tuple[int, str]]:
        return zip(passage.content_indices, _list_roots(passage, forms), strict=True)

    findings, max_distance = [], round(_MAX_DISTANCE_SHARE * distance)
    for first, second in find_close_pairs(passages, list_roots, max_distance):
        word_distance = second.position - first.position
        rarer_lemma, commoner_lemma = sorted((first.lemma, second.lemma), key=attrgetter("zipf"))
        names = sorted({first.lemma.text, second.lemma.text})
        if (
            # One part of speech twice is one word, or two things: "le tir", "le tireur".
            first.lemma.pos != second.lemma.pos
            and first.list_words(0) != second.list_words(0)
            and commoner_lemma.zipf <= _MAX_ZIPF
            # A new paragraph halves the distance.
            and (first.location is second.location or 2 * word_distance <= max_distance)
            and not any(name in ignored for name in names)
            and _is_accidental(first, second)
            and not _is_polyptoton(first, second)
            and is_transparent_derivation(forms, first.lemma, second.lemma)
        ):
            weight = compute_repetition_weight(rarer_lemma, word_distance, distance)
            findings += [
                token.create_finding(StyleRule.FAMILY, ", ".join(names), weight)
                for token in (first, second)
            ]
    return remove_overlaps(findings)
