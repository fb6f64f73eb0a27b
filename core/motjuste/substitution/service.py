"""Serve a request: analyse the target, get its ranking (cached or computed), build the edits."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from motjuste.encoders.catalogue import Checkpoint
from motjuste.encoders.provider import EncoderProvider
from motjuste.errors import MotjusteError
from motjuste.lexicon.forms import get_lexicon
from motjuste.lexicon.synonym_graph import SynonymGraph
from motjuste.lexicon.usage import Usage
from motjuste.storage.cache import RankingCache
from motjuste.storage.ranking import Ranking
from motjuste.substitution import ranking
from motjuste.substitution.lexical_context import Lexicon
from motjuste.substitution.personalisation import personalise_substitutes
from motjuste.substitution.ranker import Ranker
from motjuste.substitution.ranking_method import RankingMethod
from motjuste.substitution.request import Request
from motjuste.substitution.results import Suggestions
from motjuste.substitution.target_context import TargetContext
from motjuste.tagging.tagger import Tagger
from motjuste.tagging.target import Reason
from motjuste_resources import RESOURCE_DIRECTORY

if TYPE_CHECKING:
    from motjuste.encoders.encoder import Encoder

T = TypeVar("T")


class LanguageResources:
    """The lexicon and the tagger, which do not depend on the settings.

    `version` is a digest of the package version and the lexicon files, for cache keys.
    """

    def __init__(self) -> None:
        self.lexicon = Lexicon(get_lexicon(), SynonymGraph(), Usage())
        self.tagger = Tagger(self.lexicon.forms)
        digest = hashlib.sha256(version("motjuste").encode())
        for path in sorted((RESOURCE_DIRECTORY / "lexicon").iterdir()):
            digest.update(path.read_bytes())
        self.version = digest.hexdigest()

    def analyse_request(self, request: Request) -> TargetContext:
        """Locate and tag the target of `request`."""
        return TargetContext(request, self.lexicon, self.tagger)


class _RankingResult(NamedTuple):
    """A ranking and its origin; `is_final` is false if the encoder can still refine it."""

    ranking: Ranking
    checkpoint: Checkpoint | None
    is_cached: bool = False
    is_final: bool = True


class SubstitutionService:
    """Rank substitutes with one `method` and one choice of `models`; `cache` is optional."""

    def __init__(
        self,
        resources: LanguageResources,
        method: RankingMethod,
        models: EncoderProvider,
        cache: RankingCache | None,
    ) -> None:
        self._resources, self._method, self._models = resources, method, models
        self._cache = cache

    def suggest_substitutes(
        self, requests: Sequence[Request], quick: bool = False
    ) -> list[Suggestions]:
        """Return the suggestions for each request, in order.

        With `quick`, the encoder is not run: an uncached request gets the lexicon's ranking.
        The `ms` of a result is the mean time per request, excluding model loading.
        """
        start_time = perf_counter()
        target_contexts = [self._resources.analyse_request(request) for request in requests]
        rankings: dict[TargetContext, _RankingResult] = {}
        for target_context in target_contexts:
            if result := self._find_immediate_ranking(target_context, quick):
                rankings[target_context] = result
        load_seconds = 0.0
        for period in {
            target_context.period
            for target_context in target_contexts
            if target_context not in rankings
        }:
            pending = [
                target_context
                for target_context in target_contexts
                if target_context not in rankings and target_context.period == period
            ]
            load_start_time = perf_counter()
            self._models.preload_encoder(period)
            load_seconds += perf_counter() - load_start_time
            rankings |= zip(pending, self._compute_rankings(pending, period), strict=True)
        results = [
            self._build_suggestions(target_context, rankings[target_context])
            for target_context in target_contexts
        ]
        mean_ms = 1000 * (perf_counter() - start_time - load_seconds) / max(1, len(target_contexts))
        return [replace(suggestions, ms=mean_ms) for suggestions in results]

    def run_with_encoder(
        self, target_context: TargetContext, function: Callable[["Encoder", bool], T]
    ) -> T:
        """Call `function` with the encoder for the target's period, and return its result.

        Its second argument is whether that encoder expects the original spelling.
        """
        reads_original = partial(self._models.uses_original_spelling, period=target_context.period)
        result = self._models.run_with_encoder(
            target_context.period,
            lambda encoder: function(encoder, reads_original(encoder.checkpoint)),
        )
        if result is None:
            raise self._models.notice or MotjusteError(
                "This method needs a model. Download one, or choose the hybrid method."
            )
        return result

    def _find_immediate_ranking(
        self, target_context: TargetContext, quick: bool
    ) -> _RankingResult | None:
        """Return an empty, cached or provisional ranking; None if it must be computed."""
        checkpoint = self._models.get_checkpoint(target_context.period)
        if target_context.reason:
            return _RankingResult(Ranking([], {}), checkpoint)
        key = self._build_cache_key(target_context, checkpoint)
        if self._cache and key and (cached_ranking := self._cache.get_ranking(key)) is not None:
            return _RankingResult(cached_ranking, checkpoint, is_cached=True)
        is_lexicon_only = checkpoint is None and self._method.name == "hybrid"
        if quick and not is_lexicon_only:
            return _RankingResult(
                ranking.rank_with_lexicon(target_context, Ranker.load_for_model("none")),
                None,
                is_final=False,
            )
        return None

    def _compute_rankings(
        self, target_contexts: list[TargetContext], period: str
    ) -> list[_RankingResult]:
        """Rank targets of the same `period`, and cache the rankings."""

        def rank_with_encoder(encoder: "Encoder", use_original_spelling: bool) -> list[Ranking]:
            if self._method.name == "hybrid":
                ranker = Ranker.load_for_model(encoder.checkpoint.name)
                return ranking.rank_with_hybrid_method(
                    encoder, target_contexts, ranker, use_original_spelling
                )
            variants = [self._method]
            return [
                next(
                    ranking.rank_with_published_methods(
                        encoder, target_context, variants, use_original_spelling
                    )
                )
                for target_context in target_contexts
            ]

        checkpoint = self._models.get_checkpoint(period)
        if checkpoint is None and self._method.name == "hybrid":
            rankings = [
                ranking.rank_with_lexicon(target_context, Ranker.load_for_model("none"))
                for target_context in target_contexts
            ]
        else:
            rankings = self.run_with_encoder(target_contexts[0], rank_with_encoder)
        for target_context, computed_ranking in zip(target_contexts, rankings, strict=True):
            if self._cache and (key := self._build_cache_key(target_context, checkpoint)):
                self._cache.store_ranking(key, computed_ranking)
        return [_RankingResult(computed_ranking, checkpoint) for computed_ranking in rankings]

    def _build_cache_key(
        self, target_context: TargetContext, checkpoint: Checkpoint | None
    ) -> str | None:
        """Return None if the ranking must not be cached.

        Requested lemmas are never cached, because they may be any of the user's text.
        """
        if self._cache is None or target_context.requested_lemmas:
            return None
        name, revision = (checkpoint.name, checkpoint.revision) if checkpoint else ("none", "")
        return RankingCache.compute_key(
            target_context.get_cache_identity(
                self._models.uses_original_spelling(checkpoint, target_context.period)
            ),
            (name, revision, vars(Ranker.load_for_model(name))),
            (self._method, self._models.requested_backend),
            self._resources.version,
        )

    def _build_suggestions(
        self, target_context: TargetContext, result: _RankingResult
    ) -> Suggestions:
        senses = target_context.rank_senses(result.ranking.sense_probabilities)
        substitutes = personalise_substitutes(target_context, result.ranking.rows, senses)
        empty_list_reason = Reason.NO_FITTING_SUBSTITUTE if senses else Reason.NO_SUBSTITUTE
        return Suggestions(
            word=target_context.request.text[slice(*target_context.span)],
            span=target_context.span,
            sentence=target_context.sentence,
            lemma=target_context.target.word.lemma,
            pos=target_context.target.word.pos,
            readings=target_context.target.readings,
            period=target_context.period,
            method=self._method.name,
            model=result.checkpoint.name if result.checkpoint else "none",
            device=self._models.get_device(result.checkpoint),
            substitutes=substitutes,
            reason=None if substitutes else target_context.reason or empty_list_reason,
            modern=target_context.modern_form,
            notice=self._models.notice,
            cached=result.is_cached,
            final=result.is_final,
            senses=senses,
        )
