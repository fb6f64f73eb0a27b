"""Editorial options: keep &, names, or the spellings on which a rhyme or the metre depends."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from motjuste.documents import Document
from motjuste.documents.tei import TeiDocument
from motjuste.documents.tei.wrapping import NAME_ELEMENTS
from motjuste.lexicon.forms import Forms
from motjuste.normalisation.changes import Change, SpellingPrediction, may_alter_metre
from motjuste.normalisation.keys import modernise_glyphs, to_lookup_key
from motjuste.normalisation.verse import find_verse_lines, get_rhyme_key
from motjuste.text.diff import LETTER_PATTERN, OffsetMapper
from motjuste.text.edits import Edit, Span, apply_edits_within, group_overlapping, has_overlap
from motjuste.text.provenance import Origin

_LAST_WORD = re.compile(rf"({LETTER_PATTERN}+)\W*$")
_SENTENCE_START = re.compile(r"(?:^|[.!?:\n\u2028])[\s«“\"(—]*$")
_MAX_RHYME_LINE_DISTANCE = 3


class EditorialOptions(NamedTuple):
    """The names of the options in `keep`, and the sorted spans that markup tags as names."""

    keep: frozenset[str] = frozenset()
    name_spans: Sequence[Span] = ()

    @classmethod
    def from_document(
        cls, keep: Collection[str], document: Document, text: str
    ) -> "EditorialOptions":
        """Create the options for `text`, the possibly edited text of `document`."""
        if "names" not in keep or not isinstance(document, TeiDocument):
            return cls(frozenset(keep))
        marks = document.find_lines_and_annotations(text)[1]
        spans = (Span(mark.start, mark.end) for mark in marks if mark.name in NAME_ELEMENTS)
        return cls(frozenset(keep), sorted(spans))

    def map_to_text(self, old_text: str, new_text: str) -> "EditorialOptions":
        """Return these options with their spans mapped from `old_text` to `new_text`."""
        if not self.name_spans:
            return self
        map_offset = OffsetMapper(old_text, new_text).map_offset
        return self._replace(name_spans=[Span(*map(map_offset, span)) for span in self.name_spans])

    @property
    def limits_modernisation(self) -> bool:
        """Whether an option keeps some words at the regularised level."""
        return bool(self.keep - {"ampersand"})


def keep_ampersands(text: str, changes: Sequence[Change]) -> list[Change]:
    """Return `changes` without the normaliser's expansions of "&" and "&c"."""
    return [
        _create_kept_change(Edit(edit.start, edit.end, original), change)
        if change.origin is Origin.NORMALISER
        and (original := text[(edit := change.edit).start : edit.end]).startswith("&")
        else change
        for change in changes
    ]


def limit_modernisation(
    text: str,
    modernised: Sequence[Change],
    regularised: Sequence[Change],
    options: EditorialOptions,
    forms: Forms,
) -> list[Change]:
    """Return `modernised`, with the `regularised` spelling of each word that `options` keep."""
    verse_lines = find_verse_lines(text)
    modernised_edits = [change.edit for change in modernised]
    regularised_edits = [change.edit for change in regularised if not change.doubtful]
    rhyme_spans = (
        list(_find_lost_rhymes(text, verse_lines, modernised_edits))
        if "rhyme" in options.keep
        else []
    )

    def is_kept(change: Change, span: Span, spelling: str) -> bool:
        return change.origin is Origin.NORMALISER and (
            has_overlap(rhyme_spans, *span)
            or ("names" in options.keep and _is_name(text, change.edit, options, forms))
            or (
                "metre" in options.keep
                and has_overlap(verse_lines, *span)
                and _alters_metre(spelling, change)
            )
        )

    limited: list[Change] = []
    for span, indices, other_indices in group_overlapping(modernised_edits, regularised_edits):
        changes = [modernised[index] for index in indices]
        edits = (regularised_edits[index] for index in other_indices)
        spelling = modernise_glyphs(apply_edits_within(text, span, edits))
        match changes:
            case [change] if is_kept(change, span, spelling) and (
                change.doubtful or Edit(*span, spelling) != change.edit
            ):
                limited.append(_create_kept_change(Edit(*span, spelling), change))
            case _:
                limited += changes
    return limited


def _create_kept_change(edit: Edit, overruled: Change) -> Change:
    has_same_span = (edit.start, edit.end) == (overruled.edit.start, overruled.edit.end)
    spellings = (overruled.edit.text, *overruled.alternatives) if has_same_span else ()
    alternatives = tuple(spelling for spelling in spellings if spelling != edit.text)
    return Change(edit, 1.0, alternatives, False, Origin.OPTION)


def _alters_metre(spelling: str, change: Change) -> bool:
    modern, *alternatives = map(to_lookup_key, (change.edit.text, *change.alternatives))
    prediction = SpellingPrediction(modern, alternatives=tuple(alternatives))
    return may_alter_metre(to_lookup_key(spelling), prediction)


def _is_name(text: str, edit: Edit, options: EditorialOptions, forms: Forms) -> bool:
    """Return whether `edit` respells a capitalised word that is tagged or listed as a name.

    An unlisted word, or one that is also a verb ("Marie"), is a name only inside a sentence.
    """
    original = text[edit.start : edit.end]
    if len(original) < 2 or not original[0].isupper():
        return False
    if has_overlap(options.name_spans, edit.start, edit.end):
        return True
    key = to_lookup_key(edit.text)
    tags = {entry.pos for entry in forms.get_readings(key)}
    if tags == {"PROPN"}:
        return True
    is_sentence_start = _SENTENCE_START.search(text[max(0, edit.start - 8) : edit.start])
    # Printers capitalise common nouns, some of which are surnames too: "le Roy", "la Reyne".
    may_be_name = not tags or ("PROPN" in tags and tags.isdisjoint({"NOUN", "ADJ"}))
    return may_be_name and key.isalpha() and not is_sentence_start


def _find_lost_rhymes(text: str, lines: Sequence[Span], edits: Sequence[Edit]) -> Iterator[Span]:
    """Yield each last word of `lines` that rhymes with a nearby one only before `edits`."""
    matches = (_LAST_WORD.search(text, *line) for line in lines)
    words = [Edit(*match.span(1), match[1]) for match in matches if match]
    old_keys = [get_rhyme_key(word.text) for word in words]
    new_keys = old_keys.copy()
    for span, word_indices, edit_indices in group_overlapping(words, edits):
        for index in word_indices:
            spelling = apply_edits_within(text, span, (edits[i] for i in edit_indices))
            new_keys[index] = get_rhyme_key(spelling)
    for index, word in enumerate(words):
        window = slice(
            max(0, index - _MAX_RHYME_LINE_DISTANCE), index + _MAX_RHYME_LINE_DISTANCE + 1
        )
        keys = list(zip(old_keys[window], new_keys[window], strict=True))
        old_key, new_key = old_keys[index], new_keys[index]
        if old_key != new_key and any(old == old_key and new != new_key for old, new in keys):
            yield Span(word.start, word.end)
