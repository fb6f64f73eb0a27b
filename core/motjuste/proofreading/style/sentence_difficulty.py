"""The reading difficulty of a sentence, in words, from its length and its clause structure."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from motjuste.proofreading.repetitions import is_word
from motjuste.text.words import parse_word_set

_STRONG_PUNCTUATION = parse_word_set("; : ! ? … ...")
_PARENTHESIS_MARKS = parse_word_set("( ) — – ― -")
_PHRASE_SEPARATORS = {",", *_PARENTHESIS_MARKS}
_COORDINATORS = parse_word_set("et ou mais car puis or enfin")
_SUBJECTS = parse_word_set("je j' tu il elle on nous vous ils elles c'")
_SUBORDINATORS = parse_word_set(
    """qui que qu' dont où quand lorsque lorsqu' puisque puisqu' quoique quoiqu' lequel laquelle
    lesquels lesquelles auquel auxquels auxquelles duquel desquels desquelles"""
)
# Costs are in words. A parenthesis has two marks, so it costs as much as a nested clause.
_CLAUSE_COST, _NESTED_CLAUSE_COST, _PARENTHESIS_MARK_COST = 4, 8, 4
_LIST_ITEM_WORD_COST, _MAX_SHORT_ITEM_WORD_COUNT = 0.5, 2
# Beyond this number of words without punctuation, each word counts twice.
_MAX_EASY_PHRASE_WORD_COUNT = 30


def compute_difficulty(words: Sequence[str]) -> float:
    """Return the cost of the hardest segment of the sentence `words`."""
    return max(map(_compute_segment_cost, _split_segments(words)), default=0)


def starts_main_clause(words: Sequence[str], index: int) -> bool:
    """Return whether a coordinator and a subject pronoun start at `index`: "mais il"."""
    return words[index] in _COORDINATORS and not _SUBJECTS.isdisjoint(words[index + 1 : index + 2])


def _split_tokens(tokens: Sequence[str], separators: Collection[str]) -> Iterator[list[str]]:
    """Yield the non-empty runs of `tokens` between `separators`."""
    runs = groupby(tokens, separators.__contains__)
    return (list(run) for is_separator, run in runs if not is_separator)


def _split_segments(words: Sequence[str]) -> Iterator[list[str]]:
    """Yield the runs of `words` between strong punctuation marks and the ends of quoted speech."""
    for tokens in _split_tokens(words, _STRONG_PUNCTUATION):
        stop = tokens.index("»") if "»" in tokens else 0
        # A quotation that opens inside the run is a term or a title, not speech.
        yield from (tokens,) if "«" in tokens[1:stop] else (tokens[:stop], tokens[stop:])


def _compute_segment_cost(tokens: Sequence[str]) -> float:
    """Return the cost of the words, the clauses and the parentheses in `tokens`."""
    # "--" is two tokens and one mark.
    mark_count = sum(token in _PARENTHESIS_MARKS for token, _ in groupby(tokens))
    cost: float = _PARENTHESIS_MARK_COST * mark_count
    previous_first_word = ""
    for phrase in _split_tokens(tokens, _PHRASE_SEPARATORS):
        if not (words := list(filter(is_word, phrase))):
            continue
        # An enumeration or an anaphora: "avec joie, avec ardeur", "quand il rit, quand il dort".
        if words[0] == previous_first_word or len(words) <= _MAX_SHORT_ITEM_WORD_COUNT:
            cost += _LIST_ITEM_WORD_COST * len(words) + _compute_clause_cost(words[1:])
        else:
            excess_word_count = max(0, len(words) - _MAX_EASY_PHRASE_WORD_COUNT)
            cost += len(words) + excess_word_count + _compute_clause_cost(words)
        previous_first_word = words[0]
    return cost


def _compute_clause_cost(words: Sequence[str]) -> int:
    """Return the cost of the clauses that start in `words`, which have no punctuation."""
    cost, is_subordinate = 0, False
    for index, word in enumerate(words):
        if starts_main_clause(words, index):
            cost, is_subordinate = cost + _CLAUSE_COST, False
        elif word in _SUBORDINATORS:
            # "qui rit et qui chante" is parallel to the previous clause, not nested in it.
            is_nested = is_subordinate and words[index - 1] not in _COORDINATORS
            cost += _NESTED_CLAUSE_COST if is_nested else _CLAUSE_COST
            is_subordinate = True
    return cost
