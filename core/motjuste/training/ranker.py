"""Fit the ranker on labelled sentences, and score it on target words that it has not seen."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from motjuste.engine import Engine
from motjuste.evaluation.measures import Measures, compute_measures
from motjuste.evaluation.running import ProgressCallback
from motjuste.evaluation.semdis import Benchmark, BenchmarkItem
from motjuste.lexicon.synonym_graph import FloatArray
from motjuste.substitution import scoring
from motjuste.substitution.candidates import CandidateSet, collect_candidates
from motjuste.substitution.exemplar_features import describe_context
from motjuste.substitution.ranker import Ranker, Weights, load_default_ranker
from motjuste.substitution.ranking import probe_candidates
from motjuste.substitution.request import Request
from motjuste.substitution.target_context import TargetContext
from motjuste.training.listwise import TrainingList, fit_listwise, fit_logistic
from motjuste.training.ranker_examples import load_bundled_examples

# Every nth item is also used without its dictionary entry, to fit the ranking of words that have
# none.
_HIDDEN_ENTRY_INTERVAL = 6


@dataclass(frozen=True, slots=True)
class RankerTrainingResult:
    """A ranker, and each item's cross-validated measures without and with the encoder."""

    ranker: Ranker
    lexicon_measures: list[Measures]
    hybrid_measures: list[Measures]


class CrossValidation(NamedTuple):
    """The ranker fitted on all items, and each item's lemmas as ranked without its fold."""

    ranker: Ranker
    lexicon_rankings: list[list[str]]
    hybrid_rankings: list[list[str]]


class _Example(NamedTuple):
    item: BenchmarkItem
    target_context: TargetContext
    fold: int | None
    is_entry_hidden: bool


class _RankerTrainer:
    def __init__(self, examples: list[_Example], benchmark: Benchmark) -> None:
        self._examples, self._benchmark = examples, benchmark

    def _get_gold(self, item: BenchmarkItem, lemmas: Iterable[str]) -> FloatArray:
        return np.array(
            [
                item.gold.get(self._benchmark.canonicalise_lemma(item, lemma), 0.0)
                for lemma in lemmas
            ]
        )

    def _fit_folds(
        self, fit_weights: Callable[[list[int]], dict[str, float]]
    ) -> dict[int | None, dict[str, float]]:
        """Call `fit` with the indexes of the examples outside each fold; None excludes none."""
        folds = [example.fold for example in self._examples]
        return {
            fold: fit_weights(
                [i for i, example_fold in enumerate(folds) if fold is None or example_fold != fold]
            )
            for fold in {None, *folds}
        }

    def fit_graph(self, pool_weights: Weights) -> tuple[dict[str, float], list[CandidateSet]]:
        """Return `pool_weights` with the graph's refitted, and each example's candidates.

        These are chosen without the example's fold.
        """
        training_lists = []
        for item, target_context, *_ in self._examples:
            nodes, features = target_context.lexical_context.shortlist
            gold = self._get_gold(
                item, map(target_context.lexical_context.lexicon.graph.get_lemma, nodes)
            )
            training_lists.append(TrainingList(features, gold, {}, np.zeros((0, len(gold)))))
        weights = self._fit_folds(
            lambda indexes: {**pool_weights, **fit_listwise([training_lists[i] for i in indexes])}
        )
        candidate_sets = [
            collect_candidates(example.target_context.lexical_context, weights[example.fold])
            for example in self._examples
        ]
        return weights[None], candidate_sets

    def fit_ranking(
        self, candidate_sets: list[CandidateSet]
    ) -> tuple[dict[str, float], list[list[str]]]:
        """Return the ranking's weights, and each example's lemmas, ranked without its fold."""
        golds = [
            self._get_gold(example.item, (candidate.lemma for candidate in candidate_set.items))
            for example, candidate_set in zip(self._examples, candidate_sets, strict=True)
        ]
        training_lists = list(map(_build_training_list, candidate_sets, golds, self._examples))

        def fit_weights(indexes: list[int]) -> dict[str, float]:
            weights = fit_listwise([training_lists[i] for i in indexes])
            pairs = [
                (candidate_sets[i], golds[i])
                for i in indexes
                if candidate_sets[i] and self._examples[i].item.gold
            ]
            return weights | _fit_confidence(pairs, weights)

        weights = self._fit_folds(fit_weights)
        rankings = []
        for (_, target_context, fold, _), candidates in zip(
            self._examples, candidate_sets, strict=True
        ):
            rows, probabilities = scoring.rank_candidates(
                candidates, weights[fold], is_reading_forced=target_context.is_reading_forced
            )
            senses = target_context.rank_senses(probabilities)
            substitutes = () if fold is None else target_context.build_substitutes(rows, senses)
            rankings.append([substitute.lemma for substitute in substitutes])
        return weights[None], rankings


def _build_training_list(
    candidates: CandidateSet, gold: FloatArray, example: _Example
) -> TrainingList:
    """Append the empty list as one more candidate, which is the gold if `example` has none."""
    empty_list_features = candidates.empty_list_features
    features = candidates.features | dict.fromkeys(empty_list_features, np.zeros(len(candidates)))
    if example.is_entry_hidden:  # words that have an entry lack substitutes less often
        return TrainingList(features, gold, {}, candidates.memberships)
    features = {
        name: np.append(values, empty_list_features.get(name, 0))
        for name, values in features.items()
    }
    empty_list_memberships = scoring.EMPTY_LIST_MEMBERSHIP * candidates.is_empty_sense
    memberships = np.column_stack([candidates.memberships, empty_list_memberships])
    gold = np.append(gold, not example.item.gold and len(candidates) > 0)
    exemplar_memberships = np.append(candidates.exemplar_memberships, 0)
    return TrainingList(
        features, gold, candidates.sense_features, memberships, exemplar_memberships
    )


def _fit_confidence(
    pairs: list[tuple[CandidateSet, FloatArray]], weights: Mapping[str, float]
) -> dict[str, float]:
    confidence_weights: dict[str, float] = {}
    for suffix, has_entry in ("", True), ("_alone", False):
        selected_pairs = [pair for pair in pairs if bool(pair[0].sense_indexes) == has_entry]
        scores = [
            scoring.compute_scores(
                candidates, weights, scoring.compute_sense_probabilities(candidates, weights)
            )
            for candidates, _ in selected_pairs
        ]
        is_gold = np.concatenate([gold > 0 for _, gold in selected_pairs])
        slope, bias = fit_logistic(np.concatenate(scores), is_gold)
        confidence_weights |= {f"confidence_slope{suffix}": slope, f"confidence_bias{suffix}": bias}
    return confidence_weights


def hide_own_exemplar(target_context: TargetContext) -> None:
    """Remove any exemplar that was made from the target's sentence, since it holds the gold."""
    lexical_context = target_context.lexical_context
    own_context = describe_context(target_context.target, lexical_context.context_words)
    lexical_context.exemplars = [
        exemplar for exemplar in lexical_context.exemplars if exemplar.context != own_context
    ]


def _build_examples(
    engine: Engine, items: Sequence[BenchmarkItem], fold_by_word: Mapping[str, int]
) -> list[_Example]:
    def build_example(item: BenchmarkItem, is_entry_hidden: bool = False) -> _Example:
        forced_reading = item.lemma or None, item.pos or None
        target_context = engine.analyse_request(
            Request(item.text, item.start, item.end, "modern", *forced_reading)
        )
        if is_entry_hidden:
            target_context.slot.senses = ()
            target_context.lexical_context.exemplars = []
        else:
            hide_own_exemplar(target_context)
        return _Example(item, target_context, fold_by_word.get(item.word), is_entry_hidden)

    hidden_examples = (build_example(item, True) for item in items[::_HIDDEN_ENTRY_INTERVAL])
    return [*map(build_example, items), *hidden_examples]


def cross_validate(
    engine: Engine,
    benchmark: Benchmark,
    fold_by_word: Mapping[str, int],
    exemplar_weights: Weights,
    progress: ProgressCallback = lambda done, total: None,
) -> CrossValidation:
    """Fit on the items of `benchmark`; only those whose word has a fold are ranked.

    `exemplar_weights` are not refitted, because that takes the corpora.
    """
    model, item_count = engine.warm_up().model, len(benchmark.items)
    examples = _build_examples(engine, benchmark.items, fold_by_word)
    trainer = _RankerTrainer(examples, benchmark)
    graph_weights, candidate_sets = trainer.fit_graph(exemplar_weights)
    lexicon_weights, lexicon_rankings = trainer.fit_ranking(candidate_sets)
    hybrid_weights: dict[str, float] = {}
    hybrid_rankings: list[list[str]] = []
    if model != "none":
        probed: list[CandidateSet] = []
        for example, candidates in zip(examples, candidate_sets, strict=True):
            probed += _add_encoder_features(engine, example.target_context, candidates)
            progress(len(probed), len(candidate_sets))
        hybrid_weights, hybrid_rankings = trainer.fit_ranking(probed)
    ranker = Ranker(model, [], graph_weights, lexicon_weights, hybrid_weights)
    return CrossValidation(ranker, lexicon_rankings[:item_count], hybrid_rankings[:item_count])


def _add_encoder_features(
    engine: Engine, target_context: TargetContext, candidates: CandidateSet
) -> list[CandidateSet]:
    return engine.create_substitution_service().run_with_encoder(
        target_context,
        lambda encoder, _: probe_candidates(encoder, [target_context], [candidates], False),
    )


def train_ranker(
    engine: Engine, benchmark: Benchmark, progress: ProgressCallback = lambda done, total: None
) -> RankerTrainingResult:
    """Fit on `benchmark` and the shipped examples, leaving out each of its words in turn."""
    words = sorted({item.word for item in benchmark.items})
    combined = replace(benchmark, items=(*benchmark.items, *load_bundled_examples(engine)))
    fold_by_word = {word: fold for fold, word in enumerate(words)}
    ranker, *rankings = cross_validate(
        engine, combined, fold_by_word, load_default_ranker().pool, progress
    )
    lexicon_measures, hybrid_measures = (
        [
            compute_measures(benchmark.canonicalise_answers(item, lemmas), item.gold)
            for item, lemmas in zip(benchmark.items, ranked_lemmas, strict=False)
        ]
        for ranked_lemmas in rankings
    )
    return RankerTrainingResult(replace(ranker, words=words), lexicon_measures, hybrid_measures)
