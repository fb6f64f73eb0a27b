"""An analysed request: its target in modern spelling, mapped back to the original text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

from motjuste.encoders.context import WordContext
from motjuste.errors import MotjusteError
from motjuste.grammar.slot import Slot
from motjuste.lexicon.reform import reform_text
from motjuste.normalisation.document_profile import DocumentProfile
from motjuste.normalisation.service import load_normaliser
from motjuste.normalisation.view import ModernView
from motjuste.storage.ranking import RankedLemma
from motjuste.substitution.lexical_context import LexicalContext, Lexicon
from motjuste.substitution.request import Request
from motjuste.substitution.results import RankedSense, Substitute
from motjuste.substitution.target_analysis import analyse_target
from motjuste.tagging.tagger import Tagger
from motjuste.tagging.target import Reason
from motjuste.text.edits import Span
from motjuste.text.letters import normalise_typography

_SENSE_EXAMPLE_COUNT = 3


class TargetContext:
    """The tagged target of one request, with what ranking and rewriting need.

    `target` is in modern spelling; `span` and `sentence` are offsets in `request.text`.
    `requested_lemmas` are the request's candidates, cleaned and deduplicated.
    """

    def __init__(self, request: Request, lexicon: Lexicon, tagger: Tagger) -> None:
        self.request, self.lexicon = request, lexicon
        self.profile = request.profile or DocumentProfile.from_text(request.text)
        self.period = self.profile.period if request.period == "auto" else request.period
        text, span = request.text, Span(request.start, request.end)
        self._modern_view = None
        if self.period == "early-modern":
            self._modern_view = ModernView(
                text, span, load_normaliser(None), self.profile.spelling_profile
            )
            text, span = self._modern_view.text, self._modern_view.span
        cleaned_lemmas = (
            " ".join(normalise_typography(lemma).split()) for lemma in request.candidates or ()
        )
        self.requested_lemmas = list(dict.fromkeys(filter(None, cleaned_lemmas)))
        self.target = analyse_target(
            tagger,
            lexicon.forms,
            text,
            span,
            request.lemma,
            request.pos,
            self.requested_lemmas,
            bool(self._modern_view),
        )
        self.span, self.sentence = map(
            self._to_original_span, (self.target.span, self.target.sentence)
        )

    @property
    def reason(self) -> Reason | None:
        """Why the target has no substitutes, or None if it can be replaced.

        A word that is missing from the lexicon can still be replaced by a requested lemma.
        """
        if self.target.reason is Reason.UNKNOWN and self.requested_lemmas:
            return None
        is_empty = self.request.candidates is not None and not self.requested_lemmas
        return self.target.reason or (Reason.NO_SUBSTITUTE if is_empty else None)

    @property
    def is_reading_forced(self) -> bool:
        """Whether the request gives the lemma or the class, and so asks for this very word."""
        return bool(self.request.lemma or self.request.pos)

    @property
    def modern_form(self) -> str | None:
        """The target's modern spelling in an Early Modern text, otherwise None."""
        return self.target.text[slice(*self.target.span)] if self._modern_view else None

    @cached_property
    def slot(self) -> Slot:
        """The target's grammatical slot, which inflects a lemma and adapts the sentence."""
        return Slot(self.target, self.lexicon.forms, self.profile.apostrophe)

    @cached_property
    def lexical_context(self) -> LexicalContext:
        """The target's graph neighbours, exemplars and context words."""
        return LexicalContext(self.lexicon, self.target, self.slot, self._modern_view is not None)

    def get_encoder_context(self, use_original_spelling: bool) -> WordContext:
        """Return the sentence split around the target, in original or modern spelling."""
        if use_original_spelling:
            return WordContext.from_spans(self.request.text, self.sentence, self.span)
        return WordContext.from_spans(self.target.text, self.target.sentence, self.target.span)

    def apply_period_spelling(self, form: str, use_original_spelling: bool = True) -> str:
        """Convert `form` to the document's spelling if it is Early Modern.

        Return `form` unchanged if `use_original_spelling` is false.
        """
        return (
            self.profile.spelling_profile.apply_spelling(form)
            if self._modern_view and use_original_spelling
            else form
        )

    def get_cache_identity(self, use_original_spelling: bool) -> object:
        """Return every part of the request that affects the ranking, for a cache key."""
        tokens = [token[2:] for token in self.target.tokens]
        spelling_sample = (
            self.profile.text_sample if self._modern_view and use_original_spelling else None
        )
        constraints = self.requested_lemmas, self.request.sense, self.is_reading_forced
        return (
            self.get_encoder_context(use_original_spelling),
            tokens,
            self.target.index,
            self.period,
            constraints,
            spelling_sample,
        )

    @cached_property
    def chosen_senses(self) -> frozenset[int]:
        """The indexes in the target's entry of the senses that have the request's gloss."""
        if self.request.sense is None:
            return frozenset()
        glosses, gloss = (
            [sense.gloss for sense in self.slot.senses],
            normalise_typography(self.request.sense),
        )
        if gloss not in glosses:
            raise MotjusteError(
                "Unknown sense “{sense}”: expected one of the word's glosses ({glosses}).",
                sense=gloss,
                glosses="; ".join(dict.fromkeys(glosses)),
            )
        return frozenset(index for index, sense_gloss in enumerate(glosses) if sense_gloss == gloss)

    def rank_senses(self, probabilities: Mapping[int, float]) -> tuple[RankedSense, ...]:
        """Return the senses, the likeliest first; those that share a gloss count as one."""
        by_gloss: dict[str, RankedSense] = {}
        for index in sorted(probabilities, key=lambda index: -probabilities[index]):
            sense = self.slot.senses[index]
            examples = tuple(islice(self._list_fitting_lemmas(index), _SENSE_EXAMPLE_COUNT))
            ranked_sense = RankedSense(sense.gloss, sense.register.value or None, 0.0, examples)
            merged_sense = by_gloss.get(sense.gloss, ranked_sense)
            by_gloss[sense.gloss] = replace(
                merged_sense,
                probability=merged_sense.probability + probabilities[index],
                examples=merged_sense.examples or examples,
            )
        return tuple(sorted(by_gloss.values(), key=lambda sense: -sense.probability))

    def _list_fitting_lemmas(self, sense_index: int) -> Iterator[str]:
        """Yield the substitutes of a sense that can stand in the sentence, in the entry's order."""
        slot = self.slot
        for lemma, *_ in slot.senses[sense_index].substitutes:
            if slot.suits(lemma, sense_index) and slot.form(lemma, sense_index):
                yield slot.adapt(lemma, sense_index)

    def build_substitutes(
        self, rows: Iterable[RankedLemma], senses: Sequence[RankedSense] = ()
    ) -> tuple[Substitute, ...]:
        """Inflect the first `request.top` usable `rows` and compute their edits.

        A row's sense becomes an index in `senses`.
        """
        return tuple(islice(self._generate_substitutes(rows, senses), self.request.top))

    def _generate_substitutes(
        self, rows: Iterable[RankedLemma], senses: Sequence[RankedSense]
    ) -> Iterator[Substitute]:
        index_by_gloss = {
            ranked_sense.gloss: position for position, ranked_sense in enumerate(senses)
        }
        for lemma, score, entry_sense_index, confidence, register in rows:
            has_sense = bool(senses) and entry_sense_index >= 0
            if rewrite := self.slot.rewrite(
                lemma, entry_sense_index if has_sense and not self.requested_lemmas else None
            ):
                if not self._modern_view and self.profile.uses_reform:
                    rewrite = rewrite.map_text(reform_text)
                edits = (
                    self._modern_view.to_original_edits(rewrite.edits)
                    if self._modern_view
                    else rewrite.edits
                )
                result_sense_index = (
                    index_by_gloss[self.slot.senses[entry_sense_index].gloss] if has_sense else 0
                )
                form, label = self.apply_period_spelling(rewrite.form), str(register) or None
                yield Substitute(
                    lemma, form, score, edits, result_sense_index, None, False, label, confidence
                )

    def _to_original_span(self, span: Span) -> Span:
        return self._modern_view.to_original_span(span) if self._modern_view else span
