"""Assign a lemma, a tag and a morphology to every token of a text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from math import exp
from typing import TYPE_CHECKING, Protocol

from motjuste.errors import check_choice
from motjuste.lexicon.forms import Forms
from motjuste.normalisation.modernised import ModernisedText
from motjuste.normalisation.normaliser import Normaliser
from motjuste.runtime import pause_garbage_collection
from motjuste.tagging import cattex, segments
from motjuste.tagging.analysis import Annotation
from motjuste.tagging.numerals import is_roman_numeral
from motjuste.tagging.segments import (
    ModerniseFunction,
    SegmentedSentence,
    TokenSegment,
    get_sentence_words,
    iter_head_indices,
)
from motjuste.tagging.tag_scores import COLUMN_BY_POS
from motjuste.text.edits import Edit

if TYPE_CHECKING:
    from motjuste.tagging.disambiguation import ParsedWord
    from motjuste.tagging.early_modern.cattex_annotator import CattexAnnotator
    from motjuste.tagging.parser import SentenceParser

PERIODS = ("early-modern", "modern")
# Lemmas by (lemma, part of speech), where the lexicon gives the form itself or another word's
# lemma.
_LEMMA_OVERRIDES = {(form, "PRON"): "le" for form in ("l'", "la", "les")} | {("se", "SCONJ"): "si"}


class ExternalTagger(Protocol):
    """A tagger that can replace the built-in CATTEX tags, such as EncoderTagger."""

    def tag_sentences(self, sentences: Sequence[Sequence[str]]) -> list[list[tuple[str, float]]]:
        """Return the tag of each token of each sentence, with its probability."""


def _build_annotation(segment: TokenSegment, word: "ParsedWord") -> Annotation:
    written_form = segment.words[segment.head_index]
    is_own_lemma = word.pos == "PROPN" or is_roman_numeral(written_form)
    lemma = (
        written_form if is_own_lemma else _LEMMA_OVERRIDES.get((word.lemma, word.pos), word.lemma)
    )
    tags = word.pos, cattex.format_ud_features(word.morph)
    confidence = round(exp(word.tag_scores[COLUMN_BY_POS[word.pos]]), 3)
    start, end, form, modern, _, _ = segment
    return Annotation(form, modern, lemma, *tags, *tags, start, end, confidence)


class Annotator:
    """Annotate modern or Early Modern French.

    Importing and constructing it is cheap: the network is loaded for the first sentence.
    """

    def __init__(self, forms: Forms) -> None:
        self._forms = forms

    def annotate(
        self,
        text: str,
        period: str,
        *,
        corrections: Mapping[str, str] | None = None,
        normaliser: Normaliser | None = None,
        tagger: ExternalTagger | None = None,
        decided: Sequence[Edit] = (),
    ) -> Iterator[list[Annotation]]:
        """Yield the annotations of each sentence of `text`.

        The tags of `tagger` replace the built-in ones. `decided` holds spellings that override
        the normaliser's, as sorted, non-overlapping edits.
        """
        modernise = self._create_moderniser(period, normaliser, corrections)
        return self._annotate_blocks(
            segments.segment_text(text, modernise, decided), period, tagger
        )

    def annotate_tokens(
        self,
        passages: Iterable[Sequence[str]],
        period: str,
        *,
        corrections: Mapping[str, str] | None = None,
        normaliser: Normaliser | None = None,
        tagger: ExternalTagger | None = None,
    ) -> Iterator[list[Annotation]]:
        """Yield the annotations of tokenised `passages` by sentence, one for each token.

        No sentence spans two passages. Offsets refer to the concatenation of all the tokens, each
        followed by one separator character.
        """
        modernise = self._create_moderniser(period, normaliser, corrections)
        return self._annotate_blocks(segments.segment_tokens(passages, modernise), period, tagger)

    @cached_property
    def _default_normaliser(self) -> Normaliser:
        return Normaliser(self._forms)

    @cached_property
    def _parser(self) -> "SentenceParser":
        from motjuste.tagging.parser import SentenceParser

        return SentenceParser(self._forms)

    @cached_property
    def _cattex_annotator(self) -> "CattexAnnotator":
        from motjuste.tagging.early_modern.cattex_annotator import CattexAnnotator

        return CattexAnnotator(self._parser)

    def _create_moderniser(
        self, period: str, normaliser: Normaliser | None, corrections: Mapping[str, str] | None
    ) -> ModerniseFunction | None:
        """Validate `period` and return its modernising function, or None for modern text."""
        check_choice("period", period, PERIODS)
        if period == "modern":
            return None
        normaliser = normaliser or self._default_normaliser
        return partial(ModernisedText, normaliser=normaliser, corrections=corrections)

    def _annotate_blocks(
        self, blocks: Iterator[list[SegmentedSentence]], period: str, tagger: ExternalTagger | None
    ) -> Iterator[list[Annotation]]:
        while True:
            with pause_garbage_collection():
                if not (block := next(filter(None, blocks), None)):
                    return
                annotated_sentences = self._annotate_block(block, period, tagger)
            yield from annotated_sentences

    def _annotate_block(
        self, block: list[SegmentedSentence], period: str, tagger: ExternalTagger | None
    ) -> list[list[Annotation]]:
        if tagger or period != "modern":
            external_tags = (
                tagger.tag_sentences(list(map(get_sentence_words, block))) if tagger else None
            )
            return self._cattex_annotator.annotate_sentences(block, external_tags)
        parses = self._parser.parse_sentences(list(map(get_sentence_words, block)))
        return [
            [
                _build_annotation(segment, words[index])
                for segment, index in iter_head_indices(sentence)
            ]
            for sentence, words in zip(block, parses, strict=True)
        ]
