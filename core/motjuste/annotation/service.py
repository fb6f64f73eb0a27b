"""Annotate a text or a document, applying its markup and the user's stored decisions."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path

from motjuste.annotation.annotated import Annotated
from motjuste.annotation.decisions import AnnotationDecisions
from motjuste.annotation.paragraphs import diff_paragraphs
from motjuste.annotation.source import AnnotationSettings, AnnotationSource
from motjuste.annotation.source_tagger import SourceTagger
from motjuste.annotation.tokens import AnnotatedToken, TokenColumns
from motjuste.documents import Document, create_document
from motjuste.documents.decision_store import get_document_path
from motjuste.errors import check_choice
from motjuste.normalisation.period import detect_period
from motjuste.normalisation.recorded_spellings import restore_recorded_spellings
from motjuste.normalisation.reviewed_spellings import load_reviewed_spellings
from motjuste.normalisation.service import CorrectionsArgument, propose_changes, resolve_corrections
from motjuste.storage import tag_cache
from motjuste.storage.cache import RankingCache
from motjuste.storage.decisions.snapshot import TextSnapshot
from motjuste.tagging.analysis import Annotation
from motjuste.tagging.sentences import find_sentence_tokens
from motjuste.text.edits import Span, override_edits
from motjuste.text.periods import PERIODS
from motjuste.text.provenance import Origin, extract_readings
from motjuste_resources import RESOURCE_DIRECTORY

ProgressCallback = Callable[[int, int], object]


def annotate_source(
    source: str | Document | AnnotationSource,
    *,
    period: str = "auto",
    tokenised: bool = False,
    corrections: CorrectionsArgument = None,
    decisions: bool = True,
    normaliser: Path | None = None,
    tagger: Path | None = None,
    earlier: Annotated | None = None,
    cache: bool = False,
    progress: ProgressCallback | None = None,
) -> Annotated:
    """Return the lemmas, tags and names of `source`.

    Args:
        corrections, normaliser: As for normalisation.
        decisions: Whether to apply the file's stored decisions on spellings, tokens and names.
        tagger: The directory of a trained tagger.
        earlier: The annotation of the same text before it was edited or saved. Its undo history
            and the tags of its unchanged paragraphs are reused.
        cache: Whether to cache a file's tags for the next call.
        progress: Called with the number of characters tagged and the length of the text.
    """
    source = _build_source(source, tokenised)
    settings = _build_settings(source.text, period, corrections, normaliser, tagger)
    annotation_decisions = AnnotationDecisions(
        source.text, source.path, settings.tagset, source.draft_id
    )
    if decisions:
        annotation_decisions.prepare_writes(None if earlier is None else earlier.decisions)
        source = _add_reviewed_spellings(source)
    cached_path = source.path if cache and not (tagger or normaliser) else None
    cache_key = (
        RankingCache.compute_key(
            _get_release_fingerprint(), TokenColumns._fields, settings, repr(source)
        )
        if cached_path
        else ""
    )
    if cached_path and (cached_lists := tag_cache.get_tags(cached_path, cache_key)):
        token_columns = TokenColumns.from_lists(cached_lists)
    else:
        token_columns = _tag_source(source, settings, earlier, progress)
        if cached_path:
            tag_cache.store_tags(cached_path, cache_key, token_columns.to_lists())
    if decisions:
        annotation_decisions.load_stored()
    return Annotated(source, settings, token_columns, annotation_decisions)


def annotate_word(
    text: str, offset: int, path: Path | None = None, period: str = "auto", draft_id: str = ""
) -> AnnotatedToken | None:
    """Return the token at `offset`, with corrections applied, tagging only its sentence."""
    if not (token_spans := find_sentence_tokens(text, Span(offset, offset + 1))):
        return None
    span = Span(token_spans[0].start, token_spans[-1].end)
    source, settings = (
        _add_reviewed_spellings(AnnotationSource(text, path=path, draft_id=draft_id)),
        _build_settings(text, period),
    )
    token_columns = TokenColumns.from_sentences(
        SourceTagger(source, settings).tag_sentences(span)
    ).shift_offsets(span.start)
    annotation_decisions = AnnotationDecisions(text, path, settings.tagset, draft_id)
    annotation_decisions.load_stored()
    annotated = Annotated(source, settings, token_columns, annotation_decisions)
    return None if (index := annotated.find_token_index(offset)) is None else annotated[index]


def _tag_source(
    source: AnnotationSource,
    settings: AnnotationSettings,
    earlier: Annotated | None,
    progress: ProgressCallback | None,
) -> TokenColumns:
    proposer = SourceTagger(_add_recorded_spellings(source, settings), settings)
    text_length = len(source.text)

    def tag_span(span: Span) -> TokenColumns:
        sentences = _report_progress(
            proposer.tag_sentences(span), span.start, text_length, progress
        )
        return TokenColumns.from_sentences(sentences).shift_offsets(span.start)

    # Pre-tokenised passages cannot be retagged paragraph by paragraph.
    if (
        earlier is None
        or earlier.settings != settings
        or source.passages
        or earlier.source.passages
    ):
        return tag_span(Span(0, text_length))
    return TokenColumns.concatenate_parts(
        tag_span(span) if shift is None else earlier.token_columns.shift_into_span(span, shift)
        for span, shift in diff_paragraphs(earlier.source, source)
    )


@lru_cache(maxsize=1)
def _get_release_fingerprint() -> list[object]:
    """Return the version and the resource file sizes, on which cached tags depend."""
    files = sorted(
        file for file in RESOURCE_DIRECTORY.rglob("*") if file.is_file() and file.suffix != ".pyc"
    )
    return [version("motjuste"), *(file.stat().st_size for file in files)]


def _build_source(source: str | Document | AnnotationSource, tokenised: bool) -> AnnotationSource:
    if isinstance(source, AnnotationSource):
        return source
    document = create_document(source) if isinstance(source, str) else source
    if tokenised:
        return AnnotationSource.from_tokenised_document(document)
    return AnnotationSource.from_document(document, document.text, get_document_path(document))


def _build_settings(
    text: str,
    period: str,
    corrections: CorrectionsArgument = None,
    normaliser: Path | None = None,
    tagger: Path | None = None,
) -> AnnotationSettings:
    check_choice("period", period, PERIODS)
    period = detect_period(text) if period == "auto" else period
    spellings = dict(resolve_corrections(corrections)) if period != "modern" else {}
    return AnnotationSettings(period, spellings, normaliser, tagger)


def _add_recorded_spellings(
    source: AnnotationSource, settings: AnnotationSettings
) -> AnnotationSource:
    """Return `source` with the file's spellings, except where it has reviewed ones.

    The file's editorial readings are modernised first.
    """
    # An editorial option keeps an old spelling, but the tagger needs the modern one.
    recorded = [
        spelling._replace(provenance=None) if is_kept else spelling
        for spelling in source.recorded_spellings
        if not (is_kept := spelling.provenance and spelling.provenance.origin is Origin.OPTION)
        or spelling.reading is not None
    ]
    edits = [spelling.edit for spelling in recorded]
    if settings.period != "modern" and any(spelling.provenance is None for spelling in recorded):
        proposed = propose_changes(
            source.text,
            extract_readings(recorded),
            "modernised",
            settings.corrections,
            settings.normaliser_directory,
        )
        # Every change is kept, since a reading is also the context of its neighbours.
        edits = [c.edit for c in restore_recorded_spellings(source.text, proposed, recorded)]
    return replace(source, normalisations=override_edits(edits, source.normalisations))


def _add_reviewed_spellings(source: AnnotationSource) -> AnnotationSource:
    """Return `source` with the spellings decided in its review."""
    snapshot = TextSnapshot(source.text, source.path, source.draft_id)
    reviewed = load_reviewed_spellings(snapshot, "modernised", (), source.recorded_spellings)
    return replace(source, normalisations=sorted(change.edit for change in reviewed))


def _report_progress(
    sentences: Iterable[list[Annotation]],
    offset: int,
    text_length: int,
    progress: ProgressCallback | None,
) -> Iterator[list[Annotation]]:
    """Yield `sentences`, calling `progress` after each further hundredth of the text."""
    reported_offset = offset
    for sentence in sentences:
        if progress:
            end_offset = offset + sentence[-1].end
            if end_offset - reported_offset > text_length / 100:
                progress(end_offset, text_length)
                reported_offset = end_offset
        yield sentence
