"""Split Early Modern text into paragraphs, tokens and the gaps between tokens."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from sys import intern
from typing import NamedTuple

from motjuste.lexicon.forms import get_lexicon
from motjuste.normalisation.attestations import is_common_word
from motjuste.normalisation.keys import (
    ALPHABET,
    BAR_MARKS,
    ELLIPSIS,
    WORD_BREAK_PATTERN,
    is_abbreviated,
    modernise_glyphs,
    strip_accents,
    to_lookup_key,
)
from motjuste.normalisation.legal_abbreviations import ABBREVIATED_WORD_PATTERN
from motjuste.normalisation.similarity_index import find_similar_words, get_non_lexicon_zipf
from motjuste.text.letters import APOSTROPHES, fold_word

MAX_WORD_LENGTH = 40
# An underscore is a letter only inside a word: around one, it marks italics.
_LETTERS = r"(?!_)[\w\u0300-\u036f\u1dc0-\u1dff]+(?<!_)"
# Letters supplied by an editor: "eſtoie[n]t", "[Q]uand", but not the note call of "eſtoit[1]".
_EDITORIAL_INSERTION = r"\[[^\W\d_]+\]"
# An apostrophe before a space closes a quotation, unless the word is elided: "qu’ il", "l’ hõme".
_ELIDED = rf"(?i:(?<=q[uv].)|(?<=\b[cdijlmnst].)(?<![{APOSTROPHES}]..))"
# "une led." is a noun that ends a sentence, and no abbreviation of "ledit".
_NOT_AFTER_ARTICLE = r"(?i:(?<!\b(?:un|la|le)\s)(?<!\b(?:une|les|des)\s)|(?!l))"
_TOKEN = re.compile(
    rf"""((?:https?://|www\.)\S+
    |[&⁊]c\b
    |\.{{3,}}
    |DV\.
    |(?=\w{{3,7}}+\.){_NOT_AFTER_ARTICLE}{ABBREVIATED_WORD_PATTERN}\.(?=\s+\w)
    |(?=[A-Z]++[{APOSTROPHES}])(?:[A-Z]*E[{APOSTROPHES}](?=[B-DF-GJ-NP-TVXZ]|ES?\b))++[A-Z]+\b
    |(?:[rR][{APOSTROPHES}](?=[aeéèêiohu])|{_EDITORIAL_INSERTION}(?=[a-zſ]))?
     {_LETTERS}(?:(?:{WORD_BREAK_PATTERN}){_LETTERS}|{_EDITORIAL_INSERTION}(?:{_LETTERS})?)*+
     (?:[{APOSTROPHES}](?:(?=\[?\w)|{_ELIDED}(?=\s+\w))|&[A-Z]\b|@[\w.-]+)?
    |[^\s\-\u2010\u2011])""",
    re.VERBOSE,
)
_HYPHEN_AT_LINE_END = re.compile(r"([-\u2010][ \t]*[\r\n\u2028]\s*)")
_PARAGRAPH_END = re.compile(r"(?:\n|\r(?!\n))[^\S\r\n]*[\r\n]\s*|\u2029")
_NORMALISABLE_KEY = re.compile(f"[{ALPHABET}]{{1,{MAX_WORD_LENGTH}}}")
_ROMAN_NUMERAL = re.compile(r"m*(?:cm|cd|d?c{0,4})(?:xc|xl|l?x{0,4})(?:ix|iv|v?i{0,3}[ij]?)")
# Swash letters, which transcribers take for capitals: "aſſeZ", "haZarde".
_SWASH = re.compile(r"[^\W\dA-Z][SZ]")
# Printers who had no É set an apostrophe after the E.
_APOSTROPHE_AS_ACCENT = re.compile(f"E[{APOSTROPHES}](?=[A-Z])")
_MAX_CONTRACTION_LENGTH = 4
# A bar over a numeral multiplies it by 1,000.
_BARRED_NUMERAL = re.compile(f"(?:[IVXLCDM][{BAR_MARKS}])+[IVXLCDM]*")
_NOT_NUMERALS = {"di", "ci", "li", "mi", "vi", "i", "c", "d", "l", "m", "dix"}


@dataclass(slots=True, eq=False)
class SpellingToken:
    """A word or punctuation mark. `is_fixed` marks what is not French: numbers, numerals, Greek.

    `shape` is "a", "A" or "AA" for lower, title or upper case. `has_old_glyphs` is whether
    `modern_glyph_text` differs from `text`.
    """

    text: str
    modern_glyph_text: str
    key: str
    shape: str
    is_fixed: bool
    has_old_glyphs: bool


class TokenisedParagraph(NamedTuple):
    """A paragraph at offset `start`. gaps[i] precedes tokens[i]; the last gap ends it."""

    start: int
    tokens: list[SpellingToken]
    gaps: list[str]

    def compute_offsets(self) -> list[int]:
        """Return the start of each gap and token: token i runs from item 2i + 1 to 2i + 2."""
        lengths = [0] * (2 * len(self.tokens))
        lengths[::2] = map(len, self.gaps[:-1])
        lengths[1::2] = [len(token.text) for token in self.tokens]
        return list(accumulate(lengths, initial=self.start))

    def iter_tokens_with_offsets(self) -> Iterator[tuple[int, SpellingToken]]:
        """Yield the start offset of each token, and the token."""
        return zip(self.compute_offsets()[1::2], self.tokens, strict=True)


def _may_have_swash(key: str) -> bool:
    """Return whether `key` is a common word: not "LaSalle", not "AstraZeneca"."""
    return key.endswith("ez") or is_common_word(key) or is_common_word(key.replace("z", "s"))


def _restore_capital_accents(text: str) -> str:
    """Return "TROISIE'ME" as "TROISIÉME", if a modern word has an accent there: not "WE'RE"."""
    accented_text = _APOSTROPHE_AS_ACCENT.sub("É", text)
    if accented_text == text:
        return text
    key = accented_text.lower()
    has_accent = any(word != strip_accents(word) for word in find_similar_words(key))
    return accented_text if has_accent and len(key) > _MAX_CONTRACTION_LENGTH else text


def _is_numeral(text: str, key: str) -> bool:
    # In a title, DV is du. The year 1505 has a full stop: "M. DV."
    if key in ("dv", "dv."):
        return key == "dv."
    if _BARRED_NUMERAL.fullmatch(text):
        return True
    return bool(_ROMAN_NUMERAL.fullmatch(key)) and (text.isupper() or key not in _NOT_NUMERALS)


@lru_cache(maxsize=20_000)
def create_token(text: str) -> SpellingToken:
    """Return the cached token for `text`, with its key, shape and flags."""
    accented_text = _restore_capital_accents(text) if text.isupper() else text
    key = intern(ELLIPSIS if text.startswith(ELLIPSIS) else to_lookup_key(accented_text) or text)
    has_capital = text.removeprefix("[")[:1].isupper()
    shape = "a"
    if has_capital:
        shape = "AA" if text.isupper() and len(key) > 1 else "A"
    is_fixed = _is_numeral(text, key) or key in ("'", ".") or not _NORMALISABLE_KEY.fullmatch(key)
    is_fixed = is_fixed or "'" in key[2:-1]
    # The tilde of "São" stands for no letter.
    is_fixed = is_fixed or (
        shape == "A" and is_abbreviated(key) and get_non_lexicon_zipf(fold_word(text)) > 0
    )
    modern_glyph_text = modernise_glyphs(accented_text)
    if not is_fixed and shape != "AA" and _SWASH.search(text, 1) and _may_have_swash(key):
        modern_glyph_text = modern_glyph_text[0] + modern_glyph_text[1:].lower()
    return SpellingToken(text, modern_glyph_text, key, shape, is_fixed, modern_glyph_text != text)


def _is_compound(left: str, right: str, is_word: Callable[[str], bool]) -> bool:
    """Return whether a line-final hyphen belongs to the spelling: "dit-|il", not "con-|nu"."""
    if right[0].isupper() and not left.isupper():
        return True
    is_capitalised = left[0].isupper()
    left, right = to_lookup_key(left), to_lookup_key(right)
    # "Tourai-|ne" is a name that the lexicon lacks, but "Est-|ce" is not.
    is_name = is_capitalised and get_non_lexicon_zipf(left + right) > get_lexicon().get_zipf(left)
    return is_word(left) and is_word(right) and not (is_name or is_word(left + right))


def tokenise_paragraph(
    text: str, is_word: Callable[[str], bool], start: int = 0
) -> TokenisedParagraph:
    """Tokenise one paragraph. `is_word` tells compounds from words broken across lines."""
    parts = _TOKEN.split(text)
    if _HYPHEN_AT_LINE_END.search(text):
        unsplit_parts, parts = parts, parts[:1]
        for word, gap in zip(unsplit_parts[1::2], unsplit_parts[2::2], strict=True):
            halves = _HYPHEN_AT_LINE_END.split(word, maxsplit=1)
            is_compound = len(halves) == 3 and _is_compound(halves[0], halves[2], is_word)
            parts += [*halves, gap] if is_compound else [word, gap]
    return TokenisedParagraph(start, list(map(create_token, parts[1::2])), parts[::2])


def tokenise_paragraphs(text: str, is_word: Callable[[str], bool]) -> Iterator[TokenisedParagraph]:
    """Split `text` at blank lines and paragraph separators, and yield each tokenised paragraph."""
    start = 0
    for separator in _PARAGRAPH_END.finditer(text):
        yield tokenise_paragraph(text[start : separator.start()], is_word, start)
        start = separator.end()
    yield tokenise_paragraph(text[start:], is_word, start)
