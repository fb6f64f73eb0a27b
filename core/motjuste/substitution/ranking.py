"""Rank the lemmas for a target, with the lexicon alone or with an encoder."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from motjuste.storage.ranking import Ranking
from motjuste.substitution.candidates import CandidateSet, collect_candidates
from motjuste.substitution.ranker import Ranker
from motjuste.substitution.ranking_method import RankingMethod
from motjuste.substitution.scoring import rank_candidates, rank_scores
from motjuste.substitution.target_context import TargetContext

if TYPE_CHECKING:
    from motjuste.encoders.encoder import Encoder


def rank_with_lexicon(target_context: TargetContext, ranker: Ranker) -> Ranking:
    """Rank the target's candidates without an encoder."""
    candidates = collect_candidates(
        target_context.lexical_context, ranker.pool, target_context.requested_lemmas
    )
    return rank_candidates(
        candidates, ranker.lexicon, target_context.chosen_senses, target_context.is_reading_forced
    )


def rank_with_hybrid_method(
    encoder: "Encoder",
    target_contexts: Sequence[TargetContext],
    ranker: Ranker,
    use_original_spelling: bool,
) -> list[Ranking]:
    """Rank the candidates of each target by their lexicon and encoder features."""
    candidate_sets = [
        collect_candidates(
            target_context.lexical_context, ranker.pool, target_context.requested_lemmas
        )
        for target_context in target_contexts
    ]
    probed = zip(
        target_contexts,
        probe_candidates(encoder, target_contexts, candidate_sets, use_original_spelling),
        strict=True,
    )
    return [
        rank_candidates(
            candidates,
            ranker.hybrid,
            target_context.chosen_senses,
            target_context.is_reading_forced,
        )
        for target_context, candidates in probed
    ]


def probe_candidates(
    encoder: "Encoder",
    target_contexts: Sequence[TargetContext],
    candidate_sets: Sequence[CandidateSet],
    use_original_spelling: bool,
) -> list[CandidateSet]:
    """Add the encoder's features to the candidate set of each target."""
    from motjuste.substitution.encoder_features import ProbeInput, add_probe_features

    inputs = [
        ProbeInput(
            target_context.get_encoder_context(use_original_spelling),
            target_context.lexical_context,
            candidates,
            [
                target_context.apply_period_spelling(item.form, use_original_spelling)
                for item in candidates.items
            ],
        )
        for target_context, candidates in zip(target_contexts, candidate_sets, strict=True)
        if candidates
    ]
    probed = iter(list(add_probe_features(encoder, inputs)))
    return [next(probed) if candidates else candidates for candidates in candidate_sets]


def rank_with_published_methods(
    encoder: "Encoder",
    target_context: TargetContext,
    variants: Sequence[RankingMethod],
    use_original_spelling: bool,
) -> Iterator[Ranking]:
    """Yield one ranking for each of `variants`, which share their forward passes."""
    from motjuste.substitution.proposals import propose_lemmas
    from motjuste.substitution.published_methods import SentenceScorer

    scorer = SentenceScorer(encoder, target_context.get_encoder_context(use_original_spelling))
    proposals_by_dropout = {
        dropout: propose_lemmas(
            encoder,
            scorer,
            target_context.lexical_context,
            dropout,
            target_context.requested_lemmas,
        )
        for dropout in {variant.dropout for variant in variants}
    }
    for variant in variants:
        scores = (
            (terms.compute_score(variant.name, variant.alpha, variant.beta), lemma)
            for lemma, terms in proposals_by_dropout[variant.dropout]
        )
        # In ascending order, so that a lemma keeps the score of its best subword.
        yield rank_scores({lemma: score for score, lemma in sorted(scores)})
