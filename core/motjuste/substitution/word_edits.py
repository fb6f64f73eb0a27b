"""Split a substitute's edits by word, for formatted text."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from motjuste.documents.word_diff import split_edit_by_word
from motjuste.substitution.results import Substitute
from motjuste.text.edits import Edit, Span


def split_edits(text: str, target_span: Span, substitute: Substitute) -> tuple[Edit, ...]:
    """Return the edits of `substitute` split by word, so that each word keeps its formatting."""
    word_edits = (
        word_edit
        for edit in substitute.edits
        for part in _isolate_target(edit, target_span, substitute.form)
        for word_edit in split_edit_by_word(part, text[part.start : part.end])
        if word_edit.text != text[word_edit.start : word_edit.end]
    )
    # Insertions at the same offset are joined, since a list of edits has no order.
    return tuple(
        Edit(start, end, "".join(edit.text for edit in group))
        for (start, end), group in groupby(word_edits, attrgetter("start", "end"))
    )


def _isolate_target(edit: Edit, target_span: Span, form: str) -> Iterator[Edit]:
    """Split `edit` around the target: in "l’auberge", all of "maison d’hôte" replaces the noun."""
    prefix, matched_form, suffix = edit.text.rpartition(form)
    if matched_form and edit.start <= target_span.start and target_span.end <= edit.end:
        yield Edit(edit.start, target_span.start, prefix)
        yield Edit(*target_span, form)
        yield Edit(target_span.end, edit.end, suffix)
    else:
        yield edit
