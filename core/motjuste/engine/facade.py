"""The engine's public API. Each service is imported on first use, so construction is cheap."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

from motjuste.engine.settings import Settings
from motjuste.substitution.request import Request

if TYPE_CHECKING:
    from motjuste.annotation.annotated import Annotated
    from motjuste.annotation.concordance import FileConcordance
    from motjuste.annotation.service import ProgressCallback
    from motjuste.annotation.source import AnnotationSource
    from motjuste.annotation.tokens import AnnotatedToken
    from motjuste.documents import Document
    from motjuste.encoders.provider import EncoderProvider
    from motjuste.engine.batch.corpus import Corpus, FileReport
    from motjuste.engine.batch.runner import DirectoryBatch
    from motjuste.lookup.entries import LookupResult
    from motjuste.normalisation.changes import Change
    from motjuste.normalisation.document_profile import DocumentProfile
    from motjuste.normalisation.service import CorrectionsArgument, Normalised
    from motjuste.proofreading.findings import Finding
    from motjuste.proofreading.repetitions import Overuse
    from motjuste.review.service import Review
    from motjuste.storage.cache import RankingCache
    from motjuste.storage.vocabulary_entries import VocabularyEntry
    from motjuste.substitution.results import ModelStatus, Suggestions
    from motjuste.substitution.service import LanguageResources, SubstitutionService
    from motjuste.substitution.target_context import TargetContext


_DEFAULT_SETTINGS = Settings()


class Engine:
    """The facade of every feature. Threads may share it, and it never uses the network.

    The parameters are the fields of `Settings`.
    """

    def __init__(
        self,
        *,
        model: str = _DEFAULT_SETTINGS.model,
        device: str = _DEFAULT_SETTINGS.device,
        method: str = _DEFAULT_SETTINGS.method,
        dropout: float = _DEFAULT_SETTINGS.dropout,
        alpha: float = _DEFAULT_SETTINGS.alpha,
        beta: float = _DEFAULT_SETTINGS.beta,
        cache: bool = _DEFAULT_SETTINGS.cache,
        precision: str = _DEFAULT_SETTINGS.precision,
    ) -> None:
        self.settings = Settings(model, device, method, dropout, alpha, beta, cache, precision)
        self._lock = RLock()
        self._language_resources: LanguageResources | None = None
        self._cache: RankingCache | None = None
        self._model_providers: dict[tuple[str, str, str], EncoderProvider] = {}

    def suggest(
        self,
        text: str,
        start: int,
        end: int,
        *,
        period: str = "auto",
        lemma: str | None = None,
        pos: str | None = None,
        candidates: Sequence[str] | None = None,
        top: int = 30,
        profile: "DocumentProfile | None" = None,
        vocabulary: "Sequence[VocabularyEntry]" = (),
        nearby: str = "",
        sense: str | None = None,
        quick: bool = False,
    ) -> "Suggestions":
        """Rank the substitutes of text[start:end]. `Request` describes the parameters.

        With `quick`, the encoder is not run: the ranking is the cached one or the lexicon's.
        """
        request = Request(
            text,
            start,
            end,
            period=period,
            lemma=lemma,
            pos=pos,
            candidates=candidates,
            top=top,
            profile=profile,
            vocabulary=vocabulary,
            nearby=nearby,
            sense=sense,
        )
        return self.create_substitution_service().suggest_substitutes([request], quick)[0]

    def suggest_many(self, requests: Sequence[Request]) -> list["Suggestions"]:
        """Process `requests` in shared forward passes, which is faster on a GPU."""
        return self.create_substitution_service().suggest_substitutes(requests)

    def look_up_word(self, word: str) -> "LookupResult":
        """Return the dictionary entries of any form or period spelling of a word or expression."""
        from motjuste.lookup.service import look_up_word

        return look_up_word(word)

    def build_profile(self, text: str) -> "DocumentProfile":
        """Detect a document's period, apostrophe and spelling, for requests on a part of it."""
        from motjuste.normalisation.document_profile import DocumentProfile

        return DocumentProfile.from_text(text)

    def normalise(
        self,
        source: "str | Document",
        *,
        level: str = "modernised",
        corrections: "CorrectionsArgument" = None,
        keep: Collection[str] | None = None,
        decisions: bool = True,
        normaliser: Path | str | None = None,
    ) -> "Normalised":
        """Respell Early Modern French. `normalisation.service` describes the parameters."""
        from motjuste.normalisation.service import normalise_document

        return normalise_document(
            source,
            level=level,
            corrections=corrections,
            keep=keep,
            decisions=decisions,
            normaliser=normaliser,
        )

    def normalise_directory(
        self,
        source: Path,
        target: Path,
        *,
        level: str = "modernised",
        format: str = "same",
        corrections: "CorrectionsArgument" = None,
        keep: Collection[str] | None = None,
        decisions: bool = True,
        normaliser: Path | None = None,
        force: bool = False,
    ) -> "DirectoryBatch":
        """Normalise the files of the directory `source` on all cores, as the result is iterated."""
        from motjuste.engine.batch.normalisation import NormalisationBatch

        return NormalisationBatch(
            source,
            target,
            level=level,
            format=format,
            corrections=corrections,
            keep=keep,
            decisions=decisions,
            normaliser=normaliser,
            force=force,
        )

    def open_review(
        self,
        document: "Document",
        text: str,
        changes: "Iterable[Change]",
        *,
        path: Path | None = None,
        level: str = "modernised",
        draft_id: str = "",
    ) -> "Review":
        """Open a review of the `changes` proposed for `text`. The caller closes it."""
        from motjuste.review.service import Review

        return Review(document, text, changes, path, level, draft_id)

    def annotate(
        self,
        source: "str | Document | AnnotationSource",
        *,
        period: str = "auto",
        tokenised: bool = False,
        corrections: "CorrectionsArgument" = None,
        decisions: bool = True,
        normaliser: Path | None = None,
        tagger: Path | None = None,
        earlier: "Annotated | None" = None,
        cache: bool = False,
        progress: "ProgressCallback | None" = None,
    ) -> "Annotated":
        """Find lemmas, tags and names. `annotation.service` describes the parameters."""
        from motjuste.annotation.service import annotate_source

        return annotate_source(
            source,
            period=period,
            tokenised=tokenised,
            corrections=corrections,
            decisions=decisions,
            normaliser=normaliser,
            tagger=tagger,
            earlier=earlier,
            cache=cache,
            progress=progress,
        )

    def annotate_word(
        self,
        text: str,
        offset: int,
        path: Path | None = None,
        period: str = "auto",
        draft_id: str = "",
    ) -> "AnnotatedToken | None":
        """Return the token at `offset`, with the corrections stored for `path` or `draft_id`."""
        from motjuste.annotation.service import annotate_word

        return annotate_word(text, offset, path, period, draft_id)

    def annotate_directory(
        self,
        source: Path,
        target: Path,
        *,
        format: str = "tsv",
        force: bool = False,
        period: str = "auto",
        tokenised: bool = False,
        corrections: "CorrectionsArgument" = None,
        decisions: bool = True,
        normaliser: Path | None = None,
        tagger: Path | None = None,
    ) -> "DirectoryBatch":
        """Annotate the files of the directory `source` on all cores, as the result is iterated."""
        from motjuste.engine.batch.annotation import AnnotationBatch, BatchAnnotator, TxmBatch

        annotator = BatchAnnotator(
            period, tokenised, corrections, decisions, normaliser, tagger, cache=True
        )
        batch_class = TxmBatch if format == "txm" else AnnotationBatch
        return batch_class(source, target, annotator, format=format, force=force)

    def concordance(
        self,
        source: Path | str,
        query: str,
        by: str = "normalised",
        *,
        tag: str = "",
        period: str = "auto",
        tokenised: bool = False,
        corrections: "CorrectionsArgument" = None,
        decisions: bool = True,
        normaliser: Path | None = None,
        tagger: Path | None = None,
        cache: bool = True,
    ) -> "Iterator[FileConcordance]":
        """Search a file or a directory, file by file. The keywords are those of `annotate`."""
        from motjuste.annotation.concordance import ConcordanceQuery
        from motjuste.engine.batch.annotation import BatchAnnotator
        from motjuste.engine.batch.corpus import Corpus

        annotator = BatchAnnotator(
            period, tokenised, corrections, decisions, normaliser, tagger, cache
        )
        return Corpus(Path(source), annotator).search_files(ConcordanceQuery(query, by, tag))

    def open_corpus(
        self,
        source: "Path | str | Document",
        *,
        metadata: Path | None = None,
        parallel: bool = False,
        on_file: "Callable[[FileReport], object] | None" = None,
        period: str = "auto",
        corrections: "CorrectionsArgument" = None,
        decisions: bool = True,
        normaliser: Path | None = None,
        tagger: Path | None = None,
        cache: bool = True,
    ) -> "Corpus":
        """Open a directory, a file or a document, to list its names or count its words."""
        from motjuste.engine.batch.annotation import BatchAnnotator
        from motjuste.engine.batch.corpus import Corpus

        annotator = BatchAnnotator(period, False, corrections, decisions, normaliser, tagger, cache)
        source = Path(source) if isinstance(source, str) else source
        return Corpus(source, annotator, metadata=metadata, parallel=parallel, on_file=on_file)

    def repetitions(
        self,
        source: "str | Document",
        *,
        distance: int = 50,
        period: str = "auto",
        top: int = 50,
        ignored: Collection[str] = (),
    ) -> "list[Overuse]":
        """List the `top` lemmas most repeated within `distance` words, except those `ignored`."""
        from motjuste.proofreading.service import report_repetitions

        return report_repetitions(
            source, distance=distance, period=period, top=top, ignored=ignored
        )

    def check(
        self,
        source: "str | Document",
        *,
        distance: int = 50,
        period: str = "auto",
        ignored: Collection[str] = (),
        user_words: Collection[str] = (),
        skip: Collection[str] = (),
        substitutes: int = 3,
    ) -> "list[Finding]":
        """List a text's findings. `proofreading.service` describes the parameters.

        A finding that has no fix gets at most `substitutes` substitutes, ranked by the lexicon.
        """
        from motjuste.engine.finding_substitutes import create_substitute_finder
        from motjuste.proofreading.service import check_source

        return check_source(
            source,
            distance=distance,
            period=period,
            ignored=ignored,
            user_words=user_words,
            skip=skip,
            find_substitutes=create_substitute_finder(self.suggest, period, distance, substitutes),
        )

    def warm_up(self, period: str = "modern") -> "ModelStatus":
        """Load what a request in `period` needs, and return the model and device in use."""
        from concurrent.futures import ThreadPoolExecutor

        # Import torch first: a thread that imports a submodule does not wait for the package.
        import torch  # noqa: F401

        from motjuste.substitution.results import ModelStatus

        models = self._get_model_provider()
        suggest_sample = partial(
            self.suggest, "Il dort.", 3, 7, period=period, candidates=["rêver"]
        )
        # Reading the weights releases the GIL, so it overlaps with importing the tagger.
        with ThreadPoolExecutor(1) as executor:
            load_future = executor.submit(models.preload_encoder, period)
            suggest_sample(quick=True)
            load_future.result()
        if self.settings.method == "hybrid":  # the first probe selects the reference words
            suggest_sample()
        checkpoint = models.get_checkpoint(period)
        name, revision = (checkpoint.name, checkpoint.revision) if checkpoint else ("none", "")
        return ModelStatus(name, models.get_device(checkpoint), models.notice, revision)

    def reload_models(self) -> None:
        """Discard the loaded models, so that the next request selects them again."""
        self._model_providers = {}

    def clear_cache(self) -> None:
        """Delete the cached rankings and tags."""
        from motjuste.storage import tag_cache
        from motjuste.storage.cache import RankingCache

        tag_cache.clear_entries()
        (self._cache or RankingCache()).clear_rankings()

    def analyse_request(self, request: Request) -> "TargetContext":
        """Locate and tag the target of `request`, without ranking its substitutes."""
        return self._load_language_resources().analyse_request(request)

    def create_substitution_service(self) -> "SubstitutionService":
        """Return a substitution service that uses the current settings."""
        from motjuste.storage.cache import RankingCache
        from motjuste.substitution.service import SubstitutionService

        self._cache = self._cache or RankingCache()
        resources = self._load_language_resources()
        cache = self._cache if self.settings.cache else None
        return SubstitutionService(
            resources, self.settings.ranking_method, self._get_model_provider(), cache
        )

    def _load_language_resources(self) -> "LanguageResources":
        with self._lock:
            if self._language_resources is None:
                from motjuste.substitution.service import LanguageResources

                self._language_resources = LanguageResources()
            return self._language_resources

    def _get_model_provider(self) -> "EncoderProvider":
        from motjuste.encoders.provider import EncoderProvider

        with self._lock:
            settings = self.settings
            provider_key = settings.model, settings.device, settings.precision
            self._model_providers = {
                provider_key: self._model_providers.get(provider_key)
                or EncoderProvider(*provider_key)
            }
            return self._model_providers[provider_key]
