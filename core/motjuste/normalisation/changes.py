"""Convert the predictions on a paragraph's tokens and gaps into changes on its text."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from motjuste.normalisation.keys import (
    align_letters,
    is_abbreviated,
    modernise_glyphs,
    restore_formatting,
    to_skeleton,
)
from motjuste.normalisation.tokenisation import SpellingToken, TokenisedParagraph, create_token
from motjuste.text.edits import Edit
from motjuste.text.letters import APOSTROPHES
from motjuste.text.provenance import Origin, Provenance

DOUBT_THRESHOLD = 0.93
# Doubtful: a rule that chooses between two readings is right often, but not always.
RULE_CONFIDENCE = 0.9
_MAX_GROUP_TOKEN_COUNT = 12
_MAX_VERSE_LENGTH = 70
_APOSTROPHE = re.compile(f"(?<=\\w)[{APOSTROPHES}]")
_LINE_END = re.compile("[\r\n\u2028]")
_V_OR_J = re.compile("[vj]")
_SYLLABLE = re.compile("[aeiou]+")

# Most changes share one of a few values.
_create_provenance = lru_cache(maxsize=4096)(Provenance)


@dataclass(frozen=True, slots=True)
class Change:
    """An edit on the original text, with its confidence and alternative spellings.

    A doubtful word that is left unchanged also has a change, whose text is the original's.
    `reading` is the file's editorial form from which the change was computed, if any.
    """

    edit: Edit
    confidence: float
    alternatives: tuple[str, ...]
    doubtful: bool
    origin: Origin = Origin.NORMALISER
    reading: str | None = None

    @property
    def provenance(self) -> Provenance:
        """The origin, confidence and doubt that an edition records."""
        return _create_provenance(self.origin, self.confidence, self.doubtful)


@dataclass(slots=True)
class SpellingPrediction:
    """The predicted text of a token or gap, with its confidence and the next best alternatives."""

    text: str
    confidence: float = 1.0
    alternatives: tuple[str, ...] = ()


@dataclass(slots=True)
class ParagraphPredictions:
    """The predictions for a paragraph, by token index; a gap has the index of the next token.

    `joined_words` has the word formed by removing a gap; `compound_gaps` the gaps inside a word.
    """

    paragraph: TokenisedParagraph
    words: dict[int, SpellingPrediction]
    gaps: dict[int, SpellingPrediction]
    joined_words: dict[int, str]
    compound_gaps: set[int]

    def get_spelling(self, index: int) -> str:
        """Return the predicted spelling of token `index`, or its key if it has no prediction."""
        return self.words[index].text if index in self.words else self.paragraph.tokens[index].key

    def discard_range(self, first: int, last: int) -> None:
        """Remove the predictions for tokens `first` to `last` inclusive, and for adjacent gaps."""
        for index in range(first, last + 1):
            self.words.pop(index, None)
        for index in range(first, last + 2):
            self.gaps.pop(index, None)
            self.compound_gaps.discard(index)


def _count_syllables(word: str) -> int:
    return len(_SYLLABLE.findall(to_skeleton(word)))


@lru_cache(maxsize=20_000)
def _alters_metre(key: str, spelling: str) -> bool:
    """Return whether `spelling` changes the syllable count: "encor", "avecque", "jusques à"."""
    if is_abbreviated(key) or _count_syllables(key) == _count_syllables(spelling):
        return False
    # A skeleton treats every v and j as a vowel, and would miscount "touſiours" and "aduis".
    aligned_letters = zip(key, align_letters(key, spelling), strict=True)
    masked_key = "".join(
        "b" if _V_OR_J.match(piece) else letter for letter, piece in aligned_letters
    )
    return _count_syllables(masked_key) != _count_syllables(_V_OR_J.sub("b", spelling))


def may_alter_metre(key: str, prediction: SpellingPrediction) -> bool:
    """Return whether `prediction` or its best alternative to `key` alters the syllable count."""
    spelling = prediction.text
    if spelling == key and prediction.alternatives:
        spelling = prediction.alternatives[0]
    return spelling != key and _alters_metre(key, spelling)


def is_verse(text: str, offset: int) -> bool:
    """Return whether `offset` is in a short line that starts with a capital."""
    line_prefix = _LINE_END.split(text[max(0, offset - _MAX_VERSE_LENGTH) : offset])[-1]
    line = line_prefix + _LINE_END.split(text[offset : offset + _MAX_VERSE_LENGTH])[0]
    return len(line) < _MAX_VERSE_LENGTH and line.lstrip(' \t"«„')[:1].isupper()


@lru_cache(maxsize=20_000)
def _render_token(token: SpellingToken, spelling: str, apostrophe: str) -> str:
    """Return `spelling` with the case, line breaks and apostrophe style of `token`."""
    if spelling == token.key:
        return token.modern_glyph_text
    text = restore_formatting(token.modern_glyph_text, spelling)
    if "'" in text:
        return text.replace("'", token.text[-1] if token.key[-1] == "'" else apostrophe)
    return text


class _ChangeBuilder:
    """Build the changes of one paragraph from its predictions."""

    def __init__(self, text: str, predictions: ParagraphPredictions) -> None:
        self.text = text
        self.predictions = predictions
        start, self.tokens, self.gaps = predictions.paragraph
        self.offsets = predictions.paragraph.compute_offsets()
        match = _APOSTROPHE.search(text, start, self.offsets[-1])
        self.apostrophe = match[0] if match else "’"

    def render_tokens(
        self,
        token_indices: range,
        words: dict[int, SpellingPrediction],
        gaps: dict[int, SpellingPrediction],
    ) -> str:
        parts: list[str] = []
        for index in token_indices:
            source_token = self.tokens[index]
            gap = gaps[index].text if index in gaps else self.gaps[index]
            if index in gaps and not gap:
                second_half = (
                    source_token.text if source_token.text.isupper() else source_token.text.lower()
                )
                joined_token = create_token(self.tokens[index - 1].text + second_half)
                parts[-1] = _render_token(
                    joined_token, self.predictions.joined_words[index], self.apostrophe
                )
                continue
            # "iuſques à" gives "jusqu’à".
            if parts and not (gap == " " and parts[-1][-1] in APOSTROPHES):
                parts.append(gap.upper() if source_token.shape == "AA" else gap)
            spelling = words[index].text if index in words else source_token.key
            parts.append(_render_token(source_token, spelling, self.apostrophe))
        return "".join(parts)

    def build_word_change(self, index: int) -> Change | None:
        source_token, word = self.tokens[index], self.predictions.words[index]
        start = self.offsets[2 * index + 1]
        replacement = _render_token(source_token, word.text, self.apostrophe)
        end = start + len(source_token.text)
        if source_token.text in ("&", "⁊") and replacement.isalpha():
            # Printers set the sign against a word to fit a line: "pere&mere".
            before, after = self.text[start - 1 : start], self.text[end : end + 1]
            replacement = " " * before.isalpha() + replacement + " " * after.isalpha()
        edit = Edit(start, end, sys.intern(replacement))
        alternatives = word.alternatives and [
            _render_token(source_token, alternative, self.apostrophe)
            for alternative in word.alternatives
        ]
        return self._build_change(
            edit, word.confidence, alternatives, may_alter_metre(source_token.key, word)
        )

    def build_group_change(self, token_indices: range) -> Change | None:
        start, end = self.offsets[2 * token_indices.start + 1], self.offsets[2 * token_indices.stop]
        words = {i: self.predictions.words[i] for i in token_indices if i in self.predictions.words}
        gaps = {
            i: self.predictions.gaps[i] for i in token_indices[1:] if i in self.predictions.gaps
        }
        confidences = [prediction.confidence for prediction in (*words.values(), *gaps.values())]
        confidence = min(confidences, default=1.0)
        alternatives = []
        for i, word in words.items():
            alternatives += [
                self.render_tokens(
                    token_indices, words | {i: SpellingPrediction(alternative)}, gaps
                )
                for alternative in word.alternatives
            ]
        for i, gap in gaps.items():
            alternatives += [
                self.render_tokens(
                    token_indices, words, gaps | {i: SpellingPrediction(alternative)}
                )
                for alternative in gap.alternatives
            ]
        affects_metre = any(may_alter_metre(self.tokens[i].key, word) for i, word in words.items())
        edit = Edit(start, end, self.render_tokens(token_indices, words, gaps))
        return self._build_change(edit, confidence, alternatives, affects_metre)

    def _build_change(
        self, edit: Edit, confidence: float, alternatives: Sequence[str], affects_metre: bool
    ) -> Change | None:
        original = self.text[edit.start : edit.end]
        is_doubtful = confidence < DOUBT_THRESHOLD or (
            affects_metre and is_verse(self.text, edit.start)
        )
        if is_doubtful:
            alternatives = [*alternatives, modernise_glyphs(original)]
        elif edit.text == original:
            return None
        if alternatives:
            alternatives = [
                alternative
                for alternative in dict.fromkeys(alternatives)
                if alternative != edit.text
            ]
        return Change(edit, round(confidence, 3), tuple(alternatives), is_doubtful)


def generate_changes(text: str, predictions: ParagraphPredictions) -> Iterator[Change]:
    """Yield a change for each word, or for each group of words linked by a changed gap."""
    if not predictions.words and not predictions.gaps:
        return
    builder = _ChangeBuilder(text, predictions)
    grouped_gaps = predictions.compound_gaps.union(predictions.gaps)
    stop = 0
    for index in sorted({*predictions.words, *predictions.gaps}):
        if index < stop:
            continue
        first = index
        while first in grouped_gaps and first > stop:
            first -= 1
        stop = index + 1
        while stop in grouped_gaps and stop - first < _MAX_GROUP_TOKEN_COUNT:
            stop += 1
        is_single_word = stop - first == 1 and index in predictions.words
        change = (
            builder.build_word_change(index)
            if is_single_word
            else builder.build_group_change(range(first, stop))
        )
        if change:
            yield change
