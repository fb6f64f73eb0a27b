"""Tag a source text; the lemmas and tags in its own markup override the tagger's."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from motjuste.annotation.source import AnnotationSettings, AnnotationSource
from motjuste.annotation.tags import get_morph_for_tag, get_tagset
from motjuste.documents.tei.annotations import FOREIGN_ELEMENT, UNANNOTATED_MARK
from motjuste.documents.tei.content_model import TOKEN_ELEMENTS
from motjuste.lexicon.forms import get_lexicon
from motjuste.normalisation.service import load_normaliser
from motjuste.tagging.analysis import Annotation
from motjuste.tagging.annotator import Annotator, ExternalTagger
from motjuste.tagging.segments import slice_edits
from motjuste.text.edits import Span, has_overlap


@lru_cache(maxsize=1)
def load_annotator() -> Annotator:
    """Return the annotator that the whole process shares."""
    return Annotator(get_lexicon())


@lru_cache(maxsize=1)
def load_tagger(directory: Path | None, /) -> ExternalTagger | None:
    """Load and cache the trained tagger in `directory`; return None if there is no directory."""
    if directory is None:
        return None
    from motjuste.tagging.encoder_tagger import EncoderTagger

    return EncoderTagger(directory)


class SourceTagger:
    """Propose the annotations of `source`, before the user's corrections."""

    def __init__(self, source: AnnotationSource, settings: AnnotationSettings) -> None:
        self._source, self._settings = source, settings
        self._attributes_by_span = {
            mark[:2]: mark.attributes for mark in source.marks if mark.name in TOKEN_ELEMENTS
        }
        self._foreign_spans = source.get_mark_spans(FOREIGN_ELEMENT)
        self._unannotated_spans = source.get_mark_spans(UNANNOTATED_MARK)

    def tag_sentences(self, span: Span) -> Iterator[list[Annotation]]:
        """Yield the annotated sentences in `span`, with offsets relative to its start."""
        for sentence in self._run_annotator(span):
            start, end = span.start + sentence[0].start, span.start + sentence[0].end
            if has_overlap(self._source.deleted_notes, start, end):
                continue
            if self._attributes_by_span or self._foreign_spans or self._unannotated_spans:
                sentence = [
                    self._apply_markup(token, span.start)
                    for token in sentence
                    if not has_overlap(
                        self._unannotated_spans, span.start + token.start, span.start + token.end
                    )
                ]
            if sentence:
                yield sentence

    def _run_annotator(self, span: Span) -> Iterable[list[Annotation]]:
        source, (period, corrections, normaliser_directory, tagger_directory) = (
            self._source,
            self._settings,
        )
        annotator, normaliser, tagger = (
            load_annotator(),
            load_normaliser(normaliser_directory),
            load_tagger(tagger_directory),
        )
        if source.passages is not None:
            return annotator.annotate_tokens(
                source.passages,
                period,
                corrections=corrections,
                normaliser=normaliser,
                tagger=tagger,
            )
        return annotator.annotate(
            source.text[span.start : span.end],
            period,
            corrections=corrections,
            normaliser=normaliser,
            tagger=tagger,
            decided=slice_edits(source.normalisations, *span),
        )

    def _apply_markup(self, token: Annotation, offset: int) -> Annotation:
        """Apply the TEI file's own lemma and tag to `token`, or tag it as marked foreign."""
        span, tagset = (token.start + offset, token.end + offset), self._settings.tagset
        attributes = self._attributes_by_span.get(span, {})
        if token.upos not in ("PUNCT", "PROPN") and has_overlap(self._foreign_spans, *span):
            token = replace(token, modern=token.form)
            attributes = {
                "lemma": token.form.lower(),
                "pos": "X" if tagset == "modern" else "ETR",
                **attributes,
            }
        if not attributes:
            return token
        pos, morph = token.pos, token.morph
        if attributes.get("pos") in get_tagset(tagset):
            pos, morph = (
                attributes["pos"],
                attributes.get("msd") or get_morph_for_tag(attributes["pos"], token, tagset),
            )
        token = token if pos == token.pos else replace(token, confidence=1.0)
        return token.with_labels(attributes.get("lemma") or token.lemma, pos, morph)
