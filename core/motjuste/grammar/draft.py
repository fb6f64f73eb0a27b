"""Collect word replacements in a sentence, and convert them to text edits."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from motjuste.grammar.sentence import TargetSentence
from motjuste.text.edits import Edit

_SPACES = re.compile(r"\s+")
_SENTENCE_BOUNDARY_MARKS = frozenset(".!?…:—–-")


class DraftWord(NamedTuple):
    """A folded form in a draft.

    `role` tells the liaison rules what the word is, where the form is ambiguous. `is_original`
    marks a token that is unchanged.
    """

    form: str
    role: str = ""
    is_original: bool = False


@lru_cache(maxsize=1000)
def _wrap_original_form(form: str) -> tuple[DraftWord, ...]:
    return (DraftWord(form, is_original=True),)


def get_separator(left: str, right: str) -> str:
    """Return the text between two forms: "" after an elision or before an enclitic, else " "."""
    is_attached = left.endswith("'") or (right[:1] == "-" and right[1:2].isalpha())
    return "" if is_attached else " "


def join_forms(forms: list[str]) -> str:
    """Join `forms`, with a space wherever French has one."""
    return forms[0] + "".join(get_separator(left, right) + right for left, right in pairwise(forms))


def build_phrase(words: list[str], role: str = "") -> list[DraftWord]:
    """Convert `words` to draft words, with the last word separate and in role `role`.

    Only the last word can contract with a new neighbour: "à côté de" and "le".
    """
    leading_words, _, last_word = " ".join(words).rpartition(" ")
    return (
        [DraftWord(leading_words), DraftWord(last_word, role)]
        if leading_words
        else [DraftWord(last_word, role)]
    )


def _trim_trailing_space(edit: Edit, text: str) -> Edit:
    """Exclude from `edit` a final space that does not change: "à la " to "au "."""
    if edit.text.endswith(" ") and text.endswith(" ", edit.start, edit.end):
        return Edit(edit.start, edit.end - 1, edit.text[:-1])
    return edit


class SentenceDraft:
    """A sentence that is being rewritten.

    `replacements` maps a token's index to the words that replace it, which may include the token
    itself.
    """

    def __init__(self, sentence: TargetSentence) -> None:
        self.sentence = sentence
        self.replacements: dict[int, tuple[DraftWord, ...]] = {}

    def get_words(self, index: int) -> tuple[DraftWord, ...]:
        """Return the current words at token `index`."""
        replacement = self.replacements.get(index)
        return (
            _wrap_original_form(self.sentence.tokens[index].form)
            if replacement is None
            else replacement
        )

    def set_words(self, index: int, *words: DraftWord) -> None:
        """Replace token `index` by `words`. With no words, delete the token."""
        self.replacements[index] = words

    def prepend_words(self, index: int, *words: DraftWord) -> None:
        """Insert `words` before the current words at token `index`."""
        if words:
            self.replacements[index] = (*words, *self.get_words(index))

    def append_words(self, index: int, *words: DraftWord) -> None:
        """Insert `words` after the current words at token `index`."""
        if words:
            self.replacements[index] = (*self.get_words(index), *words)

    def find_neighbour(self, index: int, step: int) -> int:
        """Return the index of the nearest undeleted token in direction `step` (-1 or 1)."""
        index += step
        while self.replacements.get(index) == ():
            index += step
        return index

    def build_edits(self, apostrophe: str) -> tuple[Edit, ...]:
        """Return the sorted, merged text edits of the draft, written with `apostrophe`."""
        text = self.sentence.text
        merged_edits: list[Edit] = []
        for edit in sorted([*self._build_word_edits(apostrophe), *self._build_spacing_edits()]):
            if merged_edits and (gap_text := text[merged_edits[-1].end : edit.start]) in ("", " "):
                previous_edit = merged_edits.pop()
                edit = Edit(
                    previous_edit.start, edit.end, previous_edit.text + gap_text + edit.text
                )
            merged_edits.append(edit)
        return tuple(
            _trim_trailing_space(e, text) for e in merged_edits if text[e.start : e.end] != e.text
        )

    def _is_in_uppercase(self, index: int) -> bool:
        """Return whether token `index` is written in capitals.

        A single capital, as in "L'" or "À", is ambiguous, so the adjacent word decides.
        """
        get_source_text = self.sentence.get_source_text
        if sum(map(str.isalpha, get_source_text(index))) > 1:
            return get_source_text(index).isupper()
        adjacent_text = (
            get_source_text(index + 1)
            if get_source_text(index + 1)[-1:].isalpha()
            else get_source_text(index - 1)
        )
        return get_source_text(index).isupper() and adjacent_text.isupper()

    def _build_word_edits(self, apostrophe: str) -> Iterator[Edit]:
        # A capital passes from a word that is removed to the next.
        capitalised_indexes = {
            self.find_neighbour(index, 1)
            for index, words in self.replacements.items()
            if not words
            and self.sentence.get_source_text(index)[0].isupper()
            and self._has_positional_capital(index)
        }
        for index in self.replacements.keys() | capitalised_indexes:
            yield from self._build_token_edits(
                index, self._apply_source_case(index, apostrophe, index in capitalised_indexes)
            )

    def _find_original_word(self, index: int) -> int | None:
        """Return the index of the original token among its replacement words, or None."""
        forms = [word.form for word in self.get_words(index)]
        form = self.sentence.tokens[index].form
        return forms.index(form) if form in forms else None

    def _apply_source_case(self, index: int, apostrophe: str, inherits_capital: bool) -> list[str]:
        """Return the words at token `index`, capitalised as the source text is."""
        source_text = self.sentence.get_source_text(index)
        parts = [word.form.replace("'", apostrophe) for word in self.get_words(index)]
        if not source_text.islower() and self._is_in_uppercase(index):
            parts = [part.upper() for part in parts]
        original_index = self._find_original_word(index)
        moves_capital = source_text[:1].isupper() and (
            original_index is None or (original_index > 0 and self._has_positional_capital(index))
        )
        if original_index is not None:
            is_lowered = moves_capital and not (source_text.isupper() and len(source_text) > 1)
            parts[original_index] = (
                source_text[0].lower() + source_text[1:] if is_lowered else source_text
            )
        if parts and (moves_capital or inherits_capital):
            parts[0] = parts[0][0].upper() + parts[0][1:]
        return parts

    def _build_token_edits(self, index: int, parts: list[str]) -> Iterator[Edit]:
        """Yield the edits that replace token `index` by `parts`, excluding an unchanged token."""
        token, original_index = self.sentence.tokens[index], self._find_original_word(index)
        separators = [
            "",
            *(get_separator(a.form, b.form) for a, b in pairwise(self.get_words(index))),
        ]
        pieces = [gap + part for gap, part in zip(separators, parts, strict=False)]
        if original_index is None or parts[original_index] != self.sentence.get_source_text(index):
            yield Edit(token.start, token.end, "".join(pieces))
            return
        if original_index > 0:
            yield Edit(
                token.start,
                token.start,
                "".join(pieces[:original_index]) + separators[original_index],
            )
        if pieces[original_index + 1 :]:
            yield Edit(token.end, token.end, "".join(pieces[original_index + 1 :]))

    def _has_positional_capital(self, index: int) -> bool:
        """Return whether a capital at `index` is due to its position, and not to a proper noun."""
        sentence = self.sentence
        if index == 0 or sentence.pos[index] not in ("NOUN", "PROPN"):
            return True
        return _SENTENCE_BOUNDARY_MARKS.issuperset(sentence.words[index - 1])

    def _build_spacing_edits(self) -> Iterator[Edit]:
        pairs = set()
        for index, words in self.replacements.items():
            left, right = self.find_neighbour(index, -1), self.find_neighbour(index, 1)
            pairs |= {(left, index), (index, right)} if words else {(left, right)}
        for left, right in pairs:
            yield from self._build_gap_edits(left, right)

    def _build_gap_edits(self, left: int, right: int) -> Iterator[Edit]:
        """Yield edits that leave one space or none between two tokens, reusing the original."""
        sentence, tokens = self.sentence, self.sentence.tokens
        new_separator = get_separator(self.get_words(left)[-1].form, self.get_words(right)[0].form)
        if right == left + 1 and new_separator == get_separator(
            tokens[left].form, tokens[right].form
        ):
            return
        gaps = range(max(left, 0), min(right, sentence.length - 1))
        space_by_gap = {
            i: _SPACES.search(sentence.text, tokens[i].end, tokens[i + 1].start) for i in gaps
        }
        spaces = [space for space in space_by_gap.values() if space]
        if sentence.pos[right] == "PUNCT":
            retained_space = space_by_gap.get(right - 1)
        elif sentence.pos[left] == "PUNCT":
            retained_space = space_by_gap.get(left)
        else:
            retained_space = (
                max(spaces, key=lambda space: "\n" in space[0], default=None)
                if new_separator
                else None
            )
            # The space in "qu'« indigènes »" belongs to the guillemet.
            is_quoted = sentence.text.startswith("«", tokens[left].end)
            if new_separator and (not retained_space or is_quoted):
                yield Edit(tokens[left].end, tokens[left].end, " ")
        for space in spaces:
            if space is not retained_space:
                yield Edit(*space.span(), "")
        # An elided word follows its noun to the next line, so that the lines stay as they are.
        start = tokens[left].start
        can_move = (
            sentence.text[start - 1 : start] == " " and self.find_neighbour(left, -1) == left - 1
        )
        if (
            spaces
            and "\n" in spaces[0][0]
            and not retained_space
            and not new_separator
            and can_move
        ):
            yield Edit(start - 1, start, spaces[0][0])
