"""Detect the passages that were cut and pasted, even if they were then reworded.

Sentences are matched by content, then words by context. Matches that follow each other in both
texts form a chain. The heaviest chains that keep their order stayed in place, and the others moved.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from motjuste.documents.moves.plan import PLACEHOLDER, PassageMove
from motjuste.documents.moves.regions import RegionToken, find_changed_regions, tokenise_regions
from motjuste.text.edits import Edit, Span
from motjuste.text.span_mapping import pair_unique_keys

_MIN_SIMILARITY = 60
# The comparison is quadratic.
_MAX_COMPARED_LENGTH = 5000
# Unrelated sentences often share fewer words: "il y a".
_MIN_CONCLUSIVE_WORD_COUNT = 5
_MIN_REWORDED_WORD_COUNT = 3


class _Chain(NamedTuple):
    """The indices of a passage's tokens in each text, and how many of its words are matched."""

    old: range
    new: range
    word_count: int


def detect_passage_moves(old_text: str, new_text: str, edits: Sequence[Edit]) -> list[PassageMove]:
    """Return the moves in `new_text`, in the order of their destinations.

    `edits` are the whole-word edits from `old_text` to `new_text`, none of which has a BOUNDARY.
    """
    old_regions, new_regions = find_changed_regions(old_text, edits)
    if not old_regions or PLACEHOLDER in old_text or PLACEHOLDER in new_text:
        return []
    detector = _MoveDetector(
        old_text,
        new_text,
        tokenise_regions(old_text, old_regions),
        tokenise_regions(new_text, new_regions),
    )
    return sorted(detector.detect_moves(), key=lambda move: move.destination)


class _MoveDetector:
    def __init__(
        self, old_text: str, new_text: str, old: list[RegionToken], new: list[RegionToken]
    ) -> None:
        self._old_text, self._new_text, self._old, self._new = old_text, new_text, old, new
        # The tokens between regions are in the same order in both texts.
        old_edges, new_edges = (
            [index for index, token in enumerate(tokens) if not token.key] for tokens in (old, new)
        )
        self._new_by_old = dict(zip(old_edges, new_edges, strict=True))
        self._old_by_new = dict(zip(new_edges, old_edges, strict=True))

    def detect_moves(self) -> Iterator[PassageMove]:
        self._match_sentences()
        for ngram_length in (3, 2, 1):
            self._match_runs(ngram_length)
        # A word that is matched by chance would break the chain around it.
        for max_word_count in (1, _MIN_CONCLUSIVE_WORD_COUNT):
            for chain in self._find_displaced_chains():
                if chain.word_count <= max_word_count and not self._validate_chain(chain):
                    for index in chain.old:
                        self._old_by_new.pop(self._new_by_old.pop(index, -1), None)
        for chain in self._find_displaced_chains():
            if passage := self._validate_chain(chain):
                # No other move may extend over these tokens.
                self._new_by_old |= dict.fromkeys(passage.old, passage.new[-1])
                self._old_by_new |= dict.fromkeys(passage.new, passage.old[-1])
                yield self._create_move(passage)

    def _add_match(self, old_index: int, new_index: int, length: int) -> None:
        for offset in range(length):
            self._new_by_old[old_index + offset] = new_index + offset
            self._old_by_new[new_index + offset] = old_index + offset

    def _match_sentences(self) -> None:
        old_sentences, new_sentences = dict(_list_sentences(self._old)), _list_sentences(self._new)
        for i, j in pair_unique_keys(old_sentences.items(), new_sentences):
            self._add_match(i, j, len(old_sentences[i]))

    def _match_runs(self, ngram_length: int) -> None:
        """Match the run of equal tokens around each unique n-gram, within its sentences."""
        seeds = pair_unique_keys(
            _list_ngrams(self._old, self._new_by_old, ngram_length),
            _list_ngrams(self._new, self._old_by_new, ngram_length),
        )
        for i, j in seeds:
            if i not in self._new_by_old and j not in self._old_by_new:
                before, after = (self._count_equal_tokens(i, j, step) for step in (-1, 1))
                self._add_match(i - before, j - before, before + 1 + after)

    def _count_equal_tokens(self, i: int, j: int, step: int) -> int:
        count = 0
        for old_index, new_index in zip(
            _iterate_unmatched(self._old, self._new_by_old, i, step),
            _iterate_unmatched(self._new, self._old_by_new, j, step),
            strict=False,
        ):
            if self._old[old_index].key != self._new[new_index].key:
                break
            count += 1
        return count

    def _find_displaced_chains(self) -> list[_Chain]:
        chains = self._build_chains()
        # The text between regions outweighs any chain.
        weights = [
            len(chain.old) if self._old[chain.old.start].key else len(self._old) for chain in chains
        ]
        stationary = _find_heaviest_increasing([chain.new.start for chain in chains], weights)
        return [chain for index, chain in enumerate(chains) if index not in stationary]

    def _build_chains(self) -> list[_Chain]:
        rank_by_new = {index: rank for rank, index in enumerate(sorted(self._old_by_new))}
        chains: list[_Chain] = []
        for i, j in sorted(self._new_by_old.items()):
            old_start, new_start, word_count = i, j, int(self._old[i].is_word)
            if (
                chains
                and rank_by_new[chains[-1].new[-1]] + 1 == rank_by_new[j]
                and _is_continuous(self._old, chains[-1].old[-1], i)
                and _is_continuous(self._new, chains[-1].new[-1], j)
            ):
                previous = chains.pop()
                old_start, new_start = previous.old.start, previous.new.start
                word_count += previous.word_count
            chains.append(_Chain(range(old_start, i + 1), range(new_start, j + 1), word_count))
        return chains

    def _validate_chain(self, chain: _Chain) -> _Chain | None:
        """Return `chain` with its reworded ends if it is a move, or None if it is a coincidence."""
        extended = self._extend_chain(chain)
        if chain.word_count >= _MIN_REWORDED_WORD_COUNT or (
            _has_whole_sentences(self._old, extended.old)
            and _has_whole_sentences(self._new, extended.new)
        ):
            source, destination = self._create_move(extended)
            old = self._old_text[source.start : source.end][:_MAX_COMPARED_LENGTH]
            new = self._new_text[destination.start : destination.end][:_MAX_COMPARED_LENGTH]
            if ratio(old, new) >= _MIN_SIMILARITY:
                return extended
        is_conclusive = chain.word_count >= _MIN_CONCLUSIVE_WORD_COUNT
        return chain if is_conclusive or self._is_plain_cut_and_paste(chain) else None

    def _extend_chain(self, chain: _Chain) -> _Chain:
        """Add the unmatched tokens at each end, if they can be a rewording of each other."""
        old_bounds, new_bounds = [], []
        for position, step in ((0, -1), (-1, 1)):
            i, j = chain.old[position], chain.new[position]
            old = [i, *_iterate_unmatched(self._old, self._new_by_old, i, step)]
            new = [j, *_iterate_unmatched(self._new, self._old_by_new, j, step)]
            is_reworded = (_has_word(self._old, old[1:]) and _has_word(self._new, new[1:])) or (
                _ends_sentence(self._old, old[-1], step)
                and _ends_sentence(self._new, new[-1], step)
            )
            old_bounds.append(old[-1] if is_reworded else i)
            new_bounds.append(new[-1] if is_reworded else j)
        return chain._replace(
            old=range(old_bounds[0], old_bounds[1] + 1), new=range(new_bounds[0], new_bounds[1] + 1)
        )

    def _is_plain_cut_and_paste(self, chain: _Chain) -> bool:
        """Return whether no other word was deleted or typed at the source of `chain`."""
        if chain.word_count < sum(self._old[index].is_word for index in chain.old):
            return False
        for index, step in ((chain.old[0], -1), (chain.old[-1], 1)):
            deleted = list(_iterate_unmatched(self._old, self._new_by_old, index, step))
            if _has_word(self._old, deleted):
                return False
        neighbours = (
            (next(i for i in indices if i in self._new_by_old), step)
            for indices, step in (
                (range(chain.old.start - 1, -1, -1), 1),
                (range(chain.old.stop, len(self._old)), -1),
            )
        )
        return not any(
            _has_word(
                self._new,
                list(_iterate_unmatched(self._new, self._old_by_new, self._new_by_old[i], step)),
            )
            for i, step in neighbours
        )

    def _create_move(self, chain: _Chain) -> PassageMove:
        return PassageMove(
            Span(self._old[chain.old[0]].start, self._old[chain.old[-1]].end),
            Span(self._new[chain.new[0]].start, self._new[chain.new[-1]].end),
        )


def _list_sentences(tokens: list[RegionToken]) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Yield the first index and the keys of each sentence that has a word."""
    for _, group in groupby(range(len(tokens)), lambda index: tokens[index].sentence_index):
        if _has_word(tokens, indices := list(group)):
            yield indices[0], tuple(tokens[index].key for index in indices)


def _list_ngrams(
    tokens: list[RegionToken], matches: dict[int, int], length: int
) -> Iterator[tuple[int, Hashable]]:
    """Yield the index and keys of each unmatched n-gram that starts with a word."""
    for index, token in enumerate(tokens):
        if token.is_word and not any(i in matches for i in range(index, index + length)):
            yield index, tuple(item.key for item in tokens[index : index + length])


def _iterate_unmatched(
    tokens: list[RegionToken], matches: dict[int, int], index: int, step: int
) -> Iterator[int]:
    """Yield the indices from `index`, excluded, to the next match or the sentence's edge."""
    while not _ends_sentence(tokens, index, step) and (index := index + step) not in matches:
        yield index


def _ends_sentence(tokens: list[RegionToken], index: int, step: int) -> bool:
    is_last = not 0 <= index + step < len(tokens)
    return is_last or tokens[index + step].sentence_index != tokens[index].sentence_index


def _has_whole_sentences(tokens: list[RegionToken], indices: range) -> bool:
    return _ends_sentence(tokens, indices[0], -1) and _ends_sentence(tokens, indices[-1], 1)


def _has_word(tokens: list[RegionToken], indices: Sequence[int]) -> bool:
    return any(tokens[index].is_word for index in indices)


def _is_continuous(tokens: list[RegionToken], first: int, second: int) -> bool:
    """Return whether two tokens of a region are in one sentence, or have no word between them."""
    return bool(tokens[first].key and tokens[second].key) and (
        tokens[first].sentence_index == tokens[second].sentence_index
        or not _has_word(tokens, range(first + 1, second))
    )


def _find_heaviest_increasing(values: list[int], weights: list[int]) -> set[int]:
    """Return the indices of the increasing subsequence of `values` with the highest weight."""
    # The last value, weight and last index of the best subsequences. Values and weights increase.
    frontier = [(-1, 0, -1)]
    previous_indices = []
    for index, (value, weight) in enumerate(zip(values, weights, strict=True)):
        start = end = bisect_left(frontier, (value,))
        _, previous_weight, previous_index = frontier[start - 1]
        while end < len(frontier) and frontier[end][1] <= previous_weight + weight:
            end += 1
        frontier[start:end] = [(value, previous_weight + weight, index)]
        previous_indices.append(previous_index)
    indices, index = set(), frontier[-1][2]
    while index >= 0:
        indices.add(index)
        index = previous_indices[index]
    return indices
