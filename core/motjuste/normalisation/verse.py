"""Find lines of verse, and compare their rhymes by spelling."""

import re

from motjuste.normalisation.changes import is_verse
from motjuste.normalisation.keys import TILDE, strip_accents, to_lookup_key
from motjuste.text.edits import Span

_LINE = re.compile("[^\n\u2028\u2029]+")
_VOWELS = "aeiouàâéèêëîïôùûœ"
# The last vowel, or the one before a mute e, and what follows.
_RHYME = re.compile(rf"[{_VOWELS}]+[^{_VOWELS}]*(?:e|es)?$")
# Spellings of one sound, applied in order.
_SPELLING_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (TILDE, "n"),
        ("y", "i"),
        ("ez$", "és"),
        ("[xz]$", "s"),
        ("(?<=[aeiou])u(?=es?$)", "v"),
        ("qu", "k"),
        ("[cdgpt]+(?=s$)", ""),
        ("[ae][mn](?=[bcdgpst]|$)", "an"),
        ("eau", "au"),
        ("œu", "eu"),
        (r"([^\Wes])\1", r"\1"),
    ]
]


def find_verse_lines(text: str) -> list[Span]:
    """Return each short line that starts with a capital, if the line before or after does too."""
    lines = [Span(*match.span()) for match in _LINE.finditer(text)]
    flags = [False, *(is_verse(text, line.start) for line in lines), False]
    return [line for i, line in enumerate(lines, 1) if flags[i] and (flags[i - 1] or flags[i + 1])]


def get_rhyme_key(word: str) -> str:
    """Return the ending of `word` that a rhyme shares: "ois" for "François" and "loix"."""
    key = to_lookup_key(word)
    for pattern, replacement in _SPELLING_RULES:
        key = pattern.sub(replacement, key)
    rhyme = _RHYME.search(key)
    return strip_accents(rhyme[0] if rhyme else key)
