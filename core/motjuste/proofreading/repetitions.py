"""Detection of lemmas repeated within a distance in words, weighted by their rarity."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from motjuste.lexicon.fiction_frequencies import get_fiction_frequency
from motjuste.proofreading.lemmatiser import ContentLemma
from motjuste.text.edits import Span
from motjuste.text.words import iter_token_spans

DEFAULT_DISTANCE = 50
DISTANCE_RANGE = range(5, 501)
# An upper bound on the mean length of a word, with its spaces and punctuation.
MAX_CHARACTERS_PER_WORD = 12
# From a word like "faire" to a word like "auberge", in log10 of occurrences in a billion words.
_COMMON_ZIPF, _RARE_ZIPF = 6.5, 3.8
_MIN_RARITY = 0.1
_MIN_EXCESS_SHARE = 0.01
MIN_MEDIUM_WEIGHT, MIN_HEAVY_WEIGHT = 0.35, 0.62


class LemmaOccurrence(NamedTuple):
    """An occurrence of a content word. `word_index` counts the words before it in its line."""

    start: int
    end: int
    word_index: int
    lemma: ContentLemma


class LineAnalysis(NamedTuple):
    """The analysis of one line: its word count, content words and unknown words.

    `tokens` holds all its words and punctuation in modern spelling. `token_offsets` holds their
    start and end offsets, interleaved.
    """

    word_count: int
    occurrences: tuple[LemmaOccurrence, ...]
    unknown_spans: tuple[Span, ...]
    tokens: tuple[str, ...]
    token_offsets: Sequence[int]


class Repetition(NamedTuple):
    """An occurrence with another of the same lemma `word_distance` words away.

    `weight` ranges from 0 to 1.
    """

    line_index: int
    span: Span
    lemma: str
    word_distance: int
    weight: float


class Overuse(NamedTuple):
    """The repetition statistics of one lemma.

    `uses` counts its occurrences, and `close` those within the distance of another. `weight` is the
    sum of their weights, times the squared share of `uses` that exceeds the lemma's usual
    frequency in fiction. `lines` holds their first five zero-based line indices.
    """

    lemma: str
    uses: int
    close: int
    weight: float
    lines: tuple[int, ...]


def is_word(token: str) -> bool:
    """Return whether `token` counts towards a distance in words. Punctuation does not."""
    return token[0].isalnum() or token[-1].isalnum()


def compute_repetition_weight(lemma: ContentLemma, word_distance: int, max_distance: int) -> float:
    """Return a weight that increases with the lemma's rarity and decreases with distance."""
    rarity = min(1.0, max(_MIN_RARITY, (_COMMON_ZIPF - lemma.zipf) / (_COMMON_ZIPF - _RARE_ZIPF)))
    return rarity * (1 - word_distance / max_distance / 2)


def find_repetitions(
    lines: Iterable[LineAnalysis], distance: int, ignored: Collection[str] = ()
) -> list[Repetition]:
    """Return the occurrences within `distance` words of the same lemma, in text order.

    Each is weighted by the nearest other occurrence, before or after it.
    """
    by_word_index: dict[int, Repetition] = {}
    latest_by_lemma: dict[str, tuple[int, int, LemmaOccurrence]] = {}
    word_count = 0
    for line_index, line in enumerate(lines):
        for occurrence in line.occurrences:
            lemma, word_index = occurrence.lemma.text, word_count + occurrence.word_index
            previous = latest_by_lemma.get(lemma)
            latest_by_lemma[lemma] = word_index, line_index, occurrence
            if previous is None or lemma in ignored:
                continue
            word_distance = word_index - previous[0]
            if word_distance <= distance:
                weight = compute_repetition_weight(occurrence.lemma, word_distance, distance)
                for member_index, member_line, (start, end, _, _) in (
                    previous,
                    latest_by_lemma[lemma],
                ):
                    existing = by_word_index.get(member_index)
                    if existing is None or word_distance < existing.word_distance:
                        by_word_index[member_index] = Repetition(
                            member_line, Span(start, end), lemma, word_distance, weight
                        )
        word_count += line.word_count
    return [by_word_index[word_index] for word_index in sorted(by_word_index)]


def compute_frequency_discount(lemma: str, use_count: int, word_count: int) -> float:
    """Return the squared share of `use_count` that exceeds the usual frequency in fiction."""
    expected_count = word_count * get_fiction_frequency(lemma)
    return max(_MIN_EXCESS_SHARE, 1 - expected_count / use_count) ** 2


def rank_overused_lemmas(
    lines: Sequence[LineAnalysis], distance: int, top: int, ignored: Collection[str] = ()
) -> list[Overuse]:
    """Return the `top` lemmas in descending order of `Overuse.weight`."""
    repetitions_by_lemma = defaultdict(list)
    for repetition in find_repetitions(lines, distance, ignored):
        repetitions_by_lemma[repetition.lemma].append(repetition)
    occurrence_counts = Counter(
        occurrence.lemma.text for line in lines for occurrence in line.occurrences
    )
    word_count = sum(line.word_count for line in lines)
    overuses = [
        Overuse(
            lemma,
            occurrence_counts[lemma],
            len(group),
            sum(repetition.weight for repetition in group)
            * compute_frequency_discount(lemma, occurrence_counts[lemma], word_count),
            tuple(islice(dict.fromkeys(repetition.line_index for repetition in group), 5)),
        )
        for lemma, group in repetitions_by_lemma.items()
    ]
    return sorted(overuses, key=lambda overuse: (-overuse.weight, overuse.lemma))[:top]


def extract_nearby_text(text_before: str, text_after: str, distance: int) -> str:
    """Return the last `distance` words of `text_before` and the first of `text_after`."""

    def find_word_spans(text: str) -> list[Span]:
        return [span for span in iter_token_spans(text) if is_word(text[slice(*span)])]

    spans_before, spans_after = (
        find_word_spans(text_before)[-distance:],
        find_word_spans(text_after)[:distance],
    )
    left_context = text_before[spans_before[0].start :] if spans_before else ""
    right_context = text_after[: spans_after[-1].end] if spans_after else ""
    return f"{left_context}\n{right_context}"
