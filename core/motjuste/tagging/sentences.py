"""Find the sentence around a span, in a window so that the cost is independent of text length."""

import re
import unicodedata

from motjuste.text.edits import Span
from motjuste.text.words import iter_token_spans

SEARCH_RADIUS = 1200
MAX_SENTENCE_TOKEN_COUNT = 120
ABBREVIATIONS = (
    "M|MM|Mr|Mrs|Mme|Mmes|Mlle|Mlles|Mgr|Dr|Pr|St|Ste|Cie|cf|Cf|ch|chap|éd|env|fig|av|apr|bd|"
    "p|pp|t|v|art|vol|liv|op|ibid|vs"
)
# These words are abbreviations only before a number: "vol. 2", but "Il prit son vol. Elle".
# An initial before a pronoun or an article also ends a sentence: "à la D.I. Un régiment". "Le" and
# "La" are left out, as they can start a surname.
_SENTENCE_FINAL_ABBREVIATION = re.compile(
    r"""(?:art|vol)\.\s+(?![\dIVXL]+\b)
    |[A-ZÉ]\.\s+(?:(?:Je|Tu|Ils?|Elles?|On|Nous|Vous|Une?|Les|Ce|Cette|Ces|Mais|Puis)\s|[CJ]['’])""",
    re.VERBOSE,
)
_ABBREVIATION = re.compile(rf"(?<![\w'’])(?<!\w\w-)(?:{ABBREVIATIONS}|[A-ZÉ])$")
_SENTENCE_END = re.compile(
    r"""[.!?…]++(?:[^\S\n]*[!?»›]|[”")\]*_])*+(?=\s[\s«‹“"(\[*_—–―-]*(\S?))"""
)
_PARAGRAPH_END = re.compile(
    r"""\n[^\S\n]*(?=\n)|[\f\u2029]
    |\n(?=[^\S\n]*(?:\#|[—–―]|[-*+][^\S\n]|\d+[.)][^\S\n]|\||={3}|-{3}))  # a speech or an item
    |^[^\S\n]*\#.*  # a heading
    |^[^a-zà-ÿ\n]*[A-ZÀ-Ý\d][^\S\n]*(?=\n.*[a-z])  # a title in capitals
    |(?<![^\n])(?<!\w\n)[A-ZÀ-Ý].{0,24}\w(?<!\s[aà])(?<!\s[a-z]{2})  # a short title,
        [^\S\n]*(?=\n[^\S\n]*[A-ZÀ-Ý«])  # which does not end on "à" or "de"
    """,
    re.MULTILINE | re.VERBOSE,
)
_MARKUP = re.compile(
    r"\]\([^\s)]*\)|</?[a-z]{1,2}>|\[\^\w+\]|^[^\S\n]*>+|[\[\]*_#`~|]", re.MULTILINE
)
# Emoji, with their modifiers and joiners, control characters and stray surrogates.
_IGNORED_CATEGORIES = {"So", "Sk", "Mn", "Cf", "Cc", "Cs"}


def find_sentence_breaks(text: str) -> list[int]:
    """Return the unsorted offsets in `text` at which a sentence or a paragraph ends."""
    offsets = [match.end() for match in _PARAGRAPH_END.finditer(text)]
    for terminator in _SENTENCE_END.finditer(text):
        abbreviation = _ABBREVIATION.search(
            text, max(0, terminator.start() - 5), terminator.start()
        )
        is_abbreviation = (
            abbreviation
            and terminator[0] == "."
            and not _SENTENCE_FINAL_ABBREVIATION.match(text, abbreviation.start())
        )
        # « Viens ! » dit-elle.
        if not is_abbreviation and not terminator[1].islower() and terminator[1] not in (",", ";"):
            offsets.append(terminator.end())
    return offsets


def find_sentence_tokens(text: str, span: Span) -> list[Span]:
    """Return the token spans of the sentence that contains `span`, without Markdown and emoji.

    A very long sentence is clipped to the tokens nearest to `span`.
    """
    window_start = max(0, span.start - SEARCH_RADIUS)
    window = text[window_start : span.end + SEARCH_RADIUS]
    break_offsets = [window_start + position for position in find_sentence_breaks(window)]
    start = max(
        (position for position in break_offsets if position <= span.start), default=window_start
    )
    end = min(
        (position for position in break_offsets if position >= span.end),
        default=window_start + len(window),
    )
    sentence = _MARKUP.sub(lambda match: " " * len(match[0]), text[start:end])
    token_spans = [
        Span(start + first, start + last)
        for first, last in iter_token_spans(sentence)
        if unicodedata.category(sentence[first]) not in _IGNORED_CATEGORIES
    ]
    if len(token_spans) <= MAX_SENTENCE_TOKEN_COUNT:
        return token_spans
    index = sum(word.end <= span.start for word in token_spans)
    first = max(
        0, min(index - MAX_SENTENCE_TOKEN_COUNT // 2, len(token_spans) - MAX_SENTENCE_TOKEN_COUNT)
    )
    return token_spans[first : first + MAX_SENTENCE_TOKEN_COUNT]
