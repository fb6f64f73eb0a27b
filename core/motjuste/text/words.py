"""Tokenise French text: l'|eau, dit|-il, but aujourd'hui and peut-être."""

import re
from collections.abc import Iterator

from motjuste.text.edits import Span
from motjuste.text.inclusive import INCLUSIVE_ENDING_PATTERN
from motjuste.text.letters import APOSTROPHES

# Unicode counts the apostrophe ʼ among the letters.
_LETTER = r"(?:[^\W_ʼ]|[\u0300-\u036f\u00ad])"
_APOSTROPHE = f"[{APOSTROPHES}]"
_HYPHEN = r"[-\u2010\u2011]"
_LA = "(?:là|la\u0300)"
_ELIDED_WORDS = (
    "c|ç|c\u0327|d|j|l|m|n|s|t|qu|jusqu|lorsqu|puisqu|quoiqu"
    r"|presqu(?!.(?:î|i\u0302?)le)|quelqu(?!.un)|entr(?=.(?:eux|elles|autres))"
)
_ENCLITICS = f"je|tu|ils?|elles?|on|nous|vous|ce|moi|toi|lui|leur|les?|la|en|y|ci|{_LA}"
# "va-t'en" and "menez-l'y", but "trompe-l'œil".
_ELIDED_ENCLITIC = rf"[mtl]{_APOSTROPHE}(?=(?:en|y|ils?|elles?|on)(?!{_HYPHEN}?{_LETTER}))"
_ENCLITIC = rf"{_HYPHEN}(?:(?:t{_HYPHEN})?(?:{_ENCLITICS})(?!{_LETTER})|{_ELIDED_ENCLITIC})"
# The last pronoun ends the word: "donne|-le|-moi", but "arc-en-ciel".
_FINAL_ENCLITICS = rf"(?:{_ENCLITIC}){{1,3}}(?!{_HYPHEN}{_LETTER})"
_UNSPLIT_COMPOUNDS = (
    (
        f"rendez-vous|garde-à-vous|(?:celui|celles?|ceux|par|jusque|de)-(?:ci|{_LA})"
        "|chez-(?:moi|toi)|c'est-à-dire|qu'en-dira-t-on|m'as-tu-vu"
    )
    .replace("'", _APOSTROPHE)
    .replace("-", _HYPHEN)
    .replace("à", "(?:à|a\u0300)")
)
_TOKEN = re.compile(
    rf"""(?:{_UNSPLIT_COMPOUNDS})(?!{_LETTER})
    |(?:{_ELIDED_WORDS}){_APOSTROPHE}
    |\d+(?:[.,]\d+)+
    |{_LETTER}++{INCLUSIVE_ENDING_PATTERN}
    |{_LETTER}+(?:(?!{_FINAL_ENCLITICS})(?:{_HYPHEN}|{_APOSTROPHE}){_LETTER}+)*
    |(?<={_LETTER}){_ENCLITIC}
    |\.{{3}}|\S""",
    re.IGNORECASE | re.VERBOSE,
)
_MAX_WORD_LENGTH = 200


def parse_word_set(words: str) -> frozenset[str]:
    """Return the set of whitespace-separated `words`; "_" encodes a space inside an item."""
    return frozenset(word.replace("_", " ") for word in words.split())


def iter_token_spans(text: str) -> Iterator[Span]:
    """Yield the span of each word and punctuation mark. An enclitic keeps its hyphen: "-t-il"."""
    return (Span(*match.span()) for match in _TOKEN.finditer(text))


def split_tokens(text: str) -> list[str]:
    """Return the words and punctuation marks of `text`."""
    return _TOKEN.findall(text)


def find_word_at(text: str, offset: int) -> Span | None:
    """Return the span of the word that contains `offset`, or else ends at it, or None."""
    start = max(0, offset - _MAX_WORD_LENGTH)
    word_span = None
    for match in _TOKEN.finditer(text, start, offset + _MAX_WORD_LENGTH):
        if match.start() > offset:
            break
        if match.end() >= offset and any(map(str.isalnum, match[0])):
            word_span = Span(*match.span())
    return word_span
