"""Select the candidate spellings of a key, and collect the evidence for each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import log1p
from operator import attrgetter

from motjuste.normalisation.keys import split_spelling, strip_accents
from motjuste.normalisation.model import CorpusStatistics
from motjuste.normalisation.rewrites import MIN_REWRITE_SCORE
from motjuste.normalisation.similarity_index import find_similar_words
from motjuste.normalisation.vocabulary import UNKNOWN_GRAMMAR, NormaliserVocabulary, WordFeatures
from motjuste.text.letters import fold_word

# A key seen this often can only take the spellings that editors gave it.
FREQUENT_KEY_COUNT = 25
# A key seen this often can also take its likely character rewrites.
FAMILIAR_KEY_COUNT = 3
LIKELY_REWRITE_SCORE = -5
_MIN_RELATIVE_REWRITE_SCORE = -7
_MIN_UNAMBIGUOUS_REWRITE_SCORE = -1.5
_MAX_CANDIDATE_COUNT = 5
_MAX_FALLBACK_WORD_COUNT = 2
# A candidate this far below the best one, in log-odds, is not ranked in context.
_MAX_PRIOR_MARGIN = 16
_ZIPF_SORT_KEY, _RANK_SORT_KEY = attrgetter("zipf"), attrgetter("weight", "prior", "text")


@dataclass(slots=True)
class SpellingEvidence:
    """The evidence for one spelling; `weight`, then `prior`, rank it out of context."""

    text: str
    first_word: WordFeatures
    last_word: WordFeatures
    rarest_word: WordFeatures
    is_split: bool
    edited_count: int
    inferred_count: int
    rewrite_score: float
    weight: float
    prior: float


def _list_spellings(
    vocabulary: NormaliserVocabulary, key: str, key_count: int, rewrite_scores: dict[str, float]
) -> list[str]:
    spelling_counts = vocabulary.statistics.spelling_counts.get(key, {})
    is_word = vocabulary.forms.__contains__
    if key_count >= FREQUENT_KEY_COUNT:
        usual_spellings = [
            text
            for text, counts in spelling_counts.items()
            if _is_usual(key, text, counts, key_count)
        ]
        return [*usual_spellings, key] if is_word(key) or not usual_spellings else usual_spellings
    if key_count >= FAMILIAR_KEY_COUNT:
        likely_spellings = [
            text for text, score in rewrite_scores.items() if score > LIKELY_REWRITE_SCORE
        ]
        return [*spelling_counts, *filter(is_word, (key, *likely_spellings))]
    min_score = max(rewrite_scores.values(), default=0) + _MIN_RELATIVE_REWRITE_SCORE
    likely_spellings = [
        text
        for text, score in rewrite_scores.items()
        if score > min_score or text in find_similar_words(key)
    ]
    if not is_word(key) and not any(map(is_word, likely_spellings)):
        # Lexicon words compete with non-words even if their rewrite score is low.
        lexicon_words = sorted(filter(is_word, rewrite_scores), key=rewrite_scores.__getitem__)
        likely_spellings += lexicon_words[-_MAX_FALLBACK_WORD_COUNT:]
        likely_spellings += _generate_splits(vocabulary.statistics, key)
    return [key, *spelling_counts, *likely_spellings, fold_word(key) if "oe" in key else key]


def _generate_splits(statistics: CorpusStatistics, key: str) -> Iterator[str]:
    """Yield the attested word pairs that `key` concatenates: "oubien", "audessous"."""
    for split_index in range(1 if key[0] in "aà" else 2, len(key) - 1):
        halves = (
            statistics.spelling_counts.get(key[:split_index]),
            statistics.spelling_counts.get(key[split_index:]),
        )
        if halves[0] and halves[1]:
            for left, right in product(halves[0], halves[1]):
                # The count of a pair includes its hyphenated occurrences.
                pair_count = statistics.counts.get(f"{left} {right}", 0)
                hyphenated_count = statistics.counts.get(f"{left}-{right}", 0)
                if pair_count and (left + right).isalpha():
                    yield left + ("-" if 2 * hyphenated_count > pair_count else " ") + right


def collect_evidence(
    vocabulary: NormaliserVocabulary,
    key: str,
    key_count: int,
    rewrite_scores: dict[str, float],
    irregular_spellings: Sequence[str],
) -> list[SpellingEvidence]:
    """Return the evidence for each spelling of `key`, the most likely first.

    `key_count` is the number of occurrences of `key` in the hand-edited training texts.
    `irregular_spellings`, unless empty, are the only candidates.
    """
    spelling_counts = vocabulary.statistics.spelling_counts.get(key, {})
    get_word = vocabulary.get_word
    if irregular_spellings:
        rewrite_scores = {text: -float(rank) for rank, text in enumerate(irregular_spellings)}
    spellings = [*irregular_spellings] or _list_spellings(
        vocabulary, key, key_count, rewrite_scores
    )
    # Whatever the training data has, "allez" may be a participle.
    if key.endswith("ez") and "VERBKp" in get_word(participle := f"{key[:-2]}és").grammar:
        spellings.append(participle)
    rows = []
    for text in dict.fromkeys(spellings):
        first, *other_words = map(get_word, split_spelling(text))
        last = other_words[-1] if other_words else first
        rarest = min(first, *other_words, key=_ZIPF_SORT_KEY) if other_words else first
        edited_count, inferred_count = spelling_counts.get(text, (0, 0))
        rewrite_score = rewrite_scores.get(text, MIN_REWRITE_SCORE - 1)
        lexical_score = (
            4 * (rarest.grammar != UNKNOWN_GRAMMAR)
            + 0.7 * rarest.zipf
            + log1p(rarest.occurrence_count)
        )
        weight = edited_count + inferred_count / 4
        prior = rewrite_score + lexical_score + rarest.non_lexicon_zipf
        word_fields = first, last, rarest, bool(other_words)
        rows.append(
            SpellingEvidence(
                text, *word_fields, edited_count, inferred_count, rewrite_score, weight, prior
            )
        )
    rows.sort(key=_RANK_SORT_KEY, reverse=True)
    return [
        row
        for rank, row in enumerate(rows)
        if row.text == key
        or (
            rank < _MAX_CANDIDATE_COUNT
            and (row.weight or row.prior > rows[0].prior - _MAX_PRIOR_MARGIN)
        )
    ]


def _is_usual(key: str, spelling: str, counts: list[int], key_count: int) -> bool:
    """Return whether `spelling` is too frequent to be noise: 1%, less for a homograph ("où")."""
    edited_count, inferred_count = counts
    is_homograph = spelling != key and strip_accents(spelling) == strip_accents(key)
    if is_homograph or inferred_count > edited_count:
        return edited_count + inferred_count > 1 + key_count / 400
    return edited_count > 1 + key_count / 100


def is_unambiguous(key: str, rows: list[SpellingEvidence], key_count: int) -> bool:
    """Return whether no context could change the best spelling, so ranking can be skipped."""
    best, *others = rows
    if key_count >= FAMILIAR_KEY_COUNT and not others:
        return True
    if (
        best.rarest_word.grammar == UNKNOWN_GRAMMAR
        or best.rewrite_score < _MIN_UNAMBIGUOUS_REWRITE_SCORE
        or key.endswith("ez")
    ):
        return False
    is_attested = best.edited_count > 0 or best.text == key
    return is_attested and not any(
        row.weight
        or (
            row.rarest_word.grammar != UNKNOWN_GRAMMAR
            and (row.text == key or row.rewrite_score > LIKELY_REWRITE_SCORE)
        )
        for row in others
    )
