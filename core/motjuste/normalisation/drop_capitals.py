"""Lower the capitals that printers set after a drop capital: "QVand" becomes "Quand"."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from motjuste.normalisation.changes import Change
from motjuste.normalisation.keys import WORD_BREAK_PATTERN
from motjuste.text.edits import Edit, Span, has_overlap

_WORD = re.compile(rf"[\w\u0300-\u036f]+(?:(?:{WORD_BREAK_PATTERN})[\w\u0300-\u036f]+)*")


def lower_after_drop_capitals(
    text: str, capital_offsets: Sequence[int], changes: Iterable[Change]
) -> list[Change]:
    """Return `changes`, with the word at each of `capital_offsets` in title case.

    A word that begins a phrase in capitals keeps them.
    """
    if not capital_offsets:
        return list(changes)
    change_by_start = {change.edit.start: change for change in changes}
    changed_spans = sorted(Span(start, c.edit.end) for start, c in change_by_start.items())
    for start in capital_offsets:
        word = _WORD.match(text, start)
        if word is None or _WORD.match(text[start - 1 : start]):
            continue
        if start not in change_by_start and has_overlap(changed_spans, *word.span()):
            continue
        next_word = _WORD.search(text, word.end())
        if word[0].isupper() and next_word and next_word[0].isupper():
            continue
        change = change_by_start.get(start) or Change(Edit(*word.span(), word[0]), 1.0, (), False)
        spelling, *alternatives = map(_lower_first_word, (change.edit.text, *change.alternatives))
        if spelling != change.edit.text:
            edit = Edit(start, change.edit.end, spelling)
            change_by_start[start] = replace(change, edit=edit, alternatives=tuple(alternatives))
    return [change_by_start[start] for start in sorted(change_by_start)]


def _lower_first_word(spelling: str) -> str:
    return _WORD.sub(lambda word: word[0].capitalize(), spelling, count=1)
