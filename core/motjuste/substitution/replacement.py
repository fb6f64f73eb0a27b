"""Replace the occurrences of one lemma by another, with inflection and agreement."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from motjuste.lexicon.forms import Tense
from motjuste.proofreading.search import resolve_search_readings
from motjuste.proofreading.service import get_line_analyser
from motjuste.storage.ranking import RankedLemma
from motjuste.substitution.request import Request
from motjuste.tagging.target import Reading
from motjuste.text.edits import Edit, Span, apply_edits
from motjuste.text.letters import normalise_typography

if TYPE_CHECKING:
    from motjuste.substitution.target_context import TargetContext


_EXCERPT_PREFIX_LENGTH, _EXCERPT_SUFFIX_LENGTH = 18, 70
_BREAK_PATTERN = re.compile(r"[\t\n\r\u2028\u2029]+")


class Replacement(NamedTuple):
    """The edits for one occurrence; `edits` is empty if the new lemma lacks the needed form.

    `conflicting_reading` is the tagger's reading, if it analyses the occurrence as another word.
    """

    span: Span
    sentence: Span
    edits: tuple[Edit, ...]
    conflicting_reading: Reading | None

    def shift_offsets(self, offset: int) -> "Replacement":
        """Return a copy with `offset` added to every position."""
        span, sentence = (Span(start + offset, end + offset) for start, end in self[:2])
        return Replacement(
            span,
            sentence,
            tuple(edit.shift_by(offset) for edit in self.edits),
            self.conflicting_reading,
        )

    def build_excerpts(self, text: str) -> tuple[str, str]:
        """Return one-line excerpts of `text` before and after the replacement."""
        start = min([self.span.start, *(edit.start for edit in self.edits)])
        end = max([self.span.end, *(edit.end for edit in self.edits)])
        prefix = text[max(self.sentence.start, start - _EXCERPT_PREFIX_LENGTH) : start]
        prefix = (
            "… " + prefix.partition(" ")[2] if len(prefix) == _EXCERPT_PREFIX_LENGTH else prefix
        )
        suffix = text[end : min(self.sentence.end, end + _EXCERPT_SUFFIX_LENGTH)]
        old_text = text[start:end]
        new_text = apply_edits(old_text, (edit.shift_by(-start) for edit in self.edits))
        return _BREAK_PATTERN.sub(" ", prefix + old_text + suffix), _BREAK_PATTERN.sub(
            " ", prefix + new_text + suffix
        )


def plan_replacements(
    requests: Sequence[Request],
    old_lemma: str,
    new_lemma: str,
    analyse_request: Callable[[Request], "TargetContext"],
) -> list[Replacement]:
    """Return a replacement by `new_lemma` for each request on a form of `old_lemma`."""
    forms = get_line_analyser().forms
    new_lemma = " ".join(normalise_typography(new_lemma).split())
    readings = resolve_search_readings(forms, old_lemma)
    # Replacing "ferme" by "clore" implies the verb; by "solide", the adjective.
    new_parts_of_speech = {reading.pos for reading in resolve_search_readings(forms, new_lemma)}
    intended_readings = [
        reading for reading in readings if reading.pos in new_parts_of_speech
    ] or readings
    return [
        _plan_replacement(analyse_request, request, intended_readings, new_lemma)
        for request in requests
    ]


def _plan_replacement(
    analyse_request: Callable[[Request], "TargetContext"],
    request: Request,
    intended_readings: list[Reading],
    new_lemma: str,
) -> Replacement:
    target_context = analyse_request(request)
    word = target_context.target.word
    tagged_reading = Reading(word.lemma, word.pos)
    # A participle is read as an adjective as often as a verb, and "avoir" as an auxiliary.
    is_participle = word.morph.tense == Tense.PAST_PARTICIPLE and any(
        reading in intended_readings and reading.pos == "VERB"
        for reading in target_context.target.readings
    )
    is_intended = tagged_reading in intended_readings or not intended_readings
    if not is_intended:
        matching_readings = (
            alternative
            for alternative in target_context.target.readings
            if alternative in intended_readings
        )
        reading = next(matching_readings, intended_readings[0])
        target_context = analyse_request(replace(request, lemma=reading.lemma, pos=reading.pos))
    substitutes = target_context.build_substitutes([RankedLemma(new_lemma, 1.0, -1)])
    edits = substitutes[0].edits if substitutes else ()
    conflicting_reading = None if is_intended or is_participle else tagged_reading
    return Replacement(target_context.span, target_context.sentence, edits, conflicting_reading)


def merge_replacements(replacements: Iterable[Replacement]) -> tuple[list[Edit], int]:
    """Return the sorted edits of `replacements` (in text order), and the number skipped.

    Two occurrences may produce the same agreement edit, which is applied once. A replacement whose
    edits conflict with earlier ones is skipped entirely, and can be applied in a later run.
    """
    edits: set[Edit] = set()
    sentence_edits: list[Edit] = []
    skipped_count = 0
    for replacement in replacements:
        new_edits = [edit for edit in replacement.edits if edit not in edits]
        sentence_edits = [edit for edit in sentence_edits if edit.end >= replacement.sentence.start]
        if any(
            _is_conflict(new_edit, earlier_edit)
            for new_edit in new_edits
            for earlier_edit in sentence_edits
        ):
            skipped_count += 1
        else:
            edits.update(new_edits)
            sentence_edits += new_edits
    return sorted(edits), skipped_count


def _is_conflict(first: Edit, second: Edit) -> bool:
    return first.start == second.start or (first.start < second.end and second.start < first.end)
