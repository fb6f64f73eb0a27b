"""Replacement of tokens, with the capital letter and the elision that it affects."""

from motjuste.grammar.onsets import has_vowel_onset
from motjuste.proofreading.style.passages import Passage
from motjuste.text.edits import Edit
from motjuste.text.letters import copy_case, fold_word

_ELIDED_BY_WORD = {
    word: word[:-1] + "'" for word in ("je", "me", "te", "se", "ne", "de", "que", "le")
}
_WORD_BY_ELIDED = {elided: word for word, elided in _ELIDED_BY_WORD.items()}


def replace_tokens(passage: Passage, start: int, stop: int, replacement: str) -> Edit:
    """Return the edit that writes `replacement` for the tokens start:stop.

    The edit includes the previous word if its elision changes: "je fais" becomes "j’esquisse".
    """
    replacement = copy_case(passage.get_text(start), replacement)
    is_elided = has_vowel_onset(fold_word(replacement))
    forms = _ELIDED_BY_WORD if is_elided else _WORD_BY_ELIDED
    previous_form = forms.get(passage.get_word(start - 1))
    if previous_form and passage.is_contiguous(start - 1, start + 1):
        start -= 1
        apostrophe = max("’'", key=passage.text.count)
        previous_form = copy_case(passage.get_text(start), previous_form).replace("'", apostrophe)
        replacement = previous_form + ("" if is_elided else " ") + replacement
    return Edit(*passage.get_span(start, stop), replacement)
