"""Train a normalisation model on examples.

The rankers are trained on each fold with the counts of the other folds, so that unseen words are
about as frequent in training as in use.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from motjuste.lexicon.forms import Forms
from motjuste.normalisation.candidates import SpellingCandidateGenerator
from motjuste.normalisation.context import RankingContext
from motjuste.normalisation.key_analysis import SpellingCandidate
from motjuste.normalisation.keys import split_spelling
from motjuste.normalisation.latin import find_latin_indices
from motjuste.normalisation.mlp import (
    FEATURE_BUCKET_COUNT,
    Float32Array,
    Int32Array,
    MultilayerPerceptron,
    RankingBatch,
)
from motjuste.normalisation.model import NormaliserModel
from motjuste.normalisation.vocabulary import UNKNOWN_GRAMMAR, get_grammar_code
from motjuste.training.normaliser.examples import ExampleUse, NormalisationExample, split_into_folds
from motjuste.training.normaliser.fold_counts import FoldCounts
from motjuste.training.normaliser.gradient_descent import (
    OptimiserSchedule,
    fit_ranker,
    initialise_network,
)
from motjuste.training.normaliser.letters import train_letter_network

STAGE_COUNT = 4
_SYNTHETIC_EXAMPLE_WEIGHT = 0.4
_WORD_RANKER_SCHEDULE = OptimiserSchedule(
    epochs=7, learning_rate=0.025, embedding_decay=2.3, layer_decay=0.03
)
_GAP_RANKER_SCHEDULE = OptimiserSchedule(
    epochs=8, learning_rate=0.016, embedding_decay=3.0, layer_decay=0.5
)


class _RankingDataset:
    """The feature rows of candidate groups, with the gold index and weight of each group."""

    def __init__(self) -> None:
        self.choices = RankingBatch()
        self._arrays: list[tuple[Int32Array, Float32Array]] = []
        self._candidate_counts: list[int] = []
        self._gold_indexes: list[int] = []
        self._weights: list[float] = []

    def add_label(
        self, expected: str, candidates: Sequence[SpellingCandidate], example: NormalisationExample
    ) -> None:
        candidate_texts = [candidate.text for candidate in candidates]
        self._weights.append(
            1.0 if ExampleUse.EDITED_SPELLINGS in example.uses else _SYNTHETIC_EXAMPLE_WEIGHT
        )
        self._gold_indexes.append(
            candidate_texts.index(expected) if expected in candidate_texts else -1
        )

    def flush_choices(self) -> None:
        """Convert the pending `choices` to arrays, and start a new batch."""
        if self.choices.candidate_counts:
            self._arrays.append(self.choices.build_arrays())
            self._candidate_counts += self.choices.candidate_counts
            self.choices = RankingBatch()

    def train_ranker(
        self, base: MultilayerPerceptron | None, width: int, schedule: OptimiserSchedule
    ) -> MultilayerPerceptron:
        if base and not self._gold_indexes:
            return base
        features, dense_features = (
            np.concatenate(arrays) for arrays in zip(*self._arrays, strict=True)
        )
        initial_network = base or initialise_network(
            FEATURE_BUCKET_COUNT, dense_features.shape[1], width, 1
        )
        schedule = schedule.for_fine_tuning() if base else schedule
        inputs = features, dense_features
        return fit_ranker(
            initial_network,
            inputs,
            self._candidate_counts,
            self._gold_indexes,
            self._weights,
            schedule,
        )


def _collect_token_keys(examples: Iterable[NormalisationExample]) -> set[str]:
    return {
        token.key for example in examples for token in example.passage.tokens if not token.is_fixed
    }


def _iter_contexts(
    examples: list[NormalisationExample], candidate_generator: SpellingCandidateGenerator
) -> Iterator[tuple[NormalisationExample, RankingContext]]:
    options = candidate_generator.analyse_keys(_collect_token_keys(examples))
    return (
        (example, RankingContext(example.passage, options, candidate_generator))
        for example in examples
    )


def _count_gap_decisions(
    examples: list[NormalisationExample], candidate_generator: SpellingCandidateGenerator
) -> Counter[str]:
    return Counter(
        name + expected
        for example, context in _iter_contexts(examples, candidate_generator)
        for index, gap in candidate_generator.boundary_generator.find_ambiguous(
            example.passage, context.analyses
        )
        if (expected := example.gaps[index]) is not None
        for name in gap.count_keys
    )


def _add_ranking_examples(
    examples: list[NormalisationExample],
    candidate_generator: SpellingCandidateGenerator,
    level: str,
    word_dataset: _RankingDataset,
    gap_dataset: _RankingDataset,
) -> None:
    for example, context in _iter_contexts(examples, candidate_generator):
        latin_indexes = find_latin_indices(example.passage.tokens, context.analyses)
        for index, spelling in enumerate(example.spellings):
            if spelling and context.analyses[index].candidates and index not in latin_indexes:
                candidates = context.filter_candidates(index, level)
                context.add_word_query(index, candidates, word_dataset.choices)
                word_dataset.add_label(spelling, candidates, example)
        for index, gap in candidate_generator.boundary_generator.find_ambiguous(
            example.passage, context.analyses
        ):
            if (expected := example.gaps[index]) is not None and index not in latin_indexes:
                context.add_boundary_query(index, gap, gap_dataset.choices)
                gap_dataset.add_label(expected, gap.candidates, example)
    word_dataset.flush_choices()
    gap_dataset.flush_choices()


def train_normaliser(
    level: str,
    examples: Sequence[NormalisationExample],
    forms: Forms,
    base: NormaliserModel | None = None,
    on_stage_complete: Callable[[], object] = lambda: None,
) -> NormaliserModel:
    """Train a new model on `examples`, or fine-tune `base` if it is given.

    `on_stage_complete` is called `STAGE_COUNT` times.
    """
    fold_counts = FoldCounts(examples, forms, base.statistics if base else None)
    keys = _collect_token_keys(
        example for example in examples if ExampleUse.RANKER_TRAINING in example.uses
    )
    rewrites, held_out_proposals = train_letter_network(
        level, fold_counts.build_spelling_counts(), keys, forms, base
    )
    on_stage_complete()

    def build_generator(excluded_fold: int | None = None) -> SpellingCandidateGenerator:
        return SpellingCandidateGenerator(
            forms,
            fold_counts.build_statistics(excluded_fold),
            lambda requested_keys: [held_out_proposals[key] for key in requested_keys],
            level,
        )

    full_generator = build_generator()
    for counts, fold in zip(
        fold_counts.ngram_counts,
        split_into_folds(examples, ExampleUse.EDITED_SPELLINGS),
        strict=True,
    ):
        ranked_examples = [
            example for example in fold if ExampleUse.RANKER_TRAINING in example.uses
        ]
        counts.update(_count_gap_decisions(ranked_examples, full_generator))
    word_dataset, gap_dataset = _RankingDataset(), _RankingDataset()
    for fold_index, fold in enumerate(split_into_folds(examples, ExampleUse.RANKER_TRAINING)):
        _add_ranking_examples(
            fold, build_generator(excluded_fold=fold_index), level, word_dataset, gap_dataset
        )
    on_stage_complete()
    word_ranker = word_dataset.train_ranker(base.words if base else None, 32, _WORD_RANKER_SCHEDULE)
    gap_ranker = gap_dataset.train_ranker(base.gaps if base else None, 16, _GAP_RANKER_SCHEDULE)
    on_stage_complete()
    statistics = fold_counts.build_statistics()
    proposals = rewrites.propose_rewrites(list(statistics.spelling_counts))
    proposed_words = {
        word for row in proposals.values() for text in row for word in split_spelling(text)
    }
    classes = {
        word: get_grammar_code(word, forms) for word in proposed_words
    } | statistics.grammar_by_word
    statistics.grammar_by_word = {
        word: grammar for word, grammar in classes.items() if grammar != UNKNOWN_GRAMMAR
    }
    on_stage_complete()
    return NormaliserModel(
        level, statistics, proposals, rewrites.outcomes, rewrites.network, word_ranker, gap_ranker
    )
