"""The fixes of a style finding, as actions for a menu or for buttons."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QTextCursor
from rapidfuzz.distance import Postfix, Prefix

from motjuste.proofreading.findings import StyleFinding
from motjuste.text.edits import Edit, Span
from motjuste_desktop.editor.text_range import TextRange, get_selected_text
from motjuste_desktop.features.proofreading.state import ProofreadingState


class FixAction(NamedTuple):
    """A plain-text label, and the functions that apply and preview the fix."""

    label: str
    apply_fix: Callable[[], None]
    preview_fix: Callable[[], None]


def select_finding_span(state: ProofreadingState, line_index: int, span: Span) -> QTextCursor:
    """Return a cursor over `span`, which is relative to a line and may lie in other lines."""
    document, (start, end) = state.editor.current_document, span
    while start < 0:
        line_index -= 1
        line_length = len(document.block_texts[line_index])
        start, end = start + line_length, end + line_length
    return document.select_span(line_index, Span(start, end))


def list_fix_actions(
    state: ProofreadingState, line_index: int, finding: StyleFinding
) -> list[FixAction]:
    """Return an action for each fix of `finding`, whose offsets are relative to `line_index`."""
    actions = []
    for fix in finding.fixes:
        cursor = select_finding_span(state, line_index, Span(fix.start, fix.end))
        old_text = get_selected_text(cursor)
        label = " ".join(f"{old_text} → {fix.text}".split())
        # Only the characters that differ are replaced: the others keep their format, or their note.
        prefix_length = Prefix.similarity(old_text, fix.text)
        suffix_length = Postfix.similarity(old_text[prefix_length:], fix.text[prefix_length:])
        changed_span = Span(fix.start + prefix_length, fix.end - suffix_length)
        selection = select_finding_span(state, line_index, changed_span)
        text_range = TextRange.around_selection(selection)
        new_text = fix.text[prefix_length : len(fix.text) - suffix_length]
        edits = [Edit(*text_range.to_span(selection), new_text)]
        apply_fix = state.guard_against_edits(
            partial(state.editor.apply_and_mark_edits, text_range, edits)
        )
        preview_fix = partial(state.editor.preview.show_edits, text_range, edits)
        actions.append(FixAction(label, apply_fix, preview_fix))
    return actions
